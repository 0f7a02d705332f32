//! Network files, and when a network is used.

use std::io::{self, Read};

use hpchess_engine::{
    Engine, Evaluation, Line, Network, Request,
    training::{self, CENTIPAWNS, HIDDEN, MAX_OUTPUT_WEIGHT},
};
use hpchess_rules::{Game, Ruleset, Variant};

const HITPOINT: &[u8] = include_bytes!("../networks/hitpoint.nnue");
const BATTLE: &[u8] = include_bytes!("../networks/battle.nnue");
const EMBEDDED: [(Variant, &[u8]); 2] = [(Variant::Hitpoint, HITPOINT), (Variant::Battle, BATTLE)];

#[track_caller]
fn assert_refused(file: impl Read, cause: &str) {
    let error = Network::read(file).unwrap_err().to_string();
    assert!(error.contains(cause), "{cause:?} is missing from {error:?}");
}

fn weights(file: &[u8]) -> Vec<i16> {
    training::flatten(&Network::read(file).unwrap()).collect()
}

/// A file changed, under a valid checksum.
fn forged(change: impl FnOnce(&mut Vec<u8>)) -> io::Cursor<Vec<u8>> {
    let mut bytes = HITPOINT[..HITPOINT.len() - 4].to_vec();
    change(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    io::Cursor::new(bytes)
}

/// Every place in the header, some among the weights, and those of the checksum.
fn places() -> impl Iterator<Item = usize> {
    (0..20).chain((20..HITPOINT.len()).step_by(HITPOINT.len() / 16)).chain(HITPOINT.len() - 5..HITPOINT.len())
}

fn lines(game: &Game, evaluation: Evaluation) -> Vec<Line> {
    let mut engine = Engine::with_hash_megabytes(1).unwrap();
    engine.set_evaluation(evaluation);
    engine.search(game, &Request::default().depth(3).multi_pv(3)).unwrap().lines().to_vec()
}

#[test]
fn the_embedded_files_are_small_and_name_their_rulesets() {
    for (variant, file) in EMBEDDED {
        let network = Network::read(file).unwrap();
        assert!(file.len() < 1_000_000);
        assert_eq!(*network.ruleset(), Ruleset::builtin(variant));
        assert!(training::write(network.ruleset(), weights(file)) == file);
    }
}

#[test]
fn a_changed_byte_is_refused() {
    for place in places() {
        let mut file = HITPOINT.to_vec();
        file[place] ^= 0x10;
        let cause = match place {
            0..8 => "not an hpchess network",
            8..12 => "this version reads format",
            _ => "damaged",
        };
        assert_refused(&file[..], cause);
    }
}

#[test]
fn a_file_of_another_length_or_kind_is_refused() {
    for length in places() {
        assert_refused(&HITPOINT[..length], if length < 8 { "not an hpchess network" } else { "cut short" });
    }
    assert_refused(HITPOINT.chain(&b"\r\n"[..]), "damaged");
    assert_refused(HITPOINT.chain(io::repeat(0)), "over 4 MB");
    assert_refused(io::repeat(b'x'), "not an hpchess network");
    assert_refused(&b"base = 'battle'\n"[..], "not an hpchess network");
}

#[test]
fn a_valid_checksum_does_not_excuse_bad_contents() {
    assert!(Network::read(forged(|_| ())).is_ok());
    assert_refused(forged(|bytes| bytes[8] += 1), "this version reads format");
    assert_refused(forged(|bytes| bytes[12..16].fill(0xff)), "shorter than its ruleset");
    assert_refused(forged(|bytes| bytes[16] = 0xff), "its ruleset: ");
    assert_refused(forged(|bytes| bytes.push(0)), "half a weight");
    assert_refused(forged(|bytes| bytes.extend([0, 0])), "weights, not");
    let ruleset = Ruleset::builtin(Variant::Hitpoint);
    assert_refused(&training::write(&ruleset, [])[..], "it has 0 weights");
    assert_refused(&training::write(&ruleset, weights(BATTLE))[..], "weights, not");
    for weight in [MAX_OUTPUT_WEIGHT + 1, -MAX_OUTPUT_WEIGHT - 1, i16::MIN] {
        let mut weights = weights(HITPOINT);
        *weights.iter_mut().nth_back(1).unwrap() = weight;
        assert_refused(&training::write(&ruleset, weights)[..], "out of range");
    }
}

#[test]
fn a_network_is_used_only_under_its_own_rules_by_any_name() {
    let game = |rules: &str| Game::new(format!("base = 'battle'\n{rules}").parse().unwrap());
    let (builtin, own) = (game(""), game("name = 'one'\npieces.king.hp = 14"));
    let network = Network::read(&training::write(own.ruleset(), weights(BATTLE))[..]).unwrap();
    let loaded = |game: &Game| lines(game, Evaluation::Network(network.clone()));

    assert_eq!(lines(&own, Evaluation::Standard), lines(&own, Evaluation::HandWritten));
    assert_ne!(loaded(&own), lines(&own, Evaluation::HandWritten));
    assert_eq!(loaded(&own), loaded(&game("name = 'another'\npieces.king.hp = 14")));
    for other in [game("pieces.king.hp = 13"), game("pieces.king.hp = 14\nrules.quiet_moves = 41")] {
        assert_eq!(loaded(&other), lines(&other, Evaluation::HandWritten));
    }
    for builtin in [builtin, Game::new(Ruleset::builtin(Variant::Hitpoint))] {
        assert_eq!(loaded(&builtin), lines(&builtin, Evaluation::Standard));
        assert_ne!(loaded(&builtin), lines(&builtin, Evaluation::HandWritten));
    }
}

#[test]
fn an_army_of_over_sixteen_is_judged_without_a_network() {
    for (variant, _) in EMBEDDED {
        for fen in [
            "rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/RNBQKBNR w",
            "rrrrkrrr/nnnnnnnn/pppppppp/8/8/PPPPPPPP/NNNNNNNN/RRRRKRRR b",
        ] {
            let game = Game::from_fen(Ruleset::builtin(variant), fen).unwrap();
            assert_eq!(lines(&game, Evaluation::Standard), lines(&game, Evaluation::HandWritten));
        }
    }
}

/// A FEN's board, as ranks of pieces with their notes, and of runs of empty squares.
fn cells(board: &str) -> Vec<Vec<String>> {
    let rank = |text: &str| {
        let mut cells: Vec<String> = Vec::new();
        for letter in text.chars() {
            match cells.last_mut() {
                Some(cell) if letter == '(' || cell.contains('(') && !cell.ends_with(')') => {
                    cell.push(letter);
                }
                _ => cells.push(letter.into()),
            }
        }
        cells
    };
    board.split('/').map(rank).collect()
}

fn swap_facings(cell: &str, [a, b]: [&str; 2]) -> String {
    let (piece, note) = cell.split_at(1);
    piece.to_owned() + &if note.contains(a) { note.replace(a, b) } else { note.replace(b, a) }
}

fn with_colours_swapped(board: &str) -> String {
    let swap = |cell: &String| {
        let (piece, note) = cell.split_at(1);
        let piece = if piece == piece.to_lowercase() { piece.to_uppercase() } else { piece.to_lowercase() };
        swap_facings(&(piece + note), ["n", "s"])
    };
    cells(board).iter().rev().map(|rank| rank.iter().map(swap).collect()).collect::<Vec<String>>().join("/")
}

fn mirrored(board: &str) -> String {
    let rank = |rank: &Vec<String>| rank.iter().rev().map(|cell| swap_facings(cell, ["e", "w"])).collect();
    cells(board).iter().map(rank).collect::<Vec<String>>().join("/")
}

#[test]
fn a_position_and_its_twins_have_one_score() {
    for (variant, file) in EMBEDDED {
        let (network, ruleset) = (Network::read(file).unwrap(), Ruleset::builtin(variant));
        let score = |board: &str, turn: &str| {
            training::glance(
                &network,
                Game::from_fen(ruleset.clone(), &format!("{board} {turn}")).unwrap().position(),
            )
        };
        let mut game = Game::new(ruleset.clone());
        for step in 0..400 {
            let moves = game.position().legal_moves();
            game.play(moves[(game.position().key() ^ step) as usize % moves.len()]).unwrap();
            if game.outcome().is_some() {
                game = Game::new(ruleset.clone());
            }
            let fen = game.position().to_string();
            let board = fen.split(' ').next().unwrap();
            assert_eq!(score(board, "w"), score(&with_colours_swapped(board), "b"), "{fen}");
            if variant == Variant::Battle {
                assert_eq!(score(board, "w"), score(&mirrored(board), "w"), "{fen}");
            }
        }
    }
}

#[test]
fn no_network_that_is_accepted_overflows() {
    const MOST_ACTIVE: i32 = 255;
    let ruleset = Ruleset::builtin(Variant::Battle);
    let count = training::flatten(&Network::read(BATTLE).unwrap()).count();
    let saturated = |weight: i16, bias: i16| {
        let mut weights = vec![0; count - 3 * HIDDEN - 1];
        weights.extend([i16::MAX; HIDDEN].into_iter().chain([weight; 2 * HIDDEN]).chain([bias]));
        Network::read(&training::write(&ruleset, weights)[..])
    };
    let most_in_all = i32::MAX / (MOST_ACTIVE * CENTIPAWNS);
    for (weight, sign) in [(0, 1), (0, -1), (60, 1), (60, -1)] {
        let bias = (most_in_all - 2 * HIDDEN as i32 * i32::from(weight)) as i16;
        assert!(saturated(sign * weight, sign * (bias + 1)).is_err());
        let mut engine = Engine::with_hash_megabytes(1).unwrap();
        engine.set_evaluation(Evaluation::Network(saturated(sign * weight, sign * bias).unwrap()));
        assert!(engine.search(&Game::new(ruleset.clone()), &Request::default().depth(2)).is_some());
    }
}
