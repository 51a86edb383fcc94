//! What a player can do, whether from the terminal or the board. Each use case returns a value that
//! `render` prints; none prints anything itself.

pub mod agree;
pub mod annotate;
pub mod attachment;
pub mod audit;
pub mod backup;
pub mod bot;
pub mod branch;
pub mod catalogue;
pub mod course;
pub mod deals;
pub mod diff;
pub mod dispute;
pub mod dressing;
mod events;
pub mod export;
pub mod files;
pub mod finding;
pub mod fit;
pub mod found;
mod heap;
pub mod held;
pub mod import;
mod kept;
pub mod keys;
mod listing;
pub mod look;
pub mod luck;
pub mod module;
pub mod modules;
pub mod moment;
pub mod notebook;
pub mod odds;
pub mod outfit;
pub mod owner;
pub mod plan;
pub mod play;
pub mod post;
pub mod preferences;
pub mod receive;
mod recent;
pub mod repair;
pub mod report;
pub mod round;
pub mod send;
mod session;
mod settings;
pub mod shelf;
pub mod standing;
pub mod start;
pub mod statistics;
pub mod status;
pub mod talk;
pub mod trial;
mod variations;
pub mod verify;
pub mod witnessing;

use std::path::PathBuf;

use adjutant_core::kit::names;
use adjutant_core::record::Hash;
use adjutant_core::{Seat, Stream};
use adjutant_store::{GameId, Home, Name};

pub use recent::remember_games;
pub use session::Session;
pub use settings::HeldFile;

use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::system::random_bytes;

#[derive(Clone, Debug)]
pub struct App {
    pub dir: PathBuf,
    /// `None` for the game last used.
    pub game: Option<String>,
    /// The player's side in solitaire, where the bot's secrets stay hidden.
    pub solitaire: Option<Seat>,
}

impl App {
    pub fn new(dir: Option<PathBuf>, game: Option<String>) -> Result<App> {
        let usual = || {
            directories::ProjectDirs::from("", "", "Adjutant")
                .map(|dirs| dirs.data_local_dir().to_owned())
        };
        let dir = dir.filter(|dir| !dir.as_os_str().is_empty()).or_else(usual);
        let dir = dir.ok_or_else(|| {
            CliError::refused("this account has no folder for data").hint(Hint::NameHome)
        })?;
        Ok(App {
            dir,
            game,
            solitaire: None,
        })
    }

    /// Waits for any other command to finish with the home.
    pub fn home(&self) -> Result<Home> {
        Ok(Home::open(&self.dir)?)
    }

    /// For commands that must not create a home by looking for one.
    pub fn home_if_any(&self) -> Result<Option<Home>> {
        Home::exists(&self.dir).then(|| self.home()).transpose()
    }

    /// The chosen game, on the line that was last switched to.
    pub fn open(&self) -> Result<Session> {
        Session::open(self, session::Line::Current, None)
    }

    /// The chosen game itself, whatever branch is switched to.
    pub fn open_main(&self) -> Result<Session> {
        Session::open(self, session::Line::Main, None)
    }

    /// The real game with this id, for work that the player did not just ask for.
    pub fn open_unattended(&self, id: Hash) -> Result<Session> {
        let home = self.home()?;
        let name = shelf::name_in(&home, id)?
            .ok_or_else(|| CliError::refused(format!("game {} is not here", id.short())))?;
        let mut session = Session::open_in(home, id.0, name, session::Line::Main, None)?;
        session.unattended = true;
        Ok(session)
    }

    fn find_game(&self) -> Result<(Home, GameId, Name)> {
        let none = || CliError::refused("there is no game here yet").hint(Hint::StartGame);
        let home = self.home_if_any()?.ok_or_else(none)?;
        let mut games = home.games()?;
        let found = match (&self.game, home.current()?) {
            (Some(name), _) => games
                .iter()
                .position(|(_, known)| known.as_str().to_lowercase() == name.to_lowercase())
                .ok_or_else(|| {
                    let near =
                        names::did_you_mean(name, games.iter().map(|(_, known)| known.as_str()));
                    CliError::refused(format!("there is no game called `{name}`"))
                        .hint(near.map_or(Hint::ListGames.into(), Phrase::from))
                })?,
            (None, Some(id)) => games
                .iter()
                .position(|(known, _)| *known == id)
                .ok_or_else(none)?,
            (None, None) if games.len() > 1 => {
                return Err(
                    CliError::refused("no game is the current one").hint(phrase!(
                        Hint::NameGame,
                        "; ",
                        Hint::ListGames
                    )),
                );
            }
            (None, None) => games.first().map(|_| 0).ok_or_else(none)?,
        };
        let (id, name) = games.swap_remove(found);
        home.set_current(id)?;
        Ok((home, id, name))
    }
}

/// Dice for the modes that only report them.
pub fn fresh_dice() -> Result<Stream> {
    Ok(Stream::new(random_bytes()?))
}

/// Small enough to type again.
pub fn seed_or_any(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(|| Ok(fresh_dice()?.below(1_000_000).into()), Ok)
}

pub fn now() -> i64 {
    chrono::Utc::now().timestamp()
}

/// A signer's claim of the time.
pub fn date(time: i64) -> String {
    let date = chrono::DateTime::from_timestamp(time, 0);
    date.map_or("an impossible date".into(), |date| {
        date.format("%Y-%m-%d %H:%M UTC").to_string()
    })
}
