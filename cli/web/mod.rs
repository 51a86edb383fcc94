//! The board in a browser: a server for one player, and a page that stands alone. Both use the
//! modules in `pages/`, and know a game only by its `Board`, `View` and `Menu`.

mod api;
mod decision;
mod editor;
pub mod export;
mod fork;
mod frames;
mod hint;
mod history;
mod home;
mod intake;
mod module;
pub mod opening;
mod pulse;
mod scan;
mod server;
mod slots;
mod standalone;
mod study;
mod table;
mod uploads;

use include_dir::{Dir, include_dir};

pub use server::Server;

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cli/web/pages");
