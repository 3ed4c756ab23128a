//! One report as a page to read or print. It loads nothing and runs nothing.

use std::fs::File;
use std::io::{self, Seek, Write};

use jiff::tz::TimeZone;
use minijinja::{Environment, Value, context};

use super::placed::PlacedReport;
use super::time::local_time;
use crate::common::picture::{self, Picture};
use crate::common::text::harmless_lines;
use crate::common::{Digest, FileId, FileInfo, MediaType};
use crate::formats::wording::hours;
use crate::forms::{Kind, Line};
use crate::work::{Outcome, SignOff};

/// Its name ends in `.html`, which makes the engine escape every value.
const TEMPLATE: (&str, &str) =
    ("report.html", include_str!("../../../assets/templates/report.html"));

/// Writes an attached file's bytes.
pub(super) type CopyFile<'a> = &'a dyn Fn(FileId, &mut File) -> io::Result<()>;

pub(super) struct Printer<'a> {
    engine: Environment<'static>,
    copy_file: CopyFile<'a>,
    zone: &'a TimeZone,
}

impl<'a> Printer<'a> {
    pub(super) fn new(copy_file: CopyFile<'a>, zone: &'a TimeZone) -> Self {
        let mut engine = Environment::new();
        engine.set_loader(|_| Ok(Some(TEMPLATE.1.to_owned())));
        engine.add_filter("harmless", |text: &str| harmless_lines(text));
        engine.add_filter("hours", |minutes: u64| hours(minutes).to_string());
        Self { engine, copy_file, zone }
    }

    /// A last line for the report's page, which differs whenever the page or its files would.
    pub(super) fn stamp(&self, placed: &PlacedReport<'_>) -> String {
        let offset = self.zone.to_offset(placed.filed.made_at.0);
        let sources = (placed.filed, &placed.form.id, self.zone.iana_name(), offset, TEMPLATE.1);
        format!("\n<!-- {} -->\n", Digest::of(format!("{sources:?}")))
    }

    pub(super) fn print(
        &self,
        placed: &PlacedReport<'_>,
        stamp: &str,
        file: &mut File,
    ) -> io::Result<()> {
        let page =
            self.engine.get_template(TEMPLATE.0).and_then(|it| it.render(self.values(placed)));
        file.write_all((page.map_err(io::Error::other)? + stamp).as_bytes())
    }

    fn values(&self, placed: &PlacedReport<'_>) -> Value {
        let filed = placed.filed;
        let report = &placed.filed.report;
        let lines = placed.form.transcript(&report.answers, &report.flags, None);
        let signature = report.sign_off.as_ref().and_then(SignOff::signature);
        let is_placed =
            |id: &FileId| signature == Some(*id) || lines.iter().any(|it| it.files.contains(id));
        let others = filed.files.iter().map(|file| file.id).filter(|id| !is_placed(id));
        let line = |line: &Line| {
            context! {
                heading => line.is_heading(),
                depth => line.depth.min(3),
                label => &*line.label,
                value => &*line.value,
                flag => line.flag.as_deref(),
                signature => line.kind == Kind::Signature,
                files => self.files(placed, line.files.iter().copied()),
            }
        };
        context! {
            number => &*filed.job_number,
            title => &*filed.title,
            form => &*placed.form.title,
            outcome => match report.outcome {
                Outcome::Completed => "Completed",
                Outcome::NeedsReturn => "Needs a return visit",
                Outcome::NoAccess => "No access",
            },
            customer => &*filed.customer,
            address => &*filed.address,
            asset => &*filed.asset,
            technician => &*filed.technician,
            made_at => local_time(filed.made_at, self.zone),
            received_at => local_time(filed.received_at, self.zone),
            version => filed.version(),
            amended_at => filed.amended.as_ref().map(|amended| local_time(amended.at, self.zone)),
            report => minijinja::value::Serde(report),
            lines => lines.iter().map(line).collect::<Vec<_>>(),
            signature => self.files(placed, signature.into_iter()),
            others => self.files(placed, others),
        }
    }

    fn files(&self, placed: &PlacedReport<'_>, ids: impl Iterator<Item = FileId>) -> Vec<Value> {
        let describe = |id| {
            let file = placed.filed.files.iter().find(|file| file.id == id)?;
            // Base64 needs no escaping, and would grow by it.
            let source = embed(file, self.copy_file).map(Value::from_safe_string);
            let file = &file.best(&placed.filed.held_originals);
            let path = placed.paths.get(&id)?;
            Some(context! {
                name => &*file.name,
                caption => placed.filed.report.captions.get(&id).map(String::as_str),
                is_viewing_copy => file.original.is_some(),
                path => &**path,
                source,
            })
        };
        ids.filter_map(describe).collect()
    }
}

/// A picture as a `data:` URL, or `None` for a file that a page cannot show. It is made from the
/// viewing copy, which is far quicker to read. The original is exported beside the page.
fn embed(file: &FileInfo, copy_file: CopyFile<'_>) -> Option<String> {
    /// Enough for half the width of A4 at 300 dots an inch.
    const SIDE: u32 = 1200;
    if !file.media_type.is_image() || file.media_type == MediaType::Heif {
        return None;
    }
    let mut copy = tempfile::tempfile().ok()?;
    copy_file(file.id, &mut copy).and_then(|()| copy.rewind()).ok()?;
    let bytes = picture::without_metadata(copy, SIDE).ok()??;
    Some(Picture::from(bytes).data_url())
}
