//! Invitations that wait for the player's yes or no.

use adjutant_core::game::{Arrival, Game};
use adjutant_core::record::Hash;
use adjutant_store::{LineId, Name};
use serde::Serialize;

use super::Office;
use super::waiting::{self, Origin, Waiting};
use crate::app::found::Found;
use crate::app::receive::{self, Received, Receiving};
use crate::app::start::Seating;
use crate::app::status::Facts;
use crate::app::witnessing::Approve;
use crate::app::{App, keys, session, shelf};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::mail::Kind;

#[derive(Serialize)]
pub struct Invitation {
    /// The start of the game's id, by which a command names it.
    pub invitation: String,
    /// The address to which the answer would go; none if it came by hand.
    pub from: Option<String>,
    /// The side that is free.
    pub side: String,
    pub in_spam: bool,
    #[serde(flatten)]
    pub facts: Facts,
    #[serde(skip)]
    pub game: Game,
}

pub struct Joining<'a> {
    pub player: String,
    pub name: Option<Name>,
    pub standing: Option<Vec<String>>,
    pub approve: Approve<'a>,
}

/// Whether these moves open a game that the player could join. Nothing is checked yet.
pub fn is_invitation(app: &App, id: Hash, moves: &[Found]) -> Result<bool> {
    let mut seated = keys::seated(
        moves
            .iter()
            .filter(|found| found.file.from == 0)
            .flat_map(|found| &found.file.events),
    );
    seated.dedup();
    let is_open =
        |found: &Found| found.file.from == 0 && keys::seated(&found.file.events).len() == 1;
    if !moves.iter().all(is_open) || seated.is_empty() {
        return Ok(false);
    }
    let Some(home) = app.home_if_any()? else {
        return Ok(true);
    };
    if shelf::is_here(&home, id)? {
        seated = keys::seated(session::read_line(&home, id.0, LineId::MAIN)?.events());
    }
    Ok(seated.len() == 1
        && !keys::has_seat(&keys::all(&home)?, &seated)
        && !shelf::is_deleted(home.dir(), id))
}

fn check(moves: &[Found]) -> Result<Game> {
    let found = moves.last().expect("an invitation has a file");
    match found
        .merge(None, session::onlooker())
        .map_err(|rejection| found.explain(rejection))?
    {
        Arrival::New(merged) => Ok(merged.game),
        _ => Err(CliError::failed(format!("{} has no events", found.label))),
    }
}

pub(super) fn among(app: &App, mails: &[Waiting]) -> Result<Vec<Invitation>> {
    let mut invitations = Vec::new();
    for (id, mut mails) in waiting::by_game(mails) {
        mails.retain(|mail| !mail.is_own() && mail.envelope.kind == Kind::Other);
        let moves = waiting::moves_of(id, &mails);
        if !is_invitation(app, id, &moves)? {
            continue;
        }
        let Ok(game) = check(&moves) else {
            mails.iter().for_each(|mail| mail.discard());
            continue;
        };
        invitations.push(Invitation {
            invitation: id.short(),
            from: mails.iter().find_map(|mail| mail.envelope.from.clone()),
            side: game.side(game.scenario().creator.other()).into(),
            in_spam: mails.iter().all(|mail| mail.origin == Origin::Spam),
            facts: Facts::of(&game),
            game,
        });
    }
    Ok(invitations)
}

pub fn waiting(app: &App) -> Result<Vec<Invitation>> {
    among(app, &waiting::all(&Office::of(&app.dir)))
}

/// Lists an invitation that came by hand with the others, and returns its short id.
pub fn keep(app: &App, moves: &[Found]) -> Result<String> {
    let game = check(moves)?;
    drop(app.home()?);
    let text = game.armored(&game.export());
    waiting::keep(&Office::of(&app.dir), text.as_bytes(), Origin::Hand)?;
    Ok(game.record().id().short())
}

/// The one whose id starts so or, if none is given, the only one.
pub fn find(app: &App, id: Option<&str>) -> Result<Invitation> {
    let mut all = waiting(app)?;
    all.retain(|it| id.is_none_or(|id| it.facts.id.starts_with(&id.trim().to_lowercase())));
    match (all.pop(), all.is_empty()) {
        (Some(only), true) => Ok(only),
        (Some(_), false) => Err(
            CliError::refused("several invitations wait, and none is joined")
                .hint(Hint::ChooseInvitation),
        ),
        (None, _) => {
            Err(CliError::refused("no such invitation waits").hint(Hint::ChooseInvitation))
        }
    }
}

pub fn decline(app: &App, invitation: &Invitation) {
    let mails = waiting::all(&Office::of(&app.dir));
    let mails = waiting::by_game(&mails).remove(&invitation.game.record().id());
    mails.into_iter().flatten().for_each(Waiting::discard);
}

/// The answer goes out with the next round, unless the first move is the player's.
pub fn join(app: &App, invitation: &Invitation, joining: Joining<'_>) -> Result<Received> {
    let found = Found::whole(&invitation.game, "the invitation");
    let how = Receiving {
        player: Some(joining.player),
        name: joining.name,
        seating: Seating {
            standing: joining.standing,
            address: invitation.from.clone(),
        },
        ..Receiving::moves(joining.approve)
    };
    let mut received =
        receive::receive_found(app, [(found.file.game, vec![found])], Vec::new(), &how)?;
    if let Some(failure) = received.failure.take() {
        return Err(failure);
    }
    decline(app, invitation);
    Office::of(&app.dir).ring()?;
    Ok(received)
}
