//! Taking in move files: checking them against their games, and answering what they ask.

use std::mem;

use adjutant_core::game::{Admitted, Game, Intake, Reader, Rejection};
use adjutant_core::record::Hash;
use adjutant_store::{Home, LineId, Name};
use serde::Serialize;

use super::attachment;
use super::files::Input;
use super::finding::UNSIGNED;
use super::found::{Found, gather};
use super::play;
use super::play::Progress;
use super::session::{self, Line};
use super::start::Seating;
use super::variations;
use super::witnessing;
use super::witnessing::Approve;
use super::{App, Session, fresh_dice, held, shelf, start, talk};
use crate::error::{CliError, Kind, Result};
use crate::hint::{Hint, phrase};

pub struct Receiving<'a> {
    /// The name under which to join, if a file is an invitation.
    pub player: Option<String>,
    /// What to call a game that is new here.
    pub name: Option<Name>,
    pub approve: Approve<'a>,
    /// Keep a game even without a seat in it, and join none.
    pub importing: bool,
    pub seating: Seating,
}

impl<'a> Receiving<'a> {
    /// Joins nothing, and keeps no game in which the player has no seat.
    pub fn moves(approve: Approve<'a>) -> Self {
        Receiving {
            player: None,
            name: None,
            approve,
            importing: false,
            seating: Seating::default(),
        }
    }

    pub fn games(approve: Approve<'a>, name: Option<Name>) -> Self {
        Receiving {
            name,
            importing: true,
            ..Receiving::moves(approve)
        }
    }
}

#[derive(Default, Serialize)]
pub struct Received {
    pub games: Vec<Progress>,
    /// Files that had nothing new, or that could not be taken beside others that could.
    pub notices: Vec<String>,
    /// Reported after the rest, with its exit code.
    #[serde(skip)]
    pub failure: Option<CliError>,
}

pub fn receive(app: &App, inputs: &[Input], how: &Receiving<'_>) -> Result<Received> {
    let (games, errors) = gather(inputs);
    receive_found(app, games, errors, how)
}

/// `errors` tells of what could not be read beside these moves.
pub fn receive_found(
    app: &App,
    games: impl IntoIterator<Item = (Hash, Vec<Found>)>,
    mut errors: Vec<CliError>,
    how: &Receiving<'_>,
) -> Result<Received> {
    let mut received = Received::default();
    // Mail programs cut and mangle the older moves that a reply quotes.
    let unreadable = errors.len();
    for (id, moves) in games {
        match Delivery::run(app.home()?, id, &moves, how, false, &mut errors) {
            Ok(Taken::New(progress)) => received.games.push(*progress),
            Ok(Taken::Nothing(notices)) => received.notices.extend(notices),
            Ok(Taken::Own(label)) => errors.push(
                CliError::refused(format!("{label} is your own file"))
                    .hint("send it to your opponent, and receive the one that comes back"),
            ),
            Err(error) => errors.push(error),
        }
    }
    let is_grave = |(at, error): &(usize, &CliError)| {
        received.games.is_empty() || (*at >= unreadable && error.kind == Kind::Failed)
    };
    let worst = errors
        .iter()
        .enumerate()
        .filter(is_grave)
        .max_by_key(|(_, error)| error.kind)
        .map(|(at, _)| at);
    received.failure = worst.map(|at| errors.remove(at));
    received
        .notices
        .extend(errors.into_iter().map(|error| error.message));
    Ok(received)
}

/// Takes one game's moves for `watch` or `repair`, to which old files and one's own are no news.
pub fn receive_unattended(
    app: &App,
    id: Hash,
    moves: &[Found],
    how: &Receiving<'_>,
    errors: &mut Vec<CliError>,
) -> Option<Box<Progress>> {
    match app
        .home()
        .and_then(|home| Delivery::run(home, id, moves, how, true, errors))
    {
        Ok(Taken::New(progress)) => return Some(progress),
        Ok(Taken::Nothing(_) | Taken::Own(_)) => {}
        Err(error) => errors.push(error),
    }
    None
}

enum Taken {
    New(Box<Progress>),
    Nothing(Vec<String>),
    /// Only the player's own moves, in the file with this label.
    Own(String),
}

/// One game's part of a `receive`.
struct Delivery {
    session: Session,
    /// The first event and note that are news.
    events: usize,
    letters: usize,
    is_new: bool,
}

impl Delivery {
    fn run(
        home: Home,
        id: Hash,
        moves: &[Found],
        how: &Receiving<'_>,
        unattended: bool,
        errors: &mut Vec<CliError>,
    ) -> Result<Taken> {
        let mut known = shelf::name_in(&home, id)?;
        let was_deleted = known.is_none() && shelf::is_deleted(home.dir(), id);
        if was_deleted && unattended {
            return Ok(Taken::Nothing(Vec::new()));
        }
        if was_deleted {
            known = shelf::bring_back(&home, id)?;
        }
        let new_events = || moves.iter().flat_map(|found| &found.file.events);
        let mut delivery = match known {
            Some(name) => Delivery::to(Session::open_in(home, id.0, name, Line::Main, None)?),
            None => {
                let reader = session::reader(&home, new_events())?;
                Delivery::first(home, &moves[0], how, reader)?
            }
        };
        delivery.session.unattended = unattended;
        let Session { home, game, .. } = &delivery.session;
        let reader = session::reader(home, game.record().events().iter().chain(new_events()))?;
        // The player has only looked at this invitation so far.
        let may_join = game.seat().is_none()
            && !game.record().is_solo()
            && !game.record().is_joined()
            && !unattended;
        let (reader, other_errors) = (reader.narrating(delivery.events), errors.len());
        let mut intake = Intake::new(delivery.session.game.clone());
        let (mut taken, mut old, mut own) = (Vec::new(), Vec::new(), None);
        let mut has_gap = false;
        for found in moves {
            let admitted = intake.add_hashed(&found.file, found.summary.as_deref(), reader.clone());
            let (game, home) = (intake.game(), &delivery.session.home);
            match (admitted, intake.held()) {
                (Ok(Admitted::Held), Some(held)) => {
                    let (objection, fork) = (held.objection, &held.fork);
                    errors.push(held::explain(game, objection, fork)?.within(&found.label));
                    home.archive(id.0, &game.with_held(fork)?.armored(&found.file))?;
                }
                (Ok(Admitted::Old), _) if !delivery.is_new && !may_join && !was_deleted => {
                    match found.file.sender.is_some() && found.file.sender == game.seat() {
                        true => own = Some(found),
                        false => old.push(found.nothing_new(game)),
                    }
                }
                (Ok(_), _) => taken.push(found),
                // One missing file makes all that follow it early.
                (Err(Rejection::Early { .. }), _) if mem::replace(&mut has_gap, true) => {}
                (Err(rejection), _) => errors.push(found.explain(rejection)),
            }
        }
        if !taken.is_empty() {
            delivery.prepare_for(intake.game(), how)?;
        }
        let (shared, objection) = held::conclude(&mut delivery.session, intake)?;
        delivery.events = delivery.events.min(shared);
        if let Some(objection) = objection {
            delivery.session.save()?;
            return Err(objection);
        }
        if taken.is_empty() && (!how.importing || errors.len() > other_errors) {
            if let Some(found) = own.filter(|_| old.is_empty() && errors.len() == other_errors) {
                return Ok(Taken::Own(found.label.clone()));
            }
            delivery.session.save()?;
            old.dedup();
            return Ok(Taken::Nothing(old));
        }
        if taken.is_empty() {
            delivery
                .session
                .notices
                .extend(old.into_iter().map(Into::into));
        }
        delivery.take_seat(how)?;
        delivery
            .finish(moves, &taken)
            .map(|progress| Taken::New(Box::new(progress)))
    }

    fn to(session: Session) -> Delivery {
        Delivery {
            events: session.game.record().len(),
            letters: session.game.letters().len(),
            is_new: false,
            session,
        }
    }

    fn first(home: Home, found: &Found, how: &Receiving<'_>, reader: Reader) -> Result<Delivery> {
        let summary = found.summary.as_deref();
        let merged = Game::graft_hashed(None, &found.file, summary, reader.narrating(0));
        let Some(merged) = merged.map_err(|rejection| found.explain(rejection))? else {
            return Err(CliError::failed(format!("{} has no events", found.label)));
        };
        let mut session = Session::create(home, how.name.clone(), merged.game)?;
        session.settings.restored = session.game.seat().is_some();
        session.settings.is_shared = session.settings.restored;
        Ok(Delivery {
            session,
            events: 0,
            letters: 0,
            is_new: true,
        })
    }

    /// What must be settled before the witness is asked about `game`, the game with the new files.
    fn prepare_for(&mut self, game: &Game, how: &Receiving<'_>) -> Result<()> {
        let session = &mut self.session;
        let Some(seat) = game.seat() else {
            return Ok(());
        };
        let events = &game.record().events()[game.record().shared_with(session.game.record())..];
        let mut letters = game.letters()[session.game.letters().len()..].iter();
        let has_signed = events.iter().any(|event| event.signer() == Some(seat));
        let has_own = has_signed || letters.any(|letter| letter.seat == seat);
        if has_signed {
            (session.settings.computer, session.settings.is_shared) = (None, true);
        }
        // A ruling on a fork says which of our lines stands, so there is nothing to confirm.
        session.settings.restored |=
            has_own && !events.iter().any(|event| event.kind() == "stands");
        if game.is_over() && !session.settings.restored {
            return Ok(());
        }
        // A finished game is restored without its witness too; the last move then goes unchecked.
        let approved = witnessing::approve_dice(session, game.record().dice(), how.approve);
        approved.or_else(|refusal| game.is_over().then_some(()).ok_or(refusal))
    }

    fn take_seat(&mut self, how: &Receiving<'_>) -> Result<()> {
        let Delivery {
            session, is_new, ..
        } = self;
        let record = session.game.record();
        if session.game.seat().is_none() && !record.is_solo() && !how.importing {
            if record.is_joined() && *is_new {
                return Err(CliError::refused(
                    "both seats of this game are taken, and neither by this home's key",
                )
                .hint(phrase!(
                    Hint::LookWithoutSeat,
                    "; if one seat is yours, its key is missing: ",
                    Hint::RestoreKey
                )));
            }
            if !record.is_joined() {
                let game = &session.game;
                let invited = format!(
                    "this is an invitation from {} to play {}",
                    game.who(game.scenario().creator),
                    game.scenario().header.title
                );
                let name = how
                    .player
                    .as_deref()
                    .ok_or_else(|| CliError::refused(invited).hint(Hint::Join))?;
                let name = start::player_name(name)?;
                witnessing::adopt_dice(session, &record.dice().clone(), how.approve)?;
                session.game.use_key(start::key_of(&session.home)?);
                session.game.join(name)?;
                start::sit_down(session, &how.seating);
                (self.events, self.is_new) = (0, true);
            }
        }
        if session.game.record().is_solo() {
            session.notify(UNSIGNED);
        }
        Ok(())
    }

    fn finish(mut self, moves: &[Found], taken: &[&Found]) -> Result<Progress> {
        let session = &mut self.session;
        // Before the move is stored, so that after a failure it can be received again.
        attachment::save_attachments(session, self.events)?;
        for found in moves {
            variations::import_variations(session, &found.file.variations)?;
        }
        if !session.unattended && (self.is_new || !taken.is_empty()) {
            session.settings.line = LineId::MAIN.0;
        }
        // First, so that a full disk refuses the file before anything has changed.
        for found in taken {
            session
                .home
                .archive(session.id(), &session.game.armored(&found.file))?;
        }
        play::advance(session, &mut fresh_dice()?)?;
        if !taken.is_empty() {
            session.settings.archived &= session.game.is_over();
            session.settings.post.note_arrival();
            talk::note_arrivals(session, self.letters);
        }
        session.save()?;
        let mut progress = play::progress(session, self.events, self.letters);
        let has_join = progress.happened.iter().any(|entry| entry.kind == "join");
        if has_join && session.game.seat().is_some() {
            progress.is_new = true;
            let advice =
                "compare the two keys with your opponent once, by some other road than this mail";
            progress.notices.push(advice.into());
        }
        Ok(progress)
    }
}
