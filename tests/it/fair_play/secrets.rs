//! What no export, mail or report may hold.

use adjutant_core::record::armor;

use super::{moves, seated};
use crate::player::{Pair, Player, assert_has};

const FORMATS: [&str; 6] = ["adj", "html", "txt", "json", "csv", "svg"];
const SECRET: &str = "Mines in the orchard";

/// Also inside the armor.
fn has_secret(text: &str) -> bool {
    let files = armor::find(text)
        .into_iter()
        .filter_map(|block| block.file.ok());
    let mut bytes = files.map(|file| file.to_bytes()).chain([text.into()]);
    bytes.any(|bytes| {
        bytes
            .windows(SECRET.len())
            .any(|part| part == SECRET.as_bytes())
    })
}

fn export<'a>(format: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["export", "-o", "-", "--format", format], more].concat()
}

/// From the branch `w`, which the player is on.
fn assert_no_branch_leaves(player: &Player) {
    for format in FORMATS {
        let more: &[&str] = if ["adj", "html"].contains(&format) {
            &["--branches"]
        } else {
            &[]
        };
        assert_has(
            &player.fails(1, &export(format, more)),
            "your secrets in the clear",
        );
    }
    player.ok(&["switch", "main"]);
    assert_has(
        &player.fails(1, &export("txt", &["--at", "w"])),
        "your secrets in the clear",
    );
}

#[test]
fn a_replayed_branch_gives_no_secret_away() {
    let pair = seated(2, "mutual");
    pair.bob
        .receive(&moves(&pair.alice, &[&format!("note {SECRET}"), "pass"]));
    pair.alice.ok(&["branch", "w", "--at", "3", "--replay"]);
    assert_no_branch_leaves(&pair.alice);

    pair.alice.ok(&["resign"]);
    assert!(has_secret(&pair.alice.ok(&export("txt", &["--at", "w"]))));
}

#[test]
fn a_replayed_branch_gives_no_key_chit_away() {
    let Pair { bob, .. } = Pair::invited(&["shiloh-16.2"]);
    let joined = (bob.log().len() - 1).to_string();
    bob.order("key Rebel Yell!");
    bob.send();
    bob.ok(&["branch", "w", "--at", &joined, "--replay"]);
    assert_no_branch_leaves(&bob);
}

#[test]
fn a_secret_that_is_revealed_but_not_sent_is_in_no_export() {
    let Pair { alice, .. } = seated(2, "mutual");
    moves(&alice, &[&format!("note {SECRET}")]);
    assert!(has_secret(&alice.order("reveal note 1")));
    for format in FORMATS {
        assert!(!has_secret(&alice.ok(&export(format, &[]))), "{format}");
    }
    assert!(has_secret(&alice.send()));
}

#[test]
fn a_secret_that_was_opened_only_on_a_dropped_line_stays_at_home() {
    let Pair { alice, bob } = seated(2, "mutual");
    bob.receive(&moves(&alice, &[&format!("note {SECRET}")]));
    let stale = alice.backup();
    moves(&stale, &["reveal note 1"]);
    bob.receive(&moves(&alice, &["pass"]));
    bob.order("pass");
    stale.receive(&bob.ok(&["send", "--all"]));
    stale.ok(&["key", "confirm"]);
    assert_has(&stale.ok(&["branches"]), "dropped");
    for text in [moves(&stale, &["pass"]), stale.export()] {
        assert!(!has_secret(&text));
    }
}

#[test]
fn nobodys_words_steer_a_terminal_through_any_output() {
    const WORDS: &str = "Good\u{1b}[2J\u{202e}luck\u{9b}";
    let pair = seated(2, "trust");
    pair.alice.ok(&["say", WORDS]);
    for order in ["comment", "roll 2d6", "note", "place"] {
        // An order may refuse such words; whatever it takes must come out harmless.
        pair.alice
            .run(&["do", &format!("{order} Good\u{202e}luck at A1")]);
    }
    pair.alice.send_to(&pair.bob);
    let bob = &pair.bob;
    let file = bob.save("game.adj", bob.export());
    let commands = [
        &["log", "--all", "--file", file][..],
        &["verify", file],
        &["audit", "--rolls"],
        &["dispute", file],
    ];
    let commands = commands
        .into_iter()
        .flat_map(|command| [command.to_vec(), [command, &["--json"]].concat()]);
    let outputs: Vec<String> = commands
        .chain(FORMATS.map(|format| export(format, &[])))
        .map(|command| bob.ok(&command))
        .collect();
    assert!(
        outputs
            .iter()
            .filter(|output| output.contains("luck"))
            .count()
            >= 4
    );
    for output in outputs {
        assert!(
            !output.contains(['\u{1b}', '\u{202e}', '\u{9b}']),
            "{output}"
        );
    }
}
