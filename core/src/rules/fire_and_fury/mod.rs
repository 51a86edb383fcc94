//! Regimental Fire and Fury, by Richard W. Hasenauer: miniatures on a table measured in inches.
//!
//! Capitalised rule names, such as Passage of Lines, are headings of the Pickett's Charge scenario.
//! We lack the base rules, so their procedures here and their charts in the data are stand-ins.

mod bot;
mod field;
mod orders;
mod prelude;
mod setup;
mod show;
mod state;
mod steps;

use crate::Stream;
use crate::kit::fact::Fact;
use crate::play::{self, Chart};
use crate::play::{
    Board, Bot, Claim, Digest, Edit, Input, Known, Menu, Notes, Pending, Policy, Rules, SealId,
    Topic, Typed, TypedMenu, View,
};
use crate::scenario::Scenario;
use prelude::*;
use state::State;
use steps::standing;

pub struct FireAndFury;

impl Rules for FireAndFury {
    const NAME: &'static str = "fire-and-fury";
    const REVISION: u32 = 2;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = ();

    fn load(scenario: &Scenario) -> Loaded<Setup> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        let mut start = State::deployed(setup);
        let (state, notes) = (&mut start, &mut Notes::dropped());
        Battle::applying(setup, state, notes).begin_player_turn();
        start
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        steps::pending(Field::new(setup, state))
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        let top = state.frames.last();
        top.map_or_else(String::new, |frame| frame.purpose(Field::new(setup, state)))
    }

    fn parse(setup: &Setup, state: &State, _: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        orders::parse(Field::new(setup, state), text).map(Typed::from)
    }

    fn print(setup: &Setup, state: &State, order: &Order) -> String {
        orders::print(Field::new(setup, state), order)
    }

    fn check(setup: &Setup, state: &State, order: &Order, strictness: Strictness) -> Ruled {
        Field::new(setup, state).under(strictness).check(order)
    }

    fn holds(_: &Setup, (): &(), _: &[Option<&str>]) -> bool {
        true
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        steps::apply(&mut Battle::applying(setup, state, notes), input);
    }

    fn attempt(
        setup: &Setup,
        state: &State,
        order: &Order,
        _: &[SealId],
        strictness: Strictness,
    ) -> Option<(State, Vec<Claim<()>>)> {
        let field = Field::new(setup, state).under(strictness);
        Some((field.after_fire(order)?, Vec::new()))
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        standing::forced(Field::new(setup, state))
    }

    fn topics(setup: &Setup) -> Vec<Topic> {
        standing::topics(setup)
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        standing::order(Field::new(setup, state), policy)
    }

    fn settled(_: &Setup, state: &State) -> bool {
        state.frames.is_empty()
    }

    fn edit(setup: &Setup, state: &mut State, edit: &Edit, notes: &mut Notes) -> Ruled {
        Battle::applying(setup, state, notes).rule(edit)
    }

    fn correctable(file: &str, column: &str) -> bool {
        setup::correctable(file, column)
    }

    fn turn(state: &State) -> u32 {
        state.turn
    }

    fn facts(setup: &Setup, state: &State, digest: &mut Digest) {
        state.write(digest);
        if setup.revision >= 2 {
            state.write_later_facts(digest);
        }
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

    fn typed_menu(setup: &Setup, state: &State, _: Known<'_>) -> TypedMenu {
        show::typed_menu(Field::new(setup, state))
    }

    fn board(setup: &Setup) -> Board {
        show::board(setup)
    }

    fn view(setup: &Setup, state: &State, _: Known<'_>) -> View {
        show::view(Field::new(setup, state))
    }

    fn piece(setup: &Setup, state: &State, _: Known<'_>, id: &str) -> Option<play::Piece> {
        show::piece_called(Field::new(setup, state), id)
    }

    fn charts(setup: &Setup, state: &State) -> Vec<Chart> {
        show::charts(Field::new(setup, state))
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
}
