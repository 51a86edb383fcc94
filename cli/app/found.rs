//! The moves that were found in a player's files, and why one does not fit its game.

use std::collections::BTreeMap;

use adjutant_core::game::{Arrival, Game, Reader, Rejection};
use adjutant_core::record::{Hash, HashedFile};

use super::files::Input;
use crate::error::CliError;
use crate::hint::{Hint, phrase};

/// A move, and the file that it came in.
#[derive(Clone)]
pub struct Found {
    pub label: String,
    pub summary: Option<String>,
    pub file: HashedFile,
}

/// The moves in one file. What cannot be read goes to `errors`.
pub fn moves_in(input: &Input, errors: &mut Vec<CliError>) -> Vec<Found> {
    let mut moves = Vec::new();
    for block in input.blocks().unwrap_or_else(|error| {
        errors.push(error);
        Vec::new()
    }) {
        let (label, summary) = (input.label.clone(), block.summary);
        match block.file {
            Ok(file) => moves.push(Found {
                label,
                summary,
                file,
            }),
            Err(error) => errors.push(CliError::from(error).within(label)),
        }
    }
    errors.dedup_by(|a, b| a.message == b.message);
    moves
}

/// Each game's moves, in the order in which they fit together.
pub fn by_game(moves: impl IntoIterator<Item = Found>) -> BTreeMap<Hash, Vec<Found>> {
    let mut games = BTreeMap::<Hash, Vec<Found>>::new();
    for found in moves {
        games.entry(found.file.game).or_default().push(found);
    }
    for moves in games.values_mut() {
        moves.sort_by_key(|found| (found.file.from, found.file.events.len()));
    }
    games
}

pub(super) fn gather(inputs: &[Input]) -> (BTreeMap<Hash, Vec<Found>>, Vec<CliError>) {
    let mut errors = Vec::new();
    let games = by_game(inputs.iter().flat_map(|input| moves_in(input, &mut errors)));
    (games, errors)
}

impl Found {
    /// The signed part of a game that is in memory, as if it had come in a file.
    pub fn whole(game: &Game, label: &str) -> Found {
        Found {
            label: label.into(),
            summary: None,
            file: game.export().into(),
        }
    }

    pub fn merge(
        &self,
        here: Option<&Game>,
        reader: Reader,
    ) -> std::result::Result<Arrival, Rejection> {
        Game::merge(here, &self.file, self.summary.as_deref(), reader)
    }

    /// What to say of a file that has nothing which `game` lacks.
    pub fn nothing_new(&self, game: &Game) -> String {
        let lacking = game
            .record()
            .signed()
            .saturating_sub(self.file.events.len());
        match self.file.sender {
            None if lacking > 0 => format!(
                "{}: already received, and shorter than the game here by {lacking} events; nothing has changed",
                self.label
            ),
            _ => format!("{}: already received; nothing has changed", self.label),
        }
    }

    pub fn explain(&self, rejection: Rejection) -> CliError {
        let whole = Hint::AskForWholeGame;
        let error = match rejection {
            Rejection::Early { have: 0, .. } => CliError::refused(format!("it is a move in a game that is not here ({})", self.file.game.short()))
                .hint(phrase!("receive its invitation first, check that this is the right home, or ", whole)),
            Rejection::Early { from, have } => CliError::refused(format!("it is early: it goes on from event {}, and the game here ends at event {}", from - 1, have - 1))
                .hint(phrase!("receive the files before it, your own too if this home is from a backup, or ", whole)),
            Rejection::OtherLine => CliError::refused("it goes on from moves that are not the ones here, as after a restore from a backup").hint(whole),
            Rejection::SeatTaken { name, fingerprint } => CliError::refused(format!("the seat is taken: this file has {name} ({fingerprint}) in it, and the game here has another player"))
                .hint("only the first answer to an invitation counts; to play this person, start a new game"),
            Rejection::Dropped => CliError::refused("it belongs to a line that was dropped when a fork was settled")
                .hint(Hint::SendWholeGame),
            Rejection::Parts(at) => CliError::failed(format!("it and the game here part at event {at}, which does not show that either is at fault"))
                .hint(phrase!(Hint::Dispute, ", and says whose key signed what; if your own key signed both lines, your opponent chooses which stands")),
            Rejection::Summary => CliError::failed("its readable summary does not say what its signed events say, so it is not taken")
                .hint("ask for the file again as an attachment, or delete the lines above BEGIN ADJUTANT MOVE"),
            Rejection::Flaw(flaw) => CliError::from(flaw).or_hint("nothing of it was stored; keep the file, and ask your opponent to send again"),
        };
        error.within(&self.label)
    }
}
