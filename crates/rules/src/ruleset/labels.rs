//! What a ruleset says of itself and its pieces, which changes no rule.

use super::Ruleset;
use crate::{Color, Role};

/// Far above real use, and little enough that a ruleset written with every escape still reads back.
pub(super) const MAX_BYTES: usize = 16 * 1024;

/// An empty label is one that was not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels {
    pub(super) title: String,
    pub(super) author: String,
    pub(super) link: String,
    pub(super) description: String,
    pub(super) kinds: [[PieceLabels; 6]; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PieceLabels {
    pub(super) title: String,
    pub(super) figure: String,
}

/// A label on one line, with nothing that a terminal would obey or that would turn the text around it backward.
pub(super) fn tamed(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(turns_text, "").split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn given(label: &str) -> Option<&str> {
    Some(label).filter(|label| !label.is_empty())
}

impl Ruleset {
    /// What to call it for people: its own title, or that of the game or preset that it is, or else its name.
    ///
    /// Like every label, it is one line with no control character, but otherwise any text at all.
    pub fn title(&self) -> &str {
        let known = || {
            self.preset().map(|preset| preset.title()).or(self.is_builtin().then(|| self.variant().title()))
        };
        given(&self.labels.title).or_else(known).unwrap_or(&self.name)
    }

    /// Who made it, if it says.
    pub fn author(&self) -> Option<&str> {
        given(&self.labels.author)
    }

    /// Where to read more, if it says. This may be any text: only a [`web_link`](Ruleset::web_link) is to be followed.
    pub fn link(&self) -> Option<&str> {
        given(&self.labels.link)
    }

    /// Its [`link`](Ruleset::link), if that is an http or https address.
    pub fn web_link(&self) -> Option<&str> {
        self.link().filter(|link| {
            let (scheme, rest) = link.split_once("://").unwrap_or_default();
            ["http", "https"].contains(&&*scheme.to_ascii_lowercase())
                && !rest.is_empty()
                && !rest.contains(' ')
        })
    }

    /// What it is, in its own words, if it says.
    pub fn description(&self) -> Option<&str> {
        given(&self.labels.description)
    }

    /// What a piece is called in a sentence: its title, or a name such as "queen" or "healer".
    pub fn name_of(&self, color: Color, role: Role) -> &str {
        given(&self.labels.kinds[color as usize][role as usize].title)
            .unwrap_or(self.numbers().usual_name(color, role))
    }

    /// The picture that it asks for a piece, such as `archer`, or else `healer` or one of the six of chess.
    pub fn figure(&self, color: Color, role: Role) -> &str {
        given(&self.labels.kinds[color as usize][role as usize].figure)
            .unwrap_or(self.numbers().usual_name(color, role))
    }

    /// The subject of a sentence about its rules.
    pub(crate) fn game_in_words(&self) -> &str {
        given(&self.labels.title).unwrap_or(self.numbers().game_in_words())
    }
}
