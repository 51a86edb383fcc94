//! Every rule set has the same folders, and its frozen code cannot reach the free code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use adjutant_core::registry::RULE_SETS;

use crate::table::read_tree;

const FROZEN: [&str; 6] = [
    "prelude.rs",
    "state.rs",
    "setup",
    "orders",
    "field",
    "steps",
];
const FREE: [&str; 2] = ["show", "bot"];

/// A rule set's files: the path within its folder, and the text.
type Files = Vec<(String, String)>;

fn rule_sets() -> BTreeMap<String, Files> {
    let mut sets: BTreeMap<String, Files> = BTreeMap::new();
    for (path, text) in read_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules")) {
        if let Some((set, path)) = path.split_once('/') {
            sets.entry(set.into())
                .or_default()
                .push((path.into(), text));
        }
    }
    assert_eq!(sets.len(), RULE_SETS.len());
    sets
}

fn folder(path: &str) -> &str {
    path.split('/').next().unwrap()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

/// The modules that a file names: in an import, or at the head of a path.
fn modules_named(text: &str) -> BTreeSet<&str> {
    let mut named = BTreeSet::new();
    let mut importing = false;
    for line in text.lines().map(|line| line.split("//").next().unwrap()) {
        importing |= line.trim_start().starts_with("use ")
            || line.contains("pub use ")
            || line.contains(") use ");
        if importing {
            named.extend(words(line));
        }
        importing &= !line.contains(';');
        named.extend(
            line.match_indices("::")
                .filter_map(|(at, _)| words(&line[..at]).last()),
        );
    }
    named
}

/// Each way in which a rule set's frozen code reaches its free code, or could without an import.
fn leaks(files: &Files) -> Vec<String> {
    let is_free = |path: &str| FREE.contains(&folder(path));
    let mut free_types = BTreeSet::new();
    for (_, text) in files.iter().filter(|(path, _)| is_free(path)) {
        let words: Vec<&str> = words(text).collect();
        let declared = words
            .windows(2)
            .filter(|pair| ["struct", "enum"].contains(&pair[0]));
        free_types.extend(declared.map(|pair| pair[1]));
    }
    let mut leaks = Vec::new();
    for (path, text) in files.iter().filter(|(path, _)| path != "mod.rs") {
        if !is_free(path) {
            let named = modules_named(text);
            let free = FREE.iter().filter(|free| named.contains(*free));
            leaks.extend(free.map(|free| format!("{path} imports from {free}/")));
            continue;
        }
        // A method of a frozen type needs no import, so it must be private to its own folder.
        let mut of_frozen_type = false;
        for line in text.lines() {
            if line.starts_with(['i', '}']) {
                of_frozen_type =
                    line.starts_with("impl") && !words(line).any(|word| free_types.contains(word));
            }
            let is_local = line.contains("pub(super)") && !path.ends_with("mod.rs");
            if of_frozen_type && line.starts_with("    pub") && !is_local {
                leaks.push(format!("{path} offers `{}`", line.trim()));
            }
        }
    }
    leaks
}

#[test]
fn every_rule_set_has_the_same_folders() {
    let expected: BTreeSet<&str> = FROZEN.into_iter().chain(FREE).chain(["mod.rs"]).collect();
    for (set, files) in rule_sets() {
        let found: BTreeSet<&str> = files.iter().map(|(path, _)| folder(path)).collect();
        assert_eq!(found, expected, "{set}");
    }
}

#[test]
fn frozen_code_uses_nothing_from_show_or_bot() {
    for (set, files) in rule_sets() {
        assert_eq!(leaks(&files), [""; 0], "{set}");
    }
}

#[test]
fn field_only_asks_questions() {
    for (set, files) in rule_sets() {
        for (path, text) in files.iter().filter(|(path, _)| folder(path) == "field") {
            assert!(!text.contains("Battle<"), "{set}/{path}");
        }
    }
}

#[test]
fn a_leak_is_found_however_it_is_written() {
    for (path, text) in [
        ("steps/fire.rs", "use crate::rules::cwb::show::menu;"),
        ("state.rs", "use super::{\n    bot as helper,\n};"),
        ("orders/mod.rs", "let best = super::bot::best(field);"),
        (
            "show/view.rs",
            "impl Field<'_> {\n    pub fn marks(self) {}\n}",
        ),
        (
            "bot/mod.rs",
            "impl State {\n    pub(super) fn worth(&self) {}\n}",
        ),
    ] {
        assert_eq!(leaks(&vec![(path.into(), text.into())]).len(), 1, "{text}");
    }
}

#[test]
fn no_rule_set_names_another() {
    let sets = rule_sets();
    for (set, files) in &sets {
        for other in sets.keys().filter(|other| *other != set) {
            let names = |text: &str| {
                text.contains(&format!("rules::{other}"))
                    || text.contains(&format!("super::{other}::"))
            };
            let guilty = files.iter().find(|(_, text)| names(text));
            assert_eq!(guilty.map(|(path, _)| path), None, "{set} names {other}");
        }
    }
}

#[test]
fn the_folders_under_a_rule_set_import_one_way() {
    let layers = ["scenario", "input", "play", "kit", "rules", "registry"];
    for (path, text) in read_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let Some(own) = layers.iter().position(|layer| *layer == folder(&path)) else {
            continue;
        };
        for above in layers[own + 1..]
            .iter()
            .chain(&["foresight", "game", "record"])
        {
            assert!(
                !text.contains(&format!("crate::{above}")),
                "{path} imports {above}"
            );
        }
    }
}

#[test]
fn the_record_knows_no_rules() {
    for (path, text) in read_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/record")) {
        for above in ["play", "kit", "rules", "registry", "foresight", "game"] {
            assert!(
                !text.contains(&format!("crate::{above}")),
                "{path} imports {above}"
            );
        }
    }
}
