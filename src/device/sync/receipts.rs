//! Recording what the server answered to each command of a batch.

use std::collections::{HashMap, HashSet};

use super::backoff;
use super::call::{Answer, Outcome};
use crate::common::{CommandId, FileId, Now};
use crate::device::store::{Delivery, Result};
use crate::outbox::ItemError;
use crate::outbox::graph::Node;
use crate::protocol::{List, ReceivedReply, SyncReply, Unread};
use crate::work::{Missing, Receipt, Verdict};

/// The files whose bytes the server lacks, or has thrown away for not matching their digest.
pub(super) fn files_wanted_again(outcome: &Outcome) -> Vec<FileId> {
    let Ok(Answer::Synced(received)) = outcome else { return Vec::new() };
    let file = |receipt: &Receipt| match receipt.verdict {
        Verdict::NotYet { missing: Missing::Upload(file) } => Some(file),
        _ => None,
    };
    received.reply.receipts.iter().filter_map(file).collect()
}

/// Whether the server waits for a file to be attached before it judges some command.
pub(super) fn lack_a_file(reply: &SyncReply) -> bool {
    let mut verdicts = reply.receipts.iter().map(|receipt| &receipt.verdict);
    verdicts.any(|verdict| matches!(verdict, Verdict::NotYet { missing: Missing::File(_) }))
}

pub(super) fn blame(tx: &Delivery<'_>, id: CommandId, error: ItemError, now: &Now) -> Result<()> {
    tracing::warn!(command = %id, %error, "an item failed");
    tx.blame(id, error, |faults| backoff::item(faults, now))
}

/// Gives each command of a batch the receipt that names it. Any other receipt is ignored.
pub(super) fn record(
    tx: &Delivery<'_>,
    batch: &[Node],
    received: &ReceivedReply,
    now: &Now,
) -> Result<()> {
    let reply = &received.reply;
    let receipts: HashMap<CommandId, &Receipt> =
        reply.receipts.iter().map(|receipt| (receipt.command_id, receipt)).collect();
    let mut not_yet = Vec::new();
    for node in batch {
        let Some(receipt) = receipts.get(&node.id) else {
            let error = why_unanswered(node.id, &received.unread);
            tx.defer(node.id, error)?;
            blame(tx, node.id, error, now)?;
            continue;
        };
        tx.answer(receipt, reply.time)?;
        if let Some(why) = receipt.verdict.refusal() {
            tracing::warn!(command = %node.id, reason = %why.reason, "an item was refused");
        }
        if let Verdict::NotYet { missing } = receipt.verdict {
            not_yet.push((node, missing));
        }
    }
    if not_yet.is_empty() { Ok(()) } else { send_what_is_missing(tx, &not_yet, now) }
}

/// The server keeps a receipt that cannot be read here, and repeats it to a later release.
fn why_unanswered(command: CommandId, unread: &[Unread]) -> ItemError {
    let key = command.to_string();
    match unread.iter().find(|it| it.list == List::Receipts && it.key == key) {
        Some(Unread { unknown: Some(verdict), .. }) => ItemError::UnknownVerdict(*verdict),
        Some(_) => ItemError::UnreadableReceipt,
        None => ItemError::ServerFault,
    }
}

/// Acts on "not yet". Usually the queue already knows what the command waits for. If it does
/// not, what the server lacks is sent again; and if that did not help last time, it is a fault.
fn send_what_is_missing(tx: &Delivery<'_>, not_yet: &[(&Node, Missing)], now: &Now) -> Result<()> {
    let graph = tx.graph()?;
    let mut already_waiting = HashSet::new();
    for (index, node) in graph.nodes().iter().enumerate() {
        if !graph.waits(index).is_empty() {
            already_waiting.insert(node.id);
        }
    }
    for &(node, missing) in not_yet {
        if already_waiting.contains(&node.id) && !matches!(missing, Missing::Upload(_)) {
            continue;
        }
        match missing {
            Missing::Upload(file) => tx.uploaded(file, None, 0)?,
            Missing::File(file) => tx.send_again(file.0)?,
            Missing::Record(record) => tx.send_again(record.0)?,
            Missing::Command(_) => {}
        }
        if node.error == Some(ItemError::NotYet) || node.faults > 0 {
            blame(tx, node.id, ItemError::NotYet, now)?;
        }
    }
    Ok(())
}
