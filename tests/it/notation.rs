//! A game as text names its scenario and its revision, and means the same in every release.

use adjutant_core::game::Reader;
use adjutant_core::game::notation::Branched;
use adjutant_core::registry;
use adjutant_core::registry::Registry;
use adjutant_core::scenario::{MANIFEST, Source};

use crate::player::{Player, assert_has};

/// The scenarios of release 0.1.0, hashed from its files by a Python script as docs/playing.md
/// describes. Never change one: to change a scenario, see `earlier_trees` in cli/app/catalogue.rs.
const FIRST_RELEASE: &str = "\
fe11aa6ba270067237f22f7b9d6c27d7885c12f4c53adab9e27c5c9a728cfe7d blank
4b4788339a3be3e1033ef3ed0107dc24ec569defadbc82529a91e855e12bc2ab bloody-april
5d34ed4127e5c8f33f7d26c2bdcae529a96359df3176ac02e1aa29bda44c102e guns-of-gettysburg
ef470d3f023e551b60b168c02d409a4d49745f075d4bf2bcd113f92319103aa2 picketts-charge
c2267478506af075b6918ba22277533d4a2155dccdbfff8ce8cb7db1b2bab7fc shiloh-16.1
2de6686443176d855e9ce374fb6f835cd0b1db40e55cbc62c6f17a2677a6a57f shiloh-16.2
26d87be2aee28337db9c40d5a15bd062d05f67631139b8bd67e623c45901758d shiloh-16.3
cd0c7ed24f4ae24b9e7cd1c9fa7cf6a17c7b305ad521692d840b150a42709064 shiloh-16.4
5b5fc24ff9ddef1b65235b313714744d17d48b9abb5be81d1d84c3a6e0ad7b2e shiloh-16.5
9632f9bb0911ba9cd77a7afa267a8afd8011c3879871f94e5c740dc5f2cce2a0 shiloh-16.6
cd241542360de33aff85d14ce546b81b688981c5bb5c6620162eb7559fbd0bb0 shiloh-16.7
ff1ecc51fb12c99fb57414f60519c22b360fa417bc06187f48f27d67d852595e stones-river-6.1
23dc34ffae662e0768207b832dc7c749c696d40129a82f9b491fb317d0111c62 stones-river-6.2
ffe7bb738f076da5ef2af994676a9395eaaad5ef9579fc0af20db7327881f2b3 stones-river-6.3
43c9ed468e90506b4e71cbc94bf169bd536a6b902b6b897a64f770c9110699c9 stones-river-6.4
313d3e81c3adeabab273e30c9ac4b812e1756d4e8d49b8b263040a104d555b71 stones-river-6.5
";

fn export(player: &Player) -> String {
    player.ok(&["export", "-o", "-", "--format", "txt"])
}

fn import(text: &str) -> Player {
    let player = Player::new();
    player.ok(&["import", player.save("game.txt", text)]);
    player
}

#[test]
fn a_game_that_names_neither_has_the_scenario_and_the_rules_of_the_first_release() {
    assert_eq!(FIRST_RELEASE.lines().count(), 16);
    for (hash, id) in FIRST_RELEASE
        .lines()
        .map(|line| line.split_once(' ').unwrap())
    {
        let text = export(&import(&format!("scenario {id}\ndice table\n")));
        assert_has(
            &text,
            &format!("\nscenario {id}\nhash {hash}\nrevision 1\n"),
        );
        assert!(!text.contains("\nfile "), "{id} is quoted whole");
        let named = format!("scenario {id}\nHash {}\ndice table\n", hash.to_uppercase());
        assert_eq!(export(&import(&named)), text);
    }
}

/// A game of the first revision, which moves up one at a time as far as the rules go.
#[test]
fn a_game_keeps_its_revision_and_each_agreement_to_move_up() {
    let player = import("scenario blank\ndice table\nplace Guns at 0101\n");
    let mut lines = vec!["revision 1".to_owned()];
    for revision in 1..=registry::find("tabletop").unwrap().revision {
        if revision > 1 {
            player.ok(&["propose", "revision", &revision.to_string()]);
            lines.push(format!("revision {revision}"));
        }
        player.order("move Guns to 0303");
        player.ok(&["propose", "take-back"]);
        player.order(&format!("move Guns to 020{revision}"));
        let text = export(&player);
        let written: Vec<_> = text
            .lines()
            .filter(|line| line.starts_with("revision"))
            .collect();
        assert_eq!(written, lines);
        let status = import(&text).status();
        assert_eq!(status["revision"], revision);
        assert_eq!(status["state"], player.status()["state"]);
    }
}

#[test]
fn a_hash_or_a_revision_that_we_lack_is_refused_at_its_line() {
    let other = format!("hash {}\ndice table", "0".repeat(64));
    let player = Player::new();
    for (lines, line, cause, hint) in [
        (
            &*other,
            2,
            "no scenario `blank` with this hash",
            ".adj export",
        ),
        (
            "hash fe11aa6b\ndice table",
            2,
            "64 hexadecimal digits",
            "copy the line again",
        ),
        (
            "revision 99\ndice table",
            2,
            "needs revision 99 of the rules `tabletop`",
            "newer Adjutant",
        ),
        (
            "dice table\npass\nrevision 99",
            4,
            "needs revision 99 of the rules `tabletop`",
            "newer Adjutant",
        ),
        (
            "revision 0\ndice table",
            2,
            "a whole number from 1 up",
            "`revision 1`",
        ),
        (
            "dice table\nrevision two",
            3,
            "a whole number from 1 up",
            "`revision 1`",
        ),
        (
            "revision 1\nrevision 1\ndice table",
            3,
            "its revision already",
            "delete one",
        ),
    ] {
        let file = player.save("game.txt", format!("scenario blank\n{lines}\n"));
        let error = player.fails(1, &["import", file]);
        for wanted in [&format!("game.txt, line {line}:"), cause, hint] {
            assert_has(&error, wanted);
        }
    }
    assert_eq!(player.json(&["games"])["games"], serde_json::json!([]));
}

#[test]
fn a_scenario_of_ones_own_comes_back_under_its_hash_unless_it_was_edited() {
    let player = Player::new();
    player.ok(&["scenario", "export", "blank", "-o", "own"]);
    // Reading drops the blanks at the end of a line or a name, and ends the last line.
    player.save("own/ notes.toml", "a = 1 \t\r\n\r\n# ford\u{a0}");
    player.save("own/a.toml", "");
    player.ok(&["new", "./own", "--solo"]);
    let text = export(&player);
    assert_has(&text, "file notes.toml\n|a = 1\n|\n|# ford\n");
    assert_eq!(export(&import(&text)), text);

    let edited = text.replace("ford", "bridge");
    let error = player.fails(1, &["import", player.save("game.txt", &edited)]);
    assert_has(
        &error,
        "line 3: the scenario's files below do not have this hash",
    );
    assert_has(&error, "delete this line");
    assert_has(
        &export(&import(&edited.replace("\nhash ", "\n# "))),
        "|# bridge",
    );
}

#[test]
fn the_hash_chooses_among_a_scenarios_editions() {
    let editions = ["old", "new"].map(|title| {
        let manifest = format!("id = \"ford\"\ntitle = \"{title}\"\nrules = \"tabletop\"\nsides = [\"red\", \"blue\"]\n");
        Source::new([(MANIFEST.to_owned(), manifest)]).unwrap()
    });
    let read = |text: &str, editions: &[Source]| {
        Branched::from_notation(
            Registry::BUILT_IN,
            text,
            |_| Ok(editions.to_vec()),
            [0; 32],
            Reader::new(None),
        )
        .unwrap()
        .game
    };
    let bare = "scenario ford\ndice table\n";
    assert_eq!(read(bare, &editions).scenario().header.title, "old");
    for edition in &editions {
        let text = read(bare, std::slice::from_ref(edition))
            .to_notation(Some(edition))
            .unwrap();
        assert!(!text.contains("\nfile "), "{text}");
        assert_eq!(&read(&text, &editions).scenario().source, edition);
    }
}
