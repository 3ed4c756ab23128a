//! Forms: their immutable model, the rules in them, and the answers given to them.
//!
//! A [`Form`] is what travels. A [`FilledForm`] pairs it with answers as they were typed, and works
//! out the rest anew after each change: what is asked, what is calculated, and what is wrong.
//! Servers evaluate nothing; they only call [`Form::check_shape`].

mod answer;
mod calendar;
mod each_asset;
mod events;
mod expr;
mod filled_form;
mod flag;
mod model;
mod number;
mod partial_date;
mod problem;
mod program;
mod reading;
mod recompute;
mod reuse;
mod rows;
mod shape;
mod transcript;
mod tree;
mod upcoming;

pub use answer::{Answer, Answers};
pub use calendar::{DateError, DateOrder, WrittenDate, parse_time};
pub use each_asset::{ASSETS, AssetRow};
pub use expr::{Expression, SyntaxError};
pub use filled_form::{Context, FilledForm, Finished};
pub use flag::Flag;
pub use model::{AuthoringApp, Bounds, Choice, Form, Item, Kind, Label, Precision};
pub use number::{Number, NumberError};
pub use problem::{Cause, Problem};
pub use program::{Fault, Flaw, Rule};
pub use rows::{Offered, Role, Row, Tally};
pub use shape::ShapeError;
pub use transcript::Line;
pub use upcoming::{UpcomingDayError, upcoming_day};
