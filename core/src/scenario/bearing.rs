//! Which parts of a scenario's files bear on play: where order counts, and what is only shown.
//!
//! Whatever is not named here counts, so a new file or column can at worst show a line too many.

/// Whether a sheet's rows could be sorted without changing the game.
#[derive(Clone, Copy)]
pub(super) enum Rows {
    AnyOrder,
    /// Their order counts among those that share this column.
    OrderedWithin(&'static str),
    Ordered,
}

/// Sheets whose rows are found by name, or which load in one order only.
const IN_ANY_ORDER: &str = "acceptance areas attachments batteries blocks brigades \
    camp-ammunition charge chits cohesion combat commands conditions confusion cups density \
    entries fatigue figures fire fire-effects fire-points fog gun_loss gunnery labels \
    leader-casualty leaders lines maneuver map measures melee modifiers morale movement musketry \
    objectives odds order_costs pieces places positions ranges ranks ratings recovery regiments \
    roads setup stacking stoppage stragglers terrain tokens turns units variants victory \
    wagon-reaction wagons weapons wrecks";

/// `key` is the first column, which tells the like-named sheets of two games apart.
pub(super) fn rows(file: &str, key: &str) -> Rows {
    match (file.trim_end_matches(".csv"), key) {
        // A stack is set up from the top down.
        ("setup", "piece") => Rows::OrderedWithin("hex"),
        ("schedule", _) => Rows::OrderedWithin("time"),
        // On a table, one stretch of ground lies over another.
        ("terrain", "name") | ("areas", "terrain") => Rows::Ordered,
        ("hexsides", "name") => Rows::AnyOrder,
        (name, _) if IN_ANY_ORDER.split(' ').any(|known| known == name) => Rows::AnyOrder,
        _ => Rows::Ordered,
    }
}

/// What the order of a cell's hexes means.
#[derive(Clone, Copy)]
pub(super) enum List {
    Ordered,
    /// A road is the same from either end.
    Reversible,
    Unordered,
}

/// `None` for a column that holds no hexes.
pub(super) fn hexes(file: &str, column: &str) -> Option<List> {
    match (file, column) {
        ("roads.csv" | "lines.csv", "hexes") => Some(List::Reversible),
        ("objectives.csv", "hexes")
        | ("conditions.csv", "of")
        | ("hexsides.csv", "hexsides" | "between") => Some(List::Unordered),
        (_, "hex" | "hexes" | "extends") | ("setup.csv", "of") => Some(List::Ordered),
        _ => None,
    }
}

/// Whether a column lists items in no order.
pub(super) fn is_set(file: &str, column: &str) -> bool {
    let sets = ["marks", "special", "traits", "brigades_of"];
    sets.contains(&column) || file == "melee.csv" && column.starts_with("die_")
}

/// As [`is_set`], for items that are several words long and have `;` between them.
pub(super) fn is_set_of_phrases(column: &str) -> bool {
    matches!(column, "needs" | "some_of")
}

pub(super) fn minds_case(column: &str) -> bool {
    column == "corps"
}

/// How much a difference should concern an opponent, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Play,
    /// It decides only which refusals `--force` overrides.
    Origin,
    Looks,
}

/// Of a sheet as a whole, by its name and columns.
pub(super) fn of_sheet(file: &str, columns: &[String]) -> Weight {
    let has = |name: &str| columns.iter().any(|column| column == name);
    match file {
        "labels.csv" => Weight::Looks,
        "lines.csv" if has("points") => Weight::Looks,
        _ => Weight::Play,
    }
}

/// Of a column other than the first, or of the last part of a key in a TOML file.
pub(super) fn of_name(name: &str) -> Weight {
    match name {
        "origin" => Weight::Origin,
        "name" | "meaning" | "notes" | "title" | "summary" | "credit" | "help" => Weight::Looks,
        _ => Weight::Play,
    }
}
