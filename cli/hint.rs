//! What a player can do next, as a value. Each front end has its own words for it: the terminal names
//! a command, and the board a button.

/// A step that is taken differently in the terminal and on the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    // Games and homes
    StartGame,
    ListGames,
    NameGame,
    NameHome,
    ListScenarios,
    CheckScenario,
    ChooseRules,
    ChooseSoloDice,
    Repair,
    CompareVersions,
    BackUp,
    RestoreKey,
    GiveKeyBackup,
    GiveBackup,
    RestoreElsewhere,
    Delete,
    Confirm,

    // Play
    ListOrders,
    Force,
    Forcing,
    Undo,
    Resign,
    ProposeTakeBack,
    ListProposals,
    DeclineOrAccept,
    ListStanding,
    UsualStanding,
    ReadLog,
    LookAround,
    ChoosePoint,

    // Mail
    Join,
    Send,
    SendInvitation,
    SendWholeGame,
    Receive,
    AskForMove,
    AskToSendAgain,
    AskForWholeGame,
    GiveWholeGame,
    LookWithoutSeat,
    Dispute,
    KeepLine,
    TakeLine,
    Approve,
    RetryOrChangeDice,
    SetAccount,
    NameServers,
    NameAddress,
    SendByMail,
    SendByHand,
    Sync,
    ChooseInvitation,
    GivePlan,

    // Study
    Annotate,
    ListAnnotations,
    ExportAnnotations,

    // Modules
    GiveModule,
    Dress,
    SettleDress,

    // What-ifs and exports
    Branch,
    ListBranches,
    BackToMain,
    StopBot,
    Export,
    ExportWithoutBranches,
    ExportWhole,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    Hint(Hint),
}

/// Words for a player, with hints among them.
///
/// It is written out in the terminal's words, so one that is read back has no hints left.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(from = "String")]
pub struct Phrase(Vec<Part>);

/// Joins words, hints and phrases into one phrase.
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => {
        $crate::hint::Phrase::default()$(.then($part))+
    };
}
pub(crate) use phrase;

impl Phrase {
    pub fn then(mut self, more: impl Into<Phrase>) -> Phrase {
        self.0.extend(more.into().0);
        self
    }

    pub fn has(&self, hint: Hint) -> bool {
        self.0.contains(&Part::Hint(hint))
    }

    /// As one front end says it.
    pub fn spell(&self, words: fn(&Hint) -> &'static str) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Words(text) => text.as_str(),
            Part::Hint(hint) => words(hint),
        });
        parts.collect()
    }
}

impl From<Hint> for Phrase {
    fn from(hint: Hint) -> Phrase {
        Phrase(vec![Part::Hint(hint)])
    }
}

impl From<String> for Phrase {
    fn from(words: String) -> Phrase {
        Phrase(vec![Part::Words(words)])
    }
}

impl From<&str> for Phrase {
    fn from(words: &str) -> Phrase {
        words.to_owned().into()
    }
}
