//! The stack of procedures. The top frame says what the game waits for; with none, it waits for
//! the orders of the phase.

pub mod close_combat;
pub mod command;
pub mod fire;
pub mod leaders;
pub mod losses;
pub mod morale;
pub mod movement;
mod rally;
mod reform;
pub mod retreat;
pub mod ruling;
mod sequence;
pub mod shot;
pub mod standing;
pub mod supply;
pub mod victory;
mod volley;

pub use close_combat::Assault;
pub use fire::Fire;
pub use morale::{Check, Straggle};
pub use reform::Reform;
pub use retreat::Retreat;
pub use shot::Shot;

use super::prelude::*;
use crate::kit::context;
use crate::kit::fact::variants_are_facts;
use crate::play::{Claim, Dice, Envelopes, Input, Pending};
use command::claims::Test;
use command::ledger::PAD_DIGITS;
use command::rolls::CommandRoll;

pub type Battle<'a> = context::Battle<'a, Setup, State, Strictness>;

#[derive(Clone, Debug)]
pub enum Frame {
    /// The phase is over once everything above this is resolved.
    NextPhase,
    Pad,
    CommandRoll(CommandRoll),
    Announce(CommandId),
    Dictate(CommandId),
    Reveal(LetterId, SealId),
    /// Declared fire, whose target may be gone by its turn.
    Volley(Volley),
    Fire(Fire),
    Shot(Shot),
    LeaderLoss(PieceId),
    Straggle(Straggle),
    Morale(Check),
    Retreat(Retreat),
    GunLoss(PieceId),
    Reform(Reform),
    /// A change of formation that fire interrupted in this hex.
    Form(PieceId, Formation, HexId),
    Assault(Assault),
    Recovery(PieceId),
    Rally(Vec<PieceId>),
    /// This side is asked whether to end the battle.
    Halt(Seat),
    /// Its owner picks a new commander for this army.
    Appoint(CommandId),
}

variants_are_facts!(Frame {
    NextPhase => "next phase",
    Pad => "pad",
    CommandRoll(roll) => ("command roll", roll),
    Announce(command) => ("announce", command),
    Dictate(command) => ("dictate", command),
    Reveal(letter, seal) => ("reveal", letter, seal),
    Volley(volley) => ("volley", volley),
    Fire(fire) => ("fire", fire),
    Shot(shot) => ("shot", shot),
    LeaderLoss(leader) => ("leader loss", leader),
    Straggle(check) => ("straggle", check),
    Morale(check) => ("morale", check),
    Retreat(retreat) => ("retreat", retreat),
    GunLoss(battery) => ("gun loss", battery),
    Reform(reform) => ("reform", reform),
    Form(piece, formation, at) => ("form", piece, formation, at),
    Assault(assault) => ("assault", assault),
    Recovery(brigade) => ("recovery", brigade),
    Rally(party) => ("rally", party),
    Halt(side) => ("halt", side),
    Appoint(army) => ("appoint", army),
});

impl Frame {
    /// `None` for a frame that needs no input, or has lost its subject.
    fn waits_for(&self, field: Field<'_>) -> Option<Pending> {
        let (state, phasing) = (field.state, field.state.phasing);
        let roll = |piece: PieceId, dice| Pending::Roll(state[piece].side, Dice::d6(dice));
        match self {
            Frame::NextPhase | Frame::Volley(_) | Frame::Fire(_) | Frame::Form(..) => None,
            Frame::Pad => Some(Pending::Seal(
                phasing,
                Envelopes {
                    count: 1,
                    width: PAD_DIGITS,
                },
            )),
            Frame::CommandRoll(roll) => field
                .pad_has(roll.digits())
                .then(|| Pending::Roll(phasing, Dice::d6(roll.dice()))),
            Frame::Announce(_) => Some(Pending::Decide(phasing)),
            Frame::Dictate(_) => Some(Pending::Decide(phasing.other())),
            Frame::Reveal(_, seal) => Some(Pending::Open(field.mover(), *seal)),
            Frame::Shot(shot) => Some(Pending::Roll(shot.side, Dice::d6(shot.dice()))),
            Frame::LeaderLoss(leader) => state[*leader].at.map(|_| roll(*leader, 2)),
            Frame::Straggle(check) => field.top_brigade(&check.party).map(|top| roll(top, 1)),
            Frame::Morale(check) => field.top(&check.party).map(|(top, _)| roll(top, 2)),
            Frame::Retreat(retreat) => retreat.decider(field).map(Pending::Decide),
            Frame::GunLoss(battery) => state[*battery].at.map(|_| roll(*battery, 1)),
            Frame::Reform(reform) => reform.decider(field).map(Pending::Decide),
            Frame::Assault(assault) => assault.waits_for(field),
            Frame::Recovery(brigade) => Some(roll(*brigade, 1)),
            Frame::Rally(party) => {
                let (top, _) = field.top(party)?;
                Some(roll(
                    top,
                    if state[top].mood == Mood::BloodLust {
                        2
                    } else {
                        1
                    },
                ))
            }
            Frame::Halt(side) => Some(Pending::Decide(*side)),
            Frame::Appoint(army) => Some(Pending::Decide(field.setup.forces[*army].side)),
        }
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let top = |party: &[PieceId]| {
            field
                .top(party)
                .map_or(String::new(), |(top, _)| field.id(top))
        };
        match self {
            Frame::Pad => "A pad for private rolls".into(),
            Frame::CommandRoll(roll) => roll.purpose(field),
            Frame::Reveal(letter, _) => format!("Order {}", letter.index() + 1),
            Frame::Shot(shot) => shot.purpose(field),
            Frame::LeaderLoss(leader) => format!("Leader loss for {}", field.id(*leader)),
            Frame::Straggle(check) => format!(
                "Straggler check for {}",
                top(field.top_brigade(&check.party).as_slice())
            ),
            Frame::Morale(check) => format!("Morale check for {}", top(&check.party)),
            Frame::GunLoss(battery) => format!("Gun loss for {}", field.id(*battery)),
            Frame::Assault(assault) => assault.purpose(field),
            Frame::Recovery(brigade) => format!("Straggler recovery for {}", field.id(*brigade)),
            Frame::Rally(party) => format!("Rally for {}", top(party)),
            _ => String::new(),
        }
    }
}

impl Battle<'_> {
    pub fn push(&mut self, frame: Frame) {
        self.state.frames.push(frame);
    }

    /// A note that begins with a piece's name.
    pub fn tell(&mut self, piece: PieceId, what: impl FnOnce(Field<'_>) -> String) {
        self.note(|field| field.about(&[piece], format!("{} {}", field.id(piece), what(field))));
    }

    /// Resolves frames until one needs a player or dice.
    fn run(&mut self) {
        while self
            .state
            .frames
            .last()
            .is_some_and(|frame| frame.waits_for(self.field()).is_none())
        {
            match self.state.frames.pop() {
                Some(Frame::NextPhase) => self.next_phase(),
                Some(Frame::CommandRoll(roll)) => self
                    .state
                    .frames
                    .extend([Frame::CommandRoll(roll), Frame::Pad]),
                Some(Frame::Volley(volley)) => self.loose_volley(volley),
                Some(Frame::Fire(fire)) => fire.open(self),
                Some(Frame::Retreat(retreat)) => retreat.go_on(self),
                Some(Frame::Reform(reform)) => reform.pass(self),
                Some(Frame::Assault(assault)) => assault.go_on(self),
                // Guns that were driven off stay limbered.
                Some(Frame::Form(piece, formation, at))
                    if self.state[piece].at == Some(at) || formation != Formation::Unlimbered =>
                {
                    self.state[piece].formation = formation;
                }
                _ => {}
            }
        }
    }

    pub fn roll(&mut self, faces: &[u8]) {
        let total: u8 = faces.iter().sum();
        match self.state.frames.pop() {
            Some(Frame::CommandRoll(roll)) => roll.resolve(self, faces),
            Some(Frame::Shot(shot)) => shot.resolve(self, total),
            Some(Frame::LeaderLoss(leader)) => self.roll_leader_loss(leader, total),
            Some(Frame::Straggle(check)) => check.resolve(self, total),
            Some(Frame::Morale(check)) => check.resolve(self, faces),
            Some(Frame::GunLoss(battery)) => {
                let lost = self.setup.tables.gun_loss(total);
                self.tell(battery, |_| {
                    format!("limbers under fire, and rolls {total} for gun loss")
                });
                self.lose_guns(battery, lost);
            }
            Some(Frame::Assault(assault)) => assault.resolve(self, faces),
            Some(Frame::Recovery(brigade)) => self.roll_recovery(brigade, total),
            Some(Frame::Rally(party)) => self.roll_rally(party, faces),
            other => self.state.frames.extend(other),
        }
    }

    /// Gives an order to the frame that asked for one.
    pub fn answer(&mut self, frame: Frame, order: &Order) -> Ruled {
        match frame {
            Frame::Announce(command) => return self.announce(command, order),
            Frame::Retreat(retreat) => return retreat.answer(self, order),
            Frame::Reform(reform) => return reform.answer(self, order),
            Frame::Appoint(army) => return self.appoint(army, order),
            Frame::Dictate(command) => {
                let Order::Dictate(words) = order else {
                    return refuse!("10.2g", "first `dictate` an order to the loose cannon");
                };
                let title = &self.setup.forces[command].id;
                self.say(|_| format!("For this turn {title} must obey the enemy: {words}"));
            }
            Frame::Halt(side) => {
                require!(
                    matches!(order, Order::Halt(_)),
                    "scenario",
                    "first answer `halt` or `continue`"
                );
                self.answer_halt(side, *order == Order::Halt(true));
            }
            _ => {
                return Err(Refusal::new("the game is not waiting for an order"));
            }
        }
        Ok(())
    }

    /// Whether to make a check that rests on the map, which may be a stand-in.
    pub fn trusts_map(&self) -> bool {
        self.strictness == Strictness::Full || !self.setup.map.stand_in
    }
}

pub fn apply(battle: &mut Battle<'_>, input: Input<'_, Order>) {
    match input {
        // The order has passed `check`, which is this very call on a copy.
        Input::Order(order, seals) => _ = battle.give(order, seals.first().copied()),
        Input::Roll(faces) => battle.roll(faces),
        Input::Sealed(pad) => {
            battle.state.frames.pop();
            let army = &mut battle.state.armies[battle.state.phasing];
            (army.pad, army.pad_used) = (pad.first().copied(), 0);
            army.pad_is_new = battle.setup.revision >= 2;
        }
        Input::Opened(words) => {
            if let Some(Frame::Reveal(letter, _)) = battle.state.frames.pop() {
                battle.say(|_| format!("Order {} reads: {words}", letter.index() + 1));
            }
        }
        Input::Draw(_) => {}
    }
    battle.run();
}

/// `check`, `claims` and `apply` each give the order. Here it is given once.
pub fn attempt(
    field: Field<'_>,
    order: &Order,
    seal: Option<SealId>,
    strictness: Strictness,
) -> Option<(State, Vec<Claim<Test>>)> {
    let mut state = field.after(order, seal, strictness).ok()?;
    let claims = match field.may_claim(order) {
        true => Field::new(field.setup, &state).claims_since(field.state),
        false => Vec::new(),
    };
    let notes = &mut Notes::dropped();
    let battle = Battle::new(field.setup, &mut state, notes);
    battle.under(Strictness::PrintedOnly).run();
    Some((state, claims))
}

pub fn pending(field: Field<'_>) -> Pending {
    match field
        .state
        .frames
        .last()
        .and_then(|frame| frame.waits_for(field))
    {
        Some(pending) => pending,
        None if field.state.phase == Phase::Over => Pending::Over(field.outcome()),
        None => Pending::Decide(field.mover()),
    }
}
