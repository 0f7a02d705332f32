"""Games as PGN, read as a stream and written with `str`."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from typing import IO

from . import _core
from ._core import Board, Move, Ruleset

__all__ = ["Game", "Games", "read_games"]


class Game:
    """A game with its tags and comments. `str(game)` is its PGN, in which its variations and glyphs are kept too."""

    def __init__(self, record: _core.Record) -> None:
        self._record = record
        self.headers: dict[str, str] = record.tags()
        """Its tags and its `Result`. Those of its rules and first position are written by themselves."""
        self.comments: list[str] = record.comments()
        """The comment after each move."""

    @classmethod
    def from_board(cls, board: Board) -> Game:
        return cls(_core.Record(board))

    @property
    def clocks(self) -> list[float | None]:
        """The seconds that the mover had left after each move, where the PGN says."""
        return self._record.clocks()

    def board(self) -> Board:
        """A new board, before the first move."""
        return self.end().root()

    def end(self) -> Board:
        """A new board, after the last move."""
        return self._record.end()

    def mainline_moves(self) -> list[Move]:
        return self.end().move_stack

    def __str__(self) -> str:
        return self._record.text([(name, str(value)) for name, value in self.headers.items()], self.comments)

    def __repr__(self) -> str:
        return f"<Game {self.headers.get('White')!r} vs {self.headers.get('Black')!r} {self.headers.get('Result')}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _from_text, (str(self),)


def _from_text(text: str) -> Game:
    return next(read_games(io.StringIO(text)))


class Games(Iterator[Game]):
    """The games of a file, one at a time. A bad one raises a `ValueError`, and `next` then goes on with the rest."""

    def __init__(self, reader: _core.Reader, owned: IO[bytes] | None) -> None:
        self._reader: _core.Reader | None = reader
        self._owned = owned

    def __next__(self) -> Game:
        record = self._reader and self._reader.read()
        if not record:
            self.close()
            raise StopIteration
        return Game(record)

    def close(self) -> None:
        """Closes the file, if `read_games` opened it."""
        self._reader = None
        if self._owned:
            self._owned.close()

    def __del__(self) -> None:
        self.close()


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    variant: str | os.PathLike[str] | Ruleset | None = None,
    encoding: str | None = None,
) -> Games:
    """Reads a path or an open file. For PGN in a string, use `io.StringIO`.

    `variant` is for games with no Variant tag. `encoding` is for bytes that are not UTF-8, such as "latin1".
    """
    if not isinstance(source, str | os.PathLike):
        is_text = isinstance(source, io.TextIOBase)
        return Games(_core.Reader(source, variant, None if is_text else encoding), None)
    file = open(source, "rb")  # noqa: SIM115 - it must outlive this call
    try:
        return Games(_core.Reader(file, variant, encoding), file)
    except BaseException:
        file.close()
        raise
