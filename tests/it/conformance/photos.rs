//! Viewing copies, their originals, Lepton, and captions.

use base64::prelude::{BASE64_STANDARD, Engine};
use jobsheet::common::{Digest, FileId, JobRef};
use jobsheet::lepton::{Direction, convert_here};
use jobsheet::protocol::{Capabilities, Feature, SyncReply};
use reqwest::Method;
use reqwest::blocking::Response;
use serde_json::{Value, json};

use super::device::{BYTES_TYPE, Device, new_id, photo, problem, send, with};
use super::office::HeldPhoto;
use super::{Scene, newcomer};
use crate::support::photos::camera_photo;

/// A photo whose viewing copy has been uploaded, and the commands for both.
pub struct Photo {
    copy: FileId,
    copy_bytes: Vec<u8>,
    pub attach_copy: Value,
    original: FileId,
    bytes: Vec<u8>,
    pub attach_original: Value,
}

impl Photo {
    pub fn new(device: &Device, job: JobRef) -> Self {
        let bytes = camera_photo(fastrand::u64(..));
        let original = new_id();
        let described = device.attach(job, original, &bytes)["payload"].take();
        let copy_bytes = photo(900);
        let (copy, attach_copy) = device.upload(job, &copy_bytes);
        let mut announced = described.clone();
        announced.as_object_mut().unwrap().remove("name");
        let attach_copy = with(&attach_copy, json!({"payload": {"original": announced}}));
        let payload = with(&described, json!({"viewing_copy": copy}));
        let attach_original = device.command("attach_original", job, payload);
        Self { copy, copy_bytes, attach_copy, original, bytes, attach_original }
    }

    fn report(&self, device: &Device, job: JobRef) -> Value {
        device.report(job, json!({"answers": {"photos": [self.copy]}, "files": [self.copy]}))
    }

    pub fn upload_plain(&self, device: &Device) {
        assert_eq!(device.create(self.original, self.bytes.len(), &self.bytes).status(), 201);
    }

    /// Begins a coded upload with the `first` of its bytes.
    fn create_coded(&self, device: &Device, id: FileId, length: usize, first: &[u8]) -> Response {
        let metadata = format!("lepton {}", BASE64_STANDARD.encode(self.original.to_string()));
        let request = device.tus(Method::POST, None).header("idempotency-key", id.to_string());
        let request = request.header("upload-metadata", metadata).header("upload-length", length);
        send(request.header("content-type", BYTES_TYPE).body(first.to_vec()))
    }

    fn waiting(&self) -> HeldPhoto {
        HeldPhoto { is_original_held: false, content: self.copy_bytes.clone(), ..self.held() }
    }

    fn held(&self) -> HeldPhoto {
        HeldPhoto {
            caption: String::new(),
            original_sha256: Digest::of(&self.bytes),
            is_original_held: true,
            content: self.bytes.clone(),
        }
    }
}

fn capabilities(device: &Device) -> Capabilities {
    let request = json!({"cursor": device.cursor, "limit": 0, "ask_capabilities": true});
    send(device.post().json(&request)).json::<SyncReply>().unwrap().capabilities.unwrap()
}

#[test]
fn a_report_goes_ahead_of_its_original_unless_the_office_wants_originals_first() {
    let Scene { office, device, job, .. } = Scene::new();
    assert!(capabilities(&device).wants_viewing_copies());
    let photo = Photo::new(&device, job);
    let report = photo.report(&device, job);
    device.expect(&photo.attach_copy, "accepted");

    office.set_originals_first(&device.technician, true);
    let said = capabilities(&device);
    let verdict = device.verdict(&report);
    office.set_originals_first(&device.technician, false);
    assert!(said.has(Feature::OriginalsFirst));
    assert_eq!(json!(verdict)["missing"], json!({"file": photo.original}));

    device.expect(&report, "accepted");
    assert!(office.photos(job) == [photo.waiting()]);
    device.expect(&photo.attach_original, "not_yet upload");
    photo.upload_plain(&device);
    assert!(office.photos(job) == [photo.waiting()]);
    device.expect(&photo.attach_original, "accepted");
    device.expect(&photo.attach_original, "accepted");
    assert!(office.photos(job) == [photo.held()]);
    assert!(office.file(photo.copy) == Some(photo.copy_bytes));
}

#[test]
fn an_original_needs_its_viewing_copy_and_may_come_before_the_report() {
    let Scene { office, device, job, .. } = Scene::new();
    let photo = Photo::new(&device, job);
    photo.upload_plain(&device);
    device.expect(&photo.attach_original, "not_yet file");
    device.expect_all(&[
        (&photo.attach_copy, "accepted"),
        (&photo.attach_original, "accepted"),
        (&photo.report(&device, job), "accepted"),
    ]);
    assert!(office.photos(job) == [photo.held()]);
}

#[test]
fn only_the_announced_file_is_taken_as_the_original() {
    let Scene { office, device, job, .. } = Scene::new();
    let announced = Photo::new(&device, job);
    device.expect(&announced.attach_copy, "accepted");
    let (other, attach_other) = device.upload(job, &photo(700));
    let payload = with(&attach_other["payload"], json!({"viewing_copy": announced.copy}));
    device.expect(&device.command("attach_original", job, payload), "rejected invalid");
    assert!(office.file(other).is_some());

    let (id, attach) = device.upload(job, &photo(700));
    let own_id = with(&announced.attach_copy["payload"]["original"], json!({"id": id}));
    device.expect(&with(&attach, json!({"payload": {"original": own_id}})), "rejected invalid");
}

#[test]
fn an_original_may_be_uploaded_in_lepton_and_in_parts() {
    let Scene { office, device, job, .. } = Scene::new();
    if !capabilities(&device).has(Feature::Lepton) {
        return println!("this server does not offer Lepton");
    }
    let photo = Photo::new(&device, job);
    device.expect(&photo.attach_copy, "accepted");
    let coded = convert_here(Direction::Encode, &photo.bytes).unwrap();
    let id = new_id();
    assert_eq!(photo.create_coded(&device, id, coded.len(), &coded[..5000]).status(), 201);
    device.expect(&photo.attach_original, "not_yet upload");
    assert_eq!(device.offset(id), Some(5000));
    assert_eq!(device.patch(id, 5000, &coded[5000..]).status(), 204);
    device.expect(&photo.attach_original, "accepted");
    assert_eq!(device.offset(id), Some(coded.len()));
    device.expect(&photo.report(&device, job), "accepted");
    assert!(office.photos(job) == [photo.held()]);
}

#[test]
fn a_coding_that_is_not_the_original_leaves_the_way_open_for_the_plain_file() {
    let Scene { office, device, job, .. } = Scene::new();
    if !capabilities(&device).has(Feature::Lepton) {
        return println!("this server does not offer Lepton");
    }
    let of_another = convert_here(Direction::Encode, &camera_photo(0)).unwrap();
    let cut_short = of_another[..of_another.len() / 2].to_vec();
    for coded in [of_another, cut_short, b"no Lepton at all".to_vec()] {
        let photo = Photo::new(&device, job);
        device.expect(&photo.attach_copy, "accepted");
        assert_eq!(photo.create_coded(&device, new_id(), coded.len(), &coded).status(), 201);
        device.expect(&photo.attach_original, "not_yet upload");
        photo.upload_plain(&device);
        device.expect(&photo.attach_original, "accepted");
        assert!(office.file(photo.original) == Some(photo.bytes));
    }
}

#[test]
fn a_coded_upload_is_held_to_its_limits_and_to_its_technician() {
    let Scene { office, device, job, .. } = Scene::new();
    if !capabilities(&device).has(Feature::Lepton) {
        return println!("this server does not offer Lepton");
    }
    let photo = Photo::new(&device, job);
    assert_eq!(problem(photo.create_coded(&device, photo.original, 9, b"")), "bad_request");
    assert_eq!(problem(photo.create_coded(&device, new_id(), 17 << 20, b"")), "file_too_large");

    let coded = convert_here(Direction::Encode, &photo.bytes).unwrap();
    assert_eq!(device.create(photo.original, photo.bytes.len(), &photo.bytes[..9]).status(), 201);
    let colleague = newcomer(&*office);
    assert_eq!(photo.create_coded(&colleague, new_id(), coded.len(), &coded).status(), 201);
    assert_eq!(device.offset(photo.original), Some(9));
}

#[test]
fn captions_are_kept_with_their_files() {
    let Scene { office, device, job, .. } = Scene::new();
    assert!(capabilities(&device).has(Feature::Captions));
    let file = device.attached(job, &photo(900));
    let report = |captions: Value| {
        let fields = json!({"answers": {"photos": [file]}, "files": [file], "captions": captions});
        device.report(job, fields)
    };
    let elsewhere = new_id::<FileId>();
    device.expect(&report(json!({elsewhere.to_string(): "Gauge"})), "rejected invalid");
    for text in [" ", "two\nlines", &"x".repeat(501)] {
        device.expect(&report(json!({file.to_string(): text})), "rejected invalid");
    }
    device.expect(&report(json!({file.to_string(): "Nameplate <left>"})), "accepted");
    let held = &office.photos(job)[0];
    assert_eq!(held.caption, "Nameplate <left>");
    assert!(held.is_original_held);
}
