//! What a home remembers of its player, apart from any game.

use std::path::Path;

use adjutant_store::Home;
use serde::{Deserialize, Serialize};

use super::kept;

const FILE: &str = "preferences.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The name under which the player last took a seat.
    pub player: Option<String>,
    /// The board's last port. A browser ties its permission to notify to the port.
    pub port: Option<u16>,
    /// When the key was last copied out of this home, or into it.
    pub key_copied: Option<i64>,
}

impl Preferences {
    pub fn of(home: &Path) -> Preferences {
        kept::read(&home.join(FILE))
    }

    /// None of them is worth a refusal, or a home where there was none.
    pub fn update(home: &Path, change: impl FnOnce(&mut Preferences)) {
        let old = Preferences::of(home);
        let mut new = old.clone();
        change(&mut new);
        if new != old && Home::exists(home) {
            let _ = kept::write(&home.join(FILE), &new);
        }
    }
}
