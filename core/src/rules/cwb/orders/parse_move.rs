//! Reading moves and charges, and finding the paths that they leave out.

use super::KEYWORDS;
use super::parse::{direction, malformed, split_at_word};
use crate::kit::words::Words;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::movement::Barrier;

impl Field<'_> {
    /// Names what stands between a party and a hex to which it has no path.
    fn no_way(self, party: &[PieceId], to: HexId) -> Refusal {
        let piece = self.slowest(party).unwrap_or(party[0]);
        let (own, name, hex) = (&self.state[piece], self.id(piece), self.hex(to));
        if let Some(command) = self.held_from(piece, to) {
            return Barrier::HeldBack(command).refusal(self, piece, to);
        }
        let ground = self.ground(own.side);
        let steps = |from, way, _| match self.terrain_cost(own.formation, from, way, true) {
            Some(_) => Some(1),
            None => (self.may_wade() && own.arm.is_brigade()).then_some(1),
        };
        let is_cut_off =
            |at| !Flood::spread(&self.map().hexes, [(at, 0)], (ANY, Some(to)), steps).reaches(to);
        let (rule, why) = match own.formation {
            Formation::Unlimbered => ("11.2", "it must limber first"),
            _ if own.march.halted => ("14.1", "it has entered an enemy zone of control"),
            _ if ground.has_enemy(to) => (
                "16.3a",
                "an enemy unit is there, and only a `charge` enters",
            ),
            _ if own.arm == Arm::Train => {
                ("28.3a", "a supply train needs an open road all the way")
            }
            _ if own.arm.fights() && ground.has_routed_friend(to) => (
                "24.4",
                "routed troops are there; to join their rout, name every hex of the way",
            ),
            _ if own.at.is_some_and(is_cut_off) => (
                "16.2c",
                "the river is crossed only at a ford, or by a bridge out of line",
            ),
            _ => ("14.1", "units or enemy zones of control bar every path"),
        };
        Refusal::by_rule(rule, format!("{name} has no way to {hex}: {why}"))
    }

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
        let party = &moves[last].pieces;
        let path = field
            .path(party, to)
            .ok_or_else(|| field.no_way(party, to))?;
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
        if let Some(command) = self.held_from(pieces[0], target) {
            return Err(Barrier::HeldBack(command).refusal(self, pieces[0], target));
        }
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
