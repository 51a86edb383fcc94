//! Commits, lines and branches.

use adjutant_store::{Change, Home, LineId, StoreError};
use proptest::prelude::*;

use crate::model::{GAME, Model, name, seeded, steps};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_line_reads_as_if_it_were_a_whole_copy(steps in steps(60), batch in 1..4usize) {
        let dir = tempfile::tempdir().unwrap();
        let home = Home::open(dir.path()).unwrap();
        let mut model = Model::create(&home);
        let steps: Vec<_> = steps.into_iter().enumerate().collect();
        for steps in steps.chunks(batch) {
            let changes: Vec<_> = steps.iter().flat_map(|&(n, step)| model.step(n, step)).collect();
            home.commit(GAME, &changes).unwrap();
            prop_assert_eq!(&Model::read(&home).unwrap(), &model);
        }
        drop(home);
        prop_assert_eq!(&Model::read(&Home::open(dir.path()).unwrap()).unwrap(), &model);
        prop_assert_eq!(&Model::read(&Home::repair(dir.path()).unwrap().0).unwrap(), &model);
    }
}

#[test]
fn a_commit_with_one_bad_change_makes_none() {
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(dir.path()).unwrap();
    let model = Model::create(&home);
    let changes = [Change::Letter(vec![1]), Change::DeleteBranch(LineId(5))];
    assert!(matches!(
        home.commit(GAME, &changes),
        Err(StoreError::Invalid(_))
    ));
    assert_eq!(Model::read(&home).unwrap(), model);
    drop(home);
    assert_eq!(
        Model::read(&Home::repair(dir.path()).unwrap().0).unwrap(),
        model
    );
}

#[test]
fn names_clash_whatever_their_letter_case() {
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(dir.path()).unwrap();
    Model::create(&home);
    let branch = |id, text| Change::NewBranch {
        id: LineId(id),
        name: name(text),
        parent: LineId::MAIN,
        base: 0,
    };
    home.commit(GAME, &[branch(1, "Éclair")]).unwrap();
    for (game, change) in [
        ([8; 32], Change::Create(name("SHILOH"))),
        (GAME, branch(2, "éCLAIR")),
        (GAME, branch(2, "Main")),
    ] {
        assert!(matches!(
            home.commit(game, &[change]),
            Err(StoreError::NameTaken(_))
        ));
    }
    assert_eq!(home.games().unwrap(), [(GAME, name("shiloh"))]);
}
