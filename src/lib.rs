//! Job reports made offline and synced exactly once.
//!
//! ```text
//! screens -> store <- sync task <-> server
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | [`language`] | Phrases, and the catalogues that put them into a language. Pure. |
//! | [`common`] | Ids, time, text, files and limits. Pure. |
//! | [`forms`] | Forms, their expressions, and filling them in. Pure. |
//! | [`outbox`] | The states of queued commands, and what each waits for. Pure. |
//! | [`work`] | Jobs, and the kinds of work that technicians do on them. Pure. |
//! | [`protocol`] | What travels between a device and a server. Pure. |
//! | [`db`] | Opening SQLite, and the thread that a connection lives on. |
//! | [`lepton`] | Lossless recompression of JPEGs, in a child process. |
//! | [`device`] | The terminal's encrypted store, and the sync task. |
//! | [`server`] | The built-in server. |
//! | [`formats`] | The files that people bring and take: forms, job sheets, exports. |
//! | [`tui`] | The screens, which do no I/O, and the runtime that puts them on a terminal. |
//! | [`netem`] | A bad link, for the demo, the tests and the benchmarks. |
//! | [`cli`] | Arguments, folders and the demo. It builds everything else. |
//!
//! A test holds each module to the imports that `docs/architecture.md` allows it.
//!
//! The product is the program. This library is public for its tests and benchmarks, and may
//! change in any release.

pub mod cli;
pub mod common;
pub mod db;
pub mod device;
pub mod formats;
pub mod forms;
pub mod language;
pub mod lepton;
pub mod netem;
pub mod outbox;
pub mod protocol;
pub mod server;
pub mod tui;
pub mod work;
