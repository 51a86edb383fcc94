//! Regimental Fire and Fury, by Richard W. Hasenauer: miniatures on a table measured in inches.
//!
//! Capitalised rule names, such as Passage of Lines, are headings of the Pickett's Charge scenario.
//! We lack the base rules, so their procedures here and their charts in the data are stand-ins.

mod bot;
mod field;
mod orders;
mod setup;
mod show;
mod state;
mod steps;

use crate::play::{
    Board, Bot, Claim, Dice, Digest, Edit, Input, Known, Lot, Menu, Notes, Pending, Policy,
    Refusal, Rules, SealId, Secret, Strictness, Topic, Typed, View,
};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};
use field::{Battle, Field};
use orders::{Action, Order, Timing};
use setup::Setup;
use state::{Phase, State};

const D10: Dice = Dice {
    count: 1,
    sides: 10,
};

/// The phases that a standing order can take, and whether `standing default` does.
const FIRE_TOPICS: [(Phase, &str, bool); 3] = [
    (Phase::DefensiveFire, "defensive-fire", true),
    (Phase::OffensiveFire, "offensive-fire", true),
    (Phase::Bombardment, "bombardment", false),
];

pub struct FireAndFury;

impl Rules for FireAndFury {
    const NAME: &'static str = "fire-and-fury";
    const REVISION: u32 = 1;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = ();

    fn load(scenario: &Scenario) -> Result<Setup, DataError> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        let mut start = State::deployed(setup);
        let (state, notes) = (&mut start, &mut Notes::dropped());
        Battle {
            setup,
            state,
            notes,
        }
        .begin_player_turn();
        start
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        let field = Field::new(setup, state);
        match state.frames.last() {
            Some(frame) => Pending::Roll(frame.roller(field), D10),
            None if state.phase == Phase::Over => Pending::Over(field.outcome()),
            None => Pending::Decide(state.acting()),
        }
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        let top = state.frames.last();
        top.map_or_else(String::new, |frame| frame.purpose(Field::new(setup, state)))
    }

    fn lots(_: &Setup, _: &State) -> Vec<Lot> {
        Vec::new()
    }

    fn parse(
        setup: &Setup,
        state: &State,
        _: Known<'_>,
        text: &str,
    ) -> Result<Typed<Order>, Refusal> {
        orders::parse(Field::new(setup, state), text).map(Typed::from)
    }

    fn print(setup: &Setup, state: &State, order: &Order) -> String {
        orders::print(Field::new(setup, state), order)
    }

    fn check(
        setup: &Setup,
        state: &State,
        order: &Order,
        strictness: Strictness,
    ) -> Result<(), Refusal> {
        Field {
            setup,
            state,
            strictness,
        }
        .check(order)
    }

    fn holds(_: &Setup, (): &(), _: &[Option<&str>]) -> bool {
        true
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        let mut battle = Battle {
            setup,
            state,
            notes,
        };
        match input {
            Input::Order(order, _) => battle.carry_out(order),
            Input::Roll(&[die]) => {
                if let Some(frame) = battle.state.frames.pop() {
                    frame.resolve(&mut battle, die.into());
                }
            }
            _ => {}
        }
        battle.settle();
    }

    /// A fire phase in which nobody can fire. Guns may still wish to pivot in the bombardment.
    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        let fire = matches!(state.phase, Phase::DefensiveFire | Phase::OffensiveFire);
        let idle = fire && !setup.umpired && !Field::new(setup, state).can_anyone_fire();
        idle.then(|| Action::Done.into())
    }

    fn topics(setup: &Setup) -> Vec<Topic> {
        let topic = |(_, name, by_default)| Topic {
            name,
            answers: vec![
                (
                    "at-will",
                    "every unit that can fires, mostly at the nearest enemy",
                ),
                ("hold", "no unit fires"),
            ],
            by_default,
        };
        let topics = FIRE_TOPICS.into_iter().filter(|_| !setup.umpired);
        topics.map(topic).collect()
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        let (_, topic, _) = FIRE_TOPICS
            .iter()
            .find(|(phase, ..)| *phase == state.phase)?;
        let field = Field::new(setup, state);
        let shots = match policy.answer(topic).filter(|_| !setup.umpired)? {
            "at-will" => field.fire_at_will(field.willing()),
            _ => Vec::new(),
        };
        Some(Action::fire(shots, Timing::NowAndDone).into())
    }

    fn settled(_: &Setup, state: &State) -> bool {
        state.frames.is_empty()
    }

    fn edit(
        setup: &Setup,
        state: &mut State,
        edit: &Edit,
        notes: &mut Notes,
    ) -> Result<(), Refusal> {
        Battle {
            setup,
            state,
            notes,
        }
        .rule(edit)
    }

    /// Not the figures that give a unit its size or its place, which the state has built on.
    fn correctable(file: &str, column: &str) -> bool {
        match file {
            "weapons.csv" => matches!(column, "up_to" | "points" | "canister"),
            "fire-points.csv" | "fire-effects.csv" | "maneuver.csv" | "charge.csv"
            | "movement.csv" | "modifiers.csv" => true,
            "regiments.csv" => matches!(column, "experience" | "worn" | "spent" | "weapon"),
            "batteries.csv" => column == "experience",
            "leaders.csv" => column == "quality",
            "commands.csv" => matches!(column, "threshold" | "reinforced"),
            _ => false,
        }
    }

    fn turn(state: &State) -> u32 {
        state.turn
    }

    fn facts(_: &Setup, state: &State, digest: &mut Digest) {
        state.facts(digest);
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        setup.special.clock(state.turn)
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        let turns = 1..=setup.special.turns;
        turns.map(|turn| setup.special.clock(turn)).collect()
    }

    fn menu(setup: &Setup, state: &State, _: Known<'_>) -> Menu {
        show::menu(Field::new(setup, state))
    }

    fn board(setup: &Setup) -> Board {
        show::board(setup)
    }

    fn view(setup: &Setup, state: &State, _: Known<'_>) -> View {
        show::view(Field::new(setup, state))
    }

    fn suggest(
        setup: &Setup,
        state: &State,
        _: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Order> {
        bot::suggest(Field::new(setup, state), bot, stream).into()
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        Field::new(setup, state).advantage(seat)
    }

    fn guess(
        _: &Setup,
        _: &State,
        _: Known<'_>,
        _: &[Claim<()>],
        _: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        Vec::new()
    }
}
