//! The calls about VASSAL's files: a module to start from or to dress a game in, and logs.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::hint;
use super::uploads::{self, File};
use crate::app::dressing::{self, Settling};
use crate::app::module::{self, About};
use crate::app::{App, Session, import, modules};
use crate::error::Result;
use crate::import::vassal::{self, module::is_module};
use crate::render::svg::Pictures;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Request {
    /// The names of the files that are about to be sent.
    Expect {
        labels: Vec<String>,
    },
    /// `null` for what is no module. Stores nothing.
    About {
        file: File,
    },
    /// The game's own module, with any save from which the game began.
    Add {
        file: File,
        save: Option<File>,
    },
    Dress {
        file: Option<File>,
        #[serde(flatten)]
        settling: Settling,
    },
    /// The module that the game shows, and how well it fits.
    Worn,
    Forget,
    Import {
        logs: Vec<File>,
        file: Option<File>,
    },
    /// The pictures of cards and supplies.
    Faces {
        names: Vec<String>,
    },
    Layers {
        piece: String,
    },
}

/// With each drop on the map where the game's module puts it.
pub fn snapped(session: &Session, orders: &[String]) -> Vec<String> {
    match session.outfit() {
        Some(outfit) => orders
            .iter()
            .map(|it| outfit.snap(it, session.game()))
            .collect(),
        None => orders.into(),
    }
}

/// The media type and the bytes for a route's `HASH/KEY`.
pub fn picture(app: &App, route: &str) -> Option<(&'static str, Vec<u8>)> {
    let (hash, key) = route.split_once('/')?;
    modules::open(&app.dir, hash)?.picture(key)
}

fn carry_out(app: &App, request: Request) -> Result<Value> {
    let path = |file: Option<File>| file.as_ref().map(File::path).transpose();
    Ok(match request {
        Request::Expect { labels } => json!(uploads::expect(labels)?),
        Request::About { file } => match file.path()? {
            path if is_module(&path) => json!(About::of(&module::read(&path)?.0, Vec::new())),
            _ => Value::Null,
        },
        Request::Add { file, save } => {
            let save = path(save)?.map(|path| path.display().to_string());
            let standing = modules::add(app, &file.path()?, save.as_deref())?;
            json!(hint::spell_all(&standing.notices))
        }
        Request::Dress { file, settling } => {
            json!(dressing::dress(app, path(file)?.as_deref(), &settling)?)
        }
        Request::Worn => {
            let session = app.open()?;
            let module = session.outfit().map(|outfit| &outfit.kept.identity);
            json!({ "module": module, "dress": dressing::fitted(&session) })
        }
        Request::Forget => json!(dressing::forget(app)?),
        Request::Import { logs, file } => {
            let logs = logs.iter().map(File::path).collect::<Result<Vec<_>>>()?;
            let mut options = vassal::Options::default();
            options.module = path(file)?;
            let imported = import::from_vassal(app, &logs, &options, None)?;
            let game = imported.received.games.first().map(|it| &it.status.game);
            json!({ "game": game, "summary": imported.vassal.to_string() })
        }
        Request::Faces { names } => {
            let pictures = app.open()?.outfit().map(Pictures::served);
            let face = |name: String| Some((pictures.as_ref()?.named(&name)?, name));
            let faces = names.into_iter().filter_map(face);
            json!(BTreeMap::from_iter(faces.map(|(face, name)| (name, face))))
        }
        Request::Layers { piece } => {
            let session = app.open()?;
            let (game, outfit) = (session.game(), session.outfit());
            let mut pieces = game.position().view(game.known()).pieces.into_iter();
            let found = outfit.as_ref().zip(pieces.find(|it| it.id == piece));
            json!(found.map_or(Vec::new(), |(outfit, piece)| outfit.art.layers(&piece)))
        }
    })
}

pub fn perform(app: &App, request: Request) -> Result<Value> {
    carry_out(app, request).map_err(uploads::relabel)
}
