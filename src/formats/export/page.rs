//! One report as a page to read or print. It loads nothing and runs nothing.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use jiff::tz::TimeZone;
use minijinja::{Environment, Value, context};

use super::placed::PlacedReport;
use super::text::local;
use crate::common::picture::{self, Picture};
use crate::common::text::harmless_lines;
use crate::common::{FileId, FileInfo, MediaType};
use crate::forms::{Kind, Line};
use crate::work::{Outcome, SignOff};

/// Its name ends in `.html`, which makes the engine escape every value.
const TEMPLATE: (&str, &str) =
    ("report.html", include_str!("../../../assets/templates/report.html"));

pub(super) struct Printer<'a> {
    engine: Environment<'static>,
    folder: &'a Path,
    zone: &'a TimeZone,
}

impl<'a> Printer<'a> {
    /// `folder` is the export's, where the report's files have been written.
    pub(super) fn new(folder: &'a Path, zone: &'a TimeZone) -> Self {
        let mut engine = Environment::new();
        engine.set_loader(|_| Ok(Some(TEMPLATE.1.to_owned())));
        engine.add_filter("tame", |text: &str| harmless_lines(text));
        engine.add_filter("hours", |minutes: u64| match (minutes / 60, minutes % 60) {
            (0, minutes) => format!("{minutes} min"),
            (hours, minutes) => format!("{hours} h {minutes:02} min"),
        });
        Self { engine, folder, zone }
    }

    pub(super) fn print(&self, placed: &PlacedReport<'_>, file: &mut File) -> io::Result<()> {
        let page =
            self.engine.get_template(TEMPLATE.0).and_then(|it| it.render(self.values(placed)));
        file.write_all(page.map_err(io::Error::other)?.as_bytes())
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
            made_at => local(filed.made_at, self.zone),
            received_at => local(filed.received_at, self.zone),
            version => filed.version(),
            amended_at => filed.amended.as_ref().map(|amended| local(amended.at, self.zone)),
            report => minijinja::value::Serde(report),
            lines => lines.iter().map(line).collect::<Vec<_>>(),
            signature => self.files(placed, signature.into_iter()),
            others => self.files(placed, others),
        }
    }

    fn files(&self, placed: &PlacedReport<'_>, ids: impl Iterator<Item = FileId>) -> Vec<Value> {
        let describe = |id| {
            let file = placed.filed.files.iter().find(|file| file.id == id)?;
            let file = &file.best(&placed.filed.held_originals);
            let path = placed.paths.get(&id)?;
            // Base64 needs no escaping, and would grow by it.
            let source = embed(file, &self.folder.join(path)).map(Value::from_safe_string);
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

/// A picture as a `data:` URL, or `None` for a file that a page cannot show. The original is
/// exported beside the page either way.
fn embed(file: &FileInfo, path: &Path) -> Option<String> {
    /// Enough for half the width of A4 at 300 dots an inch.
    const SIDE: u32 = 1200;
    if !file.media_type.is_image() || file.media_type == MediaType::Heif {
        return None;
    }
    let bytes = picture::without_metadata(File::open(path).ok()?, SIDE).ok()??;
    Some(Picture::from(bytes).data_url())
}
