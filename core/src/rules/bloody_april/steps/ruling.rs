//! Rulings: changes to the position on which both players agree.

use super::fatigue::FATIGUED;
use crate::kit::names::first_word;
use crate::kit::refusing::refuse;
use crate::play::Edit;
use crate::rules::bloody_april::prelude::*;

impl Battle<'_> {
    pub fn rule(&mut self, edit: &Edit) -> Ruled {
        let (Edit::Move { piece, .. }
        | Edit::Mark { piece, .. }
        | Edit::Unmark { piece, .. }
        | Edit::Remove { piece }) = edit;
        let id = self.field().unit_named(piece)?;
        if self.kind(id) == Kind::Picket && self.state[id].at.is_none() {
            return refuse!("20.14", "{piece} is not on the map");
        }
        match edit {
            Edit::Move { to, .. } => self.place(id, to)?,
            Edit::Mark { mark, .. } => self.relabel(id, mark, true)?,
            Edit::Unmark { mark, .. } => self.relabel(id, mark, false)?,
            Edit::Remove { .. } => {
                self.lose_strength(id, u8::MAX, false);
                if self.kind(id).leads() {
                    self.state[id].status = Status::Vacant;
                }
            }
        }
        self.note(|field| Note::new(format!("Ruling: {edit}")).piece(field.name(id)));
        if self
            .state
            .frames
            .pop_if(|top| matches!(top, Frame::Fire(_)))
            .is_some()
        {
            self.fire_phase();
        }
        Ok(())
    }

    fn place(&mut self, id: UnitId, to: &str) -> Ruled {
        let field = self.field();
        let (hex, kind) = (field.hex_named(to)?, field.kind(id));
        if (field.map()[hex].terrain == Terrain::River) != (kind == Kind::Gunboat) {
            return refuse!(
                "5.31",
                "boats keep to the river, and nothing else enters it"
            );
        }
        if field
            .own(hex, field.state[id].side.other())
            .next()
            .is_some()
        {
            return refuse!("5.12", "the enemy is in {to}");
        }
        if field.is_burning(hex) {
            return refuse!("25.16", "{to} is on fire");
        }
        if field.counter(id).strength > 0 && field.state[id].strength == 0 {
            self.restore(id, 1)?;
        }
        self.state.put(id, hex);
        self.state[id].began = Some(hex);
        Ok(())
    }

    /// Changes a unit's strength, and books the difference against its losses.
    fn restore(&mut self, id: UnitId, strength: u8) -> Ruled {
        let unit = &mut self.state[id];
        let most = unit.strength + unit.killed + unit.captured + unit.stragglers;
        if !(1..=most).contains(&strength) {
            return refuse!("9.1", "its strength can be from 1 to {most}");
        }
        let missing = most - strength;
        unit.stragglers = unit.stragglers.min(missing);
        unit.captured = unit.captured.min(missing - unit.stragglers);
        (unit.strength, unit.killed) = (strength, missing - unit.stragglers - unit.captured);
        Ok(())
    }

    fn relabel(&mut self, id: UnitId, mark: &str, on: bool) -> Ruled {
        let (kind, wants) = (self.kind(id), self.field().wants(id));
        let (word, value) = first_word(mark);
        let number = value.parse::<u16>().ok().filter(|_| on);
        let fits = |formation: Formation| match formation {
            Formation::Line | Formation::Column => matches!(kind, Kind::Infantry | Kind::Picket),
            Formation::Limbered | Formation::Unlimbered => {
                kind == Kind::Battery && self.field().has_guns(id)
            }
            _ => kind == Kind::Cavalry,
        };
        let formation = FORMATION_WORDS
            .iter()
            .find(|(it, name)| on && fits(*it) && names::same(name, mark));
        let marked = MARK_WORDS.iter().find(|(_, name)| names::same(name, mark));
        let unit = &mut self.state[id];
        match (word.to_lowercase().as_str(), number, Dir::named(value)) {
            ("strength", Some(points @ 0..=99), _) => return self.restore(id, points as u8),
            ("ammo", Some(rounds), _) if rounds <= unit.ammunition + wants => {
                unit.ammunition = rounds
            }
            ("fatigue", Some(points), _) if kind == Kind::Infantry && points <= FATIGUED.into() => {
                unit.fatigue = points as u8
            }
            ("facing", _, Some(dir)) if on => unit.facing = dir,
            ("unalerted", ..) if !on => unit.alert = Alert::Alerted,
            _ => match (formation, marked) {
                (Some((formation, _)), _) => unit.formation = *formation,
                (_, Some((mark, _))) if kind.fights() || *mark != Mark::Routed => {
                    unit.set(*mark, on)
                }
                _ => {
                    let marks = MARK_WORDS.map(|(_, name)| name).join(", ");
                    let hint = format!(
                        "marks: {marks}, a formation, facing NE, strength N, ammo N, fatigue N; `unalerted` can be unmarked"
                    );
                    return Err(
                        Refusal::new(format!("`{mark}` does not fit this counter")).with_hint(hint)
                    );
                }
            },
        }
        Ok(())
    }
}

pub const FORMATION_WORDS: [(Formation, &str); 6] = [
    (Formation::Line, "line"),
    (Formation::Column, "column"),
    (Formation::Limbered, "limbered"),
    (Formation::Unlimbered, "unlimbered"),
    (Formation::Mounted, "mounted"),
    (Formation::Dismounted, "dismounted"),
];

pub const MARK_WORDS: [(Mark, &str); 5] = [
    (Mark::Routed, "routed"),
    (Mark::Pinned, "pinned"),
    (Mark::Prone, "prone"),
    (Mark::OutOfCommand, "out of command"),
    (Mark::BrokenDown, "broken down"),
];
