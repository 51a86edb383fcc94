//! How many requests one address may make in a second.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Limiter {
    per_second: u32,
    /// When the present second began, and each address's requests in it.
    window: Mutex<(Instant, HashMap<IpAddr, u32>)>,
}

impl Limiter {
    pub fn new(per_second: u32) -> Limiter {
        let window = Mutex::new((Instant::now(), HashMap::new()));
        Limiter { per_second, window }
    }

    pub fn allows(&self, address: IpAddr) -> bool {
        let mut window = self.window.lock().unwrap_or_else(PoisonError::into_inner);
        if window.0.elapsed() >= Duration::from_secs(1) {
            *window = (Instant::now(), HashMap::new());
        }
        // One IPv6 customer has a whole network of addresses.
        let address = match address.to_canonical() {
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
            v4 => v4,
        };
        let made = window.1.entry(address).or_default();
        *made = made.saturating_add(1);
        *made <= self.per_second
    }
}
