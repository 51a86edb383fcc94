//! What the deciding side is asked to do.

use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::Event;
use crate::rules::shiloh::steps::Grade;

/// `drawn` names the event chit just drawn, for a reader who may know it.
pub fn prompt(field: Field<'_>, drawn: Option<&str>) -> String {
    let Some(frame) = field.state.frames.last() else {
        return String::new();
    };
    match frame {
        Frame::Activation(step) => {
            let back = hexes(step.hexes_back(field));
            let wanted = match step.posture {
                _ if step.is_assaulting() => "`declare` another assault, or `resolve` them",
                _ if !step.declared.is_empty() => {
                    "`declare` more, `resolve` and go on, or be `done`"
                }
                Posture::Attack => {
                    "`fire`, then `move`, then `assault` (`declare assault` for each but \
                     the last), or be `done`"
                }
                Posture::Defend => "`fire`, then `move`, then be `done`",
                Posture::Maneuver => "`move`, then be `done`",
                Posture::Regroup => "`rebuild`, then be `done` and rally",
                Posture::FallBack => &format!("`move` every regiment {back} back, north or east"),
                Posture::Limited | Posture::NoActivity => "`fire`, then be `done`",
            };
            let (side, brigade) = (side_name(step.side(field)), &field.setup[step.brigade].name);
            format!(
                "{side}: {brigade}'s brigade has {}: {wanted}",
                step.posture.title()
            )
        }
        Frame::Advance(step) => {
            let duty = if step.compelled {
                "An attacker must"
            } else {
                "Be `done`, or let an attacker"
            };
            let (hex, most) = (field.hex_name(step.at), hexes(step.most));
            format!(
                "{duty} `advance` into {hex}: {most} at most, and no farther than a \
                 camp before noon"
            )
        }
        Frame::Artillery(step) => {
            let side = side_name(step.side());
            if step.plans[step.side()].is_empty() && field.setup.special.simultaneous_artillery {
                format!(
                    "{side} artillery: `fire` a battery, `declare` several shots to save mail, \
                     or be `done` and go on to the moves"
                )
            } else if step.plans[step.side()].is_empty() {
                format!(
                    "{side} artillery: `fire` or `move` a battery, `declare` several \
                     actions to save mail, or be `done` for the phase"
                )
            } else {
                format!(
                    "{side} artillery: `declare` more, or be `done` and have the actions \
                     carried out in turn"
                )
            }
        }
        Frame::BatteryMoves(step) => format!(
            "{} artillery: `declare move` for any battery that has not acted, then be `done`. \
             Both sides' moves are made together",
            side_name(step.declaring.unwrap_or(UNION))
        ),
        Frame::Assaults(step) => {
            let hexes: Vec<&str> = step.0.iter().map(|(at, _)| field.hex_name(*at)).collect();
            format!(
                "Choose the next assault to `resolve`: {}",
                hexes.join(" or ")
            )
        }
        Frame::ChooseLead(step) => {
            let (hex, units) = (
                field.hex_name(step.at),
                field.setup.list(step.attackers(field)),
            );
            format!("Choose the unit to `lead` the assault on {hex}: {units}")
        }
        Frame::DrawnChit(step) => {
            let chit = drawn.and_then(|name| field.setup.chit(name));
            let may_hold = chit.is_none_or(|chit| field.setup[chit].may_be_held(field.surprise()));
            let (hold, why) = match may_hold {
                true => (", `hold`", ""),
                false => ("", " (it cannot be held now)"),
            };
            let side = side_name(step.side);
            let name = drawn.map(|name| format!(": {name}")).unwrap_or_default();
            format!("{side}: `play`{hold} or `discard` the event chit just drawn{name}{why}")
        }
        Frame::LastChits(step) => {
            format!(
                "{}: the turn is ending, so `play` a held chit or be `done`",
                side_name(step.0)
            )
        }
        Frame::Command(step) => {
            let names: Vec<&str> = step
                .brigades(field)
                .map(|brigade| field.setup[brigade].name.as_str())
                .collect();
            let grade = match step.grade {
                Grade::Full => "a Full Activation",
                Grade::Limited => Posture::Limited.title(),
                Grade::Imposed(posture) => posture.title(),
            };
            let decline = match step.may_decline(field) {
                true => ", or be `done` and start the draws",
                false => "",
            };
            format!(
                "{}: `activate BRIGADE ORDER` for {grade} of {}{decline}",
                side_name(step.side),
                names.join(" or ")
            )
        }
        Frame::Cancel(step) => {
            let leader = &field.setup[step.leader];
            format!(
                "{}: `cancel` the activation of one of {}'s brigades",
                side_name(leader.side),
                leader.name
            )
        }
        Frame::EventPlay(step) => {
            let chit = &field.setup[step.chit];
            let (mp, range) = (chit.amount, hexes(chit.range));
            let wanted = match (chit.event, step.charger) {
                (_, Some(unit)) => format!("`assault` a hex next to {}", field.id(unit)),
                (Event::Charge, _) => {
                    "`move` one regiment a hex to Engage, or `assault` with one that is \
                     Engaged"
                        .into()
                }
                (Event::Rally, _) => "`rally` a hex that has Morale Hits".into(),
                (Event::Firefight, _) => "`fire` with one hex of infantry".into(),
                (Event::March | Event::CloseUp, _) => format!("`move` one regiment up to {mp} MP"),
                (Event::Battery, _) => "`fire` or `move` one battery".into(),
                (Event::ShakeBattery, _) => {
                    format!("`target` an enemy battery within {range} of a friend")
                }
                (Event::Skirmish, _) => format!("`target` an enemy hex within {range} of a friend"),
                _ => format!("`target` an enemy unit within {range} of a friend"),
            };
            format!("{}, {}: {wanted}", side_name(chit.side), chit.name)
        }
        Frame::ObscuredFire(step) => {
            format!(
                "{} Obscured Fire: `fire` one regiment into adjacent woods, or \
                 through one hex of woods",
                side_name(step.0)
            )
        }
        Frame::Elephant(step) => {
            format!(
                "{}: `target` an Engaged enemy regiment that is not Battleworn, to \
                 See the Elephant",
                side_name(step.0.other())
            )
        }
        Frame::Panic(step) => {
            let left = field
                .setup
                .list(step.candidates(field).without(step.picked));
            format!(
                "{}: choose a unit to `panic` from {left}",
                side_name(step.side.other())
            )
        }
        Frame::ReturnFire(step) => {
            let (firers, targets) = (
                field.setup.list(step.firers),
                field.setup.list(step.targets),
            );
            format!(
                "{} {}: `fire` one hex of {firers} at {targets}, or be `done`",
                side_name(step.side),
                step.manner.name()
            )
        }
        Frame::FriendlyFire(step) => {
            let threat = field
                .state
                .frames
                .iter()
                .rev()
                .find_map(|frame| match frame {
                    Frame::Fire(fire) => Some(fire.purpose(field)),
                    Frame::ChooseLead(assault) => {
                        Some(format!("the assault on {}", field.hex_name(assault.at)))
                    }
                    _ => None,
                });
            let (side, threat) = (side_name(step.side), threat.unwrap_or_default());
            format!(
                "{side}: use the marker with `friendly-fire`, or keep it with `done`, \
                 against {threat}"
            )
        }
        Frame::Retreat(step) => {
            let (side, id) = (side_name(field.side(step.unit)), field.id(step.unit));
            format!(
                "{side}: `retreat` {id} {}, away from {}",
                hexes(step.count),
                field.hex_name(step.by)
            )
        }
        Frame::KeyChit(step) => {
            let hand = &field.state.hands[step.0];
            let (side, next, due) = (side_name(step.0), hand.keys.len() + 1, hand.keys_due);
            format!("{side}: secretly choose key chit {next} of {due} with `key CHIT`")
        }
        Frame::Reserve(_) => "Confederate: secretly hold back a leader to attack first, with \
             `reserve LEADER` or `reserve none`"
            .into(),
        Frame::Attach(_) => "Union: give each independent regiment to a brigade that may take it, \
             with `attach REGIMENT to BRIGADE`"
            .into(),
        Frame::Alert(_) => {
            "Union: choose a division that is not yet alert, with `alert LEADER`".into()
        }
        _ => frame.step().purpose(field),
    }
}
