//! The server's own limits. `docs/hosts/limits.md` lists them.

use std::time::Duration;

use hpchess_site::limits::DAY;
pub use hpchess_site::limits::PGN_BYTES;

pub const REQUEST_BYTES: usize = 256 * 1024;
pub const HEADER_BYTES: usize = 32 * 1024;
pub const SOCKET_MESSAGE_BYTES: usize = 4 * 1024;
pub const LISTED_GAMES: usize = 100;
pub const HANDOVER_SEATS: usize = 5000;
pub const HANDOVER_BYTES: usize = 512 * 1024;

pub const CONNECTIONS: usize = 10_000;
pub const SOCKETS: usize = 20_000;
/// One client may be a classroom, whose browsers each open six connections.
pub const CONNECTIONS_PER_CLIENT: usize = 600;
pub const SOCKETS_PER_CLIENT: usize = 200;
pub const GAMES_IN_MEMORY: usize = 20_000;
pub const CHALLENGES: usize = 200;
pub const CHALLENGES_PER_CLIENT: usize = 20;
/// Of the games that began as challenges, the list has those with the latest moves.
pub const GAMES_TO_WATCH: u32 = 30;
/// Each is loaded to be ended, and then stays in memory for a while.
pub const DEADLINES_A_SECOND: u32 = 200;
/// Searches for hints and the like. A game's own move is never refused.
pub const WAITING_SEARCHES: usize = 32;
/// Going over this many plies holds nobody up, so it is done at once, and is never queued or refused.
pub const SHORT_GAME_PLIES: usize = 200;
/// Listing more legal moves than this counts as going over a long game.
pub const WIDE_MOVES: usize = 300;
/// Requests whose work grows with their size, running or waiting.
pub const COMPUTATIONS: usize = 192;
pub const COMPUTATIONS_PER_CLIENT: usize = 48;
/// A body or a socket message over this size counts toward the next two for as long as it is in memory.
pub const SMALL_TRANSFER_BYTES: usize = 64 * 1024;
pub const TRANSFER_BYTES: usize = 128 * 1024 * 1024;
pub const TRANSFER_BYTES_PER_CLIENT: usize = 32 * 1024 * 1024;

/// Analyses, reviews and pictures in hand. Each has one job waiting at most, which leaves room for hints.
pub const STREAMS: usize = 24;
pub const STREAMS_PER_CLIENT: usize = 6;

/// Design tests running. A cancelled one counts until its threads have stopped.
pub const TESTS: usize = 3;
pub const TESTS_PER_CLIENT: usize = 2;
/// The files of finished tests are kept on the disk, and the oldest make way.
pub const KEPT_TESTS: usize = 32;
pub const KEPT_TEST_BYTES: usize = 64 * 1024 * 1024;

/// A steady rate, and how far a client may run ahead of it.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub per_minute: u32,
    pub burst: u32,
}

/// Socket messages count as requests.
pub const REQUESTS: Rate = Rate { per_minute: 6000, burst: 1500 };
/// Scripts, styles and art. A first visit needs about a hundred, and a later one none.
pub const ASSETS: Rate = Rate { per_minute: 6000, burst: 10_000 };
pub const NEW_GAMES: Rate = Rate { per_minute: 60, burst: 120 };
/// Stepping through a game starts one at each move.
pub const ANALYSES: Rate = Rate { per_minute: 600, burst: 100 };
/// PNG and GIF. An SVG costs no more than any other request.
pub const PICTURES: Rate = Rate { per_minute: 60, burst: 30 };
pub const NEW_TESTS: Rate = Rate { per_minute: 4, burst: 10 };
pub const HANDOVERS: Rate = Rate { per_minute: 2, burst: 30 };
pub const SEARCHES: Rate = Rate { per_minute: 120, burst: 60 };

/// For a request's headers, for its body, and for a client to take any of an answer or all of a socket message.
pub const SLOW_CLIENT: Duration = Duration::from_secs(20);
/// A watcher's socket is pinged after this much silence, and any socket is closed if it takes as long to answer.
pub const HEARTBEAT: Duration = Duration::from_secs(25);
/// A player's socket is pinged after this much silence.
pub const PLAYER_HEARTBEAT: Duration = Duration::from_secs(6);
/// A player who takes this long to answer a ping is shown as away.
pub const AWAY: Duration = Duration::from_secs(4);
/// A game that nobody watches, with no clock of minutes running, leaves memory after this long.
pub const IDLE_GAME: Duration = Duration::from_secs(20);
/// Longer than proxies keep an idle connection: Caddy two minutes, and some load balancers ten.
pub const IDLE_PROXY: Duration = Duration::from_secs(11 * 60);
pub const HANDOVER_LIFE: Duration = DAY.saturating_mul(30);
pub const SHUTDOWN: Duration = Duration::from_secs(5);
