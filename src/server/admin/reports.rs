//! The accepted reports: each as it now stands, the versions before that, and returning one.

use rusqlite::{Connection, OptionalExtension, Row};

use super::lookup;
use crate::common::{FileInfo, Now, ReportId};
use crate::db::{Text, one, rows};
use crate::forms::Form;
use crate::language::phrase;
use crate::server::records::devices::DAY;
use crate::server::records::technicians::technician_name;
use crate::server::records::{catalogue, ledger, originals, reports, uploads};
use crate::server::storage::database::{present, settings};
use crate::server::{Database, Error, rules};
use crate::work::{Amended, FiledReport, Report, ReportChange, ReportText};

/// The columns that [`read_filed`] reads, from the rows that `$tail` narrows or orders.
macro_rules! select_reports {
    ($tail:literal) => {
        concat!(
            "SELECT command, title, customer, address, asset, to_amend,
                 (SELECT number FROM jobs WHERE jobs.n = job) AS number
             FROM reports ",
            $tail
        )
    };
}

/// One version of a report that has counted.
#[derive(Debug, Clone, PartialEq)]
pub struct ReportVersion {
    pub filed: FiledReport,
    /// What differs from the version before. Empty for the first.
    pub changes: Vec<ReportChange>,
}

impl Database {
    /// The current version of each accepted report, in the order that the reports first arrived.
    pub fn reports(&self) -> Result<Vec<FiledReport>, Error> {
        self.read(|db| {
            let sql = select_reports!("ORDER BY first_command");
            Ok(rows(db, sql, [], |row| read_filed(db, row, row.get("command")?))?)
        })
    }

    /// The current version of one report.
    pub fn report(&self, id: ReportId) -> Result<FiledReport, Error> {
        self.read(|db| {
            filed(db, id).optional()?.ok_or_else(|| Error::unknown(phrase!("office-a-report"), id))
        })
    }

    /// The report with this id, or else the latest one on the job with this number or ref.
    pub fn find_report(&self, name: &str) -> Result<ReportId, Error> {
        self.read(|db| {
            if let Ok(id) = name.trim().parse()
                && reports::current(db, id)?.is_some()
            {
                return Ok(id);
            }
            let job = lookup::job(db, name).map_err(|error| match error {
                Error::Unknown { .. } => Error::unknown(phrase!("office-a-report-or-job"), name),
                other => other,
            })?;
            let latest = reports::latest_on(db, job.n)?;
            latest.ok_or_else(|| Error::Refused(format!("job {} has no report", job.number).into()))
        })
    }

    /// The reports on the job with this number or ref, in the order of its visits.
    pub(in crate::server) fn reports_on(&self, job: &str) -> Result<Vec<ReportId>, Error> {
        self.read(|db| {
            let sql = "SELECT id FROM reports WHERE job = ? ORDER BY first_command";
            Ok(rows(db, sql, [lookup::job(db, job)?.n], |row| Text::at(row, "id"))?)
        })
    }

    /// Every version of a report, oldest first. Only the last one counts.
    pub fn report_versions(&self, id: ReportId) -> Result<Vec<ReportVersion>, Error> {
        self.read(|db| {
            let found = one(db, select_reports!("WHERE id = ?"), [Text(id)], |row| {
                let mut ledger_rows = reports::earlier_versions(db, id)?;
                ledger_rows.push(row.get("command")?);
                ledger_rows.into_iter().map(|n| read_filed(db, row, n)).collect()
            })?;
            let all: Vec<FiledReport> =
                found.ok_or_else(|| Error::unknown(phrase!("office-a-report"), id))?;
            let mut versions = Vec::new();
            let mut before: Option<ReportText> = None;
            for filed in all {
                let text = text_of(db, &filed.report, &filed.files)?;
                let changes = before.map(|before| before.changes_to(&text)).unwrap_or_default();
                before = Some(text);
                versions.push(ReportVersion { filed, changes });
            }
            Ok(versions)
        })
    }

    /// Asks the technician to amend an accepted report, which counts as it is until they do.
    pub fn return_report(&mut self, now: &Now, id: ReportId, note: &str) -> Result<(), Error> {
        rules::check_note(note)?;
        if note.trim().is_empty() {
            return Err(Error::Refused(phrase!("office-say-what-to-amend")));
        }
        self.write(now, |tx| {
            let current = reports::current(tx, id)?
                .ok_or_else(|| Error::unknown(phrase!("office-a-report"), id))?;
            let days = settings(tx)?.retention_days;
            let received_at = ledger::get(tx, current.ledger_row)?.received_at;
            if now.time() >= received_at + DAY.saturating_mul(days) {
                return Err(Error::Refused(phrase!("office-too-late-to-amend", days)));
            }
            Ok(reports::send_back(tx, current.ledger_row, note.trim())?)
        })
    }
}

/// The current version of a report that has been accepted.
pub(super) fn filed(db: &Connection, id: ReportId) -> rusqlite::Result<FiledReport> {
    let sql = select_reports!("WHERE id = ?");
    present(one(db, sql, [Text(id)], |row| read_filed(db, row, row.get("command")?))?)
}

/// What `report` would change, if one with its id and by the same technician counts now.
pub(super) fn changes_by(
    db: &Connection,
    technician: i64,
    report: &Report,
    its_files: &[FileInfo],
) -> rusqlite::Result<Vec<ReportChange>> {
    let current = reports::current(db, report.report_id)?;
    let Some(current) = current.filter(|current| current.technician == technician) else {
        return Ok(Vec::new());
    };
    let old = current.report()?;
    let old_text = text_of(db, old, &uploads::kept(db, technician, &old.files)?)?;
    Ok(old_text.changes_to(&text_of(db, report, its_files)?))
}

fn text_of(db: &Connection, report: &Report, files: &[FileInfo]) -> rusqlite::Result<ReportText> {
    let form = report.form.as_ref().map(|id| catalogue::read_form(db, id)).transpose()?;
    let form = form.flatten().unwrap_or_else(Form::plain);
    Ok(ReportText::of(report, &form, files))
}

/// The version at `ledger_row` of the report in `row`.
fn read_filed(db: &Connection, row: &Row<'_>, ledger_row: i64) -> rusqlite::Result<FiledReport> {
    let judged = ledger::get(db, ledger_row)?;
    let command = present(judged.command())?;
    let report = present(command.action.report())?.clone();
    let files = uploads::kept(db, judged.technician, &report.files)?;
    let is_current = ledger_row == row.get::<_, i64>("command")?;
    let amended = command.action.amendment().map(|amendment| Amended {
        version: amendment.version,
        at: command.made_at,
        reason: amendment.reason.clone(),
    });
    Ok(FiledReport {
        job_number: row.get("number")?,
        title: row.get("title")?,
        customer: row.get::<_, Option<_>>("customer")?.unwrap_or_default(),
        address: row.get("address")?,
        asset: row.get("asset")?,
        technician: technician_name(db, judged.technician)?,
        made_at: command.reported_at(),
        received_at: judged.received_at,
        amended,
        returned: row.get::<_, Option<_>>("to_amend")?.filter(|_| is_current),
        held_originals: originals::held(db, judged.technician, &files)?,
        files,
        report,
    })
}
