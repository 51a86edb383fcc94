//! Rounds of the mailbox, and the waits between them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::thread;
use std::time::{Duration, Instant};

use adjutant_core::record::Hash;
use adjutant_store::Home;

use super::account::Account;
use super::compose::Composed;
use super::inbound::{self, Sorter};
use super::invitations::{self, Joining};
use super::office::Reading;
use super::waiting::{self, Origin};
use super::{Office, outbound};
use crate::app::round::{News, Round};
use crate::app::status::{Next, Status};
use crate::app::{App, now};
use crate::error::{CliError, Result};
use crate::post::{Cursor, Fault, Mailbox, Submission, providers};

/// Only the inbox tells of its news, so spam and sent mail are looked at this often.
const POLL: Duration = Duration::from_secs(30);
/// The same while an answer is likely, for a minute after mail has come or gone.
const BRISK_POLL: Duration = Duration::from_secs(2);
const BRISK: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

/// Why a round ended early.
enum Stop {
    Account(Fault),
    Home(CliError),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Account(fault)
    }
}

impl From<CliError> for Stop {
    fn from(error: CliError) -> Stop {
        Stop::Home(error)
    }
}

/// An account that is logged in to.
struct Link {
    account: Account,
    password: String,
    mailbox: Mailbox,
}

/// A pause that doubles with each failure in a row.
#[derive(Clone, Copy)]
struct Backoff {
    pause: Duration,
    until: Instant,
}

impl Backoff {
    fn after(last: Option<Backoff>) -> Backoff {
        let pause = last.map_or(Duration::from_secs(1), |last| {
            LONGEST_PAUSE.min(2 * last.pause)
        });
        let until = Instant::now() + pause;
        Backoff { pause, until }
    }
}

pub struct Postman {
    app: App,
    office: Office,
    /// The name under which to join one invitation, and perhaps which.
    pub joining: Option<(String, Option<String>)>,
    /// Whether the player approves of any witness.
    pub approves: bool,
    link: Option<Link>,
    bell: Vec<u8>,
    /// The home's stamp when the waiting mails were last sorted.
    sorted: Option<u64>,
    invitations: BTreeSet<String>,
    backoff: Option<Backoff>,
    /// The games whose mail could not go, and why.
    stuck: BTreeMap<Hash, (Backoff, CliError)>,
    last_news: Instant,
}

impl Link {
    fn open(office: &Office, account: Account) -> std::result::Result<Link, Fault> {
        let password = account.password(office)?;
        let mailbox = account.mailbox(&password)?;
        Ok(Link {
            account,
            password,
            mailbox,
        })
    }

    /// Copies our new mails into the home. Sent mail comes last, so that whatever an incoming mail
    /// answers has been read too.
    fn fetch(&mut self, office: &Office, reading: &mut Reading) -> std::result::Result<bool, Stop> {
        let (mailbox, mut has_news) = (&mut self.mailbox, false);
        for folder in mailbox.folders()? {
            let origin = match Some(&folder) {
                name if name == mailbox.sent.as_ref() => Origin::Sent,
                name if name == mailbox.spam.as_ref() => Origin::Spam,
                _ => Origin::Inbox,
            };
            let end = mailbox.examine(&folder)?;
            let read = reading
                .folders
                .get(&folder)
                .filter(|read| read.validity == end.validity && read.next <= end.next);
            let mut cursor = Cursor {
                next: read.map_or(1, |read| read.next),
                ..end
            };
            while reading.folders.get(&folder) != Some(&end) {
                if cursor.next < end.next {
                    let (uids, next) = mailbox.find(cursor.next, end.next)?;
                    for uid in uids {
                        let mail = mailbox.fetch(uid)?.unwrap_or_default();
                        if !mail.is_empty() && reading.seen.insert(waiting::name(&mail)) {
                            waiting::keep(office, &mail, origin)?;
                            has_news = true;
                        }
                    }
                    cursor.next = next;
                }
                reading.folders.insert(folder.clone(), cursor);
                office.keep(reading)?;
            }
        }
        Ok(has_news)
    }

    /// The copy comes first: once the mail is out, an answer may reach the player's other computer.
    fn send(
        &mut self,
        smtp: &mut Option<Submission>,
        office: &Office,
        reading: &mut Reading,
        mail: &Composed,
    ) -> std::result::Result<(), Stop> {
        let mut submission = smtp
            .take()
            .map_or_else(|| self.account.submission(&self.password), Ok)?;
        if !providers::files_sent_mail(&self.account.smtp)
            && !reading.seen.contains(&waiting::name(&mail.bytes))
        {
            match self.mailbox.file(&mail.bytes) {
                // A provider that keeps no sent mail can still carry a game, on one computer.
                Ok(()) | Err(Fault::Refused { .. }) => {
                    reading.seen.insert(waiting::name(&mail.bytes))
                }
                Err(fault) => return Err(fault.into()),
            };
            office.keep(reading)?;
        }
        submission.send(&self.account.address, &mail.to, &mail.bytes)?;
        *smtp = Some(submission);
        Ok(())
    }
}

/// What a game wants of its player, if anything.
fn call(status: &Status) -> Option<String> {
    let wanted = match (status.next, status.unread.last()) {
        _ if status.side.is_none() => return None,
        (Next::Decide, _) => format!("your move against {}", status.opponent.as_ref()?),
        (Next::Over, _) => status.facts.result.clone()?,
        (_, Some(unread)) => format!("{unread:.100}"),
        (Next::Send, _) => "your answer waits to be sent".into(),
        (Next::Wait, _) => return None,
    };
    Some(format!("{}: {wanted}", status.game))
}

impl Postman {
    pub fn new(app: &App) -> Postman {
        Postman {
            app: app.clone(),
            office: Office::of(&app.dir),
            joining: None,
            approves: false,
            link: None,
            bell: Vec::new(),
            sorted: None,
            invitations: BTreeSet::new(),
            backoff: None,
            stuck: BTreeMap::new(),
            last_news: Instant::now(),
        }
    }

    pub fn round(&mut self) -> Round {
        let mut round = Round::default();
        let bell = self.office.bell();
        if std::mem::replace(&mut self.bell, bell) != self.bell {
            self.stuck.clear();
        }
        let begun =
            Account::of(&self.office).and_then(|account| Ok((account, self.office.lock()?)));
        let ended = begun.and_then(|(account, _lock)| {
            self.link.take_if(|link| link.account != account);
            let mut done = self.carry(&account, &mut round);
            // One dead connection, as after a sleep, is nothing to tell of.
            if self.backoff.is_none()
                && matches!(done, Err(Stop::Account(Fault::Unreachable { .. })))
            {
                done = self.carry(&account, &mut round);
            }
            self.conclude(done, &mut round)
        });
        self.backoff = ended.is_err().then(|| Backoff::after(self.backoff));
        round
            .troubles
            .extend(self.stuck.values().map(|(_, error)| error.clone()));
        round.troubles.extend(ended.err());
        round
    }

    /// Keeps the outcome where every front end finds it.
    fn conclude(&mut self, done: std::result::Result<(), Stop>, round: &mut Round) -> Result<()> {
        let mut bulletin = self.office.bulletin();
        let old = bulletin.fault.take();
        match done {
            Ok(()) => bulletin.checked = Some(now()),
            Err(Stop::Home(error)) => return Err(error),
            // A server that is down fails in a new way each time, and one message is enough.
            Err(Stop::Account(new)) => {
                let same = old
                    .clone()
                    .filter(|old| discriminant(old) == discriminant(&new));
                if same.is_none() && new.needs_player() {
                    round.calls.push(CliError::from(new.clone()).message);
                }
                bulletin.fault = same.or(Some(new));
            }
        }
        if !round.news.is_empty() {
            self.last_news = Instant::now();
        }
        let is_quiet = round.news.is_empty() && round.troubles.is_empty() && self.stuck.is_empty();
        bulletin.issue += u64::from(!is_quiet || old != bulletin.fault);
        if !round.calls.is_empty() {
            (bulletin.called, bulletin.calls) = (bulletin.issue, round.calls.clone());
        }
        self.office.post_up(&bulletin)?;
        bulletin.fault.map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn carry(&mut self, account: &Account, round: &mut Round) -> std::result::Result<(), Stop> {
        let link = self.link.take();
        let mut link = link.map_or_else(|| Link::open(&self.office, account.clone()), Ok)?;
        let mut reading = self.office.reading()?;
        let has_news = link.fetch(&self.office, &mut reading)?;
        let stirred = match has_news || self.sorted != Some(Home::stamp(&self.app.dir)) {
            true => self.sort(round)?,
            false => BTreeSet::new(),
        };
        let sent = self.send_all(&mut link, &mut reading, round);
        for game in stirred {
            let last = round.news.iter().rev().find_map(|news| match news {
                News::Received(progress) if progress.status.game == game => Some(&progress.status),
                News::Mailed { status, .. } if status.game == game => Some(&**status),
                _ => None,
            });
            round.calls.extend(last.and_then(call));
        }
        sent?;
        self.link = Some(link);
        Ok(())
    }

    /// Returns the games in which the player may be wanted.
    fn sort(&mut self, round: &mut Round) -> Result<BTreeSet<String>> {
        let mut sorter = Sorter::new(&self.app, self.approves, round)?;
        sorter.sort(&waiting::all(&self.office));
        let mut stirred = sorter.stirred;
        waiting::trim(&self.office);
        let mut waiting = invitations::waiting(&self.app)?;
        if let Some((player, id)) = self.joining.take_if(|_| !waiting.is_empty()) {
            let joining = Joining {
                player,
                name: None,
                standing: None,
                approve: &|_, _| self.approves,
            };
            let invitation = invitations::find(&self.app, id.as_deref());
            match invitation
                .and_then(|invitation| invitations::join(&self.app, &invitation, joining))
            {
                Ok(received) => {
                    for progress in received.games {
                        waiting
                            .retain(|invitation| invitation.facts.id != progress.status.facts.id);
                        stirred.insert(progress.status.game.clone());
                        round.news.push(News::Received(Box::new(progress)));
                    }
                }
                Err(error) => round.troubles.push(error),
            }
        }
        for invitation in waiting {
            if self.invitations.insert(invitation.facts.id.clone()) {
                let host = invitation.game.who(invitation.game.scenario().creator);
                round.calls.push(format!(
                    "{host} invites you to play {}",
                    invitation.facts.title
                ));
                round.news.push(News::Invited(Box::new(invitation)));
            }
        }
        self.sorted = Some(Home::stamp(&self.app.dir));
        Ok(stirred)
    }

    fn send_all(
        &mut self,
        link: &mut Link,
        reading: &mut Reading,
        round: &mut Round,
    ) -> std::result::Result<(), Stop> {
        let mut smtp = None;
        let games = inbound::settings(&self.app)?.into_iter();
        let due: Vec<Hash> = games
            .filter(|(_, it)| it.post.is_due || it.post.outbox.is_some())
            .map(|(id, _)| id)
            .collect();
        self.stuck.retain(|id, _| due.contains(id));
        for id in due {
            let last = self.stuck.get(&id).map(|(backoff, _)| *backoff);
            if last.is_some_and(|backoff| Instant::now() < backoff.until) {
                continue;
            }
            let mut send_game = || -> std::result::Result<(), Stop> {
                loop {
                    let owed = outbound::next_mail(
                        &mut self.app.open_unattended(id)?,
                        &link.account.address,
                        round,
                    )?;
                    let Some(owed) = owed else {
                        return Ok(());
                    };
                    link.send(&mut smtp, &self.office, reading, &owed.mail)?;
                    let mut session = self.app.open_unattended(id)?;
                    round.news.push(owed.note_gone(&mut session)?);
                    if !session.settings.post.is_due {
                        return Ok(());
                    }
                }
            };
            // One game's bad address must not hold up the others.
            let error = match send_game() {
                Ok(()) => {
                    self.stuck.remove(&id);
                    continue;
                }
                Err(Stop::Account(fault @ Fault::Refused { .. })) => fault.into(),
                Err(Stop::Home(error)) => error,
                Err(stop) => return Err(stop),
            };
            let error = self.note_stuck(id, error);
            self.stuck.insert(id, (Backoff::after(last), error));
        }
        Ok(())
    }

    fn note_stuck(&self, id: Hash, error: CliError) -> CliError {
        let Ok(mut session) = self.app.open_unattended(id) else {
            return error;
        };
        session.settings.post.trouble = Some(format!("a mail has not gone yet: {}", error.message));
        // The error is told in any case.
        let _ = session.save();
        error.within(session.name())
    }

    /// Returns when a round may have something to do, and at the latest after `longest`.
    pub fn wait(&mut self, longest: Option<Duration>) {
        let is_rung = || self.office.bell() != self.bell;
        let poll = longest.unwrap_or(if self.last_news.elapsed() < BRISK {
            BRISK_POLL
        } else {
            POLL
        });
        if let Some(link) = &mut self.link {
            let read = self
                .office
                .reading()
                .ok()
                .and_then(|reading| reading.folders.get("INBOX").copied());
            if link
                .mailbox
                .wait(read.unwrap_or_default(), poll, is_rung)
                .is_ok()
            {
                return;
            }
            self.link = None;
        }
        // A wrong password is not tried again, and a missing account not looked for, until the player acts.
        let needs_player = self
            .office
            .bulletin()
            .fault
            .is_some_and(|fault| fault.needs_player());
        let waits_for_bell = needs_player || Account::of(&self.office).is_err();
        let pause = self
            .backoff
            .unwrap_or(Backoff::after(None))
            .pause
            .min(poll.max(BRISK_POLL));
        let until = Instant::now() + pause;
        while !is_rung() && (waits_for_bell || Instant::now() < until) {
            thread::sleep(Duration::from_millis(100));
        }
    }
}
