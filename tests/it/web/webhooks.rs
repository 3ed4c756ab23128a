//! Webhooks, sent to a receiver on this machine. `tests/browser/` checks their signatures.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::device::eventually;
use crate::support::gateway::Message;
use crate::support::office::Server;

struct Receiver(TcpListener);

impl Receiver {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn url(&self) -> String {
        format!("http://{}/hook", self.0.local_addr().unwrap())
    }

    /// Answers the next message with this status, and gives its id and its job's title.
    fn answer(&self, status: &str) -> (String, Value) {
        let (mut stream, _) = eventually("a webhook", || self.0.accept().ok());
        let request = Message::read(&stream).unwrap();
        let head = vec![format!("HTTP/1.1 {status}"), "location: /elsewhere".into()];
        Message { head, body: Vec::new() }.write(&mut stream).unwrap();
        assert_eq!(request.head[0], "POST /hook HTTP/1.1");
        let body: Value = serde_json::from_slice(&request.body).unwrap();
        (request.header("webhook-id").into(), body["data"]["title"].clone())
    }
}

#[test]
fn a_message_is_sent_again_under_its_id_until_it_is_taken_and_then_the_next() {
    let mut server = Server::start();
    server.run(&["add-job", "--title", "Before the webhook"]);
    let receiver = Receiver::new();
    assert!(server.run(&["add-webhook", &receiver.url()]).starts_with("whsec_"));
    server.import("number,title\nJ-1,First\nJ-2,Second\n");

    let refused = receiver.answer("302 Found");
    assert_eq!(refused.1, "First");
    let failing = json!({"url": receiver.url(), "waiting": 2, "failure": {"status": 302}});
    eventually("the failure", || (server.list("webhooks")[0] == failing).then_some(()));
    server.stop();
    // An attempt that the stop cut short has left its connection behind.
    while receiver.0.accept().is_ok() {}
    server.restart();

    assert_eq!(receiver.answer("204 No Content"), refused);
    let next = receiver.answer("200 OK");
    assert!(next.1 == "Second" && next.0 != refused.0);
    let taken = json!({"url": receiver.url(), "waiting": 0, "failure": null});
    eventually("the delivery", || (server.list("webhooks")[0] == taken).then_some(()));
}

#[test]
fn an_address_that_never_answers_holds_up_no_other() {
    let server = Server::start();
    let [silent, working] = [Receiver::new(), Receiver::new()];
    server.run(&["add-webhook", &silent.url()]);
    server.run(&["add-webhook", &working.url()]);
    for title in ["First", "Second"] {
        server.run(&["add-job", "--title", title]);
        assert_eq!(working.answer("200 OK").1, title);
    }
    server.run(&["remove-webhook", &silent.url()]);
    assert_eq!(server.list("webhooks").len(), 1);
}

#[test]
fn customers_data_leaves_the_machine_only_over_tls() {
    let server = Server::stopped(&[]);
    for url in ["http://example.invalid/hook", "file:///hook", "example.invalid"] {
        assert!(server.refusal(&["add-webhook", url]).contains("https://"), "{url}");
    }
}
