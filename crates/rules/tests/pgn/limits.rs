//! How large a game may be, what is written near that size, and input with no end.

use std::io::{self, Read};

use hpchess_rules::{
    Game, Ruleset, Variant,
    pgn::{MAX_NESTING, MAX_PLIES, Reader, Record},
};

use crate::{battle, fault, only_game};

const MB: usize = 1 << 20;

fn passes(plies: usize) -> String {
    "e1@e e8@e e1@w e8@w\n".repeat(plies / 4)
}

fn pass(record: &mut Record) {
    let mut game = record.game().clone();
    game.play(game.position().parse_move("e1@s").unwrap()).unwrap();
    record.set_game(game);
}

#[test]
fn nesting_stops_at_its_limit() {
    let nested = |depth: usize| battle(&format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth)));
    only_game(&nested(MAX_NESTING));
    assert!(fault(nested(MAX_NESTING + 1)).ends_with("variations may nest at most 64 deep"));
    assert!(fault(nested(100_000)).ends_with("variations may nest at most 64 deep"));
}

#[test]
fn length_stops_at_its_limit_for_the_reader_and_the_writer() {
    let mut longest = only_game(&battle(&passes(MAX_PLIES)));
    assert_eq!(longest.to_pgn().unwrap(), longest.to_string());
    pass(&mut longest);
    assert_eq!(longest.to_pgn().unwrap_err().message(), "a game may have at most 20000 plies");
    let variations = battle(&format!("e4 {}", "(d4)\n".repeat(100_001)));
    assert!(fault(variations).ends_with("at most 100000 plies in its variations"));
}

#[test]
fn a_game_at_every_limit_takes_more_moves_and_reads_back_though_its_text_grows() {
    let start = "[FEN \"4k3/8/8/8/8/8/8/4K2R w - - 0 4000000000\"]\n[Variant \"battle\"]\n";
    let roster = "Event?Site?Date????.??.??Round?White?Black?".len();
    let text = |bytes: usize| {
        let (path, lines) = ("\\a".repeat(MB / 2), "(h1@s)".repeat(100_000));
        let comment = "x".repeat(bytes - MB - roster - "T{}".len());
        format!("[T \"{path}\"]{start}h1@e {{{comment}}} {lines} Kd8 *")
    };
    let mut record = only_game(&text(2 * MB));
    pass(&mut record);
    let written = record.to_pgn().unwrap();
    assert!(written.len() > 4 * MB && only_game(&written) == record);

    record.annotation_mut(0).unwrap().nags.push(1);
    let refusal = "a game may have at most 2 MB of tags and annotations";
    assert_eq!(record.to_pgn().unwrap_err().message(), refusal);
    assert!(fault(text(2 * MB + 1)).ends_with(refusal));
}

#[test]
fn a_game_with_the_most_tags_can_be_written_and_read_again() {
    let tags = |count| (0..count).map(|n| format!("[T{n} \"\"]\n")).collect::<String>() + &battle("*");
    assert!(fault(tags(257)).contains("at most 256 tags"));
    let mut record = only_game(&tags(256));
    assert!(record.set_tag("Another", "").is_err() && record.set_tag("T0", "again").is_ok());
    assert_eq!(only_game(&record.to_string()), record);
}

/// A stream with no end, which fails the test if it is read too far.
struct Endless<F>(F, usize);

impl<F: FnMut(usize) -> u8> Read for Endless<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(self.1 < 20 * MB, "the reader does not stop");
        for byte in buffer.iter_mut() {
            *byte = self.0(self.1);
            self.1 += 1;
        }
        Ok(buffer.len())
    }
}

fn repeated(text: &str) -> impl Read {
    Endless(|at| text.as_bytes()[at % text.len()], 0)
}

#[test]
fn endless_input_is_one_error_after_the_good_games() {
    let blanks = " ".repeat(999) + "\n";
    let words = "word ".repeat(99) + "\n";
    let cases = [
        ("", "\0", "a line may be at most 8 MB long"),
        ("", "y\n", "no game begins within 2 MB of text"),
        ("\n", "{A comment.}\n", "no game begins within 2 MB of text"),
        ("", "% an escaped line\n", "at most 8 MB of text"),
        ("", &blanks, "at most 8 MB of text"),
        ("", "[Event \"The same tag, again and again\"]\n", "at most 8 MB of text"),
        ("[Variant \"battle\"] 1. e4 {", &words, "at most 8 MB of text"),
        ("[Variant \"battle\"] 1. e4 (", &words, "at most 8 MB of text"),
    ];
    for (start, again, cause) in cases {
        let start = battle("1. d4 *") + start;
        let games: Vec<_> = Reader::new(start.as_bytes().chain(repeated(again))).collect();
        let [Ok(_), Err(error)] = &games[..] else { panic!("{again}: {games:?}") };
        assert!(error.message().ends_with(&format!("{cause}, so reading stops here")), "{again}: {error}");
    }
}

#[test]
fn random_bytes_are_soon_refused() {
    for mut state in 1..10_u64 {
        let random = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 56) as u8
        };
        let last = Reader::new(Endless(random, 0)).last().unwrap().unwrap_err();
        assert!(last.game() < 1000 && last.message().ends_with("so reading stops here"), "{last}");
    }
}

#[test]
fn good_games_and_tagged_ones_stream_past_every_limit() {
    let mut record = Record::new(Game::new(Ruleset::builtin(Variant::Battle)));
    record.comments_mut().push("x".repeat(10_000));
    let good = record.to_string();
    assert!(Reader::new(repeated(&good)).take(1000).map(|game| game.is_ok()).eq([true; 1000]));
    let bad = good.replace("battle", "atomic");
    assert_eq!(Reader::new(repeated(&bad)).take(1000).count(), 1000);
}
