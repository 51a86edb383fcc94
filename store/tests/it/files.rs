//! What lies beside the database: the key, the archive, and names fit for files.

use std::fs;

use adjutant_store::{Home, Name, NameError, StoreError, write_durably, write_new, write_streamed};
use proptest::prelude::*;

use crate::model::{GAME, seeded};

#[test]
fn a_new_key_keeps_the_old_one() {
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(dir.path()).unwrap();
    assert_eq!(home.key().unwrap(), None);
    home.put_key(&[1; 32]).unwrap();
    home.put_key(&[2; 32]).unwrap();
    assert_eq!(home.key().unwrap(), Some([2; 32]));
    let mut paths = fs::read_dir(dir.path())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let old = paths.find(|path| path.extension().is_some_and(|end| end == "old"));
    fs::rename(old.unwrap(), dir.path().join("key")).unwrap();
    assert_eq!(home.key().unwrap(), Some([1; 32]));
}

#[test]
fn a_folder_that_ends_in_old_is_not_read_as_a_key() {
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(dir.path()).unwrap();
    home.put_key(&[1; 32]).unwrap();
    home.put_key(&[2; 32]).unwrap();
    fs::create_dir(dir.path().join("db.old")).unwrap();
    assert_eq!(home.earlier_keys().unwrap(), [[1; 32]]);
}

#[test]
fn a_changed_key_is_not_taken_for_another() {
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(dir.path()).unwrap();
    home.put_key(&[1; 32]).unwrap();
    let path = dir.path().join("key");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replacen("01", "03", 1),
    )
    .unwrap();
    assert!(matches!(home.key(), Err(StoreError::DamagedKey(_))));
}

#[cfg(unix)]
#[test]
fn the_key_and_a_new_home_are_the_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(&dir.path().join("home")).unwrap();
    home.put_key(&[1; 32]).unwrap();
    for path in [home.dir(), &home.dir().join("key")] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[cfg(unix)]
#[test]
fn a_write_goes_through_a_link() {
    let dir = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| dir.path().join(name));
    write_durably(&file, b"old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_durably(&link, b"new").unwrap();
    assert_eq!(fs::read(file).unwrap(), b"new");
}

#[test]
fn a_write_to_a_missing_folder_names_the_file() {
    let dir = tempfile::tempdir().unwrap();
    let error = write_durably(&dir.path().join("missing/turn.adj"), b"move").unwrap_err();
    assert!(error.to_string().contains("turn.adj"), "{error}");
    assert!(!error.to_string().contains(".adjutant-"), "{error}");
}

#[test]
fn a_write_that_is_refused_leaves_the_old_file_and_no_other() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("key.txt");
    write_new(&path, b"old").unwrap();
    write_new(&path, b"new").unwrap_err();
    let half = |file: &mut fs::File| {
        std::io::Write::write_all(file, b"ne")?;
        Err(std::io::ErrorKind::StorageFull.into())
    };
    write_streamed(&path, half).unwrap_err();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
}

/// Holds a file for a moment as a virus scanner does: others may read it, and nothing else.
#[cfg(windows)]
fn scan(path: &std::path::Path) {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let mut options = fs::File::options();
    let held = options
        .read(true)
        .share_mode(SHARE_READ)
        .open(path)
        .unwrap();
    assert!(fs::File::options().write(true).open(path).is_err());
    assert!(fs::rename(path, path.with_extension("moved")).is_err());
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        drop(held);
    });
}

#[cfg(windows)]
#[test]
fn a_write_waits_for_a_virus_scanner() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("turn.adj");
    write_durably(&path, b"old").unwrap();
    scan(&path);
    write_durably(&path, b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");

    crate::model::Model::create(&Home::open(dir.path()).unwrap());
    scan(&dir.path().join("lock"));
    let home = Home::open(dir.path()).unwrap();
    let journal = dir.path().join("journal").join(hex::encode(GAME));
    scan(&journal);
    let change = adjutant_store::Change::Desk(vec![7]);
    home.commit(GAME, &[change]).unwrap();
    assert_eq!(home.desk(GAME).unwrap(), [7]);
    scan(&journal);
    home.replace(GAME, &[]).unwrap();
    assert!(!journal.exists());
}

#[test]
fn the_archive_keeps_each_file_once_and_in_order() {
    let dir = tempfile::tempdir().unwrap();
    let home = Home::open(dir.path()).unwrap();
    for text in ["c", "a", "c", "b", "a"] {
        home.archive(GAME, text).unwrap();
    }
    let kept = home.archived(GAME).unwrap().into_iter();
    assert_eq!(
        kept.map(|path| fs::read_to_string(path).unwrap())
            .collect::<String>(),
        "cab"
    );
    assert_eq!(home.archived_games().unwrap(), [GAME]);
}

#[test]
fn names_that_would_leave_a_folder_or_trouble_windows_are_refused() {
    for (text, error) in [
        ("", NameError::Start),
        ("..", NameError::Start),
        ("../x", NameError::Character('/')),
        ("a\\b", NameError::Character('\\')),
        ("c:", NameError::Character(':')),
        ("a@1", NameError::Character('@')),
        ("a\u{1b}[2J", NameError::Character('\u{1b}')),
        ("shiloh.", NameError::End),
        ("Nul", NameError::Device),
        ("com1.game", NameError::Device),
        ("LPT²", NameError::Device),
        (&"x".repeat(49), NameError::TooLong),
    ] {
        assert_eq!(text.parse::<Name>().unwrap_err(), error, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_fits_to_a_valid_name(text in "(?s).{0,80}|(con|AUX|com3)[ ./-]{0,2}.{0,40}") {
        let name = Name::fit(&text);
        prop_assert_eq!(name.as_str().parse::<Name>(), Ok(name.clone()));
        let numbered = format!("{name}-1000").parse::<Name>();
        prop_assert!(numbered.is_ok());
    }
}
