//! The one call behind a game's page: do something, if asked, and tell the page what it lacks.

use adjutant_core::foresight::Automaton;
use adjutant_core::game::Game;
use adjutant_core::play::{Bot, Menu, Strictness};
use adjutant_core::record::Correction;
use serde::{Deserialize, Serialize};

use super::api::{self, Leave};
use super::film::{self, Atlas, Frame, Start};
use super::fork;
use crate::app::agree::Wanted;
use crate::app::branch::{Branches, WhatIf};
use crate::app::play::{Progress, Typed};
use crate::app::standing::{StandingChange, StandingOrders};
use crate::app::status::Status;
use crate::app::{self, App, Session};
use crate::error::{CliError, Result};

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
    atlas: Option<Atlas>,
    /// How many of the page's frames stand; the new ones follow them.
    from: usize,
    frames: Vec<Frame>,
    cancelled: Vec<usize>,
    status: Status,
    menu: Menu,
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
    notices: Vec<String>,
    file: Option<String>,
}

fn perform(session: &mut Session, act: Act, leave: &Leave) -> Result<Outcome> {
    let quiet = Outcome::default();
    let Progress {
        status, notices, ..
    } = match act {
        Act::Order { text, force } => session.give(
            &[Typed { place: None, text }],
            Strictness::overriding(force),
        ),
        Act::Undo => session.undo(),
        Act::Bot => session.auto(
            Automaton::Plain(Bot::Objectives),
            app::seed_or_any(None)?,
            1,
        ),
        Act::Retry => {
            session.approve_witness(&|url, _| leave.allows(url))?;
            session.retry()
        }
        Act::Send { whole } => {
            let file = Some(session.prepare(whole)?.text);
            let sent = session.sent()?;
            return Ok(Outcome {
                status: Some(sent.status),
                notices: sent.notices,
                file,
            });
        }
        Act::Say { text } => session.say(&text),
        Act::Resign => session.resign(),
        Act::Close => session.close(),
        Act::Confirm => session.confirm(),
        Act::ChooseLine { first } => session.choose_line(first),
        Act::Standing {
            topic,
            answer,
            until,
        } => session.change_standing(&StandingChange::Set {
            topic,
            answer,
            until,
        }),
        Act::UsualStanding => session.change_standing(&StandingChange::Default),
        Act::NoStanding => session.change_standing(&StandingChange::Clear),
        Act::TakeBack { first } => session.propose(Wanted::TakeBack(first)),
        Act::Ruling { text } => session.propose(Wanted::Ruling(text)),
        Act::Correction {
            file,
            row,
            column,
            value,
        } => {
            let (file, column) = (file.to_lowercase(), column.to_lowercase());
            session.propose(Wanted::Correction(Correction {
                file,
                row,
                column,
                value,
            }))
        }
        Act::Result { text } => session.propose(Wanted::Result(text)),
        Act::Dice { text } => session.propose(Wanted::Dice(text)),
        Act::Accept { id } => session.accept(Some(&id), &|url, _| leave.allows(url)),
        Act::Decline { id } => session.decline(Some(&id)),
        Act::Branch {
            name,
            at,
            outcome,
            replay,
            note,
        } => {
            let (at, seed) = (Some(at.to_string()), app::seed_or_any(None)?);
            session.create_branch(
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
        Act::Switch { name } => return session.switch(&name).map(|()| quiet),
        Act::Relabel { name, to, note } => {
            return session
                .relabel_branch(&name, Some(api::name(&to)?), Some(note))
                .map(|_| quiet);
        }
        Act::Delete { name } => return session.delete_branch(&name).map(|_| quiet),
    }?;
    Ok(Outcome {
        status: Some(status),
        notices,
        file: None,
    })
}

fn halt(session: &Session) -> Option<&'static str> {
    match session.hold() {
        Some(_) if session.desk.restored => Some("restored"),
        Some(_) => Some("fork"),
        None => session.game.errand().map(|_| "witness"),
    }
}

pub fn visit(app: &App, visit: Visit, leave: &Leave) -> Result<Table> {
    let mut session = app.open()?;
    let (mut before, mut outcome) = (None, Outcome::default());
    if let Some(act) = visit.act {
        // An order meant for a what-if must never land in the real game.
        let now = (
            session.branch.clone(),
            session.game.record().head().to_string(),
        );
        if visit.seen != Some(now) {
            return Err(CliError::refused(
                "the game has changed in the terminal or in another window, so nothing was done",
            )
            .hint("look at the position, and try again"));
        }
        before = Some(Box::new(session.game.clone()));
        outcome = perform(&mut session, act, leave)?;
    }
    let game = &session.game;
    let from = film::shared(game, &visit.have);
    let leads_here = |before: &Game| {
        from.checked_sub(1)
            .and_then(|last| game.record().hash(last))
            == Some(before.record().head())
    };
    let start = match before {
        Some(before) if leads_here(&before) => Start::After(before),
        _ => Start::Afresh(app::reader(&session.home)?.into()),
    };
    let mut table = Table {
        atlas: visit.have.is_empty().then(|| Atlas::of(game)),
        from,
        frames: Vec::new(),
        cancelled: film::cancelled(game),
        status: outcome.status.unwrap_or_else(|| session.status()),
        menu: session.options("").menu,
        halt: halt(&session),
        fork: fork::of(&session),
        branches: session.branches()?,
        standing: session.standing_orders(),
        talk: film::talk(game),
        notices: outcome.notices,
        file: outcome.file,
    };
    // A long game takes a moment to film, and the terminal need not wait for that.
    drop(session.home);
    table.frames = film::frames(&session.game, from, start)?;
    Ok(table)
}
