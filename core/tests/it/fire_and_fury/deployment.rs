//! What the text says of the set-up, against our map.

use adjutant_core::Seat;
use adjutant_core::play::Eyes;

use super::drill::{Play, assault, bombardment, by_hand, cells, has, lacks, line, pickett};

/// In inches.
type Spot = (f64, f64);

fn start(id: &str) -> Spot {
    let row = cells("setup.csv").into_iter().find(|row| row[0] == id);
    let row = row.unwrap();
    (row[1].parse().unwrap(), row[2].parse().unwrap())
}

fn spots(points: &str) -> Vec<Spot> {
    let pairs = points.split(" / ").filter_map(|pair| pair.split_once(' '));
    pairs
        .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
        .collect()
}

fn feature(name: &str) -> Vec<Spot> {
    let row = cells("terrain.csv").into_iter().find(|row| row[0] == name);
    spots(&row.unwrap()[3])
}

/// How often a chain of spots passes due east of a spot.
fn crossings(chain: &[Spot], (x, y): Spot) -> usize {
    let east = chain.windows(2).filter(|edge| {
        let (a, b) = (edge[0], edge[1]);
        (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) * (b.0 - a.0) / (b.1 - a.1)
    });
    east.count()
}

fn is_in(name: &str, spot: Spot) -> bool {
    let mut outline = feature(name);
    outline.push(outline[0]);
    crossings(&outline, spot) % 2 == 1
}

fn level(spot: Spot) -> Option<u32> {
    let rows = cells("terrain.csv").into_iter();
    let under = rows.filter(|row| row[1] == "ridge" && is_in(&row[0], spot));
    under.map(|row| row[2].parse().unwrap()).max()
}

#[test]
fn the_ridge_the_swales_and_longstreet_lie_where_the_text_puts_them() {
    for y in (1..96).step_by(47) {
        assert!(is_in("Cemetery Ridge", (89.0, y.into())), "{y}");
        assert!(
            (1..90)
                .step_by(11)
                .all(|x| level((x.into(), y.into())) <= Some(3))
        );
    }
    let road = feature("Emmitsburg Road");
    for (name, west) in [
        ("Stevens Run", true),
        ("Plum Run", false),
        ("North Codori", true),
        ("South Codori", true),
    ] {
        let swale = format!("{name} swale");
        for corner in feature(&swale).into_iter().filter(|spot| spot.1 < 96.0) {
            assert_eq!(crossings(&road, corner) == 1, west, "{name}");
        }
        if name.ends_with("Run") {
            assert!(is_in(&swale, feature(name)[1]), "{name}");
        }
    }
    let (post, woods) = (start("Longstreet"), feature("Point of Woods")[0]);
    assert!((post.0 - woods.0).hypot(post.1 - woods.1) < 0.5);
}

#[test]
fn every_unit_starts_in_command_and_nothing_moves_or_changes_hands_unbidden() {
    let mut play = bombardment();
    assert_eq!(play.decider(), Some(Seat::Second));
    let mut story = String::new();
    while play.phase() != "Union Maneuver Phase" {
        story += &play.order("done").rolls(5).story();
    }
    let starts = cells("setup.csv");
    for row in starts.iter().filter(|row| row[5] != "reinforcement") {
        assert_eq!(spots(&play.at(&row[0])), [start(&row[0])], "{}", row[0]);
        if !row[4].is_empty() {
            lacks(
                line(&story, &format!("{} checks", row[0])),
                "out of command",
            );
        }
    }
    lacks(&story, "activated");
    assert_eq!(play.row("Union"), "Union | 1 | 0 | key position X-Y");
}

#[test]
fn every_reinforcement_enters_at_its_place_and_in_its_formation() {
    let mut play = assault();
    play.edit("move 8 VA to 57 52").order("advance 8 VA 7");
    play.next_checks("Union", 5);
    play.next_checks("Union", 5);
    let starts = cells("setup.csv");
    for row in starts.iter().filter(|row| row[5] == "reinforcement") {
        assert_eq!(spots(&play.at(&row[0])), [start(&row[0])], "{}", row[0]);
        let marks = if row[6] == "9" { "limbered" } else { "" };
        assert_eq!(play.marks(&row[0]), marks, "{}", row[0]);
    }
}

#[test]
fn harrows_and_stannards_brigades_are_behind_breastworks() {
    let story = assault().next_checks("Union", 5);
    for id in ["19 ME", "15 MA & 1 MN", "82 NY", "13 VT", "14 VT", "16 VT"] {
        has(line(&story, &format!("{id} checks")), "behind a breastwork");
    }
}

#[test]
fn off_table_batteries_stand_at_their_printed_edges_and_levels() {
    let level = |id| level(start(id));
    assert_eq!(
        (start("Rittenhouse").1, level("Rittenhouse")),
        (-24.0, Some(4))
    );
    for id in ["Edgell", "Taft", "Dilger"] {
        assert!(start(id).0 > 90.0 && level(id) == Some(3), "{id}");
    }
    for id in ["Fraser", "Manly", "McCarthy"] {
        assert!(start(id).1 < 0.0 && level(id) == Some(1), "{id}");
    }
}

#[test]
fn no_confederate_light_howitzer_reaches_a_unit_on_cemetery_ridge() {
    let mut scenario = pickett();
    let batteries = scenario.source.text("batteries.csv").unwrap();
    let howitzers = ["HS", "LR", "HR"].into_iter();
    let howitzers = howitzers.fold(batteries.to_owned(), |text, gun| text.replace(gun, "LH"));
    scenario.source.put("batteries.csv", &howitzers).unwrap();
    let mut play = by_hand(&scenario);
    play.until("Confederate Offensive Fire");
    let mut targets = play.view(Eyes::Public).pieces;
    targets.retain(|piece| {
        piece.kind != "leader" && piece.at.is_some() && is_in("Cemetery Ridge", start(&piece.id))
    });
    assert!(targets.len() > 40);
    for guns in
        "Johnson Wyatt Ward Graham Brooke Richardson Miller Gilbert Carlton Manly".split(' ')
    {
        for target in &targets {
            let order = format!("aim {guns} at {}", target.id);
            play.refuses_for(&order, "Fire", "it reaches");
        }
    }
}
