//! 23.0 Close combat. The attackers are kept in the hex that they charge from until they have won.

use super::fire::Shifts;
use super::{Check, Fire, Frame, Reform, Retreat};
use crate::kit::fact::{fields_are_facts, numbers_are_facts};
use crate::kit::wording::Halves;
use crate::play::{Dice, Pending, Refusal};
use crate::rules::cwb::field::ground::Ground;
use crate::rules::cwb::field::{Act, Battle, Ruled, require};
use crate::rules::cwb::setup::tables::{Odds, ROUT};
use crate::rules::cwb::setup::terms::*;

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
    from: Spot,
    hex: Spot,
    stage: Stage,
    defender_fired: bool,
}
fields_are_facts!(Assault {
    attackers,
    defenders,
    from,
    hex,
    stage,
    defender_fired
});

impl Battle<'_> {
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

impl Act<'_> {
    pub fn charge(&mut self, ground: &Ground, party: &[PieceId], hex: Spot) -> Ruled {
        let battle = self.see();
        let (top, from) = battle.top(party).ok_or_else(|| {
            Refusal::by_rule("23.0", "only infantry and cavalry on the map can charge")
        })?;
        let (side, target) = (battle.state[top].side, battle.hex(hex));
        let way = battle.map().way(from, hex).ok_or_else(|| {
            Refusal::by_rule(
                "23.0",
                format!("{target} does not touch {}", battle.hex(from)),
            )
        })?;
        require!(
            ground.has_enemy(hex),
            "23.0",
            "{target} holds no enemy unit"
        );
        require!(
            !battle.overstacks(party.iter().copied()),
            "23.1g",
            "more than three A levels cannot charge together"
        );
        let (mut radii, mut costs) = (battle.radii(side), Vec::new());
        for &piece in party {
            let (own, name) = (&battle.state[piece], battle.id(piece));
            require!(
                own.arm.is_brigade() || own.arm == Arm::Leader && battle.bolted_by(piece).is_none(),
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
            require!(!battle.is_wrecked(own.unit), "23.1c", "{name} is wrecked");
            require!(
                own.march.began == battle.state[top].march.began,
                "23.1e",
                "{name} did not begin the phase with {}",
                battle.id(top)
            );
            let held = battle
                .setup
                .special
                .held_back
                .is_some_and(|(command, bank)| {
                    battle.state[command].held
                        && battle.map()[hex].bank == bank
                        && battle.acting(piece) == command
                });
            require!(
                !held,
                "scenario",
                "the command of {name} keeps off that bank until it is reported `ready`"
            );
            let cost = battle
                .terrain_cost(own.formation, from, way, false)
                .map(|(cost, _)| cost + 2);
            let cost = cost.filter(|_| self.trusts_map()).or((!self.trusts_map())
                .then(|| cost.unwrap_or(4).min(battle.points_left(piece).max(4))));
            let cost = cost.ok_or_else(|| {
                Refusal::by_rule(
                    "16.2c",
                    format!("{name} cannot charge across the river here"),
                )
            })?;
            require!(
                cost <= battle.points_left(piece),
                "23.0",
                "{name} needs {} MP to charge {target}, and has {} left",
                Halves(cost),
                Halves(battle.points_left(piece))
            );
            let more = battle.leader_cost(from, way).unwrap_or(2).into();
            let led = !self.trusts_map()
                || battle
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
        attackers.sort_by_key(|piece| !battle.state[*piece].arm.fights());
        let defenders = battle.stack(side.other(), hex);
        self.note(|b| {
            b.about(
                party,
                format!("Close combat: {} into {}", b.ids(party), b.hex(hex)),
            )
            .places([from, hex].map(|spot| b.hex(spot).to_owned()))
        });
        for (piece, cost) in costs {
            let own = &mut self.state[piece];
            (own.facing, own.march.spent, own.march.moved) = (way, own.march.spent + cost, true);
            let unit = own.unit;
            self.state[unit].recovering = None;
        }
        self.push(Frame::Reform(Reform::after(
            self.see(),
            attackers.clone(),
            None,
        )));
        self.push(Frame::Reform(Reform::after(
            self.see(),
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
    fn defender(&self, battle: Battle<'_>) -> Option<PieceId> {
        battle
            .top(&self.defenders)
            .filter(|(_, at)| *at == self.hex)
            .map(|(top, _)| top)
    }

    pub fn waits_for(&self, battle: Battle<'_>) -> Option<Pending> {
        let (attacker, _) = battle.top(&self.attackers)?;
        let (roller, dice) = match self.stage {
            // 23.0c, 23.1o
            Stage::AttackerChecks if self.defender_fired => (attacker, 2),
            Stage::DefenderChecks => (self.defender(battle)?, 2),
            Stage::Odds | Stage::Reroll => (attacker, 1),
            _ => return None,
        };
        Some(Pending::Roll(battle.state[roller].side, Dice::d6(dice)))
    }

    pub fn purpose(&self, battle: Battle<'_>) -> String {
        let what = match self.stage {
            Stage::AttackerChecks => "The attacker's morale check",
            Stage::DefenderChecks => "The defender's morale check",
            Stage::Reroll => "The deciding roll",
            _ => "The Odds Table",
        };
        format!("{what} in the close combat at {}", battle.hex(self.hex))
    }

    fn then(&self, act: &mut Act<'_>, stage: Stage) {
        act.push(Frame::Assault(Assault {
            stage,
            ..self.clone()
        }));
    }

    fn defenders_check(&self, battle: Battle<'_>, up: i8) -> Check {
        let map = battle.map();
        let flanked = self
            .defender(battle)
            .is_some_and(|top| map.ahead(self.hex, battle.state[top].facing, self.from) <= 0);
        let cover = map.side(self.hex, map.toward(self.hex, self.from)).cover;
        Check {
            party: self.defenders.clone(),
            source: self.from,
            flanked,
            cover,
            up,
        }
    }

    pub fn go_on(mut self, act: &mut Act<'_>) {
        let battle = act.see();
        if battle.top(&self.attackers).is_none() {
            return;
        }
        let fire = |firers: &[PieceId], party: &[PieceId], by_defender| {
            let firers = battle
                .fighters(firers)
                .filter(|piece| battle.state[*piece].is_ready())
                .collect();
            Fire {
                close: Some(by_defender),
                ..Fire::new(firers, party.to_vec())
            }
        };
        match (self.stage, self.defender(battle)) {
            (Stage::DefenderFires, _) => {
                let fire = fire(&self.defenders, &self.attackers, true);
                self.defender_fired = !fire.firers.is_empty();
                self.then(act, Stage::AttackerFires);
                act.push(Frame::Fire(fire));
            }
            (Stage::AttackerFires, _) => {
                let fire = fire(&self.attackers, &self.defenders, false);
                self.then(act, Stage::AttackerChecks);
                act.push(Frame::Fire(fire));
            }
            (Stage::AttackerChecks, _) => self.then(act, Stage::DefenderChecks),
            (Stage::Shaken, Some(top)) if battle.state[top].mood == Mood::Routed => {
                let check = self.defenders_check(battle, 0);
                self.then(act, Stage::Won);
                let retreat = check.suffer(act, ROUT);
                self.drive_out(act, retreat);
            }
            (Stage::Shaken, Some(_)) => self.then(act, Stage::Odds),
            (_, None) => self.take_hex(act),
            // A stack that was driven out has been driven back in.
            (_, Some(_)) => self.repulse(act, 1),
        }
    }

    fn drive_out(&self, act: &mut Act<'_>, retreat: Option<Retreat>) {
        let frame = retreat.map(|retreat| {
            Frame::Retreat(Retreat {
                from_close_combat: true,
                ..retreat
            })
        });
        act.state.frames.extend(frame);
    }

    /// The attackers enter the hex, and a defender who retreated checks morale again (23.1p).
    fn take_hex(self, act: &mut Act<'_>) {
        let Some((top, _)) = act.see().top(&self.attackers) else {
            return;
        };
        if act
            .see()
            .troops(act.state[top].side.other())
            .any(|(_, at)| at == self.hex)
        {
            return self.repulse(act, 1);
        }
        act.note(|b| b.harm(top, -20, &format!("takes {}", b.hex(self.hex))));
        for &piece in &self.attackers {
            if act.state[piece].at == Some(self.from) {
                act.occupy(piece, self.hex);
                act.state[piece].march.halted = false;
            }
        }
        act.push(Frame::Morale(Check {
            party: self.defenders,
            source: self.hex,
            flanked: false,
            cover: false,
            up: 0,
        }));
    }

    /// 23.1m: the first hex back is the one that they came from, and they keep their points.
    fn repulse(self, act: &mut Act<'_>, hexes: u8) {
        if let Some((top, _)) = act.see().top(&self.attackers) {
            act.note(|b| b.harm(top, 0, "is repulsed"));
        }
        self.attackers
            .iter()
            .for_each(|piece| act.state[*piece].march.halted = false);
        if hexes > 1 {
            act.push(Frame::Retreat(Retreat::new(
                self.attackers,
                hexes - 1,
                self.hex,
            )));
        }
    }

    pub fn resolve(self, act: &mut Act<'_>, faces: &[u8]) {
        let modifiers = &act.setup.tables.modifiers;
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
                return match check.roll(act, faces) {
                    Some(retreat) => self.repulse(act, retreat.hexes),
                    None => self.then(act, Stage::DefenderChecks),
                };
            }
            Stage::DefenderChecks => {
                self.then(act, Stage::Shaken);
                let retreat = self
                    .defenders_check(act.see(), modifiers.morale_defender)
                    .roll(act, faces);
                return self.drive_out(act, retreat);
            }
            Stage::Odds => self.read_odds(act, die),
            _ if die >= 4 => Odds::Attacker,
            _ => Odds::Defender,
        };
        match winner {
            Odds::Reroll => self.then(act, Stage::Reroll),
            Odds::Defender => self.repulse(act, 1),
            Odds::Attacker => {
                self.then(act, Stage::Won);
                self.drive_out(
                    act,
                    Some(Retreat::new(self.defenders.clone(), 2, self.from)),
                );
            }
        }
    }

    fn read_odds(&self, act: &mut Act<'_>, die: u8) -> Odds {
        let (battle, tables) = (act.see(), &act.setup.tables);
        let wrecked = |party: &[PieceId]| {
            battle
                .top_brigade(party)
                .map(|top| battle.state[top].unit)
                .filter(|unit| battle.is_wrecked(*unit))
        };
        let broken = wrecked(&self.defenders).map(|unit| battle.is_in_wrecked_division(unit));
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
        let attack = battle.close_strength(&self.attackers);
        let defence = battle.close_strength(&self.defenders)
            << u8::from(self.defenders_check(battle, 0).cover);
        let winner = tables.odds(attack / defence, i32::from(die) + shifts.total());
        act.say(|_| {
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
