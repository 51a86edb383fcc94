//! The choices of the Movement Phase.

use super::Offers;
use crate::rules::cwb::field::reach::Reach;
use crate::rules::cwb::prelude::*;

/// Leaders reach hundreds of hexes. Those farther than this are offered only if a unit is there.
const SHORT_RIDE: u32 = 3;

impl Offers<'_> {
    fn step(&mut self, piece: PieceId, step: Step, detail: &str, place: Option<HexId>) {
        let order = Order::Move(vec![Move::alone(piece, vec![step])]);
        self.offer(order, detail, Some(piece), place);
    }

    /// Facing, formation and the like.
    pub(super) fn in_place(&mut self, piece: PieceId) {
        let own = self.field.state[piece];
        for formation in own
            .arm
            .formations()
            .into_iter()
            .filter(|formation| *formation != own.formation)
        {
            self.step(piece, Step::Form(formation), "change formation", None);
        }
        let Some(at) = own.at.filter(|_| own.arm.fights()) else {
            return;
        };
        Facing::all()
            .filter(|facing| *facing != own.facing)
            .for_each(|facing| self.step(piece, Step::Face(facing), "free", None));
        if self
            .field
            .top(&self.field.stack(own.side, at))
            .is_some_and(|(top, _)| top != piece)
        {
            self.step(piece, Step::Top, "go to the top of the stack", None);
        }
        match own.formation {
            Formation::Line => {
                self.field.map().around(at).for_each(|(_, to)| {
                    self.step(piece, Step::Extend(to), "extend the line", None)
                });
                self.step(piece, Step::Gather, "draw in the extended line", None);
            }
            Formation::Column => {
                self.step(piece, Step::Force, "2 more MP, for a straggler check", None)
            }
            Formation::Limbered => {
                [2, 3].into_iter().for_each(|points| {
                    self.step(piece, Step::Detach(points), "split the battery", None)
                });
                self.step(piece, Step::Merge, "join the other battery here", None);
            }
            _ => {}
        }
    }

    fn moves(&mut self, ground: &Ground, reach: &Reach) {
        let (field, piece) = (self.field, reach.piece);
        let (own, map) = (&field.state[piece], field.map());
        let stray = own
            .at
            .filter(|_| own.march.astray && !field.radii(own.side).holds(piece));
        let homeward = stray
            .zip(field.anchor(piece))
            .map(|(at, anchor)| (at, field.ride(ground, anchor.at, (ANY, Some(at)))));
        for to in reach
            .spots()
            .filter(|to| field.can_stop(ground, piece, *to))
        {
            let far = own.formation == Formation::Leader
                && own.at.is_some_and(|at| map.distance(at, to) > SHORT_RIDE);
            let away = homeward
                .as_ref()
                .is_some_and(|(at, ride)| ride.reaches(*at) && ride.cost(to) >= ride.cost(*at));
            if away || far && field.stack(own.side, to).is_empty() {
                continue;
            }
            // A neighbour that is named alone is entered directly, so any detour is spelt out.
            let direct = own.at.is_none_or(|at| map.distance(at, to) == 1);
            let hexes: Vec<&str> = if direct { reach.path(to) } else { vec![to] }
                .into_iter()
                .map(|spot| field.hex(spot))
                .collect();
            let detail = if reach.flood.reaches(to) {
                format!("{} MP", Halves(reach.flood.cost(to)))
            } else {
                "all its MP".into()
            };
            self.add(
                format!("move {} to {}", field.id(piece), hexes.join(" ")),
                detail,
                Some(piece),
                Some(to),
            );
        }
        let mut charged = Vec::new();
        for from in own
            .at
            .into_iter()
            .chain(reach.spots())
            .filter(|_| own.arm.is_brigade())
        {
            for (_, target) in map.around(from).filter(|(_, to)| ground.has_enemy(*to)) {
                let mut charge = reach.move_to(from);
                charge.steps.push(Step::Charge(target));
                let order = Order::Move(vec![charge]);
                if !charged.contains(&target) && self.is_legal(&order) {
                    charged.push(target);
                    self.add(
                        field.print(&order),
                        format!("close combat from {}", field.hex(from)),
                        Some(piece),
                        Some(target),
                    );
                }
            }
        }
    }

    pub(super) fn movement(&mut self, pieces: &[PieceId]) {
        let (field, side) = (self.field, self.field.state.phasing);
        let ground = field.ground(side);
        for &piece in pieces {
            let own = &field.state[piece];
            if field.may_return(piece) {
                let mut radii = field.radii(side);
                let near = |spot: &HexId| {
                    field
                        .map()
                        .around(*spot)
                        .any(|(_, next)| ground.has_friend(next))
                };
                let spots = field.map().ids().filter(near).filter(|spot| {
                    field.is_quiet_and_empty(side, *spot) && radii.allows(piece, *spot)
                });
                spots.take(12).for_each(|spot| {
                    self.offer(
                        Order::Recover(piece, spot),
                        "gather its stragglers here",
                        Some(piece),
                        Some(spot),
                    )
                });
            }
            if own.mood == Mood::Routed || own.at.is_none() && !field.is_due(piece) {
                continue;
            }
            self.in_place(piece);
            if field.is_free(piece, self.known) {
                self.moves(&ground, &field.reach(&ground, piece));
            }
        }
        self.form(
            "march",
            "move a whole command toward a hex, keeping its radius",
        );
        self.form(
            "move",
            "several pieces of one hex, with commas between; a hex stands for its stack",
        );
        self.form("charge", "close combat, by the cheapest way to the target");
    }
}
