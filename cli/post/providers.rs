//! The providers whose servers are known from the address alone. None is ever looked up.

use super::Server;

pub struct Provider {
    domains: &'static [&'static str],
    imap: &'static str,
    smtp: (&'static str, u16),
    /// Whether IMAP takes only what stands before the `@`.
    pub has_short_user: bool,
    /// Where its users get the password that it wants.
    pub advice: &'static str,
}

const fn provider(
    domains: &'static [&'static str],
    imap: &'static str,
    smtp: (&'static str, u16),
    advice: &'static str,
) -> Provider {
    Provider {
        domains,
        imap,
        smtp,
        has_short_user: false,
        advice,
    }
}

const GMAIL: &str = "smtp.gmail.com";
const GMX: &str =
    "GMX takes your usual password, once IMAP is switched on in its web mail's settings";

const PROVIDERS: &[Provider] = &[
    provider(
        &["gmail.com", "googlemail.com"],
        "imap.gmail.com",
        (GMAIL, 465),
        "Gmail wants an app password: turn on 2-Step Verification in your Google Account, then search there for App passwords",
    ),
    Provider {
        has_short_user: true,
        ..provider(
            &["icloud.com", "me.com", "mac.com"],
            "imap.mail.me.com",
            ("smtp.mail.me.com", 587),
            "iCloud wants an app-specific password, from Sign-In and Security in your Apple Account",
        )
    },
    provider(
        &[
            "yahoo.com",
            "yahoo.co.uk",
            "yahoo.ca",
            "yahoo.com.au",
            "yahoo.de",
            "yahoo.es",
            "yahoo.fr",
            "yahoo.it",
            "ymail.com",
            "rocketmail.com",
        ],
        "imap.mail.yahoo.com",
        ("smtp.mail.yahoo.com", 465),
        "Yahoo wants an app password, from your account's security page",
    ),
    provider(
        &["gmx.net", "gmx.de", "gmx.at", "gmx.ch"],
        "imap.gmx.net",
        ("mail.gmx.net", 465),
        GMX,
    ),
    provider(&["gmx.com"], "imap.gmx.com", ("mail.gmx.com", 465), GMX),
    provider(
        &["fastmail.com", "fastmail.fm"],
        "imap.fastmail.com",
        ("smtp.fastmail.com", 465),
        "Fastmail wants an app password, from its security settings; its Basic plan has none",
    ),
];

impl Provider {
    /// For IMAP, and for SMTP.
    pub fn servers(&self) -> [Server; 2] {
        [(self.imap, 993), self.smtp].map(|(host, port)| Server::new(host, port))
    }
}

pub fn of_domain(domain: &str) -> Option<&'static Provider> {
    let domain = domain.to_lowercase();
    PROVIDERS.iter().find(|it| it.domains.contains(&&*domain))
}

/// Microsoft's mail takes no password from a program, under any of its names.
pub fn is_microsoft(domain: &str) -> bool {
    let domain = domain.to_lowercase();
    let is_ending = |ending: &str| ending.split('.').all(|label| label.len() <= 3);
    let is_brand = domain.split_once('.').is_some_and(|(brand, ending)| {
        ["outlook", "hotmail", "live", "msn"].contains(&brand) && is_ending(ending)
    });
    is_brand || domain.ends_with(".office365.com") || domain.ends_with(".outlook.com")
}

/// Whether the server itself puts a copy of each mail among the sent ones.
pub fn files_sent_mail(smtp: &Server) -> bool {
    smtp.host == GMAIL
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_address_has_its_servers() {
        let [imap, smtp] = of_domain("iCloud.com").unwrap().servers();
        assert_eq!((&*imap.host, imap.starttls), ("imap.mail.me.com", false));
        assert_eq!((smtp.port, smtp.starttls), (587, true));
        assert!(of_domain("gmail.com.example.org").is_none());
    }

    #[test]
    fn microsoft_is_known_by_all_its_names() {
        for domain in [
            "Outlook.com",
            "hotmail.co.uk",
            "live.fr",
            "outlook.office365.com",
        ] {
            assert!(is_microsoft(domain), "{domain}");
        }
        for domain in ["live.example.org", "olive.com", "example.org"] {
            assert!(!is_microsoft(domain), "{domain}");
        }
    }
}
