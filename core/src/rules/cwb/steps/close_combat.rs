//! 23.0 Close combat. The attackers are kept in the hex that they charge from until they have won.

use super::fire::Shifts;
use super::movement::Barrier;
use super::{Check, Fire, Reform};
use crate::kit::fact::numbers_are_facts;
use crate::play::{Dice, Pending};
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::tables::{Odds, ROUT};

/// 8.3
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    DefenderFires,
    AttackerFires,
    AttackerChecks,
    DefenderChecks,
    /// The defender has had a result, and may or may not have left.
    Shaken,
    Odds,
    Reroll,
    Won,
}
numbers_are_facts!(Stage);

#[derive(Clone, Debug)]
pub struct Assault {
    attackers: Vec<PieceId>,
    defenders: Vec<PieceId>,
    from: HexId,
    hex: HexId,
    stage: Stage,
    defender_fired: bool,
}
fields_are_facts! { Assault { attackers, defenders, from, hex, stage, defender_fired } }

impl Field<'_> {
    /// 23.1l: a side's points on the Odds Table.
    fn close_strength(self, party: &[PieceId]) -> u8 {
        let (brigades, guns): (Vec<PieceId>, Vec<PieceId>) = self
            .fighters(party)
            .partition(|piece| self.state[*piece].arm.is_brigade());
        let level: u32 = brigades
            .into_iter()
            .map(|piece| u32::from(self.level(piece)))
            .sum();
        let points = if level <= 4 {
            level
        } else {
            4 + (level - 4) / 2
        };
        (points + u32::from(!guns.is_empty())).clamp(1, 6) as u8
    }
}

impl Battle<'_> {
    pub fn charge(&mut self, ground: &Ground, party: &[PieceId], hex: HexId) -> Ruled {
        let field = self.field();
        let (top, from) = field.top(party).ok_or_else(|| {
            Refusal::by_rule("23.0", "only infantry and cavalry on the map can charge")
        })?;
        let (side, target) = (field.state[top].side, field.hex(hex));
        let way = field.map().way(from, hex).ok_or_else(|| {
            Refusal::by_rule(
                "23.0",
                format!("{target} does not touch {}", field.hex(from)),
            )
        })?;
        require!(
            ground.has_enemy(hex),
            "23.0",
            "{target} holds no enemy unit"
        );
        require!(
            !field.overstacks(party.iter().copied()),
            "23.1g",
            "more than three A levels cannot charge together"
        );
        let (mut radii, mut costs) = (field.radii(side), Vec::new());
        for &piece in party {
            let (own, name) = (&field.state[piece], field.id(piece));
            require!(
                own.arm.is_brigade() || own.arm == Arm::Leader && field.bolted_by(piece).is_none(),
                "23.1i",
                "{name} cannot take part in a charge"
            );
            if own.arm == Arm::Leader {
                continue;
            }
            require!(
                own.mood <= Mood::Normal,
                "23.1a",
                "{name} is {}",
                own.mood.name()
            );
            require!(!field.is_wrecked(own.unit), "23.1c", "{name} is wrecked");
            require!(
                own.march.began == field.state[top].march.began,
                "23.1e",
                "{name} did not begin the phase with {}",
                field.id(top)
            );
            if let Some(command) = field.held_from(piece, hex) {
                return Err(Barrier::HeldBack(command).refusal(field, piece, hex));
            }
            let cost = field
                .terrain_cost(own.formation, from, way, false)
                .map(|(cost, _)| cost + 2);
            let cost = match self.trusts_map() {
                true => cost,
                // Over a stand-in map any hex can be charged with 2 MP left.
                false => Some(cost.unwrap_or(4).min(field.points_left(piece).max(4))),
            };
            let cost = cost.ok_or_else(|| {
                Refusal::by_rule(
                    "16.2c",
                    format!("{name} cannot charge across the river here"),
                )
            })?;
            require!(
                cost <= field.points_left(piece),
                "23.0",
                "{name} needs {} MP to charge {target}, and has {} left",
                Halves(cost),
                Halves(field.points_left(piece))
            );
            let more = field.leader_cost(from, way).unwrap_or(2).into();
            let led = !self.trusts_map()
                || field
                    .anchor(piece)
                    .is_none_or(|anchor| radii.covers(anchor, from, more));
            require!(
                led,
                "23.1b",
                "the command radius of {name} does not reach into {target}"
            );
            costs.push((piece, cost));
        }
        let mut attackers = party.to_vec();
        attackers.sort_by_key(|piece| !field.state[*piece].arm.fights());
        let defenders = field.stack(side.other(), hex);
        self.note(|field| {
            let text = format!("Close combat: {} into {}", field.ids(party), field.hex(hex));
            field
                .about(party, text)
                .places([from, hex].map(|spot| field.hex(spot).to_owned()))
        });
        for (piece, cost) in costs {
            let own = &mut self.state[piece];
            (own.facing, own.march.spent, own.march.moved) = (way, own.march.spent + cost, true);
            let unit = own.unit;
            self.state[unit].recovering = None;
        }
        self.push(Frame::Reform(Reform::after(
            self.field(),
            attackers.clone(),
            None,
        )));
        self.push(Frame::Reform(Reform::after(
            self.field(),
            defenders.clone(),
            Some(from),
        )));
        self.push(Frame::Assault(Assault {
            attackers,
            defenders,
            from,
            hex,
            stage: Stage::DefenderFires,
            defender_fired: false,
        }));
        Ok(())
    }
}

impl Assault {
    /// The top defender, while one holds the hex.
    fn defender(&self, field: Field<'_>) -> Option<PieceId> {
        field
            .top(&self.defenders)
            .filter(|(_, at)| *at == self.hex)
            .map(|(top, _)| top)
    }

    pub fn waits_for(&self, field: Field<'_>) -> Option<Pending> {
        let (attacker, _) = field.top(&self.attackers)?;
        let (roller, dice) = match self.stage {
            // 23.0c, 23.1o
            Stage::AttackerChecks if self.defender_fired => (attacker, 2),
            Stage::DefenderChecks => (self.defender(field)?, 2),
            Stage::Odds | Stage::Reroll => (attacker, 1),
            _ => return None,
        };
        Some(Pending::Roll(field.state[roller].side, Dice::d6(dice)))
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let what = match self.stage {
            Stage::AttackerChecks => "The attacker's morale check",
            Stage::DefenderChecks => "The defender's morale check",
            Stage::Reroll => "The deciding roll",
            _ => "The Odds Table",
        };
        format!("{what} in the close combat at {}", field.hex(self.hex))
    }

    fn then(&self, battle: &mut Battle<'_>, stage: Stage) {
        battle.push(Frame::Assault(Assault {
            stage,
            ..self.clone()
        }));
    }

    fn defenders_check(&self, field: Field<'_>, up: i8) -> Check {
        let map = field.map();
        let flanked = self
            .defender(field)
            .is_some_and(|top| map.ahead(self.hex, field.state[top].facing, self.from) <= 0);
        let cover = map.side(self.hex, map.toward(self.hex, self.from)).cover;
        Check {
            party: self.defenders.clone(),
            source: self.from,
            flanked,
            cover,
            up,
        }
    }

    pub fn go_on(mut self, battle: &mut Battle<'_>) {
        let field = battle.field();
        if field.top(&self.attackers).is_none() {
            return;
        }
        let fire = |firers: &[PieceId], party: &[PieceId], by_defender| {
            let firers = field
                .fighters(firers)
                .filter(|piece| field.state[*piece].is_ready())
                .collect();
            Fire {
                close: Some(by_defender),
                ..Fire::new(firers, party.to_vec())
            }
        };
        match (self.stage, self.defender(field)) {
            (Stage::DefenderFires, _) => {
                let fire = fire(&self.defenders, &self.attackers, true);
                self.defender_fired = !fire.firers.is_empty();
                self.then(battle, Stage::AttackerFires);
                battle.push(Frame::Fire(fire));
            }
            (Stage::AttackerFires, _) => {
                let fire = fire(&self.attackers, &self.defenders, false);
                self.then(battle, Stage::AttackerChecks);
                battle.push(Frame::Fire(fire));
            }
            (Stage::AttackerChecks, _) => self.then(battle, Stage::DefenderChecks),
            (Stage::Shaken, Some(top)) if field.state[top].mood == Mood::Routed => {
                let check = self.defenders_check(field, 0);
                self.then(battle, Stage::Won);
                let retreat = check.suffer(battle, ROUT);
                self.drive_out(battle, retreat);
            }
            (Stage::Shaken, Some(_)) => self.then(battle, Stage::Odds),
            (_, None) => self.take_hex(battle),
            // A stack that was driven out has been driven back in.
            (_, Some(_)) => self.repulse(battle, 1),
        }
    }

    fn drive_out(&self, battle: &mut Battle<'_>, retreat: Option<Retreat>) {
        let frame = retreat.map(|retreat| {
            Frame::Retreat(Retreat {
                from_close_combat: true,
                ..retreat
            })
        });
        battle.state.frames.extend(frame);
    }

    /// The attackers enter the hex, and a defender who retreated checks morale again (23.1p).
    fn take_hex(self, battle: &mut Battle<'_>) {
        let Some((top, _)) = battle.field().top(&self.attackers) else {
            return;
        };
        let enemy = battle.state[top].side.other();
        if battle.field().has_troops(enemy, self.hex) {
            return self.repulse(battle, 1);
        }
        battle.note(|field| field.harm(top, -20, &format!("takes {}", field.hex(self.hex))));
        for &piece in &self.attackers {
            if battle.state[piece].at == Some(self.from) {
                battle.occupy(piece, self.hex);
                battle.state[piece].march.halted = false;
            }
        }
        battle.push(Frame::Morale(Check {
            party: self.defenders,
            source: self.hex,
            flanked: false,
            cover: false,
            up: 0,
        }));
    }

    /// 23.1m: the first hex back is the one that they came from, and they keep their points.
    fn repulse(self, battle: &mut Battle<'_>, hexes: u8) {
        if let Some((top, _)) = battle.field().top(&self.attackers) {
            battle.note(|field| field.harm(top, 0, "is repulsed"));
        }
        self.attackers
            .iter()
            .for_each(|piece| battle.state[*piece].march.halted = false);
        if hexes > 1 {
            battle.push(Frame::Retreat(Retreat::new(
                self.attackers,
                hexes - 1,
                self.hex,
            )));
        }
    }

    pub fn resolve(self, battle: &mut Battle<'_>, faces: &[u8]) {
        let modifiers = &battle.setup.tables.modifiers;
        let die = faces.first().copied().unwrap_or(1);
        let winner = match self.stage {
            Stage::AttackerChecks => {
                let check = Check {
                    party: self.attackers.clone(),
                    source: self.hex,
                    flanked: false,
                    cover: false,
                    up: modifiers.morale_attacker,
                };
                return match check.roll(battle, faces) {
                    Some(retreat) => self.repulse(battle, retreat.hexes),
                    None => self.then(battle, Stage::DefenderChecks),
                };
            }
            Stage::DefenderChecks => {
                self.then(battle, Stage::Shaken);
                let retreat = self
                    .defenders_check(battle.field(), modifiers.morale_defender)
                    .roll(battle, faces);
                return self.drive_out(battle, retreat);
            }
            Stage::Odds => self.read_odds(battle, die),
            _ if die >= 4 => Odds::Attacker,
            _ => Odds::Defender,
        };
        match winner {
            Odds::Reroll => self.then(battle, Stage::Reroll),
            Odds::Defender => self.repulse(battle, 1),
            Odds::Attacker => {
                self.then(battle, Stage::Won);
                self.drive_out(
                    battle,
                    Some(Retreat::new(self.defenders.clone(), 2, self.from)),
                );
            }
        }
    }

    fn read_odds(&self, battle: &mut Battle<'_>, die: u8) -> Odds {
        let (field, tables) = (battle.field(), &battle.setup.tables);
        let wrecked = |party: &[PieceId]| {
            field
                .top_brigade(party)
                .map(|top| field.state[top].unit)
                .filter(|unit| field.is_wrecked(*unit))
        };
        let broken = wrecked(&self.defenders).map(|unit| field.is_in_wrecked_division(unit));
        let mut shifts = Shifts::default();
        shifts.add(
            broken == Some(false),
            tables.modifiers.odds_defender_wrecked,
            "defender wrecked",
        );
        shifts.add(
            broken == Some(true),
            tables.modifiers.odds_defender_wrecked_division,
            "defender wrecked with its division",
        );
        shifts.add(
            wrecked(&self.attackers).is_some(),
            tables.modifiers.odds_attacker_wrecked,
            "attacker wrecked",
        );
        let attack = field.close_strength(&self.attackers);
        let defence =
            field.close_strength(&self.defenders) << u8::from(self.defenders_check(field, 0).cover);
        let winner = tables.odds(attack / defence, i32::from(die) + shifts.total());
        battle.say(|_| {
            let odds = if attack < defence {
                "1:2".into()
            } else {
                format!("{}:1", (attack / defence).min(4))
            };
            let verdict = ["the attacker wins", "the defender wins", "roll again"][winner as usize];
            format!(
                "Strength {attack} to {defence}, odds {odds}: roll {die}{}, {verdict}",
                shifts.reasons()
            )
        });
        winner
    }
}
