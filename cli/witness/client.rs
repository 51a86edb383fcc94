//! Asking a witness.

use std::fmt::Display;
use std::time::Duration;

use adjutant_core::record::witness::{Petition, Pledge, Reply, Slot};
use adjutant_core::record::{PublicKey, Wire};
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use super::MOST_BYTES;
use crate::error::CliError;

const PATIENCE: Duration = Duration::from_secs(10);

/// Never quotes the witness, whose reply may be any error page.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("the witness at {0} has not been approved; `adjutant retry --yes` approves it")]
    NotApproved(String),
    #[error(
        "the witness at {url} does not answer ({cause}); no order is lost, and no other dice are used"
    )]
    Silent { url: String, cause: String },
    #[error(
        "the witness at {url} gave an answer that makes no sense ({cause}); no order is lost, and no other dice are used"
    )]
    Nonsense { url: String, cause: String },
    #[error(
        "the witness has already answered your request {0} for a different move, so this home is out of date. \
         Receive your own newer file; if there is none, `adjutant send` lets your opponent rule on it"
    )]
    Taken(u32),
}

impl From<Trouble> for CliError {
    fn from(trouble: Trouble) -> Self {
        CliError::refused(trouble.to_string())
            .hint("check the address and try again, or choose `mutual` dice, which need no server")
    }
}

pub struct Client {
    url: String,
    agent: ureq::Agent,
}

impl Client {
    /// A witness's address as the record keeps it.
    pub fn address(text: &str) -> Result<String, CliError> {
        let is_plain = |uri: Uri| {
            let has_login = uri
                .authority()
                .is_none_or(|authority| authority.as_str().contains('@'));
            matches!(uri.scheme_str(), Some("http" | "https"))
                && !has_login
                && uri.query().is_none()
        };
        if text.len() > 200 || !text.parse().is_ok_and(is_plain) {
            return Err(
                CliError::usage(format!("`{text}` is not a witness's address"))
                    .hint("write it like witness=https://dice.example.org"),
            );
        }
        Ok(text.trim_end_matches('/').into())
    }

    pub fn new(url: &str) -> Client {
        let host = url
            .parse::<Uri>()
            .ok()
            .and_then(|uri| uri.host().map(str::to_owned))
            .unwrap_or_default();
        let is_local = host == "localhost"
            || host
                .trim_matches(['[', ']'])
                .parse()
                .is_ok_and(|ip: std::net::IpAddr| ip.is_loopback());
        // The system's authorities stay up to date, which a list built into the program would not.
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(Some(PATIENCE))
            .http_status_as_error(false)
            // A redirect would lead to an address that the player has not approved.
            .max_redirects(0)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local))
            .build();
        Client {
            url: url.into(),
            agent: config.into(),
        }
    }

    pub fn nonsense(&self, cause: impl Display) -> Trouble {
        Trouble::Nonsense {
            url: self.url.clone(),
            cause: cause.to_string(),
        }
    }

    fn silent(&self, cause: impl Display) -> Trouble {
        Trouble::Silent {
            url: self.url.clone(),
            cause: cause.to_string(),
        }
    }

    fn call(&self, route: &str, body: &[u8]) -> Result<(StatusCode, Vec<u8>), Trouble> {
        let trouble = |error: ureq::Error| match error {
            ureq::Error::Timeout(_) => {
                self.silent(format!("nothing for {} seconds", PATIENCE.as_secs()))
            }
            ureq::Error::BodyExceedsLimit(_) => self.nonsense("it is too long"),
            ureq::Error::Protocol(_) | ureq::Error::LargeResponseHeader(..) => {
                self.nonsense("it is not HTTP")
            }
            other => self.silent(other),
        };
        let mut response = self
            .agent
            .post(format!("{}/v1/{route}", self.url))
            .send(body)
            .map_err(trouble)?;
        let status = response.status();
        if status != StatusCode::OK && status != StatusCode::CONFLICT {
            return Err(self.silent(format!("status {}", status.as_u16())));
        }
        let body = response
            .body_mut()
            .with_config()
            .limit(MOST_BYTES as u64)
            .read_to_vec();
        Ok((status, body.map_err(trouble)?))
    }

    fn read<T: Wire>(&self, bytes: &[u8]) -> Result<T, Trouble> {
        T::from_bytes(bytes).map_err(|_| self.nonsense("it is not in a witness's format"))
    }

    pub fn key(&self) -> Result<PublicKey, Trouble> {
        self.read(&self.call("key", &[])?.1)
    }

    pub fn pledge(&self, slot: &Slot) -> Result<Pledge, Trouble> {
        self.read(&self.call("pledge", &slot.to_bytes())?.1)
    }

    pub fn answer(&self, petition: &Petition) -> Result<Reply, Trouble> {
        let (status, body) = self.call("answer", &petition.to_bytes())?;
        if status == StatusCode::OK {
            return self.read(&body);
        }
        let earlier: Petition = self.read(&body)?;
        if earlier.slot == petition.slot && earlier != *petition && earlier.is_authentic() {
            return Err(Trouble::Taken(petition.slot.count));
        }
        Err(self.nonsense("it claims an earlier request that you never signed"))
    }

    /// The first and the last request that this player has signed from this slot on. A witness's
    /// bare word counts for nothing, so any that the player did not sign are dropped.
    pub fn asked(&self, from: &Slot) -> Result<Vec<Petition>, Trouble> {
        let mut petitions: Vec<Petition> = self.read(&self.call("asked", &from.to_bytes())?.1)?;
        petitions.retain(|petition| {
            let count = petition.slot.count;
            petition.slot == Slot { count, ..*from }
                && count >= from.count
                && petition.is_authentic()
        });
        Ok(petitions)
    }
}
