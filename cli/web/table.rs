//! The one call behind a game's page: do something, if asked, and tell the page what it lacks.

use adjutant_core::foresight::Automaton;
use adjutant_core::game::notation::Annotation;
use adjutant_core::play::{Bot, Strictness};
use adjutant_core::record::Correction;
use serde::{Deserialize, Serialize};

use super::api::{self, Approval};
use super::decision::Decision;
use super::frames::{self, Frame, Ground, Shown};
use super::{fork, hint, home, module};
use crate::app::agree::{self, Wanted};
use crate::app::bot::{self, Against};
use crate::app::branch::{self, Branches, Opponent, WhatIf};
use crate::app::play::{self, Progress};
use crate::app::post::{self, Sending, account};
use crate::app::send::{self, Extent};
use crate::app::standing::{self, StandingChange, StandingOrders};
use crate::app::status::{self, Status};
use crate::app::trial::Rehearsal;
use crate::app::{self, App, Session, annotate, held, keys, plan, talk, witnessing};
use crate::error::{CliError, Result};
use crate::hint::Phrase;
use crate::render::svg::Pictures;

const ORDERS_LISTED: usize = 100;

#[derive(Deserialize)]
pub struct Visit {
    /// The numbers and hashes of some events that the page has.
    #[serde(default)]
    have: Vec<(usize, String)>,
    /// The branch and the head that the player was looking at.
    seen: Option<(String, String)>,
    /// The `viewer` for whom the page's frames were made.
    viewer: Option<String>,
    /// The line to turn to first.
    line: Option<String>,
    act: Option<Act>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Act {
    Order {
        text: String,
        /// Further orders of the same gesture, which are given with it or not at all.
        #[serde(default)]
        more: Vec<String>,
        #[serde(default)]
        force: bool,
    },
    Undo,
    /// One order by the bot.
    Bot,
    /// Gives the bot the other side, or takes it back.
    AgainstBot {
        bot: Option<Against>,
    },
    Retry,
    Send {
        whole: bool,
    },
    /// Through the account. With `cc`, only the addresses change.
    Mail {
        to: Option<String>,
        cc: Option<Vec<String>>,
        #[serde(default)]
        whole: bool,
    },
    GivePlan {
        from: String,
    },
    MarkRead,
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
        bot: Option<Against>,
    },
    Annotate {
        annotation: Annotation,
        replaces: Option<usize>,
    },
    Strike {
        number: usize,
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
    /// How many of the page's frames stand. The new ones end with the last event, and may leave a gap.
    from: usize,
    frames: Vec<Frame>,
    cancelled: Vec<usize>,
    /// Against the bot: the side whose secrets alone the frames show.
    viewer: Option<String>,
    status: Status,
    menu: Decision,
    /// Why play has stopped: "restored", "fork" or "witness".
    halt: Option<&'static str>,
    fork: Option<fork::Fork>,
    branches: Branches,
    standing: StandingOrders,
    talk: Vec<String>,
    notices: Vec<String>,
    /// The move file and its name, if one was asked for.
    file: Option<(String, String)>,
    cautions: Vec<String>,
    has_account: bool,
    /// The note that Undo would withdraw.
    draft: Option<String>,
    /// Whether a file would hold more than notes.
    owes_events: bool,
    /// The player's last orders, with their numbers, from which a take-back can start.
    orders: Vec<(usize, String)>,
    /// Each later turn's number and label.
    turns: Vec<(usize, String)>,
    sides: [String; 2],
    /// Each turn so far, with the event after which it began.
    began: Vec<(usize, String)>,
    /// Those of this line, and those that have lost their event.
    annotations: Vec<annotate::Listed>,
    /// Changes with the pictures in which the game is drawn.
    outfit: Option<String>,
    /// Whether the game was started from a module.
    has_module: bool,
    /// What to do about the game's module, if it is not here.
    lacks_module: Option<String>,
}

/// What an act leaves for the page.
#[derive(Default)]
struct Outcome {
    status: Option<Status>,
    notices: Vec<Phrase>,
    file: Option<(String, String)>,
}

fn give(session: &mut Session, orders: Vec<String>, strictness: Strictness) -> Result<Progress> {
    let orders = module::snapped(session, &orders);
    // No die may be rolled for a gesture that is then refused.
    if orders.len() > 1 {
        Rehearsal::new(session)?.attempt(&orders, strictness)?;
    }
    play::give(session, &orders, strictness)
}

fn extent(whole: bool) -> Extent {
    match whole {
        true => Extent::WholeAsSent,
        false => Extent::Move,
    }
}

fn perform(session: &mut Session, act: Act, approval: &Approval) -> Result<Outcome> {
    let quiet = Outcome::default();
    let Progress {
        status, notices, ..
    } = match act {
        Act::Order { text, more, force } => {
            let orders = [vec![text], more].concat();
            give(session, orders, Strictness::overriding(force))
        }
        Act::Undo => play::undo(session),
        Act::Bot => play::auto(
            session,
            Automaton::Plain(Bot::Objectives),
            app::seed_or_any(None)?,
            1,
        ),
        Act::AgainstBot { bot } => bot::set(session, bot.as_ref()),
        Act::Retry => {
            witnessing::approve_witness(session, &|url, _| approval.allows(url))?;
            play::retry(session)
        }
        Act::Send { whole } => {
            let outgoing = send::prepare(session, extent(whole))?;
            let sent = send::sent(session, &outgoing);
            let file = Some((send::file_name(session, &outgoing.text)?, outgoing.text));
            return Ok(Outcome {
                status: Some(sent.status),
                notices: sent.notices,
                file,
            });
        }
        Act::Mail { to, cc, whole } => {
            let sending = Sending {
                to: to.as_deref().map(home::address).transpose()?,
                drops_cc: cc.is_some(),
                only_addresses: cc.is_some(),
                cc: cc
                    .iter()
                    .flatten()
                    .map(|text| home::address(text))
                    .collect::<Result<_>>()?,
                extent: extent(whole),
            };
            return post::queue(session, sending).map(|_| quiet);
        }
        Act::GivePlan { from } => {
            let plan = plan::waiting(session, Some(&from))?;
            plan::give(session, &plan, Strictness::Full)
        }
        Act::MarkRead => return talk::mark_read(session).map(|()| quiet),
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
            bot,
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
                    opponent: bot.map_or(Opponent::Nobody, Opponent::Bot),
                },
            )
        }
        Act::Annotate {
            annotation,
            replaces,
        } => {
            let at = format!("{}@{}", session.branch(), annotation.event);
            return annotate::annotate(session, &at, annotation, replaces).map(|_| quiet);
        }
        Act::Strike { number } => return annotate::remove(session, number).map(|()| quiet),
        Act::Switch { name } => return branch::switch(session, &name).map(|()| quiet),
        Act::Relabel { name, to, note } => {
            return branch::relabel_branch(session, &name, Some(api::name(&to)?), Some(note))
                .map(|_| quiet);
        }
        Act::Delete { name } => {
            let notices = branch::delete_branch(session, &name)?.notices;
            return Ok(Outcome { notices, ..quiet });
        }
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
    if let Some(line) = visit.line.filter(|line| line != session.branch()) {
        branch::switch(&mut session, &line)?;
    }
    let mut outcome = Outcome::default();
    if let Some(act) = visit.act {
        // An order meant for a what-if must never land in the real game.
        let now = (
            session.branch().to_owned(),
            session.game().record().head().to_string(),
        );
        if visit.seen != Some(now) {
            return Err(CliError::refused(
                "the game has changed by mail, in the terminal or in another window, so nothing was done",
            )
            .hint("look at the position, and try again"));
        }
        outcome = perform(&mut session, act, approval)?;
    }
    let game = session.game();
    let viewer = bot::viewer(game).map(|seat| game.side(seat).to_owned());
    let from = match viewer == visit.viewer {
        true => frames::shared(game, &visit.have),
        false => 0,
    };
    let status = outcome.status.unwrap_or_else(|| status::status(&session));
    let turns = (1..).zip(game.position().turn_track());
    let mut annotations = annotate::list(&session)?;
    annotations.retain(|it| {
        it.branch
            .as_deref()
            .is_none_or(|name| name == session.branch())
    });
    let pictures = session.outfit().map(Pictures::served);
    let mut table = Table {
        ground: None,
        began: game.turns().into(),
        annotations,
        outfit: pictures.as_ref().map(|it| it.outfit.tag.clone()),
        has_module: session.has_module(),
        lacks_module: session.lacks_module().as_ref().map(hint::spell),
        from,
        frames: Vec::new(),
        viewer,
        cancelled: frames::cancelled(game),
        cautions: hint::spell_all(&status.cautions),
        status,
        has_account: account::address(app).is_ok(),
        draft: talk::withdrawable(&session).map(|letter| game.describe_letter(letter)),
        owes_events: status::owes_events(&session),
        orders: agree::own_orders(&session)
            .take(ORDERS_LISTED)
            .map(|at| (at, game.describe(at)))
            .collect(),
        turns: turns.skip(game.position().turn() as usize).collect(),
        sides: game.scenario().header.sides.clone(),
        menu: Decision::of(&session),
        halt: halt(&session),
        fork: fork::of(&session),
        branches: branch::branches(&session)?,
        standing: standing::standing_orders(&session),
        talk: frames::talk(game),
        notices: hint::spell_all(&outcome.notices),
        file: outcome.file,
    };
    // A long game takes a moment to lay out, and the terminal need not wait for that.
    let shown = Shown {
        line: &session.into_game(),
        pictures: pictures.as_ref(),
    };
    table.ground = visit.have.is_empty().then(|| shown.ground());
    table.frames = shown.news(from)?;
    Ok(table)
}
