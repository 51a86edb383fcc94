//! Time and peak memory of `adjutant import` for a long VASSAL log, and for a tenth of it.
//!
//! Run it with `cargo bench --bench vassal_import`.

#[path = "../it/vlog.rs"]
mod vlog;

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

const RUNS: usize = 5;

/// Half the steps move a piece, a quarter change one, and a quarter roll.
fn log(steps: usize) -> String {
    let pieces = steps / 50;
    let opening = (0..pieces).map(|id| vlog::piece(id, &format!("Unit {id}"), "Map;0;0"));
    let state = vlog::traits(&["null"; 20], "Map;7;7".into());
    let step = |step: usize| {
        let (id, face) = (step * 7919 % pieces, step / 4 % 6 + 1);
        match step % 4 {
            0 | 1 => vec![
                vlog::shift(id, "Map", step % 3001, step % 1009),
                format!("CHAT* Unit {id} moves A{} -> B{face} *", step % 60),
            ],
            2 => vec![vlog::join('/', &["D", &id.to_string(), &state, &state])],
            _ => vec![format!(
                "CHAT*** (IFT DR) {face},3 ***   <Player {}>",
                step % 3 % 2
            )],
        }
    };
    vlog::log(
        &opening.collect::<Vec<_>>(),
        &(0..steps).map(step).collect::<Vec<_>>(),
    )
}

/// The median time by the clock and on the processor, and the greatest memory in bytes.
fn measure(file: &std::path::Path) -> (Duration, Duration, u64) {
    let mut runs = [(); RUNS].map(|()| {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_adjutant"));
        command
            .arg("import")
            .arg(file)
            .arg("--home")
            .arg(home.path());
        let started = Instant::now();
        let used = command
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
            .wait4()
            .unwrap();
        assert!(used.status.success());
        let busy = used.rusage.utime + used.rusage.stime;
        (started.elapsed(), busy, used.rusage.maxrss)
    });
    let memory = runs.iter().map(|run| run.2).max().unwrap();
    runs.sort_by_key(|run| run.0);
    let time = runs[RUNS / 2].0;
    runs.sort_by_key(|run| run.1);
    (time, runs[RUNS / 2].1, memory)
}

fn main() {
    // A child's peak memory starts at its parent's, so another process builds the logs.
    if let [_, flag, steps, file] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--write"
    {
        return fs::write(
            file,
            vlog::file("Benchmark", 1, &log(steps.parse().unwrap())),
        )
        .unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.vlog");
    let [tenth, whole] = ["10000", "100000"].map(|steps| {
        let mut builder = Command::new(std::env::current_exe().unwrap());
        assert!(
            builder
                .args(["--write", steps])
                .arg(&file)
                .status()
                .unwrap()
                .success()
        );
        let (time, busy, memory) = measure(&file);
        let memory = memory >> 20;
        println!("{steps:>6} steps: {time:.2?}, {busy:.2?} on the processor, {memory} MB");
        busy
    });
    let ratio = whole.div_duration_f64(tenth);
    println!("ten times the steps take {ratio:.1} times the processor time");
}
