//! Workbooks read as they look. `tests/fixtures/sheets/make.py` had LibreOffice save the files.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use jobsheet::formats::{Layout, compile_form, read_parts};
use jobsheet::forms::{Answers, FilledForm};
use jobsheet::work::{ImportedJob, OrderStatus};
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::sheets::{bad, jobs, read, refusal, when};
use crate::forms::{context, sent};
use crate::support::office::Server;
use crate::support::workbook::saved;

const WEEK: [&str; 4] = ["week.xlsx", "week.xls", "week.ods", "week.csv"];
const DEPOT: [&str; 3] = ["depot.xlsx", "depot.xls", "depot.ods"];

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/sheets", name].iter().collect()
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(fixture(name)).unwrap()
}

/// A workbook with a header and the job "1, Pump", to which `fill` adds.
fn xlsx(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["number", "title", "asset", "date", "time", "cost"]).unwrap();
    sheet.write_row(1, 0, ["1", "Pump"]).unwrap();
    fill(sheet);
    book.save_to_buffer().unwrap()
}

fn formatted(column: u16, number: f64, format: &str) -> impl FnOnce(&mut Worksheet) {
    let format = Format::new().set_num_format(format);
    move |sheet| _ = sheet.write_with_format(1, column, number, &format).unwrap()
}

fn zipped(files: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The workbook with some of its XML replaced, as another program would have written it.
fn rewritten(workbook: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut zip = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let file = |index| {
        let mut file = zip.by_index(index).unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().to_string(), text)
    };
    let count = ZipArchive::new(Cursor::new(workbook)).unwrap().len();
    let files = Vec::from_iter((0..count).map(file));
    assert!(files.iter().any(|(_, text)| text.contains(from)));
    zipped(files.into_iter().map(|(name, text)| (name, text.replace(from, to))))
}

/// An .ods file with a header and then these rows, in which `<c>` and `<r>` stand for the tags.
fn ods(rows: &str) -> Vec<u8> {
    let rows = format!("<r><c><p>number</p></c><c><p>title</p></c></r>{rows}");
    let tags = [("r", "table:table-row"), ("c", "table:table-cell"), ("p", "text:p")];
    let rows = tags.iter().fold(rows, |rows, (short, tag)| {
        rows.replace(&format!("<{short}>"), &format!("<{tag}>"))
            .replace(&format!("<{short} "), &format!("<{tag} "))
            .replace(&format!("</{short}>"), &format!("</{tag}>"))
    });
    let table = format!("<table:table table:name='Jobs'>{rows}</table:table>");
    zipped([("content.xml".into(), format!("<office:spreadsheet>{table}</office:spreadsheet>"))])
}

#[test]
fn every_format_of_one_workbook_reads_as_the_spreadsheet_shows_it() {
    let week = jobs(bytes("week.xlsx"));
    let row = |job: &ImportedJob| {
        let texts = [&job.address, &job.phone, &job.asset].map(|it| it.clone().unwrap()).join("|");
        format!("{}|{}|{texts}|{}", job.number, job.title, when(job).replace("2027-03-", ""))
    };
    assert_eq!(
        Vec::from_iter(week.iter().map(row)),
        [
            "000417|Café chiller|02139|01134960000|5012345678900|15 08:00 to 15 12:00",
            "WO-0018|Pump 6|02139-1234|(617) 555-0123|CH-7|02 22:00 to 03 06:00",
            "1002|Filter||||03",
            "1003|Fan||||04 09:20",
            "1004|Belt|||2.5|05 09:50",
        ]
    );
    assert_eq!(week[0].description.as_deref(), Some("Two  spaces,\nand two lines"));
    assert_eq!(week[1].duration_minutes, Some(Some(26 * 60)));
    assert_eq!(week[4].status, Some(OrderStatus::Finished));
    for name in WEEK {
        assert_eq!(jobs(bytes(name)), week, "{name}");
        let read = read(bytes(name));
        assert_eq!(
            (read.totals, read.rows[0].former_number.as_deref()),
            (1, Some("417")),
            "{name}"
        );
    }
}

#[test]
fn importing_one_format_after_another_changes_nothing() {
    let server = Server::stopped(&[]);
    let import = |name| server.run(&["import-jobs", fixture(name).to_str().unwrap()]);
    import("week.ods");
    let first = server.list("jobs");
    assert_eq!(first[0]["number"], "000417");
    for name in WEEK {
        assert!(import(name).contains("0 new, 0 updated"), "{name}");
        assert_eq!(server.list("jobs"), first, "{name}");
    }
}

#[test]
fn a_row_with_a_struck_out_cell_is_asked_about_unless_its_job_is_over() {
    for name in ["struck_out.xlsx", "struck_out.xls", "struck_out.ods"] {
        let read = read(bytes(name));
        let numbers = Vec::from_iter(read.rows.iter().map(|job| &*job.number));
        assert_eq!(numbers, ["1", "4", "5", "6", "7", "8", "9"], "{name}");
        let cells = Vec::from_iter(read.bad.iter().map(|row| row.detail.to_string()));
        assert!(cells[0].contains("A3") && cells[1].contains("C4"), "{name}: {cells:?}");
        assert!(read.bad.iter().all(|row| row.cause.to_string().contains("struck out")));
    }
}

#[test]
fn a_line_through_an_ods_column_is_through_its_cells_that_have_no_style() {
    let content = r#"<document>
        <style name="line"><text-properties text-line-through-style="solid"/></style>
        <spreadsheet><table name="Jobs">
            <table-column/><table-column default-cell-style-name="line"/>
            <table-row><table-cell><p>number</p></table-cell><table-cell><p>title</p></table-cell></table-row>
            <table-row><table-cell><p>1</p></table-cell><table-cell><p>Pump</p></table-cell></table-row>
            <table-row><table-cell><p>2</p></table-cell><table-cell style-name="plain"><p>Fan</p></table-cell></table-row>
        </table></spreadsheet>
    </document>"#;
    let read = read(zipped([("content.xml".into(), content.into())]));
    assert_eq!(Vec::from_iter(read.rows.iter().map(|job| &*job.number)), ["2"]);
    assert!(read.bad[0].detail.to_string().contains("B2"));
}

#[test]
fn a_merged_cell_is_in_each_of_its_rows_and_hidden_rows_are_counted() {
    for name in DEPOT {
        let read = read(bytes(name));
        let row = |job: &ImportedJob| {
            format!("{} {} {}", job.number, job.customer.as_ref().unwrap(), when(job))
        };
        assert_eq!(
            Vec::from_iter(read.rows.iter().map(row)),
            ["2 Elm Court 2027-03-04", "3 Elm Court 2027-03-04", "4 Oak Farm none"],
            "{name}"
        );
        assert_eq!((read.hidden, read.bad), (2, vec![]), "{name}");
    }
    let filtered = xlsx(|sheet| _ = sheet.set_row_hidden(1).unwrap());
    assert!(refusal(filtered).starts_with("every row below the header is hidden"));
}

#[test]
fn a_catalogues_codes_keep_their_zeros_and_all_their_digits() {
    for name in DEPOT {
        let read = read_parts(&fixture(name), &Layout::default()).unwrap();
        let codes = Vec::from_iter(read.rows.iter().map(|part| [&*part.sku, &*part.barcode]));
        let expected = [["0042", "012345678905"], ["43", "5012345678900"], ["44", "5012345678917"]];
        assert_eq!((codes, read.hidden), (expected.into(), 1), "{name}");
    }
}

#[test]
fn a_number_reads_as_its_format_shows_it() {
    for (number, format, shown) in [
        (123456789012345.0, "0000000000000000", "0123456789012345"),
        (123456789.0, "000-00-0000", "123-45-6789"),
        (7.0, r"\A\-000", "A-007"),
        (417.0, r"0000\/\2\7", "0417/27"),
        (41727.0, "0000\"/\"00", "0417/27"),
        (0.0, "0;-0;;@", ""),
        (7.0, "\"Unit \"General", "Unit 7"),
        (2.5, "General\" kW\"", "2.5 kW"),
        (5550123.0, "[<=9999999]###-####;(###) ###-####", "555-0123"),
        (441134960000.0, r"\+00\ 000\ 000\ 0000", "+44 113 496 0000"),
        (1234.5, "_-£* #,##0.00_-;-£* #,##0.00_-", "£1,234.50"),
        (-3.0, "0.00;(0.00)", "(3.00)"),
        (0.5, "# ?/?", "1/2"),
        (46461.0, "d-mmm", "15-Mar"),
        (417.0, "@", "417"),
    ] {
        assert_eq!(jobs(xlsx(formatted(2, number, format)))[0].asset.as_deref(), Some(shown));
    }
    let fault = &bad(xlsx(formatted(2, 89441000304112345678.0, "0")))[0];
    assert!(fault.contains("the asset has lost digits") && fault.contains("cell C2"), "{fault}");
}

#[test]
fn a_date_or_a_time_is_not_rounded_by_its_format() {
    let due = |format| when(&jobs(xlsx(formatted(3, 46450.395833333, format)))[0]);
    for format in ["m/d/yy", "dd.mm.yyyy hh:mm", "mmm-yy", "General", "0"] {
        assert_eq!(due(format), "2027-03-04 09:30", "{format}");
    }
    let at_two = |format| {
        xlsx(|sheet| formatted(4, 2.0 / 24.0, format)(sheet.write(1, 3, "2027-03-04").unwrap()))
    };
    assert_eq!(when(&jobs(at_two("hh:mm"))[0]), "2027-03-04 02:00");
    assert!(bad(at_two("h:mm"))[0].contains("cell E2: \"2:00\""));
    for format in ["d/m/yy", "General"] {
        let book = xlsx(formatted(3, 44988.0, format));
        let mac = rewritten(&book, "<workbookPr ", "<workbookPr date1904=\"1\" ");
        assert_eq!(when(&jobs(mac)[0]), "2027-03-04");
    }
}

#[test]
fn a_formula_that_was_saved_without_its_result_is_named() {
    let formula = |column, formula: Formula| {
        xlsx(|sheet| _ = sheet.write_formula(1, column, formula).unwrap())
    };
    let stand_in = formula(2, Formula::new("=A2&B2"));
    for book in [
        rewritten(&stand_in, "</f><v>0</v>", "</f><v/>"),
        rewritten(&stand_in, "</f><v>0</v>", "</f>"),
    ] {
        assert_eq!(bad(book), bad(&stand_in));
    }
    let fault = &bad(&stand_in)[0];
    assert!(fault.contains("without its result") && fault.contains("cell C2"), "{fault}");
    assert!(bad(ods("<r><c><p>1</p></c><c table:formula='of:=A2'/></r>"))[0].contains("cell B2"));
    assert!(bad(bytes("uncalculated.xls"))[0].contains("cell B2"));

    let asset = |book| jobs(book).remove(0).asset.unwrap();
    assert_eq!(asset(rewritten(&stand_in, " fullCalcOnLoad=\"1\"", "")), "0");
    assert_eq!(asset(formula(2, Formula::new("=A2&B2").set_result("1Pump"))), "1Pump");
    assert_eq!(asset(formula(5, Formula::new("=A2*2"))), "", "nothing reads the cost");
}

#[test]
fn a_few_bytes_cannot_ask_for_much_memory() {
    let gap =
        "<r table:number-rows-repeated='1048000'><c table:number-columns-repeated='999'/></r>";
    let far = read(ods(&format!("{gap}<r><c><p>7</p></c><c><p>Fan</p></c></r>")));
    assert_eq!((far.rows[0].line, &*far.rows[0].title), (1_048_002, "Fan"));
    for rows in [
        "<r table:number-rows-repeated='1000000'><c table:number-columns-repeated='9'><p>x</p></c></r>",
        "<r table:number-rows-repeated='900000'><c><p>x</p></c></r>",
        "<r><c table:number-columns-repeated='4000000000'><p>x</p></c></r>",
        "<r><c><p>x<text:s text:c='4000000000'/>x</p></c></r>",
    ] {
        assert!(refusal(ods(rows)).starts_with("the workbook unpacks to too much"), "{rows}");
    }
    let tall = "<r><c table:number-rows-spanned='4000000000'><p>7</p></c><c><p>Fan</p></c></r>";
    assert_eq!(jobs(ods(tall)).len(), 1);
}

#[test]
fn a_file_that_is_no_whole_workbook_is_named_for_what_it_is() {
    for name in DEPOT {
        let whole = bytes(name);
        assert!(
            refusal(&whole[..whole.len() / 2]).starts_with("the workbook is damaged"),
            "{name}"
        );
    }
    assert!(refusal("<html><table><tr><td>number</td></tr>").starts_with("the file is a web page"));
    let other = zipped([("notes.txt".into(), "number,title".into())]);
    assert!(refusal(other).contains("save it as .xlsx, .ods or CSV"));
}

#[test]
fn a_form_shows_its_labels_keeps_its_values_whole_and_includes_hidden_rows() {
    for name in DEPOT {
        let form = compile_form(&fixture(name), "depot").unwrap().form;
        let choices = form.lists["load"].iter().map(|it| [&*it.name, &*it.label["default"]]);
        assert_eq!(Vec::from_iter(choices), [["007", "50%"], ["8", "100%"]], "{name}");
        let filled_form = FilledForm::new(form.into(), Answers::default(), context(0));
        let defaults = json!({"gap": 1234.125, "due": "2027-03-04", "load": "007"});
        assert_eq!(sent(&filled_form), defaults, "{name}");
    }
}

#[test]
fn a_forms_formula_with_no_result_is_named_where_it_matters() {
    let compile = |row, column| {
        let mut book = Workbook::new();
        let survey = book.add_worksheet().set_name("survey").unwrap();
        survey.write_row(0, 0, ["type", "name", "label", "author's notes"]).unwrap();
        survey.write_row(1, 0, ["text", "site", "Site"]).unwrap();
        survey.write_formula(row, column, "=B2").unwrap();
        let settings = book.add_worksheet().set_name("settings").unwrap();
        settings.write(0, 0, "form_title").unwrap().write_formula(1, 0, "=NOW()").unwrap();
        compile_form(&saved(book.save_to_buffer().unwrap()).1, "test")
    };
    let refusal = compile(1, 2).unwrap_err().to_string();
    assert!(refusal.contains("cell C2 is a formula that was saved without"), "{refusal}");
    let compiled = compile(1, 3).unwrap();
    assert_eq!(compiled.form.title, "test");
    assert!(compiled.warnings.iter().any(|warning| warning.cause.starts_with("cell A2")));
}
