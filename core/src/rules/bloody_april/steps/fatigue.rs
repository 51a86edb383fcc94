//! Fatigue, by points (19.1 to 19.4) or by the addenda's table (19.6).

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::FatigueRule;

pub const FATIGUED: u8 = 24;
/// 19.62.
const FIRST_REST: u16 = 2000;

impl Field<'_> {
    pub fn is_fatigued(self, id: UnitId) -> bool {
        self.state[id].fatigue >= FATIGUED
    }

    /// The regiments on the map that tire and rest with this one (19.61, 19.65).
    fn fellows(self, id: UnitId) -> Vec<UnitId> {
        let key = |id: UnitId| (self.state[id].leader, self.counter(id).is(Trait::Fresh));
        let army = self.army(self.state[id].side).map(|(other, _)| other);
        army.filter(|other| self.kind(*other) == Kind::Infantry && key(*other) == key(id))
            .collect()
    }

    /// 19.66: the span in which a regiment's brigade tires in this turn, if it is checked at all.
    fn tiring_span(self, id: UnitId) -> Option<std::ops::RangeInclusive<u8>> {
        let (turn, fresh) = (self.turn(), self.counter(id).is(Trait::Fresh));
        let rows = self.setup.charts.fatigue.rows.iter();
        let mut due = rows.filter(|row| row.times[usize::from(turn.day > 1)] <= turn.time);
        // The table's "1820+" runs on until rest begins. Revision 1 stopped at nightfall.
        let resting = turn.is_dark() && (self.setup.revision < 2 || !turn.is_before(FIRST_REST));
        let row = due
            .next_back()
            .filter(|_| !(resting || fresh && turn.day == 1))?;
        let slowly = fresh || turn.day == 1 && self.state[id].side == UNION;
        let span = if slowly {
            &row.union_first_day
        } else {
            &row.usual
        };
        (*span.end() >= 2).then(|| span.clone())
    }

    /// 19.62, 19.63.
    fn may_revive(self, brigade: &[UnitId]) -> bool {
        let turn = self.turn();
        let any = |mark| brigade.iter().any(|id| self.state[*id].is(mark));
        // Any unit of the brigade spoils its rest. Revision 1 looked only at the infantry.
        let officer = brigade.first().and_then(|id| self.officer_of(*id));
        let whole = officer.filter(|_| self.setup.revision >= 2);
        let mut others = whole.map_or(Vec::new(), |officer| self.brigade(officer));
        others.retain(|id| self.kind(*id).fights());
        let stirred = |mark| any(mark) || others.iter().any(|id| self.state[*id].is(mark));
        let in_camp = |id: &&UnitId| {
            self.state[**id]
                .at
                .is_some_and(|at| self.map()[at].camp.is_some())
        };
        let sheltered = 3 * brigade.iter().filter(in_camp).count() >= 2 * brigade.len();
        match turn.light {
            Light::Day => turn.day > 1 && !any(Mark::Spent),
            _ if turn.is_before(FIRST_REST) => false,
            _ if [Mark::WasBusy, Mark::Busy, Mark::Bombarded]
                .into_iter()
                .any(stirred) =>
            {
                false
            }
            Light::Rain => sheltered,
            Light::Night => true,
        }
    }
}

impl Battle<'_> {
    /// 19.6, in the Initial Command Phase.
    pub fn check_fatigue(&mut self) {
        let field = self.field();
        if self.setup.options.fatigue != FatigueRule::Simple {
            return;
        }
        let mut rolls = Vec::new();
        let mut checked: Vec<UnitId> = Vec::new();
        for (id, _) in field.army(self.state.phasing) {
            let at_risk = field.is_fatigued(id) || field.tiring_span(id).is_some();
            if field.kind(id) != Kind::Infantry || !at_risk || checked.contains(&id) {
                continue;
            }
            let brigade = field.fellows(id);
            if !field.is_fatigued(id) {
                rolls.push(field.check(Test::Tiring, id));
            } else if field.may_revive(&brigade) {
                rolls.push(field.check(Test::Reviving, id));
            }
            checked.extend(brigade);
        }
        self.queue(rolls);
    }

    fn set_fatigue(&mut self, id: UnitId, fatigued: bool) {
        let spent = fatigued && self.field().turn().day > 1;
        for fellow in self.field().fellows(id) {
            self.state[fellow].fatigue = if fatigued { FATIGUED } else { 0 };
            self.state[fellow].set(Mark::Spent, spent);
        }
    }

    fn tell_brigade(&mut self, id: UnitId, dice: u8, what: &str) {
        self.note(|field| Note::new(format!("{} rolls {dice}: {what}", field.command_of(id))));
    }

    pub fn tire(&mut self, id: UnitId, dice: u8) {
        let span = self.field().tiring_span(id);
        let tires = span.is_some_and(|span| span.contains(&dice));
        if tires {
            self.set_fatigue(id, true);
        }
        self.tell_brigade(id, dice, if tires { "fatigued" } else { "fit to go on" });
    }

    pub fn revive(&mut self, id: UnitId, dice: u8) {
        let rested = dice <= if self.field().turn().is_dark() { 5 } else { 7 };
        self.set_fatigue(id, !rested);
        for fellow in self.field().fellows(id) {
            self.state[fellow].take(Mark::Spent);
        }
        self.tell_brigade(id, dice, if rested { "rested" } else { "still fatigued" });
    }

    /// 19.2, 19.4, at the end of each Game-Turn.
    pub fn count_fatigue(&mut self) {
        if self.setup.options.fatigue != FatigueRule::Points {
            return;
        }
        for id in self.setup.forces.ids() {
            let (field, unit) = (self.field(), &self.state[id]);
            let Some(hex) = unit.at.filter(|_| field.kind(id) == Kind::Infantry) else {
                continue;
            };
            let (before, in_camp) = (unit.fatigue, field.map()[hex].camp.is_some());
            let restless = || {
                unit.is(Mark::Busy)
                    || unit.is(Mark::Pinned)
                    || field.touches(hex, unit.side.other())
            };
            self.state[id].fatigue = if unit.is(Mark::Exerted) || unit.is(Mark::Routed) {
                (before + 1).min(FATIGUED)
            } else if before == 0 || restless() {
                before
            } else {
                before.saturating_sub(match field.turn().light {
                    Light::Day => 1,
                    _ if in_camp => 3,
                    // 21.35.
                    _ if unit.is(Mark::Bombarded) => 0,
                    Light::Night => 2,
                    Light::Rain => 0,
                })
            };
            if before < FATIGUED && self.field().is_fatigued(id) {
                self.tell(id, "is fatigued");
            }
        }
    }
}
