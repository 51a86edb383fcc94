//! The stack of procedures. The top frame says what the game waits for, and the interrupted ones
//! lie below it and resume by themselves.

use super::*;
use crate::kit::refusing::PROMPT;
use crate::play::{Input, Notes};
use crate::rules::shiloh::prelude::*;

/// The legal orders at a step. Moves are too many to list each time, so their units stand for them.
#[derive(Default)]
pub struct Options {
    pub orders: Vec<Order>,
    pub movers: UnitSet,
}

impl Options {
    pub fn act(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.orders.extend(actions.into_iter().map(Order::Act));
    }

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty() && self.movers.is_empty()
    }

    pub fn or_done(mut self) -> Self {
        self.orders.push(Order::Done);
        self
    }
}

impl FromIterator<Order> for Options {
    fn from_iter<I: IntoIterator<Item = Order>>(orders: I) -> Self {
        Options {
            orders: orders.into_iter().collect(),
            movers: UnitSet::default(),
        }
    }
}

pub type Gaits = std::iter::Flatten<std::array::IntoIter<Option<Gait>, 2>>;

/// One step of a procedure. Whatever changes the battle is called with the frame already off the
/// stack, so a step that is not over pushes itself again.
pub trait Step {
    /// The rule that governs it, for refusals.
    fn rule(&self) -> &'static str;

    /// Whether it needs no input now, and goes on by `proceed`.
    fn idle(&self, _field: Field<'_>) -> bool {
        false
    }

    fn proceed(&self, _battle: &mut Battle<'_>) {}

    fn pending(&self, field: Field<'_>) -> Pending;

    /// What a roll, draw or seal is for. The record keeps these words.
    fn purpose(&self, _field: Field<'_>) -> String {
        String::new()
    }

    fn options(&self, _field: Field<'_>) -> Options {
        Options::default()
    }

    /// The further orders that only the decider's secrets show.
    fn secret_options(&self, _field: Field<'_>, _known: Known<'_>) -> Vec<Typed<Order>> {
        Vec::new()
    }

    /// How a unit would move at this step.
    fn gait(&self, _field: Field<'_>, _unit: UnitId) -> Option<Gait> {
        None
    }

    /// Another way in which it may move instead.
    fn other_gait(&self, _field: Field<'_>, _unit: UnitId) -> Option<Gait> {
        None
    }

    fn gaits(&self, field: Field<'_>, unit: UnitId) -> Gaits {
        let gaits = [self.gait(field, unit), self.other_gait(field, unit)];
        gaits.into_iter().flatten()
    }

    fn check(&self, field: Field<'_>, order: &Order, _strictness: Strictness) -> Ruled {
        self.offers(field, order)
    }

    fn offers(&self, field: Field<'_>, order: &Order) -> Ruled {
        if self.options(field).orders.contains(order) {
            return Ok(());
        }
        self.not_now(field, order)
    }

    fn not_now(&self, field: Field<'_>, order: &Order) -> Ruled {
        let reason = format!("`{}` is not possible now", order.print(field.setup));
        Err(Refusal::by_rule(self.rule(), reason).with_hint(PROMPT))
    }

    fn forced(&self, field: Field<'_>) -> Option<Order> {
        let Options { mut orders, movers } = self.options(field);
        orders
            .pop()
            .filter(|_| orders.is_empty() && movers.is_empty())
    }

    /// The standing order that can take this decision.
    fn matter(&self) -> Option<Matter> {
        None
    }

    fn standing(&self, _field: Field<'_>, _answer: &str) -> Option<Order> {
        None
    }

    fn order(&self, _battle: &mut Battle<'_>, _order: &Order) {}

    fn roll(&self, _battle: &mut Battle<'_>, _red: u8, _white: u8) {}

    /// Takes the seals of a pool, or of an order in place of `order`.
    fn sealed(&self, _battle: &mut Battle<'_>, _seals: &[SealId]) {}

    fn opened(&self, _battle: &mut Battle<'_>, _secret: &str) {}
}

macro_rules! frames {
    ($($name:ident $tag:literal $settled:literal,)+) => {
        #[derive(Clone)]
        pub enum Frame { $($name($name)),+ }

        impl Frame {
            pub fn step(&self) -> &dyn Step {
                match self { $(Frame::$name(step) => step),+ }
            }

            /// Whether no shot, assault or retreat is half done while this is on top.
            pub fn is_settled(&self) -> bool {
                match self { $(Frame::$name(_) => $settled),+ }
            }
        }

        variants_are_facts!(Frame { $($name(step) => ($tag, step),)+ });

        $(impl From<$name> for Frame {
            fn from(step: $name) -> Frame {
                Frame::$name(step)
            }
        })+
    };
}

// Each frame with its name in the digest, and whether the position is settled at it.
frames! {
    Chore "chore" false,
    Reserve "reserve" true,
    KeyChit "key chit" true,
    Pool "pool" true,
    Attach "attach" true,
    Alert "alert" true,
    Artillery "artillery" true,
    BatteryMoves "battery moves" true,
    Initiative "initiative" true,
    Draw "draw" true,
    DrawnChit "drawn chit" true,
    Reveal "reveal" true,
    LastChits "last chits" true,
    EventPlay "event" true,
    FogRoll "fog" true,
    ObscuredFire "obscured fire" false,
    Elephant "elephant" false,
    ElephantCheck "elephant check" false,
    LeaderRoll "leader roll" true,
    Cancel "cancel" true,
    Command "command" true,
    Confusion "confusion" true,
    LongRoll "long roll" true,
    Activation "activation" true,
    FriendlyFire "friendly fire" false,
    ReturnFire "return fire" false,
    Fire "fire" false,
    Assaults "assaults" false,
    ChooseLead "lead" false,
    CloseCombat "close combat" false,
    Advance "advance" false,
    CohesionTest "cohesion test" false,
    BreakTest "break test" false,
    Panic "panic" false,
    Retreat "retreat" false,
    Rebuild "rebuild" false,
}

/// `None` once the game is over.
pub fn top(state: &State) -> Option<&dyn Step> {
    state.frames.last().map(Frame::step)
}

/// A correction of the data can leave a step with nothing to decide. `done` then lets it go on.
fn is_stranded(step: &dyn Step, field: Field<'_>, order: &Order) -> bool {
    *order == Order::Done && step.idle(field)
}

pub fn check(field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
    let step = top(field.state).ok_or_else(|| Refusal::new("the game is over"))?;
    match step.check(field, order, strictness) {
        Err(_) if is_stranded(step, field, order) => Ok(()),
        verdict => verdict,
    }
}

pub fn apply(battle: &mut Battle<'_>, input: Input<'_, Order>) {
    let Some(frame) = battle.state.frames.pop() else {
        return;
    };
    let step = frame.step();
    match input {
        Input::Order(Order::Key | Order::Reserve, seals) | Input::Sealed(seals) => {
            step.sealed(battle, seals)
        }
        Input::Order(order, _) if is_stranded(step, battle.field(), order) => step.proceed(battle),
        Input::Order(order, _) => step.order(battle, order),
        Input::Roll(faces) => {
            let die = |at: usize| faces.get(at).copied().unwrap_or(1);
            step.roll(battle, die(0), die(1));
        }
        Input::Draw(lot) => Draw::draw(battle, lot),
        Input::Opened(secret) => step.opened(battle, secret),
    }
    battle.proceed();
}

pub fn start(setup: &Setup) -> State {
    let mut state = State::new(setup);
    let notes = &mut Notes::dropped();
    let mut battle = Battle::new(setup, &mut state, notes);
    battle.push(Chore::BeginTurn);
    battle.proceed();
    state
}

pub fn is_settled(state: &State) -> bool {
    match state.frames.last() {
        Some(Frame::Activation(activation)) => activation.declared.is_empty(),
        frame => frame.is_none_or(Frame::is_settled),
    }
}
