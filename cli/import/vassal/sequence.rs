//! VASSAL's one scheme for lists: a delimiter, which gains a backslash at each level of nesting.
//!
//! Unescaping level by level would take quadratic time, so nested lists are read in place: a
//! delimiter belongs to the level that its backslashes count.

use std::borrow::Cow;
use std::iter;

pub const ESC: u8 = 0x1b;

/// A field that would confuse the scheme is written between apostrophes.
pub fn unquote(field: &str) -> &str {
    let inner = field
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    inner.unwrap_or(field)
}

/// The fields of one level.
pub fn fields(text: &str, delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest?;
        let mut escaped = false;
        let end = memchr::memchr_iter(delimiter, text.as_bytes()).find(|at| {
            let cuts = !text[..*at].ends_with('\\');
            escaped |= !cuts;
            cuts
        });
        rest = end.map(|end| &text[end + 1..]);
        let field = unquote(&text[..end.unwrap_or(text.len())]);
        let delimiter = char::from(delimiter);
        Some(match escaped {
            true => field
                .replace(&format!("\\{delimiter}"), &delimiter.to_string())
                .into(),
            false => field.into(),
        })
    })
}

#[derive(Clone, Copy)]
struct Cut {
    at: usize,
    level: usize,
}

/// A stretch of a nested list, with the delimiters inside it.
#[derive(Clone, Copy)]
struct Span<'a> {
    start: usize,
    end: usize,
    cuts: &'a [Cut],
}

fn cuts(text: &str, delimiter: u8) -> Vec<Cut> {
    let level = |at: usize| {
        text[..at]
            .bytes()
            .rev()
            .take_while(|byte| *byte == b'\\')
            .count()
    };
    let found = memchr::memchr_iter(delimiter, text.as_bytes());
    found
        .map(|at| Cut {
            at,
            level: level(at),
        })
        .collect()
}

impl<'a> Span<'a> {
    fn split(self, text: &'a str, level: usize) -> impl Iterator<Item = Span<'a>> {
        let mut rest = Some(self);
        iter::from_fn(move || {
            let mut field = rest.take()?;
            if let Some(index) = field.cuts.iter().position(|cut| cut.level == level) {
                let at = field.cuts[index].at;
                rest = Some(Span {
                    start: at + 1,
                    cuts: &field.cuts[index + 1..],
                    ..field
                });
                (field.end, field.cuts) = (at - level, &field.cuts[..index]);
            }
            let whole = field.of(text);
            if unquote(whole).len() < whole.len() {
                (field.start, field.end) = (field.start + 1, field.end - 1);
            }
            Some(field)
        })
    }

    fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

/// The commands of a tree, in the order in which they run.
pub fn each_command<E>(text: &str, mut run: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
    let cuts = cuts(text, ESC);
    let root = Span {
        start: 0,
        end: text.len(),
        cuts: &cuts,
    };
    let mut open = vec![root.split(text, 0)];
    while let Some(level) = open.last_mut() {
        match level.next() {
            None => _ = open.pop(),
            Some(span) if span.cuts.is_empty() => run(span.of(text))?,
            Some(span) => open.push(span.split(text, open.len())),
        }
    }
    Ok(())
}

/// The traits of a piece's type or state, outermost first. The last is the basic piece.
pub fn traits(text: &str) -> Vec<&str> {
    let cuts = cuts(text, b'\t');
    let mut rest = Span {
        start: 0,
        end: text.len(),
        cuts: &cuts,
    };
    let mut traits = Vec::new();
    for level in 0.. {
        let before = traits.len();
        for span in rest.split(text, level) {
            traits.push(span.of(text));
            rest = span;
        }
        if traits.len() == before + 1 {
            break;
        }
        traits.pop();
    }
    traits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The commands of a tree by the format's own definition: split, and split each field again.
    fn by_definition(text: &str) -> Vec<String> {
        if !text.contains('\x1b') {
            return vec![text.into()];
        }
        fields(text, ESC)
            .flat_map(|field| by_definition(&field))
            .collect()
    }

    #[test]
    fn a_backslash_escapes_only_a_delimiter() {
        let split: Vec<_> = fields(r"a\/b/c\\/d/'\e'/\f/", b'/').collect();
        assert_eq!(split, ["a/b", r"c\/d", r"\e", r"\f", ""]);
    }

    #[test]
    fn traits_may_be_nested_or_flat() {
        assert_eq!(traits("a\tb\\\tc\\\\\tpiece"), ["a", "b", "c", "piece"]);
        assert_eq!(traits("a\tb\tpiece"), ["a", "b", "piece"]);
        assert_eq!(traits("a\t'\\\tMap;1;2'"), ["a", "", "Map;1;2"]);
        assert_eq!(traits("has\\\ttab\tpiece"), ["has\\\ttab", "piece"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn reading_in_place_agrees_with_the_definition(text in "[aé'\\\\\\\\\t\x1b]{1,24}") {
            let mut commands = Vec::new();
            let text = format!("x{text}");
            let push = |command: &str| {
                commands.push(command.to_owned());
                Ok::<_, ()>(())
            };
            prop_assert_eq!(each_command(&text, push), Ok(()));
            prop_assert_eq!(commands, by_definition(&text));
            prop_assert!(!traits(&text).is_empty());
        }
    }
}
