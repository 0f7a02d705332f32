// The shapes of the server's JSON. docs/programmers/api.md says what they mean.

/**
 * @typedef {"white" | "black"} Color
 * @typedef {"pawn" | "knight" | "bishop" | "rook" | "queen" | "king"} Role The healer is "queen".
 * @typedef {"north" | "east" | "south" | "west"} Facing
 * @typedef {string} Square From "a1" to "h8".
 * @typedef {"attack" | "retaliation" | "fatigue"} Cause
 * @typedef {"local" | "friend" | "engine"} Opponent
 * @typedef {"draw" | "abandon" | "takeback" | "rematch"} Proposal
 */

/**
 * @typedef {"hitpoint" | "battle" | "chess"} Base
 * @typedef {number | string | boolean | string[] | null} Value Of a key. A rule that is off is null.
 * @typedef {[right: number, ahead: number, range: number]} Line A range of 1 is a leap, and 7 goes to the edge.
 */

/**
 * What a ruleset makes of one side's role.
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} figure
 * @property {number} hp
 * @property {number} attack
 * @property {number} armour
 * @property {number | null} heal
 * @property {number} fatigue
 * @property {"charge" | "strike" | "shoot"} style
 * @property {"orthogonal" | "diagonal" | "both"} reach
 * @property {boolean} turns
 * @property {boolean} faces Whether its facing matters. A turn by a kind that does not face is a pass.
 * @property {string} betza
 * @property {string} moves In words.
 * @property {string} summary How it attacks and heals.
 * @property {{moves: Line[], attacks: Line[]}} lines
 */

/**
 * @typedef {object} Ruleset
 * @property {string} name
 * @property {Base} variant
 * @property {string} title The base game's.
 * @property {string} label What people call it. Like the next four, it is its author's text.
 * @property {string | null} author
 * @property {string | null} description
 * @property {string | null} link
 * @property {string | null} web_link The link, if it is safe to follow.
 * @property {string | null} blurb One sentence about it.
 * @property {string} credit Whose game it is, in a line.
 * @property {boolean} builtin
 * @property {{title: string, description: string} | null} preset
 * @property {string} toml What to send as `ruleset`.
 * @property {string} start
 * @property {number} files
 * @property {number} ranks
 * @property {Square[]} walls
 * @property {Square[]} goal
 * @property {Record<Role, Kind>} pieces White's.
 * @property {Record<Role, Kind>} black_pieces
 * @property {Record<string, Value>} rules Every key of `[rules]`.
 * @property {Record<string, Value>} changes The fewest keys that make its base into it, by path.
 * @property {boolean} has_hit_points
 * @property {boolean} has_facing
 * @property {boolean} castling
 * @property {boolean} agreed_draw
 * @property {number} heal
 * @property {number} fatigue
 * @property {"always" | "in-reach" | "never"} retaliation
 * @property {number | null} stand_moves
 * @property {number | null} quiet_moves
 * @property {string[]} primer
 */

/**
 * One thing that a ruleset sets.
 * @typedef {{
 *   path: string, table: string | null, role: Role | null, name: string, label: string, help: string,
 *   basic_in: Base[], defaults: Record<Base, Value>
 * } & (
 *   {type: "number", min: number, max: number, can_be_off: boolean} | {type: "choice", choices: string[]}
 *   | {type: "switch" | "betza" | "size" | "squares" | "promotions" | "position" | "text"}
 * )} Key
 */

/** @typedef {{kind: string, key: string | null, message: string}} Warning A fault that shows without playing. */

/**
 * One thing that a move does. `piece` is a FEN letter, and `hp` is what the piece has afterward.
 * @typedef {{type: "moved", piece: string, from: Square, to: Square}
 *   | {type: "damaged", piece: string, square: Square, amount: number, hp: number, cause: Cause,
 *     armour?: number, bonus?: number, angle?: "flank" | "rear"}
 *   | {type: "healed", piece: string, square: Square, amount: number, hp: number}
 *   | {type: "removed", piece: string, square: Square, cause: Cause}
 *   | {type: "turned", piece: string, square: Square, facing: Facing, pass?: boolean}
 *   | {type: "promoted", piece: string, square: Square, into: string, hp: number}} Effect
 */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {"step" | "attack" | "heal" | "castle" | "turn"} kind
 * @property {Square} from
 * @property {Square} to
 * @property {Square} [target] For a charge, the same as `to`. A shot, or a heal from afar, has `to` the same as `from`.
 * @property {boolean} [en_passant]
 * @property {Role} [promotion]
 * @property {Facing} [facing]
 * @property {Square[]} [reach] For a turn that is no pass: where it could then go or attack.
 * @property {Effect[]} effects
 */

/**
 * A move in a history. `fen` and `danger` describe the position after it, and `text` tells it in words.
 * @typedef {Move & {text: string, fen: string, danger: Square[], clock_ms?: number}} PlayedMove
 */

/** @typedef {{result: string, reason: string, winner: Color | null, text: string}} Outcome */

/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {Color} turn
 * @property {Move[]} moves
 * @property {Square[]} danger The kings that could be killed next move.
 * @property {boolean} [check]
 * @property {{reason: "stand" | "quiet-moves" | "fifty-moves", plies_left: number} | null} countdown
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {{name: string | null, level: number | null, elo?: number, joined: boolean}} Player
 * @typedef {{initial_ms: number, increment_ms: number, days_per_move?: number}} TimeControl
 * @typedef {TimeControl & {white_ms: number, black_ms: number, running: Color | null, paused: boolean}} Clock
 * @typedef {{white_ms: number | null, black_ms: number | null}} Absence The time until a claim against each player.
 */

/**
 * @typedef {{id: number, offer: Proposal, by: Color, plies: number | null}} Offer
 * @typedef {"accepted" | "declined" | "withdrawn" | "lapsed" | "replaced" | "game-over"} OfferEnd
 * @typedef {Offer & {end: OfferEnd, ended_by: Color | null}} EndedOffer
 */

/**
 * @typedef {{move?: string, offer?: Proposal, offer_id?: number, ply?: number, revision?: number}
 *   & ({type: "move" | "resign" | "abort" | "accept" | "decline" | "withdraw"} | {type: "offer", offer: Proposal}
 *   | {type: "claim", claim: "win" | "abandon"})} Command
 */

/**
 * @typedef {object} GameUpdate
 * @property {string} id
 * @property {number} ply
 * @property {number} revision
 * @property {string} fen
 * @property {string} result
 * @property {string | null} reason
 * @property {Record<Color, Player>} players
 * @property {Clock | null} clock
 * @property {Offer | null} offer
 * @property {EndedOffer | null} last_offer
 * @property {number} next_offer_id
 * @property {boolean} can_abort
 * @property {Absence | null} absence
 * @property {string | null} rematch The next game, in which the same tokens hold the other colours.
 * @property {Position} position
 * @property {number} history_from
 * @property {PlayedMove[]} history
 */

/** @typedef {GameUpdate & {ruleset: Ruleset, opponent: Opponent, listed: boolean, start_fen: string, seats: Color[]}} Game */

/**
 * @typedef {object} GameSummary
 * @property {string} id
 * @property {Ruleset} ruleset
 * @property {Opponent} opponent
 * @property {Record<Color, Player>} players
 * @property {TimeControl | null} clock
 * @property {number | null} time_left_ms For the side to move, on a clock of days.
 * @property {boolean} listed
 * @property {string} fen
 * @property {Color} turn
 * @property {number} ply
 * @property {Outcome | null} outcome
 * @property {Offer | null} offer
 * @property {string | null} rematch
 * @property {number} updated_ms
 */

/**
 * @typedef {Pick<Ruleset, "name" | "title" | "label" | "builtin" | "preset">} RulesetName
 * @typedef {{id: string, name: string | null, color: Color, ruleset: RulesetName, start_fen: string | null,
 *   clock: TimeControl | null, created_ms: number}} Challenge
 */

/**
 * @typedef {{url: string, qr: string[]}} Link
 * @typedef {{reach: "this-computer" | "network" | "public", watch: Link, seat: Link | null, invite: Link | null}} Links
 */

export {};
