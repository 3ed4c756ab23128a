//! Fills in forms with jobsheet, as `Fill.java` does with JavaRosa, for `compare.py`.
//!
//! Its one argument is a file of cases. It prints one line of JSON for each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context as _, Result};
use jiff::tz::TimeZone;
use jobsheet::common::Time;
use jobsheet::formats::compile_form;
use jobsheet::forms::Flag;
use jobsheet::forms::{Answer, Answers, Cause, Context, FilledForm, Role, Row};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Deserialize)]
struct Case {
    workbook: PathBuf,
    zone: String,
    now: Time,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Step {
    Answer { path: String, text: String },
    Add { path: String },
    Remove { path: String },
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Accepted,
    Refused,
    Hidden,
    NotOffered,
}

/// The form after a step.
#[derive(Serialize)]
struct State {
    outcome: Outcome,
    /// What would be sent, by path.
    values: BTreeMap<String, String>,
    /// The questions that are shown, by path.
    questions: BTreeMap<String, Question>,
}

#[derive(Serialize)]
struct Question {
    required: bool,
    read_only: bool,
    valid: bool,
    choices: Vec<String>,
}

fn main() -> Result<()> {
    let cases = fs::read(env::args().nth(1).context("name a file of cases")?)?;
    for case in serde_json::from_slice::<Vec<Case>>(&cases)? {
        match fill(&case) {
            Ok(states) => println!("{}", json!({ "states": states })),
            Err(error) => println!("{}", json!({ "error": format!("{error:#}") })),
        }
    }
    Ok(())
}

fn fill(case: &Case) -> Result<Vec<State>> {
    let context = Context {
        user: String::new(),
        device: String::new(),
        started: case.now,
        now: case.now,
        zone: TimeZone::get(&case.zone)?,
    };
    let form = compile_form(&case.workbook, "case")?.form;
    let mut filled_form = FilledForm::new(form.into(), Answers::new(), context.clone());
    let mut states = vec![state(&filled_form, Outcome::Accepted)?];
    for (index, step) in case.steps.iter().enumerate() {
        let outcome = take(step, &mut filled_form);
        clear_withdrawn_choices(&mut filled_form);
        states.push(state(&filled_form, outcome)?);
        // Saving a draft and opening it again must change nothing.
        if index % 2 == 1 {
            let draft = serde_json::from_str(&serde_json::to_string(filled_form.typed())?)?;
            filled_form = FilledForm::new(filled_form.form().clone(), draft, context.clone());
        }
    }
    Ok(states)
}

fn take(step: &Step, filled_form: &mut FilledForm) -> Outcome {
    let shown_if = |done| if done { Outcome::Accepted } else { Outcome::Hidden };
    match step {
        Step::Answer { path, text } => answer(path, text, filled_form),
        Step::Add { path } => {
            shown_if(row(filled_form, path).and_then(|_| filled_form.add_row(path)).is_some())
        }
        Step::Remove { path } => shown_if(filled_form.remove_row(path, &mut Vec::new())),
    }
}

/// jobsheet holds a wrong answer and marks it, where Collect does not take it. So it is taken back.
fn answer(path: &str, text: &str, filled_form: &mut FilledForm) -> Outcome {
    if row(filled_form, path).is_none() {
        return Outcome::Hidden;
    }
    let mut tried = filled_form.clone();
    tried.set(path, text.into());
    match row(&tried, path).and_then(|row| row.problem) {
        Some(Cause::NotOffered(_)) => Outcome::NotOffered,
        Some(_) => Outcome::Refused,
        None => {
            *filled_form = tried;
            Outcome::Accepted
        }
    }
}

/// jobsheet marks a choice that its filter no longer offers, where Collect drops it.
fn clear_withdrawn_choices(filled_form: &mut FilledForm) {
    let is_withdrawn = |row: &Row| matches!(row.problem, Some(Cause::NotOffered(_)));
    while let Some(row) = filled_form.rows().into_iter().find(is_withdrawn) {
        let kept = row.choices.into_iter().filter(|choice| choice.chosen);
        filled_form.set(&row.path, Answer::List(kept.map(|choice| choice.name).collect()));
    }
}

fn row(filled_form: &FilledForm, path: &str) -> Option<Row> {
    filled_form.rows().into_iter().find(|row| row.path == path)
}

fn state(filled_form: &FilledForm, outcome: Outcome) -> Result<State> {
    let rows = filled_form.rows();
    let excuse = |row: &Row| Flag { question: row.path.clone(), reason: "compared".into() };
    let flags: Vec<Flag> = rows.iter().map(excuse).collect();
    let finished =
        filled_form.finish(&flags).map_err(|problems| anyhow::anyhow!("{problems:?}"))?;
    let mut values = BTreeMap::new();
    flatten(&finished.answers, "", &mut values);

    let asked = rows.into_iter().filter(|row| matches!(row.role, Role::Question | Role::Note));
    let questions = asked.map(|row| {
        let question = Question {
            required: row.required,
            read_only: row.read_only || row.role == Role::Note,
            valid: row.problem.is_none(),
            choices: row.choices.into_iter().map(|choice| choice.name).collect(),
        };
        (row.path, question)
    });
    Ok(State { outcome, values, questions: questions.collect() })
}

fn flatten(answers: &Answers, prefix: &str, values: &mut BTreeMap<String, String>) {
    for (name, answer) in answers {
        if let Answer::Rows(rows) = answer {
            for (number, row) in (1..).zip(rows) {
                flatten(row, &format!("{prefix}{name}[{number}]/"), values);
            }
        } else {
            values.insert(format!("{prefix}{name}"), answer.text().into_owned());
        }
    }
}
