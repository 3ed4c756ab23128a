//! Decoding the uploads that arrive in Lepton: a few at a time, and never on the thread that writes.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::app::App;
use super::failure::internal;
use crate::common::FileId;
use crate::lepton::{self, Direction};
use crate::protocol::{Problem, ProblemCode};
use crate::server::records::uploads::UploadProgress;

/// How long a request waits for its upload to be decoded, before it is told to ask again.
const PATIENCE: Duration = Duration::from_secs(8);

/// Decodes an upload, if it is whole and coded. No request reports such an upload as whole before
/// this has returned, so the device's command never finds it undecoded.
pub(super) async fn decode_if_due(
    app: &Arc<App>,
    token: Arc<str>,
    id: FileId,
    progress: UploadProgress,
) -> Result<(), Problem> {
    let is_whole = progress.offset == progress.length;
    if !is_whole || !app.writer.read(move |database, _| database.is_undecoded(id)).await? {
        return Ok(());
    }
    let decoded = async {
        let slot = Semaphore::acquire_owned(app.decoders.clone()).await.map_err(internal)?;
        let app = app.clone();
        // Work that has begun outlives its request, so that a slow file is not begun for ever.
        let task = tokio::spawn(async move {
            let finished = decode(&app, token, id).await;
            drop(slot);
            finished
        });
        task.await.map_err(internal)?
    };
    let busy = |_| Problem::new(ProblemCode::Busy, "the upload is still being decoded");
    timeout(PATIENCE, decoded).await.map_err(busy)?
}

async fn decode(app: &App, token: Arc<str>, id: FileId) -> Result<(), Problem> {
    let coded = app.writer.read(move |database, _| database.undecoded_bytes(id)).await?;
    let Some(coded) = coded else { return Ok(()) };
    let decoded = lepton::convert(Direction::Decode, coded)
        .await
        .inspect_err(|error| tracing::warn!(upload = %id, %error, "an upload was not decoded"))
        .ok();
    app.writer
        .write(move |database, now| database.finish_decoding(now, &token, id, decoded.as_deref()))
        .await
}
