//! Dealing with fetched mails: moves go into their games, and nothing here sends anything.

use std::collections::BTreeSet;

use adjutant_core::game::notation::script_lines;
use adjutant_core::game::{Arrival, Rejection};
use adjutant_core::record::{Event, Hash};
use adjutant_store::LineId;

use super::waiting::{self, Origin, Waiting};
use super::{Correspondence, invitations, outbound};
use crate::app::found::Found;
use crate::app::plan::{MAILED_BYTES, Plan};
use crate::app::play::Progress;
use crate::app::receive::{self, Receiving};
use crate::app::round::{News, Round};
use crate::app::settings::Settings;
use crate::app::{App, Session, events, keys, now, send, session, shelf, status, talk};
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};
use crate::mail::{Envelope, Kind};

/// Anyone can send a report, so only so many games are followed unasked.
const MOST_FOLLOWED: usize = 30;
/// For so many seconds after sending, the player is taken to be watching for the dice.
const WATCHING: i64 = 30;

pub struct Sorter<'a> {
    app: &'a App,
    /// Whether the player approves of any witness.
    approves: bool,
    games: Vec<(Hash, Settings)>,
    round: &'a mut Round,
    /// The games that got more than a prompt answer to the player's own mail.
    pub stirred: BTreeSet<String>,
}

/// Every game's settings, without opening any.
pub fn settings(app: &App) -> Result<Vec<(Hash, Settings)>> {
    let home = app.home()?;
    let read = |(id, _)| Ok((Hash(id), Settings::read(&home.desk(id)?)?));
    home.games()?.into_iter().map(read).collect()
}

/// The far server's reason, if the bounce gives it in the usual place.
fn reason(bounce: &str) -> String {
    let (_, rest) = bounce.split_once("Diagnostic-Code:").unwrap_or_default();
    let mut lines = rest.lines();
    let folded = lines
        .next()
        .into_iter()
        .chain(lines.take_while(|line| line.starts_with([' ', '\t'])));
    let words: Vec<&str> = folded.flat_map(str::split_whitespace).take(30).collect();
    match words.is_empty() {
        true => String::new(),
        false => format!(" ({:.200})", words.join(" ")),
    }
}

impl<'a> Sorter<'a> {
    pub fn new(app: &'a App, approves: bool, round: &'a mut Round) -> Result<Self> {
        Ok(Sorter {
            app,
            approves,
            games: settings(app)?,
            round,
            stirred: BTreeSet::new(),
        })
    }

    pub fn sort(&mut self, mails: &[Waiting]) {
        let mut wanted = BTreeSet::new();
        for (id, mails) in waiting::by_game(mails) {
            let is_done = self.take_game(id, &mails).unwrap_or_else(|error| {
                self.round.troubles.push(error);
                false
            });
            wanted.extend((!is_done).then_some(id));
        }
        for mail in mails {
            let taken = match &mail.envelope.kind {
                _ if mail.is_own() => Ok(()),
                Kind::Bounce => self.take_bounce(mail),
                Kind::Plan { game, after } => self.take_plan(mail, game, after),
                _ if mail.moves.is_empty() => self.take_damaged(mail),
                _ => Ok(()),
            };
            match taken {
                Err(error) => self.round.troubles.push(error),
                Ok(())
                    if mail
                        .moves
                        .iter()
                        .any(|found| wanted.contains(&found.file.game)) => {}
                Ok(()) => mail.discard(),
            }
        }
    }

    fn games_where(&self, wanted: impl Fn(Hash, &Settings) -> bool) -> Vec<Hash> {
        let games = self
            .games
            .iter()
            .filter(|(id, settings)| wanted(*id, settings));
        games.map(|(id, _)| *id).collect()
    }

    /// Keeps the trouble with the game, and tells of it.
    fn complain(&mut self, session: &mut Session, error: CliError) -> Result<()> {
        let old = session.settings.post.trouble.replace(error.message.clone());
        if old.as_ref() != Some(&error.message) {
            self.round
                .calls
                .push(format!("{}: {}", session.name, error.message));
        }
        self.round.troubles.push(error.within(&session.name));
        session.save()
    }

    fn take_bounce(&mut self, mail: &Waiting) -> Result<()> {
        let text = String::from_utf8_lossy(&mail.bytes()).into_owned();
        let is_quoted = |(id, _): &(String, i64)| {
            text.contains(&format!("ID: <{id}>")) || text.contains(&format!("Id: <{id}>"))
        };
        for id in
            self.games_where(|_, settings| settings.post.last_mail.as_ref().is_some_and(is_quoted))
        {
            let mut session = self.app.open_unattended(id)?;
            session.settings.post.bounced = true;
            let to = session.settings.post.to.clone().unwrap_or_default();
            let error =
                CliError::refused(format!("your last mail to {to} came back{}", reason(&text)));
            self.complain(
                &mut session,
                error.hint(phrase!("check the address, and then ", Hint::SendByMail)),
            )?;
        }
        Ok(())
    }

    /// A move that cannot be read names no game, but its sender does.
    fn take_damaged(&mut self, mail: &Waiting) -> Result<()> {
        let Some(error) = mail.errors.first() else {
            return Ok(());
        };
        for id in self.games_where(|_, settings| mail.is_from(&settings.post.to)) {
            let mut session = self.app.open_unattended(id)?;
            if !session.game.is_over() && !session.game.has_pen() {
                self.complain(&mut session, error.clone())?;
            }
        }
        Ok(())
    }

    fn take_plan(&mut self, mail: &Waiting, game: &str, after: &str) -> Result<()> {
        let is_teammate = |settings: &Settings| mail.is_from(&settings.post.cc);
        for id in self.games_where(|id, settings| id.to_string() == game && is_teammate(settings)) {
            let words = Envelope::words(&mail.bytes());
            // No order is empty, so one more than this is past the limit whatever follows.
            let lines = script_lines(&words).take(MAILED_BYTES + 1);
            let plan = Plan {
                from: mail.envelope.from.clone().unwrap_or_default(),
                after: after.into(),
                orders: lines.map(|(_, order)| order.into()).collect(),
            };
            if let Err(error) = plan.check_mailed_size() {
                self.round.troubles.push(error.within(plan.from));
                continue;
            }
            let mut session = self.app.open_unattended(id)?;
            if plan.rest(&session.game).is_none() {
                let error = CliError::refused(format!(
                    "a plan from {} does not fit the game as it stands now",
                    plan.from
                ));
                self.round.troubles.push(error.within(&session.name));
                continue;
            }
            self.round
                .calls
                .push(format!("{}: {} has sent a plan", session.name, plan.from));
            let plans = &mut session.settings.post.plans;
            plans.retain(|old| old.from != plan.from && old.rest(&session.game).is_some());
            plans.push(plan);
            session.save()?;
            self.round
                .news
                .push(News::Planned(Box::new(status::status(&session))));
        }
        Ok(())
    }

    /// Whether a game that is not here is wanted: the player's own, or one to follow.
    fn is_wanted(&self, mails: &[&Waiting], moves: &[Found]) -> Result<bool> {
        let seated = |found: &Found| keys::seated(&found.file.events);
        let own = keys::all(&self.app.home()?)?;
        let is_own = moves
            .iter()
            .any(|found| keys::has_seat(&own, &seated(found)));
        let is_reported = mails.iter().any(|mail| mail.is_captains_report());
        let followed =
            self.games_where(|_, settings| settings.post.captain.is_some() && !settings.archived);
        Ok(moves[0].file.from == 0 && (is_own || (is_reported && followed.len() < MOST_FOLLOWED)))
    }

    /// The answer to an invitation takes the seat for good, so it must come from whom was invited.
    fn strangers_answer(
        &self,
        id: Hash,
        post: &Correspondence,
        mails: &[&Waiting],
    ) -> Result<Option<String>> {
        let Some(to) = &post.to else {
            return Ok(None);
        };
        let joins = |mail: &&&Waiting| {
            let mut events = mail
                .moves
                .iter()
                .filter(|found| found.file.game == id)
                .flat_map(|found| &found.file.events);
            !mail.is_own()
                && !mail.envelope.is_from(to)
                && events.any(|event| matches!(event, Event::Join(_)))
        };
        let Some(mail) = mails.iter().find(joins) else {
            return Ok(None);
        };
        let seated =
            keys::seated(session::read_line(&self.app.home()?, id.0, LineId::MAIN)?.events());
        Ok((seated.len() < 2).then(|| mail.envelope.from.clone().unwrap_or_default()))
    }

    /// Returns whether nothing is left in these mails that the game could take later.
    fn take_game(&mut self, id: Hash, mails: &[&Waiting]) -> Result<bool> {
        let known = self.games.iter().find(|(known, _)| *known == id);
        let is_new = known.is_none();
        let post = known.map(|(_, it)| it.post.clone()).unwrap_or_default();
        if is_new && shelf::is_deleted(&self.app.dir, id) {
            return Ok(true);
        }
        let (mut mails, mut moves) = (mails.to_vec(), waiting::moves_of(id, mails));
        if invitations::is_invitation(self.app, id, &moves)?
            || (is_new && !self.is_wanted(&mails, &moves)?)
        {
            return Ok(mails.iter().all(|mail| mail.is_own()));
        }
        let stranger = self.strangers_answer(id, &post, &mails)?;
        if stranger.is_some() {
            mails.retain(|mail| mail.is_own() || mail.is_from(&post.to));
            moves = waiting::moves_of(id, &mails);
        }

        let has_own = mails.iter().any(|mail| mail.is_own());
        // The player approved the witness on the computer that sent those.
        let approve = |_: &str, _: &str| self.approves || has_own;
        let how = Receiving {
            importing: is_new,
            ..Receiving::moves(&approve)
        };
        let mut errors = Vec::new();
        let taken = (!moves.is_empty())
            .then(|| receive::receive_unattended(self.app, id, &moves, &how, &mut errors));
        let mut progress = taken.flatten();
        if is_new && progress.is_none() {
            return Ok(true);
        }
        let mut is_done = true;
        // An ordinary move needs no second opening of its game.
        if has_own || post.to.is_none() || !errors.is_empty() || stranger.is_some() {
            let mut session = self.app.open_unattended(id)?;
            self.learn(&mut session, &mails)?;
            if let Some(error) = errors.pop() {
                is_done = !could_take_later(&session, &moves)?;
                self.tell_refusal(&mut session, &mails, error)?;
            }
            if let Some(from) = stranger.filter(|_| !session.game.record().is_joined()) {
                self.complain(&mut session, not_invited(&from))?;
                is_done = false;
            }
            if let Some(progress) = &mut progress {
                progress.status = status::status(&session);
            }
        }
        if let Some(progress) = progress {
            let calls = !has_own && !is_prompt_answer(&post, &moves);
            self.tell_arrival(progress, &mails, calls);
        }
        Ok(is_done)
    }

    /// What a stranger sends is no business of the player's, unless it is a signed fork.
    fn tell_refusal(
        &mut self,
        session: &mut Session,
        mails: &[&Waiting],
        error: CliError,
    ) -> Result<()> {
        let post = &session.settings.post;
        let is_known = |mail: &&Waiting| {
            mail.is_own() || mail.is_from(&post.to) || mail.is_from(&post.captain)
        };
        match session.settings.held.is_some() || mails.iter().any(is_known) {
            true => self.complain(session, error),
            false => Ok(()),
        }
    }

    fn tell_arrival(&mut self, mut progress: Box<Progress>, mails: &[&Waiting], calls: bool) {
        if mails.iter().any(|mail| mail.origin == Origin::Spam) {
            progress.notices.push("this came to your spam folder; mark it as not spam there, and the next will come sooner".into());
        }
        if calls {
            self.stirred.insert(progress.status.game.clone());
        }
        self.round.news.push(News::Received(progress));
    }

    /// Takes the game's addresses from its mails, and catches up with the player's other computer.
    fn learn(&mut self, session: &mut Session, mails: &[&Waiting]) -> Result<()> {
        let (id, record) = (Hash(session.id()), session.game.record());
        let Some(seat) = session.game.seat() else {
            let report = mails.iter().find(|mail| mail.is_captains_report());
            let captain = &mut session.settings.post.captain;
            *captain = captain
                .take()
                .or(report.and_then(|mail| mail.envelope.from.clone()));
            return session.save();
        };
        let signed = record.signature_before(record.len(), seat);
        let is_newest = |found: &Found| {
            let file = &found.file;
            file.game == id
                && file.sender == Some(seat)
                && signed.is_some_and(|at| at < file.from + file.events.len())
        };
        let newest = mails
            .iter()
            .filter(|mail| mail.is_own() && mail.moves.iter().any(is_newest));
        let mut is_up_to_date = false;
        for mail in newest {
            if mail.envelope.kind == Kind::Report {
                session.settings.post.cc.clone_from(&mail.envelope.to);
                session.settings.post.reported = Some(outbound::reportable(session));
            } else if session.settings.restored {
                session.settings.post.to = mail.envelope.to.first().cloned();
                is_up_to_date = true;
            }
        }
        // All sent mail has been read, and the player's last signature is in it.
        if is_up_to_date {
            let (head, letters) = send::reach(session);
            session.settings.sent_head = head;
            if session.settings.drafts.is_empty() {
                session.settings.sent_letters = letters;
            }
            keys::confirm(session)?;
        }
        session.save()
    }
}

fn not_invited(from: &str) -> CliError {
    CliError::refused(format!(
        "an answer to your invitation has come from {from}, which is not the address that you invited"
    ))
    .hint(phrase!("if it is the same player, ", Hint::NameAddress))
}

/// Whether the opponent's program has answered by itself, while the player still watches for it.
fn is_prompt_answer(post: &Correspondence, moves: &[Found]) -> bool {
    let is_choice =
        |event: &Event| matches!(event, Event::Join(_)) || events::is_chosen_order(event);
    let is_automatic = |Found { file, .. }: &Found| {
        !file.events.iter().any(is_choice) && !file.letters.iter().any(talk::is_chosen)
    };
    let sent = post.last_mail.as_ref();
    sent.is_some_and(|(_, time)| now() - time < WATCHING) && moves.iter().all(is_automatic)
}

/// Whether a move is early, or is sound and was refused for a passing reason such as a full disk.
fn could_take_later(session: &Session, moves: &[Found]) -> Result<bool> {
    let reader = session.reader()?;
    Ok(session.settings.held.is_none()
        && moves.iter().any(|found| {
            let arrival = found.merge(Some(&session.game), reader.clone());
            matches!(arrival, Ok(Arrival::New(_)) | Err(Rejection::Early { .. }))
        }))
}
