//! A game that starts from a position. What VASSAL hides stays out of the scenario, which both
//! players get: its owner seals it with orders.

use std::collections::BTreeMap;

use adjutant_core::kit::names::same;
use adjutant_core::scenario::Source;

use super::super::Fault;
use super::super::face::{FACE_DOWN, Pose, picture_key};
use super::super::module::Module;
use super::super::module::position::{Placed, Position};
use super::super::piece::{Holder, Mask, Part, Piece};
use super::names::{Names, quoted, tidy};
use super::{Row, Table, arrange, only_side, public_pose};

/// The tabletop's limits: cups, the chits in one, and the bytes of a sealed face.
const CUPS: usize = 100;
const CHITS: usize = 500;
const FACE_BYTES: usize = 100;

pub struct Start {
    pub sides: [String; 2],
    /// The name and the side of whoever starts the game. A solo game has no secrets.
    pub creator: Option<(String, usize)>,
    pub name: String,
    /// Of the set-up, if it is one of the module's own.
    pub number: Option<usize>,
}

pub struct Started {
    pub source: Source,
    /// For each side, the orders that seal what it has hidden.
    pub seals: [Vec<String>; 2],
    /// What was guessed or left out, in plain words.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy)]
enum Hiding {
    /// Others see that something lies there.
    Face(Option<Holder>),
    Place(Holder),
}

/// A position's pieces, by what the players may know of them.
struct Sorted<'p> {
    shown: Vec<&'p Placed>,
    hidden: Vec<(&'p Placed, Hiding)>,
    /// For each of the position's decks, those that are drawn from it unseen.
    decks: Vec<Vec<&'p Placed>>,
}

fn mask_of(piece: &Piece) -> Option<&Mask> {
    piece.parts().rev().find_map(|part| match part {
        Part::Mask(mask, _) => Some(&**mask),
        _ => None,
    })
}

fn hiding(module: &Module, placed: &Placed) -> Option<Hiding> {
    let parts = || placed.piece.parts();
    let invisible = parts().find_map(|part| match part {
        Part::Invisible(holder) => holder.map(Hiding::Place),
        _ => None,
    });
    let masked = parts().find_map(|part| match part {
        Part::Mask(_, holder) => holder.map(|holder| Hiding::Face(Some(holder))),
        _ => None,
    });
    let in_hand =
        module.maps[placed.map].private_to.is_some() && !parts().any(|part| *part == Part::Fixed);
    invisible
        .or(masked)
        .or(in_hand.then_some(Hiding::Face(None)))
}

impl Start {
    fn owner(
        &self,
        module: &Module,
        position: &Position,
        placed: &Placed,
        holder: Option<Holder>,
    ) -> Option<usize> {
        let side_of = |names: &[String]| only_side(&self.sides, names.iter());
        let by_roster = || {
            let (name, side) = position.roster.get(&holder?)?;
            let (creator, own) = self.creator.as_ref()?;
            let has_seat = position
                .roster
                .values()
                .any(|(name, _)| same(name, creator));
            let by_name = has_seat.then(|| if same(name, creator) { *own } else { 1 - own });
            side_of(std::slice::from_ref(side)).or(by_name.filter(|_| module.sides.is_empty()))
        };
        let by_trait = || {
            placed.piece.parts().find_map(|part| match part {
                Part::Mask(mask, _) => side_of(&mask.sides),
                Part::Restricted(sides) => side_of(sides),
                _ => None,
            })
        };
        let by_map = module.maps[placed.map]
            .private_to
            .as_deref()
            .and_then(side_of);
        let by_side = || {
            self.sides
                .iter()
                .position(|side| Holder::of(side) == holder)
        };
        by_map.or_else(by_side).or_else(by_roster).or_else(by_trait)
    }

    fn sort_out<'p>(&self, module: &Module, position: &'p Position) -> Sorted<'p> {
        let mut decks = vec![Vec::new(); position.decks.len()];
        // A heap of like counters, such as a pool of forts, has nothing to draw for.
        let (mut tops, mut is_mixed) = (vec![None; decks.len()], vec![false; decks.len()]);
        for placed in &position.pieces {
            if let Some(deck) = placed.deck {
                let look = (
                    &placed.name,
                    &placed.piece.picture,
                    Pose::of(&placed.piece).marks,
                );
                is_mixed[deck] |= *tops[deck].get_or_insert_with(|| look.clone()) != look;
            }
        }
        let (mut shown, mut hidden) = (Vec::new(), Vec::new());
        for placed in &position.pieces {
            let deck = placed.deck.filter(|deck| {
                position.decks[*deck].is_blind
                    && (is_mixed[*deck] || mask_of(&placed.piece).is_some())
            });
            match (
                deck,
                hiding(module, placed).filter(|_| self.creator.is_some()),
            ) {
                (Some(deck), _) => decks[deck].push(placed),
                (None, Some(how)) => hidden.push((placed, how)),
                (None, None) => shown.push(placed),
            }
        }
        Sorted {
            shown,
            hidden,
            decks,
        }
    }

    /// Returns each side's orders to seal, and the face-down pieces of neither side, by their name.
    fn hide<'p>(
        &self,
        table: &mut Table<'_>,
        position: &Position,
        mut hidden: Vec<(&'p Placed, Hiding)>,
    ) -> ([Vec<String>; 2], BTreeMap<String, Vec<&'p Placed>>) {
        let module = table.module;
        // The order in which a save lists them could tell which is which.
        hidden.sort_by_cached_key(|(placed, _)| {
            let mask = mask_of(&placed.piece).map(|mask| (mask.name.clone(), mask.back.clone()));
            (placed.map, placed.at.y, placed.at.x, mask)
        });
        let (mut seals, mut pools, mut unowned) =
            ([Vec::new(), Vec::new()], BTreeMap::<_, Vec<_>>::new(), 0);
        for (placed, how) in hidden {
            let (order, owner) = match how {
                Hiding::Face(holder) => {
                    let owner = self.owner(module, position, placed, holder);
                    let (id, name) = table.add_hidden(placed, owner);
                    if owner.is_none() && self.number.is_some() {
                        pools.entry(name).or_default().push(placed);
                        continue;
                    }
                    (
                        format!("hide {} as {}", quoted(&id), quoted(&table.secret(placed))),
                        owner,
                    )
                }
                Hiding::Place(holder) => {
                    let place = table.places.layouts[placed.map].name(placed.at);
                    let at = table.places.units(placed.map, placed.at);
                    let note = format!(
                        "note {} at {} @{},{}",
                        table.secret(placed),
                        tidy(&place, ""),
                        at.x,
                        at.y
                    );
                    (note, self.owner(module, position, placed, Some(holder)))
                }
            };
            match owner {
                Some(owner) => seals[owner].push(order),
                None => unowned += 1,
            }
        }
        if unowned > 0 {
            table.notes.push(format!(
                "Hidden pieces of neither side, whose faces are left out: {unowned}"
            ));
        }
        for (name, pieces) in &pools {
            let count = pieces.len();
            table.notes.push(format!("Face-down pieces of neither side, each called {name}, whose faces are drawn from the cup of that name: {count}"));
        }
        (seals, pools)
    }

    pub fn table(&self, module: &Module, position: &Position) -> Result<Started, Fault> {
        let Sorted {
            shown,
            hidden,
            decks,
        } = self.sort_out(module, position);
        let face_down = hidden
            .iter()
            .filter(|(_, how)| matches!(how, Hiding::Face(_)));
        let seen = shown
            .iter()
            .chain(face_down.map(|(placed, _)| placed))
            .chain(decks.iter().flatten());
        let reach = module.reach(seen.map(|placed| (placed.map, placed.at)));
        let arrangement = arrange(module, &position.boards, &reach);
        let mut table = Table::new(module, &position.mask, self.sides.clone(), arrangement);
        table.notes.clone_from(&position.notes);
        for placed in shown {
            table.add_piece(&placed.name, &placed.piece, Some((placed.map, placed.at)));
        }
        let (seals, pools) = self.hide(&mut table, position, hidden);
        let names = position.decks.iter().map(|deck| deck.name.clone());
        table.add_cups(names.zip(decks).chain(pools));
        let (source, notes) = table.finish(&self.name, self.number)?;
        Ok(Started {
            source,
            seals,
            notes,
        })
    }
}

impl Table<'_> {
    /// Returns its id and its name, neither of which tells what it is.
    fn add_hidden(&mut self, placed: &Placed, side: Option<usize>) -> (String, String) {
        let mask = mask_of(&placed.piece);
        let name = mask.map_or("", |mask| &mask.name);
        let is_name = name.contains(char::is_alphanumeric) && !name.contains(['$', '{']);
        let name = self.public(if is_name { name } else { "" }, "Hidden piece");
        let id = self.ids.take(&name, &[]);
        let spot = Some(self.places.spot(placed.map, placed.at));
        self.write(Row {
            id: &id,
            name: &name,
            side,
            spot,
            ..Row::default()
        });
        self.looks
            .backs
            .insert(id.clone(), picture_key(mask.map_or("", |mask| &mask.back)));
        (id, name)
    }

    /// Its name, and in square brackets as much of its state as fits: a block's strength is secret too.
    fn secret(&self, placed: &Placed) -> String {
        let mut piece = placed.piece.clone();
        for (_, part) in &mut piece.parts {
            if let Part::Mask(_, holder) | Part::Invisible(holder) = part {
                *holder = None;
            }
        }
        let pose = public_pose(Pose::of(&piece), self.mask);
        let facing = (pose.facing != 0).then(|| format!("facing {}", pose.facing));
        let flipped = pose.flipped.then(|| "flipped".to_owned());
        let mut state: Vec<String> = flipped
            .into_iter()
            .chain(facing)
            .chain(pose.marks)
            .collect();
        let name = self.public(&placed.name, "piece");
        state.retain(|mark| mark != FACE_DOWN);
        while !state.is_empty() {
            match format!("{name} [{}]", state.join(", ")) {
                secret if secret.len() <= FACE_BYTES => return secret,
                _ => state.pop(),
            };
        }
        name
    }

    fn add_cups<'p>(&mut self, decks: impl Iterator<Item = (String, Vec<&'p Placed>)>) {
        let (mut cups, mut names, mut known) =
            (Names::default(), Names::default(), BTreeMap::new());
        let (mut count, mut lost) = (0, 0);
        for (deck, mut cards) in decks {
            // The order of a deck is a secret, so nothing that is written may follow it.
            cards.sort_by_cached_key(|card| (&card.name, &card.piece.picture, &card.piece.slot));
            let deck = self.public(&deck, "Deck");
            if cards.len() > CHITS {
                self.notes.push(format!(
                    "{deck} is split into decks of {CHITS} cards at most"
                ));
            }
            for part in cards.chunks(CHITS) {
                count += 1;
                if count > CUPS {
                    lost += part.len();
                    continue;
                }
                let (cup, mut counts) = (cups.take(&deck, &[]), BTreeMap::<String, usize>::new());
                for card in part {
                    let (name, face) = (self.public(&card.name, "card"), self.face(&card.piece));
                    let chit = known
                        .entry((name, face))
                        .or_insert_with_key(|(name, _)| names.take(name, &[]));
                    self.looks.cards.insert(chit.clone(), face);
                    *counts.entry(chit.clone()).or_default() += 1;
                }
                counts
                    .iter()
                    .for_each(|(chit, count)| self.cups.row(&[&cup, chit, &count.to_string()]));
            }
        }
        if lost > 0 {
            self.notes.push(format!(
                "Cards of decks past a tabletop's limit of {CUPS}: {lost}"
            ));
        }
    }
}
