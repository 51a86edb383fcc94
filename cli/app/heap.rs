//! Any heap of mails and exports, fitted together into games. The order of the files changes nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use adjutant_core::game::{self, Game, Incident, Public, Reader, Rejection};
use adjutant_core::record::{Event, Exhibit, Hash, Letter, Message, Trust};
use adjutant_store::LineId;

use super::files::Input;
use super::found::Found;
use super::{App, session};
use crate::error::{CliError, Result};

/// Each line is a whole game in memory.
const MOST_LINES: usize = 32;

/// A move or an export, and what came of checking it.
pub struct Piece {
    pub found: Found,
    /// Why its checksum or its head was wrong, if it was read in spite of that.
    pub damage: Option<CliError>,
    pub fate: Fate,
}

pub enum Fate {
    /// It is part of one of the game's lines.
    Sound,
    /// The events before it are missing.
    Loose,
    /// With the line in which it stands, as far as it goes.
    Rejected(Rejection, Vec<Event>),
}

/// All that a heap has of one game.
pub struct Case {
    /// The line that has the best claim to be the game, with every sound note. `None` if no file
    /// goes back to the start.
    pub game: Option<Public>,
    /// Whether another line has as good a claim.
    pub is_tied: bool,
    pub pieces: Vec<Piece>,
    pub incidents: Vec<Incident>,
}

pub struct Heap {
    pub cases: Vec<Case>,
    /// Each file in which no move could be read, with the reason.
    pub unread: Vec<(String, CliError)>,
}

impl Piece {
    fn new(found: Found, damage: Option<CliError>) -> Piece {
        Piece {
            found,
            damage,
            fate: Fate::Loose,
        }
    }

    /// The number of the event after its last.
    pub fn end(&self) -> usize {
        self.found.file.from + self.found.file.events.len()
    }

    /// The number of its first event that a line lacks, or its end. `None` if it does not go on
    /// from that line.
    pub fn leaves(&self, line: &Game) -> Option<usize> {
        let (from, hashes) = (self.found.file.from, line.record().hashes());
        if from > 0 && hashes.get(from - 1) != Some(&self.found.file.parent) {
            return None;
        }
        let pairs = self.found.file.hashes().iter().zip(&hashes[from..]);
        Some(from + pairs.take_while(|(ours, theirs)| ours == theirs).count())
    }

    /// Adds it to the line that it follows furthest, or makes a new one.
    fn fit(&mut self, lines: &mut Vec<Game>, reader: &Reader) {
        let Found { file, summary, .. } = &self.found;
        let fits = (0..lines.len()).filter_map(|at| Some((self.leaves(&lines[at])?, Reverse(at))));
        let best = fits.max().map(|(_, Reverse(at))| at);
        if best.is_none() && file.from > 0 {
            return;
        }
        let here = best.map(|at| &lines[at]);
        let grafted = Game::graft_hashed(here, file, summary.as_deref(), reader.clone());
        let is_true = |line: &Game| {
            summary
                .as_ref()
                .is_none_or(|text| line.is_summary(text, file))
        };
        let rejected = |rejection| {
            let earlier = here.map_or(&[][..], |line| &line.record().events()[..file.from]);
            Fate::Rejected(rejection, [earlier, &file.events].concat())
        };
        self.fate = match (grafted, best) {
            (Err(rejection), _) => rejected(rejection),
            (Ok(None), _) if !here.is_some_and(is_true) => rejected(Rejection::Summary),
            (Ok(None), _) => Fate::Sound,
            _ if self.damage.is_some() => Fate::Sound,
            (Ok(Some(merged)), Some(at)) if merged.shared == lines[at].record().len() => {
                lines[at] = merged.game;
                Fate::Sound
            }
            (Ok(Some(merged)), _) => {
                lines.push(merged.game);
                Fate::Sound
            }
        };
    }
}

/// Whether a note holds up the other player's part of this line as not being the game.
fn is_exhibited(line: &Game, letter: &Letter) -> bool {
    let (Message::Exhibit(exhibit) | Message::Waiver(exhibit)) = &letter.message else {
        return false;
    };
    let Exhibit::Line {
        from,
        parent,
        events,
    } = &**exhibit
    else {
        return false;
    };
    let (record, from) = (line.record(), *from as usize);
    let head = events.iter().fold(*parent, |hash, event| hash.then(event));
    record.hash(from + events.len() - 1) == Some(head)
        && record
            .signature_from(from)
            .is_some_and(|(_, signer)| signer != letter.seat)
}

/// How good a claim one of several lines has: best if both players went on with it, then if it
/// leaves nothing unsettled, then if nobody has held it up as not the game. Nothing is counted,
/// since one player could multiply it.
fn claim(line: &Game, lines: &[Game]) -> [bool; 3] {
    let record = line.record();
    let incidents = line.incidents(&lines.iter().collect::<Vec<_>>());
    let parting = lines.iter().map(|other| record.shared_with(other.record()));
    let signers = record.signatures_from(parting.min().unwrap_or(0));
    [
        signers.iter().any(|(_, seat)| *seat != signers[0].1),
        !incidents.iter().any(|incident| incident.unsettled),
        !line
            .letters()
            .iter()
            .any(|letter| is_exhibited(line, letter)),
    ]
}

impl Case {
    /// `lines` are any that the pieces may go on from.
    fn new(mut pieces: Vec<Piece>, mut lines: Vec<Game>, reader: &Reader) -> Result<Case> {
        pieces.sort_by_cached_key(|piece| {
            let Found { file, label, .. } = &piece.found;
            let rank = (piece.damage.is_some(), file.from, Reverse(piece.end()));
            (rank, file.hashes().last().copied(), label.clone())
        });
        // A piece's parent is in one that starts earlier, so one pass fits all that can be.
        for piece in &mut pieces {
            piece.fit(&mut lines, reader);
            if lines.len() > MOST_LINES {
                return Err(CliError::refused(format!(
                    "these files hold more than {MOST_LINES} different lines of one game"
                ))
                .hint("give fewer at a time"));
            }
        }
        let letters = lines.iter().flat_map(|line| {
            let id = line.record().id();
            line.letters()
                .iter()
                .map(move |letter| (letter.id(id), letter.clone()))
        });
        let letters: BTreeMap<Hash, Letter> = letters.collect();
        let has_several = lines.len() > 1;
        for line in lines.iter_mut().filter(|_| has_several) {
            let record = line.record();
            let has: BTreeSet<Hash> = line
                .letters()
                .iter()
                .map(|letter| letter.id(record.id()))
                .collect();
            let lacking = letters
                .iter()
                .filter(|(id, letter)| !has.contains(id) && record.check_letter(letter).is_ok());
            let lacking: Vec<Letter> = lacking.map(|(_, letter)| letter.clone()).collect();
            line.read_letters(lacking);
        }
        let ranks = lines.iter().map(|line| {
            let (record, claim) = (line.record(), has_several.then(|| claim(line, &lines)));
            (claim, record.len(), record.head())
        });
        let mut ranks: Vec<_> = ranks.zip(&lines).collect();
        ranks.sort_by_key(|(rank, _)| Reverse(*rank));
        let game = ranks.first().map(|(_, line)| *line);
        let others: Vec<&Game> = lines.iter().collect();
        let mut incidents = game.map_or(Vec::new(), |game| game.incidents(&others));
        let loose = pieces
            .iter()
            .filter(|piece| matches!(piece.fate, Fate::Loose) && piece.damage.is_none());
        let loose: Vec<_> = loose.map(|piece| &*piece.found.file).collect();
        incidents.extend(game::partings(&loose, game));
        pieces.sort_by_cached_key(|piece| (piece.found.label.clone(), piece.found.file.from));
        Ok(Case {
            is_tied: matches!(&ranks[..], [(first, _), (second, _), ..] if first.0 == second.0),
            game: game.map(Game::to_public),
            pieces,
            incidents,
        })
    }
}

/// The first events of the home's copy of a game, if there is one, as anyone sees them.
fn from_home(app: &App, id: Hash, events: usize, reader: &Reader) -> Result<Option<Game>> {
    let Some(home) = app.home_if_any()? else {
        return Ok(None);
    };
    if !super::shelf::is_here(&home, id)? {
        return Ok(None);
    }
    let line = session::read_line(&home, id.0, LineId::MAIN)?;
    let first = line.events()[..events.min(line.events().len())].to_vec();
    Ok(Some(Game::replay(first, reader.clone(), Trust::Nothing)?))
}

impl Heap {
    /// With `app`, moves that do not go back to the start are fitted to its home's copy of their
    /// game. Nothing is stored.
    pub fn of(inputs: &[Input], app: Option<&App>, reader: &Reader) -> Result<Heap> {
        let (mut games, mut unread) = (BTreeMap::<Hash, Vec<Piece>>::new(), Vec::new());
        for input in inputs {
            let blocks = input.blocks().unwrap_or_else(|error| {
                unread.push((input.label.clone(), error));
                Vec::new()
            });
            for block in blocks {
                let (label, salvaged) = (input.label.clone(), block.salvage());
                let (file, damage) = match (block.file, salvaged) {
                    (Ok(file), _) => (file, None),
                    (Err(error), Some(file)) => (file.into(), Some(CliError::from(error))),
                    (Err(error), None) => {
                        unread.push((label.clone(), CliError::from(error).within(label)));
                        continue;
                    }
                };
                let summary = block.summary;
                let found = Found {
                    label,
                    summary,
                    file,
                };
                games
                    .entry(found.file.game)
                    .or_default()
                    .push(Piece::new(found, damage));
            }
        }
        unread.sort_by(|a, b| a.0.cmp(&b.0));
        let case = |(id, pieces): (Hash, Vec<Piece>)| {
            let from = pieces.iter().map(|piece| piece.found.file.from).min();
            let start = match app.zip(from.filter(|from| *from > 0)) {
                Some((app, from)) => from_home(app, id, from, reader)?,
                None => None,
            };
            Case::new(pieces, start.into_iter().collect(), reader)
        };
        let cases = games.into_iter().map(case).collect::<Result<_>>()?;
        Ok(Heap { cases, unread })
    }
}
