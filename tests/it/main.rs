//! Every test that crosses modules, in one binary so that it is linked once.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, unreachable_pub)]

mod architecture;
mod conformance;
mod damage;
mod device;
mod formats;
mod forms;
mod fuzz;
mod kinds;
mod languages;
mod link;
mod office;
mod safety;
mod screens;
mod server;
mod simulation;
mod support;
mod tapes;
mod upgrade;
mod web;
