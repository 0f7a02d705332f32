//! A network as a file. Numbers are little-endian.
//!
//! | bytes | what |
//! | --- | --- |
//! | 8 | `HPCHNNUE` |
//! | 4 | the format, 1 |
//! | 4 | the length of the ruleset |
//! | that many | the ruleset, as an inline TOML table |
//! | 2 each | the weights: a row for each input, the bias row, the two output rows, and the output's bias |
//! | 4 | the CRC-32 of all that comes before |

use std::{io::Read, sync::Arc};

use hpchess_rules::Ruleset;

use super::{
    ACTIVE, CENTIPAWNS, HIDDEN, MAX_OUTPUT_WEIGHT, Network, Row, Weights,
    inputs::{Features, Grades},
};
use crate::strategy::{code, with_strategy};

const MAGIC: &[u8; 8] = b"HPCHNNUE";
const FORMAT: u32 = 1;
const MAX_BYTES: usize = 4 << 20;

/// Why a network file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NetworkError(String);

fn refuse<T>(why: impl Into<String>) -> Result<T, NetworkError> {
    Err(NetworkError(why.into()))
}

pub(super) fn read(file: impl Read) -> Result<Network, NetworkError> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).or_else(|error| refuse(error.to_string()))?;
    let Some(rest) = bytes.strip_prefix(MAGIC) else { return refuse("it is not an hpchess network") };
    let Some((format, rest)) = split_number(rest) else { return refuse("it is cut short") };
    if format != FORMAT {
        return refuse(format!("it has format {format}, and this version reads format {FORMAT}"));
    }
    if bytes.len() > MAX_BYTES {
        return refuse("it is over 4 MB, which no network is");
    }
    let is_sound =
        |(_, sum): &(&[u8], &[u8; 4])| crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() == **sum;
    let Some((body, _)) = rest.split_last_chunk().filter(is_sound) else {
        return refuse("it is damaged or cut short: its checksum is wrong");
    };
    let parts = split_number(body).and_then(|(length, rest)| rest.split_at_checked(length as usize));
    let Some((ruleset, weights)) = parts else { return refuse("it is shorter than its ruleset") };
    let ruleset =
        String::from_utf8_lossy(ruleset).parse().or_else(|why| refuse(format!("its ruleset: {why}")))?;
    let (pairs, []) = weights.as_chunks() else { return refuse("it ends in half a weight") };
    assemble(ruleset, &pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect::<Vec<_>>())
}

fn split_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    bytes.split_first_chunk().map(|(number, rest)| (u32::from_le_bytes(*number), rest))
}

fn assemble(ruleset: Ruleset, weights: &[i16]) -> Result<Network, NetworkError> {
    let (inputs, grades) =
        with_strategy!(code(ruleset.numbers()), S => (S::INPUTS, Grades::new::<S>(ruleset.numbers())));
    match weights.as_chunks::<HIDDEN>() {
        ([rows @ .., bias, ours, theirs], &[output_bias]) if rows.len() == inputs => {
            if !is_in_range(ours.iter().chain(theirs), output_bias) {
                return refuse("a weight of its output is out of range");
            }
            let (rows, output) = (rows.iter().copied().map(Row).collect(), [Row(*ours), Row(*theirs)]);
            let weights = Weights { grades, rows, bias: Row(*bias), output, output_bias };
            Ok(Network { ruleset: Arc::new(ruleset), weights: Arc::new(weights) })
        }
        _ => refuse(format!("it has {} weights, not {}", weights.len(), (inputs + 3) * HIDDEN + 1)),
    }
}

/// Whether the output's arithmetic is safe from overflow, even with every hidden unit at its greatest level.
fn is_in_range<'a>(output: impl Iterator<Item = &'a i16> + Clone, bias: i16) -> bool {
    let mut sizes = output.map(|&weight| i64::from(weight).abs());
    let most = (sizes.clone().sum::<i64>() + i64::from(bias).abs()) * i64::from(ACTIVE * CENTIPAWNS);
    sizes.all(|size| size <= MAX_OUTPUT_WEIGHT.into()) && most <= i32::MAX.into()
}

/// The file of a network, given its weights in the file's order.
pub fn write(ruleset: &Ruleset, weights: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let rules = ruleset.to_inline_toml();
    let length = (rules.len() as u32).to_le_bytes();
    let mut bytes = [MAGIC, &FORMAT.to_le_bytes()[..], &length, rules.as_bytes()].concat();
    bytes.extend(weights.into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// A network's weights in the file's order.
pub fn flatten(network: &Network) -> impl Iterator<Item = i16> {
    let weights = &*network.weights;
    let rows = weights.rows.iter().chain([&weights.bias]).chain(&weights.output);
    rows.flat_map(|row| row.0).chain([weights.output_bias])
}
