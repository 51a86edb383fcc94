//! Play through a shared folder: each seat keeps one file there, and reads the other's.
//!
//! A move file carries all that its reader has not confirmed, so a newer one can replace an older
//! one, and no two machines ever write the same name.

mod folder;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use adjutant_core::record::Hash;
use adjutant_store::{Home, write_durably};

use self::folder::Folder;
use crate::app::held;
use crate::app::play;
use crate::app::receive::{self, Receiving};
use crate::app::round::{News, Round};
use crate::app::send::{self, Extent};
use crate::app::shelf;
use crate::app::status::{self, Next};
use crate::app::{App, Session};
use crate::error::Result;

/// How soon to try again what failed for a passing reason: a full disk, or a silent witness.
const RETRY: Duration = Duration::from_secs(20);

pub struct Watch<'a> {
    app: &'a App,
    how: Receiving<'a>,
    folder: Folder,
    /// The game that `--game` named: no other is touched.
    only: Option<Hash>,
    games: BTreeSet<Hash>,
    /// The home's stamp and the time, as of the last round that looked at the games.
    tended: Option<(u64, Instant)>,
    /// Troubles already told, which are not told again while they last.
    told: BTreeSet<String>,
    /// Whether every game has ended with nothing owed.
    pub is_over: bool,
}

impl<'a> Watch<'a> {
    pub fn new(app: &'a App, dir: PathBuf, how: Receiving<'a>) -> Result<Self> {
        let folder = Folder::new(dir)?;
        let only = match app.game {
            Some(_) => {
                let session = app.open_main()?;
                session.seat()?;
                Some(Hash(session.id()))
            }
            None => None,
        };
        Ok(Self {
            app,
            how,
            folder,
            only,
            games: BTreeSet::new(),
            tended: None,
            told: BTreeSet::new(),
            is_over: false,
        })
    }

    /// Receives what has come, then sends what is owed. The home is not opened unless something changed.
    pub fn round(&mut self) -> Round {
        let changed = self.folder.scan();
        let stamp = Home::stamp(&self.app.dir);
        let is_quiet = self
            .tended
            .is_some_and(|(old, at)| old == stamp && at.elapsed() < RETRY);
        let mut round = Round::default();
        if changed || !is_quiet {
            self.tended = Some((stamp, Instant::now()));
            if let Err(error) = self.tend(&mut round) {
                round.troubles.push(error);
            }
            round.troubles.extend(self.folder.troubles());
            round.tell_once(&mut self.told);
        }
        round
    }

    fn tend(&mut self, round: &mut Round) -> Result<()> {
        let mut in_folder = self.folder.moves();
        in_folder.retain(|id, _| self.only.is_none_or(|only| only == *id));
        for (id, moves) in &in_folder {
            let taken =
                receive::receive_unattended(self.app, *id, moves, &self.how, &mut round.troubles);
            round.news.extend(taken.map(News::Received));
        }
        let Some(home) = self.app.home_if_any()? else {
            return Ok(());
        };
        let (games, current) = (home.games()?, home.current()?);
        drop(home);
        let is_here = |id: &Hash| games.iter().any(|(known, _)| *known == id.0);
        let is_deleted = |id: &Hash| shelf::is_deleted(&self.app.dir, *id);
        let had_game = in_folder.keys().any(is_deleted);
        let mut wanted: BTreeSet<Hash> = in_folder
            .into_keys()
            .chain(self.only)
            .filter(is_here)
            .collect();
        wanted.extend(&self.games);
        // A folder is shared with one opponent, so other games stay out of it once it has one.
        if wanted.is_empty() && !had_game {
            wanted.extend(current.map(Hash));
        }
        let mut all_over = true;
        for id in wanted {
            let sent = self
                .app
                .open_unattended(id)
                .and_then(|session| self.serve(session, round));
            all_over &= sent.unwrap_or_else(|error| {
                round.troubles.push(error);
                false
            });
        }
        self.is_over = all_over && !self.games.is_empty();
        Ok(())
    }

    /// Sends what one game owes. Returns whether nothing more can come of it.
    fn serve(&mut self, mut session: Session, round: &mut Round) -> Result<bool> {
        let Ok(seat) = session.seat() else {
            return Ok(true);
        };
        if self.games.insert(Hash(session.id())) {
            round
                .news
                .push(News::Watching(Box::new(status::status(&session))));
        }
        if let Some(hold) = held::hold(&session) {
            return Err(hold.within(session.name()));
        }
        if session.game().errand().is_some() {
            match play::retry(&mut session) {
                Ok(progress) if progress.happened.is_empty() => {}
                Ok(progress) => round.news.push(News::Received(Box::new(progress))),
                Err(error) => round.troubles.push(error),
            }
        }
        let path = self
            .folder
            .dir
            .join(format!("{}.adj", send::file_stem(&session, seat)));
        let is_lost = || status::next(&session) == Next::Wait && !path.exists();
        if status::next(&session) == Next::Send || is_lost() {
            let outgoing = send::prepare(&mut session, Extent::Move)?;
            write_durably(&path, outgoing.text.as_bytes())?;
            let status = Box::new(send::sent(&mut session, &outgoing).status);
            round.news.push(News::Sent {
                file: path.display().to_string(),
                status,
            });
        }
        Ok(status::next(&session) == Next::Over
            && status::shut_seals(session.game()).next().is_none())
    }
}
