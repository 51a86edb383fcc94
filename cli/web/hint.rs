//! Each hint as what to click.

use crate::hint::{Hint, Phrase};

pub fn spell(phrase: &Phrase) -> String {
    phrase.spell(words)
}

pub fn spell_all(phrases: &[Phrase]) -> Vec<String> {
    phrases.iter().map(spell).collect()
}

fn words(hint: &Hint) -> &'static str {
    match hint {
        Hint::StartGame => "start a game or open an invitation, under “My games”",
        Hint::ListGames => "“My games” lists them",
        Hint::GiveModule => "drop it on this game's page",
        Hint::Dress => "drop a module on this game's page, to have its pictures",
        Hint::SettleDress => "settle them under “VASSAL module”, in the Game tab",
        Hint::Annotate => "“Annotate”, in the Story tab, writes a remark beside an event",
        Hint::ListAnnotations => "the Story tab lists them all",
        Hint::ExportAnnotations => "tick “With my annotations” to put them in",
        Hint::Forcing => "write “forcing” before the order, on that line",
        Hint::NameGame => "choose one under “My games”",
        Hint::NameHome => "start Adjutant again, with --home and its folder",
        Hint::ListScenarios => "“Start a game” lists them",
        Hint::CheckScenario => "try the folder again",
        Hint::ChooseRules => "choose the scenario's own rules, or the tabletop's",
        Hint::ChooseSoloDice => "choose trust or table dice for a solo game",
        Hint::Repair => "open a terminal, and give the command “adjutant repair”",
        Hint::CompareVersions => "make sure that you and your opponent have the same Adjutant",
        Hint::BackUp => "keep your key safe: click “Back up everything”, at the foot of “My games”",
        Hint::RestoreKey => "restore it from your backup with “Restore a backup”, under “My games”",
        Hint::GiveKeyBackup => "choose the file that “Back up everything” saved",
        Hint::GiveBackup => {
            "choose the file that “Back up everything” saved, or another copy of it"
        }
        Hint::Delete => "you can put it away instead",
        Hint::RestoreElsewhere => "restore it on a computer or an account that has no games",
        Hint::Confirm => "click “I have sent no newer file”",
        Hint::ListOrders => "the Play tab lists what can be done now",
        Hint::Force => "give it anyway",
        Hint::Undo => "“Undo” takes it back without asking",
        Hint::Resign => "to give the game up, click “Resign” in the Game tab",
        Hint::ProposeTakeBack => "“Take-back” in the Game tab asks your opponent",
        Hint::ListProposals => "the Play tab lists the proposals",
        Hint::DeclineOrAccept => "click “Decline”; a second click on “Accept” agrees all the same",
        Hint::ListStanding => "the Game tab lists them",
        Hint::UsualStanding => {
            "“Use the usual ones”, under Standing orders in the Game tab, answers routine questions for you"
        }
        Hint::ReadLog => "the Log tab has the numbers",
        Hint::LookAround => "the Log tab tells them",
        Hint::ChoosePoint => "try it on a branch",
        Hint::Join => "to join, give your name",
        Hint::Send => "click “Download the file”, and send it to your opponent",
        Hint::SendInvitation => "click “Download the file”, and send your opponent that invitation",
        Hint::SendWholeGame => "use “Send the whole game”, in the Game tab",
        Hint::Receive => "drop it on this page",
        Hint::AskForMove => "ask your opponent for the move",
        Hint::AskToSendAgain => "ask your opponent to send the move again, as an attachment",
        Hint::AskForWholeGame => "ask your opponent to send the whole game",
        Hint::GiveWholeGame => "an export of the whole game",
        Hint::LookWithoutSeat => "“Check a game” can keep it to look at",
        Hint::Dispute => "“Check a game” compares two exports",
        Hint::KeepLine => "the first choice in the Play tab",
        Hint::TakeLine => "the second choice there",
        Hint::Approve => "approve it",
        Hint::RetryOrChangeDice => {
            "click “Ask again”; if the witness is gone, propose “Other dice” in the Game tab"
        }
        Hint::SetAccount => "set up your mail under “My games”",
        Hint::NameServers => "fill in their names; your provider's help pages have them",
        Hint::NameAddress => "give the address under Mail, in the Game tab",
        Hint::SendByMail => "click “Send”",
        Hint::SendByHand => "send each move by hand, with “Download the file”",
        Hint::Sync => "your mail comes and goes by itself while the board runs",
        Hint::ChooseInvitation => "“My games” lists the invitations",
        Hint::GivePlan => "the Play tab offers it",
        Hint::Branch => "“Branch from here” plays on from any earlier point",
        Hint::ListBranches => "the Branches tab lists them",
        Hint::StopBot => "take over its side, under “The bot” in the Game tab",
        Hint::BackToMain => "“Back to the real game” leaves it",
        Hint::Export => "“Export” in the Game tab writes it out",
        Hint::ExportWithoutBranches => "click “Back to the real game” first",
        Hint::ExportWhole => "export it whole",
    }
}
