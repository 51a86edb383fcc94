//! Agreed rulings: moving, turning, reducing and removing blocks, and moving objectives.

use super::{reduction, run_on};
use crate::play::Edit;
use crate::rules::guns::orders::parse;
use crate::rules::guns::prelude::*;

pub fn edit(battle: &mut Battle<'_>, edit: &Edit) -> Ruled {
    let waiting = battle
        .state
        .frames
        .last()
        .and_then(|frame| frame.waits_for(battle.field()));
    if !matches!(waiting, Some(Pending::Decide(_))) || !battle.state.attack.thrusts.is_empty() {
        return Err(Refusal::new(
            "a ruling must wait until a player is to move, between attacks",
        ));
    }
    battle.say(|_| format!("By agreement: {edit}"));
    match edit {
        Edit::Move { piece, to } => {
            let at = parse::position(&battle.setup.map, to)?;
            match names::first_word(piece) {
                (word, name) if names::same(word, "objective") => {
                    battle.state.objectives[parse::objective(battle.setup, name)?].at = at;
                }
                _ => {
                    let id = parse::block(battle.state, piece)?;
                    let mut theirs = battle.state.clone();
                    theirs.action.seat = battle.state.blocks[id].seat;
                    let ground = Ground::new(Field::new(battle.setup, &theirs));
                    if ground.enemy_holds(at) {
                        return Err(Refusal::new(format!("the other side holds {to}")));
                    }
                    battle.state.blocks[id].place = Place::Holding(ground.stand_at(at));
                }
            }
        }
        Edit::Remove { piece } => {
            let id = parse::block(battle.state, piece)?;
            battle.state.blocks[id].place = Place::Eliminated;
        }
        Edit::Mark { piece, mark } => set(battle, parse::block(battle.state, piece)?, mark, true)?,
        Edit::Unmark { piece, mark } => {
            set(battle, parse::block(battle.state, piece)?, mark, false)?;
        }
    }
    run_on(battle);
    Ok(())
}

fn set(battle: &mut Battle<'_>, id: BlockId, mark: &str, on: bool) -> Ruled {
    let Some(stand) = battle.state.blocks[id].holding() else {
        return Err(Refusal::new(format!(
            "{} holds no position",
            battle.state.blocks[id].name()
        )));
    };
    let mark = names::loose(mark);
    match (mark.as_str(), mark.strip_prefix("facing")) {
        ("entrenched", _) => {
            battle.state.field_works.retain(|works| *works != stand);
            battle.state.field_works.extend(on.then_some(stand));
        }
        ("reduced", _) if on => battle.state.then(reduction::frames(id)),
        (_, Some(way)) if on => {
            let turned = Place::Holding(parse::facing(&battle.setup.map, stand.at, way)?);
            for id in battle.state.stack(stand.at).collect::<Vec<_>>() {
                battle.state.blocks[id].place = turned;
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
