//! A move file as text that survives being the body of a mail.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{FileError, MoveFile};

const SUMMARY: &str = "BEGIN ADJUTANT SUMMARY";
const BEGIN: &str = "BEGIN ADJUTANT MOVE";
const END: &str = "END ADJUTANT MOVE";
const LINE: usize = 64;

/// One move as found in a text.
#[derive(Clone, Debug)]
pub struct Block {
    /// The readable lines above it, unless they were left behind.
    pub summary: Option<String>,
    pub file: Result<MoveFile, FileError>,
}

pub fn wrap(summary: &str, file: &MoveFile) -> String {
    let mut text = format!("-----{SUMMARY}-----\n{summary}-----{BEGIN}-----\n");
    for line in STANDARD_NO_PAD
        .encode(file.to_bytes())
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
    let base64 = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '+' | '/');
    let bare: String = text.chars().filter(base64).collect();
    let [summary, begin, end] = [SUMMARY, BEGIN, END].map(|marker| marker.replace(' ', ""));
    let mut parts = bare.split(&begin);
    let mut above = parts.next().unwrap_or_default();
    parts
        .map(|part| {
            let summary = above
                .rsplit_once(&summary)
                .map(|(_, lines)| lines.to_owned());
            let (body, below) = part.split_once(&end).unzip();
            above = below.unwrap_or(part);
            let file = body.ok_or(FileError::Cut).and_then(decode);
            Block { summary, file }
        })
        .collect()
}

fn decode(body: &str) -> Result<MoveFile, FileError> {
    match STANDARD_NO_PAD.decode(body) {
        Ok(bytes) => MoveFile::from_bytes(&bytes),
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
pub fn same_summary(a: &str, b: &str) -> bool {
    let words = |text: &'_ str| {
        text.chars()
            .filter(char::is_ascii_alphanumeric)
            .collect::<String>()
    };
    words(a) == words(b)
}
