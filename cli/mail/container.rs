//! Files that hold other files: zip archives, Word documents and Outlook's `.msg`.

use std::io::{Cursor, Read};

use super::MailError;
use super::unwrap::Unwrapper;

pub const ZIP: &[u8] = b"PK\x03\x04";
pub const OUTLOOK: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Both libraries read the whole directory before we can count its entries.
pub const CONTAINER_BYTES: usize = 32 << 20;

impl Unwrapper {
    pub(super) fn zip(&mut self, bytes: &[u8], depth: usize) -> Result<(), MailError> {
        const KIND: &str = "zip archive";
        check_size(bytes, KIND)?;
        let mut archive =
            zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| MailError::Unreadable(KIND))?;
        for index in 0..archive.len() {
            let entry = archive
                .by_index(index)
                .map_err(|_| MailError::Unreadable(KIND))?;
            let size = entry.size();
            self.entry(entry, size, KIND, depth)?;
        }
        Ok(())
    }

    pub(super) fn outlook(&mut self, bytes: &[u8], depth: usize) -> Result<(), MailError> {
        const KIND: &str = "Outlook message";
        /// [MS-OXMSG] names a stream for its property: the body, the HTML body, an attachment's data.
        const STREAMS: [&str; 3] = ["__substg1.0_1000", "__substg1.0_1013", "__substg1.0_3701"];
        check_size(bytes, KIND)?;
        let mut file =
            cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| MailError::Unreadable(KIND))?;
        let mut streams = Vec::new();
        for entry in file.walk() {
            if entry.is_storage() {
                self.count_part(depth + entry.path().components().count() / 2)?;
            } else if STREAMS.iter().any(|name| entry.name().starts_with(name)) {
                self.count_part(depth)?;
                streams.push(entry);
            }
        }
        for entry in streams {
            let stream = file
                .open_stream(entry.path())
                .map_err(|_| MailError::Unreadable(KIND))?;
            // Type 001F is UTF-16, with no byte order mark to say so.
            let is_utf16 = entry.name().ends_with("001F");
            let mark: &[u8] = if is_utf16 { b"\xFF\xFE" } else { b"" };
            let size = entry.len().saturating_add(mark.len() as u64);
            self.entry(mark.chain(stream), size, KIND, depth)?;
        }
        Ok(())
    }

    fn entry(
        &mut self,
        entry: impl Read,
        size: u64,
        kind: &'static str,
        depth: usize,
    ) -> Result<(), MailError> {
        self.spend(usize::try_from(size).unwrap_or(usize::MAX))?;
        let mut bytes = Vec::with_capacity(size as usize);
        entry
            .take(size)
            .read_to_end(&mut bytes)
            .map_err(|_| MailError::Unreadable(kind))?;
        self.file(&bytes, depth + 1)
    }
}

fn check_size(bytes: &[u8], kind: &'static str) -> Result<(), MailError> {
    if bytes.len() > CONTAINER_BYTES {
        return Err(MailError::LargeContainer(kind));
    }
    Ok(())
}
