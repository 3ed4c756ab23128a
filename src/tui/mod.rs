//! The screens, as a pure function: a [`Message`] goes in, [`Effect`]s come out, [`view`] draws.
//!
//! Nothing here touches a disk, a network, a clock or a terminal. All that is shown about jobs and
//! the outbox is an answer from the store, asked for again whenever the store changes, so a screen
//! cannot claim more than is true.
//!
//! | Module | Job |
//! |---|---|
//! | `message`, `input` | What comes in and goes out. |
//! | `model`, `update` | The stack of screens, and how messages reach them. |
//! | `screen`, `world` | What every screen implements, and the state that they share. |
//! | `query_cache` | The store's latest answers, with one query of each kind out at a time. |
//! | `draft_editor`, `other_writers` | Open drafts, and what other screens do to them. |
//! | `autosave`, `set_aside` | When what is typed is saved; typing that was left with Esc. |
//! | `lock` | The idle lock, and signing out. |
//! | `banner` | Unseen alerts on every screen, and the bell. |
//! | `keymap` | The one table behind dispatch, the footer and the help screen. |
//! | `view`, `header`, `status_line`, `footer` | What is drawn around every screen. |
//! | `canvas`, `theme`, `palette` | Drawing, and its colours and glyphs. |
//! | `bidi`, `keyboard` | Right-to-left text; commands on a keyboard of another script. |
//! | `zoom`, `external_viewer` | The part of a picture that is in sight; files that another program shows. |
//! | `screens`, `widgets` | Each screen, and the parts that they share. |
//! | `format`, `schedule`, `status_text` | Times, appointments and states in words. |
//! | [`runtime`] | The one part that is not pure: it runs the rest on a terminal and a store. |

mod autosave;
mod banner;
mod bidi;
mod canvas;
mod draft_editor;
mod external_viewer;
mod footer;
mod format;
mod header;
mod input;
mod keyboard;
mod keymap;
mod lock;
mod message;
mod model;
mod other_writers;
mod palette;
mod query_cache;
pub mod runtime;
mod schedule;
mod screen;
mod screens;
mod set_aside;
mod status_line;
mod status_text;
mod theme;
mod update;
mod view;
mod widgets;
mod world;
mod zoom;

pub use bidi::Bidi;
pub use canvas::Frame;
pub use input::{CharMeaning, Input, Key, Pointer};
pub use message::{
    AttachmentSource, AutosaveSubject, Contents, DemoAction, Effect, FolderEntry, FolderEntryKind,
    GpsFix, ImportId, Intent, IntentOutcome, Message, OpenStoreRequest, OpenedDraft, Picture,
    Query, QueryAnswer, Stroke,
};
pub use model::Model;
pub use theme::{Appearance, Colours, Theme};
pub use update::update;
pub use view::view;
pub use widgets::picture::trace;
pub use widgets::text::width;
pub use world::{Settings, StoreState};
pub use zoom::{FramePicture, ZoomablePicture};
