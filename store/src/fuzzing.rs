//! The journal's parser as a function of arbitrary bytes, for a property test and for `tests/fuzz`.

use crate::journal::{self, Mark};
use crate::tables::Tables;
use crate::{Change, LineId, Name};

const GAME: [u8; 32] = [1; 32];

pub fn seeds() -> Vec<Vec<u8>> {
    let events = |line, from, count| Change::Events {
        line: LineId(line),
        from,
        events: vec![vec![7]; count],
        head: [2; 32],
    };
    let branch = |id, parent, base| Change::NewBranch {
        id: LineId(id),
        name: Name::fit("b"),
        parent: LineId(parent),
        base,
    };
    let changes = [
        Change::Create(Name::fit("a")),
        events(0, 0, 70),
        branch(1, 0, 66),
        events(1, 66, 3),
        branch(2, 1, 68),
        events(0, 9, 1),
        Change::DeleteBranch(LineId(1)),
        Change::NoteBranch(LineId(2), "c".into()),
        Change::RenameBranch(LineId(2), Name::fit("d")),
        Change::Letter(vec![3]),
        Change::Desk(vec![4]),
    ];
    let entry = journal::Journal::of("".as_ref(), GAME).entry(Mark::default(), &changes);
    vec![Change::pack(&changes), entry.expect("a small commit").0]
}

/// Reads `bytes` as a journal, and as the body of one entry. Whatever applies must read back whole.
pub fn journal(bytes: &[u8]) {
    assert!(journal::parse(GAME, Mark::default(), bytes).end.offset <= bytes.len() as u64);
    let mut tables = Tables::default();
    if let Some(changes) = Change::unpack(bytes)
        && tables.apply(GAME, &changes, Mark::default()).is_ok()
    {
        let game = tables.existing_game(GAME).expect("it was created");
        let branches = tables.branches(&game).expect("all are there");
        for line in branches.iter().map(|row| row.id).chain([LineId::MAIN]) {
            let line = tables.line(&game, line).expect("no run is missing");
            assert_eq!(line.events().count(), line.len());
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1862),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_garbled_journal_is_read_or_refused(
        mut bytes in proptest::sample::select(seeds()),
        edits in proptest::collection::vec((0..999usize, 0..=255u8), 0..4),
    ) {
        for (place, byte) in edits {
            let place = place % bytes.len();
            bytes[place] = byte;
        }
        journal(&bytes);
    }
}
