//! Morale: green units, pin and rout, stragglers and rally (9.84, 13, 15).

use super::alert::REVEILLE;
use super::{modified, spell, total};
use crate::rules::bloody_april::prelude::*;

/// 13.41.
const ROUT_HEXES: u8 = 3;
/// 13.62, 13.63.
const RALLY_RADIUS: u8 = 3;
const WOODS_IN_RALLY: u8 = 2;

impl Field<'_> {
    /// `None` while the unit is green. 19.3: fatigue takes one off.
    pub fn morale(self, id: UnitId) -> Option<u8> {
        let rating = self.counter(id).morale.or(self.state[id].drawn_morale)?;
        Some(rating.saturating_sub(self.is_fatigued(id).into()).max(1))
    }

    /// 15.1.
    pub fn can_straggle(self, id: UnitId) -> bool {
        // 6.48 spares a stray every check. Revision 1 spared it only that of a march in column.
        let unit = &self.state[id];
        let excused = self.setup.revision >= 2
            && (unit.is(Mark::Stray) || unit.is(Mark::Unreported))
            && self.turn().is_before(REVEILLE);
        self.kind(id) == Kind::Infantry && unit.strength >= 2 && !excused
    }

    /// 13.62(1) and (2), 23.24: a leader near enough to rally a regiment at no cost.
    fn has_rallier(self, id: UnitId, hex: HexId) -> bool {
        let side = self.state[id].side;
        let on_duty =
            |leader: &UnitId| self.kind(*leader).leads() && !self.state[*leader].is_unalerted();
        let mut with = self.own(hex, side).filter(on_duty);
        if self.turn().is_dark() {
            return with.any(|leader| self.commands(leader, id));
        }
        let free = self
            .map()
            .around(hex)
            .filter(|(_, next)| !self.is_engaged(*next));
        let mut beside = free
            .flat_map(|(_, next)| self.own(next, side))
            .filter(on_duty);
        with.next().is_some() || beside.any(|leader| self.kind(leader) == Kind::Commander)
    }

    /// 13.62(3): the officer who may spend a Rally Point on a regiment.
    fn rallying_officer(self, id: UnitId, hex: HexId) -> Option<UnitId> {
        let officer = self.officer_of(id)?;
        let unit = &self.state[officer];
        let able = !unit.is_unalerted() && !self.turn().is_dark();
        let from = unit.at.filter(|at| able && !self.is_engaged(*at))?;
        let radius = self.radius(officer).min(RALLY_RADIUS);
        self.traces(unit.side, from, hex, radius, WOODS_IN_RALLY)
            .then_some(officer)
    }

    /// 15.51, 15.53, 23.26.
    fn may_recover(self, id: UnitId, hex: HexId) -> bool {
        let unit = &self.state[id];
        let hindered = [Mark::Routed, Mark::Pinned, Mark::Bombarded, Mark::Moved];
        let too_near = if self.turn().is_dark() { 1 } else { 3 };
        unit.stragglers > 0
            && unit.spent == 0
            && !unit.is_any(&hindered)
            && !self.is_within(hex, too_near, unit.side.other())
    }
}

impl Battle<'_> {
    /// 13.14.
    pub fn see_the_elephant(&mut self, id: UnitId, dice: u8) {
        let table = &self.setup.charts.morale;
        let row = table.rows.iter().position(|row| row.green.contains(&dice));
        let rating = row.unwrap_or(0) as u8 + 1;
        self.state[id].drawn_morale = Some(rating);
        self.note(|field| {
            field
                .note_on(id, format!("sees the elephant: morale {rating}"))
                .stand_in(table.stand_in)
        });
        if rating == 1 && self.setup.options.catastrophic_rout && self.state[id].is_unalerted() {
            self.test(Test::Catastrophe, id);
        }
    }

    /// 13.72.
    pub fn risk_catastrophe(&mut self, id: UnitId, die: u8) {
        if die <= 3 && self.field().can_straggle(id) {
            self.straggle(id, self.state[id].strength - 1);
        } else {
            self.tell(id, "does not melt away");
        }
    }

    /// 13.3.
    pub fn check_rout(&mut self, id: UnitId, die: u8, cause: (i8, &str)) {
        let (field, unit) = (self.field(), &self.state[id]);
        let morale = field.morale(id).unwrap_or(1);
        let wrecked = 2 * unit.strength < field.counter(id).strength;
        let modifiers = [
            (-i8::from(field.is_led(id)), "leader"),
            (wrecked.into(), "over half lost"),
            cause,
            (field.is_fatigued(id).into(), "fatigued"),
        ];
        let table = &self.setup.charts.morale;
        let routs = self
            .setup
            .charts
            .morale(morale)
            .routs
            .contains(&modified(die, total(&modifiers)));
        self.note(|field| {
            let text = format!(
                "checks for rout with morale {morale}: {}",
                spell(die, &modifiers)
            );
            field
                .note_on(
                    id,
                    text + if routs { ", and fails" } else { ", and stands" },
                )
                .stand_in(table.stand_in)
        });
        if routs {
            self.rout(id);
        }
    }

    /// 9.84, 20.3, 20.19.
    pub fn pin_or_rout(&mut self, id: UnitId, die: u8, enfiladed: bool) {
        let (field, unit) = (self.field(), self.state[id]);
        let morale = field.morale(id).unwrap_or(1);
        let modifiers = [
            (enfiladed.into(), "enfiladed"),
            (2 * i8::from(unit.is_unalerted()), "unalerted"),
        ];
        let routs = match unit.formation {
            Formation::Unlimbered => die == 6,
            _ => modified(die, total(&modifiers)) > morale,
        };
        self.note(|field| {
            field.note_on(
                id,
                format!("has morale {morale}, and rolls {}", spell(die, &modifiers)),
            )
        });
        if routs {
            return self.rout(id);
        }
        // 9.85: the units below are pinned with it.
        let field = self.field();
        let stack = unit
            .at
            .into_iter()
            .flat_map(|hex| field.troops(hex, unit.side));
        let below = stack.skip_while(|other| *other != id).skip(1);
        let pinned = [id]
            .into_iter()
            .chain(below)
            .filter(|id| field.kind(*id) != Kind::Picket);
        for id in pinned.collect::<Vec<_>>() {
            self.state[id].mark(Mark::Pinned);
            self.note(|field| {
                field
                    .note_on(id, "is pinned")
                    .effect(worth(unit.side.other(), 20))
            });
        }
    }

    /// 13.4, 13.52.
    pub fn rout(&mut self, id: UnitId) {
        let unit = self.state[id];
        let Some(hex) = unit.at else { return };
        self.note(|field| {
            field
                .note_on(id, "routs")
                .effect(worth(unit.side.other(), 60))
        });
        self.exert(id);
        self.startle(id);
        // 11.24: a wagon runs, and is pinned.
        let is_wagon = self.kind(id) == Kind::Wagon;
        let routed = &mut self.state[id];
        routed.set(Mark::Routed, !is_wagon);
        routed.set(Mark::Pinned, is_wagon);
        routed.take(Mark::Prone);
        routed.mark(Mark::Fled);
        let field = self.field();
        let awaits_check = |other: UnitId| {
            let mut frames = field.state.frames.iter();
            frames.any(|frame| match frame {
                Frame::Check(check) => check.unit == other && check.at == Some(hex),
                Frame::Retreat(retreat) => retreat.unit == other,
                _ => false,
            })
        };
        let next = field
            .troops(hex, unit.side)
            .skip_while(|other| *other != id)
            .nth(1);
        let next = next.filter(|next| !awaits_check(*next) && !field.state[*next].is(Mark::Fled));
        let mut frames = vec![
            Retreat::frame(id, ROUT_HEXES, Reason::Rout),
            field.check(Test::StragglersAtRout, id),
        ];
        frames.extend(next.map(|next| field.check_here(Test::Rout, next)));
        self.queue(frames);
    }

    fn straggle(&mut self, id: UnitId, points: u8) {
        let unit = &mut self.state[id];
        (unit.strength, unit.stragglers) = (unit.strength - points, unit.stragglers + points);
        let worth = worth(unit.side.other(), 50 * i32::from(points));
        self.note(|field| {
            field
                .note_on(id, format!("loses {points} SP as stragglers"))
                .effect(worth)
        });
        self.eliminate_if_spent(id);
    }

    /// 15.2: a 6 on one die, which the addenda change to 11 or 12 on two.
    pub fn straggle_on_march(&mut self, id: UnitId, dice: u8) {
        let original = self.setup.options.original_alert;
        if dice >= if original { 6 } else { 11 } {
            self.straggle(id, 1);
        }
    }

    /// 15.3, 15.43: only a looter can be green here, and counts as morale 1.
    pub fn straggle_by_table(&mut self, id: UnitId, dice: u8, test: Test) {
        let field = self.field();
        let row = self.setup.charts.morale(field.morale(id).unwrap_or(1));
        let span = match test {
            Test::StragglersUnrallied => &row.stragglers_b,
            _ => &row.stragglers_a,
        };
        let modifiers = [(field.is_led(id).into(), "leader")];
        let straggles = span.contains(&dice.saturating_add_signed(total(&modifiers)));
        self.state[id].take(Mark::Looting);
        self.note(|field| {
            let (most, roll) = (span.end(), spell(dice, &modifiers));
            let text = format!("straggles on {most} or less, and rolls {roll}");
            field
                .note_on(id, text)
                .stand_in(field.setup.charts.morale.stand_in)
        });
        if straggles {
            self.straggle(id, 1);
        }
    }

    /// The Final Command Phase after resupply.
    pub fn rally_phase(&mut self) {
        let rain = self.field().turn().light == Light::Rain;
        let mut rolls = self.rally_routed(rain);
        rolls.extend(self.recover(rain));
        self.queue(rolls);
    }

    /// 13.6. An officer's Rally Points go to his strongest regiments. Returns the rolls to be made.
    fn rally_routed(&mut self, rain: bool) -> Vec<Frame> {
        let (field, side) = (self.field(), self.state.phasing);
        let mut routed: Vec<_> = field
            .army(side)
            .filter(|(id, _)| field.state[*id].is(Mark::Routed))
            .collect();
        routed.sort_by_key(|(id, _)| std::cmp::Reverse(field.state[*id].strength));
        let mut rolls = Vec::new();
        let mut spent: Vec<UnitId> = Vec::new();
        for (id, hex) in routed {
            let field = self.field();
            let able = !rain && !field.is_engaged(hex);
            let has_point = |officer: &UnitId| {
                let used = spent.iter().filter(|by| *by == officer).count();
                field
                    .person(*officer)
                    .is_some_and(|person| used < person.rally.into())
            };
            if field.kind(id) != Kind::Infantry {
                rolls.extend(able.then(|| field.check(Test::Rally, id)));
            } else if able && field.has_rallier(id, hex) {
                self.rally(id);
            } else if let Some(officer) = field
                .rallying_officer(id, hex)
                .filter(|it| able && has_point(it))
            {
                spent.push(officer);
                self.rally(id);
            } else {
                rolls.push(field.check(Test::StragglersUnrallied, id));
            }
        }
        rolls
    }

    /// Pins end and stragglers come back. Returns the rolls for these, and for repairs.
    fn recover(&mut self, rain: bool) -> Vec<Frame> {
        let (side, mut rolls) = (self.state.phasing, Vec::new());
        for (id, hex) in self.field().present(side).collect::<Vec<_>>() {
            self.state[id].take(Mark::Pinned);
            self.state[id].take(Mark::Looting);
            let field = self.field();
            if field.state[id].is(Mark::BrokenDown) {
                rolls.push(field.check(Test::Repair, id));
            }
            if rain || !field.may_recover(id, hex) {
                continue;
            }
            // 15.52: idle cavalry next to it rounds them up.
            let idle = |it: UnitId| {
                field.state[it].formation == Formation::Mounted && field.state[it].spent == 0
            };
            if field
                .map()
                .around(hex)
                .any(|(_, next)| field.troops(next, side).any(idle))
            {
                self.recover_straggler(id, 1);
            } else {
                rolls.push(field.check(Test::Recovery, id));
            }
        }
        rolls
    }

    fn rally(&mut self, id: UnitId) {
        self.state[id].take(Mark::Routed);
        self.tell(id, "rallies");
    }

    /// 13.64.
    pub fn rally_by_morale(&mut self, id: UnitId, die: u8) {
        if self.field().morale(id).is_some_and(|morale| die <= morale) {
            self.rally(id);
        } else {
            self.tell(id, "stays routed");
        }
    }

    pub fn recover_straggler(&mut self, id: UnitId, die: u8) {
        if die <= 3 {
            let unit = &mut self.state[id];
            (unit.strength, unit.stragglers) = (unit.strength + 1, unit.stragglers - 1);
            self.tell(id, "recovers 1 SP of stragglers");
        }
    }
}
