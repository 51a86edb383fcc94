//! How lucky each side has been in results, which is not the same as rolling high.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use adjutant_core::foresight::{self, Luck};
use adjutant_core::game::{Game, Reader};
use adjutant_core::play::Sandbox;
use adjutant_core::record::Event;
use adjutant_core::{Seat, Stream};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::Result;
use crate::progress;

/// `Luck` counts in hundredths of hundredths of a point.
const POINT: f64 = 10_000.0;
const MOST_LISTED: usize = 5;

/// In the rule set's points, which are about victory points.
#[derive(Serialize)]
pub struct GameLuck {
    /// What each side has gained over the average, on all rolls together.
    pub sides: BTreeMap<String, f64>,
    /// The standard deviation of that figure under fair dice.
    pub deviation: f64,
    /// Every roll that could have changed a result.
    pub rolls: Vec<Swing>,
    /// The events of those that mattered most, the greatest first.
    pub mattered_most: Vec<usize>,
}

#[derive(Serialize)]
pub struct Swing {
    pub n: usize,
    pub text: String,
    pub favoured: String,
    pub points: f64,
}

/// Worked out from what is public, so that both players and a stranger get the same figures.
/// `None` under rules that leave results to the players.
pub fn of(game: &Game) -> Result<Option<GameLuck>> {
    if !game.position().has_combat() {
        return Ok(None);
    }
    let (record, cancelled) = (game.record(), game.taken_back());
    let real = &record.events()[..record.what_if().unwrap_or(record.len())];
    let mut rolls: Vec<(usize, Sandbox, &[u8])> = Vec::new();
    game.retrace(Reader::new(None), |before| {
        let at = before.record().len();
        if let Some(Event::Roll { faces, .. }) = real
            .get(at)
            .filter(|_| cancelled[at].is_none() && !before.position().settled())
        {
            rolls.push((at, before.sandbox(&mut Stream::what_if(0, 0)), faces));
        }
    })?;
    let (weighed, total) = (AtomicUsize::new(0), rolls.len());
    let judged = rolls
        .into_par_iter()
        .inspect(|_| {
            progress::show(
                "weighing rolls",
                weighed.fetch_add(1, Ordering::Relaxed),
                total,
            )
        })
        .filter_map(|(at, sandbox, faces)| Some((at, foresight::luck(sandbox, faces).ok()?)));
    let judged: Vec<(usize, Luck)> = judged.filter(|(_, luck)| luck.variance > 0).collect();
    progress::clear();
    let gain = judged
        .iter()
        .map(|(_, luck)| luck.gain as f64 / POINT)
        .sum::<f64>();
    let swing = |(n, luck): &(usize, Luck)| Swing {
        n: *n,
        text: game.describe(*n),
        favoured: game
            .side(if luck.gain < 0 {
                Seat::Second
            } else {
                Seat::First
            })
            .into(),
        points: luck.gain.unsigned_abs() as f64 / POINT,
    };
    let mut greatest = judged.clone();
    greatest.sort_by_key(|(_, luck)| std::cmp::Reverse(luck.gain.unsigned_abs()));
    Ok(Some(GameLuck {
        sides: BTreeMap::from([
            (game.side(Seat::First).into(), gain + 0.0),
            (game.side(Seat::Second).into(), 0.0 - gain),
        ]),
        deviation: judged
            .iter()
            .map(|(_, luck)| luck.variance as f64)
            .sum::<f64>()
            .sqrt()
            / POINT
            + 0.0,
        rolls: judged.iter().map(swing).collect(),
        mattered_most: greatest
            .iter()
            .take(MOST_LISTED)
            .map(|(at, _)| *at)
            .collect(),
    }))
}
