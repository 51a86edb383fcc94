//! The board and the position, as one viewer may see them.

use crate::Seat;
use crate::play::{Area, Board, Cup, Known, Layout, Line, Marker, Piece, Place, Report, View};
use crate::rules::guns::setup::ids::{BlockId, CommandId};
use crate::rules::guns::setup::{Position, Setup, Stand, side, side_id};
use crate::rules::guns::state::{Battle, Block, Moved, Place as Where, Token};
use crate::rules::guns::steps::{Frame, objectives, reinforcement, seals, turn};

const CREDIT: &str =
    "Stand-in board. Roads, streams and places © OpenStreetMap contributors (ODbL 1.0).";

pub fn board(setup: &Setup) -> Board {
    let map = &setup.map;
    let place = |position: &Position| {
        let [a, b] = position
            .fronts
            .each_ref()
            .map(|front| &map.areas[front.area]);
        Place {
            name: position.name.clone(),
            centre: position.centre,
            terrain: if a.obstructed && b.obstructed {
                a.terrain
            } else {
                "clear"
            }
            .into(),
            level: a.level.max(b.level),
        }
    };
    let areas = map.areas.iter().map(|area| Area {
        terrain: area.terrain.into(),
        level: area.level,
        outline: area.outline.clone(),
    });
    let edges = map.positions.iter().map(|position| Line {
        kind: "edge".into(),
        name: position.name.clone(),
        points: position.ends.to_vec(),
    });
    Board {
        layout: Layout::Free,
        places: map.positions.iter().map(place).collect(),
        areas: areas.collect(),
        lines: edges.chain(map.lines.iter().cloned()).collect(),
        labels: map.labels.clone(),
        credit: CREDIT.into(),
        ..Board::default()
    }
}

pub fn view(setup: &Setup, battle: &Battle, known: Known<'_>) -> View {
    let blocks = BlockId::all(&battle.blocks);
    View {
        phase: phase(battle),
        pieces: blocks.map(|id| piece(setup, battle, known, id)).collect(),
        markers: markers(setup, battle, known),
        cups: Seat::BOTH
            .into_iter()
            .flat_map(|seat| cups(setup, battle, known, seat))
            .collect(),
        reports: vec![
            armies(battle),
            objective_report(setup, battle),
            positions(setup, battle),
            reinforcements(setup, battle),
        ],
    }
}

fn phase(battle: &Battle) -> String {
    let active = side(battle.action.seat);
    let named = |frame: &Frame| {
        Some(match frame {
            Frame::Duration => turn::RULE.into(),
            Frame::Moves | Frame::Return { .. } | Frame::ActionPhase(_) => {
                format!("{active} Action Phase")
            }
            Frame::EndOfAttack => format!("{active} Attack"),
            Frame::EndOfTurn => "Objectives Phase".into(),
            _ => return None,
        })
    };
    let phase = battle.frames.iter().rev().find_map(named);
    phase.unwrap_or_else(|| "Game over".into())
}

fn marks(battle: &Battle, id: BlockId, block: &Block) -> Vec<&'static str> {
    let mut attackers = battle
        .attack
        .thrusts
        .iter()
        .flat_map(|thrust| &thrust.blocks);
    let state = match block.place {
        Where::Waiting => return vec!["waiting"],
        Where::Eliminated => return vec!["eliminated"],
        Where::Beaten(_) => Some("beaten"),
        _ if attackers.any(|attacker| *attacker == id) => Some("attacking"),
        _ => (block.moved != Moved::NOT).then_some("moved"),
    };
    state
        .into_iter()
        .chain(block.face.map(|_| "revealed"))
        .collect()
}

fn piece(setup: &Setup, battle: &Battle, known: Known<'_>, id: BlockId) -> Piece {
    let block = &battle.blocks[id];
    let face = block.seen(setup, known).map(|face| &setup.faces[face]);
    let reduced = face.filter(|face| face.reduced).map(|_| "reduced");
    Piece {
        id: block.name(),
        name: face.map(|face| face.name.clone()),
        side: Some(side_id(block.seat).into()),
        at: block.stand().map(|stand| setup.map.name(stand.at).into()),
        marks: marks(battle, id, block)
            .into_iter()
            .chain(reduced)
            .map(Into::into)
            .collect(),
        kind: "block".into(),
        group: face
            .map(|face| setup.commands[face.command].name.clone())
            .unwrap_or_default(),
        values: face
            .map(|face| face.strength.to_string())
            .unwrap_or_default(),
        facing: block.stand().map(|stand| setup.map.front(stand).degrees),
        ..Piece::default()
    }
}

fn token(setup: &Setup, known: Known<'_>, token: &Token) -> String {
    match token.seen(setup, known) {
        Some(kind) => format!("{} {}", token.id, seals::describe_kind(setup, kind)),
        None => token.id.to_string(),
    }
}

fn markers(setup: &Setup, battle: &Battle, known: Known<'_>) -> Vec<Marker> {
    let map = &setup.map;
    let marker = |kind: &str, at, seat: Option<Seat>, text| Marker {
        kind: kind.into(),
        at: map.name(at).into(),
        side: seat.map(|seat| side_id(seat).into()),
        text,
    };
    let objectives = battle.objectives.iter().zip(&setup.objectives);
    let objectives = objectives.map(|(objective, (name, _))| {
        marker(
            "objective",
            objective.at,
            Some(objective.holder),
            name.clone(),
        )
    });
    let works = battle.field_works.iter().map(|works| {
        marker(
            "works",
            works.at,
            None,
            format!("field works facing {}", map.compass(*works)),
        )
    });
    let guns = battle.attack.guns.iter().filter_map(|gun| {
        let text = token(setup, known, battle.token(gun.seat, gun.token)?);
        Some(marker("artillery", gun.at, Some(gun.seat), text))
    });
    objectives.chain(works).chain(guns).collect()
}

fn cups(setup: &Setup, battle: &Battle, known: Known<'_>, seat: Seat) -> [Cup; 2] {
    let army = &battle.armies[seat];
    [("tray", &army.tray), ("used tokens", &army.used)].map(|(name, tokens)| Cup {
        name: format!("{} {name}", side(seat)),
        items: tokens
            .iter()
            .map(|each| token(setup, known, each))
            .collect(),
    })
}

fn armies(battle: &Battle) -> Report {
    let row = |seat| {
        let army = &battle.armies[seat];
        let in_play = battle
            .blocks_of(seat)
            .filter(|(_, block)| block.stand().is_some());
        [
            side(seat).into(),
            objectives::held_by(battle, seat).to_string(),
            army.orders.name().into(),
            if seat == battle.first {
                "first"
            } else {
                "second"
            }
            .into(),
            in_play.count().to_string(),
            army.reductions.to_string(),
        ]
    };
    let columns = [
        "side",
        "objectives",
        "orders",
        "player",
        "blocks",
        "reductions",
    ];
    Report::new("Armies", columns, Seat::BOTH.map(row))
}

fn objective_report(setup: &Setup, battle: &Battle) -> Report {
    let objectives = setup.objectives.iter().zip(&battle.objectives);
    let rows = objectives.map(|((name, _), objective)| {
        [
            name.clone(),
            setup.map.describe(objective.at),
            side(objective.holder).into(),
        ]
    });
    Report::new("Objectives", ["objective", "position", "held by"], rows)
}

/// What the ground gives a block that stands so.
pub fn features(setup: &Setup, battle: &Battle, stand: Stand) -> Vec<String> {
    let front = setup.map.front(stand);
    let features = [
        (front.ridge > 0, format!("ridge {}", front.ridge)),
        (front.slope, "slope".into()),
        (
            setup.map.fully_obstructed(stand.at),
            "fully obstructed".into(),
        ),
        (battle.field_works.contains(&stand), "field works".into()),
    ];
    features
        .into_iter()
        .filter_map(|(has, text)| has.then_some(text))
        .collect()
}

fn positions(setup: &Setup, battle: &Battle) -> Report {
    let stands = Seat::BOTH
        .into_iter()
        .flat_map(|seat| battle.stands_of(seat));
    let rows = stands.map(|stand| {
        [
            setup.map.describe(stand.at),
            battle.names(&battle.stack(stand.at).collect::<Vec<_>>()),
            setup.map.compass(stand).into(),
            features(setup, battle, stand).join(", "),
        ]
    });
    Report::new(
        "Positions",
        ["position", "blocks", "facing", "ground"],
        rows,
    )
}

fn reinforcements(setup: &Setup, battle: &Battle) -> Report {
    let awaited =
        CommandId::all(&setup.commands).filter(|id| !reinforcement::has_arrived(battle, *id));
    let rows = awaited.filter_map(|id| {
        let command = &setup.commands[id];
        let (day, hour) = command.earliest;
        let when = match battle.received.iter().any(|arrival| arrival.command == id) {
            true => "received".into(),
            false => format!("not before {} {}", setup.days[day].name, turn::clock(hour)),
        };
        let road = &setup.map.roads[command.road?];
        let entry = format!("{} ({})", road.name, setup.map.name(road.positions[0]));
        Some([command.name.clone(), side(command.seat).into(), entry, when])
    });
    Report::new(
        "Reinforcements",
        ["command", "side", "entry", "arrival"],
        rows,
    )
}
