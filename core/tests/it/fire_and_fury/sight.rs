//! Sight and range over the real table.

use adjutant_core::Stream;
use adjutant_core::play::{Eyes, Strictness};

use super::drill::{Play, altered, by_hand};
use crate::table::Table;

/// In inches.
type Spot = (f64, f64);

/// Two regiments face each other anywhere on the scenario's table, with muskets that reach across it.
#[test]
fn sight_and_range_between_two_regiments_are_the_same_both_ways() {
    let mut scenario = altered("weapons.csv", "RM long,RM,12", "RM long,RM,200");
    let manifest = scenario
        .source
        .text("scenario.toml")
        .unwrap()
        .replace("[0, -1, -1, -2, -2, -3, -3, -3]", "[]");
    scenario.source.put("scenario.toml", &manifest).unwrap();
    let mut defensive = by_hand(&scenario);
    defensive.until("Union Defensive Fire");
    for piece in defensive.view(Eyes::Public).pieces {
        if piece.at.is_some() && !["8 VA", "108 NY"].contains(&piece.id.as_str()) {
            defensive.edit(&format!("remove {}", piece.id));
        }
    }
    let mut stream = Stream::what_if(11, 5);
    let (mut seen, mut hidden) = (0, 0);
    while seen + hidden < 400 {
        let mut inches = |span| 2.0 + f64::from(stream.below(span)) / 100.0;
        let [a, b] = [(); 2].map(|()| (inches(8600), inches(9200)));
        let share = f64::from(1 + stream.below(3));
        let b = (a.0 + (b.0 - a.0) / share, a.1 + (b.1 - a.1) / share);
        let mut play = defensive.clone();
        let place = |play: &mut Table, id: &str, from: Spot, to: Spot| {
            let bearing = (to.0 - from.0).atan2(to.1 - from.1).to_degrees().round();
            let (x, y, facing) = (from.0, from.1, (bearing as i32).rem_euclid(360));
            let ruling = format!("move {id} to {x:.2} {y:.2} facing {facing}");
            let sandbox = &mut play.sandbox;
            sandbox
                .position
                .edit(&ruling.parse().unwrap(), &mut sandbox.notes)
                .is_ok()
        };
        if !(place(&mut play, "8 VA", a, b) && place(&mut play, "108 NY", b, a)) {
            continue;
        }
        let mut range = |order: &str| {
            let mut trial = play.clone();
            trial.story();
            let aimed = trial.sandbox.order(order, Strictness::Full).is_ok();
            play.order("done");
            aimed.then(|| trial.story().split(['"', ':']).nth(1).unwrap().to_owned())
        };
        let (one_way, back) = (range("aim 108 NY at 8 VA"), range("aim 8 VA at 108 NY"));
        assert_eq!(one_way, back, "{a:?} and {b:?}");
        *(if back.is_some() {
            &mut seen
        } else {
            &mut hidden
        }) += 1;
    }
    assert!(seen > 80 && hidden > 80, "{seen} seen, {hidden} hidden");
}
