//! A report as the office reads it: its answers, photos, parts and sign-off.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::card::status_class;
use super::files::is_shown;
use crate::common::{FileId, FileInfo};
use crate::forms::{Form, Kind, Line};
use crate::server::Error;
use crate::server::admin::ReportVersion;
use crate::server::web::request::Request;
use crate::work::{Report, ReportChange, SignOff};

/// The files that came with some work.
#[derive(Debug, Clone, Copy)]
pub(super) struct Files<'a> {
    pub(super) kept: &'a [FileInfo],
    pub(super) held_originals: &'a [FileId],
}

impl Files<'_> {
    /// A page shows a photo's viewing copy, which links to the original once that is here.
    pub(super) fn describe(self, file: &FileInfo, caption: Option<&String>) -> Value {
        let best = file.best(self.held_originals);
        context! {
            id => file.id.to_string(),
            best => best.id.to_string(),
            name => file.as_attached().name,
            bytes => best.bytes,
            is_picture => is_shown(file.media_type),
            awaits_original => file.awaits_original(self.held_originals),
            caption => caption.map(String::as_str),
        }
    }
}

/// What `parts/report.html` shows of a report, accepted or not.
pub(super) fn describe(
    request: &Request<'_>,
    report: &Report,
    files: Files<'_>,
) -> Result<Value, Error> {
    let form = report.form.as_ref().map(|id| request.database.form(id)).transpose()?;
    let form = form.flatten().unwrap_or_else(Form::plain);
    let language = request.head.language();
    let form = form.with_own_labels_in(language);
    let lines = form.transcript(&report.answers, &report.flags, form.name_for(language));
    let signature = report.sign_off.as_ref().and_then(SignOff::signature);
    let gallery = |is_wanted: &dyn Fn(FileId) -> bool| {
        let wanted = files.kept.iter().filter(|file| is_wanted(file.id));
        Vec::from_iter(wanted.map(|file| files.describe(file, report.captions.get(&file.id))))
    };
    let line = |line: &Line| {
        context! {
            is_heading => line.is_heading(),
            is_signature => line.kind == Kind::Signature,
            label => &*line.label,
            value => line.kind.answer_phrase(&line.value),
            flag => line.flag.as_deref(),
            files => gallery(&|id| line.files.contains(&id)),
        }
    };
    let is_placed = |id| signature == Some(id) || lines.iter().any(|line| line.files.contains(&id));
    Ok(context! {
        outcome => report.outcome.status().label(),
        outcome_class => status_class(report.outcome.status()),
        form => &*form.title,
        lines => Vec::from_iter(lines.iter().map(line)),
        signature => gallery(&|id| signature == Some(id)),
        other_files => gallery(&|id| !is_placed(id)),
        sent => Serde(report),
    })
}

pub(super) fn differences(changes: &[ReportChange]) -> Vec<Value> {
    let row = |ReportChange { label, old, new }| context! { label, old, new };
    changes.iter().cloned().map(row).collect()
}

/// A job's accepted reports, newest first, each with what its amendments changed.
pub(super) fn visits(
    request: &Request<'_>,
    reports: &[Vec<ReportVersion>],
) -> Result<Vec<Value>, Error> {
    let mut visits = Vec::new();
    for versions in reports.iter().rev() {
        let Some(ReportVersion { filed, .. }) = versions.last() else { continue };
        let amendments = versions.iter().rev().filter_map(|version| {
            let amended = version.filed.amended.as_ref()?;
            Some(context! {
                at => request.clock.moment(amended.at),
                reason => &*amended.reason,
                changes => differences(&version.changes),
            })
        });
        let files = Files { kept: &filed.files, held_originals: &filed.held_originals };
        visits.push(context! {
            id => filed.report.report_id.to_string(),
            technician => &*filed.technician,
            at => request.clock.moment(filed.made_at),
            returned => filed.returned.as_deref(),
            amendments => Vec::from_iter(amendments),
            report => describe(request, &filed.report, files)?,
        });
    }
    Ok(visits)
}
