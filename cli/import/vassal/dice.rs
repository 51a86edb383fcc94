//! The reports of dice among the lines of chat.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Fault;
use super::chat::{fixed, one_line, plain, speaker, with_pictures};
use super::format::Token;
use super::module::button::{Button, Dice, numbered};
use super::piece::stem;

/// Of one report.
const SYMBOLS: usize = 100;

static VASL: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"^\*\*\* \(([^()]*(?:DR|dr))\) ([1-6](?:,[1-6]){0,2}) \*\*\*[^<]*(?:<([^>]*)>)?")
});
static BUTTON: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^\* ?\*\* (.*?) ?= (-?[0-9]+(?:, ?-?[0-9]+)*) \*\*\* ?(?:<(.*)>)?"));
static SYMBOLIC: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^\* ?\*\* (.*?) ?= ?((?:\[[^\[\]]*\][ ,+]*)+)\*\*\* ?(?:<(.*)>)?"));
/// A face in square brackets, or a word with its count before or after it.
static SYMBOL: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        r"\[([^\[\]]*)\]|([0-9]+) ?[x×] ?([^\s,;\[]+)|([^\s,;\[]+?) ?[x×]([0-9]+)(?-u:\b)|([^\s,;\[]+)",
    )
});
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(?i)(?:^|[^a-z0-9])([0-9]*)d([0-9]+) ?([+-] ?[0-9])?"));

/// A roll as a chat line reports it.
pub struct Report {
    /// Empty if the line names nobody.
    pub player: String,
    pub purpose: String,
    pub values: Vec<i32>,
    pub sides: Sides,
    /// Faces that are no numbers, in place of `values`.
    pub symbols: Vec<String>,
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

fn symbols(text: &str) -> Vec<String> {
    let faces = SYMBOL.captures_iter(text).flat_map(|found| {
        let first = |groups: &[usize]| groups.iter().find_map(|index| found.get(*index));
        let count = first(&[2, 5]).map_or(1, |count| count.as_str().parse().unwrap_or(SYMBOLS));
        let face = first(&[1, 3, 4, 6]).map_or("", |face| face.as_str().trim());
        let endings = [".png", ".gif", ".jpg", ".jpeg", ".svg"];
        let is_picture = endings.iter().any(|it| face.to_lowercase().ends_with(it));
        let face = match face {
            "" => "blank",
            _ if is_picture => stem(face),
            _ => face,
        };
        std::iter::repeat_n(face.to_owned(), count)
    });
    faces.take(SYMBOLS).collect()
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
        symbols: Vec::new(),
    })
}

fn button(line: &str) -> Option<Report> {
    let found = BUTTON.captures(line).or_else(|| SYMBOLIC.captures(line))?;
    let (purpose, mut values) = (group(&found, 1), numbers(&found[2]));
    let mut faces = Vec::new();
    if values.is_empty() || found[2].contains(|c: char| !"0123456789[], +-".contains(c)) {
        (values, faces) = (Vec::new(), symbols(&found[2]));
    }
    let sides = match LABEL.captures(&purpose) {
        _ if values.is_empty() || found[2].contains('-') => Sides::NoFaces,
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
        symbols: faces,
    })
}

/// A module's own wording of a roll: the line with blanks in braces, or a regular expression.
#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    /// The groups that hold faces.
    dice: Vec<usize>,
    sides: Option<u8>,
    /// The groups that hold faces which are no numbers.
    symbols: Vec<usize>,
    /// The module's dice button that words its rolls so.
    button: Option<Button>,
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
        LazyLock::new(|| fixed(r"\{(dice|d[0-9]+|symbols|player|purpose|\*)\}"));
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
            "symbols" => {
                has_dice = true;
                format!("(?<symbols_{number}>{text})")
            }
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
        Pattern::of_regex(&from_template(text).unwrap_or_else(|| text.into()))
    }

    fn of_regex(text: &str) -> Result<Pattern, Fault> {
        let regex = Regex::new(text).map_err(|error| {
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
        let of_symbols = |name: &str| name.split('_').next() == Some("symbols");
        let symbols = groups().filter(|(_, name)| name.is_some_and(of_symbols));
        let symbols: Vec<usize> = symbols.map(|(index, _)| index).collect();
        if dice.is_empty() && symbols.is_empty() {
            dice.extend(
                groups()
                    .filter(|(_, name)| name.is_none())
                    .map(|(index, _)| index),
            );
        }
        if dice.is_empty() && symbols.is_empty() {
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
        Ok(Pattern {
            regex,
            dice,
            sides,
            symbols,
            button: None,
        })
    }

    /// `None` if its report shows no dice, or only VASSAL can follow it.
    pub fn of_button(button: &Button) -> Option<Pattern> {
        /// Holds a variable's place while the HTML around it is taken out.
        const BLANK: char = '\u{e000}';
        /// What VASSAL puts before a report, and a designer to give it a colour.
        const LEAD: &str = "* !?~|`";
        let sides = match &button.dice {
            Dice::Numbered { sides, .. } => Some(*sides),
            Dice::Symbolic(dice) => {
                numbered(&dice[0]).filter(|it| dice.iter().all(|die| numbered(die) == Some(*it)))
            }
        };
        let (kind, face) = match &button.dice {
            Dice::Symbolic(dice) if sides.is_none() => {
                let faces: Vec<_> = dice
                    .iter()
                    .flatten()
                    .map(|face| regex::escape(face))
                    .collect();
                ("symbols", faces.join("|"))
            }
            _ => ("dice", "-?[0-9]+(?:, ?-?[0-9]+)*".into()),
        };
        let (mut text, mut blanks, mut seen) = (String::new(), Vec::new(), Vec::new());
        for token in &button.report.as_ref()?.0 {
            let name = match token {
                Token::Text(words) => {
                    text += &words.replace(BLANK, "");
                    continue;
                }
                Token::Variable(name) if name == "name" => {
                    text += &button.name.replace(BLANK, "");
                    continue;
                }
                Token::Variable(name) => name.to_lowercase(),
            };
            let role = if ["playername", "playerid"].contains(&name.as_str()) {
                "player"
            } else {
                &name
            }
            .to_owned();
            // A report may show a die twice: as a picture and in words, or alone and in a list.
            let is_result = |role: &String| role.starts_with("result");
            let is_told = |old: &String| {
                *old == role
                    || is_result(old) && is_result(&role) && (old == "result" || role == "result")
            };
            blanks.push(match role.as_str() {
                _ if seen.iter().any(is_told) => ".*?".into(),
                "player" => "(?<player>.*?)".into(),
                _ if is_result(&role) => format!("(?<{kind}_{}>{face})", blanks.len()),
                _ => ".*?".into(),
            });
            if !seen.iter().any(is_told) {
                seen.push(role);
            }
            text.push(BLANK);
        }
        let text = with_pictures(&text);
        let parts = text.trim_start_matches(|c| LEAD.contains(c)).split(BLANK);
        let blanks = blanks
            .iter()
            .map(String::as_str)
            .chain(std::iter::repeat(""));
        let regex: String = parts
            .zip(blanks)
            .map(|(part, blank)| regex::escape(part).replace(' ', " ?") + blank)
            .collect();
        let pattern = Pattern::of_regex(&format!(r"^\*[{}]*{regex}$", regex::escape(LEAD))).ok()?;
        Some(Pattern {
            sides,
            button: Some(button.clone()),
            ..pattern
        })
    }

    fn report(&self, line: &str) -> Option<Report> {
        let found = self.regex.captures(line)?;
        let named = |name: &str| found.name(name).map(|text| text.as_str().trim().to_owned());
        let mut values: Vec<i32> = self
            .dice
            .iter()
            .flat_map(|at| numbers(&group(&found, *at)))
            .collect();
        if self.sides == Some(10) && self.button.is_none() {
            // Ten-sided dice are marked 0 to 9.
            values
                .iter_mut()
                .filter(|face| **face == 0)
                .for_each(|face| *face = 10);
        }
        let shown = self.symbols.iter().map(|at| group(&found, *at));
        let mut report = Report {
            symbols: shown.clone().flat_map(|text| symbols(&text)).collect(),
            player: named("player").unwrap_or_default(),
            purpose: named("purpose").unwrap_or_else(|| "dice".into()),
            values,
            sides: self.sides.map_or(Sides::Unstated, Sides::Known),
        };
        if let Some(button) = &self.button {
            (report.purpose, report.symbols) = (button.name.clone(), shown.collect());
            if let Dice::Numbered {
                plus, shows_faces, ..
            } = button.dice
            {
                let is_signed = self.dice.iter().any(|at| group(&found, *at).contains('-'));
                match shows_faces && !is_signed {
                    true => report
                        .values
                        .iter_mut()
                        .for_each(|value| *value = value.saturating_sub(plus)),
                    false => report.sides = Sides::NoFaces,
                }
            }
        }
        Some(report).filter(|report| !report.values.is_empty() || !report.symbols.is_empty())
    }
}

/// The roll in a `line`, which was `raw` before its HTML was taken out. Anyone can type a line that
/// looks like a report, so typed ones never count.
pub fn report(line: &str, raw: &str, patterns: &[Pattern]) -> Option<Report> {
    // A pattern may have been copied from our log, from VASSAL's window or from the module.
    let others = line.contains('[').then(|| [plain(raw), one_line(raw)]);
    let forms = || {
        [line]
            .into_iter()
            .chain(others.iter().flatten().map(String::as_str))
    };
    if forms().any(|form| speaker(form).is_some()) {
        return None;
    }
    let own = |pattern: &Pattern| forms().find_map(|form| pattern.report(form));
    let usual = |form| vasl(form).or_else(|| button(form));
    patterns
        .iter()
        .find_map(own)
        .or_else(|| forms().take(2).find_map(usual))
}
