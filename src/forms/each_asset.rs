//! A form that is answered once for each of a job's assets.
//!
//! It is the published form inside a repeat, so all that reads or shows a repeat serves for it. Nobody
//! stores it: its id is the published version's with a suffix, and either end makes it from that.

use std::borrow::Cow;

use super::answer::row_path;
use super::{Answer, Answers, FilledForm, Finished, Flag, Form, Item, Kind, Label};
use crate::common::FormId;
use crate::language::{Language, Phrase, phrase};

const ID_SUFFIX: &str = "+assets";
/// The repeat, which has a row for each asset.
pub const ASSETS: &str = "job_assets";
/// In a row, what the asset is called.
const NAME: &str = "job_asset";
/// In a row, what the job called it. An asset that the technician has added has none.
const LISTED_AS: &str = "job_asset_listed_as";

/// One asset of a report.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AssetRow {
    pub name: String,
    pub listed_as: Option<String>,
}

impl AssetRow {
    pub fn listed(name: &str) -> Self {
        Self { name: name.into(), listed_as: Some(name.into()) }
    }

    /// The rows that have a name, of answers to a form for each asset.
    pub fn all_in(answers: &Answers) -> Vec<Self> {
        rows(answers).iter().filter_map(Self::read).collect()
    }

    fn read(row: &Answers) -> Option<Self> {
        let text = |name| {
            let words = row.get(name).map(Answer::text).unwrap_or_default();
            Some(words.trim().to_owned()).filter(|words| !words.is_empty())
        };
        Some(Self { name: text(NAME)?, listed_as: text(LISTED_AS) })
    }

    fn answers(&self) -> Answers {
        let named = [(NAME, Some(&self.name)), (LISTED_AS, self.listed_as.as_ref())];
        named
            .into_iter()
            .filter_map(|(key, text)| Some((key.into(), text?.as_str().into())))
            .collect()
    }

    /// The row with no answer but the asset's names.
    pub fn names_in(row: &Answers) -> Answers {
        Self::read(row).map(|asset| asset.answers()).unwrap_or_default()
    }

    /// Answers with a row for each of `assets`. A row of `earlier` with the same name fills it in.
    pub fn answers_for(assets: &[Self], earlier: &Answers) -> Answers {
        let row = |asset: &Self| {
            let is_same = |row: &&Answers| Self::read(row).is_some_and(|it| it.name == asset.name);
            let mut row = rows(earlier).iter().find(is_same).cloned().unwrap_or_default();
            row.extend(asset.answers());
            row
        };
        Answers::from([(ASSETS.into(), Answer::Rows(assets.iter().map(row).collect()))])
    }

    /// Gives each row that names one of the `known` assets what the job called that, unless it says so.
    pub fn mark_listed(answers: &mut Answers, known: &[Self]) {
        let Some(Answer::Rows(rows)) = answers.get_mut(ASSETS) else { return };
        for row in rows {
            let unmarked = Self::read(row).filter(|asset| asset.listed_as.is_none());
            let found = unmarked.and_then(|asset| known.iter().find(|it| it.name == asset.name));
            row.extend(found.map(Self::answers).unwrap_or_default());
        }
    }

    /// The path that a question of `earlier` has in `answers`, whose assets may be in another order.
    /// `None` if its asset has been left out.
    pub fn follow(path: &str, earlier: &Answers, answers: &Answers) -> Option<String> {
        let in_row = path.strip_prefix(ASSETS).and_then(|it| it.strip_prefix('[')?.split_once(']'));
        let Some((number, rest)) = in_row else { return Some(path.into()) };
        let old_index = number.parse::<usize>().ok()?.checked_sub(1)?;
        let was = Self::read(rows(earlier).get(old_index)?)?;

        let asset_at = |index: usize| Self::read(rows(answers).get(index)?);
        let mut indexes = [old_index].into_iter().chain(0..rows(answers).len());
        let same = indexes.find(|&index| asset_at(index).is_some_and(|it| it.is_same_as(&was)));
        // A name that is new, in the place of one that is gone, is a correction of it.
        let is_new = |asset: Self| !Self::all_in(earlier).iter().any(|it| it.is_same_as(&asset));
        let index =
            same.or_else(|| asset_at(old_index).is_some_and(is_new).then_some(old_index))?;
        Some(row_path(ASSETS, index + 1) + rest)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name || self.listed_as.is_some() && self.listed_as == other.listed_as
    }
}

fn rows(answers: &Answers) -> &[Answers] {
    answers.get(ASSETS).map_or(&[], Answer::rows)
}

impl FormId {
    /// For the id of a form for each asset, that of the version which it is made from.
    pub fn published(&self) -> Option<Self> {
        self.0.strip_suffix(ID_SUFFIX).map(|id| Self(id.into()))
    }
}

impl Form {
    /// The form with this id, if it is one for each asset and `find` has its published version.
    pub fn derived<E>(
        id: &FormId,
        find: impl FnOnce(&FormId) -> Result<Option<Self>, E>,
    ) -> Result<Option<Self>, E> {
        let Some(published) = id.published() else { return Ok(None) };
        let plain = Self::plain();
        let form = if published == plain.id { Some(plain) } else { find(&published)? };
        Ok(form.and_then(|form| form.for_each_asset()))
    }

    pub fn is_for_each_asset(&self) -> bool {
        self.id.published().is_some()
    }

    /// `None` if it is that already, or uses one of the names that are needed.
    pub fn for_each_asset(&self) -> Option<Self> {
        if self.all_items().any(|item| [ASSETS, NAME, LISTED_AS].contains(&&*item.name)) {
            return None;
        }
        let label = |text: Phrase| Label::from([(self.own_language(), text.to_string())]);
        let name = Item {
            name: NAME.into(),
            label: label(phrase!("form-asset-name")),
            required: Some("true()".into()),
            ..Item::default()
        };
        let listed_as = Item { name: LISTED_AS.into(), kind: Kind::Calculate, ..Item::default() };
        let repeat = Item {
            name: ASSETS.into(),
            kind: Kind::Repeat,
            label: label(phrase!("form-asset")),
            items: [name, listed_as].into_iter().chain(self.items.clone()).collect(),
            ..Item::default()
        };
        let id = FormId(format!("{}{ID_SUFFIX}", self.id.0));
        Some(Self { id, items: vec![repeat], ..self.clone() })
    }

    /// One of the form's languages, so that the added labels do not seem to be in a further one.
    fn own_language(&self) -> String {
        let first = self.languages().first().map(ToString::to_string);
        self.default_language.clone().or(first).unwrap_or("default".into())
    }
}

impl FilledForm {
    /// Goes over to the form for each of `assets`. All that was entered becomes the first one's.
    /// False if the form cannot be answered in that way.
    pub fn answer_for_each(&mut self, assets: &[AssetRow], flags: &mut [Flag]) -> bool {
        let Some(form) = self.form().for_each_asset() else { return false };
        let mut rows = Vec::from_iter(assets.iter().map(AssetRow::answers));
        rows.resize(rows.len().max(1), Answers::new());
        rows[0].extend(self.typed.clone());
        for flag in flags {
            flag.question = format!("{ASSETS}[1]/{}", flag.question);
        }
        let answers = Answers::from([(ASSETS.into(), Answer::Rows(rows))]);
        self.restart_on(form.into(), answers);
        true
    }

    /// Shows the labels that jobsheet adds to forms in this language.
    pub fn show_own_labels_in(&mut self, language: Language) {
        if let Cow::Owned(form) = self.form().with_own_labels_in(language) {
            self.restart_on(form.into(), self.typed.clone());
        }
    }

    /// Leaves only the name of an asset that nobody got to, since its defaults were never seen.
    pub(super) fn clear_untouched_assets(&self, finished: &mut Finished) {
        let Some(Answer::Rows(sent)) = finished.answers.get_mut(ASSETS) else { return };
        let bare = Vec::from_iter(sent.iter().map(AssetRow::names_in));
        let answers = Answers::from([(ASSETS.into(), Answer::Rows(bare.clone()))]);
        let untouched = Self::new(self.form().clone(), answers, self.context.clone());
        let untouched = untouched.gather(&[], None).0.answers;
        for ((row, untouched), bare) in sent.iter_mut().zip(rows(&untouched)).zip(bare) {
            if row == untouched {
                *row = bare;
            }
        }
    }
}
