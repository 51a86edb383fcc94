//! The Civil War Brigade series, version 3.2 of its rules. Numbers such as 10.1f are the series
//! rulebook's; whatever belongs to one game of the series is data.

mod bot;
mod field;
mod orders;
mod setup;
mod show;
mod state;
mod steps;

use crate::kit::fact::Fact;
use crate::play::{
    Board, Bot, Claim, Digest, Edit, Envelopes, Input, Known, Lot, Menu, Notes, Pending, Policy,
    Rules, SealId, Secret, Strictness, Topic, Typed, View,
};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};
use field::{Act, Battle, Ruled};
use orders::Order;
use setup::Setup;
use setup::terms::{self, Arm, Phase};
use state::State;
use steps::command::claims::Test;
use steps::command::ledger::ORDER_BYTES;
use steps::{Frame, standing};

pub struct Cwb;

impl Battle<'_> {
    /// The state just after an order, before any procedure that it starts.
    fn after(self, order: &Order, seal: Option<SealId>, strictness: Strictness) -> Ruled<State> {
        let mut state = self.state.clone();
        Act {
            setup: self.setup,
            state: &mut state,
            notes: &mut Notes::dropped(),
            strictness,
        }
        .give(order, seal)?;
        Ok(state)
    }

    fn check(self, order: &Order, strictness: Strictness) -> Ruled {
        self.after(order, None, strictness).map(drop)
    }

    /// Most orders can be seen at a glance to rest on no secret.
    fn may_claim(self, order: &Order) -> bool {
        match order {
            Order::Move(moves) => {
                let is_hub = |piece: &terms::PieceId| {
                    matches!(self.state[*piece].arm, Arm::Leader | Arm::Headquarters)
                        && self.bolted_by(*piece).is_some()
                };
                moves.iter().any(|one| one.pieces.iter().any(is_hub))
            }
            Order::End => self.state.phase == Phase::Movement,
            Order::Fire(_) | Order::Aim(_) | Order::Retreat { .. } => false,
            _ => true,
        }
    }
}

impl Rules for Cwb {
    const NAME: &'static str = "cwb";
    const REVISION: u32 = 1;

    type Setup = Setup;
    type State = State;
    type Order = Order;
    type Claim = Test;

    fn load(scenario: &Scenario) -> Result<Setup, DataError> {
        Setup::load(scenario)
    }

    fn start(setup: &Setup) -> State {
        State::new(setup)
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        let battle = Battle { setup, state };
        match state
            .frames
            .last()
            .and_then(|frame| frame.waits_for(battle))
        {
            Some(pending) => pending,
            None if state.phase == Phase::Over => Pending::Over(battle.outcome()),
            None => Pending::Decide(battle.mover()),
        }
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        state.frames.last().map_or(String::new(), |frame| {
            frame.purpose(Battle { setup, state })
        })
    }

    fn lots(_: &Setup, _: &State) -> Vec<Lot> {
        Vec::new()
    }

    fn parse(setup: &Setup, state: &State, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        Battle { setup, state }.parse(known, text)
    }

    fn print(setup: &Setup, state: &State, order: &Order) -> String {
        Battle { setup, state }.print(order)
    }

    fn check(setup: &Setup, state: &State, order: &Order, strictness: Strictness) -> Ruled {
        Battle { setup, state }.check(order, strictness)
    }

    fn envelopes(_: &Setup, _: &State, order: &Order) -> Envelopes {
        match order {
            Order::Send(..) | Order::Initiative(..) => Envelopes {
                count: 1,
                width: ORDER_BYTES,
            },
            _ => Envelopes::NONE,
        }
    }

    fn claims(setup: &Setup, state: &State, input: &Input<'_, Order>) -> Vec<Claim<Test>> {
        let battle = Battle { setup, state };
        let after = match input {
            Input::Order(order, seals) if battle.may_claim(order) => battle
                .after(order, seals.first().copied(), Strictness::PrintedOnly)
                .ok(),
            _ => None,
        };
        after.map_or(Vec::new(), |after| {
            Battle {
                setup,
                state: &after,
            }
            .claims_since(state)
        })
    }

    fn holds(setup: &Setup, claim: &Test, secrets: &[Option<&str>]) -> bool {
        claim.holds(setup, secrets)
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, Order>, notes: &mut Notes) {
        let mut act = Act {
            setup,
            state,
            notes,
            strictness: Strictness::PrintedOnly,
        };
        match input {
            // The order has passed `check`, which is this very call on a copy.
            Input::Order(order, seals) => _ = act.give(order, seals.first().copied()),
            Input::Roll(faces) => act.roll(faces),
            Input::Sealed(pad) => {
                act.state.frames.pop();
                let army = &mut act.state.armies[act.state.phasing];
                (army.pad, army.pad_used) = (pad.first().copied(), 0);
            }
            Input::Opened(words) => {
                if let Some(Frame::Reveal(letter, _)) = act.state.frames.pop() {
                    act.say(|_| format!("Order {} reads: {words}", letter.index() + 1));
                }
            }
            Input::Draw(_) => {}
        }
        act.run();
    }

    fn forced(setup: &Setup, state: &State) -> Option<Order> {
        Battle { setup, state }.forced()
    }

    fn topics(_: &Setup) -> Vec<Topic> {
        standing::topics()
    }

    fn standing(setup: &Setup, state: &State, policy: &Policy) -> Option<Order> {
        Battle { setup, state }.standing(policy)
    }

    fn settled(_: &Setup, state: &State) -> bool {
        state.frames.is_empty()
    }

    fn edit(setup: &Setup, state: &mut State, edit: &Edit, notes: &mut Notes) -> Ruled {
        Act {
            setup,
            state,
            notes,
            strictness: Strictness::Full,
        }
        .rule(edit)
    }

    fn correctable(file: &str, column: &str) -> bool {
        setup::correctable(file, column)
    }

    fn turn(state: &State) -> u32 {
        state.turn.into()
    }

    fn facts(_: &Setup, state: &State, digest: &mut Digest) {
        state.write(digest);
    }

    fn pool(_: &Setup, _: &State, _: Known<'_>, stream: &mut Stream) -> Vec<Secret> {
        vec![bot::guess::new_pad(stream)]
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        Battle { setup, state }.turn().label.clone()
    }

    fn turn_track(setup: &Setup) -> Vec<String> {
        setup.turns.iter().map(|turn| turn.label.clone()).collect()
    }

    fn menu(setup: &Setup, state: &State, known: Known<'_>) -> Menu {
        show::menu::menu(Battle { setup, state }, known, None)
    }

    fn board(setup: &Setup) -> Board {
        show::board::board(setup)
    }

    fn view(setup: &Setup, state: &State, known: Known<'_>) -> View {
        show::view::view(Battle { setup, state }, known)
    }

    fn suggest(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Order> {
        bot::suggest(Battle { setup, state }, known, bot, stream)
    }

    fn proceed(_: &Setup, state: &State) -> Option<Order> {
        (state.frames.is_empty() && !state.tally.aimed.is_empty()).then(|| Order::Fire(Vec::new()))
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        Battle { setup, state }.advantage(seat)
    }

    fn guess(
        setup: &Setup,
        state: &State,
        known: Known<'_>,
        _: &[Claim<Test>],
        stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        bot::guess::guess(Battle { setup, state }, known, stream)
    }
}
