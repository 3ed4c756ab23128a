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
//! | `cache` | The store's latest answers, with one question of each kind out at a time. |
//! | `editor`, `autosave` | Open drafts, and when what is typed is saved. |
//! | `lock` | The idle lock, and signing out. |
//! | `banner` | Unseen alerts on every screen, and the bell. |
//! | `keymap` | The one table behind dispatch, the footer and the help screen. |
//! | `view`, `header`, `footer` | What is drawn around every screen. |
//! | `canvas`, `theme`, `palette` | Drawing, and its colours and glyphs. |
//! | `bidi`, `keyboard` | Right-to-left text; commands on a keyboard of another script. |
//! | `zoom`, `external_viewer` | The part of a picture that is in sight; files that another program shows. |
//! | `screens`, `widgets`, `text` | Each screen, and the parts and phrases that they share. |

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
