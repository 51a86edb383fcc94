//! What travels between players: some events of one game, and the notes beside them.

use std::ops::Deref;

use bincode::{Decode, Encode};

use super::{Chain, Event, Hash, Letter, Message, Wire, codec};
use crate::{Seat, limits};

/// The newest version of the move file and of the record inside it.
pub const FORMAT: u8 = 2;

const CHECKSUM: usize = 16;

/// Why a move file cannot be read, before any game is looked at.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Its beginning or its end is missing.
    #[error("the move in it is cut short")]
    Cut,
    /// Its text or its checksum is wrong. A checksum shows damage, not who made the file.
    #[error("the move in it was changed on its way: its checksum does not match")]
    Changed,
    /// It is whole, but in this format, which is not known here.
    #[error("it is in format {0}, and this program reads formats up to {FORMAT}")]
    TooNew(u8),
    /// The checksum holds, but the part named here does not decode.
    #[error("{0} is not in the record's format")]
    Malformed(String),
    /// Its events do not hash to the head, or to the game's id, that it gives.
    #[error("its events do not lead to the head that it names")]
    WrongHead,
    /// A limit was passed: its figure, and what it counts.
    #[error("it is past the limit of {0} {1}")]
    TooMany(usize, &'static str),
}

/// An invitation, a move or an export. Reading one checks no signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveFile {
    /// The game's id: the hash of its first event.
    pub game: Hash,
    /// `None` in an export. Only the signatures inside say who wrote what.
    pub sender: Option<Seat>,
    /// The number of the first event here.
    pub from: usize,
    /// The hash of event `from - 1`, or [`Hash::ROOT`] if `from` is 0.
    pub parent: Hash,
    /// Numbered from `from`. A file that only brings notes has none.
    pub events: Vec<Event>,
    /// The signed notes that travel with them.
    pub letters: Vec<Letter>,
    /// Only an export has any.
    pub variations: Vec<Variation>,
}

/// A move file with the hash of each event, so that nothing need hash them again.
#[derive(Clone, Debug)]
pub struct HashedFile {
    file: MoveFile,
    hashes: Vec<Hash>,
}

impl Deref for HashedFile {
    type Target = MoveFile;

    fn deref(&self) -> &MoveFile {
        &self.file
    }
}

impl From<MoveFile> for HashedFile {
    fn from(file: MoveFile) -> HashedFile {
        let hashes = file.hashes().collect();
        HashedFile { file, hashes }
    }
}

impl From<HashedFile> for MoveFile {
    fn from(hashed: HashedFile) -> MoveFile {
        hashed.file
    }
}

/// A what-if as it travels in an export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The branch's name in its maker's home. Nobody signs it.
    pub name: String,
    /// Its maker's remark, which may be empty.
    pub note: String,
    /// An earlier variation of the same file, or `None` for the real game.
    pub parent: Option<u32>,
    /// How many events it shares with its parent.
    pub base: u32,
    /// Its own, from number `base` on.
    pub events: Vec<Event>,
}

#[derive(Encode, Decode)]
struct Cover {
    game: Hash,
    sender: Option<Seat>,
    from: u32,
    parent: Hash,
    head: Hash,
}

/// What the first bytes of a file say of it, even if the rest is cut or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub game: Hash,
    pub from: u32,
    head: Hash,
    length: [u8; 4],
}

impl Label {
    /// More than the envelope's start and the longest cover.
    pub const BYTES: usize = 120;

    pub fn read(bytes: &[u8]) -> Option<Label> {
        let ([_, length @ ..], mut body) = bytes.split_first_chunk::<5>()?;
        let Cover {
            game, from, head, ..
        } = take(&mut body).ok()?;
        Some(Label {
            game,
            from,
            head,
            length: *length,
        })
    }
}

fn put_list<T: Wire>(body: &mut Vec<u8>, items: &[T]) {
    body.extend(codec::encode(&items.len()));
    for item in items {
        body.extend(codec::encode(&item.to_bytes()));
    }
}

fn take<T: Decode<()>>(body: &mut &[u8]) -> Result<T, FileError> {
    codec::take(body).map_err(|_| malformed_content())
}

fn malformed_content() -> FileError {
    FileError::Malformed("its content".into())
}

/// The items of a list, still encoded.
fn take_list<'a>(
    body: &mut &'a [u8],
    most: usize,
    plural: &'static str,
) -> Result<Vec<&'a [u8]>, FileError> {
    let count: usize = take(body)?;
    if count > most {
        return Err(FileError::TooMany(most, plural));
    }
    let item = |_| {
        let length: usize = take(body)?;
        body.split_off(..length).ok_or_else(malformed_content)
    };
    (0..count).map(item).collect()
}

/// `what` and `first` name a bad item, as in "event 12".
fn decode_list<T: Wire>(items: &[&[u8]], what: &str, first: usize) -> Result<Vec<T>, FileError> {
    let decode = |(at, bytes): (usize, &&[u8])| {
        T::from_bytes(bytes).map_err(|_| FileError::Malformed(format!("{what} {at}")))
    };
    (first..).zip(items).map(decode).collect()
}

fn take_events<'a>(body: &mut &'a [u8]) -> Result<Vec<&'a [u8]>, FileError> {
    take_list(body, limits::EVENTS, "events")
}

impl MoveFile {
    /// One for each event here, worked out anew at each call.
    pub fn hashes(&self) -> impl Iterator<Item = Hash> {
        self.parent.links(self.events.iter().map(Wire::to_bytes))
    }

    /// The hash of the last event, or `parent` if there is none.
    pub fn head(&self) -> Hash {
        self.hashes().last().unwrap_or(self.parent)
    }

    /// The oldest format that can hold it, so that an older program reads all that it can.
    fn format(&self) -> u8 {
        let variations = self.variations.iter().flat_map(|line| &line.events);
        let is_newer = |event: &Event| match event {
            Event::Start(start) => start.format() != Some(1),
            other => matches!(other, Event::ProvedAnswer { .. } | Event::Cards { .. }),
        };
        let mut messages = self.letters.iter().map(|letter| &letter.message);
        let mut events = self.events.iter().chain(variations);
        1 + u8::from(messages.any(Message::needs_format_2) || events.any(is_newer))
    }

    /// Every format keeps this envelope (version, length, body, checksum), so that any program can
    /// tell a newer file from a damaged one.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_under(self.head())
    }

    /// For a caller who knows the file's head.
    pub(super) fn to_bytes_under(&self, head: Hash) -> Vec<u8> {
        let MoveFile {
            game,
            sender,
            parent,
            ..
        } = *self;
        let from = self.from as u32;
        let mut body = codec::encode(&Cover {
            game,
            sender,
            from,
            parent,
            head,
        });
        put_list(&mut body, &self.events);
        put_list(&mut body, &self.letters);
        body.extend(codec::encode(&self.variations.len()));
        for line in &self.variations {
            body.extend(codec::encode(&(
                &line.name,
                &line.note,
                line.parent,
                line.base,
            )));
            put_list(&mut body, &line.events);
        }
        let mut bytes = [
            &[self.format()][..],
            &(body.len() as u32).to_le_bytes(),
            &body,
        ]
        .concat();
        bytes.extend(&blake3::hash(&bytes).as_bytes()[..CHECKSUM]);
        bytes
    }

    /// Checks the envelope, the encoding and the hashes, but no signature and no rule.
    pub fn from_bytes(bytes: &[u8]) -> Result<MoveFile, FileError> {
        HashedFile::from_bytes(bytes).map(MoveFile::from)
    }
}

impl HashedFile {
    /// One for each event of the file.
    pub fn hashes(&self) -> &[Hash] {
        &self.hashes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<HashedFile, FileError> {
        let ([format, length @ ..], rest) = bytes.split_first_chunk::<5>().ok_or(FileError::Cut)?;
        let length = u32::from_le_bytes(*length) as usize;
        if rest.len() < length.saturating_add(CHECKSUM) {
            return Err(FileError::Cut);
        }
        let (body, checksum) = rest.split_at(length);
        if blake3::hash(&bytes[..5 + length]).as_bytes()[..CHECKSUM] != *checksum {
            return Err(FileError::Changed);
        }
        if !(1..=FORMAT).contains(format) {
            return Err(FileError::TooNew(*format));
        }
        let (file, head) = HashedFile::read_body(body)?;
        let names_its_game =
            file.from > 0 || (file.parent == Hash::ROOT && file.hashes.first() == Some(&file.game));
        if *file.hashes.last().unwrap_or(&file.parent) != head || !names_its_game {
            return Err(FileError::WrongHead);
        }
        Ok(file)
    }

    /// What a file holds although its checksum or its head is wrong.
    pub(super) fn salvage(bytes: &[u8]) -> Option<HashedFile> {
        let body = bytes.get(5..bytes.len().checked_sub(CHECKSUM)?)?;
        Some(HashedFile::read_body(body).ok()?.0)
    }

    /// The file, and the head that it names.
    fn read_body(mut body: &[u8]) -> Result<(HashedFile, Hash), FileError> {
        let body = &mut body;
        let Cover {
            game,
            sender,
            from,
            parent,
            head,
        } = take(body)?;
        let (events, hashes) = Chain::read_on_two_cores(&take_events(body)?, from as usize, parent)
            .map_err(|flaw| FileError::Malformed(format!("event {}", flaw.event)))?
            .into_parts();
        let letters = decode_list(&take_list(body, limits::LETTERS, "notes")?, "note", 1)?;
        let mut variations = Vec::new();
        for _ in 0..take::<usize>(body)? {
            let (name, note, parent, base): (_, _, _, u32) = take(body)?;
            let events = decode_list(&take_events(body)?, "event", base as usize)?;
            variations.push(Variation {
                name,
                note,
                parent,
                base,
                events,
            });
        }
        let from = from as usize;
        let file = MoveFile {
            game,
            sender,
            from,
            parent,
            events,
            letters,
            variations,
        };
        if !body.is_empty() {
            return Err(FileError::Malformed("its end".into()));
        }
        Ok((HashedFile { file, hashes }, head))
    }
}
