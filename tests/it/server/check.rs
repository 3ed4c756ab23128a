//! `server check`, and damaged files wherever they are read.

use std::fs;

use jobsheet::server::Error;

use super::worked::{Worked, problems};
use crate::support::damage::{alter, files_under, flip_bit_in};

/// The photo's copy among the automatic backups.
fn backed_up_photo(worked: &Worked) -> std::path::PathBuf {
    let stored = worked.stored_photo();
    let backups = files_under(&worked.server.data_dir().join("backups"));
    backups.into_iter().find(|file| file.file_name() == stored.file_name()).unwrap()
}

#[test]
fn a_damaged_file_is_never_read_out_and_is_repaired_from_the_backups() {
    let damages: [fn(&std::path::Path); 3] = [
        |file| alter(file, |bytes| bytes[299_999] ^= 1),
        |file| fs::write(file, "").unwrap(),
        |file| fs::remove_file(file).unwrap(),
    ];
    let worked = Worked::new();
    let server = &worked.server;
    for damage in damages {
        damage(&worked.stored_photo());
        let mut read = Vec::new();
        let result = server.database().read_file(worked.file, &mut read);
        assert!(matches!(result, Err(Error::DamagedFile(_))) && read.is_empty(), "{result:?}");
        assert_eq!(problems(server), ["damaged"]);
        assert!(server.refusal(&["export", "out"]).contains("damaged"));
        assert!(server.refusal(&["backup", "copy.db"]).contains("damaged"));
        assert!(server.refusal(&["check"]).contains("1 of 1 files are damaged"));

        assert!(server.run(&["check", "--repair"]).contains("repaired from the backups"));
        assert_eq!(fs::read(worked.stored_photo()).unwrap(), worked.photo);
        assert_eq!(problems(server), [""; 0]);
    }
}

#[test]
fn a_damaged_copy_in_the_backups_is_found_and_made_again() {
    let worked = Worked::new();
    alter(&backed_up_photo(&worked), |bytes| bytes[1_000] ^= 1);
    worked.server.refusal(&["check"]);
    assert!(worked.server.run(&["check", "--repair"]).contains("copied to the backups again"));
    assert_eq!(fs::read(backed_up_photo(&worked)).unwrap(), worked.photo);
}

#[test]
fn a_file_with_no_whole_copy_stops_no_automatic_backup_and_can_be_given_up() {
    let worked = Worked::new();
    let server = &worked.server;
    fs::remove_file(backed_up_photo(&worked)).unwrap();
    alter(&worked.stored_photo(), |bytes| bytes[1_000] ^= 1);
    server.run(&["backup"]);
    assert_eq!(problems(server), ["damaged"]);
    server.refusal(&["check", "--repair"]);

    assert!(server.run(&["check", "--repair", "--give-up-damaged-files"]).contains("lost"));
    assert_eq!(problems(server), [""; 0]);
    server.run(&["backup", "copy.db"]);
    let result = server.database().read_file(worked.file, &mut Vec::new());
    assert!(matches!(result, Err(Error::LostFile(_))), "{result:?}");
}

#[test]
fn a_report_with_a_flipped_bit_is_never_listed_or_exported() {
    let Worked { mut server, .. } = Worked::new();
    server.stop();
    flip_bit_in(&server.data_dir().join("server.db"), b"21 mbar");
    for command in [&["reports"][..], &["export", "out"], &["check"]] {
        assert!(server.refusal(command).contains("damaged"), "{command:?}");
    }
}
