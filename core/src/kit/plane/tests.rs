//! Properties of the plane, against floating-point arithmetic.
#![expect(clippy::float_arithmetic, reason = "the independent calculation")]

use super::float_model::{Corners, corners, penetration};
use super::*;
use crate::Stream;

fn spot(stream: &mut Stream, span: u32) -> Spot {
    Spot::new(
        stream.below(span) as i32 - 200,
        stream.below(span) as i32 - 200,
    )
}

fn rect(stream: &mut Stream) -> Rect {
    Rect {
        centre: spot(stream, 900),
        facing: Bearing::new(stream.below(360) as i32),
        frontage: 75 + stream.below(600) as i32,
        depth: 75 + stream.below(200) as i32,
    }
}

fn corners_of(rect: &Rect) -> Corners {
    let centre = (rect.centre.x.into(), rect.centre.y.into());
    corners(
        centre,
        rect.facing.degrees(),
        rect.frontage.into(),
        rect.depth.into(),
    )
}

/// The least distance from 400 points round one rectangle to as many round the other.
fn sampled_gap(a: &Corners, b: &Corners) -> f64 {
    let rim = |shape: &Corners| -> Vec<(f64, f64)> {
        let point = |n: usize| {
            let (from, to, part) = (
                shape[n / 100],
                shape[(n / 100 + 1) % 4],
                (n % 100) as f64 / 100.0,
            );
            (
                from.0 + (to.0 - from.0) * part,
                from.1 + (to.1 - from.1) * part,
            )
        };
        (0..400).map(point).collect()
    };
    let (a, b) = (rim(a), rim(b));
    let distances = a
        .iter()
        .flat_map(|p| b.iter().map(move |q| (p.0 - q.0).hypot(p.1 - q.1)));
    distances.fold(f64::MAX, f64::min)
}

#[test]
fn every_bearing_agrees_with_trigonometry() {
    for degrees in 0..360 {
        let (origin, bearing) = (Spot::default(), Bearing::new(degrees));
        let (end, (sin, cos)) = (
            origin.step(bearing, 10_000),
            f64::from(degrees).to_radians().sin_cos(),
        );
        assert!((f64::from(end.x) - sin * 1e4).abs() < 0.6, "{degrees}");
        assert!((f64::from(end.y) - cos * 1e4).abs() < 0.6, "{degrees}");
        assert_eq!(origin.bearing_to(end), bearing);
    }
}

#[test]
fn range_and_overlap_are_symmetric_and_agree_with_floating_point() {
    let mut stream = Stream::what_if(11, 2);
    let mut overlaps = 0;
    for round in 0..3000 {
        let (a, b) = (rect(&mut stream), rect(&mut stream));
        assert_eq!(
            (a.gap(&b), a.overlaps(&b)),
            (b.gap(&a), b.overlaps(&a)),
            "{a:?} {b:?}"
        );
        let depth = penetration(&corners_of(&a), &corners_of(&b));
        assert!(
            (depth - 2.0).abs() < 1.0 || a.overlaps(&b) == (depth > 2.0),
            "{a:?} {b:?}"
        );
        overlaps += u32::from(depth > 0.0);
        if round < 40 && depth < 0.0 {
            let gap = sampled_gap(&corners_of(&a), &corners_of(&b));
            assert!(
                (f64::from(a.gap(&b)) - gap).abs() < 5.0,
                "{a:?} {b:?}: {gap}"
            );
        }
    }
    assert!((300..2700).contains(&overlaps), "{overlaps}");
}

#[test]
fn a_sweep_covers_the_unit_all_the_way() {
    let mut stream = Stream::what_if(11, 3);
    for _ in 0..500 {
        let start = rect(&mut stream);
        let end = start.at(spot(&mut stream, 3000), start.facing);
        let on_the_way = start.at(
            start.centre.toward(end.centre, stream.below(11) as i32, 10),
            start.facing,
        );
        let swept = start.sweep(&end);
        assert!(
            on_the_way
                .grown(-4)
                .corners()
                .iter()
                .all(|corner| swept.contains(*corner)),
            "{start:?} {end:?}"
        );
        let beyond = end
            .centre
            .step(start.centre.bearing_to(end.centre), end.reach() + 5);
        assert!(!swept.contains(beyond), "{start:?} {end:?}");
    }
}

#[test]
fn the_length_inside_a_concave_outline_is_symmetric_and_agrees_with_sampling() {
    let horseshoe = [
        (0, 0),
        (900, 0),
        (900, 900),
        (600, 900),
        (600, 300),
        (300, 300),
        (300, 900),
        (0, 900),
    ];
    let outline = Polygon::new(horseshoe.map(|(x, y)| Spot::new(x, y)).into());
    // A line that grazes an edge may be rounded to either side of it, so `slack` moves the edges.
    let inside = |x: f64, y: f64, slack: f64| {
        let gap = (300.0 + slack..600.0 - slack).contains(&x) && y > 300.0 + slack;
        let span = -slack..900.0 + slack;
        span.contains(&x) && span.contains(&y) && !gap
    };
    let mut stream = Stream::what_if(11, 4);
    for _ in 0..300 {
        let (a, b) = (spot(&mut stream, 1300), spot(&mut stream, 1300));
        let length = outline.length_inside(Segment(a, b));
        assert_eq!(length, outline.length_inside(Segment(b, a)));
        let along =
            |from: i32, to: i32, n: i32| f64::from(from) + f64::from((to - from) * n) / 1000.0;
        let [least, most] = [-1.0, 1.0].map(|slack| {
            let hits =
                (0..1000).filter(|n| inside(along(a.x, b.x, *n), along(a.y, b.y, *n), slack));
            hits.count() as i32 * a.distance(b) / 1000
        });
        assert!(
            (least - 5..=most + 5).contains(&length),
            "{a} to {b}: {length}"
        );
    }
}

#[test]
fn lengths_read_back_as_they_are_written() {
    for length in -1100..1100 {
        assert_eq!(Length::read(&Length(length).to_string()), Some(length));
    }
    assert_eq!(
        ["4,5", ".25", "1e3", "-", "1000.01"].map(Length::read),
        [Some(450), Some(25), None, None, None]
    );
}
