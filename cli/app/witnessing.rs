//! A player's dealings with a game's witness: approving it, checking its key, and questioning it.

use adjutant_core::game::Ask;
use adjutant_core::record::DiceMode;
use adjutant_core::record::witness::{Petition, Slot};

use super::Session;
use crate::error::{CliError, Result};
use crate::witness::client::{Client, Trouble};

/// Asks the player whether a game may contact a witness: its address, and its key's fingerprint.
pub type Approve<'a> = &'a dyn Fn(&str, &str) -> bool;

impl Session {
    /// No address is contacted until the player has approved it.
    pub fn approve_witness(&mut self, approve: Approve<'_>) -> Result<()> {
        if self.game.is_over() {
            return Ok(());
        }
        self.approve_dice(&self.game.record().dice().clone(), approve)
    }

    pub(super) fn approve_dice(&mut self, dice: &DiceMode, approve: Approve<'_>) -> Result<()> {
        let DiceMode::Witness { url, key } = dice else {
            return Ok(());
        };
        if !self.desk.approved.contains(url) {
            let fingerprint = key.fingerprint();
            if !approve(url, &fingerprint) {
                return Err(CliError::refused(format!("this game takes its dice from the witness at {url} (key {fingerprint}), which you have not approved"))
                    .hint("if you trust it not to be in league with your opponent, add --yes"));
            }
            self.desk.approved.push(url.clone());
        }
        Ok(())
    }

    /// Before the player binds themself to these dice: the witness at that address must hold that key.
    pub(super) fn adopt_dice(&mut self, dice: &DiceMode, approve: Approve<'_>) -> Result<()> {
        self.approve_dice(dice, approve)?;
        let DiceMode::Witness { url, key } = dice else {
            return Ok(());
        };
        let signs = Client::new(url).meet(key).map_err(|trouble| match trouble {
            Trouble::OtherKey { .. } => CliError::failed(trouble.to_string())
                .hint("nothing was stored; ask your opponent to name the witness again, or other dice"),
            _ => CliError::refused(format!("the witness's key cannot be checked: {trouble}"))
                .hint("try again when the witness can be reached"),
        })?;
        if signs && !self.desk.signing.contains(url) {
            self.desk.signing.push(url.clone());
        }
        Ok(())
    }

    /// Runs `work`, which may put questions to the witnesses that the player has approved.
    pub(super) fn asking<T>(&mut self, work: impl FnOnce(Ask<'_>) -> T) -> T {
        work(&mut |dice, from| self.ask(dice, from))
    }

    fn ask(&mut self, dice: &DiceMode, from: &Slot) -> Option<Vec<Petition>> {
        let DiceMode::Witness { url, key } = dice else {
            return Some(Vec::new());
        };
        // The witness knows of later moves than a home has that is still being restored. It is
        // asked when the player confirms the game.
        if self.desk.restored {
            return Some(Vec::new());
        }
        let has_signed = self.desk.signing.contains(url);
        let answer = match self.desk.approved.contains(url) {
            true => Client::new(url).asked(from, key, has_signed),
            false => Err(Trouble::NotApproved(url.clone())),
        };
        let (petitions, notice) = match answer {
            Ok(answer) if answer.is_signed => {
                self.desk.signing.extend((!has_signed).then(|| url.clone()));
                return Some(answer.petitions);
            }
            Ok(answer) => (
                Some(answer.petitions),
                format!(
                    "the witness at {url} is too old to sign its list of requests, so a left-out roll could be hidden on the way; ask its keeper to update it"
                ),
            ),
            Err(trouble @ (Trouble::Nonsense { .. } | Trouble::OtherKey { .. })) => {
                (None, trouble.to_string())
            }
            Err(trouble) => (
                Some(Vec::new()),
                format!(
                    "{trouble}; whether your opponent has left out a roll is not known until it answers"
                ),
            ),
        };
        self.notify(notice);
        petitions
    }
}
