//! Reading a mailbox without changing it: folders are examined and never selected, and mails are
//! peeked at. The one thing written is a copy of what we send.
//!
//! async-imap's own `uid_search`, `uid_fetch` and `examine` take a lost connection for an empty
//! answer, which would skip a move. So commands go through `ask`, which wants the server's OK.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_imap::error::Error;
use async_imap::imap_proto::{
    AttributeValue, Capability, MailboxDatum, NameAttribute, Response, ResponseCode, Status,
};
use async_imap::{Client, Session};
use rustls_platform_verifier::ConfigVerifierExt;
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::ClientConfig;

use super::fault::excerpt;
use super::{Fault, Login, Server};

const INBOX: &str = "INBOX";
const PATIENCE: Duration = Duration::from_secs(60);
/// How often a wait asks whether it should end.
const TICK: Duration = Duration::from_millis(100);
/// UIDs in one search, so that no answer takes long.
const SEARCHED_AT_ONCE: u32 = 4_000;
/// A provider's search may lag, so the headers of this many of the newest mails are read as well.
const NEWEST: u32 = 50;
const MAIL_BYTES: usize = 48 << 20;
/// Our own header, which a bounce quotes too; a pasted move; an attached one.
const OURS: &str = r#"OR OR TEXT "X-Adjutant" TEXT "BEGIN ADJUTANT" TEXT ".adj""#;

/// How far a folder has been read. Its UIDs mean nothing under another `validity`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub validity: u32,
    pub next: u32,
}

pub struct Mailbox {
    session: Session<TlsStream<TcpStream>>,
    runtime: Runtime,
    server: Server,
    can_idle: bool,
    pub spam: Option<String>,
    pub sent: Option<String>,
}

async fn patiently<T, E: Into<Error>>(
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, Error> {
    let done = timeout(PATIENCE, work).await.map_err(io::Error::from)?;
    done.map_err(Into::into)
}

fn quoted(folder: &str) -> String {
    format!("\"{}\"", folder.replace('\\', r"\\").replace('"', "\\\""))
}

fn fault(server: &Server, error: Error) -> Fault {
    match error {
        Error::No(said) if said.to_lowercase().contains("quota") => Fault::Full {
            said: excerpt(said),
        },
        Error::No(said) | Error::Bad(said) => Fault::Refused {
            server: server.to_string(),
            said: excerpt(said),
        },
        // The library reports some of what it cannot parse as an error of I/O.
        Error::Io(cause) if !cause.to_string().contains("during parsing") => {
            Fault::broken(server, cause)
        }
        Error::Io(_) | Error::Parse(_) => Fault::wrong_kind(server, "IMAP"),
        other => Fault::broken(server, other),
    }
}

async fn log_in(login: &Login<'_>) -> Result<Session<TlsStream<TcpStream>>, Fault> {
    let server = login.server;
    let failed = |error| fault(server, error);
    let plain = server.connect()?;
    let plain = plain
        .set_nonblocking(true)
        .and_then(|()| plain.set_nodelay(true))
        .and_then(|()| TcpStream::from_std(plain));
    let mut plain = plain.map_err(|cause| Fault::broken(server, cause))?;
    if server.starttls {
        let mut client = Client::new(plain);
        patiently(client.read_response()).await.map_err(failed)?;
        match patiently(client.run_command_and_check_ok("STARTTLS", None)).await {
            Err(Error::No(_) | Error::Bad(_)) => {
                let server = server.to_string();
                return Err(Fault::NoTls { server });
            }
            other => other.map_err(failed)?,
        }
        plain = client.into_inner();
    }
    let config = ClientConfig::with_platform_verifier();
    let config = config.map_err(|cause| Fault::broken(server, cause))?;
    let name = server.host.clone().try_into();
    let name = name.map_err(|cause| Fault::broken(server, cause))?;
    let secure = TlsConnector::from(Arc::new(config)).connect(name, plain);
    let client = Client::new(patiently(secure).await.map_err(failed)?);
    let session = async {
        client
            .login(login.user, login.password)
            .await
            .map_err(|(error, _)| error)
    };
    patiently(session).await.map_err(|error| match error {
        Error::No(said) | Error::Bad(said) => {
            // The library wraps the server's words in its own.
            let words = said
                .split_once("info: Some(\"")
                .map_or(&*said, |(_, words)| words);
            let words = words.trim_end_matches("\")");
            match ["[UNAVAILABLE]", "[INUSE]", "[LIMIT]"]
                .iter()
                .any(|code| said.contains(code))
            {
                true => Fault::broken(server, words),
                false => Fault::password(login, words),
            }
        }
        Error::Validate(_) => Fault::password(login, "it has a line break in it"),
        other => failed(other),
    })
}

impl Mailbox {
    pub fn open(login: &Login<'_>) -> Result<Mailbox, Fault> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|cause| Fault::broken(login.server, cause))?;
        let mut mailbox = Mailbox {
            session: runtime.block_on(log_in(login))?,
            runtime,
            server: login.server.clone(),
            can_idle: false,
            spam: None,
            sent: None,
        };
        let mut can_idle = false;
        mailbox.ask("CAPABILITY", |response| {
            if let Response::Capabilities(all) = response {
                can_idle = all.contains(&Capability::Atom("IDLE".into()));
            }
        })?;
        mailbox.can_idle = can_idle;
        Ok(mailbox)
    }

    /// Hands each response to `each`, up to the one that ends the command. `None` is IDLE's `DONE`.
    fn run(
        &mut self,
        command: Option<&str>,
        mut each: impl FnMut(&Response<'_>),
    ) -> Result<(), Fault> {
        let session = &mut self.session;
        let work = async {
            match command {
                Some(command) => _ = patiently(session.run_command(command)).await?,
                None => patiently(session.run_command_untagged("DONE")).await?,
            }
            loop {
                let response = patiently(session.read_response()).await?;
                match response.ok_or(Error::ConnectionLost)?.parsed() {
                    Response::Done {
                        status: Status::Ok, ..
                    }
                    | Response::Continue(_) => return Ok(()),
                    Response::Done { outcome, .. } => {
                        let said = outcome.information.as_deref().unwrap_or_default();
                        return Err(Error::No(said.into()));
                    }
                    response => each(response),
                }
            }
        };
        let done = self.runtime.block_on(work);
        done.map_err(|error| fault(&self.server, error))
    }

    fn ask(&mut self, command: &str, each: impl FnMut(&Response<'_>)) -> Result<(), Fault> {
        self.run(Some(command), each)
    }

    /// The inbox, then spam, then sent mail. The last two may come into being at any time.
    pub fn folders(&mut self) -> Result<Vec<String>, Fault> {
        const SPAM: [&str; 5] = ["junk", "spam", "bulk", "bulk mail", "junk e-mail"];
        const SENT: [&str; 4] = ["sent", "sent messages", "sent items", "sent mail"];
        if self.spam.is_none() || self.sent.is_none() {
            let (mut spam, mut sent) = (None, None);
            self.ask(r#"LIST "" "*""#, |response| {
                let Response::MailboxData(MailboxDatum::List(folder)) = response else {
                    return;
                };
                let name = folder.name.to_lowercase();
                let name = name
                    .trim_start_matches("inbox.")
                    .trim_start_matches("inbox/");
                let has = |attribute| folder.name_attributes.contains(&attribute);
                for (found, attribute, names) in [
                    (&mut spam, NameAttribute::Junk, &SPAM[..]),
                    (&mut sent, NameAttribute::Sent, &SENT[..]),
                ] {
                    let fits = has(attribute) || (found.is_none() && names.contains(&name));
                    if fits && !has(NameAttribute::NoSelect) {
                        *found = Some(folder.name.to_string());
                    }
                }
            })?;
            (self.spam, self.sent) = (spam, sent);
        }
        let others = self.spam.iter().chain(&self.sent).cloned();
        Ok([INBOX.to_owned()].into_iter().chain(others).collect())
    }

    /// Opens a folder to read, and returns where it ends.
    pub fn examine(&mut self, folder: &str) -> Result<Cursor, Fault> {
        let mut end = Cursor::default();
        self.ask(&format!("EXAMINE {}", quoted(folder)), |response| {
            if let Response::Data { outcome, .. } = response {
                match outcome.code {
                    Some(ResponseCode::UidValidity(validity)) => end.validity = validity,
                    Some(ResponseCode::UidNext(next)) => end.next = next,
                    _ => {}
                }
            }
        })?;
        if end.next == 0 {
            end.next = self
                .search("UID *")?
                .last()
                .map_or(1, |last| last.saturating_add(1));
        }
        Ok(end)
    }

    fn search(&mut self, keys: &str) -> Result<BTreeSet<u32>, Fault> {
        let mut found = BTreeSet::new();
        self.ask(&format!("UID SEARCH {keys}"), |response| {
            if let Response::MailboxData(MailboxDatum::Search(uids)) = response {
                found.extend(uids);
            }
        })?;
        Ok(found)
    }

    fn peek(&mut self, uids: &str, section: &str) -> Result<Vec<(u32, Vec<u8>)>, Fault> {
        let mut found = Vec::new();
        self.ask(
            &format!("UID FETCH {uids} (UID BODY.PEEK[{section}])"),
            |response| {
                let Response::Fetch(_, attributes) = response else {
                    return;
                };
                let (mut uid, mut bytes) = (None, None);
                for attribute in attributes {
                    match attribute {
                        AttributeValue::Uid(number) => uid = Some(*number),
                        AttributeValue::BodySection { data, .. } => bytes = data.as_deref(),
                        _ => {}
                    }
                }
                found.extend(uid.zip(bytes.map(<[u8]>::to_vec)));
            },
        )?;
        Ok(found)
    }

    /// The mails of the open folder that may be ours, among some UIDs from `first` on and below
    /// `end`; and the UID at which to go on.
    pub fn find(&mut self, first: u32, end: u32) -> Result<(BTreeSet<u32>, u32), Fault> {
        let next = first.saturating_add(SEARCHED_AT_ONCE).min(end);
        let mut found = self.search(&format!(
            "UID {first}:{} SMALLER {MAIL_BYTES} {OURS}",
            next - 1
        ))?;
        if next == end {
            let newest = format!("{}:{}", first.max(end.saturating_sub(NEWEST)), end - 1);
            let headers = self
                .peek(&newest, "HEADER.FIELDS (X-Adjutant)")?
                .into_iter();
            let marked = headers.filter(|(_, header)| !header.trim_ascii().is_empty());
            found.extend(marked.map(|(uid, _)| uid));
        }
        Ok((found, next))
    }

    /// `None` if the mail has gone meanwhile.
    pub fn fetch(&mut self, uid: u32) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.peek(&uid.to_string(), "")?.pop().map(|(_, mail)| mail))
    }

    /// Puts a mail among the sent ones, where another computer of the player's finds it.
    pub fn file(&mut self, mail: &[u8]) -> Result<(), Fault> {
        if self.sent.is_none() {
            match self.ask("CREATE Sent", |_| {}) {
                Err(Fault::Refused { .. }) => self.ask("CREATE INBOX.Sent", |_| {})?,
                created => created?,
            }
            self.folders()?;
        }
        let folder = self.sent.as_deref().unwrap_or("Sent");
        let append = self.session.append(folder, Some(r"(\Seen)"), None, mail);
        match self.runtime.block_on(patiently(append)) {
            // A server that has no room says so before it takes the mail, and the library drops its words.
            Err(Error::Append) if self.ask("NOOP", |_| {}).is_ok() => Err(Fault::Full {
                said: "it takes no copy of a sent mail".into(),
            }),
            filed => filed.map_err(|error| fault(&self.server, error)),
        }
    }

    /// Returns when the inbox has grown past `read`, when `is_woken`, or after `longest`.
    pub fn wait(
        &mut self,
        read: Cursor,
        longest: Duration,
        is_woken: impl Fn() -> bool,
    ) -> Result<(), Fault> {
        let deadline = Instant::now() + longest;
        if self.examine(INBOX)? != read {
            return Ok(());
        }
        let is_news = |response: &Response<'_>| {
            matches!(response, Response::MailboxData(MailboxDatum::Exists(_)))
        };
        let mut has_news = false;
        if self.can_idle {
            self.ask("IDLE", |response| has_news |= is_news(response))?;
        }
        while !has_news && !is_woken() && Instant::now() < deadline {
            let heard = async { timeout(TICK, self.session.read_response()).await };
            match self.runtime.block_on(heard) {
                Ok(Ok(Some(response))) => has_news = is_news(response.parsed()),
                Ok(_) => return Err(fault(&self.server, Error::ConnectionLost)),
                Err(_) => {}
            }
        }
        match self.can_idle {
            true => self.run(None, |_| {}),
            false => Ok(()),
        }
    }
}
