//! The named values of a request: those in its path, its query and its form.

use std::str::FromStr;

use minijinja::Value;

use crate::common::text::{fold, quoted};
use crate::language::{Phrase, phrase};
use crate::server::Error;
use crate::work::DayRange;

/// Names and values, in the order that they came. A name may come several times.
#[derive(Debug, Clone, Default)]
pub(in crate::server) struct Fields(Vec<(String, String)>);

impl Fields {
    /// Browsers end a line in a form with CR LF, which is stored as LF.
    pub(in crate::server) fn add(&mut self, name: &str, value: &str) {
        self.0.push((name.into(), value.replace("\r\n", "\n")));
    }

    pub(in crate::server) fn add_encoded(&mut self, encoded: &[u8]) {
        for (name, value) in url::form_urlencoded::parse(encoded) {
            self.add(&name, &value);
        }
    }

    /// The first value with this name, exactly as it came.
    pub(in crate::server) fn exact(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Without the space around it. A field that is absent is empty.
    pub(in crate::server) fn text(&self, name: &str) -> &str {
        self.exact(name).unwrap_or_default().trim()
    }

    /// `None` if it is empty.
    pub(in crate::server) fn given(&self, name: &str) -> Option<&str> {
        Some(self.text(name)).filter(|text| !text.is_empty())
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// `None` if it is empty, and an error that names the field if it cannot be read. A number, a
    /// date or a time may be in the digits of any script.
    pub(super) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        let Some(text) = self.given(name) else { return Ok(None) };
        let value = text.parse().or_else(|_| in_plain_figures(text).parse());
        value.map(Some).map_err(|_| {
            Error::Refused(phrase!(
                "office-unreadable-field",
                text = quoted(text),
                field = label(name)
            ))
        })
    }

    pub(super) fn required<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.parsed(name)?
            .ok_or_else(|| Error::Refused(phrase!("office-missing-field", field = label(name))))
    }

    /// The period in the fields `from` and `to`.
    pub(super) fn days(&self) -> Result<DayRange, Error> {
        Ok(DayRange { from: self.parsed("from")?, to: self.parsed("to")? })
    }

    /// These fields, for a form to show again.
    pub(super) fn echo(&self, names: &[&str]) -> Value {
        Value::from_pairs(names.iter().map(|&name| (name, self.text(name))))
    }

    /// These fields, as the query of a link.
    pub(super) fn query(&self, names: &[&str]) -> String {
        let pairs = names.iter().map(|&name| (name, self.text(name)));
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
    }

    /// The id in a path. One that cannot be read names nothing.
    pub(super) fn id<T: FromStr>(&self, name: &'static str) -> Result<T, Error> {
        self.text(name).parse().map_err(|_| Error::unknown(label(name), self.text(name)))
    }
}

/// The refusal of a form whose `action` is none that its page offers.
pub(super) fn no_such_action(action: &str) -> Error {
    Error::Refused(phrase!("office-no-such-action", other = quoted(action)))
}

/// ASCII digits, with a date or a time as ISO 8601 has it: `2027-03-04` for `٢٠٢٧/٣/٤`.
fn in_plain_figures(text: &str) -> String {
    let text = fold(text).replace('/', "-");
    let Some(separator) = text.matches(['-', ':']).next() else { return text };
    let padded = |part: &str| if part.len() == 1 { format!("0{part}") } else { part.into() };
    Vec::from_iter(text.split(separator).map(padded)).join(separator)
}

/// What a refusal calls a field. One that no person fills in goes by its own name.
fn label(name: &str) -> Phrase {
    match name {
        "day" | "from" | "to" | "until" | "last_day" => phrase!("office-a-day"),
        "time" | "start" | "end" => phrase!("office-a-time"),
        "count" | "retention_days" | "device_storage_mb" => phrase!("office-a-number"),
        "quantity" => phrase!("office-a-quantity"),
        "name" => phrase!("office-a-name"),
        "file" => phrase!("office-a-file"),
        "report" => phrase!("office-a-report"),
        "entry" => phrase!("office-a-review-entry"),
        other => other.into(),
    }
}
