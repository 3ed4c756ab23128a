//! `jobsheet form`: working on a form without a built-in server.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::odoo::Address;
use super::{block_on, output};
use crate::formats::compile_form;
use crate::forms::Form;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Check an XLSForm, and print it as devices would get it
    Compile(Source),
    /// Compile an XLSForm and publish it to Odoo
    ///
    /// ODOO_API_KEY must hold the API key of a Field Service manager.
    Publish(Publication),
}

#[derive(Debug, clap::Args)]
pub(super) struct Publication {
    #[command(flatten)]
    source: Source,
    /// Give the form to the orders of the order template with this name
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    #[command(flatten)]
    address: Address,
}

/// An XLSForm, and the name to give it.
#[derive(Debug, clap::Args)]
pub(super) struct Source {
    /// The XLSForm: .xlsx, .xls or .ods
    file: PathBuf,
    /// What jobs call the form
    #[arg(long)]
    name: String,
}

impl Source {
    /// Says its warnings.
    pub(super) fn compile(&self) -> Result<Form> {
        let compiled = compile_form(&self.file, &self.name);
        let compiled = compiled.with_context(|| self.file.display().to_string())?;
        compiled.warnings.iter().for_each(|it| output::say(format_args!("warning: {it}")));
        Ok(compiled.form)
    }
}

pub(super) fn run(command: Command) -> Result<()> {
    match command {
        Command::Compile(source) => output::json(&source.compile()?),
        Command::Publish(publication) => publish(publication),
    }
}

fn publish(Publication { source, template, address }: Publication) -> Result<()> {
    let odoo = address.connect()?;
    let form = source.compile()?;
    block_on(async { Ok(odoo.publish(&form, template.as_deref()).await?) })?;
    output::say(format_args!("Published {}. Terminals get it at their next sync.", form.name));
    output::line(form.id.0)
}
