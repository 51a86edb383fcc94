//! Asking a witness.

use std::fmt::Display;
use std::time::Duration;

use adjutant_core::Seat;
use adjutant_core::record::witness::{Inquiry, Petition, Pledge, Reply, Slot};
use adjutant_core::record::{Hash, PublicKey, Wire};
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use super::MOST_BYTES;
use crate::error::CliError;
use crate::system::random_bytes;

const PATIENCE: Duration = Duration::from_secs(10);
const ANSWERS: [StatusCode; 2] = [StatusCode::OK, StatusCode::CONFLICT];
const NOT_SIGNED: &str = "it is not freshly signed by the key that the game names";

/// Never quotes the witness, whose reply may be any error page.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("the witness at {0} has not been approved")]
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
         Receive your own newer file; if there is none, send this move, and your opponent can rule on it"
    )]
    Taken(u32),
    #[error(
        "the witness at {url} has the key {found}, and not the key {named} that is named for it"
    )]
    OtherKey {
        url: String,
        found: String,
        named: String,
    },
}

/// A witness's list of requests.
pub struct Asked {
    pub petitions: Vec<Petition>,
    pub is_signed: bool,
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
        let (status, body) = self.post(&format!("v1/{route}"), body)?;
        self.expect(status).map(|()| (status, body))
    }

    fn expect(&self, status: StatusCode) -> Result<(), Trouble> {
        match ANSWERS.contains(&status) {
            true => Ok(()),
            false => Err(self.silent(format!("status {}", status.as_u16()))),
        }
    }

    /// The body is read only where the status is one of an answer's.
    fn post(&self, route: &str, body: &[u8]) -> Result<(StatusCode, Vec<u8>), Trouble> {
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
            .post(format!("{}/{route}", self.url))
            .send(body)
            .map_err(trouble)?;
        let status = response.status();
        if !ANSWERS.contains(&status) {
            return Ok((status, Vec::new()));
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

    /// Checks that whoever answers at this address holds this key now. Returns whether it can sign
    /// its list of requests, which a witness of release 0.1.0 cannot.
    pub fn meet(&self, key: &PublicKey) -> Result<bool, Trouble> {
        let slot = Slot {
            game: Hash(self.challenge()?),
            salt: [0; 32],
            seat: Seat::First,
            key: *key,
            count: 0,
        };
        self.check_key(key, &slot)?;
        Ok(self.testimony(&slot, key)?.is_some())
    }

    /// `fresh` is a slot that nobody has asked about, so its pledge cannot be a recording.
    fn check_key(&self, key: &PublicKey, fresh: &Slot) -> Result<(), Trouble> {
        let found = self.key()?;
        if found != *key {
            return Err(Trouble::OtherKey {
                url: self.url.clone(),
                found: found.fingerprint(),
                named: key.fingerprint(),
            });
        }
        match self.pledge(fresh)?.is_by(key, fresh) {
            true => Ok(()),
            false => Err(self.nonsense(NOT_SIGNED)),
        }
    }

    fn challenge(&self) -> Result<[u8; 32], Trouble> {
        random_bytes().map_err(|error| self.silent(error.message))
    }

    /// `None` if there is no such route.
    fn testimony(&self, from: &Slot, key: &PublicKey) -> Result<Option<Vec<Petition>>, Trouble> {
        let inquiry = Inquiry::new(*from, self.challenge()?);
        let (status, body) = self.post("v2/asked", &inquiry.to_bytes())?;
        if status == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        self.expect(status)?;
        let petitions = inquiry.hear(self.read(&body)?, key);
        petitions.map(Some).ok_or_else(|| self.nonsense(NOT_SIGNED))
    }

    /// The first and the last request that this player has made from this slot on. A witness that
    /// `has_signed` such a list before is not believed without a signature.
    pub fn asked(&self, from: &Slot, key: &PublicKey, has_signed: bool) -> Result<Asked, Trouble> {
        let (petitions, is_signed) = match self.testimony(from, key)? {
            Some(petitions) => (petitions, true),
            None if has_signed => return Err(self.nonsense(NOT_SIGNED)),
            None => {
                let game = Hash(self.challenge()?);
                self.check_key(key, &Slot { game, ..*from })?;
                (self.read(&self.call("asked", &from.to_bytes())?.1)?, false)
            }
        };
        Ok(Asked {
            petitions,
            is_signed,
        })
    }
}
