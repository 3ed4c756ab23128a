//! Documents on jobs and assets, and who may fetch them.

use jobsheet::common::{Digest, FileId, MediaType};
use jobsheet::protocol::FILES_PATH;
use jobsheet::server::DocumentScope;
use reqwest::Method;
use reqwest::blocking::Response;

use super::device::{Device, header, new_id, problem, send};
use super::office::{Change, JobSpec};
use super::{Scene, newcomer, unique};
use crate::support::documents::{drawing, manual};

fn fetch(device: &Device, id: FileId, range: Option<&str>) -> Response {
    let request = device.request(Method::GET, &format!("{FILES_PATH}/{id}"));
    send(range.into_iter().fold(request, |request, range| request.header("range", range)))
}

#[test]
fn a_document_comes_with_its_job_unaltered_and_causes_no_conflict() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let report = device.report(job, serde_json::json!({}));
    let content = drawing();
    office.attach(job, DocumentScope::Job, "Schéma 1.png", &content);

    let [document] = &device.job(job).documents[..] else { panic!("not one document") };
    let file = &document.file;
    assert_eq!((&*file.name, file.media_type), ("Schéma 1.png", MediaType::Png));
    assert_eq!((file.bytes, file.sha256), (content.len() as u64, Digest::of(&content)));
    assert!(!document.on_asset);
    let whole = fetch(&device, file.id, None);
    assert_eq!((whole.status().as_u16(), header(&whole, "jobsheet-protocol")), (200, "1"));
    assert!(whole.bytes().unwrap() == content);
    device.expect(&report, "accepted");
}

#[test]
fn a_download_resumes_from_any_byte() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let content = manual(1, 600_000);
    office.attach(job, DocumentScope::Job, "manual.pdf", &content);
    let id = device.job(job).documents[0].file.id;
    for (asked, first, last) in
        [("0-0", 0, 0), ("262000-524999", 262_000, 524_999), ("599990-700000", 599_990, 599_999)]
    {
        let part = fetch(&device, id, Some(&format!("bytes={asked}")));
        assert_eq!(part.status(), 206);
        assert_eq!(header(&part, "content-range"), format!("bytes {first}-{last}/600000"));
        assert!(part.bytes().unwrap() == content[first..=last], "{asked}");
    }
    assert_eq!(fetch(&device, id, Some("bytes=600000-")).status(), 416);
}

#[test]
fn an_assets_document_goes_with_its_later_jobs_and_to_no_other_site() {
    let Scene { office, mut device, .. } = Scene::new();
    let mut colleague = newcomer(&*office);
    let site = JobSpec { asset: unique("CH"), ..JobSpec::typical() };
    let elsewhere = JobSpec { asset: unique("CH"), ..JobSpec::typical() };
    let first = office.add_jobs(&device.technician, std::slice::from_ref(&site))[0];
    office.attach(first, DocumentScope::Asset, "wiring.png", &drawing());
    let documents = device.job(first).documents;
    assert!(documents[0].on_asset);

    let other = office.add_jobs(&colleague.technician, &[elsewhere])[0];
    assert_eq!(colleague.job(other).documents, []);
    assert_eq!(problem(fetch(&colleague, documents[0].file.id, None)), "not_found");
    let later = office.add_jobs(&colleague.technician, &[site])[0];
    assert_eq!(colleague.job(later).documents, documents);
    assert_eq!(fetch(&colleague, documents[0].file.id, None).status(), 200);
}

#[test]
fn an_assets_document_goes_with_a_job_that_lists_it_among_others() {
    let Scene { office, mut device, .. } = Scene::new();
    let [own, other] = [unique("CH"), unique("AHU")];
    let site = JobSpec { asset: own.clone(), ..JobSpec::typical() };
    let jobs = office.add_jobs(&device.technician, &[site.clone(), site.clone(), site]);
    office.change_job(jobs[1], Change::Assets(vec![other.clone(), own.clone()]));
    office.change_job(jobs[2], Change::Assets(vec![other, format!("{own}0")]));
    office.attach(jobs[0], DocumentScope::Asset, "wiring.png", &drawing());
    assert_eq!(Vec::from_iter(jobs.iter().map(|job| device.job(*job).documents.len())), [1, 1, 0]);
}

#[test]
fn only_whoever_has_the_job_now_may_fetch_its_document() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let mut colleague = newcomer(&*office);
    office.attach(job, DocumentScope::Job, "codes.txt", b"Alarm 7781");
    let id = device.job(job).documents[0].file.id;
    assert_eq!(problem(fetch(&device, new_id(), None)), "not_found");
    assert_eq!(problem(fetch(&colleague, id, None)), "not_found");
    assert_eq!(problem(fetch(&Device::new(&office.url(), "nobody"), id, None)), "signed_out");

    office.change_job(job, Change::Technician(colleague.technician.clone()));
    assert_eq!(problem(fetch(&device, id, None)), "not_found");
    assert_eq!(colleague.job(job).documents[0].file.id, id);
    assert_eq!(fetch(&colleague, id, None).text().unwrap(), "Alarm 7781");
    office.revoke(&colleague.technician);
    assert_eq!(problem(fetch(&colleague, id, None)), "revoked");
}

#[test]
fn a_document_goes_when_it_is_removed_or_its_job_is_cancelled() {
    let Scene { office, mut device, job, .. } = Scene::new();
    office.attach(job, DocumentScope::Job, "old.pdf", &manual(1, 100));
    office.attach(job, DocumentScope::Job, "new.pdf", &manual(2, 100));
    let [old, new] = <[_; 2]>::try_from(device.job(job).documents).unwrap();

    office.detach(job, old.file.id);
    assert_eq!(device.job(job).documents, std::slice::from_ref(&new));
    assert_eq!(problem(fetch(&device, old.file.id, None)), "not_found");
    office.change_job(job, Change::Cancel);
    assert_eq!(problem(fetch(&device, new.file.id, None)), "not_found");
}
