//! A witness behind https, as its owner would run it: a proxy ends the TLS and passes the call on.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::player::{Player, Ran, assert_has};
use crate::witness_server::WitnessServer;

const NEW: &[&str] = &["new", "blank", "--as", "Al", "--side", "union", "--dice"];

type Authority = CertifiedIssuer<'static, KeyPair>;

fn authority(name: &str) -> Authority {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, name);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

fn relay(client: impl Read + Write, witness: &str) -> io::Result<()> {
    let (mut client, mut head) = (BufReader::new(client), String::new());
    while client.read_line(&mut head)? > "\r\n".len() {}
    let length = head
        .lines()
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    client.read_exact(&mut body)?;
    let mut witness = TcpStream::connect(witness)?;
    write!(witness, "{}\r\nconnection: close\r\n\r\n", head.trim_end())?;
    witness.write_all(&body)?;
    io::copy(&mut witness, client.get_mut())?;
    client.get_mut().flush()
}

/// Starts a proxy with a certificate for `host`, and returns the mode for `--dice`.
fn proxy(witness: &WitnessServer, issuer: &Authority, host: &str) -> String {
    let key = KeyPair::generate().unwrap();
    let params = CertificateParams::new([host.to_owned()]).unwrap();
    let chain = vec![params.signed_by(&key, issuer).unwrap().into()];
    let config = ServerConfig::builder_with_provider(Arc::new(default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(chain, PrivatePkcs8KeyDer::from(key.serialize_der()).into());
    let (config, witness) = (Arc::new(config.unwrap()), witness.address.clone());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mode = format!("witness=https://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let tls = ServerConnection::new(config.clone()).unwrap();
            // A client that refuses the certificate hangs up.
            let _ = relay(StreamOwned::new(tls, stream), &witness);
        }
    });
    mode
}

/// Runs a command on a system that trusts this authority alone. Only Linux can be told so.
fn run(player: &Player, trusted: &Authority, args: &[&str]) -> Ran {
    let roots = player.path(player.save("roots.pem", trusted.pem()));
    let mut command = player.command(args);
    command
        .env("SSL_CERT_FILE", roots)
        .env_remove("SSL_CERT_DIR");
    command.output().unwrap().into()
}

#[cfg(target_os = "linux")]
#[test]
fn a_witness_behind_https_gives_dice() {
    let (witness, trusted) = (WitnessServer::start(), authority("trusted"));
    let mode = proxy(&witness, &trusted, "127.0.0.1");
    let (alice, bob) = (Player::new(), Player::new());
    let ok = |player: &Player, args: &[&str]| {
        let ran = run(player, &trusted, args);
        assert_eq!(ran.code, 0, "{args:?}: {}", ran.err);
        ran.out
    };
    ok(&alice, &[NEW, &[&mode]].concat());
    let invitation = bob.save("in.adj", alice.send());
    ok(&bob, &["receive", invitation, "--as", "Bob", "--yes"]);
    ok(&alice, &["receive", alice.save("in.adj", bob.send())]);
    assert_has(&ok(&alice, &["do", "roll 2d6 attack"]), "rolled ");
    assert_eq!(alice.next(), "decide");
}

#[test]
fn a_certificate_from_a_stranger_or_for_another_host_is_refused() {
    let (witness, trusted) = (WitnessServer::start(), authority("trusted"));
    for mode in [
        proxy(&witness, &authority("stranger"), "127.0.0.1"),
        proxy(&witness, &trusted, "dice.example.org"),
    ] {
        let refused = run(&Player::new(), &trusted, &[NEW, &[&mode]].concat());
        assert_eq!(refused.code, 1, "{}", refused.out);
        assert_has(&refused.err, "certificate");
    }
}
