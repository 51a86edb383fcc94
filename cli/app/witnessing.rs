//! A player's dealings with a game's witness: approving it, checking its key, and questioning it.

use adjutant_core::game::{Ask, Halt};
use adjutant_core::record::DiceMode;
use adjutant_core::record::witness::{Petition, Slot};

use super::Session;
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};
use crate::witness::client::{Client, Trouble};

/// Asks the player whether a game may contact a witness: its address, and its key's fingerprint.
pub type Approve<'a> = &'a dyn Fn(&str, &str) -> bool;

/// No address is contacted until the player has approved it.
pub fn approve_witness(session: &mut Session, approve: Approve<'_>) -> Result<()> {
    if session.game.is_over() {
        return Ok(());
    }
    approve_dice(session, &session.game.record().dice().clone(), approve)
}

pub(super) fn approve_dice(
    session: &mut Session,
    dice: &DiceMode,
    approve: Approve<'_>,
) -> Result<()> {
    let DiceMode::Witness { url, key } = dice else {
        return Ok(());
    };
    if !session.settings.approved.contains(url) {
        let fingerprint = key.fingerprint();
        if !approve(url, &fingerprint) {
            return Err(CliError::refused(format!("this game takes its dice from the witness at {url} (key {fingerprint}), which you have not approved"))
                    .hint(phrase!("if you trust it not to be in league with your opponent, ", Hint::Approve)));
        }
        session.settings.approved.push(url.clone());
    }
    Ok(())
}

/// Before the player binds themself to these dice: the witness at that address must hold that key.
pub(super) fn adopt_dice(
    session: &mut Session,
    dice: &DiceMode,
    approve: Approve<'_>,
) -> Result<()> {
    approve_dice(session, dice, approve)?;
    let DiceMode::Witness { url, key } = dice else {
        return Ok(());
    };
    let signs = Client::new(url)
        .meet(key)
        .map_err(|trouble| match trouble {
            Trouble::OtherKey { .. } => CliError::failed(trouble.to_string()).hint(
                "nothing was stored; ask your opponent to name the witness again, or other dice",
            ),
            _ => CliError::refused(format!("the witness's key cannot be checked: {trouble}"))
                .hint("try again when the witness can be reached"),
        })?;
    if signs && !session.settings.signing.contains(url) {
        session.settings.signing.push(url.clone());
    }
    Ok(())
}

/// The game's witness, if it has one and the player has approved it.
fn witness(session: &Session) -> std::result::Result<Option<Client>, Trouble> {
    match session.game.record().dice() {
        DiceMode::Witness { url, .. } if session.settings.approved.contains(url) => {
            Ok(Some(Client::new(url)))
        }
        DiceMode::Witness { url, .. } => Err(Trouble::NotApproved(url.clone())),
        _ => Ok(None),
    }
}

/// Fetches what the game needs from its witness.
pub(super) fn fetch(session: &mut Session, halt: Halt) -> std::result::Result<(), Trouble> {
    let Some(witness) = witness(session)? else {
        return Ok(());
    };
    let taken = match halt {
        Halt::NeedsPledge(slot) => session.game.enrol(witness.pledge(&slot)?),
        Halt::NeedsReply(petition) => session.game.take_reply(witness.answer(&petition)?),
        Halt::Waiting => Ok(()),
    };
    taken.map_err(|flaw| witness.nonsense(flaw.defect))
}

/// Runs `work`, which may put questions to the witnesses that the player has approved.
pub(super) fn asking<T>(session: &mut Session, work: impl FnOnce(Ask<'_>) -> T) -> T {
    work(&mut |dice, from| ask(session, dice, from))
}

fn ask(session: &mut Session, dice: &DiceMode, from: &Slot) -> Option<Vec<Petition>> {
    let DiceMode::Witness { url, key } = dice else {
        return Some(Vec::new());
    };
    // The witness knows of later moves than a home has that is still being restored. It is
    // asked when the player confirms the game.
    if session.settings.restored {
        return Some(Vec::new());
    }
    let has_signed = session.settings.signing.contains(url);
    let answer = match session.settings.approved.contains(url) {
        true => Client::new(url).asked(from, key, has_signed),
        false => Err(Trouble::NotApproved(url.clone())),
    };
    let (petitions, notice) = match answer {
        Ok(answer) if answer.is_signed => {
            session
                .settings
                .signing
                .extend((!has_signed).then(|| url.clone()));
            return Some(answer.petitions);
        }
        Ok(answer) => (
            Some(answer.petitions),
            format!(
                "the witness at {url} is too old to sign its list of requests, so a left-out roll could be hidden on the way; ask its keeper to update it"
            ),
        ),
        Err(trouble @ (Trouble::Nonsense { .. } | Trouble::OtherKey { .. })) => {
            (None, session.trouble.insert(trouble).to_string())
        }
        Err(trouble) => (
            Some(Vec::new()),
            format!(
                "{trouble}; whether your opponent has left out a roll is not known until it answers"
            ),
        ),
    };
    session.notify(notice);
    petitions
}
