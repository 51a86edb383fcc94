//! One progress bar for long work, on standard error and only if that is a terminal.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);

struct Task {
    name: &'static str,
    began: Instant,
    bar: Option<ProgressBar>,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn current() -> MutexGuard<'static, Option<Task>> {
    static CURRENT: Mutex<Option<Task>> = Mutex::new(None);
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bar goes when `done` reaches `total`.
pub fn show(name: &'static str, done: usize, total: usize) {
    let mut current = current();
    current.take_if(|task| task.name != name || done >= total);
    if done >= total {
        return;
    }
    let task = current.get_or_insert_with(|| Task {
        name,
        began: Instant::now(),
        bar: None,
    });
    if task.began.elapsed() < DELAY {
        return;
    }
    let bar = task.bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
        let bar = ProgressBar::new(total as u64).with_message(name);
        bar.with_style(style.expect("the template is sound"))
    });
    bar.set_position(done as u64);
}

/// For work that stopped short.
pub fn clear() {
    current().take();
}
