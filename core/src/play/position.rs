//! A game in progress with its rule set erased, so that nothing above this knows any game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Board, Bot, Breach, Claim, Digest, Edit, Envelopes, Eyes, Input, Known, Lot, Menu, Notes,
    Pending, Policy, Refusal, Rules, SealId, Seals, Secret, Strictness, Topic, Typed, View,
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
                format!("this needs it to be true that {claim}, and it is not"),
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

#[derive(Clone)]
struct Claims<Test> {
    all: Vec<Claim<Test>>,
    by_seal: BTreeMap<SealId, Vec<usize>>,
}

struct Folded<R: Rules> {
    setup: Arc<R::Setup>,
    state: R::State,
    /// Shared between copies, which odds and searches make by the thousand.
    claims: Arc<Claims<R::Claim>>,
}

impl<R: Rules> Folded<R> {
    fn start(scenario: &Scenario) -> Result<Self, DataError> {
        let setup = Arc::new(R::load(scenario)?);
        let state = R::start(&setup);
        let claims = Arc::new(Claims {
            all: Vec::new(),
            by_seal: BTreeMap::new(),
        });
        Ok(Folded {
            setup,
            state,
            claims,
        })
    }

    fn test<'a>(
        &self,
        claim: &Claim<R::Claim>,
        secret: impl Fn(SealId) -> Option<&'a str>,
    ) -> Result<(), Breach> {
        let secrets: Vec<Option<&str>> = claim.seals.iter().copied().map(secret).collect();
        if R::holds(&self.setup, &claim.test, &secrets) {
            return Ok(());
        }
        Err(Breach {
            seat: claim.seat,
            claim: claim.text.clone(),
            rule: claim.rule,
        })
    }

    fn claim_and_apply(
        &mut self,
        input: Input<'_, R::Order>,
        known: Known<'_>,
        notes: &mut Notes,
    ) -> Result<(), Breach> {
        let made = R::claims(&self.setup, &self.state, &input);
        for claim in &made {
            self.test(claim, |seal| known.get(seal))?;
        }
        for claim in made {
            let claims = Arc::make_mut(&mut self.claims);
            for seal in &claim.seals {
                let about = claims.by_seal.entry(*seal).or_default();
                about.push(claims.all.len());
            }
            claims.all.push(claim);
        }
        R::apply(&self.setup, &mut self.state, input, notes);
        Ok(())
    }

    /// Reads a legal order in the record's spelling.
    fn recorded(&self, text: &str, strictness: Strictness) -> Result<R::Order, Refusal> {
        let (setup, state) = (&*self.setup, &self.state);
        let order = R::parse(setup, state, Seals::default().seen_by(Eyes::Public), text)?.order;
        R::check(setup, state, &order, strictness)?;
        match R::print(setup, state, &order) {
            canonical if canonical == text => Ok(order),
            canonical => Err(Refusal::new(format!(
                "the record spells this order `{canonical}`"
            ))),
        }
    }

    fn vet(
        &self,
        typed: Typed<R::Order>,
        known: Known<'_>,
        strictness: Strictness,
    ) -> Result<Draft, Refusal> {
        let (setup, state) = (&*self.setup, &self.state);
        let Typed { order, secrets } = typed;
        let mut forced = false;
        if let Err(refusal) = R::check(setup, state, &order, Strictness::Full) {
            match (
                R::check(setup, state, &order, Strictness::PrintedOnly),
                strictness,
            ) {
                (Ok(()), Strictness::PrintedOnly) => forced = true,
                (Err(printed), Strictness::PrintedOnly) => return Err(printed),
                (printed, Strictness::Full) => {
                    let forcible = printed.is_ok();
                    return Err(Refusal {
                        forcible,
                        ..refusal
                    });
                }
            }
        }
        let text = R::print(setup, state, &order);
        let Envelopes { count, width } = R::envelopes(setup, state, &order);
        if secrets.len() != count {
            let given = secrets.len();
            let reason = format!("`{text}` seals {count} secret(s), but names {given}");
            return Err(Refusal::new(reason));
        }
        if let Some(long) = secrets.iter().find(|secret| secret.len() > width) {
            let length = long.len();
            let reason = format!("this secret is {length} bytes long, and the most is {width}");
            return Err(Refusal::new(reason));
        }
        let sealed = known.next_ids(count);
        let secret = |seal: SealId| match sealed.binary_search(&seal) {
            Ok(new) => Some(secrets[new].as_str()),
            Err(_) => known.get(seal),
        };
        for claim in R::claims(setup, state, &Input::Order(&order, &sealed)) {
            self.test(&claim, secret).map_err(Fault::Breach)?;
        }
        Ok(Draft {
            text,
            secrets,
            width,
            forced,
        })
    }
}

impl<R: Rules> Position for Folded<R> {
    fn boxed(&self) -> Box<dyn Position> {
        Box::new(Folded::<R> {
            setup: Arc::clone(&self.setup),
            state: self.state.clone(),
            claims: Arc::clone(&self.claims),
        })
    }

    fn pending(&self) -> Pending {
        R::pending(&self.setup, &self.state)
    }

    fn purpose(&self) -> String {
        R::purpose(&self.setup, &self.state)
    }

    fn lots(&self) -> Vec<Lot> {
        R::lots(&self.setup, &self.state)
    }

    fn settled(&self) -> bool {
        R::settled(&self.setup, &self.state)
    }

    fn turn(&self) -> u32 {
        R::turn(&self.state)
    }

    fn turn_label(&self) -> String {
        R::turn_label(&self.setup, &self.state)
    }

    fn turn_track(&self) -> Vec<String> {
        R::turn_track(&self.setup)
    }

    fn digest(&self) -> [u8; 32] {
        let mut digest = Digest::default();
        R::facts(&self.setup, &self.state, &mut digest);
        digest.finish()
    }

    fn topics(&self) -> Vec<Topic> {
        R::topics(&self.setup)
    }

    fn forced(&self) -> Option<String> {
        let order = R::forced(&self.setup, &self.state)?;
        Some(R::print(&self.setup, &self.state, &order))
    }

    fn has_combat(&self) -> bool {
        R::HAS_COMBAT
    }

    fn proceed(&self) -> Option<String> {
        let order = R::proceed(&self.setup, &self.state)?;
        Some(R::print(&self.setup, &self.state, &order))
    }

    fn standing(&self, policy: &Policy) -> Option<String> {
        let order = R::standing(&self.setup, &self.state, policy)?;
        Some(R::print(&self.setup, &self.state, &order))
    }

    fn menu(&self, known: Known<'_>) -> Menu {
        R::menu(&self.setup, &self.state, known)
    }

    fn board(&self) -> Board {
        R::board(&self.setup)
    }

    fn view(&self, known: Known<'_>) -> View {
        R::view(&self.setup, &self.state, known)
    }

    fn advantage(&self, seat: Seat) -> i32 {
        R::advantage(&self.setup, &self.state, seat)
    }

    fn pool(&self, known: Known<'_>, stream: &mut Stream) -> Vec<Secret> {
        R::pool(&self.setup, &self.state, known, stream)
    }

    fn guess(&self, known: Known<'_>, stream: &mut Stream) -> Vec<(SealId, Secret)> {
        R::guess(&self.setup, &self.state, known, &self.claims.all, stream)
    }

    fn draft(
        &self,
        text: &str,
        known: Known<'_>,
        strictness: Strictness,
    ) -> Result<Draft, Refusal> {
        let typed = R::parse(&self.setup, &self.state, known, text)?;
        self.vet(typed, known, strictness)
    }

    fn suggest(&self, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Result<Draft, Refusal> {
        let typed = R::suggest(&self.setup, &self.state, known, bot, stream);
        self.vet(typed, known, Strictness::Full)
    }

    fn envelopes(&self, text: &str) -> Envelopes {
        let order = self.recorded(text, Strictness::PrintedOnly);
        order.map_or(Envelopes::NONE, |order| {
            R::envelopes(&self.setup, &self.state, &order)
        })
    }

    fn order(
        &mut self,
        text: &str,
        sealed: &[SealId],
        strictness: Strictness,
        known: Known<'_>,
        notes: &mut Notes,
    ) -> Result<Envelopes, Fault> {
        let order = self.recorded(text, strictness).map_err(Fault::Illegal)?;
        let envelopes = R::envelopes(&self.setup, &self.state, &order);
        if envelopes.count != sealed.len() {
            let reason = format!("this order seals {} secret(s)", envelopes.count);
            return Err(Fault::Illegal(Refusal::new(reason)));
        }
        self.claim_and_apply(Input::Order(&order, sealed), known, notes)
            .map_err(Fault::Breach)?;
        Ok(envelopes)
    }

    fn roll(&mut self, faces: &[u8], notes: &mut Notes) {
        R::apply(&self.setup, &mut self.state, Input::Roll(faces), notes);
    }

    fn draw(&mut self, lot: usize, notes: &mut Notes) {
        R::apply(&self.setup, &mut self.state, Input::Draw(lot), notes);
    }

    fn seal(&mut self, pool: &[SealId], known: Known<'_>, notes: &mut Notes) -> Result<(), Breach> {
        self.claim_and_apply(Input::Sealed(pool), known, notes)
    }

    fn open(&mut self, seal: SealId, known: Known<'_>, notes: &mut Notes) -> Result<(), Breach> {
        if let Some(breach) = self.breach(seal, known) {
            return Err(breach);
        }
        let secret = known.get(seal).unwrap_or_default();
        R::apply(&self.setup, &mut self.state, Input::Opened(secret), notes);
        Ok(())
    }

    fn breach(&self, seal: SealId, known: Known<'_>) -> Option<Breach> {
        let mut about = self.claims.by_seal.get(&seal)?.iter();
        about.find_map(|at| {
            self.test(&self.claims.all[*at], |seal| known.get(seal))
                .err()
        })
    }

    fn edit(&mut self, edit: &Edit, notes: &mut Notes) -> Result<(), Refusal> {
        let mut state = self.state.clone();
        R::edit(&self.setup, &mut state, edit, notes)?;
        self.state = state;
        Ok(())
    }

    fn correctable(&self, file: &str, column: &str) -> bool {
        R::correctable(file, column)
    }

    fn reload(&mut self, scenario: &Scenario) -> Result<(), DataError> {
        self.setup = Arc::new(R::load(scenario)?);
        Ok(())
    }

    fn play_fast(
        &mut self,
        seat: Seat,
        bot: Bot,
        stream: &mut Stream,
        seals: &mut Seals,
        notes: &mut Notes,
    ) {
        let (setup, state) = (&*self.setup, &mut self.state);
        let known = seals.seen_by(Eyes::Seat(seat));
        let Typed { order, secrets } = match R::forced(setup, state) {
            Some(order) => order.into(),
            None => R::suggest(setup, state, known, bot, stream),
        };
        let sealed = seals.next_ids(secrets.len());
        for secret in secrets {
            seals.add(seat, Some(secret));
        }
        R::apply(setup, state, Input::Order(&order, &sealed), notes);
    }
}

impl Clone for Box<dyn Position> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}
