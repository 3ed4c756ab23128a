//! The pages and the customer's copy in Arabic. All of this firm's data is Arabic too, so any
//! English on a page is the program's.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use jobsheet::language::{Language, Phrase};
use jobsheet::server::{Access, ROUTES};
use jobsheet::work::Urgency;
use regex::Regex;
use reqwest::Method;
use serde_json::json;

use super::visitor::{Seen, Visitor, changed};
use crate::support::device::Device;
use crate::support::mail::MailServer;
use crate::support::office::Server;
use crate::support::photos::placed_photo;

const TECHNICIAN: &str = "سلمى";
const FORM: &str = "\
survey,,,,
,type,name,label::English (en),label::Arabic (ar)
,acknowledge,isolated,Power is off,فصلت الكهرباء
,select_one state,coil,Coil,الملف
choices,,,,
,list_name,name,label::English (en),label::Arabic (ar)
,state,poor,Poor,سيئ
settings,,,,
,form_title,,,
,صيانة المبرد,,,
";
const JOBS: &str = "\
number,title,technician,customer,address,scheduled_at,priority,form,duration
101,صيانة المبرد,سلمى,فندق الميناء,شارع البحر,2026-03-02 08:00-10:00,عاجل,مبرد,1:30
102,باب الغرفة,سلمى,مخبز الريف,حي النخيل,2026-03-02,,,
103,تركيب مكيف,سلمى; عمر,عيادة الشفاء,طريق المطار,2026-03-03 09:00,,,
104,فحص تسرب,سلمى,مطعم الشام,السوق,,,,
105,عرض سعر,,مخبز الريف,حي النخيل,2026-03-04,,,
";

/// Job 101 has an amended report on a form, 102 an amended plain one, and 103 one that is in review.
fn firm_at_work() -> (Server, Visitor) {
    let server = Server::start();
    fs::write(server.path("form.csv"), FORM).unwrap();
    fs::write(server.path("parts.csv"), "sku,name\n42,سير مروحة\n").unwrap();
    server.run(&["settings", "--firm-name", "الشمال للتبريد", "--time-zone", "UTC"]);
    server.run(&["add-form", "form.csv", "--name", "مبرد"]);
    server.import(JOBS);
    server.run(&["import-parts", "parts.csv"]);
    server.run(&["set-stock", TECHNICIAN, "42", "1"]);
    server.run(&["add-token", "الرواتب"]);

    let device = Device::enrolled(&server, server.url(), TECHNICIAN);
    device.run(&["sync"]);
    let photo = device.path("صورة.jpg");
    fs::write(&photo, placed_photo()).unwrap();
    let send = |arguments: &[&str], report: serde_json::Value| {
        let file = device.path("report.json");
        fs::write(&file, report.to_string()).unwrap();
        device.run(&[arguments, &["--file", file.to_str().unwrap()]].concat());
    };
    let mut report = json!({
        "outcome": "completed",
        "answers": {"isolated": true, "coil": "poor"},
        "customer_notes": "نظف الملف",
        "parts": [{"sku": "42", "name": "سير مروحة", "quantity": 2}],
        "time": {"travel_minutes": 20, "work_minutes": 95},
        "sign_off": {"signed": {"name": "المدير المناوب"}},
    });
    device.run(&["note", "101", "لا مفتاح للسطح"]);
    send(&["report", "101"], report.clone());
    let attach = format!("--attach=photos={}", photo.display());
    send(&["report", "102"], json!({"outcome": "needs_return"}));
    device.run(&["decline", "104", "--reason", "الكاشف معطل"]);
    device.run(&["sync"]);
    report["outcome"] = "needs_return".into();
    send(&["report", "101", "--amend", "--reason", "بقي عمل"], report);
    send(
        &["report", "102", "--amend", "--reason", "صورة", &attach],
        json!({"outcome": "needs_return"}),
    );
    server.run(&["edit-job", "103", "--description", "لا تشغل الوحدة", "--duration", "2:00"]);
    send(&["report", "103"], json!({"outcome": "completed"}));
    device.exits(4, &["sync"]);
    server.run(&["repeat-job", "105", "--every", "2 years"]);

    let mut admin = Visitor::new(&server, "دانة", "admin");
    admin.languages = "ar-SA,ar;q=0.9,en;q=0.8";
    (server, admin)
}

/// The Latin words that a reader or a screen reader meets, apart from commands, keys and names of
/// formats.
#[track_caller]
fn assert_no_english(seen: &Seen, place: &str) {
    const NAMES: &str = r"(?x) XLSForm | CSV | XLSX? | ODS | PDF | (START)?TLS | UTC | English
        | Asia/Riyadh | Africa/Cairo | \S*example\.com\S* | \.jpg
        | utf-8 | windows-\d+ | macintosh | shift_jis | gbk | big5 | euc-kr";
    let pattern = |source: &str| Regex::new(source).unwrap();
    assert!(seen.html().contains(r#"<html lang="ar" dir="rtl">"#), "{place}: {}", seen.html());
    let misplaced = pattern(r#"="[^"]*<bdi|<(title|option)[^>]*>[^<]*<bdi"#).find(seen.html());
    assert_eq!(misplaced, None, "{place}");

    let spoken = r#"(?:aria-label|title|alt|placeholder|data-label|data-confirm)="([^"]*)""#;
    let unread = pattern(r"(?s)<style>.*?</style>|<(code|kbd)\b.*?</(code|kbd)>|</?bdi[^>]*>");
    let text =
        pattern("<[^>]*>").replace_all(&unread.replace_all(seen.html(), ""), " ").to_string();
    let text =
        format!("{} {}", html_escape::decode_html_entities(&text), seen.find_all(spoken).join(" "));
    let text = pattern(NAMES).replace_all(&text, "").to_string();
    let latin = pattern("[A-Za-z][A-Za-z -]*");
    let english = Vec::from_iter(latin.find_iter(&text).map(|found| found.as_str()));
    assert!(english.is_empty(), "{place}: {english:?}");
}

#[test]
fn no_page_holds_english() {
    const NOT_PAGES: [&str; 6] =
        ["/sign-in", "/known-customers", "/export", "/logo", "/files/{file}", "/assets/{name}"];
    let (server, admin) = firm_at_work();
    server.run(&["settings", "--copy-language", "ar"]);
    server.run(&["copy", "101", "--to", "ann@example.com"]);
    let entry = admin.page("/review").find_all(r#"href="/review/([^"]+)""#).remove(0);
    let reports = admin.page("/reports").find_all(r#"href="/reports/([^/]+)/copy""#);
    assert_eq!(reports.len(), 2);
    let link = server.run(&["add-user", "ياسر", "--role", "viewer"]);

    let pages =
        ROUTES.iter().filter(|it| it.method == Method::GET && it.access != Access::ApiToken);
    let mut paths = Vec::new();
    for path in pages.map(|route| route.path).filter(|path| !NOT_PAGES.contains(path)) {
        let path = path.replace("{entry}", &entry).replace("/welcome/{link}", &link);
        for job in ["101", "102", "103", "104", "105"] {
            paths.extend(
                reports.iter().map(|it| path.replace("{job}", job).replace("{report}", it)),
            );
        }
    }
    paths.dedup();
    let others = ["/?day=2026-03-02", "/?day=2026-03-02&view=week", "/settings/erase?search=الريف"];
    for path in paths.iter().map(String::as_str).chain(others) {
        let mut seen = admin.page(path);
        // A terminal is named after its machine.
        let machine = server.list("devices")[0]["name"].as_str().unwrap().to_owned();
        seen.bytes = seen.html().replace(&format!("<bdi>{machine}</bdi>"), "").into();
        assert_no_english(&seen, path);
    }
    let mut stranger = Visitor::stranger(&server);
    stranger.languages = "ar";
    assert_no_english(&stranger.page("/sign-in"), "/sign-in");
    admin.page("/jobs/101").shows("فصلت الكهرباء موافق الملف سيئ");
}

#[test]
fn no_notice_refusal_or_preview_holds_english() {
    let (_server, admin) = firm_at_work();
    let forms: [(u16, &str, &[_]); 14] = [
        (303, "/new-job", &[("title", "مهمة"), ("number", "106")]),
        (303, "/jobs/103/messages", &[("text", "اتصل بنا")]),
        (303, "/jobs/102/repeat", &[("count", "2"), ("unit", "years")]),
        (303, "/technicians", &[("name", "خالد")]),
        (422, "/new-job", &[("title", "مهمة"), ("number", "106")]),
        (422, "/new-job", &[("title", "مهمة"), ("duration", "طويلة")]),
        (422, "/new-job", &[("title", "مهمة"), ("day", "غدا")]),
        (422, "/new-job", &[("title", "مهمة"), ("start", "08:00")]),
        (422, "/move", &[("to", "nobody")]),
        (404, "/jobs/999/messages", &[("text", "مرحبا")]),
        (422, "/jobs/103/messages", &[("text", "")]),
        (
            422,
            "/stock",
            &[("technician", "عمر"), ("sku", "7"), ("action", "count"), ("quantity", "1")],
        ),
        (422, "/settings/firm", &[("time_zone", "الرياض")]),
        (422, "/account", &[("password", "1"), ("password_again", "2")]),
    ];
    for (status, path, fields) in forms {
        let mut seen = admin.post(path, fields);
        assert_eq!(seen.status, status, "{path}: {}", seen.text());
        if status == 303 {
            let notice = admin.page("/account");
            assert!(notice.html().contains(r#"class="notice""#));
            seen = notice;
        }
        assert_no_english(&seen, path);
    }

    let sheet = "الرقم,الموضوع,الموعد,الفني,الطابق\n\
        104,فحص,2026-03-09 08:00,عمر,1\n201,,2026-03-09,,\n202,أ,قريبا,,\n203,ب,لاحقا,,\n";
    let columns = [
        ("column_number", "column:الرقم"),
        ("column_title", "column:الموضوع"),
        ("column_scheduled_at", "column:الموعد"),
        ("column_technician", "column:الفني"),
    ];
    let preview = admin.upload("/import", &columns, "jobs.csv", sheet.as_bytes());
    assert_no_english(preview.shows("صفان: تعذرت قراءة التاريخ"), "a preview");
    let unread = admin.upload("/import", &[], "jobs.csv", "أ,ب\n1,2\n".as_bytes());
    assert_no_english(unread.shows("اختر العمود"), "a sheet with unknown columns");
}

#[test]
fn the_browser_asks_for_a_language_and_a_choice_overrides_it() {
    let server = Server::start();
    let mut visitor = Visitor::stranger(&server);
    let language =
        |visitor: &Visitor| visitor.page("/sign-in").find_all("<html lang=\"(\\w+)").concat();
    for (asked, given) in [
        ("", "en"),
        ("fr", "en"),
        ("fr-FR, ar-EG;q=0.8, en;q=0.5", "ar"),
        ("ar;q=0.3, en-US;q=0.7", "en"),
        ("ar;q=0, *", "en"),
        ("ar, en", "ar"),
    ] {
        visitor.languages = asked;
        assert_eq!(language(&visitor), given, "{asked}");
    }
    let api = visitor.get("/api/v1/jobs?limit=0");
    assert!(api.html().is_ascii() && api.html().contains("token"), "{}", api.html());

    visitor.submit("/language", &[("language", "en"), ("back", "/sign-in")]).shows("Sign in");
    assert_eq!(language(&visitor), "en");
    assert_eq!(visitor.post("/language", &[("language", "xx")]).status, 422);
    let away = visitor.post("/language", &[("language", "ar"), ("back", "//example.com")]);
    assert_eq!(away.header("location"), "/");
}

#[test]
fn figures_are_read_in_arabic_digits_and_text_is_stored_as_it_is_typed() {
    let (server, admin) = firm_at_work();
    let typed =
        [("title", "المبرد ٣ (A-7)"), ("day", "٢٠٢٧/٣/٤"), ("start", "٩:٣٠"), ("duration", "١:١٥")];
    admin.submit("/jobs/104/edit", &changed(admin.page("/jobs/104/edit").last_form(), &typed));
    let form = admin.page("/jobs/104/edit");
    let stored = typed.map(|(name, _)| form.field(name));
    assert_eq!(stored, ["المبرد ٣ (A-7)", "2027-03-04", "09:30", "1:15"]);

    let count = [("technician", "عمر"), ("sku", "42"), ("action", "count"), ("quantity", "٢٫٥")];
    admin.submit("/stock", &count).shows("عند عمر الآن 2.5 من 42.");
    admin.submit("/jobs/104/repeat", &[("count", "١١"), ("unit", "months")]).shows("كل 11 شهرا");
    admin.submit("/settings/terminals", &[("retention_days", "٤٥"), ("device_storage_mb", "۹۰۰")]);
    assert!(server.run(&["settings"]).contains("900"));
    assert_eq!(admin.page("/settings").field("retention_days"), "45");
}

/// A header that is all in RFC 2047's Base64 words, or has plain words between them.
fn decoded(header: &str) -> String {
    let word = Regex::new(r"=\?utf-8\?b\?([^?]*)\?=").unwrap();
    let decode = |found: &regex::Captures<'_>| {
        String::from_utf8(BASE64_STANDARD.decode(&found[1]).unwrap()).unwrap()
    };
    word.replace_all(&header.replace("?= =?", "?==?"), decode).into()
}

#[test]
fn a_setting_chooses_the_language_of_the_email_which_holds_no_marks() {
    let (server, admin) = firm_at_work();
    let mail = MailServer::start();
    mail.use_for(&server);
    let report =
        admin.page("/reports?job=101").find_all(r#"href="(/reports/[^/]+/copy)""#).remove(0);
    admin.page(&report).shows("Job report 101").shows("Power is off OK Coil Poor");

    admin.submit("/settings/firm", &[("firm_name", "الشمال"), ("copy_language", "ar")]);
    admin.submit(&report, &[("to", "ann@example.com")]);
    let email = mail.wait_for("ann@example.com");
    assert_eq!(decoded(&email.header("Subject")), "تقرير المهمة 101: صيانة المبرد");
    let [text, html] = ["text/plain", "text/html"]
        .map(|kind| String::from_utf8(email.parts(kind).concat()).unwrap());
    assert!(text.contains("الملف: سيئ") && text.contains("عمل 1 س 35 د"), "{text}");
    assert!(!text.contains(|c: char| c.is_ascii_alphabetic()), "{text}");
    assert!(html.contains(r#"<div class="page" lang="ar" dir="rtl">"#));
    let is_mark = |c| matches!(c, '\u{200E}' | '\u{200F}' | '\u{2066}'..='\u{2069}');
    assert!(!text.contains(is_mark) && !html.contains(is_mark));
    assert_eq!(admin.post("/settings/firm", &[("copy_language", "xx")]).status, 422);
}

#[test]
fn the_priorities_that_the_form_offers_are_understood() {
    for language in Language::all() {
        let urgency = |id| Urgency::of(&language.write(&Phrase::message(id)));
        assert_ne!(urgency("office-priority-emergency"), Urgency::Routine, "{language}");
        assert_ne!(urgency("office-priority-high"), Urgency::Routine, "{language}");
        assert_eq!(urgency("office-priority-normal"), Urgency::Routine, "{language}");
    }
}
