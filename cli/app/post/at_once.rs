//! Sending while the player waits at the terminal.

use adjutant_core::record::Hash;
use adjutant_store::LineId;

use super::account::Account;
use super::{Office, Postman, Sending, compose, in_outbox, queue};
use crate::app::plan::Plan;
use crate::app::round::News;
use crate::app::send::Sent;
use crate::app::{App, session, status};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};

/// Puts the move in the outbox, and makes a round.
pub fn send_now(app: &App, sending: Sending) -> Result<Sent> {
    let mut session = app.open_main()?;
    let is_queued = queue(&mut session, sending)?;
    let (id, head) = (Hash(session.id()), session.game.record().head());
    drop(session);
    let mut round = Postman::new(app).round();
    let session = app.open_unattended(id)?;
    let post = &session.settings.post;
    if in_outbox(&session) {
        let error = round
            .troubles
            .pop()
            .unwrap_or(CliError::refused("the mail has not gone"));
        let advice = error.hint.map(|hint| phrase!(hint, "; then "));
        return Err(
            CliError::refused(format!("{}. Your move stays in the outbox", error.message))
                .hint(phrase!(advice.unwrap_or_default(), Hint::Sync)),
        );
    }
    let mut notices: Vec<Phrase> = Vec::new();
    for news in round.news {
        match news {
            News::Received(progress) if progress.status.facts.id == id.to_string() => {
                notices.push(phrase!("mail has come for this game; ", Hint::LookAround));
                notices.extend(progress.notices);
            }
            News::Received(progress) => {
                notices.push(format!("mail has come for `{}`", progress.status.game).into())
            }
            _ => {}
        }
    }
    notices.extend(round.troubles.into_iter().map(CliError::into_phrase));
    // A running `serve` or `watch` may have been the one to send it.
    let record = session.game.record();
    let has_stayed = record.hashes().contains(&head);
    if is_queued && !has_stayed {
        let reason = "you have moved in this game on another computer, so the orders that you gave here were not sent";
        return Err(CliError::refused(reason)
            .hint(phrase!("they are kept as a branch; ", Hint::LookAround)));
    }
    Ok(Sent {
        status: status::status(&session),
        file: None,
        text: None,
        to: post.to.clone().filter(|_| is_queued),
        notices,
    })
}

/// Mails the orders of the current branch to the captain of a game that the player follows.
pub fn send_plan(app: &App) -> Result<(Plan, String)> {
    let office = Office::of(&app.dir);
    let (account, session) = (Account::of(&office)?, app.open()?);
    let captain = session.settings.post.captain.clone().ok_or_else(|| {
        CliError::refused(
            "a plan goes to the captain of a game that you follow, and nobody sends you this one",
        )
        .hint("ask your captain to add your address to those who follow it")
    })?;
    if session.line == LineId::MAIN {
        return Err(
            CliError::refused("a plan is made on a branch").hint(phrase!(
                Hint::Branch,
                "; start at the last event, and give the orders there"
            )),
        );
    }
    let real = session::load(&session.home, session.id(), LineId::MAIN, None)?;
    let plan = Plan::of(
        &session.game,
        &real,
        format!("the branch `{}`", session.branch),
    )?;
    plan.check_mailed_size()?;
    let mail = compose::with_plan(&real, &plan, &account.address, captain.clone());
    drop(session);
    let mut smtp = account.submission(&account.password(&office)?)?;
    smtp.send(&account.address, &mail.to, &mail.bytes)?;
    Ok((plan, captain))
}
