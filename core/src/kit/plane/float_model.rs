//! Rectangles in floating point: an independent calculation for tests.

pub type Corners = [(f64, f64); 4];

pub fn corners((x, y): (f64, f64), degrees: i32, frontage: f64, depth: f64) -> Corners {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|(right, ahead)| {
        let (right, ahead) = (right * frontage, ahead * depth);
        (x + ahead * sin + right * cos, y + ahead * cos - right * sin)
    })
}

/// How deeply two rectangles lie in each other; negative if they are apart.
pub fn penetration(a: &Corners, b: &Corners) -> f64 {
    let axes = [(a[0], a[1]), (a[1], a[2]), (b[0], b[1]), (b[1], b[2])];
    let depths = axes.map(|(from, to)| {
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        let span = |shape: &Corners| {
            let along = shape.map(|corner| (corner.0 * x + corner.1 * y) / x.hypot(y));
            (
                along.into_iter().fold(f64::MAX, f64::min),
                along.into_iter().fold(f64::MIN, f64::max),
            )
        };
        let (a, b) = (span(a), span(b));
        (a.1 - b.0).min(b.1 - a.0)
    });
    depths.into_iter().fold(f64::MAX, f64::min)
}
