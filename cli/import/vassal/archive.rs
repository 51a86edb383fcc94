//! The zip that holds a log or save, and the encodings of the commands inside it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Seek};
use std::path::Path;

use lzma_rust2::XzReader;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Fault;
use super::limits::{COMMAND_BYTES, COMMANDS, METADATA_BYTES, UNPACKED_BYTES, XZ_MEMORY_KB};
use super::module::BUILD_FILES;
use super::sequence::ESC;

const XZ_MAGIC: &[u8] = b"\xfd7zXZ\0";
const MARKS: [&[u8]; 4] = [b"!VCSK", b"!VOXZ", b"!VOBS", b"VOBS"];
const BUFFER: usize = 1 << 16;
/// The old encoding spends two characters on a byte.
const ENCODED_BYTES: u64 = 2 * UNPACKED_BYTES as u64 + 7;

/// A file, or a save that lies inside a module.
trait Bytes: Read + Seek {}

impl<T: Read + Seek> Bytes for T {}

enum Container {
    Zip(ZipArchive<Box<dyn Bytes>>),
    /// The oldest saves are only the commands.
    Bare(Box<dyn Bytes>),
}

pub struct Archive {
    container: Container,
    pub module: Option<String>,
    /// Of the VASSAL that wrote the file.
    pub version: Option<String>,
    /// In Unix milliseconds, by the writer's clock.
    pub saved: Option<i64>,
    /// The checksum and size of the commands, by which a second copy is known.
    pub fingerprint: (u64, u64),
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Fault {
        Fault::Damaged(error.to_string())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Damaged(error.to_string())
    }
}

/// The text of an element of VASSAL's flat metadata.
fn element(xml: &str, name: &str) -> Option<String> {
    let (_, rest) = xml.split_once(&format!("<{name}>"))?;
    let (text, _) = rest.split_once('<')?;
    Some(super::chat::plain(text)).filter(|text| !text.is_empty())
}

/// Whether a file that starts so is VASSAL's commands with no zip around them.
pub fn is_bare(start: &[u8]) -> bool {
    let text = start.iter().position(|byte| *byte != ESC).unwrap_or(0);
    let mut marks = MARKS.into_iter().chain([&b"begin_save"[..]]);
    marks.any(|mark| start[text..].starts_with(mark))
}

impl Archive {
    pub fn open(path: &Path) -> Result<Archive, Fault> {
        let file = File::open(path).map_err(Fault::Unreadable)?;
        Archive::new(BufReader::new(file))
    }

    pub fn new(bytes: impl Read + Seek + 'static) -> Result<Archive, Fault> {
        let (mut bytes, mut start): (Box<dyn Bytes>, _) = (Box::new(bytes), Vec::new());
        bytes.by_ref().take(32).read_to_end(&mut start)?;
        bytes.rewind()?;
        if is_bare(&start) {
            Archive::bare(bytes)
        } else {
            Archive::zipped(ZipArchive::new(bytes)?)
        }
    }

    fn bare(mut bytes: Box<dyn Bytes>) -> Result<Archive, Fault> {
        let mut hasher = blake3::Hasher::new();
        let size = io::copy(&mut bytes.by_ref().take(ENCODED_BYTES + 1), &mut hasher)?;
        if size > ENCODED_BYTES {
            return Err(Fault::TooLarge);
        }
        let mut checksum = [0; 8];
        hasher.finalize_xof().fill(&mut checksum);
        Ok(Archive {
            container: Container::Bare(bytes),
            module: None,
            version: None,
            saved: None,
            fingerprint: (u64::from_le_bytes(checksum), size),
        })
    }

    fn zipped(mut zip: ZipArchive<Box<dyn Bytes>>) -> Result<Archive, Fault> {
        let has = |entry: &&str| zip.index_for_name(entry).is_some();
        if BUILD_FILES.iter().any(has) {
            return Err(Fault::Module);
        }
        if !has(&"savedGame") {
            return Err(Fault::NoGame);
        }
        // A log is good without its metadata, so a fault in that is passed over.
        let mut metadata = |entry: &str| {
            let mut bytes = Vec::new();
            let entry = zip.by_name(entry).ok()?;
            entry.take(METADATA_BYTES).read_to_end(&mut bytes).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        let [save, module] = ["savedata", "moduledata"].map(|e| metadata(e).unwrap_or_default());
        let fingerprint = zip
            .by_name("savedGame")
            .map(|game| (game.crc32().into(), game.size()))?;
        if fingerprint.1 > ENCODED_BYTES {
            return Err(Fault::TooLarge);
        }
        Ok(Archive {
            container: Container::Zip(zip),
            module: element(&module, "name"),
            version: element(&save, "VassalVersion"),
            saved: element(&save, "dateSaved").and_then(|time| time.parse().ok()),
            fingerprint,
        })
    }

    /// Unpacks one top-level field at a time, so that a long log is never in memory whole.
    pub fn each_field(
        &mut self,
        mut take: impl FnMut(&str) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut entry: Box<dyn Read> = match &mut self.container {
            Container::Zip(zip) => Box::new(zip.by_name("savedGame")?),
            Container::Bare(bytes) => {
                bytes.rewind()?;
                Box::new(bytes)
            }
        };
        let mut text = BufReader::with_capacity(BUFFER, decoded(&mut entry)?);
        let (mut field, mut bytes) = (Vec::new(), 0);
        for _ in 0..COMMANDS {
            let read = text
                .by_ref()
                .take(COMMAND_BYTES as u64)
                .read_until(ESC, &mut field)?;
            bytes += read;
            if bytes > UNPACKED_BYTES || read == COMMAND_BYTES {
                return Err(Fault::TooLarge);
            }
            if read > 0 && field.ends_with(&[b'\\', ESC]) {
                continue;
            }
            let whole = field.strip_suffix(&[ESC]).unwrap_or(&field);
            match str::from_utf8(whole) {
                Ok(whole) => take(whole)?,
                Err(_) => take(
                    &encoding_rs::WINDOWS_1252
                        .decode_without_bom_handling(whole)
                        .0,
                )?,
            }
            field.clear();
            if read == 0 {
                // An XZ stream may end before its entry does, and the checksum is tested at the end.
                drop(text);
                io::copy(&mut entry.take(BUFFER as u64), &mut io::sink())?;
                return Ok(());
            }
        }
        Err(Fault::TooLarge)
    }
}

/// The first bytes choose the encoding, since the version in the metadata does not.
fn decoded<'a>(mut entry: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    entry.by_ref().take(8).read_to_end(&mut head)?;
    let mark = MARKS
        .into_iter()
        .find(|mark| head.starts_with(mark))
        .unwrap_or_default();
    let bare_xz = head.starts_with(XZ_MAGIC);
    let rest = Cursor::new(head.split_off(mark.len())).chain(entry);
    let rest = BufReader::with_capacity(BUFFER, rest);
    Ok(match mark {
        b"!VCSK" => Box::new(Keyed::new(HexPairs {
            inner: rest,
            digits: Vec::new(),
        })?),
        b"!VOXZ" => Box::new(xz(BufReader::new(Keyed::new(rest)?))),
        b"" if bare_xz => Box::new(xz(rest)),
        b"" => Box::new(rest),
        _ => Box::new(Keyed::new(rest)?),
    })
}

fn xz(packed: impl Read) -> impl Read {
    XzReader::new_mem_limit(packed, false, XZ_MEMORY_KB)
}

/// Bytes that were each XORed with the first.
struct Keyed<R> {
    inner: R,
    key: u8,
}

impl<R: Read> Keyed<R> {
    fn new(mut inner: R) -> io::Result<Self> {
        let mut key = [0];
        inner.read_exact(&mut key)?;
        Ok(Keyed { inner, key: key[0] })
    }
}

impl<R: Read> Read for Keyed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        buffer[..read].iter_mut().for_each(|byte| *byte ^= self.key);
        Ok(read)
    }
}

struct HexPairs<R> {
    inner: R,
    digits: Vec<u8>,
}

impl<R: Read> Read for HexPairs<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.digits.clear();
        let wanted = 2 * buffer.len() as u64;
        self.inner
            .by_ref()
            .take(wanted)
            .read_to_end(&mut self.digits)?;
        let digits = self.digits.trim_ascii_end();
        let bytes = &mut buffer[..digits.len() / 2];
        hex::decode_to_slice(digits, bytes).map_err(|_| {
            io::Error::new(
                ErrorKind::InvalidData,
                "its text is not pairs of hex digits",
            )
        })?;
        Ok(bytes.len())
    }
}
