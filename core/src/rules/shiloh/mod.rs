//! *Shiloh: The First Day*, of the Blind Swords series. Rule numbers are those of its scenario book.
//!
//! `setup` reads a scenario, `state` holds the position, and `steps` has a file for each procedure
//! on the stack of `frame`. The Union is the first seat.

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
use field::Field;
use orders::{Order, parse};
use setup::{NAME_BYTES, Setup, ids};
use show::{board, menu, view};
use state::State;
use steps::battle::Battle;
use steps::frame::{Frame, Step};
use steps::secrets::{self, Assertion};
use steps::{ruling, standing, victory};

pub struct Shiloh;

/// `None` once the game is over.
fn top(state: &State) -> Option<&dyn Step> {
    state.frames.last().map(Frame::step)
}

/// A correction of the data can leave a step with nothing to decide. `done` then lets it go on.
fn is_stranded(step: &dyn Step, field: Field<'_>, order: &Order) -> bool {
    *order == Order::Done && step.idle(field)
}

impl Rules for Shiloh {
    const NAME: &'static str = "shiloh";
    const REVISION: u32 = 1;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = Assertion;

    fn load(scenario: &Scenario) -> Result<Setup, DataError> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        let mut state = State::new(setup);
        let notes = &mut Notes::dropped();
        let mut battle = Battle {
            setup,
            state: &mut state,
            notes,
        };
        battle.push(steps::Chore::BeginTurn);
        battle.proceed();
        state
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        let field = Field { setup, state };
        top(state).map_or_else(
            || Pending::Over(victory::outcome(field)),
            |step| step.pending(field),
        )
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        top(state).map_or_else(String::new, |step| step.prompt(Field { setup, state }))
    }

    fn lots(setup: &Setup, state: &State) -> Vec<Lot> {
        steps::Draw::lots(Field { setup, state })
    }

    fn parse(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        text: &str,
    ) -> Result<Typed<Order>, Refusal> {
        parse::parse(Field { setup, state }, known, text)
    }

    fn print(setup: &Setup, _: &State, order: &Order) -> String {
        order.print(setup)
    }

    fn check(
        setup: &Setup,
        state: &State,
        order: &Order,
        strictness: Strictness,
    ) -> Result<(), Refusal> {
        let step = top(state).ok_or_else(|| Refusal::new("the game is over"))?;
        let field = Field { setup, state };
        match step.check(field, order, strictness) {
            Err(_) if is_stranded(step, field, order) => Ok(()),
            verdict => verdict,
        }
    }

    fn envelopes(_: &Setup, _: &State, order: &Order) -> Envelopes {
        match order {
            Order::Key | Order::Reserve => Envelopes {
                count: 1,
                width: NAME_BYTES,
            },
            _ => Envelopes::NONE,
        }
    }

    fn claims(setup: &Setup, state: &State, input: &Input<'_, Order>) -> Vec<Claim<Assertion>> {
        secrets::claims(Field { setup, state }, input)
            .into_iter()
            .collect()
    }

    fn holds(setup: &Setup, claim: &Assertion, secrets: &[Option<&str>]) -> bool {
        secrets::holds(setup, claim, secrets)
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        let Some(frame) = state.frames.pop() else {
            return;
        };
        let (step, battle) = (
            frame.step(),
            &mut Battle {
                setup,
                state,
                notes,
            },
        );
        match input {
            Input::Order(Order::Key | Order::Reserve, seals) | Input::Sealed(seals) => {
                step.sealed(battle, seals)
            }
            Input::Order(order, _) if is_stranded(step, battle.field(), order) => {
                step.proceed(battle)
            }
            Input::Order(order, _) => step.order(battle, order),
            Input::Roll(faces) => {
                let die = |at: usize| faces.get(at).copied().unwrap_or(1);
                step.roll(battle, die(0), die(1));
            }
            Input::Draw(lot) => steps::Draw::draw(battle, lot),
            Input::Opened(secret) => step.opened(battle, secret),
        }
        battle.proceed();
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        top(state)?.forced(Field { setup, state })
    }

    fn topics(_: &Setup) -> Vec<Topic> {
        standing::topics()
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        let step = top(state)?;
        step.standing(
            Field { setup, state },
            policy.answer(step.matter()?.topic())?,
        )
    }

    fn settled(_: &Setup, state: &State) -> bool {
        match state.frames.last() {
            Some(Frame::Activation(activation)) => activation.declared.is_empty(),
            frame => frame.is_none_or(Frame::is_settled),
        }
    }

    fn edit(
        setup: &Setup,
        state: &mut State,
        edit: &Edit,
        notes: &mut Notes,
    ) -> Result<(), Refusal> {
        ruling::edit(
            &mut Battle {
                setup,
                state,
                notes,
            },
            edit,
        )
    }

    // The state holds no figure of these, and no index that they could shift.
    fn correctable(file: &str, column: &str) -> bool {
        let columns: &[&str] = match file {
            "combat.csv" => return column != "roll",
            "units.csv" => &[
                "name", "weapon", "sp", "cr", "worn_sp", "worn_cr", "retreats",
            ],
            "cohesion.csv" => &["depletion", "skedaddle"],
            "map.csv" => &["terrain", "level"],
            "terrain.csv" => &["infantry_mp", "artillery_mp", "fire_shift", "assault_shift"],
            "ranges.csv" => &["canister", "effective", "long", "extreme"],
            "figures.csv" => &["value"],
            "odds.csv" => &["percent", "shift"],
            "leaders.csv" => &["rating", "replacement", "casualty"],
            "victory.csv" => &["vp"],
            _ => return false,
        };
        column == "origin" || columns.contains(&column)
    }

    fn turn(state: &State) -> u32 {
        u32::from(state.turn) + 1
    }

    fn facts(setup: &Setup, state: &State, digest: &mut Digest) {
        state.facts(setup, digest);
    }

    fn pool(setup: &Setup, state: &State, known: Known<'_>, _: &mut Stream) -> Vec<Secret> {
        match state.frames.last() {
            Some(Frame::Pool(pool)) => pool.contents(Field { setup, state }, known),
            _ => Vec::new(),
        }
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        Field { setup, state }.time().to_string()
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        let (first, last) = (setup.special.first, setup.special.last);
        let times = (0..=u8::MAX).map(|turn| first.after_turns(turn));
        times
            .take_while(|time| *time <= last)
            .map(|time| time.to_string())
            .collect()
    }

    fn menu(setup: &Setup, state: &State, known: Known<'_>) -> Menu {
        menu::menu(Field { setup, state }, known)
    }

    fn board(setup: &Setup) -> Board {
        board::board(setup)
    }

    fn view(setup: &Setup, state: &State, known: Known<'_>) -> View {
        view::view(Field { setup, state }, known)
    }

    fn suggest(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Order> {
        bot::suggest(Field { setup, state }, known, bot, stream)
    }

    fn proceed(_: &Setup, state: &State) -> Option<Order> {
        let declaring = matches!(state.frames.last(), Some(Frame::Activation(activation)) if !activation.declared.is_empty());
        declaring.then_some(Order::Resolve(None))
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        let advantage = victory::confederate_advantage(Field { setup, state });
        if seat == ids::CONFEDERATE {
            advantage
        } else {
            -advantage
        }
    }

    fn guess(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        claims: &[Claim<Assertion>],
        stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        secrets::guess(Field { setup, state }, known, claims, stream)
    }
}
