//! The colours: those of a hand-tinted survey sheet, and two armies that differ in more than hue.

pub const PAPER: &str = "#f4ecd6";
pub const INK: &str = "#33291c";
pub const WATER: &str = "#9cc2d0";
pub const SHORE: &str = "#4f8aa3";
pub const CONTOUR: &str = "#9a7040";

/// The ground's tint, from 0 at the lowest level of a map to 1 at the highest.
pub fn height(share: f64) -> String {
    let mix = |low: f64, high: f64| (low + (high - low) * share).round() as u8;
    let (red, green, blue) = (mix(232.0, 226.0), mix(236.0, 196.0), mix(208.0, 140.0));
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One army is dark with square corners and the other light with round ones.
#[derive(Clone, Copy)]
pub struct Livery {
    pub cloth: &'static str,
    pub ink: &'static str,
    pub corner: u8,
}

const BLUE: Livery = Livery {
    cloth: "#24457c",
    ink: "#fff",
    corner: 1,
};
const GREY: Livery = Livery {
    cloth: "#d9d5cc",
    ink: "#5c1410",
    corner: 9,
};
const NEUTRAL: Livery = Livery {
    cloth: "#f0d98c",
    ink: INK,
    corner: 4,
};

/// The first side wears blue, unless the sides' names say otherwise.
pub fn livery(sides: &[String; 2], side: Option<&str>) -> Livery {
    let swapped = sides[0].starts_with("confed") || sides[1] == "union";
    match sides.iter().position(|each| Some(each.as_str()) == side) {
        Some(seat) if (seat == 0) != swapped => BLUE,
        Some(_) => GREY,
        None => NEUTRAL,
    }
}

/// The colour inside a unit's symbol, by the rank of its formation within its side.
pub fn formation(rank: usize) -> &'static str {
    const COLOURS: [&str; 10] = [
        "#f2c84b", "#e8836b", "#8fcf9b", "#8ec9ee", "#ffffff", "#d7a3dd", "#f0a04b", "#c4d65e",
        "#f5b8c4", "#6fcfc4",
    ];
    COLOURS[rank % COLOURS.len()]
}
