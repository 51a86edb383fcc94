//! Printing: each value as text for a player, or as JSON for a program.

mod annotation;
mod audit;
mod branches;
mod catalogue;
mod hint;
mod home;
mod line;
mod map;
mod odds;
mod position;
pub mod report;
mod status;
mod story;
pub mod svg;
mod text;
mod vassal;
mod verify;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use serde::Serialize;

pub use self::line::{line_as, picture};
pub use self::position::Reports;
pub use self::story::Log;
pub use self::text::{Text, is_unsafe};
use crate::error::CliError;

pub trait Render: Serialize {
    fn render(&self, text: &mut Text);

    /// The lines of JSON: one, unless the value is a stream.
    fn json(&self) -> Vec<String> {
        vec![json_line(self)]
    }
}

fn json_line(value: &(impl Serialize + ?Sized)) -> String {
    text::inert_json(serde_json::to_string(value).expect("what is printed is plain data"))
}

/// An error may quote a line of the wrong file, which can be megabytes long.
fn abridge(message: &str) -> String {
    const KEPT: usize = 600;
    if message.len() <= 2 * KEPT {
        return message.into();
    }
    let start = &message[..message.floor_char_boundary(KEPT)];
    let end = &message[message.ceil_char_boundary(message.len() - KEPT)..];
    format!("{start} ... {end}")
}

#[derive(Clone, Copy)]
pub struct Printer {
    pub json: bool,
}

/// For a command that has only a line or two to say.
#[derive(Serialize)]
pub struct Done {
    pub done: String,
    pub notices: Vec<String>,
}

impl Done {
    pub fn new(done: impl Into<String>) -> Done {
        Done {
            done: done.into(),
            notices: Vec::new(),
        }
    }
}

impl Render for Done {
    fn render(&self, text: &mut Text) {
        text.line(&self.done);
        text.notices(&self.notices);
    }
}

/// The first failure of `print`.
static LOST: OnceLock<String> = OnceLock::new();

fn write_out(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

impl Printer {
    /// A failure does not cut a command's work short, and is kept for `check`.
    pub fn print(self, value: &impl Render) {
        let output = match self.json {
            true => value.json().into_iter().map(|line| line + "\n").collect(),
            false => Text::of(value),
        };
        self.note(write_out(output.as_bytes()));
    }

    /// Keeps a failure to print. A closed pipe is none: its reader, such as `head`, has had enough.
    pub fn note(self, printed: io::Result<()>) {
        if let Err(cause) = printed
            && cause.kind() != ErrorKind::BrokenPipe
        {
            let _ = LOST.set(cause.to_string());
        }
    }

    /// Fails if any output was lost. `main` asks, and so does a command that runs until it is stopped.
    pub fn check(self) -> Result<(), CliError> {
        LOST.get().map_or(Ok(()), |cause| {
            Err(CliError::refused(format!("cannot write to standard output: {cause}")).hint(
                "send the output to a place that has room; anything that the command changed is kept",
            ))
        })
    }

    /// For a file that goes to standard output.
    pub fn raw(self, bytes: &[u8]) -> Result<(), CliError> {
        write_out(bytes).map_err(|cause| {
            CliError::refused(format!("cannot write to standard output: {cause}"))
                .hint("try again with -o FILE")
        })
    }

    /// Remarks that must stay out of a file on standard output.
    pub fn aside(self, notices: &[impl Display]) {
        let mut text = Text::default();
        text.notices(notices);
        let _ = io::stderr().write_all(text.finish().as_bytes());
    }

    pub fn error(self, error: &CliError) {
        let mut text = Text::default();
        if self.json {
            text.line(json_line(
                &serde_json::json!({ "error": error.message, "hint": error.hint }),
            ));
        } else {
            text.line(format!("error: {}", abridge(&error.message)));
            error
                .hint
                .iter()
                .for_each(|hint| text.line(format!("hint: {hint}")));
        }
        let _ = io::stderr().write_all(text.finish().as_bytes());
    }
}
