//! Stopwatch and scales.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

pub fn median_and_worst<T: Ord + Copy>(mut values: Vec<T>) -> (T, T) {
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
