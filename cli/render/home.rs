//! What is said of a home as a whole: its repair, its restore, its mail account, and its news.

use super::{Render, Text};
use crate::app::backup::Restored;
use crate::app::post::account::Shown;
use crate::app::post::invitations::Invitation;
use crate::app::repair::Repairs;
use crate::app::round::News;
use crate::hint::Hint;
use crate::hint::Phrase;
use crate::wording::counted;

impl Render for Restored {
    fn render(&self, text: &mut Text) {
        text.line(format!("This home now has the key {}.", self.fingerprint));
        for game in &self.games {
            text.line(match game.outcome {
                "same" => format!("{}: here already", game.game),
                outcome => format!("{}: {outcome}", game.game),
            });
            text.notices(&game.notices);
        }
        text.notices(&self.notices);
    }
}

impl Render for Shown {
    fn render(&self, text: &mut Text) {
        let (Some(address), Some(imap), Some(smtp)) = (&self.address, &self.imap, &self.smtp)
        else {
            return text.line(format!(
                "This home has no mail account; {}.",
                Phrase::from(Hint::SetAccount)
            ));
        };
        text.line(format!(
            "Mail: {address}, read at {imap} and sent through {smtp}"
        ));
        text.line(match self.password {
            Some("keychain") => "Password: in the system's keychain",
            Some("command") => "Password: from your command",
            _ => "Password: in a file",
        });
        self.checked
            .iter()
            .for_each(|time| text.line(format!("Last read: {time}")));
        self.trouble
            .iter()
            .for_each(|trouble| text.line(format!("Trouble: {trouble}")));
        text.notices(&self.notices);
    }
}

impl Render for Invitation {
    fn render(&self, text: &mut Text) {
        let from = self
            .from
            .as_ref()
            .map_or(String::new(), |from| format!(" from {from}"));
        let spam = if self.in_spam {
            ", in your spam folder"
        } else {
            ""
        };
        let id = &self.invitation;
        text.line(format!(
            "Invitation {id}{from}{spam}: you would play {}",
            self.side
        ));
        self.facts.terms(text);
        text.line(format!("Join with `adjutant sync --as NAME --invitation {id}`, or `adjutant sync --decline {id}`."));
    }
}

impl Render for Repairs {
    fn render(&self, text: &mut Text) {
        for repair in &self.games {
            text.line(match (repair.source, repair.events, &repair.head) {
                (Some(source), Some(events), Some(head)) => format!(
                    "{}: {events} events and {}, head {head:.8}, from the {source}",
                    repair.game,
                    counted(repair.branches, "branch"),
                ),
                _ => format!("{}: lost", repair.game),
            });
            text.notices(&repair.notices);
        }
        if self.key.is_none()
            && self
                .games
                .iter()
                .all(|repair| repair.source.is_some() && repair.notices.is_empty())
        {
            text.line("The store is rebuilt, and nothing was lost.");
        }
    }
}

impl Render for News {
    fn render(&self, text: &mut Text) {
        let time = chrono::Local::now().format("[%H:%M:%S]");
        match self {
            News::Watching(status) => {
                text.line(format!(
                    "{time} {}: played through this folder",
                    status.game
                ));
            }
            News::Received(progress) => {
                text.line(format!("{time} {}: received", progress.status.game));
                progress.render(text);
            }
            News::Sent { file, status } => {
                text.line(format!("{time} {}: wrote {file}", status.game));
            }
            News::Mailed { to, status } => {
                text.line(format!(
                    "{time} {}: mailed to {}",
                    status.game,
                    to.join(", ")
                ));
            }
            News::Invited(invitation) => invitation.render(text),
            News::Planned(status) => {
                text.line(format!("{time} {}: a plan has come", status.game));
                status.plans(text);
            }
            News::Trouble { error, hint } => {
                text.line(format!("{time} {error}"));
                hint.iter()
                    .for_each(|hint| text.line(format!("hint: {hint}")));
            }
        }
    }
}
