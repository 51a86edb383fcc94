//! The peers: boardgame.io, which needs Node and npm, and git.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::timing::{median, timed};

const BOARDGAME_IO: &str = "boardgame.io@0.50.2";

fn output(command: &mut Command) -> String {
    let ran = command.stderr(Stdio::inherit()).output();
    let ran = ran.unwrap_or_else(|error| panic!("{command:?} does not start: {error}"));
    assert!(ran.status.success(), "{command:?}");
    String::from_utf8(ran.stdout).unwrap()
}

/// How long its reducer takes over the actions, and where it leaves the pieces.
pub fn boardgame_io(actions: &[String]) -> (Duration, Value) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("boardgame");
    let quiet = ["--no-audit", "--no-fund", "--ignore-scripts", "--silent"];
    let mut npm = Command::new("npm");
    output(
        npm.args(["install", BOARDGAME_IO])
            .args(quiet)
            .arg("--prefix")
            .arg(&folder),
    );
    let file = folder.join("actions.txt");
    fs::write(&file, actions.join("\n")).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench/peers/boardgame.mjs");
    let mut node = Command::new("node");
    node.args([script, folder, file])
        .env("NODE_ENV", "production");
    let mut report = Value::Null;
    let took = median(3, |_| {
        report = serde_json::from_str(&output(&mut node)).unwrap();
        assert_eq!(report["applied"], actions.len());
        Duration::from_secs_f64(report["seconds"].as_f64().unwrap())
    });
    (took, report["pieces"].take())
}

/// How long `git fsck` takes over one packed line of commits with these messages and no files.
pub fn git_fsck(messages: impl Iterator<Item = String>) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let git = |args: &[&str]| {
        let mut git = Command::new("git");
        git.args(args).current_dir(&folder);
        git
    };
    let mut stream = String::new();
    for message in messages {
        let (head, length) = (
            "commit refs/heads/main\ncommitter A <a> 0 +0000",
            message.len(),
        );
        writeln!(stream, "{head}\ndata {length}\n{message}").unwrap();
    }
    let file = folder.path().join("stream");
    fs::write(&file, stream).unwrap();
    output(&mut git(&["init", "--quiet", "--initial-branch=main"]));
    output(git(&["fast-import", "--quiet"]).stdin(File::open(file).unwrap()));
    median(5, |_| {
        timed(|| output(&mut git(&["fsck", "--no-progress"])))
    })
}
