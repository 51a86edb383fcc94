//! That the fold's short cuts change nothing, and that its work grows no faster than the game.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use adjutant_core::foresight::Automaton;
use adjutant_core::game::notation::script_lines;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{
    Board, Bot, Digest, Edit, Eyes, Input, Known, Menu, Notes, Pending, Refusal, RuleSet, Rules,
    Strictness, Typed, View,
};
use adjutant_core::record::{DiceMode, Terms, Trust, armor};
use adjutant_core::registry::Registry;
use adjutant_core::scenario::{DataError, Scenario, Source};
use adjutant_core::{Seat, Stream};
use proptest::prelude::*;

use crate::table::scenario;

static LOADS: AtomicUsize = AtomicUsize::new(0);
static INPUTS: AtomicUsize = AtomicUsize::new(0);

/// Rules whose state is the number of orders that stand, and which count what they are asked to do.
struct Tally;

impl Rules for Tally {
    const NAME: &'static str = "tally";
    const REVISION: u32 = 2;

    /// The revision.
    type Setup = u32;
    type State = u32;
    type Order = ();
    type Claim = ();

    fn load(scenario: &Scenario) -> Result<u32, DataError> {
        LOADS.fetch_add(1, Relaxed);
        Ok(scenario.revision)
    }
    fn apply(_: &u32, state: &mut u32, _: Input<'_, ()>, _: &mut Notes) {
        INPUTS.fetch_add(1, Relaxed);
        *state += 1;
    }
    fn turn_label(revision: &u32, state: &u32) -> String {
        format!("{state} under revision {revision}")
    }
    fn start(_: &u32) -> u32 {
        0
    }
    fn pending(_: &u32, _: &u32) -> Pending {
        Pending::Decide(Seat::First)
    }
    fn purpose(_: &u32, _: &u32) -> String {
        String::new()
    }
    fn parse(_: &u32, _: &u32, _: Known<'_>, _: &str) -> Result<Typed<()>, Refusal> {
        Ok(().into())
    }
    fn print(_: &u32, _: &u32, (): &()) -> String {
        "count".into()
    }
    fn check(_: &u32, _: &u32, (): &(), _: Strictness) -> Result<(), Refusal> {
        Ok(())
    }
    fn holds(_: &u32, (): &(), _: &[Option<&str>]) -> bool {
        true
    }
    fn forced(_: &u32, _: &u32) -> Option<()> {
        None
    }
    fn settled(_: &u32, _: &u32) -> bool {
        true
    }
    fn edit(_: &u32, _: &mut u32, _: &Edit, _: &mut Notes) -> Result<(), Refusal> {
        Err(Refusal::new("these rules take no ruling"))
    }
    fn turn(_: &u32) -> u32 {
        1
    }
    fn facts(_: &u32, state: &u32, digest: &mut Digest) {
        digest.number(*state);
    }
    fn menu(_: &u32, _: &u32, _: Known<'_>) -> Menu {
        Menu::default()
    }
    fn board(_: &u32) -> Board {
        Board::default()
    }
    fn view(_: &u32, _: &u32, _: Known<'_>) -> View {
        View::default()
    }
    fn suggest(_: &u32, _: &u32, _: Known<'_>, _: Bot, _: &mut Stream) -> Typed<()> {
        ().into()
    }
    fn advantage(_: &u32, _: &u32, _: Seat) -> i32 {
        0
    }
}

/// The loads and the inputs since the last call.
fn work() -> (usize, usize) {
    (LOADS.swap(0, Relaxed), INPUTS.swap(0, Relaxed))
}

#[test]
fn a_take_back_neither_loads_the_scenario_nor_folds_the_game_again() {
    const OWN: Registry = Registry::with(&[RuleSet::of::<Tally>()]);
    const ROUNDS: usize = 150;
    const ORDERS: usize = 10;
    let manifest = "id = 'tally'\ntitle = 'Tally'\nrules = 'tally'";
    let source = Source::new([("scenario.toml".into(), manifest.into())]).unwrap();
    let first = Scenario {
        revision: 1,
        ..OWN.scenario(source).unwrap()
    };
    for reader in [Reader::new(None), Reader::new(None).narrating(0)] {
        let (nobody, dice) = (Opponent::Nobody, DiceMode::Table);
        let mut game =
            Game::create_under(OWN, &first, nobody, dice, [0; 32], reader.clone()).unwrap();
        work();
        for _ in 0..ROUNDS {
            for _ in 0..ORDERS {
                let dice = &mut Stream::what_if(0, 0);
                game.give("count", Strictness::Full, dice).unwrap();
            }
            let to = game.record().len() as u32 - 4;
            game.decree(Terms::TakeBack { to }).unwrap();
        }
        // Each round leaves seven orders standing.
        assert_eq!(game.position().turn_label(), "1050 under revision 1");
        // From the start, the take-backs would fold 750 orders each on average.
        let (loads, inputs) = work();
        assert_eq!(loads, 0);
        assert!(inputs <= ROUNDS * (ORDERS + 100), "{inputs}");

        let events = game.record().events().to_vec();
        Game::replay_under(OWN, events, reader, Trust::Signatures).unwrap();
        assert_eq!(work(), (1, ROUNDS * ORDERS));

        // A revision is not taken back.
        game.decree(Terms::Revision(2)).unwrap();
        game.decree(Terms::TakeBack { to: 5 }).unwrap();
        assert_eq!(game.position().turn_label(), "5 under revision 2");
    }
}

fn played(id: &str, bot: Bot, events: usize) -> Game {
    let (nobody, reader) = (Opponent::Nobody, Reader::new(None));
    let mut game = Game::create(&scenario(id), nobody, DiceMode::Trust, [0; 32], reader).unwrap();
    let stream = &mut Stream::what_if(5, 0);
    game.advance(stream, &mut None).unwrap();
    while !game.is_over() && game.record().len() < events {
        game.give_by_bot(Automaton::Plain(bot), stream).unwrap();
        game.advance(stream, &mut None).unwrap();
    }
    game
}

/// A reader who wants no notes is served by `Rules::attempt`, and one who does by `Rules::apply`.
#[test]
fn a_fold_with_notes_has_the_same_states_and_claims_as_one_without() {
    let mut claims = 0;
    for id in ["stones-river-6.3", "picketts-charge"] {
        for bot in [Bot::Objectives, Bot::Random] {
            let game = played(id, bot, 300);
            let [silent, told] = [usize::MAX, 0].map(|from| {
                let mut steps = Vec::new();
                let visit = |game: &Game| {
                    // What would be broken if each secret were another.
                    let mut seals = game.seals().clone();
                    let breaches = seals.ids().filter_map(|seal| {
                        seals.open(seal, "nothing".into());
                        game.position().breach(seal, seals.seen_by(Eyes::Both))
                    });
                    steps.push((game.position().digest(), breaches.collect::<Vec<_>>()));
                };
                let reader = Reader::new(None).narrating(from);
                game.retrace(reader, visit).unwrap();
                steps
            });
            assert_eq!(silent, told, "{id}, {bot:?}");
            claims += told[told.len() - 1].1.len();
        }
    }
    assert!(claims > 0, "no order claimed anything");
}

#[test]
fn a_file_is_read_with_the_hashes_of_its_game() {
    let game = played("shiloh-16.2", Bot::Random, 50);
    let mut file = game.export();
    let read = armor::find_hashed([game.armored(&file)]).remove(0);
    assert_eq!(read.file.unwrap().hashes(), game.record().hashes());
    // One that is no part of the game gets a head of its own.
    file.events.swap(10, 20);
    assert_eq!(armor::find(&game.armored(&file)).remove(0).file, Ok(file));
}

proptest! {
    /// Blank lines and comments are passed in one sweep, which must count them as an editor does.
    #[test]
    fn a_script_gives_each_order_with_the_number_of_its_line(
        lines in prop::collection::vec((0..7_usize, 0..3_usize), 0..30),
    ) {
        const LINES: [(&str, &str); 7] = [
            (" ", ""),
            ("\u{feff}\u{a0}\t", ""),
            ("#1 é", ""),
            ("  # pass", ""),
            ("pass", "pass"),
            (" attack #2 # why ", "attack #2"),
            (" | a # b ", "| a # b"),
        ];
        let ends = ["\n", "\r\n", "\r"];
        let text: String = lines.iter().flat_map(|(line, end)| [LINES[*line].0, ends[*end]]).collect();
        let said = (1..).zip(&lines).map(|(number, (line, _))| (number, LINES[*line].1.into()));
        let said: Vec<(usize, String)> = said.collect();
        let said: Vec<_> = said.into_iter().filter(|(_, line)| !line.is_empty()).collect();
        let read = script_lines(&text).map(|(number, line)| (number, line.into_owned()));
        prop_assert_eq!(read.collect::<Vec<_>>(), said);
    }
}
