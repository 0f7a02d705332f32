//! The input is UCI commands. Whatever they are, the engine prints whole lines, and still answers afterwards
//! with a legal move, or with none if a position or ruleset stands refused.

#![no_main]

use hpchess_rules::{Position, Preset, Ruleset, Variant};
use libfuzzer_sys::Corpus;

/// These would read the machine's files, take its memory, run for seconds or end the session.
const AVOIDED: [&str; 6] = ["variantpath", "evalfile", "hash", "threads", "bench", "quit"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    if AVOIDED.iter().any(|word| text.contains(word)) {
        return Corpus::Reject;
    }
    let input =
        [b"setoption name Hash value 1\n", bytes, b"\nstop\nisready\nd\ngo nodes 50 movetime 20\n"].concat();
    let mut output = Vec::new();
    hpchess_engine::uci::run(&input[..], &mut output).unwrap();

    let output = String::from_utf8(output).unwrap();
    assert!(output.ends_with('\n') && !output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
    assert!(output.lines().any(|line| line == "readyok"), "{output}");
    let last = |prefix| output.lines().rev().find_map(|line| line.strip_prefix(prefix)).expect(&output);
    let (fen, best) = (last("Fen: "), last("bestmove ").split(' ').next().unwrap());
    let is_legal =
        |ruleset| Position::from_fen(fen, &ruleset).is_ok_and(|position| position.parse_uci(best).is_ok());
    let games = Variant::ALL.iter().copied().map(Ruleset::builtin);
    let mut rulesets = games.chain(Preset::ALL.iter().map(Preset::ruleset));
    let answer = output.rsplit("Result: ").next().unwrap();
    let has_move = answer.starts_with('*') && !answer.contains("ERROR: there is no game to search");
    assert!(if has_move { rulesets.any(is_legal) } else { best == "(none)" }, "{output}");
    Corpus::Keep
});
