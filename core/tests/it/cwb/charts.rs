//! The loss charts, as far as they can be read in the game's text.

use adjutant_core::play::Eyes;

use super::field::{Game, stones_river};

/// Each brigade's morale and first fire level, in the order of the charts.
const FIRST_COLUMN: &str = "D-C-P C AB; M-C-P B AB; S-C-P B AB; V-C-P C AA; A-W-P C AAA;
    A-B-H B AB; H-B-H A AA; P-B-H B AB; Pr-B-H B AA; J-C-H B AA; L-C-H B AA; P-C-H A AB; W-C-H C AB;
    E-M-H B A; M-M-H B AB; R-M-H C A; Jackson A A; B-Cav D B; P-Cav D B; Wh-Cav C AB; W-Cav C AA;
    B-S-P C AA; Ta-S-P C AAB; Tr-S-P B AAB; R-S-P B AAB; Forrest B AA;
    D-Heth C AB; G-Heth C AA; B-Heth C A;
    1-1-R B AB; 2-1-R C AA; 3-1-R B AB; 1-2-R C AAB; 2-2-R C AA; 3-2-R D AA;
    1-3-R A AB; 2-3-R B AA; 3-3-R B AA; 1-1-C B AB; 2-1-C B AB; 3-1-C C AB; 4-1-C C AB;
    1-2-C C A; 2-2-C B AA; 3-2-C C AA; 1-3-C B A; 2-3-C B AAA; 3-3-C B AAB;
    1-1-L B AA; 2-1-L B AA; 3-1-L C AB; 1-2-L C AA; 2-2-L A AB; 3-2-L B AB;
    1-3-L C AB; 2-3-L C A; 3-3-L B AA; 1-1-Cav C A; 2-1-Cav D A; Res-Cav D A; Pioneers C AA";

/// Lines that can be read as far as their wrecked mark.
const TO_THE_MARK: &str = "D-C-P AB:oooo A:oo; V-C-P AA:oo AB:ooooo A:oo; A-B-H AB:oooo A:oooo;
    H-B-H AA:ooo AB:ooooo A:oooo; P-B-H AB:ooo A:oooo; Pr-B-H AA:oooo AB:ooooo A:oo;
    J-C-H AA:oooo AB:ooooo A:o; W-C-H AB:o A:ooooo; R-M-H A:oooo B:o; D-Heth AB:oo A:oooo;
    G-Heth AA:oooo AB:ooooo; B-Heth A:oooo B:o;
    1-1-R AB:oo A:oooo; 2-1-R AA:oo AB:ooooo A:o; 3-1-R AB:oo A:oooo; 1-3-R AB:oooo A:ooooo;
    2-3-R AA:o AB:ooooo A:oo; 3-3-R AA:oo AB:ooooo A:oo; 1-1-C AB:ooooo A:oo; 2-1-C AB:oooo A:ooo;
    3-1-C AB:oooo A:ooo; 1-2-C A:oo B:oo; 2-2-C AA:oo AB:ooooo A:o; 3-2-C AA:ooo AB:ooooo;
    1-3-C A:ooooo B:o; 1-1-L AA:o AB:ooooo A:oo; 2-1-L AA:oo AB:ooooo A:oo; 3-1-L AB:ooooo A:oo;
    1-3-L AB:o A:ooooo; 2-3-L A:oo B:oo; 3-3-L AA:oo AB:ooooo A:oo;
    1-1-Cav A:oooo; 2-1-Cav A:ooo; Res-Cav A:ooo";

/// The whole battle, with every brigade of the variants.
fn charts() -> Vec<Vec<String>> {
    let mut scenario = stones_river("6.5");
    for option in ["2.8a", "2.8b", "3.6a", "3.6b", "3.6c"] {
        scenario.set_option(option, "yes").unwrap();
    }
    Game::new(&scenario).rows(Eyes::Public, "loss chart")
}

fn row<'a>(charts: &'a [Vec<String>], id: &str) -> &'a [String] {
    let named = |row: &&Vec<String>| row[0].split(' ').next() == Some(id);
    charts.iter().find(named).expect(id)
}

#[test]
fn every_legible_morale_and_starting_fire_level_is_the_printed_one() {
    let charts = charts();
    for line in FIRST_COLUMN.split(';').map(str::trim) {
        let (id, printed) = line.split_once(' ').unwrap();
        let row = row(&charts, id);
        let level = row[2].split(':').next().unwrap();
        assert_eq!(format!("{} {level}", row[1]), printed, "{id}");
    }
}

#[test]
fn every_legible_run_of_boxes_ends_at_its_printed_wrecked_mark() {
    let charts = charts();
    for line in TO_THE_MARK.split(';').map(str::trim) {
        let (id, printed) = line.split_once(' ').unwrap();
        assert_eq!(row(&charts, id)[2].split('|').next(), Some(printed), "{id}");
    }
}
