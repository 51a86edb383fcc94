//! What-ifs: naming a point in any line, starting a branch there, and switching between lines.

use std::borrow::Cow;

use adjutant_core::game::{BreakOff, Game, Rerun};
use adjutant_core::kit::names;
use adjutant_core::limits;
use adjutant_core::record::Event;
use adjutant_store::{Branch, Change, LineId, Name};
use serde::Serialize;

use super::bot::{Against, Match};
use super::play;
use super::play::Progress;
use super::session::{self, MAIN, free_variant, line_change};
use super::{Session, annotate, fresh_dice};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::wording::counted;

/// Just after one event of one line.
pub struct Point<'a> {
    pub line: LineId,
    pub branch: String,
    /// The whole line.
    pub whole: Cow<'a, Game>,
    pub event: usize,
}

impl Point<'_> {
    pub fn game(&self) -> Result<Cow<'_, Game>> {
        if self.event + 1 == self.whole.record().len() {
            return Ok(Cow::Borrowed(&self.whole));
        }
        Ok(Cow::Owned(self.whole.at(self.event)?))
    }
}

/// How a new branch differs from its parent.
#[derive(Default)]
pub struct WhatIf {
    pub at: Option<String>,
    /// Another outcome for the roll or draw at `at`, or for the one that follows it.
    pub force: Option<String>,
    pub replay: bool,
    pub seed: u64,
    pub note: Option<String>,
    pub opponent: Opponent,
}

/// Who moves the other side on a new branch.
#[derive(Default)]
pub enum Opponent {
    /// The bot, if it does on the line from which the branch grows.
    #[default]
    AsBefore,
    Nobody,
    Bot(Against),
}

#[derive(Serialize)]
pub struct Branches {
    pub current: String,
    /// The real game first.
    pub branches: Vec<Listed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Phrase>,
}

#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    pub parent: Option<String>,
    /// The last event that it shares with its parent.
    pub at: Option<usize>,
    pub events: usize,
    pub note: String,
}

fn find_line(session: &Session, name: &str) -> Result<Option<(LineId, String)>> {
    if name.eq_ignore_ascii_case(MAIN) {
        return Ok(Some((LineId::MAIN, MAIN.into())));
    }
    let mut branches = session.home.branches(session.id())?.into_iter();
    let found = branches.find(|branch| name.parse().is_ok_and(|name: Name| name == branch.name));
    Ok(found.map(|branch| (branch.id, branch.name.to_string())))
}

fn near_lines(session: &Session, name: &str) -> Result<Option<String>> {
    let branches = session.home.branches(session.id())?;
    Ok(names::did_you_mean(
        name,
        branches
            .iter()
            .map(|branch| branch.name.as_str())
            .chain([MAIN]),
    ))
}

fn line_named(session: &Session, name: &str) -> Result<(LineId, String)> {
    let Some(line) = find_line(session, name)? else {
        let hint = near_lines(session, name)?.map_or(Hint::ListBranches.into(), Phrase::from);
        return Err(CliError::refused(format!("there is no branch `{name}`")).hint(hint));
    };
    Ok(line)
}

/// Reads a REF: an event of the current line, `BRANCH`, or `BRANCH@REF`.
pub fn point<'a>(session: &'a Session, reference: &str) -> Result<Point<'a>> {
    let ((line, branch), within) = match (
        reference.split_once('@'),
        find_line(session, reference.trim())?,
    ) {
        (Some((name, within)), _) => (line_named(session, name.trim())?, Some(within)),
        (None, Some(line)) => (line, None),
        (None, None) => ((session.line, session.branch.clone()), Some(reference)),
    };
    let whole = match line == session.line {
        true => Cow::Borrowed(&session.game),
        false => Cow::Owned(session::load(
            &session.home,
            session.id(),
            line,
            session.narrate_from,
        )?),
    };
    let event = match within.map(|within| whole.find(within)) {
        None => whole.record().len() - 1,
        Some(Ok(event)) => event,
        Some(Err(refusal)) => {
            let near =
                near_lines(session, reference)?.filter(|_| reference.parse::<u64>().is_err());
            return Err(near
                .into_iter()
                .fold(CliError::from(refusal), CliError::hint));
        }
    };
    Ok(Point {
        line,
        branch,
        whole,
        event,
    })
}

/// Adds `game` to the next commit as a branch that shares `base` events with its parent. A name
/// that is taken gets a number.
pub(super) fn stage_branch(
    session: &mut Session,
    name: &str,
    parent: LineId,
    base: usize,
    game: &Game,
) -> Result<(LineId, Name)> {
    let stored = stored_branches(session)?
        .into_iter()
        .map(|branch| (branch.id, branch.name));
    let staged = session.staged().iter().filter_map(|change| match change {
        Change::NewBranch { id, name, .. } => Some((*id, name.clone())),
        _ => None,
    });
    let taken: Vec<(LineId, Name)> = stored
        .chain(staged)
        .chain([(LineId::MAIN, Name::fit(MAIN))])
        .collect();
    let id = LineId(taken.iter().map(|(id, _)| id.0 + 1).max().unwrap_or(1));
    let wanted = name.parse().unwrap_or_else(|_| Name::fit(name));
    let name = free_variant(wanted, taken.iter().map(|(_, name)| name));
    session.stage([
        Change::NewBranch {
            id,
            name: name.clone(),
            parent,
            base,
        },
        line_change(game, id, base),
    ]);
    Ok((id, name))
}

pub(super) fn stored_branches(session: &Session) -> Result<Vec<Branch>> {
    Ok(if session.is_new() {
        Vec::new()
    } else {
        session.home.branches(session.id())?
    })
}

/// Keeps the events after the first `shared`, which are about to leave the real game.
pub(super) fn keep_dropped(session: &mut Session, shared: usize) -> Result<()> {
    let dropped = session.game.what_if(session.game.record().len(), 0)?;
    let (_, name) = stage_branch(session, "dropped", LineId::MAIN, shared, &dropped)?;
    session.notify(format!("what this home had from event {shared} on is not the game; it is kept as the branch `{name}`"));
    Ok(())
}

pub fn has_line(session: &Session, name: &str) -> Result<bool> {
    Ok(find_line(session, name)?.is_some())
}

fn check_free(session: &Session, name: &Name) -> Result<()> {
    if name.as_str().chars().all(|c| c.is_ascii_digit()) {
        return Err(
            CliError::refused(format!("`{name}` would be read as an event number"))
                .hint("put a letter in the name"),
        );
    }
    if has_line(session, name.as_str())? {
        return Err(CliError::refused(format!("the name `{name}` is taken")).hint("choose another"));
    }
    Ok(())
}

/// Starts a what-if and switches to it.
pub fn create_branch(session: &mut Session, name: &Name, wanted: WhatIf) -> Result<Progress> {
    check_free(session, name)?;
    let point = point(session, wanted.at.as_deref().unwrap_or(&session.branch))?;
    let (whole, force) = (&point.whole, wanted.force.as_deref());
    let is_chance = matches!(
        whole.record().events()[point.event],
        Event::Roll { .. } | Event::Draw { .. }
    );
    let from = point.event - usize::from(is_chance && force.is_some());
    let hint =
        |refusal| CliError::from(refusal).or_hint(phrase!("name a roll or draw; ", Hint::ReadLog));
    let (mut game, notices) = if wanted.replay {
        let rerun = whole.rerun(from, wanted.seed, force).map_err(hint)?;
        let notices = how_it_went(whole, &rerun);
        (rerun.game, notices)
    } else {
        let mut game = whole.what_if(from, wanted.seed)?;
        game.narrate_from(from + 1);
        force
            .map(|outcome| game.force_chance(outcome))
            .transpose()
            .map_err(hint)?;
        (game, Vec::new())
    };
    let (parent, parents_name) = (point.line, point.branch);
    let bot = match &wanted.opponent {
        Opponent::AsBefore => session.settings.bot(parent),
        Opponent::Nobody => None,
        Opponent::Bot(against) => Some(Match::new(parent, game.scenario(), against)?),
    };
    game.show_only(bot.map(Match::player));
    let mut dice = fresh_dice()?;
    game.advance(&mut dice, &mut None)?;
    bot.map_or(Ok(()), |bot| bot.play_on(&mut game, &mut dice))?;
    let (id, name) = stage_branch(session, name.as_str(), parent, from + 1, &game)?;
    stage_note(session, id, wanted.note)?;
    session.settings.set_bot(id, bot);
    session.settings.line = id.0;
    session.save()?;
    session.turn_to(id, name.to_string(), game);
    let play = match bot {
        Some(_) => "play against the bot",
        None => "move both sides",
    };
    session.notices.extend(notices.into_iter().map(Into::into));
    session.notices.push(phrase!(
        format!(
            "now on the branch `{name}`, which grows from `{parents_name}` and where you {play}; "
        ),
        Hint::BackToMain
    ));
    Ok(play::progress(session, from + 1, 0))
}

fn stage_note(session: &mut Session, id: LineId, note: Option<String>) -> Result<()> {
    if note
        .as_ref()
        .is_some_and(|note| note.chars().count() > limits::TEXT_CHARS)
    {
        return Err(CliError::refused(format!(
            "a note has {} characters at most",
            limits::TEXT_CHARS
        ))
        .hint("shorten it"));
    }
    session.stage(note.map(|note| Change::NoteBranch(id, note)));
    Ok(())
}

fn branch_named(session: &Session, name: &str) -> Result<LineId> {
    match line_named(session, name)? {
        (LineId::MAIN, _) => Err(
            CliError::refused("`main` is the real game, and not a branch").hint(Hint::ListBranches),
        ),
        (line, _) => Ok(line),
    }
}

pub fn relabel_branch(
    session: &mut Session,
    name: &str,
    new_name: Option<Name>,
    note: Option<String>,
) -> Result<Branches> {
    let id = branch_named(session, name)?;
    if let Some(new_name) = new_name {
        if !new_name.as_str().eq_ignore_ascii_case(name) {
            check_free(session, &new_name)?;
        }
        if id == session.line {
            session.branch = new_name.to_string();
        }
        session.stage([Change::RenameBranch(id, new_name)]);
    }
    stage_note(session, id, note)?;
    session.save()?;
    branches(session)
}

pub fn delete_branch(session: &mut Session, name: &str) -> Result<Branches> {
    let id = branch_named(session, name)?;
    let loose = |session: &Session| -> Result<usize> {
        let all = annotate::list(session)?;
        Ok(all.iter().filter(|it| it.branch.is_none()).count())
    };
    let before = loose(session)?;
    if session.settings.line == id.0 {
        switch(session, MAIN)?;
    }
    session.stage([Change::DeleteBranch(id)]);
    session.settings.set_bot(id, None);
    session.save()?;
    Ok(Branches {
        notices: Vec::from_iter(annotate::left_behind(
            loose(session)?.saturating_sub(before),
        )),
        ..branches(session)?
    })
}

pub fn switch(session: &mut Session, name: &str) -> Result<()> {
    let (line, branch) = line_named(session, name)?;
    let game = session::load(&session.home, session.id(), line, None)?;
    session.settings.line = line.0;
    session.save()?;
    session.turn_to(line, branch, game);
    Ok(())
}

pub fn branches(session: &Session) -> Result<Branches> {
    let stored = session.home.branches(session.id())?;
    let name_of = |line: LineId| {
        stored
            .iter()
            .find(|branch| branch.id == line)
            .map_or(MAIN.into(), |branch| branch.name.to_string())
    };
    let events = session.home.line(session.id(), LineId::MAIN)?.len();
    let main = Listed {
        name: MAIN.into(),
        parent: None,
        at: None,
        events,
        note: "the real game".into(),
    };
    let listed = stored.iter().map(|branch| Listed {
        name: branch.name.to_string(),
        parent: Some(name_of(branch.parent)),
        at: branch.base.checked_sub(1),
        events: branch.len,
        note: branch.note.clone(),
    });
    Ok(Branches {
        current: session.branch.clone(),
        branches: [main].into_iter().chain(listed).collect(),
        notices: Vec::new(),
    })
}

fn how_it_went(history: &Game, rerun: &Rerun) -> Vec<String> {
    let list = |events: &[usize]| {
        let numbers: Vec<String> = events.iter().map(usize::to_string).collect();
        let noun = if events.len() == 1 { "event" } else { "events" };
        format!("{noun} {}", numbers.join(", "))
    };
    let mut notices = Vec::new();
    if !rerun.moot.is_empty() {
        notices.push(format!(
            "history's {} had nothing left to do",
            list(&rerun.moot)
        ));
    }
    if !rerun.new_chance.is_empty() {
        notices.push(format!(
            "history had no dice for {} here, so they were rolled anew",
            list(&rerun.new_chance)
        ));
    }
    notices.push(match &rerun.break_off {
        None => format!(
            "history holds to its end, with {} given again",
            counted(rerun.orders, "later order")
        ),
        Some(BreakOff { event, why }) => {
            format!(
                "after {}, history breaks off at its event {event} (`{}`): {why}",
                counted(rerun.orders, "later order"),
                history.describe(*event)
            )
        }
    });
    notices
}
