//! The input is what follows a network file's magic number. It is read as it stands, with a right checksum,
//! and as a ruleset, a zero byte and weights that are repeated to fill a whole network. One that is accepted
//! can be searched with.

#![no_main]

use hpchess_engine::{Engine, Evaluation, Network, training};
use hpchess_fuzz::{check_refusal, check_search};
use hpchess_rules::{Game, Ruleset};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = [b"HPCHNNUE", bytes].concat();
    check(&file);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    check(&file);
    if let Some(file) = filled(bytes) {
        check(&file);
    }
});

fn filled(bytes: &[u8]) -> Option<Vec<u8>> {
    let (rules, pattern) = bytes.split_at(bytes.iter().position(|&byte| byte == 0)?);
    let ruleset: Ruleset = str::from_utf8(rules).ok()?.parse().ok()?;
    let inputs: usize = training::families(ruleset.numbers()).iter().map(training::Family::size).sum();
    let fill =
        |weights: &[u8], count: usize| weights.repeat(2 * count / weights.len() + 1)[..2 * count].to_vec();
    // Few random pairs of bytes are within the output's range, so its weights are single bytes.
    let output: Vec<u8> =
        pattern.iter().rev().flat_map(|&byte| i16::from(byte as i8).to_le_bytes()).collect();

    let mut file = training::write(&ruleset, []);
    file.truncate(file.len() - 4);
    file.extend(fill(pattern, (inputs + 1) * training::HIDDEN));
    file.extend(fill(&output, 2 * training::HIDDEN));
    file.extend(pattern.last_chunk::<2>()?);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Some(file)
}

fn check(file: &[u8]) {
    match Network::read(file) {
        Ok(network) => {
            let game = Game::new(network.ruleset().clone());
            let mut engine = Engine::with_hash_megabytes(1).unwrap();
            engine.set_evaluation(Evaluation::Network(network));
            check_search(&mut engine, &game);
        }
        Err(error) => check_refusal(&error),
    }
}
