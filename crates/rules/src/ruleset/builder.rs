//! The one way in which a ruleset is checked and made.

use super::{Key, Ruleset, RulesetError, Value, labels, name};
use crate::{Color, Position, Role, Setup, Variant, numbers::Size, settings::Fault};

/// A ruleset that has yet to be checked: a base, and values for some of its [`Key`]s.
///
/// Files are read into one of these, so it takes what they take.
///
/// ```
/// use hpchess_rules::{Color, Key, Retaliation, Role, Ruleset, Variant};
///
/// let ruleset = Ruleset::builder(Variant::Battle)
///     .set(Key::NAME, "glass-cannons")
///     .set(Key::attack(Role::Queen), 9)
///     .set(Key::moves(Role::Knight).of_side(Color::Black), "N")
///     .set(Key::RETALIATION, Retaliation::InReach)
///     .build()?;
/// assert_eq!(ruleset.numbers().attack(Role::Queen), 9);
///
/// let error = ruleset.to_builder().set(Key::hp(Role::Queen), 0).build().unwrap_err();
/// assert_eq!(error.to_string(), "queen: hp must be a whole number from 1 to 250, not 0");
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
    /// Starts a ruleset from a base's own values. With no [name](Key::NAME), it is called `custom`.
    pub fn builder(base: Variant) -> RulesetBuilder {
        RulesetBuilder { base, given: Vec::new(), file_stem: String::new() }
    }

    /// Starts another ruleset from this one's values. It is [named after](RulesetBuilder::name_after) this one,
    /// and the pieces that start unhurt do so whatever HP they are given.
    pub fn to_builder(&self) -> RulesetBuilder {
        RulesetBuilder { base: self.variant(), given: self.changes(), file_stem: self.name.clone() }
    }
}

impl RulesetBuilder {
    /// Gives a key a value, in place of any that it had, or that one side had for it. The order of the calls does
    /// not matter otherwise.
    pub fn set(&mut self, key: Key, value: impl Into<Value>) -> &mut RulesetBuilder {
        self.given.retain(|(earlier, _)| *earlier != key && earlier.of_both_sides() != key);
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
    /// If a value is not of its key's [kind](Key::kind), two values cannot go together, the start is no position
    /// with both kings, or the name is not allowed.
    pub fn build(&self) -> Result<Ruleset, RulesetError> {
        self.resolve().map_err(|(key, cause)| {
            let piece = key.role().map(|role| format!("{}: ", role.name(self.base)));
            RulesetError(Fault::whole(piece.unwrap_or_default() + &cause))
        })
    }

    pub(super) fn resolve(&self) -> Result<Ruleset, Refusal> {
        let accept =
            |(key, value): &(Key, Value)| match key.kind().accept(key.name(), value.clone(), self.base) {
                Ok(value) => Ok((*key, value)),
                Err(cause) => Err((*key, cause)),
            };
        let given = Given(self.given.iter().map(accept).collect::<Result<_, _>>()?);
        let mut ruleset = Ruleset::builtin(self.base);
        for (key, value) in given.by_precedence() {
            key.meanings().for_each(|key| (key.about.field.set)(&mut ruleset, key, value.clone()));
        }
        given.check_together(&mut ruleset)?;
        ruleset.start.numbers.derive(Some(Ruleset::of_base(self.base).numbers()));
        ruleset.start = given.start(&ruleset).map_err(|cause| (Key::START, cause))?;
        ruleset.name = match given.get(Key::NAME) {
            Some(name) => {
                name::chosen(&name.to_string(), &ruleset.start).map_err(|cause| (Key::NAME, cause))?
            }
            None => name::derived(&self.file_stem, &ruleset.start),
        };
        Ok(ruleset)
    }
}

impl Ruleset {
    /// A base with every key at its default.
    pub(super) fn of_defaults(base: Variant) -> Ruleset {
        let mut ruleset =
            Ruleset { name: base.name().into(), start: Position::blank(base), labels: Default::default() };
        for key in Key::all().filter(|key| !key.is_shorthand()).flat_map(Key::meanings) {
            (key.about.field.set)(&mut ruleset, key, (key.about.default)(base, key));
        }
        ruleset.start.numbers.derive(None);
        ruleset.start = Given(Vec::new()).start(&ruleset).expect("the default start suits every base");
        ruleset
    }

    /// What it would start from if it gave no start, unless it would then be refused.
    pub(super) fn default_start(&self) -> Option<Position> {
        Given(Vec::new()).start(self).ok()
    }
}

/// Values that each suit their own key.
struct Given(Vec<(Key, Value)>);

impl Given {
    fn get(&self, key: Key) -> Option<&Value> {
        self.0.iter().find(|(given, _)| *given == key).map(|(_, value)| value)
    }

    /// What `[rules]` says of all pieces gives way to `[pieces]`, and that to one side's.
    fn by_precedence(&self) -> impl Iterator<Item = &(Key, Value)> {
        let rank = |key: &Key| u8::from(key.role().is_some()) + u8::from(key.side().is_some());
        (0..3).flat_map(move |wanted| self.0.iter().filter(move |(key, _)| rank(key) == wanted))
    }

    fn check_together(&self, ruleset: &mut Ruleset) -> Result<(), Refusal> {
        let mut label_bytes = 0;
        for (key, value) in &self.0 {
            label_bytes += if key.is_label() { value.to_string().len() } else { 0 };
            if label_bytes > labels::MAX_BYTES {
                return Err((
                    *key,
                    format!("the labels may have at most {} KB in all", labels::MAX_BYTES / 1024),
                ));
            }
            if key.of_both_sides() == Key::turns(Role::Pawn) && *value == true.into() {
                return Err((*key, "a pawn cannot turn: it always faces ahead".into()));
            }
        }
        let numbers = &mut ruleset.start.numbers;
        for (key, squares) in [(Key::WALLS, numbers.walls), (Key::GOAL, numbers.goal)] {
            if let Some(square) = (squares & !numbers.size.squares()).first() {
                return Err((key, format!("{}: {square} is off the {} board", key.name(), numbers.size)));
            }
        }
        if let Some(square) = (numbers.goal & numbers.walls).first() {
            return Err((Key::GOAL, format!("goal: {square} is a wall")));
        }
        if numbers.size != Size::FULL && self.get(Key::START).is_none() {
            return Err((Key::BOARD, format!("a board of {} needs a start", numbers.size)));
        }
        match numbers.bar_to_castling() {
            Some(bar) if self.get(Key::CASTLING) == Some(&true.into()) => {
                return Err((Key::CASTLING, bar.into()));
            }
            Some(_) => numbers.castling = false,
            None => {}
        }
        Ok(())
    }

    fn start(&self, ruleset: &Ruleset) -> Result<Position, String> {
        let default = (Key::START.about.default)(ruleset.variant(), Key::START);
        let setup = match self.get(Key::START).unwrap_or(&default) {
            Value::Position(setup) => Ok(Setup::clone(setup)),
            fen => Setup::read(&fen.to_string(), Some(ruleset.numbers().size)),
        };
        let start = setup
            .and_then(|setup| Position::checked(&setup, ruleset))
            .map_err(|error| format!("start: {error}"))?;
        match Color::ALL.into_iter().find(|&color| start.king(color).is_none()) {
            Some(color) => Err(format!("start needs both kings, but {color} has none")),
            None => Ok(start),
        }
    }
}
