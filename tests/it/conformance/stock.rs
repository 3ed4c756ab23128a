//! Van stock, and requests for parts.

use std::collections::BTreeMap;

use jobsheet::server::Settlement;
use jobsheet::work::{NO_RECORD, PartAnswer, PartOutcome, Ruling, StockChanges};
use serde_json::{Value, json};

use super::device::{id_of, with};
use super::office::{Change, JobSpec};
use super::{Scene, newcomer, unique};

const BEFORE_ANY_COUNT: &str = "2001-01-01T09:00:00Z";
const AFTER_ANY_COUNT: &str = "2099-01-01T09:00:00Z";

/// A scene whose technician has pulled a van with five of one part.
struct Stocked {
    scene: Scene,
    sku: String,
}

impl Stocked {
    /// `None` on a server that keeps no stock.
    fn new() -> Option<Self> {
        let mut stocked = Self { scene: Scene::new(), sku: unique("P") };
        if !stocked.scene.office.keeps_stock() {
            return None;
        }
        stocked.count("5");
        assert_eq!(stocked.pull(), json!({"quantities": {&stocked.sku: 5}}));
        Some(stocked)
    }

    fn count(&self, quantity: &str) {
        self.scene.office.set_stock(&self.scene.device.technician, &self.sku, quantity);
    }

    fn parts(&self, quantity: f64) -> Value {
        json!([{"sku": self.sku, "name": "Belt", "quantity": quantity}])
    }

    /// A report that leaves the job open.
    fn report(&self, quantity: f64, made_at: &str) -> Value {
        let fields = json!({"outcome": "needs_return", "parts": self.parts(quantity)});
        with(&self.scene.device.report(self.scene.job, fields), json!({"made_at": made_at}))
    }

    fn accept(&self, quantity: f64, made_at: &str) -> Value {
        let report = self.report(quantity, made_at);
        self.scene.device.expect(&report, "accepted");
        report
    }

    /// What the next reply says of the van.
    fn pull(&mut self) -> Value {
        json!(self.scene.device.page(5_000).changes.stock)
    }

    /// What a reply says after this report has left this much.
    fn after(&self, report: &Value, used: f64, left: f64) -> Value {
        let id = report["payload"]["report_id"].as_str().unwrap();
        let said = json!({"quantities": {&self.sku: left}, "reports": {id: {&self.sku: used}}});
        json!(serde_json::from_value::<StockChanges>(said).unwrap())
    }

    fn quantity(&self) -> String {
        self.scene.office.stock(&self.scene.device.technician)[&self.sku].clone()
    }

    fn reasons(&self) -> Vec<String> {
        let entries = self.scene.office.discrepancies(&self.scene.device.technician);
        assert!(entries.iter().all(|(sku, _)| *sku == self.sku), "{entries:?}");
        entries.into_iter().map(|(_, reason)| reason).collect()
    }

    fn settle(&self, settlement: Settlement) {
        self.scene.office.settle(&self.scene.device.technician, settlement);
    }
}

#[test]
fn a_report_moves_stock_once_however_often_it_comes() {
    let Some(mut van) = Stocked::new() else { return };
    let report = van.accept(1.5, AFTER_ANY_COUNT);
    van.scene.device.expect(&report, "accepted");
    van.scene.device.expect(&van.scene.device.again(&report, json!({})), "accepted");

    assert_eq!(van.quantity(), "3.5");
    assert_eq!(van.reasons(), [""; 0]);
    // The receipts came in replies with no changes, whose cursor was not kept.
    assert_eq!(van.pull(), van.after(&report, 1.5, 3.5));
    assert_eq!(van.pull(), Value::Null);
    assert_eq!(newcomer(&*van.scene.office).page(5_000).changes.stock, None);
}

#[test]
fn an_amendment_moves_only_the_difference() {
    let Some(mut van) = Stocked::new() else { return };
    let report = van.accept(2.0, AFTER_ANY_COUNT);
    let amend = |van: &Stocked, version, changes: Value| {
        let changes = with(&changes, json!({"reported_at": AFTER_ANY_COUNT}));
        let amendment = van.scene.device.amendment(&report, version, changes);
        van.scene.device.expect_all(&[(&amendment, "accepted"), (&amendment, "accepted")]);
    };
    amend(&van, 2, json!({"parts": van.parts(6.0)}));
    assert_eq!(van.pull(), van.after(&report, 6.0, -1.0));
    assert_eq!(van.reasons(), ["shortage"]);
    amend(&van, 3, json!({"parts": van.parts(0.5)}));
    assert_eq!(van.pull(), van.after(&report, 0.5, 4.5));
    assert_eq!(van.reasons(), [""; 0]);

    amend(&van, 4, json!({"parts": []}));
    let id = report["payload"]["report_id"].as_str().unwrap();
    assert_eq!(van.pull(), json!({"quantities": {&van.sku: 5}, "reports": {id: {}}}));
}

#[test]
fn a_quantity_comes_with_its_receipt_however_much_else_waits() {
    let Some(van) = Stocked::new() else { return };
    let Scene { office, device, .. } = &van.scene;
    office.add_jobs(&device.technician, &[JobSpec::typical(), JobSpec::typical()]);
    let report = van.report(2.0, AFTER_ANY_COUNT);
    let reply = device.sync(device.cursor.as_ref(), 1, &[&report]);
    assert!(reply.more);
    assert_eq!(json!(reply.changes.stock), van.after(&report, 2.0, 3.0));
}

#[test]
fn a_reply_with_no_changes_leaves_the_quantity_to_the_next() {
    let Some(mut van) = Stocked::new() else { return };
    van.count("7");
    assert_eq!(van.scene.device.page(0).changes.stock, None);
    assert_eq!(van.pull(), json!({"quantities": {&van.sku: 7}}));
}

#[test]
fn refused_work_moves_nothing_until_the_office_accepts_it() {
    let Some(mut van) = Stocked::new() else { return };
    van.scene.office.change_job(van.scene.job, Change::Description("Replace it.".into()));
    let dismissed = van.report(1.0, AFTER_ANY_COUNT);
    let accepted = van.report(2.0, AFTER_ANY_COUNT);
    for report in [&dismissed, &accepted] {
        van.scene.device.expect(report, "conflict work_changed");
    }
    assert!(van.scene.office.rule(id_of(&dismissed), Ruling::Dismissed, ""));
    assert_eq!(van.quantity(), "5");
    assert!(van.scene.office.rule(id_of(&accepted), Ruling::Accepted, ""));
    assert_eq!(van.pull(), van.after(&accepted, 2.0, 3.0));
}

#[test]
fn a_shortage_is_accepted_and_in_review_until_the_van_is_counted() {
    let Some(van) = Stocked::new() else { return };
    van.accept(7.0, AFTER_ANY_COUNT);
    assert_eq!(van.scene.office.reports(van.scene.job).len(), 1);
    assert_eq!(van.quantity(), "-2");
    assert_eq!(van.reasons(), ["shortage"]);
    van.count("0");
    assert_eq!(van.reasons(), [""; 0]);
}

#[test]
fn a_report_that_crosses_a_count_moves_stock_and_the_office_can_undo_that() {
    let Some(van) = Stocked::new() else { return };
    van.accept(2.0, BEFORE_ANY_COUNT);
    van.accept(1.0, BEFORE_ANY_COUNT);
    assert_eq!(van.quantity(), "2");
    assert_eq!(van.reasons(), ["crossed_count"; 2]);
    van.settle(Settlement::AlreadyCounted);
    van.settle(Settlement::Stands);
    assert_eq!(van.quantity(), "4");
    assert_eq!(van.reasons(), [""; 0]);
}

#[test]
fn parts_that_are_not_kept_move_nothing() {
    let Some(mut van) = Stocked::new() else { return };
    let Scene { office, device, job, .. } = &van.scene;
    let parts = json!([
        {"name": "Tape", "quantity": 3, "unit": "m"},
        {"sku": unique("P"), "name": "Bought on the way", "quantity": 1},
    ]);
    device.expect(&device.report(*job, json!({"parts": parts})), "accepted");
    assert_eq!(office.stock(&device.technician), BTreeMap::from([(van.sku.clone(), "5".into())]));
    assert_eq!(office.discrepancies(&device.technician), []);

    office.remove_stock(&device.technician, &van.sku);
    assert_eq!(van.pull()["removed"], json!([van.sku]));
}

#[test]
fn a_report_from_before_the_first_count_is_said_to_be_included() {
    let mut van = Stocked { scene: Scene::new(), sku: unique("P") };
    if !van.scene.office.keeps_stock() {
        return;
    }
    let report = van.accept(2.0, BEFORE_ANY_COUNT);
    assert_eq!(van.pull(), Value::Null);
    van.count("5");
    assert_eq!(van.pull(), van.after(&report, 2.0, 5.0));

    let changes = json!({"parts": van.parts(3.0), "reported_at": BEFORE_ANY_COUNT});
    let amendment = van.scene.device.amendment(&report, 2, changes);
    van.scene.device.expect(&amendment, "accepted");
    assert_eq!(van.quantity(), "4");
    assert_eq!(van.reasons(), ["crossed_count"]);
}

#[test]
fn a_request_is_listed_once_and_its_answer_reaches_its_technician_alone() {
    let Scene { office, mut device, .. } = Scene::new();
    let part = json!({"name": "Long ladder", "quantity": 1});
    let request = device.command("request_part", NO_RECORD, json!({"part": part}));
    device.expect_all(&[(&request, "accepted"), (&request, "accepted")]);
    let none = device.again(&request, json!({"part": {"quantity": 0}}));
    device.expect(&none, "rejected invalid");
    let id = id_of(&request);
    assert_eq!(office.part_requests(&device.technician), [id]);

    assert!(office.answer_part_request(id, PartOutcome::Declined, "Hire one"));
    assert!(!office.answer_part_request(id, PartOutcome::Supplied, ""));
    let answer =
        PartAnswer { command_id: id, outcome: PartOutcome::Declined, note: "Hire one".into() };
    assert_eq!(device.pull().part_answers, [answer]);
    assert_eq!(newcomer(&*office).pull().part_answers, []);
    assert_eq!(office.part_requests(&device.technician), []);
}

#[test]
fn a_request_moves_stock_only_when_it_is_supplied() {
    let Some(van) = Stocked::new() else { return };
    let Scene { office, device, .. } = &van.scene;
    van.accept(7.0, AFTER_ANY_COUNT);
    let request = device.command("request_part", NO_RECORD, json!({"part": van.parts(4.0)[0]}));
    device.expect(&request, "accepted");
    assert_eq!(van.quantity(), "-2");
    assert!(office.answer_part_request(id_of(&request), PartOutcome::Supplied, ""));
    assert_eq!(van.quantity(), "2");
    assert_eq!(van.reasons(), [""; 0]);
}
