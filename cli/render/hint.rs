//! Each hint as a command. JSON has the same words.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::hint::{Hint, Phrase};

fn words(hint: &Hint) -> &'static str {
    match hint {
        Hint::StartGame => {
            "start one with `adjutant new`, join one with `adjutant receive`, or try `adjutant import shiloh-example`"
        }
        Hint::ListGames => "`adjutant games` lists them",
        Hint::GiveModule => "give it to `adjutant module FILE`",
        Hint::Dress => "`adjutant module FILE --dress` puts a module's pictures on this game",
        Hint::SettleDress => {
            "settle them with `adjutant module --piece OURS=THEIRS`, and with --place for three places"
        }
        Hint::Annotate => "`adjutant annotate REF TEXT` writes a remark beside an event",
        Hint::ListAnnotations => "`adjutant annotate` lists them all",
        Hint::ExportAnnotations => "--annotations puts them in",
        Hint::Forcing => "write `forcing` before the order, on that line",
        Hint::NameGame => "name one with --game NAME",
        Hint::NameHome => "name its folder with --home DIR",
        Hint::ListScenarios => "`adjutant scenarios` lists them",
        Hint::CheckScenario => "run `adjutant scenario check` on the folder",
        Hint::ChooseRules => {
            "leave --rules out, or give `--rules tabletop` to enforce only turns, dice, cups and secrets"
        }
        Hint::ChooseSoloDice => "a solo game takes `--dice trust` or `--dice table`",
        Hint::Repair => "run `adjutant repair`",
        Hint::CompareVersions => "compare `adjutant --version` with your opponent's",
        Hint::BackUp => "back up your key and your games, with `adjutant backup -o FILE`",
        Hint::RestoreKey => {
            "restore it with `adjutant restore FILE`, or `adjutant key import FILE`"
        }
        Hint::GiveKeyBackup => "give the file that `adjutant key export` wrote",
        Hint::GiveBackup => "give the file that `adjutant backup` wrote, or another copy of it",
        Hint::Delete => {
            "add --yes to delete it all the same, or put it away with `adjutant game archive`"
        }
        Hint::RestoreElsewhere => "restore into a new home, with --home DIR",
        Hint::Confirm => "run `adjutant key confirm`",
        Hint::ListOrders => "`adjutant options` lists what can be done now",
        Hint::Force => "give the order with `do --force`",
        Hint::Undo => "`adjutant undo` takes it back without asking",
        Hint::Resign => "to give the game up, `adjutant resign`",
        Hint::ProposeTakeBack => "`adjutant propose take-back` asks your opponent",
        Hint::ListProposals => "`adjutant status` lists the proposals",
        Hint::DeclineOrAccept => {
            "`adjutant decline`; a second `adjutant accept` agrees all the same"
        }
        Hint::ListStanding => "`adjutant standing` lists them",
        Hint::UsualStanding => "`adjutant standing default` answers routine questions for you",
        Hint::ReadLog => "`adjutant log` has the numbers",
        Hint::LookAround => "`adjutant log` tells them, and `adjutant show` has the position",
        Hint::ChoosePoint => "name a point at which you had, with --at REF, or try it on a branch",
        Hint::Join => "to join, add --as and your name",
        Hint::Send => "send your opponent the file that `adjutant send -o FILE` writes",
        Hint::SendInvitation => {
            "send your opponent the invitation that `adjutant send -o FILE` writes"
        }
        Hint::SendWholeGame => "send your opponent the whole game, with `adjutant send --all`",
        Hint::Receive => "`adjutant receive FILE`",
        Hint::AskForMove => "ask your opponent for the file that `adjutant send` wrote",
        Hint::AskToSendAgain => {
            "ask your opponent to run `adjutant send -o FILE` again, and to attach the file"
        }
        Hint::AskForWholeGame => "ask your opponent for the whole game, with `adjutant send --all`",
        Hint::GiveWholeGame => "the whole game as `adjutant export -o game.adj` writes it",
        Hint::LookWithoutSeat => "`adjutant import FILE` keeps it to look at",
        Hint::Dispute => "`adjutant dispute A B` compares two exports",
        Hint::KeepLine => "`adjutant propose line first`",
        Hint::TakeLine => "`adjutant propose line second`",
        Hint::Approve => "add --yes",
        Hint::RetryOrChangeDice => {
            "`adjutant retry` asks the witness again (with --yes, if it is not approved); if it is gone, `adjutant propose dice mutual`"
        }
        Hint::SetAccount => "set up your mail with `adjutant account set ADDRESS`",
        Hint::NameServers => "name them with --imap HOST:PORT and --smtp HOST:PORT",
        Hint::NameAddress => "give the address with `adjutant send --mail --to ADDRESS`",
        Hint::SendByMail => "send it with `adjutant send --mail`",
        Hint::SendByHand => "send each move by hand: `adjutant send -o turn.eml` writes the mail",
        Hint::Sync => "`adjutant sync` fetches and sends your mail",
        Hint::ChooseInvitation => {
            "`adjutant games` lists the invitations, and --invitation ID names one"
        }
        Hint::GivePlan => "`adjutant do --plan` gives it",
        Hint::Branch => "`adjutant branch NAME --at REF` plays on from any earlier point",
        Hint::ListBranches => "`adjutant branches` lists them",
        Hint::StopBot => "take over its side with `adjutant bot --stop`",
        Hint::BackToMain => "`adjutant switch main` returns to the real game",
        Hint::Export => "`adjutant export -o FILE` writes it out",
        Hint::ExportWithoutBranches => "`adjutant switch main`, and no --branches",
        Hint::ExportWhole => "leave --at out",
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(words))
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
