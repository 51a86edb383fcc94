//! Figures as the narrative writes them.

use std::fmt;

/// "1 casualty", "2 casualties".
pub fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// A count of halves, such as "7½".
pub struct Halves<T>(pub T);

impl<T: Copy + Into<i32>> fmt::Display for Halves<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count: i32 = self.0.into();
        let sign = if count < 0 { "-" } else { "" };
        match (count.abs() / 2, count % 2 != 0) {
            (0, true) => write!(f, "{sign}½"),
            (whole, half) => write!(f, "{sign}{whole}{}", if half { "½" } else { "" }),
        }
    }
}

/// "3:00 PM" or "3:15 PM", from the minutes since some midnight.
pub fn clock(minutes: u32) -> String {
    let hour = minutes / 60 % 24;
    let half = if hour < 12 { "AM" } else { "PM" };
    format!("{}:{:02} {half}", (hour + 11) % 12 + 1, minutes % 60)
}

/// As `clock`, but "3 PM" on the hour.
pub fn short_clock(minutes: u32) -> String {
    clock(minutes).replace(":00", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noon_and_midnight_are_twelve() {
        assert_eq!(
            [0, 11 * 60 + 59, 12 * 60, 24 * 60 + 5].map(clock),
            ["12:00 AM", "11:59 AM", "12:00 PM", "12:05 AM"]
        );
        assert_eq!([600, 810].map(short_clock), ["10 AM", "1:30 PM"]);
    }
}
