//! What a ruleset can say. The keys themselves are in `list`.

mod list;
mod value;

use std::{fmt, str::FromStr};

pub(crate) use value::Stored;
pub use value::{Value, ValueKind};

use crate::{
    Color, Role, Ruleset, UnknownName, Variant,
    words::{did_you_mean, same_name},
};

/// One thing that a [`Ruleset`] sets, such as the king's HP or the rule of retaliation. It displays as its
/// path in a ruleset file.
///
/// A key describes itself, so a program can offer every key without knowing any. Its default is its value
/// in [`Ruleset::builtin`].
///
/// ```
/// use hpchess_rules::{Key, Role, Ruleset, Value, Variant};
///
/// let battle = Ruleset::builtin(Variant::Battle);
/// for key in Key::all() {
///     println!("{key} = {}, which may be {}. {}", battle.get(key), key.kind(), key.help());
/// }
///
/// let key = Key::hp(Role::King);
/// assert_eq!(key.to_string(), "pieces.king.hp");
/// assert_eq!(key.kind().range(), Some(1..=250));
/// assert_eq!(battle.get(key), Value::Number(15));
/// ```
#[derive(Clone, Copy)]
pub struct Key {
    pub(super) about: &'static About,
    role: Option<Role>,
    side: Option<Color>,
}

/// All that is known of a key. One of a piece stands for all six.
pub(super) struct About {
    pub(super) name: &'static str,
    pub(super) table: Option<&'static str>,
    pub(super) basic_in: &'static [Variant],
    pub(super) kind: ValueKind,
    pub(super) default: fn(Variant, Key) -> Value,
    pub(super) label: &'static str,
    pub(super) help: &'static str,
    pub(super) field: Field,
}

/// Where a ruleset keeps a key's value.
pub(super) struct Field {
    pub(super) get: fn(&Ruleset, Key) -> Value,
    /// It is given a value of the key's kind, and a piece's key for one side.
    pub(super) set: fn(&mut Ruleset, Key, Value),
}

pub(super) const PIECES: &str = "pieces";
pub(super) const RULES: &str = "rules";

impl Key {
    /// Every key: each piece's for both sides, pawn first, then the rules, then those at the top of a file.
    pub fn all() -> impl Iterator<Item = Key> {
        let of_role = |role| list::OF_A_PIECE.iter().map(move |key| key(role));
        Role::ALL.into_iter().flat_map(of_role).chain(list::OTHERS.iter().copied())
    }

    /// A piece's key for one side alone. Any other key is returned as it is.
    #[must_use]
    pub const fn of_side(self, side: Color) -> Key {
        Key { side: if self.role.is_some() { Some(side) } else { None }, ..self }
    }

    /// The key without its [side](Key::side).
    #[must_use]
    pub const fn of_both_sides(self) -> Key {
        Key { side: None, ..self }
    }

    /// The side whose piece it is about, unless it is about both.
    pub const fn side(self) -> Option<Color> {
        self.side
    }

    /// Whether it is one of the few keys that a designer who starts from this base is shown first.
    pub fn is_basic(self, base: Variant) -> bool {
        self.side.is_none() && self.about.basic_in.contains(&base)
    }

    /// The last part of its path, such as `hp` or `stand_moves`.
    pub const fn name(self) -> &'static str {
        self.about.name
    }

    /// The table of a file that it stands in, `pieces` or `rules`, unless it stands at the top.
    pub const fn table(self) -> Option<&'static str> {
        self.about.table
    }

    /// The piece that it is about, if it is about one.
    pub const fn role(self) -> Option<Role> {
        self.role
    }

    /// The values that it takes.
    pub const fn kind(self) -> ValueKind {
        self.about.kind
    }

    /// What people call it, such as "The stand". A piece's is written to follow the piece's name: "attack".
    pub const fn label(self) -> &'static str {
        self.about.label
    }

    /// What it means, in a sentence or two.
    pub const fn help(self) -> &'static str {
        self.about.help
    }

    /// The keys that stand in one table of a file.
    pub(super) fn under(table: Option<&str>, role: Option<Role>) -> impl Iterator<Item = Key> {
        Key::all().filter(move |key| (key.role, key.table()) == (role, table))
    }

    /// Whether it is a way to set some pieces' keys at once.
    pub(super) fn is_shorthand(self) -> bool {
        [Key::HEAL, Key::FATIGUE].contains(&self)
    }

    /// The keys that it sets, each of which has one field.
    pub(super) fn meanings(self) -> impl Iterator<Item = Key> {
        let keys = match self {
            _ if self == Key::HEAL => vec![Key::heal(Role::HEALER)],
            _ if self == Key::FATIGUE => Role::ALL.map(Key::fatigue).into(),
            _ => vec![self],
        };
        keys.into_iter().flat_map(|key| {
            let count = if key.role.is_some() && key.side.is_none() { 2 } else { 1 };
            Color::ALL.into_iter().take(count).map(move |side| key.of_side(key.side.unwrap_or(side)))
        })
    }

    /// Whether it only labels a ruleset or a piece, and changes no rule.
    pub fn is_label(self) -> bool {
        self.kind() == ValueKind::Label
    }

    /// For both sides, White's.
    fn side_index(self) -> usize {
        self.side.unwrap_or(Color::White) as usize
    }

    /// Its place in an array by role.
    fn index(self) -> usize {
        self.role.expect("a key of a piece has a role") as usize
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        (self.role, self.side, self.name(), self.table())
            == (other.role, other.side, other.name(), other.table())
    }
}

impl Eq for Key {}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for table in
            self.side.map(Color::name).into_iter().chain(self.table()).chain(self.role.map(Role::chess_name))
        {
            write!(f, "{table}.")?;
        }
        f.write_str(self.name())
    }
}

impl FromStr for Key {
    type Err = UnknownName;

    /// Reads a path, such as `black.pieces.king.hp` or `rules.check`.
    fn from_str(path: &str) -> Result<Key, UnknownName> {
        let path = path.to_ascii_lowercase().replace("pieces.healer.", "pieces.queen.");
        let keys = Key::all().flat_map(|key| [key, key.of_side(Color::White), key.of_side(Color::Black)]);
        let keys: Vec<(String, Key)> = keys.map(|key| (key.to_string(), key)).collect();
        keys.iter().find(|(known, _)| same_name(known, &path)).map(|&(_, key)| key).ok_or_else(|| {
            let known: Vec<&str> = keys.iter().map(|(known, _)| known.as_str()).collect();
            UnknownName::new(&path, "a key of a ruleset, such as pieces.king.hp")
                .with_hint(did_you_mean(&path, &known))
        })
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({self})")
    }
}
