//! The book's exceptions, notes and asides that bear on play.

use adjutant_core::play::Eyes;

use super::{Play, is_in_cup, start, with_lew_wallace};
use crate::table::{Table, has, lacks, scenario};

#[test]
fn the_weapon_ranges_are_the_printed_ones() {
    let source = scenario("shiloh-16.2").source;
    let columns = ["weapon", "canister", "effective", "long", "extreme"];
    let sheet = source.sheet("ranges.csv", &columns).unwrap();
    let rows = sheet
        .rows()
        .map(|row| columns.map(|column| row.text(column).to_owned()).join("/"));
    assert_eq!(
        rows.collect::<Vec<_>>().join(" "),
        "infantry S//1//2 infantry R//1/2/3 infantry RS//1/2/ artillery S/2/6/9/12 \
         artillery R/2/7/10/14 artillery MX/2/6/10/14 gunboat G//2/6/"
    );
}

#[test]
fn fire_is_worth_150_100_50_and_25_per_cent_as_the_range_grows() {
    // Munch has 6 SP of rifled guns, and here a hill from which he sees everything.
    let mut scenario = scenario("shiloh-16.2");
    let map = scenario.source.text("map.csv").unwrap();
    let hill = map
        .replace(",6,", ",5,")
        .replacen("\n2618,clear,5", "\n2618,clear,6", 1);
    scenario.source.put("map.csv", &hill).unwrap();
    for (hex, strength) in [("2418", 9), ("1918", 6), ("1818", 3), ("3718", 1)] {
        let mut table = Table::new(&scenario);
        table.play(&format!(
            "rule move 5 MS to {hex}; key Rally!; fire Munch at {hex}; rolled 1 1"
        ));
        has(&table.story(), &format!("): {strength} SP"));
    }
}

#[test]
fn a_road_costs_a_whole_mp_in_stuarts_defense_and_before_ten_in_the_whole_day() {
    let mut table = start("16.1");
    table.play("rule move 5 MS to 2804").cup_of("12 PM");
    table.play("drew Withers; rolled 1; activate Chalmers maneuver; move 5 MS to 2903");
    table.tells(&["moves to 2903 for 1 MP"]);
    let mut table = start("16.7");
    table.play("rule move 5 MS to 2804");
    for (time, cost) in [("9:30 AM", "1"), ("10 AM", "½")] {
        let mut table = table.cup_of(time).clone();
        table.play("drew Withers; rolled 1; activate Chalmers maneuver; move 5 MS to 2903");
        table.tells(&[&format!("moves to 2903 for {cost} MP")]);
    }
}

#[test]
fn stuarts_defense_has_no_cic_and_gets_fortunes_of_war_only_from_the_fog() {
    let mut table = start("16.1");
    assert!(
        table
            .rows(Eyes::Public, "Leaders")
            .iter()
            .all(|row| row[2] != "CIC")
    );
    table
        .cup_of("11 AM")
        .play("drew Fog of War; rolled 5; drew Withers");
    table
        .play("cancel Jackson")
        .tells(&["Fortunes of War", "loses its activation"]);
}

#[test]
fn the_limit_on_union_moves_does_not_keep_a_battery_from_rallying() {
    let mut table = start("16.3");
    table
        .play("rule mark Schwartz as shaken")
        .artillery_of("8 AM");
    table.play("declare move Behr to 1232; declare move Barrett to 1226; declare rally Schwartz");
    assert_eq!(table.cup_of("8 AM").unit("Schwartz"), "1425");
}

#[test]
fn the_13th_missouri_is_never_wrecked() {
    let mut table = start("16.3");
    table
        .cup_of("10 AM")
        .play("rule move 13 MO to 1026; rule mark 13 MO as depleted")
        .result();
    assert_eq!(table.row("Score", "Confederate")[0], "½");
}

#[test]
fn a_depleted_regiment_that_has_left_counts_toward_its_brigades_wreck() {
    let mut table = start("16.3");
    table.play("rule move 17 IL to 1028; rule remove 29 IL; rule remove 43 IL; rule remove 49 IL");
    for (ruling, status) in [("unmark", "ready"), ("mark", "wrecked")] {
        let mut table = table.clone();
        table
            .play(&format!("rule {ruling} 17 IL as depleted"))
            .cup_of("8 AM");
        table.play("drew McClernand; rolled 1; activate Raith maneuver; move 17 IL off");
        assert_eq!(table.cup_of("8:30 AM").row("Brigades", "Raith")[1], status);
    }
}

#[test]
fn a_fallen_sherman_is_replaced_by_a_better_man() {
    let mut table = start("16.4");
    table
        .cup_of("8 AM")
        .play("drew Fog of War; rolled 5; rolled 1 4");
    assert_eq!(table.row("Leaders", "Sherman")[2], "4");
}

#[test]
fn the_attached_regiments_of_the_hornets_nest_count_toward_a_wreck() {
    for (time, next, brigade, own, attached) in [
        ("12 PM", "12:30 PM", "McArthur", "9 IL, 12 IL", "50 IL"),
        (
            "3 PM",
            "3:30 PM",
            "Anderson",
            "17 LA, 20 LA, 9 TX, 38 TN",
            "Crescent",
        ),
    ] {
        let mut table = start("16.5");
        table
            .cup_of(time)
            .play(&format!("rule move {attached} to 2623"));
        for unit in own.split(", ") {
            table.play(&format!("rule remove {unit}"));
        }
        assert_eq!(
            table.clone().cup_of(next).row("Brigades", brigade)[1],
            "ready"
        );
        table.play(&format!("rule mark {attached} as depleted"));
        assert_eq!(table.cup_of(next).row("Brigades", brigade)[1], "wrecked");
    }
}

#[test]
fn prentiss_as_cic_activates_any_brigade_if_he_passes_his_roll() {
    let mut table = start("16.5");
    table.cup_of("12 PM").play("drew Prentiss");
    table.clone().play("rolled 5").asks("the next chit");
    table
        .play("rolled 4")
        .allows("activate Tuttle attack")
        .allows("activate Lauman defend");
}

#[test]
fn a_union_brigade_confused_into_an_attack_before_eleven_does_nothing() {
    let mut table = start("16.7");
    table
        .cup_of("10:30 AM")
        .play("drew Command Confusion; play; drew Prentiss; rolled 1");
    table
        .play("rolled 1; activate Miller")
        .tells(&["an Attack Order", "has No Activity"]);
}

#[test]
fn an_independent_regiment_supports_the_brigade_that_it_joins() {
    let told = |brigade: &str| {
        let mut table = start("16.7");
        table.play(&format!(
            "key Rally!; key Firefight; attach 16 IA to {brigade}"
        ));
        table.play("rule move 18 MO to A3710; rule move 16 IA a to A3711; rule move 5 MS to A3709");
        table
            .cup_of("8 AM")
            .play("drew Withers; activate Chalmers attack");
        table.play("fire 5 MS at A3710; rolled 1 1").story()
    };
    lacks(&told("Miller"), "unsupported");
    has(&told("Peabody"), "-1 unsupported");
}

#[test]
fn an_enemy_nearby_alerts_stuart_before_half_past_nine() {
    let mut table = start("16.7");
    table.play("rule move 5 MS to 2507").cup_of("8:30 AM");
    assert!(is_in_cup(&table, "Stuart"));
}

#[test]
fn lew_wallace_brings_nine_regiments_and_two_batteries_and_no_headquarters() {
    let mut table = with_lew_wallace();
    let waiting = |table: &Table, kind: &str| {
        let pieces = table.view(Eyes::Public).pieces.into_iter();
        let union = pieces.filter(|piece| piece.side.as_deref() == Some("union"));
        union
            .filter(|piece| piece.kind == kind && piece.marks == ["entering"])
            .count()
    };
    let count = |table: &Table| {
        let markers = table.view(Eyes::Public).markers.len();
        (
            waiting(table, "infantry"),
            waiting(table, "artillery"),
            markers,
        )
    };
    let (regiments, batteries, markers) = count(table.cup_of("2 PM"));
    table.play("drew Arrival chit: Arrives!; drew Lew Wallace; rolled 3");
    assert_eq!(count(&table), (regiments + 9, batteries + 2, markers));
}

#[test]
fn rally_rebuilds_nobody() {
    let mut table = start("16.2");
    table.play("rule mark 7 AR as depleted; key Rally!; done; done; drew Rally!; play; rally 7 AR");
    assert_eq!(table.unit("7 AR"), "2625 depleted");
}

#[test]
fn an_engaged_regiment_draws_opportunity_fire_as_it_falls_back_and_must_get_clear() {
    let mut table = start("16.2");
    table
        .play("rule move 26 AL to 2819; rule move 5 MS to 2418")
        .cup_of("8 AM");
    table.play("drew Prentiss; activate Peabody fall back");
    table.refuses_for("move 16 WI a to 2518", "8.6", "next to the enemy");
    table.play("move 16 WI a to 2519").asks("Opportunity Fire");
}

#[test]
fn confederate_obscured_fire_loses_a_column_even_at_the_next_hex() {
    let mut table = start("16.2");
    table.play("rule move 21 AL to 2819").cup_of("8 AM");
    table.play("drew Fog of War; rolled 2; fire 21 AL at 2719; rolled 1 1");
    table.tells(&["(range 1", "1 left for Obscured Fire, 2 left for woods"]);
}

#[test]
fn a_depleted_regiment_has_seen_the_elephant_already() {
    let mut table = start("16.2");
    table.play("rule move 5 MS to 2019; rule move 21 MO to 2018; rule mark 21 MO as depleted");
    table
        .cup_of("8 AM")
        .play("drew Fog of War; rolled 3")
        .tells(&["nothing happens"]);
}

#[test]
fn the_friendly_fire_marker_goes_by_a_die_lasts_a_turn_and_stops_no_firefight() {
    let mut table = start("16.2");
    table.play("rule move 26 AL to 2818; key Firefight; done; done; drew Fog of War; rolled 6");
    let marker = ["Friendly Fire marker"];
    assert_eq!(
        table
            .clone()
            .play("rolled 3")
            .pile(Eyes::Public, "Confederate hand"),
        marker
    );
    assert_eq!(
        table.play("rolled 4").pile(Eyes::Public, "Union hand"),
        marker
    );
    table
        .clone()
        .play("drew Firefight; play; fire 26 AL at 2717")
        .asks("Firefight by 26 AL");
    assert!(
        table
            .artillery_of("8:30 AM")
            .pile(Eyes::Public, "Union hand")
            .is_empty()
    );
}

#[test]
fn an_assault_lapses_if_its_defender_has_panicked() {
    let mut table = start("16.2");
    table
        .play("rule move 21 AL to 2819; rule move 22 AL to 2821")
        .cup_of("8 AM");
    table.play("drew Withers; activate Gladden attack; declare assault 2719 with 21 AL");
    table.play("assault 2720 with 22 AL; resolve 2719; done; rolled 6 6; rolled 1 6; rolled 6");
    table
        .play("retreat 16 WI b to 2422; advance 21 AL to 2719")
        .asks("the next chit");
    assert_eq!(table.at("22 AL"), "2821");
}

#[test]
fn an_advance_stops_in_a_camp_before_noon() {
    let routed = |time| {
        let mut table = start("16.1");
        table
            .play("rule move 55 IL to 2308; rule move 17 AL to 2408")
            .cup_of(time);
        table.play("drew Withers; rolled 1; activate Jackson attack; assault 2308 with 17 AL");
        table.play("done; rolled 6 6; rolled 1 6; rolled 6");
        table
    };
    routed("11:30 AM")
        .refuses("advance 17 AL to 2208", "11.0")
        .allows("advance 17 AL to 2308");
    routed("12 PM").allows("advance 17 AL to 2208");
}
