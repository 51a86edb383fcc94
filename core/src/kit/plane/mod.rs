//! Free geometry in whole numbers, so that every machine measures alike.
//!
//! Lengths are in hundredths of the table's unit. `x` grows to the east and `y` to the north.
//! Nothing overflows while coordinates stay within ten times [`FARTHEST`].

#[cfg(test)]
#[expect(clippy::float_arithmetic, reason = "the independent calculation")]
mod float_model;
mod shapes;
#[cfg(test)]
mod tests;

use std::fmt;

pub use shapes::{Polygon, Rect};

/// The greatest length or coordinate that [`Length::read`] accepts.
pub const FARTHEST: i32 = 100_000;

/// What a sine of 1 is scaled to.
const ONE: i64 = 1 << 16;

/// The sines of 0° to 90°, by Taylor's series in fixed point.
const SINES: [i64; 91] = {
    const SCALE: i128 = 1_000_000_000_000_000;
    const PI: i128 = 3_141_592_653_589_793;
    let mut sines = [0; 91];
    let mut degrees = 0;
    while degrees <= 90 {
        let angle = PI * degrees as i128 / 180;
        let (mut term, mut sum, mut power) = (angle, 0, 1);
        while term != 0 {
            sum += term;
            term = -term * angle / SCALE * angle / SCALE / ((power + 1) * (power + 2));
            power += 2;
        }
        sines[degrees] = ((sum * ONE as i128 + SCALE / 2) / SCALE) as i64;
        degrees += 1;
    }
    sines
};

/// The sine and cosine of each bearing.
static CIRCLE: [(i32, i32); 360] = {
    let mut circle = [(0, 0); 360];
    let mut degrees = 0;
    while degrees < 360 {
        let (sine, cosine) = (SINES[degrees % 90] as i32, SINES[90 - degrees % 90] as i32);
        circle[degrees] = match degrees / 90 {
            0 => (sine, cosine),
            1 => (cosine, -sine),
            2 => (-sine, -cosine),
            _ => (-cosine, sine),
        };
        degrees += 1;
    }
    circle
};

/// Rounds halves away from zero, so that mirror images stay mirror images.
fn divide(dividend: i64, divisor: i64) -> i32 {
    ((dividend + dividend.signum() * (divisor / 2)) / divisor) as i32
}

/// The square of a hypotenuse.
fn squares(a: i32, b: i32) -> i64 {
    let (a, b) = (i64::from(a), i64::from(b));
    a * a + b * b
}

/// Hundredths as people write them: 450 is "4.5".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length(pub i32);

impl Length {
    /// Takes a decimal point or comma, and drops places after the second.
    pub fn read(text: &str) -> Option<i32> {
        let unsigned = text.strip_prefix(['-', '\u{2212}']);
        let digits = unsigned.unwrap_or(text);
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let mut all = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || whole.len() > 6 || !all.all(|b| b.is_ascii_digit())
        {
            return None;
        }
        let places = fraction.bytes().chain([b'0'; 2]).take(2);
        let digits = whole.bytes().chain(places);
        let size = digits.fold(0, |size, digit| size * 10 + i32::from(digit - b'0'));
        (size <= FARTHEST).then_some(if unsigned.is_some() { -size } else { size })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.unsigned_abs();
        match (size / 100, size % 100) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, part) if part % 10 == 0 => write!(f, "{sign}{whole}.{}", part / 10),
            (whole, part) => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

/// Whole degrees clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bearing(i32);

impl Bearing {
    pub const fn new(degrees: i32) -> Bearing {
        Bearing(degrees.rem_euclid(360))
    }

    /// From 0 to 359.
    pub fn degrees(self) -> i32 {
        self.0
    }

    pub fn turned(self, clockwise: i32) -> Bearing {
        Bearing::new(self.0 + clockwise % 360)
    }

    /// The shorter turn to `other`, from -179 to 180.
    pub fn turn_to(self, other: Bearing) -> i32 {
        180 - (self.0 - other.0 + 180).rem_euclid(360)
    }

    fn sine_cosine(self) -> (i64, i64) {
        let (sine, cosine) = CIRCLE[self.0 as usize];
        (sine.into(), cosine.into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

/// Where a spot lies for someone who faces along a bearing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    pub right: i32,
    pub ahead: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Spot {
        Spot { x, y }
    }

    pub fn distance(self, other: Spot) -> i32 {
        squares(self.x - other.x, self.y - other.y).isqrt() as i32
    }

    /// As `distance(other) <= limit` but for rounding, and quicker.
    #[inline]
    pub fn within(self, limit: i32, other: Spot) -> bool {
        let (x, y) = ((self.x - other.x) as i64, (self.y - other.y) as i64);
        x * x + y * y <= limit as i64 * limit as i64
    }

    /// To the nearest degree; north for the same spot.
    pub fn bearing_to(self, other: Spot) -> Bearing {
        let (east, north) = (i64::from(other.x - self.x), i64::from(other.y - self.y));
        let error =
            |degrees: usize| SINES[degrees] * north.abs() - SINES[90 - degrees] * east.abs();
        let (mut low, mut high) = (0, 90);
        while high - low > 1 {
            let middle = (low + high) / 2;
            if error(middle) < 0 {
                low = middle;
            } else {
                high = middle;
            }
        }
        let nearer = error(low).abs() <= error(high).abs();
        let angle = if nearer { low } else { high } as i32;
        let angle = if north < 0 { 180 - angle } else { angle };
        Bearing::new(if east < 0 { -angle } else { angle })
    }

    pub fn shifted(self, facing: Bearing, Offset { right, ahead }: Offset) -> Spot {
        let (sine, cosine) = facing.sine_cosine();
        let (right, ahead) = (right as i64, ahead as i64);
        Spot {
            x: self.x + divide(ahead * sine + right * cosine, ONE),
            y: self.y + divide(ahead * cosine - right * sine, ONE),
        }
    }

    pub fn step(self, bearing: Bearing, ahead: i32) -> Spot {
        self.shifted(bearing, Offset { right: 0, ahead })
    }

    pub fn offset_of(self, facing: Bearing, other: Spot) -> Offset {
        let (sine, cosine) = facing.sine_cosine();
        let (east, north) = ((other.x - self.x) as i64, (other.y - self.y) as i64);
        Offset {
            right: divide(east * cosine - north * sine, ONE),
            ahead: divide(east * sine + north * cosine, ONE),
        }
    }

    /// `part` of `whole` of the way to `other`.
    pub fn toward(self, other: Spot, part: i32, whole: i32) -> Spot {
        let share = |span: i32| divide(i64::from(span) * i64::from(part), whole.max(1).into());
        Spot::new(
            self.x + share(other.x - self.x),
            self.y + share(other.y - self.y),
        )
    }

    pub fn mean(spots: impl IntoIterator<Item = Spot>) -> Option<Spot> {
        let (mut x, mut y, mut count) = (0, 0, 0);
        for spot in spots {
            (x, y, count) = (x + i64::from(spot.x), y + i64::from(spot.y), count + 1);
        }
        (count > 0).then(|| Spot::new(divide(x, count), divide(y, count)))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Length(self.x), Length(self.y))
    }
}

/// Positive when `c` lies to the left of the way from `a` to `b`.
fn side(a: Spot, b: Spot, c: Spot) -> i64 {
    (b.x - a.x) as i64 * (c.y - a.y) as i64 - (b.y - a.y) as i64 * (c.x - a.x) as i64
}

/// The least upright box round some spots, to rule out meetings cheaply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Spot,
    pub high: Spot,
}

impl Bounds {
    pub fn of(spots: &[Spot]) -> Bounds {
        let first = spots.first().copied().unwrap_or_default();
        let (mut low, mut high) = (first, first);
        for spot in spots {
            low = Spot::new(low.x.min(spot.x), low.y.min(spot.y));
            high = Spot::new(high.x.max(spot.x), high.y.max(spot.y));
        }
        Bounds { low, high }
    }

    pub fn meets(&self, other: &Bounds) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    /// Whether the spot is inside, or no more than `margin` outside along each axis.
    #[inline]
    pub fn holds(&self, spot: Spot, margin: i32) -> bool {
        self.low.x - margin <= spot.x
            && spot.x <= self.high.x + margin
            && self.low.y - margin <= spot.y
            && spot.y <= self.high.y + margin
    }

    #[inline]
    pub fn may_meet(&self, Segment(a, b): Segment) -> bool {
        !(a.x < self.low.x && b.x < self.low.x
            || a.x > self.high.x && b.x > self.high.x
            || a.y < self.low.y && b.y < self.low.y
            || a.y > self.high.y && b.y > self.high.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment(pub Spot, pub Spot);

impl Segment {
    pub fn length(self) -> i32 {
        self.0.distance(self.1)
    }

    pub fn bounds(self) -> Bounds {
        let Segment(a, b) = self;
        Bounds {
            low: Spot::new(a.x.min(b.x), a.y.min(b.y)),
            high: Spot::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// Touching counts.
    pub fn meets(self, other: Segment) -> bool {
        let apart = |Segment(a, b): Segment, Segment(c, d): Segment| {
            let (c, d) = (side(a, b, c), side(a, b, d));
            c > 0 && d > 0 || c < 0 && d < 0
        };
        self.bounds().may_meet(other) && !apart(self, other) && !apart(other, self)
    }

    /// Where two segments that are not parallel meet.
    pub fn crossing(self, other: Segment) -> Option<Spot> {
        if !self.meets(other) {
            return None;
        }
        let before = side(other.0, other.1, self.0).abs();
        let span = before + side(other.0, other.1, self.1).abs();
        let along = |from: i32, to: i32| from + divide(i64::from(to - from) * before, span);
        (span != 0).then(|| Spot::new(along(self.0.x, self.1.x), along(self.0.y, self.1.y)))
    }

    pub fn nearest(self, spot: Spot) -> Spot {
        let Segment(a, b) = self;
        let (x, y) = (i64::from(b.x - a.x), i64::from(b.y - a.y));
        let square = (x * x + y * y).max(1);
        let along = (x * i64::from(spot.x - a.x) + y * i64::from(spot.y - a.y)).clamp(0, square);
        Spot::new(
            a.x + divide(x * along, square),
            a.y + divide(y * along, square),
        )
    }

    pub fn distance(self, spot: Spot) -> i32 {
        self.nearest(spot).distance(spot)
    }
}
