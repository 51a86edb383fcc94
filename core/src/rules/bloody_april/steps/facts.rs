//! The facts of a position, for its digest.

use super::Frame;
use super::fire::Shot;
use crate::play::Digest;
use crate::rules::bloody_april::orders::Step;
use crate::rules::bloody_april::setup::{HexId, UnitId};
use crate::rules::bloody_april::state::{State, Unit};

fn hex(hex: impl Into<Option<HexId>>) -> i64 {
    hex.into().map_or(-1, |hex| hex.0.into())
}

fn id(id: impl Into<Option<UnitId>>) -> i64 {
    id.into().map_or(-1, |id| id.0.into())
}

fn list(digest: &mut Digest, numbers: impl IntoIterator<Item = i64>) {
    let numbers: Vec<i64> = numbers.into_iter().collect();
    digest.count(numbers.len());
    for number in numbers {
        digest.number(number);
    }
}

fn hexes(digest: &mut Digest, hexes: &[HexId]) {
    list(digest, hexes.iter().copied().map(hex));
}

fn ids(digest: &mut Digest, ids: &[UnitId]) {
    list(digest, ids.iter().copied().map(id));
}

fn pairs(digest: &mut Digest, pairs: &[(UnitId, HexId)]) {
    list(
        digest,
        pairs.iter().flat_map(|(unit, at)| [id(*unit), hex(*at)]),
    );
}

fn shots(digest: &mut Digest, shots: &[Shot]) {
    let facts = |shot: &Shot| {
        let places = [id(shot.unit), hex(shot.from), hex(shot.target)];
        let how = [
            shot.points.into(),
            shot.strength.into(),
            shot.elevated.into(),
            shot.rapid.into(),
        ];
        places.into_iter().chain(how)
    };
    list(digest, shots.iter().flat_map(facts));
}

fn unit(digest: &mut Digest, unit: &Unit) {
    let links = [unit.below, unit.leader, Some(unit.source)].map(id);
    let places = [unit.at, unit.came_from, unit.began].map(hex);
    let kinds = [
        unit.side as u8,
        unit.status as u8,
        unit.formation as u8,
        unit.alert as u8,
    ];
    let men = [unit.strength, unit.killed, unit.captured, unit.stragglers];
    let guns = unit
        .guns
        .into_iter()
        .chain([unit.guns_destroyed, unit.guns_captured]);
    let rest = [
        unit.person,
        unit.replaced,
        unit.drawn_morale.unwrap_or(0),
        unit.fatigue,
        unit.spent,
    ];
    let small = kinds
        .into_iter()
        .chain(men)
        .chain(guns)
        .chain(rest)
        .map(i64::from);
    list(digest, links.into_iter().chain(places).chain(small));
    digest
        .number(unit.on_picket)
        .number(unit.ammunition)
        .number(unit.marks)
        .count(unit.facing.index());
}

fn frame(digest: &mut Digest, frame: &Frame) {
    match frame {
        Frame::Plot(picket) => list(digest.text("plot"), [id(*picket)]),
        Frame::Report(watch) => {
            hexes(digest.text("report").number(watch.step), &watch.enemies);
            hexes(digest, &watch.friends);
        }
        Frame::Reveal(picket) => list(digest.text("reveal"), [id(*picket)]),
        Frame::Movement => list(digest.text("movement"), []),
        Frame::March(march) => {
            let step = |(unit, step): &(UnitId, Step)| match step {
                Step::Enter(at) => [id(*unit), 0, hex(*at)],
                Step::Form(formation) => [id(*unit), 1, *formation as i64],
                Step::Face(dir) => [id(*unit), 2, dir.index() as i64],
                Step::Exit => [id(*unit), 3, 0],
            };
            list(
                digest.text("march").number(march.disturbed),
                march.steps.iter().flat_map(step),
            );
            list(
                digest,
                march
                    .under_fire
                    .into_iter()
                    .flat_map(|(at, strength)| [hex(at), strength.into()]),
            );
        }
        Frame::Reaction(it) => ids(
            digest.text("reaction").number(it.attempted),
            &[it.wagon, it.mover],
        ),
        Frame::Offer(it) => {
            list(
                digest.text("offer"),
                [it.occasion as i64, id(it.target), hex(it.hex)],
            );
            ids(digest, &it.firers);
        }
        Frame::Fire(ready) => ids(digest.text("fire"), ready),
        Frame::Ranging(shot, missed) => {
            list(digest.text("ranging").count(*shot), [(*missed).into()])
        }
        Frame::Discharge => list(digest.text("discharge"), []),
        Frame::Volley(it) => {
            list(
                digest.text("volley"),
                [hex(it.hex), id(it.only), it.occasion as i64],
            );
            shots(
                digest.number(it.unchecked).number(it.uncoordinated),
                &it.shots,
            );
        }
        Frame::Aftermath(at, victims) => ids(digest.text("aftermath").number(at.0), victims),
        Frame::Deploy(unit) => list(digest.text("deploy"), [id(*unit)]),
        Frame::Check(it) => list(
            digest.text("check"),
            [it.test as i64, id(it.unit), hex(it.at)],
        ),
        Frame::Retreat(it) => list(
            digest.text("retreat"),
            [id(it.unit), it.hexes.into(), it.reason as i64],
        ),
        Frame::Flight(it) => {
            list(
                digest.text("flight"),
                [id(it.unit), it.reason as i64, hex(it.start)],
            );
            hexes(digest, &it.path);
            ids(digest, &it.passed);
            ids(digest, &it.jostled);
        }
        Frame::Announce => list(digest.text("announce"), []),
        Frame::Stand(at) => hexes(digest.text("stand"), &[*at]),
        Frame::Close(at) => hexes(digest.text("close"), &[*at]),
        Frame::Melee(at) => hexes(digest.text("melee"), &[*at]),
        Frame::AfterMelee(at) => hexes(digest.text("after melee"), &[*at]),
    }
}

pub fn write(state: &State, digest: &mut Digest) {
    digest
        .count(state.turn)
        .number(state.phasing as u8)
        .number(state.phase as u8);
    digest
        .number(id(state.mover))
        .number(state.patrolled)
        .count(state.frames.len());
    state.frames.iter().for_each(|it| frame(digest, it));
    state.units.iter().for_each(|it| unit(digest, it));
    hexes(digest, &state.entered);
    hexes(digest, &state.trail);
    shots(digest, &state.shots);
    pairs(digest, &state.assaults);
    pairs(digest, &state.abandoned);
    list(
        digest,
        state
            .looted
            .iter()
            .flat_map(|it| [hex(it.hex), it.turn as i64, it.depleted.into()]),
    );
    list(
        digest,
        state
            .plots
            .iter()
            .flat_map(|(picket, seal)| [id(*picket), seal.0.into()]),
    );
    list(digest, state.leaders_lost.map(i64::from));
}
