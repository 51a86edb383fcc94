//! The pieces and markers of a position.

use super::reports;
use crate::play::{Marker, Piece, View};
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::command::ledger::blank_pad;

fn marks(field: Field<'_>, id: PieceId) -> Vec<String> {
    let own = &field.state[id];
    if own.at.is_none() {
        let arrives = field.setup.placement(id).and_then(|placed| placed.arrives);
        return vec![match own.arm {
            _ if own.expected => format!("arrives turn {}", arrives.unwrap_or(1)),
            _ if own.is_extension() => "rejoined".into(),
            Arm::Leader => "lost".into(),
            _ => "eliminated".into(),
        }];
    }
    let moving = field.state.phase == Phase::Movement && own.side == field.state.phasing;
    let marks = [
        (own.formation.is_marching(), own.formation.name()),
        (own.is_extension(), "extended line"),
        (own.mood != Mood::Normal, own.mood.name()),
        (field.is_wrecked(own.unit), "wrecked"),
        (own.low_ammo, "low ammo"),
        (
            own.part == 0 && field.state[own.unit].recovering.is_some(),
            "recovering",
        ),
        (moving && own.march.astray, "out of radius"),
        (moving && own.march.moved, "moved"),
        (own.fired, "fired"),
    ];
    marks
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, mark)| mark.into())
        .collect()
}

fn piece(field: Field<'_>, id: PieceId) -> Piece {
    let (own, unit) = (&field.state[id], field.unit(id));
    let (kind, values) = match own.arm {
        Arm::Infantry | Arm::Cavalry => {
            let level = if own.at.is_some() {
                field.level(id)
            } else {
                field.brigade_level(own.unit)
            };
            (
                own.arm.name(),
                format!(
                    "{}{}/{}",
                    level_name(level),
                    if unit.plus { "+" } else { "" },
                    unit.grade.name()
                ),
            )
        }
        Arm::Artillery => ("artillery", own.points.to_string()),
        Arm::Leader => ("leader", unit.rating.to_string()),
        Arm::Headquarters => ("", "HQ".into()),
        Arm::Wagon => ("", format!("{} ammo", own.points)),
        Arm::Train => ("", "train".into()),
    };
    let group = field
        .chain(field.command_of(id))
        .find(|command| field.echelon(*command) != Echelon::Single);
    Piece {
        id: field.id(id),
        name: Some(if own.part == 0 {
            unit.name.clone()
        } else {
            field.id(id)
        }),
        side: Some(field.setup.sides[own.side].clone()),
        at: own.at.map(|at| field.hex(at).into()),
        marks: marks(field, id),
        kind: kind.into(),
        group: group.map_or("", |command| field.title(command)).into(),
        values,
        facing: own
            .at
            .filter(|_| own.arm.fights())
            .map(|_| own.facing.degrees()),
        ..Piece::default()
    }
}

pub fn piece_called(field: Field<'_>, name: &str) -> Option<Piece> {
    let is_it = |id: &PieceId| name.starts_with(&field.unit(*id).id) && field.id(*id) == name;
    Some(piece(field, field.pieces().map(|(id, _)| id).find(is_it)?))
}

/// A private roll's faces are its result only under a blank pad.
pub fn caveat(field: Field<'_>, known: Known<'_>) -> Option<&'static str> {
    let Some(Frame::CommandRoll(roll)) = field.state.frames.last() else {
        return None;
    };
    let pad = known.get(field.state.armies[field.state.phasing].pad?);
    (roll.digits() > 0 && pad != Some(&blank_pad()))
        .then_some("these faces are not the result, since a sealed offset is added to each")
}

pub fn view(field: Field<'_>, known: Known<'_>) -> View {
    let (setup, victory) = (field.setup, &field.setup.victory);
    let markers = victory.objectives.iter().flat_map(|objective| {
        let [first, second] =
            Seat::BOTH.map(|side| format!("{} {}", setup.side_name(side), objective.worth[side]));
        objective.hexes.clone().map(move |at| Marker {
            kind: "objective".into(),
            at: field.hex(victory.hexes[at].0).into(),
            side: field
                .state
                .control
                .get(at)
                .copied()
                .flatten()
                .map(|side| setup.sides[side].clone()),
            text: format!("{} ({first}, {second})", objective.name),
        })
    });
    View {
        phase: match field.state.phase {
            Phase::Over => Phase::Over.name().into(),
            phase => format!("{} {}", setup.side_name(field.mover()), phase.name()),
        },
        pieces: field.pieces().map(|(id, _)| piece(field, id)).collect(),
        markers: markers.collect(),
        cups: Vec::new(),
        reports: reports::all(field, known),
    }
}
