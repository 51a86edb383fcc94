//! The two lines of a fork, told briefly, so that the player does not choose blind.

use adjutant_core::game::narrative;
use adjutant_core::record::{Event, Wire};

use crate::app::Session;

const MOST_STEPS: usize = 12;
/// An order may carry a whole file.
const MOST_CHARS: usize = 120;

fn step(event: &Event) -> Option<String> {
    Some(match event {
        Event::Order { text, .. } => text.chars().take(MOST_CHARS).collect(),
        Event::Roll { faces, .. } => format!("rolled {}", narrative::faces(faces)),
        Event::Request { .. } => "a request for dice".into(),
        Event::Draw { .. } => "a draw".into(),
        Event::Open(_) => "a secret is opened".into(),
        _ => return None,
    })
}

fn told(steps: impl Iterator<Item = String>) -> Vec<String> {
    let mut steps: Vec<String> = steps.collect();
    let more = steps.drain(steps.len().min(MOST_STEPS)..).count();
    steps.extend((more > 0).then(|| format!("and {more} more")));
    steps
}

/// What the line that came first, and the one that came second, did after they parted.
pub fn lines(session: &Session) -> Option<[Vec<String>; 2]> {
    let fork = session.desk.fork.as_ref()?;
    let first = match fork.request {
        Some(_) => vec!["a move that has not come, whose dice the witness has given".into()],
        None => {
            let events = session.game.record().events().iter();
            told(events.skip(fork.from as usize).filter_map(step))
        }
    };
    let second = fork.events.iter();
    let second = second.filter_map(|bytes| step(&Event::from_bytes(bytes).ok()?));
    Some([first, told(second)])
}
