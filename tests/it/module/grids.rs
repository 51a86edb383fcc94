//! The names of a module's locations, and where a piece snaps to.

use serde_json::json;

use super::skirmish::regions;
use crate::player::{Player, assert_has};
use crate::vmod::{build_file, cells, map, slot, stack, tag, zipped};

#[test]
fn every_kind_of_grid_gives_vassals_names() {
    let hexes = |grid: &str, numbering| {
        cells(
            "Hex",
            &format!("x0='0' y0='0' dx='50' dy='60' {grid}"),
            numbering,
        )
    };
    let squares = |origin: usize, numbering| {
        cells(
            "Square",
            &format!("x0='{origin}' y0='{origin}' dx='50' dy='50'"),
            numbering,
        )
    };
    let notch = tag(
        "Zone",
        "name='Bay' path='0,0;300,0;300,300;150,100;0,300' useParentGrid='true' locationFormat='{name + \"/\" + gridLocation}'",
        "",
    );
    let zoned = tag("ZonedGrid", "", &(notch + &squares(25, "sep=':'")));
    let cases = [
        (hexes("", ""), (50, 30), "0202"),
        (
            hexes(
                "",
                "hType='A' hOff='25' sep='-' first='V' vLeading='0' stagger='false'",
            ),
            (100, 60),
            "2-BB",
        ),
        (
            hexes("sideways='true'", "stagger='false'"),
            (180, 100),
            "0304",
        ),
        (
            hexes("", "hDescend='true' vDescend='true'"),
            (50, 30),
            "1008",
        ),
        (
            hexes("sideways='true'", "hDescend='true' stagger='false'"),
            (180, 100),
            "0308",
        ),
        (squares(100, "hOff='0' vOff='0'"), (10, 40), "-0200"),
        (squares(25, "vDescend='true' sep='.'"), (125, 75), "03.08"),
        (tag("HexGrid", "", ""), (100, 100), "offboard"),
        (
            regions(&[("Old", 5, 5), ("New", 5, 5), ("Far", 590, 390)]),
            (200, 100),
            "New",
        ),
        (zoned.clone(), (20, 220), "Bay/01:05"),
        (zoned, (160, 220), "04:05"),
    ];
    let board = "width='600' height='400'";
    let mut maps = String::new();
    for (index, (grid, (x, y), _)) in cases.iter().enumerate() {
        maps += &map(
            &format!("M{index}"),
            board,
            grid,
            &stack(*x, *y, &slot(&format!("P{index}"), "", &[])),
        );
    }
    let boards = [
        tag(
            "Board",
            &format!("name='West' {board}"),
            &squares(25, "sep='w'"),
        ),
        tag(
            "Board",
            &format!("name='East' {board}"),
            &regions(&[("North", 300, 50), ("South", 300, 350)]),
        ),
        "<setup>TwoBoardPicker\tWest\t0\t0\tEast/rev\t1\t0</setup>".into(),
    ];
    let by_name = "x='1' y='1' owningBoard='West' useGridLocation='true' location='04w03'";
    let stacks = stack(900, 60, &slot("Turned", "", &[]))
        + &tag("SetupStack", by_name, &slot("Named", "", &[]));
    maps += &tag(
        "Map",
        "mapName='Main Map' edgeWidth='20' edgeHeight='10'",
        &(tag("BoardPicker", "", &boards.concat()) + &stacks),
    );

    let player = Player::new();
    let module = zipped(&[("buildFile".into(), build_file("1", &[], &maps).into())]);
    player.ok(&["new", player.save("grids.mod", module), "--solo"]);
    let shown = player.json(&["show"]);
    let piece = |id: &str| {
        shown["pieces"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["id"] == id)
            .unwrap()
    };
    for (index, (.., name)) in cases.iter().enumerate() {
        let at = piece(&format!("P{index}"))["at"].as_str().unwrap();
        assert!(
            at == *name || at == format!("{name} (M{index})"),
            "{at} is not {name}"
        );
    }
    assert_eq!(
        [&piece("Turned")["at"], &piece("Named")["at"]],
        ["South", "04w03"]
    );
    assert_eq!(piece("Named")["centre"], json!({"x": 195, "y": 135}));
}

#[test]
fn a_piece_snaps_to_a_hexs_edge_or_corner_where_the_module_allows_it() {
    let player = Player::new();
    let grid = cells(
        "Hex",
        "x0='60' y0='60' dx='60' dy='80' edgesLegal='true' cornersLegal='true'",
        "stagger='false'",
    );
    let module = build_file("1", &[], &map("Main Map", "", &grid, ""));
    player.ok(&[
        "new",
        player.save("m.vmod", zipped(&[("buildFile".into(), module.into())])),
        "--solo",
    ]);
    for (point, lies) in [
        ("63,58", "@60,60"),
        ("61,96", "@60,100"),
        ("88,77", "@90,80"),
        ("99,62", "@100,60"),
    ] {
        assert_has(
            player.json(&["module", "--locate", point])["spot"]
                .as_str()
                .unwrap(),
            lies,
        );
    }
}

#[test]
fn a_drop_reaches_a_location_with_quotation_marks_in_its_name() {
    let player = Player::new();
    let grid = regions(&[("Elm", 10, 10), ("The \"Angle\"", 300, 300)]);
    let field = map(
        "Main Map",
        "",
        &grid,
        &stack(10, 10, &slot("Foot", "", &[])),
    );
    let files = [("buildFile.xml".into(), build_file("1", &[], &field).into())];
    player.ok(&["new", player.save("m.vmod", zipped(&files)), "--solo"]);
    let told = player.json(&["module", "--locate", "290,290"]);
    player.order(&format!("move Foot to {}", told["spot"].as_str().unwrap()));
    assert_eq!(player.piece("Foot", &[])["at"], "The \"Angle\"");
}
