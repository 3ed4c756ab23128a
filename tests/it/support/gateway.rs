//! A gateway in front of a real server, which makes it look like an older or a newer one.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;

use jobsheet::protocol::Coding;
use serde_json::Value;

/// Passes each request on, and lets `edit` change each JSON reply. It answers 400 by itself to a
/// request in one of the `refused` codings. It lasts as long as the test program.
pub fn start(
    server: SocketAddr,
    refused: &'static [&str],
    edit: impl Fn(&mut Value) + Send + 'static,
) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let Ok(request) = Message::read(&client) else { continue };
            let reply = if refused.contains(&request.header("content-encoding")) {
                Message { head: vec!["HTTP/1.1 400 Bad Request".into()], body: Vec::new() }
            } else {
                forward(&request, server, &edit)
            };
            // A client that has hung up needs no reply.
            _ = reply.write(&mut client);
        }
    });
    address
}

fn forward(request: &Message, server: SocketAddr, edit: impl Fn(&mut Value)) -> Message {
    let mut stream = TcpStream::connect(server).unwrap();
    request.write(&mut stream).unwrap();
    let mut reply = Message::read(&stream).unwrap();
    let coding = reply.header("content-encoding").parse().unwrap_or(Coding::Identity);
    if let Ok(mut json) = serde_json::from_slice(&coding.decode(&reply.body, 1 << 24).unwrap()) {
        edit(&mut json);
        reply.body = coding.encode(json.to_string().into()).unwrap();
    }
    reply
}

/// An HTTP request or response.
pub struct Message {
    pub head: Vec<String>,
    pub body: Vec<u8>,
}

impl Message {
    pub fn read(stream: &TcpStream) -> std::io::Result<Self> {
        let mut reader = BufReader::new(stream);
        let lines = (&mut reader).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        if head.is_empty() {
            return Err(std::io::ErrorKind::UnexpectedEof.into());
        }
        let mut message = Self { head, body: Vec::new() };
        message.body = vec![0; message.header("content-length").parse().unwrap_or(0)];
        reader.read_exact(&mut message.body)?;
        Ok(message)
    }

    pub fn header(&self, name: &str) -> &str {
        self.head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or("")
    }

    pub fn write(&self, stream: &mut TcpStream) -> std::io::Result<()> {
        for line in self.head.iter().filter(|line| !line.starts_with("content-length")) {
            write!(stream, "{line}\r\n")?;
        }
        write!(stream, "content-length: {}\r\nconnection: close\r\n\r\n", self.body.len())?;
        stream.write_all(&self.body)
    }
}
