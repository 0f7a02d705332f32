//! Every key of a ruleset, described once. The reader, the writer, the fingerprint, the tuner, comparisons, the
//! JSON and the design form all follow from this list, and a test holds the manual to it.
//!
//! Fingerprints follow the list's order: a new key may go anywhere, but the old ones keep their order.

use std::sync::Arc;

use super::{About, Field, Key, PIECES, RULES, Value, ValueKind, value::Stored};
use crate::{
    Bitboard, NoMoves, PromotionHp, QuietResult, Reach, Retaliation, RetaliationDamage, Role, Setup, Style,
    Tiring,
    Variant::{self, Battle, Hitpoint},
    ruleset::name,
};

/// Gives each entry its function or constant on [`Key`], and its place in the lists. An entry's help is its
/// documentation too.
macro_rules! keys {
    (
        of_a_piece { $($function:ident { $($piece_entry:tt)* })* }
        $($table:expr => { $($constant:ident { $($entry:tt)* })* })*
    ) => {
        impl Key {
            $(#[doc = keys!(@help $($piece_entry)*)]
            pub const fn $function(role: Role) -> Key {
                Key { about: const { &keys!(@about Some(PIECES), $($piece_entry)*) }, role: Some(role), side: None }
            })*
            $($(#[doc = keys!(@help $($entry)*)]
            pub const $constant: Key = Key { about: &keys!(@about $table, $($entry)*), role: None, side: None };)*)*
        }
        pub(super) const OF_A_PIECE: &[fn(Role) -> Key] = &[$(Key::$function),*];
        pub(super) const OTHERS: &[Key] = &[$($(Key::$constant),*),*];
    };
    (@help $name:literal, $label:literal, $help:literal, $($rest:tt)*) => { $help };
    (@about $table:expr, $name:literal, $label:literal, $help:literal, $kind:expr, default: $default:expr,
        $(basic_in: $basic_in:expr,)? field: $field:expr,) => {
        About {
            name: $name,
            table: $table,
            label: $label,
            help: $help,
            kind: $kind,
            default: $default,
            basic_in: { let bases: &[&[Variant]] = &[$($basic_in,)? &[]]; bases[0] },
            field: $field,
        }
    };
}

/// A field of a ruleset's numbers or labels. After `kind`, it is a field of one side's piece.
macro_rules! field {
    (kind.$field:ident) => { field!(it, key => it.start.numbers.kinds[key.side_index()][key.index()].$field) };
    (labels.kind.$field:ident) => { field!(it, key => labels.kinds[key.side_index()][key.index()].$field) };
    (labels.$field:ident) => { field!(it, _key => labels.$field) };
    ($field:ident) => { field!(it, _key => it.start.numbers.$field) };
    ($it:ident, $key:ident => labels.$($place:tt)*) => {
        Field {
            get: |$it, $key| $it.labels.$($place)*.clone().into(),
            set: |$it, $key, value| Arc::make_mut(&mut $it.labels).$($place)* = stored(value),
        }
    };
    ($it:ident, $key:ident => $place:expr) => {
        Field { get: |$it, $key| $place.into(), set: |$it, $key, value| $place = stored(value) }
    };
}

/// A default for `hitpoint`, `battle` and `chess`, or one for all.
macro_rules! by_base {
    ($all:expr) => {
        |_, _| $all.into()
    };
    ($hitpoint:expr, $battle:expr, $chess:expr) => {
        |base, _| [$hitpoint, $battle, $chess][base as usize].into()
    };
}

/// Likewise for each role, pawn first.
macro_rules! by_role {
    ($($roles:expr),*) => { |base, key| [$($roles),*][base as usize][key.index()].into() };
}

fn stored<T: Stored>(value: Value) -> T {
    T::of(value).expect("a field holds its key's kind")
}

const AMOUNT: ValueKind = ValueKind::Points { min: 0, max: 250, can_be_off: false };
const AMOUNT_OR_OFF: ValueKind = ValueKind::Points { min: 0, max: 250, can_be_off: true };
const MOVES: ValueKind = ValueKind::Moves { min: 1, max: 500 };
const OFF: Option<u8> = None;
const ALL_FOUR: &[Role] = &[Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
/// For a key that stands for others, or that the builder sets itself once the rest are known.
const SET_ELSEWHERE: fn(&mut crate::Ruleset, Key, Value) = |_, _, _| ();

keys! {
    of_a_piece {
        hp {
            "hp", "HP", "Its full HP.",
            ValueKind::Points { min: 1, max: 250, can_be_off: false },
            default: by_role!([30; 6], [5, 7, 7, 9, 10, 15], [1; 6]),
            basic_in: Variant::BASES,
            field: field!(kind.hp),
        }
        attack {
            "attack", "attack", "The damage of its attack, and of its retaliation.",
            AMOUNT,
            default: by_role!([4, 3, 3, 3, 1, 2], [3, 4, 4, 4, 5, 4], [1; 6]),
            basic_in: Variant::BASES,
            field: field!(kind.attack),
        }
        armour {
            "armour", "armour", "What is taken off each blow and retaliation that it suffers.",
            AMOUNT,
            default: by_base!(0),
            field: field!(kind.armour),
        }
        moves {
            "moves", "moves", "Its moves and attack lines.",
            ValueKind::Betza,
            default: by_role!(
                ["fmWfcF", "N", "B", "R", "K", "K"],
                ["fmWfcF", "fhN", "fB", "fsR", "fsRfB", "K"],
                ["fmWfcF", "N", "B", "R", "Q", "K"]
            ),
            field: Field {
                get: |it, key| it.start.numbers.kinds[key.side_index()][key.index()].betza().into(),
                set: |it, key, value| it.start.numbers.kinds[key.side_index()][key.index()].set_lines(stored(value)),
            },
        }
        style {
            "style", "style", "A charger takes the square if it kills. A striker moves, then hits a neighbour. A shooter stays.",
            ValueKind::Choice(Style::NAMES),
            default: by_base!(Style::Strike, Style::Charge, Style::Charge),
            field: field!(kind.style),
        }
        reach {
            "reach", "reach", "The neighbours that it can hit, if it is a striker.",
            ValueKind::Choice(Reach::NAMES),
            default: by_base!(Reach::Orthogonal),
            field: field!(kind.reach),
        }
        heal {
            "heal", "heal", "The HP that its heal restores.",
            AMOUNT_OR_OFF,
            default: by_role!([OFF, OFF, OFF, OFF, Some(3), OFF], [OFF; 6], [OFF; 6]),
            field: field!(kind.heal),
        }
        fatigue {
            "fatigue", "fatigue", "The HP that a tiring turn costs it.",
            AMOUNT,
            default: by_base!(1, 0, 0),
            field: field!(kind.fatigue),
        }
        turns {
            "turns", "turning", "Whether it may spend a turn to face another way. A pawn never may.",
            ValueKind::Switch,
            default: by_role!([false; 6], [false, true, true, true, true, true], [false; 6]),
            field: field!(kind.turns),
        }
        title {
            "title", "title", "What it is called. Its letter stays the same.",
            ValueKind::Label,
            default: by_base!(""),
            field: field!(labels.kind.title),
        }
        figure {
            "figure", "figure", "The picture that stands for it.",
            ValueKind::Label,
            default: by_base!(""),
            field: field!(labels.kind.figure),
        }
    }
    Some(RULES) => {
        HEAL {
            "heal", "Heal", "The HP that the queen's heal restores, unless that piece has its own value.",
            AMOUNT_OR_OFF,
            default: by_base!(Some(3), OFF, OFF),
            basic_in: &[Hitpoint],
            field: Field { get: |it, _| it.get(Key::heal(Role::HEALER)), set: SET_ELSEWHERE },
        }
        FATIGUE {
            "fatigue", "Fatigue", "The HP that a tiring turn costs each piece that has no value of its own.",
            AMOUNT,
            default: by_base!(1, 0, 0),
            basic_in: &[Hitpoint],
            field: Field { get: |it, _| it.get(Key::fatigue(Role::Pawn)), set: SET_ELSEWHERE },
        }
        TIRING {
            "tiring", "What tires", "Whether only steps and heals cost fatigue, or attacks too.",
            ValueKind::Choice(Tiring::NAMES),
            default: by_base!(Tiring::QuietMoves),
            field: field!(tiring),
        }
        RETALIATION {
            "retaliation", "Retaliation", "When a survivor strikes back. In reach: only if it could attack that square without turning.",
            ValueKind::Choice(Retaliation::NAMES),
            default: by_base!(Retaliation::Never, Retaliation::Always, Retaliation::Never),
            basic_in: &[Battle],
            field: field!(retaliation),
        }
        RETALIATION_DAMAGE {
            "retaliation_damage", "Strikes back with", "Its attack value, or the HP that it had before the blow.",
            ValueKind::Choice(RetaliationDamage::NAMES),
            default: by_base!(RetaliationDamage::Attack),
            field: field!(retaliation_damage),
        }
        DYING_BLOW {
            "dying_blow", "Dying blow", "Whether a piece strikes back even if the blow kills it.",
            ValueKind::Switch,
            default: by_base!(false),
            field: field!(dying_blow),
        }
        FLANK {
            "flank", "Flank", "The damage added to a blow from the side.",
            AMOUNT,
            default: by_base!(0),
            field: field!(flank),
        }
        REAR {
            "rear", "Rear", "The damage added to a blow from behind.",
            AMOUNT,
            default: by_base!(0),
            field: field!(rear),
        }
        FRIENDLY_FIRE {
            "friendly_fire", "Friendly fire", "Whether a shot or a strike may hit a friend, and a heal go to an enemy.",
            ValueKind::Switch,
            default: by_base!(true, false, false),
            field: field!(friendly_fire),
        }
        DOUBLE_STEP {
            "double_step", "Double step", "Whether a pawn on its second rank may step two squares.",
            ValueKind::Switch,
            default: by_base!(true),
            field: field!(double_step),
        }
        EN_PASSANT {
            "en_passant", "En passant", "Whether a pawn may charge another through the square that its double step passed.",
            ValueKind::Switch,
            default: by_base!(false, false, true),
            field: field!(en_passant),
        }
        CASTLING {
            "castling", "Castling", "Whether kings may castle. It needs the 8x8 board, and kings that go one square.",
            ValueKind::Switch,
            default: by_base!(true, false, true),
            field: field!(castling),
        }
        PROMOTION {
            "promotion", "Promotion", "What a pawn may become.",
            ValueKind::Promotions,
            default: by_base!(&ALL_FOUR[..3], ALL_FOUR, ALL_FOUR),
            field: field!(promotion),
        }
        PROMOTION_HP {
            "promotion_hp", "HP on promotion", "Whether a promoted pawn keeps its wounds.",
            ValueKind::Choice(PromotionHp::NAMES),
            default: by_base!(PromotionHp::Wounded),
            field: field!(promotion_hp),
        }
        CHECK {
            "check", "Check", "Whether it is illegal to leave one's king where one attack would kill it.",
            ValueKind::Switch,
            default: by_base!(false, false, true),
            field: field!(check),
        }
        NO_MOVES {
            "no_moves", "No legal move", "What comes of having no legal move, other than in checkmate.",
            ValueKind::Choice(NoMoves::NAMES),
            default: by_base!(NoMoves::Loss, NoMoves::Loss, NoMoves::Draw),
            field: field!(no_moves),
        }
        GOAL {
            "goal", "Goal", "The squares on which a king wins.",
            ValueKind::Squares,
            default: by_base!(Bitboard::EMPTY),
            field: field!(goal),
        }
        BARE_KING {
            "bare_king", "Bare king", "Whether a side that has only its king loses.",
            ValueKind::Switch,
            default: by_base!(false),
            field: field!(bare_king),
        }
        REPETITION {
            "repetition", "Repetition", "Whether a position that arises a third time is a draw.",
            ValueKind::Switch,
            default: by_base!(true, false, true),
            field: field!(repetition),
        }
        STAND_MOVES {
            "stand_moves", "The stand", "The moves that each of two lone kings gets before the one with more HP wins.",
            MOVES,
            default: by_base!(OFF, Some(50), OFF),
            basic_in: &[Battle],
            field: field!(stand_moves),
        }
        QUIET_MOVES {
            "quiet_moves", "Quiet moves", "The game ends after this many each with no attack, pawn move or death.",
            MOVES,
            default: by_base!(Some(50), OFF, Some(50)),
            basic_in: &[Battle],
            field: field!(quiet_moves),
        }
        QUIET_RESULT {
            "quiet_result", "After quiet moves", "Whether that is a draw, or a win for the king with more HP.",
            ValueKind::Choice(QuietResult::NAMES),
            default: by_base!(QuietResult::Draw, QuietResult::KingHp, QuietResult::Draw),
            field: field!(quiet_result),
        }
        AGREED_DRAW {
            "agreed_draw", "Agreed draw", "Whether the players may agree to a draw.",
            ValueKind::Switch,
            default: by_base!(true, false, true),
            field: field!(agreed_draw),
        }
    }
    None => {
        BOARD {
            "board", "Board", "Its files and ranks. Any size but 8x8 needs a start.",
            ValueKind::Size,
            default: by_base!("8x8"),
            field: field!(size),
        }
        WALLS {
            "walls", "Walls", "The squares on which nothing stands, and before which a slide ends.",
            ValueKind::Squares,
            default: by_base!(Bitboard::EMPTY),
            field: field!(walls),
        }
        START {
            "start", "FEN", "The starting position. It needs both kings, and is read under this ruleset's HP.",
            ValueKind::Position,
            default: by_base!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
            basic_in: Variant::BASES,
            field: Field { get: |it, _| Setup::from(&it.start).into(), set: SET_ELSEWHERE },
        }
        NAME {
            "name", "Name", "What programs call it: up to 40 letters, digits, - and _.",
            ValueKind::Label,
            default: by_base!(name::UNNAMED),
            basic_in: Variant::BASES,
            field: Field { get: |it, _| it.name().into(), set: SET_ELSEWHERE },
        }
        TITLE {
            "title", "Title", "What people call it.",
            ValueKind::Label,
            default: by_base!(""),
            field: field!(labels.title),
        }
        AUTHOR {
            "author", "Author", "Who made it.",
            ValueKind::Label,
            default: by_base!(""),
            field: field!(labels.author),
        }
        LINK {
            "link", "Link", "Where to read more. It is followed only if it is http or https.",
            ValueKind::Label,
            default: by_base!(""),
            field: field!(labels.link),
        }
        DESCRIPTION {
            "description", "Description", "What it is, in a sentence or two.",
            ValueKind::Label,
            default: by_base!(""),
            field: field!(labels.description),
        }
    }
}
