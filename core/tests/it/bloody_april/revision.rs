//! What sets revision 2 apart from revision 1.

use super::ground::Ground;

#[test]
fn the_digest_of_revision_two_has_facts_that_revision_one_leaves_out() {
    let digest = |revision| {
        let ground = Ground::new().revision(revision).rebel("Foot", "A1006", "");
        ground.table().sandbox.position.digest()
    };
    assert_ne!(digest(1), digest(2));
}

#[test]
fn revision_one_has_none_of_the_new_options() {
    let ground = Ground::new().revision(1).asleep();
    let mut table = ground
        .option("alert-rules", "original")
        .option("weapons-exchange", "on")
        .yankee("Sleeper", "A1015", "")
        .rebel("Foot", "A1006", "")
        .table();
    assert!(!table.is("Sleeper", "column"));
    table.refuses("exchange Foot", "25.2");
}
