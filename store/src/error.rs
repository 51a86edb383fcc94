//! What can go wrong with a home.

use std::io;
use std::path::{Path, PathBuf};

use crate::Name;

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

/// Why an operation on a home failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The disk is full, or access is denied. Nothing was changed.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// The verb that follows "cannot" in the message.
        action: &'static str,
        /// The file or folder concerned.
        path: PathBuf,
        /// As the system reported it.
        cause: io::Error,
    },
    /// [`Home::repair`](crate::Home::repair) is the next step.
    #[error("the store is damaged: {0}")]
    Damaged(String),
    /// Only a backup of the key mends this.
    #[error("the key in {} is damaged", .0.display())]
    DamagedKey(PathBuf),
    /// A later version of Adjutant wrote this home, so it is not opened.
    #[error("this home has format {found}, and this version of Adjutant reads format {known}")]
    TooNew {
        /// The format that the home names.
        found: u32,
        /// The newest that this version reads.
        known: u32,
    },
    /// Another game, or another branch of this game, has it. No branch may be called "main".
    #[error("the name `{0}` is taken")]
    NameTaken(Name),
    /// The caller named a game, a line or an event that is not there.
    #[error("{0}")]
    Invalid(&'static str),
}

impl StoreError {
    /// Whether `repair` is the next step.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_))
    }

    pub(crate) fn damaged(what: impl Into<String>) -> Self {
        Self::Damaged(what.into())
    }
}

/// For `map_err`: says what was being done to which file.
pub(crate) fn failed(action: &'static str, path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |cause| StoreError::Io {
        action,
        path: path.to_owned(),
        cause,
    }
}
