//! The position, as one viewer may see it.

use crate::play::{Cup, Marker, Piece, Report, View};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::side_id;
use crate::rules::guns::state::Block;
use crate::rules::guns::steps::{objectives, reinforcement, seals, turn};

pub fn view(field: Field<'_>, known: Known<'_>) -> View {
    let blocks = BlockId::all(&field.state.blocks);
    View {
        phase: phase(field.state),
        pieces: blocks.map(|id| piece(field, known, id)).collect(),
        markers: markers(field, known),
        cups: Seat::BOTH
            .into_iter()
            .flat_map(|seat| cups(field, known, seat))
            .collect(),
        reports: vec![
            armies(field.state),
            objective_report(field),
            positions(field),
            reinforcements(field),
        ],
    }
}

fn phase(state: &State) -> String {
    let active = side_name(state.action.seat);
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
    let phase = state.frames.iter().rev().find_map(named);
    phase.unwrap_or_else(|| "Game over".into())
}

fn marks(state: &State, id: BlockId, block: &Block) -> Vec<&'static str> {
    let mut attackers = state
        .attack
        .thrusts
        .iter()
        .flat_map(|thrust| &thrust.blocks);
    let condition = match block.place {
        Place::Waiting => return vec!["waiting"],
        Place::Eliminated => return vec!["eliminated"],
        Place::Beaten(_) => Some("beaten"),
        _ if attackers.any(|attacker| *attacker == id) => Some("attacking"),
        _ => (block.moved != Moved::NOT).then_some("moved"),
    };
    condition
        .into_iter()
        .chain(block.face.map(|_| "revealed"))
        .collect()
}

fn piece(field: Field<'_>, known: Known<'_>, id: BlockId) -> Piece {
    let block = &field.state.blocks[id];
    let face = block
        .seen(field.setup, known)
        .map(|face| &field.setup.faces[face]);
    let reduced = face.filter(|face| face.reduced).map(|_| "reduced");
    Piece {
        id: block.name(),
        name: face.map(|face| face.name.clone()),
        side: Some(side_id(block.seat).into()),
        at: block
            .stand()
            .map(|stand| field.setup.map.name(stand.at).into()),
        marks: marks(field.state, id, block)
            .into_iter()
            .chain(reduced)
            .map(Into::into)
            .collect(),
        kind: "block".into(),
        group: face
            .map(|face| field.setup.commands[face.command].name.clone())
            .unwrap_or_default(),
        values: face
            .map(|face| face.strength.to_string())
            .unwrap_or_default(),
        facing: block
            .stand()
            .map(|stand| field.setup.map.front(stand).degrees),
        ..Piece::default()
    }
}

fn token(setup: &Setup, known: Known<'_>, token: &Token) -> String {
    match token.seen(setup, known) {
        Some(kind) => format!("{} {}", token.id, seals::describe_kind(setup, kind)),
        None => token.id.to_string(),
    }
}

fn markers(field: Field<'_>, known: Known<'_>) -> Vec<Marker> {
    let map = &field.setup.map;
    let marker = |kind: &str, at, seat: Option<Seat>, text| Marker {
        kind: kind.into(),
        at: map.name(at).into(),
        side: seat.map(|seat| side_id(seat).into()),
        text,
    };
    let objectives = field.state.objectives.iter().zip(&field.setup.objectives);
    let objectives = objectives.map(|(objective, spec)| {
        marker(
            "objective",
            objective.at,
            Some(objective.holder),
            spec.name.clone(),
        )
    });
    let works = field.state.field_works.iter().map(|works| {
        marker(
            "works",
            works.at,
            None,
            format!("field works facing {}", map.compass(*works)),
        )
    });
    let guns = field.state.attack.guns.iter().filter_map(|gun| {
        let text = token(field.setup, known, field.state.token(gun.seat, gun.token)?);
        Some(marker("artillery", gun.at, Some(gun.seat), text))
    });
    objectives.chain(works).chain(guns).collect()
}

fn cups(field: Field<'_>, known: Known<'_>, seat: Seat) -> [Cup; 2] {
    let army = &field.state.armies[seat];
    [("tray", &army.tray), ("used tokens", &army.used)].map(|(name, tokens)| Cup {
        name: format!("{} {name}", side_name(seat)),
        items: tokens
            .iter()
            .map(|each| token(field.setup, known, each))
            .collect(),
    })
}

fn armies(state: &State) -> Report {
    let row = |seat| {
        let army = &state.armies[seat];
        [
            side_name(seat).into(),
            objectives::held_by(state, seat).to_string(),
            army.orders.name().into(),
            if seat == state.first {
                "first"
            } else {
                "second"
            }
            .into(),
            state.in_play(seat).to_string(),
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

fn objective_report(field: Field<'_>) -> Report {
    let objectives = field.setup.objectives.iter().zip(&field.state.objectives);
    let rows = objectives.map(|(spec, objective)| {
        [
            spec.name.clone(),
            field.setup.map.describe(objective.at),
            side_name(objective.holder).into(),
        ]
    });
    Report::new("Objectives", ["objective", "position", "held by"], rows)
}

/// What the ground gives a block that stands so.
pub fn features(field: Field<'_>, stand: Stand) -> Vec<String> {
    let front = field.setup.map.front(stand);
    let features = [
        (front.ridge > 0, format!("ridge {}", front.ridge)),
        (front.slope, "slope".into()),
        (
            field.setup.map.fully_obstructed(stand.at),
            "fully obstructed".into(),
        ),
        (
            field.state.field_works.contains(&stand),
            "field works".into(),
        ),
    ];
    features
        .into_iter()
        .filter_map(|(has, text)| has.then_some(text))
        .collect()
}

fn positions(field: Field<'_>) -> Report {
    let stands = Seat::BOTH
        .into_iter()
        .flat_map(|seat| field.state.stands_of(seat));
    let rows = stands.map(|stand| {
        [
            field.setup.map.describe(stand.at),
            field
                .state
                .names(&field.state.stack(stand.at).collect::<Vec<_>>()),
            field.setup.map.compass(stand).into(),
            features(field, stand).join(", "),
        ]
    });
    Report::new(
        "Positions",
        ["position", "blocks", "facing", "ground"],
        rows,
    )
}

fn reinforcements(field: Field<'_>) -> Report {
    let awaited = CommandId::all(&field.setup.commands)
        .filter(|id| !reinforcement::has_arrived(field.state, *id));
    let rows = awaited.filter_map(|id| {
        let command = &field.setup.commands[id];
        let (day, hour) = command.earliest;
        let when = match field.state.arrival(id).is_some() {
            true => "received".into(),
            false => format!(
                "not before {} {}",
                field.setup.days[day].name,
                turn::clock(hour)
            ),
        };
        let road = &field.setup.map.roads[command.road?];
        let entry = format!(
            "{} ({})",
            road.name,
            field.setup.map.name(road.positions[0])
        );
        Some([
            command.name.clone(),
            side_name(command.seat).into(),
            entry,
            when,
        ])
    });
    Report::new(
        "Reinforcements",
        ["command", "side", "entry", "arrival"],
        rows,
    )
}
