//! What the deciding side is asked to do.

use crate::rules::bloody_april::prelude::*;

pub fn prompt(field: Field<'_>) -> String {
    let hex = |hex: HexId| field.map().name(hex);
    match field.state.frames.last() {
        Some(Frame::Plot(picket)) => format!("Plot {} in secret", field.name(*picket)),
        Some(Frame::Report(_)) => "Report which hidden pickets have met the enemy".into(),
        Some(Frame::Movement) if field.state.phase == Phase::Patrol => {
            "Move pickets and aides".into()
        }
        Some(Frame::Movement) => format!("Move the {} army", side_name(field.state.phasing)),
        Some(Frame::Reaction(it)) => {
            format!(
                "{} is next to {}: react, or hold",
                field.name(it.mover),
                field.name(it.wagon)
            )
        }
        Some(Frame::Offer(offer)) => {
            let fire = if offer.occasion == Occasion::Retreat {
                "Retreat"
            } else {
                "Withdrawal"
            };
            format!(
                "{fire} fire at {} in {}: fire, or hold",
                field.name(offer.target),
                hex(offer.hex)
            )
        }
        Some(Frame::Fire(_)) if field.occasion() == Occasion::Defensive => {
            "Declare defensive fire".into()
        }
        Some(Frame::Fire(_)) => "Declare offensive fire".into(),
        Some(Frame::Announce) => "Announce melees".into(),
        Some(Frame::Stand(at)) => {
            format!("{} is about to be meleed: stand, or withdraw", hex(*at))
        }
        Some(Frame::Retreat(retreat)) => {
            let exact = matches!(
                retreat.reason,
                Reason::Rout | Reason::Melee | Reason::Reaction | Reason::Flames
            );
            let most = if exact { "" } else { "up to " };
            format!(
                "Retreat {} {most}{}",
                field.name(retreat.unit),
                counted(retreat.hexes, "hex", "hexes")
            )
        }
        Some(Frame::Exchange) => {
            let rifles = field.rifles();
            format!("Exchange muskets: there are rifles for {rifles} SP")
        }
        _ => "Wait".into(),
    }
}
