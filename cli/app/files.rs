//! Reading what a player hands over.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use adjutant_core::limits;
use adjutant_core::record::armor::{self, Block};
use adjutant_core::record::{FileError, HashedFile};

use super::keys;
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};
use crate::mail::{self, MailError};

/// A file's bytes, and what to call it in a message.
pub struct Input {
    pub label: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Input> {
        Input::read_at_most(path, limits::FILE_BYTES)
    }

    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Input>> {
        paths.iter().map(|path| Input::read(path)).collect()
    }

    pub fn read_at_most(path: &Path, most: usize) -> Result<Input> {
        let is_stdin = path == Path::new("-");
        let label = if is_stdin {
            "the pasted text".into()
        } else {
            path.display().to_string()
        };
        let too_large = || {
            CliError::refused(format!(
                "{label} is larger than the limit of {} MB",
                most >> 20
            ))
            .hint("check that it is the right file")
        };
        if !is_stdin && path.metadata().is_ok_and(|file| file.len() > most as u64) {
            return Err(too_large());
        }
        if is_stdin && io::stdin().is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            let ask = format!("Paste the text, then press {end} on a line of its own.\n");
            let _ = io::stderr().write_all(ask.as_bytes());
        }
        let source = || {
            io::Result::<Box<dyn Read>>::Ok(if is_stdin {
                Box::new(io::stdin())
            } else {
                Box::new(File::open(path)?)
            })
        };
        // Without room for the read that finds the end, the buffer would double.
        let size = path
            .metadata()
            .map_or(0, |file| file.len().min(most as u64));
        let mut bytes = Vec::with_capacity(size as usize + 64);
        let read = source().and_then(|source| source.take(most as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|cause| CliError::unreadable(path, &cause))?;
        if bytes.len() > most {
            return Err(too_large());
        }
        Ok(Input { label, bytes })
    }

    /// As Windows editors and spreadsheets save text: with a byte order mark, or in their code page.
    pub fn text(&self) -> String {
        mail::decode(&self.bytes).into_owned()
    }

    /// Whether it is text that has no move in it.
    pub fn is_plain_text(&self) -> bool {
        mail::texts(&self.bytes).is_ok_and(|texts| armor::find_all(texts).is_empty())
    }

    /// Every move in the file, of which there is at least one.
    pub fn blocks(&self) -> Result<Vec<Block<HashedFile>>> {
        self.find_blocks()
            .map_err(|error| keys::mistaken_backup(self).unwrap_or(error))
    }

    fn find_blocks(&self) -> Result<Vec<Block<HashedFile>>> {
        let texts =
            mail::texts(&self.bytes).map_err(|error| CliError::from(error).within(&self.label))?;
        let blocks = armor::find_hashed(texts);
        if blocks.is_empty() {
            return Err(CliError::refused(format!(
                "{} is not a move file, and has none in it",
                self.label
            ))
            .hint(phrase!(
                Hint::AskForMove,
                ", from its BEGIN line to its END line"
            )));
        }
        Ok(blocks)
    }
}

impl From<MailError> for CliError {
    fn from(error: MailError) -> Self {
        CliError::refused(error.to_string())
            .hint("save just the move, or the one mail that has it, and receive that")
    }
}

impl From<FileError> for CliError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::TooNew(_) => CliError::refused(error.to_string())
                .hint("install a newer Adjutant; nothing is wrong with the file"),
            FileError::TooMany(..) => {
                CliError::refused(error.to_string()).hint("check that it is the right file")
            }
            _ => CliError::failed(error.to_string()).hint(Hint::AskToSendAgain),
        }
    }
}
