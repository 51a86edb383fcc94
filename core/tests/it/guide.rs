//! The example of `docs/adding-a-game.md`, and the guide's quotations from it.

#[path = "../../../docs/turnpike/rules.rs"]
mod turnpike;

use adjutant_core::game::notation::Branched;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{Digest, RuleSet, Strictness};
use adjutant_core::record::{DiceMode, Message, PrivateKey, Terms};
use adjutant_core::registry::Registry;
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{Seat, Stream};

use crate::conformance;
use crate::table::Table;

const TURNPIKE: RuleSet = RuleSet::of::<turnpike::Turnpike>();
const MANIFEST: &str = include_str!("../../../docs/turnpike/scenario.toml");
const ATTACKS: &str = include_str!("../../../docs/turnpike/attacks.csv");

fn scenario(attacks: &str) -> Scenario {
    let files = [("scenario.toml", MANIFEST), ("attacks.csv", attacks)];
    let source = Source::new(files.map(|(name, text)| (name.into(), text.into())));
    Scenario::new(source.unwrap()).unwrap()
}

fn revised(revision: u32) -> Scenario {
    Scenario {
        revision,
        ..scenario(ATTACKS)
    }
}

/// Each side has failed with a probe, and the first is to attack again.
fn repulsed(revision: u32) -> Table {
    let mut table = Table::under(&TURNPIKE, &revised(revision));
    table.order("probe").roll(&[1]).order("probe").roll(&[1]);
    table
}

fn opening() -> Table {
    Table::under(&TURNPIKE, &scenario(ATTACKS))
}

#[test]
fn an_assault_gains_two_places_on_a_three_and_a_probe_needs_a_four() {
    let mut table = opening();
    table.order("assault").roll(&[3]);
    assert_eq!(table.piece("front").at.unwrap(), "Tavern");
    table.order("probe").roll(&[3]);
    table.order("probe").roll(&[4]);
    assert_eq!(table.waiting_for(), "union wins, at the Courthouse");
}

#[test]
fn a_side_without_reserves_probes_unasked_and_the_middle_is_a_draw() {
    let mut table = opening();
    for _ in 0..4 {
        table.order("assault").roll(&[2]);
    }
    for _ in 0..4 {
        assert_eq!(table.waiting_for(), "probe");
        table.roll(&[1]);
    }
    assert_eq!(table.waiting_for(), "Draw, at the Tollgate");
}

#[test]
fn an_attack_beyond_the_reserves_is_refused_by_rule_two() {
    let dear = scenario(&format!("{ATTACKS}storm,2,3,3,stand-in\n"));
    let table = Table::under(&TURNPIKE, &dear);
    assert_eq!(table.refusal("storm").rule, Some("2"));
    assert_eq!(table.refusal("prob").hint.unwrap(), "did you mean `probe`?");
}

#[test]
fn a_ruling_moves_the_front_and_no_gain_carries_it_past_a_camp() {
    let mut table = opening();
    table.edit("move front to mill").order("probe").roll(&[1]);
    table.order("assault").roll(&[6]);
    assert_eq!(table.waiting_for(), "confederate wins, at the Depot");
}

#[test]
fn data_that_could_leave_a_side_without_an_order_is_refused() {
    let all_dear = scenario(&ATTACKS.replace("probe,4,1,0", "probe,4,1,1"));
    let error = (TURNPIKE.start)(&all_dear).err().unwrap();
    assert_eq!(error.cause, "one attack must cost no reserves");
}

#[test]
fn the_example_conforms_and_either_side_can_win() {
    for revision in 1..=TURNPIKE.revision {
        let play = |seed| conformance::play_under(&TURNPIKE, &revised(revision), seed).winner;
        let winners: Vec<_> = (0..20).map(play).collect();
        assert!(Seat::BOTH.iter().all(|side| winners.contains(&Some(*side))));
    }
}

#[test]
fn a_three_is_enough_for_a_probe_after_a_repulse_only_under_revision_two() {
    assert_eq!(
        repulsed(1).order("probe").roll(&[3]).at("front"),
        "Tollgate"
    );
    assert_eq!(repulsed(2).order("probe").roll(&[3]).at("front"), "Orchard");
}

#[test]
fn the_digest_of_revision_one_leaves_the_new_field_out() {
    // The turn, the front, the mover, each side's reserves, and no attack declared.
    let mut facts = Digest::default();
    for number in [2, 3, 0, 2, 2, 0] {
        facts.number(number);
    }
    assert_eq!(repulsed(1).sandbox.position.digest(), facts.finish());
    facts.number(true).number(true);
    assert_eq!(repulsed(2).sandbox.position.digest(), facts.finish());
}

#[test]
fn a_game_that_moves_up_counts_only_the_repulses_that_follow() {
    let mut table = repulsed(1);
    table.sandbox.position.reload(&revised(2)).unwrap();
    assert_eq!(table.order("probe").roll(&[3]).at("front"), "Tollgate");
    table.order("probe").roll(&[1]);
    assert_eq!(table.order("probe").roll(&[3]).at("front"), "Orchard");
}

const REGISTRY: Registry = Registry::with(&[TURNPIKE]);

fn reader(key: u8) -> Reader {
    Reader::new(Some(PrivateKey::from_bytes(&[key; 32])))
}

/// Gives the sender's orders and typed dice, and delivers the file.
fn mail(sender: &mut Game, inputs: &[&str], receiver: &mut Game, key: u8) {
    let dice = &mut Stream::what_if(0, 0);
    for input in inputs {
        sender.give(input, Strictness::Full, dice).unwrap();
    }
    sender.advance(dice, &mut None).unwrap();
    sender.sign(0).unwrap();
    let file = sender.move_file(sender.seat().unwrap(), false);
    *receiver = Game::graft_hashed(Some(receiver), &file.into(), None, reader(key))
        .unwrap()
        .unwrap()
        .game;
    receiver.advance(dice, &mut None).unwrap();
}

fn front(game: &Game) -> String {
    game.position()
        .view(game.public())
        .pieces
        .remove(0)
        .at
        .unwrap()
}

#[test]
fn a_running_game_keeps_revision_one_until_both_agree_to_move_up() {
    let invited = Opponent::Invited { name: "Ann".into() };
    let ann = Game::create_under(
        REGISTRY,
        &revised(1),
        invited,
        DiceMode::Table,
        [1; 32],
        reader(1),
    );
    let ann = &mut ann.unwrap();
    ann.sign(0).unwrap();
    let bob = &mut Game::open_under(REGISTRY, &ann.export(), None, reader(2)).unwrap();
    bob.join("Bob".into()).unwrap();
    mail(bob, &[], ann, 1);
    mail(ann, &["probe", "rolled 1"], bob, 2);
    mail(bob, &["probe", "rolled 1"], ann, 1);
    // Revision 1 gives nothing for a repulse, so a three fails.
    ann.write(Seat::First, Message::Propose(Terms::Revision(2)), 0);
    mail(ann, &["probe", "rolled 3"], bob, 2);
    assert_eq!(front(bob), "Tollgate");
    let before = bob.export();

    let proposal = bob.letters()[0].id(bob.record().id());
    assert!(bob.accept(proposal, &mut |_, _| None, 0));
    bob.advance(&mut Stream::what_if(0, 0), &mut None).unwrap();
    mail(bob, &["probe", "rolled 1"], ann, 1);
    mail(ann, &["probe", "rolled 1"], bob, 2);
    mail(bob, &["probe", "rolled 3"], ann, 1);
    assert_eq!((ann.scenario().revision, front(ann)), (2, "Church".into()));

    let open = |file| Game::open_under(REGISTRY, file, None, Reader::new(None)).unwrap();
    assert_eq!(open(&before).scenario().revision, 1);
    let text = open(&ann.export()).to_notation(None).unwrap();
    let none = |_: &str| Ok(Vec::new());
    let read = Branched::from_notation(REGISTRY, &text, none, [2; 32], Reader::new(None));
    assert_eq!(
        read.unwrap().game.position().digest(),
        ann.position().digest()
    );
}

#[test]
fn every_block_in_the_guide_is_quoted_from_a_file_that_is_tested() {
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let files = [
        MANIFEST,
        ATTACKS,
        include_str!("../../../docs/turnpike/rules.rs"),
        include_str!("../../src/registry.rs"),
        include_str!("guide.rs"),
    ]
    .map(flat);
    let guide = include_str!("../../../docs/adding-a-game.md");
    let blocks: Vec<&str> = guide.split("```").skip(1).step_by(2).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        let (_language, quoted) = block.split_once('\n').unwrap();
        let found = files.iter().any(|file| file.contains(&flat(quoted)));
        assert!(found, "the guide has drifted:\n{quoted}");
    }
}
