//! Times a large import and a large form against their budgets, each beside a baseline, and how
//! long others wait during that import.
//!
//! `cargo bench --bench forms`. It fails if a median is over its budget.

use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jiff::tz::TimeZone;
use jobsheet::common::Now;
use jobsheet::formats::compile_form;
use jobsheet::forms::{Answer, Context, FilledForm};
use jobsheet::server::ServerFolder;
use rust_xlsxwriter::Workbook;

const JOBS: usize = 100_000;
const WRITE_WAIT: Duration = Duration::from_millis(500);
const QUESTIONS: usize = 500;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let within = [recompute(folder.path())?, import(folder.path())?, waits(folder.path())?];
    ensure!(within.iter().all(|&it| it), "over budget");
    Ok(())
}

/// The median time of each of two pieces of work, taken in turns.
fn race(
    rounds: usize,
    mut work: impl FnMut(usize) -> Result<()>,
    mut baseline: impl FnMut(usize) -> Result<()>,
) -> Result<[Duration; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..rounds {
        let start = Instant::now();
        work(round)?;
        times[0].push(start.elapsed());
        let start = Instant::now();
        baseline(round)?;
        times[1].push(start.elapsed());
    }
    Ok(times.map(|mut times| *times.select_nth_unstable(rounds / 2).1))
}

fn tell(what: &str, [time, base]: [Duration; 2], baseline: &str, budget: Duration) -> bool {
    let ratio = time.div_duration_f64(base);
    println!("{what}: {time:.2?} (budget {budget:?}), {ratio:.1} times {baseline} ({base:.2?})");
    time <= budget
}

/// Every question has a rule, and every rule hangs on the answer that changes.
fn recompute(folder: &Path) -> Result<bool> {
    let mut survey =
        "type,name,label,relevant,constraint,calculation\ndecimal,q0,First\n".to_owned();
    for n in 1..QUESTIONS {
        let before = n - 1;
        match n % 2 {
            0 => writeln!(
                survey,
                "decimal,q{n},Reading {n},${{q{before}}} > 0 and ${{q0}} < 999,. < 100"
            ),
            _ => writeln!(
                survey,
                "decimal,q{n},Scaled {n},,,\"round(${{q{before}}} * 1.5 + ${{q0}}, 1)\""
            ),
        }?;
    }
    let path = folder.join("form.csv");
    std::fs::write(&path, survey)?;
    let form = compile_form(&path, "large")?.form.into();
    let typed = (0..QUESTIONS).step_by(2).map(|n| (format!("q{n}"), Answer::from("12,5")));
    let now = Now::read().time();
    let context =
        Context { user: "a".into(), device: "d".into(), started: now, now, zone: TimeZone::UTC };
    let mut filled_form = FilledForm::new(form, typed.collect(), context);
    let Ok(finished) = filled_form.finish(&[]) else { anyhow::bail!("the form does not finish") };
    ensure!(finished.answers.len() == QUESTIONS, "some questions are hidden");

    let mut within = true;
    for (what, list) in [("one answer in 500", false), ("the same, and every row listed", true)] {
        let change = |round: usize| {
            ensure!(filled_form.set("q0", Answer::Text((round % 90 + 1).to_string())));
            black_box(list.then(|| filled_form.rows()));
            Ok(())
        };
        let save = |_| Ok(black_box(serde_json::to_vec(&finished.answers)).map(drop)?);
        let times = race(2001, change, save)?;
        within &= tell(what, times, "writing the answers as JSON", Duration::from_millis(1));
    }
    Ok(within)
}

fn import(folder: &Path) -> Result<bool> {
    let header = "number|title|technician|customer|address|phone|scheduled_at|asset|description";
    let job = |n: usize| {
        let (site, day) = (n % 20_000, n % 28 + 1);
        format!(
            "WO{n}|Service chiller {n}|tech{}|Customer {site}|{site} Quay Street, Leith|0131 {site}|\
             {day}/3/2027 09:30|CH-{site}|Check the oil and the strainer, and log the readings",
            n % 200
        )
    };
    let rows: Vec<String> = [header.into()].into_iter().chain((0..JOBS).map(job)).collect();
    let (mut book, mut text) = (Workbook::new(), csv::Writer::from_path(folder.join("jobs.csv"))?);
    let sheet = book.add_worksheet();
    for (index, row) in (0..).zip(&rows) {
        text.write_record(row.split('|'))?;
        sheet.write_row(index, 0, row.split('|'))?;
    }
    text.flush()?;
    book.save(folder.join("jobs.xlsx"))?;

    let mut within = true;
    for file in ["jobs.csv", "jobs.xlsx"] {
        let run = |round| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_jobsheet"));
            command.current_dir(folder).arg("--data-dir").arg(format!("{file}-{round}"));
            let output =
                command.args(["server", "import-jobs", file]).stderr(Stdio::null()).output()?;
            ensure!(output.stdout.starts_with(format!("jobs: {JOBS} new").as_bytes()));
            Ok(())
        };
        let times =
            race(3, run, |round| insert(&folder.join(format!("{file}-{round}.db")), &rows))?;
        let what = format!("{JOBS} jobs from {file}");
        within &= tell(&what, times, "inserting the lines into SQLite", Duration::from_secs(5));
    }
    Ok(within)
}

/// The longest that a reader and a writer wait while the sheets that `import` wrote go in.
fn waits(folder: &Path) -> Result<bool> {
    let parts: String = (0..JOBS).map(|n| format!("P-{n},Part {n}\n")).collect();
    std::fs::write(folder.join("parts.csv"), format!("sku,name\n{parts}"))?;
    let jobs = std::fs::read_to_string(folder.join("jobs.csv"))?;
    std::fs::write(folder.join("moved.csv"), jobs.replace("/3/2027", "/4/2027"))?;
    let data = folder.join("busy");
    let mut books = ServerFolder(&data).open_or_create()?;
    books.add_technician(&Now::read(), "bystander")?;

    let mut within = true;
    for arguments in [
        "import-jobs jobs.csv --dry-run",
        "import-jobs jobs.csv",
        "import-jobs moved.csv",
        "import-parts parts.csv",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jobsheet"));
        command.current_dir(folder).arg("--data-dir").arg(&data).arg("server");
        command.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
        let began = Instant::now();
        let mut import = command.spawn()?;
        let mut longest_read = Duration::ZERO;
        let mut longest_write = Duration::ZERO;
        while import.try_wait()?.is_none() {
            let start = Instant::now();
            black_box(books.technicians()?);
            longest_read = longest_read.max(start.elapsed());
            let start = Instant::now();
            books.set_suspended(&Now::read(), "bystander", false)?;
            longest_write = longest_write.max(start.elapsed());
            std::thread::sleep(Duration::from_millis(20));
        }
        ensure!(import.wait()?.success(), "{arguments} failed");
        println!(
            "during {arguments} ({:.2?}): the longest read {longest_read:.1?}, the longest write \
             {longest_write:.1?} (budget {WRITE_WAIT:?})",
            began.elapsed()
        );
        within &= longest_write <= WRITE_WAIT;
    }
    Ok(within)
}

fn insert(path: &Path, rows: &[String]) -> Result<()> {
    let db = rusqlite::Connection::open(path)?;
    db.execute_batch("BEGIN; CREATE TABLE jobs (line TEXT UNIQUE)")?;
    for row in rows {
        db.prepare_cached("INSERT INTO jobs VALUES (?)")?.execute([row])?;
    }
    Ok(db.execute_batch("COMMIT")?)
}
