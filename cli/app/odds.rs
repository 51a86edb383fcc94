//! The odds of one attack, and of the whole game by playouts.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use adjutant_core::foresight::{self, Forecast, Fraction};
use adjutant_core::game::Game;
use adjutant_core::play::{Bot, Outcome, Pending, Refusal};
use adjutant_core::{PerSeat, Seat, Stream};
use rayon::prelude::*;
use serde::Serialize;

use super::Session;
use super::branch;
use super::statistics::{self, Share};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::progress;

pub const MOST_GAMES: u64 = 10_000_000;
/// A playout that takes longer counts as unfinished.
const MOST_STEPS: usize = 1_000_000;

#[derive(Serialize)]
pub struct AttackOdds {
    pub order: Option<String>,
    /// The likeliest first.
    pub outcomes: Vec<Chance>,
    /// The chance that each single result is among them.
    pub results: Vec<Chance>,
    /// How many times the combat was fought; `None` where the odds are exact.
    pub samples: Option<u32>,
    /// The same, where the samples had to guess the opponent's secrets.
    pub guesses: Option<u32>,
    /// Whether a bot took decisions within the combat.
    pub assumes_choices: bool,
    pub stand_in: bool,
}

#[derive(Serialize)]
pub struct Chance {
    pub text: String,
    pub p: f64,
    /// Such as "5/36".
    pub fraction: String,
    /// The ends of its 95% interval, which are `p` where the odds are exact.
    pub low: f64,
    pub high: f64,
}

fn likeliest_first(
    chances: impl Iterator<Item = (String, Fraction)>,
    samples: Option<u32>,
) -> Vec<Chance> {
    let chance = |(text, Fraction { above, below })| {
        let p = above as f64 / below as f64;
        let share = samples
            .map(|samples| Share::of((p * f64::from(samples)).round() as u64, samples.into()));
        Chance {
            text,
            p,
            fraction: format!("{above}/{below}"),
            low: share.map_or(p, |share| share.low),
            high: share.map_or(p, |share| share.high),
        }
    };
    let mut chances: Vec<Chance> = chances.map(chance).collect();
    chances.sort_by(|a, b| b.p.total_cmp(&a.p));
    chances
}

/// `order` is one that the reader could give now; with none, the odds are of the combat under way.
pub fn of_attack(game: &Game, order: Option<&str>, seed: u64) -> Result<AttackOdds> {
    let may_order =
        |seat| game.record().is_one_player() || game.seat() == Some(seat) || game.is_over();
    if order.is_some() && !matches!(game.pending(), Pending::Decide(seat) if may_order(seat)) {
        return Err(
            CliError::refused("you have no order to give at this point").hint(Hint::ChoosePoint)
        );
    }
    let typed = order.map(|order| game.as_typed(order)).transpose()?;
    let sandbox = game.sandbox(&mut Stream::what_if(seed, 0));
    let Forecast {
        odds,
        samples,
        guessed,
        ..
    } = foresight::forecast(sandbox, game.known(), typed.as_deref(), seed)
        .map_err(|refusal| CliError::from(refusal).or_hint(Hint::ListOrders))?;
    let mut results = foresight::Odds::default();
    for (effects, chance) in &odds.outcomes {
        let texts: BTreeSet<&String> = effects.iter().map(|(text, _)| text).collect();
        texts
            .into_iter()
            .try_for_each(|text| results.add(vec![(text.clone(), 0)], *chance))?;
    }
    let in_words = |(effects, chance): (Vec<(String, i32)>, Fraction)| {
        let texts: Vec<&str> = effects
            .iter()
            .map(|(text, _)| text.trim_end_matches('.'))
            .collect();
        (
            if texts.is_empty() {
                "no effect".into()
            } else {
                texts.join("; ")
            },
            chance,
        )
    };
    Ok(AttackOdds {
        order: order.map(Into::into),
        outcomes: likeliest_first(odds.outcomes.into_iter().map(in_words), samples),
        results: likeliest_first(results.outcomes.into_iter().map(in_words), samples),
        samples,
        guesses: samples.filter(|_| guessed),
        assumes_choices: odds.assumed,
        stand_in: odds.stand_in,
    })
}

#[derive(Serialize)]
pub struct GameOdds {
    pub games: u64,
    pub seed: u64,
    /// What the figures are of.
    pub measures: &'static str,
    pub points: Vec<PointOdds>,
    /// With two points: how much more often the first side wins from the second.
    pub difference: Option<Share>,
}

#[derive(Serialize)]
pub struct PointOdds {
    pub at: String,
    pub turn: String,
    /// Each side's wins, and then the draws.
    pub results: Vec<Tallied>,
}

#[derive(Serialize)]
pub struct Tallied {
    pub winner: String,
    pub games: u64,
    #[serde(flatten)]
    pub share: Share,
}

/// Wins for each seat, and games with no winner. Each game has a stream of its own, so the counts
/// do not depend on the number of cores. `tick` is called after each.
fn play_out(game: &Game, games: u64, seed: u64, tick: &(dyn Fn() + Sync)) -> Result<[u64; 3]> {
    let one = |number: u64| -> std::result::Result<[u64; 3], Refusal> {
        let mut stream = Stream::what_if(seed, number);
        let outcome = game.sandbox(&mut stream).play_out(
            PerSeat([Bot::Objectives; 2]),
            &mut stream,
            MOST_STEPS,
        )?;
        tick();
        let column = outcome
            .and_then(|Outcome { winner, .. }| winner)
            .map_or(2, |seat| seat as usize);
        Ok(std::array::from_fn(|at| u64::from(at == column)))
    };
    let sum = |a: [u64; 3], b: [u64; 3]| Ok(std::array::from_fn(|at| a[at] + b[at]));
    Ok((0..games)
        .into_par_iter()
        .map(one)
        .try_reduce(|| [0; 3], sum)?)
}

/// The game at a REF, for work that should not keep the home locked.
pub fn game_at(session: &Session, reference: Option<&str>) -> Result<(String, Game)> {
    let name = reference.unwrap_or(&session.branch);
    Ok((
        name.into(),
        branch::point(session, name)?.game()?.into_owned(),
    ))
}

pub fn of_games(points: &[(String, Game)], games: u64, seed: u64) -> Result<GameOdds> {
    let (played, total) = (AtomicUsize::new(1), games as usize * points.len());
    let tick = &|| progress::show("playing out", played.fetch_add(1, Ordering::Relaxed), total);
    let point = |(at, game): &(String, Game)| {
        let winners = [game.side(Seat::First), game.side(Seat::Second), "nobody"];
        let tallied = |(winner, won): (&str, u64)| Tallied {
            winner: winner.into(),
            games: won,
            share: Share::of(won, games),
        };
        let results = winners
            .into_iter()
            .zip(play_out(game, games, seed, tick)?)
            .map(tallied)
            .collect();
        Ok(PointOdds {
            at: at.clone(),
            turn: game.position().turn_label(),
            results,
        })
    };
    let points: Vec<PointOdds> = points.iter().map(point).collect::<Result<_>>()?;
    progress::clear();
    let difference = match points.as_slice() {
        [a, b] => Some(statistics::difference(
            &a.results[0].share,
            &b.results[0].share,
        )),
        _ => None,
    };
    Ok(GameOdds {
        games,
        seed,
        measures: "how the default bot does against itself, and not how people would",
        points,
        difference,
    })
}
