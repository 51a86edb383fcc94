//! What a user sees: each command's output and exit code, and a whole game of each rule set.
//!
//! These only guard against change. After one that is meant, read the difference and accept it with
//! `INSTA_UPDATE=always cargo test snapshots`.

use std::collections::BTreeSet;
use std::fs;

use crate::manual::{Table, masked, root};

/// Each line is a player's name and a command, as in the manual.
const BY_MAIL: &str = r#"
ann$ adjutant games
ann$ adjutant status
ann$ adjutant new blank --as Ann --side union --dice table
ann$ adjutant key export -o key.txt
ann$ adjutant send -o 1.adj
bob$ adjutant receive 1.adj
bob$ adjutant receive 1.adj --as Bob
bob$ adjutant do pass
bob$ adjutant send -o 2.eml --to ann@example.org
ann$ adjutant receive 1.adj
ann$ adjutant receive 2.eml
ann$ adjutant do "place Guns at A1"
ann$ adjutant do "move Gnus to B2"
ann$ adjutant undo
ann$ adjutant do "note Mines in D2"
ann$ adjutant do "roll 2d6 charge"
ann$ adjutant do "rolled 3 4"
ann$ adjutant close
ann$ adjutant say "Your move."
ann$ adjutant do pass
ann$ adjutant propose take-back 6
ann$ adjutant propose result draw
ann$ adjutant retry
ann$ adjutant send -o 3.adj
bob$ adjutant receive 3.adj
bob$ adjutant decline
bob$ adjutant accept
bob$ adjutant games
bob$ adjutant resign
bob$ adjutant send -o 4.adj
ann$ adjutant watch . --once
bob$ adjutant log --all
ann$ adjutant export -o game.adj
umpire$ adjutant verify game.adj
umpire$ adjutant dispute game.adj 1.adj
umpire$ adjutant verify 3.adj
umpire$ adjutant audit 6 --file game.adj
umpire$ adjutant receive game.adj
laptop$ adjutant key import key.txt
laptop$ adjutant receive 1.adj 2.eml
laptop$ adjutant do pass
laptop$ adjutant key confirm
laptop$ adjutant repair
ann$ adjutant game rename "Bob's game"
ann$ adjutant backup -o all.adjbak
ann$ adjutant game delete
laptop$ adjutant restore all.adjbak
laptop$ adjutant account
laptop$ adjutant account set ann@outlook.com
laptop$ adjutant sync
"#;

const STUDY: &str = r#"
$ adjutant scenarios
$ adjutant scenario export shiloh-16.2 -o mine
$ adjutant scenario check mine
$ adjutant new shilo-16.2 --solo
$ adjutant import shiloh-example
$ adjutant log
$ adjutant show --at 3
$ adjutant audit
$ adjutant odds --at 3 "fire Munch at 3018"
$ adjutant branch boxcars --at 5 --force "6 6" --replay --seed 1
$ adjutant diff main boxcars
$ adjutant annotate 5 "A lucky shot" --arrow Munch 3018
$ adjutant branch early --at main@3 --seed 1
$ adjutant options fire
$ adjutant do "fire Munch at 2724"
$ adjutant standing
$ adjutant standing default
$ adjutant auto --seed 1 --orders 2
$ adjutant branches
$ adjutant switch mian
$ adjutant switch main
$ adjutant play
$ adjutant export -o game.pdf
$ adjutant send
"#;

const MILL_FORD: &str = r#"
$ adjutant new docs/mill-ford --solo --dice table
$ adjutant bot --side green
$ adjutant do "draw Command"
$ adjutant do "drew Blue moves"
$ adjutant do "move 1st Foot to 0303 via 0202"
$ adjutant do "roll 2d6+1 on combat double the mill"
$ adjutant do "rolled 3 4"
$ adjutant do "flip Mill Guard"
$ adjutant do turn
$ adjutant do "end blue wins the mill is taken"
$ adjutant show
$ adjutant export -o - --format txt
"#;

fn transcript(script: &str) -> String {
    let table = Table::new();
    let told = script.lines().filter_map(|line| {
        let ran = table.run(line)?;
        let exit = if ran.code == 0 {
            String::new()
        } else {
            format!("[exit {}]\n", ran.code)
        };
        Some(format!("{line}\n{}{}{exit}\n", ran.out, ran.err))
    });
    // As Windows spells a path in this folder.
    masked(&told.collect::<String>().replace(r" .\", " ./"))
}

#[test]
fn a_game_by_mail() {
    insta::assert_snapshot!(transcript(BY_MAIL));
}

#[test]
fn a_study_of_the_example_of_play() {
    insta::assert_snapshot!(transcript(STUDY));
}

#[test]
fn a_game_on_the_tabletop() {
    insta::assert_snapshot!(transcript(MILL_FORD));
}

#[test]
fn every_command_is_in_a_snapshot_or_runs_until_it_is_stopped() {
    let help = Table::new().run("$ adjutant --help").unwrap().out;
    insta::assert_snapshot!("help", help);
    let commands = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty());
    let commands = commands.filter(|line| !line.starts_with("   "));
    let mut left: BTreeSet<&str> = commands
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    for line in [BY_MAIL, STUDY, MILL_FORD].concat().lines() {
        left.remove(line.split(' ').nth(2).unwrap_or_default());
    }
    // Of these, `demo` rolls real dice, `completions` is clap's text, and `module` needs one built.
    assert_eq!(
        left,
        ["completions", "demo", "help", "module", "serve", "witness"].into()
    );
}

/// A replay with the narrative in its comments is its own snapshot. Pickett's is shipped without.
#[test]
fn a_whole_game_of_each_rule_set_is_told_as_ever() {
    let body = |text: &str| text.split_once("\ndice table\n").unwrap().1.to_owned();
    for id in [
        "bloody-april",
        "guns-of-gettysburg",
        "picketts-charge",
        "shiloh-16.2",
        "stones-river-6.1",
    ] {
        let table = Table::new();
        table.run(&format!("$ adjutant import {id}-bots"));
        let told = table
            .run("$ adjutant export -o - --format txt")
            .unwrap()
            .out;
        let expected = match id {
            "picketts-charge" => include_str!("snapshots/picketts-charge-bots.txt").to_owned(),
            _ => body(&fs::read_to_string(root().join(format!("replays/{id}-bots.txt"))).unwrap()),
        };
        snapbox::assert_data_eq!(body(&told), snapbox::Data::text(expected).raw());
    }
}
