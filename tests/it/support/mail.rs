//! A mail server on loopback: SMTP with TLS and sign-in, and misbehaviour on request.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;

use super::device::eventually;
use super::email::Email;
use super::odoo::Odoo;
use super::office::Server;

pub const SENDER: &str = "service@example.com";
pub const FIRM: &str = "Northgate Cooling";
const USER: &str = "office";
const PASSWORD: &str = "correct horse";

/// When a connection is encrypted.
#[derive(Clone, Copy, PartialEq)]
pub enum Tls {
    OnRequest,
    FromTheStart,
    Never,
}

/// What the mail server does with one attempt, in place of simply taking the message.
#[derive(Clone, Copy)]
pub enum Mishap {
    /// Its answer to the recipient.
    Refuse(&'static str),
    /// It takes the message, and hangs up without saying so.
    HangUp,
    /// It takes the message, and says nothing for as long as the sender waits.
    FallSilent,
}

/// It stops listening when it is dropped.
pub struct MailServer {
    port: u16,
    /// Its certificate, in PEM.
    certificate: String,
    shared: Arc<Shared>,
}

struct Shared {
    tls: Tls,
    config: Arc<ServerConfig>,
    is_stopped: AtomicBool,
    taken: Mutex<Vec<Email>>,
    /// By recipient.
    mishaps: Mutex<HashMap<String, VecDeque<Mishap>>>,
}

impl MailServer {
    pub fn start() -> Self {
        Self::with(Tls::OnRequest)
    }

    pub fn with(tls: Tls) -> Self {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
        #[expect(deprecated, reason = "ring is the one provider that the product has")]
        let config = ServerConfig::builder().with_no_client_auth();
        let shared = Arc::new(Shared {
            tls,
            config: config.with_single_cert(vec![made.cert.der().clone()], key).unwrap().into(),
            is_stopped: AtomicBool::new(false),
            taken: Mutex::default(),
            mishaps: Mutex::default(),
        });
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let serving = shared.clone();
        thread::spawn(move || {
            let is_running = |_: &TcpStream| !serving.is_stopped.load(Ordering::SeqCst);
            for stream in listener.incoming().flatten().take_while(is_running) {
                let shared = serving.clone();
                thread::spawn(move || shared.serve(stream));
            }
        });
        Self { port, certificate: made.cert.pem(), shared }
    }

    /// Has a built-in server send its mail here, as [`FIRM`].
    pub fn use_for(&self, server: &Server) {
        std::fs::write(server.path("mail.pem"), &self.certificate).unwrap();
        std::fs::write(server.path("mail-password"), format!("{PASSWORD}\n")).unwrap();
        let security = if self.shared.tls == Tls::FromTheStart { "tls" } else { "starttls" };
        server.run(&[
            "settings",
            &format!("--firm-name={FIRM}"),
            &format!("--mail-server=127.0.0.1:{}", self.port),
            &format!("--mail-security={security}"),
            &format!("--mail-from={SENDER}"),
            &format!("--mail-user={USER}"),
            "--mail-password-file=mail-password",
            "--mail-ca-file=mail.pem",
        ]);
    }

    /// The one that the Odoo lab sends to. All tests share it, so each needs addresses of its own.
    /// The lab runs no scheduled actions: [`Odoo::send_copies`] does that.
    pub fn of_odoo(odoo: &Odoo) -> &'static Self {
        static SHARED: OnceLock<MailServer> = OnceLock::new();
        SHARED.get_or_init(|| {
            let mail = Self::start();
            let host = json!({"smtp_host": "127.0.0.1", "smtp_port": mail.port});
            let id = odoo.ensure("ir.mail_server", json!({"name": "Tests"}), host);
            let values = json!({
                "smtp_port": mail.port,
                "smtp_encryption": "starttls",
                "smtp_user": USER,
                "smtp_pass": PASSWORD,
            });
            odoo.write("ir.mail_server", &id, values);
            odoo.write("res.company", &json!(1), json!({"name": FIRM, "email": SENDER}));
            mail
        })
    }

    /// Has the next attempts for this recipient go wrong in these ways.
    pub fn plan(&self, to: &str, mishaps: &[Mishap]) {
        self.shared.mishaps.lock().unwrap().entry(to.into()).or_default().extend(mishaps);
    }

    /// All that it has taken for this recipient.
    pub fn taken(&self, to: &str) -> Vec<Email> {
        self.shared.taken.lock().unwrap().iter().filter(|email| email.to == to).cloned().collect()
    }

    /// The first that it takes for this recipient.
    pub fn wait_for(&self, to: &str) -> Email {
        eventually(&format!("an email to {to}"), || self.taken(to).into_iter().next())
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        self.shared.is_stopped.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

impl Shared {
    fn serve(&self, mut plain: TcpStream) -> io::Result<()> {
        const GREETING: &str = "220 mail.example.com";
        if self.tls != Tls::FromTheStart {
            reply(&mut plain, GREETING)?;
            let offer = if self.tls == Tls::Never { "AUTH PLAIN" } else { "STARTTLS" };
            if !self.converse(&mut plain, offer)? {
                return Ok(());
            }
        }
        let connection = ServerConnection::new(self.config.clone()).unwrap();
        let mut encrypted = StreamOwned::new(connection, plain);
        if self.tls == Tls::FromTheStart {
            reply(&mut encrypted, GREETING)?;
        }
        self.converse(&mut encrypted, "AUTH PLAIN").map(drop)
    }

    /// Answers commands until the client goes, or asks for TLS, which gives true.
    fn converse(&self, stream: &mut (impl Read + Write), offer: &str) -> io::Result<bool> {
        let mut stream = BufReader::new(stream);
        let login = BASE64_STANDARD.encode(format!("\0{USER}\0{PASSWORD}"));
        let mut is_signed_in = false;
        let mut to = String::new();
        let mut mishap = None;
        loop {
            let line = read_line(&mut stream)?;
            let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let answer = match &*verb.to_uppercase() {
                "EHLO" => &format!("250-mail.example.com\r\n250 {offer}"),
                "STARTTLS" => return reply(stream.get_mut(), "220 Go ahead").map(|()| true),
                "QUIT" => return reply(stream.get_mut(), "221 Bye").map(|()| false),
                "AUTH" if rest == format!("PLAIN {login}") => {
                    is_signed_in = true;
                    "235 Welcome"
                }
                "AUTH" => "535 Wrong password",
                _ if !is_signed_in => "530 Sign in first",
                "RCPT" => {
                    to = rest.split(['<', '>']).nth(1).unwrap().into();
                    mishap =
                        self.mishaps.lock().unwrap().get_mut(&to).and_then(VecDeque::pop_front);
                    if let Some(Mishap::Refuse(answer)) = mishap { answer } else { "250 OK" }
                }
                "DATA" => {
                    reply(stream.get_mut(), "354 Go ahead")?;
                    let source = read_message(&mut stream)?;
                    self.taken.lock().unwrap().push(Email { to: to.clone(), source });
                    match mishap {
                        Some(Mishap::HangUp) => return Ok(false),
                        Some(Mishap::FallSilent) => return read_line(&mut stream).map(|_| false),
                        Some(Mishap::Refuse(_)) | None => "250 Taken",
                    }
                }
                _ => "250 OK",
            };
            reply(stream.get_mut(), answer)?;
        }
    }
}

fn reply(stream: &mut impl Write, answer: &str) -> io::Result<()> {
    stream.write_all(format!("{answer}\r\n").as_bytes())?;
    stream.flush()
}

/// Fails on a line that SMTP forbids.
fn read_line(stream: &mut impl BufRead) -> io::Result<String> {
    let mut line = String::new();
    stream.read_line(&mut line)?;
    let line = line.strip_suffix("\r\n").filter(|line| line.len() <= 998 && line.is_ascii());
    Ok(line.ok_or(io::ErrorKind::InvalidData)?.into())
}

fn read_message(stream: &mut impl BufRead) -> io::Result<String> {
    let mut message = String::new();
    loop {
        match &*read_line(stream)? {
            "." => return Ok(message),
            line => message.extend([line.strip_prefix('.').unwrap_or(line), "\r\n"]),
        }
    }
}
