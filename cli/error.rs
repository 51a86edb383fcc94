//! Why a command failed, what to do next, and the exit code that goes with it.

use std::io;
use std::path::Path;

use adjutant_core::play::Refusal;
use adjutant_core::record::{Defect, Flaw};
use adjutant_core::scenario::DataError;
use adjutant_store::StoreError;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, CliError>;

/// The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Nothing was changed.
    Refused = 1,
    Usage = 2,
    /// A file or the store failed verification.
    Failed = 3,
}

/// What the player could supply to get past a refusal. The board asks for it in place of the hint.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    Name,
    Force,
}

#[derive(Clone, Debug)]
pub struct CliError {
    pub kind: Kind,
    pub message: String,
    pub hint: Option<String>,
    pub needs: Option<Need>,
}

impl CliError {
    fn new(kind: Kind, message: impl Into<String>) -> Self {
        CliError {
            kind,
            message: message.into(),
            hint: None,
            needs: None,
        }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        CliError::new(Kind::Refused, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        CliError::new(Kind::Usage, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        CliError::new(Kind::Failed, message)
    }

    pub fn damaged_store(what: impl std::fmt::Display) -> Self {
        StoreError::Damaged(what.to_string()).into()
    }

    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        CliError::refused(format!("cannot read {}: {cause}", path.display()))
            .hint("check the name and the folder")
    }

    /// Fails with the one that has the highest exit code, if there is any.
    pub fn gravest(errors: impl Iterator<Item = CliError>) -> Result<()> {
        errors.max_by_key(|error| error.kind).map_or(Ok(()), Err)
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        CliError {
            hint: Some(hint.into()),
            ..self
        }
    }

    pub fn needing(self, need: Need) -> Self {
        CliError {
            needs: Some(need),
            ..self
        }
    }

    /// For an error that has no hint yet.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hint.is_some() {
            self
        } else {
            self.hint(hint)
        }
    }

    /// Says where it happened: in a file, or at a line of one.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        CliError {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }
}

impl From<Refusal> for CliError {
    fn from(refusal: Refusal) -> Self {
        let force = "this rests on a stand-in alone: if your copy of the game allows it, give the order with `do --force`";
        CliError {
            hint: if refusal.forcible {
                Some(force.into())
            } else {
                refusal.hint.clone()
            },
            needs: refusal.forcible.then_some(Need::Force),
            ..CliError::refused(refusal.to_string())
        }
    }
}

impl From<clap::Error> for CliError {
    /// Keeps the cause, and leaves out the usage that follows it.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        CliError::usage(cause.trim_start_matches("error: "))
    }
}

impl From<DataError> for CliError {
    fn from(error: DataError) -> Self {
        CliError::refused(error.to_string())
            .hint("mend that, and run `adjutant scenario check` on the folder")
    }
}

impl From<Flaw> for CliError {
    fn from(flaw: Flaw) -> Self {
        match flaw.defect {
            Defect::TooNew { .. } => CliError::refused(flaw.defect.to_string())
                .hint("install a newer Adjutant; nothing is wrong with the game"),
            Defect::RulesDisagree => CliError::failed(flaw.to_string())
                .hint("the record is intact: compare `adjutant --version` with your opponent's"),
            _ => CliError::failed(flaw.to_string()),
        }
    }
}

impl From<StoreError> for CliError {
    fn from(error: StoreError) -> Self {
        let (kind, hint) = match &error {
            StoreError::Damaged(_) => (Kind::Failed, "run `adjutant repair`"),
            StoreError::DamagedKey(_) => (
                Kind::Failed,
                "restore it from your backup with `adjutant key import FILE`",
            ),
            StoreError::Io { .. } => (
                Kind::Refused,
                "check the folder and the free space on its disk, then try again",
            ),
            StoreError::TooNew { .. } => (Kind::Refused, "install a newer Adjutant"),
            StoreError::NameTaken(_) => (Kind::Refused, "choose another name"),
            _ => (
                Kind::Refused,
                "`adjutant games` and `adjutant branches` list what is here",
            ),
        };
        CliError::new(kind, error.to_string()).hint(hint)
    }
}
