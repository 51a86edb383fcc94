//! Changes to the position on which both players agree.

use crate::kit::names::first_word;
use crate::kit::terms::term;
use crate::play::Edit;
use crate::rules::cwb::prelude::*;

const MARKS: &str = "a morale state, a formation, `low ammo`, `facing ne`, `3 casualties`, `2 stragglers` or `4 points`";

impl Battle<'_> {
    pub fn rule(&mut self, edit: &Edit) -> Ruled {
        let (Edit::Move { piece, .. }
        | Edit::Mark { piece, .. }
        | Edit::Unmark { piece, .. }
        | Edit::Remove { piece }) = edit;
        let piece = self.field().piece_named(piece)?;
        match edit {
            Edit::Move { to, .. } => {
                self.put(piece, self.setup.map.named(to).map_err(Refusal::new)?)?
            }
            Edit::Mark { mark, .. } => self.mark(piece, mark)?,
            Edit::Unmark { mark, .. } if names::same(mark, "low ammo") => {
                self.state[piece].low_ammo = false
            }
            Edit::Unmark { mark, .. }
                if term(Mood::NAMED, mark) == Some(self.state[piece].mood) =>
            {
                self.state[piece].mood = Mood::Normal
            }
            Edit::Unmark { mark, .. } => {
                return Err(Refusal::new(format!(
                    "`{mark}` cannot be taken off {}",
                    self.field().id(piece)
                ))
                .with_hint(format!("mark it anew, as {MARKS}")));
            }
            Edit::Remove { .. } if self.state[piece].at.is_none() => {
                return Err(Refusal::new(format!(
                    "{} is not on the map",
                    self.field().id(piece)
                )));
            }
            Edit::Remove { .. } if self.state[piece].arm == Arm::Leader => self.lose_leader(piece),
            Edit::Remove { .. } => self.eliminate(piece),
        }
        // Fire that was declared may no longer be possible.
        for firer in std::mem::take(&mut self.state.tally.aimed)
            .into_iter()
            .flat_map(|volley| volley.firers)
        {
            self.state[firer].fired = false;
        }
        Ok(())
    }

    fn put(&mut self, piece: PieceId, spot: HexId) -> Ruled {
        let (field, own) = (self.field(), self.state[piece]);
        let empty = match own.arm {
            _ if own.is_extension() => own.at.is_none(),
            Arm::Infantry | Arm::Cavalry => field.strength(own.unit) == 0,
            Arm::Artillery => own.points == 0,
            _ => false,
        };
        if empty {
            return Err(
                Refusal::new(format!("{} has no strength to place", field.id(piece)))
                    .with_hint("first mark it with fewer losses"),
            );
        } else if field.ground(own.side).has_enemy(spot) {
            return refuse!("16.5", "an enemy unit is in {}", field.hex(spot));
        }
        self.occupy(piece, spot);
        (self.state[piece].expected, self.state[piece].march.began) = (false, Some(spot));
        let field = self.field();
        let parts: Vec<_> = field
            .parts(own.unit)
            .filter(|_| own.arm.is_brigade())
            .collect();
        let apart: Vec<_> = parts
            .iter()
            .skip(1)
            .filter(|(_, at)| field.map().distance(parts[0].1, *at) != 1)
            .collect();
        apart
            .into_iter()
            .for_each(|(extension, _)| self.absorb(*extension));
        Ok(())
    }

    fn mark(&mut self, piece: PieceId, mark: &str) -> Ruled {
        let (own, mark) = (self.state[piece], mark.to_lowercase());
        let (first, rest) = first_word(&mark);
        let formation = term(Formation::NAMED, &mark)
            .filter(|formation| own.arm.formations().contains(formation));
        let (boxes, roll) = (
            self.setup.forces[own.unit].boxes.len() as u8,
            self.state[own.unit],
        );
        match (
            first.parse::<u8>().ok(),
            term(Mood::NAMED, &mark),
            formation,
            term(Facing::NAMED, rest),
        ) {
            (_, Some(mood), ..) if own.arm.fights() => self.set_mood(&[piece], mood),
            (.., Some(formation), _)
                if !own.arm.is_brigade() || !self.field().is_split(own.unit) =>
            {
                self.state[piece].formation = formation
            }
            (.., Some(facing)) if first == "facing" => own
                .at
                .into_iter()
                .for_each(|at| self.turn_stack(own.side, at, facing)),
            (Some(count), ..)
                if own.arm.is_brigade()
                    && (rest.starts_with("casualt") || rest.starts_with("straggler")) =>
            {
                let (fallen, fled) = if rest.starts_with("casualt") {
                    (count, roll.stragglers)
                } else {
                    (roll.casualties, count)
                };
                if fallen.saturating_add(fled) > boxes {
                    return Err(Refusal::new(format!(
                        "{} has only {boxes} boxes",
                        self.field().id(piece)
                    )));
                }
                let roll = &mut self.state[own.unit];
                (roll.casualties, roll.stragglers, roll.earlier) = (0, 0, roll.earlier.min(fallen));
                self.mark_off(piece, fallen, fled);
            }
            (Some(count @ 1..=5), ..)
                if (own.arm == Arm::Artillery || own.arm == Arm::Wagon)
                    && rest.contains("point") =>
            {
                self.state[piece].points = count
            }
            _ if own.arm.is_brigade() && names::same(&mark, "low ammo") => {
                self.state[piece].low_ammo = true
            }
            _ => {
                return Err(Refusal::new(format!(
                    "{} cannot be marked `{mark}`",
                    self.field().id(piece)
                ))
                .with_hint(format!("a mark is {MARKS}")));
            }
        }
        Ok(())
    }
}
