//! `jobsheet demo`: the real client against the real server, through a link that can be broken.
//!
//! Everything lives in one temporary folder, under a key that is never written down.

mod day;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zeroize::Zeroizing;

use super::config::Config;
use super::screen;
use crate::common::{JobRef, Now};
use crate::device::keys::{self, Credential};
use crate::device::store::Unlocked;
use crate::device::sync::Invitation;
use crate::language::{Phrase, phrase};
use crate::netem::{self, Link, Profile, Signal};
use crate::server::{self, Database, Role, Server, ServerFolder};
use crate::tui::DemoAction;
use crate::tui::runtime::{self, DemoControl, OpenedStore, Startup};

/// Slow enough to watch a photo go up.
const SLOW: Profile = Profile::limited(200, 400, 1600);

const USER: &str = "demo";

/// The fields are dropped in this order, the folder last.
struct Demo {
    link: Link,
    server: Server,
    /// That of [`USER`] at the office's pages. Other accounts on this machine can reach those.
    password: String,
    office: Mutex<Database>,
    folder: TempDir,
}

pub(super) fn run() -> Result<()> {
    let options = Config::load().options();
    runtime::run(options, Startup::Open(start()?))
}

pub(super) fn start() -> Result<OpenedStore> {
    let folder = tempfile::Builder::new().prefix("jobsheet-demo-").tempdir()?;
    let mut office = ServerFolder(folder.path()).open_or_create()?;
    day::prepare(&mut office, &folder.path().join("photos"))?;
    let password = hex::encode(&keys::random_bytes()?[..6]);
    let first_sign_in = office.add_user(&Now::read(), USER, Role::Admin)?;
    office.set_password(&Now::read(), &first_sign_in.0, &password)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let server = Server::start(
        ServerFolder(folder.path()).open()?,
        listener,
        server::ServeOptions::default(),
    )?;
    let link = Link::start(server.address(), Profile::CLEAR)?;

    let key = Credential::KeyFile(Zeroizing::new(hex::encode(*keys::random_bytes()?).into()));
    let unlocked = Unlocked::create(&folder.path().join("store"), &key)?;
    let code = office.invite(&Now::read(), day::TECHNICIAN, Duration::from_secs(600))?;
    screen::enrol(&unlocked, Invitation::new(&link.url(), &code.0, None)?)?;
    let demo = Demo { link, server, password, office: Mutex::new(office), folder };
    Ok(OpenedStore { unlocked, connection: None, demo: Some(Arc::new(demo)) })
}

impl DemoControl for Demo {
    fn act(&self, act: DemoAction, job: Option<JobRef>) -> Result<Phrase> {
        let link = &self.link;
        let now = Now::read();
        let mut office = self.office.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match act {
            DemoAction::SendEmergency => {
                day::send_emergency(&mut office, &now)?;
                phrase!("demo-emergency-sent")
            }
            DemoAction::ToggleLink if link.signal() == Signal::Up => {
                link.set_signal(Signal::Down)?;
                phrase!("demo-link-down")
            }
            DemoAction::ToggleLink => {
                link.set_signal(Signal::Up)?;
                phrase!("demo-link-back")
            }
            DemoAction::ToggleSlow if link.profile() == SLOW => {
                link.set_profile(Profile::CLEAR);
                phrase!("demo-link-fast-again")
            }
            DemoAction::ToggleSlow => {
                link.set_profile(SLOW);
                phrase!("demo-link-slow")
            }
            DemoAction::LoseReply => {
                link.lose_next_reply(netem::WITH_COMMANDS)?;
                phrase!("demo-next-reply-lost")
            }
            DemoAction::CancelJob => {
                let job = office.jobs()?.into_iter().find(|entry| Some(entry.id) == job);
                let number = job.context(phrase!("demo-choose-a-job"))?.number;
                office.cancel(&now, &number)?;
                phrase!("demo-office-cancelled", number)
            }
            DemoAction::AcceptReview => {
                let review = office.review()?;
                ensure!(!review.is_empty(), phrase!("demo-nothing-to-review"));
                review.iter().try_for_each(|entry| office.accept(&now, entry.id, None))?;
                phrase!("demo-office-accepted")
            }
        })
    }

    fn office(&self) -> Phrase {
        phrase!(
            "demo-office-sign-in",
            address = self.server.url().to_string(),
            user = USER,
            password = self.password.as_str()
        )
    }

    fn photos(&self) -> PathBuf {
        self.folder.path().join("photos")
    }
}
