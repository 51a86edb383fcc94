//! Runs the `console` blocks of the README and the manual. Each page has a folder of its own, and a
//! home for each name before a `$`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::player::{Player, Ran, copy_folder, files_under};

/// Splits at spaces, except between double quotes, and leaves out a comment.
fn words(line: &str) -> Vec<&str> {
    let command = line.split(" # ").next().unwrap();
    let parts = command.split('"').enumerate();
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

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = files_under(&root().join("docs")).into_iter();
    docs.chain([root().join("README.md")])
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
}

#[test]
fn the_commands_that_the_manual_shows_work() {
    let mut ran = 0;
    for page in pages() {
        let (text, desk) = (fs::read_to_string(&page).unwrap(), Player::new());
        copy_folder(&root().join("docs/mill-ford"), &desk.path("docs/mill-ford"));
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
            assert_eq!(done.code, 0, "{page:?}: {line}: {}", done.err);
            ran += 1;
        }
    }
    assert!(ran > 60);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for page in pages() {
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
