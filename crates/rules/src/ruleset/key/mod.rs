//! What a ruleset can say. The keys themselves are in `list`.

mod list;
mod value;

use std::fmt;

pub use value::{Value, ValueKind};

use crate::{Role, Ruleset, Variant};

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
/// for key in Key::of_game(Variant::Battle) {
///     println!("{key} = {}, which may be {}. {}", battle.get(key), key.kind(), key.help());
/// }
///
/// let key = Key::hp(Role::King);
/// assert_eq!(key.to_string(), "pieces.king.hp");
/// assert_eq!(key.kind().range(), Some(1..=99));
/// assert_eq!(battle.get(key), Value::Number(15));
/// ```
#[derive(Clone, Copy)]
pub struct Key {
    pub(super) about: &'static About,
    role: Option<Role>,
}

/// All that is known of a key. One of a piece stands for all six.
pub(super) struct About {
    pub(super) name: &'static str,
    pub(super) table: Option<&'static str>,
    /// The one base that has it, unless all do.
    pub(super) only_in: Option<Variant>,
    pub(super) kind: ValueKind,
    /// For a base that lacks the key, this is how that game behaves.
    pub(super) default: fn(Variant, Key) -> Value,
    pub(super) label: &'static str,
    pub(super) help: &'static str,
    /// What a written file says beside it.
    pub(super) comment: &'static str,
    pub(super) field: Field,
}

/// Where a ruleset keeps a key's value.
pub(super) struct Field {
    pub(super) get: fn(&Ruleset, Key) -> Value,
    /// It is given a value of the key's kind, and may refuse one that does not suit the keys before it.
    pub(super) set: fn(&mut Ruleset, Key, Value) -> Result<(), String>,
}

pub(super) const PIECES: &str = "pieces";
pub(super) const RULES: &str = "rules";

impl Key {
    /// The keys of every game: each piece's, pawn first, then the rules, then those at the top of a file.
    pub fn all() -> impl Iterator<Item = Key> {
        let of_role = |role| list::OF_A_PIECE.iter().map(move |key| key(role));
        Role::ALL.into_iter().flat_map(of_role).chain(list::OTHERS.iter().copied())
    }

    /// The keys that a ruleset with this base may set, in the order of [`all`](Key::all).
    pub fn of_game(base: Variant) -> impl Iterator<Item = Key> {
        Key::all().filter(move |key| key.suits(base))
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

    /// The keys of every game that stand in one table of a file.
    pub(super) fn under(table: Option<&str>, role: Option<Role>) -> impl Iterator<Item = Key> {
        Key::all().filter(move |key| (key.role, key.table()) == (role, table))
    }

    pub(super) fn suits(self, base: Variant) -> bool {
        self.about.only_in.is_none_or(|game| game == base)
    }

    pub(super) fn is_label(self) -> bool {
        self.kind() == ValueKind::Label
    }

    /// Its place in an array by role.
    fn index(self) -> usize {
        self.role.expect("a key of a piece has a role") as usize
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        (self.role, self.name(), self.table()) == (other.role, other.name(), other.table())
    }
}

impl Eq for Key {}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for table in self.table().into_iter().chain(self.role.map(Role::chess_name)) {
            write!(f, "{table}.")?;
        }
        f.write_str(self.name())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({self})")
    }
}
