"""Chess with hit points: exact rules, an engine, and environments for learning agents.

>>> import hpchess
>>> board = hpchess.Board("battle")
>>> board.push_san("e4")
<Move e2e4>
>>> board.piece_at("e4").hp
5

`hpchess.pgn` reads and writes games. `hpchess.pettingzoo` and `hpchess.batch` need the extras `pettingzoo` and `numpy`.
"""

from typing import Final

from . import pgn
from ._core import (
    VERSION,
    Analysis,
    Board,
    Effect,
    Encoding,
    Engine,
    LegalMoves,
    Line,
    Move,
    Outcome,
    Piece,
    Ruleset,
    Score,
    parse_square,
    square_name,
)

__version__: Final = VERSION

WHITE: Final = True
BLACK: Final = False

PAWN: Final = 1
KNIGHT: Final = 2
BISHOP: Final = 3
ROOK: Final = 4
QUEEN: Final = 5
KING: Final = 6

__all__ = [
    "BISHOP",
    "BLACK",
    "KING",
    "KNIGHT",
    "PAWN",
    "QUEEN",
    "ROOK",
    "WHITE",
    "Analysis",
    "Board",
    "Effect",
    "Encoding",
    "Engine",
    "LegalMoves",
    "Line",
    "Move",
    "Outcome",
    "Piece",
    "Ruleset",
    "Score",
    "parse_square",
    "pgn",
    "square_name",
]
