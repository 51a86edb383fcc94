//! The pieces and markers of a position.

use super::reports;
use crate::play::{Known, Marker, Piece, View};
use crate::rules::cwb::field::Battle;
use crate::rules::cwb::setup::forces::Echelon;
use crate::rules::cwb::setup::terms::*;

fn marks(battle: Battle<'_>, id: PieceId) -> Vec<String> {
    let own = &battle.state[id];
    if own.at.is_none() {
        let arrives = battle.setup.placement(id).and_then(|placed| placed.arrives);
        return vec![match own.arm {
            _ if own.expected => format!("arrives turn {}", arrives.unwrap_or(1)),
            _ if own.is_extension() => "rejoined".into(),
            Arm::Leader => "lost".into(),
            _ => "eliminated".into(),
        }];
    }
    let moving = battle.state.phase == Phase::Movement && own.side == battle.state.phasing;
    let marks = [
        (own.formation.is_marching(), own.formation.name()),
        (own.is_extension(), "extended line"),
        (own.mood != Mood::Normal, own.mood.name()),
        (battle.is_wrecked(own.unit), "wrecked"),
        (own.low_ammo, "low ammo"),
        (
            own.part == 0 && battle.state[own.unit].recovering.is_some(),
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

fn piece(battle: Battle<'_>, id: PieceId) -> Piece {
    let (own, unit) = (&battle.state[id], battle.unit(id));
    let (kind, values) = match own.arm {
        Arm::Infantry | Arm::Cavalry => {
            let level = if own.at.is_some() {
                battle.level(id)
            } else {
                battle.brigade_level(own.unit)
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
    let group = battle
        .chain(battle.command_of(id))
        .find(|command| battle.echelon(*command) != Echelon::Single);
    Piece {
        id: battle.id(id),
        name: Some(if own.part == 0 {
            unit.name.clone()
        } else {
            battle.id(id)
        }),
        side: Some(battle.setup.sides[own.side].clone()),
        at: own.at.map(|at| battle.hex(at).into()),
        marks: marks(battle, id),
        kind: kind.into(),
        group: group.map_or("", |command| battle.title(command)).into(),
        values,
        facing: own
            .at
            .filter(|_| own.arm.fights())
            .map(|_| own.facing.degrees()),
        ..Piece::default()
    }
}

pub fn view(battle: Battle<'_>, known: Known<'_>) -> View {
    let (setup, victory) = (battle.setup, &battle.setup.victory);
    let markers = victory.objectives.iter().flat_map(|objective| {
        let [first, second] = crate::Seat::BOTH
            .map(|side| format!("{} {}", setup.side_name(side), objective.worth[side]));
        objective.hexes.clone().map(move |at| Marker {
            kind: "objective".into(),
            at: battle.hex(victory.hexes[at].0).into(),
            side: battle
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
        phase: match battle.state.phase {
            Phase::Over => Phase::Over.name().into(),
            phase => format!("{} {}", setup.side_name(battle.mover()), phase.name()),
        },
        pieces: battle.pieces().map(|(id, _)| piece(battle, id)).collect(),
        markers: markers.collect(),
        cups: Vec::new(),
        reports: reports::all(battle, known),
    }
}
