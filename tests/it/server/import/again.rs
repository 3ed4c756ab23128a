//! What a second job sheet does to the jobs of the first.

use jobsheet::common::Now;
use jobsheet::server::{Database, Error, ImportMode, ImportOptions, ImportSummary};
use jobsheet::work::{ContactField, ImportedJob, JobStatus};

fn order(number: &str, technician: &str) -> ImportedJob {
    ImportedJob {
        number: number.into(),
        title: "Service".into(),
        technicians: Some(vec![technician.into()]),
        customer: Some("Hill Farm".into()),
        address: Some("Top Road".into()),
        phone: Some("555 0100".into()),
        ..ImportedJob::default()
    }
}

fn import(db: &mut Database, orders: &[ImportedJob]) -> [usize; 3] {
    let ImportSummary { created, updated, unchanged, .. } =
        db.import_jobs(&Now::read(), orders).unwrap();
    [created, updated, unchanged]
}

#[test]
fn importing_again_undoes_no_decision_and_no_correction() {
    let mut db = Database::in_memory(&Now::read()).unwrap();
    let mut sheet = vec![order("J-1", "Amara"), order("J-2", "amara"), order("J-3", "bo")];
    assert_eq!(import(&mut db, &sheet), [3, 0, 0]);
    assert_eq!((db.technicians().unwrap().len(), db.contacts().unwrap().len()), (2, 1));

    db.cancel(&Now::read(), "J-1").unwrap();
    db.assign(&Now::read(), "J-2", "BO").unwrap();
    let corrections =
        [(ContactField::Name, "Hill Dairy".into()), (ContactField::Phone, "555 0199".into())];
    let contact = db.contacts().unwrap()[0].id;
    db.edit_contact(&Now::read(), contact, &corrections).unwrap();
    let decided = db.jobs().unwrap();
    assert_eq!(import(&mut db, &sheet), [0, 0, 3]);
    assert_eq!(db.jobs().unwrap(), decided);

    sheet.iter_mut().for_each(|order| order.title = "Repair".into());
    sheet.push(order("J-4", "bo"));
    assert_eq!(import(&mut db, &sheet), [1, 3, 0]);
    let jobs = db.jobs().unwrap();
    assert_eq!(
        (jobs[0].status, &*jobs[0].title, &*jobs[1].technician),
        (JobStatus::Cancelled, "Repair", "bo")
    );
    assert_eq!((jobs[3].contact, &*jobs[3].phone), (Some(contact), "555 0199"));
}

#[test]
fn what_a_sheet_says_differently_is_applied_and_what_it_leaves_out_stays() {
    let mut db = Database::in_memory(&Now::read()).unwrap();
    import(&mut db, &[ImportedJob { asset: Some("CH-1".into()), ..order("J-1", "amara") }]);
    let revised = ImportedJob {
        customer: None,
        address: None,
        phone: Some("555 0101".into()),
        ..order("J-1", "bo")
    };
    assert_eq!(import(&mut db, &[revised]), [0, 1, 0]);
    let job = db.jobs().unwrap().remove(0);
    assert_eq!(
        [job.technician, job.asset, job.customer, job.phone],
        ["bo", "CH-1", "Hill Farm", "555 0101"]
    );
}

#[test]
fn jobs_at_one_site_each_keep_the_phone_number_of_their_own_row() {
    let mut db = Database::in_memory(&Now::read()).unwrap();
    let phones = ["555 0100", "555 0200", "555 0100", "555 0200"];
    let row = |(n, phone): (usize, &str)| ImportedJob {
        phone: Some(phone.into()),
        ..order(&format!("J-{n}"), "amara")
    };
    let sheet = Vec::from_iter(phones.into_iter().enumerate().map(row));
    for counts in [[4, 0, 0], [0, 0, 4]] {
        assert_eq!(import(&mut db, &sheet), counts);
        assert_eq!(Vec::from_iter(db.jobs().unwrap().into_iter().map(|job| job.phone)), phones);
        assert_eq!(db.contacts().unwrap().len(), 2);
    }

    let mut sheet = sheet;
    sheet[0].phone = Some("555 0300".into());
    assert_eq!(import(&mut db, &sheet), [0, 1, 3]);
    let now = Vec::from_iter(db.jobs().unwrap().into_iter().map(|job| job.phone));
    assert_eq!(now, ["555 0300", phones[1], phones[2], phones[3]]);
}

#[test]
fn a_dry_run_and_a_sheet_with_bad_rows_leave_nothing() {
    let mut db = Database::in_memory(&Now::read()).unwrap();
    let dry_run = ImportMode { dry_run: true, ..ImportMode::default() };
    let rehearsed = db
        .import_job_rows(
            &Now::read(),
            &[order("J-1", "amara")],
            Vec::new(),
            &ImportOptions::default(),
            dry_run,
        )
        .unwrap();
    assert_eq!((rehearsed.created, rehearsed.technicians), (1, vec!["amara".into()]));

    let sheet = [
        ImportedJob { line: 2, ..order("J-1", "amara") },
        ImportedJob { line: 3, form: Some("boiler".into()), ..order("J-2", "amara") },
        ImportedJob { line: 4, ..order("J-1", "bo") },
    ];
    let Err(Error::Rows { bad: rows, .. }) = db.import_jobs(&Now::read(), &sheet) else { panic!() };
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.line)), [3, 4]);
    assert_eq!((db.jobs().unwrap(), db.technicians().unwrap()), (vec![], vec![]));
}

#[test]
fn a_new_number_on_all_of_a_contacts_rows_keeps_the_contact() {
    let mut db = Database::in_memory(&Now::read()).unwrap();
    let mut sheet = [order("J-1", "amara"), order("J-2", "amara")];
    import(&mut db, &sheet);
    let contact = db.contacts().unwrap()[0].id;
    sheet.iter_mut().for_each(|order| order.phone = Some("555 0222".into()));
    import(&mut db, &sheet);
    let contacts = Vec::from_iter(db.contacts().unwrap().into_iter().map(|it| (it.id, it.phone)));
    assert_eq!(contacts, [(contact, "555 0222".into())]);
}

#[test]
fn an_edit_of_the_site_keeps_the_contacts_corrections() {
    let mut db = Database::in_memory(&Now::read()).unwrap();
    import(&mut db, &[order("J-1", "amara")]);
    let contact = db.contacts().unwrap()[0].id;
    let corrections =
        [(ContactField::Phone, "555 0199".into()), (ContactField::Email, "a@hill.example".into())];
    db.edit_contact(&Now::read(), contact, &corrections).unwrap();
    let edit = ImportedJob { address: Some("Low Road".into()), ..ImportedJob::default() };
    db.edit_job(&Now::read(), "J-1", &edit, &ImportOptions::default()).unwrap();
    let job = db.jobs().unwrap().remove(0);
    assert_eq!([job.address, job.phone, job.email], ["Low Road", "555 0199", "a@hill.example"]);
}

#[test]
fn an_email_that_is_edited_by_hand_is_for_that_job_alone() {
    for (old, new) in [("", "tenant@hill.example"), ("desk@hill.example", "")] {
        let mut db = Database::in_memory(&Now::read()).unwrap();
        let row = |number| ImportedJob { email: Some(old.into()), ..order(number, "amara") };
        import(&mut db, &[row("J-1"), row("J-2")]);
        let edit = ImportedJob { email: Some(new.into()), ..ImportedJob::default() };
        db.edit_job(&Now::read(), "J-1", &edit, &ImportOptions::default()).unwrap();
        let emails = Vec::from_iter(db.jobs().unwrap().into_iter().map(|job| job.email));
        assert_eq!(emails, [new, old]);
    }
}
