//! A mail server's address, and how TLS begins there. There is no way to do without TLS.

use std::fmt;
use std::io::{self, Read};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Fault;
use crate::error::{CliError, Result};

const TO_CONNECT: Duration = Duration::from_secs(15);
/// A server that wants STARTTLS speaks first, and one that wants TLS at once stays silent.
const TO_GREET: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Server {
    pub host: String,
    pub port: u16,
    pub starttls: bool,
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

impl Server {
    pub(super) fn new(host: &str, port: u16) -> Server {
        Server {
            host: host.to_lowercase(),
            port,
            starttls: matches!(port, 25 | 143 | 587),
        }
    }

    /// Reads `HOST:PORT`, or `HOST` alone.
    pub fn read(text: &str, usual_port: u16) -> Result<Server> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) => (host.trim(), port.trim().parse().ok()),
            None => (text, Some(usual_port)),
        };
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-');
        match port.filter(|port| *port > 0 && !host.is_empty() && host.chars().all(is_plain)) {
            Some(port) => Ok(Server::new(host, port)),
            None => Err(
                CliError::usage(format!("`{text}` is not a server")).hint(format!(
                    "give its name and its port, as in mail.example.org:{usual_port}"
                )),
            ),
        }
    }

    /// Finds out how TLS begins, on a port that has no custom.
    pub fn probe(mut self) -> std::result::Result<Server, Fault> {
        if !self.starttls && !matches!(self.port, 465 | 993) {
            let mut stream = self.connect()?;
            let greeted = stream
                .set_read_timeout(Some(TO_GREET))
                .and_then(|()| stream.read_exact(&mut [0]));
            self.starttls = greeted.is_ok();
        }
        Ok(self)
    }

    pub(super) fn connect(&self) -> std::result::Result<TcpStream, Fault> {
        let broken = |cause| Fault::broken(self, cause);
        let mut last = io::Error::other("its name has no address");
        for address in (&*self.host, self.port).to_socket_addrs().map_err(broken)? {
            match TcpStream::connect_timeout(&address, TO_CONNECT) {
                Ok(stream) => return Ok(stream),
                Err(cause) => last = cause,
            }
        }
        Err(broken(last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_read_as_people_type_it() {
        let read = |text| Server::read(text, 993).map(|it| (it.to_string(), it.starttls));
        for (text, server, starttls) in [
            (" IMAP.Example.org ", "imap.example.org:993", false),
            ("mail.example.org: 143", "mail.example.org:143", true),
            ("127.0.0.1:587", "127.0.0.1:587", true),
        ] {
            assert_eq!(read(text).unwrap(), (server.into(), starttls));
        }
        for text in [
            "",
            ":993",
            "a:0",
            "a:70000",
            "imaps://a:993",
            "a b",
            "a\r\nb",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
