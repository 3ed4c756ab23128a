//! The named values of a request: those in its path, its query and its form.

use std::str::FromStr;

use minijinja::Value;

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

    /// `None` if it is empty, and an error that names the field if it cannot be read.
    pub(super) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        let unreadable = |text| Error::Refused(format!("{text:?} cannot be read as the {name}"));
        self.given(name).map(|text| text.parse().map_err(|_| unreadable(text))).transpose()
    }

    pub(super) fn required<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.parsed(name)?.ok_or_else(|| Error::Refused(format!("the {name} is missing")))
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
        self.text(name).parse().map_err(|_| Error::unknown(name, self.text(name)))
    }
}
