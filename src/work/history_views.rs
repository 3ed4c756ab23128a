//! Earlier visits as the screens and the command line see them.

use std::sync::Arc;

use serde::Serialize;

use super::{Report, Visit};
use crate::common::FileInfo;
use crate::forms::Form;
use crate::language::{Phrase, phrase};

/// Names a visit in one terminal's store.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VisitKey(pub i64);

/// What a visit has in common with a job. The closest is listed first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Job,
    Asset,
    Site,
}

impl Relation {
    pub fn label(self) -> Phrase {
        match self {
            Self::Job => phrase!("work-this-job"),
            Self::Asset => phrase!("work-this-asset"),
            Self::Site => phrase!("work-this-site"),
        }
    }
}

/// How much of a visit the terminal holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Holding {
    Whole,
    /// The rest is fetched when the job comes near, or on request.
    Brief,
    /// The next sync asks for the rest.
    Wanted,
    /// The server was asked for the rest, and did not give it.
    Refused,
    /// It came from a server that sends no more than this.
    BriefOnly,
}

impl Holding {
    /// Whether asking for the rest may bring it.
    pub fn can_be_fetched(self) -> bool {
        matches!(self, Self::Brief | Self::Refused)
    }
}

/// A visit, as far as it is known without its report.
#[derive(Debug, Clone, PartialEq)]
pub struct VisitSummary {
    pub key: VisitKey,
    pub title: String,
    pub asset: String,
    pub brief: Visit,
    pub holding: Holding,
}

/// A line of a job's history.
#[derive(Debug, Clone, PartialEq)]
pub struct VisitRow {
    pub relation: Relation,
    pub visit: VisitSummary,
}

/// All that the terminal holds of a visit.
#[derive(Debug, Clone, PartialEq)]
pub struct VisitDetail {
    pub visit: VisitSummary,
    pub content: Option<VisitContent>,
}

/// A visit's report, with what is needed to read it.
#[derive(Debug, Clone, PartialEq)]
pub struct VisitContent {
    pub report: Report,
    /// The version that it answered. If that is lost, answers are shown under their names.
    pub form: Arc<Form>,
    pub files: Vec<FileInfo>,
}
