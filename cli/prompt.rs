//! The prompt of `play`: what Tab offers, and how a typed line falls into words.

use std::collections::BTreeSet;

use adjutant_core::kit::names::first_word;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::app::Session;
use crate::app::look;
use crate::render::is_unsafe;

/// Commands and orders whose words are mostly files.
const TAKE_FILES: [&str; 6] = ["attach", "send", "receive", "import", "export", "verify"];

pub struct Completions {
    /// Legal orders, and the fixed beginnings of those too many to list.
    orders: Vec<String>,
    commands: Vec<String>,
    pieces: Vec<String>,
}

impl Completions {
    pub fn of(session: &Session, commands: &[&str]) -> Self {
        let menu = look::options(session, "");
        let fixed_part = |syntax: &str| {
            let words = syntax
                .split(' ')
                .take_while(|word| word.starts_with(char::is_lowercase));
            words.collect::<Vec<_>>().join(" ")
        };
        let forms = menu.forms.iter().map(|form| fixed_part(&form.syntax));
        let orders = menu
            .choices
            .into_iter()
            .map(|choice| choice.order)
            .chain(forms);
        let pieces = session
            .game()
            .position()
            .view(session.game().known())
            .pieces;
        // The opponent may have chosen these names, and the editor prints them raw.
        let is_safe = |text: &String| !text.contains(is_unsafe);
        Self {
            orders: orders.filter(is_safe).collect(),
            commands: commands.iter().map(|&name| name.into()).collect(),
            pieces: pieces
                .into_iter()
                .filter_map(|piece| piece.name)
                .filter(is_safe)
                .collect(),
        }
    }

    /// Whether an order on offer starts with this word.
    pub fn has_verb(&self, verb: &str) -> bool {
        self.orders.iter().any(|order| first_word(order).0 == verb)
    }

    /// Where the word being typed starts, and what it may become.
    fn words(&self, typed: &str) -> (usize, BTreeSet<&str>) {
        let start = typed.trim_end_matches(|c| c != ' ').len();
        let (done, partial): (Vec<&str>, _) =
            (typed[..start].split_whitespace().collect(), &typed[start..]);
        let found = next_words(self.orders.iter().chain(&self.commands), &done, partial);
        if !found.is_empty() || done.is_empty() {
            return (start, found);
        }
        // No listed order fits: the last few words may be the start of a piece's name.
        let mut names =
            (1..=done.len()).map(|from| next_words(self.pieces.iter(), &done[from..], partial));
        (
            start,
            names.find(|found| !found.is_empty()).unwrap_or_default(),
        )
    }
}

/// Of the phrases that begin with the words `done`, each next word that begins with `partial`.
fn next_words<'a>(
    phrases: impl Iterator<Item = &'a String>,
    done: &[&str],
    partial: &str,
) -> BTreeSet<&'a str> {
    let next = |phrase: &'a String| {
        let mut words = phrase.split_whitespace();
        let fits = done.iter().all(|typed| {
            words
                .next()
                .is_some_and(|word| word.to_lowercase() == typed.to_lowercase())
        });
        words
            .next()
            .filter(|word| fits && word.to_lowercase().starts_with(&partial.to_lowercase()))
    };
    phrases.filter_map(next).collect()
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if line[..at]
            .split_once(' ')
            .is_some_and(|(verb, _)| TAKE_FILES.contains(&verb))
        {
            return FilenameCompleter::new().complete_path(line, at);
        }
        let (start, words) = self.words(&line[..at]);
        let pair = |word: &str| Pair {
            display: word.into(),
            replacement: format!("{word} "),
        };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

/// Splits at spaces outside double quotes. Unlike a shell it leaves apostrophes alone, and the
/// backslashes of a Windows path; one before a space joins, as in a file dragged onto a Mac's terminal.
pub fn split_words(line: &str) -> Vec<String> {
    let (mut words, mut quoted) = (vec![String::new()], false);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' | '“' | '”' => quoted = !quoted,
            c if c.is_whitespace() && !quoted => words.push(String::new()),
            c => {
                let escaped = chars.next_if(|next| c == '\\' && " ()".contains(*next));
                words
                    .last_mut()
                    .expect("never empty")
                    .push(escaped.unwrap_or(c));
            }
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(typed: &str) -> (usize, Vec<String>) {
        let all = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
        let completions = Completions {
            orders: all(&[
                "fire Munch at 3018",
                "fire Munch at 3119",
                "fire Hickenlooper at 2817",
                "mark",
            ]),
            commands: all(&["show", "send"]),
            pieces: all(&["16 WI-a", "16 WI-b", "Munch"]),
        };
        let (start, words) = completions.words(typed);
        (start, words.into_iter().map(String::from).collect())
    }

    #[test]
    fn tab_offers_the_next_word_of_each_order_that_fits() {
        assert_eq!(offered("s"), (0, vec!["send".into(), "show".into()]));
        assert_eq!(offered("FIRE  mu"), (6, vec!["Munch".into()]));
        assert_eq!(
            offered("fire munch at 3"),
            (14, vec!["3018".into(), "3119".into()])
        );
    }

    #[test]
    fn tab_falls_back_on_the_names_of_pieces() {
        assert_eq!(
            offered("mark 16 w"),
            (8, vec!["WI-a".into(), "WI-b".into()])
        );
        assert_eq!(offered("mark é"), (5, vec![]));
    }

    #[test]
    fn paths_and_apostrophes_survive_splitting() {
        let words = split_words(r#"-o "C:\My Games\turn.adj"  it's /Users/ann/turn\ 2.eml"#);
        assert_eq!(
            words,
            [
                "-o",
                r"C:\My Games\turn.adj",
                "it's",
                "/Users/ann/turn 2.eml"
            ]
        );
    }
}
