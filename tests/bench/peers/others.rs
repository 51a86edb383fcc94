//! The peers: boardgame.io, which needs Node and npm, git, and the bare cryptography of a record.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use adjutant_core::record::{Event, Hash, PrivateKey, Wire};
use serde_json::Value;
use vrf_rfc9381::ec::edwards25519::EdVrfProof;
use vrf_rfc9381::ec::edwards25519::tai::{
    EdVrfEdwards25519TaiPublicKey as VrfPublicKey, EdVrfEdwards25519TaiSecretKey as VrfSecretKey,
};
use vrf_rfc9381::{Proof, Prover, Verifier};

use crate::timing::timed;

const BOARDGAME_IO: &str = "boardgame.io@0.50.2";

fn output(command: &mut Command) -> String {
    let ran = command.stderr(Stdio::inherit()).output();
    let ran = ran.unwrap_or_else(|error| panic!("{command:?} does not start: {error}"));
    assert!(ran.status.success(), "{command:?}");
    String::from_utf8(ran.stdout).unwrap()
}

/// Installs it. Each call of the result runs its reducer over the actions, and gives how long that
/// took and where it left the pieces.
pub fn boardgame_io(actions: &[String]) -> impl FnMut() -> (Duration, Value) {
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
    move || {
        let mut report: Value = serde_json::from_str(&output(&mut node)).unwrap();
        assert_eq!(report["applied"], actions.len());
        let took = Duration::from_secs_f64(report["seconds"].as_f64().unwrap());
        (took, report["pieces"].take())
    }
}

/// How long one core takes to hash these events, and to check as many signatures and proofs of links
/// as they hold, with nothing decoded and no rule applied.
pub fn bare_checks(events: &[Event]) -> impl Fn() -> Duration {
    let count = |is: fn(&Event) -> bool| events.iter().filter(|event| is(event)).count();
    let statements = |count: usize| (0..count).map(|n| Hash::ROOT.then(&n.to_le_bytes()));
    let signer = PrivateKey::from_bytes(&[7; 32]);
    let signed = statements(count(|event| matches!(event, Event::Sign(_))));
    let signed: Vec<_> = signed.map(|it| (it, signer.sign(it))).collect();
    let keeper = VrfSecretKey::from_slice(&[7; 32]).unwrap();
    let proved = statements(count(|event| matches!(event, Event::ProvedAnswer { .. })));
    let proved = proved.map(|it| (it, keeper.prove(&it.0).unwrap().encode_to_pi()));
    let proved: Vec<_> = proved.collect();
    let encoded: Vec<Vec<u8>> = events.iter().map(Wire::to_bytes).collect();
    // The same 32 bytes give the same public key for both uses.
    let key = signer.public();
    let link_key = VrfPublicKey::from_slice(&key.0).unwrap();
    move || {
        timed(|| {
            assert!(
                signed
                    .iter()
                    .all(|(it, signature)| key.signed(*it, signature))
            );
            for (it, proof) in &proved {
                let proof = EdVrfProof::decode_pi(proof).unwrap();
                link_key.verify(&it.0, proof).unwrap();
            }
            let link = |head, event: &Vec<u8>| blake3::keyed_hash(&head, event).into();
            encoded.iter().fold([0; 32], link)
        })
    }
}

/// Makes one packed line of commits with these messages and no files. Each call of the result gives
/// how long `git fsck` takes over it.
pub fn git_fsck(messages: impl Iterator<Item = String>) -> impl Fn() -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stream");
    let git = move |args: &[&str]| {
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
    fs::write(&file, stream).unwrap();
    output(&mut git(&["init", "--quiet", "--initial-branch=main"]));
    output(git(&["fast-import", "--quiet"]).stdin(File::open(file).unwrap()));
    move || timed(|| output(&mut git(&["fsck", "--no-progress"])))
}
