//! Reading moves and charges, and finding the paths that they leave out.

use super::KEYWORDS;
use super::parse::{direction, malformed, split_at_word};
use crate::kit::words::Words;
use crate::rules::cwb::prelude::*;

impl Field<'_> {
    /// Adds the steps that bring a move to a hex: one if it is adjacent, or else the cheapest path.
    fn lead_to(self, moves: &mut [Move], to: HexId) -> Ruled {
        let last = moves.len() - 1;
        let lead = moves[last].pieces[0];
        let steps = moves
            .iter()
            .filter(|one| one.pieces.contains(&lead))
            .flat_map(|one| &one.steps);
        let walked = steps.rev().find_map(|step| {
            if let Step::To(spot) = step {
                Some(*spot)
            } else {
                None
            }
        });
        let direct = match walked.or(self.state[lead].at) {
            Some(from) => self.map().distance(from, to) <= 1,
            None => {
                !self.is_due(lead)
                    || self
                        .entries(&self.ground(self.mover()), lead)
                        .iter()
                        .any(|(entry, _)| *entry == to)
            }
        };
        if direct || self.state.phase != Phase::Movement || !self.state.frames.is_empty() {
            moves[last].steps.push(Step::To(to));
            return Ok(());
        }
        let mut state = self.state.clone();
        let mut notes = Notes::dropped();
        let mut battle =
            Battle::new(self.setup, &mut state, &mut notes).under(Strictness::PrintedOnly);
        battle.make_moves(moves)?;
        let field = battle.field();
        let path = field.path(&moves[last].pieces, to).ok_or_else(|| {
            let (own, name, hex) = (&field.state[lead], self.id(lead), self.hex(to));
            let (rule, why) = match own.formation {
                Formation::Unlimbered => ("11.2", "it must limber first"),
                _ if own.march.halted => ("14.1", "it has entered an enemy zone of control"),
                _ if field.ground(own.side).has_enemy(to) => (
                    "16.3a",
                    "an enemy unit is there, and only a `charge` enters",
                ),
                _ => (
                    "16.2c",
                    "the enemy, his zones of control or the terrain bar every path",
                ),
            };
            Refusal::by_rule(rule, format!("{name} has no way to {hex}: {why}"))
        })?;
        moves[last].steps.extend(path.into_iter().map(Step::To));
        Ok(())
    }

    /// Gives a move its final facing, if it leaves that open.
    pub fn face_naturally(self, one: &mut Move) {
        let last = one
            .steps
            .iter()
            .rposition(|step| matches!(step, Step::To(_) | Step::Face(_) | Step::Charge(_)));
        if let Some((at, Step::To(spot))) = last.map(|at| (at, one.steps[at]))
            && let Some(facing) =
                self.natural_facing(&one.pieces, self.state[one.pieces[0]].at, spot)
        {
            one.steps.insert(at + 1, Step::Face(facing));
        }
    }

    pub(super) fn read_move(self, text: &str, moves: &mut Vec<Move>) -> Ruled {
        let changes = ["limber", "unlimber", "mount", "dismount"];
        let mut words = Words::new(text);
        let names = words.until(|word| KEYWORDS.contains(&word) || changes.contains(&word));
        if words.rest().is_empty() {
            return Err(malformed("move", "say what the pieces do"));
        }
        let (pieces, steps) = (self.party_named(names)?, Vec::new());
        moves.push(Move { pieces, steps });
        let mut words = words.map(|word| word.text.trim_end_matches(','));
        while let Some(word) = words.next() {
            let step = match word {
                "to" | "via" | "in" => continue,
                "face" => Step::Face(direction(words.next())?),
                "extend" => {
                    Step::Extend(self.spot_named(words.find(|word| *word != "to").unwrap_or(""))?)
                }
                "charge" => {
                    Step::Charge(self.spot_named(words.find(|word| *word != "at").unwrap_or(""))?)
                }
                "detach" => Step::Detach(
                    words
                        .next()
                        .and_then(|word| word.parse().ok())
                        .ok_or_else(|| Refusal::new("write `detach 2` or `detach 3`"))?,
                ),
                "gather" => Step::Gather,
                "top" => Step::Top,
                "force" => Step::Force,
                "merge" => Step::Merge,
                "line" | "dismount" => Step::Form(Formation::Line),
                "column" => Step::Form(Formation::Column),
                "mounted" | "mount" => Step::Form(Formation::Mounted),
                "limbered" | "limber" => Step::Form(Formation::Limbered),
                "unlimbered" | "unlimber" => Step::Form(Formation::Unlimbered),
                _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                    self.lead_to(moves, self.spot_named(word)?)?;
                    continue;
                }
                _ => return Err(Refusal::unknown("step of a move", word, KEYWORDS)),
            };
            moves
                .last_mut()
                .into_iter()
                .for_each(|one| one.steps.push(step));
        }
        let one = moves.last_mut().filter(|one| !one.steps.is_empty());
        self.face_naturally(one.ok_or_else(|| malformed("move", "say where the pieces go"))?);
        Ok(())
    }

    /// A charge, after the cheapest march to a hex next to its target.
    pub(super) fn read_charge(self, text: &str) -> Ruled<Move> {
        let (names, hex) =
            split_at_word(text, "at").ok_or_else(|| malformed("charge", "name the target"))?;
        let (pieces, target) = (self.party_named(names)?, self.spot_named(hex)?);
        let mut steps = Vec::new();
        if self.state[pieces[0]]
            .at
            .is_some_and(|at| self.map().distance(at, target) > 1)
        {
            let reach = self.reach(&self.ground(self.state[pieces[0]].side), pieces[0]);
            let from = reach
                .spots()
                .find(|spot| self.map().distance(*spot, target) == 1);
            let far = || {
                Refusal::by_rule(
                    "23.0",
                    format!("{} cannot get next to {hex}", self.id(pieces[0])),
                )
            };
            steps = reach.move_to(from.ok_or_else(far)?).steps;
        }
        steps.push(Step::Charge(target));
        Ok(Move { pieces, steps })
    }
}
