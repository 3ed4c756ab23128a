//! The customer's copy of a report, as a page and as an email. Its templates name its phrases.
//!
//! It holds no file as it was attached. Pictures are drawn anew, so none says where it was taken.

use std::collections::HashMap;
use std::io;

use jiff::tz::TimeZone;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::wording::add_wording;
use crate::common::picture::Picture;
use crate::common::{FileId, FileInfo, Time, text};
use crate::forms::{Form, Kind, Line};
use crate::language::Language;
use crate::work::{FiledReport, SignOff};

/// The engine escapes every value in a template whose name ends in `.html`.
const TEMPLATES: [(&str, &str); 2] = [
    (PAGE, include_str!("../../assets/templates/customer_copy.html")),
    (TEXT, include_str!("../../assets/templates/customer_copy.txt")),
];
const PAGE: &str = "customer_copy.html";
/// Its first line is the email's subject.
const TEXT: &str = "customer_copy.txt";

/// Encoded for email, this much stays under the 10 MB that many mail servers allow.
const PICTURE_BYTES: usize = 6 << 20;
const SUBJECT_CHARS: usize = 200;

/// All that goes into one report's copy.
#[derive(Debug)]
pub struct CustomerCopy {
    /// The firm's name, which may be empty.
    pub firm: String,
    pub logo: Option<Picture>,
    filed: FiledReport,
    form_title: String,
    lines: Vec<Line>,
    pictures: HashMap<FileId, Picture>,
    zone: TimeZone,
    language: Language,
}

/// The parts of the email.
#[derive(Debug)]
pub struct CopyEmail {
    pub subject: String,
    pub text: String,
    pub html: String,
    /// Each with the content id that `html` knows it by.
    pub pictures: Vec<(String, Picture)>,
}

impl CustomerCopy {
    /// `redraw` gives a file as a picture with no metadata, if it can be made one.
    pub fn new(
        mut filed: FiledReport,
        form: &Form,
        zone: TimeZone,
        language: Language,
        redraw: impl Fn(&FileInfo) -> Option<Picture>,
    ) -> Self {
        filed.report = filed.report.for_customer();
        let form = form.with_own_labels_in(language);
        let mut lines = form.transcript(&filed.report.answers, &[], form.name_for(language));
        lines.retain(|line| line.kind != Kind::Geopoint);

        // The signature goes first, so that there is always room for it.
        let signature = filed.report.sign_off.as_ref().and_then(SignOff::signature);
        let shown = signature.iter().chain(lines.iter().flat_map(|line| &line.files));
        let mut pictures = HashMap::new();
        let mut bytes = 0;
        for file in shown.filter_map(|id| filed.files.iter().find(|file| file.id == *id)) {
            let Some(picture) = redraw(file) else { continue };
            bytes += picture.bytes.len();
            if bytes > PICTURE_BYTES {
                break;
            }
            pictures.insert(file.id, picture);
        }
        let form_title = form.title.clone();
        Self { firm: String::new(), logo: None, filed, form_title, lines, pictures, zone, language }
    }

    /// One page to read or print, which loads nothing and runs nothing.
    pub fn page(&self) -> io::Result<String> {
        render(PAGE, &self.values(&mut Picture::data_url))
    }

    pub fn email(&self) -> io::Result<CopyEmail> {
        let mut pictures = Vec::new();
        let values = self.values(&mut |picture| {
            let content_id = format!("picture-{}@{}", pictures.len(), self.filed.report.report_id);
            let source = format!("cid:{content_id}");
            pictures.push((content_id, picture.clone()));
            source
        });
        let plain = render(TEXT, &values)?;
        let (subject, text) = plain.split_once('\n').unwrap_or_default();
        Ok(CopyEmail {
            subject: subject.chars().take(SUBJECT_CHARS).collect(),
            text: text.trim_start().into(),
            html: render(PAGE, &values)?,
            pictures,
        })
    }

    /// `source_of` gives the URL that the page is to find a picture at.
    fn values(&self, source_of: &mut dyn FnMut(&Picture) -> String) -> Value {
        let Self { filed, .. } = self;
        let report = &filed.report;
        // These URLs need no escaping, and would grow by it.
        let mut source = |picture| Value::from_safe_string(source_of(picture));
        let logo = self.logo.as_ref().map(&mut source);
        let signature = report.sign_off.as_ref().and_then(SignOff::signature);
        let signature = signature.and_then(|id| self.pictures.get(&id)).map(&mut source);

        let mut lines = Vec::new();
        for line in &self.lines {
            let mut pictures = Vec::new();
            for id in &line.files {
                let Some(picture) = self.pictures.get(id) else { continue };
                let caption = report.captions.get(id).map(String::as_str);
                pictures.push(context! { source => source(picture), caption });
            }
            lines.push(context! {
                is_heading => line.is_heading(),
                is_signature => line.kind == Kind::Signature,
                label => &*line.label,
                value => line.kind.answer_phrase(&line.value),
                files_left_out => line.files.len() - pictures.len(),
                pictures,
            });
        }
        let local = |time: Time| time.in_figures(&self.zone);
        context! {
            language => self.language,
            firm => &*self.firm,
            logo,
            number => &*filed.job_number,
            title => &*filed.title,
            customer => &*filed.customer,
            address => &*filed.address,
            asset => &*filed.asset,
            technician => &*filed.technician,
            reported => local(filed.made_at),
            amended => filed.amended.as_ref().map(|amended| local(amended.at)),
            report => Serde(report),
            form => &*self.form_title,
            lines,
            signature,
        }
    }
}

fn render(name: &str, values: &Value) -> io::Result<String> {
    let mut engine = Environment::new();
    engine.set_loader(|name| {
        Ok(TEMPLATES.iter().find(|(known, _)| *known == name).map(|(_, text)| (*text).to_owned()))
    });
    add_wording(&mut engine);
    engine.add_filter("one_line", |text: &str| text::harmless(text).into_owned());
    engine.get_template(name).and_then(|it| it.render(values.clone())).map_err(io::Error::other)
}
