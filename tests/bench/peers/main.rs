//! Adjutant beside its peers, in one run: `cargo bench --bench peers -- NAME...` runs some of
//! check, fold, open, size and scale. docs/performance.md has the figures.

mod games;
mod others;
#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../../it/player.rs"]
mod player;
#[path = "../timing.rs"]
mod timing;

use std::sync::LazyLock;
use std::time::Duration;

use adjutant_core::game::{Game, Reader};
use adjutant_core::record::{Chain, Event, Record, Trust, Wire};

use player::Player;
use timing::{bytes_in, cost, median, timed, typical_cost};

const RUNS: usize = 15;
static ACTIONS: LazyLock<Vec<String>> = LazyLock::new(|| games::actions(100_000));
static TABLETOP: LazyLock<Game> = LazyLock::new(|| games::tabletop(&ACTIONS));
static BY_MAIL: LazyLock<(Player, Vec<Event>)> = LazyLock::new(games::shiloh_by_mail);

fn ratio(above: Duration, below: Duration) -> f64 {
    above.as_secs_f64() / below.as_secs_f64()
}

fn check() {
    let records = [
        ("tabletop", TABLETOP.record().events()),
        ("Shiloh by mail", &BY_MAIL.1),
    ];
    for (name, events) in records {
        let encoded: Vec<Vec<u8>> = events.iter().map(Wire::to_bytes).collect();
        let encoded: Vec<&[u8]> = encoded.iter().map(Vec::as_slice).collect();
        let link = |head: [u8; 32], event: &&[u8]| blake3::keyed_hash(&head, event).into();
        let hash = || encoded.iter().fold([0; 32], link);
        let check = || Record::check(Chain::read(&encoded).unwrap()).unwrap();
        let record = check();
        assert_eq!(record.head().0, hash());
        let (bare, ours) = (
            median(RUNS, |_| timed(hash)),
            median(RUNS, |_| timed(check)),
        );
        println!(
            "check {name}, {} events with {} signatures: {ours:.1?}; blake3 {bare:.2?}; {:.1} times as long",
            events.len(),
            record.signatures_from(0).len(),
            ratio(ours, bare)
        );
    }
}

/// From decoded events to the last position, with the scenario loaded on the way.
fn time_fold(events: &[Event]) -> Duration {
    median(RUNS, |_| {
        let chain = Chain::from(events.to_vec());
        timed(|| Game::replay(chain, Reader::new(None), Trust::Signatures).unwrap())
    })
}

fn fold() {
    let (theirs, pieces) = others::boardgame_io(&ACTIONS);
    for piece in TABLETOP.position().view(TABLETOP.known()).pieces {
        let number: usize = piece.id[1..].parse().unwrap();
        assert_eq!(pieces[number].as_str(), piece.at.as_deref());
    }
    let ours = time_fold(TABLETOP.record().events());
    println!(
        "fold {} tabletop actions: {ours:.1?}; boardgame.io {theirs:.1?}; {:.0} times as fast",
        ACTIONS.len(),
        ratio(theirs, ours)
    );
    let events = games::shiloh_solo();
    let is_action = |event: &&Event| ["order", "roll", "draw"].contains(&event.kind());
    let (actions, ours) = (events.iter().filter(is_action).count(), time_fold(&events));
    let loading = time_fold(&events[..1]);
    let times = |ours: Duration| ratio(theirs / ACTIONS.len() as u32, ours / actions as u32);
    println!(
        "fold {actions} Shiloh actions: {ours:.1?}, {:.0} times boardgame.io's actions a second; {:.0} times without the {loading:.1?} that load the scenario",
        times(ours),
        times(ours - loading)
    );
}

fn stored(game: &Game) -> Player {
    let player = Player::new();
    player.ok(&[
        "import",
        player.save("game.adj", game.armored(&game.export())),
    ]);
    player
}

fn open() {
    let (player, events) = (stored(&TABLETOP), TABLETOP.record().len());
    let ours = median(RUNS, |_| timed(|| player.ok(&["verify"])));
    let theirs = others::git_fsck((0..events).map(|n| TABLETOP.describe(n)));
    println!(
        "verify {events} stored events: {ours:.1?}; git fsck {theirs:.1?}; {:.1} times as fast",
        ratio(theirs, ours)
    );
}

fn size() {
    for (name, player) in [
        ("tabletop", &stored(&TABLETOP)),
        ("Shiloh by mail", &BY_MAIL.0),
    ] {
        let events = player.status()["events"].as_u64().unwrap();
        println!(
            "bytes an event in {name}, with any seals and the scenario: {} in sled's files, {} in a move file",
            bytes_in(&player.path("home/db")) / events,
            player.export().len() as u64 / events,
        );
    }
}

fn scale() {
    let script = |player: &Player, actions| {
        player.ok(&["new", "blank", "--solo"]);
        cost(
            player,
            &[
                "do",
                "-f",
                player.save("orders.txt", games::actions(actions).join("\n")),
            ],
        )
    };
    let (took, peak) = script(&Player::new(), 100_000);
    println!("do -f of 100000 orders: {took:.2?}, {peak} MB");
    for events in [100_000, 1_000_000] {
        let player = Player::new();
        script(&player, events * 5 / 6 + 40);
        println!("at {} events", player.status()["events"]);
        let at = (events * 9 / 10).to_string();
        for args in [
            &["status"][..],
            &["do", "move U1 to 0101"],
            &["show", "--at", &at],
        ] {
            let (took, peak) = typical_cost(RUNS, || cost(&player, args));
            println!("  {}: {took:.1?}, {peak} MB", args.join(" "));
        }
    }
}

fn main() {
    // First, while this process is small: a child's peak memory counts its parent's.
    timing::run_chosen(&[
        ("scale", scale),
        ("check", check),
        ("fold", fold),
        ("open", open),
        ("size", size),
    ]);
}
