//! The trait that a rule set implements.

use super::{
    Board, Claim, Dealing, Digest, Edit, Envelopes, Known, KnownCard, Lot, Menu, Notes, Pending,
    Policy, Refusal, SealId, Secret, Strictness, Topic, TypedMenu, View,
};
use super::{Chart, LiveView, Note, Piece};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};

/// An answer to what `Rules::pending` asked for. The engine only ever gives the kind that is due.
#[derive(Debug)]
pub enum Input<'a, Order> {
    /// An order that passed `check`, with a new seal for each of its `envelopes`.
    Order(&'a Order, &'a [SealId]),
    /// One face for each die that was asked for, counted from 1.
    Roll(&'a [u8]),
    /// An index into `lots`.
    Draw(usize),
    /// The places of a newly sealed pool, in an order that only its owner knows.
    Sealed(&'a [SealId]),
    /// The secret asked for. Every claim about it holds.
    Opened(&'a str),
}

/// An order as its player gives it: the public part, and what goes under seal with it.
#[derive(Clone, Debug)]
pub struct Typed<Order> {
    /// The part that the record shows to both sides.
    pub order: Order,
    /// One for each of the order's `envelopes`.
    pub secrets: Vec<Secret>,
}

impl<Order> From<Order> for Typed<Order> {
    fn from(order: Order) -> Self {
        let secrets = Vec::new();
        Typed { order, secrets }
    }
}

/// The manner in which [`Rules::suggest`] chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Any legal order, for testing.
    Random,
    /// Plays to win. Varies with the stream among good orders, so that a search has a choice.
    Objectives,
}

/// The state after an order, and the claims that the order makes.
type Attempted<R> = (<R as Rules>::State, Vec<Claim<<R as Rules>::Claim>>);

/// The rules of a game system, as pure functions of a scenario and a public state.
///
/// No function may panic, whatever the data, the order or the secret.
pub trait Rules: 'static {
    /// As `scenario.toml` names it.
    const NAME: &'static str;
    /// The newest revision. `load` is told which one a game uses, and every released one stays.
    const REVISION: u32;
    /// Whether the rules work out results of combat, so that a roll can be called lucky.
    const HAS_COMBAT: bool = true;

    /// The parsed scenario.
    type Setup: Send + Sync;
    /// Public facts only. A secret appears here as its `SealId`.
    type State: Clone + Send + Sync;
    /// The public part of an order.
    type Order;
    /// What a claim says about its seals.
    type Claim: Clone + Send + Sync;

    // Frozen for each revision: these give a record its meaning.

    /// Parses and checks the data, for the scenario's revision. Called again after a correction.
    fn load(scenario: &Scenario) -> Result<Self::Setup, DataError>;

    /// The state before any input.
    fn start(setup: &Self::Setup) -> Self::State;

    /// What the game waits for. Called at every step, so keep it cheap.
    fn pending(setup: &Self::Setup, state: &Self::State) -> Pending;

    /// What the pending roll, draw or seal is for, in a few words. The record keeps it.
    fn purpose(setup: &Self::Setup, state: &Self::State) -> String;

    /// What the pending draw may give: at least one lot, with distinct labels.
    fn lots(_setup: &Self::Setup, _state: &Self::State) -> Vec<Lot> {
        Vec::new()
    }

    /// Whether the pending pool or draw is that of a shared deck.
    fn dealing(_setup: &Self::Setup, _state: &Self::State) -> Option<Dealing> {
        None
    }

    /// The cards of shared decks that a seat may see by the last order and what has followed it. A
    /// seat must have been shown a card before it is asked to open it.
    fn sights(_state: &Self::State) -> &[(SealId, Seat)] {
        &[]
    }

    /// Has every shared deck shuffled before its next draw, since its top cards may have been seen
    /// in play that no longer counts. While a draw from one is pending, it is that deck alone.
    fn unshuffle(_state: &mut Self::State) {}

    /// Reads an order as people type it. This may find a path or look a name up in `known`, but the
    /// text from `print` must parse back with neither.
    fn parse(
        setup: &Self::Setup,
        state: &Self::State,
        known: Known<'_>,
        text: &str,
    ) -> Result<Typed<Self::Order>, Refusal>;

    /// A short cut for the fold: the order that `parse` gives, where it is plain at a glance that
    /// `print` gives this text back.
    fn recognise(_setup: &Self::Setup, _state: &Self::State, _text: &str) -> Option<Self::Order> {
        None
    }

    /// The one spelling of an order that the record keeps: one line, and no secret.
    fn print(setup: &Self::Setup, state: &Self::State, order: &Self::Order) -> String;

    /// Whether the seat that is to decide may give this order.
    fn check(
        setup: &Self::Setup,
        state: &Self::State,
        order: &Self::Order,
        strictness: Strictness,
    ) -> Result<(), Refusal>;

    /// The secrets that go under seal with a legal order.
    fn envelopes(_setup: &Self::Setup, _state: &Self::State, _order: &Self::Order) -> Envelopes {
        Envelopes::NONE
    }

    /// What an order or a newly sealed pool asserts about secrets. Called just before `apply`.
    fn claims(
        _setup: &Self::Setup,
        _state: &Self::State,
        _input: &Input<'_, Self::Order>,
    ) -> Vec<Claim<Self::Claim>> {
        Vec::new()
    }

    /// Whether a claim can still be true. `secrets` follows the claim's seals, with `None` for
    /// those that are not known yet.
    fn holds(setup: &Self::Setup, claim: &Self::Claim, secrets: &[Option<&str>]) -> bool;

    /// Takes the input that is due, and runs on to the next. It cannot refuse: `check` does that.
    fn apply(
        setup: &Self::Setup,
        state: &mut Self::State,
        input: Input<'_, Self::Order>,
        notes: &mut Notes,
    );

    /// A short cut for the fold, where `check` does most of the work of `apply`: the state that
    /// `apply` would leave after an order that passes `check`, and the order's `claims`. `None`
    /// leaves the order to those three.
    fn attempt(
        _setup: &Self::Setup,
        _state: &Self::State,
        _order: &Self::Order,
        _sealed: &[SealId],
        _strictness: Strictness,
    ) -> Option<Attempted<Self>> {
        None
    }

    /// The only legal order, unless taking it unasked would show something about a secret.
    fn forced(setup: &Self::Setup, state: &Self::State) -> Option<Self::Order>;

    /// The matters on which a side may leave a standing order.
    fn topics(_setup: &Self::Setup) -> Vec<Topic> {
        Vec::new()
    }

    /// The legal order that the deciding seat's policy gives, if it covers this decision. It seals
    /// nothing, and claims nothing that could be false.
    fn standing(
        _setup: &Self::Setup,
        _state: &Self::State,
        _policy: &Policy,
    ) -> Option<Self::Order> {
        None
    }

    /// Whether the game is between procedures: no shot, assault or retreat is half done. Rulings
    /// wait for such a point, and the odds of an order are walked up to the next one.
    fn settled(setup: &Self::Setup, state: &Self::State) -> bool;

    /// Carries out an agreed ruling on a settled position. A refusal may leave `state` spoilt.
    fn edit(
        setup: &Self::Setup,
        state: &mut Self::State,
        edit: &Edit,
        notes: &mut Notes,
    ) -> Result<(), Refusal>;

    /// Whether a running game can take a new figure in this column: only if any state stays valid
    /// under any data that still loads.
    fn correctable(_file: &str, _column: &str) -> bool {
        false
    }

    /// The game turn, counted from 1.
    fn turn(state: &Self::State) -> u32;

    /// Writes every fact that bears on later play, one by one and never by a struct's layout.
    fn facts(setup: &Self::Setup, state: &Self::State, digest: &mut Digest);

    // Free to improve at any time.

    /// What goes into the pending pool. The engine shuffles it; `stream` is private to the owner.
    fn pool(
        _setup: &Self::Setup,
        _state: &Self::State,
        _known: Known<'_>,
        _stream: &mut Stream,
    ) -> Vec<Secret> {
        Vec::new()
    }

    /// A pool that leaves dice as they fall, for one player who types them in. `None` gives the
    /// usual `pool`.
    fn plain_pool(_setup: &Self::Setup, _state: &Self::State) -> Option<Vec<Secret>> {
        None
    }

    /// What a log must say beside the faces of the pending roll, if they are not its result.
    fn caveat(
        _setup: &Self::Setup,
        _state: &Self::State,
        _known: Known<'_>,
    ) -> Option<&'static str> {
        None
    }

    /// Sees an order or a `rolled` line that a player has typed, and never one of a record. It may
    /// refuse what `parse` must go on taking, or give the line to read in its place.
    fn as_typed(
        _setup: &Self::Setup,
        _state: &Self::State,
        _known: Known<'_>,
        _line: &str,
    ) -> Result<Option<String>, Refusal> {
        Ok(None)
    }

    /// What an order was taken to mean, where a player should see that before it is fixed.
    fn reading(_setup: &Self::Setup, _state: &Self::State, _order: &Self::Order) -> Option<String> {
        None
    }

    /// What is printed on the faces of the pending dice, if not the numbers from 1 up.
    fn face_names(_setup: &Self::Setup, _state: &Self::State) -> Option<Vec<String>> {
        None
    }

    /// The name of the phase, in a game whose phases are REFs. Called at every step.
    fn phase<'a>(_setup: &'a Self::Setup, _state: &'a Self::State) -> &'a str {
        ""
    }

    /// The current turn as the game's own track names it, such as "8:30 AM".
    fn turn_label(setup: &Self::Setup, state: &Self::State) -> String;

    /// The label of every turn, for a game whose length is known at its start.
    fn turn_track(_setup: &Self::Setup) -> Vec<String> {
        Vec::new()
    }

    /// What the deciding seat may do. Only asked with that seat's secrets.
    fn menu(setup: &Self::Setup, state: &Self::State, known: Known<'_>) -> Menu;

    /// The same for a board, with what each blank takes. By default it has `menu`'s choices alone.
    fn typed_menu(setup: &Self::Setup, state: &Self::State, known: Known<'_>) -> TypedMenu {
        Self::menu(setup, state, known).into()
    }

    /// The cards in a seat's hand, and the others that `known` shows it.
    fn hand(
        _setup: &Self::Setup,
        _state: &Self::State,
        _known: Known<'_>,
        _: Seat,
    ) -> Vec<KnownCard> {
        Vec::new()
    }

    /// The map to draw. It has no state to go by, so all that changes belongs in `view`.
    fn board(setup: &Self::Setup) -> Board;

    /// The position for one viewer, whose secrets are those in `known`.
    fn view(setup: &Self::Setup, state: &Self::State, known: Known<'_>) -> View;

    /// One piece of `view`, by its id. Weighing luck asks for thousands.
    fn piece(
        setup: &Self::Setup,
        state: &Self::State,
        known: Known<'_>,
        id: &str,
    ) -> Option<Piece> {
        let mut pieces = Self::view(setup, state, known).pieces.into_iter();
        pieces.find(|piece| piece.id == id)
    }

    /// Those of the view's reports that can be drawn as charts. They hold no secret.
    fn charts(_setup: &Self::Setup, _state: &Self::State) -> Vec<Chart> {
        Vec::new()
    }

    /// Brings a view up to date after an event with these notes. Only a very large game needs to
    /// do better than to draw it all again.
    fn refresh(
        setup: &Self::Setup,
        state: &Self::State,
        known: Known<'_>,
        _notes: &[Note],
        live: &mut LiveView,
    ) {
        live.set_all(Self::view(setup, state, known), Self::charts(setup, state));
    }

    /// A legal order for the deciding seat.
    fn suggest(
        setup: &Self::Setup,
        state: &Self::State,
        known: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<Self::Order>;

    /// Where a side has declared attacks and could declare more: the order that goes on to their
    /// dice. The odds of one attack are walked through it.
    fn proceed(_setup: &Self::Setup, _state: &Self::State) -> Option<Self::Order> {
        None
    }

    /// How well a seat stands, in hundredths of a victory point or the like. Zero-sum.
    fn advantage(setup: &Self::Setup, state: &Self::State, seat: Seat) -> i32;

    /// A secret for every seal that still matters and is not in `known`, true to every claim.
    fn guess(
        _setup: &Self::Setup,
        _state: &Self::State,
        _known: Known<'_>,
        _claims: &[Claim<Self::Claim>],
        _stream: &mut Stream,
    ) -> Vec<(SealId, Secret)> {
        Vec::new()
    }
}
