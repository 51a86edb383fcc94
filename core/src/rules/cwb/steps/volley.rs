//! 20.3: declaring the fire of a Fire Combat Phase.

use super::fire::Miss;
use crate::rules::cwb::prelude::*;

impl Battle<'_> {
    fn may_fire(&self, ground: &Ground, firer: PieceId, target: HexId) -> Ruled {
        let (field, own) = (self.field(), &self.state[firer]);
        let name = &field.unit(firer).id;
        let unit = own
            .at
            .filter(|_| own.side == field.mover() && own.arm.fights());
        let at = unit.ok_or_else(|| {
            Refusal::by_rule(
                "20.0",
                format!("{name} is not one of your units on the map"),
            )
        })?;
        require!(
            own.formation.is_deployed(),
            "11.3",
            "{name} cannot fire: it is {}",
            own.formation.name().replace("column", "in column")
        );
        require!(
            own.mood != Mood::Routed,
            "24.1a",
            "{name} cannot fire: it is routed"
        );
        require!(!own.fired, "20.3d", "{name} has fired in this phase");
        require!(
            field.share(&field.stack(own.side, at), firer) > 0,
            "12.3",
            "the units above {name} take up all the fire of its hex"
        );
        let (rule, why) = match field.bearing(ground, firer, target) {
            Ok(()) => return Ok(()),
            Err(Miss::Sight) if !self.trusts_map() => return Ok(()),
            Err(Miss::Range) => ("20.3f", "it is out of range"),
            Err(Miss::Night) => ("29.0a", "at night nobody sees beyond one hex"),
            Err(Miss::LowAmmo) => (
                "28.1",
                "with low ammunition it fires only at adjacent hexes",
            ),
            Err(Miss::Arc) => ("13.2", "the hex is not to its front"),
            Err(Miss::Sight) => ("19.3", "there is no line of sight"),
        };
        refuse!(rule, "{name} cannot fire at {}: {why}", field.hex(target))
    }

    /// Adds firers to the phase's declared volleys. Those at one target fire together.
    pub fn aim(&mut self, volleys: &[Volley]) -> Ruled {
        let side = self.field().mover();
        let ground = self.field().ground(side);
        for volley in volleys {
            let (field, hex) = (self.field(), &self.setup.map[volley.target].name);
            let (has_guns, has_brigades) = field.arms_in(side.other(), volley.target);
            require!(
                field.fire_of(volley).victim(field).is_some(),
                "20.0",
                "{hex} holds no enemy to fire at"
            );
            require!(has_guns || !volley.guns, "20.3c", "{hex} holds no guns");
            let guns = has_guns && (volley.guns || !has_brigades);
            require!(
                !field.is_spent(volley.target, guns),
                "20.3e",
                "{hex} has been fired on in this phase"
            );
            for &firer in &volley.firers {
                self.may_fire(&ground, firer, volley.target)?;
                require!(
                    !(guns && has_brigades) || self.state[firer].arm == Arm::Artillery,
                    "20.3c",
                    "only artillery can pick out the guns of a stack"
                );
                self.state[firer].fired = true;
            }
            let aimed = &mut self.state.tally.aimed;
            let at = aimed
                .iter()
                .position(|old| old.target == volley.target && old.guns == guns)
                .unwrap_or_else(|| {
                    aimed.push(Volley {
                        firers: Vec::new(),
                        target: volley.target,
                        guns,
                    });
                    aimed.len() - 1
                });
            aimed[at].firers.extend(&volley.firers);
        }
        Ok(())
    }

    pub fn queue_volleys(&mut self) {
        let aimed = std::mem::take(&mut self.state.tally.aimed);
        self.state
            .frames
            .extend(aimed.into_iter().rev().map(Frame::Volley));
    }

    /// 15.0: a target that has been driven off in the meantime escapes the fire.
    pub(super) fn loose_volley(&mut self, volley: Volley) {
        let (fire, depth) = (self.field().fire_of(&volley), self.state.frames.len());
        fire.open(self);
        if self.state.frames.len() == depth {
            self.note(|field| {
                let text = format!(
                    "The fire of {} at {} comes to nothing",
                    field.ids(&volley.firers),
                    field.hex(volley.target)
                );
                field.about(&volley.firers, text)
            });
        }
        self.state.tally.resolved.push(Volley {
            firers: Vec::new(),
            ..volley
        });
    }
}
