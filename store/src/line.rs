//! Lines of events: the main line, and branches that borrow their beginning from a parent.

use crate::error::{Result, StoreError};
use crate::game::Game;
use crate::run::{self, RUN};
use crate::tables::{Table, Tables, decode, incomplete, numbered};
use crate::{GameId, Name};

/// Tells apart the lines of one game, and outlasts a renaming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(pub u32);

impl LineId {
    /// The real game, which cannot be renamed or deleted.
    pub const MAIN: Self = Self(0);
}

/// A line other than the main one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// Never [`LineId::MAIN`].
    pub id: LineId,
    /// Unique among the game's branches.
    pub name: Name,
    /// The line that it borrows from, which changes if that one is deleted.
    pub parent: LineId,
    /// Events shared with the parent line.
    pub base: usize,
    /// All events, the shared ones included.
    pub len: usize,
    /// The player's remark; empty if there is none.
    pub note: String,
}

/// A whole line, from event 0.
pub struct StoredLine {
    /// The hash of the last event as it was committed, for the caller to hold the events against.
    pub head: [u8; 32],
    /// Packed runs, and how many events of each belong to this line.
    runs: Vec<(Vec<u8>, usize)>,
    len: usize,
}

impl StoredLine {
    /// How many events it has, the borrowed ones included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// True only of a line that was given no events, or was cut to none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each as it was committed, in order.
    pub fn events(&self) -> impl Iterator<Item = &[u8]> {
        self.runs
            .iter()
            .flat_map(|(packed, count)| run::unpack(packed).take(*count))
    }
}

/// A line's own events are `base..len`, in runs counted from `base`.
#[derive(Clone, Copy, Default, bincode::Encode, bincode::Decode)]
pub(crate) struct Span {
    pub parent: u32,
    pub base: usize,
    pub len: usize,
    pub head: [u8; 32],
}

#[derive(Clone)]
pub(crate) struct BranchRow {
    pub id: LineId,
    pub name: Name,
    pub note: String,
    pub span: Span,
}

impl BranchRow {
    fn decode(bytes: &[u8]) -> Result<Self> {
        let (id, name, note, span): (u32, &str, &str, Span) = decode(bytes)?;
        Ok(Self {
            id: LineId(id),
            name: name.parse().map_err(|_| incomplete("names"))?,
            note: note.to_owned(),
            span,
        })
    }
}

impl From<BranchRow> for Branch {
    fn from(row: BranchRow) -> Self {
        Self {
            id: row.id,
            name: row.name,
            parent: LineId(row.span.parent),
            base: row.span.base,
            len: row.span.len,
            note: row.note,
        }
    }
}

fn run_key(id: GameId, line: LineId, number: usize) -> Vec<u8> {
    numbered(Table::Run.line(id, line), number)
}

impl Tables {
    pub(crate) fn branch(&self, id: GameId, line: LineId) -> Result<Option<BranchRow>> {
        let row = self.get(&Table::Branch.line(id, line))?;
        row.as_deref().map(BranchRow::decode).transpose()
    }

    pub(crate) fn existing_branch(&self, id: GameId, line: LineId) -> Result<BranchRow> {
        self.branch(id, line)?
            .ok_or(StoreError::Invalid("there is no such branch"))
    }

    pub(crate) fn branches(&self, game: &Game) -> Result<Vec<BranchRow>> {
        let rows = self.scan(&Table::Branch.of(game.id))?;
        if rows.len() != game.branches {
            return Err(incomplete("branches"));
        }
        rows.values().map(|row| BranchRow::decode(row)).collect()
    }

    pub(crate) fn put_branch(&mut self, id: GameId, row: &BranchRow) {
        let fields = (row.id.0, row.name.as_str(), row.note.as_str(), row.span);
        self.put_encoded(Table::Branch.line(id, row.id), fields);
    }

    pub(crate) fn span(&self, game: &Game, line: LineId) -> Result<Span> {
        match line {
            LineId::MAIN => Ok(game.main),
            _ => Ok(self.existing_branch(game.id, line)?.span),
        }
    }

    pub(crate) fn line(&self, game: &Game, mut line: LineId) -> Result<StoredLine> {
        let mut span = self.span(game, line)?;
        let Span { head, len, .. } = span;
        let mut runs = Vec::new();
        let mut end = len;
        // The bound keeps damaged rows that name each other from looping.
        for _ in 0..=game.branches {
            if end > span.base {
                let mut stored = self.scan(&Table::Run.line(game.id, line))?;
                let own = end - span.base;
                for number in (0..own.div_ceil(RUN)).rev() {
                    let packed = stored.remove(&run_key(game.id, line, number));
                    let packed = packed.ok_or_else(|| incomplete("events"))?;
                    runs.push((packed, RUN.min(own - number * RUN)));
                }
                end = span.base;
            }
            if end == 0 {
                runs.reverse();
                return Ok(StoredLine { head, runs, len });
            }
            line = LineId(span.parent);
            span = self.span(game, line).map_err(|error| match error {
                StoreError::Invalid(_) => incomplete("branches"),
                other => other,
            })?;
        }
        Err(incomplete("events"))
    }

    /// Cuts a line's own events to those before `from`, and appends. Children are not considered.
    pub(crate) fn splice<E: AsRef<[u8]>>(
        &mut self,
        id: GameId,
        line: LineId,
        span: &mut Span,
        from: usize,
        events: &[E],
    ) -> Result<()> {
        let old_runs = span.len.saturating_sub(span.base).div_ceil(RUN);
        span.base = span.base.min(from);
        span.len = from + events.len();
        let (first, kept) = ((from - span.base) / RUN, (from - span.base) % RUN);
        let last_run = match kept {
            0 => None,
            _ => self.get(&run_key(id, line, first))?,
        };
        let mut tail: Vec<&[u8]> = run::unpack(last_run.as_deref().unwrap_or_default())
            .take(kept)
            .collect();
        if tail.len() != kept {
            return Err(incomplete("events"));
        }
        tail.extend(events.iter().map(E::as_ref));
        for (number, events) in (first..).zip(tail.chunks(RUN)) {
            self.put(run_key(id, line, number), run::pack(events));
        }
        for number in first + tail.len().div_ceil(RUN)..old_runs {
            self.remove(run_key(id, line, number));
        }
        Ok(())
    }

    /// Before `line` loses its events from `from` on, each child takes over those that it shares.
    /// The children then hang from `heir`.
    pub(crate) fn hand_down(
        &mut self,
        game: &Game,
        line: LineId,
        from: usize,
        heir: LineId,
    ) -> Result<()> {
        for mut child in self.branches(game)? {
            if child.span.parent != line.0 || (child.span.base <= from && heir == line) {
                continue;
            }
            if child.span.base > from {
                let whole = self.line(game, child.id)?;
                let events: Vec<&[u8]> = whole.events().skip(from).collect();
                self.splice(game.id, child.id, &mut child.span, from, &events)?;
            }
            child.span.parent = heir.0;
            self.put_branch(game.id, &child);
        }
        Ok(())
    }
}
