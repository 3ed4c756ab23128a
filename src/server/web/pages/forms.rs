//! The forms that technicians fill in, and publishing one.

use std::fs;

use minijinja::context;

use crate::common::text::file_name;
use crate::formats::compile_form;
use crate::language::{ToPhrase, phrase};
use crate::server::Error;
use crate::server::web::reply::Reply;
use crate::server::web::request::{Request, Upload};

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    show(request, context! { published => () })
}

fn show(request: &Request<'_>, answer: minijinja::Value) -> Result<Reply, Error> {
    let forms = minijinja::value::Serde(request.database.form_summaries()?);
    request.page("forms.html", context! { forms, ..answer })
}

pub(in crate::server::web) fn publish(request: &mut Request<'_>) -> Result<Reply, Error> {
    let is_form = |upload: &&Upload| upload.field == "file";
    let source = request.uploads.iter().find(is_form);
    let source = source.ok_or_else(|| Error::Refused(phrase!("office-choose-form-first")))?;
    // A form finds its lists in its own folder, so it is given one that holds nothing else.
    let folder = tempfile::tempdir()?;
    for upload in request.uploads {
        fs::copy(upload.file.path(), folder.path().join(file_name(&upload.name)))?;
    }
    let compiled =
        compile_form(&folder.path().join(file_name(&source.name)), request.fields.text("name"));
    let compiled = compiled.map_err(|error| Error::Refused(error.to_phrase()))?;
    let published = request.database.publish_form(request.now, &compiled.form)?;
    let published = context! {
        name => compiled.form.name,
        version => published.version,
        is_changed => published.changed,
        warnings => Vec::from_iter(compiled.warnings.iter().map(ToString::to_string)),
    };
    show(request, context! { published })
}
