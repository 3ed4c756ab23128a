//! A week of two technicians, against whichever server the conformance suite is pointed at.
//!
//! The screens run in this process, where the test keeps their clock. Each sync is the real program,
//! on the same store, over a link that the test can take down.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jobsheet::common::{FormId, JobRef, Now, Time};
use jobsheet::formats::sample_forms;
use jobsheet::forms::Form;
use jobsheet::netem::{Link, Profile, Signal, WITH_COMMANDS};
use jobsheet::tui::Message;
use jobsheet::work::{CataloguePart, Report};
use serde_json::json;
use url::Url;

use crate::conformance::hours_office::Worked;
use crate::conformance::office::{self, Change, JobSpec, Office};
use crate::conformance::unique;
use crate::screens::app::TestApp;
use crate::support::device::{Device, eventually};
use crate::support::odoo::Odoo;

const DAYS: [&str; 5] = ["Mon", "Tue", "Wed", "Thu", "Fri"];
const TITLES: [&str; 5] = ["Pipework", "Rooftop", "Lift", "Door", "Pump"];
const UNITS: [&str; 6] = ["RT-1", "RT-2", "RT-3", "RT-4", "RT-5", "RT-6"];

/// Attendance, travel and work in minutes, from Monday to Friday. The tape shows how each comes about.
const AMARAS_HOURS: [[u32; 3]; 5] =
    [[480, 30, 450], [480, 50, 420], [480, 0, 315], [570, 0, 75], [240, 0, 0]];
const BOS_WEDNESDAY: [u32; 3] = [255, 0, 240];
/// Each part with its unit, and what Amara's van has at the start and at the end.
const VAN: [[&str; 4]; 3] =
    [["pipe", "m", "20", "12.5"], ["filter", "", "8", "1"], ["belt", "", "1", "-1"]];

struct Terminal {
    technician: String,
    app: TestApp,
    device: Device,
}

struct Week {
    office: Box<dyn Office>,
    link: Link,
    /// It ends the names of parts and customers, which a shared server must not have seen before.
    run: String,
    /// A terminal doubts a clock that is behind the server's, so the week is next week.
    monday: Date,
    amara: Terminal,
    bo: Terminal,
    /// In the order of [`TITLES`].
    jobs: Vec<JobRef>,
}

impl Terminal {
    fn enrol(office: &dyn Office, url: &str, name: &str) -> Self {
        let technician = unique(name);
        office.add_technician(&technician);
        office.employ(&technician);
        let device = Device::blank();
        device.run(&["enroll", url, &office.invite(&technician)]);
        let app = TestApp::on_store(device.unlock().open().unwrap());
        Self { technician, app, device }
    }

    fn sync(&mut self) {
        self.device.run(&["sync", "--timeout", "60"]);
        self.app.tell(Message::Changed);
    }
}

/// In Odoo, a part that the van holds has the unit that Inventory counts it in.
fn add_product_in_metres(odoo: &Odoo, sku: &str) {
    let named = json!([["module", "=", "uom"], ["name", "=", "product_uom_meter"]]);
    let metre = &odoo.read("ir.model.data", named, &["res_id"])[0]["res_id"];
    let product = json!({"name": sku, "default_code": sku, "is_storable": true, "uom_id": metre});
    odoo.create("product.product", &[product]);
}

impl Week {
    fn dispatch() -> Self {
        let office = office::connect();
        office.mail_server();
        let url = Url::parse(&office.url()).unwrap();
        let link = Link::start(url.socket_addrs(|| None).unwrap()[0], Profile::CLEAR).unwrap();
        let [amara, bo] =
            ["amara", "bo"].map(|name| Terminal::enrol(&*office, &(link.url() + url.path()), name));
        let run = unique("");
        for [name, unit, quantity, _] in VAN {
            let sku = format!("{name}{run}");
            let part = CataloguePart::unlisted(&sku);
            office.add_part(&CataloguePart { sku: sku.clone(), unit: unit.into(), ..part });
            if let Some(odoo) = Odoo::from_env().filter(|_| unit == "m") {
                add_product_in_metres(&odoo, &sku);
            }
            office.set_stock(&amara.technician, &sku, quantity);
        }

        let sample =
            sample_forms().unwrap().into_iter().find(|form| form.name == "chiller_service");
        let form = Form { id: FormId(unique("v")), name: unique("chiller"), ..sample.unwrap() };
        office.publish_form(&form);
        let specs = TITLES.map(|title| JobSpec {
            title: title.into(),
            form: (title == "Rooftop").then(|| form.name.clone()),
            ..JobSpec::typical()
        });
        let jobs = office.add_jobs(&amara.technician, &specs);
        office.change_job(jobs[1], Change::Assets(UNITS.map(String::from).into()));
        let crew = vec![amara.technician.clone(), bo.technician.clone()];
        office.change_job(jobs[2], Change::Crew(crew));

        let today = Now::read().time().date(&TimeZone::UTC);
        let monday = today.nth_weekday(1, Weekday::Monday).unwrap();
        Self { office, link, run, monday, amara, bo, jobs }
    }

    /// A line that begins with `#>` is for the test, and any other is for the screens.
    fn play(&mut self, tape: &str) {
        let mut is_bos_turn = false;
        for line in tape.replace("$RUN", &self.run).lines() {
            let words = Vec::from_iter(line.split_whitespace());
            let terminal = if is_bos_turn { &mut self.bo } else { &mut self.amara };
            match words[..] {
                ["#>", "as", name] => is_bos_turn = name == "bo",
                ["#>", "sync"] => terminal.sync(),
                ["#>", "sync,", "losing", "a", "reply"] => {
                    self.link.lose_next_reply(WITH_COMMANDS).unwrap();
                    terminal.sync();
                }
                ["#>", "no", "signal"] => {
                    self.link.set_signal(Signal::Down).unwrap();
                    terminal.device.exits(3, &["sync"]);
                    self.link.set_signal(Signal::Up).unwrap();
                    terminal.app.tell(Message::Changed);
                }
                ["#>", day, time] => self.move_clocks_to(day, time),
                ["#>", ..] => panic!("cannot read {line}"),
                _ => _ = terminal.app.play(line),
            }
        }
    }

    fn move_clocks_to(&mut self, day: &str, time: &str) {
        let date = self.day(DAYS.iter().position(|name| *name == day).unwrap());
        let then = Time(format!("{date}T{time}Z").parse().unwrap());
        for Terminal { app, .. } in [&mut self.amara, &mut self.bo] {
            let span = then.since(app.now().time());
            app.pass(span);
        }
    }

    fn day(&self, index: usize) -> Date {
        self.monday + (index as i32).days()
    }

    /// The office's timesheet and the technician's own must both be this, and all confirmed.
    fn assert_hours(&self, terminal: &Terminal, expected: BTreeMap<Date, [u32; 3]>) {
        let worked = |(&date, &[attendance, travel, work]): (&Date, &[u32; 3])| {
            (date, Worked::minutes(attendance, travel, work))
        };
        let at_office = self.office.timesheet(&terminal.technician);
        assert_eq!(at_office, BTreeMap::from_iter(expected.iter().map(worked)));

        let own = terminal.device.list("timesheet").into_iter().map(|day| {
            assert_eq!((&day["unconfirmed"], &day["doubtful"]), (&json!(null), &json!(false)));
            let minutes = ["attendance", "travel", "work"].map(|it| &day[format!("{it}_minutes")]);
            json!([day["date"], minutes])
        });
        assert_eq!(json!(Vec::from_iter(own)), json!(Vec::from_iter(expected)));
    }

    fn assert_reports(&self) {
        let only = |job| <[Report; 1]>::try_from(self.office.reports(job)).unwrap()[0].clone();
        let parts = |job: &JobRef| {
            let used = only(*job).parts.into_iter().map(|it| format!("{} {}", it.quantity, it.sku));
            Vec::from_iter(used).join(", ").replace(&self.run, "")
        };
        let expected = ["7.5 pipe", "6 filter", "", "1 filter", "2 belt"];
        assert_eq!(Vec::from_iter(self.jobs.iter().map(parts)), expected);
        let units = json!(only(self.jobs[1]).answers)["job_assets"].as_array().unwrap().clone();
        let drops = units.iter().map(|unit| json!([unit["job_asset"], unit["drop"]]));
        assert_eq!(json!(Vec::from_iter(drops)), json!(Vec::from_iter(UNITS.iter().zip(4..))));
        for terminal in [&self.amara, &self.bo] {
            assert_eq!(self.office.review(&terminal.technician), []);
            assert_eq!(terminal.device.json(&["outbox"]), json!([]));
        }
    }

    fn assert_stock(&self) {
        let technician = &self.amara.technician;
        let sku = |name: &str| format!("{name}{}", self.run);
        let left = BTreeMap::from(VAN.map(|[name, .., left]| (sku(name), left.to_owned())));
        assert_eq!(self.office.stock(technician), left);
        assert_eq!(self.office.discrepancies(technician), [(sku("belt"), "shortage".into())]);

        let shown = self.amara.device.list("stock").into_iter().map(|line| {
            assert_eq!(line["waiting"], 0);
            (line["sku"].as_str().unwrap().to_owned(), line["confirmed"].to_string())
        });
        assert_eq!(BTreeMap::from_iter(shown), left);
    }

    fn assert_copies(&self) {
        let taken = |name: &str| {
            self.office.mail_server().taken(&format!("{name}{}@example.com", self.run))
        };
        let names = ["pipework", "rooftop", "door", "pump"];
        eventually("every copy", || {
            self.office.send_mail();
            names.iter().all(|name| !taken(name).is_empty()).then_some(())
        });
        self.office.send_mail();
        assert_eq!(names.map(|name| taken(name).len()), [1; 4]);
    }
}

#[test]
fn a_week_ends_with_the_hours_parts_stock_and_copies_that_were_worked_out() {
    let mut week = Week::dispatch();
    let tape = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/tapes/week.tape");
    week.play(&fs::read_to_string(tape).unwrap());

    week.assert_hours(&week.amara, (0..).map(|index| week.day(index)).zip(AMARAS_HOURS).collect());
    week.assert_hours(&week.bo, [(week.day(2), BOS_WEDNESDAY)].into());
    week.assert_reports();
    week.assert_stock();
    week.assert_copies();
}
