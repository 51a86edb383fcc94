//! *Shiloh: The First Day*, of the Blind Swords series. Rule numbers are those of its scenario book.
//! The Union is the first seat.

mod bot;
mod field;
mod orders;
mod prelude;
mod setup;
mod show;
mod state;
mod steps;

use crate::kit::fact::Fact;
use crate::kit::sides;
use crate::kit::words::bounded;
use crate::play;
use crate::play::{
    Board, Bot, Claim, Digest, Edit, Envelopes, Input, Lot, Menu, Notes, Policy, Rules, Secret,
    Topic, TypedMenu, View,
};
use crate::scenario::Scenario;
use bot::looming::looming;
use orders::parse;
use prelude::*;
use show::prompt::prompt;
use show::{board, menu, view};
use state::State;
use steps::secrets::{self, Assertion};
use steps::{frame, ruling, standing, victory};

pub struct Shiloh;

impl Rules for Shiloh {
    const NAME: &'static str = "shiloh";
    const REVISION: u32 = 2;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = Assertion;

    fn load(scenario: &Scenario) -> Loaded<Setup> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        frame::start(setup)
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        let field = Field::new(setup, state);
        frame::top(state).map_or_else(
            || Pending::Over(victory::outcome(field)),
            |step| step.pending(field),
        )
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        frame::top(state).map_or_else(String::new, |step| step.purpose(Field::new(setup, state)))
    }

    fn lots(setup: &Setup, state: &State) -> Vec<Lot> {
        steps::Draw::lots(Field::new(setup, state))
    }

    fn parse(setup: &Setup, state: &State, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        let read = parse::parse(Field::new(setup, state), known, text);
        bounded(text, read, |typed| typed.order.print(setup))
    }

    fn print(setup: &Setup, _: &State, order: &Order) -> String {
        order.print(setup)
    }

    fn check(setup: &Setup, state: &State, order: &Order, strictness: Strictness) -> Ruled {
        let field = Field::new(setup, state);
        frame::check(field, order, strictness)
            .map_err(|refusal| refusal.prompting(|| prompt(field, None)))
    }

    fn envelopes(_: &Setup, _: &State, order: &Order) -> Envelopes {
        secrets::envelopes(order)
    }

    fn claims(setup: &Setup, state: &State, input: &Input<'_, Order>) -> Vec<Claim<Assertion>> {
        secrets::claims(Field::new(setup, state), input)
            .into_iter()
            .collect()
    }

    fn holds(setup: &Setup, claim: &Assertion, secrets: &[Option<&str>]) -> bool {
        secrets::holds(setup, claim, secrets)
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        frame::apply(&mut Battle::new(setup, state, notes), input);
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        frame::top(state)?.forced(Field::new(setup, state))
    }

    fn topics(_: &Setup) -> Vec<Topic> {
        standing::topics()
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        let step = frame::top(state)?;
        step.standing(
            Field::new(setup, state),
            policy.answer(step.matter()?.topic())?,
        )
    }

    fn settled(_: &Setup, state: &State) -> bool {
        frame::is_settled(state)
    }

    fn edit(setup: &Setup, state: &mut State, edit: &Edit, notes: &mut Notes) -> Ruled {
        ruling::edit(&mut Battle::new(setup, state, notes), edit)
    }

    fn correctable(file: &str, column: &str) -> bool {
        setup::correctable(file, column)
    }

    fn turn(state: &State) -> u32 {
        u32::from(state.turn) + 1
    }

    fn facts(setup: &Setup, state: &State, digest: &mut Digest) {
        state.write(digest);
        if setup.revision >= 2 {
            state.wallace.cancelled.write(digest);
        }
    }

    fn pool(setup: &Setup, state: &State, known: Known<'_>, _: &mut Stream) -> Vec<Secret> {
        match state.frames.last() {
            Some(Frame::Pool(pool)) => pool.contents(Field::new(setup, state), known),
            _ => Vec::new(),
        }
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        Field::new(setup, state).time().to_string()
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        steps::track(setup)
    }

    fn menu(setup: &Setup, state: &State, known: Known<'_>) -> Menu {
        menu::menu(Field::new(setup, state), known)
    }

    fn typed_menu(setup: &Setup, state: &State, known: Known<'_>) -> TypedMenu {
        show::typed::typed_menu(Field::new(setup, state), known)
    }

    fn board(setup: &Setup) -> Board {
        board::board(setup)
    }

    fn view(setup: &Setup, state: &State, known: Known<'_>) -> View {
        view::view(Field::new(setup, state), known)
    }

    fn piece(setup: &Setup, state: &State, _: Known<'_>, id: &str) -> Option<play::Piece> {
        let unit = setup.units().iter().find(|unit| setup[*unit].id == id)?;
        Some(view::piece(Field::new(setup, state), unit))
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
        match state.frames.last()? {
            Frame::Activation(activation) if !activation.declared.is_empty() => {
                Some(Order::Resolve(None))
            }
            _ => None,
        }
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        let field = Field::new(setup, state);
        sides::worth(seat, looming(field) - victory::confederate_advantage(field))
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
