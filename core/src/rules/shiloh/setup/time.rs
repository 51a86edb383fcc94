//! The clock of the Game Turn track.

use std::fmt;

use crate::kit::wording::short_clock;

/// Minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u16);

impl Time {
    /// Before every turn.
    pub const DAWN: Time = Time(0);
    /// After every turn.
    pub const NEVER: Time = Time(u16::MAX);
    const TURN: u16 = 30;
    pub const EXPECTED: &str = "a time on the hour or the half hour, such as 9:30 AM";

    /// "8 AM", "2:30 pm", "9:30:00 AM" or "14:00".
    pub fn read(text: &str) -> Option<Time> {
        let text = text.to_lowercase().replace('.', "");
        let text = text.trim();
        let (digits, afternoon) = match (text.strip_suffix("am"), text.strip_suffix("pm")) {
            (Some(digits), _) => (digits, Some(false)),
            (_, Some(digits)) => (digits, Some(true)),
            _ => (text, None),
        };
        let parts = digits.trim().split(':').map(|part| part.parse().ok());
        let (hour, minute): (u16, u16) = match parts.collect::<Option<Vec<u16>>>()?[..] {
            [hour] if afternoon.is_some() => (hour, 0),
            [hour, minute] | [hour, minute, 0] => (hour, minute),
            _ => return None,
        };
        let hour = match afternoon {
            Some(afternoon) if (1..=12).contains(&hour) => hour % 12 + 12 * u16::from(afternoon),
            None if hour < 24 => hour,
            _ => return None,
        };
        matches!(minute, 0 | Time::TURN).then(|| Time(hour * 60 + minute))
    }

    pub fn after_turns(self, turns: u8) -> Time {
        Time(self.0.saturating_add(u16::from(turns) * Time::TURN))
    }

    pub fn turns_until(self, later: Time) -> u16 {
        later.0.saturating_sub(self.0) / Time::TURN
    }

    pub fn is_on_the_hour(self) -> bool {
        self.0.is_multiple_of(60)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&short_clock(self.0.into()))
    }
}
