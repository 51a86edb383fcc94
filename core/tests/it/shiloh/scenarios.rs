//! Each scenario's set-up, length and schedule, as the book prints them.

use std::collections::BTreeSet;

use adjutant_core::play::Eyes;

use super::{Play, start};
use crate::table::Table;

// A brigade is "Name: unit=hex marks, ...". Unbrigaded units have no name before the colon.
const PRENTISS: &str = "Peabody: 12 MI a=2522, 12 MI b=2423, 21 MO=2521, 25 MO=2323, 16 WI a=2719, 16 WI b=2720
    Miller: 61 IL=2716 shaken, 18 MO=2717, 18 WI a=2616 low-ammo, 18 WI b=2615 low-ammo, Munch=2618, Hickenlooper=2617";
const EASTERN_ATTACK: &str = "Chalmers: 5 MS=3017, 7 MS=3015, 9 MS=3016, 10 MS=2914, 52 TN=3018, Gage=3119
    Gladden: 21 AL=2920, 22 AL=2921, 25 AL=2922, 26 AL=2918, 1 LA=2919, Robertson=3022
    Shaver: 2 AR=2724, 6 AR=2723, 7 AR=2625 shaken, 3 CS=2722, Miller's Battery=2822, Swett=2725
    Wood: 16 AL=2627, 8 AR=2726, 9 AR Btn=2726, 3 MS=2626 disrupted, 55 TN=2626 disrupted, 27 TN=2527, 44 TN=2627, Harper=2827";
const SHERMAN: &str = "McDowell: 40 IL=1432, 6 IA=1334, 46 OH=1333, Behr=1332
    Hildebrand: 53 OH=2027, 57 OH=1725, 77 OH=1627, Waterhouse=1826
    Buckland: 48 OH=1529, 70 OH a=1628, 70 OH b=1629, 72 OH=1530, Barrett=1326
    Raith: 17 IL=1424, 29 IL=1523, 43 IL=1522, 49 IL=1622
    Marsh: 45 IL=1124, 48 IL=1025";
const WESTERN_ATTACK: &str = "Cleburne: 15 AR=1928, 6 MS=2227, 2 TN (Cleburne)=1831, 23 TN=2226, 24 TN=1830, 35 TN=1829, Calvert=2229, Hubbard=2230, Trigg=2129
    Anderson: CS Guards=2629, 1 FL=2629, 17 LA=2628, 20 LA=2530, 9 TX=2630, Hodgson=2729
    Russell: 11 LA=3028, 12 TN=3029, 13 TN=3128, 22 TN a=3027, 22 TN b=3127, Bankhead=3030
    Johnson: Blythe=3033, 2 TN (Johnson)=3131, 15 TN=3032, 154 TN=3132, Polk=3332
    Stewart: 13 AR=2928, 4 TN a=2929, 4 TN b=2930, 5 TN=2927, 33 TN=2831, Stanford=3031
    Pond: 16 LA=2537, 18 LA=2538, Orleans Guards=2539, Ketchum=2637 shaken";

#[track_caller]
fn assert_set_up(number: &str, brigades: &[&str]) {
    let table = start(number);
    let lines = brigades.iter().flat_map(|text| text.lines());
    let printed = lines.flat_map(|line| {
        let (brigade, units) = line.trim().split_once(": ").unwrap();
        units
            .split(", ")
            .map(move |unit| format!("{brigade}: {unit}"))
    });
    let pieces = table.view(Eyes::Public).pieces.into_iter();
    let ours = pieces.filter_map(|piece| {
        let state = [vec![piece.at?], piece.marks].concat().join(" ");
        Some(format!("{}: {}={state}", piece.group, piece.id))
    });
    let (printed, ours): (BTreeSet<String>, BTreeSet<String>) = (printed.collect(), ours.collect());
    assert_eq!(
        printed.symmetric_difference(&ours).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn stuarts_defense_is_set_up_as_printed() {
    assert_set_up(
        "16.1",
        &["Stuart: 54 OH=2505, 55 IL=2307 shaken, 71 OH=2109
        McArthur: 9 IL=1911, 12 IL=1910, 50 IL=1909, Willard=1812
        Chalmers: 5 MS=2705, 7 MS=2706 shaken, 9 MS=2607, 10 MS=2704 shaken, Gage=2907
        Jackson: 17 AL=2511, 18 AL=2510, 19 AL=2509, 2 TX=2508, Girardey=2810"],
    );
}

#[test]
fn the_three_opening_attacks_are_set_up_as_printed() {
    let schwartz = "Raith: Schwartz=1425";
    assert_set_up("16.2", &[PRENTISS, EASTERN_ATTACK]);
    assert_set_up("16.3", &[SHERMAN, schwartz, WESTERN_ATTACK]);
    assert_set_up(
        "16.4",
        &[PRENTISS, EASTERN_ATTACK, SHERMAN, schwartz, WESTERN_ATTACK],
    );
}

#[test]
fn the_hornets_nest_is_set_up_as_printed() {
    assert_set_up("16.5", &["Tuttle: 2 IA=1017, 7 IA=1117, 12 IA=1217, 14 IA=1316, Richardson=1115, Stone=1015
        Sweeny: 8 IA=1315, 7 IL=A3818, 58 IL=A3917, Welker=1216
        McArthur: 9 IL=1910, 12 IL=1909, 50 IL=1908, Willard=1712
        Williams: 28 IL=1912, 32 IL=1913, 41 IL=1911, 3 IA=1914, Ross=1814, Mann=1815
        Lauman: 31 IN=1616, 44 IN=1715, 17 KY=1516, 25 KY=1416
        Stuart: 55 IL=1906 low-ammo, 54 OH=1905 low-ammo
        Miller: 18 WI a=1515 depleted, 23 MO=1212, Hickenlooper=1516 depleted, Munch=1416 depleted
        Stephens: 7 KY=1916, 6 TN=2016, 9 TN=2114, Smith's Battery=2216
        Gibson: 1 AR a=1820, 1 AR b=1919, 4 LA=1621, 13 LA=1720, 19 LA=2019
        Chalmers: 5 MS=2304, 7 MS=2303, 9 MS=2305, 10 MS=2403 depleted, Gage=2505
        Gladden: 21 AL=2515 depleted, 22 AL=2516 depleted, 25 AL=2417, 26 AL=2418 depleted shaken, 1 LA=2318 depleted shaken, Robertson=2118
        Jackson: 17 AL=2209, 18 AL=2208, 19 AL=2207, 2 TX=2306, Girardey=2307
        Shaver: 3 CS=1818 depleted, 2 AR=1619 depleted, 6 AR=1718 shaken, 7 AR=1519 depleted, Swett=1918
        Bowen: 2 CS=2210, 9 AR=2212, 10 AR=2211, 1 MO=2309, Hudson=2109
        Statham: 15 MS=2213 low-ammo, 22 MS=2112, 20 TN=2111, 28 TN=2111, 45 TN=2110, Rutledge=2113
        Wood: 16 AL=1221 shaken, 8 AR=1222 depleted, 3 MS=1321 depleted, 27 TN=1121 depleted, 44 TN=1320 depleted, 55 TN=1421 depleted, Harper=1223"]);
}

#[test]
fn grants_last_stand_is_set_up_as_printed() {
    assert_set_up("16.6", &["Ammen: 36 IN=A3104 shaken, 6 OH=A3103 shaken, 24 OH=A3204 shaken
        Sweeny: 50 IL=A3008 depleted, 52 IL=A3007 depleted, 57 IL=A3009 depleted
        Stuart: 54 OH=A3006 depleted, 55 IL=A2905 depleted
        Lauman: 31 IN=A3110 depleted, 25 KY=A3010 depleted
        : Madison=A3009, Markgraf=A3304, Silversparre=A3006, Munch=A3205 depleted, Powell=A2905, Stone=A3007
        : Richardson=A3010, Dresser=A3008, Schwartz=A3010, Welker=A3110, Mann=A3009 depleted
        Chalmers: 5 MS=A3506 depleted, 7 MS=A3507 depleted, 9 MS=A3508 depleted, 10 MS=A3504 depleted, 52 TN=A3505, Gage=A3907
        Jackson: 17 AL=A3511 depleted low-ammo, 19 AL=A3510 depleted low-ammo, 2 TX=A3509 depleted low-ammo
        Traube: 31 AL=A3911 depleted, 4 KY=A3908 depleted, 5 KY=A3909 depleted, 6 KY=A3910 depleted, Crews=A3906 depleted"]);
}

#[test]
fn bloody_april_is_set_up_as_printed() {
    assert_set_up("16.7", &[PRENTISS, EASTERN_ATTACK, SHERMAN, WESTERN_ATTACK, "Stuart: 55 IL=2307, 54 OH=2109, 71 OH=2211
        : 23 MO=A3004, 16 IA a=A3211 low-ammo, 16 IA b=A3110 low-ammo
        Hare: 8 IL=A3022, 18 IL=A3121, 11 IA a=A3422, 11 IA b=A3321, 13 IA=A3222
        Marsh: 11 IL=A3624, 20 IL=A3824
        : Dresser=A3223, McAllister=A3924, Burrows=A3723, Schwartz=1425
        Tuttle: 2 IA=A2911, 7 IA=A2809, 12 IA=A2607, 14 IA=A2909
        McArthur: 9 IL=A2815, 12 IL=A2615
        Sweeny: 8 IA=A2512, 7 IL=A2712, 50 IL=A2112, 52 IL=A2912, 57 IL=A2312, 58 IL=A2214
        : Willard=A2814, Richardson=A3109, Welker=A2505, Stone=A3108
        Williams: 28 IL=1112, 32 IL=1013, 41 IL=A3913, 3 IA=A3815
        Veatch: 14 IL=A3216, 15 IL=A3417, 46 IL=A3113, 25 IN=A3112
        Lauman: 31 IN=A3812, 44 IN=A3911, 17 KY=A3910, 25 KY=A3909
        : Ross=A3413, Mann=A3908, Myers=1312, Madison=A3009, Markgraf=A3405, Powell=A3006, Silversparre=A3007
        Gibson: 1 AR a=3125, 1 AR b=3226, 4 LA=3024, 13 LA=3025, 19 LA=3227
        Jackson: 17 AL=3219, 18 AL=3220, 19 AL=3221, 2 TX=3222, Girardey=3420
        Stephens: 7 KY=3534, 6 TN=3433, 9 TN=3434, Smith's Battery=3635"]);
}

#[test]
fn each_scenario_lasts_its_printed_turns() {
    for (number, turns, first, last) in [
        ("16.1", 3, "11 AM", "12 PM"),
        ("16.2", 3, "8 AM", "9 AM"),
        ("16.3", 5, "8 AM", "10 AM"),
        ("16.4", 5, "8 AM", "10 AM"),
        ("16.5", 8, "12 PM", "3:30 PM"),
        ("16.6", 4, "6 PM", "7:30 PM"),
        ("16.7", 24, "8 AM", "7:30 PM"),
    ] {
        let mut table = start(number);
        assert_eq!(table.sandbox.position.turn_label(), first);
        assert!(table.result().starts_with("Union victory"), "{number}");
        let position = &table.sandbox.position;
        assert_eq!(
            (position.turn(), position.turn_label()),
            (turns, last.into())
        );
    }
}

/// What a turn starts with: leaders and their ratings, chits, and units that may enter.
fn resources(table: &Table) -> BTreeSet<String> {
    let view = table.view(Eyes::Public);
    let mut all: Vec<String> = Vec::new();
    for report in &view.reports {
        for row in &report.rows {
            match report.title.as_str() {
                "Leaders" => all.extend([row[0].clone(), format!("{} {}", row[0], row[3])]),
                "Event chits" => {
                    all.push(format!("{} {} key {} random", row[0], row[1], row[2]));
                    all.extend(row[3].split(", ").map(String::from));
                }
                _ => {}
            }
        }
    }
    all.extend(
        table
            .cup()
            .into_iter()
            .filter(|chit| chit.ends_with("of War")),
    );
    let entering = view
        .pieces
        .into_iter()
        .filter(|piece| piece.marks.contains(&"entering".into()));
    all.extend(entering.map(|piece| piece.id));
    let numbered = all
        .iter()
        .enumerate()
        .map(|(at, item)| match all[..at].contains(item) {
            true => format!("second {item}"),
            false => item.clone(),
        });
    numbered.collect()
}

/// Each turn's line lists what it adds and, after `-`, what it removes. The first lists what must
/// be there from the start, or must not. A turn without a line changes nothing.
#[track_caller]
fn assert_schedule(number: &str, schedule: &str) {
    let mut table = start(number);
    let mut before: Option<BTreeSet<String>> = None;
    let mut lines = schedule
        .lines()
        .map(|line| line.trim().split_once(": ").unwrap())
        .peekable();
    for time in table.sandbox.position.turn_track() {
        let now = resources(table.artillery_of(&time));
        let line = lines.next_if(|(when, _)| *when == time);
        let printed: BTreeSet<String> = line
            .iter()
            .flat_map(|(_, items)| items.split(", "))
            .map(String::from)
            .collect();
        if let Some(before) = before {
            // A new leader's rating is a stand-in, and an old figure goes without saying.
            let is_figure = |item: &str| {
                item.ends_with(" random") || item.ends_with(|c: char| c.is_ascii_digit())
            };
            let of_a_new_leader = |item: &str| {
                item.rsplit_once(' ')
                    .is_some_and(|(name, _)| now.contains(name) && !before.contains(name))
            };
            let added = now
                .difference(&before)
                .filter(|item| !(is_figure(item) && of_a_new_leader(item)))
                .cloned();
            let removed = before
                .difference(&now)
                .filter(|item| !is_figure(item))
                .map(|item| format!("-{item}"));
            assert_eq!(
                added.chain(removed).collect::<BTreeSet<_>>(),
                printed,
                "{number} at {time}"
            );
        } else {
            for item in &printed {
                assert_eq!(
                    now.contains(item.trim_start_matches('-')),
                    !item.starts_with('-'),
                    "{number}: {item}"
                );
            }
        }
        before = Some(now);
    }
    assert_eq!(lines.next(), None);
}

#[test]
fn the_short_scenarios_keep_their_printed_schedules() {
    assert_schedule(
        "16.1",
        "11 AM: Stuart 3, Withers 5, Fog of War, -Fortunes of War, Union 0 key 1 random, Confederate 1 key 1 random",
    );
    assert_schedule("16.2", "8 AM: Prentiss 0, Withers 5, Hardee 4, Fortunes of War, Fog of War, Union 0 key 1 random, Confederate 1 key 1 random
        9 AM: Prentiss 3");
    assert_schedule("16.3", "8 AM: Sherman 2, McClernand 4, Clark 4, Cheatham 4, Ruggles 3, Fortunes of War, Fog of War, Union 0 key 2 random, Confederate 1 key 2 random
        8:30 AM: Hardee
        9 AM: Union Double-Quick, Union 1 key 2 random, Johnston, Double-Quick
        9:30 AM: Grant, Sherman 4, -Skirmishers
        10 AM: 13 MO, Charge!");
    assert_schedule("16.4", "8 AM: Sherman 2, Prentiss 0, McClernand 4, Withers 5, Hardee 4, Ruggles 3, Clark 4, Cheatham 4, Fortunes of War, Fog of War, Union 0 key 2 random, Confederate 2 key 2 random
        9 AM: Union Double-Quick, Union 1 key 2 random, Prentiss 3, Johnston
        9:30 AM: Grant, Sherman 4, -Skirmishers, Command Confusion
        10 AM: 13 MO, Charge!");
    assert_schedule(
        "16.5",
        "12 PM: Prentiss 4, Johnston, Union 1 key 2 random, Confederate 1 key 2 random
        2 PM: 57 IL, 1 TN, 19 TN
        2:30 PM: Tyler
        3 PM: CS Guards, 17 LA, 20 LA, 9 TX, Crescent, 38 TN",
    );
    assert_schedule("16.6", "6 PM: Grant, Nelson, Beauregard, Breckinridge, Union 0 key 2 random, Confederate 1 key 1 random
        6:30 PM: Lexington");
}

#[test]
fn bloody_april_keeps_its_printed_schedule() {
    assert_schedule("16.7", "8 AM: Prentiss 0, Sherman 2, second Rebel Yell!, Union 0 key 2 random, Confederate 2 key 3 random
        8:30 AM: Bouton, McClung
        9 AM: 13 MO, 15 IA a, 15 IA b, Prentiss 3, second Fortunes of War, Union 1 key 2 random, Johnston, Command Confusion, Double-Quick, Inspired Leadership, Breckinridge, 9 AR, 10 AR, 2 CS, 1 MO, Hudson, Watson, 15 MS, 22 MS, 20 TN, 28 TN, 45 TN, Rutledge, 4 AL, 31 AL, 3 KY, 4 KY, 5 KY, 6 KY, Crews, Byrne, Cobb, Roberts
        9:30 AM: Grant, Sherman 4, -Skirmishers
        10 AM: Charge!
        11 AM: Prentiss 4, Sherman 5, -Charge!
        12 PM: Union Cavalry!, Crescent, 38 TN, Cavalry!, -second Rebel Yell!
        1 PM: -March to the Guns!
        2 PM: 1 TN, 19 TN, -Double-Quick
        2:30 PM: Tyler
        3 PM: Fallen Horses, -Inspired Leadership
        4 PM: 81 OH, Confederate 1 key 2 random
        4:30 PM: Lexington
        5 PM: Union Low Ammo, Low Ammo
        6 PM: Nelson, 36 IN, 6 OH, 24 OH, Mounted Section");
}

#[test]
fn reinforcements_enter_at_their_printed_hexes() {
    for (number, entries) in [
        ("16.3", "1025: 13 MO"),
        ("16.4", "1025: 13 MO"),
        (
            "16.5",
            "A3613: 57 IL; 2605: 1 TN, 19 TN; 1523: CS Guards, 17 LA, 20 LA, 9 TX; 1323: Crescent, 38 TN",
        ),
        (
            "16.7",
            "A2903: Bouton, 36 IN, 6 OH, 24 OH; A3230: 13 MO; A3004: 15 IA a, 15 IA b; A1509: 81 OH; \
            A3938: Crescent, 38 TN; 3400: 1 TN, 19 TN; 4038: McClung, 9 AR, Watson, 15 MS, Rutledge, 4 AL, Cobb, Roberts",
        ),
    ] {
        let scenario = crate::table::scenario(&format!("shiloh-{number}"));
        let sheet = scenario
            .source
            .sheet("setup.csv", &["unit", "hex"])
            .unwrap();
        for (hex, units) in entries
            .split("; ")
            .map(|entry| entry.split_once(": ").unwrap())
        {
            for unit in units.split(", ") {
                let row = sheet.rows().find(|row| row.text("unit") == unit).unwrap();
                assert_eq!(row.text("hex"), hex, "{unit} in {number}");
            }
        }
    }
}

#[test]
fn the_areas_of_play_have_their_printed_borders() {
    for (number, inside, outside) in [
        (
            "16.2",
            "1713 1723 2125 2527 2628 4028 4013",
            "1613 1712 1724 2126 2528 2629 4029 4012",
        ),
        (
            "16.3",
            "1022 1722 2024 2325 4025 1039 4039",
            "1021 1721 2023 2324 4024 A3922",
        ),
        ("16.4", "1014 4014 1039 4039", "1013 4013 A3914"),
        ("16.7", "A1000 A3939 1000 4039", "4100"),
    ] {
        let places: BTreeSet<String> = start(number)
            .sandbox
            .position
            .board()
            .places
            .into_iter()
            .map(|place| place.name)
            .collect();
        assert!(
            inside.split(' ').all(|hex| places.contains(hex)),
            "{number}"
        );
        assert!(
            !outside.split(' ').any(|hex| places.contains(hex)),
            "{number}"
        );
    }
}

#[test]
fn the_board_has_north_at_the_top_and_west_on_the_left() {
    let board = start("16.2").sandbox.position.board();
    let centre = |hex| {
        board
            .places
            .iter()
            .find(|place| place.name == hex)
            .unwrap()
            .centre
    };
    let (origin, west, south) = (centre("2618"), centre("2619"), centre("2718"));
    assert_eq!((west.x - origin.x, west.y - origin.y), (-100, 0));
    assert_eq!((south.x - origin.x, south.y - origin.y), (-50, 87));
}
