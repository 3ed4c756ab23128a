//! Tells Cargo of the catalogues, and the linker of what makes the program start sooner.

use std::env;
use std::process::Command;

/// The first glibc that can load a program whose relocations are packed.
const GLIBC_WITH_PACKED_RELOCATIONS: [u32; 2] = [2, 36];

fn main() {
    // Cargo watches the files that are built in, but would not notice a new language's.
    println!("cargo::rerun-if-changed=assets/languages");

    // Unpacked, they are 1.7 MB that every start has to read.
    if glibc_version().is_some_and(|version| version >= GLIBC_WITH_PACKED_RELOCATIONS) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

/// `None` if the program is for another machine, or for another C library.
fn glibc_version() -> Option<[u32; 2]> {
    if env::var("TARGET") != env::var("HOST") {
        return None;
    }
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let mut numbers = str::from_utf8(&answer).ok()?.trim().strip_prefix("glibc ")?.split('.');
    Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
}
