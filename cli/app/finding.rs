//! The verdict on each file of a heap, set against all the others.

use adjutant_core::game::{Game, Incident, Rejection};
use adjutant_core::record::{Event, Flaw, Record};
use serde::Serialize;

use super::heap::{Case, Fate, Piece};
use crate::error::{CliError, Kind};
use crate::hint::{Hint, phrase};
use crate::wording::counted;

pub const UNSIGNED: &str =
    "this game is not signed: anyone could have written it, so it proves nothing";

#[derive(Clone, Serialize)]
pub struct Finding {
    pub file: String,
    /// `docs/scripting.md` lists the words.
    pub finding: &'static str,
    pub text: String,
    /// Where it was altered, or parts from the others.
    pub event: Option<usize>,
    /// The flaw in its record or, if that is intact, in its play.
    #[serde(skip)]
    pub flaw: Option<Flaw>,
    #[serde(skip)]
    pub failure: Option<CliError>,
}

impl Finding {
    fn new(file: &str, finding: &'static str, text: String) -> Finding {
        Finding {
            file: file.into(),
            finding,
            text,
            event: None,
            flaw: None,
            failure: None,
        }
    }

    /// For a file in which no move could be read.
    pub fn unread((file, error): &(String, CliError)) -> Finding {
        let (finding, text) = match error.kind {
            Kind::Failed => ("damaged", error.message.clone()),
            _ => (
                "unsigned",
                format!(
                    "nothing in it is signed that can be checked, so it proves nothing: {}",
                    error.message
                ),
            ),
        };
        Finding {
            failure: Some(error.clone()),
            ..Finding::new(file, finding, text)
        }
    }
}

impl Case {
    pub fn findings(&self) -> Vec<Finding> {
        self.pieces
            .iter()
            .map(|piece| self.finding(piece))
            .collect()
    }

    fn finding(&self, piece: &Piece) -> Finding {
        let (label, from) = (&piece.found.label, piece.found.file.from);
        match (&piece.fate, &piece.damage, &self.game) {
            (Fate::Rejected(Rejection::Flaw(flaw), line), ..) => self.flawed(piece, flaw, line),
            (_, Some(damage), _) => Finding {
                failure: Some(damage.clone().within(label)),
                ..Finding::new(label, "altered", format!("altered: {}", damage.message))
            },
            (Fate::Rejected(rejection, _), ..) => {
                let error = piece.found.explain(rejection.clone());
                let finding = if error.kind == Kind::Failed {
                    "altered"
                } else {
                    "other-line"
                };
                Finding {
                    failure: Some(error.clone()),
                    ..Finding::new(label, finding, error.message)
                }
            }
            (Fate::Sound, _, Some(game)) => self.sound(piece, game),
            _ => {
                let text = format!("has only the events from {from} on");
                let error = CliError::refused(format!("{label} {text}")).hint(phrase!(
                    "give the earlier files too, or ",
                    Hint::GiveWholeGame
                ));
                let text = format!(
                    "it {text}, so its dice and orders cannot be checked without the files before it"
                );
                Finding {
                    failure: Some(error),
                    ..Finding::new(label, "loose", text)
                }
            }
        }
    }

    /// `line` is the whole line, whose record may be intact beyond a flaw in its play.
    fn flawed(&self, piece: &Piece, flaw: &Flaw, line: &[Event]) -> Finding {
        let broken = match flaw.defect.breaks_record() {
            true => Some(flaw.clone()),
            false => Record::check(line.to_vec()).err(),
        };
        let (finding, text, event) = match &broken {
            Some(broken) => {
                // A signature shows only that something before it has changed; a sound copy shows what.
                let mut before = line[..broken.event.min(line.len())].iter();
                let signed = before.rposition(|event| event.signer().is_some());
                let first = signed.map_or(0, |at| at + 1);
                let differs = self.game.as_ref().and_then(|game| {
                    piece.leaves(game).filter(|at| {
                        (first..=broken.event).contains(at) && *at < game.record().len()
                    })
                });
                let is_signature = line
                    .get(broken.event)
                    .is_some_and(|event| event.signer().is_some());
                let (place, event) = match differs {
                    None if is_signature && first < broken.event => (
                        format!("between events {first} and {}", broken.event),
                        broken.event,
                    ),
                    _ => {
                        let event = differs.unwrap_or(broken.event);
                        (format!("at event {event}"), event)
                    }
                };
                (
                    "altered",
                    format!("altered {place}: {}", broken.defect),
                    event,
                )
            }
            None => (
                "illegal",
                format!("its record is intact, but not its play, at {flaw}"),
                flaw.event,
            ),
        };
        let shown = broken.unwrap_or(flaw.clone());
        let mut failure = CliError::from(shown.clone());
        if let Some(damage) = &piece.damage {
            failure = CliError::failed(format!("{}; {}", damage.message, failure.message));
        }
        Finding {
            event: Some(event),
            failure: Some(failure.within(&piece.found.label)),
            flaw: Some(shown),
            ..Finding::new(&piece.found.label, finding, text)
        }
    }

    fn sound(&self, piece: &Piece, game: &Game) -> Finding {
        let label = &piece.found.label;
        if game.record().is_solo() {
            return Finding::new(label, "unsigned", UNSIGNED.into());
        }
        if let Some(parted) = self.parted(piece, game) {
            return parted;
        }
        let is_refused = |incident: &&Incident| incident.kind == "refused" && incident.unsettled;
        let refusal = self.incidents.iter().find(is_refused);
        if let Some(refusal) = refusal.filter(|refusal| refusal.event < piece.end()) {
            let text = format!("its signatures hold, but it is or holds {}", refusal.text);
            return Finding {
                event: Some(refusal.event),
                ..Finding::new(label, "refused", text)
            };
        }
        let (finding, text) = self.extent(piece, game, refusal.map(|it| it.event));
        Finding::new(label, finding, text)
    }

    /// `None` unless the piece stands on one side of a fork.
    fn parted(&self, piece: &Piece, game: &Game) -> Option<Finding> {
        let parting = |incident: &&Incident| matches!(incident.kind, "fork" | "other-line");
        let partings: Vec<&Incident> = self.incidents.iter().filter(parting).collect();
        let leaves = piece.leaves(game);
        let is_open = |incident: &&&Incident| incident.unsettled && incident.event < piece.end();
        let parting = match leaves {
            Some(end) if end == piece.end() => {
                partings.iter().find(is_open).filter(|_| self.is_tied)
            }
            _ => {
                let at = leaves.unwrap_or(piece.found.file.from);
                partings.iter().rfind(|incident| incident.event <= at)
            }
        }?;
        let (finding, standing) = match parting.unsettled {
            false => ("dropped", "its line is no longer the game"),
            true if self.is_tied => ("forked", "the files do not show which line is the game"),
            true => ("forked", "its line is not the one that was taken up"),
        };
        let text = format!(
            "its signatures hold, but it parts from another file at event {}, and {standing}. There is {}",
            parting.event, parting.text
        );
        Some(Finding {
            event: Some(parting.event),
            ..Finding::new(&piece.found.label, finding, text)
        })
    }

    /// How much of the game a sound piece has. What follows a refusal is no part of the game.
    fn extent(
        &self,
        piece: &Piece,
        game: &Game,
        refused_at: Option<usize>,
    ) -> (&'static str, String) {
        let (file, len) = (&piece.found.file, game.record().len());
        let (from, last) = (file.from, piece.end().saturating_sub(1));
        if file.sender.is_some() {
            let signer = file.events.last().and_then(Event::signer);
            let text = match signer.map(|seat| game.who(seat)) {
                Some(who) => format!("sound: events {from} to {last}, the last signed by {who}"),
                None => "sound: it has only notes".into(),
            };
            return ("sound", text);
        }
        if let lacking @ 1.. = refused_at.unwrap_or(len).saturating_sub(piece.end()) {
            let longer = self.pieces.iter().find(|it| it.leaves(game) == Some(len));
            let longer = longer.map_or("the game", |it| &it.found.label);
            let text = format!(
                "shorter: sound as far as it goes, to event {last}, but {longer} has {lacking} more"
            );
            return ("shorter", text);
        }
        let notes = game
            .sound_letters()
            .count()
            .saturating_sub(file.letters.len());
        if notes > 0 && refused_at.is_none() {
            let notes = counted(notes, "signed note");
            let text =
                format!("shorter: it has every event, but lacks {notes} that other files have");
            return ("shorter", text);
        }
        let text = format!("sound: every signature, roll and order holds, to event {last}");
        ("sound", text)
    }
}
