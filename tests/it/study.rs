//! Annotations, reports, and comparing two lines at the same moment.

use std::fs;

use serde_json::{Value, json};

use crate::player::{Pair, Player, assert_has};

const PAPER: &str = "\
# Played at the club, from my notes
scenario shiloh-16.2
dice table
key Rebel Yell!

## The guns open
# Munch has a clear shot.
#   (so we thought)
fire Munch at 3018   # range 4
rolled 4 4
rolled 2 3
# [arrow 3018 -> 3118]
retreat 52 TN to 3118
# Result: lunch
";

fn imported(text: &str) -> Player {
    let player = Player::new();
    player.ok(&["import", player.save("game.txt", text)]);
    player
}

fn annotations(player: &Player) -> Vec<Value> {
    player.json(&["annotate"])["annotations"]
        .as_array()
        .unwrap()
        .clone()
}

/// What each says, and of which event in words.
fn gist(player: &Player) -> Vec<Value> {
    let keys = ["about", "chapter", "text", "arrows", "places"];
    let all = annotations(player).into_iter();
    all.map(|it| json!(keys.map(|key| &it[key]))).collect()
}

fn text(player: &Player, flags: &[&str]) -> String {
    player.ok(&[&["export", "-o", "-", "--format"], flags].concat())
}

#[test]
fn the_remarks_of_paper_notes_become_annotations() {
    let all = annotations(&imported(&PAPER.replace('\n', "\r\n")));
    let told = all
        .iter()
        .map(|it| (it["about"].as_str().unwrap(), it["text"].as_str().unwrap()));
    let told: Vec<_> = told
        .map(|(about, text)| (about.split(' ').next().unwrap(), text))
        .collect();
    let wanted = [
        ("a", "Played at the club, from my notes"),
        ("fire", "Munch has a clear shot.\n  (so we thought)"),
        ("fire", "range 4"),
        ("retreat", ""),
        ("retreat", "Result: lunch"),
    ];
    assert_eq!(told, wanted);
    assert_eq!(all[1]["chapter"], "The guns open");
    assert_eq!(all[3]["arrows"], json!([["3018", "3118"]]));
}

#[test]
fn a_text_keeps_any_annotation_there_and_back_and_gains_none_from_its_narrative() {
    for scenario in [
        "shiloh-16.2",
        "guns-of-gettysburg",
        "stones-river-6.2",
        "picketts-charge",
        "bloody-april",
    ] {
        let player = Player::new();
        player.ok(&["new", scenario, "--solo"]);
        player.ok(&["auto", "--seed", "1", "--orders", "25"]);
        assert!(
            annotations(&imported(&text(&player, &["txt"]))).is_empty(),
            "{scenario}"
        );
    }
    let player = Player::new();
    player.ok(&["new", "shiloh-16.2", "--solo"]);
    player.ok(&["auto", "--seed", "3", "--orders", "25"]);
    let log = player.log();
    let is_forced = |it: &&Value| it["text"].as_str().unwrap().contains("only legal");
    let forced = log.iter().find(is_forced).unwrap()["n"].to_string();
    let awkward = "## no title\n   indented\n\n[mark 3018]\n==== 8 AM ====\n\\ #2 Result: x\ndone (the only legal answer)";
    player.ok(&["annotate", "0", "Before", "it", "all"]);
    player.ok(&[
        "annotate", &forced, awkward, "--arrow", "munch", "3018", "--mark", "2918",
    ]);
    player.ok(&[
        "annotate",
        "main",
        "Result: none yet",
        "--chapter",
        "So far",
    ]);
    let written = text(&player, &["txt"]);
    let again = imported(&written);
    assert_eq!(
        gist(&again)[1..]
            .iter()
            .map(|it| &it[2])
            .collect::<Vec<_>>(),
        [awkward, "Result: none yet"]
    );
    assert_eq!(gist(&again)[1], gist(&player)[1]);
    assert_eq!(text(&again, &["txt"]), written);
    let read = imported(&written.replacen("\nrolled", "\n# Ouch\nrolled", 1));
    assert!(annotations(&read).iter().any(|it| it["text"] == "Ouch"));
}

#[test]
fn annotations_stay_private_in_a_running_game_until_they_are_asked_for() {
    const PLAN: &str = "Feint left";
    let Pair { alice, bob } = Pair::joined(&["blank"]);
    alice.ok(&["annotate", "0", PLAN]);
    alice.order("pass");
    bob.receive(&alice.send());
    assert!(annotations(&bob).is_empty());
    let carries = |flags: &[&str]| {
        let file = text(&alice, flags);
        let file = if flags[0] == "html" {
            crate::web::unpacked(&file)
        } else {
            file
        };
        file.contains(PLAN) || file.contains("ADJUTANT ANNOTATIONS")
    };
    for format in ["adj", "txt", "json", "html", "md", "report"] {
        assert!(
            !carries(&[format]) && carries(&[format, "--annotations"]),
            "{format}"
        );
    }
    assert_has(
        &alice.ok(&["export", "-o", "report.md"]),
        "your annotations are left out",
    );
    let (reader, record) = (Player::new(), text(&alice, &["adj", "--annotations"]));
    reader.ok(&["verify", reader.save("game.adj", &record)]);
    for _ in 0..2 {
        reader.ok(&["import", "game.adj"]);
        assert_eq!(gist(&reader), gist(&alice));
    }
}

#[test]
fn an_annotation_outlives_its_event_and_the_player_is_told() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    player.orders(&[
        "place Guns at 0101",
        "move Guns to 0202",
        "move Guns to 0303",
    ]);
    player.ok(&["branch", "aside", "--at", "1"]);
    for at in ["main@2", "main@3", "aside"] {
        player.ok(&["annotate", at, &format!("on {at}")]);
    }
    let told = "takes the events of 1 annotation out of play";
    assert_has(&player.ok(&["branch", "aside", "--delete"]), told);
    assert_has(&player.ok(&["undo"]), told);
    assert_has(&player.ok(&["propose", "take-back"]), told);
    let states = |player: &Player| {
        let all = annotations(player).into_iter();
        json!(Vec::from_iter(all.map(|it| json!([
            it["text"],
            it["branch"],
            it["taken_back"]
        ]))))
    };
    let kept = json!([
        ["on main@2", "main", true],
        ["on main@3", null, false],
        ["on aside", null, false]
    ]);
    assert_eq!(states(&player), kept);
    assert_has(&player.ok(&["annotate"]), "move Guns to 0303");

    player.ok(&["backup", "-o", "all.adjbak"]);
    let restored = Player::new();
    restored.ok(&["restore", player.path("all.adjbak").to_str().unwrap()]);
    assert_eq!(states(&restored), kept);
    player.ok(&["annotate", "--remove", "1"]);
    player.ok(&["restore", "all.adjbak"]);
    assert_eq!(annotations(&player).len(), 2);
    assert_has(&player.fails(1, &["game", "delete"]), "2 annotations");
}

#[test]
fn a_bad_annotation_is_refused_and_a_remark_in_the_wrong_place_is_led_to_annotate() {
    let player = imported("scenario shiloh-16.2\ndice table\n");
    let long = "x".repeat(4_001);
    for (args, cause) in [
        (&["annotate", "99", "late"][..], "there is no event"),
        (&["annotate", "0", " "], "says nothing"),
        (&["annotate", "0", &long], "4000 characters"),
        (
            &["annotate", "0", "--mark", "Munhc"],
            "did you mean `Munch`",
        ),
        (&["annotate", "--remove", "1"], "no annotation 1"),
        (&["say", "Well played"], "adjutant annotate"),
        (&["do", "comment well played"], "adjutant annotate"),
        (&["do", "--dry-run", "comment hm"], "adjutant annotate"),
    ] {
        assert_has(&player.fails(1, args), cause);
    }
    assert!(annotations(&player).is_empty());
    player.ok(&["annotate", "0", "\u{1b}[2Jwiped"]);
    assert_has(&player.ok(&["log"]), "| \u{fffd}[2Jwiped");
}

#[test]
fn a_report_has_a_map_for_each_chapter_or_turn_and_keeps_words_as_words() {
    let player = Player::new();
    player.ok(&["import", "shiloh-16.2-bots"]);
    player.ok(&["annotate", "9", "<img src=x> [go](http://x) *so*\n# big"]);
    player.ok(&["export", "-o", "my report.md"]);
    let report = fs::read_to_string(player.path("my report.md")).unwrap();
    let turns: std::collections::BTreeSet<_> = player
        .log()
        .iter()
        .map(|it| it["turn"].to_string())
        .collect();
    assert_eq!(report.matches("](my-report-maps/map-").count(), turns.len());
    assert_has(
        &fs::read_to_string(player.path("my-report-maps/map-01.svg")).unwrap(),
        "Spain Field",
    );
    assert_has(
        &report,
        "&lt;img src=x&gt; \\[go\\](http://x) \\*so\\*  \n\\# big",
    );
    let rolls = player
        .log()
        .iter()
        .filter(|it| it["kind"] == "roll" && it["turn"] == "8 AM" && it["side"] == "union")
        .count();
    assert_has(&report, &format!("Union {rolls} rolls"));
    let pieces = player.json(&["show"])["pieces"].take();
    for lost in pieces
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["marks"].to_string().contains("broken"))
    {
        assert_has(&report, &format!("{} (", lost["name"].as_str().unwrap()));
    }
    player.ok(&["annotate", "1", "--chapter", "Dawn"]);
    player.ok(&["annotate", "9 AM", "--chapter", "<Later>"]);
    let page = text(&player, &["report"]);
    assert_eq!(page.matches("<figure").count(), 2);
    assert!(page.contains("<h2>&lt;Later&gt;</h2>") && !page.contains("<img"));
}

#[test]
fn a_short_what_if_is_compared_with_the_same_moment_of_the_game() {
    let player = Player::new();
    player.ok(&["import", "shiloh-example"]);
    let name = "Munch rolls two sixes, and 52 TN breaks at once";
    player.ok(&["branch", name, "--at", "5", "--force", "6 6"]);
    player.orders(&["rolled 6 6", "rolled 6"]);
    assert_eq!(player.status()["branch"], name);
    let diff = player.json(&["diff", "main", name]);
    // In the book, event 7 is the retreat that ends the shot.
    assert_eq!(diff["same_moment"]["a"]["event"], 7);
    let pieces = diff["same_moment"]["pieces"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(pieces.iter().map(|it| &it["name"])),
        ["52 TN"]
    );
    assert!(diff["pieces"].as_array().unwrap().len() > 20);
    assert!(!player.ok(&["diff", name, "main"]).contains("Gage"));
    assert_has(&player.ok(&["diff", name, "main", "--ends"]), "26 AL");
}

#[test]
fn a_text_that_a_stand_in_refuses_is_told_of_the_forcing_line() {
    let player = Player::new();
    const FORCIBLE: &str = "fire Munch at 2724";
    let text = "scenario shiloh-16.2\ndice table\nkey Rebel Yell!\nORDER\n";
    let refusal = player.fails(
        1,
        &[
            "import",
            player.save("game.txt", text.replace("ORDER", FORCIBLE)),
        ],
    );
    assert_has(&refusal, "write `forcing` before the order");
    assert!(!refusal.contains("--force"));
    imported(&text.replace("ORDER", &format!("forcing {FORCIBLE}")));
}

#[test]
fn two_markers_of_one_kind_at_a_place_are_compared_one_for_one() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    player.orders(&["set influence at B2 to 3", "set coups at B2 to 1", "pass"]);
    let markers = |a, b| player.json(&["diff", a, b])["markers"].clone();
    assert_eq!(markers("2", "3"), json!([]));
    assert_eq!(
        markers("1", "2"),
        json!([{"name": "counter B2", "a": "not there", "b": "nobody's"}])
    );
}

#[test]
fn an_arrow_far_off_the_table_does_not_stop_a_report() {
    let player = Player::new();
    player.ok(&["scenario", "export", "blank", "-o", "own"]);
    let blank = fs::read_to_string(player.path("own/scenario.toml")).unwrap();
    let ruler = "[ruler]\nunit = \"m\"\nstep = 1000\n";
    player.save("own/scenario.toml", blank + ruler);
    player.ok(&["new", "./own", "--solo"]);
    player.order("pass");
    let [from, to] = [" -9999999 0", " -9999999 9999999"];
    player.ok(&["annotate", "1", "A slip of the hand", "--arrow", from, to]);
    let report = player.ok(&["export", "-o", "-", "--format", "md"]);
    assert_has(&report, "A slip of the hand");
}
