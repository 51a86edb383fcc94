//! An owner of the box replaces our figures.

use std::fs;

use crate::player::{Pair, Player, assert_has};

/// Exports a scenario as `mine`, and rewrites each file.
fn edited(player: &Player, rewrite: impl Fn(&str, String) -> Vec<u8>) -> String {
    player.ok(&["scenario", "export", "shiloh-16.2", "-o", "mine"]);
    for entry in fs::read_dir(player.path("mine"))
        .unwrap()
        .map(Result::unwrap)
    {
        let text = fs::read_to_string(entry.path()).unwrap();
        fs::write(
            entry.path(),
            rewrite(entry.file_name().to_str().unwrap(), text),
        )
        .unwrap();
    }
    player.path("mine").to_str().unwrap().into()
}

fn munch_with(strength: &'static str) -> impl Fn(&str, String) -> Vec<u8> {
    move |_, text| {
        text.replace(
            "union,artillery,R,6,3,3,2,,stand-in; weapon printed; sp derived",
            &format!("union,artillery,R,{strength},3,3,2,,printed"),
        )
        .into()
    }
}

#[test]
fn a_changed_strength_changes_the_column_and_the_opponent_is_told() {
    let (alice, bob) = (Player::new(), Player::new());
    let folder = edited(&alice, munch_with("5"));
    alice.ok(&[
        "new", &folder, "--as", "Alice", "--side", "union", "--dice", "table",
    ]);
    let told = bob.ok(&["receive", bob.save("in.adj", alice.send()), "--as", "Bob"]);
    for output in [told, bob.ok(&["status"]), bob.ok(&["verify"])] {
        assert_has(&output, "units.csv: sp of Munch is 5, not 6");
    }
    bob.order("key Rally!");
    bob.send_to(&alice);
    // Column 5, and two left for woods.
    assert_has(&alice.order("fire Munch at 3018"), "on column 3");
}

#[test]
fn a_fault_is_named_by_file_line_and_cause() {
    let player = Player::new();
    let folder = edited(&player, munch_with("six"));
    let units = fs::read_to_string(player.path("mine/units.csv")).unwrap();
    let line = 1 + units
        .lines()
        .position(|line| line.starts_with("Munch,"))
        .unwrap();
    for args in [
        &["scenario", "check", &folder][..],
        &["new", &folder, "--solo"],
    ] {
        assert_has(
            &player.fails(1, args),
            &format!("units.csv, line {line}: `sp` is `six`, and should be a whole number"),
        );
    }
    assert_has(
        &player.fails(1, &["scenario", "export", "shiloh-16.2", "-o", "mine"]),
        "no edits are lost",
    );
}

/// Semicolons, a title row, capitals in the header, empty rows, Windows line ends, and UTF-16.
fn as_a_spreadsheet_saves(name: &str, text: String) -> Vec<u8> {
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    if name.ends_with(".csv") {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(b';')
            .flexible(true)
            .from_writer(b"Shiloh, my copy;;\n;;\n".to_vec());
        for (at, row) in csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(text.as_bytes())
            .records()
            .enumerate()
        {
            writer
                .write_record(row.unwrap().iter().map(|cell| {
                    if at == 0 {
                        cell.to_uppercase()
                    } else {
                        cell.into()
                    }
                }))
                .unwrap();
        }
        text = String::from_utf8(writer.into_inner().unwrap()).unwrap() + ";;\n\n";
    }
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn files_as_a_spreadsheet_saves_them_give_the_same_game() {
    let (clean, saved) = (Player::new(), Player::new());
    let folder = edited(&saved, as_a_spreadsheet_saves);
    let [a, b] = [(&clean, "shiloh-16.2"), (&saved, folder.as_str())].map(|(player, scenario)| {
        player.ok(&["new", scenario, "--solo"]);
        player.json(&["auto", "--seed", "1"])
    });
    assert_eq!((&a["state"], &a["result"]), (&b["state"], &b["result"]));
    assert_eq!(b["differences"], serde_json::json!([]));
}

#[test]
fn no_cell_that_we_write_runs_as_a_formula() {
    let player = Player::new();
    for listing in player.json(&["scenarios"])["scenarios"].as_array().unwrap() {
        let id = listing["id"].as_str().unwrap();
        player.ok(&["scenario", "export", id, "-o", id]);
        let files = fs::read_dir(player.path(id))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        for path in files.filter(|path| path.extension().unwrap() == "csv") {
            for row in csv::ReaderBuilder::new()
                .has_headers(false)
                .from_path(&path)
                .unwrap()
                .records()
                .map(Result::unwrap)
            {
                let is_formula = |cell: &&str| {
                    cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err()
                };
                assert_eq!(row.iter().find(is_formula), None, "{path:?}");
            }
        }
    }
}

#[test]
fn force_overrides_only_a_stand_in_and_the_opponent_sees_it() {
    let pair = Pair::invited(&["shiloh-16.2", "--dice", "table"]);
    let Pair { alice, bob } = &pair;
    bob.order("key Rally!");
    bob.send_to(alice);
    assert_has(
        &alice.fails(1, &["do", "--force", "fire Gage at 2719"]),
        "(rule: ",
    );
    // Only the stand-in map's woods lie between them.
    assert_has(&alice.fails(1, &["do", "fire Munch at 2724"]), "do --force");
    alice.ok(&["do", "--force", "fire Munch at 2724"]);
    assert_has(&alice.send_to(bob), "forced through, against a stand-in");
}
