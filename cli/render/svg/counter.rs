//! The face of one piece or marker, drawn about the origin.

use adjutant_core::play::{Marker, Piece, Size};

use super::markup::Lettering;
use super::palette::{INK, Livery};
use crate::wording::capital;

/// A block is long, and lies across the way that it faces.
const BLOCK: Size = Size {
    frontage: 124,
    depth: 30,
};
/// A counter has room for so many tags. The last then counts the marks that are left out.
const MOST_TAGS: usize = 2;
/// A tag of more letters would be too narrow to read.
const TAG_LETTERS: usize = 9;
/// Most units have one of these, so they give way to its other marks.
const COMMONPLACE: [&str; 8] = [
    "line",
    "unlimbered",
    "encamped",
    "moved",
    "fired",
    "attached",
    "worn",
    "spent",
];

/// The ground that a piece covers, if it is drawn as a bar and not as a square counter.
pub fn footprint(piece: &Piece) -> Option<Size> {
    piece.size.or((piece.kind == "block").then_some(BLOCK))
}

/// "shaken" is "Shaken", "unlimbered" is "Unlimber.", and "low on ammunition" is "Low amm.".
pub fn abbreviation(mark: &str) -> String {
    let mut words: Vec<&str> = mark.split([' ', '-']).filter(|it| !it.is_empty()).collect();
    if words.len() > 2 {
        words.retain(|word| !["of", "on", "the"].contains(word));
    }
    let (whole, start) = (words.join(" "), |word: &str, n| {
        word.chars().take(n).collect::<String>()
    });
    let short = match words[..] {
        _ if whole.chars().count() <= TAG_LETTERS => whole,
        [first, second, ..] if first.chars().count() <= 5 => {
            format!("{first} {}.", start(second, 3))
        }
        [first, _, ..] if first.chars().count() <= TAG_LETTERS => first.into(),
        _ => format!("{}.", start(&whole, TAG_LETTERS - 1)),
    };
    capital(&short)
}

/// What a piece's tags say, the most telling first.
fn tag_texts(piece: &Piece, most: usize) -> Vec<String> {
    // The pointer shows the facing.
    let is_drawn = |mark: &&String| piece.facing.is_none() || !mark.starts_with("facing ");
    let mut marks: Vec<&String> = piece.marks.iter().filter(is_drawn).collect();
    marks.sort_by_key(|mark| COMMONPLACE.contains(&mark.as_str()));
    let mut texts: Vec<String> = marks.iter().take(most).map(|it| abbreviation(it)).collect();
    if let Some(last) = texts.last_mut().filter(|_| marks.len() > most) {
        last.push('+');
    }
    texts
}

/// A band of this size about `x`, `y`.
fn tag(text: &str, (x, y): (f64, f64), (width, height): (f64, f64)) -> String {
    let lettering = Lettering::new(height * 0.86, INK).within(width - 3.0);
    format!(
        r##"<rect x="{:.0}" y="{:.0}" width="{width:.0}" height="{height:.0}" rx="4" fill="#ffe08a" stroke="{INK}"/>{}"##,
        x - width / 2.0,
        y - height / 2.0,
        lettering.at(x, y + height * 0.3, text)
    )
}

fn symbol(kind: &str, formation: &str) -> String {
    let d = match kind {
        "infantry" => "M-15-12H15V7H-15ZM-15-12L15 7M15-12L-15 7",
        "cavalry" => "M-15-12H15V7H-15ZM15-12L-15 7",
        "artillery" => "M-15-12H15V7H-15ZM-2-2.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0m1 0h2",
        "leader" => "M0-14l3 8h9l-7 5 3 9-8-5-8 5 3-9-7-5h9z",
        "boat" => "M-21-1H21L15 7H-16ZM-11-1l3-6H9l3 6ZM-3-7v-7M3-7v-7",
        "wagon" | "supply" => "M-15-12H15V7H-15ZM-15 1H15",
        "headquarters" | "hq" => "M-11 8V-13H13V0H-11",
        _ => return String::new(),
    };
    format!(r##"<path d="{d}" fill="{formation}" stroke="#17130d" stroke-width="1.6"/>"##)
}

/// The piece's cloth, over its shadow.
fn body(width: i32, depth: i32, livery: Livery) -> String {
    let Livery { cloth, corner, .. } = livery;
    let corner = i32::from(corner).min(depth / 3).max(0);
    let (x, y) = (-width / 2, -depth / 2);
    let shape = format!(r#"x="{x}" y="{y}" width="{width}" height="{depth}" rx="{corner}""#);
    format!(
        r##"<rect class="shadow" {shape} opacity=".35" transform="translate(2 3)"/><rect class="body" {shape} fill="{cloth}" stroke="#17130d" stroke-width="1.5"/>"##
    )
}

/// "Munch's MN Battery" would be too small to read, so its counter says what orders call it.
fn caption(piece: &Piece) -> &str {
    let fits = |name: &&str| name.chars().count() <= piece.id.chars().count().max(10);
    piece.name.as_deref().filter(fits).unwrap_or(&piece.id)
}

/// A piece's marks over a picture of it, upward from `foot`.
pub fn tags(piece: &Piece, foot: f64) -> String {
    let texts = tag_texts(piece, MOST_TAGS)
        .into_iter()
        .rev()
        .zip([8.0, 23.0]);
    let tags = texts.map(|(text, rise)| tag(&text, (0.0, foot - rise), (64.0, 15.0)));
    tags.collect()
}

/// Shows which way a square counter faces.
pub fn pointer(piece: &Piece) -> String {
    let facing = piece.facing.filter(|_| footprint(piece).is_none());
    facing.map_or(String::new(), |degrees| {
        // The pointer's foot lies on the counter's edge, which is farther off towards a corner.
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let foot = (32.0 / sin.abs().max(cos.abs())).min(38.0);
        format!(
            r##"<path d="M-14 {0:.0}l14-19 14 19z" transform="rotate({degrees})" fill="#c8321e" stroke="#fff" stroke-width="2"/>"##,
            -foot
        )
    })
}

/// The tags lie within the counter, where they hide neither its facing nor its neighbours.
fn square(piece: &Piece, livery: Livery, formation: &str) -> String {
    let (symbol, tags) = (symbol(&piece.kind, formation), tag_texts(piece, MOST_TAGS));
    let name = Lettering::new(15.0, livery.ink).within(62.0);
    let values = Lettering::new(18.0, livery.ink);
    let mut art = body(66, 66, livery) + &pointer(piece);
    if tags.is_empty() {
        let baseline = if symbol.is_empty() { 0.0 } else { -18.0 };
        art += &name.at(0.0, baseline, caption(piece));
        return art + &symbol + &values.within(60.0).at(0.0, 26.0, &piece.values);
    }
    art += &name.at(0.0, -18.0, caption(piece));
    let middle = if tags.len() > 1 { -6.0 } else { 0.0 };
    if symbol.is_empty() {
        art += &values.within(60.0).at(0.0, middle + 6.0, &piece.values);
    } else {
        let y = middle + 1.0;
        art += &format!(r#"<g transform="translate(-21 {y}) scale(.62)">{symbol}</g>"#);
        art += &values.within(41.0).at(11.0, middle + 6.0, &piece.values);
    }
    for (text, y) in tags.iter().rev().zip([25.0, 10.0]) {
        art += &tag(text, (0.0, y), (64.0, 15.0));
    }
    art
}

/// The angle at which lettering along this one is not upside down.
fn upright(degrees: i32) -> i32 {
    (degrees + 90).rem_euclid(180) - 90
}

/// Within upright lettering: 1 if the back of a piece with this facing is downwards, or else -1.
fn back(degrees: i32) -> f64 {
    if (degrees - upright(degrees)) % 360 == 0 {
        1.0
    } else {
        -1.0
    }
}

/// A leader on an open table, who is small so as to hide nothing of the troops. One who rides with
/// a unit has its facing, and lies along its back.
fn rider(piece: &Piece, livery: Livery, formation: &str) -> String {
    const HEIGHT: i32 = 28;
    let (name, degrees) = (caption(piece), piece.facing.unwrap_or(0));
    let lettering = Lettering::new(20.0, livery.ink).within(96.0);
    let width = lettering.width(name).min(96.0) + 34.0;
    let y = piece
        .facing
        .map_or(0.0, |_| back(degrees) * f64::from(HEIGHT / 2 + 2));
    let round = Livery {
        corner: 9,
        ..livery
    };
    let marks = piece
        .marks
        .iter()
        .find(|mark| !COMMONPLACE.contains(&mark.as_str()));
    format!(
        r#"<g transform="rotate({}) translate(0 {y})">{}<g transform="translate({:.0} 2) scale(.9)">{}</g>{}{}</g>"#,
        upright(degrees),
        body(width as i32, HEIGHT, round),
        15.0 - width / 2.0,
        symbol("leader", formation),
        lettering.at(12.0, 7.0, name),
        marks.map_or(String::new(), |it| tag(
            &abbreviation(it),
            (0.0, 22.0),
            (64.0, 15.0)
        )),
    )
}

/// Two lines of nearly one length, if the name has a space to break at.
fn halves(name: &str) -> Option<[&str; 2]> {
    let spaces = name.match_indices(' ').map(|(at, _)| at);
    let at = spaces.min_by_key(|at| at.abs_diff(name.len() / 2))?;
    Some([&name[..at], &name[at + 1..]])
}

/// The name and figures of a bar that has room for one line. A long name is cut short.
fn line(name: &str, values: &str, (long, short): (f64, f64), livery: Livery) -> String {
    let (room, size) = ((long - 6.0).max(16.0), (short * 0.62).clamp(9.0, 28.0));
    let lettering = Lettering::new(size, livery.ink).within(room);
    let with_values = |name: &str| format!("{name} {values}").trim_end().to_owned();
    let cuts = name.char_indices().rev().filter(|(at, _)| *at > 0);
    let shortened = cuts.map(|(at, _)| with_values(&format!("{}.", name[..at].trim_end())));
    let mut texts = [with_values(name)].into_iter().chain(shortened);
    let text = texts.find(|text| lettering.width(text) <= room * 1.4);
    lettering.at(0.0, size * 0.36, &text.unwrap_or_else(|| with_values(name)))
}

/// The name, figures and tag of a deep bar. Rather than shrink, the name is broken and the figures
/// are cut to their first.
fn lines(name: &str, piece: &Piece, (long, short): (f64, f64), livery: Livery) -> String {
    let (room, mark) = (long - 6.0, tag_texts(piece, 1).pop());
    let most = if short < 60.0 { 2 } else { 3 } - usize::from(mark.is_some());
    let fits = |text: &str| Lettering::new(22.0, INK).width(text) <= room * 1.3;
    let mut lines = match halves(name).filter(|_| !fits(name) && most > 1) {
        Some(halves) => halves.to_vec(),
        None => vec![name],
    };
    let strength = piece.values.split(' ').next().unwrap_or_default();
    lines.push(if fits(&piece.values) {
        &piece.values
    } else {
        strength
    });
    lines.retain(|line| !line.is_empty());
    lines.truncate(most);
    let count = (lines.len() + usize::from(mark.is_some())).max(1) as f64;
    let size = ((short - 4.0) / count).min(26.0);
    let middle = |at: usize| size * (at as f64 + 0.5 - count / 2.0);
    let lettering = Lettering::new(size, livery.ink).within(room);
    let texts = lines.iter().enumerate();
    let texts = texts.map(|(at, line)| lettering.at(0.0, middle(at) + size * 0.36, line));
    let mark = mark.map(|it| {
        tag(
            &it,
            (0.0, middle(lines.len())),
            (long.min(112.0), size - 2.0),
        )
    });
    texts.chain(mark).collect()
}

fn bar(piece: &Piece, size: Size, livery: Livery, formation: &str) -> String {
    let (width, depth) = (size.frontage.max(4), size.depth.max(4));
    let degrees = piece.facing.unwrap_or(0).rem_euclid(360);
    let (left, front) = (-width / 2, -depth / 2);
    let shape = format!(
        r##"<g transform="rotate({degrees})"><path d="M-15 {front}l15-18 15 18z" fill="#c8321e" stroke="#17130d"/>{}<path d="M{} {}h{}" stroke="{formation}" stroke-width="3"/></g>"##,
        body(width, depth, livery),
        left + 3,
        front + 3,
        width - 6,
    );
    // The lettering runs along the longer side or, on a square, the nearer to level.
    let is_across = depth > width || depth == width && upright(degrees).abs() > 45;
    let along = upright(if is_across { degrees + 90 } else { degrees });
    let sides = (f64::from(width.max(depth)), f64::from(width.min(depth)));
    // Orders and the log call a block by its id, even when its face is known.
    let name = &match (piece.size, &piece.name) {
        (None, Some(face)) if *face != piece.id => format!("{} {face}", piece.id),
        _ => caption(piece).to_owned(),
    };
    if sides.1 >= 36.0 {
        let text = lines(name, piece, sides, livery);
        return format!(r#"{shape}<g transform="rotate({along})">{text}</g>"#);
    }
    // A thin one has its tags along its back, away from its facing.
    let (texts, y) = (
        tag_texts(piece, MOST_TAGS),
        back(degrees) * (f64::from(depth) / 2.0 + 7.0),
    );
    let tags = texts.iter().zip(0..).map(|(text, rank)| {
        let x = 66.0 * (f64::from(rank) - (texts.len() - 1) as f64 / 2.0);
        tag(text, (x, y), (64.0, 16.0))
    });
    format!(
        r#"{shape}<g transform="rotate({along})">{}</g><g transform="rotate({})">{}</g>"#,
        line(name, &piece.values, sides, livery),
        upright(degrees),
        tags.collect::<String>()
    )
}

/// Whether a piece is a leader among pieces that cover ground of their own.
fn is_rider(piece: &Piece) -> bool {
    piece.kind == "leader" && piece.centre.is_some() && piece.size.is_none()
}

pub fn piece(piece: &Piece, livery: Livery, formation: &str) -> String {
    let face = match footprint(piece) {
        Some(size) => bar(piece, size, livery, formation),
        None if is_rider(piece) => rider(piece, livery, formation),
        None => square(piece, livery, formation),
    };
    format!(r#"<g font-weight="bold">{face}</g>"#)
}

pub fn marker(marker: &Marker, livery: Livery) -> String {
    let Livery { cloth, ink, .. } = livery;
    let shape = |d: &str| {
        format!(
            r#"<path d="{d}" fill="{cloth}" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round"/>"#
        )
    };
    let device = |d: &str| format!(r#"<path d="{d}" fill="{ink}"/>"#);
    match marker.kind.as_str() {
        "camp" => shape("M-13 9L0-11 13 9z") + &device("M-4 8L0-1 4 8z"),
        "objective" => {
            let ring = r##"<circle r="17" fill="#e9b93a" stroke="#33291c"/>"##;
            let star =
                device("M0-11l2.6 7.4h7.8l-6.2 4.8 2.3 7.5-6.5-4.5-6.5 4.5 2.3-7.5-6.2-4.8h7.8z");
            [
                ring,
                &shape("M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0"),
                &star,
            ]
            .concat()
        }
        // Its text starts with its number.
        "counter" => {
            let number = marker.text.split(' ').next().unwrap_or_default();
            let text = Lettering::new(18.0, ink).within(24.0);
            shape("M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0") + &text.at(0.0, 6.0, number)
        }
        "control" => shape("M-12 15V-15h24l-7 8 7 8H-8v14z"),
        "works" => shape("M-16 7V-7h7v6h6v-6h6v6h6v-6h7V7z"),
        kind => {
            let text = Lettering::new(14.0, ink).within(38.0);
            shape("M-21-11h42v22h-42z") + &text.at(0.0, 5.0, &abbreviation(kind))
        }
    }
}
