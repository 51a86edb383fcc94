//! The one `Position`: a rule set's state, with the claims that its orders have left.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Board, Bot, Breach, Claim, Dealing, Digest, Draft, Edit, Envelopes, Eyes, Fault, Input, Known,
    KnownCard, Lot, Menu, Notes, Pending, Policy, Position, Refusal, Rules, SealId, Seals, Secret,
    Strictness, Topic, Typed, TypedMenu, View,
};
use super::{LiveView, Note, Piece};
use crate::scenario::{DataError, Scenario};
use crate::{Seat, Stream};

#[derive(Clone)]
struct Claims<Test> {
    all: Vec<Claim<Test>>,
    by_seal: BTreeMap<SealId, Vec<usize>>,
}

pub(super) struct Folded<R: Rules> {
    setup: Arc<R::Setup>,
    state: R::State,
    /// Shared between copies, which odds and searches make by the thousand.
    claims: Arc<Claims<R::Claim>>,
}

impl<R: Rules> Folded<R> {
    pub fn start(scenario: &Scenario) -> Result<Self, DataError> {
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
        self.claim(R::claims(&self.setup, &self.state, &input), known)?;
        R::apply(&self.setup, &mut self.state, input, notes);
        Ok(())
    }

    fn claim(&mut self, made: Vec<Claim<R::Claim>>, known: Known<'_>) -> Result<(), Breach> {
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
        Ok(())
    }

    /// Reads an order in the record's spelling, if `check` passes it.
    fn recorded<Checked>(
        &self,
        text: &str,
        check: impl FnOnce(&R::Order) -> Result<Checked, Refusal>,
    ) -> Result<(R::Order, Checked), Refusal> {
        let (setup, state) = (&*self.setup, &self.state);
        let parse = || R::parse(setup, state, Seals::default().seen_by(Eyes::Public), text);
        if let Some(order) = R::recognise(setup, state, text) {
            debug_assert_eq!(R::print(setup, state, &order), text);
            debug_assert!(parse().is_ok_and(|typed| R::print(setup, state, &typed.order) == text));
            return check(&order).map(|checked| (order, checked));
        }
        let order = parse()?.order;
        let checked = check(&order)?;
        match R::print(setup, state, &order) {
            canonical if canonical == text => Ok((order, checked)),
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
            let reason = format!("`{text}` names {given} secrets, and must name {count}");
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

    fn dealing(&self) -> Option<Dealing> {
        R::dealing(&self.setup, &self.state)
    }

    fn sights(&self) -> &[(SealId, Seat)] {
        R::sights(&self.state)
    }

    fn unshuffle(&mut self) {
        R::unshuffle(&mut self.state);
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

    fn typed_menu(&self, known: Known<'_>) -> TypedMenu {
        R::typed_menu(&self.setup, &self.state, known)
    }

    fn hand(&self, known: Known<'_>, seat: Seat) -> Vec<KnownCard> {
        R::hand(&self.setup, &self.state, known, seat)
    }

    fn board(&self) -> Board {
        R::board(&self.setup)
    }

    fn view(&self, known: Known<'_>) -> View {
        R::view(&self.setup, &self.state, known)
    }

    fn piece(&self, known: Known<'_>, id: &str) -> Option<Piece> {
        R::piece(&self.setup, &self.state, known, id)
    }

    fn refresh(&self, known: Known<'_>, notes: &[Note], live: &mut LiveView) {
        R::refresh(&self.setup, &self.state, known, notes, live);
    }

    fn advantage(&self, seat: Seat) -> i32 {
        R::advantage(&self.setup, &self.state, seat)
    }

    fn pool(&self, known: Known<'_>, stream: &mut Stream) -> Vec<Secret> {
        R::pool(&self.setup, &self.state, known, stream)
    }

    fn plain_pool(&self) -> Option<Vec<Secret>> {
        R::plain_pool(&self.setup, &self.state)
    }

    fn caveat(&self, known: Known<'_>) -> Option<&'static str> {
        R::caveat(&self.setup, &self.state, known)
    }

    fn guess(&self, known: Known<'_>, stream: &mut Stream) -> Vec<(SealId, Secret)> {
        R::guess(&self.setup, &self.state, known, &self.claims.all, stream)
    }

    fn as_typed(&self, line: &str, known: Known<'_>) -> Result<Option<String>, Refusal> {
        R::as_typed(&self.setup, &self.state, known, line)
    }

    fn reading(&self, text: &str, known: Known<'_>) -> Option<String> {
        let typed = R::parse(&self.setup, &self.state, known, text).ok()?;
        R::reading(&self.setup, &self.state, &typed.order)
    }

    fn face_names(&self) -> Option<Vec<String>> {
        R::face_names(&self.setup, &self.state)
    }

    fn phase(&self) -> &str {
        R::phase(&self.setup, &self.state)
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
        let (setup, state) = (&*self.setup, &self.state);
        let check = |order: &R::Order| R::check(setup, state, order, Strictness::PrintedOnly);
        let order = self.recorded(text, check);
        order.map_or(Envelopes::NONE, |(order, ())| {
            R::envelopes(setup, state, &order)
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
        let (setup, state) = (&*self.setup, &self.state);
        let check = |order: &R::Order| {
            if !notes.are_kept()
                && let Some(done) = R::attempt(setup, state, order, sealed, strictness)
            {
                return Ok(Some(done));
            }
            R::check(setup, state, order, strictness).map(|()| None)
        };
        let (order, done) = self.recorded(text, check).map_err(Fault::Illegal)?;
        let envelopes = R::envelopes(setup, state, &order);
        if envelopes.count != sealed.len() {
            let reason = format!(
                "the number of secrets that this order seals is {}",
                envelopes.count
            );
            return Err(Fault::Illegal(Refusal::new(reason)));
        }
        match done {
            Some((state, claims)) => self.claim(claims, known).map(|()| self.state = state),
            None => self.claim_and_apply(Input::Order(&order, sealed), known, notes),
        }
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
