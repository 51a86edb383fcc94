//! Signed lines that are not the game: where each parts from it, who signed it, and whether that
//! has been settled.

use std::collections::BTreeMap;

use super::lines::{has_signed, rulings};
use super::{Game, Incident};
use crate::Seat;
use crate::kit::wording::counted;
use crate::record::{Event, Exhibit, Hash, Letter, Message, Placed, Player, Rival, Stands};

/// All that is known of the lines that leave the record by one event.
#[derive(Default)]
struct SideLine<'a> {
    /// The longest of them.
    events: Vec<Placed>,
    notes: Vec<&'a Letter>,
    /// Whether someone has handed it in as the game.
    is_claimed: bool,
    ruling: Option<(usize, &'a Stands)>,
}

impl SideLine<'_> {
    fn signers(&self) -> impl Iterator<Item = Seat> {
        self.events
            .iter()
            .filter_map(|placed| placed.event.signer())
    }

    fn is_waived_by(&self, seat: Seat) -> bool {
        let mut notes = self.notes.iter();
        notes.any(|note| note.seat == seat && matches!(note.message, Message::Waiver(_)))
    }

    fn at_stake(&self) -> String {
        let count = |kinds: &[&str]| {
            let events = self.events.iter();
            events
                .filter(|placed| kinds.contains(&placed.event.kind()))
                .count()
        };
        let parts = [
            (count(&["order"]), "order", "orders"),
            (count(&["request"]), "request for dice", "requests for dice"),
            (count(&["roll", "draw"]), "roll or draw", "rolls or draws"),
            (count(&["open"]), "opened secret", "opened secrets"),
            (
                count(&["agreed", "stands"]),
                "agreement or ruling",
                "agreements or rulings",
            ),
        ];
        let parts = parts.into_iter().filter(|(count, ..)| *count > 0);
        let parts: Vec<String> = parts
            .map(|(count, one, many)| counted(count as u32, one, many))
            .collect();
        match parts.is_empty() {
            true => "no orders or dice".into(),
            false => parts.join(", "),
        }
    }
}

impl Game {
    pub(super) fn side_lines(&self, others: &[&Game]) -> Vec<Incident> {
        let record = &self.record;
        let mut lines: BTreeMap<Hash, SideLine<'_>> = BTreeMap::new();
        for other in others.iter().map(|other| &other.record) {
            let place = |at: usize| Placed {
                at,
                parent: other.anchor(at),
                hash: other.hashes()[at],
                event: other.events()[at].clone(),
            };
            let events = (record.shared_with(other)..other.signed()).map(place);
            if let Some(line) = self.side_line(&mut lines, events.collect()) {
                line.is_claimed = true;
            }
        }
        for (note, exhibit) in self.exhibits() {
            if let Some(line) = self.side_line(&mut lines, exhibit.events()) {
                line.notes.push(note);
            }
        }
        for (at, stands) in rulings(record, 0) {
            if let Rival::Line { from, events } = &stands.rival {
                let exhibit = Exhibit::Line {
                    from: *from,
                    parent: record.anchor(*from as usize),
                    events: events.clone(),
                };
                if let Some(line) = self.side_line(&mut lines, exhibit.events()) {
                    line.ruling = Some((at, stands));
                }
            }
        }
        lines.values().map(|line| self.judge(line)).collect()
    }

    /// Enters the part of a line that the record lacks, if there is one.
    fn side_line<'a, 'b>(
        &self,
        lines: &'b mut BTreeMap<Hash, SideLine<'a>>,
        mut events: Vec<Placed>,
    ) -> Option<&'b mut SideLine<'a>> {
        events.retain(|placed| self.record.hash(placed.at) != Some(placed.hash));
        let line = lines.entry(events.first()?.hash).or_default();
        let rank = |events: &[Placed]| (events.len(), events.last().map(|last| last.hash));
        if rank(&events) > rank(&line.events) {
            line.events = events;
        }
        Some(line)
    }

    fn judge(&self, line: &SideLine<'_>) -> Incident {
        let (record, first) = (&self.record, &line.events[0]);
        if let (Event::Join(rival), Some(Event::Join(joiner))) =
            (&first.event, record.events().get(first.at))
            && rival.key != joiner.key
        {
            return self.second_joiner(line, rival);
        }
        let signer = line
            .signers()
            .next()
            .expect("an exhibit ends in a signature");
        let is_rooted = record.hash(first.at - 1) == Some(first.parent);
        let at = first.at.min(record.len());
        let ours = record.signature_from(at).filter(|_| is_rooted);
        let is_fork = ours.is_some_and(|(_, seat)| seat == signer);
        let (who, stake) = (self.who(signer), line.at_stake());
        let (kind, mut text) = match ours {
            _ if is_fork => (
                "fork",
                format!(
                    "a fork: the key of {who} signed two different continuations from event {at}. The one that is not in this record has {stake}"
                ),
            ),
            None if is_rooted => (
                "refused",
                format!(
                    "a file that {who} signed from event {at} on was not taken. It has {stake}"
                ),
            ),
            _ => (
                "other-line",
                format!(
                    "another line, which {who} signed from event {}, is not in this record. It has {stake}",
                    first.at
                ),
            ),
        };
        if line.signers().any(|seat| seat != signer) {
            text += &format!(", and {} signed on it too", self.who(signer.other()));
        }
        for placed in &line.events {
            if let Event::Stands(stands) = &placed.event {
                let (ruler, at) = (self.who(stands.seat), placed.at);
                text += &format!(". On that line, at event {at}, {ruler} ruled in its favour");
            }
        }
        if let Some((ruling, stands)) = line.ruling {
            let ruler = self.who(stands.seat);
            text += &format!(". At event {ruling}, {ruler} ruled that this record's line stands");
        }
        let unsettled = !self.is_settled(line, at, is_fork.then_some(signer));
        if unsettled {
            text += ". It has not been settled";
        }
        let has_dice = line.events.iter().any(|placed| {
            matches!(placed.event, Event::Request { .. }) || placed.event.is_chance()
        });
        Incident {
            unsettled,
            touches_dice: has_dice,
            ..self.incident(kind, at, Some(signer), text)
        }
    }

    /// Anyone may answer an invitation, so only the creator's signature on both lines is a fork.
    fn second_joiner(&self, line: &SideLine<'_>, rival: &Player) -> Incident {
        let (creator, at) = (self.record.start().creator, line.events[0].at);
        let unsettled = line.signers().any(|seat| seat == creator);
        let mut text = format!(
            "another line, on which the invitation was answered at event {at} by {} with the key {}",
            rival.name,
            rival.key.fingerprint()
        );
        if unsettled {
            let who = self.who(creator);
            text +=
                &format!(". The key of {who} went on with both answers, so these are two games");
        }
        Incident {
            unsettled,
            ..self.incident("other-line", at, unsettled.then_some(creator), text)
        }
    }

    fn is_settled(&self, line: &SideLine<'_>, at: usize, forker: Option<Seat>) -> bool {
        let record = &self.record;
        let objectors = line.notes.iter().filter(|note| {
            // To hold up one's own stray move is to give it up.
            matches!(note.message, Message::Exhibit(_))
                && !line.is_waived_by(note.seat)
                && line.signers().any(|seat| seat != note.seat)
        });
        let objectors: Vec<&&Letter> = objectors.collect();
        let has_played_on = |note: &Letter| {
            let written = Some(note.at as usize).filter(|written| *written <= record.len());
            has_signed(record, written.unwrap_or(at), note.seat)
        };
        if !line.is_claimed && objectors.iter().all(|note| has_played_on(note)) {
            return true;
        }
        let ruling = line.ruling.or_else(|| {
            // A ruling out of turn drops a move that crossed it, without naming it.
            rulings(record, at).next().filter(|_| forker.is_none())
        });
        match (ruling, forker) {
            (Some((ruling, stands)), _) => {
                let (ruler, other) = (stands.seat, stands.seat.other());
                // Once both have signed along a line, one of them cannot drop it alone.
                let mut signers = line.signers().skip_while(|seat| *seat != ruler);
                let is_contested = signers.any(|seat| seat == other)
                    || self.exhibits().any(|(note, exhibit)| {
                        let is_ruling = |placed: &Placed| record.hash(ruling) == Some(placed.hash);
                        note.seat == other && exhibit.events().iter().any(is_ruling)
                    });
                has_signed(record, ruling, other) || (forker.is_some() && !is_contested)
            }
            (None, Some(forker)) => {
                let mut notes = line.notes.iter().filter(|note| note.seat != forker);
                line.is_waived_by(forker.other()) || notes.any(|note| has_played_on(note))
            }
            (None, None) => line.signers().all(|seat| line.is_waived_by(seat.other())),
        }
    }
}
