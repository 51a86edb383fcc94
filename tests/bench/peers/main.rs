//! Adjutant beside its peers, in one run: `cargo bench --bench peers -- NAME...` runs some of
//! check, fold, open, size, scale and take-backs. docs/performance.md has the figures.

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

/// A ratio is the median of so many runs, in each of which both sides are timed.
const RUNS: usize = 5;
/// Within a run, whatever takes milliseconds is repeated, and its median is taken.
const REPEATS: usize = 9;
static ACTIONS: LazyLock<Vec<String>> = LazyLock::new(|| games::actions(100_000));
static TABLETOP: LazyLock<Game> = LazyLock::new(|| games::tabletop(&ACTIONS));
static BY_MAIL: LazyLock<games::ByMail> = LazyLock::new(games::shiloh_by_mail);

/// Two times from each run.
#[derive(Default)]
struct Runs(Vec<[Duration; 2]>);

impl Runs {
    fn of(mut run: impl FnMut() -> [Duration; 2]) -> Runs {
        Runs((0..RUNS).map(|_| run()).collect())
    }

    fn times(&self) -> [Duration; 2] {
        [0, 1].map(|side| median(RUNS, |run| self.0[run][side]))
    }

    /// The first time over the second: the median, and the range.
    fn ratio(&self) -> String {
        let ratios = self.0.iter().map(|[a, b]| a.div_duration_f64(*b));
        let mut ratios: Vec<f64> = ratios.collect();
        ratios.sort_by(f64::total_cmp);
        let [least, middle, most] = [0, RUNS / 2, RUNS - 1].map(|at| ratios[at]);
        format!("{middle:.1} ({least:.1} to {most:.1})")
    }
}

/// Checking a whole game in memory and through the program, against its cryptography alone.
fn check() {
    let stranger = Player::new();
    let games = [
        (
            "tabletop",
            TABLETOP.record().events(),
            TABLETOP.armored(&TABLETOP.export()),
            None,
        ),
        (
            "Shiloh by mail",
            &BY_MAIL.events,
            BY_MAIL.alice.export(),
            Some(&BY_MAIL.bob_at_first),
        ),
    ];
    for (name, events, export, player) in games {
        let encoded: Vec<Vec<u8>> = events.iter().map(Wire::to_bytes).collect();
        let encoded: Vec<&[u8]> = encoded.iter().map(Vec::as_slice).collect();
        let check = || Record::check(Chain::read(&encoded).unwrap()).unwrap();
        let signatures = check().signatures_from(0).len();
        println!(
            "{name}, {} events with {signatures} signatures",
            events.len()
        );
        let bare = others::bare_checks(events);
        let report = |what: &str, ours: &dyn Fn() -> Duration| {
            let runs = Runs::of(|| [median(REPEATS, |_| ours()), median(REPEATS, |_| bare())]);
            let ([ours, bare], ratio) = (runs.times(), runs.ratio());
            println!("  {what}: {ours:.1?}; bare checks {bare:.1?}; {ratio} times as long");
        };
        report("the record alone", &|| timed(check));
        let file = stranger.save("game.adj", &export);
        report("verify FILE", &|| cost(&stranger, &["verify", file]).0);
        // Without a seat, the same checks and storing go by the name of `import`.
        let command = player.map_or("import", |_| "receive");
        report(command, &|| {
            let home = player.map_or_else(Player::new, Player::backup);
            cost(&home, &[command, home.save(file, &export)]).0
        });
    }
}

/// From decoded events to the last position, with the scenario loaded on the way.
fn time_fold(events: &[Event]) -> Duration {
    median(REPEATS, |_| {
        let chain = Chain::from(events.to_vec());
        timed(|| Game::replay(chain, Reader::new(None), Trust::Signatures).unwrap())
    })
}

fn fold() {
    let is_action = |event: &&Event| ["order", "roll", "draw"].contains(&event.kind());
    let solo = games::LARGEST.map(|new| (new[0], games::solo(new)));
    let solo = solo
        .iter()
        .map(|(id, events)| (*id, &events[..], events.iter().filter(is_action).count()));
    let tabletop = ("tabletop", TABLETOP.record().events(), ACTIONS.len());
    let games: Vec<(&str, &[Event], usize)> = [tabletop].into_iter().chain(solo).collect();
    let mut runs: Vec<Runs> = games.iter().map(|_| Runs::default()).collect();
    let mut boardgame_io = others::boardgame_io(&ACTIONS);
    for _ in 0..RUNS {
        let (theirs, pieces) = boardgame_io();
        for piece in TABLETOP.position().view(TABLETOP.known()).pieces {
            let number: usize = piece.id[1..].parse().unwrap();
            assert_eq!(pieces[number].as_str(), piece.at.as_deref());
        }
        for ((_, events, actions), runs) in games.iter().zip(&mut runs) {
            let as_many = theirs.mul_f64(*actions as f64 / ACTIONS.len() as f64);
            runs.0.push([as_many, time_fold(events)]);
        }
    }
    for ((id, events, actions), runs) in games.iter().zip(runs) {
        let ([theirs, ours], loading) = (runs.times(), time_fold(&events[..1]));
        println!(
            "fold {actions} actions of {id}: {ours:.1?}, of which loading {loading:.1?}; boardgame.io {theirs:.1?}; {} times as fast",
            runs.ratio()
        );
    }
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
    let git_fsck = others::git_fsck((0..events).map(|n| TABLETOP.describe(n)));
    let runs = Runs::of(|| {
        [
            git_fsck(),
            median(REPEATS, |_| cost(&player, &["verify"]).0),
        ]
    });
    let ([theirs, ours], ratio) = (runs.times(), runs.ratio());
    println!(
        "verify {events} stored events: {ours:.1?}; git fsck {theirs:.1?}; {ratio} times as fast"
    );
}

fn size() {
    for (name, player) in [
        ("tabletop", &stored(&TABLETOP)),
        ("Shiloh by mail", &BY_MAIL.alice),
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
            &["audit"],
        ] {
            let (took, peak) = typical_cost(REPEATS, || cost(&player, args));
            println!("  {}: {took:.1?}, {peak} MB", args.join(" "));
        }
    }
}

/// The opening of Shiloh as text, whose first shot is taken back again and again.
fn take_backs() {
    const OPENING: &str = "scenario shiloh-16.2\ndice table\nkey Rebel Yell!\n";
    // The key chit and the two pools are three inputs, and each round adds four.
    let round = |n: usize| {
        format!(
            "fire Munch at 3018\nrolled 4 4\nrolled 2 3\ntake-back {}\n",
            3 + 4 * n
        )
    };
    for count in [10, 40, 200] {
        let rounds: String = (0..count).map(round).collect();
        let (player, text) = (Player::new(), OPENING.to_owned() + &rounds);
        let (import, _) = cost(&player, &["import", player.save("game.txt", text)]);
        let (status, peak) = typical_cost(REPEATS, || cost(&player, &["status"]));
        println!("{count} take-backs: import {import:.1?}; status {status:.1?}, {peak} MB");
    }
}

fn main() {
    // First, while this process is small: a child's peak memory counts its parent's.
    timing::run_chosen(&[
        ("scale", scale),
        ("take-backs", take_backs),
        ("check", check),
        ("fold", fold),
        ("open", open),
        ("size", size),
    ]);
}
