//! Data as owners edit it, and orders as people mistype them.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals, Strictness};
use adjutant_core::{PerSeat, Seat, Stream, registry};

use super::field::{Game, field, figures, stones_river};

#[test]
fn a_fault_in_the_data_names_its_file_line_and_cause() {
    for (figure, message) in [
        (
            "brigades.csv|1-1-R|boxes|B3 A5",
            "brigades.csv, line 2: `boxes` is `B3 A5`, and should be falling fire levels",
        ),
        (
            "brigades.csv|2-1-R|command|1-Q",
            "brigades.csv, line 3: there is no command `1-Q`",
        ),
        (
            "setup.csv|1-2-R|hex|10.10",
            "setup.csv, line 2: hex 10.10 is not in play",
        ),
        (
            "setup.csv|1-2-R|extends|43.13",
            "setup.csv, line 2: `extends`",
        ),
        (
            "morale.csv|1|shaken|56..62",
            "morale.csv, line 2: `shaken` is `56..62`",
        ),
        (
            "roads.csv|Nashville Pike|hexes|01.04 01.06",
            "roads.csv, line 2: 01.04 and 01.06 do not touch",
        ),
        (
            "fire.csv|2|from_0|lots",
            "fire.csv, line 2: `from_0` is `lots`",
        ),
        (
            "levels.csv|Union Major|needs|the Union lime holds",
            "did you mean `the Union line holds`?",
        ),
    ] {
        let mut scenario = stones_river("6.1");
        figures(&mut scenario, &[figure]);
        let error = registry::start(&scenario).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn files_load_the_same_after_a_spreadsheet_has_saved_them() {
    let original = stones_river("6.3");
    let mut saved = original.clone();
    for (file, text) in original
        .source
        .files()
        .filter(|(file, _)| file.ends_with(".csv"))
    {
        let mut writer = Vec::new();
        let sheet = original.source.sheet(file, &["origin"]).unwrap();
        for row in sheet.rows() {
            let cell = |column: &String| {
                let cell = row.text(column);
                assert!(
                    !cell.starts_with(['=', '+', '@'])
                        && (!cell.starts_with('-') || cell.parse::<i32>().is_ok())
                );
                // A number loses its idle zeros, and takes a decimal comma.
                cell.parse::<f64>().map_or(format!("\"{cell}\""), |number| {
                    number.to_string().replace('.', ",")
                })
            };
            writer.push(
                sheet
                    .columns()
                    .iter()
                    .map(cell)
                    .collect::<Vec<_>>()
                    .join(";"),
            );
        }
        let header = text
            .lines()
            .next()
            .unwrap()
            .replace(',', ";")
            .to_uppercase();
        saved
            .source
            .put(
                file,
                &format!("\u{feff}My copy\r\n{header}\r\n{}", writer.join("\r\n")),
            )
            .unwrap();
    }
    let [a, b] = [original, saved].map(|scenario| Game::new(&scenario));
    assert_eq!(a.view(Eyes::Public), b.view(Eyes::Public));
    assert_eq!(a.sandbox.position.board(), b.sandbox.position.board());
}

#[test]
fn a_corrected_figure_applies_to_a_running_game() {
    let mut scenario = field(&["1-1-R 30.10 e", "J-C-H 30.11 w"]);
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Offensive Fire");
    assert!(
        game.sandbox.position.correctable("brigades.csv", "boxes")
            && !game
                .sandbox
                .position
                .correctable("acceptance.csv", "from_0")
    );
    figures(&mut scenario, &["brigades.csv|J-C-H|boxes|B9 C3"]);
    game.sandbox.position.reload(&scenario).unwrap();
    game.order("fire all");
    game.tells(&["2 points, column 2"]);
}

#[test]
fn damaged_data_is_refused_or_plays_and_never_panics() {
    const CELLS: [&str; 14] = [
        "", "0", "1", "-1", "255", "30", "0.5", "43.10", "99.99", "é", "H-Corps", "Davis", "C1",
        "1..3",
    ];
    let original = stones_river("6.1");
    let files: Vec<(&str, &str)> = original
        .source
        .files()
        .filter(|(file, _)| *file != "map.csv")
        .collect();
    let mut played = 0;
    for seed in 0..60 {
        let mut stream = Stream::what_if(seed, 0);
        let (file, text) = *stream.pick(&files).unwrap();
        let mut lines: Vec<String> = text.lines().map(Into::into).collect();
        let at = stream.below(lines.len() as u32) as usize;
        let separator = if file.ends_with(".csv") { "," } else { " = " };
        let mut cells: Vec<&str> = lines[at].split(separator).collect();
        let cell = stream.below(cells.len() as u32) as usize;
        cells[cell] = stream.pick(&CELLS).unwrap();
        lines[at] = cells.join(separator);
        let mut damaged = original.clone();
        damaged.source.put(file, &lines.join("\n")).unwrap();
        match registry::start(&damaged) {
            Ok(position) => {
                let mut sandbox = Sandbox::new(position, Seals::default());
                sandbox
                    .play_out(PerSeat([Bot::Objectives; 2]), &mut stream, 40)
                    .unwrap();
                played += 1;
            }
            Err(error) => assert!(
                damaged.source.has(&error.file) && !error.cause.is_empty(),
                "seed {seed}: {error}"
            ),
        }
    }
    assert!((6..54).contains(&played), "{played}");
}

#[test]
fn any_words_are_refused_or_make_an_order_that_reads_back_the_same() {
    const VERBS: &str = "move move move move march charge fire aim retreat reform recover send initiative report goal attach withdraw reveal dictate";
    const WORDS: &str = "M-M-H M-M-H, McCown C-Hb 1-2-R/1 M-H H-Corps to to at by ; , : 43.16 43.15 44.16 43.11 99.99 face ne line column \
        unlimber extend gather top force charge detach 2 merge all guns oral attack: é İ / ready join";
    let (verbs, words): (Vec<&str>, Vec<&str>) = (
        VERBS.split(' ').collect(),
        WORDS.split_whitespace().collect(),
    );
    let mut game = Game::new(&stones_river("6.1"));
    let (mut stream, mut legal) = (Stream::what_if(1, 0), 0);
    for phase in [
        "Confederate Set-up",
        "Confederate Command",
        "Confederate Movement",
    ] {
        let sandbox = &game.skip_to(phase).sandbox;
        for _ in 0..1500 {
            let mut text = vec![
                *stream.pick(&verbs).unwrap(),
                words[stream.below(8) as usize],
            ];
            text.extend((0..stream.below(5)).map(|_| *stream.pick(&words).unwrap()));
            // Half of them begin as a sound move, or hardly any would be legal.
            if stream.below(2) == 0 {
                text.splice(..2, ["move M-M-H face w"]);
            }
            if let Ok(draft) = sandbox.position.draft(
                &text.join(" "),
                sandbox.known(Seat::Second),
                Strictness::PrintedOnly,
            ) {
                assert_eq!(sandbox.clone().give(draft), Ok(()), "{text:?}");
                legal += 1;
            }
        }
    }
    assert!(legal > 20, "{legal}");
}
