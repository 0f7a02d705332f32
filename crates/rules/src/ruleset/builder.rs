//! The one way in which a ruleset is checked and made.

use super::{Key, Ruleset, RulesetError, Value, name};
use crate::{Position, Variant, settings::Fault};

/// A ruleset that has yet to be checked: a base, and values for some of its [`Key`]s.
///
/// Files are read into one of these, so it takes what they take.
///
/// ```
/// use hpchess_rules::{Key, Retaliation, Role, Ruleset, Variant};
///
/// let ruleset = Ruleset::builder(Variant::Battle)
///     .set(Key::NAME, "glass-cannons")
///     .set(Key::attack(Role::Queen), 9)
///     .set(Key::RETALIATION, Retaliation::InReach)
///     .build()?;
/// assert_eq!(ruleset.numbers().attack(Role::Queen), 9);
///
/// let error = ruleset.to_builder().set(Key::hp(Role::Queen), 0).build().unwrap_err();
/// assert_eq!(error.to_string(), "queen: hp must be a whole number from 1 to 99, not 0");
/// # Ok::<(), hpchess_rules::RulesetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RulesetBuilder {
    base: Variant,
    given: Vec<(Key, Value)>,
    file_stem: String,
}

/// The key at fault, and the cause.
pub(super) type Refusal = (Key, String);

impl Ruleset {
    /// Starts a ruleset from a game's own values. With no [name](Key::NAME), it is called `custom`.
    pub fn builder(base: Variant) -> RulesetBuilder {
        RulesetBuilder { base, given: Vec::new(), file_stem: String::new() }
    }

    /// Starts another ruleset from this one's values. It is [named after](RulesetBuilder::name_after) this one,
    /// and the pieces that start unhurt do so whatever HP they are given.
    pub fn to_builder(&self) -> RulesetBuilder {
        let base = self.variant();
        let given = Key::of_game(base).filter(|&key| key != Key::NAME).map(|key| (key, self.get(key)));
        RulesetBuilder { base, given: given.collect(), file_stem: self.name.clone() }
    }
}

impl RulesetBuilder {
    /// Gives a key a value, in place of any that it had. The order of the calls does not matter otherwise.
    pub fn set(&mut self, key: Key, value: impl Into<Value>) -> &mut RulesetBuilder {
        self.given.retain(|(earlier, _)| *earlier != key);
        self.given.push((key, value.into()));
        self
    }

    /// Unless a [name](Key::NAME) is set, makes one from any text, as [`Ruleset::read`] does from a file's name.
    pub fn name_after(&mut self, text: &str) -> &mut RulesetBuilder {
        self.file_stem = text.into();
        self
    }

    /// Checks the values, and makes the ruleset.
    ///
    /// # Errors
    ///
    /// If a key is the other game's, a value is not of its key's [kind](Key::kind), the start is no position
    /// with both kings, or the name is not allowed.
    pub fn build(&self) -> Result<Ruleset, RulesetError> {
        self.resolve().map_err(|(key, cause)| {
            let piece = key.role().map(|role| format!("{}: ", role.name(self.base)));
            RulesetError(Fault::whole(piece.unwrap_or_default() + &cause))
        })
    }

    pub(super) fn resolve(&self) -> Result<Ruleset, Refusal> {
        let mut ruleset = Ruleset { name: String::new(), start: Position::blank(self.base) };
        for key in Key::all() {
            self.value(key)
                .and_then(|value| (key.about.field.set)(&mut ruleset, key, value))
                .map_err(|cause| (key, cause))?;
        }
        if self.given(Key::NAME).is_none() {
            ruleset.name = name::derived(&self.file_stem, &ruleset.start);
        }
        Ok(ruleset)
    }

    fn value(&self, key: Key) -> Result<Value, String> {
        let (name, base, default) = (key.name(), self.base, key.about.default);
        match (self.given(key), key.about.only_in.filter(|&game| game != base)) {
            (Some(_), Some(game)) => Err(format!("{name} is a rule of {game}, but the base is {base}")),
            (Some(value), None) => key.kind().accept(name, value.clone()),
            (None, Some(_)) => Ok(default(base, key)),
            (None, None) => key.kind().accept(name, default(base, key)),
        }
    }

    fn given(&self, key: Key) -> Option<&Value> {
        self.given.iter().find(|(given, _)| *given == key).map(|(_, value)| value)
    }
}
