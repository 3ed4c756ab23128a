//! Carries out the screens' effects, each on the thread that suits it, and reports back.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use tokio_util::sync::CancellationToken;

use super::Remembered;
use super::external_viewer::{OpenFiles, RunningViewer};
use super::failure::{as_phrase, explain};
use super::session::{LazyStore, Session, queue_task};
use super::store_calls::{read, write};
use super::{Event, Options, Replies, folder_listing, gpsd, media};
use crate::common::{FileInfo, JobRef, Now};
use crate::device::store::{Credential, Store, Unlocked, Worker};
use crate::device::sync::{self, Invitation};
use crate::language::{Phrase, phrase};
use crate::tui::{
    AttachmentSource, AutosaveSubject, DemoAction, Effect, ImportId, Intent, IntentOutcome,
    Message, OpenStoreRequest, Query, QueryAnswer,
};
use crate::work::{ExportScope, Request};

/// How often an import's progress is shown.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// How long the end of the program waits for its threads.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

/// An enrolled store, unlocked.
pub struct OpenedStore {
    pub unlocked: Unlocked,
    /// A connection that is open already, so that the first screen need not wait for another.
    pub connection: Option<Box<Store>>,
    pub demo: Option<Arc<dyn DemoControl>>,
}

/// Opens a store with what was typed on the first screen. It may be slow.
pub type Unlocker = Arc<dyn Fn(OpenStoreRequest) -> Result<OpenedStore> + Send + Sync>;

/// The demo's link and office, which only the command line may build.
pub trait DemoControl: Send + Sync {
    /// Returns a sentence that says what happened. `job` is the one on the screen.
    fn act(&self, act: DemoAction, job: Option<JobRef>) -> Result<Phrase>;

    /// Where its sample photos are.
    fn photos(&self) -> PathBuf;

    /// The address of its office's pages, and how to sign in there.
    fn office(&self) -> Phrase;
}

pub(super) struct Runner {
    replies: Replies,
    options: Arc<Options>,
    /// Runs tasks that may be slow and need no store.
    slow_tasks: Worker<()>,
    /// Waits for the GPS, which would hold up the other slow tasks.
    locator: Worker<()>,
    unlocker: Option<Unlocker>,
    session: Option<Session>,
    demo: Option<Arc<dyn DemoControl>>,
    imports: HashMap<ImportId, CancellationToken>,
    open_files: OpenFiles,
    /// How many [`Event::SavesFinished`] are still to come.
    flushes_pending: usize,
    /// For the folder of each store that was signed out of, a signal that its last saves are done.
    signed_out: HashMap<PathBuf, mpsc::Receiver<()>>,
}

impl Runner {
    pub(super) fn new(replies: Replies, options: Arc<Options>) -> Result<Self> {
        let slow_tasks = Worker::spawn("slow-tasks", ())?;
        Ok(Self {
            replies,
            options,
            slow_tasks,
            locator: Worker::spawn("locator", ())?,
            unlocker: None,
            session: None,
            demo: None,
            imports: HashMap::new(),
            open_files: OpenFiles::default(),
            flushes_pending: 0,
            signed_out: HashMap::new(),
        })
    }

    pub(super) fn set_unlocker(&mut self, unlocker: Unlocker) {
        self.unlocker = Some(unlocker);
    }

    pub(super) fn is_demo(&self) -> bool {
        self.demo.is_some()
    }

    /// Opens the store's threads, and starts to sync.
    pub(super) fn use_store(&mut self, opened: OpenedStore) -> Result<()> {
        let OpenedStore { unlocked, connection, demo } = opened;
        let session = self.session.insert(Session::open(
            unlocked,
            connection.map(|store| *store),
            self.replies.clone(),
        )?);
        if let Some(saves_done) = self.signed_out.remove(session.unlocked.dir()) {
            // A draft must not be opened before its last change has been saved.
            queue_task(&session.writer, move |_| _ = saves_done.recv());
        }
        session.start_sync(self.options.download_quota);
        if let Some(demo) = &demo {
            Arc::make_mut(&mut self.options).folders.insert(0, demo.photos());
            self.replies.post(Message::DemoOffice(demo.office()));
        }
        self.demo = demo;
        Ok(())
    }

    /// Stops syncing, and sends [`Event::SavesFinished`] once every save so far is done.
    pub(super) fn stop_and_flush(&mut self) {
        if let Some(wait) = self.session.as_mut().map(Session::stop_and_flush) {
            self.wait_in_background(wait, None);
        }
    }

    /// As [`Runner::stop_and_flush`], when no screen will ask for anything again.
    pub(super) fn finish(&mut self) {
        self.replies.close_and_renew();
        self.stop_and_flush();
    }

    pub(super) fn note_saves_finished(&mut self) {
        self.flushes_pending -= 1;
    }

    pub(super) fn has_finished_saving(&self) -> bool {
        self.flushes_pending == 0
    }

    /// Runs `wait` on a new thread. A session that is closing is dropped on that thread too,
    /// because dropping it waits for its own threads.
    fn wait_in_background(
        &mut self,
        wait: impl FnOnce() + Send + 'static,
        closing: Option<Session>,
    ) {
        let replies = self.replies.clone();
        let spawned = thread::Builder::new().name("flush".into()).spawn(move || {
            wait();
            replies.send(Event::SavesFinished);
            drop(closing);
        });
        self.flushes_pending += usize::from(spawned.is_ok());
    }

    /// Ends every thread. One that hangs, as on a dead memory card, ends with the process.
    pub(super) fn close(self) {
        self.imports.values().for_each(CancellationToken::cancel);
        // The demo waits longer, because it has a folder to remove.
        let timeout = if self.is_demo() { CLOSE_TIMEOUT * 30 } else { CLOSE_TIMEOUT };
        let (closing, closed) = mpsc::channel::<()>();
        if thread::Builder::new().spawn(move || drop((self, closing))).is_ok() {
            let _ = closed.recv_timeout(timeout);
        }
    }

    /// Syncs at once, when the program is back in the foreground.
    pub(super) fn resume(&mut self) {
        if let Some(session) = &mut self.session {
            session.start_sync(self.options.download_quota);
            queue_task(&session.writer, |lazy_store| drop(lazy_store.salvaging(Store::sync_now)));
        }
    }

    pub(super) fn run(&mut self, effect: Effect) {
        match (effect, &self.session) {
            (Effect::Do(Intent::SignOut), _) => self.sign_out(),
            (Effect::Do(intent), _) => self.run_intent(intent),
            (Effect::Read(query), Some(session)) => self.read(session, query),
            (Effect::SaveDraft(draft), Some(session)) => session
                .save(AutosaveSubject::Draft(draft.job), move |store| {
                    store.save_draft(&draft, &Now::read())
                }),
            (Effect::SaveUnsentTexts(texts), Some(session)) => session
                .save(AutosaveSubject::UnsentText, move |store| store.save_unsent_texts(&texts)),

            // If this fails, the mark only stays until the page is opened again.
            (Effect::See(seen), Some(session)) => queue_task(&session.writer, move |lazy_store| {
                if let Ok(store) = lazy_store.store() {
                    drop(write(store, Request::See(seen).into(), &Now::read()));
                }
            }),
            (Effect::Reopen(job), Some(session)) => {
                session.online(move |store| reopen(store, job), Message::Reopened)
            }
            (Effect::RememberTheme(theme), _) => {
                self.remember(self.options.remembered_theme.clone(), theme.to_string())
            }
            (Effect::RememberLanguage(language), _) => {
                self.remember(self.options.remembered_language.clone(), language.to_string())
            }
            (Effect::OpenInViewer(file), _) => self.open_in_viewer(file),
            (Effect::CloseViewers, _) => self.open_files = OpenFiles::default(),
            (Effect::Import(id, source), _) => self.import(id, source),
            (Effect::CancelImport(id), _) => {
                if let Some(import) = self.imports.get(&id) {
                    import.cancel();
                }
            }
            _ => {}
        }
    }

    fn open_in_viewer(&mut self, file: FileInfo) {
        let (Some(session), Some(command)) = (&self.session, &self.options.viewer) else { return };
        let open = self.open_files.open(command.clone(), file.clone());
        let replies = self.replies.clone();
        queue_task(&session.previewer, move |lazy_store| {
            let viewer = lazy_store.store().map_err(Into::into).and_then(|store| open(store));
            // A viewer may stay open for hours.
            thread::spawn(move || {
                match viewer.and_then(|viewer| viewer.map_or(Ok(None), RunningViewer::finish)) {
                    Ok(Some(text)) => replies.post(Message::ViewerPrinted(file.id, text)),
                    Ok(None) => {}
                    Err(why) => replies.post(Message::Fault(
                        phrase!("file-cannot-open", name = file.name).with_detail(explain(&why)),
                    )),
                }
            });
        });
    }

    fn remember(&self, file: Option<Remembered>, chosen: String) {
        let Some(file) = file else { return };
        let replies = self.replies.clone();
        queue_task(&self.slow_tasks, move |()| {
            if let Err(why) = file.save(chosen) {
                let failure = phrase!("notice-choice-not-kept", path = file.path.display());
                replies.post(Message::Fault(failure.with_detail(why)));
            }
        });
    }

    /// Answers at once. The store closes when its saves are done, and its key goes with it.
    fn sign_out(&mut self) {
        self.imports.drain().for_each(|(_, import)| import.cancel());
        self.open_files = OpenFiles::default();
        self.replies.close_and_renew();
        if let Some(mut session) = self.session.take() {
            self.signed_out.insert(session.unlocked.dir().into(), session.saves_done());
            self.wait_in_background(session.stop_and_flush(), Some(session));
        }
        self.replies.post(Message::IntentFinished(Ok(IntentOutcome::SignedOut)));
    }

    fn read(&self, session: &Session, query: Query) {
        let replies = self.replies.clone();
        let asked = query.clone();
        let answer = move |data| replies.post(Message::Read(asked, as_phrase(data)));
        match query {
            Query::Folder(typed) => {
                let options = self.options.clone();
                queue_task(&self.slow_tasks, move |()| {
                    answer(folder_listing::list(&typed, &options).map(QueryAnswer::Folder))
                });
            }
            Query::Position(_) => {
                let address = self.options.gpsd;
                queue_task(&self.locator, move |()| {
                    answer(gpsd::locate(address).map(QueryAnswer::Position).map_err(Into::into));
                });
            }
            Query::Picture(path) => queue_task(&session.previewer, move |_| {
                answer(media::preview(&path).map(QueryAnswer::Picture));
            }),
            // Decoding a picture would hold up the lists.
            query @ Query::Contents(_) => queue_task(&session.previewer, move |lazy_store| {
                answer(lazy_store.read(|store| read(store, query.clone())));
            }),
            query => session.read(move |lazy_store| {
                answer(lazy_store.read(|store| read(store, query.clone())));
            }),
        }
    }

    fn run_intent(&self, intent: Intent) {
        let replies = self.replies.clone();
        let done = move |result: Result<IntentOutcome>| {
            replies.post(Message::IntentFinished(as_phrase(result)))
        };
        match (intent, &self.session) {
            (Intent::OpenStore(request), _) if let Some(unlocker) = self.unlocker.clone() => {
                let replies = self.replies.clone();
                queue_task(&self.slow_tasks, move |()| match unlocker(request) {
                    Ok(opened) => replies.send(Event::StoreOpened(opened)),
                    Err(why) => done(Err(why)),
                });
            }
            (Intent::Demo(act, job), Some(session)) if let Some(demo) = self.demo.clone() => {
                queue_task(&session.writer, move |lazy_store| {
                    let notice = demo.act(act, job);
                    // A real terminal would hear of its network's return, or poll before long.
                    drop(lazy_store.salvaging(Store::sync_now));
                    done(notice.map(IntentOutcome::Notice));
                })
            }
            (Intent::Unlock(passphrase), Some(session)) => {
                let dir = session.unlocked.dir().to_owned();
                queue_task(&self.slow_tasks, move |()| {
                    let unlocked = Unlocked::unlock(&dir, &Credential::Passphrase(passphrase));
                    done(unlocked.map(|_| IntentOutcome::Unlocked).map_err(Into::into));
                });
            }
            (Intent::Export(scope, within), Some(session)) => {
                queue_task(&session.importer, move |lazy_store| {
                    done(export(lazy_store, scope, &within))
                });
            }
            (Intent::SignIn { url, code }, Some(session)) => {
                session.online(|store| sign_in(store, url, code), Message::IntentFinished);
            }
            (intent, Some(session)) => queue_task(&session.writer, move |lazy_store| {
                let store = lazy_store.store().map_err(Into::into);
                done(store.and_then(|store| write(store, intent, &Now::read())));
            }),
            (_, None) => done(Err(anyhow!("no store is open"))),
        }
    }

    fn import(&mut self, id: ImportId, source: AttachmentSource) {
        let Some(session) = &self.session else { return };
        let replies = self.replies.clone();
        let camera = self.options.camera.clone();
        let ended = CancellationToken::new();
        self.imports.retain(|_, ended| !ended.is_cancelled());
        self.imports.insert(id, ended.clone());
        queue_task(&session.importer, move |lazy_store| {
            let copy = || -> Result<_> {
                let import = media::take(source, camera.as_deref(), &ended)?;
                let total = import.bytes();
                let mut shown = Instant::now();
                let mut progress = |done| {
                    if shown.elapsed() >= PROGRESS_INTERVAL {
                        shown = Instant::now();
                        replies.post(Message::Importing { id, done, total });
                    }
                    if ended.is_cancelled() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                // Its source has been read, so it cannot simply be tried again after a salvage.
                let mut import = Some(import);
                Ok(lazy_store.salvaging(|store| {
                    let import = import.take().ok_or(crate::device::store::Error::Replaced)?;
                    store.import(import, &Now::read(), &mut progress)
                })?)
            };
            replies.post(Message::Imported(id, as_phrase({ copy }())));
            ended.cancel();
        });
    }
}

fn export(lazy_store: &mut LazyStore, scope: ExportScope, within: &Path) -> Result<IntentOutcome> {
    ensure!(within.is_dir(), phrase!("export-no-such-folder", path = within.display()));
    let now = Now::read();
    let folder = within.join(now.time().0.strftime("jobsheet-%Y%m%d-%H%M%S").to_string());
    let text = lazy_store
        .read(|store| store.salvaging(|store| Ok(store.export(scope, &folder, &now)?)))?;
    Ok(IntentOutcome::Notice(phrase!("export-done", path = text.display())))
}

async fn reopen(store: Worker<Store>, job: JobRef) -> Result<()> {
    Ok(sync::reopen(&store, job).await?)
}

async fn sign_in(store: Worker<Store>, url: String, code: String) -> Result<IntentOutcome> {
    let known = store.call(|store| store.account()).await?.endpoint;
    let reply = sync::enrol(&store, Invitation::new(&url, &code, known.authority)?).await?;
    Ok(IntentOutcome::Notice(phrase!("notice-signed-in", name = reply.display_name)))
}
