//! Units, hexes and other things by the names that people give them.

use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::read_hex;

/// A name without what people add or leave out: "3rd CS" is "3 CS", and "Munch's Battery" "Munch".
fn bare(name: &str) -> String {
    const FILLERS: [&str; 10] = [
        "s",
        "battery",
        "artillery",
        "btn",
        "bn",
        "battalion",
        "gunboat",
        "brigade",
        "division",
        "the",
    ];
    let name = name.to_lowercase();
    let words = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !FILLERS.contains(word));
    let cardinal = |word| -> &str {
        let digits = str::trim_end_matches(word, char::is_alphabetic);
        let ordinal =
            !digits.is_empty() && ["st", "nd", "rd", "th"].contains(&&word[digits.len()..]);
        if ordinal { digits } else { word }
    };
    words.map(cardinal).collect()
}

/// Which of some things is meant. Each has its name in orders, and a longer one.
pub fn find<'n, T: Copy>(
    kind: &str,
    typed: &str,
    all: impl Iterator<Item = (T, &'n str, &'n str)> + Clone,
) -> Ruled<T> {
    if typed.is_empty() {
        return Err(Refusal::new(format!("name the {kind}")));
    }
    if let Some((exact, ..)) = all.clone().find(|(_, name, _)| names::same(name, typed)) {
        return Ok(exact);
    }
    let typed = &typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let wanted = bare(typed);
    let near = all
        .clone()
        .filter(|(_, name, long)| bare(name) == wanted || bare(long) == wanted);
    match &near.collect::<Vec<_>>()[..] {
        [(only, ..)] => Ok(*only),
        [] => Err(Refusal::unknown(kind, typed, all.map(|(_, name, _)| name))),
        several => {
            let names: Vec<&str> = several.iter().map(|(_, name, _)| *name).collect();
            Err(Refusal::new(format!("`{typed}` fits more than one {kind}"))
                .with_hint(format!("write `{}`", names.join("` or `"))))
        }
    }
}

pub fn unit_named(field: Field<'_>, name: &str) -> Ruled<UnitId> {
    let setup = field.setup;
    if let Some(unit) = setup.forces.by_id.get(&names::loose(name)) {
        return Ok(*unit);
    }
    let units = setup
        .units()
        .iter()
        .map(|unit| (unit, field.id(unit), setup[unit].name.as_str()));
    find("unit", name, units)
}

pub fn hex_named(field: Field<'_>, name: &str) -> Ruled<HexId> {
    let spot = field.setup.map.in_play(name);
    let is_hex = spot.is_err() && read_hex(name).is_some();
    let way_out = "choose a hex inside it or, to send a unit to the Broken Track, write `out` in \
                   place of `to HEX`";
    spot.map_err(|cause| Refusal {
        rule: is_hex.then_some("Area of play"),
        hint: (is_hex && field.setup.special.leaving_breaks).then(|| way_out.into()),
        ..Refusal::new(cause)
    })
}
