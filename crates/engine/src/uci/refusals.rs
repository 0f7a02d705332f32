//! What the other side believes it has set, but was refused.

use hpchess_rules::{Ruleset, Variant};

/// While one of these stands, the game in hand is not the one that `go` asks about.
#[derive(Default)]
pub(super) struct Refusals {
    pub(super) position: bool,
    pub(super) variant: bool,
    pub(super) variant_path: bool,
}

impl Refusals {
    /// The command that must succeed before a game under these rules may be searched.
    pub(super) fn standing(&self, ruleset: &Ruleset) -> Option<&'static str> {
        let refusals = [
            (self.variant, "UCI_Variant"),
            // No file can take the name of one of the two games.
            (
                self.variant_path && !(ruleset.is_builtin() && Variant::ALL.contains(&ruleset.variant())),
                "VariantPath",
            ),
            (self.position, "position"),
        ];
        refusals.into_iter().find_map(|(stands, name)| stands.then_some(name))
    }
}
