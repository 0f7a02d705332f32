//! Whose game a ruleset is.

use hpchess_rules::{Key, Ruleset, Variant};

#[derive(Debug)]
pub struct Credit {
    /// "By its author.", and then its description.
    pub own: Vec<String>,
    /// Of its base: in full for that game's own ruleset, and else only as what it is based on.
    pub base: &'static str,
    /// Where the base's original can be read.
    pub source: Option<&'static str>,
}

impl Credit {
    pub fn of(ruleset: &Ruleset) -> Credit {
        let (in_full, in_short, source) = match ruleset.variant() {
            Variant::Hitpoint => (
                "Invented by A. Black (zzo38) in 2008.",
                "Based on Hit-point Chess, by A. Black.",
                Some("https://www.chessvariants.org/rules/hit-point-chess"),
            ),
            Variant::Battle => (
                "From the blog post \"Draft Design #2: Territorial Acquisition\", by its author with alphablu3, \
                 LinCheAn and verguzjansen. The copies that we have seen lack its table, so the built-in HP and \
                 attack values are ours.",
                "Based on BattleChess, from the blog post \"Draft Design #2: Territorial Acquisition\".",
                Some(
                    "https://dmtdesignfactory.blogspot.com/2012/03/draft-design-2-territorial-acquisition.html",
                ),
            ),
            _ => (
                "Orthodox chess, except that draws need no claim and no material is insufficient.",
                "Based on chess.",
                None,
            ),
        };
        let author = ruleset.author().map(|author| format!("By {}.", author.trim_end_matches('.')));
        let own = author.into_iter().chain(ruleset.description().map(String::from)).collect();
        Credit { own, base: if ruleset.is_builtin() { in_full } else { in_short }, source }
    }
}

/// Its title, unless it has only a name.
pub fn own_title(ruleset: &Ruleset) -> Option<&str> {
    let is_given = !ruleset.get(Key::TITLE).to_string().is_empty();
    (is_given || ruleset.is_builtin() || ruleset.preset().is_some()).then(|| ruleset.title())
}

/// One sentence on what it is, if one is known.
pub fn blurb(ruleset: &Ruleset) -> Option<String> {
    let of_base = ruleset.is_builtin().then(|| match ruleset.variant() {
        Variant::Hitpoint => {
            "Move, then strike or heal a neighbour. Every quiet move costs a hit point, even the king’s."
        }
        Variant::Battle => {
            "Pieces face a direction and never go backward unless you turn them. Survivors strike back."
        }
        _ => "The orthodox game, with no hit points.",
    });
    let of_preset = || ruleset.preset().map(|preset| format!("{}.", preset.description()));
    ruleset.description().or(of_base).map(String::from).or_else(of_preset)
}

/// Whose it is, in a few words.
pub fn byline(ruleset: &Ruleset) -> String {
    match (ruleset.author(), ruleset.variant()) {
        (Some(author), _) => format!("By {author}"),
        (_, Variant::Chess) if !ruleset.is_builtin() => "Based on chess".into(),
        (_, base) if !ruleset.is_builtin() => format!("Based on {}", base.title()),
        (_, Variant::Hitpoint) => "By A. Black".into(),
        (_, Variant::Battle) => "From “Draft Design #2: Territorial Acquisition”".into(),
        _ => "Traditional".into(),
    }
}
