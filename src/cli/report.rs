//! `jobsheet report`: the same draft, checks and transaction as the screen's, from a file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{alerts, hours, output};
use crate::common::limits::COMMAND_BYTES;
use crate::common::{FileId, FileInfo, Now};
use crate::device::actions::{self, Performed, Request};
use crate::device::store::{Import, OpenDraft, Store};
use crate::formats::ReportFile;
use crate::forms::{Answer, AssetRow, FilledForm, Form, Kind, Row};
use crate::outbox::waiting_notice;
use crate::work::Draft;

/// Indentation and UTF-16 make a file larger than the command that it becomes.
const FILE_BYTES: u64 = 4 * COMMAND_BYTES as u64;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The job's number or ref. If its last report was refused, this one corrects it.
    job: String,
    /// The report, as JSON
    #[arg(long)]
    file: PathBuf,
    /// Put this in the place of your latest report on the job, whether queued or confirmed
    #[arg(long)]
    amend: bool,
    /// Why the report is amended, for the office
    #[arg(long, value_name = "TEXT", requires = "amend")]
    reason: Option<String>,
    /// Start from the answers of the job's last visit; those in the file take their place
    #[arg(long, conflicts_with = "amend")]
    from_last: bool,
    /// Attach a file as the answer to a question
    #[arg(long, value_name = "QUESTION=PATH", value_parser = attachment)]
    attach: Vec<(String, PathBuf)>,
}

/// A file that has been copied into the store, and where it came from.
struct Imported {
    path: PathBuf,
    file: FileInfo,
}

fn attachment(text: &str) -> Result<(String, PathBuf)> {
    let (question, path) = text.split_once('=').context("write it as QUESTION=PATH")?;
    Ok((question.into(), path.into()))
}

pub(super) fn run(store: &mut Store, args: &Args) -> Result<()> {
    let report =
        read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    let now = &Now::read();
    let OpenDraft { mut draft, form, context } = begin(store, args, now)?;
    let sent = draft.clone();
    alerts::say_changes(&store.alerts_of(draft.job)?);
    let earlier = FilledForm::new(form.clone(), draft.answers.clone(), context.clone());
    let captions = report.captions.clone();
    let (form, assets) = form_for_file(store, &report, &draft, form)?;
    draft.form = Some(form.id.clone()).filter(|id| *id != Form::plain().id);
    report.ungroup(&form)?.fill(&mut draft);
    AssetRow::mark_listed(&mut draft.answers, &assets);
    if args.from_last {
        let last = store.last_visit(&draft)?.context("there is no earlier visit to start from")?;
        draft.answers = last.answers.into_iter().chain(draft.answers).collect();
    }
    let mut filled_form = FilledForm::new(form, draft.answers.clone(), context);

    let files_left_out = keep_files(args, &earlier, &mut filled_form);
    let replaced = draft.replaces;
    let mut imported = Vec::new();
    let submitted =
        attach(store, args, &mut draft, &mut filled_form, &mut imported, now).and_then(|()| {
            draft.answers = filled_form.typed().clone();
            draft.inherit_sign_off(&sent);
            draft.keep_named_files();
            add_captions(&mut draft, &captions, &imported)?;
            draft.mark_sign_off_if_changed(&filled_form, &sent, &earlier);
            hours::ask_for_ends_before_report(store, &draft, now)?;
            actions::perform(store, Request::Submit(draft.into()), now)
                .context("the report was not saved")
        });
    if submitted.is_err() {
        // The error in hand says more than one from tidying up, and a later sweep does the same.
        let _ = imported.iter().try_for_each(|Imported { file, .. }| {
            store.erase(file.id)?;
            store.erase(file.as_attached().id)
        });
    }
    if let Performed::Queued(id) = submitted? {
        output::line(id)?;
    }
    let left_out = filled_form.left_out();
    if !left_out.is_empty() {
        let names = left_out.join(", ");
        output::say(format_args!(
            "Left out, since with these answers the form does not ask: {names}"
        ));
    }
    if !files_left_out.is_empty() {
        let names = files_left_out.join(", ");
        output::say(format_args!(
            "The earlier files of these are left out, since the report has no place for them: {names}"
        ));
    }
    if let Some(refused) = replaced {
        output::say(format_args!("It takes the place of the refused report {refused}."));
    }
    if let Some(amends) = sent.amends {
        output::say(format_args!("It is version {} of the report.", amends.version));
    }
    output::say(waiting_notice());
    Ok(())
}

/// A correction or an amendment keeps its files, unless it attaches others to the same question.
/// Gives the questions that had files and are gone.
fn keep_files(args: &Args, earlier: &FilledForm, filled_form: &mut FilledForm) -> Vec<String> {
    let mut gone = Vec::new();
    for row in earlier.rows().into_iter().filter(|row| !row.files.is_empty()) {
        let path = AssetRow::follow(&row.path, earlier.typed(), filled_form.typed());
        let is_settled = path.is_some_and(|path| {
            let is_replaced = args.attach.iter().any(|(question, _)| *question == path);
            is_replaced || filled_form.set(&path, Answer::of_files(row.files))
        });
        if !is_settled {
            gone.push(row.path);
        }
    }
    gone
}

fn begin(store: &Store, args: &Args, now: &Now) -> Result<OpenDraft> {
    let job = store.find_job(&args.job)?;
    if !args.amend {
        return Ok(store.begin_draft(job, now)?);
    }
    let mut opened = store.begin_amendment(store.latest_report(job)?, now)?;
    if let Some(reason) = &args.reason {
        opened.draft.amendment_reason.clone_from(reason);
    }
    Ok(opened)
}

/// The file says whether the form is answered once or for each asset. With the form come the assets
/// that are known already.
fn form_for_file(
    store: &Store,
    report: &ReportFile,
    draft: &Draft,
    form: Arc<Form>,
) -> Result<(Arc<Form>, Vec<AssetRow>)> {
    if form.is_for_each_asset() && report.answers_each_asset() {
        return Ok((form, AssetRow::all_in(&draft.answers)));
    }
    if let Some(published) = form.id.published() {
        let id = Some(&published).filter(|id| **id != Form::plain().id);
        return Ok((store.form(id)?, Vec::new()));
    }
    let Some(for_each) = form.for_each_asset().filter(|_| report.answers_each_asset()) else {
        return Ok((form, Vec::new()));
    };
    let assets = store.asset_rows(draft.job)?.context("this server takes no answers by asset")?;
    Ok((for_each.into(), assets))
}

fn read(path: &Path) -> Result<ReportFile> {
    let mut bytes = Vec::new();
    let size = File::open(path)?.take(FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(size as u64 <= FILE_BYTES, "it is larger than {} MiB", FILE_BYTES >> 20);
    Ok(ReportFile::read(&bytes)?)
}

fn attach(
    store: &mut Store,
    args: &Args,
    draft: &mut Draft,
    filled_form: &mut FilledForm,
    imported: &mut Vec<Imported>,
    now: &Now,
) -> Result<()> {
    for (question, path) in &args.attach {
        let row = file_question(filled_form, question)?;
        let mut import = Import::open(path, row.max_pixels)?;
        if row.kind == Kind::Signature {
            import = import.without_viewing_copy();
        }
        let file = store.import(import, now, |_| ControlFlow::Continue(()))?;
        imported.push(Imported { path: path.clone(), file: file.clone() });
        let fits = row.kind == Kind::File || file.media_type.is_image();
        ensure!(fits, "{question} takes a picture, and {} is not one", path.display());
        if let Some(warning) = row.max_pixels.and(file.media_type.why_not_shrunk()) {
            output::say(format_args!("{}: {warning}", path.display()));
        }
        filled_form.set(question, Answer::of_files(row.files.into_iter().chain([file.id])));
        draft.files.push(file);
    }
    Ok(())
}

/// A caption names its file by the path that it was attached with, or else by its name.
fn add_captions(
    draft: &mut Draft,
    captions: &BTreeMap<String, String>,
    imported: &[Imported],
) -> Result<()> {
    for (key, caption) in captions {
        let names = |name: &Path| ReportFile::is_key_for(key, name);
        let by_path = imported.iter().filter(|it| names(&it.path));
        let mut files: BTreeSet<FileId> = by_path.map(|it| it.file.id).collect();
        if files.is_empty() {
            // A picture that was shrunk may have another extension than it came with.
            let by_source = imported
                .iter()
                .filter(|it| it.path.file_name().is_some_and(|it| names(it.as_ref())));
            let by_name = draft.files.iter().filter(|file| names(file.name.as_ref()));
            files.extend(by_source.map(|it| it.file.id).chain(by_name.map(|file| file.id)));
            ensure!(!files.is_empty(), "there is a caption for {key}, which is not attached");
            ensure!(files.len() == 1, "several files are called {key}; give the caption a path");
        }
        for file in files {
            draft.set_caption(file, caption);
        }
    }
    Ok(())
}

fn file_question(filled_form: &FilledForm, path: &str) -> Result<Row> {
    let mut rows = filled_form.rows();
    rows.retain(|row| row.kind.holds_files());
    let names: Vec<_> = rows.iter().map(|row| row.path.as_str()).collect();
    let others = if names.is_empty() { "none".into() } else { names.join(", ") };
    rows.into_iter().find(|row| row.path == path).with_context(|| {
        format!(
            "{path} is not a question that takes files, with these answers (those are: {others})"
        )
    })
}
