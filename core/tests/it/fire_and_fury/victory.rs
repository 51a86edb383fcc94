//! Victory Conditions, each on both sides of its edge.

use super::drill::{Play, assault, cells, has, lacks, line, umpired};
use crate::table::Table;

const HAYS: &[&str] = &[
    "125 NY", "Arnold", "12 NJ", "111 NY", "8 OH", "108 NY", "Woodruff",
];
const GIBBON: &[&str] = &[
    "72 PA",
    "Cushing",
    "69 PA",
    "80 NY & 151 PA",
    "Rorty",
    "19 ME",
    "Cowan",
];
const UNION_GUNNERS: [&str; 4] = ["Hazzard", "Hunt", "McGilvery", "Osborn"];
const PICKETT: &[&str] = &["53 VA", "57 VA", "18 VA", "7 VA", "19 VA"];

/// Takes stands from these units in turn, by rulings.
fn lose(play: &mut Table, units: &[&str], mut stands: u32) {
    for unit in units {
        let has = play.stands(unit);
        let lost = has.min(stands);
        if lost > 0 {
            play.edit(&format!("mark {unit} as {} stands", has - lost));
        }
        stands -= lost;
    }
    assert_eq!(stands, 0);
}

#[track_caller]
fn assert_threshold(mut play: Table, command: &str, units: &[&str], threshold: u32) {
    lose(&mut play, units, threshold - 1);
    has(
        &play.row(command),
        &format!("| {} | {threshold} | 1 stand to go", threshold - 1),
    );
    let achieved = format!("heavy casualties in {command}");
    lacks(&(play.row("Union") + &play.row("Confederate")), &achieved);
    lose(&mut play, units, 1);
    has(&play.row(command), "| heavy casualties");
    let enemy = if play.row(command).contains("Union") {
        "Confederate"
    } else {
        "Union"
    };
    has(&play.row(enemy), &achieved);
}

fn on_turn(turn: u32) -> Table {
    let mut play = umpired();
    play.order(&format!("skip to turn {turn}"));
    play
}

fn reinforced() -> Table {
    let mut play = on_turn(9);
    play.order("report crossing")
        .order("skip to turn 10")
        .until("Union Maneuver Phase");
    play
}

#[test]
fn heavy_casualties_of_hays_are_18_stands() {
    assert_threshold(umpired(), "Hays' Division", HAYS, 18);
}

#[test]
fn heavy_casualties_of_hays_are_30_stands_after_reinforcements() {
    let units = [
        &["Weir", "Bigelow", "Turnbull", "7 WV", "88 PA", "73 OH"],
        HAYS,
    ]
    .concat();
    assert_threshold(reinforced(), "Hays' Division", &units, 30);
}

#[test]
fn heavy_casualties_of_gibbon_are_18_stands() {
    assert_threshold(umpired(), "Gibbon's Division", GIBBON, 18);
}

#[test]
fn heavy_casualties_of_gibbon_are_28_stands_after_reinforcements() {
    let units = [&["Wheeler", "123 NY", "10 NY"], GIBBON].concat();
    assert_threshold(reinforced(), "Gibbon's Division", &units, 28);
}

#[test]
fn the_batteries_of_turn_nine_do_not_raise_a_threshold() {
    let mut play = on_turn(9);
    play.until("Union Maneuver Phase");
    assert_threshold(play, "Hays' Division", &[&["Weir"], HAYS].concat(), 18);
}

#[test]
fn heavy_casualties_outlast_a_later_rise_of_the_threshold() {
    let mut play = on_turn(9);
    lose(&mut play, HAYS, 18);
    play.order("report crossing")
        .order("skip to turn 10")
        .until("Union Maneuver Phase");
    has(&play.row("Hays' Division"), "| 18 | 30 | heavy casualties");
}

#[test]
fn heavy_casualties_of_stannard_are_15_stands() {
    assert_threshold(umpired(), "Stannard's Brigade", &["16 VT Sk", "13 VT"], 15);
}

#[test]
fn stannards_threshold_counts_gun_stands() {
    let units = ["Daniels", "Thomas", "14 VT"];
    assert_threshold(umpired(), "Stannard's Brigade", &units, 15);
}

#[test]
fn every_threshold_is_its_printed_share_of_the_command() {
    let regiments = cells("regiments.csv").into_iter();
    let regiments = regiments.map(|row| (row[0].clone(), row[2].clone(), row[4].parse().unwrap()));
    let batteries = cells("batteries.csv").into_iter();
    let batteries =
        batteries.map(|row| (row[0].clone(), row[3].clone(), row[5].split(' ').count()));
    let mut units: Vec<(String, String, usize)> = regiments.chain(batteries).collect();
    let starts = cells("setup.csv");
    units.retain(|(id, ..)| (starts.iter()).any(|row| row[0] == *id && row[5] != "reinforcement"));
    for (command, threshold, per_cent) in [
        ("Hays' Division", 18, 30),
        ("Gibbon's Division", 18, 30),
        ("Stannard's Brigade", 15, 25),
        ("Pickett's Division", 45, 35),
        ("Pettigrew's Division", 24, 20),
        ("Trimble's Division", 10, 20),
    ] {
        let own = units.iter().filter(|(_, of, _)| of == command);
        let stands: usize = own.map(|(.., stands)| stands).sum();
        assert_eq!((stands * per_cent + 50) / 100, threshold, "{command}");
    }
}

#[test]
fn every_union_battery_counts_toward_a_threshold_unless_the_text_excepts_it() {
    let batteries = cells("batteries.csv");
    for row in batteries
        .iter()
        .filter(|row| UNION_GUNNERS.contains(&&*row[2]))
    {
        let printed = match (&*row[0], &*row[2]) {
            ("Arnold" | "Woodruff" | "Weir" | "Bigelow" | "Turnbull", _) => "Hays' Division",
            ("Cushing" | "Cowan" | "Rorty" | "Wheeler", _) => "Gibbon's Division",
            ("Rittenhouse" | "Cooper", _) | (_, "Osborn" | "McGilvery") => "",
            _ => "Stannard's Brigade",
        };
        assert_eq!(row[3], printed, "{}", row[0]);
    }
}

#[test]
fn every_regiment_and_confederate_battery_counts_toward_its_printed_command() {
    let printed = |leader: &str| match leader {
        "Hays" | "Smyth" | "Sherill" | "Smith" | "Baxter" => "Hays' Division",
        "Gibbon" | "Webb" | "Hall" | "Harrow" => "Gibbon's Division",
        "Stannard" => "Stannard's Brigade",
        "Kemper" | "Garnett" | "Armistead" => "Pickett's Division",
        "Fry" | "Marshall" | "Davis" | "Brockenbrough" => "Pettigrew's Division",
        "Lane" | "Lowrence" => "Trimble's Division",
        "Wilcox" | "Lang" | "Maj Richardson" => "Support",
        _ => "",
    };
    for row in cells("regiments.csv") {
        assert_eq!(row[2], printed(&row[1]), "{}", row[0]);
    }
    let batteries = cells("batteries.csv");
    for row in batteries
        .iter()
        .filter(|row| !UNION_GUNNERS.contains(&&*row[2]))
    {
        assert_eq!(row[3], printed(&row[2]), "{}", row[0]);
    }
}

#[test]
fn heavy_casualties_of_pickett_are_45_stands() {
    assert_threshold(umpired(), "Pickett's Division", PICKETT, 45);
}

#[test]
fn heavy_casualties_of_pettigrew_are_24_stands() {
    assert_threshold(
        umpired(),
        "Pettigrew's Division",
        &["14 TN", "40 VA", "11 NC", "55 NC"],
        24,
    );
}

#[test]
fn heavy_casualties_of_trimble_are_10_stands() {
    assert_threshold(
        umpired(),
        "Trimble's Division",
        &["18 NC", "22 & 34 NC"],
        10,
    );
}

#[test]
fn heavy_casualties_of_the_support_are_14_stands() {
    assert_threshold(
        umpired(),
        "Support",
        &["Howitzer A", "2 FL", "8 AL", "11 AL"],
        14,
    );
}

#[test]
fn other_artillery_counts_toward_greater_losses_but_not_heavy_casualties() {
    let mut play = reinforced();
    lose(
        &mut play,
        &["Phillips", "Taft", "Rittenhouse", "Cooper"],
        11,
    );
    lose(&mut play, &["Ward", "Ross"], 5);
    for command in [
        "Hays' Division",
        "Gibbon's Division",
        "Stannard's Brigade",
        "Support",
    ] {
        has(&play.row(command), " | 0 | ");
    }
    assert_eq!(
        play.row("Confederate"),
        "Confederate | 1 | 5 | greater losses inflicted"
    );
}

#[test]
fn heavy_casualties_cost_one_in_maneuver_checks_or_two_at_greater_losses() {
    let mut play = on_turn(9);
    let check = |play: &Table, unit: &str| {
        play.clone()
            .order(&format!("check {unit}"))
            .roll(&[5])
            .story()
    };
    lose(&mut play, &["18 NC", "28 NC"], 10);
    lose(&mut play, &["13 VT"], 10);
    has(&check(&play, "33 NC"), "-1 heavy casualties =");
    lose(&mut play, &["28 NC"], 1);
    has(
        &check(&play, "33 NC"),
        "-2 heavy casualties and greater losses =",
    );
    lacks(line(&check(&play, "8 VA"), "8 VA checks"), "casualties");
}

#[test]
fn the_key_position_is_taken_by_a_unit_on_or_behind_x_y() {
    // X-Y passes x = 75.55 at y = 61, and x = 75.46 beside the south corner of 8 VA's front.
    for (place, taken) in [
        ("74 61", false),
        ("74.8 61", true),
        ("88 45", true),
        ("80 24", false),
    ] {
        let mut play = assault();
        play.edit("remove 1 DE")
            .edit("remove 12 NJ")
            .edit("remove 14 CT");
        let story = play
            .edit(&format!("move 8 VA to {place}"))
            .next_checks("Union", 5);
        assert_eq!(
            play.row("Confederate").contains("key position"),
            taken,
            "{place}"
        );
        assert_eq!(
            line(&story, "69 PA checks").contains("-1 key position lost"),
            taken
        );
    }
}

#[test]
fn the_key_position_modifier_passes_to_the_last_side_to_lose_it() {
    let mut play = assault();
    play.edit("move 8 VA to 82 45").next_checks("Union", 5);
    let story = play
        .edit("move 8 VA to 50 28")
        .next_checks("Confederate", 5);
    has(line(&story, "1 VA checks"), "-1 key position lost");
    lacks(&play.next_checks("Union", 5), "-1 key position");
}

#[test]
fn the_side_with_more_conditions_wins_after_the_union_turn_at_five() {
    let finish = |play: &Table| {
        play.clone()
            .until("Union Offensive Fire")
            .order("done")
            .result()
    };
    let mut play = on_turn(17);
    has(&finish(&play), "Union victory, 1 condition to 0");
    lose(&mut play, GIBBON, 1);
    has(&finish(&play), "Draw, 1 condition to 1");
    play.order("report key taken");
    has(&finish(&play), "Confederate victory, 2 conditions to 0");
    lose(&mut play, PICKETT, 45);
    has(&finish(&play), "Union victory, 2 conditions to 1");
}
