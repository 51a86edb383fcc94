//! A what-if in a text. It stands where it leaves the game, which goes on below it:
//!
//! ```text
//! what-if boxcars What if Munch had rolled 66?
//!   rolled 6 6
//! end what-if
//! rolled 4 4
//! ```

use std::iter::Peekable;

use super::{Line, NotationError, Remarks, refusal};
use crate::game::Game;
use crate::kit::names::first_word;
use crate::limits;
use crate::play::Refusal;
use crate::record::Variation;

const KEYWORD: &str = "what-if";

pub(super) fn opens(line: &str) -> bool {
    first_word(line).0.eq_ignore_ascii_case(KEYWORD)
}

pub(super) fn closes(line: &str) -> bool {
    let (word, rest) = first_word(line);
    word.eq_ignore_ascii_case("end") && rest.eq_ignore_ascii_case(KEYWORD)
}

pub(super) fn none_open() -> Refusal {
    Refusal::new("there is no what-if to end here")
        .with_hint("delete this line, or begin one above it with `what-if NAME NOTE`")
}

/// The name and the note of a what-if that has `earlier` others before it.
fn read_title(line: &str, earlier: usize) -> Result<(&str, &str), Refusal> {
    let (name, note) = first_word(first_word(line).1);
    // A name of digits would be read as an event's number.
    if !name.contains(char::is_alphabetic) {
        return Err(Refusal::new("a what-if needs a name with a letter in it")
            .with_hint("write it as `what-if boxcars What if Munch had rolled 66?`"));
    }
    if note.chars().count() > limits::TEXT_CHARS {
        let limit = format!("a note has {} characters at most", limits::TEXT_CHARS);
        return Err(Refusal::new(limit).with_hint("shorten it"));
    }
    if earlier >= limits::WHAT_IFS {
        let limit = format!("this is past the limit of {} what-ifs", limits::WHAT_IFS);
        return Err(Refusal::new(limit).with_hint("move some of them to a copy of the game"));
    }
    Ok((name, note))
}

impl Game {
    /// Reads from `title`, which is line number `first`, to the what-if's end. This game takes only
    /// the steps that its own next line would have brought.
    pub(super) fn read_what_if<'a>(
        &mut self,
        (first, title): (usize, &str),
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
        earlier: usize,
        remarks: &mut Remarks<'_>,
    ) -> Result<Variation, NotationError> {
        let fault = |line| move |refusal| NotationError { line, refusal };
        let (name, note) = read_title(title, earlier).map_err(fault(first))?;
        self.run_on(true).map_err(fault(first))?;
        let base = self.record.len();
        let mut branch = self.clone();
        let supposed = branch.suppose(self.known(), 0);
        supposed.map_err(refusal).map_err(fault(first))?;
        remarks.follow(&branch, base, first);
        while let Some((at, line)) = lines.next().filter(|(_, line)| !opens(line)) {
            let before = branch.record.len();
            if closes(&line) {
                let branch = branch.finish_reading().map_err(fault(at))?;
                remarks.follow(&branch, before, at);
                return Ok(Variation {
                    name: name.into(),
                    note: note.into(),
                    parent: None,
                    base: base as u32,
                    events: branch.record.events()[base..].to_vec(),
                });
            }
            branch.read_step(&line, lines).map_err(|refusal| {
                // A forgotten end shows as the game's next line, refused.
                let reason = format!("in the what-if `{name}`: {}", refusal.reason);
                fault(at)(Refusal { reason, ..refusal })
            })?;
            remarks.follow(&branch, before, at);
        }
        let open = Refusal::new(format!("the what-if `{name}` has no end"))
            .with_hint("put `end what-if` below its last line; one what-if cannot hold another");
        Err(fault(first)(open))
    }
}
