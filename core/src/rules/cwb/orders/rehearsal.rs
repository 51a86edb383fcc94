//! Trying moves on a copy of the position, for a player's `march` and for the bots.

use crate::rules::cwb::prelude::*;

/// Keeps the moves that are legal and need no dice.
pub struct Rehearsal<'a> {
    pub setup: &'a Setup,
    pub state: State,
    known: Known<'a>,
    pub moves: Vec<Move>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(field: Field<'a>, known: Known<'a>) -> Self {
        Rehearsal {
            setup: field.setup,
            state: field.state.clone(),
            known,
            moves: Vec::new(),
        }
    }

    pub fn field(&self) -> Field<'_> {
        Field::new(self.setup, &self.state)
    }

    pub fn attempt(&mut self, piece: PieceId, steps: Vec<Step>) {
        let mut one = Move::alone(piece, steps);
        self.field().face_naturally(&mut one);
        let mut state = self.state.clone();
        let mut notes = Notes::dropped();
        let mut battle = Battle::new(self.setup, &mut state, &mut notes);
        if battle.make_move(&one).is_ok() && state.frames.is_empty() {
            self.state = state;
            self.moves.push(one);
        }
    }

    pub fn is_free(&self, piece: PieceId) -> bool {
        self.field().is_free(piece, self.known)
    }

    /// Puts a unit into its formation for marching, or for fighting.
    pub fn form(&mut self, piece: PieceId, marching: bool) {
        let own = self.state[piece];
        let formation = own.arm.formations()[usize::from(marching)];
        if own.formation != formation {
            self.attempt(piece, vec![Step::Form(formation)]);
        }
    }
}
