//! Holds the modules to the import table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jobsheet::work::CommandKind;
use regex::Regex;
use strum::VariantArray;

/// Each module, and the others that it may import. A module that is listed apart from its parent
/// does not count as part of it.
const IMPORTS: &[(&str, &[&str])] = &[
    ("language", &[]),
    ("common", &["language"]),
    ("db", &["language"]),
    ("netem", &[]),
    ("lepton", &[]),
    ("forms", &["language", "common"]),
    ("outbox", &["language", "common"]),
    ("work", &["language", "common", "forms", "outbox"]),
    ("protocol", &["language", "common", "forms", "outbox", "work"]),
    ("formats", &["language", "common", "forms", "work"]),
    ("tui", &["language", "common", "forms", "outbox", "work"]),
    ("device::keys", &["language", "common", "db"]),
    (
        "device::store",
        &[
            "language",
            "common",
            "forms",
            "outbox",
            "work",
            "protocol",
            "db",
            "lepton",
            "device::keys",
        ],
    ),
    (
        "device::sync",
        &["language", "common", "forms", "outbox", "work", "protocol", "lepton", "device::store"],
    ),
    ("device", &["language", "common", "forms", "outbox", "work", "device::store", "device::sync"]),
    (
        "server",
        &["language", "common", "forms", "outbox", "work", "protocol", "db", "lepton", "formats"],
    ),
    (
        "tui::runtime",
        &[
            "language",
            "common",
            "forms",
            "outbox",
            "work",
            "tui",
            "device",
            "device::store",
            "device::sync",
        ],
    ),
];
/// The module that builds all the others, and so may import any of them.
const TOP: &str = "cli";

/// The modules in which no file may import itself, directly or through other files.
const FREE_OF_CYCLES: &[&str] = &[
    "protocol",
    "device::sync",
    "common",
    "formats",
    "db",
    "outbox",
    "work",
    "device::keys",
    "device::store",
    "server",
    "cli::server",
];

/// What reaches outside the program, and the modules that it is confined to.
const CONFINED: &[(&str, &[&str])] = &[
    (r"\bratatui(_\w+)?::", &["tui", "tui::runtime"]),
    (r"\bcrossterm::(terminal|execute|queue)", &["tui::runtime"]),
    (r"\brusqlite::", &["db", "device::store", "server"]),
    (r"\breqwest::", &["device::sync", "server"]),
    (r"\baxum::", &["server"]),
    (r"\blettre::", &["server"]),
    (r"\bdirectories::|\benv::var", &["cli"]),
    (r"\banyhow::", &["tui::runtime", "netem", "cli"]),
    (
        r"\btokio::|\bNow::read\b",
        &[
            "db",
            "lepton",
            "device",
            "device::store",
            "device::sync",
            "server",
            "tui::runtime",
            "netem",
            "cli",
        ],
    ),
];

pub fn sources(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Each source file but the crate's roots, with its module's path and its code.
fn modules() -> Vec<(String, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Vec::new();
    for file in sources(&src).iter().filter(|file| file.extension() == Some("rs".as_ref())) {
        let inside = file.strip_prefix(&src).unwrap().with_extension("");
        let path = inside.to_str().unwrap().trim_end_matches("/mod").replace('/', "::");
        if !["lib", "main"].contains(&&*path) {
            modules.push((path, fs::read_to_string(file).unwrap()));
        }
    }
    modules
}

/// A pattern whose words are ASCII, as identifiers are. It is many times faster to match.
fn ascii(pattern: &str) -> Regex {
    Regex::new(&pattern.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[[:word:]]")).unwrap()
}

/// The row of the table that a path belongs to.
fn listed_module(path: &str) -> Option<&'static str> {
    let names = IMPORTS.iter().map(|(name, _)| *name).chain([TOP]);
    let holds = |name: &&str| path == *name || path.starts_with(&format!("{name}::"));
    names.filter(holds).max_by_key(|name| name.len())
}

/// The paths from the crate's root that the code of the module at `path` names.
fn named_paths(path: &str, code: &str) -> BTreeSet<String> {
    static START: LazyLock<Regex> =
        LazyLock::new(|| ascii(r"\b(crate::|(?:super::)+)((?:\w+::)*)(\w+|\{[^;]*)"));
    static LISTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[{,]\s*([\w:]+)").unwrap());
    let mut paths = BTreeSet::new();
    for found in START.captures_iter(code) {
        let mut base = Vec::from_iter(path.split("::"));
        let levels_up = found[1].matches("super").count();
        base.truncate(if levels_up == 0 { 0 } else { base.len().saturating_sub(levels_up) });
        let prefix = String::from_iter(base.iter().map(|part| format!("{part}::"))) + &found[2];
        if found[3].starts_with('{') {
            paths.extend(
                LISTED.captures_iter(&found[3]).map(|name| format!("{prefix}{}", &name[1])),
            );
        } else {
            paths.insert(prefix + &found[3]);
        }
    }
    paths
}

/// Leaves out comments, visibilities and unit tests, which import nothing into the program.
fn program_code(text: &str) -> String {
    static UNREAD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^\s*//.*$|pub\(in [^)]*\)|(?s)#\[cfg\(test\)\]\nmod tests \{.*").unwrap()
    });
    UNREAD.replace_all(text, "").into()
}

fn breaches(path: &str, text: &str) -> Vec<String> {
    let code = program_code(text);
    let Some(module) = listed_module(path) else { return vec!["is not in the table".into()] };
    let mut found = Vec::new();
    if let Some((_, allowed)) = IMPORTS.iter().find(|(name, _)| *name == module) {
        let paths = named_paths(path, &code);
        let imported = BTreeSet::from_iter(paths.iter().filter_map(|path| listed_module(path)));
        let forbidden =
            imported.into_iter().filter(|name| *name != module && !allowed.contains(name));
        found.extend(forbidden.map(|name| format!("imports {name}")));
    }
    static PATTERNS: LazyLock<Vec<Regex>> =
        LazyLock::new(|| CONFINED.iter().map(|(pattern, _)| ascii(pattern)).collect());
    for (pattern, (_, homes)) in PATTERNS.iter().zip(CONFINED) {
        if !homes.contains(&module)
            && let Some(used) = pattern.find(&code)
        {
            found.push(format!("uses {}", used.as_str()));
        }
    }
    found
}

#[test]
fn modules_import_only_what_the_table_allows() {
    let mut found = Vec::new();
    for (path, code) in modules() {
        found.extend(breaches(&path, &code).iter().map(|breach| format!("{path} {breach}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_breach_is_found_however_it_is_spelt() {
    assert_eq!(
        breaches("tui::view", "use crate::device::store::Store;"),
        ["imports device::store"]
    );
    assert_eq!(breaches("tui::view", "use crate::{work::Job,\n server};"), ["imports server"]);
    assert_eq!(breaches("tui::view", "super::runtime::run()"), ["imports tui::runtime"]);
    assert_eq!(breaches("forms::tree", "super::super::server::run()"), ["imports server"]);
    assert_eq!(breaches("device::sync::http", "use rusqlite::Row;"), ["uses rusqlite::"]);
    assert_eq!(breaches("extra", ""), ["is not in the table"]);
}

/// The code of each file, by its module's path.
type Files = BTreeMap<String, String>;

/// Each file, and the other files that it imports.
type ImportGraph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// As [`named_paths`], and also the paths that begin with one of the module's own children.
fn all_named_paths(files: &Files, module: &str, code: &str) -> BTreeSet<String> {
    static FIRST_SEGMENT: LazyLock<Regex> = LazyLock::new(|| ascii(r"([^:\w])(?:self::)?(\w+)::"));
    let absolute = FIRST_SEGMENT.replace_all(code, |found: &regex::Captures<'_>| {
        let child = format!("{module}::{}", &found[2]);
        if files.contains_key(&child) {
            format!("{}crate::{child}::", &found[1])
        } else {
            found[0].to_owned()
        }
    });
    named_paths(module, &absolute)
}

/// The file that defines what `path` names. A parent's `use` of the name is followed.
fn defining_file<'a>(files: &'a Files, path: &str) -> Option<&'a str> {
    let holds = |file: &&String| format!("{path}::").starts_with(&format!("{file}::"));
    let file = files.keys().filter(holds).max_by_key(|file| file.len())?;
    let Some(name) = path[file.len()..].split("::").nth(1) else { return Some(file) };
    let is_use = |statement: &&str| statement.contains("use ") && statement.contains(name);
    let uses = String::from_iter(files[file].split_inclusive(';').filter(is_use));
    let sources = all_named_paths(files, file, &uses);
    let is_source = |source: &&String| {
        name != "self" && *source != path && source.ends_with(&format!("::{name}"))
    };
    match sources.iter().find(is_source) {
        Some(source) => defining_file(files, source),
        None => Some(file),
    }
}

/// The imports among the files inside `module`. A re-export is not an import.
fn import_graph<'a>(files: &'a Files, module: &str) -> ImportGraph<'a> {
    let re_export = ascii(r"\bpub(\(\w+\))? use [^;]*;");
    let mut graph = ImportGraph::new();
    for (file, code) in files.iter().filter(|(file, _)| file.starts_with(module)) {
        let paths = all_named_paths(files, file, &re_export.replace_all(code, ""));
        let inside = paths.iter().filter(|path| path.starts_with(module));
        let imported = inside.filter_map(|path| defining_file(files, path));
        graph.insert(file, imported.filter(|other| other != file).collect());
    }
    graph
}

/// The imports that are part of a cycle, each as `importer -> imported`.
fn cyclic_imports(files: &Files, module: &str) -> Vec<String> {
    let graph = import_graph(files, module);
    let mut found = Vec::new();
    for (file, imports) in &graph {
        let cyclic = imports.iter().filter(|imported| reachable(&graph, imported).contains(file));
        found.extend(cyclic.map(|imported| format!("{file} -> {imported}")));
    }
    found
}

fn reachable<'a>(graph: &ImportGraph<'a>, start: &'a str) -> BTreeSet<&'a str> {
    let mut seen = BTreeSet::new();
    let mut to_visit = vec![start];
    while let Some(file) = to_visit.pop() {
        if seen.insert(file) {
            to_visit.extend(graph.get(file).into_iter().flatten());
        }
    }
    seen
}

#[test]
fn files_do_not_import_each_other_in_a_cycle() {
    let files = modules().into_iter().map(|(path, text)| (path, program_code(&text))).collect();
    let found = Vec::from_iter(FREE_OF_CYCLES.iter().flat_map(|it| cyclic_imports(&files, it)));
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_cycle_is_found_through_a_re_export_or_a_parent() {
    let cycles = |parent: &str, a: &str, b: &str| {
        let files = [("m", parent), ("m::a", a), ("m::b", b)];
        cyclic_imports(&files.map(|(path, code)| (path.into(), code.into())).into(), "m")
    };
    let re_exports = "pub use a::A; pub use b::{B, C};";
    assert!(cycles(re_exports, "use super::B;", "").is_empty());
    assert_eq!(
        cycles(re_exports, "use super::C;", "use crate::m::A;"),
        ["m::a -> m::b", "m::b -> m::a"]
    );
    assert_eq!(
        cycles("struct Shared; fn run() { a::run() }", "use super::Shared;", ""),
        ["m -> m::a", "m::a -> m"]
    );
}

/// A match elsewhere would need a wildcard arm, or an edit for each new kind.
#[test]
fn only_the_lists_of_kinds_match_on_kinds() {
    let names = Vec::from_iter(CommandKind::VARIANTS.iter().map(|kind| format!("{kind:?}")));
    let arm = format!(r"(?m)^[\s|(]*(\w+, )?(Action|CommandKind)::({})\b.*=>", names.join("|"));
    let arm = ascii(&arm);
    let matching = modules().into_iter().filter(|(_, code)| arm.is_match(code));
    let matching = BTreeSet::from_iter(matching.map(|(path, _)| path));
    // The third list, in `work::kinds`, spells its arms with `Self`.
    assert_eq!(Vec::from_iter(matching), ["device::store::work::new_work", "server::rules::kinds"]);
}
