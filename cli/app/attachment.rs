//! Files that travel inside a move: reading one for `attach FILE`, and saving those that arrive.

use std::fs;
use std::path::{Path, PathBuf};

use adjutant_core::kit::names::first_word;
use adjutant_core::limits::ATTACHMENT_BYTES;
use adjutant_core::play::Attachment;
use adjutant_core::record::Event;

use super::Session;
use super::files::Input;
use crate::error::{CliError, Result};
use crate::system::write_private;

/// In the home, with a folder for each game.
const FOLDER: &str = "attachments";

/// A path as it is typed inside an order, where no shell has unquoted it or expanded `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}

/// Under other rules, `attach` may be an order about leaders or guns.
fn carries_files(session: &Session) -> bool {
    session.game.scenario().header.rules == "tabletop"
}

/// Turns `attach FILE` into the order that carries the file's bytes, and leaves any other alone.
pub fn load_attachment(session: &Session, order: &mut String) -> Result<()> {
    let (verb, file) = first_word(order);
    let wanted = verb.eq_ignore_ascii_case("attach") && !file.is_empty() && carries_files(session);
    if wanted && Attachment::from_order(order).is_none() {
        let path = typed_path(file);
        let bytes = Input::read_at_most(&path, ATTACHMENT_BYTES)?.bytes;
        *order = Attachment::new(&path.to_string_lossy(), bytes)?.order();
    }
    Ok(())
}

/// Saves the files that others attached from this event on, and says where.
pub(super) fn save_attachments(session: &mut Session, from: usize) -> Result<()> {
    if !carries_files(session) {
        return Ok(());
    }
    let folder = session.home.dir().join(FOLDER).join(session.name.as_str());
    for (number, event) in session.game.record().events().iter().enumerate().skip(from) {
        if let Event::Order { seat, text, .. } = event
            && Some(*seat) != session.game.seat()
            && let Some(file) = Attachment::from_order(text)
        {
            let path = save(&folder, number, &file?)?;
            session
                .notices
                .push(format!("an attached file is saved as {}", path.display()).into());
        }
    }
    Ok(())
}

/// Never over a file with other bytes: the event's number then goes before the name.
fn save(folder: &Path, event: usize, file: &Attachment) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(|cause| {
        CliError::refused(format!("cannot make {}: {cause}", folder.display()))
            .hint("check the folder and the free space on its disk, then receive the move again")
    })?;
    let (mut path, mut number) = (folder.join(file.name()), event);
    while path.symlink_metadata().is_ok() {
        if Input::read_at_most(&path, ATTACHMENT_BYTES).is_ok_and(|old| old.bytes == file.bytes()) {
            return Ok(path);
        }
        path = folder.join(format!("{number}-{}", file.name()));
        number += 1;
    }
    write_private(&path, file.bytes())?;
    Ok(path)
}
