//! Van stock: what a report takes from it, what the server says of it, and how a terminal shows it.
//!
//! With its quantities, the server says what they include of each report. A terminal can therefore
//! tell what is still to be taken, even if a report's receipt was lost on the way.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Part, PartRequest, Quantity, Report};
use crate::common::{CommandId, ReportId, Time};
use crate::language::{Phrase, phrase};
use crate::outbox::Phase;

/// How much of each part some work takes, by SKU. No quantity in it is zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Usage(BTreeMap<String, Quantity>);

impl Usage {
    /// A part with no SKU is in nobody's stock.
    pub fn of(report: &Report) -> Self {
        let mut usage = Self::default();
        for Part { sku, quantity, .. } in report.parts.iter().filter(|part| !part.sku.is_empty()) {
            usage.add(sku, (*quantity).into());
        }
        usage
    }

    fn add(&mut self, sku: &str, quantity: Quantity) {
        let total = self.get(sku) + quantity;
        if total == Quantity::ZERO {
            self.0.remove(sku);
        } else {
            self.0.insert(sku.into(), total);
        }
    }

    pub fn plus(mut self, other: &Self) -> Self {
        other.iter().for_each(|(sku, quantity)| self.add(sku, quantity));
        self
    }

    /// What this takes beyond `other`. A quantity that goes back to the van is negative.
    pub fn minus(mut self, other: &Self) -> Self {
        other.iter().for_each(|(sku, quantity)| self.add(sku, -quantity));
        self
    }

    pub fn get(&self, sku: &str) -> Quantity {
        self.0.get(sku).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Quantity)> {
        self.0.iter().map(|(sku, &quantity)| (sku.as_str(), quantity))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// All that has changed of a technician's van since the cursor. It is never split between replies.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StockChanges {
    /// By SKU.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub quantities: BTreeMap<String, Quantity>,
    /// The SKUs that are no longer kept for this van.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    /// The parts of each report's accepted version, which the quantities include.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reports: BTreeMap<ReportId, Usage>,
}

/// A row of a sheet of counts.
#[derive(Debug, Clone, PartialEq)]
pub struct CountedPart {
    pub line: u64,
    pub technician: String,
    pub sku: String,
    pub quantity: Quantity,
}

/// What the office has done about a request for a part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PartAnswer {
    /// Of the `request_part`.
    pub command_id: CommandId,
    pub outcome: PartOutcome,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// The two answers to a request for a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PartOutcome {
    Supplied,
    Declined,
}

/// A technician's van, as their terminal knows it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Van {
    /// By name.
    pub lines: Vec<StockLine>,
    /// Newest first.
    pub requests: Vec<RequestedPart>,
}

impl Van {
    pub fn line(&self, sku: &str) -> Option<&StockLine> {
        self.lines.iter().find(|line| line.sku == sku)
    }
}

/// One part that the office keeps stock of.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct StockLine {
    pub sku: String,
    pub name: String,
    pub unit: String,
    /// The server's quantity.
    pub confirmed: Quantity,
    /// What unconfirmed reports would take from that. An amendment may make it negative.
    pub waiting: Quantity,
}

impl StockLine {
    /// What would be left if all that waits were accepted.
    pub fn expected(&self) -> Quantity {
        self.confirmed - self.waiting
    }
}

/// A request for a part, and how far it has come.
#[derive(Debug, Clone, PartialEq)]
pub struct RequestedPart {
    pub id: CommandId,
    pub made_at: Time,
    pub request: PartRequest,
    pub phase: Phase,
    pub answer: Option<PartAnswer>,
}

impl RequestedPart {
    /// How far it has come, in a word or three.
    pub fn state(&self) -> Phrase {
        match (self.answer.as_ref().map(|answer| answer.outcome), self.phase) {
            (Some(PartOutcome::Supplied), _) => phrase!("stock-supplied"),
            (Some(PartOutcome::Declined), _) => phrase!("stock-declined"),
            (None, Phase::Confirmed) => phrase!("stock-with-the-office"),
            (None, phase) => phase.label(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use uuid::Uuid;

    use super::*;

    fn usage(parts: &[(&str, f64)]) -> Usage {
        let part = |&(sku, quantity)| json!({"sku": sku, "name": "Part", "quantity": quantity});
        let parts: Value = parts.iter().map(part).collect();
        let report = json!({"report_id": Uuid::nil(), "outcome": "completed", "parts": parts});
        Usage::of(&serde_json::from_value(report).unwrap())
    }

    #[test]
    fn an_amendment_takes_only_the_difference() {
        let first = usage(&[("A", 1.0), ("A", 1.5), ("B", 1.0), ("C", 4.0), ("", 9.0)]);
        let second = usage(&[("A", 3.0), ("C", 4.0), ("D", 0.5)]);
        assert_eq!(json!(second.minus(&first)), json!({"A": 0.5, "B": -1, "D": 0.5}));
    }
}
