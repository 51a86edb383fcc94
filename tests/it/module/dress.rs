//! A built-in game in the pictures of a module that is built for it.

use std::fs;

use crate::player::{Player, assert_has};
use crate::vlog::layer;
use crate::vmod::{build_file, cells, map, png, slot, tag, zipped};

/// Shiloh's hexes count from right to left.
pub const NUMBERS: &str = "stagger='false' vDescend='true'";

/// Shiloh's hexes at four fifths of our size.
pub fn shiloh(player: &Player, numbering: &str) -> &'static str {
    let grid = cells(
        "Hex",
        "x0='40' y0='40' dx='70' dy='80' sideways='true'",
        numbering,
    );
    let steps = layer("Step", "fresh.png,worn.png", "");
    let pieces = slot("18th MO", "", &[(&steps, "1")]) + &slot("Sixty-first", "other.png", &[]);
    let components =
        map("Main Map", "image='map.png'", &grid, "") + &tag("PieceWindow", "", &pieces);
    let mut files = vec![
        (
            "buildFile.xml".into(),
            build_file("1", &[], &components).into(),
        ),
        ("images/map.png".into(), png(4000, 4000)),
    ];
    let counters = [("fresh", 71), ("worn", 72), ("other", 73)];
    files.extend(counters.map(|(name, width)| (format!("images/{name}.png"), png(width, 70))));
    player.save("shiloh.vmod", zipped(&files))
}

fn picture(player: &Player) -> String {
    player.ok(&["export", "--pictures", "-o", "map.svg"]);
    fs::read_to_string(player.path("map.svg")).unwrap()
}

#[test]
fn a_module_dresses_every_scenario_of_a_game_by_its_names() {
    let player = Player::new();
    player.ok(&["new", "shiloh-16.2", "--solo"]);
    let (head, module) = (
        player.json(&["status"])["head"].clone(),
        shiloh(&player, NUMBERS),
    );
    let dress = &player.json(&["module", module, "--dress"])["dress"];
    assert!(dress["places_matched"].as_u64().unwrap() > 100, "{dress}");
    assert_eq!(dress["pieces"]["18 MO"], "18th MO");
    assert!(dress["pieces"]["61 IL"].is_null());
    let svg = picture(&player);
    let (_, matrix) = svg.split_once(r#"transform="matrix("#).unwrap();
    let figures = matrix
        .split(' ')
        .take(2)
        .map(|it| it.parse::<f64>().unwrap());
    let scale = figures.map(|it| it * it).sum::<f64>().sqrt();
    assert!((scale - 1.25).abs() < 0.02, "{scale}");
    assert_has(&svg, r#"width="71.0""#);
    assert_eq!(player.json(&["status"])["head"], head);

    assert_has(
        &player.fails(1, &["module", "--piece", "61 IL=Sixty-frist"]),
        "did you mean `Sixty-first`",
    );
    player.ok(&["module", "--piece", "61 il=sixty first"]);
    player.ok(&["import", "shiloh-16.2-bots"]);
    let dress = &player.json(&["module"])["dress"];
    assert_eq!(dress["pieces"]["61 IL"], "Sixty-first");
    player.ok(&["module", "--forget"]);
    assert_has(
        &player.fails(1, &["export", "--pictures", "-o", "map.svg"]),
        "--dress",
    );
}

#[test]
fn a_map_whose_names_would_mirror_it_is_left_to_the_player() {
    let player = Player::new();
    player.ok(&["new", "shiloh-16.2", "--solo"]);
    let module = shiloh(&player, "stagger='false'");
    assert_has(&player.ok(&["module", module, "--dress"]), "0 places");
    assert!(!picture(&player).contains("matrix("));
    let in_line = ["2016=100,100", "2017=200,100", "2018=300,100"].map(|it| ["--place", it]);
    assert_has(
        &player.fails(1, &[&["module"], in_line.as_flattened()].concat()),
        "not in a line",
    );
}
