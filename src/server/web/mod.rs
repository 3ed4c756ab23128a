//! The office's pages. Each is a plain function from a request to a reply, which calls the same
//! actions as the command line. Nothing here touches a socket: `http::office` does that.
//!
//! | Module | Job |
//! |---|---|
//! | `routes` | Every address, who may use it, and its function |
//! | `guard` | Sessions, roles and forged forms, checked before any of those functions runs |
//! | `request`, `fields`, `cookies`, `reply` | What a function is given, and what it gives back |
//! | `language` | The language that a browser asks for |
//! | `templates`, `clock` | Filling in `assets/office/`, with users' text escaped |
//! | `pages` | The functions, by topic |

mod clock;
mod cookies;
mod fields;
mod guard;
mod language;
mod pages;
mod reply;
mod request;
mod route;
mod routes;
mod templates;

pub(super) use self::cookies::Scheme;
pub(super) use self::fields::Fields;
pub(super) use self::guard::{admit, answer, bearer_token};
pub use self::pages::account::password_path;
pub(super) use self::reply::{Content, Reply};
pub(super) use self::request::{Head, Upload};
pub use self::route::{Access, Route};
pub use self::routes::ROUTES;
