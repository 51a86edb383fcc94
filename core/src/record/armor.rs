//! A move file as text that survives being the body of a mail.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::movefile::Label;
use super::{FileError, Hash, HashedFile, MoveFile};
use crate::limits;

const SUMMARY: &str = "BEGIN ADJUTANT SUMMARY";
const BEGIN: &str = "BEGIN ADJUTANT MOVE";
const END: &str = "END ADJUTANT MOVE";
const LINE: usize = 64;

/// One move as found in a text.
#[derive(Clone, Debug)]
pub struct Block<File = MoveFile> {
    /// The readable lines above it, unless they were left behind.
    pub summary: Option<String>,
    /// The move, or why it cannot be read. No signature has been checked yet.
    pub file: Result<File, FileError>,
    label: Option<Label>,
    /// The armor of a move that was changed.
    changed: Option<String>,
}

/// The text to mail. `summary` must end with a line break.
pub fn wrap(summary: &str, file: &MoveFile) -> String {
    wrap_under(summary, file, file.head())
}

/// For a caller who knows the file's head.
pub(crate) fn wrap_under(summary: &str, file: &MoveFile, head: Hash) -> String {
    let mut text = format!("-----{SUMMARY}-----\n{summary}-----{BEGIN}-----\n");
    for line in STANDARD_NO_PAD
        .encode(file.to_bytes_under(head))
        .as_bytes()
        .chunks(LINE)
    {
        text.extend(line.iter().copied().map(char::from));
        text.push('\n');
    }
    text + &format!("-----{END}-----\n")
}

/// Every move in a text. Quoting, indents, line breaks and the dashes count for nothing.
pub fn find(text: &str) -> Vec<Block> {
    find_all([text.to_owned()])
}

/// The moves in all the texts of one mail or file, each once.
///
/// Mail programs clip a body that the attachment repeats, and mangle the older moves that a reply
/// quotes. So a broken move is left out if a sound copy or a later move of its game is there.
pub fn find_all(texts: impl IntoIterator<Item = String>) -> Vec<Block> {
    let plain = |block: Block<HashedFile>| Block {
        summary: block.summary,
        file: block.file.map(MoveFile::from),
        label: block.label,
        changed: block.changed,
    };
    find_hashed(texts).into_iter().map(plain).collect()
}

/// As [`find_all`], and keeps the hashes by which each move was checked.
pub fn find_hashed(texts: impl IntoIterator<Item = String>) -> Vec<Block<HashedFile>> {
    let [summary, begin, end] = [SUMMARY, BEGIN, END].map(|marker| marker.replace(' ', ""));
    let (mut blocks, mut has_marker) = (Vec::new(), false);
    let mut bodies = BTreeSet::new();
    for text in texts {
        let bare = only_base64(without_initials(text));
        has_marker |= bare.contains(&summary) || bare.contains(&end);
        let mut parts = bare.split(&begin);
        let mut above = parts.next().unwrap_or_default();
        for part in parts {
            let lines = above.rsplit_once(&summary).map(|(_, lines)| lines);
            let (body, below) = part.split_once(&end).unzip();
            above = below.unwrap_or(part);
            let armored = body.unwrap_or(part);
            if !bodies.insert((body.is_some(), *blake3::hash(armored.as_bytes()).as_bytes())) {
                continue;
            }
            if bodies.len() > limits::MOVES {
                return vec![Block::broken(FileError::TooMany(limits::MOVES, "moves"))];
            }
            let start = &part[..part.len().min(Label::BYTES / 3 * 4) / 4 * 4];
            let file = body.ok_or(FileError::Cut).and_then(decode);
            let is_changed = matches!(file, Err(FileError::Changed | FileError::WrongHead));
            blocks.push(Block {
                summary: lines.map(String::from),
                changed: is_changed.then(|| armored.to_owned()),
                file,
                label: STANDARD_NO_PAD
                    .decode(start)
                    .ok()
                    .and_then(|start| Label::read(&start)),
            });
        }
    }
    if blocks.is_empty() && has_marker {
        return vec![Block::broken(FileError::Cut)];
    }
    let sound: BTreeSet<Label> = blocks
        .iter()
        .filter(|block| block.file.is_ok())
        .filter_map(|block| block.label)
        .collect();
    let latest: BTreeMap<_, _> = sound.iter().map(|label| (label.game, label.from)).collect();
    let is_spare = |label: Label| {
        sound.contains(&label)
            || latest
                .get(&label.game)
                .is_some_and(|from| label.from < *from)
    };
    blocks.retain(|block| block.file.is_ok() || !block.label.is_some_and(is_spare));
    blocks
}

impl<File> Block<File> {
    fn broken(error: FileError) -> Self {
        Block {
            summary: None,
            file: Err(error),
            label: None,
            changed: None,
        }
    }

    /// What a changed move holds, if that can still be read: only good for finding the change.
    pub fn salvage(&self) -> Option<MoveFile> {
        let bytes = STANDARD_NO_PAD.decode(self.changed.as_ref()?).ok()?;
        HashedFile::salvage(&bytes).map(MoveFile::from)
    }
}

/// Some mail programs quote with the writer's initials, as in "AB> ". Those are letters, which would
/// pass for the move's own. No line of a move or its summary has a `>`.
fn without_initials(text: String) -> String {
    const LONGEST: usize = 24;
    /// The line after its first mark of quoting, and the initials in that mark.
    fn unquoted(line: &str) -> Option<(&str, &str)> {
        let line = line.trim_start();
        let end = line.bytes().take(LONGEST).position(|byte| byte == b'>')?;
        let initials = &line[..end];
        let is_word = initials.chars().all(|c| c.is_alphanumeric() || c == '.');
        is_word.then(|| (initials, &line[end + 1..]))
    }
    if !text.contains('>') {
        return text;
    }
    // Only the quoting that a marker has is taken off: after a new wrap, a `>` can stand anywhere.
    let mut used = BTreeSet::new();
    for mut line in text.lines().filter(|line| line.contains("ADJUTANT")) {
        while let Some((initials, rest)) = unquoted(line) {
            used.insert(initials);
            line = rest;
        }
    }
    if used.iter().all(|initials| initials.is_empty()) {
        return text;
    }
    let mut bare = String::with_capacity(text.len());
    for mut line in text.lines() {
        while let Some((_, rest)) =
            unquoted(line).filter(|(initials, _)| initials.is_empty() || used.contains(initials))
        {
            line = rest;
        }
        bare.push_str(line);
    }
    bare
}

/// In place, since a text may be a hundred megabytes long.
fn only_base64(text: String) -> String {
    let mut bytes = text.into_bytes();
    // With no branch on the kind of byte, which in base64 no processor can foresee.
    let is_kept: [bool; 256] = std::array::from_fn(|byte| {
        (byte as u8).is_ascii_alphanumeric() || matches!(byte as u8, b'+' | b'/')
    });
    bytes.retain(|byte| is_kept[usize::from(*byte)]);
    String::from_utf8(bytes).expect("only ASCII is left")
}

fn decode(body: &str) -> Result<HashedFile, FileError> {
    match STANDARD_NO_PAD.decode(body) {
        Ok(bytes) => HashedFile::from_bytes(&bytes),
        // The whole groups still tell a cut from a change.
        Err(_) => {
            let groups = STANDARD_NO_PAD.decode(&body[..body.len() / 4 * 4]);
            let cut = groups.is_ok_and(|bytes| {
                body.len() % 4 == 1 && MoveFile::from_bytes(&bytes) == Err(FileError::Cut)
            });
            Err(if cut {
                FileError::Cut
            } else {
                FileError::Changed
            })
        }
    }
}

/// Whether two summaries have the same words, however a mail program laid them out.
pub(crate) fn same_summary(a: &str, b: &str) -> bool {
    let words = |text: &'_ str| {
        text.chars()
            .filter(char::is_ascii_alphanumeric)
            .collect::<String>()
    };
    words(a) == words(b)
}
