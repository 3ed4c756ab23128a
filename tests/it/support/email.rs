//! An email that a mail server has taken, and enough of MIME to read it.

use std::io::Write;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use quoted_printable::ParseMode;

#[derive(Debug, Clone)]
pub struct Email {
    /// The recipient on its envelope.
    pub to: String,
    pub source: String,
}

impl Email {
    pub fn header(&self, name: &str) -> String {
        header(&self.source, name)
    }

    /// The decoded content of each part whose type begins with this.
    pub fn parts(&self, media_type: &str) -> Vec<Vec<u8>> {
        leaves(&self.source, media_type)
    }

    /// All that its reader can read. A PDF needs poppler's `pdftotext`.
    pub fn words(&self) -> String {
        let pdfs = self.parts("application/pdf").into_iter().map(|pdf| text_of_pdf(&pdf));
        let texts = self.parts("text/").into_iter().chain(pdfs);
        texts.map(|text| String::from_utf8(text).unwrap()).collect()
    }
}

fn header(part: &str, name: &str) -> String {
    let (head, _) = part.split_once("\r\n\r\n").unwrap();
    let unfolded = head.replace("\r\n ", " ").replace("\r\n\t", " ");
    let mut fields = unfolded.lines().filter_map(|line| line.split_once(':'));
    let found = fields.find(|(field, _)| field.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.trim().into()).unwrap_or_default()
}

fn leaves(part: &str, wanted: &str) -> Vec<Vec<u8>> {
    let (_, body) = part.split_once("\r\n\r\n").unwrap();
    let media_type = header(part, "Content-Type");
    if let Some((_, boundary)) = media_type.split_once("boundary=\"") {
        let boundary = format!("--{}", boundary.split('"').next().unwrap());
        let inner = body.split(&boundary).skip(1).filter(|inner| !inner.starts_with("--"));
        return inner.flat_map(|inner| leaves(inner.trim_start(), wanted)).collect();
    }
    if !media_type.starts_with(wanted) {
        return Vec::new();
    }
    vec![match &*header(part, "Content-Transfer-Encoding") {
        "base64" => BASE64_STANDARD.decode(body.replace("\r\n", "")).unwrap(),
        "quoted-printable" => quoted_printable::decode(body, ParseMode::Robust).unwrap(),
        _ => body.into(),
    }]
}

fn text_of_pdf(pdf: &[u8]) -> Vec<u8> {
    let mut reader = Command::new("pdftotext");
    reader.args(["-", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut reader = reader.spawn().unwrap();
    reader.stdin.take().unwrap().write_all(pdf).unwrap();
    reader.wait_with_output().unwrap().stdout
}
