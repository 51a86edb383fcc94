//! The mail that the board carries while it runs, and how an open page hears of it.

use std::sync::atomic::{AtomicI64, Ordering};

use serde::{Deserialize, Serialize};

use crate::app::post::{Office, Postman};
use crate::app::preferences::Preferences;
use crate::app::{App, now};
use crate::system;

/// A page that has not asked for so many seconds is closed or asleep.
const AWAKE: i64 = 3;

/// When a page that can show notifications last asked.
static LAST_NOTIFIER: AtomicI64 = AtomicI64::new(0);

#[derive(Deserialize)]
pub struct Asking {
    notifies: bool,
}

#[derive(Serialize)]
pub struct Pulse {
    issue: u64,
    called: u64,
    calls: Vec<String>,
}

/// Takes no lock, so a page may ask all the time.
pub fn answer(app: &App, asking: Asking) -> Pulse {
    if asking.notifies {
        LAST_NOTIFIER.store(now(), Ordering::Relaxed);
    }
    let bulletin = Office::of(&app.dir).bulletin();
    Pulse {
        issue: bulletin.issue,
        called: bulletin.called,
        calls: bulletin.calls,
    }
}

/// Never returns. Without an account it waits for one.
pub fn carry_mail(app: &App, port: u16) {
    let mut postman = Postman::new(app);
    loop {
        Preferences::update(&app.dir, |it| it.port = Some(port));
        let calls = postman.round().calls;
        if now() - LAST_NOTIFIER.load(Ordering::Relaxed) > AWAKE {
            calls.iter().for_each(|call| system::notify(call));
        }
        postman.wait(None);
    }
}
