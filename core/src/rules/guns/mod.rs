//! The Guns of Gettysburg: hidden blocks on the sides of areas, battle tokens, and no dice.
//!
//! The source is a play aid, whose steps the refusals and comments cite. What it leaves out is
//! marked "Stand-in". `frame` holds the sequence of play.

mod bot;
mod field;
mod orders;
mod setup;
mod show;
mod state;
mod steps;

use crate::play::{
    Board, Bot, Claim, Digest, Edit, Input, Known, Lot, Menu, Notes, Pending, Policy, Refusal,
    Rules, SealId, Secret, Strictness, Topic, Typed, View,
};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};
use bot::guess;
use orders::{Order, parse};
use setup::Setup;
use show::{menu, options, view};
use state::Battle;
use steps::claims::{self, Test};
use steps::{Frame, facts, objectives, reduction, ruling, standing, turn};

pub struct GunsOfGettysburg;

impl Rules for GunsOfGettysburg {
    const NAME: &'static str = "guns-of-gettysburg";
    const REVISION: u32 = 1;

    type Setup = Setup;
    type State = Battle;
    type Order = Order;
    type Claim = Test;

    fn load(scenario: &Scenario) -> Result<Setup, DataError> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> Battle {
        Battle::new(setup)
    }

    fn pending(setup: &Setup, battle: &Battle) -> Pending {
        let waiting = battle
            .frames
            .last()
            .and_then(|frame| frame.waits_for(setup, battle));
        waiting.unwrap_or_else(|| Pending::Over(turn::outcome(setup, battle)))
    }

    fn purpose(setup: &Setup, battle: &Battle) -> String {
        let frame = battle.frames.last();
        frame
            .map(|frame| frame.purpose(setup, battle))
            .unwrap_or_default()
    }

    fn lots(setup: &Setup, battle: &Battle) -> Vec<Lot> {
        let frame = battle.frames.last();
        frame
            .map(|frame| frame.lots(setup, battle))
            .unwrap_or_default()
    }

    fn parse(
        setup: &Setup,
        battle: &Battle,
        known: Known<'_>,
        text: &str,
    ) -> Result<Typed<Order>, Refusal> {
        parse::order(setup, battle, known, text).map(Typed::from)
    }

    fn print(setup: &Setup, battle: &Battle, order: &Order) -> String {
        order.print(setup, battle)
    }

    fn check(
        setup: &Setup,
        battle: &Battle,
        order: &Order,
        strictness: Strictness,
    ) -> Result<(), Refusal> {
        let frame = battle
            .frames
            .last()
            .ok_or_else(|| Refusal::new("the game is over"))?;
        frame.check(setup, battle, order, strictness)
    }

    fn claims(setup: &Setup, battle: &Battle, input: &Input<'_, Order>) -> Vec<Claim<Test>> {
        match (battle.frames.last(), input) {
            (Some(Frame::Seal(pool)), Input::Sealed(seals)) => {
                vec![pool.claim(setup, battle, seals)]
            }
            (_, Input::Order(order, _)) => claims::of_order(setup, battle, order),
            _ => Vec::new(),
        }
    }

    fn holds(setup: &Setup, claim: &Test, secrets: &[Option<&str>]) -> bool {
        claim.holds(setup, secrets)
    }

    fn apply(setup: &Setup, battle: &mut Battle, input: Input<'_, Order>, notes: &mut Notes) {
        steps::apply(setup, battle, input, notes);
    }

    fn forced(setup: &Setup, battle: &Battle) -> Option<Order> {
        options::forced(setup, battle)
    }

    fn topics(_setup: &Setup) -> Vec<Topic> {
        standing::topics()
    }

    fn standing(setup: &Setup, battle: &Battle, policy: &Policy) -> Option<Order> {
        standing::order(setup, battle, policy)
    }

    fn settled(_setup: &Setup, battle: &Battle) -> bool {
        let reducing = |frame: &Frame| matches!(frame, Frame::Reduce(_) | Frame::Replace(..));
        battle.attack.thrusts.is_empty() && !battle.frames.iter().any(reducing)
    }

    fn edit(
        setup: &Setup,
        battle: &mut Battle,
        edit: &Edit,
        notes: &mut Notes,
    ) -> Result<(), Refusal> {
        ruling::edit(setup, battle, edit, notes)
    }

    fn correctable(file: &str, column: &str) -> bool {
        matches!(
            (file, column),
            ("blocks.csv", "strength" | "iron_brigade")
                | ("tokens.csv", "strength")
                | (
                    "positions.csv",
                    "ridge_a" | "ridge_b" | "slope_a" | "slope_b" | "name"
                )
                | ("areas.csv", "terrain" | "level")
        )
    }

    fn turn(battle: &Battle) -> u32 {
        battle.turn
    }

    fn facts(_setup: &Setup, battle: &Battle, digest: &mut Digest) {
        facts::write(battle, digest);
    }

    fn pool(setup: &Setup, battle: &Battle, known: Known<'_>, _stream: &mut Stream) -> Vec<Secret> {
        match battle.frames.last() {
            Some(Frame::Seal(pool)) => pool.contents(setup, battle, known),
            _ => Vec::new(),
        }
    }

    fn turn_label(setup: &Setup, battle: &Battle) -> String {
        turn::label(setup, battle)
    }

    fn menu(setup: &Setup, battle: &Battle, known: Known<'_>) -> Menu {
        menu::menu(setup, battle, known)
    }

    fn board(setup: &Setup) -> Board {
        view::board(setup)
    }

    fn view(setup: &Setup, battle: &Battle, known: Known<'_>) -> View {
        view::view(setup, battle, known)
    }

    fn suggest(
        setup: &Setup,
        battle: &Battle,
        known: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Order> {
        bot::suggest(setup, battle, known, bot, stream).into()
    }

    fn advantage(_setup: &Setup, battle: &Battle, seat: Seat) -> i32 {
        let standing = |seat| {
            objectives::held_by(battle, seat) as i32 * objectives::WORTH / 2
                - i32::from(battle.armies[seat].reductions) * reduction::WORTH
        };
        standing(seat) - standing(seat.other())
    }

    fn guess(
        setup: &Setup,
        battle: &Battle,
        known: Known<'_>,
        claims: &[Claim<Test>],
        stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        guess::guess(setup, battle, known, claims, stream)
    }
}
