//! *Bloody April: The Battle of Shiloh* (Richard Berg, SPI, 1979), with the addenda of December 1979.
//!
//! Comments cite the rulebook's case numbers. `data` reads the components, `state` is the position,
//! `frame` and `sequence` drive it, and each other file is one subject of the rules.

mod bot;
mod field;
mod orders;
mod setup;
mod show;
mod state;
mod steps;

use crate::play::{
    Board, Bot, Claim, Digest, Edit, Envelopes, Input, Known, Lot, Menu, Notes, Pending, Policy,
    Refusal, Rules, SealId, Secret, Strictness, Topic, Typed, View,
};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};
use field::{Battle, Look};
use orders::Order;
use setup::Setup;
use show::board;
use state::State;
use steps::picket::{self, Assertion};
use steps::{Frame, decide, facts, sequence};

pub struct BloodyApril;

impl Rules for BloodyApril {
    const NAME: &'static str = "bloody-april";
    const REVISION: u32 = 1;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = Assertion;

    fn load(scenario: &Scenario) -> Result<Setup, DataError> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        sequence::start(setup)
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        Look { setup, state }.pending()
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        Look { setup, state }.purpose()
    }

    /// The game has no cup.
    fn lots(_: &Setup, _: &State) -> Vec<Lot> {
        Vec::new()
    }

    fn parse(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        text: &str,
    ) -> Result<Typed<Order>, Refusal> {
        Look { setup, state }.parse(known, text)
    }

    fn print(setup: &Setup, state: &State, order: &Order) -> String {
        Look { setup, state }.print(order)
    }

    fn check(
        setup: &Setup,
        state: &State,
        order: &Order,
        strictness: Strictness,
    ) -> Result<(), Refusal> {
        Look { setup, state }.check_order(order, strictness)
    }

    fn envelopes(_: &Setup, _: &State, order: &Order) -> Envelopes {
        match order {
            Order::Plot { .. } => Envelopes {
                count: 1,
                width: picket::PLOT_BYTES,
            },
            _ => Envelopes::NONE,
        }
    }

    fn claims(setup: &Setup, state: &State, input: &Input<'_, Order>) -> Vec<Claim<Assertion>> {
        let look = Look { setup, state };
        match (input, state.frames.last()) {
            (Input::Order(Order::Plot { picket, regiment }, [seal]), _) => {
                vec![look.plot_claim(*picket, *regiment, *seal)]
            }
            (Input::Order(Order::Report(pickets), _), Some(Frame::Report(watch))) => {
                look.report_claims(watch, pickets)
            }
            _ => Vec::new(),
        }
    }

    fn holds(setup: &Setup, claim: &Assertion, secrets: &[Option<&str>]) -> bool {
        let mut known = secrets.iter().flatten();
        known.all(|plot| claim.holds(&setup.map, plot))
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        let mut battle = Battle {
            setup,
            state,
            notes,
        };
        match input {
            Input::Order(order, seals) => battle.obey(order, seals),
            Input::Roll(faces) => battle.roll(faces),
            Input::Opened(plot) => {
                if let Some(Frame::Reveal(picket)) = battle.state.frames.pop() {
                    battle.reveal(picket, plot);
                }
            }
            Input::Draw(_) | Input::Sealed(_) => {}
        }
        battle.run();
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        Look { setup, state }.forced()
    }

    fn topics(_: &Setup) -> Vec<Topic> {
        decide::topics()
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        Look { setup, state }.standing(policy)
    }

    fn proceed(_: &Setup, state: &State) -> Option<Order> {
        let declaring = matches!(state.frames.last(), Some(Frame::Fire(_) | Frame::Announce));
        declaring.then_some(Order::Done)
    }

    fn settled(setup: &Setup, state: &State) -> bool {
        Look { setup, state }.is_settled()
    }

    fn edit(
        setup: &Setup,
        state: &mut State,
        edit: &Edit,
        notes: &mut Notes,
    ) -> Result<(), Refusal> {
        let mut battle = Battle {
            setup,
            state,
            notes,
        };
        battle.rule(edit)?;
        battle.run();
        Ok(())
    }

    /// The map is not among these, as the claims about sealed plots rest on it.
    fn correctable(file: &str, column: &str) -> bool {
        match file {
            "map.csv" | "roads.csv" | "hexsides.csv" | "turns.csv" | "scenario.toml" => false,
            "units.csv" => matches!(column, "name" | "morale" | "origin"),
            "leaders.csv" => {
                let ratings = ["radius", "rally", "command", "alert", "name", "origin"];
                ratings.contains(&column.trim_start_matches("replacement_"))
            }
            _ => true,
        }
    }

    fn turn(state: &State) -> u32 {
        state.turn as u32 + 1
    }

    fn facts(_: &Setup, state: &State, digest: &mut Digest) {
        facts::write(state, digest);
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        Look { setup, state }.turn().label()
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        setup.turns.iter().map(|turn| turn.label()).collect()
    }

    fn menu(setup: &Setup, state: &State, known: Known<'_>) -> Menu {
        Look { setup, state }.menu(known)
    }

    fn board(setup: &Setup) -> Board {
        board::draw(&setup.map)
    }

    fn view(setup: &Setup, state: &State, known: Known<'_>) -> View {
        Look { setup, state }.view(known)
    }

    fn suggest(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Order> {
        bot::suggest(Look { setup, state }, known, bot, stream)
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        Look { setup, state }.advantage(seat)
    }

    fn guess(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        claims: &[Claim<Assertion>],
        stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        let seals = state.plots.iter().map(|(_, seal)| *seal);
        let guess = |seal: SealId| {
            let about = claims.iter().filter(|claim| claim.seals.contains(&seal));
            let about: Vec<&Assertion> = about.map(|claim| &claim.test).collect();
            Some((
                seal,
                picket::guess(&setup.map, &about, stream)?.write(&setup.map),
            ))
        };
        seals
            .filter(|seal| known.get(*seal).is_none())
            .filter_map(guess)
            .collect()
    }
}
