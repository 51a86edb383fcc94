//! Taking in move files: checking them against their games, and answering what they ask.

use adjutant_core::Seat;
use adjutant_core::game::{Arrival, Merged, Reader};
use adjutant_core::record::{DiceMode, Event, Hash, Rival};
use adjutant_store::{Home, Name};
use serde::Serialize;

use super::files::Input;
use super::found::{Found, gather};
use super::play::Progress;
use super::session::{self, Line};
use super::{App, Session, dispute, fresh_dice, start};
use crate::error::{CliError, Kind, Result};

pub struct Receiving<'a> {
    /// The name under which to join, if a file is an invitation.
    pub player: Option<String>,
    /// What to call a game that is new here.
    pub name: Option<Name>,
    /// Asks the player whether the game may contact a witness: its address, and its fingerprint.
    pub approve: &'a dyn Fn(&str, &str) -> bool,
    /// Keep a game even without a seat in it, and join none.
    pub importing: bool,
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
    let (games, mut errors) = gather(inputs);
    let mut received = Received::default();
    // Mail programs cut and mangle the older moves that a reply quotes.
    let unreadable = errors.len();
    for (id, moves) in games {
        match Intake::run(app.home()?, id, &moves, how, false, &mut errors) {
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
        .and_then(|home| Intake::run(home, id, moves, how, true, errors))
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
struct Intake {
    session: Session,
    /// The first event and note that are news.
    events: usize,
    letters: usize,
    is_new: bool,
}

impl Intake {
    fn run(
        home: Home,
        id: Hash,
        moves: &[Found],
        how: &Receiving<'_>,
        unattended: bool,
        errors: &mut Vec<CliError>,
    ) -> Result<Taken> {
        let reader = session::reader(&home)?;
        let known = home.games()?.into_iter().find(|(known, _)| *known == id.0);
        let mut intake = match known {
            Some((_, name)) => {
                let session = Session::open_in(home, id.0, name, Line::Main, usize::MAX)?;
                let (events, letters) = (session.game.record().len(), session.game.letters().len());
                Intake {
                    session,
                    events,
                    letters,
                    is_new: false,
                }
            }
            None => Intake::first(home, &moves[0], how, reader.clone())?,
        };
        intake.session.unattended = unattended;
        let (mut taken, mut old, mut own) = (Vec::new(), Vec::new(), None);
        for found in moves {
            let session = &mut intake.session;
            match found.merge(Some(&session.game), reader.clone().narrating(intake.events)) {
                Ok(Arrival::New(merged)) => {
                    intake.take(*merged)?;
                    taken.push(found);
                }
                Ok(Arrival::Fork(merged)) => {
                    errors.push(
                        dispute::fork_error(&session.game, &merged.game, merged.shared)
                            .within(&found.label),
                    );
                    session.desk.fork =
                        Some(merged.game.as_fork(merged.shared, merged.old_letters, None));
                    session
                        .home
                        .archive(id.0, &merged.game.armored(&found.file))?;
                }
                Ok(Arrival::Old) if intake.is_new => taken.push(found),
                Ok(Arrival::Old)
                    if found.file.sender.is_some() && found.file.sender == session.game.seat() =>
                {
                    own = Some(found)
                }
                Ok(Arrival::Old) => old.push(format!(
                    "{}: already received; nothing has changed",
                    found.label
                )),
                Err(rejection) => errors.push(found.explain(rejection)),
            }
        }
        if taken.is_empty() && !how.importing {
            if let Some(found) = own.filter(|_| old.is_empty()) {
                return Ok(Taken::Own(found.label.clone()));
            }
            intake.session.save()?;
            old.dedup();
            return Ok(Taken::Nothing(old));
        }
        intake.take_seat(how)?;
        intake.check_witness()?;
        intake
            .finish(moves, &taken)
            .map(|progress| Taken::New(Box::new(progress)))
    }

    fn first(home: Home, found: &Found, how: &Receiving<'_>, reader: Reader) -> Result<Intake> {
        let Arrival::New(merged) = found
            .merge(None, reader.narrating(0))
            .map_err(|rejection| found.explain(rejection))?
        else {
            return Err(CliError::failed(format!("{} has no events", found.label)));
        };
        let mut session = Session::create(home, how.name.clone(), merged.game)?;
        session.desk.restored = session.game.seat().is_some();
        Ok(Intake {
            session,
            events: 0,
            letters: 0,
            is_new: true,
        })
    }

    fn take(
        &mut self,
        Merged {
            game,
            shared,
            old_letters,
        }: Merged,
    ) -> Result<()> {
        let session = &mut self.session;
        let ours = |seat: Option<Seat>| seat.is_some() && seat == game.seat();
        let events = &game.record().events()[shared..];
        if events.iter().any(|event| ours(event.signer()))
            || game.letters()[old_letters..]
                .iter()
                .any(|letter| ours(Some(letter.seat)))
        {
            // A ruling on a fork says which of our lines stands, so there is nothing to confirm.
            session.desk.restored = !events.iter().any(|event| matches!(event, Event::Stands(_)));
        }
        if shared < session.game.record().len() {
            session.keep_dropped(shared)?;
        }
        session.replace(game, shared);
        self.events = self.events.min(shared);
        Ok(())
    }

    fn take_seat(&mut self, how: &Receiving<'_>) -> Result<()> {
        let Intake {
            session, is_new, ..
        } = self;
        let record = session.game.record();
        if session.game.seat().is_none() && !record.is_solo() && !how.importing {
            if record.is_joined() && *is_new {
                return Err(CliError::refused("both seats of this game are taken, and neither by this home's key")
                    .hint("`adjutant import FILE` keeps it to look at; if one seat is yours, run `adjutant key import` first"));
            }
            if !record.is_joined() {
                let game = &session.game;
                let invited = format!(
                    "this is an invitation from {} to play {}",
                    game.who(game.scenario().creator),
                    game.scenario().header.title
                );
                let name = how.player.as_deref().ok_or_else(|| {
                    CliError::refused(invited)
                        .hint("to join, add --as and your name")
                        .needing(crate::error::Need::Name)
                })?;
                let name = start::player_name(name)?;
                session.approve_witness(how.approve)?;
                session.game.use_key(start::key_of(&session.home)?);
                session.game.join(name)?;
                session.greet();
                (self.events, self.is_new) = (0, true);
            }
        }
        if session.game.seat().is_some() {
            session.approve_witness(how.approve)?;
        }
        Ok(())
    }

    /// Asks the witness whether it has answered a request of the opponent's that the record lacks.
    fn check_witness(&mut self) -> Result<()> {
        let session = &mut self.session;
        let (record, seat) = (session.game.record(), session.game.seat());
        let (Some(seat), Ok(Some(witness)), None) = (seat, session.witness(), session.hold())
        else {
            return Ok(());
        };
        let open = record.asked().filter(|asked| asked.seat != seat);
        let count = open.map_or(record.count(seat.other()), |asked| asked.count);
        let Some(slot) = record.slot(seat.other(), count).filter(|_| !self.is_new) else {
            return Ok(());
        };
        let mut petitions = witness.asked(&slot).unwrap_or_else(|trouble| {
            session.notices.push(format!(
                "{trouble}; the check for left-out rolls waits for the next file"
            ));
            Vec::new()
        });
        petitions.retain(|petition| !record.hashes().contains(&petition.request));
        let rivals = petitions
            .iter()
            .rev()
            .map(|petition| Rival::Request(Box::new(petition.clone())));
        let opponent = session.game.who(seat.other());
        if let Some(rival) = rivals
            .into_iter()
            .find(|rival| rival.against(record).is_some())
        {
            session.desk.fork = Some(session.game.as_fork(self.events, self.letters, Some(rival)));
            session.save_desk_only()?;
            return Err(CliError::failed(format!(
                "a fork: the witness answered a signed request of {opponent} for dice (count {count}), and this file leaves that roll out. \
                 A restored backup can cause this. The file was not taken"
            ))
            .hint("ask for the move that made that request, or let this file stand with `adjutant propose line second`"));
        }
        if !petitions.is_empty() && session.game.has_pen() {
            return Err(CliError::failed(format!("the witness has a signed request of {opponent} from later in the game than this file"))
                .hint("if this home is from a backup, ask your opponent for the whole game, with `adjutant send --all`"));
        }
        Ok(())
    }

    fn finish(mut self, moves: &[Found], taken: &[&Found]) -> Result<Progress> {
        let session = &mut self.session;
        // Before the move is stored, so that after a failure it can be received again.
        session.save_attachments(self.events)?;
        for found in moves {
            session.import_variations(&found.file.variations)?;
        }
        if !session.unattended && (self.is_new || !taken.is_empty()) {
            session.desk.line = 0;
        }
        // First, so that a full disk refuses the file before anything has changed.
        for found in taken {
            session
                .home
                .archive(session.id(), &session.game.armored(&found.file))?;
        }
        session.advance(&mut fresh_dice()?)?;
        session.save()?;
        let mut progress = session.progress(self.events, self.letters);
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

impl Session {
    /// No address is contacted until the player has approved it.
    pub fn approve_witness(&mut self, approve: &dyn Fn(&str, &str) -> bool) -> Result<()> {
        if self.game.is_over() {
            return Ok(());
        }
        self.approve_dice(&self.game.record().dice().clone(), approve)
    }

    pub fn approve_dice(
        &mut self,
        dice: &DiceMode,
        approve: &dyn Fn(&str, &str) -> bool,
    ) -> Result<()> {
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
}
