//! What sets revision 2 apart from revision 1.

use super::field::duel;

#[test]
fn the_digest_of_revision_two_has_facts_that_revision_one_leaves_out() {
    let digest = |revision| duel().revision(revision).start().sandbox.position.digest();
    assert_ne!(digest(1), digest(2));
}
