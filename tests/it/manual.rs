//! Runs the `console` blocks of the README and the manual. Each page has a folder of its own, and a
//! home for each name before a `$`.

use std::fs;
use std::path::Path;

use crate::player::{Player, Ran};

/// Splits at spaces, except between double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(at, part)| {
            if at % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        })
        .collect()
}

#[test]
fn the_commands_that_the_manual_shows_work() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut ran = 0;
    for page in [
        "README.md",
        "docs/playing.md",
        "docs/fair-play.md",
        "docs/what-if.md",
        "docs/scenarios.md",
    ] {
        let (text, desk) = (fs::read_to_string(root.join(page)).unwrap(), Player::new());
        let blocks = text
            .split("```console\n")
            .skip(1)
            .map(|block| block.split("```").next().unwrap());
        for (who, line) in blocks
            .flat_map(str::lines)
            .filter_map(|line| line.split_once("$ adjutant "))
        {
            let mut command = desk.command(&words(line));
            let done = Ran::from(
                command
                    .env("ADJUTANT_HOME", desk.path(&format!("home-{who}")))
                    .output()
                    .unwrap(),
            );
            assert_eq!(done.code, 0, "{page}: {line}: {}", done.err);
            ran += 1;
        }
    }
    assert!(ran > 20);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in docs
        .chain([root.join("README.md")])
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
    {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.is_empty() && !link.starts_with("http")) {
            assert!(page.with_file_name(link).exists(), "{page:?}: {link}");
        }
    }
}
