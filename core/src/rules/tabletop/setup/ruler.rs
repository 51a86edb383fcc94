//! Positions on a board that has no grid: `X Y` as measured, or `x,y` in the board's own units.

use serde::Deserialize;

use super::limits::EXTENT;
use crate::play::Ruler;
use crate::rules::tabletop::prelude::*;

/// `[ruler]` in `scenario.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    unit: String,
    step: Option<u16>,
    #[serde(default)]
    origin: [i32; 2],
}

impl Spec {
    pub fn ruler(self) -> Ruler {
        /// A counter is then about one unit across.
        const STEP: u16 = 60;
        let [x, y] = self.origin.map(|n| n.clamp(-EXTENT, EXTENT));
        Ruler {
            origin: Point { x, y },
            step: self.step.unwrap_or(STEP).max(1).into(),
            unit: self.unit,
        }
    }
}

fn on_board(x: i64, y: i64) -> Option<Point> {
    let within = |n: i64| {
        i32::try_from(n)
            .ok()
            .filter(|n| (-EXTENT..=EXTENT).contains(n))
    };
    Some(Point {
        x: within(x)?,
        y: within(y)?,
    })
}

/// "120,300".
pub fn coordinates(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    on_board(x.trim().parse().ok()?, y.trim().parse().ok()?)
}

fn hundredths(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{whole}{fraction:0<2}");
    let number = digits
        .parse::<i32>()
        .ok()
        .filter(|_| fraction.len() <= 2 && !text.is_empty());
    number.map(i64::from)
}

/// "12.5 30" or "12.5,30".
pub fn measured(ruler: &Ruler, text: &str) -> Option<Point> {
    let (x, y) = text.split_once([',', ' '])?;
    let along = |text: &str| Some(hundredths(text.trim())? * i64::from(ruler.step) / 100);
    on_board(
        i64::from(ruler.origin.x) + along(x)?,
        i64::from(ruler.origin.y) - along(y)?,
    )
}

/// What `measured` reads as this point, to a hundredth of a unit.
pub fn label(ruler: &Ruler, point: Point) -> String {
    let decimal = |from: i32, to: i32| {
        let hundredths = (i64::from(to) - i64::from(from)) * 100 / i64::from(ruler.step.max(1));
        let (sign, size) = (if hundredths < 0 { "-" } else { "" }, hundredths.abs());
        let text = format!("{sign}{}.{:02}", size / 100, size % 100);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    format!(
        "{} {}",
        decimal(ruler.origin.x, point.x),
        decimal(point.y, ruler.origin.y)
    )
}
