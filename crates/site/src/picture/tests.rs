//! The three formats are held to each other, through decoders that are not ours.

use std::collections::HashSet;

use hpchess_rules::{Ruleset, Variant};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

use super::{raster::Painter, sprite::*, *};

/// A turn, a blow with its retaliation, a kill, and a king in danger.
fn battle() -> Game {
    played(Variant::Battle, "k(4)n6/8/8/p7/8/8/8/R2QK3", &["Qd1@E", "Nc6", "Rxa5", "a4", "Rxa4"])
}

fn hitpoint() -> Game {
    played(Variant::Hitpoint, "3qk(9)3/8/8/8/8/3p(17)4/8/3QK1N1", &["Qd2xd3", "Qe7+e8", "Nf3"])
}

fn played(variant: Variant, fen: &str, moves: &[&str]) -> Game {
    let mut game = Game::from_fen(Ruleset::builtin(variant), fen).unwrap();
    for text in moves {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn file(game: Game, format: Format, look: Look) -> Vec<u8> {
    draw(game, format, look).flatten().collect()
}

fn png(game: Game, look: Look) -> Vec<u8> {
    Pixmap::decode_png(&file(game, Format::Png, look)).unwrap().take()
}

/// The most that a channel differs by, anywhere.
fn worst_gap(one: &[u8], other: &[u8]) -> u8 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| one.abs_diff(*other)).max().unwrap()
}

/// Each frame, with all that a viewer shows once it is laid over the ones before.
fn screens(game: Game, look: Look) -> Vec<(gif::Frame<'static>, Vec<u8>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let [size, height] = scene::Grid::new(game.ruleset().numbers(), false).pixels(look.size);
    let mut screen = vec![[0; 4]; size * height];
    let show = |frame: Result<gif::Frame<'static>, _>| {
        let frame = frame.unwrap();
        let (left, top, width) = (usize::from(frame.left), usize::from(frame.top), usize::from(frame.width));
        for (at, pixel) in frame.buffer.as_chunks().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + at / width) * size + left + at % width] = *pixel;
        }
        (frame, screen.concat())
    };
    options.read_info(&file(game, Format::Gif, look)[..]).unwrap().into_iter().map(show).collect()
}

#[test]
fn a_png_is_the_svg_in_pixels() {
    for (game, flipped) in [(battle(), false), (cut_at(battle(), 3), true), (hitpoint(), true)] {
        let look = Look { size: 240, flipped, ..Look::DEFAULT };
        let markup = svg(&game, game.moves().len(), look);
        let tree = usvg::Tree::from_str(&markup, &Default::default(), &Default::default()).unwrap();
        let mut whole = Pixmap::new(240, 240).unwrap();
        resvg::render(&tree, Transform::identity(), &mut whole.as_mut());
        let gap = worst_gap(whole.data(), &png(game, look));
        assert!(gap < 40, "{gap}");
    }
}

#[test]
fn each_frame_of_a_gif_shows_its_position_in_close_colours() {
    for game in [battle(), hitpoint()] {
        let look = Look { size: 203, ..Look::DEFAULT };
        let screens = screens(game.clone(), look);
        assert_eq!(screens.len(), game.positions().len());
        for (ply, (_, screen)) in screens.iter().enumerate() {
            let exact = png(cut_at(game.clone(), ply), look);
            let total: usize =
                screen.iter().zip(&exact).map(|(one, other)| usize::from(one.abs_diff(*other))).sum();
            let gap = worst_gap(screen, &exact);
            assert!(gap < 60 && total < exact.len() / 2, "ply {ply}: {gap} at worst, {total} in all");
            assert_eq!(screen[screen.len() - 4..], [0xef, 0xdc, 0xba, 255], "an empty square is exact");
        }
    }
}

#[test]
fn a_gif_stores_only_what_changes_and_holds_its_last_frame() {
    let frames = screens(battle(), Look { size: 80, delay_ms: 250, ..Look::DEFAULT });
    assert_eq!(Vec::from_iter(frames.iter().map(|(frame, _)| frame.delay)), [25, 25, 25, 25, 25, 325]);
    let turn = &frames[1].0;
    assert_eq!([turn.left, turn.top, turn.width, turn.height], [30, 70, 10, 10]);
    for pair in frames.windows(2) {
        let [(_, before), (frame, after)] = pair else { unreachable!() };
        let changed = before.chunks(4).zip(after.chunks(4)).filter(|(old, new)| old != new).count();
        assert_eq!(frame.buffer.chunks(4).filter(|pixel| pixel[3] > 0).count(), changed);
    }
}

#[test]
fn pictures_in_one_page_share_no_id_and_need_nothing_else() {
    let game = battle();
    let mut ids = HashSet::new();
    for (ply, flipped) in [(0, false), (0, true), (3, false), (5, false)] {
        let markup = svg(&game, ply, Look { flipped, ..Look::DEFAULT });
        let after = |start| markup.split(start).skip(1).map(|rest| rest.split(['"', ')']).next().unwrap());
        let own: Vec<&str> = after(" id=\"").collect();
        assert!(own.iter().all(|&id| ids.insert(id.to_owned())));
        assert!(after("href=\"").chain(after("url(")).all(|link| own.contains(&&link[1..])));
        assert!(!["<text", "style", "class", "font"].iter().any(|word| markup.contains(word)));
    }
}

#[test]
fn every_number_can_be_drawn_and_looks_like_no_other() {
    let mut painter = Painter::new(40);
    let gauges =
        (1..=250).map(|hp| Sprite::Gauge { color: hpchess_rules::Color::White, hp, full: hp, tucked: true });
    let tags = [0, 99, 250].into_iter().flat_map(|amount| {
        [Tag::Heal(amount), Tag::Hit { amount, kills: true }, Tag::Retaliation { amount, kills: true }]
    });
    let files = (0..8).map(|file| Sprite::File { file, dark: false });
    let mut seen = HashSet::new();
    for sprite in gauges.chain(tags.map(|tag| Sprite::Tag(tag, 0))).chain(files) {
        assert!(seen.insert(painter.square(false, &[sprite])), "{sprite:?}");
    }
}

#[test]
fn a_small_board_with_walls_and_goals_is_the_same_in_every_format() {
    let ruleset = "base = 'chess'\nboard = '4x5'\nwalls = ['b3']\nstart = 'r2k/4/4/4/R1K1'\n\
                   pieces.rook = { hp = 200, attack = 120, fatigue = 1, figure = 'cannon' }\n\
                   rules = { goal = ['d3'], retaliation = 'always', tiring = 'all-moves' }";
    let mut game = Game::new(ruleset.parse().unwrap());
    game.play(game.parse_move("Rxa5").unwrap()).unwrap();
    let scene = Scene::new(&game, 1, false);
    assert_eq!((&scene.stacks[9][..], &scene.stacks[11][..]), (&[Sprite::Wall][..], &[Sprite::Goal][..]));
    let tolls = [Tag::Retaliation { amount: 120, kills: false }, Tag::Fatigue { amount: 1, kills: false }];
    assert!(scene.stacks[16].ends_with(&[Sprite::Tag(tolls[0], 0), Sprite::Tag(tolls[1], 1)]));

    for flipped in [false, true] {
        let look = Look { size: 200, flipped, ..Look::DEFAULT };
        let tree =
            usvg::Tree::from_str(&svg(&game, 1, look), &Default::default(), &Default::default()).unwrap();
        let mut whole = Pixmap::new(160, 200).unwrap();
        resvg::render(&tree, Transform::identity(), &mut whole.as_mut());
        let exact = png(game.clone(), look);
        assert!(worst_gap(whole.data(), &exact) < 40);
        let last = screens(game.clone(), look).pop().unwrap().1;
        assert!(worst_gap(&last, &exact) < 80);
    }
}
