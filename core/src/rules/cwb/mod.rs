//! The Civil War Brigade series, version 3.2 of its rules. Numbers such as 10.1f are the series
//! rulebook's; whatever belongs to one game of the series is data.

mod bot;
mod field;
mod orders;
mod prelude;
mod setup;
mod show;
mod state;
mod steps;

use crate::kit::fact::Fact;
use crate::play::{self, Chart};
use crate::play::{
    Board, Bot, Claim, Digest, Edit, Envelopes, Input, Menu, Pending, Policy, Rules, Secret, Topic,
    Typed, TypedMenu, View,
};
use crate::scenario::Scenario;
use prelude::*;
use steps::command::claims::{self, Test};
use steps::command::ledger;
use steps::standing;

pub struct Cwb;

impl Rules for Cwb {
    const NAME: &'static str = "cwb";
    const REVISION: u32 = 2;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = Test;

    fn load(scenario: &Scenario) -> Loaded<Setup> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        State::new(setup)
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        steps::pending(Field::new(setup, state))
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        state.frames.last().map_or(String::new(), |frame| {
            frame.purpose(Field::new(setup, state))
        })
    }

    fn parse(setup: &Setup, state: &State, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        Field::new(setup, state).parse(known, text)
    }

    fn print(setup: &Setup, state: &State, order: &Order) -> String {
        Field::new(setup, state).print(order)
    }

    fn check(setup: &Setup, state: &State, order: &Order, strictness: Strictness) -> Ruled {
        Field::new(setup, state).check(order, strictness)
    }

    fn envelopes(_: &Setup, _: &State, order: &Order) -> Envelopes {
        claims::envelopes(order)
    }

    fn claims(setup: &Setup, state: &State, input: &Input<'_, Order>) -> Vec<Claim<Test>> {
        claims::claims(Field::new(setup, state), input)
    }

    fn holds(setup: &Setup, claim: &Test, secrets: &[Option<&str>]) -> bool {
        claim.holds(setup, secrets)
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        let battle = &mut Battle::new(setup, state, notes).under(Strictness::PrintedOnly);
        steps::apply(battle, input);
    }

    fn attempt(
        setup: &Setup,
        state: &State,
        order: &Order,
        sealed: &[SealId],
        strictness: Strictness,
    ) -> Option<(State, Vec<Claim<Test>>)> {
        steps::attempt(
            Field::new(setup, state),
            order,
            sealed.first().copied(),
            strictness,
        )
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        Field::new(setup, state).forced()
    }

    fn topics(_: &Setup) -> Vec<Topic> {
        standing::topics()
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        Field::new(setup, state).standing(policy)
    }

    fn settled(_: &Setup, state: &State) -> bool {
        state.frames.is_empty()
    }

    fn edit(setup: &Setup, state: &mut State, edit: &Edit, notes: &mut Notes) -> Ruled {
        Battle::new(setup, state, notes).rule(edit)
    }

    fn correctable(file: &str, column: &str) -> bool {
        setup::correctable(file, column)
    }

    fn turn(state: &State) -> u32 {
        state.turn.into()
    }

    fn facts(setup: &Setup, state: &State, digest: &mut Digest) {
        state.write(digest);
        if setup.revision >= 2 {
            state.armies.0.map(|army| army.pad_is_new).write(digest);
        }
    }

    fn pool(_: &Setup, _: &State, _: Known<'_>, stream: &mut Stream) -> Vec<Secret> {
        vec![bot::guess::new_pad(stream)]
    }

    fn plain_pool(setup: &Setup, _: &State) -> Option<Vec<Secret>> {
        // A text of revision 1 may leave its pads out, and must get the same ones as ever.
        (setup.revision >= 2).then(|| vec![ledger::blank_pad()])
    }

    fn caveat(setup: &Setup, state: &State, known: Known<'_>) -> Option<&'static str> {
        show::view::caveat(Field::new(setup, state), known)
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        Field::new(setup, state).turn().label.clone()
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        setup.turns.iter().map(|turn| turn.label.clone()).collect()
    }

    fn menu(setup: &Setup, state: &State, known: Known<'_>) -> Menu {
        show::menu::menu(Field::new(setup, state), known, None)
    }

    fn typed_menu(setup: &Setup, state: &State, known: Known<'_>) -> TypedMenu {
        show::typed::typed_menu(Field::new(setup, state), known)
    }

    fn board(setup: &Setup) -> Board {
        show::board::board(setup)
    }

    fn view(setup: &Setup, state: &State, known: Known<'_>) -> View {
        show::view::view(Field::new(setup, state), known)
    }

    fn piece(setup: &Setup, state: &State, _: Known<'_>, id: &str) -> Option<play::Piece> {
        show::view::piece_called(Field::new(setup, state), id)
    }

    fn charts(setup: &Setup, state: &State) -> Vec<Chart> {
        show::reports::charts(Field::new(setup, state))
    }

    fn suggest(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Order> {
        bot::suggest(Field::new(setup, state), known, bot, stream)
    }

    fn proceed(_: &Setup, state: &State) -> Option<Order> {
        (state.frames.is_empty() && !state.tally.aimed.is_empty()).then(|| Order::Fire(Vec::new()))
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        Field::new(setup, state).advantage(seat)
    }

    fn guess(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        _: &[Claim<Test>],
        stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        bot::guess::guess(Field::new(setup, state), known, stream)
    }
}
