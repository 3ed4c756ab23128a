//! Someone at the office's pages, with a browser that runs no script.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use reqwest::blocking::{Client, RequestBuilder};
use reqwest::header::HeaderMap;
use reqwest::{Method, redirect};

use crate::conformance::device::client_builder;
use crate::support::office::Server;

pub const PASSWORD: &str = "correct horse battery";

static CLIENT: LazyLock<Client> =
    LazyLock::new(|| client_builder().redirect(redirect::Policy::none()).build().unwrap());

#[derive(Clone)]
pub struct Visitor {
    url: String,
    cookies: RefCell<BTreeMap<String, String>>,
    pub form_token: String,
    /// What the browser sends as `Accept-Language`.
    pub languages: &'static str,
}

/// A reply, whole.
#[derive(Debug)]
pub struct Seen {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

pub type Form = Vec<(String, String)>;

impl Visitor {
    pub fn stranger(server: &Server) -> Self {
        Self {
            url: server.url().into(),
            cookies: RefCell::default(),
            form_token: String::new(),
            languages: "en-GB",
        }
    }

    /// A new user, who has set their password and so is signed in.
    pub fn new(server: &Server, name: &str, role: &str) -> Self {
        let link = server.run(&["add-user", name, "--role", role]);
        let fields = [("password", PASSWORD), ("password_again", PASSWORD)];
        Self::stranger(server).after_sending(&link, &fields)
    }

    pub fn signed_in(server: &Server, name: &str, password: &str) -> Self {
        Self::stranger(server).after_sending("/sign-in", &[("name", name), ("password", password)])
    }

    fn after_sending(mut self, path: &str, fields: &[(&str, &str)]) -> Self {
        self.submit(path, fields);
        self.form_token = self.page("/account").field("form_token");
        self
    }

    pub fn is_signed_in(&self) -> bool {
        self.get("/account").status == 200
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let cookies = self.cookies.borrow();
        let cookies = Vec::from_iter(cookies.iter().map(|(name, value)| format!("{name}={value}")));
        let request = CLIENT.request(method, format!("{}{path}", self.url));
        request.header("cookie", cookies.join("; ")).header("accept-language", self.languages)
    }

    pub fn send(&self, request: RequestBuilder) -> Seen {
        let response = request.send().unwrap();
        for line in response.headers().get_all("set-cookie") {
            let pair = line.to_str().unwrap().split(';').next().unwrap();
            let (name, value) = pair.split_once('=').unwrap();
            self.cookies.borrow_mut().insert(name.into(), value.into());
        }
        self.cookies.borrow_mut().retain(|_, value| !value.is_empty());
        let status = response.status().as_u16();
        Seen {
            status,
            headers: response.headers().clone(),
            bytes: response.bytes().unwrap().into(),
        }
    }

    pub fn get(&self, path: &str) -> Seen {
        self.send(self.request(Method::GET, path))
    }

    /// A page that must be there.
    #[track_caller]
    pub fn page(&self, path: &str) -> Seen {
        let seen = self.get(path);
        assert_eq!(seen.status, 200, "{path}: {}", seen.text());
        seen
    }

    /// A form with its token, not yet sent.
    pub fn form(
        &self,
        path: &str,
        fields: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> RequestBuilder {
        let mut body = url::form_urlencoded::Serializer::new(String::new());
        body.append_pair("form_token", &self.form_token).extend_pairs(fields);
        let request = self.request(Method::POST, path);
        request.header("content-type", "application/x-www-form-urlencoded").body(body.finish())
    }

    pub fn post(&self, path: &str, fields: &[(impl AsRef<str>, impl AsRef<str>)]) -> Seen {
        self.send(self.form(path, fields))
    }

    /// Sends a form that must be taken, and gives the page that it leads to.
    #[track_caller]
    pub fn submit(&self, path: &str, fields: &[(impl AsRef<str>, impl AsRef<str>)]) -> Seen {
        let seen = self.post(path, fields);
        assert_eq!(seen.status, 303, "{path}: {}", seen.text());
        self.page(seen.header("location"))
    }

    /// Sends a form with one file, in the field `file`.
    pub fn upload(&self, path: &str, fields: &[(&str, &str)], name: &str, bytes: &[u8]) -> Seen {
        const BOUNDARY: &str = "--------a-boundary";
        let part = |about: &str| {
            format!("--{BOUNDARY}\r\nContent-Disposition: form-data; {about}\r\n\r\n")
        };
        let mut body = Vec::new();
        for (field, value) in [("form_token", &*self.form_token)].iter().chain(fields) {
            body.extend(format!("{}{value}\r\n", part(&format!("name=\"{field}\""))).bytes());
        }
        body.extend(part(&format!("name=\"file\"; filename=\"{name}\"")).bytes());
        body.extend(bytes);
        body.extend(format!("\r\n--{BOUNDARY}--\r\n").bytes());
        let media_type = format!("multipart/form-data; boundary={BOUNDARY}");
        self.send(self.request(Method::POST, path).header("content-type", media_type).body(body))
    }
}

impl Seen {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Empty if it is not text.
    pub fn html(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    /// What a person reads, on one line.
    pub fn text(&self) -> String {
        static INLINE: LazyLock<Regex> = LazyLock::new(|| Regex::new("</?bdi[^>]*>").unwrap());
        static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").unwrap());
        let html = INLINE.replace_all(self.html(), "");
        let words = TAG.replace_all(&html, " ");
        html_escape::decode_html_entities(&Vec::from_iter(words.split_whitespace()).join(" "))
            .into()
    }

    #[track_caller]
    pub fn shows(&self, words: &str) -> &Self {
        assert!(self.text().contains(words), "{words:?} is not in: {}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&self, words: &str) -> &Self {
        assert!(!self.text().contains(words), "{words:?} is in: {}", self.text());
        self
    }

    /// The first group of each match in its HTML.
    pub fn find_all(&self, pattern: &str) -> Vec<String> {
        let pattern = Regex::new(pattern).unwrap();
        let found = pattern.captures_iter(self.html());
        found.map(|found| html_escape::decode_html_entities(&found[1]).into()).collect()
    }

    /// The value of its first input with this name.
    #[track_caller]
    pub fn field(&self, name: &str) -> String {
        let found = self.find_all(&format!(r#"name="{name}" value="([^"]*)""#));
        found.into_iter().next().unwrap_or_else(|| panic!("no field {name}: {}", self.html()))
    }

    /// What a browser would send of the last form on the page, if nothing were changed.
    pub fn last_form(&self) -> Form {
        let form = self.html().rsplit("<form ").next().unwrap().split("</form>").next().unwrap();
        let control = Regex::new(
            r#"(?s)<input [^>]*name="(\w+)" value="([^"]*)"|<textarea name="(\w+)"[^>]*>([^<]*)|<select name="(\w+)"(.*?)</select>"#,
        );
        let chosen = Regex::new(r#"value="([^"]*)" selected"#).unwrap();
        let control = control.unwrap();
        let read = |found: regex::Captures<'_>| {
            let (whole, [name, value]) = found.extract();
            let chosen = || chosen.captures(value).map_or("", |it| it.get(1).unwrap().as_str());
            let value = if whole.starts_with("<select") { chosen() } else { value };
            (name.to_owned(), html_escape::decode_html_entities(value).replace('\n', "\r\n"))
        };
        control.captures_iter(form).map(read).collect()
    }
}

/// The form with new values for the first fields that have these names.
pub fn changed(mut form: Form, changes: &[(&str, &str)]) -> Form {
    for (name, value) in changes {
        form.iter_mut().find(|(field, _)| field == name).unwrap().1 = (*value).into();
    }
    form
}
