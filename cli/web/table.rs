//! The one call behind a game's page: do something, if asked, and tell the page what it lacks.

use adjutant_core::foresight::Automaton;
use adjutant_core::game::Game;
use adjutant_core::play::{Bot, Strictness};
use adjutant_core::record::Correction;
use serde::{Deserialize, Serialize};

use super::api::{self, Approval};
use super::frames::{self, Frame, Ground, Start};
use super::{fork, hint};
use crate::app::agree;
use crate::app::agree::Wanted;
use crate::app::branch;
use crate::app::branch::{Branches, WhatIf};
use crate::app::held;
use crate::app::keys;
use crate::app::look;
use crate::app::look::Options;
use crate::app::play;
use crate::app::play::{Progress, Typed};
use crate::app::send;
use crate::app::standing;
use crate::app::standing::{StandingChange, StandingOrders};
use crate::app::status;
use crate::app::status::Status;
use crate::app::witnessing;
use crate::app::{self, App, Session};
use crate::error::{CliError, Result};
use crate::hint::Phrase;

#[derive(Deserialize)]
pub struct Visit {
    /// The numbers and hashes of some events that the page has.
    #[serde(default)]
    have: Vec<(usize, String)>,
    /// The branch and the head that the player was looking at.
    seen: Option<(String, String)>,
    act: Option<Act>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Act {
    Order {
        text: String,
        #[serde(default)]
        force: bool,
    },
    Undo,
    /// One order by the bot.
    Bot,
    Retry,
    Send {
        whole: bool,
    },
    Say {
        text: String,
    },
    Resign,
    Close,
    Confirm,
    ChooseLine {
        first: bool,
    },
    Standing {
        topic: String,
        answer: String,
        until: Option<u32>,
    },
    UsualStanding,
    NoStanding,
    TakeBack {
        first: Option<String>,
    },
    Ruling {
        text: String,
    },
    Correction {
        file: String,
        row: String,
        column: String,
        value: String,
    },
    Result {
        text: String,
    },
    Dice {
        text: String,
    },
    Accept {
        id: String,
    },
    Decline {
        id: String,
    },
    Branch {
        name: String,
        at: usize,
        outcome: Option<String>,
        replay: bool,
        note: Option<String>,
    },
    Switch {
        name: String,
    },
    Relabel {
        name: String,
        to: String,
        note: String,
    },
    Delete {
        name: String,
    },
}

#[derive(Serialize)]
pub struct Table {
    /// For a page that has nothing yet.
    ground: Option<Ground>,
    /// How many of the page's frames stand; the new ones follow them.
    from: usize,
    frames: Vec<Frame>,
    cancelled: Vec<usize>,
    status: Status,
    menu: Options,
    /// Why play has stopped: "restored", "fork" or "witness".
    halt: Option<&'static str>,
    fork: Option<fork::Fork>,
    branches: Branches,
    standing: StandingOrders,
    talk: Vec<String>,
    notices: Vec<String>,
    /// The move file, if one was asked for.
    file: Option<String>,
}

/// What an act leaves for the page.
#[derive(Default)]
struct Outcome {
    status: Option<Status>,
    notices: Vec<Phrase>,
    file: Option<String>,
}

fn perform(session: &mut Session, act: Act, approval: &Approval) -> Result<Outcome> {
    let quiet = Outcome::default();
    let Progress {
        status, notices, ..
    } = match act {
        Act::Order { text, force } => play::give(
            session,
            &[Typed { place: None, text }],
            Strictness::overriding(force),
        ),
        Act::Undo => play::undo(session),
        Act::Bot => play::auto(
            session,
            Automaton::Plain(Bot::Objectives),
            app::seed_or_any(None)?,
            1,
        ),
        Act::Retry => {
            witnessing::approve_witness(session, &|url, _| approval.allows(url))?;
            play::retry(session)
        }
        Act::Send { whole } => {
            let file = Some(send::prepare(session, whole)?.text);
            let sent = send::sent(session)?;
            return Ok(Outcome {
                status: Some(sent.status),
                notices: sent.notices,
                file,
            });
        }
        Act::Say { text } => agree::say(session, &text),
        Act::Resign => agree::resign(session),
        Act::Close => agree::close(session),
        Act::Confirm => keys::confirm(session),
        Act::ChooseLine { first } => held::choose_line(session, first),
        Act::Standing {
            topic,
            answer,
            until,
        } => standing::change_standing(
            session,
            &StandingChange::Set {
                topic,
                answer,
                until,
            },
        ),
        Act::UsualStanding => standing::change_standing(session, &StandingChange::Default),
        Act::NoStanding => standing::change_standing(session, &StandingChange::Clear),
        Act::TakeBack { first } => agree::propose(session, Wanted::TakeBack(first)),
        Act::Ruling { text } => agree::propose(session, Wanted::Ruling(text)),
        Act::Correction {
            file,
            row,
            column,
            value,
        } => {
            let (file, column) = (file.to_lowercase(), column.to_lowercase());
            agree::propose(
                session,
                Wanted::Correction(Correction {
                    file,
                    row,
                    column,
                    value,
                }),
            )
        }
        Act::Result { text } => agree::propose(session, Wanted::Result(text)),
        Act::Dice { text } => agree::propose(session, Wanted::Dice(text)),
        Act::Accept { id } => agree::accept(session, Some(&id), &|url, _| approval.allows(url)),
        Act::Decline { id } => agree::decline(session, Some(&id)),
        Act::Branch {
            name,
            at,
            outcome,
            replay,
            note,
        } => {
            let (at, seed) = (Some(at.to_string()), app::seed_or_any(None)?);
            branch::create_branch(
                session,
                &api::name(&name)?,
                WhatIf {
                    at,
                    force: outcome,
                    replay,
                    seed,
                    note,
                },
            )
        }
        Act::Switch { name } => return branch::switch(session, &name).map(|()| quiet),
        Act::Relabel { name, to, note } => {
            return branch::relabel_branch(session, &name, Some(api::name(&to)?), Some(note))
                .map(|_| quiet);
        }
        Act::Delete { name } => return branch::delete_branch(session, &name).map(|_| quiet),
    }?;
    Ok(Outcome {
        status: Some(status),
        notices,
        file: None,
    })
}

fn halt(session: &Session) -> Option<&'static str> {
    match held::hold(session) {
        Some(_) if held::is_restored(session) => Some("restored"),
        Some(_) => Some("fork"),
        None => session.game().errand().map(|_| "witness"),
    }
}

pub fn visit(app: &App, visit: Visit, approval: &Approval) -> Result<Table> {
    let mut session = app.open()?;
    let (mut before, mut outcome) = (None, Outcome::default());
    if let Some(act) = visit.act {
        // An order meant for a what-if must never land in the real game.
        let now = (
            session.branch().to_owned(),
            session.game().record().head().to_string(),
        );
        if visit.seen != Some(now) {
            return Err(CliError::refused(
                "the game has changed in the terminal or in another window, so nothing was done",
            )
            .hint("look at the position, and try again"));
        }
        before = Some(Box::new(session.game().clone()));
        outcome = perform(&mut session, act, approval)?;
    }
    let game = session.game();
    let from = frames::shared(game, &visit.have);
    let leads_here = |before: &Game| {
        from.checked_sub(1)
            .and_then(|last| game.record().hash(last))
            == Some(before.record().head())
    };
    let start = match before {
        Some(before) if leads_here(&before) => Start::After(before),
        _ => Start::Afresh(session.reader()?.into()),
    };
    let mut table = Table {
        ground: visit.have.is_empty().then(|| Ground::of(game)),
        from,
        frames: Vec::new(),
        cancelled: frames::cancelled(game),
        status: outcome.status.unwrap_or_else(|| status::status(&session)),
        menu: look::options(&session, ""),
        halt: halt(&session),
        fork: fork::of(&session),
        branches: branch::branches(&session)?,
        standing: standing::standing_orders(&session),
        talk: frames::talk(game),
        notices: outcome.notices.iter().map(hint::spell).collect(),
        file: outcome.file,
    };
    // A long game takes a moment to lay out, and the terminal need not wait for that.
    table.frames = frames::frames(&session.into_game(), from, start)?;
    Ok(table)
}
