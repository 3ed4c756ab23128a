//! A three-way merge of a draft that two screens have changed at once.
//!
//! `base` is the draft that both began from, `ours` is this screen's and `theirs` is the other's.
//! Whatever either has entered is in the result, unless the other saw it and removed it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Draft, SignOff};
use crate::common::FileId;
use crate::forms::{Answer, Answers};

impl Draft {
    /// Applies the changes from `base` to `self` to `theirs`. The result has their report id.
    ///
    /// Where both have changed a single value, this one's stands and theirs goes into the notes.
    pub fn merged_into(&self, base: &Self, theirs: &Self) -> Self {
        if theirs.says_the_same(base) {
            return theirs.with_content_of(self.clone());
        }
        if self.says_the_same(base) {
            return Self { place: self.place.clone(), ..theirs.clone() };
        }
        let mut merge = Merge::default();
        let outcomes = [&base.outcome, &self.outcome, &theirs.outcome];
        let mut merged = theirs.with_content_of(Self {
            outcome: *merge.value("Outcome", outcomes, |outcome| {
                outcome.map(|outcome| outcome.status().label().to_string()).unwrap_or_default()
            }),
            answers: merge.answers(&base.answers, &self.answers, &theirs.answers),
            flags: merge_lists(&base.flags, &self.flags, &theirs.flags),
            notes: merge_notes(&base.notes, &self.notes, &theirs.notes),
            customer_notes: merge_notes(
                &base.customer_notes,
                &self.customer_notes,
                &theirs.customer_notes,
            ),
            copy_to: merge
                .value("Copy to", [&base.copy_to, &self.copy_to, &theirs.copy_to], String::clone)
                .clone(),
            amendment_reason: merge_notes(
                &base.amendment_reason,
                &self.amendment_reason,
                &theirs.amendment_reason,
            )
            .replace('\n', " "),
            time: *merge.value("Time", [&base.time, &self.time, &theirs.time], |time| {
                let time = time.unwrap_or_default();
                format!("travel {} min, work {} min", time.travel_minutes, time.work_minutes)
            }),
            parts: merge_lists(&base.parts, &self.parts, &theirs.parts),
            files: merge_lists(&[], &self.files, &theirs.files),
            captions: merge.captions([&base.captions, &self.captions, &theirs.captions]),
            sign_off: merge.sign_off([&base.sign_off, &self.sign_off, &theirs.sign_off]),
            ..self.clone()
        });
        for line in merge.displaced {
            merged.notes = join_lines(&merged.notes, &line);
        }
        merged.keep_named_files();
        // The customer signed for one of the two drafts, and has not seen the merged one.
        let signed = if merged.sign_off == self.sign_off { self } else { theirs };
        let has_changed = !merged.says_the_same(signed);
        if let Some(SignOff::Signed { changed_since, .. }) = &mut merged.sign_off {
            *changed_since |= has_changed;
        }
        merged
    }

    /// Whether the same has been entered in both, whichever report each would become.
    pub fn says_the_same(&self, other: &Self) -> bool {
        *self == Self { place: self.place.clone(), ..self.with_content_of(other.clone()) }
    }

    /// This draft's ids, form and start, with what has been entered in `content`.
    fn with_content_of(&self, content: Self) -> Self {
        Self {
            report_id: self.report_id,
            base_revision: self.base_revision.clone(),
            form: self.form.clone(),
            replaces: self.replaces,
            amends: self.amends,
            started_at: self.started_at,
            ..content
        }
    }
}

/// A merge in progress.
#[derive(Default)]
struct Merge {
    /// A line for each of their values that one of ours has taken the place of.
    displaced: Vec<String>,
}

impl Merge {
    /// Merges a single value. If both have changed it, ours wins and theirs is noted under `name`.
    fn value<'a, T: PartialEq + Default>(
        &mut self,
        name: &str,
        [base, ours, theirs]: [&'a T; 3],
        show: impl Fn(&T) -> String,
    ) -> &'a T {
        if let Some(agreed) = agreed(base, ours, theirs) {
            return agreed;
        }
        if *theirs != T::default() {
            self.displaced.push(format!("{name}, as entered on another screen: {}", show(theirs)));
        }
        ours
    }

    fn sign_off(&mut self, [base, ours, theirs]: [&Option<SignOff>; 3]) -> Option<SignOff> {
        if ours.is_none() && theirs != base {
            return theirs.clone();
        }
        let show =
            |it: &Option<SignOff>| it.as_ref().map(SignOff::label).unwrap_or_default().to_string();
        self.value("Sign-off", [base, ours, theirs], show).clone()
    }

    fn captions(&mut self, sides: [&BTreeMap<FileId, String>; 3]) -> BTreeMap<FileId, String> {
        let files: BTreeSet<&FileId> = sides.iter().flat_map(|side| side.keys()).collect();
        let merged = files.into_iter().filter_map(|file| {
            let [base, ours, theirs] = sides.map(|side| side.get(file));
            let show = |it: &Option<&String>| it.cloned().unwrap_or_default();
            let caption = self.value("Caption", [&base, &ours, &theirs], show).cloned()?;
            Some((*file, caption))
        });
        merged.collect()
    }

    fn answers(&mut self, base: &Answers, ours: &Answers, theirs: &Answers) -> Answers {
        let names: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
        let merged = names.into_iter().filter_map(|name| {
            let answer = self.answer(name, [base, ours, theirs].map(|side| side.get(name)))?;
            Some((name.clone(), answer))
        });
        merged.collect()
    }

    fn answer(&mut self, name: &str, sides: [Option<&Answer>; 3]) -> Option<Answer> {
        let [base, ours, theirs] = sides;
        if let Some(agreed) = agreed(&base, &ours, &theirs) {
            return agreed.cloned();
        }
        if sides.iter().any(|side| matches!(side, Some(Answer::Rows(_)))) {
            let [base, ours, theirs] = sides.map(|side| side.map_or(&[][..], Answer::rows));
            return Some(Answer::Rows(self.rows(base, ours, theirs)));
        }
        if sides.iter().any(|side| matches!(side, Some(Answer::List(_)))) {
            let [base, ours, theirs] =
                sides.map(|side| side.filter(|it| !it.is_blank()).map_or(&[][..], Answer::names));
            return Some(Answer::List(merge_lists(base, ours, theirs)));
        }
        let [base, ours, theirs] = sides.map(|side| side.filter(|answer| !answer.is_blank()));
        if ours.is_none() {
            return theirs.cloned();
        }
        let show = |it: &Option<&Answer>| it.map(Answer::text).unwrap_or_default().into_owned();
        self.value(name, [&base, &ours, &theirs], show).cloned()
    }

    /// Rows have no ids, so they are matched by position. That works only if neither side has
    /// removed one; otherwise they are merged as a list.
    fn rows(&mut self, base: &[Answers], ours: &[Answers], theirs: &[Answers]) -> Vec<Answers> {
        let keeps_places = |side: &[Answers]| {
            let has_moved = |(place, row)| base.get(place) != Some(row) && base.contains(row);
            side.len() >= base.len() && !side[..base.len()].iter().enumerate().any(has_moved)
        };
        if !keeps_places(ours) || !keeps_places(theirs) {
            return merge_lists(base, ours, theirs);
        }
        let shared = base.iter().zip(ours).zip(theirs);
        let mut rows: Vec<_> =
            shared.map(|((base, ours), theirs)| self.answers(base, ours, theirs)).collect();
        rows.extend(merge_lists(&[], &ours[base.len()..], &theirs[base.len()..]));
        rows
    }
}

/// The outcome where at most one side has changed something, or both in the same way.
fn agreed<'a, T: PartialEq + ?Sized>(base: &T, ours: &'a T, theirs: &'a T) -> Option<&'a T> {
    if theirs == base || theirs == ours {
        Some(ours)
    } else if ours == base {
        Some(theirs)
    } else {
        None
    }
}

/// Theirs, less what we have removed, and then what we have added.
fn merge_lists<T: PartialEq + Clone>(base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
    if let Some(agreed) = agreed(base, ours, theirs) {
        return agreed.to_vec();
    }
    let kept = theirs.iter().filter(|item| ours.contains(item) || !base.contains(item));
    let added = ours.iter().filter(|item| !base.contains(item) && !theirs.contains(item));
    kept.chain(added).cloned().collect()
}

/// Keeps the text of both, without repeating what they began from.
fn merge_notes(base: &str, ours: &str, theirs: &str) -> String {
    if let Some(agreed) = agreed(base, ours, theirs) {
        return agreed.into();
    }
    let Some(added) = ours.strip_prefix(base) else { return join_lines(theirs, ours) };
    if !base.is_empty() && theirs.ends_with(base) {
        // An earlier merge put our text last, and we have gone on typing it.
        return format!("{theirs}{added}");
    }
    join_lines(theirs, if theirs.contains(base) { added } else { ours })
}

fn join_lines(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() || second.starts_with('\n') {
        format!("{first}{second}")
    } else {
        format!("{first}\n{second}")
    }
}
