//! Agreed rulings: moving, turning, reducing and removing blocks, and moving objectives.

use super::{reduction, run_on};
use crate::kit::names;
use crate::play::{Edit, Note, Notes, Pending, Refusal};
use crate::rules::guns::field::ground::Ground;
use crate::rules::guns::orders::parse;
use crate::rules::guns::setup::Setup;
use crate::rules::guns::setup::ids::BlockId;
use crate::rules::guns::state::{Battle, Place};

pub fn edit(
    setup: &Setup,
    battle: &mut Battle,
    edit: &Edit,
    notes: &mut Notes,
) -> Result<(), Refusal> {
    let waiting = battle
        .frames
        .last()
        .and_then(|frame| frame.waits_for(setup, battle));
    if !matches!(waiting, Some(Pending::Decide(_))) || !battle.attack.thrusts.is_empty() {
        return Err(Refusal::new(
            "a ruling must wait until a player is to move, between attacks",
        ));
    }
    notes.add(|| Note::new(format!("By agreement: {edit}")));
    match edit {
        Edit::Move { piece, to } => {
            let at = parse::position(&setup.map, to)?;
            match names::first_word(piece) {
                (word, name) if names::same(word, "objective") => {
                    battle.objectives[parse::objective(setup, name)?].at = at;
                }
                _ => {
                    let id = parse::block(battle, piece)?;
                    let mut theirs = battle.clone();
                    theirs.action.seat = battle.blocks[id].seat;
                    let ground = Ground::new(setup, &theirs);
                    if ground.enemy_holds(at) {
                        return Err(Refusal::new(format!("the other side holds {to}")));
                    }
                    battle.blocks[id].place = Place::Holding(ground.stand_at(at));
                }
            }
        }
        Edit::Remove { piece } => {
            let id = parse::block(battle, piece)?;
            battle.blocks[id].place = Place::Eliminated;
        }
        Edit::Mark { piece, mark } => set(setup, battle, parse::block(battle, piece)?, mark, true)?,
        Edit::Unmark { piece, mark } => {
            set(setup, battle, parse::block(battle, piece)?, mark, false)?;
        }
    }
    run_on(setup, battle, notes);
    Ok(())
}

fn set(
    setup: &Setup,
    battle: &mut Battle,
    id: BlockId,
    mark: &str,
    on: bool,
) -> Result<(), Refusal> {
    let Some(stand) = battle.blocks[id].holding() else {
        return Err(Refusal::new(format!(
            "{} holds no position",
            battle.blocks[id].name()
        )));
    };
    let mark = names::loose(mark);
    match (mark.as_str(), mark.strip_prefix("facing")) {
        ("entrenched", _) => {
            battle.field_works.retain(|works| *works != stand);
            battle.field_works.extend(on.then_some(stand));
        }
        ("reduced", _) if on => battle.then(reduction::frames(id)),
        (_, Some(way)) if on => {
            let turned = Place::Holding(parse::facing(&setup.map, stand.at, way)?);
            for id in battle.stack(stand.at).collect::<Vec<_>>() {
                battle.blocks[id].place = turned;
            }
        }
        _ => {
            return Err(Refusal::new(format!("a ruling cannot change `{mark}` so")).with_hint(
                "mark a block as `reduced`, `entrenched` or `facing DIRECTION`, or unmark it as \
                 `entrenched`",
            ));
        }
    }
    Ok(())
}
