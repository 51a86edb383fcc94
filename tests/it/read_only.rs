//! A home that cannot be written, such as a backup on a disc.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::player::{Pair, Player, Ran, assert_has, files_under};

/// A copy of a player's home, as on a disc.
struct Disc(Player);

impl Disc {
    fn of(player: Player) -> Disc {
        set_read_only(&player.path("home"), true);
        Disc(player)
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        // On Windows a read-only folder still takes new files, so only the games are compared.
        let part = if cfg!(windows) {
            "home/journal"
        } else {
            "home"
        };
        let files = files_under(&self.0.path(part)).into_iter();
        files
            .map(|it| (it.clone(), fs::read(it).unwrap()))
            .collect()
    }

    fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    #[cfg(not(unix))]
    fn command(&self, args: &[&str]) -> Command {
        self.0.command(args)
    }

    /// Nothing is read-only to root, so another user then runs a copy that they can reach.
    #[cfg(unix)]
    fn command(&self, args: &[&str]) -> Command {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;
        let (folder, program) = (self.0.folder.path(), self.0.path("adjutant"));
        if folder.metadata().unwrap().uid() != 0 {
            return self.0.command(args);
        }
        if !program.exists() {
            // A file that this process writes might still be open in a child of another test.
            let mut copy = Command::new("cp");
            let copy = copy.arg(env!("CARGO_BIN_EXE_adjutant")).arg(&program);
            assert!(copy.status().unwrap().success());
            for path in [folder, &program] {
                fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
            }
        }
        let mut command = Command::new(program);
        command.args(["--home", "home"]).args(args);
        command.current_dir(folder).uid(NOBODY);
        command
    }
}

impl Drop for Disc {
    fn drop(&mut self) {
        set_read_only(&self.0.path("home"), false);
    }
}

fn set_read_only(path: &Path, read_only: bool) {
    for entry in fs::read_dir(path).into_iter().flatten() {
        set_read_only(&entry.unwrap().path(), read_only);
    }
    let mut permissions = path.metadata().unwrap().permissions();
    #[cfg(unix)]
    std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, 0o555);
    permissions.set_readonly(read_only);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_read_only_home_reads_as_before_and_refuses_changes() {
    let Pair { alice, .. } = Pair::joined(&["blank", "--dice", "trust"]);
    alice.orders(&["place Guns 0101", "roll 2d6 attack"]);
    alice.ok(&["new", "blank", "--solo", "--name", "other"]);
    let disc = Disc::of(alice.backup());
    let before = disc.contents();
    for line in [
        "status",
        "games",
        "--game blank status --json",
        "--game blank log",
        "--game blank show",
        "--game blank audit",
        "--game blank verify",
        "--game blank export -o - --format csv",
        "key export",
    ] {
        let args: Vec<&str> = line.split(' ').collect();
        let ran = disc.run(&args);
        assert_eq!((ran.code, ran.err), (0, String::new()), "{line}");
        assert_eq!(ran.out, alice.ok(&args), "{line}");
    }
    for args in [
        &["do", "place Horse 0202"][..],
        &["new", "blank", "--solo"],
        &["game", "delete", "--yes"],
        &["repair"],
    ] {
        let ran = disc.run(args);
        assert_eq!(ran.code, 1, "{args:?}");
        assert_has(&ran.err, "it is read-only");
    }
    assert!(disc.contents() == before);
}

#[test]
fn a_read_only_home_does_not_pass_off_a_damaged_journal_as_the_game() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    player.order("place Guns 0101");
    let journal = files_under(&player.path("home/journal")).remove(0);
    let mut bytes = fs::read(&journal).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(journal, bytes).unwrap();
    let ran = Disc::of(player).run(&["status"]);
    assert_eq!(ran.code, 3, "{}", ran.out);
    assert_has(&ran.err, "cut short or changed");
}
