//! The player's private key, in a file of its own that no repair touches.

use std::path::Path;

use crate::error::{Result, StoreError};
use crate::{Home, files};

const FILE: &str = "key";

impl Home {
    /// The private key; `None` if there is none yet. Fails if its file is damaged.
    pub fn key(&self) -> Result<Option<[u8; 32]>> {
        let path = self.dir().join(FILE);
        let Some(text) = files::read_if_present(&path)? else {
            return Ok(None);
        };
        read(&text).map(Some).ok_or(StoreError::DamagedKey(path))
    }

    /// The keys that [`Home::put_key`] has replaced, but for any that is damaged.
    pub fn earlier_keys(&self) -> Result<Vec<[u8; 32]>> {
        let mut keys = Vec::new();
        for path in files::list(self.dir())? {
            if is_earlier_key(&path) {
                keys.extend(files::read_if_present(&path)?.and_then(|text| read(&text)));
            }
        }
        Ok(keys)
    }

    /// An earlier key stays beside the new one, as `key-….old`.
    pub fn put_key(&self, key: &[u8; 32]) -> Result<()> {
        let path = self.dir().join(FILE);
        let text = spell(key) + "\n";
        self.check_writable()?;
        match files::read_if_present(&path)? {
            Some(old) if old == text.as_bytes() => return Ok(()),
            Some(old) => {
                let kept = self.dir().join(format!("{FILE}-{}.old", checksum(&old)));
                files::write_privately(&kept, &old)?;
            }
            None => {}
        }
        files::write_privately(&path, text.as_bytes())
    }
}

/// A player may leave other things that end in `.old` in the home, such as a copy of its database.
fn is_earlier_key(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "old") && path.is_file()
}

fn read(text: &[u8]) -> Option<[u8; 32]> {
    let key = files::from_hex(text.get(..64)?)?;
    (spell(&key).as_bytes() == text.trim_ascii()).then_some(key)
}

/// Any 32 bytes are a key, so without a checksum a damaged one would pass for a stranger's.
fn spell(key: &[u8; 32]) -> String {
    format!("{} {}", hex::encode(key), checksum(key))
}

fn checksum(bytes: &[u8]) -> String {
    hex::encode(&blake3::derive_key("adjutant key file checksum", bytes)[..8])
}
