//! `tracks.csv`, with numbers that the players keep, and `markers.csv`, with places that they hold.

use std::collections::BTreeMap;

use super::cell::{self, each_row};
use super::limits::{TRACK_VALUE, TRACKS};
use crate::rules::tabletop::prelude::*;

#[derive(Debug)]
pub struct Track {
    pub name: String,
    pub least: i32,
    pub most: i32,
    pub side: Option<Seat>,
    /// Its own value, under `None`, and those of its counters on places.
    pub start: BTreeMap<Option<String>, i32>,
}

#[derive(Debug)]
pub struct Marker {
    pub at: String,
    pub kind: String,
    pub side: Option<Seat>,
    pub text: String,
}

impl Setup {
    pub fn track(&self, name: &str) -> Option<&Track> {
        self.tracks.iter().find(|track| track.name == name)
    }

    pub(super) fn read_tracks(&self, source: &Source) -> Loaded<Vec<Track>> {
        let mut tracks: Vec<Track> = Vec::new();
        let optional = "start min max side at";
        each_row(source, "tracks.csv", &["name"], optional, |row| {
            let figure = |column| row.optional(column, -TRACK_VALUE..=TRACK_VALUE);
            let (name, side) = (
                cell::required_name(row, "name")?,
                self.side_in(row, "side")?,
            );
            let (least, most) = (figure("min")?, figure("max")?);
            let known = tracks.iter().position(|it| key(&it.name) == key(&name));
            if known.is_none() && tracks.len() >= TRACKS {
                return Err(row.error(format!("a game has {TRACKS} tracks at most")));
            }
            let index = known.unwrap_or_else(|| {
                tracks.push(Track {
                    name,
                    least: least.unwrap_or(-TRACK_VALUE),
                    most: most.unwrap_or(TRACK_VALUE),
                    side,
                    start: BTreeMap::new(),
                });
                tracks.len() - 1
            });
            let track = &mut tracks[index];
            let differs = |own: Option<i32>, first| own.is_some_and(|own| own != first);
            if differs(least, track.least)
                || differs(most, track.most)
                || side.is_some() && side != track.side
            {
                let name = &track.name;
                return Err(row.error(format!(
                    "`min`, `max` and `side` hold for all of {name}, and differ from its first row"
                )));
            }
            let start = figure("start")?.unwrap_or(0.max(track.least).min(track.most));
            if !(track.least..=track.most).contains(&start) {
                return Err(row.expected("start", "between `min` and `max`"));
            }
            match track.start.insert(self.place_in(row)?, start) {
                Some(_) => Err(row.error(format!("{} is listed twice", track.name))),
                None => Ok(()),
            }
        })?;
        Ok(tracks)
    }

    pub(super) fn read_markers(&self, source: &Source) -> Loaded<Vec<Marker>> {
        let mut markers = Vec::new();
        each_row(source, "markers.csv", &["at"], "kind side text", |row| {
            let at = self.place_in(row)?;
            let at = at.ok_or_else(|| row.expected("at", "a place"))?;
            let kind = cell::name(row, "kind")?.map_or("objective".into(), |it| it.to_lowercase());
            markers.push(Marker {
                at,
                kind,
                side: self.side_in(row, "side")?,
                text: cell::text(row, "text")?,
            });
            Ok(())
        })?;
        Ok(markers)
    }
}
