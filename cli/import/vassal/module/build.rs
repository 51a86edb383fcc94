//! Reads the components of a `buildFile` into a `Module`.

use std::collections::BTreeSet;

use super::super::board::Choice;
use super::super::chat::plain;
use super::super::piece::Part;
use super::super::table::tidy;
use super::button::Button;
use super::files::Files;
use super::grid::{Grid, Point, Size};
use super::limits::{GRID_POINTS, MAPS, PIXELS};
use super::map::{Anchor, Board, Map};
use super::picture::Pictures;
use super::skipped::{self, some_of};
use super::slots::{SLOTS, Slots};
use super::xml::Node;
use super::{Deck, Fault, Identity, Module, NEW_GAME, Setup, Stack};

/// A module's own classes extend these, and keep their attribute.
fn is_map(node: &Node) -> bool {
    ["Map", "WidgetMap", "PrivateMap", "PlayerHand"].contains(&node.tag()) || node.has("mapName")
}

fn pixels(node: &Node, name: &str, usual: i32) -> i32 {
    node.number(name, usual).clamp(0, PIXELS)
}

pub fn read(root: &Node, files: &Files, pictures: Pictures) -> Result<Module, Fault> {
    if !["GameModule", "BasicModule"].contains(&root.tag()) {
        return Err(match root.tag() {
            "ModuleExtension" => Fault::Extension,
            _ => Fault::NoModule,
        });
    }
    let rosters = root.tagged(&["PlayerRoster"]).into_iter();
    let sides = rosters
        .flat_map(|roster| roster.tagged(&["entry"]))
        .map(|entry| plain(&entry.text));
    let mut module = Module {
        identity: Identity {
            name: tidy(&plain(root.get("name")), "A module"),
            version: tidy(&plain(root.get("version")), ""),
            hash: String::new(),
        },
        sides: sides.filter(|side| !side.is_empty()).collect(),
        skipped: skipped::list(root),
        pictures,
        ..Module::default()
    };
    let mut slots = Slots::new(root);
    module.read_maps(root, &mut slots)?;
    for window in root.find(|node| node.tag().ends_with("PieceWindow")) {
        module.read_palette(window, "", &mut slots)?;
    }
    let mut lost = Vec::new();
    module.read_setups(root, "", files, &mut lost);
    if module.setups.is_empty() {
        module.setups.push(Setup {
            name: NEW_GAME.into(),
            menu: String::new(),
            file: None,
        });
    }
    if !lost.is_empty() {
        module.skipped.push(format!(
            "Set-ups whose files are missing: {}",
            some_of(lost)
        ));
    }
    let buttons = root.tagged(&["DiceButton", "SpecialDiceButton"]);
    module.buttons = buttons
        .iter()
        .filter_map(|node| Button::read(node))
        .collect();
    module.skip(
        buttons.len() - module.buttons.len(),
        "Dice buttons with no dice, or too many sides",
    );
    module.skip(
        slots.unreadable,
        "Pieces of a kind that the module's own code makes",
    );
    let boards = module.maps.iter().flat_map(|map| &map.boards);
    let computed = boards
        .filter_map(|board| board.grid.as_ref())
        .map(Grid::computed_names)
        .sum();
    module.skip(
        computed,
        "Zones and grids whose names follow an expression, and are named plainly here",
    );
    module.slot_names = slots.names;
    module.missing = module.missing_pictures();
    Ok(module)
}

impl Module {
    fn skip(&mut self, count: usize, what: &str) {
        if count > 0 {
            self.skipped.push(format!("{what}: {count}"));
        }
    }

    fn read_maps(&mut self, root: &Node, slots: &mut Slots) -> Result<(), Fault> {
        let nodes = root.find(is_map);
        if nodes.len() > MAPS {
            return Err(Fault::Limit(MAPS, "maps"));
        }
        for (index, node) in nodes.iter().enumerate() {
            let is_private = node.has("side") && !node.flag("visible", false);
            let lender = Some(node.get("useBoards")).filter(|name| !name.is_empty());
            let mut map = Map {
                name: node.get("mapName").into(),
                margin: Point::new(pixels(node, "edgeWidth", 0), pixels(node, "edgeHeight", 0)),
                borrows: nodes
                    .iter()
                    .position(|other| Some(other.get("mapName")) == lender),
                private_to: is_private.then(|| node.get("side").split(',').map(plain).collect()),
                ..Map::default()
            };
            for picker in node.find(|node| node.tag().ends_with("BoardPicker")) {
                for board in picker.tagged(&["Board"]) {
                    map.boards.push(self.board(board)?);
                }
                let setup = picker.tagged(&["setup"]).pop();
                let chosen = setup.and_then(|setup| setup.text.split_once('\t'));
                map.usual = chosen
                    .map(|(_, boards)| Choice::list(boards))
                    .unwrap_or_default();
            }
            for pile in node.tagged(&["SetupStack", "DrawPile"]) {
                let anchor = Anchor {
                    board: pile.get("owningBoard").replace("<any>", ""),
                    point: Point::new(pile.number("x", 0), pile.number("y", 0)),
                    location: pile
                        .flag("useGridLocation", false)
                        .then(|| pile.get("location").into()),
                };
                let is_deck = pile.tag() == "DrawPile";
                if is_deck {
                    map.decks.push((pile.get("name").into(), anchor.clone()));
                }
                let face_up = ["Never", "MenuDefaultUp"].contains(&pile.get("faceDown"));
                let deck = is_deck.then(|| Deck {
                    name: plain(pile.get("name")),
                    is_blind: !face_up
                        || pile.get("shuffle") == "Always" && !pile.flag("allowSelect", false),
                });
                self.stacks.push(Stack {
                    map: index,
                    anchor,
                    deck,
                    slots: slots.below(pile)?,
                });
            }
            self.maps.push(map);
        }
        Ok(())
    }

    fn board(&self, node: &Node) -> Result<Board, Fault> {
        let grid = Grid::within(node);
        if grid
            .as_ref()
            .is_some_and(|grid| grid.points().len() > GRID_POINTS)
        {
            return Err(Fault::Limit(
                GRID_POINTS,
                "regions and corners of zones on one board",
            ));
        }
        let picture = node.get("image");
        let size = match picture {
            "" => Some(Size {
                width: pixels(node, "width", 500),
                height: pixels(node, "height", 500),
            }),
            name => self.pictures.find(name).map(|picture| picture.size),
        };
        Ok(Board {
            name: node.get("name").into(),
            picture: picture.into(),
            size,
            grid,
        })
    }

    /// A piece's group is the name of the panel or list that holds it.
    fn read_palette(&mut self, node: &Node, group: &str, slots: &mut Slots) -> Result<(), Fault> {
        for child in node.children.iter().filter(|child| !is_map(child)) {
            if SLOTS.contains(&child.tag()) {
                self.palette
                    .extend(slots.read(child)?.map(|slot| (group.into(), slot)));
            } else {
                let own: String = plain(child.get("entryName")).chars().take(100).collect();
                self.read_palette(child, if own.is_empty() { group } else { &own }, slots)?;
            }
        }
        Ok(())
    }

    fn read_setups(&mut self, node: &Node, menu: &str, files: &Files, lost: &mut Vec<String>) {
        for setup in node.tagged(&["PredefinedSetup"]) {
            let name: String = plain(setup.get("name")).chars().take(200).collect();
            let file = Some(setup.get("file"))
                .filter(|file| setup.flag("useFile", true) && !file.is_empty());
            if setup.flag("isMenu", false) {
                self.read_setups(setup, &name, files, lost);
            } else if file.is_some_and(|file| files.size(file).is_none()) {
                lost.push(name);
            } else {
                self.setups.push(Setup {
                    name,
                    menu: menu.into(),
                    file: file.map(String::from),
                });
            }
        }
    }

    fn missing_pictures(&self) -> Vec<String> {
        let boards = self.maps.iter().flat_map(|map| &map.boards);
        let mut named: BTreeSet<&str> = boards.map(|board| board.picture.as_str()).collect();
        // Pieces share the layers of their prototypes.
        let mut seen = std::collections::HashSet::new();
        for piece in self.slots().map(|slot| &slot.piece) {
            named.insert(&piece.picture);
            for part in piece.parts() {
                match part {
                    Part::Layer(layer, _) if seen.insert(std::sync::Arc::as_ptr(layer)) => {
                        named.extend(layer.levels.iter().map(|level| level.picture.as_str()));
                    }
                    Part::Mask(mask, _) => _ = named.insert(&mask.back),
                    _ => {}
                }
            }
        }
        let missing = named
            .into_iter()
            .filter(|name| !name.trim().is_empty() && self.pictures.find(name).is_none());
        missing.map(plain).collect()
    }
}
