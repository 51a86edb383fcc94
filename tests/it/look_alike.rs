//! Two games that differ only in the opponent's secret give a player the same output.

use crate::player::Pair;

/// Blanks out hashes, signatures, sealed bytes and clocks, and keeps their lengths.
pub fn masked(text: &str) -> String {
    let mut in_armor = false;
    let line = |line: &str| {
        in_armor &= !line.contains("END ADJUTANT MOVE");
        let whole_line = in_armor;
        in_armor |= line.contains("BEGIN ADJUTANT MOVE");
        let has_clock = line.contains(" UTC");
        let word = |word: &str| {
            let letters = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            let is_hash = letters.len() >= 8 && letters.chars().all(|c| c.is_ascii_hexdigit());
            let is_time =
                has_clock && letters.len() == 2 && letters.chars().all(|c| c.is_ascii_digit());
            if whole_line || is_hash || is_time {
                "#".repeat(word.len())
            } else {
                word.into()
            }
        };
        line.split_inclusive(|c: char| !c.is_alphanumeric())
            .map(word)
            .collect::<String>()
            + "\n"
    };
    text.lines().map(line).collect()
}

/// Everything that Alice sees of a game in which Bob's key chit, which he draws and holds, is this.
fn alices_view(pair: Pair, key_chit: &str) -> Vec<String> {
    let Pair { alice, bob } = &pair;
    let mut seen = Vec::new();
    let mut deliver = || {
        let file = bob.send();
        seen.extend([alice.receive(&file).out, file]);
    };
    bob.order(&format!("key {key_chit}"));
    deliver();
    alice.order("done");
    alice.send_to(bob);
    for order in [
        "done",
        "drew Confederate key chit 1",
        "hold",
        "drew Prentiss",
    ] {
        bob.order(order);
    }
    deliver();
    let exports = ["adj", "txt", "json", "csv", "svg"]
        .map(|format| vec!["export", "-o", "-", "--format", format]);
    let commands = [
        &["status"][..],
        &["show"],
        &["show", "--at", "6"],
        &["options"],
        &["log", "--all"],
        &["verify"],
        &["audit"],
        &["do", "play Rally!"],
        &["odds", "--games", "4", "--seed", "1"],
        &["branch", "guess", "--seed", "1"],
        &["auto", "--seed", "1", "--orders", "30"],
        &["show"],
        &["diff", "main", "guess"],
        &["switch", "main"],
    ];
    for command in exports.iter().map(Vec::as_slice).chain(commands) {
        let ran = alice.run(command);
        assert!(ran.code == 0 || command[0] == "do", "{command:?}: {ran:?}");
        // A draw names its place in Alice's own pool, whose shuffle is new in each game.
        if command[0] != "auto" {
            seen.extend([ran.out, ran.err]);
        }
    }
    for command in ["status", "show", "options", "log"] {
        seen.push(alice.ok(&[command, "--json"]));
    }
    seen.iter().map(|text| masked(text)).collect()
}

#[test]
fn a_held_key_chit_shows_in_no_prompt_file_export_odds_or_what_if() {
    // Typed dice are the only way to give two games the same faces and draws.
    let new = ["shiloh-16.2", "--dice", "table"];
    let first = Pair::joined(&new);
    let second = first.with_same_keys(&new);
    for (one, other) in alices_view(first, "Rally!")
        .iter()
        .zip(alices_view(second, "Firefight"))
    {
        assert_eq!(*one, other);
    }
}

#[test]
fn a_secret_is_in_no_move_file_and_nowhere_in_the_opponents_home() {
    const SECRET: &str = "Mines in the orchard";
    let pair = Pair::joined(&["blank"]);
    pair.alice.order(&format!("note {SECRET}"));
    let file = pair.alice.send();
    pair.bob.receive(&file);
    let has_it = |bytes: &[u8]| {
        bytes
            .windows(SECRET.len())
            .any(|part| part == SECRET.as_bytes())
    };
    assert!(!has_it(file.as_bytes()) && !has_it(&crate::forger::read(&file).to_bytes()));
    let mut paths = vec![pair.bob.path("home")];
    while let Some(path) = paths.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => assert!(!has_it(&std::fs::read(&path).unwrap()), "{path:?}"),
        }
    }
    assert!(has_it(pair.alice.ok(&["show"]).as_bytes()));
}
