//! Fire outside the Fire Phases: withdrawal fire (10.1), retreat fire (10.2), mistaken fire (25.3).

use crate::kit::refusing::refuse;
use crate::rules::bloody_april::prelude::*;

/// 25.35.
const FIRST_MISTAKES: u16 = 700;

/// A chance to fire, which its side may take with any of `firers`.
#[derive(Clone, Debug)]
pub struct Offer {
    pub side: Seat,
    pub occasion: Occasion,
    pub target: UnitId,
    pub hex: HexId,
    pub firers: Vec<UnitId>,
}

// The side is the firers'.
fields_are_facts! {
    Offer { occasion, target, hex, firers, side: _ } =>
        (Numbers((occasion, target, hex)), firers)
}

impl Offer {
    pub fn all(&self) -> Vec<Aim> {
        let aim = |unit: &UnitId| Aim::plain(*unit, self.hex);
        self.firers.iter().map(aim).collect()
    }

    pub fn fire_all(&self) -> Order {
        let aims = self.all();
        Order::Fire { aims, done: false }
    }

    pub fn check(&self, field: Field<'_>, aims: &[Aim], strictness: Strictness) -> Ruled {
        for (at, aim) in aims.iter().enumerate() {
            let again = aims[..at].iter().any(|earlier| earlier.unit == aim.unit);
            if again || !self.all().contains(aim) {
                let (firers, hex) = (field.names(self.firers.clone()), field.map().name(self.hex));
                return refuse!(
                    "10.12",
                    "only {firers} may fire now: once each, undivided, at {hex}"
                );
            }
        }
        field
            .shots(aims, self.side, self.occasion, strictness)
            .map(drop)
    }

    pub fn take(self, battle: &mut Battle<'_>, aims: &[Aim]) {
        let shots = battle.field().checked_shots(aims, self.side, self.occasion);
        battle.spend_ammunition(&shots);
        for shot in &shots {
            let weary = battle.field().is_fatigued(shot.unit);
            battle.state[shot.unit].set(Mark::FiredWearily, weary);
        }
        if let Some(kindling) = battle.field().kindling(self.hex, &shots) {
            // A retreat that draws the fire is finished first.
            let frames = &mut battle.state.frames;
            let fleeing = matches!(frames.last(), Some(Frame::Flight(_)));
            frames.insert(frames.len() - usize::from(fleeing), kindling);
        }
        let frames = battle
            .field()
            .volleys(self.hex, &shots, Some(self.target), self.occasion);
        battle.queue(frames);
    }
}

impl Field<'_> {
    /// The offer to those of `candidates` who can fire, if any can.
    pub fn offer(
        self,
        target: UnitId,
        candidates: impl Iterator<Item = UnitId>,
        occasion: Occasion,
    ) -> Option<Offer> {
        let hex = self.state[target].at?;
        let mut shots: Vec<Shot> = Vec::new();
        for unit in candidates {
            let aim = Aim::plain(unit, hex);
            shots.extend(self.shot(aim, &shots, occasion, Strictness::Full));
        }
        (!shots.is_empty()).then(|| Offer {
            side: self.state[target].side.other(),
            occasion,
            target,
            hex,
            firers: shots.iter().map(|shot| shot.unit).collect(),
        })
    }

    /// The fire that a step draws before it is taken.
    pub fn withdrawal_fire(self, id: UnitId, step: Step) -> Option<Offer> {
        let unit = &self.state[id];
        let hex = unit.at.filter(|_| self.kind(id).fights())?;
        let enemy = unit.side.other();
        match step {
            Step::Face(_) | Step::Exit => None,
            // 10.17: any small arms in range and sight may fire on guns that limber or unlimber.
            Step::Form(_) if self.kind(id) == Kind::Battery => {
                let near =
                    self.army(enemy)
                        .filter(|(other, at)| match self.map().distance(*at, hex) {
                            1 => true,
                            range => !self.kind(*other).has_guns() && range <= 5,
                        });
                self.offer(id, near.map(|(other, _)| other), Occasion::Withdrawal)
            }
            Step::Form(_) => self.offer(id, self.controllers(hex, enemy), Occasion::Withdrawal),
            Step::Enter(_) if !self.is_controlled(hex, enemy) => None,
            // 10.13: a unit that stays behind draws the fire in its place.
            Step::Enter(_) => {
                let cover = self.troops(hex, unit.side).find(|other| *other != id);
                let firers = self.controllers(hex, enemy);
                self.offer(cover.unwrap_or(id), firers, Occasion::Withdrawal)
            }
        }
    }
}

impl Battle<'_> {
    /// 25.3: the rolls of the raw troops into whose front a friend has moved.
    pub fn challenges(&mut self, mover: UnitId, hex: HexId) -> Vec<Frame> {
        let field = self.field();
        let nervous = self.setup.options.mistaken_fire && !field.turn().is_before(FIRST_MISTAKES);
        if !nervous || !field.kind(mover).fights() {
            return Vec::new();
        }
        let jumpy = field
            .controllers(hex, field.state[mover].side)
            .filter(|id| {
                let unit = &field.state[*id];
                field.kind(*id) == Kind::Infantry
                    && unit.formation == Formation::Line
                    && !unit.is(Mark::Challenged)
                    && field.morale(*id).is_none_or(|morale| morale <= 3)
                    && field.may_fire(*id, Occasion::Withdrawal).is_ok()
            });
        let jumpy: Vec<UnitId> = jumpy.collect();
        for id in &jumpy {
            self.state[*id].mark(Mark::Challenged);
        }
        let roll = |id| self.field().check(Test::MistakenFire, id);
        jumpy.into_iter().map(roll).collect()
    }

    pub fn mistake(&mut self, id: UnitId, dice: u8) {
        let field = self.field();
        let victim = self.state.mover.filter(|_| dice >= 11);
        let shot = victim.and_then(|victim| field.blind_shot(id, field.state[victim].at?));
        let Some(shot) = shot else {
            return self.tell(id, "knows its friends");
        };
        self.tell(id, "fires on its friends by mistake");
        self.spend_ammunition(&[shot]);
        let frames = self
            .field()
            .volleys(shot.target, &[shot], victim, Occasion::Withdrawal);
        self.queue(frames);
    }
}
