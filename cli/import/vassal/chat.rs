//! Chat lines as plain text, and the reports of dice among them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Fault;
use crate::mail::push_unescaped;

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a pattern of our own")
}

/// Only tags that HTML has, since a player's name stands in angle brackets too.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let tags = "html|body|b|i|u|p|a|br|hr|em|strong|span|font|div|img|small|big|sub|sup|center|\
                table|tr|td|th|ul|ol|li|h[1-6]";
    fixed(&format!(
        "</?(?:{tags}) ?/?>|<(?i-u:{tags}) +[a-zA-Z-]+ *=[^<>]*>"
    ))
});
static VASL: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"^\*\*\* \(([^()]*(?:DR|dr))\) ([1-6](?:,[1-6]){0,2}) \*\*\*[^<]*(?:<([^>]*)>)?")
});
static BUTTON: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^\* ?\*\* (.*?) ?= (-?[0-9]+(?:, ?-?[0-9]+)*) \*\*\* ?(?:<(.*)>)?"));
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(?i)(?:^|[^a-z0-9])([0-9]*)d([0-9]+) ?([+-] ?[0-9])?"));

/// One line with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || reorders(c));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// One line without HTML, which newer versions of VASSAL put into chat.
pub fn plain(text: &str) -> String {
    let gap = |tag: &Captures| if tag[0].starts_with("<br") { " " } else { "" };
    let mut words = String::new();
    push_unescaped(&mut words, &TAG.replace_all(text, gap));
    one_line(&words)
}

/// The speaker of a typed line.
pub fn speaker(line: &str) -> Option<&str> {
    Some(line.strip_prefix('<')?.split_once("> - ")?.0)
}

/// A roll as a chat line reports it.
pub struct Report {
    /// Empty if the line names nobody.
    pub player: String,
    pub purpose: String,
    pub values: Vec<i32>,
    pub sides: Sides,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    Known(u8),
    /// The button's name gives them, but not whether its values are faces.
    Labelled(u8),
    Unstated,
    /// The values are a total, or have a bonus in them.
    NoFaces,
}

fn numbers(text: &str) -> Vec<i32> {
    let words = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|word| !word.is_empty());
    words.map(|word| word.parse().unwrap_or(i32::MAX)).collect()
}

fn group(found: &Captures, index: usize) -> String {
    found
        .get(index)
        .map_or("", |text| text.as_str().trim())
        .into()
}

fn vasl(line: &str) -> Option<Report> {
    let found = VASL.captures(line)?;
    let (purpose, player) = (group(&found, 1), group(&found, 3));
    Some(Report {
        player,
        purpose,
        values: numbers(&found[2]),
        sides: Sides::Known(6),
    })
}

fn button(line: &str) -> Option<Report> {
    let found = BUTTON.captures(line)?;
    let (purpose, values) = (group(&found, 1), numbers(&found[2]));
    let sides = match LABEL.captures(&purpose) {
        _ if found[2].contains('-') => Sides::NoFaces,
        None => Sides::Unstated,
        Some(dice) => {
            let all_shown = dice[1].is_empty() || dice[1].parse() == Ok(values.len());
            let sides = dice[2]
                .parse()
                .ok()
                .filter(|_| all_shown && dice.get(3).is_none());
            sides.map_or(Sides::NoFaces, Sides::Labelled)
        }
    };
    Some(Report {
        player: group(&found, 3),
        purpose,
        values,
        sides,
    })
}

/// A module's own wording of a roll: the line with blanks in braces, or a regular expression.
#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    /// The groups that hold faces.
    dice: Vec<usize>,
    sides: Option<u8>,
}

fn names_dice(group: &str) -> Option<Option<u8>> {
    let name = group.split('_').next()?;
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match word {
        "dice" | "die" | "faces" => Some(None),
        // `d1` and `d2` number the dice; no game rolls a die with fewer than four sides.
        "d" => Some(Some(name[1..].parse().ok()?).filter(|sides| *sides >= 4)),
        _ => None,
    }
}

/// `None` if the text has no blank for dice, and so is a regular expression.
fn from_template(template: &str) -> Option<String> {
    static BLANK: LazyLock<Regex> =
        LazyLock::new(|| fixed(r"\{(dice|d[0-9]+|player|purpose|\*)\}"));
    let (template, mut regex) = (one_line(template), String::new());
    let (mut copied, mut has_dice) = (0, false);
    for (number, blank) in BLANK.find_iter(&template).enumerate() {
        regex += &regex::escape(&template[copied..blank.start()]);
        copied = blank.end();
        let text = if copied == template.len() {
            ".+"
        } else {
            ".+?"
        };
        regex += &match blank.as_str().trim_matches(['{', '}']) {
            "*" => ".*?".into(),
            name @ ("player" | "purpose") => format!("(?<{name}>{text})"),
            name => {
                has_dice = true;
                format!("(?<{name}_{number}>[0-9]+(?:[ ,+/&-]+[0-9]+)*)")
            }
        };
    }
    has_dice.then(|| format!("^{regex}{}", regex::escape(&template[copied..])))
}

impl Pattern {
    pub fn new(text: &str) -> Result<Pattern, Fault> {
        let regex = Regex::new(&from_template(text).unwrap_or_else(|| text.into()));
        let regex = regex.map_err(|error| {
            let cause = error.to_string();
            Fault::Pattern(
                cause
                    .lines()
                    .last()
                    .unwrap_or_default()
                    .replace("error: ", ""),
            )
        })?;
        let groups = || regex.capture_names().enumerate().skip(1);
        let named = groups().filter_map(|(index, name)| Some((index, names_dice(name?)?)));
        let (mut dice, sides): (Vec<usize>, Vec<Option<u8>>) = named.unzip();
        if dice.is_empty() {
            dice.extend(
                groups()
                    .filter(|(_, name)| name.is_none())
                    .map(|(index, _)| index),
            );
        }
        if dice.is_empty() {
            return Err(Fault::Pattern(
                "it does not say where the dice stand".into(),
            ));
        }
        if sides.iter().any(|other| *other != sides[0]) {
            return Err(Fault::Pattern(
                "the dice of one roll must have the same sides".into(),
            ));
        }
        let sides = sides.first().copied().flatten();
        Ok(Pattern { regex, dice, sides })
    }

    fn report(&self, line: &str) -> Option<Report> {
        let found = self.regex.captures(line)?;
        let named = |name: &str| found.name(name).map(|text| text.as_str().trim().to_owned());
        let mut values: Vec<i32> = self
            .dice
            .iter()
            .flat_map(|at| numbers(&group(&found, *at)))
            .collect();
        if self.sides == Some(10) {
            // Ten-sided dice are marked 0 to 9.
            values
                .iter_mut()
                .filter(|face| **face == 0)
                .for_each(|face| *face = 10);
        }
        let report = Report {
            player: named("player").unwrap_or_default(),
            purpose: named("purpose").unwrap_or_else(|| "dice".into()),
            values,
            sides: self.sides.map_or(Sides::Unstated, Sides::Known),
        };
        Some(report).filter(|report| !report.values.is_empty())
    }
}

/// The roll in a line. Anyone can type a line that looks like a report, so typed ones never count.
pub fn report(line: &str, patterns: &[Pattern]) -> Option<Report> {
    if speaker(line).is_some() {
        return None;
    }
    let own = patterns.iter().find_map(|pattern| pattern.report(line));
    own.or_else(|| vasl(line)).or_else(|| button(line))
}
