//! Writes the folder of a new release, as `tests/frozen/README.md` says.

mod files;
mod games;
mod homes;

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{FROZEN, Release};
use crate::player::{Player, copy_folder};

impl Release {
    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn write_home(&self, name: &str, player: &Player) {
        copy_folder(&player.path("home"), &self.folder.join(name));
    }
}

#[test]
#[ignore = "run once for each release"]
fn freeze() {
    let folder = Path::new(FROZEN).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a release is frozen once: raise the version");
    let digests = json!({});
    let mut release = Release { folder, digests };
    release.keep_homes();
    release.keep_files();
    release.keep_games();
    release.write("digests.json", format!("{:#}\n", release.digests));
}
