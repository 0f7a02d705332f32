//! What only a host can supply: things that nobody can guess.

use hpchess_site::{
    secret::{GameId, Token},
    table::Stamp,
};

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random numbers");
    bytes
}

pub fn seed() -> u64 {
    u64::from_le_bytes(bytes())
}

pub fn token() -> Token {
    Token::from_random(bytes())
}

pub fn game_id() -> GameId {
    GameId::from_random(bytes())
}

/// For a game that begins now.
pub fn stamp() -> Stamp {
    Stamp { id: game_id(), created: jiff::Timestamp::now(), coin: bytes::<1>()[0] % 2 == 1 }
}
