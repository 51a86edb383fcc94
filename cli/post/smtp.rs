//! Handing mails to the provider.

use std::time::Duration;

use lettre::address::Envelope;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;

use super::fault::excerpt;
use super::{Fault, Login, Server};

const PATIENCE: Duration = Duration::from_secs(40);

pub struct Submission {
    connection: SmtpConnection,
    server: Server,
}

fn fault(server: &Server, error: Error) -> Fault {
    // The library calls a connection that is cut an incomplete response.
    if error.is_response() && !error.to_string().contains("incomplete") {
        return Fault::wrong_kind(server, "SMTP");
    }
    if error.status().is_none() && !error.is_client() {
        return Fault::broken(server, error);
    }
    Fault::Refused {
        server: server.to_string(),
        said: excerpt(error),
    }
}

impl Submission {
    pub fn open(login: &Login<'_>) -> Result<Submission, Fault> {
        let server = login.server;
        let failed = |error| fault(server, error);
        let tls = TlsParameters::new(server.host.clone()).map_err(failed)?;
        // The computer's own name would go into every mail.
        let hello = ClientId::Ipv4([127, 0, 0, 1].into());
        let at_once = (!server.starttls).then_some(&tls);
        let place = (&*server.host, server.port);
        let mut connection = SmtpConnection::connect(place, Some(PATIENCE), &hello, at_once, None)
            .map_err(failed)?;
        if server.starttls {
            if !connection.can_starttls() {
                let server = server.to_string();
                return Err(Fault::NoTls { server });
            }
            connection.starttls(&tls, &hello).map_err(failed)?;
        }
        let credentials = Credentials::new(login.user.into(), login.password.into());
        match connection.auth(DEFAULT_MECHANISMS, &credentials) {
            Ok(_) => Ok(Submission {
                connection,
                server: server.clone(),
            }),
            Err(error) if error.is_permanent() => Err(Fault::password(login, error)),
            Err(error) => Err(failed(error)),
        }
    }

    /// After a failure the connection is of no further use.
    pub fn send(&mut self, from: &str, to: &[String], mail: &[u8]) -> Result<(), Fault> {
        let envelope = || {
            let to = to.iter().map(|to| to.parse().ok()).collect::<Option<_>>()?;
            Envelope::new(Some(from.parse().ok()?), to).ok()
        };
        let envelope = envelope().ok_or_else(|| Fault::Refused {
            server: self.server.to_string(),
            said: format!("no mail can go from {from} to {}", to.join(", ")),
        })?;
        let sent = self.connection.send(&envelope, mail);
        sent.map(drop).map_err(|error| fault(&self.server, error))
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        self.connection.abort();
    }
}
