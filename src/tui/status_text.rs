//! The marks and phrases that say what state a job, an outbox item or the timer is in.

use std::time::Duration;

use super::format::{countdown, dotted, minutes, size, span};
use super::keymap::KeyAction;
use super::theme::Tone;
use super::widgets::text::Line;
use super::world::World;
use crate::language::{Phrase, ToPhrase, phrase, sequence};

use crate::outbox::{ItemError, Phase, Transfer};
use crate::work::{Activity, CopyState, OutboxItem, Outcome, Progress, RunningTimer, Urgency};

/// The most cells that a priority takes in a badge.
const PRIORITY_WIDTH: usize = 12;

const USUAL_PRIORITIES: [&str; 5] = ["", "normal", "medium", "standard", "routine"];

/// The running timer and its job, in a long wording and a short one.
pub(super) fn running(world: &World, timer: &RunningTimer) -> [Line; 2] {
    let spent = timer.timesheet.spent(world.now).unwrap_or_default();
    let (activity, spent) = match timer.timesheet.activity() {
        Some(Activity::Travel) => {
            (phrase!("status-text-travelling"), minutes(spent.travel_minutes))
        }
        _ => (phrase!("status-text-working"), minutes(spent.work_minutes)),
    };
    let job = if timer.job_number.is_empty() {
        phrase!("status-text-new-job")
    } else {
        timer.job_number.to_phrase()
    };
    [sequence!["▶ ", job, " ", activity, " ", spent], sequence!["▶ ", job, " ", spent]]
        .map(|text| Line::new(world.say(text), Tone::Accent))
}

pub(super) fn kept_scan(scan: &str) -> Phrase {
    let start: String = scan.trim_end().chars().take(40).collect();
    phrase!(
        "status-text-inserts-kept-scan",
        key = KeyAction::InsertScan.keys()[0].to_string(),
        start
    )
}

pub(super) fn outcome(outcome: Outcome) -> Phrase {
    match outcome {
        Outcome::Completed => phrase!("status-text-completed"),
        Outcome::NeedsReturn => phrase!("status-text-needs-return"),
        Outcome::NoAccess => phrase!("status-text-no-access"),
    }
}

/// Whether it is a priority that most jobs have, and so is not worth the room.
pub(super) fn is_usual_priority(priority: &str) -> bool {
    USUAL_PRIORITIES.iter().any(|word| priority.eq_ignore_ascii_case(word))
}

/// The badge of an urgent job, in the office's own word. Its marks say how urgent without colour.
pub(super) fn urgency(urgency: Urgency, priority: &str) -> Line {
    let word = Line::new(priority.to_uppercase(), Tone::Plain).cut_to(PRIORITY_WIDTH).text();
    match urgency {
        Urgency::Routine => Line::default(),
        Urgency::High => Line::new("! ", Tone::Waiting).then(word, Tone::Waiting),
        Urgency::Emergency => Line::new(" !!! ", Tone::Alarm).then(format!("{word} "), Tone::Alarm),
    }
}

/// Where the work on a job or a contact stands.
pub(super) fn progress(world: &World, progress: Progress) -> Line {
    let (mark, tone) = match progress {
        Progress::Untouched => return Line::default(),
        Progress::Confirmed => ("✓", Tone::Confirmed),
        Progress::NotAccepted => ("×", Tone::Quiet),
        Progress::Waiting => ("↑", Tone::Waiting),
        Progress::InReview => ("…", Tone::Waiting),
        Progress::Draft => ("✎", Tone::Draft),
        Progress::Attention => ("!", Tone::Attention),
    };
    Line::new(world.say(sequence![mark, " ", progress.label()]), tone)
}

/// Where an outbox item stands. A customer's copy is green only once the mail server has it.
pub(super) fn state(world: &World, item: &OutboxItem) -> Line {
    let (mark, tone) = match item.copy_state() {
        None => return phase(world, item.phase),
        Some(CopyState::Sent) => ("✓", Tone::Confirmed),
        Some(state) if state.is_pending() => ("…", Tone::Waiting),
        Some(_) => ("!", Tone::Attention),
    };
    Line::new(world.say(sequence![mark, " ", item.state_label()]), tone)
}

pub(super) fn phase(world: &World, phase: Phase) -> Line {
    let (mark, tone) = match phase {
        Phase::Confirmed => ("✓", Tone::Confirmed),
        Phase::InDraft => ("✎", Tone::Draft),
        Phase::InReview => ("…", Tone::Waiting),
        _ if phase.is_waiting() => ("↑", Tone::Waiting),
        _ if phase.needs_person() => ("!", Tone::Attention),
        _ => ("×", Tone::Quiet),
    };
    Line::new(world.say(sequence![mark, " ", phase.label()]), tone)
}

/// Why an item is where it is, in one line.
pub(super) fn cause(world: &World, item: &OutboxItem) -> Phrase {
    match item.phase {
        Phase::Confirmed if item.is_amended => phrase!("status-text-you-amended-since"),
        Phase::Confirmed if item.decision.is_some() && item.to_amend().is_none() => {
            phrase!("status-text-accepted-by-office")
        }
        Phase::Confirmed => item.explanation().unwrap_or_default(),
        Phase::Replaced => phrase!("status-text-replaced"),
        Phase::InDraft => phrase!("status-text-report-not-submitted"),
        _ if !item.status.is_unanswered() => item.explanation().unwrap_or_default(),
        _ => dotted![
            match &item.waiting_for {
                Some(first) if first.subject == item.subject => {
                    phrase!("item-waits-for", work = first.label)
                }
                _ => item.explanation().unwrap_or_default(),
            },
            failed_attempts(item),
            countdown(world, item.wait).map(|left| phrase!("status-text-retry", left))
        ],
    }
}

/// How often an item has been sent, if the last failure was its own. A link that is down is no
/// fault of the item's, and a count would only alarm.
fn failed_attempts(item: &OutboxItem) -> Option<Phrase> {
    let error = item.error?;
    let is_own_fault = !matches!(error, ItemError::Link(_) | ItemError::Interrupted);
    (is_own_fault && item.attempts > 0)
        .then(|| phrase!("status-text-attempts", count = item.attempts))
}

/// An upload that is under way: a bar, the files and bytes that are up, and the time left.
pub(super) fn transfer(world: &World, item: &OutboxItem) -> Option<Line> {
    let Transfer { bytes_sent, bytes: total, files_sent, files } = item.transfer?;
    if total == 0 || !(item.phase.is_waiting() || item.phase == Phase::InDraft) {
        return None;
    }
    let link = world.cache.status().map(|status| &status.link);
    let speed = link.filter(|link| link.error.is_none()).and_then(|link| link.bytes_per_second);
    let bytes_left = total.saturating_sub(bytes_sent);
    let speed = speed.filter(|&speed| speed > 0 && bytes_left > 0);
    let time_left = speed.map(|speed| Duration::from_secs(bytes_left.div_ceil(speed)));
    let text = dotted![
        (files > 1).then(|| phrase!("state-files-sent", files_sent, files)),
        phrase!("part-of-whole", done = size(bytes_sent), total = size(total)),
        time_left.map(|left| phrase!("status-text-left", span = span(left)))
    ];
    Some(
        bar(bytes_sent, total, 12, Tone::Waiting)
            .then(world.say(sequence![" ", text]), Tone::Quiet),
    )
}

pub(super) fn bar(done: u64, total: u64, width: usize, tone: Tone) -> Line {
    let full = (done.min(total) * width as u64).checked_div(total).unwrap_or(0) as usize;
    Line::new("━".repeat(full), tone).then("─".repeat(width - full), Tone::Faint)
}
