#!/usr/bin/env python3
"""Gives extreme but legal games to every command, to the UCI engine and to every route of the API.

Every process has 1 GB of memory, and every step but mining two minutes. Needs Linux and Python 3.10.

Usage: scripts/limits/extremes.py [FOLDER], which holds hpchess and hpchess-engine; by default target/release
"""

import json
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from capped import Outcome, main, report, run, start, write

SECONDS = 120
#: Mining gives up only after 500 games with no puzzle.
MINING_SECONDS = 900
ROLES = ["pawn", "knight", "bishop", "rook", "queen", "king"]
#: Every square is taken, which in Hit-point Chess would leave no move, so there two ranks stay free.
QUEENS = {
    "battle": "qqqqkqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ",
    "hitpoint": "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ",
}
#: Queens with room to move, for the most legal moves.
SWARM = "k1q1q1q1/1Q1Q1Q1Q/Q1Q1Q1Q1/1Q1Q1Q1Q/Q1Q1Q1Q1/1Q1Q1Q1Q/Q1Q1Q1Q1/1Q1Q1Q1K"


def uniform(hp: int, attack: int | None = None) -> str:
    numbers = f"hp = {hp}" if attack is None else f"hp = {hp}, attack = {attack}"
    return "[pieces]\n" + "".join(f"{role} = {{ {numbers} }}\n" for role in ROLES)


def ruleset(name: str, base: str, rest: str) -> str:
    write(f"{name}.toml", f'name = "{name}"\nbase = "{base}"\n{rest}')
    return name


def step(
    command: str, stdin: str = "", says: str = "", statuses: tuple[int, ...] = (0,), seconds: int = SECONDS
) -> None:
    outcome = run(command, seconds, stdin)
    report(command, outcome, outcome.status in statuses and says in outcome.output and "ERROR" not in outcome.output)


def commands(name: str) -> None:
    variant = f"--variant {name}.toml"
    step(f"hpchess rules {name}.toml")
    step(f"hpchess perft {variant} --depth 2", says="Nodes searched")
    for level in [1, 10]:
        step(f"hpchess play {variant} --level {level} --movetime 100", "moves\nhint\ngo\nundo\ndiscard\n")
    step(f"hpchess match {variant} --games 2 --nodes 300 --pgn {name}.pgn hpchess greedy")
    step(f"hpchess balance {variant} --games 12 --nodes 100 --skill 1 --out {name}-run")
    step(f"hpchess report {name}-run --out {name}-report")
    step(f"hpchess compare {name}-run battle --nodes 20")
    step(f"hpchess tune {variant} --games 100 --nodes 10 --max-plies 60 --out {name}-tuned.toml")
    step(f"hpchess datagen {variant} --games 40 --nodes 20 --out {name}-data")
    # Games that end within their random opening leave nothing to learn from, and training must say so.
    step(f"hpchess train {name}-data --epochs 1 --out {name}.nnue", says="positions to learn from", statuses=(0, 1))
    # A ruleset may have no puzzles, and then mining must give up by itself.
    step(
        f"hpchess puzzles {variant} --count 1 --out {name}.json", says="puzzle", statuses=(0, 1), seconds=MINING_SECONDS
    )


def game_tools(name: str, game: dict[str, Any]) -> None:
    step(f"hpchess replay {name}.pgn --game 1 --boards")
    step(f"hpchess analyse {name}.pgn --nodes 200", says="[%eval")
    step(f"hpchess play {name}.pgn --game 1 --side both", "history\nundo\nhint\ndiscard\n")
    for extension in ["svg", "png", "gif"]:
        step(f"hpchess diagram {name}.pgn --game 1 --out {name}.{extension}")
    options = f"setoption name VariantPath value {name}.toml\nsetoption name UCI_Variant value {name}\n"
    for moves in [game["moves"][:0], game["moves"][:-1]]:
        search = f"position startpos moves {' '.join(moves)}\nsetoption name MultiPV value 500\ngo movetime 200\n"
        step("hpchess-engine", options + search, says=" pv ")


class Site:
    def __init__(self, url: str) -> None:
        self.url = url

    def ask(self, name: str, path: str, body: dict[str, Any] | None = None, token: str = "") -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = urllib.request.Request(self.url + path, json.dumps(body).encode() if body else None, headers)
        answer: bytes
        began = time.monotonic()
        try:
            with urllib.request.urlopen(request, timeout=SECONDS) as response:
                status, answer = response.status, response.read()
        except urllib.error.HTTPError as error:
            status, answer = error.code, error.read()
        outcome = Outcome(status, answer[-600:].decode(errors="replace"), time.monotonic() - began)
        report(
            f"{name} {path.split('?')[0]}: {len(answer)} bytes",
            outcome,
            status < 300 and '"error"' not in outcome.output,
        )
        return answer


@contextmanager
def site() -> Iterator[Site]:
    server = start("hpchess serve --listen 0 --db games.db", stdout=subprocess.PIPE, text=True)
    assert server.stdout
    try:
        yield Site(next(line for line in server.stdout if "hpchess is at" in line).split()[-1])
    finally:
        server.kill()
        server.wait()


def routes(site: Site, name: str) -> dict[str, Any]:
    """Gives the first game of the ruleset's PGN, as the API names a game."""
    ask = partial(site.ask, name)
    rules = {"ruleset": Path(f"{name}.toml").read_text()}
    study = json.loads(ask("/api/pgn/read", {"pgn": Path(f"{name}.pgn").read_text()}))
    game = {**rules, "moves": [node["uci"] for node in study["nodes"]]}
    ask(
        "/api/pgn/write",
        {**rules, "nodes": [{"uci": node["uci"], "parent": node["parent"]} for node in study["nodes"]]},
    )
    ask("/api/rulesets/read", {"text": rules["ruleset"]})
    ask(f"/rules?{urllib.parse.urlencode(rules)}")
    ask("/api/position", rules)
    ask("/api/position", {**game, "history_from": 0})
    ask("/api/analysis", {**rules, "moves": game["moves"][:-1], "lines": 3, "movetime_ms": 200})
    ask("/api/review", {**game, "nodes": 200})
    ask("/api/defence", {**rules, "win_in": 1})
    ask("/api/balance", {**rules, "games": 2, "nodes": 100})
    for extension in ["svg", "png", "gif"]:
        ask(f"/api/diagram.{extension}", game)

    stored = json.loads(ask("/api/games", {**rules, "opponent": "engine", "level": 10}))
    path, token = f"/api/games/{stored['id']}", stored["token"]
    hint = json.loads(ask(f"{path}/hint", {"": ""}, token))
    ask(f"{path}/moves", {"ply": 0, "move": hint["uci"]}, token)
    for rest in ["", "/pgn", "/links", "/diagram.png"]:
        ask(path + rest)
    return game


def everything() -> None:
    with site() as server:
        for base, queens in QUEENS.items():
            for name in [
                ruleset(f"{base}-queens", base, f'start = "{queens}"'),
                ruleset(f"{base}-swarm", base, f'start = "{SWARM}"'),
                ruleset(f"{base}-tough", base, uniform(99, 1)),
                ruleset(f"{base}-frail", base, uniform(1)),
            ]:
                commands(name)
                game_tools(name, routes(server, name))

        # Random players take longer than this to kill a king of 99 HP a point at a time.
        name = ruleset("long", "battle", uniform(99, 1))
        step("hpchess match --variant long.toml --games 2 --max-plies 5000 --pgn long.pgn random random")
        game = routes(server, name)
        assert len(game["moves"]) == 5000
        game_tools(name, game)
        step("hpchess balance --variant long.toml --games 2 --nodes 1 --max-plies 5000 --out long-run")


main(everything)
