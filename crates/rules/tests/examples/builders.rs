//! Rulesets and positions that are made without text.

use hpchess_rules::{
    Color::{Black, White},
    Direction, Game, Key, Position, Retaliation, Role, Ruleset, Setup,
    Square::*,
    Value,
    Variant::{Battle, Hitpoint},
    Wing,
};

use crate::{position, refusal};

fn kings() -> Setup {
    Setup::new().put(E1, White, Role::King).put(E8, Black, Role::King).clone()
}

#[test]
fn a_built_ruleset_is_the_one_that_its_file_gives() {
    let file = "name = 'duel'\nbase = 'battle'\nstart = '4k(18)3/8/8/8/8/8/8/4K3'\npieces.king.hp = 20\n\
                rules = { retaliation = 'never', quiet_moves = 9 }";
    let built = Ruleset::builder(Battle)
        .set(Key::START, kings().hp(E8, 18).clone())
        .set(Key::hp(Role::King), 0)
        .set(Key::hp(Role::King), 20)
        .set(Key::RETALIATION, Retaliation::Never)
        .set(Key::QUIET_MOVES, 9)
        .set(Key::NAME, "duel")
        .build();
    assert_eq!(built, Ok(file.parse().unwrap()));
}

#[test]
fn a_builder_says_why_it_refuses() {
    let cases: [(Key, Value, &str); 7] = [
        (Key::turns(Role::Pawn), true.into(), "pawn: a pawn cannot turn: it always faces ahead"),
        (Key::FLANK, Value::Off, "flank must be a whole number from 0 to 250, not off"),
        (
            Key::hp(Role::Rook),
            "9".into(),
            "rook: hp must be a whole number from 1 to 250, not the text \"9\"",
        ),
        (Key::RETALIATION, 1.into(), "retaliation must be \"always\", \"in-reach\" or \"never\", not 1"),
        (Key::START, kings().remove(E1).clone().into(), "start needs both kings, but White has none"),
        (Key::START, " ".into(), "start: the FEN is empty"),
        (Key::NAME, 7.into(), "name must be text in quotes, not 7"),
    ];
    for (key, value, message) in cases {
        assert_eq!(refusal(Ruleset::builder(Battle).set(key, value).build()), message);
    }
}

#[test]
fn a_changed_ruleset_keeps_its_name_unless_that_is_a_games() {
    let changed = |name| Ruleset::named(name).unwrap().to_builder().set(Key::FATIGUE, 0).build().unwrap();
    assert_eq!(changed("hitpoint-quick").name(), "hitpoint-quick");
    assert_eq!(changed("hitpoint").name(), "hitpoint-custom");
    assert_eq!(Ruleset::builtin(Battle).to_builder().build(), Ok(Ruleset::builtin(Battle)));
    assert_eq!(Ruleset::builtin(Battle).to_builder().name_after("try 2").build().unwrap().name(), "try-2");
}

#[test]
fn new_hp_goes_to_the_pieces_that_start_unhurt() {
    let ruleset = Ruleset::builder(Battle).set(Key::START, kings().hp(E8, 9).clone()).build().unwrap();
    let with_hp = |hp| ruleset.to_builder().set(Key::hp(Role::King), hp).build();
    let start = *with_hp(40).unwrap().start();
    assert_eq!((start.king_hp(White), start.king_hp(Black)), (40, 9));
    assert_eq!(refusal(with_hp(8)), "start: the king on e8 has 9 HP, but can have only 1 to 8");
}

#[test]
fn a_set_up_is_the_position_that_its_fen_gives() {
    let mut setup = kings();
    setup
        .put(H1, White, Role::Queen)
        .hp(H1, 2)
        .put(H1, White, Role::Rook)
        .put(A8, Black, Role::Rook)
        .hp(A8, 3);
    setup.castling(White, Wing::King, true).castling(White, Wing::Queen, true).castling(
        Black,
        Wing::Queen,
        true,
    );
    setup.castling(Black, Wing::Queen, false).turn(Black).counter(7).move_number(12);

    let fen = "r(3)3k3/8/8/8/8/8/8/4K2R b KQ - 7 12";
    assert_eq!((setup.to_string(), fen.parse()), (fen.into(), Ok(setup.clone())));
    for (variant, rights) in [(Hitpoint, "K"), (Battle, "-")] {
        let game = Game::from_setup(Ruleset::builtin(variant), &setup).unwrap();
        assert_eq!(*game.position(), position(variant, fen));
        assert_eq!(Setup::from(game.position()).to_string(), fen.replace("KQ", rights));
    }
}

#[test]
fn a_bad_set_up_is_refused() {
    let refused = |setup: &Setup| refusal(Position::from_setup(setup, &Ruleset::builtin(Battle)));
    assert_eq!(refused(&Setup::new()), "there is no king on the board");
    assert_eq!(refused(kings().hp(E1, 0)), "the king on e1 has 0 HP, but can have only 1 to 15");
    assert_eq!(refused(kings().hp(D4, 3)), "d4 has HP or a facing, but no piece");
    assert_eq!(refused(kings().facing(D4, Direction::East)), "d4 has HP or a facing, but no piece");
}
