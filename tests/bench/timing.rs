//! Stopwatch and scales.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::player::Player;

fn median_and_worst<T: Ord + Copy>(mut values: Vec<T>) -> (T, T) {
    values.sort();
    (values[values.len() / 2], values[values.len() - 1])
}

/// What `work` returns is dropped after the watch has stopped.
pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _done = std::hint::black_box(work());
    start.elapsed()
}

pub fn median(runs: usize, once: impl FnMut(usize) -> Duration) -> Duration {
    median_and_worst((0..runs).map(once).collect()).0
}

/// The time and the peak memory in MB of one command.
pub fn cost(player: &Player, args: &[&str]) -> (Duration, u64) {
    let mut peak = 0;
    let took = timed(|| {
        let child = player.command(args).stdout(Stdio::null()).spawn();
        let used = child.unwrap().wait4().unwrap();
        assert!(used.status.success(), "{args:?}");
        peak = used.rusage.maxrss / 1_000_000;
    });
    (took, peak)
}

/// The median time and the greatest memory.
pub fn typical_cost(runs: usize, once: impl Fn() -> (Duration, u64)) -> (Duration, u64) {
    let (times, peaks) = (0..runs).map(|_| once()).unzip();
    (median_and_worst(times).0, median_and_worst(peaks).1)
}

pub fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| bytes_in(&entry.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}

/// Runs the benchmarks that the command line names, or all of them.
pub fn run_chosen(all: &[(&str, fn())]) {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, run) in all {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
