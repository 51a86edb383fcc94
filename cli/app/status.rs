//! Where a game stands, and who must do what next.

use std::collections::BTreeMap;
use std::path::Path;

use adjutant_core::Seat;
use adjutant_core::game::{Answered, Game, narrative};
use adjutant_core::play::{Eyes, Pending};
use adjutant_core::record::{DiceMode, Letter, Message, Record};
use serde::{Deserialize, Serialize};

use super::bot::{self, Against};
use super::catalogue::{self, Provenance};
use super::held;
use super::listing::{self, Listing};
use super::plan::{self, Offered};
use super::post::invitations::{self, Invitation};
use super::post::{self, Addresses, Office};
use super::preferences::Preferences;
use super::session::Line;
use super::{App, Session, date, events};
use crate::error::Result;
use crate::hint::{Hint, Phrase, phrase};
use crate::wording::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Next {
    Decide,
    /// The opponent is owed a file, even after the result.
    Send,
    Wait,
    Over,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Status {
    pub game: String,
    pub branch: String,
    pub next: Next,
    /// The next step, in a sentence.
    pub prompt: Phrase,
    /// The player's side in the real game.
    pub side: Option<String>,
    #[serde(flatten)]
    pub facts: Facts,
    pub proposals: Vec<Proposed>,
    /// The other player's name.
    pub opponent: Option<String>,
    /// When the last move was signed, by its signer's clock.
    pub since: Option<String>,
    pub unread: Vec<String>,
    /// What the player should know before going on.
    pub cautions: Vec<Phrase>,
    pub plans: Vec<Offered>,
    /// For a game that goes through the player's mail account.
    pub mail: Option<Addresses>,
    pub archived: bool,
    pub replay: bool,
    /// On a line that is played against the bot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Against>,
}

/// What anyone can tell from the record.
#[derive(Debug, Deserialize, Serialize)]
pub struct Facts {
    pub id: String,
    pub scenario: String,
    pub title: String,
    pub rules: String,
    pub revision: u32,
    pub dice: String,
    pub witness_fingerprint: Option<String>,
    pub options: BTreeMap<String, String>,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub players: Vec<Seated>,
    pub events: usize,
    pub head: String,
    pub state: String,
    pub turn: String,
    pub result: Option<String>,
    pub winner: Option<String>,
    pub owed: Vec<Debt>,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Seated {
    pub side: String,
    pub name: String,
    pub fingerprint: String,
    pub standing_orders: String,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Debt {
    pub side: String,
    pub who: String,
    pub what: String,
    /// By the clock of whoever signed last.
    pub since: Option<String>,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Proposed {
    pub id: String,
    pub side: String,
    pub terms: String,
    /// "open", "accepted" or "declined".
    pub state: String,
    /// What the player should know before accepting it.
    pub warnings: Vec<String>,
}

fn debts(game: &Game) -> Vec<Debt> {
    let record = game.record();
    if record.is_one_player() {
        return Vec::new();
    }
    let debt = |seat: Seat, what: String| Debt {
        side: game.side(seat).into(),
        who: game.who(seat),
        what,
        since: last_signed_by(record, seat.other()).map(date),
    };
    let file = game.debt().map(|(seat, what)| debt(seat, what));
    let openings = shut_seals(game)
        .map(|(seat, count)| debt(seat, format!("the opening of {}", counted(count, "seal"))));
    file.into_iter().chain(openings).collect()
}

/// After the result: each seat that has seals still to open, and how many.
pub fn shut_seals(game: &Game) -> impl Iterator<Item = (Seat, usize)> {
    let shut = Seat::BOTH.map(|seat| (seat, game.seals().unopened(seat).count()));
    shut.into_iter()
        .filter(|(_, count)| *count > 0 && game.is_over())
}

/// What the witness has told of dice that the opponent may have seen, and that no file has shown.
pub(super) fn unseen_dice(game: &Game) -> Vec<String> {
    let incidents = game.incidents(&[]).into_iter();
    let unsent = incidents.filter(|incident| incident.kind == "unsent-roll");
    unsent.map(|incident| incident.text).collect()
}

/// How the game has ended, in words.
pub(super) fn result(game: &Game) -> Option<String> {
    game.verdict()
        .map(|verdict| game.describe_verdict(&verdict))
}

/// A player's name or, while the seat is empty, its side's.
pub(super) fn name_of(game: &Game, seat: Seat) -> &str {
    let player = game.record().player(seat);
    player.map_or(game.side(seat), |player| &player.name)
}

impl Facts {
    pub fn of(game: &Game) -> Facts {
        let (record, scenario, verdict) = (game.record(), game.scenario(), game.verdict());
        let seated = |seat: Seat| {
            let player = record.player(seat)?;
            Some(Seated {
                side: game.side(seat).into(),
                name: player.name.clone(),
                fingerprint: player.key.fingerprint(),
                standing_orders: narrative::policy(game.policy(seat)),
            })
        };
        Facts {
            id: record.id().to_string(),
            scenario: scenario.header.id.clone(),
            title: scenario.header.title.clone(),
            rules: scenario.header.rules.clone(),
            revision: scenario.revision,
            dice: record.dice().to_string(),
            witness_fingerprint: match record.dice() {
                DiceMode::Witness { key, .. } => Some(key.fingerprint()),
                _ => None,
            },
            options: scenario.options.clone(),
            provenance: catalogue::provenance(scenario),
            players: Seat::BOTH.into_iter().filter_map(seated).collect(),
            events: record.len(),
            head: record.head().to_string(),
            state: hex::encode(game.position().digest()),
            turn: game.position().turn_label(),
            result: verdict
                .as_ref()
                .map(|verdict| game.describe_verdict(verdict)),
            winner: verdict
                .and_then(|verdict| verdict.winner)
                .map(|seat| game.side(seat).into()),
            owed: debts(game),
        }
    }
}

/// What the reader is to type.
pub fn question(game: &Game) -> String {
    let position = game.position();
    match game.pending() {
        Pending::Decide(seat) if game.eyes() == Eyes::Seat(seat.other()) => {
            format!("{} to decide", game.side(seat))
        }
        Pending::Decide(seat) => {
            let menu = position.menu(game.seals().seen_by(Eyes::Seat(seat)));
            format!("{} to decide. {}", game.side(seat), menu.prompt)
        }
        Pending::Roll(_, dice) => format!(
            "roll {dice}: {}. Give `rolled` and the faces, or `rolled any`",
            position.purpose()
        ),
        _ => format!(
            "draw: {}. Give `drew` and what came out, or `drew any`",
            position.purpose()
        ),
    }
}

pub(super) fn own_letters(session: &Session) -> impl Iterator<Item = &Letter> {
    let seat = session.game.seat();
    session
        .game
        .letters()
        .iter()
        .filter(move |letter| Some(letter.seat) == seat)
}

/// Whether the player has more to do before the game passes to the opponent.
pub(super) fn is_mid_turn(session: &Session) -> bool {
    let game = &session.game;
    game.record().is_joined() && (game.is_readers_move() || game.errand().is_some())
}

/// The player's notes that are in no file yet.
pub(super) fn unsent_letters(session: &Session) -> impl Iterator<Item = &Letter> {
    own_letters(session).skip(session.settings.sent_letters)
}

/// Whether the opponent lacks events, and no more of the player's are to come first.
pub fn owes_events(session: &Session) -> bool {
    let (record, goes_on) = (session.game.record(), is_mid_turn(session));
    let unsigned = record.signed() < record.len();
    let signer = record.events()[record.len() - 1].signer();
    let signed_last = signer.is_some() && signer == session.game.seat();
    let unwritten = signed_last && session.settings.sent_head != record.head().to_string();
    unwritten || !goes_on && (unsigned || session.settings.post.bounced)
}

/// Talk and proofs can wait for the move that they will travel with.
pub(super) fn is_urgent(session: &Session, letter: &Letter) -> bool {
    match letter.message {
        Message::Say(_) => !is_mid_turn(session),
        Message::Exhibit(_) | Message::Waiver(_) | Message::Withdraw(_) => false,
        _ => true,
    }
}

fn owes_file(session: &Session) -> bool {
    owes_events(session) || unsent_letters(session).any(|letter| is_urgent(session, letter))
}

pub fn next(session: &Session) -> Next {
    let game = &session.game;
    let seat = game.seat().filter(|_| !game.record().is_one_player());
    if seat.is_some() && held::hold(session).is_some() {
        Next::Decide
    } else if seat.is_some() && owes_file(session) {
        Next::Send
    } else if game.is_over() || session.is_replay() {
        Next::Over
    } else if game.has_pen() {
        Next::Decide
    } else {
        Next::Wait
    }
}

fn prompt(session: &Session, next: Next) -> Phrase {
    let game = &session.game;
    if let Some(hold) = held::hold(session).filter(|_| next == Next::Decide) {
        return hold.into_phrase();
    }
    let by_mail = session.settings.post.to.is_some();
    match next {
        Next::Send if post::in_outbox(session) => {
            phrase!("your move is in the outbox; ", Hint::Sync)
        }
        Next::Send if by_mail && !owes_events(session) => {
            phrase!("your note is ready: ", Hint::SendByMail)
        }
        Next::Send if by_mail => phrase!("your move is ready: ", Hint::SendByMail),
        Next::Wait if by_mail => phrase!(
            format!("wait for the mail from {}; ", game.who(game.pen())),
            Hint::Sync
        ),
        Next::Over if session.is_replay() => phrase!("this is a replay; ", Hint::Branch),
        Next::Decide if game.is_readers_move() => question(game).into(),
        Next::Decide if let Some(request) = game.unanswerable() => phrase!(
            format!(
                "the request at event {request} asks for a link that you opened on another line, so it is not answered; "
            ),
            Hint::SendWholeGame
        ),
        Next::Decide => phrase!("the dice have not come: ", Hint::RetryOrChangeDice),
        Next::Send if game.record().is_joined() => Hint::Send.into(),
        Next::Send => Hint::SendInvitation.into(),
        Next::Wait if game.seat().is_none() => phrase!("you have no seat; ", Hint::Branch),
        Next::Wait => phrase!(
            format!("wait for the file from {}, then ", game.who(game.pen())),
            Hint::Receive
        ),
        Next::Over => "the game is over".into(),
    }
}

fn last_signed(game: &Game) -> Option<i64> {
    events::signed_at(game.record().events()[..game.record().signed()].last()?)
}

pub(super) fn last_signed_by(record: &Record, seat: Seat) -> Option<i64> {
    events::signed_at(&record.events()[record.signature_before(record.len(), seat)?])
}

/// What a game has to do with its cautions. The rest is the state of the home and of the mail.
#[derive(Deserialize, Serialize)]
pub(super) struct Doubts {
    is_fresh_move: bool,
    is_by_mail: bool,
    is_shared: bool,
    last_signed: Option<i64>,
    trouble: Option<String>,
}

impl Doubts {
    pub fn of(session: &Session, next: Next) -> Doubts {
        let (game, settings) = (&session.game, &session.settings);
        Doubts {
            is_fresh_move: next == Next::Decide
                && game.seat().is_some()
                && !game.record().is_one_player()
                && !settings.restored,
            is_by_mail: settings.post.to.is_some(),
            is_shared: settings.is_shared,
            last_signed: last_signed(game),
            trouble: settings.post.trouble.clone(),
        }
    }

    /// A move here would be a fork if one has been made on another computer, of which a game that
    /// goes by hand hears nothing.
    fn other_computer(&self, home: &Path) -> Option<Phrase> {
        let copied = Preferences::of(home).key_copied;
        let is_copied_since = copied.is_some() && copied >= self.last_signed;
        let words = "your key may be on another computer too. If you have sent a move in this game from there, take that file in here before you play";
        (self.is_shared || is_copied_since).then(|| words.into())
    }

    pub fn cautions(&self, home: &Path) -> Vec<Phrase> {
        let mut cautions = Vec::from_iter(self.trouble.as_deref().map(Phrase::from));
        if self.is_by_mail {
            cautions.extend(post::cautions(home, self.is_fresh_move));
        } else if self.is_fresh_move {
            cautions.extend(self.other_computer(home));
        }
        cautions
    }
}

/// The status after a change, which the list of games will want too.
pub(super) fn noted(session: &Session) -> Status {
    let status = status(session);
    listing::note(session, &status);
    status
}

pub fn status(session: &Session) -> Status {
    let (game, next) = (&session.game, next(session));
    let proposals = game
        .proposals()
        .into_iter()
        .filter(|_| !game.is_over())
        .map(|proposal| Proposed {
            id: proposal.letter.id(game.record().id()).short(),
            side: game.side(proposal.letter.seat).into(),
            terms: game.describe_terms(proposal.terms),
            state: match proposal.answered {
                Answered::NotYet => "open",
                Answered::Accepted => "accepted",
                Answered::Declined => "declined",
            }
            .into(),
            warnings: match game.seat() == Some(proposal.letter.seat) {
                true => Vec::new(),
                false => unseen_dice(game),
            },
        });
    let opponent = game
        .seat()
        .and_then(|seat| game.record().player(seat.other()));
    Status {
        game: session.name.to_string(),
        branch: session.branch.clone(),
        next,
        prompt: prompt(session, next),
        side: game.seat().map(|seat| game.side(seat).into()),
        facts: Facts::of(game),
        proposals: proposals.collect(),
        opponent: opponent.map(|player| player.name.clone()),
        since: last_signed(game).map(date),
        unread: session.settings.unread.clone(),
        cautions: Doubts::of(session, next).cautions(session.home.dir()),
        plans: plan::offered(session),
        mail: Addresses::of(session),
        archived: session.settings.archived,
        replay: session.settings.replay,
        bot: bot::against(session),
    }
}

#[derive(Serialize)]
pub struct Games {
    pub current: Option<String>,
    pub games: Vec<Status>,
    /// Games that do not open, and why.
    pub unreadable: Vec<String>,
    pub invitations: Vec<Invitation>,
    /// Why mail does not come or go.
    pub mail_trouble: Option<Phrase>,
}

pub fn games(app: &App) -> Result<Games> {
    let mut list = Games {
        current: None,
        games: Vec::new(),
        unreadable: Vec::new(),
        invitations: invitations::waiting(app)?,
        mail_trouble: Office::of(&app.dir).bulletin().trouble(),
    };
    let Some(home) = app.home_if_any()? else {
        return Ok(list);
    };
    let current = home.current()?;
    let (listing, stamps) = (Listing::of(&home), home.stamps()?);
    let (games, mut home) = (home.games()?, Some(home));
    for (id, name) in games {
        if current == Some(id) {
            list.current = Some(name.to_string());
        }
        let kept = listing.as_ref().ok().zip(stamps.get(&id));
        if let Some(status) = kept.and_then(|(listing, stamp)| listing.find(id, stamp)) {
            list.games.push(status);
            continue;
        }
        let open = home.take().map_or_else(|| app.home(), Ok)?;
        match Session::open_in(open, id, name.clone(), Line::Main, None) {
            Ok(session) => {
                list.games.push(noted(&session));
                home = Some(session.home);
            }
            Err(error) => list.unreadable.push(format!("{name}: {}", error.message)),
        }
    }
    Ok(list)
}
