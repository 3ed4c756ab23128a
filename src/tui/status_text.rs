//! The marks and phrases that say what state a job, an outbox item or the timer is in.

use std::time::Duration;

use super::format::{bytes, count, countdown, dotted, minutes, span};
use super::keymap::KeyAction;
use super::theme::Tone;
use super::widgets::text::Line;
use super::world::World;
use crate::common::Moment;
use crate::outbox::{Phase, Transfer};
use crate::work::{Activity, OutboxItem, Outcome, Progress, Timesheet};

/// The running timer, for the header.
pub(super) fn running(timer: Timesheet, now: Moment) -> Line {
    let spent = timer.spent(now).unwrap_or_default();
    let text = match timer.activity() {
        Some(Activity::Travel) => format!("▶ travelling {}", minutes(spent.travel_minutes)),
        _ => format!("▶ working {}", minutes(spent.work_minutes)),
    };
    Line::new(text, Tone::Accent)
}

pub(super) fn kept_scan(scan: &str) -> String {
    let start: String = scan.trim_end().chars().take(40).collect();
    format!("{} inserts the kept scan: {start}", KeyAction::InsertScan.keys()[0])
}

pub(super) fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Completed => "Completed",
        Outcome::NeedsReturn => "Needs return",
        Outcome::NoAccess => "No access",
    }
}

/// Where the work on a job or a contact stands.
pub(super) fn progress(progress: Progress) -> Line {
    let (mark, tone) = match progress {
        Progress::Untouched => return Line::default(),
        Progress::Confirmed => ("✓", Tone::Confirmed),
        Progress::NotAccepted => ("×", Tone::Quiet),
        Progress::Waiting => ("↑", Tone::Waiting),
        Progress::InReview => ("…", Tone::Waiting),
        Progress::Draft => ("✎", Tone::Draft),
        Progress::Attention => ("!", Tone::Attention),
    };
    Line::new(format!("{mark} {}", progress.label()), tone)
}

/// Where an outbox item stands.
pub(super) fn phase(phase: Phase) -> Line {
    let (mark, tone) = match phase {
        Phase::Confirmed => ("✓", Tone::Confirmed),
        Phase::InDraft => ("✎", Tone::Draft),
        Phase::InReview => ("…", Tone::Waiting),
        _ if phase.is_waiting() => ("↑", Tone::Waiting),
        _ if phase.needs_person() => ("!", Tone::Attention),
        _ => ("×", Tone::Quiet),
    };
    Line::new(format!("{mark} {}", phase.label()), tone)
}

/// Why an item is where it is, in one line.
pub(super) fn cause(world: &World, item: &OutboxItem) -> String {
    match item.phase {
        Phase::Confirmed if item.decision.is_some() => "accepted by the office".into(),
        Phase::Confirmed => String::new(),
        Phase::Replaced => "a newer one has taken its place".into(),
        Phase::InDraft => "its report is not submitted yet".into(),
        _ if !item.status.is_unanswered() => item.explanation().unwrap_or_default(),
        _ => dotted([
            match &item.waiting_for {
                Some(first) if first.subject == item.subject => {
                    format!("waits for {}", first.label)
                }
                _ => item.explanation().unwrap_or_default(),
            },
            attempts(item.attempts).filter(|_| item.error.is_some()).unwrap_or_default(),
            countdown(world, item.wait).map(|left| format!("retry {left}")).unwrap_or_default(),
        ]),
    }
}

pub(super) fn attempts(attempts: u32) -> Option<String> {
    (attempts > 0).then(|| count(attempts as usize, "attempt"))
}

/// An upload that is under way: a bar, the files and bytes that are up, and the time left.
pub(super) fn transfer(world: &World, item: &OutboxItem) -> Option<Line> {
    let Transfer { bytes_sent, bytes: total, files_sent, files } = item.transfer?;
    if total == 0 || !(item.phase.is_waiting() || item.phase == Phase::InDraft) {
        return None;
    }
    let link = world.cache.status().map(|status| &status.link);
    let speed = link.filter(|link| link.error.is_none()).and_then(|link| link.bytes_per_second);
    let left = total.saturating_sub(bytes_sent);
    let left = speed.filter(|&speed| speed > 0 && left > 0).map(|speed| left.div_ceil(speed));
    let text = dotted([
        if files > 1 { format!("{files_sent} of {files} files") } else { String::new() },
        format!("{} of {}", bytes(bytes_sent), bytes(total)),
        left.map(|left| format!("{} left", span(Duration::from_secs(left)))).unwrap_or_default(),
    ]);
    Some(bar(bytes_sent, total, 12, Tone::Waiting).then(format!(" {text}"), Tone::Quiet))
}

pub(super) fn bar(done: u64, total: u64, width: usize, tone: Tone) -> Line {
    let full = (done.min(total) * width as u64).checked_div(total).unwrap_or(0) as usize;
    Line::new("━".repeat(full), tone).then("─".repeat(width - full), Tone::Faint)
}
