//! The search bot. Its strength is measured by the `foresight` benchmark.

use adjutant_core::Stream;
use adjutant_core::foresight::Automaton;
use adjutant_core::play::{Pending, Sandbox};

use super::positions;

#[test]
fn the_search_gives_a_legal_order_and_never_sees_the_other_sides_secrets() {
    for id in [
        "shiloh-16.2",
        "stones-river-6.1",
        "picketts-charge",
        "bloody-april",
        "guns-of-gettysburg",
    ] {
        let decisions = positions(id, 0).filter_map(|real| match real.position.pending() {
            Pending::Decide(seat) if real.position.forced().is_none() => Some((seat, real)),
            _ => None,
        });
        let decisions: Vec<_> = decisions.skip(5).step_by(9).take(2).collect();
        assert_eq!(decisions.len(), 2, "{id}");
        for (seat, mut real) in decisions {
            let choose = |world: &Sandbox| {
                let (search, stream) =
                    (Automaton::Search { budget: 5 }, &mut Stream::what_if(1, 0));
                let draft = search.choose(&*world.position, seat, world.known(seat), stream);
                draft.unwrap()
            };
            let guesses = &mut Stream::what_if(2, 0);
            let other = Sandbox::guessed(&*real.position, real.known(seat), guesses);
            let draft = choose(&real);
            assert_eq!(choose(&other), draft, "{id}");
            real.give(draft).unwrap();
        }
    }
}
