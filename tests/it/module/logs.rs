//! VASSAL logs, replayed on their module's map.

use serde_json::json;

use super::drawn;
use super::skirmish::{foot, skirmish};
use crate::player::{Player, assert_has};
use crate::vlog::{self, log, shift};
use crate::web::Board;

#[test]
fn logs_are_replayed_on_the_modules_map_and_the_game_goes_on_from_their_end() {
    let player = Player::new();
    let change = |states| {
        let added = foot("1", "Main Map;850;150", states);
        vec![format!("D/1/{}", added.rsplit('/').next().unwrap())]
    };
    let steps = [
        vec![shift(1, "Main Map", 845, 160)],
        change(["2", "2", "0"]),
        vec![
            "CHAT* Ann fires: <b>9,4</b>".into(),
            "CHAT* Melee Hit/Miss by Bo".into(),
        ],
        change(["1", "2", "3"]),
        vec![shift(2, "Dead", 30, 30)],
    ];
    let opening = [
        foot("1", "Main Map;110;85", ["1", "1", "0"]),
        foot("2", "Main Map;110;85", ["1", "2", "0"]),
    ];
    let file = player.save(
        "turn.vlog",
        vlog::file("Skirmish", 1, &log(&opening, &steps)),
    );
    let found = player.json(&["import", file, "--module", skirmish(&player)]);
    assert_eq!(
        found["vassal"]["players"][1]["symbols"],
        json!({"Hit": 1, "Miss": 1})
    );
    let told = player.ok(&["log"]);
    for line in [
        "Foot moves from 0201 to Ash",
        "flip Foot",
        "hits: one",
        "rolled 8 3",
    ] {
        assert_has(&told, line);
    }
    let state = |id| {
        let piece = player.piece(id, &[]);
        json!([
            piece["at"],
            piece["marks"],
            piece["facing"],
            piece["values"]
        ])
    };
    let end = [
        json!(["Ash", ["flipped"], 180, "2-4"]),
        json!(["Ash (Dead)", ["flipped"], null, "2-4"]),
    ];
    assert_eq!([state("Foot"), state("Foot #2")], end);
    assert_eq!(drawn(&player, "Foot"), [62]);

    player.ok(&[
        "new",
        "game.vmod",
        "--setup",
        file,
        "--as",
        "Ann",
        "--side",
        "Red",
    ]);
    assert_eq!([state("Foot"), state("Foot #2")], end);
    let other = log(&[foot("1", "Atlantic;1;1", ["1", "1", "0"])], &[]);
    let other = player.save("other.vlog", vlog::file("Convoy", 1, &other));
    assert_has(
        &player.fails(1, &["import", other, "--module", "game.vmod"]),
        "of another module",
    );
}

#[test]
fn the_board_replays_dropped_logs_and_serves_no_file_but_a_modules_pictures() {
    let player = Player::new();
    let opening = [foot("1", "Main Map;110;85", ["1", "1", "0"])];
    let steps = [vec![shift(1, "Main Map", 845, 160)]];
    let turn = vlog::file("Skirmish", 1, &log(&opening, &steps));
    let module = std::fs::read(player.path(skirmish(&player))).unwrap();
    let board = Board::of(&player);
    board.upload(&[("../../Turn 1.vlog", &turn), ("game.vmod", &module)]);
    let deed = json!({ "do": "import", "logs": [0], "file": 1 });
    assert_eq!(board.answer(200, "module", &deed)["game"], "Turn-1");
    assert_eq!(player.piece("Foot", &[])["at"], "Ash");

    let table = board.table();
    let (_, rest) = table["ground"]["terrain"]
        .as_str()
        .unwrap()
        .split_once("<image href=\"")
        .unwrap();
    let picture = rest.split('"').next().unwrap();
    let (folder, _) = picture.rsplit_once('/').unwrap();
    assert_eq!(board.get(picture), 200);
    for other in ["contents.json", "../../key", "..%2f..%2fkey"] {
        assert_eq!(board.get(&format!("{folder}/{other}")), 404, "{other}");
    }
    board.upload(&[]);
    assert_has(
        board.answer(400, "module", &deed)["error"]
            .as_str()
            .unwrap(),
        "no longer has",
    );
}
