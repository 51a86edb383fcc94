//! Where the mail password is kept: in the system's keychain, behind a command, or in a file.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use adjutant_store::write_privately;
use keyring::Entry;
use serde::{Deserialize, Serialize};

use super::Fault;
use crate::error::Result;

const SERVICE: &str = "Adjutant";
const FILE: &str = "password";

/// It has no `Debug`: a command may have the password in it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keeping {
    /// With the name of the entry.
    Keychain(String),
    Command(String),
    File,
}

impl Keeping {
    /// Puts it in the keychain or, where none answers, in a file in `folder`.
    pub fn keep(folder: &Path, entry: String, password: &str) -> Result<Keeping> {
        let kept = Entry::new(SERVICE, &entry).and_then(|entry| entry.set_password(password));
        if kept.is_ok() {
            return Ok(Keeping::Keychain(entry));
        }
        write_privately(&folder.join(FILE), password.as_bytes())?;
        Ok(Keeping::File)
    }

    pub fn fetch(&self, folder: &Path) -> std::result::Result<String, Fault> {
        let fetched = match self {
            Keeping::Keychain(entry) => Entry::new(SERVICE, entry)
                .and_then(|entry| entry.get_password())
                .map_err(|cause| format!("the keychain does not give it ({cause})")),
            Keeping::Command(line) => run(line),
            Keeping::File => fs::read_to_string(folder.join(FILE))
                .map_err(|cause| format!("its file cannot be read ({cause})")),
        };
        fetched.map_err(|said| Fault::NoPassword { said })
    }

    pub fn forget(&self, folder: &Path) {
        match self {
            Keeping::Keychain(entry) => {
                _ = Entry::new(SERVICE, entry).and_then(|entry| entry.delete_credential())
            }
            Keeping::File => _ = fs::remove_file(folder.join(FILE)),
            Keeping::Command(_) => {}
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Keeping::Keychain(_) => "keychain",
            Keeping::Command(_) => "command",
            Keeping::File => "file",
        }
    }
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(line);
    shell
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

/// The first line that the command prints. Nothing else of it is shown.
fn run(line: &str) -> std::result::Result<String, String> {
    let output = shell(line).stdin(Stdio::null()).output();
    let output = output.map_err(|cause| format!("its command does not start ({cause})"))?;
    if !output.status.success() {
        return Err(format!("its command failed ({})", output.status));
    }
    let printed = String::from_utf8_lossy(&output.stdout);
    let first = printed.lines().next().filter(|first| !first.is_empty());
    Ok(first.ok_or("its command printed nothing")?.to_owned())
}
