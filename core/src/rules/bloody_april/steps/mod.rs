//! The procedures under way, as a stack. The top frame says what the game waits for; an interrupted
//! one lies below it and resumes by itself.

pub mod alert;
pub mod assault;
pub mod check;
pub mod command;
pub mod decide;
pub mod drill;
pub mod exchange;
pub mod fatigue;
pub mod fire;
pub mod fire_phase;
pub mod forest_fire;
pub mod leaders;
pub mod looting;
pub mod losses;
pub mod march;
pub mod melee;
pub mod morale;
pub mod picket;
pub mod retreat;
pub mod ruling;
pub mod sequence;
pub mod standing;
pub mod supply;
pub mod victory;
pub mod volley;
pub mod wagon;
pub mod withdrawal;

use super::prelude::*;
use crate::kit::context;
use crate::kit::fact::variants_are_facts;
use crate::play::{Dice, Input};
use check::Check;
use forest_fire::Blaze;
use march::March;
use picket::Watch;
use retreat::Flight;
use volley::Volley;
use wagon::Reaction;
use withdrawal::Offer;

pub type Battle<'a> = context::Battle<'a, Setup, State>;

#[derive(Clone, Debug)]
pub enum Frame {
    /// picket.rs: the Union plots this picket.
    Plot(UnitId),
    /// picket.rs: the Union says which hidden pickets have seen the enemy.
    Report(Watch),
    /// picket.rs: a plot is opened, and its picket appears.
    Reveal(UnitId),
    /// march.rs: the phasing side moves until it is done.
    Movement,
    March(March),
    Reaction(Reaction),
    Offer(Offer),
    /// fire.rs: a side declares its fire. These units still have a target.
    Fire(Vec<UnitId>),
    /// volley.rs: the elevated shot with this index finds its hex; `true` once it has missed.
    Ranging(usize, bool),
    /// volley.rs: the declared fire is sorted into volleys.
    Discharge,
    Volley(Volley),
    /// volley.rs: the checks that follow the fire on these units.
    Aftermath(HexId, Vec<UnitId>),
    /// volley.rs: a column that was fired on goes into line (6.24).
    Deploy(UnitId),
    Check(Check),
    Retreat(Retreat),
    Flight(Flight),
    /// assault.rs: the phasing side announces its melees.
    Announce,
    /// assault.rs: the defenders of this hex stand, or retreat before melee.
    Stand(HexId),
    /// melee.rs: the attackers enter this hex.
    Close(HexId),
    Melee(HexId),
    /// melee.rs: what is left in the hex falls to whoever holds it.
    AfterMelee(HexId),
    /// forest_fire.rs.
    Blaze(HexId, Blaze),
    /// exchange.rs: the phasing side exchanges weapons until it is done.
    Exchange,
}

variants_are_facts!(Frame {
    Plot(picket) => ("plot", Numbers(picket)),
    Report(watch) => ("report", watch),
    Reveal(picket) => ("reveal", Numbers(picket)),
    Movement => ("movement", 0),
    March(march) => ("march", march),
    Reaction(reaction) => ("reaction", reaction),
    Offer(offer) => ("offer", offer),
    Fire(ready) => ("fire", ready),
    Ranging(shot, missed) => ("ranging", shot, Numbers(missed)),
    Discharge => ("discharge", 0),
    Volley(volley) => ("volley", volley),
    Aftermath(at, victims) => ("aftermath", at, victims),
    Deploy(unit) => ("deploy", Numbers(unit)),
    Check(check) => ("check", Numbers(check)),
    Retreat(retreat) => ("retreat", Numbers(retreat)),
    Flight(flight) => ("flight", flight),
    Announce => ("announce", 0),
    Stand(at) => ("stand", Numbers(at)),
    Close(at) => ("close", Numbers(at)),
    Melee(at) => ("melee", Numbers(at)),
    AfterMelee(at) => ("after melee", Numbers(at)),
    Blaze(at, blaze) => ("blaze", Numbers((at, blaze))),
    Exchange => ("exchange", 0),
});

impl Frame {
    /// Whether a ruling may be made while this frame is on the stack.
    fn is_calm(&self) -> bool {
        match self {
            Frame::Plot(_) | Frame::Report(_) | Frame::Movement => true,
            Frame::Fire(_) | Frame::Announce | Frame::Exchange => true,
            Frame::Check(check) => !check.is_combat(),
            _ => false,
        }
    }
}

impl Field<'_> {
    /// What a frame on top of the stack waits for, or `None` if it can be carried out at once.
    fn awaited(self, frame: &Frame) -> Option<Pending> {
        let phasing = self.state.phasing;
        let die = |seat| Pending::Roll(seat, Dice::d6(1));
        match frame {
            Frame::Plot(picket) => self
                .detachers(*picket)
                .next()
                .map(|_| Pending::Decide(UNION)),
            Frame::Report(_) => Some(Pending::Decide(UNION)),
            Frame::Reveal(picket) => Some(Pending::Open(UNION, self.plot_of(*picket)?)),
            Frame::Movement | Frame::Announce => Some(Pending::Decide(phasing)),
            Frame::Reaction(reaction) => reaction.awaited(self),
            Frame::Offer(offer) => Some(Pending::Decide(offer.side)),
            Frame::Fire(_) => Some(Pending::Decide(self.firing_side())),
            Frame::Ranging(..) => Some(die(self.firing_side())),
            Frame::Volley(volley) => volley.is_due(self).then(|| die(volley.side(self))),
            Frame::Check(check) => check.awaited(self),
            Frame::Retreat(retreat) => retreat.awaited(self),
            Frame::Stand(hex) => {
                (self.evaders(*hex).next()).map(|_| Pending::Decide(phasing.other()))
            }
            Frame::Melee(hex) => self.is_engaged(*hex).then(|| die(phasing)),
            Frame::Blaze(hex, blaze) => blaze.awaited(self, *hex),
            Frame::Exchange => self.exchangers().next().map(|_| Pending::Decide(phasing)),
            Frame::March(_)
            | Frame::Discharge
            | Frame::Aftermath(..)
            | Frame::Deploy(_)
            | Frame::Flight(_)
            | Frame::Close(_)
            | Frame::AfterMelee(_) => None,
        }
    }

    pub fn pending(self) -> Pending {
        let awaited = self.state.frames.last().and_then(|top| self.awaited(top));
        awaited.unwrap_or_else(|| Pending::Over(self.outcome()))
    }

    pub fn purpose(self) -> String {
        let hex = |hex: HexId| self.map().name(hex);
        match self.state.frames.last() {
            Some(Frame::Reveal(picket)) => format!("the plot of {}", self.name(*picket)),
            Some(Frame::Reaction(reaction)) => format!("reaction of {}", self.name(reaction.wagon)),
            Some(Frame::Ranging(shot, missed)) => {
                let firer = self.name(self.state.shots[*shot].unit);
                let roll = if *missed { "scatter" } else { "accuracy" };
                format!("{roll} of {firer}")
            }
            Some(Frame::Volley(volley)) => volley.purpose(self),
            Some(Frame::Check(check)) => check.purpose(self),
            Some(Frame::Melee(at)) => format!("melee in {}", hex(*at)),
            Some(Frame::Blaze(at, blaze)) => blaze.purpose(self, *at),
            _ => "an order".into(),
        }
    }

    pub fn is_settled(self) -> bool {
        let state = self.state;
        let declared = match state.frames.last() {
            Some(Frame::Fire(_)) => self.declared().next().is_some(),
            Some(Frame::Announce) => !state.assaults.is_empty(),
            _ => false,
        };
        !declared && state.frames.iter().all(Frame::is_calm)
    }
}

impl Battle<'_> {
    /// Plays on until something is awaited or the game is over.
    pub fn run(&mut self) {
        while self.state.phase != Phase::Over {
            let top = self.state.frames.last();
            if top.is_some_and(|top| self.field().awaited(top).is_some()) {
                return;
            }
            match self.state.frames.pop() {
                Some(frame) => self.carry_out(frame),
                None => self.next_phase(),
            }
        }
    }

    fn carry_out(&mut self, frame: Frame) {
        match frame {
            Frame::March(march) => march.proceed(self),
            Frame::Discharge => self.discharge(),
            Frame::Aftermath(hex, victims) => self.aftermath(hex, &victims),
            Frame::Deploy(id) => self.deploy(id),
            Frame::Check(check) => check.prepare(self),
            Frame::Retreat(retreat) => retreat.fail(self),
            Frame::Flight(flight) => flight.proceed(self),
            Frame::Close(hex) => self.close(hex),
            Frame::AfterMelee(hex) => self.after_melee(hex),
            Frame::Blaze(hex, blaze) => blaze.resolve(self, hex, None),
            // Any other has been overtaken by events.
            _ => {}
        }
    }

    fn roll(&mut self, faces: &[u8]) {
        let total = faces
            .iter()
            .fold(0, |sum: u8, face| sum.saturating_add(*face));
        match self.state.frames.pop() {
            Some(Frame::Reaction(reaction)) => reaction.resolve(self, total),
            Some(Frame::Ranging(shot, missed)) => self.range(shot, missed, total),
            Some(Frame::Volley(volley)) => volley.resolve(self, total),
            Some(Frame::Check(check)) => check.resolve(self, total),
            Some(Frame::Melee(hex)) => self.fight(hex, total),
            Some(Frame::Blaze(hex, blaze)) => blaze.resolve(self, hex, Some(total)),
            other => self.state.frames.extend(other),
        }
    }

    /// 19.2.
    pub fn exert(&mut self, id: UnitId) {
        self.state[id].mark(Mark::Exerted);
        self.state[id].mark(Mark::Busy);
    }

    /// A note that begins with a counter's name.
    pub fn tell(&mut self, id: UnitId, what: &str) {
        self.note(|field| field.note_on(id, what));
    }

    pub fn push(&mut self, frame: Frame) {
        self.state.frames.push(frame);
    }

    /// Pushes frames so that they come up in this order.
    pub fn queue(&mut self, frames: Vec<Frame>) {
        self.state.frames.extend(frames.into_iter().rev());
    }

    pub fn kind(&self, id: UnitId) -> Kind {
        self.setup.forces[id].kind
    }
}

/// 13.35: a modified die is never more than 6 or less than 1.
pub fn modified(die: u8, by: i8) -> u8 {
    die.saturating_add_signed(by).clamp(1, 6)
}

/// A die in words, such as "5" or "5 +1 enfiladed".
pub fn spell(die: u8, modifiers: &[(i8, &str)]) -> String {
    let mut text = die.to_string();
    for (by, why) in modifiers.iter().filter(|(by, _)| *by != 0) {
        text += &format!(" {by:+} {why}");
    }
    text
}

pub fn total(modifiers: &[(i8, &str)]) -> i8 {
    modifiers.iter().map(|(by, _)| by).sum()
}

pub fn apply(battle: &mut Battle<'_>, input: Input<'_, Order>) {
    match input {
        Input::Order(order, seals) => battle.obey(order, seals),
        Input::Roll(faces) => battle.roll(faces),
        Input::Opened(plot) => {
            if let Some(Frame::Reveal(picket)) = battle.state.frames.pop() {
                battle.reveal(picket, plot);
            }
        }
        Input::Draw(_) | Input::Sealed(_) => {}
    }
    battle.run();
}
