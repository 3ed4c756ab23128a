//! The messages that the screens receive, and the effects that they ask the runtime for.

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::{Position, Size};
use strum::{EnumDiscriminants, VariantArray};
use zeroize::Zeroizing;

use super::{Input, Theme, ZoomablePicture};
use crate::common::{CommandId, ContactRef, FileId, FileInfo, JobRef, Moment, ReportId, Time};
use crate::forms::{AssetRow, Context, Form};
use crate::language::{Language, Phrase};
use crate::outbox::TerminalStatus;
use crate::work::{
    Availability, CataloguePart, ContactDetail, ContactView, Draft, ExportScope, HoursEntry,
    ItemDetail, JobDetail, JobPage, JobQuery, LastVisit, OutboxItem, OwnHours, ReportText, Request,
    RunningTimer, Seen, SitesLeftBehind, Unseen, UnsentText, Van, VisitDetail, VisitKey,
};

/// Something that has happened. A failure is carried as a phrase that can be shown.
#[derive(Debug)]
pub enum Message {
    Input(Input),
    Resize(Size),
    /// The clock has moved. One comes before each batch of other messages.
    Tick(Moment),
    /// Some process has changed the store.
    Changed,
    Read(Query, Result<QueryAnswer, Phrase>),
    IntentFinished(Result<IntentOutcome, Phrase>),
    Saved(AutosaveSubject, Result<(), Phrase>),
    Importing {
        id: ImportId,
        done: u64,
        total: u64,
    },
    Imported(ImportId, Result<FileInfo, Phrase>),
    Reopened(Result<(), Phrase>),
    /// The configured viewer has ended, and printed this.
    ViewerPrinted(FileId, Phrase),
    /// Where the demo's office is, and how to sign in there.
    DemoOffice(Phrase),
    /// Something in the background has failed.
    Fault(Phrase),
    /// The process is back from [`Effect::Suspend`].
    Resumed,
    /// The terminal has gone, or the process is told to end.
    Hangup,
}

/// What an autosave was of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AutosaveSubject {
    Draft(JobRef),
    UnsentText,
}

/// Something that the screens want done.
#[derive(Debug)]
pub enum Effect {
    /// Answered by [`Message::Read`].
    Read(Query),
    /// Answered by [`Message::IntentFinished`]. Only one is out at a time.
    Do(Intent),
    /// Answered by [`Message::Saved`]. Saves and intents happen in the order given.
    SaveDraft(Box<Draft>),
    /// All that is typed or set aside now. Answered by [`Message::Saved`] too.
    SaveUnsentTexts(Vec<UnsentText>),
    /// Answered by [`Message::Imported`].
    Import(ImportId, AttachmentSource),
    CancelImport(ImportId),
    /// Answered by [`Message::Reopened`]. It needs the network, so nothing waits for it.
    Reopen(JobRef),
    /// This and the next keep a choice for the next run.
    RememberTheme(Theme),
    RememberLanguage(Language),
    /// Tells the store what has been looked at. Nothing waits for it.
    See(Seen),
    /// Hands a file to the configured viewer. Nothing waits for it.
    OpenInViewer(FileInfo),
    /// Ends those viewers, and removes their copies of the files.
    CloseViewers,
    Bell,
    Repaint,
    /// Stop the process once what was asked before is done, unless input comes first.
    Suspend,
    /// End the program once what was asked before is done, and print this message.
    Quit(Option<Phrase>),
}

/// A question that changes nothing.
#[derive(Debug, Clone, PartialEq, EnumDiscriminants)]
#[strum_discriminants(name(QueryKind), vis(pub(super)), derive(Hash))]
pub enum Query {
    Status,
    Unseen,
    Jobs(JobQuery),
    /// A second list of jobs, which leaves the job list's own answer as it is.
    Day(JobQuery),
    Job(JobRef),
    /// The job's draft as it is saved, by this screen or another.
    Draft(JobRef),
    /// Every unsettled item, and at most this many settled ones.
    Outbox(usize),
    Item(CommandId),
    Contacts {
        search: String,
        limit: usize,
    },
    /// With at most so many of their jobs.
    Contact {
        id: ContactRef,
        limit: usize,
    },
    Visit(VisitKey),
    Parts(String),
    Van,
    Forms,
    Hours,
    /// What was being typed when the program last ended.
    UnsentTexts,
    /// The completions of a path that is being typed. An empty path lists the usual folders.
    Folder(String),
    /// The preview of a file that could be attached.
    Picture(PathBuf),
    Availability(FileInfo),
    /// What a file that is on this device holds.
    Contents(FileInfo),
    /// Where the terminal is. The time makes each query distinct, so no answer is reused.
    Position(Moment),
}

/// The answer to the [`Query`] of the same name.
#[derive(Debug, Clone)]
pub enum QueryAnswer {
    /// With the timer that is running, if one is.
    Status(Box<TerminalStatus>, Option<RunningTimer>),
    Unseen(Unseen),
    Jobs(JobPage),
    Job(Box<JobDetail>),
    Draft(Option<Box<Draft>>),
    Outbox(Vec<OutboxItem>),
    /// With the form of the report that it carries.
    Item(Box<ItemDetail>, Option<Arc<Form>>),
    Contacts(Vec<ContactView>),
    Contact(Box<ContactDetail>),
    Visit(Box<VisitDetail>),
    Parts(Vec<CataloguePart>),
    Van(Van),
    /// Each form's name and title.
    Forms(Vec<(String, String)>),
    Hours(OwnHours),
    UnsentTexts(Vec<UnsentText>),
    Folder(Vec<FolderEntry>),
    Picture(Picture),
    Availability(Availability),
    Contents(Contents),
    Position(GpsFix),
}

/// Something that a technician asks for, and waits to see done.
#[derive(Debug, Clone)]
pub enum Intent {
    /// Any change that the command line can make too.
    Change(Request),
    OpenDraft(JobRef),
    /// Opens a report as it was sent, to be amended or corrected.
    OpenAmendment(ReportId),
    SignIn {
        url: String,
        code: String,
    },
    OpenStore(OpenStoreRequest),
    /// Unlocks the screen, while the store stays open.
    Unlock(Zeroizing<String>),
    SignOut,
    /// Writes work out as text, into a new folder inside this one.
    Export(ExportScope, PathBuf),
    Demo(DemoAction, Option<JobRef>),
}

impl From<Request> for Intent {
    fn from(request: Request) -> Self {
        Self::Change(request)
    }
}

/// How an [`Intent`] turned out.
#[derive(Debug)]
pub enum IntentOutcome {
    /// The change is stored, and the next queries will show it.
    Stored,
    Notice(Phrase),
    DraftOpened(Box<OpenedDraft>),
    /// The job's draft was submitted or discarded.
    DraftGone(JobRef),
    JobCreated(JobRef),
    ContactAdded(ContactRef),
    /// A contact's address was edited, and some of their jobs are still at the old one.
    AddressEdited(SitesLeftBehind),
    /// These entries were stopped, after running for too long to be believed.
    LeftRunning(Vec<HoursEntry>),
    /// Another command has taken an item's place.
    Replaced(CommandId),
    Unlocked,
    SignedOut,
    StoreOpened {
        demo: bool,
    },
}

/// A draft with its form, and the values that the form may refer to.
#[derive(Debug)]
pub struct OpenedDraft {
    pub draft: Draft,
    pub form: Arc<Form>,
    pub context: Context,
    /// For an amendment, what the report says so far.
    pub amended: Option<ReportText>,
    /// The job's assets, if the server takes a form that is answered for each.
    pub assets: Option<Vec<AssetRow>>,
    /// For a new report that has not been begun, the visit before it.
    pub last_visit: Option<LastVisit>,
}

/// A way to get a store open.
#[derive(Debug, Clone)]
pub enum OpenStoreRequest {
    Enrol {
        url: String,
        code: String,
        passphrase: Option<Zeroizing<String>>,
    },
    /// With a `new` passphrase, it also changes to that.
    Unlock {
        technician: Option<String>,
        passphrase: Zeroizing<String>,
        new: Option<Zeroizing<String>>,
    },
    Recover {
        code: Zeroizing<String>,
        passphrase: Zeroizing<String>,
    },
    Demo,
}

/// What the demo's keys do to its link and its office.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum DemoAction {
    SendEmergency,
    ToggleLink,
    ToggleSlow,
    LoseReply,
    CancelJob,
    AcceptReview,
}

/// Identifies an import while it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImportId(pub(super) u64);

/// Where an attachment comes from. `max_pixels` is the longest side that the form wants.
#[derive(Debug, Clone, PartialEq)]
pub enum AttachmentSource {
    File { path: PathBuf, max_pixels: Option<u32>, is_signature: bool },
    Camera { max_pixels: Option<u32> },
    Signature(Vec<Stroke>),
}

/// The cells that a finger passed through without lifting.
pub type Stroke = Vec<Position>;

/// A file or folder in the file picker.
#[derive(Debug, Clone, PartialEq)]
pub struct FolderEntry {
    pub name: String,
    pub path: PathBuf,
    pub kind: FolderEntryKind,
}

/// What a [`FolderEntry`] is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FolderEntryKind {
    File {
        bytes: u64,
        modified: Time,
    },
    Folder,
    /// A memory card or stick.
    Removable,
}

/// A file as the viewer can show it.
#[derive(Debug, Clone)]
pub enum Contents {
    Picture(ZoomablePicture),
    Text(String),
    /// Only another program can show it.
    Other,
}

/// A small, upright copy of a picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Picture(pub image::RgbImage);

/// A position from the terminal's GPS, in degrees and metres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GpsFix {
    pub latitude: f64,
    pub longitude: f64,
    pub altitude: Option<f64>,
    pub accuracy: Option<f64>,
}
