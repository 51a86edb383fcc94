//! The record's spelling of an order.

use super::Aim;
use crate::rules::fire_and_fury::prelude::*;

fn list(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join("; ")
}

fn fire(field: Field<'_>, aims: &[Aim], timing: Timing) -> String {
    let groups = aims.chunk_by(|a, b| (a.target, a.told) == (b.target, b.told));
    let groups = list(groups.map(|group| {
        let Aim { target, told, .. } = group[0];
        let firers = field.ids(group.iter().map(|aim| aim.firer));
        let told = told.map(|told| format!(" range {}{}", Length(told.range), told.conditions));
        format!(
            "{firers} at {}{}",
            field.id(target),
            told.unwrap_or_default()
        )
    }));
    match timing {
        Timing::Later => format!("aim {groups}"),
        Timing::Now => format!("fire {groups}"),
        Timing::NowAndDone => format!("fire {groups}; done"),
    }
}

pub fn print(field: Field<'_>, Order { by, action }: &Order) -> String {
    let name = |leader: &LeaderId| &field.setup[*leader].id;
    let ids = |units: &[_]| field.ids(units.iter().copied());
    let place = |step: &Step| format!("to {} facing {}", step.to, step.facing.degrees());
    let text = match action {
        Action::Move(steps) => {
            let step = |step: &Step| format!("{} {}", field.id(step.unit), place(step));
            format!("move {}", list(steps.iter().map(step)))
        }
        Action::Charge(charges) => {
            let charges = charges.iter().map(|(step, target)| {
                format!(
                    "{} at {} {}",
                    field.id(step.unit),
                    field.id(*target),
                    place(step)
                )
            });
            format!("charge {}", list(charges))
        }
        Action::Form(units, Formation::Limbered) => format!("limber {}", ids(units)),
        Action::Form(units, Formation::Unlimbered) => format!("unlimber {}", ids(units)),
        Action::Form(units, formation) => format!("form {} in {formation}", ids(units)),
        Action::Refuse(units, Some(flank)) => format!("refuse {} {flank}", ids(units)),
        Action::Refuse(units, None) => format!("straighten {}", ids(units)),
        Action::Ride(leader, to) => format!("ride {} to {to}", name(leader)),
        Action::Attach(leader, unit) => format!("attach {} to {}", name(leader), field.id(*unit)),
        Action::Detach(leader) => format!("detach {}", name(leader)),
        Action::Fire(aims, timing) => fire(field, aims, *timing),
        Action::Fight(defender) => format!("fight {}", field.id(*defender)),
        Action::Done => "done".into(),
        Action::Check(units, told) => format!("check {}{told}", ids(units)),
        Action::ToldCharge(units, target, told) => {
            format!("charge {} at {}{told}", ids(units), field.id(*target))
        }
        Action::Report(Sighting::Crossing) => "report crossing".into(),
        Action::Report(Sighting::Key { taken: true }) => "report key taken".into(),
        Action::Report(Sighting::Key { taken: false }) => "report key cleared".into(),
        Action::Report(Sighting::Threat(unit)) => format!("activate {}", field.id(*unit)),
        Action::Skip(turn) => format!("skip to turn {turn}"),
    };
    match by {
        Some(by) => format!("{}: {text}", name(by)),
        None => text,
    }
}
