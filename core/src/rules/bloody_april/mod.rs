//! *Bloody April: The Battle of Shiloh* (Richard Berg, SPI, 1979), with the addenda of December 1979.
//!
//! Comments cite the rulebook's case numbers.

mod bot;
mod field;
mod orders;
mod prelude;
mod setup;
mod show;
mod state;
mod steps;

use crate::kit::fact::Fact;
use crate::kit::words::bounded;
use crate::play::{self, Chart, LiveView};
use crate::play::{
    Board, Bot, Claim, Digest, Edit, Envelopes, Input, Menu, Notes, Policy, Rules, Secret, Topic,
    Typed, TypedMenu, View,
};
use crate::scenario::Scenario;
use prelude::*;
use show::prompt::prompt;
use show::{board, menu, view};
use steps::picket::{self, Assertion};
use steps::{sequence, standing};

pub struct BloodyApril;

impl Rules for BloodyApril {
    const NAME: &'static str = "bloody-april";
    const REVISION: u32 = 2;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = Assertion;

    fn load(scenario: &Scenario) -> Loaded<Setup> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        sequence::start(setup)
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        Field::new(setup, state).pending()
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        Field::new(setup, state).purpose()
    }

    fn parse(setup: &Setup, state: &State, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        let field = Field::new(setup, state);
        bounded(text, field.parse(known, text), |typed| {
            field.print(&typed.order)
        })
    }

    fn print(setup: &Setup, state: &State, order: &Order) -> String {
        Field::new(setup, state).print(order)
    }

    fn check(setup: &Setup, state: &State, order: &Order, strictness: Strictness) -> Ruled {
        let field = Field::new(setup, state);
        let checked = field.check_order(order, strictness);
        checked.map_err(|refusal| refusal.prompting(|| prompt(field)))
    }

    fn envelopes(_: &Setup, _: &State, order: &Order) -> Envelopes {
        picket::envelopes(order)
    }

    fn claims(setup: &Setup, state: &State, input: &Input<'_, Order>) -> Vec<Claim<Assertion>> {
        picket::claims(Field::new(setup, state), input)
    }

    fn holds(setup: &Setup, claim: &Assertion, secrets: &[Option<&str>]) -> bool {
        let mut known = secrets.iter().flatten();
        known.all(|plot| claim.holds(&setup.map, plot))
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        steps::apply(&mut Battle::new(setup, state, notes), input);
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        Field::new(setup, state).forced()
    }

    fn topics(setup: &Setup) -> Vec<Topic> {
        standing::topics(setup)
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        Field::new(setup, state).standing(policy)
    }

    fn proceed(_: &Setup, state: &State) -> Option<Order> {
        let declaring = matches!(state.frames.last(), Some(Frame::Fire(_) | Frame::Announce));
        declaring.then_some(Order::Done)
    }

    fn settled(setup: &Setup, state: &State) -> bool {
        Field::new(setup, state).is_settled()
    }

    fn edit(setup: &Setup, state: &mut State, edit: &Edit, notes: &mut Notes) -> Ruled {
        let mut battle = Battle::new(setup, state, notes);
        battle.rule(edit)?;
        battle.run();
        Ok(())
    }

    fn correctable(file: &str, column: &str) -> bool {
        setup::correctable(file, column)
    }

    fn turn(state: &State) -> u32 {
        state.turn as u32 + 1
    }

    fn facts(setup: &Setup, state: &State, digest: &mut Digest) {
        state.write(digest);
        if setup.revision >= 2 {
            (&state.fires, &state.rearmed, &state.spoils).write(digest);
        }
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        Field::new(setup, state).turn().label()
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        setup.turns.iter().map(|turn| turn.label()).collect()
    }

    fn menu(setup: &Setup, state: &State, known: Known<'_>) -> Menu {
        menu::menu(Field::new(setup, state), known)
    }

    fn typed_menu(setup: &Setup, state: &State, known: Known<'_>) -> TypedMenu {
        show::typed::typed_menu(Field::new(setup, state), known)
    }

    fn board(setup: &Setup) -> Board {
        board::board(&setup.map)
    }

    fn view(setup: &Setup, state: &State, known: Known<'_>) -> View {
        view::view(Field::new(setup, state), known)
    }

    fn piece(setup: &Setup, state: &State, known: Known<'_>, id: &str) -> Option<play::Piece> {
        view::piece_called(Field::new(setup, state), known, id)
    }

    fn charts(setup: &Setup, state: &State) -> Vec<Chart> {
        show::roster::charts(Field::new(setup, state))
    }

    fn refresh(setup: &Setup, state: &State, known: Known<'_>, _: &[Note], live: &mut LiveView) {
        show::refresh::refresh(Field::new(setup, state), known, live);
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

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        Field::new(setup, state).advantage(seat)
    }

    fn guess(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        claims: &[Claim<Assertion>],
        stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        bot::guess::guess(Field::new(setup, state), known, claims, stream)
    }
}
