//! Crashes, roll-backs and overwritten bytes: each is healed or noticed, and never misread.

use std::fs;
use std::path::{Path, PathBuf};

use adjutant_store::{Change, Home, Outcome, StoreError};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::model::{GAME, Model, seeded};

/// A home, with the model and a copy of the database after each commit.
struct History {
    dir: TempDir,
    models: Vec<Model>,
}

impl History {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("home");
        let mut model = Model::create(&Home::open(&path).unwrap());
        let mut models = Vec::new();
        for (n, kind) in [9, 0, 4, 9, 1, 3, 9].into_iter().enumerate() {
            let home = Home::open(&path).unwrap();
            home.commit(GAME, &model.step(n, (kind, n, 70, 100)))
                .unwrap();
            copy(&path.join("db"), &dir.path().join(n.to_string()));
            models.push(model.clone());
        }
        Self { dir, models }
    }

    fn home(&self) -> PathBuf {
        self.dir.path().join("home")
    }

    fn journal(&self) -> PathBuf {
        self.home().join("journal").join(hex::encode(GAME))
    }

    fn model(&self, commits_ago: usize) -> &Model {
        self.models.iter().rev().nth(commits_ago).unwrap()
    }

    fn roll_back(&self, commits: usize) {
        fs::remove_dir_all(self.home().join("db")).unwrap();
        let old = self
            .dir
            .path()
            .join((self.models.len() - 1 - commits).to_string());
        copy(&old, &self.home().join("db"));
    }

    fn read(&self) -> Result<Model, StoreError> {
        Model::read(&Home::open(&self.home())?)
    }

    /// Repairs, and checks that the result lasts and takes a further commit.
    fn repair(&self) -> (Outcome, Model) {
        let (home, report) = Home::repair(&self.home()).unwrap();
        let repaired = Model::read(&home).unwrap();
        let mut model = repaired.clone();
        home.commit(GAME, &model.step(99, (9, 0, 0, 3))).unwrap();
        drop(home);
        assert_eq!(self.read().unwrap(), model);
        (report[0].outcome, repaired)
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_crash_between_journal_and_database_heals_itself() {
    let history = History::new();
    history.roll_back(1);
    assert_eq!(&history.read().unwrap(), history.model(0));
}

#[test]
fn a_half_written_entry_is_dropped() {
    for missing in [1, 16, 17, 200] {
        let history = History::new();
        history.roll_back(1);
        edit(&history.journal(), |bytes| {
            bytes.truncate(bytes.len() - missing)
        });
        assert_eq!(&history.read().unwrap(), history.model(1));
        assert_eq!(
            history.repair(),
            (Outcome::FromJournal, history.model(1).clone())
        );
    }
}

#[test]
fn a_roll_back_is_noticed_and_repaired() {
    let history = History::new();
    history.roll_back(2);
    assert!(history.read().unwrap_err().is_damage());
    assert!(
        history.read().unwrap_err().is_damage(),
        "asking twice changes nothing"
    );
    assert_eq!(
        history.repair(),
        (Outcome::FromJournal, history.model(0).clone())
    );
}

#[test]
fn a_database_left_in_a_mess_by_a_kill_is_rebuilt_unasked() {
    let history = History::new();
    fs::write(history.home().join("lock"), [0]).unwrap();
    fs::write(history.home().join("db/db"), b"half written").unwrap();
    assert_eq!(&history.read().unwrap(), history.model(0));
}

#[test]
fn a_lost_journal_is_written_again_from_the_database() {
    let history = History::new();
    fs::remove_file(history.journal()).unwrap();
    assert!(history.read().unwrap_err().is_damage());
    assert_eq!(
        history.repair(),
        (Outcome::FromDatabase, history.model(0).clone())
    );
    fs::remove_dir_all(history.home().join("db")).unwrap();
    assert_eq!(history.repair().0, Outcome::FromJournal);
}

#[test]
fn with_both_damaged_the_sound_entries_come_back_and_the_loss_is_reported() {
    let history = History::new();
    fs::remove_dir_all(history.home().join("db")).unwrap();
    edit(&history.journal(), |bytes| *bytes.last_mut().unwrap() ^= 1);
    assert!(history.read().unwrap_err().is_damage());
    assert_eq!(
        history.repair(),
        (Outcome::Partial, history.model(1).clone())
    );
}

#[test]
fn a_home_of_a_later_format_is_left_alone() {
    let history = History::new();
    fs::write(history.home().join("format"), "adjutant home 3\n").unwrap();
    for error in [
        Home::open(&history.home()).err(),
        Home::repair(&history.home()).err(),
    ] {
        assert!(matches!(
            error,
            Some(StoreError::TooNew { found: 3, known: 2 })
        ));
    }
}

#[test]
fn threads_take_turns() {
    let history = History::new();
    std::thread::scope(|scope| {
        for n in 0..16 {
            let path = history.home();
            scope.spawn(move || {
                Home::open(&path)
                    .unwrap()
                    .commit(GAME, &[Change::Letter(vec![n])])
                    .unwrap()
            });
        }
    });
    let mut letters = Home::open(&history.home())
        .unwrap()
        .letters(GAME)
        .unwrap()
        .split_off(1)
        .concat();
    letters.sort();
    assert_eq!(letters, Vec::from_iter(0..16));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_overwritten_database_is_never_misread(
        file: prop::sample::Index,
        place: prop::sample::Index,
        noise in prop::collection::vec(any::<u8>(), 1..300),
    ) {
        let history = History::new();
        let mut files: Vec<_> = fs::read_dir(history.home().join("db")).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.retain(|path| path.is_file());
        files.sort();
        edit(file.get::<PathBuf>(&files), |bytes| {
            // Most of a segment is padding.
            let used = bytes.iter().rposition(|&byte| byte > 1).unwrap();
            bytes[place.index(used)..].iter_mut().zip(&noise).for_each(|(byte, noise)| *byte = *noise);
        });
        match history.read() {
            Ok(model) => prop_assert_eq!(&model, history.model(0)),
            Err(error) => prop_assert!(error.is_damage(), "{}", error),
        }
        prop_assert_eq!(history.repair(), (Outcome::FromJournal, history.model(0).clone()));
    }

    #[test]
    fn any_changed_byte_of_the_journal_is_found_and_mended(place: prop::sample::Index, flip in 1..=255u8) {
        let history = History::new();
        edit(&history.journal(), |bytes| *place.get_mut(bytes) ^= flip);
        let checked = Home::open(&history.home()).and_then(|home| home.check_journal(GAME));
        prop_assert!(checked.unwrap_err().is_damage());
        prop_assert_eq!(history.repair(), (Outcome::FromDatabase, history.model(0).clone()));
    }
}
