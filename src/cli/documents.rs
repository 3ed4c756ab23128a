//! `jobsheet documents`: lists a job's documents, asks for them, and writes them out.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::DataDir;
use super::output::{self, say};
use crate::common::{FileInfo, Now, text};
use crate::db::file::{NewFile, private_folder};
use crate::device::actions::{self, Request};
use crate::device::store::Store;
use crate::work::{Availability, DocumentView};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    job: String,
    /// Write those that this terminal holds into this folder, unencrypted
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Have the next sync fetch those that come only on request: all, or the one with this name
    #[arg(long, value_name = "NAME", num_args = 0..=1, conflicts_with = "save")]
    fetch: Option<Option<String>>,
    /// Print JSON
    #[arg(long, conflicts_with = "save")]
    json: bool,
}

pub(super) fn run(data: &DataDir, args: &Args) -> Result<()> {
    let mut store = if args.fetch.is_some() { data.open()? } else { data.open_to_read()? };
    store.salvaging(|store| {
        let job = store.find_job(&args.job)?;
        if let Some(name) = &args.fetch {
            let documents = store.job(job)?.documents;
            request(store, &documents, name.as_deref())?;
        }
        let documents = store.job(job)?.documents;
        match &args.save {
            Some(folder) => save_all(store, &documents, folder),
            None if args.json => output::json(&output::Each(&documents, as_json)),
            None => list(store, &documents),
        }
    })
}

fn request(store: &mut Store, documents: &[DocumentView], name: Option<&str>) -> Result<()> {
    let is_named = |view: &&DocumentView| name.is_none_or(|name| view.document.file.name == name);
    if let Some(name) = name {
        documents
            .iter()
            .find(is_named)
            .with_context(|| format!("the job has no document {name:?}"))?;
    }
    for view in documents.iter().filter(is_named) {
        if view.availability.can_be_requested() {
            actions::perform(store, Request::Fetch(view.document.file.clone()), &Now::read())?;
        }
    }
    Ok(())
}

fn list(store: &Store, documents: &[DocumentView]) -> Result<()> {
    let row = |DocumentView { document, availability }: &DocumentView| {
        let file = &document.file;
        let holder = if document.on_asset { "asset" } else { "job" };
        let added = output::local(document.added_at);
        [
            file.name.clone(),
            text::size(file.bytes).to_string(),
            added,
            holder.into(),
            availability.label(file.bytes).to_string(),
        ]
    };
    output::table(["NAME", "SIZE", "ADDED", "ON", "STATE"], documents.iter().map(row))?;
    let status = store.download_status(&Now::read())?;
    say(format_args!(
        "Downloads take {} of their quota of {}.",
        text::size(status.bytes_held),
        text::size(status.quota)
    ));
    Ok(())
}

fn as_json(DocumentView { document, availability }: &DocumentView) -> Value {
    let file = &document.file;
    let received = match availability {
        Availability::Held => file.bytes,
        Availability::Coming { received, .. } => *received,
        _ => 0,
    };
    json!({
        "id": file.id,
        "name": file.name,
        "bytes": file.bytes,
        "sha256": file.sha256,
        "media_type": file.media_type,
        "added_at": document.added_at,
        "on_asset": document.on_asset,
        "state": <&str>::from(availability),
        "received": received,
    })
}

fn save_all(store: &Store, documents: &[DocumentView], folder: &Path) -> Result<()> {
    private_folder(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    if documents.is_empty() {
        say("The job has no documents.");
    }
    for DocumentView { document, availability } in documents {
        let file = &document.file;
        if *availability == Availability::Held {
            let path = save(store, file, folder)
                .with_context(|| format!("cannot write {} to {}", file.name, folder.display()))?;
            output::line(path.display())?;
        } else {
            say(format_args!("Not saved: {} ({}).", file.name, availability.label(file.bytes)));
        }
    }
    Ok(())
}

/// Writes a file under its name, or under a numbered one if another file has that. Saving it twice
/// makes one copy.
fn save(store: &Store, file: &FileInfo, folder: &Path) -> Result<PathBuf> {
    let name = text::file_name(&file.name);
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(&name);
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            let mut new = NewFile::begin(&path)?;
            store.copy_file(file, new.file())?;
            new.offer()?;
        }
        if is_copy_of(&path, file)? {
            break;
        }
        path = folder.join(format!("{stem} ({number}){extension}"));
    }
    Ok(path)
}

fn is_copy_of(path: &Path, file: &FileInfo) -> io::Result<bool> {
    let found = path.symlink_metadata()?;
    if !found.is_file() || found.len() != file.bytes {
        return Ok(false);
    }
    let mut reader = BufReader::new(File::open(path)?);
    let mut hasher = Sha256::new();
    loop {
        let piece = reader.fill_buf()?;
        if piece.is_empty() {
            return Ok(file.sha256 == hasher.into());
        }
        hasher.update(piece);
        let taken = piece.len();
        reader.consume(taken);
    }
}
