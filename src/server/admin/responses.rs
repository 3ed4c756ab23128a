//! How far a job has come with each of its technicians: delivered, seen, and accepted or declined.

use serde::Serialize;

use crate::common::Time;
use crate::server::records::responses::Response;
use crate::work::Willingness;

/// One technician's part in a job, as the job now is.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TechnicianResponse {
    pub technician: String,
    /// One of their devices has stored it.
    pub delivered: bool,
    pub seen: bool,
    pub seen_at: Option<Time>,
    pub answer: Option<Willingness>,
    pub reason: String,
    pub answered_at: Option<Time>,
}

impl TechnicianResponse {
    /// `is_stored` says that a device has presented a cursor which covers the job.
    pub(super) fn new(technician: String, is_stored: bool, response: Response) -> Self {
        let Response { seen_at, answer, answered_at } = response;
        Self {
            technician,
            delivered: is_stored,
            seen: seen_at.is_some(),
            seen_at,
            answer: answer.as_ref().map(|it| it.answer),
            reason: answer.map(|it| it.reason).unwrap_or_default(),
            answered_at,
        }
    }

    pub fn has_declined(&self) -> bool {
        self.answer == Some(Willingness::Declined)
    }

    /// The furthest step, in words.
    pub fn label(&self) -> String {
        match self.answer {
            Some(Willingness::Declined) => format!("DECLINED: {}", self.reason),
            Some(Willingness::Accepted) => "accepted".into(),
            None if self.seen => "seen".into(),
            None if self.delivered => "not seen".into(),
            None => "undelivered".into(),
        }
    }
}
