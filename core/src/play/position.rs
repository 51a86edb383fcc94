//! A game in progress with its rule set erased, so that nothing above this knows any game.

use super::folded::Folded;
use super::{
    Board, Bot, Breach, Edit, Envelopes, Known, Lot, Menu, Notes, Pending, Policy, Refusal, Rules,
    SealId, Seals, Secret, Strictness, Topic, View,
};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};

/// A line of the registry.
pub struct RuleSet {
    pub name: &'static str,
    pub revision: u32,
    pub start: fn(&Scenario) -> Result<Box<dyn Position>, DataError>,
}

impl RuleSet {
    pub const fn of<R: Rules>() -> RuleSet {
        RuleSet {
            name: R::NAME,
            revision: R::REVISION,
            start: |scenario| Ok(Box::new(Folded::<R>::start(scenario)?)),
        }
    }
}

/// A legal order, ready for the record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub text: String,
    pub secrets: Vec<Secret>,
    /// What each secret is padded to.
    pub width: usize,
    /// Legal only because a stand-in was overridden.
    pub forced: bool,
}

impl Draft {
    /// An order in the record's own spelling, which seals nothing.
    pub fn plain(text: String) -> Self {
        Draft {
            text,
            secrets: Vec::new(),
            width: 0,
            forced: false,
        }
    }
}

/// Why a recorded input was not applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal(Refusal),
    Breach(Breach),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        match fault {
            Fault::Illegal(refusal) => refusal,
            Fault::Breach(Breach { rule, claim, .. }) => Refusal::by_rule(
                rule,
                format!("you may give this order only if {claim}, which is not so"),
            ),
        }
    }
}

/// `Rules`, with orders as text. A method that takes an input must only be called when `pending`
/// asks for that input; the rest are as in `Rules`.
pub trait Position: Send + Sync {
    fn boxed(&self) -> Box<dyn Position>;
    fn pending(&self) -> Pending;
    fn purpose(&self) -> String;
    fn lots(&self) -> Vec<Lot>;
    fn settled(&self) -> bool;
    fn turn(&self) -> u32;
    fn turn_label(&self) -> String;
    fn turn_track(&self) -> Vec<String>;
    fn digest(&self) -> [u8; 32];
    fn topics(&self) -> Vec<Topic>;
    fn has_combat(&self) -> bool;
    fn forced(&self) -> Option<String>;
    fn proceed(&self) -> Option<String>;
    fn standing(&self, policy: &Policy) -> Option<String>;
    fn menu(&self, known: Known<'_>) -> Menu;
    fn board(&self) -> Board;
    fn view(&self, known: Known<'_>) -> View;
    fn advantage(&self, seat: Seat) -> i32;
    fn pool(&self, known: Known<'_>, stream: &mut Stream) -> Vec<Secret>;
    fn guess(&self, known: Known<'_>, stream: &mut Stream) -> Vec<(SealId, Secret)>;

    /// Reads a typed order, and checks it against the rules and the mover's own secrets.
    fn draft(&self, text: &str, known: Known<'_>, strictness: Strictness)
    -> Result<Draft, Refusal>;
    fn suggest(&self, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Result<Draft, Refusal>;

    /// What an order in the record's spelling would seal; nothing if it is not legal.
    fn envelopes(&self, text: &str) -> Envelopes;

    /// Applies a recorded order and returns what it had to seal. Claims are tested against `known`.
    fn order(
        &mut self,
        text: &str,
        sealed: &[SealId],
        strictness: Strictness,
        known: Known<'_>,
        notes: &mut Notes,
    ) -> Result<Envelopes, Fault>;
    fn roll(&mut self, faces: &[u8], notes: &mut Notes);
    fn draw(&mut self, lot: usize, notes: &mut Notes);
    fn seal(&mut self, pool: &[SealId], known: Known<'_>, notes: &mut Notes) -> Result<(), Breach>;
    /// `known` has the secret by now.
    fn open(&mut self, seal: SealId, known: Known<'_>, notes: &mut Notes) -> Result<(), Breach>;
    /// The first claim about this seal that `known` shows to be false.
    fn breach(&self, seal: SealId, known: Known<'_>) -> Option<Breach>;

    fn edit(&mut self, edit: &Edit, notes: &mut Notes) -> Result<(), Refusal>;
    fn correctable(&self, file: &str, column: &str) -> bool;
    /// Keeps the state, and goes on under corrected data or another revision.
    fn reload(&mut self, scenario: &Scenario) -> Result<(), DataError>;

    /// Takes the pending decision for a playout: unchecked, and with no text written or read.
    fn play_fast(
        &mut self,
        seat: Seat,
        bot: Bot,
        stream: &mut Stream,
        seals: &mut Seals,
        notes: &mut Notes,
    );
}

impl Clone for Box<dyn Position> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}
