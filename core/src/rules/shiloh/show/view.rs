//! The position for the eye: counters, camps and objectives, the cup, the score and the rosters.

use crate::play::{Cup, Marker, Piece, Report, View};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Condition, FORTUNES, When};
use crate::rules::shiloh::steps::victory;

fn side_word(side: Seat) -> Option<String> {
    Some(side_name(side).to_lowercase())
}

pub fn piece(field: Field<'_>, unit: UnitId) -> Piece {
    let (counter, state, face) = (&field.setup[unit], field.state[unit], field.face(unit));
    let place = match state.place {
        Place::Map(_) | Place::Afloat(_) => "",
        Place::Due => "reinforcement",
        Place::Waiting => "entering",
        Place::Broken(_) => "broken",
        Place::Available => "available",
        Place::Eliminated => "eliminated",
        Place::Left => "exited",
    };
    let marks = [
        (!place.is_empty(), place),
        (state.place == Place::Available, "broken"),
        (state.worn && state.place != Place::Eliminated, "depleted"),
        (state.hits == 1, "shaken"),
        (state.hits > 1, "disrupted"),
        (state.low_ammo, "low-ammo"),
    ];
    let kind = match counter.arm {
        Arm::Infantry => "infantry",
        Arm::Artillery => "artillery",
        Arm::Gunboat => "boat",
    };
    Piece {
        id: counter.id.clone(),
        name: Some(counter.name.clone()),
        side: side_word(counter.side),
        at: field.seen_at(unit).map(|spot| field.hex_name(spot).into()),
        marks: marks
            .into_iter()
            .filter(|(set, _)| *set)
            .map(|(_, mark)| mark.into())
            .collect(),
        kind: kind.into(),
        group: state
            .brigade
            .map(|brigade| field.setup[brigade].name.clone())
            .unwrap_or_default(),
        values: format!(
            "{}-{} {}",
            face.sp.value,
            face.cr.value,
            field.setup.weapon(unit).letters()
        ),
        ..Piece::default()
    }
}

fn markers(field: Field<'_>) -> Vec<Marker> {
    let camps = field.setup.map.area().filter(|(_, cell)| cell.camp);
    let camps = camps.map(|(spot, cell)| Marker {
        kind: "camp".into(),
        at: cell.name.clone(),
        side: side_word(field.controller(spot)),
        text: "Camp".into(),
    });
    let objectives = field
        .setup
        .victory
        .objectives
        .iter()
        .filter(|o| o.prize != Prize::Camp);
    let objectives = objectives.map(|objective| Marker {
        kind: "objective".into(),
        at: field
            .hex_name(objective.spots[objective.spots.len() / 2])
            .into(),
        side: side_word(victory::holder(field, objective)),
        text: match objective.worth {
            0 => objective.name.clone(),
            worth => format!("{}, {} VP", objective.name, Halves(worth)),
        },
    });
    camps.chain(objectives).collect()
}

fn cups(field: Field<'_>, known: Known<'_>) -> Vec<Cup> {
    let Field { setup, state, .. } = field;
    let leaders = setup.leaders().filter(|leader| state[*leader].in_cup);
    let mut items: Vec<String> = leaders.map(|leader| setup[leader].name.clone()).collect();
    let public = [
        (FORTUNES, state.cup.fortunes),
        (FOG, state.cup.fog),
        ("Arrival chit", state.cup.arrival.into()),
    ];
    for (name, count) in public {
        items.extend(std::iter::repeat_n(name.to_owned(), count.into()));
    }
    let mut hands = Vec::new();
    for side in Seat::BOTH {
        let (hand, name) = (&state.hands[side], side_name(side));
        let label = |seal: &SealId, kind: &str| {
            known
                .get(*seal)
                .map_or_else(|| format!("{name} {kind} chit"), String::from)
        };
        items.extend(hand.keys.iter().map(|seal| label(seal, "key")));
        items.extend(std::iter::repeat_n(
            format!("{name} random chit"),
            hand.randoms.into(),
        ));
        let markers = [
            (state.friendly_fire == Some(side), "Friendly Fire marker"),
            (hand.inspired, "Inspired, until its next activation roll"),
            (hand.confused, "Confused, until its next Full Activation"),
        ];
        let markers = markers
            .into_iter()
            .filter(|(has, _)| *has)
            .map(|(_, text)| text.into());
        hands.push(Cup {
            name: format!("{name} hand"),
            items: hand
                .held
                .iter()
                .map(|seal| label(seal, "held"))
                .chain(markers)
                .collect(),
        });
    }
    let name = "Draw cup".into();
    [Cup { name, items }].into_iter().chain(hands).collect()
}

fn score(field: Field<'_>) -> Report {
    let scores = victory::scores(field);
    let steps = |side| victory::step_losses(field, side).to_string();
    let Some(points) = field.setup.victory.points else {
        let objectives = field
            .setup
            .victory
            .objectives
            .iter()
            .filter(|o| o.prize == Prize::Headquarters);
        let row = |side| {
            let held = objectives
                .clone()
                .filter(|o| victory::holder(field, o) == side)
                .count();
            [side_name(side).into(), held.to_string(), steps(side)]
        };
        return Report::new(
            "Score",
            ["side", "headquarters", "steps lost"],
            Seat::BOTH.map(row),
        );
    };
    let row = |side| {
        let score = scores[side];
        let [total, ground, losses, wrecked] =
            [score.total(), score.ground, score.losses, score.wrecked]
                .map(|vp| Halves(vp).to_string());
        [
            side_name(side).into(),
            total,
            ground,
            losses,
            wrecked,
            steps(side),
        ]
    };
    let draw = match points.margin_draws {
        true => format!(", and exactly {} is a draw", points.margin),
        false => String::new(),
    };
    let lead = points.winning_lead();
    let title = format!("Score (the Confederates need a lead of {lead} VP{draw})");
    let columns = [
        "side",
        "VP",
        "for ground",
        "for enemy losses",
        "for wrecked brigades",
        "steps lost",
    ];
    Report::new(title, columns, Seat::BOTH.map(row))
}

fn needs(field: Field<'_>, way: &Condition) -> String {
    let mut needs = Vec::new();
    needs.extend(way.hex.map(|hex| format!("hex {}", field.hex_name(hex))));
    if way.headquarters > 0 {
        needs.push(format!("{} headquarters", way.headquarters));
    }
    if way.artillery_steps > 0 {
        let (steps, lost) = (way.artillery_steps, victory::union_artillery_steps(field));
        needs.push(format!("{steps} steps of Union guns ({lost} so far)"));
    }
    if way.fewer_step_losses {
        needs.push("fewer steps lost than the Union".into());
    }
    needs.extend((way.wallace_before).map(|time| format!("Lew Wallace to enter before {time}")));
    needs.join(", ")
}

/// The score alone would hide these.
fn outright_victories(field: Field<'_>) -> Report {
    let setup = field.setup;
    let open = setup.victory.conditions.iter().filter(|way| {
        field.time() < way.before
            && (way.wallace_before.is_none() || setup.special.lew_wallace.is_some())
    });
    let row = |way: &Condition| {
        let mut when = String::from(match way.when {
            When::AtOnce => "at once",
            When::EndOfTurn => "at the end of a turn",
            When::EndOfGame => "at the end of the game",
        });
        if way.before != Time::NEVER {
            when += &format!(", before {}", way.before);
        }
        [way.name.clone(), when, needs(field, way)]
    };
    Report::new(
        "Ways to win outright",
        ["victory", "when", "needs"],
        open.map(row),
    )
}

fn leaders(field: Field<'_>) -> Report {
    let Field { setup, state, .. } = field;
    let row = |id: LeaderId| {
        let leader = &setup[id];
        let role = match leader.role {
            Role::Cic => "CIC",
            Role::Division | Role::OneBrigade => "division",
        };
        [
            leader.name.clone(),
            side_name(leader.side).into(),
            role.into(),
            field.rating(id).value.to_string(),
        ]
    };
    let rows = setup.leaders().filter(|id| state[*id].in_play).map(row);
    Report::new("Leaders", ["leader", "side", "role", "rating"], rows)
}

fn brigades(field: Field<'_>) -> Report {
    let setup = field.setup;
    let row = |id: BrigadeId| {
        let (brigade, state) = (&setup[id], field.state[id]);
        let status = match state.activated && state.status != Status::Wrecked {
            true => "activated",
            false => state.status.name(),
        };
        let leader = &setup[brigade.leader];
        [brigade.name.clone(), leader.name.clone(), status.into()]
    };
    let manned = setup.brigades().filter(|id| !field.members(*id).is_empty());
    Report::new("Brigades", ["brigade", "leader", "status"], manned.map(row))
}

fn event_chits(field: Field<'_>) -> Report {
    let rows = Seat::BOTH.map(|side| {
        let names = mix(field, side).map(|chit| field.setup[chit].name.as_str());
        let hand = &field.state.hands[side];
        [
            side_name(side).into(),
            hand.keys_due.to_string(),
            hand.randoms_due.to_string(),
            names.collect::<Vec<_>>().join(", "),
        ]
    });
    Report::new("Event chits", ["side", "key", "random", "available"], rows)
}

fn broken_track(field: Field<'_>) -> Report {
    let row = |unit: UnitId| match field.state[unit].place {
        Place::Broken(number) => Some([field.id(unit).into(), number.to_string()]),
        Place::Available => Some([field.id(unit).into(), "Available".into()]),
        _ => None,
    };
    let rows = field.setup.units().iter().filter_map(row);
    Report::new("Broken Track", ["unit", "box"], rows)
}

/// The score, and each of the others that has a row.
fn reports(field: Field<'_>) -> Vec<Report> {
    let others = [
        outright_victories,
        leaders,
        brigades,
        event_chits,
        broken_track,
    ];
    let others = others.map(|report| report(field)).into_iter();
    let others = others.filter(|report| !report.rows.is_empty());
    [score(field)].into_iter().chain(others).collect()
}

fn phase(field: Field<'_>) -> &'static str {
    let phase = field
        .state
        .frames
        .iter()
        .rev()
        .find_map(|frame| match frame {
            Frame::Reserve(_)
            | Frame::KeyChit(_)
            | Frame::Pool(_)
            | Frame::Attach(_)
            | Frame::Alert(_) => Some("Command Decision Phase"),
            Frame::Artillery(_) | Frame::BatteryMoves(_) => Some("Artillery Phase"),
            Frame::Command(_) | Frame::Activation(_) => Some("Brigade Activation Phase"),
            Frame::Assaults(_)
            | Frame::ChooseLead(_)
            | Frame::CloseCombat(_)
            | Frame::Advance(_) => Some("Assault"),
            Frame::Draw(_) => Some("Chit Draw Phase"),
            Frame::LastChits(_) => Some("End Turn Phase"),
            _ => None,
        });
    phase.unwrap_or("Game over")
}

pub fn view(field: Field<'_>, known: Known<'_>) -> View {
    View {
        phase: phase(field).into(),
        pieces: field
            .setup
            .units()
            .iter()
            .map(|unit| piece(field, unit))
            .collect(),
        markers: markers(field),
        cups: cups(field, known),
        reports: reports(field),
    }
}
