//! The parts that screens are made of.

pub(super) mod buttons;
pub(super) mod difference;
pub(super) mod document;
mod field_row;
pub(super) mod frame;
pub(super) mod list;
pub(super) mod page;
pub(super) mod picture;
pub(super) mod scroll;
pub(super) mod search;
pub(super) mod text;
pub(super) mod text_input;
