//! What holds for any run of sheets and edits.

use crate::support::cases;
use jiff::civil::date;
use jobsheet::common::{Moment, Now};
use jobsheet::server::{Database, ImportOptions, JobSummary};
use jobsheet::work::{ImportedJob, OrderStatus, Schedule};

/// A row with few enough values that sheets often agree, differ and change back.
fn row(rng: &mut fastrand::Rng, number: usize, columns: u8) -> ImportedJob {
    let mut cell = |column: u8, values: &[&str]| {
        let value = rng.choice(values).unwrap().to_string();
        (columns >> column & 1 == 1).then_some(value)
    };
    let status = |word: String| word.parse::<OrderStatus>().unwrap();
    let day = |day: String| day.parse().ok().map(|day| Schedule::Day(date(2031, 3, day)));
    ImportedJob {
        number: format!("J-{number}"),
        title: "Service".into(),
        technicians: cell(0, &["amara", "ben", "amara ben", ""])
            .map(|names| names.split_whitespace().map(String::from).collect()),
        customer: cell(1, &["Mill", "Dairy"]),
        address: cell(2, &["Quay", "Dock"]),
        phone: cell(3, &["555 0100", "555 0200", ""]),
        email: cell(4, &["a@mill.example", "b@mill.example", ""]),
        schedule: cell(5, &["10", "11", ""]).map(day),
        status: cell(6, &["open", "open", "open", "finished", "cancelled"]).map(status),
        ..ImportedJob::default()
    }
}

/// What belongs to a job alone, and not to a contact that it may share.
fn own_fields(job: &JobSummary) -> impl PartialEq {
    (job.status, job.technicians.clone(), job.address.clone(), job.schedule)
}

#[test]
fn an_import_does_what_its_dry_run_says_and_no_sheets_last_version_changes_anything() {
    for seed in 0..cases(40) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut db = Database::in_memory(&Now::new(Moment::default(), seed.into())).unwrap();
        let kinds = [("master", 0..6), ("other", 3..9), ("move", 2..3)];
        let columns = [(); 3].map(|()| rng.u8(..));
        let mut last_versions = [const { None }; 3];
        for _ in 0..12 {
            let kind = rng.usize(..kinds.len());
            let (name, numbers) = kinds[kind].clone();
            let sheet = Vec::from_iter(numbers.map(|n| row(&mut rng, n, columns[kind])));
            let options = ImportOptions { sheet: name.into(), ..ImportOptions::default() };
            let import = |db: &mut Database, sheet: &[ImportedJob], options: &ImportOptions| {
                let plan = db.plan_jobs(sheet, options).unwrap();
                db.apply_jobs(&Now::read(), plan).unwrap()
            };

            let before = db.jobs().unwrap();
            let forecast = db.plan_jobs(&sheet, &options).unwrap().forecast();
            assert_eq!(import(&mut db, &sheet, &options), forecast, "seed {seed}");
            for (old, new) in before.iter().zip(db.jobs().unwrap()) {
                let is_listed = forecast
                    .jobs
                    .iter()
                    .any(|it| it.number == old.number && !it.changes.is_empty());
                assert!(is_listed || own_fields(old) == own_fields(&new), "seed {seed}: {new:?}");
            }
            last_versions[kind] = Some((sheet, options));

            let number = rng.usize(..9);
            let columns = rng.u8(..);
            let edit = ImportedJob { number: String::new(), ..row(&mut rng, number, columns) };
            let name = format!("J-{number}");
            if db.jobs().unwrap().iter().any(|job| job.number == name) {
                db.edit_job(&Now::read(), &name, &edit, &ImportOptions::default()).unwrap();
            }
            let settled = db.jobs().unwrap();
            for (sheet, options) in last_versions.iter().flatten() {
                let again = import(&mut db, sheet, options);
                assert!(db.jobs().unwrap() == settled, "seed {seed}: {again:?}");
            }
        }
    }
}
