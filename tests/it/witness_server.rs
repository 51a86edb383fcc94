//! A real witness on a free port of the loopback, and a client for it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use adjutant_core::Seat;
use adjutant_core::record::witness::{Petition, Slot};
use adjutant_core::record::{Hash, PrivateKey};

use crate::player::Player;

pub struct WitnessServer {
    pub owner: Player,
    child: Child,
    rate: String,
    /// Such as "127.0.0.1:40123".
    pub address: String,
}

fn launch(owner: &Player, address: &str, rate: &str) -> (Child, String) {
    let mut command = owner.command(&["witness", "--listen", address, "--rate", rate]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    (
        child,
        line.trim()
            .rsplit_once("http://")
            .expect("the witness is listening")
            .1
            .into(),
    )
}

impl WitnessServer {
    pub fn start() -> WitnessServer {
        WitnessServer::of(Player::new())
    }

    /// With the store that is in this home.
    pub fn of(owner: Player) -> WitnessServer {
        WitnessServer::launched(owner, 1_000_000)
    }

    pub fn with_rate(rate: u32) -> WitnessServer {
        WitnessServer::launched(Player::new(), rate)
    }

    fn launched(owner: Player, rate: u32) -> WitnessServer {
        let rate = rate.to_string();
        let (child, address) = launch(&owner, "0", &rate);
        WitnessServer {
            owner,
            child,
            rate,
            address,
        }
    }

    /// For `--dice`.
    pub fn mode(&self) -> String {
        format!("witness=http://{}", self.address)
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.kill();
        self.child = launch(&self.owner, &self.address, &self.rate).0;
    }

    pub fn caller(&self) -> Caller {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            // Wine may leave the connection of a killed witness open.
            .timeout_global(Some(std::time::Duration::from_secs(20)))
            .proxy(None);
        Caller {
            agent: config.build().into(),
            address: self.address.clone(),
        }
    }
}

impl Drop for WitnessServer {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Caller {
    agent: ureq::Agent,
    address: String,
}

impl Caller {
    /// The status and the body, unless the witness is gone.
    pub fn post(&self, route: &str, body: &[u8]) -> Option<(u16, Vec<u8>)> {
        let mut response = self
            .agent
            .post(format!("http://{}/v1/{route}", self.address))
            .send(body)
            .ok()?;
        Some((
            response.status().as_u16(),
            response.body_mut().read_to_vec().ok()?,
        ))
    }
}

/// Request number `count` of a game of its own; `request` tells two for one count apart.
pub fn petition(game: u8, count: u32, request: u8) -> Petition {
    let key = PrivateKey::from_bytes(&[game; 32]);
    let slot = Slot {
        game: Hash([game; 32]),
        salt: [0; 32],
        seat: Seat::First,
        key: key.public(),
        count,
    };
    Petition::new(slot, Hash([request; 32]), 0, &key)
}
