//! Where everything lies at the start: in a new game, or at the end of a save or a log.

use std::collections::HashMap;

use super::super::Fault;
use super::super::board::{Board, Choice, Kind};
use super::super::mask::Mask;
use super::super::piece::{Holder, Piece};
use super::super::replay::Replay;
use super::grid::Point;
use super::map::{Layout, Map, layouts};
use super::skipped::some_of;
use super::{Deck, Module};

pub struct Placed {
    pub name: String,
    pub piece: Piece,
    pub map: usize,
    pub at: Point,
    /// An index into `Position::decks`.
    pub deck: Option<usize>,
}

#[derive(Default)]
pub struct Position {
    /// For each map, its boards in play.
    pub boards: Vec<Vec<Choice>>,
    /// Those of one stack from the bottom up.
    pub pieces: Vec<Placed>,
    pub decks: Vec<Deck>,
    /// The name and the side of each player.
    pub roster: HashMap<Holder, (String, String)>,
    pub mask: Mask,
    /// What had to be guessed or left out, in plain words.
    pub notes: Vec<String>,
}

impl Module {
    /// Saves know a map by its name, or else by its number.
    fn map_named(&self, name: &str) -> Option<usize> {
        let numbered = || name.strip_prefix("Map")?.parse().ok();
        let named = self.maps.iter().position(|map| map.name == name);
        named
            .or_else(numbered)
            .filter(|index| *index < self.maps.len())
    }

    /// The module's index for each of a save's maps.
    pub fn maps_of(&self, board: &Board) -> Result<Vec<Option<usize>>, Fault> {
        let maps: Vec<_> = board.maps.iter().map(|name| self.map_named(name)).collect();
        if !maps.is_empty() && maps.iter().all(Option::is_none) {
            return Err(Fault::NotOfModule);
        }
        Ok(maps)
    }

    /// For each map, how far right and down those of these points lie that are on it.
    pub fn reach(&self, points: impl Iterator<Item = (usize, Point)>) -> Vec<Point> {
        let mut reach = vec![Point::default(); self.maps.len()];
        for (map, at) in points {
            reach[map] = reach[map].max(at);
        }
        reach
    }

    /// Where VASSAL would ask which board to use, a `wanted` one is taken, or else the first.
    pub fn boards(&self, saved: &HashMap<String, Vec<Choice>>, wanted: &[String]) -> Position {
        let mut position = Position::default();
        let saved: HashMap<_, _> = saved
            .iter()
            .map(|(map, boards)| (self.map_named(map), boards))
            .collect();
        let mut choose = |index: usize, map: &Map| {
            let known = |name: &String| map.boards.iter().any(|board| board.name == *name);
            let in_a_row =
                |names: Vec<&String>| (0..).zip(names).map(Choice::in_column).collect::<Vec<_>>();
            let choices = [
                saved
                    .get(&Some(index))
                    .map(|it| it.to_vec())
                    .unwrap_or_default(),
                in_a_row(wanted.iter().filter(|name| known(name)).collect()),
                map.usual.clone(),
            ];
            let mut choices = choices.into_iter();
            choices
                .find(|boards| boards.iter().any(|it| known(&it.board)))
                .unwrap_or_else(|| {
                    if map.boards.len() > 1 {
                        let (name, names) = (
                            some_of([&map.name]),
                            some_of(map.boards.iter().map(|it| &it.name)),
                        );
                        position.notes.push(format!(
                            "{name} has the first of its boards; --board chooses among {names}"
                        ));
                    }
                    in_a_row(map.boards.iter().take(1).map(|board| &board.name).collect())
                })
        };
        let own: Vec<_> = self
            .maps
            .iter()
            .enumerate()
            .map(|(index, map)| choose(index, map))
            .collect();
        let lent = |(index, map): (usize, &Map)| own[map.borrows.unwrap_or(index)].clone();
        position.boards = self.maps.iter().enumerate().map(lent).collect();
        position
    }

    pub fn layouts(&self, boards: &[Vec<Choice>], reach: &[Point]) -> Vec<Layout<'_>> {
        layouts(&self.maps, boards.iter().zip(reach.iter().copied()))
    }

    /// With its starting stacks and its decks.
    pub fn new_game(&self, boards: &[String]) -> Position {
        let mut position = self.boards(&HashMap::new(), boards);
        let reach = self.reach(self.stacks.iter().map(|it| (it.map, it.anchor.point)));
        let layouts = self.layouts(&position.boards, &reach);
        for stack in &self.stacks {
            let Some(at) = layouts[stack.map].find(&stack.anchor) else {
                continue;
            };
            let deck = stack.deck.as_ref().map(|_| position.decks.len());
            position.decks.extend(stack.deck.clone());
            position
                .pieces
                .extend(stack.slots.iter().map(|slot| Placed {
                    name: slot.name.clone(),
                    piece: slot.piece.clone(),
                    map: stack.map,
                    at,
                    deck,
                }));
        }
        position
    }

    /// The name of a piece from a save, which may have none but that of its slot.
    pub fn title(&self, piece: &Piece) -> String {
        piece.title(self.slot_names.get(&piece.slot).map_or("", String::as_str))
    }

    /// At the end of a replay that has followed the looks of its pieces.
    pub fn position(&self, replay: &Replay, boards: &[String]) -> Result<Position, Fault> {
        let board = &replay.board;
        let mut position = self.boards(&board.choices, boards);
        (position.roster, position.mask) = (replay.roster(), replay.ids.mask()?);
        let maps = self.maps_of(board)?;
        let (mut decks, mut lost) = (HashMap::new(), 0);
        for (thing, spot, pile) in board.in_order() {
            let (Some(piece), Some(map)) = (&thing.look, maps[spot.map]) else {
                lost += 1;
                continue;
            };
            let deck = pile.and_then(|pile| match &board.things[pile] {
                deck if deck.kind == Kind::Deck => Some(*decks.entry(pile).or_insert_with(|| {
                    position.decks.push(Deck {
                        name: deck.title.clone().unwrap_or_default(),
                        is_blind: deck.is_blind,
                    });
                    position.decks.len() - 1
                })),
                _ => None,
            });
            position.pieces.push(Placed {
                name: self.title(piece),
                piece: Piece::clone(piece),
                map,
                at: Point::new(spot.x, spot.y),
                deck,
            });
        }
        if lost > 0 {
            position.notes.push(format!(
                "Pieces on maps that this module lacks, which are left out: {lost}"
            ));
        }
        Ok(position)
    }
}
