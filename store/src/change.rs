//! The changes that make up a commit, and their spelling in the journal.

use crate::{LineId, Name, run};

/// One step of a [`Home::commit`](crate::Home::commit), which concerns one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Starts a game with an empty main line.
    Create(Name),
    /// Cuts the line to `from` events, then appends.
    Events {
        /// The main line, or a branch that is already there.
        line: LineId,
        /// The number of the first new event; at most the line's length.
        from: usize,
        /// Each one encoded. With none, the line is only cut.
        events: Vec<Vec<u8>>,
        /// The hash of the line's last event afterwards, which the store takes on trust.
        head: [u8; 32],
    },
    /// Appends one encoded note to the game's.
    Letter(Vec<u8>),
    /// Replaces the game's settings, which are opaque here.
    Desk(Vec<u8>),
    /// The store cannot work out a head: follow this with `Events` from `base`, even with none.
    NewBranch {
        /// The caller picks one that the game is not using.
        id: LineId,
        /// No other branch of the game may have it, and it cannot be "main".
        name: Name,
        /// The line from which it borrows its first events.
        parent: LineId,
        /// How many it borrows; at most the parent's length.
        base: usize,
    },
    /// Fails if another branch of the game has the name, or it is "main".
    RenameBranch(LineId, Name),
    /// Replaces the branch's note.
    NoteBranch(LineId, String),
    /// Its children keep their events, and hang from its parent.
    DeleteBranch(LineId),
}

impl Change {
    /// The first byte of a [`Change::Letter`] that holds the player's own words, and no signed note.
    pub const ASIDE: u8 = 0xff;

    /// Changes as the journal spells them, which every later version reads.
    pub fn pack(changes: &[Change]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for change in changes {
            let packed;
            let entry = match change {
                Change::Create(name) => Entry::Create(name.as_str()),
                Change::Events {
                    line,
                    from,
                    events,
                    head,
                } => {
                    packed = run::pack(events);
                    Entry::Events(line.0, *from, &packed, *head)
                }
                Change::Letter(letter) => Entry::Letter(letter),
                Change::Desk(desk) => Entry::Desk(desk),
                Change::NewBranch {
                    id,
                    name,
                    parent,
                    base,
                } => Entry::NewBranch(id.0, name.as_str(), parent.0, *base),
                Change::RenameBranch(id, name) => Entry::RenameBranch(id.0, name.as_str()),
                Change::NoteBranch(id, note) => Entry::NoteBranch(id.0, note),
                Change::DeleteBranch(id) => Entry::DeleteBranch(id.0),
            };
            run::append(&mut bytes, entry);
        }
        bytes
    }

    /// `None` unless [`Change::pack`] could have written these bytes.
    pub fn unpack(mut bytes: &[u8]) -> Option<Vec<Change>> {
        let mut changes = Vec::new();
        while !bytes.is_empty() {
            changes.push(match run::take(&mut bytes)? {
                Entry::Create(name) => Change::Create(name.parse().ok()?),
                Entry::Events(line, from, packed, head) => Change::Events {
                    line: LineId(line),
                    from,
                    events: run::unpack(packed).map(<[u8]>::to_vec).collect(),
                    head,
                },
                Entry::Letter(letter) => Change::Letter(letter.to_vec()),
                Entry::Desk(desk) => Change::Desk(desk.to_vec()),
                Entry::NewBranch(id, name, parent, base) => Change::NewBranch {
                    id: LineId(id),
                    name: name.parse().ok()?,
                    parent: LineId(parent),
                    base,
                },
                Entry::RenameBranch(id, name) => {
                    Change::RenameBranch(LineId(id), name.parse().ok()?)
                }
                Entry::NoteBranch(id, note) => Change::NoteBranch(LineId(id), note.to_owned()),
                Entry::DeleteBranch(id) => Change::DeleteBranch(LineId(id)),
            });
        }
        Some(changes)
    }

    /// The name that it gives to a game or a branch.
    pub(crate) fn name(&self) -> Option<&Name> {
        match self {
            Change::Create(name)
            | Change::NewBranch { name, .. }
            | Change::RenameBranch(_, name) => Some(name),
            _ => None,
        }
    }
}

/// Part of the home's format: a variant's place is its tag, so add at the end.
#[derive(bincode::Encode, bincode::BorrowDecode)]
enum Entry<'a> {
    Create(&'a str),
    Events(u32, usize, &'a [u8], [u8; 32]),
    Letter(&'a [u8]),
    Desk(&'a [u8]),
    NewBranch(u32, &'a str, u32, usize),
    RenameBranch(u32, &'a str),
    NoteBranch(u32, &'a str),
    DeleteBranch(u32),
}
