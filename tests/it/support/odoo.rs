//! The Odoo that `odoo/lab` runs, through JSON-2 with its administrator's key.

use std::env;
use std::sync::Mutex;

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::blocking::Client;
use serde_json::{Value, json};

use crate::conformance::device::client_builder;

pub struct Odoo {
    pub url: String,
    key: String,
    http: Client,
}

impl Odoo {
    /// Only where `odoo/lab env` was read: `ODOO_URL` alone may name an Odoo that is in use.
    pub fn from_env() -> Option<Self> {
        env::var_os("ODOO_LAB")?;
        let (url, key) = (env::var("ODOO_URL").unwrap(), env::var("ODOO_API_KEY").unwrap());
        Some(Self { url, key, http: client_builder().build().unwrap() })
    }

    /// The result, or Odoo's words if it refuses. Any other failure panics.
    pub fn try_call(&self, model: &str, method: &str, arguments: Value) -> Result<Value, String> {
        let request = self.http.post(format!("{}/json/2/{model}/{method}", self.url));
        let response = request.bearer_auth(&self.key).json(&arguments).send().unwrap();
        let status = response.status().as_u16();
        let body: Value = response.json().unwrap();
        match status {
            200 => Ok(body),
            422 if body["name"] == "odoo.exceptions.UserError" => Err(body["message"].to_string()),
            _ => panic!("{model}.{method}: {status} {}", body["debug"].as_str().unwrap_or("")),
        }
    }

    #[track_caller]
    pub fn call(&self, model: &str, method: &str, arguments: Value) -> Value {
        self.try_call(model, method, arguments).unwrap()
    }

    /// The records that fit a domain, oldest first.
    pub fn read(&self, model: &str, domain: Value, fields: &[&str]) -> Vec<Value> {
        let arguments = json!({"domain": domain, "fields": fields, "order": "id", "load": null});
        serde_json::from_value(self.call(model, "search_read", arguments)).unwrap()
    }

    pub fn ids(&self, model: &str, domain: Value) -> Vec<Value> {
        serde_json::from_value(self.call(model, "search", json!({"domain": domain}))).unwrap()
    }

    /// The id of the one record that has this value.
    #[track_caller]
    pub fn id(&self, model: &str, field: &str, value: impl ToString) -> Value {
        let mut ids = self.ids(model, json!([[field, "=", value.to_string()]]));
        assert_eq!(ids.len(), 1, "{model} with {field} {}", value.to_string());
        ids.remove(0)
    }

    pub fn create(&self, model: &str, values: &[Value]) -> Vec<Value> {
        serde_json::from_value(self.call(model, "create", json!({"vals_list": values}))).unwrap()
    }

    pub fn write(&self, model: &str, id: &Value, values: Value) {
        self.call(model, "write", json!({"ids": [id], "vals": values}));
    }

    /// The id of a record with the values in `key`, which is made with `more` if there is none.
    pub fn ensure(&self, model: &str, key: Value, mut more: Value) -> Value {
        static ALONE: Mutex<()> = Mutex::new(());
        let _alone = ALONE.lock();
        let key = key.as_object().unwrap();
        let domain = key.iter().map(|(field, value)| json!([field, "=", value])).collect();
        self.ids(model, domain).pop().unwrap_or_else(|| {
            more.as_object_mut().unwrap().extend(key.clone());
            self.create(model, &[more]).remove(0)
        })
    }

    /// Runs the scheduled action that emails customers' copies.
    pub fn send_copies(&self) {
        static ALONE: Mutex<()> = Mutex::new(());
        let _alone = ALONE.lock();
        let action = self.id("ir.cron", "code", "model._send_due()");
        assert_eq!(self.call("ir.cron", "method_direct_trigger", json!({"ids": [action]})), true);
    }

    /// The bytes of a file that a terminal attached, as Odoo has stored them.
    pub fn file(&self, id: impl ToString) -> Option<Vec<u8>> {
        let named = json!([["uuid", "=", id.to_string()]]);
        let file = self.read("jobsheet.file", named, &["attachment_id"]).pop()?;
        let stored =
            self.read("ir.attachment", json!([["id", "=", file["attachment_id"]]]), &["datas"]);
        Some(BASE64_STANDARD.decode(stored[0]["datas"].as_str().unwrap()).unwrap())
    }
}
