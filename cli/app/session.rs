//! One line of one game, open in a home: loading it, and storing what changed.

use std::borrow::Borrow;

use adjutant_core::Seat;
use adjutant_core::game::{Game, Reader};
use adjutant_core::record::{Chain, Defect, Event, Flaw, Letter, Wire};
use adjutant_store::{Change, GameId, Home, LineId, Name};

use super::settings::Settings;
use super::{App, annotate, keys, notebook, recent, talk};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::progress;
use crate::witness::client::Trouble;

pub const MAIN: &str = "main";

#[derive(Clone, Copy)]
pub enum Line {
    Current,
    Main,
}

/// Holds the home's lock for as long as it lives.
pub struct Session {
    pub(super) home: Home,
    pub(super) name: Name,
    pub(super) settings: Settings,
    pub(super) line: LineId,
    pub(super) branch: String,
    pub(super) game: Game,
    /// Things to tell the player that are neither events nor errors.
    pub(super) notices: Vec<Phrase>,
    /// Why the witness was of no help, the last time that it was not.
    pub(super) trouble: Option<Trouble>,
    /// Leaves the current game and branch alone, so that the player's next order goes where they think.
    pub(super) unattended: bool,
    /// `play --against-bot` hides a side's secrets for this session alone.
    pub(super) is_solitaire: bool,
    /// For other lines that this session loads.
    pub(super) narrate_from: Option<usize>,
    stored: Stored,
}

/// How much of the session the store has.
#[derive(Default)]
struct Stored {
    /// The events that are the same in both, and all that the store has.
    same: usize,
    events: usize,
    letters: usize,
    settings: Settings,
    /// Other changes for the next commit.
    pending: Vec<Change>,
}

/// A reader with whichever of the home's keys has a seat among these events, or else its newest.
pub fn reader(home: &Home, events: impl IntoIterator<Item = impl Borrow<Event>>) -> Result<Reader> {
    let mut events = events.into_iter().peekable();
    let is_solo = |event: &Event| matches!(event, Event::Start(start) if start.player.is_none());
    if events.peek().is_some_and(|first| is_solo(first.borrow())) {
        return Ok(onlooker());
    }
    let mut keys = keys::all(home)?;
    let seated = (keys.len() > 1).then(|| keys::seated(events));
    let seated =
        seated.and_then(|seated| keys.iter().position(|key| seated.contains(&key.public())));
    let key = (!keys.is_empty()).then(|| keys.swap_remove(seated.unwrap_or(0)));
    Ok(Reader { key, ..onlooker() })
}

/// A reader with no key.
pub fn onlooker() -> Reader {
    Reader {
        progress: |done, total| progress::show("replaying", done, total),
        ..Reader::new(None)
    }
}

fn unreadable(flaw: Flaw) -> CliError {
    match flaw.defect {
        Defect::TooNew { .. } => flaw.into(),
        _ => CliError::damaged_store(flaw),
    }
}

/// The events of one line of a stored game, unchecked.
pub fn read_line(home: &Home, id: GameId, line: LineId) -> Result<Chain> {
    Chain::read(&home.line(id, line)?.events().collect::<Vec<_>>()).map_err(unreadable)
}

/// Folds one line of a stored game, and checks its chain against the head that was kept.
pub fn load(home: &Home, id: GameId, line: LineId, narrate_from: Option<usize>) -> Result<Game> {
    let stored = home.line(id, line)?;
    let mut encoded = Vec::with_capacity(stored.len());
    encoded.extend(stored.events());
    let reader = reader(
        home,
        encoded
            .iter()
            .map_while(|bytes| Event::from_bytes(bytes).ok()),
    )?;
    let reader = reader.narrating(narrate_from.unwrap_or(usize::MAX));
    let recalled = recent::recall(stored.head, &reader);
    let restored = recalled.map_or_else(|| Game::restore(&encoded, reader), Ok);
    progress::clear();
    let mut game = restored.map_err(unreadable)?;
    if game.record().head().0 != stored.head || game.record().id().0 != id {
        return Err(CliError::damaged_store(
            "the events do not lead to the head that was kept",
        ));
    }
    if narrate_from.is_none() {
        recent::remember(&game);
    }
    let letters = home.letters(id)?;
    let letters: std::result::Result<Vec<_>, _> = letters
        .iter()
        .filter(|bytes| !notebook::is_entry(bytes))
        .map(|bytes| Letter::from_bytes(bytes))
        .collect();
    game.read_letters(letters.map_err(|_| CliError::damaged_store("a note cannot be read"))?);
    if game.record().is_one_player() {
        Settings::read(&home.desk(id)?)?.hide_secrets(line, &mut game);
    }
    Ok(game)
}

/// `wanted`, or the first of `wanted-2`, `wanted-3` and so on that is not taken.
pub fn free_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a Name> + Clone) -> Name {
    free_variant(Name::fit(wanted), taken)
}

/// As [`free_name`], for a name that is sound already.
pub fn free_variant<'a>(wanted: Name, taken: impl Iterator<Item = &'a Name> + Clone) -> Name {
    let stem = Name::fit(wanted.as_str());
    let numbered = (2..).filter_map(|number| format!("{stem}-{number}").parse().ok());
    let mut names = [wanted].into_iter().chain(numbered);
    names
        .find(|name| !taken.clone().any(|other| other == name))
        .expect("the numbers never run out")
}

impl Session {
    pub(super) fn open(app: &App, line: Line, narrate_from: Option<usize>) -> Result<Session> {
        let (home, id, name) = app.find_game()?;
        let mut session = Session::open_in(home, id, name, line, narrate_from)?;
        if app.solitaire.is_some() && session.settings.bot(session.line).is_none() {
            session.game.show_only(app.solitaire);
            session.is_solitaire = true;
        }
        Ok(session)
    }

    pub(super) fn open_in(
        home: Home,
        id: GameId,
        name: Name,
        line: Line,
        narrate_from: Option<usize>,
    ) -> Result<Session> {
        let settings = Settings::read(&home.desk(id)?)?;
        let branch = match line {
            Line::Current => home.branch(id, LineId(settings.line))?,
            Line::Main => None,
        };
        let (line, branch) = branch.map_or((LineId::MAIN, MAIN.into()), |branch| {
            (branch.id, branch.name.to_string())
        });
        let mut game = load(&home, id, line, narrate_from)?;
        let events = game.record().len();
        game.narrate_from(narrate_from.map_or(events, |from| from.min(events)));
        let stored = Stored {
            same: events,
            events,
            letters: game.letters().len(),
            settings,
            pending: Vec::new(),
        };
        let mut session = Session {
            line,
            branch,
            narrate_from,
            ..Session::new(home, name, game, stored)
        };
        if line == LineId::MAIN {
            session.settings.upgrade(&mut session.game)?;
        }
        Ok(session)
    }

    /// A game that is new to this home. Nothing is stored until `save`.
    pub(super) fn create(home: Home, name: Option<Name>, game: Game) -> Result<Session> {
        let games = home.games()?;
        let name = name.unwrap_or_else(|| {
            free_name(
                &game.scenario().header.id,
                games.iter().map(|(_, name)| name),
            )
        });
        let stored = Stored {
            pending: vec![Change::Create(name.clone())],
            ..Stored::default()
        };
        Ok(Session::new(home, name, game, stored))
    }

    fn new(home: Home, name: Name, game: Game, stored: Stored) -> Session {
        Session {
            home,
            name,
            settings: stored.settings.clone(),
            line: LineId::MAIN,
            branch: MAIN.into(),
            game,
            notices: Vec::new(),
            trouble: None,
            unattended: false,
            is_solitaire: false,
            narrate_from: None,
            stored,
        }
    }

    pub fn id(&self) -> GameId {
        self.game.record().id().0
    }

    /// Puts in place of the game one that shares its first `shared` events, and all its notes.
    pub(super) fn replace(&mut self, game: Game, shared: usize) {
        self.stored.same = self.stored.same.min(shared);
        self.game = game;
    }

    /// Goes on with another line of the same game, as it is stored.
    pub(super) fn turn_to(&mut self, line: LineId, branch: String, game: Game) {
        let events = game.record().len();
        (self.stored.same, self.stored.events, self.stored.letters) =
            (events, events, game.letters().len());
        (self.line, self.branch, self.game) = (line, branch, game);
    }

    /// Adds changes to the next commit.
    pub(super) fn stage(&mut self, changes: impl IntoIterator<Item = Change>) {
        self.stored.pending.extend(changes);
    }

    pub(super) fn staged(&self) -> &[Change] {
        &self.stored.pending
    }

    /// Whether the store has nothing of this game yet.
    pub(super) fn is_new(&self) -> bool {
        matches!(self.staged().first(), Some(Change::Create(_)))
    }

    /// Stores everything that changed, all or nothing.
    pub(super) fn save(&mut self) -> Result<()> {
        let Stored { same, events, .. } = self.stored;
        let news = self.game.record().events()[same..].iter();
        let cancels = news.filter_map(Event::takes_back_to).min().map(|to| to + 1);
        let first_lost = cancels
            .into_iter()
            .chain((same < events).then_some(same))
            .min();
        let notice = first_lost
            .map(|first| annotate::bereft(self, first))
            .transpose()?;
        self.commit()?;
        self.notices.extend(notice.flatten());
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        talk::note_lapses(self);
        let (record, stored) = (self.game.record(), &self.stored);
        let mut changes = stored.pending.clone();
        if stored.same < record.len().max(stored.events) {
            // After the game's creation, and before the branches that start from these events.
            let at = usize::from(stored.events == 0);
            changes.insert(at, line_change(&self.game, self.line, stored.same));
        }
        let letters = self.game.letters();
        changes.extend(
            letters[stored.letters..]
                .iter()
                .map(|letter| Change::Letter(letter.to_bytes())),
        );
        if self.settings != stored.settings {
            changes.push(Change::Desk(self.settings.to_bytes()));
        }
        if !changes.is_empty() {
            self.home.commit(self.id(), &changes)?;
        }
        if self.narrate_from.is_none() {
            recent::remember(&self.game);
        }
        let (events, letters, settings) = (record.len(), letters.len(), self.settings.clone());
        self.stored = Stored {
            same: events,
            events,
            letters,
            settings,
            pending: Vec::new(),
        };
        if self.unattended && self.home.current()?.is_some() {
            return Ok(());
        }
        // The commit stands, so this is no refusal.
        if let Err(error) = self.home.set_current(self.id()) {
            self.notify(phrase!(
                format!("{error}; to go on with `{}`, ", self.name),
                Hint::NameGame
            ));
        }
        Ok(())
    }

    /// Stores the game afresh with the settings as they are, and with what `edit` makes of the rest.
    pub(super) fn rewrite(&mut self, edit: impl FnMut(&mut Change) -> bool) -> Result<()> {
        let mut changes = self.home.contents(self.id())?;
        changes.retain_mut(edit);
        changes.push(Change::Desk(self.settings.to_bytes()));
        self.home.replace(self.id(), &changes)?;
        let game = load(&self.home, self.id(), self.line, None)?;
        self.turn_to(self.line, self.branch.clone(), game);
        self.stored.settings = self.settings.clone();
        Ok(())
    }

    /// Whether the store has all that this session has.
    pub(super) fn is_saved(&self) -> bool {
        let (stored, events) = (&self.stored, self.game.record().len());
        (stored.same, stored.events, stored.letters) == (events, events, self.game.letters().len())
            && stored.settings == self.settings
            && stored.pending.is_empty()
    }

    /// Whether this is the line of a built-in replay, and not a branch of it.
    pub fn is_replay(&self) -> bool {
        self.settings.replay && self.line == LineId::MAIN
    }

    /// Tells the player something, once.
    pub(super) fn notify(&mut self, notice: impl Into<Phrase>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// The player's seat in a game between two.
    pub fn seat(&self) -> Result<Seat> {
        if self.game.record().is_one_player() {
            return Err(
                CliError::refused("this game has no opponent: you move both sides")
                    .hint(Hint::Export),
            );
        }
        self.game
            .seat()
            .ok_or_else(|| CliError::refused("you have no seat in this game").hint(Hint::Branch))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives up the home's lock.
    pub fn into_game(self) -> Game {
        self.game
    }

    pub fn reader(&self) -> Result<Reader> {
        reader(&self.home, self.game.record().events())
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn branch(&self) -> &str {
        &self.branch
    }
}

/// Stores a game's events from number `from` on as one of its lines.
pub fn line_change(game: &Game, line: LineId, from: usize) -> Change {
    let events = game.record().events()[from..]
        .iter()
        .map(Wire::to_bytes)
        .collect();
    Change::Events {
        line,
        from,
        events,
        head: game.record().head().0,
    }
}

pub fn mark_restored(home: &Home, id: GameId) -> Result<()> {
    let settings = Settings {
        restored: true,
        ..Settings::read(&home.desk(id)?)?
    };
    Ok(home.commit(id, &[Change::Desk(settings.to_bytes())])?)
}
