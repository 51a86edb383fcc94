//! Makes an ordinary tabletop scenario of a module: its places, pieces, decks and dice.

mod names;
pub mod places;
pub mod replayed;
mod rolls;
mod sheet;
pub mod start;

use std::collections::{BTreeMap, HashSet};

use adjutant_core::kit::names::same;
use adjutant_core::limits::SCENARIO_BYTES;
use adjutant_core::scenario::{MANIFEST, Source};
use names::Names;
pub use names::{quoted, shortened, tidy};
use places::{Arrangement, Frame, MOST_ZOOM, Places};
use serde::{Deserialize, Serialize};
use sheet::Sheet;

use super::Fault;
use super::board::Choice;
use super::face::{self, Faces, Pose, mark_words};
use super::mask::Mask;
use super::module::grid::Point;
use super::module::map::MAIN_MAP;
use super::module::skipped::some_of;
use super::module::{Identity, Module};
use super::piece::{Part, Piece};

/// Names the module. No rule reads this file or the next.
const IDENTITY: &str = "module.toml";
const LOOKS: &str = "looks.toml";
/// What modules call the property that says whose a piece is.
const OWNERS: [&str; 9] = [
    "side",
    "owner",
    "player",
    "army",
    "nation",
    "nationality",
    "faction",
    "power",
    "team",
];
/// The width of a drawn counter, in board units.
const COUNTER: i32 = 60;

/// What a game says of its module.
#[derive(Debug, Serialize, Deserialize)]
pub struct Wanted {
    #[serde(flatten)]
    pub module: Identity,
    /// The number of the module's set-up from which the game began; `None` for any other start.
    pub setup: Option<usize>,
}

impl Wanted {
    pub fn of(source: &Source) -> Option<Wanted> {
        let mut wanted: Wanted = source.toml(IDENTITY).ok()?;
        // The other player wrote these.
        let Identity { name, version, .. } = &mut wanted.module;
        (*name, *version) = (tidy(name, "a module"), tidy(version, ""));
        Some(wanted)
    }
}

/// How a game's maps and pieces are drawn by whoever has its module.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Looks {
    pub arrangement: Arrangement,
    /// The face of each piece and supply that is not hidden, by its id.
    pub pieces: BTreeMap<String, usize>,
    pub cards: BTreeMap<String, usize>,
    /// The back of each piece that starts hidden.
    pub backs: BTreeMap<String, String>,
    pub faces: Faces,
}

impl Looks {
    pub fn of(source: &Source) -> Option<Looks> {
        source.toml(LOOKS).ok()
    }
}

struct Table<'a> {
    module: &'a Module,
    mask: &'a Mask,
    /// What the module itself calls its pieces, which is no secret even if a password is in it.
    own_names: HashSet<&'a str>,
    sides: [String; 2],
    places: Places<'a>,
    looks: Looks,
    ids: Names,
    /// The name and the face of each piece and supply.
    listed: HashSet<(String, usize)>,
    pieces: Sheet,
    cups: Sheet,
    notes: Vec<String>,
}

/// A row of `pieces.csv`.
#[derive(Default)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    side: Option<usize>,
    spot: Option<(Option<String>, Point)>,
    group: &'a str,
    is_supply: bool,
    piece: Option<&'a Piece>,
}

/// So that drawn counters are no larger than the module's own.
fn zoom(module: &Module) -> i32 {
    let pictures = module
        .slots()
        .filter_map(|slot| module.pictures.find(&slot.piece.picture));
    let mut widths: Vec<i32> = pictures.map(|picture| picture.size.width).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(COUNTER);
    ((COUNTER + usual / 2) / usual).clamp(1, MOST_ZOOM)
}

/// `reach` is how far right and down the pieces of each map lie.
fn arrange(module: &Module, boards: &[Vec<Choice>], reach: &[Point]) -> Arrangement {
    let layouts = module.layouts(boards, reach);
    let rank = |map: &usize| {
        let layout = &layouts[*map];
        let area = i64::from(layout.size.width) * i64::from(layout.size.height);
        (
            layout.map.private_to.is_none(),
            layout.map.name == MAIN_MAP,
            layout.places.len(),
            area,
        )
    };
    let frame = |(boards, reach): (&Vec<Choice>, &Point)| Frame {
        boards: boards.clone(),
        reach: *reach,
    };
    Arrangement {
        zoom: zoom(module),
        main: (0..layouts.len()).rev().max_by_key(rank).unwrap_or(0),
        maps: boards.iter().zip(reach).map(frame).collect(),
    }
}

/// The one of two sides that these names hold, if they hold just one.
fn only_side<'n>(
    sides: &[String; 2],
    names: impl Iterator<Item = &'n String> + Clone,
) -> Option<usize> {
    match sides
        .each_ref()
        .map(|side| names.clone().any(|name| same(name, side)))
    {
        [true, false] => Some(0),
        [false, true] => Some(1),
        _ => None,
    }
}

impl<'a> Table<'a> {
    fn new(
        module: &'a Module,
        mask: &'a Mask,
        sides: [String; 2],
        arrangement: Arrangement,
    ) -> Self {
        Table {
            module,
            mask,
            own_names: module.slots().map(|slot| slot.name.as_str()).collect(),
            sides,
            places: Places::new(&module.maps, &arrangement),
            looks: Looks {
                arrangement,
                ..Looks::default()
            },
            ids: Names::default(),
            listed: HashSet::new(),
            pieces: Sheet::new(
                "pieces.csv",
                "id,name,side,at,x,y,count,group,front,back,flipped,facing,marks",
            ),
            cups: Sheet::new("cups.csv", "cup,chit,count"),
            notes: Vec::new(),
        }
    }

    fn public(&self, name: &str, otherwise: &str) -> String {
        match self.own_names.contains(name) {
            true => tidy(name, otherwise),
            false => tidy(&self.mask.over(name), otherwise),
        }
    }

    fn face(&mut self, piece: &Piece) -> usize {
        self.looks
            .faces
            .add(piece, |text| self.mask.over(text).into())
    }

    /// A module has no word for whose a piece is, but most give it a property such as `Side`.
    fn side(&self, piece: &Piece) -> Option<usize> {
        let is_owner = |name: &&String| OWNERS.iter().any(|owner| same(owner, name));
        piece.parts().rev().find_map(|part| match part {
            Part::Restricted(sides) => only_side(&self.sides, sides.iter()),
            Part::Properties(names, values) => {
                let named = names.iter().zip(values.iter());
                let owners = named.filter(|(name, _)| is_owner(name));
                only_side(&self.sides, owners.map(|(_, value)| value))
            }
            _ => None,
        })
    }

    fn write(&mut self, row: Row<'_>) {
        let pose = row
            .piece
            .map(|piece| public_pose(Pose::of(piece), self.mask))
            .unwrap_or_default();
        let [front, back] = row
            .piece
            .map(face::sides)
            .unwrap_or_default()
            .map(|side| self.public(&side, ""));
        let (at, x, y) = match row.spot {
            Some((place, point)) => (
                place.unwrap_or_default(),
                point.x.to_string(),
                point.y.to_string(),
            ),
            None => Default::default(),
        };
        let facing = Some(pose.facing)
            .filter(|it| *it != 0)
            .map(|it| it.to_string());
        self.pieces.row(&[
            if row.id == row.name { "" } else { row.id },
            row.name,
            row.side.map_or("", |side| &self.sides[side]),
            &at,
            &x,
            &y,
            if row.is_supply { "any" } else { "" },
            row.group,
            &front,
            &back,
            if pose.flipped { "yes" } else { "" },
            &facing.unwrap_or_default(),
            &pose.marks.join(", "),
        ]);
    }

    /// One that all may see. Returns its id.
    fn add_piece(&mut self, name: &str, piece: &Piece, at: Option<(usize, Point)>) -> String {
        let (name, face) = (self.public(name, "piece"), self.face(piece));
        let id = self.ids.take(&name, &[]);
        let spot = at.map(|(map, at)| self.places.spot(map, at));
        let side = self.side(piece);
        self.write(Row {
            id: &id,
            name: &name,
            side,
            spot,
            piece: Some(piece),
            ..Row::default()
        });
        self.looks.pieces.insert(id.clone(), face);
        self.listed.insert((name, face));
        id
    }

    /// A piece in play needs no supply, since `place another` copies it.
    fn add_palette(&mut self) {
        for (group, slot) in &self.module.palette {
            let (name, face) = (tidy(&slot.name, "piece"), self.face(&slot.piece));
            if !self.listed.insert((name.clone(), face)) {
                continue;
            }
            let id = self.ids.take(&name, &[group]);
            let side = self
                .side(&slot.piece)
                .or_else(|| only_side(&self.sides, [group].into_iter()));
            let (group, piece) = (&tidy(group, ""), Some(&slot.piece));
            self.write(Row {
                id: &id,
                name: &id,
                side,
                group,
                is_supply: true,
                piece,
                spot: None,
            });
            self.looks.pieces.insert(id, face);
        }
    }

    /// The scenario, and what was left out of it. `start` names the set-up, and may give its number.
    fn finish(mut self, start: &str, setup: Option<usize>) -> Result<(Source, Vec<String>), Fault> {
        self.add_palette();
        let identity = &self.module.identity;
        let ([rolls, dice], lost) = rolls::sheets(&self.module.buttons);
        if !lost.is_empty() {
            self.notes.push(format!(
                "Dice buttons past a tabletop's limits: {}",
                some_of(lost)
            ));
        }
        if self.places.left_out > 0 {
            self.notes.push(format!(
                "Locations past a tabletop's limit of places: {}",
                self.places.left_out
            ));
        }
        let [places, labels, lines] = self.board();
        let sheets = [self.pieces, self.cups, places, labels, lines, rolls, dice];
        let mut files: Vec<_> = sheets.into_iter().filter_map(Sheet::into_file).collect();
        let name = tidy(&identity.name, "A VASSAL game");
        let manifest = Manifest {
            id: "vassal",
            title: format!("{name}, {}", tidy(start, "from VASSAL")),
            summary: format!("From the VASSAL module {identity}"),
            rules: "tabletop",
            sides: &self.sides,
        };
        files.push((MANIFEST.into(), written(&manifest)?));
        files.push((
            IDENTITY.into(),
            written(&Wanted {
                module: identity.clone(),
                setup,
            })?,
        ));
        let mut looks = written(&self.looks)?;
        if looks.len() + files.iter().map(|(_, text)| text.len()).sum::<usize>() > SCENARIO_BYTES {
            // Faces are then found in the module, by the names of the pieces.
            let Looks {
                arrangement, backs, ..
            } = self.looks;
            looks = written(&Looks {
                arrangement,
                backs,
                ..Looks::default()
            })?;
        }
        files.push((LOOKS.into(), looks));
        let source = Source::new(files).map_err(|error| Fault::Refused(error.cause))?;
        Ok((source, self.notes))
    }

    /// What a player without the module sees: the places, and each map as a named outline.
    fn board(&self) -> [Sheet; 3] {
        let mut places = Sheet::new("places.csv", "name,x,y");
        for (name, at) in &self.places.listed {
            places.row(&[name, &at.x.to_string(), &at.y.to_string()]);
        }
        let mut labels = Sheet::new("labels.csv", "text,x,y");
        let mut lines = Sheet::new("lines.csv", "kind,points");
        for (
            name,
            Point { x, y },
            Point {
                x: right,
                y: bottom,
            },
        ) in self.places.outlines()
        {
            labels.row(&[
                &tidy(name, "Map"),
                &((x + right) / 2).to_string(),
                &(y - COUNTER / 2).to_string(),
            ]);
            lines.row(&[
                "edge",
                &format!("{x},{y} {right},{y} {right},{bottom} {x},{bottom} {x},{y}"),
            ]);
        }
        [places, labels, lines]
    }
}

#[derive(Serialize)]
struct Manifest<'a> {
    id: &'a str,
    title: String,
    summary: String,
    rules: &'a str,
    sides: &'a [String; 2],
}

fn written(value: &impl Serialize) -> Result<String, Fault> {
    toml::to_string(value).map_err(|error| Fault::Refused(error.to_string()))
}

/// With its marks as the tabletop keeps them, and no player id in a label.
pub fn public_pose(mut pose: Pose, mask: &Mask) -> Pose {
    for mark in &mut pose.marks {
        if let Some((part, words)) = mark.split_once(": ") {
            *mark = format!("{part}: {}", mark_words(&mask.over(words))).to_lowercase();
        }
    }
    pose
}
