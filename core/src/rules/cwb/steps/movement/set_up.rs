//! Before the first turn, each side may choose what its set-up leaves open: facing, formation and
//! the hexes of pieces that set up "within" a distance.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::deployment::Centre;

impl Field<'_> {
    pub fn may_set_up(self, piece: PieceId, spot: HexId) -> Ruled {
        let (map, name) = (self.map(), self.id(piece));
        let leeway = self.setup.placement(piece).and_then(|placed| placed.leeway);
        let (within, centre) = leeway.ok_or_else(|| {
            Refusal::by_rule("set-up", format!("the scenario gives {name} its hex"))
        })?;
        let near = |at: HexId| map.distance(at, spot) <= within.into();
        let (fits, centre) = match centre {
            Centre::Hex(at) => (near(at), self.hex(at)),
            Centre::Command(command) => (
                self.members(command)
                    .any(|(id, at)| id != piece && near(at)),
                self.title(command),
            ),
        };
        require!(fits, "set-up", "{name} sets up within {within} of {centre}");
        require!(
            self.stack(self.state[piece].side.other(), spot).is_empty(),
            "16.3a",
            "the enemy is in {}",
            self.hex(spot)
        );
        Ok(())
    }
}

impl Battle<'_> {
    pub fn set_up(&mut self, moves: &[Move]) -> Ruled {
        let field = self.field();
        let mut placed: Vec<_> = field.present(field.state.phasing).collect();
        placed.retain(|(piece, at)| field.may_set_up(*piece, *at).is_ok());
        moves.iter().try_for_each(|one| self.arrange(one))?;
        // G2.8a: a brigade that sets up beside its division must not be left behind by it.
        if self.setup.revision >= 2 {
            for (piece, at) in placed {
                let fits = self
                    .field()
                    .may_set_up(piece, self.state[piece].at.unwrap_or(at));
                fits.map_err(|refusal| refusal.with_hint("move it too, in the same order"))?;
            }
        }
        Ok(())
    }

    fn arrange(&mut self, one: &Move) -> Ruled {
        let (side, mut party) = (self.state.phasing, one.pieces.clone());
        for &piece in &party {
            require!(
                self.state[piece].side == side && self.state[piece].at.is_some(),
                "set-up",
                "{} is not yours to set up",
                self.field().id(piece)
            );
        }
        let ground = self.field().ground(side);
        let fixed = party.iter().any(|piece| {
            self.setup
                .placement(*piece)
                .is_some_and(|placed| placed.fixed)
        });
        for step in &one.steps {
            match *step {
                Step::To(spot) => {
                    for &piece in &party {
                        self.field().may_set_up(piece, spot)?;
                        self.state[piece].at = Some(spot);
                    }
                    self.note(|field| {
                        let text = format!("{} set up in {}", field.ids(&party), field.hex(spot));
                        field.about(&party, text)
                    });
                }
                Step::Form(_) if fixed => {
                    return refuse!("set-up", "the scenario gives its formation");
                }
                Step::Form(_) | Step::Face(_) | Step::Top => {
                    self.manoeuvre(&ground, &mut party, *step)?
                }
                _ => {
                    return refuse!(
                        "set-up",
                        "only hex, formation, facing and stacking order can be chosen now"
                    );
                }
            }
        }
        Ok(())
    }
}
