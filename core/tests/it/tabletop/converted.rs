//! Other rule sets' scenarios, opened on the tabletop.

use adjutant_core::play::{Eyes, Seals};
use adjutant_core::registry;

use crate::table::SCENARIOS;

#[test]
fn a_converted_scenario_keeps_its_board_pieces_and_turns() {
    let nothing = Seals::default();
    let public = nothing.seen_by(Eyes::Public);
    for scenario in SCENARIOS.iter() {
        let own = registry::start(scenario).unwrap();
        let plain = registry::start(&registry::on_tabletop(scenario).unwrap()).unwrap();
        let id = &scenario.header.id;
        assert!(plain.board() == own.board(), "{id}");
        assert_eq!(plain.turn_label(), own.turn_label(), "{id}");
        let (pieces, copies) = (own.view(public).pieces, plain.view(public).pieces);
        assert!(copies.len() >= pieces.len(), "{id}");
        for (piece, copy) in pieces.into_iter().zip(copies) {
            assert_eq!(
                (copy.id, copy.side, copy.values.as_str()),
                (piece.id, piece.side, piece.values.trim()),
                "{id}"
            );
            match piece.centre {
                Some(_) => assert!(copy.at.is_some(), "{id}"),
                None => assert_eq!(copy.at, piece.at, "{id}"),
            }
        }
    }
}
