//! What a ruleset has.

use crate::{Color, Kind, Numbers, QuietResult, Retaliation, Role, Style, Variant};

macro_rules! switches {
    ($($(#[$doc:meta])* $question:ident = $field:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub const fn $question(&self) -> bool {
            self.$field
        }
    )*};
}

impl Numbers {
    switches! {
        /// Whether a piece strikes back even if the blow kills it.
        has_dying_blow = dying_blow;
        /// Whether a shot or a strike may be at a friend, and a heal at an enemy.
        has_friendly_fire = friendly_fire;
        /// Whether a pawn on its second rank may step two squares.
        has_double_step = double_step;
        /// Whether a pawn may be charged through the square that its double step passed.
        has_en_passant = en_passant;
        /// Whether kings may castle.
        has_castling = castling;
        /// Whether a turn may not leave its own king where one attack would kill it.
        has_check = check;
        /// Whether a side that has only its king loses.
        has_bare_king = bare_king;
        /// Whether a position that arises a third time draws the game.
        has_repetition = repetition;
        /// Whether the players may agree to a draw. Where they may not, they can abandon the game.
        has_agreed_draw = agreed_draw;
    }

    /// Both sides' kinds, White's pawn first.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.as_flattened().iter()
    }

    /// Whether HP counts for anything. It does not where, as in chess, every piece has 1 and every blow kills.
    pub fn has_hit_points(&self) -> bool {
        self.specialised().is_some()
            || self.kinds().any(|kind| kind.hp > 1 || kind.attack == 0 || kind.armour > 0)
    }

    /// Whether any piece [turns](Kind::turns), so that pieces face a direction.
    pub fn has_facing(&self) -> bool {
        self.kinds().any(Kind::turns)
    }

    /// Whether any piece [heals](Kind::heal).
    pub fn has_healing(&self) -> bool {
        self.kinds().any(|kind| kind.heal.is_some())
    }

    /// Whether any piece attacks in a style.
    pub fn has_style(&self, style: Style) -> bool {
        self.kinds().any(|kind| kind.style == style)
    }

    /// Whether any piece pays HP to move.
    pub fn has_fatigue(&self) -> bool {
        self.kinds().any(|kind| kind.fatigue > 0)
    }

    /// Whether any piece has armour.
    pub fn has_armour(&self) -> bool {
        self.kinds().any(|kind| kind.armour > 0)
    }

    /// Whether a blow from the side or from behind deals more.
    #[inline(always)]
    pub const fn has_flanking(&self) -> bool {
        self.flank > 0 || self.rear > 0
    }

    /// Whether an attacked piece may ever strike back.
    #[inline(always)]
    pub const fn has_retaliation(&self) -> bool {
        !matches!(self.retaliation, Retaliation::Never)
    }

    /// Whether two lone kings make a stand, which their HP decides.
    #[inline(always)]
    pub const fn has_stand(&self) -> bool {
        self.stand_moves.is_some()
    }

    /// Whether the limit on quiet moves is chess's draw by fifty moves.
    #[inline(always)]
    pub const fn has_fifty_moves(&self) -> bool {
        matches!(self.quiet_limit(), Some((50, QuietResult::Draw)))
    }

    /// Whether a role is the same for both sides.
    pub fn is_even(&self, role: Role) -> bool {
        let [white, black] = Color::ALL.map(|color| *self.kind(color, role));
        let turned = |lines: crate::lines::Lines| lines.turned(black.forward, white.forward);
        let (move_lines, attack_lines) = (turned(black.move_lines), turned(black.attack_lines));
        white == Kind { move_lines, attack_lines, forward: white.forward, ..black }
    }

    /// Whether a piece can turn, but gains and loses nothing by it, so that its turn is a pass.
    #[inline]
    pub fn passes(&self, color: Color, role: Role) -> bool {
        self.derived.passers[color as usize].contains(role)
    }

    /// Whether a piece can turn, and it matters which way it faces.
    #[inline]
    pub fn faces(&self, color: Color, role: Role) -> bool {
        self.kind(color, role).turns && !self.passes(color, role)
    }

    /// The subject of a sentence about these rules, where no title gives one.
    pub(crate) fn game_in_words(&self) -> &'static str {
        self.specialised().map_or("this game", Variant::title)
    }

    /// What a piece is called where no title says otherwise.
    pub(crate) fn usual_name(&self, color: Color, role: Role) -> &'static str {
        role.name(if self.kind(color, role).heal.is_some() { self.variant } else { Variant::Chess })
    }
}
