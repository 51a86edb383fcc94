//! What docs/scripting.md promises for ever. A removal or a rename fails here, and an addition
//! does not. Add to these lists; never take from them.

mod json;
mod shapes;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use adjutant_core::record::Wire;
use serde_json::Value;

use crate::player::{Pair, Player, assert_has};
use crate::witness_server::{WitnessServer, petition};

const PAGE: &str = include_str!("../../docs/scripting.md");

/// Every command with all of its flags, whether or not they go together.
const LINES: &str = "\
accept ID --yes
account
account remove
account set a@b --imap a:1 --smtp a:1 --user u --password-command c
annotate 5 a b --chapter c --arrow a b --mark a --remove 1
audit 5 --file a --file b --rolls
auto --seed 1 --bot default --budget 9 --orders 1
auto --bot random
auto --bot search
backup -o a
backup --output a
branch b --at 5 --force 66 --replay --seed 1 --note n --rename c --delete
branches
close
completions bash
completions fish
completions powershell
completions zsh
decline ID
demo
diff a b --ends
dispute a b
dispute a b c
do pass -f a --force
do --file a
do --plan a
export -o a --format adj --at 5 --branches
export --output a --format csv
export --format html
export --format json
export --format svg
export --format txt --annotations
export --format md --pictures --no-annotations
export --format report
game archive
game delete --yes
game rename n
game unarchive
games
import a b --name n --yes --dice-pattern p --alias a=b --keep-order --module m
key confirm
key export -o a
key export --output a
key import a
log --from 5 --all
log --file a --file b
module a --setup s
module --locate 1,2
module --piece a=b --place a=b
module --forget
module a --dress
new a --setup s --sides a,b --board b
new blank --as A --side union --solo --dice trust --rules tabletop --option a=b --option c --name n
odds a b --games 1 --at 5 --seed 1
options a b
play --against-bot --side union --seed 1 --bot default --budget 9
propose correction units.csv row column -1
propose dice mutual
propose line first
propose line second
propose result draw
propose revision 2
propose ruling remove a
propose take-back 5
receive a b --as B --name n --yes
repair --yes
resign
restore a
retry --yes
say well played
scenario check a
scenario export blank -o a
scenario export blank --output a
scenarios
send -o a --to bob@example.org --all
send --output a
send --mail --cc a@b --cc c@d --no-cc --plan
serve --port 1 --no-open
show --at 5 --report a
standing topic answer --until 3
status --home a --game g --json
switch main
sync --as B --invitation i --decline i --yes
undo
verify a b
watch a --as B --once --until-over --every 200 --yes
watch --mail
witness --listen 1 --rate 9";

/// `--help` stops the command once all that stands before it has been understood.
fn is_understood(player: &Player, line: &str) -> bool {
    let words: Vec<&str> = line.split(' ').chain(["--help"]).collect();
    player.run(&words).code == 0
}

#[test]
fn every_command_and_flag_is_understood_and_documented() {
    let player = Player::new();
    for line in LINES.lines() {
        assert!(is_understood(&player, line), "adjutant {line}");
        let mut words = line.split(' ');
        assert_has(PAGE, &format!("`{}", words.next().unwrap()));
        words
            .filter(|word| word.starts_with("--"))
            .for_each(|flag| assert_has(PAGE, flag));
    }
    for line in ["statue", "key lose", "do --forge", "auto --bot x", "undo 1"] {
        assert!(!is_understood(&player, line), "adjutant {line}");
    }
}

#[test]
fn each_exit_code_keeps_its_meaning() {
    let pair = Pair::joined(&["blank", "--dice", "trust"]);
    let (alice, bob, stale) = (&pair.alice, &pair.bob, pair.alice.backup());
    assert_has(&alice.ok(&[]), "adjutant demo");
    assert_has(&alice.ok(&["--version"]), env!("CARGO_PKG_VERSION"));
    alice.fails(1, &["do", "move Nobody 0101"]);
    alice.fails(2, &["do"]);
    alice.fails(2, &["new", "blank", "--solo", "--dice", "loaded"]);

    alice.order("pass");
    let file = alice.send();
    let mut damaged: Vec<&str> = file.lines().collect();
    damaged.remove(damaged.len() - 2);
    assert_eq!(bob.receive(&damaged.join("\n")).code, 3);
    for _again in 0..2 {
        assert_eq!(bob.receive(&file).code, 0);
    }
    stale.order("place Guns 0101");
    stale.order("pass");
    assert_eq!(bob.receive(&stale.send()).code, 3);
}

#[test]
fn each_shell_gets_completions_for_commands_and_flags() {
    let player = Player::new();
    for (shell, registers) in [
        ("bash", "complete -F _adjutant"),
        ("zsh", "#compdef adjutant"),
        ("fish", "complete -c adjutant"),
        ("powershell", "Register-ArgumentCompleter"),
    ] {
        let script = player.ok(&["completions", shell]);
        for wanted in [registers, "take-back", "until-over"] {
            assert_has(&script, wanted);
        }
    }
}

/// A command that runs until it is stopped.
struct Running(Child);

impl Running {
    /// Returns it with the first line that it prints.
    fn start(player: &Player, args: &[&str]) -> (Running, Value) {
        let mut command = player.command(&[args, &["--json"]].concat());
        let mut running = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
        let first = serde_json::from_str(&lines.next().unwrap().unwrap());
        (running, first.unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

fn get(url: &str) -> String {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let mut response = agent.get(url).call().unwrap();
    response.body_mut().read_to_string().unwrap()
}

#[test]
fn the_witness_keeps_its_routes() {
    let witness = WitnessServer::start();
    assert_has(&get(&format!("http://{}/", witness.address)), "witness");
    let (first, rival) = (petition(1, 0, 1), petition(1, 0, 2));
    let mut unsigned = petition(1, 1, 1);
    unsigned.signed += 1;
    // The lengths are those of docs/record.md: hashes and keys of 32 bytes, signatures of 64.
    let one = first.to_bytes().len();
    for (route, body, status, length) in [
        ("key", Vec::new(), 200, Some(32)),
        ("pledge", first.slot.to_bytes(), 200, Some(32 + 64)),
        ("answer", first.to_bytes(), 200, Some(32 + 32 + 64)),
        ("asked", first.slot.to_bytes(), 200, Some(1 + one)),
        ("answer", rival.to_bytes(), 409, Some(one)),
        ("answer", unsigned.to_bytes(), 403, None),
        ("answer", Vec::new(), 400, None),
        ("roll", Vec::new(), 404, None),
    ] {
        let (got, reply) = witness.caller().post(route, &body).unwrap();
        assert_eq!(
            (got, length.map(|_| reply.len())),
            (status, length),
            "{route}"
        );
    }
}

#[test]
fn the_address_that_serve_prints_is_the_board() {
    let player = Player::new();
    let (_board, serving) = Running::start(&player, &["serve", "--no-open"]);
    assert_has(&get(serving["url"].as_str().unwrap()), "<title>Adjutant");
}

#[test]
fn the_use_cases_import_no_front_end() {
    let cli = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cli");
    let fronts = ["commands", "render", "web", "watch", "prompt"];
    for (folder, above) in [
        ("app", None),
        ("witness", Some("app")),
        ("mail", Some("app")),
        ("import", Some("app")),
    ] {
        for file in crate::player::files_under(&cli.join(folder)) {
            let text = std::fs::read_to_string(&file).unwrap();
            for name in fronts.into_iter().chain(above) {
                assert!(
                    !text.contains(&format!("crate::{name}")),
                    "{file:?} imports {name}"
                );
            }
        }
    }
}
