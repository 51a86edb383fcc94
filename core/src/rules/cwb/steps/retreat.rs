//! 24.3 Retreats and rout through.

use super::Fire;
use crate::rules::cwb::prelude::*;

#[derive(Clone, Debug)]
pub struct Retreat {
    pub party: Vec<PieceId>,
    pub hexes: u8,
    /// The rear is away from here (5.2).
    pub source: HexId,
    /// It has guns or cover, and may ignore "back 1".
    pub may_stand: bool,
    /// It has yet to leave the hex of a close combat (23.1m, 23.1n).
    pub from_close_combat: bool,
    /// The hexes that its owner has chosen, and that it has yet to enter.
    pub path: Vec<HexId>,
    pub facing: Option<Facing>,
    /// Friends in its way go along with it, and are not displaced (24.3b).
    pub join: bool,
}
fields_are_facts! {
    Retreat { party, hexes, source, may_stand, from_close_combat, path, facing, join }
}

impl Field<'_> {
    /// Retreats use fords and bridges in any formation.
    fn can_flee(self, piece: PieceId, from: HexId, way: Facing) -> bool {
        self.leader_cost(from, way).is_some()
            || self.may_wade() && self.state[piece].arm.is_brigade()
    }

    /// The nearest hex free of units that is at least `gap` from every enemy unit.
    pub fn refuge(self, piece: PieceId, from: HexId, gap: u32) -> Option<HexId> {
        let side = self.state[piece].side;
        let ground = self.ground(side);
        let open =
            |here, way, to| (!ground.has_enemy(to) && self.can_flee(piece, here, way)).then_some(1);
        let safe =
            |spot: &HexId| !ground.has_friend(*spot) && self.enemy_distance(side, *spot) >= gap;
        // Nearly every search ends close by.
        [2 * gap as u16, ANY].into_iter().find_map(|limit| {
            Flood::spread(&self.map().hexes, [(from, 0)], (limit, None), open)
                .reached
                .into_iter()
                .find(safe)
        })
    }
}

impl Retreat {
    pub fn new(party: Vec<PieceId>, hexes: u8, source: HexId) -> Retreat {
        Retreat {
            party,
            hexes,
            source,
            may_stand: false,
            from_close_combat: false,
            path: Vec::new(),
            facing: None,
            join: false,
        }
    }

    /// The hexes to which it can go from `at`: farther from the danger, and free of the enemy.
    pub fn options(&self, field: Field<'_>, at: HexId, first: bool) -> Vec<HexId> {
        let map = field.map();
        let Some((top, _)) = field.top(&self.party) else {
            return Vec::new();
        };
        let enemies = field.troops(field.state[top].side.other());
        let mut held = Vec::with_capacity(field.state.pieces.len());
        enemies.for_each(|(_, at)| held.push(at));
        let passable = |(way, to): &(Facing, HexId)| {
            !held.contains(to)
                && field
                    .fighters(&self.party)
                    .all(|piece| field.can_flee(piece, at, *way))
        };
        let mut open: Vec<HexId> = map.around(at).filter(passable).map(|(_, to)| to).collect();
        if first && self.from_close_combat {
            // 23.1m: as nearly opposite the attacker as can be.
            let rearward = |to: &HexId| map.ahead(at, map.toward(self.source, at), *to);
            let best = open.iter().map(rearward).max();
            open.retain(|to| Some(rearward(to)) == best);
        } else {
            open.retain(|to| map.distance(*to, self.source) > map.distance(at, self.source));
        }
        open
    }

    pub fn decider(&self, field: Field<'_>) -> Option<Seat> {
        let (top, at) = field.top(&self.party).filter(|_| self.hexes > 0)?;
        let options = self.options(field, at, true);
        let planned = self.path.first().is_some_and(|next| options.contains(next));
        (!options.is_empty() && !planned).then_some(field.state[top].side)
    }

    pub fn answer(mut self, battle: &mut Battle<'_>, order: &Order) -> Ruled {
        let field = battle.field();
        let (top, mut at) = field
            .top(&self.party)
            .ok_or_else(|| Refusal::new("nobody is retreating"))?;
        let name = field.id(top);
        match order {
            Order::Stand => {
                require!(self.may_stand, "24.3", "{name} must retreat");
                battle.tell(top, |_| "stands its ground".into());
            }
            Order::Retreat { path, facing, join } => {
                require!(
                    (1..=self.hexes.into()).contains(&path.len()),
                    "24.3",
                    "{name} retreats {}",
                    counted(self.hexes, "hex", "hexes")
                );
                for (nth, to) in path.iter().enumerate() {
                    let options = self.options(field, at, nth == 0);
                    if !options.contains(to) {
                        let hexes: Vec<&str> =
                            options.iter().map(|spot| field.hex(*spot)).collect();
                        let reason = format!(
                            "{name} cannot retreat from {} to {}: it goes to the rear, by open hexes",
                            field.hex(at),
                            field.hex(*to)
                        );
                        return Err(Refusal::by_rule("5.2", reason)
                            .with_hint(format!("open: {}", hexes.join(" "))));
                    }
                    at = *to;
                }
                (self.path, self.facing, self.join, self.may_stand) =
                    (path.clone(), *facing, *join, false);
                battle.push(Frame::Retreat(self));
            }
            _ => {
                return refuse!("24.3", "first say where {name} retreats");
            }
        }
        Ok(())
    }

    pub fn go_on(mut self, battle: &mut Battle<'_>) {
        let Some((top, from)) = battle.field().top(&self.party) else {
            return;
        };
        if self.hexes == 0 {
            return self.finish(battle, top, from);
        }
        if self.options(battle.field(), from, true).is_empty() || self.path.is_empty() {
            return self.blocked(battle, top, from);
        }
        let (to, side) = (self.path.remove(0), battle.state[top].side);
        self.party
            .retain(|piece| battle.state[*piece].at == Some(from));
        let under_fire = self.from_close_combat || !battle.field().watchers(side, from).is_empty();
        let there = battle.field().stack(side, to);
        let mut after = Vec::new();
        for &piece in &self.party {
            battle.occupy(piece, to);
            let unit = battle.state[piece].unit;
            battle.state[unit].recovering = None;
            if battle.state[piece].formation == Formation::Unlimbered {
                battle.state[piece].formation = Formation::Limbered;
                after.extend(under_fire.then_some(Frame::GunLoss(piece)));
            }
        }
        battle.note(|field| {
            let text = format!("{} retreats to {}", field.id(top), field.hex(to));
            field
                .about(&self.party, text)
                .places([from, to].map(|spot| field.hex(spot).to_owned()))
        });
        // 24.3c: unlimbered guns stay, and take the state of those who pass.
        let (guns, friends): (Vec<PieceId>, Vec<PieceId>) = there
            .into_iter()
            .partition(|piece| battle.state[*piece].formation == Formation::Unlimbered);
        let mood = battle.state[top].mood;
        guns.into_iter()
            .for_each(|battery| battle.set_mood(&[battery], mood.max(battle.state[battery].mood)));
        if let Some((friend, _)) = battle.field().top(&friends) {
            let theirs = battle.state[friend].mood;
            if self.join {
                self.party.extend(friends);
                battle.set_mood(&self.party, mood.max(theirs));
            } else {
                battle.tell(friend, |_| "is displaced by the retreat".into());
                battle.set_mood(&friends, theirs.worse());
                after.push(Frame::Retreat(Retreat::new(friends, 1, self.source)));
            }
        }
        // 15.0a
        let watchers = battle.field().watchers(side, to);
        if !self.from_close_combat && !watchers.is_empty() {
            after.push(Frame::Fire(Fire {
                reform: false,
                ..Fire::new(watchers, self.party.clone())
            }));
        }
        (self.hexes, self.from_close_combat) = (self.hexes - 1, false);
        battle.push(Frame::Retreat(self));
        battle.state.frames.extend(after.into_iter().rev());
    }

    /// 24.3: with no way back a stack routs. Driven off the map, or unable to leave the hex of a
    /// close combat, it is lost.
    fn blocked(self, battle: &mut Battle<'_>, top: PieceId, at: HexId) {
        if self.may_stand {
            return;
        }
        let map = &battle.setup.map;
        let (hex, source) = (map[at].hex, map[self.source].hex);
        let off_map = hex
            .neighbours()
            .into_iter()
            .any(|next| map.at(next).is_none() && next.distance(source) > hex.distance(source));
        let fate = match off_map {
            true => "is driven off the map",
            false => "has no way to retreat",
        };
        battle.tell(top, |_| fate.into());
        if off_map || self.from_close_combat {
            let units: Vec<PieceId> = battle.field().fighters(&self.party).collect();
            units.into_iter().for_each(|piece| battle.eliminate(piece));
        } else {
            battle.set_mood(&self.party, Mood::Routed);
            self.finish(battle, top, at);
        }
    }

    fn finish(self, battle: &mut Battle<'_>, top: PieceId, at: HexId) {
        let side = battle.state[top].side;
        battle.turn_stack(
            side,
            at,
            self.facing
                .unwrap_or_else(|| battle.setup.map.toward(at, self.source)),
        );
        for piece in self.party {
            if battle.state[piece].arm.is_brigade() && battle.state[piece].at.is_some() {
                battle.close_up(piece);
                battle.drag_line(piece);
            }
        }
        battle.settle_stack(side, at);
    }
}

impl Battle<'_> {
    /// 17.2b: the rest of an extended brigade follows a part that has retreated, in worse order.
    fn drag_line(&mut self, leading: PieceId) {
        let unit = self.state[leading].unit;
        let parts: Vec<PieceId> = self.field().parts(unit).map(|(id, _)| id).collect();
        for &piece in parts.iter().filter(|piece| **piece != leading) {
            let (field, own) = (self.field(), self.state[piece]);
            let guide = if own.part == 0 { leading } else { parts[0] };
            let apart = own
                .at
                .zip(field.state[guide].at)
                .filter(|(a, b)| field.map().distance(*a, *b) > 1);
            let Some((from, beside)) = apart else {
                continue;
            };
            let ground = field.ground(own.side);
            let open = field
                .map()
                .around(beside)
                .filter(|(way, to)| !ground.has_enemy(*to) && field.can_flee(piece, beside, *way));
            let to = open
                .map(|(_, to)| to)
                .min_by_key(|to| (field.map().distance(from, *to), ground.has_friend(*to)))
                .unwrap_or(beside);
            self.tell(piece, |field| {
                format!("is dragged back to {}", field.hex(to))
            });
            self.occupy(piece, to);
            self.set_mood(&[piece], own.mood.worse());
            self.close_up(piece);
            self.settle_stack(own.side, to);
        }
    }
}
