//! Carrying a draft over to another form, when the office changes which form its job has.

use super::{Draft, SignOff};
use crate::common::FormId;
use crate::forms::{ASSETS, Answer, Answers, AssetRow, Form, Item, Kind};

const HEADING: &str = "Entered before the form was changed:";

impl Draft {
    /// The draft on the form `new`, whose version is `id`. Nothing that was entered is lost.
    ///
    /// An answer stays where both forms ask the same question. Other answers go into the notes, and
    /// their files to the first question that takes them. If none does, the result is `None`.
    /// A draft for several assets stays one, and each asset keeps its files.
    pub fn carried_over(&self, old: &Form, new: &Form, id: Option<FormId>) -> Option<Self> {
        let mut moved = Self { form: id, ..self.clone() };
        let is_shared = |name: &str| {
            let questions = question(&old.items, name).zip(question(&new.items, name));
            questions.is_some_and(|(was, now)| asks_the_same(old, was, new, now))
        };
        let left_over: Answers = moved.answers.extract_if(.., |name, _| !is_shared(name)).collect();
        let flags = Vec::from_iter(moved.flags.extract_if(.., |flag| {
            !is_shared(flag.question.split('[').next().unwrap_or_default())
        }));

        if let Some(assets) = left_over.get(ASSETS)
            && old.is_for_each_asset()
            && let Some(for_each) = new.for_each_asset()
        {
            let move_row = |row| self.with_files_of(row, AssetRow::names_in(row), new);
            let rows = assets.rows().iter().map(move_row).collect::<Option<_>>()?;
            moved.answers.insert(ASSETS.into(), Answer::Rows(rows));
            moved.form = Some(for_each.id);
        } else {
            moved.answers = self.with_files_of(&left_over, moved.answers, new)?;
        }
        let mut lines = Vec::new();
        for line in old.transcript(&left_over, &flags, None) {
            let said = Vec::from_iter([line.value].into_iter().chain(line.flag)).join(" ");
            if !said.trim().is_empty() {
                lines.push(format!("{}: {}", line.label, said.trim()));
            }
        }
        if !lines.is_empty() {
            let notes = format!("{}\n{HEADING}\n{}", moved.notes, lines.join("\n"));
            moved.notes = notes.trim_start().into();
        }
        if let Some(SignOff::Signed { changed_since, .. }) = &mut moved.sign_off {
            *changed_since = true;
        }
        Some(moved)
    }

    /// `answers` to the form `new`, with the files of `left_over` added where they can go.
    fn with_files_of(
        &self,
        left_over: &Answers,
        mut answers: Answers,
        new: &Form,
    ) -> Option<Answers> {
        for id in Answer::files_in(left_over) {
            // Other answers may look like a file's id, such as the result of `uuid()`.
            let Some(file) = self.files.iter().find(|it| it.id == id) else { continue };
            let is_image = file.media_type.is_image();
            let takes_it =
                |item: &&Item| item.kind == Kind::File || item.kind == Kind::Image && is_image;
            let home = always_asked(&new.items).into_iter().find(takes_it)?;
            let earlier = answers.get(&home.name).into_iter().flat_map(Answer::files);
            let files = Answer::of_files(Vec::from_iter(earlier.chain([id])));
            answers.insert(home.name.clone(), files);
        }
        Some(answers)
    }
}

/// The item that a top-level answer belongs to. Groups do not nest answers.
fn question<'a>(items: &'a [Item], name: &str) -> Option<&'a Item> {
    items.iter().find_map(|item| match item.kind {
        Kind::Group => question(&item.items, name),
        _ => (item.name == name).then_some(item),
    })
}

/// The top-level questions that no rule can hide.
fn always_asked(items: &[Item]) -> Vec<&Item> {
    let shown = items.iter().filter(|item| item.relevant.is_none());
    shown
        .flat_map(|item| match item.kind {
            Kind::Group => always_asked(&item.items),
            _ => vec![item],
        })
        .collect()
}

/// Two forms may use one name for different things, so the wording and the choices must agree too.
fn asks_the_same(old: &Form, was: &Item, new: &Form, now: &Item) -> bool {
    let old_choices = was.list.as_ref().and_then(|list| old.lists.get(list));
    let new_choices = now.list.as_ref().and_then(|list| new.lists.get(list));
    was.kind == now.kind
        && was.label == now.label
        && was.items == now.items
        && was.relevant == now.relevant
        && old_choices == new_choices
}
