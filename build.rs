//! Cargo watches the files that are built in, but would not notice a new language's.

fn main() {
    println!("cargo::rerun-if-changed=assets/languages");
}
