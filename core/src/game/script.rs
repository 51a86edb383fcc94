//! Lines of orders as people type and save them.

use std::borrow::Cow;

use super::notation::NotationError;
use crate::limits;
use crate::play::Refusal;

/// The lines of a script that say something, with their numbers.
///
/// A `#` starts a comment at the start of a line, or after a space unless a digit follows, as in
/// "attack #2". `\#` stands for the sign itself. Lines that start with `|` quote a file, and are
/// left as they are.
pub fn script_lines(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let (mut rest, mut number) = (text, 1);
    std::iter::from_fn(move || {
        let (start, breaks) = first_said(rest)?;
        let length = rest[start..]
            .bytes()
            .position(|byte| byte == b'\n' || byte == b'\r');
        let line;
        (line, rest) = rest[start..].split_at(length.unwrap_or(rest.len() - start));
        number += breaks;
        if line.starts_with('|') {
            return Some((number, line.trim_end_matches(is_blank).into()));
        }
        let line = line[..comment_start(line)].trim_end_matches(is_blank);
        Some(match line.contains("\\#") {
            true => (number, line.replace("\\#", "#").into()),
            false => (number, line.into()),
        })
    })
}

/// Where the first line that says something starts, and how many line breaks come before it. No
/// limit counts blank lines and comments, so this passes a hundred million of them in one loop.
fn first_said(text: &str) -> Option<(usize, usize)> {
    let (mut breaks, mut in_comment, mut last) = (0, false, '\0');
    for (at, c) in text.char_indices() {
        match c {
            '\n' if last == '\r' => {}
            '\n' | '\r' => (breaks, in_comment) = (breaks + 1, false),
            '#' => in_comment = true,
            _ if in_comment || is_blank(c) => {}
            _ => return Some((at, breaks)),
        }
        last = c;
    }
    None
}

/// Refuses a script that no game could hold, before any of it is played.
pub fn check_script(text: &str) -> Result<(), NotationError> {
    for (count, (line, order)) in script_lines(text).enumerate() {
        let limit = if count >= limits::EVENTS {
            format!("{} orders", limits::EVENTS)
        } else if order.len() > limits::EVENT_BYTES {
            format!("{} MB for one order", limits::EVENT_BYTES >> 20)
        } else {
            continue;
        };
        let refusal = Refusal::new(format!("this is past the limit of {limit}"));
        let refusal = refusal.with_hint("check that it is the right file");
        return Err(NotationError { line, refusal });
    }
    Ok(())
}

/// Spells a line so that `script_lines` takes none of it for a comment.
pub(super) fn protect(line: &str) -> String {
    line.replace('#', "\\#")
}

/// Also what shows as nothing: the byte order mark of each file that was joined to another, the
/// zero-width space of a web page, and the Ctrl-Z with which `copy` ends a file.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(super) fn comment_start(line: &str) -> usize {
    let starts = |&at: &usize| {
        let is_number = line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        at == 0 || (line[..at].ends_with(char::is_whitespace) && !is_number)
    };
    line.match_indices('#')
        .map(|(at, _)| at)
        .find(starts)
        .unwrap_or(line.len())
}
