//! What kind of mail this is, and between whom, from its headers alone.

use mail_parser::{Address, MessageParser, MimeHeaders};

use super::mime::{Entity, HEADER_BYTES};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// It did not arrive. It may quote a sound move, which is no news from anyone.
    Bounce,
    /// A holiday notice, a receipt, or word of a delay.
    AutoReply,
    /// For those who follow a game.
    Report,
    /// Orders for a captain: the game's id, and the hash of the event that they follow.
    Plan { game: String, after: String },
    /// A move or an invitation, from Adjutant or carried by hand; or nothing of ours.
    Other,
}

/// Anyone can write any address on a mail. Only the signatures inside a move prove its sender.
#[derive(Clone, Debug)]
pub struct Envelope {
    pub kind: Kind,
    pub from: Option<String>,
    pub to: Vec<String>,
}

fn addresses(header: Option<&Address<'_>>) -> Vec<String> {
    let all = header.into_iter().flat_map(Address::iter);
    let sound = all.filter_map(|each| each.address()?.parse::<super::Address>().ok());
    sound.map(|address| address.as_str().to_owned()).collect()
}

impl Envelope {
    pub fn of(mail: &[u8]) -> Envelope {
        let head = &mail[..mail.len().min(HEADER_BYTES)];
        let headers = MessageParser::default()
            .parse_headers(head)
            .unwrap_or_default();
        if headers.parts.is_empty() {
            return Envelope {
                kind: Kind::Other,
                from: None,
                to: Vec::new(),
            };
        }
        let header = |name| {
            headers
                .header_raw(name)
                .map(|text| text.trim().to_lowercase())
        };
        let has = |text: &str| memchr::memmem::find(head, text.as_bytes()).is_some();
        let from = addresses(headers.from()).into_iter().next();
        // A daemon's address may lack a domain, and a player's name may be anything.
        let sender = from
            .as_ref()
            .map(|from| from.to_lowercase())
            .or(header("From"))
            .unwrap_or_default();
        let is_report = headers.is_content_type("multipart", "report");
        let is_daemon = sender.contains("mailer-daemon") || sender.contains("postmaster@");
        let is_harmless =
            has("disposition-notification") || (has("Action: ") && !has("Action: failed"));
        let is_automatic = header("Auto-Submitted").is_some_and(|value| value != "no")
            || header("Precedence").is_some_and(|value| value == "auto_reply")
            || header("X-Autoreply").or(header("X-Autorespond")).is_some()
            || header("Return-Path").is_some_and(|path| path == "<>");
        let is_reply =
            header("Auto-Submitted").is_some_and(|value| value.starts_with("auto-replied"));
        let mark = header("X-Adjutant")
            .filter(|_| !is_reply)
            .unwrap_or_default();
        let kind = match mark.split_whitespace().collect::<Vec<_>>()[..] {
            _ if (is_report || is_daemon) && is_harmless => Kind::AutoReply,
            _ if is_report || is_daemon => Kind::Bounce,
            ["report", ..] => Kind::Report,
            ["plan", game, after] => Kind::Plan {
                game: game.into(),
                after: after.into(),
            },
            [] if is_automatic => Kind::AutoReply,
            _ => Kind::Other,
        };
        Envelope {
            kind,
            from,
            to: addresses(headers.to()),
        }
    }

    pub fn is_from(&self, address: &str) -> bool {
        let from = self.from.as_deref();
        from.is_some_and(|from| from.eq_ignore_ascii_case(address))
    }

    /// The text of a mail that has only one part.
    pub fn words(mail: &[u8]) -> String {
        String::from_utf8_lossy(&Entity::part(mail).content()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_persons_mail_or_our_own_can_bring_a_move() {
        let plan = Kind::Plan {
            game: "ab".into(),
            after: "cd".into(),
        };
        let report = "Content-Type: multipart/report; report-type=delivery-status; boundary=b";
        for (headers, body, kind) in [
            ("From: bob@example.org", "", Kind::Other),
            (
                "From: bob@example.org\r\nAuto-Submitted: no",
                "",
                Kind::Other,
            ),
            (
                "X-Adjutant: move ab\r\nAuto-Submitted: auto-generated",
                "",
                Kind::Other,
            ),
            (
                "X-Adjutant: move ab\r\nAuto-Submitted: auto-replied",
                "",
                Kind::AutoReply,
            ),
            (
                "From: bob@example.org\r\nX-Autoreply: yes",
                "",
                Kind::AutoReply,
            ),
            (
                "Return-Path: <>\r\nFrom: bob@example.org",
                "X-Adjutant: move ab",
                Kind::AutoReply,
            ),
            (
                "From: MAILER-DAEMON@example.org (Mail System)",
                "",
                Kind::Bounce,
            ),
            (report, "Action: failed", Kind::Bounce),
            (report, "Action: delayed", Kind::AutoReply),
            ("x-adjutant: report ab", "", Kind::Report),
            ("X-Adjutant: plan ab\r\n cd", "", plan),
        ] {
            let mail = format!("{headers}\r\nSubject: x\r\n\r\n{body}\r\n");
            assert_eq!(Envelope::of(mail.as_bytes()).kind, kind, "{headers}");
        }
        assert_eq!(Envelope::of(b"").kind, Kind::Other);
    }
}
