//! What a stack may do once the firing is over.

use crate::rules::cwb::prelude::*;

/// After a combat, a column may go into line (15.0c) and a defender may turn (13.1).
#[derive(Clone, Debug)]
pub struct Reform {
    pub party: Vec<PieceId>,
    /// It had units when the combat began.
    pub guarded: bool,
    /// The hex from which it was charged.
    pub charged_from: Option<HexId>,
}
fields_are_facts! { Reform { party, guarded, charged_from } }

impl Reform {
    pub fn after(field: Field<'_>, party: Vec<PieceId>, charged_from: Option<HexId>) -> Reform {
        Reform {
            guarded: field.top(&party).is_some(),
            party,
            charged_from,
        }
    }

    pub fn columns(&self, field: Field<'_>) -> Vec<PieceId> {
        let marching = |piece: &PieceId| {
            matches!(
                field.state[*piece].formation,
                Formation::Column | Formation::Mounted
            )
        };
        field.fighters(&self.party).filter(marching).collect()
    }

    /// The facing that meets the charge, if that came from outside its front.
    pub fn turn(&self, field: Field<'_>) -> Option<Facing> {
        let (top, at) = field.top(&self.party)?;
        let from = self
            .charged_from
            .filter(|from| field.map().ahead(at, field.state[top].facing, *from) <= 0)?;
        Some(field.map().toward(at, from))
    }

    pub fn decider(&self, field: Field<'_>) -> Option<Seat> {
        let own = &field.state[field.top(&self.party)?.0];
        (own.mood != Mood::Routed
            && (!self.columns(field).is_empty() || self.turn(field).is_some()))
        .then_some(own.side)
    }

    /// 25.4d: leaders whose stack is destroyed go to the nearest one of their command.
    pub fn pass(self, battle: &mut Battle<'_>) {
        for piece in self.party.into_iter().filter(|_| self.guarded) {
            let own = battle.state[piece];
            if own.arm == Arm::Leader
                && own
                    .at
                    .is_some_and(|at| !battle.field().has_troops(own.side, at))
            {
                battle.displace(piece);
            }
        }
    }

    pub fn answer(self, battle: &mut Battle<'_>, order: &Order) -> Ruled {
        let (columns, top) = (
            self.columns(battle.field()),
            battle.field().top(&self.party),
        );
        match (order, top) {
            (Order::Stand, _) => {}
            (Order::Reform { line, facing }, Some((top, at))) => {
                require!(
                    !*line || !columns.is_empty(),
                    "15.0c",
                    "no unit of this stack is in column or mounted"
                );
                require!(
                    facing.is_none() || self.charged_from.is_some(),
                    "13.1",
                    "a stack turns out of its own phase only after a retreat or a close combat"
                );
                for piece in columns.into_iter().filter(|_| *line) {
                    battle.state[piece].formation = Formation::Line;
                    battle.tell(piece, |_| "goes into line".into());
                }
                battle.turn_stack(
                    battle.state[top].side,
                    at,
                    facing.unwrap_or(battle.state[top].facing),
                );
            }
            _ => {
                return refuse!("15.0c", "first answer `reform` or `stand`");
            }
        }
        Ok(())
    }
}
