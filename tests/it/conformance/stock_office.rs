//! What the suite needs of an office that keeps van stock. Every method panics if it fails.

use std::collections::BTreeMap;

use jobsheet::common::{CommandId, Now};
use jobsheet::server::{RequestScope, Settlement, StockFilter};
use jobsheet::work::{PartOutcome, Quantity};
use serde_json::{Value, json};

use super::builtin::BuiltIn;
use super::odoo::typed;
use crate::support::odoo::Odoo;

pub trait StockOffice {
    /// Whether this server can keep stock at all.
    fn keeps_stock(&self) -> bool;
    /// Enters a count, and gives the technician a van if they have none.
    fn set_stock(&self, technician: &str, sku: &str, quantity: &str);
    /// Stops keeping a part.
    fn remove_stock(&self, technician: &str, sku: &str);
    /// Each quantity as text, by SKU.
    fn stock(&self, technician: &str) -> BTreeMap<String, String>;
    /// The SKU and reason of each stock entry in review, oldest first.
    fn discrepancies(&self, technician: &str) -> Vec<(String, String)>;
    /// Settles the oldest of those.
    fn settle(&self, technician: &str, settlement: Settlement);
    /// The requests that have no answer yet.
    fn part_requests(&self, technician: &str) -> Vec<CommandId>;
    /// False if the server will not let the office do that.
    fn answer_part_request(&self, id: CommandId, outcome: PartOutcome, note: &str) -> bool;
}

fn of(technician: &str) -> StockFilter {
    StockFilter { technician: Some(technician.into()), sku: None }
}

impl StockOffice for BuiltIn {
    fn keeps_stock(&self) -> bool {
        true
    }

    fn set_stock(&self, technician: &str, sku: &str, quantity: &str) {
        let quantity = quantity.parse().unwrap();
        self.database().set_stock(&Now::read(), technician, sku, quantity).unwrap();
    }

    fn remove_stock(&self, technician: &str, sku: &str) {
        self.database().remove_stock(&Now::read(), technician, sku).unwrap();
    }

    fn stock(&self, technician: &str) -> BTreeMap<String, String> {
        let lines = self.database().stock(&of(technician)).unwrap();
        lines.into_iter().map(|line| (line.sku, line.quantity.to_string())).collect()
    }

    fn discrepancies(&self, technician: &str) -> Vec<(String, String)> {
        let entries = self.database().discrepancies(&of(technician)).unwrap();
        entries.into_iter().map(|it| (it.stock_move.sku, it.reason.to_string())).collect()
    }

    fn settle(&self, technician: &str, settlement: Settlement) {
        let id = self.database().discrepancies(&of(technician)).unwrap()[0].stock_move.id;
        self.database().settle_discrepancy(&Now::read(), id, settlement).unwrap();
    }

    fn part_requests(&self, technician: &str) -> Vec<CommandId> {
        let open = self.database().part_requests(&of(technician), RequestScope::Open).unwrap();
        open.iter().map(|request| request.id).collect()
    }

    fn answer_part_request(&self, id: CommandId, outcome: PartOutcome, note: &str) -> bool {
        self.database().answer_part_request(&Now::read(), id, outcome, note).is_ok()
    }
}

impl StockOffice for Odoo {
    fn keeps_stock(&self) -> bool {
        let bridge = json!([["name", "=", "jobsheet_stock"], ["state", "=", "installed"]]);
        !self.ids("ir.module.module", bridge).is_empty()
    }

    fn set_stock(&self, technician: &str, sku: &str, quantity: &str) {
        let worker = self.id("fsm.person", "name", technician);
        self.call("fsm.person", "action_jobsheet_create_van", json!({"ids": [worker]}));
        let tracked = json!({"name": sku, "is_storable": true});
        let count = json!({
            "product_id": self.ensure("product.product", json!({"default_code": sku}), tracked),
            "location_id": self.van(technician),
            "inventory_quantity": quantity.parse::<Quantity>().unwrap(),
        });
        let arguments = json!({"vals_list": [count], "context": {"inventory_mode": true}});
        let ids = self.call("stock.quant", "create", arguments);
        self.call("stock.quant", "action_apply_inventory", json!({"ids": ids}));
    }

    fn remove_stock(&self, _: &str, sku: &str) {
        let product = self.id("product.product", "default_code", sku);
        self.write("product.product", &product, json!({"active": false}));
    }

    fn stock(&self, technician: &str) -> BTreeMap<String, String> {
        let van = self.van(technician);
        let arguments = json!({
            "domain": [
                "|",
                ["stock_move_ids.location_id", "=", van],
                ["stock_move_ids.location_dest_id", "=", van],
            ],
            "fields": ["default_code", "qty_available"],
            "context": {"location": van},
        });
        let products = self.call("product.product", "search_read", arguments);
        let line = |product: &Value| {
            let quantity: Quantity = typed(&product["qty_available"]);
            (typed(&product["default_code"]), quantity.to_string())
        };
        products.as_array().unwrap().iter().map(line).collect()
    }

    fn discrepancies(&self, technician: &str) -> Vec<(String, String)> {
        let entries = self.read(DISCREPANCY, in_review(technician), &["product_id", "reason"]);
        let entry = |entry: &Value| {
            let product = json!([["id", "=", entry["product_id"]]]);
            let product = &self.read("product.product", product, &["default_code"])[0];
            (typed(&product["default_code"]), typed(&entry["reason"]))
        };
        entries.iter().map(entry).collect()
    }

    fn settle(&self, technician: &str, settlement: Settlement) {
        let id = &self.read(DISCREPANCY, in_review(technician), &["id"])[0]["id"];
        let method = match settlement {
            Settlement::Stands => "action_dismiss",
            Settlement::AlreadyCounted => "action_already_counted",
        };
        self.call(DISCREPANCY, method, json!({"ids": [id]}));
    }

    fn part_requests(&self, technician: &str) -> Vec<CommandId> {
        let open = json!([["user_id.login", "=", technician], ["state", "=", "open"]]);
        self.read(REQUEST, open, &["uuid"]).iter().map(|it| typed(&it["uuid"])).collect()
    }

    fn answer_part_request(&self, id: CommandId, outcome: PartOutcome, note: &str) -> bool {
        let request = self.id(REQUEST, "uuid", id);
        if !note.is_empty() {
            self.write(REQUEST, &request, json!({"answer": note}));
        }
        let method = match outcome {
            PartOutcome::Supplied => "action_supply",
            PartOutcome::Declined => "action_decline",
        };
        self.try_call(REQUEST, method, json!({"ids": [request]})).is_ok()
    }
}

const DISCREPANCY: &str = "jobsheet.stock.discrepancy";
const REQUEST: &str = "jobsheet.part.request";

impl Odoo {
    fn van(&self, technician: &str) -> Value {
        let worker = json!([["name", "=", technician]]);
        self.read("fsm.person", worker, &["jobsheet_van_id"])[0]["jobsheet_van_id"].take()
    }
}

fn in_review(technician: &str) -> Value {
    json!([["user_id.login", "=", technician], ["reason", "!=", false]])
}
