//! HTTP in front of the office's pages: reading forms and files, rationing attempts at passwords,
//! and sending replies.

use std::io::{self, Read, Write};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{RawPathParams, Request, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use axum::routing::{MethodFilter, on};
use axum::{Extension, Router};
use futures_util::stream;
use tokio::task::spawn_blocking;

use super::app::App;
use super::body::BodyReader;
use super::client_address::{Peer, client_network};
use super::failure::{Failure, bad_request, internal};
use crate::common::Digest;
use crate::common::text::size;
use crate::language::{Language, phrase};
use crate::protocol::{Problem, ProblemCode};
use crate::server::admin::users::login;
use crate::server::web::{self, Content, Fields, Head, ROUTES, Reply, Route, Scheme, Upload};

/// The most in a form, apart from its files. The longest instructions take 600 kB once encoded.
const FORM_BYTES: usize = 1 << 20;
/// The most fields and files in a form that has files.
const FORM_PARTS: usize = 200;
const CHUNK_BYTES: u64 = 256 << 10;

pub(super) fn router() -> Router<Arc<App>> {
    ROUTES.iter().fold(Router::new(), |router, route| {
        let method = MethodFilter::try_from(route.method.clone()).unwrap_or(MethodFilter::GET);
        let handler = move |app, peer, path, request| serve(route, app, peer, path, request);
        router.route(route.path, on(method, handler))
    })
}

async fn serve(
    route: &'static Route,
    State(app): State<Arc<App>>,
    Extension(peer): Extension<Peer>,
    path: RawPathParams,
    request: Request,
) -> Result<Response, Failure> {
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let (headers, body) = BodyReader::open(request, app.options.patience);
    let is_https = app.options.tls.is_some() || app.options.behind_proxy;
    let scheme = if is_https { Scheme::Https } else { Scheme::Http };
    let is_backup_failing = app.upkeep.backups().failing;
    let head = Arc::new(Head { method, uri, headers, scheme, is_backup_failing });
    let answered = answer(route, &app, peer, &path, &head, body).await;
    answered.map_err(|failure| translated(failure, route, head.language()))
}

/// The refusals that a person can meet before any page is made. In English they stay as they are.
fn translated(mut failure: Failure, route: &Route, language: Language) -> Failure {
    let most = size(route.upload_bytes.unwrap_or(FORM_BYTES as u64));
    let why = match failure.problem.code {
        _ if language == Language::ENGLISH => return failure,
        ProblemCode::SlowDown => phrase!("office-too-many-requests"),
        ProblemCode::TooLarge => phrase!("office-too-large", most),
        ProblemCode::Busy => phrase!("office-busy"),
        ProblemCode::Internal => phrase!("office-server-failed"),
        _ => return failure,
    };
    failure.problem.message = language.say(why);
    failure
}

async fn answer(
    route: &'static Route,
    app: &App,
    peer: Peer,
    path: &RawPathParams,
    head: &Arc<Head>,
    mut body: BodyReader,
) -> Result<Response, Failure> {
    let network = client_network(&app.options, peer, &head.headers);
    app.office_requests.admit(network)?;

    // The first value of a name counts, so nothing can stand in for a part of the path.
    let mut fields = Fields::default();
    path.iter().for_each(|(name, value)| fields.add(name, value));
    fields.add_encoded(head.uri.query().unwrap_or_default().as_bytes());
    let mut uploads = Vec::new();
    if let (Some(limit), Some(boundary)) = (route.upload_bytes, boundary(&head.headers)) {
        let sender = head.clone();
        let refusal = app.office.run(move |database| web::admit(database, route, &sender)).await?;
        if let Some(refusal) = refusal {
            return respond(refusal, &head.headers);
        }
        uploads = read_multipart(body, boundary, limit, &mut fields).await?;
    } else {
        let (form, _granted) = body.collect(FORM_BYTES, &app.form_memory).await?;
        fields.add_encoded(&form);
    }
    // Each attempt is counted before it is tried, so that many at once cannot pass together.
    if route.takes_password {
        app.passwords_by_network.admit(network)?;
        if let Some(name) = fields.given("name") {
            app.passwords_by_name.admit(Digest::of(login(name)))?;
        }
    }

    let sender = head.clone();
    let answer = move |database: &mut _| web::answer(database, route, &sender, &fields, &uploads);
    respond(app.office.run(answer).await?, &head.headers)
}

fn boundary(headers: &HeaderMap) -> Option<String> {
    multer::parse_boundary(headers.get(CONTENT_TYPE)?.to_str().ok()?).ok()
}

/// Adds the form's texts to `fields`, and gives its files, which together have at most `limit` bytes.
async fn read_multipart(
    body: BodyReader,
    boundary: String,
    limit: u64,
    fields: &mut Fields,
) -> Result<Vec<Upload>, Problem> {
    let whole_limit = limit + FORM_BYTES as u64;
    let too_large = || Problem::new(ProblemCode::TooLarge, format!("the most is {}", size(limit)));
    if body.declared > whole_limit {
        return Err(too_large());
    }
    let unreadable = |error| match error {
        multer::Error::StreamSizeExceeded { .. } => too_large(),
        error => bad_request(error),
    };
    let chunks = stream::try_unfold(body, async |mut body| {
        Ok::<_, Problem>(body.next().await?.map(|chunk| (chunk, body)))
    });
    let limits =
        multer::Constraints::new().size_limit(multer::SizeLimit::new().whole_stream(whole_limit));
    let mut form = multer::Multipart::with_constraints(chunks, boundary, limits);

    let mut uploads = Vec::new();
    let mut text_bytes = 0;
    for _ in 0..FORM_PARTS {
        let Some(mut part) = form.next_field().await.map_err(unreadable)? else {
            return Ok(uploads);
        };
        let Some(name) = part.file_name().map(String::from) else {
            let mut text = Vec::new();
            while let Some(chunk) = part.chunk().await.map_err(unreadable)? {
                text_bytes += chunk.len();
                if text_bytes > FORM_BYTES {
                    return Err(super::body::too_large(FORM_BYTES));
                }
                text.extend(chunk);
            }
            fields.add(part.name().unwrap_or_default(), &String::from_utf8_lossy(&text));
            continue;
        };
        let field = part.name().unwrap_or_default().into();
        let mut upload = Upload {
            field,
            name,
            bytes: 0,
            file: tempfile::NamedTempFile::new().map_err(internal)?,
        };
        while let Some(chunk) = part.chunk().await.map_err(unreadable)? {
            upload.bytes += chunk.len() as u64;
            let write = move || upload.file.write_all(&chunk).map(|()| upload);
            upload = spawn_blocking(write).await.map_err(internal)?.map_err(internal)?;
        }
        // A file input that was left empty is sent with no name.
        if !upload.name.is_empty() {
            uploads.push(upload);
        }
    }
    Err(bad_request(format!("a form has at most {FORM_PARTS} fields and files")))
}

fn respond(reply: Reply, asked: &HeaderMap) -> Result<Response, Failure> {
    let mut response = Response::builder().status(reply.status);
    for (name, value) in reply.headers {
        response = response.header(name, value);
    }
    let response = match reply.content {
        Content::Stream(reader, bytes) => {
            response.header(CONTENT_LENGTH, bytes).body(streamed(reader))
        }
        // A page that keeps itself up to date asks again and again, and is mostly unchanged.
        Content::Bytes(bytes) if reply.status == StatusCode::OK => {
            let tag = format!("\"{}\"", hex::encode(&Digest::of(&bytes).0[..12]));
            // A proxy that compresses marks the tag as weak.
            let is_known = |known: &[u8]| known.ends_with(tag.as_bytes());
            if asked.get(IF_NONE_MATCH).is_some_and(|known| is_known(known.as_bytes())) {
                response.status(StatusCode::NOT_MODIFIED).header(ETAG, &tag).body(Body::empty())
            } else {
                response.header(ETAG, &tag).body(bytes.into())
            }
        }
        Content::Bytes(bytes) => response.body(bytes.into()),
    };
    Ok(response.map_err(internal)?)
}

fn streamed(reader: Box<dyn Read + Send>) -> Body {
    let next_chunk = |mut reader: Box<dyn Read + Send>| -> io::Result<_> {
        let mut chunk = Vec::new();
        reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)?;
        Ok((!chunk.is_empty()).then(|| (Bytes::from(chunk), reader)))
    };
    Body::from_stream(stream::try_unfold(reader, move |reader| async move {
        spawn_blocking(move || next_chunk(reader)).await?
    }))
}
