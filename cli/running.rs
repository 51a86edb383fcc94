//! How a second start finds the board that already runs on a home.
//!
//! That board holds a lock on `board/running`, which the system drops however the process ends. So
//! an address that is left behind is never taken for a live one, whoever has its port by now.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

use adjutant_store::create_private_dir;

const FOLDER: &str = "board";

pub enum Board {
    At(String),
    /// None runs, and any other start waits until this is announced or dropped.
    Absent(Claim),
}

pub struct Claim {
    running: File,
    address: File,
}

/// `None` where nothing can be noted, as in a read-only home.
pub fn find(home: &Path) -> Option<Board> {
    let folder = home.join(FOLDER);
    // The address can sign the player's moves.
    create_private_dir(&folder).ok()?;
    let open = |name| {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        options.open(folder.join(name)).ok()
    };
    let mut address = open("address")?;
    address.lock().ok()?;
    let running = open("running")?;
    match running.try_lock() {
        Ok(()) => Some(Board::Absent(Claim { running, address })),
        Err(TryLockError::WouldBlock) => {
            let mut url = String::new();
            address.read_to_string(&mut url).ok()?;
            url.starts_with("http://127.0.0.1:")
                .then_some(Board::At(url))
        }
        Err(TryLockError::Error(_)) => None,
    }
}

impl Claim {
    /// Other starts find this address for as long as the returned file is kept.
    pub fn announce(mut self, url: &str) -> io::Result<File> {
        self.address.set_len(0)?;
        self.address.write_all(url.as_bytes())?;
        Ok(self.running)
    }
}
