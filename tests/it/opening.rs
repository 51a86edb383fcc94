//! A second start of the board, and the files that the program is opened with.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::player::{Pair, Player, assert_has};

/// A start of the program that may become the board.
struct Start(Child);

impl Start {
    fn with(player: &Player, args: &[&str]) -> Start {
        let mut command = player.command(&[args, &["--no-open", "--json"]].concat());
        Start(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    fn url(&mut self) -> String {
        let mut lines = BufReader::new(self.0.stdout.take().unwrap()).lines();
        let serving: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        serving["url"].as_str().unwrap().into()
    }
}

impl Drop for Start {
    fn drop(&mut self) {
        let _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

fn board_of(url: &str) -> &str {
    url.split('#').next().unwrap()
}

fn ask(url: &str, verb: &str, body: Value) -> String {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let request = agent.post(format!("{}api/{verb}", board_of(url)));
    let mut response = request.send(body.to_string()).unwrap();
    response.body_mut().read_to_string().unwrap()
}

/// Alice's first move lies in Bob's folder. Returns the number of its first event.
fn move_for_bob(pair: &Pair, name: &str) -> Value {
    pair.alice.orders(&["place Guns 0101", "pass"]);
    pair.bob.save(name, pair.alice.send());
    pair.bob.status()["events"].clone()
}

#[test]
fn a_move_file_is_taken_in_and_its_game_is_shown() {
    let pair = Pair::joined(&["blank"]);
    pair.bob.ok(&["game", "rename", "Ré & co #1"]);
    let first = move_for_bob(&pair, "turn 1.ADJ");
    let mut start = Start::with(&pair.bob, &["turn 1.ADJ"]);
    let url = start.url();
    let page = format!("#game=R%C3%A9%20%26%20co%20%231&from={first}");
    assert!(url.ends_with(&page), "{url}");
    assert_has(&ask(&url, "games", json!({})), "Ré & co #1");
    pair.agreed();
}

#[test]
fn a_move_file_goes_to_the_board_that_runs() {
    let pair = Pair::joined(&["blank"]);
    let mut board = Start::with(&pair.bob, &["serve"]);
    let url = board.url();
    let first = move_for_bob(&pair, "turn.adj");
    let open = || pair.bob.json(&["--home", "home", "turn.adj", "--no-open"])["url"].clone();
    assert_eq!(open(), format!("{url}#game=blank&from={first}"));
    pair.agreed();
    assert_eq!(open(), format!("{url}#game=blank"));
}

#[test]
fn an_invitation_waits_on_the_first_page() {
    let (alice, bob) = (Player::new(), Player::new());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let mut start = Start::with(&bob, &[bob.save("invitation.adj", alice.send())]);
    let url = start.url();
    assert_eq!(url, board_of(&url));
    assert_eq!(bob.json(&["games"])["games"], json!([]));
    let invitation = ask(&url, "home", json!({ "do": "invitation", "id": "" }));
    assert_has(&invitation, "Alice");
}

#[test]
fn starts_at_one_moment_share_a_board_and_a_stopped_one_is_not_found() {
    let pair = Pair::joined(&["blank"]);
    move_for_bob(&pair, "turn.adj");
    let mut starts = [(); 4].map(|()| Start::with(&pair.bob, &["turn.adj"]));
    let urls = starts.each_mut().map(Start::url);
    for url in &urls {
        assert_eq!(board_of(url), board_of(&urls[0]));
    }
    drop(starts);
    let mut again = Start::with(&pair.bob, &["turn.adj"]);
    let url = again.url();
    assert_ne!(board_of(&url), board_of(&urls[0]));
    assert_has(&ask(&url, "games", json!({})), "blank");
}

#[test]
fn a_script_gets_a_board_of_its_own() {
    let player = Player::new();
    let mut first = Start::with(&player, &["serve"]);
    let url = first.url();
    let mut second = Start::with(&player, &["serve"]);
    let own = second.url();
    drop(first);
    assert_ne!(own, url);
    assert_has(&ask(&own, "scenarios", json!({})), "shiloh");
}

#[test]
fn what_is_no_move_is_refused_and_a_mistyped_command_stays_one() {
    let player = Player::new();
    let refusal = |code, word| player.fails(code, &[word, "--no-open"]);
    assert_has(&refusal(1, "lost.adj"), "cannot read lost.adj");
    assert_has(
        &player.fails(1, &["serve", "lost.vmod", "--no-open"]),
        "cannot read lost.vmod",
    );
    let letter = player.save("letter.txt", "Dear Bob");
    assert_has(&refusal(1, letter), "not a move file");
    assert_has(&refusal(2, player.save("statue", "")), "'status'");
    assert_has(&refusal(2, "shiloh-16.2"), "unrecognized subcommand");
    assert_has(
        &player.fails(2, &["key", letter]),
        "unrecognized subcommand",
    );
    assert!(!player.path("home").exists());
}
