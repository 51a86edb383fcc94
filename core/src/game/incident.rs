//! Everything in and beside a record that an umpire should be told of, in words.

use serde::Serialize;

use super::guard::Guard;
use super::lines::{has_signed, rulings};
use super::{Ending, Game};
use crate::Seat;
use crate::kit::wording::counted;
use crate::play::Attachment;
use crate::record::witness::Petition;
use crate::record::{Cause, Consent, Event, Exhibit, Letter, Message, Rival, Terms};

/// One thing that departs from plain play. It states facts, and no intent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Incident {
    /// `docs/scripting.md` lists the kinds.
    pub kind: &'static str,
    /// Where in the record it stands, or begins.
    pub event: usize,
    /// The side whose key signed what it tells of, and that key's fingerprint.
    pub side: Option<String>,
    /// The fingerprint of `side`'s key; `None` where no player is named.
    pub key: Option<String>,
    /// The facts, worded for an umpire.
    pub text: String,
    /// Whether it leaves in doubt which line is the game.
    pub unsettled: bool,
    /// Whether a player may have seen other dice for the next roll or draw.
    #[serde(skip)]
    pub(super) touches_dice: bool,
}

impl Incident {
    /// Whether it bears on this roll or draw, given the one before it.
    pub fn bears_on(&self, chance: usize, earlier: Option<usize>) -> bool {
        self.touches_dice && self.event <= chance && earlier.is_none_or(|at| at < self.event)
    }
}

impl Game {
    pub(super) fn incident(
        &self,
        kind: &'static str,
        event: usize,
        seat: Option<Seat>,
        text: String,
    ) -> Incident {
        let player = seat.and_then(|seat| self.record.player(seat));
        Incident {
            kind,
            event,
            side: seat.map(|seat| self.side(seat).into()),
            key: player.map(|player| player.key.fingerprint()),
            text,
            unsettled: false,
            touches_dice: false,
        }
    }

    /// Every incident of the real game, in order. `others` are further lines of it that someone holds.
    pub fn incidents(&self, others: &[&Game]) -> Vec<Incident> {
        let record = &self.record;
        let real = &record.events()[..record.what_if().unwrap_or(record.len())];
        let mut incidents = self.side_lines(others);
        incidents.extend(self.unshown_rolls());
        let mut open = None;
        for (at, event) in real.iter().enumerate() {
            match event {
                Event::Order {
                    seat,
                    cause: Cause::Overriding,
                    text,
                    ..
                } => {
                    let text = format!(
                        "{} overrode a stand-in at event {at}, to give the order `{}`",
                        self.who(*seat),
                        Attachment::abridge(text)
                    );
                    incidents.push(self.incident("override", at, Some(*seat), text));
                }
                Event::Agreed { terms, consent } => {
                    incidents.extend(self.agreement_at(at, terms, consent.as_deref()));
                }
                _ => {}
            }
            match event {
                Event::Request { seat, .. } => {
                    incidents.extend(open.replace((at, *seat)).map(|asked| self.set_aside(asked)));
                }
                Event::Agreed { .. } | Event::Roll { .. } | Event::Draw { .. } => {
                    incidents.extend(open.take().map(|asked| self.set_aside(asked)));
                }
                _ if event.link().is_some() => open = None,
                _ => {}
            }
        }
        let is_dropped = |(at, _): &(usize, Seat)| record.asked().is_none_or(|open| open.at != *at);
        incidents.extend(open.filter(is_dropped).map(|asked| self.set_aside(asked)));
        incidents.extend(self.closing());
        let refusals = self.refusals(&incidents);
        incidents.extend(refusals);
        incidents.sort_by(|a, b| (a.event, &a.text).cmp(&(b.event, &b.text)));
        incidents
    }

    /// Each part of the record that a player has refused, where `incidents` show a reason to.
    fn refusals(&self, incidents: &[Incident]) -> Vec<Incident> {
        let refusal = |(note, from): (&Letter, usize)| {
            let author = note.seat.other();
            let is_reason = |incident: &Incident| {
                matches!(
                    incident.kind,
                    "left-out-roll" | "unsent-roll" | "late-consent"
                ) && incident.side.as_deref() == Some(self.side(author))
            };
            let text = format!(
                "a file that {} signed from event {from} on, which {} refused to take. It has not been settled",
                self.who(author),
                self.who(note.seat)
            );
            incidents.iter().any(is_reason).then(|| Incident {
                unsettled: true,
                ..self.incident("refused", from, Some(author), text)
            })
        };
        self.standing_objections()
            .into_iter()
            .filter_map(refusal)
            .collect()
    }

    fn set_aside(&self, (request, seat): (usize, Seat)) -> Incident {
        let text = format!(
            "the request for dice that {} made at event {request} was set aside unanswered, so a player may have seen a first answer",
            self.who(seat)
        );
        Incident {
            touches_dice: true,
            ..self.incident("set-aside", request, Some(seat), text)
        }
    }

    fn agreement_at(&self, at: usize, terms: &Terms, consent: Option<&Consent>) -> Vec<Incident> {
        let kind = match terms {
            Terms::TakeBack { .. } => Some("take-back"),
            Terms::Dice(_) => Some("dice-change"),
            Terms::Ruling(_) => Some("ruling"),
            Terms::Correction(_) => Some("correction"),
            Terms::Revision(_) => Some("revision"),
            Terms::Result { .. } => None,
        };
        let proposer = consent.map(|consent| consent.proposal.seat);
        let agreed = kind.map(|kind| {
            let by = proposer.map_or(String::new(), |seat| {
                format!(", which {} proposed", self.who(seat))
            });
            let name = kind.replace("dice-change", "change of dice");
            let text = format!("a {name} at event {at}{by}; {}", self.describe(at));
            self.incident(kind, at, proposer, text)
        });
        let letters = consent.into_iter();
        let mut letters = letters.flat_map(|consent| [&consent.proposal, &consent.acceptance]);
        let late = letters.find_map(|letter| {
            let dice = self.dice_between(letter.at as usize, at)?;
            let text = format!(
                "the agreement at event {at} ({}) was completed after the dice of event {dice}, which by their own note {} had not seen when agreeing",
                self.describe_terms(terms),
                self.who(letter.seat)
            );
            let signer = self.record.signature_from(at).map(|(_, seat)| seat);
            Some(self.incident("late-consent", at, signer, text))
        });
        agreed.into_iter().chain(late).collect()
    }

    /// Each request that a witness answered, and whose dice the record does not show.
    fn unshown_rolls(&self) -> Vec<Incident> {
        let ruled = rulings(&self.record, 0).filter_map(|(_, stands)| match &stands.rival {
            Rival::Request(petition) => Some(&**petition),
            Rival::Line { .. } => None,
        });
        let kept = self.exhibits().filter_map(|(_, exhibit)| match exhibit {
            Exhibit::Request(petition) => Some(petition),
            Exhibit::Line { .. } => None,
        });
        let mut petitions: Vec<&Petition> = ruled.chain(kept).collect();
        petitions.sort_by_key(|petition| petition.request);
        petitions.dedup_by_key(|petition| petition.request);
        petitions.retain(|petition| !self.shows_roll_of(petition));
        let incident = |petition: &Petition| {
            let (seat, from) = (petition.slot.seat, petition.signed as usize);
            let (kind, fact) = match has_signed(&self.record, from, seat) {
                true => ("left-out-roll", "a left-out roll"),
                false => ("unsent-roll", "a roll that has not been sent"),
            };
            let mut text = format!(
                "{fact}: the key of {who} signed a request to the witness for dice (count {}) after event {}, and the record does not show its dice. {who} may have seen them",
                petition.slot.count,
                from.saturating_sub(1),
                who = self.who(seat),
            );
            if matches!(self.record.events().get(from), Some(Event::Stands(ruling)) if ruling.seat != seat)
            {
                text += &format!(
                    ", before a ruling by {} took that move's place",
                    self.who(seat.other())
                );
            }
            Incident {
                touches_dice: true,
                ..self.incident(kind, from.min(self.record.len()), Some(seat), text)
            }
        };
        petitions.into_iter().map(incident).collect()
    }

    /// The seat that owes the next file, and what that must hold. A closed game keeps its debt.
    pub fn debt(&self) -> Option<(Seat, String)> {
        let record = &self.record;
        let is_closed = || {
            self.verdict()
                .is_some_and(|verdict| matches!(verdict.ending, Ending::Closed(_)))
        };
        if record.is_one_player() || (self.is_over() && !(is_closed() && Guard::KeepDebt.is_on())) {
            return None;
        }
        let what = match record.asked() {
            _ if record.signed() == 0 => "the invitation".into(),
            _ if !record.is_joined() => "an answer to the invitation".into(),
            Some(asked) if asked.seat != self.pen() => {
                format!("the answer to the request for dice at event {}", asked.at)
            }
            _ if self.fold.dealer.due() == Some(self.pen()) => {
                "the cards that the last order asks for".into()
            }
            _ => "the next file".into(),
        };
        Some((self.pen(), what))
    }

    fn closing(&self) -> Vec<Incident> {
        let Some((debtor, what)) = self.debt() else {
            return Vec::new();
        };
        let record = &self.record;
        let last = record
            .signed()
            .checked_sub(1)
            .map(|at| &record.events()[at]);
        let incident = |letter: &Letter| {
            let (closer, other) = (self.who(letter.seat), self.who(letter.seat.other()));
            let mut text = match debtor == letter.seat {
                false => {
                    format!("{closer} closed the game as abandoned, while {other} owed {what}")
                }
                true => format!(
                    "{closer} closed the game as abandoned with {} events in hand, but the record has a move by {other}, after which {closer} owed {what}. The files cannot show whether {closer} had received that move, and so seen any dice in it",
                    letter.at
                ),
            };
            if let Some(Event::Sign(signed)) = last {
                let waited = letter.time.saturating_sub(signed.time);
                text += &format!(
                    ". By the players' own clocks, the close came {} {} the last file was signed",
                    span(waited.saturating_abs()),
                    if waited < 0 { "before" } else { "after" }
                );
            }
            self.incident("close", record.len() - 1, Some(letter.seat), text)
        };
        let letters = self.letters.iter();
        let closings = letters.filter(|letter| letter.message == Message::Close);
        closings.map(incident).collect()
    }
}

fn span(seconds: i64) -> String {
    let units = [("day", 86_400), ("hour", 3_600), ("minute", 60)];
    match units.into_iter().find(|(_, length)| seconds >= *length) {
        Some((unit, length)) => counted(seconds / length, unit, &format!("{unit}s")),
        None => "less than a minute".into(),
    }
}
