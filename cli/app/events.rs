//! Questions about one event that several use cases ask.

use adjutant_core::record::Event;

/// An order that a player chose, and not one that the rules or a standing order gave.
pub fn is_chosen_order(event: &Event) -> bool {
    matches!(event, Event::Order { cause, .. } if cause.is_choice())
}

/// A step of play, and not of the protocol.
pub fn is_play(event: &Event) -> bool {
    matches!(
        event,
        Event::Order { .. } | Event::Roll { .. } | Event::Draw { .. } | Event::Agreed { .. }
    )
}

/// For a signature: its time, by the signer's clock.
pub fn signed_at(event: &Event) -> Option<i64> {
    match event {
        Event::Sign(signed) => Some(signed.time),
        _ => None,
    }
}
