//! Game ids, and the tokens that hold seats.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The public name of a game. With 60 random bits, nobody finds a game without being given its link.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub String);

impl GameId {
    /// An id as someone typed it.
    pub fn new(text: &str) -> GameId {
        GameId(text.trim().to_ascii_lowercase())
    }

    pub fn from_random(bytes: [u8; 12]) -> GameId {
        // No letter that reads as a digit.
        const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        GameId(bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
    }

    /// Whether it is fit to stand in a path.
    pub fn is_well_formed(&self) -> bool {
        self.0.len() == 12 && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A secret of 128 bits: a seat, or an invitation to one. It has no `Display`, and its `Debug` hides it, so
/// that it cannot slip into a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token(String);

/// What is stored of a token. Tokens are random, so a fast hash with no salt is enough, and comparing hashes
/// in ordinary time gives nothing away.
pub type TokenHash = [u8; 32];

impl Token {
    pub fn from_random(bytes: [u8; 16]) -> Token {
        Token(hex::encode(bytes))
    }

    pub fn new(text: &str) -> Token {
        Token(text.into())
    }

    pub fn hash(&self) -> TokenHash {
        Sha256::digest(&self.0).into()
    }

    /// The invitation that goes with a host's seat. Deriving it lets the host see it again on any device,
    /// though the server keeps neither.
    pub fn invitation(&self) -> Token {
        self.derive("invitation")
    }

    /// Another token, which reveals nothing of this one.
    pub fn derive(&self, label: &str) -> Token {
        Token(hex::encode(&Sha256::digest(format!("{label}\n{}", self.0))[..16]))
    }

    /// Hides a token that the site made under a `pad` that is used for nothing else. Doing so again gives it back.
    pub fn masked(&self, pad: &Token) -> Option<Token> {
        let [own, pad] = [self, pad].map(|token| <[u8; 16] as hex::FromHex>::from_hex(&token.0).ok());
        Some(Token::from_random((u128::from_be_bytes(own?) ^ u128::from_be_bytes(pad?)).to_be_bytes()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
