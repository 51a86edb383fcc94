//! The two handles through which every rule reaches a game: `Field` reads it, `Battle` changes it.
//!
//! Each rule set names them for its own `Setup` and `State`, and adds its rules to them as methods.
//! One whose checks run too deep to hand a `Strictness` down gives that type as `Checks`.

use crate::play::{Note, Notes};

pub struct Field<'a, Setup, State, Checks = ()> {
    pub setup: &'a Setup,
    pub state: &'a State,
    pub strictness: Checks,
}

pub struct Battle<'a, Setup, State, Checks = ()> {
    pub setup: &'a Setup,
    pub state: &'a mut State,
    pub notes: &'a mut Notes,
    pub strictness: Checks,
}

// By hand, since deriving would ask `Setup` and `State` to be `Copy` too.
impl<Setup, State, Checks: Copy> Copy for Field<'_, Setup, State, Checks> {}

impl<Setup, State, Checks: Copy> Clone for Field<'_, Setup, State, Checks> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, Setup, State, Checks: Default> Field<'a, Setup, State, Checks> {
    pub fn new(setup: &'a Setup, state: &'a State) -> Self {
        let strictness = Checks::default();
        Field {
            setup,
            state,
            strictness,
        }
    }

    pub fn under(self, strictness: Checks) -> Self {
        Field { strictness, ..self }
    }
}

impl<'a, Setup, State, Checks: Copy + Default> Battle<'a, Setup, State, Checks> {
    pub fn new(setup: &'a Setup, state: &'a mut State, notes: &'a mut Notes) -> Self {
        let strictness = Checks::default();
        Battle {
            setup,
            state,
            notes,
            strictness,
        }
    }

    pub fn under(self, strictness: Checks) -> Self {
        Battle { strictness, ..self }
    }

    pub fn field(&self) -> Field<'_, Setup, State, Checks> {
        Field::new(self.setup, self.state).under(self.strictness)
    }

    /// `write` is only called if somebody will read the narrative.
    pub fn note(&mut self, write: impl FnOnce(Field<'_, Setup, State, Checks>) -> Note) {
        let field = Field::new(self.setup, self.state);
        self.notes.add(|| write(field));
    }

    pub fn say(&mut self, write: impl FnOnce(Field<'_, Setup, State, Checks>) -> String) {
        self.note(|field| Note::new(write(field)));
    }
}
