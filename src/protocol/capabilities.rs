//! What a server says that it can do.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::work::CommandKind;

/// What every server takes, since the first release's protocol required it. This list never grows.
const FIRST_COMMAND_TYPES: [&str; 10] = [
    "track_time",
    "add_note",
    "attach_file",
    "submit_report",
    "create_contact",
    "edit_contact",
    "delete_contact",
    "create_job",
    "cancel_job",
    "reopen_job",
];

/// Something that a server may be able to do, other than take a kind of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Feature {
    /// It takes a report whose form was answered for each asset.
    Assets,
    /// It shows the `captions` of a report's files.
    Captions,
    /// It keeps a report's `customer_notes` apart from its `notes`.
    CustomerNotes,
    /// It takes an upload that holds another file in Lepton.
    Lepton,
    /// The office wants no report before the originals of its photos.
    OriginalsFirst,
    /// It gives a follow-up the day in its `scheduled_on`.
    FollowUpDate,
    /// It holds a request open until it has changes.
    HeldRequests,
}

/// What a server can do. A device sends it nothing else.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Capabilities {
    /// Each `command_type` that it takes.
    pub command_types: BTreeSet<String>,
    /// What else it can do.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub features: BTreeSet<String>,
}

impl Capabilities {
    /// Those of this release's built-in server, with its default settings.
    pub fn all() -> Self {
        Self {
            command_types: CommandKind::VARIANTS.iter().map(ToString::to_string).collect(),
            features: Feature::VARIANTS
                .iter()
                .filter(|&&feature| feature != Feature::OriginalsFirst)
                .map(ToString::to_string)
                .collect(),
        }
    }

    /// Those of a server that says nothing, or has not been asked yet.
    pub fn assumed() -> Self {
        Self {
            command_types: FIRST_COMMAND_TYPES.map(String::from).into(),
            features: BTreeSet::new(),
        }
    }

    pub fn takes(&self, command_type: &str) -> bool {
        self.command_types.contains(command_type)
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(<&str>::from(feature))
    }

    /// Whether a photo goes as a viewing copy that its original follows.
    pub fn wants_viewing_copies(&self) -> bool {
        self.takes(CommandKind::AttachOriginal.into()) && !self.has(Feature::OriginalsFirst)
    }

    /// The kinds of work that this release has and the server does not take.
    pub fn lacking(&self) -> Vec<CommandKind> {
        CommandKind::VARIANTS.iter().copied().filter(|kind| !self.takes(kind.into())).collect()
    }
}
