//! What the rules have to say about each event: the narrative of `log`.

use serde::Serialize;

/// One public sentence about what an event did.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Note {
    pub text: String,
    /// A stand-in figure or rule decided this.
    pub stand_in: bool,
    /// The pieces concerned, by `Piece::id`.
    pub pieces: Vec<String>,
    /// Places for a board to point at: a move's path, or a shot's two ends.
    pub places: Vec<String>,
    /// Marks a result of combat ("52 TN is depleted") and gives its worth to the first seat, in the
    /// units of `Rules::advantage`. `odds` groups outcomes by these texts, so they name no dice.
    pub effect: Option<i32>,
}

impl Note {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Note {
            text,
            ..Note::default()
        }
    }

    pub fn stand_in(self, stand_in: bool) -> Self {
        Note { stand_in, ..self }
    }

    pub fn piece(mut self, id: impl Into<String>) -> Self {
        self.pieces.push(id.into());
        self
    }

    pub fn places(self, places: impl IntoIterator<Item = String>) -> Self {
        let places = places.into_iter().collect();
        Note { places, ..self }
    }

    pub fn effect(self, worth: i32) -> Self {
        let effect = Some(worth);
        Note { effect, ..self }
    }
}

/// Collects notes, or drops them unwritten when nobody will read them.
#[derive(Clone, Debug, Default)]
pub struct Notes(Option<Vec<Note>>);

impl Notes {
    pub fn kept() -> Self {
        Notes(Some(Vec::new()))
    }

    pub fn dropped() -> Self {
        Notes(None)
    }

    pub fn add(&mut self, write: impl FnOnce() -> Note) {
        if let Some(notes) = &mut self.0 {
            notes.push(write());
        }
    }

    /// The notes since the last call.
    pub fn take(&mut self) -> Vec<Note> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
