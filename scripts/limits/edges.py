#!/usr/bin/env python3
"""Tries the documented limits on files, flags and UCI, each at its edge and just past it.

A run at the edge has 1 GB of memory. A refusal has 128 MB and 5 s of CPU time, and must name the limit. Needs Linux
and Python 3.10.

Usage: scripts/limits/edges.py [FOLDER], which holds hpchess and hpchess-engine; by default target/release
"""

import itertools
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from capped import ROOT, Caps, main, report, run, write

KB, MB = 1 << 10, 1 << 20
REFUSAL = Caps(memory=128 * MB, cpu_seconds=5)
#: Work at the edge may take years, so it is enough that it has not been refused by then.
BEGINNING_SECONDS = 0.5
TAGS = '[Variant "battle"]\n'


def refused(command: str, cause: str, stdin: str = "") -> None:
    outcome = run(command, 60, stdin, REFUSAL)
    is_refusal = "info string ERROR" in outcome.output if "engine" in command.split()[0] else outcome.status in (1, 2)
    report(f"past: {command} {stdin[:60]!r}", outcome, is_refusal and cause in outcome.output)


def accepted(command: str, stdin: str = "", must_end: bool = True) -> None:
    outcome = run(command, 60 if must_end else BEGINNING_SECONDS, stdin)
    has_worked = outcome.status == 0 or (outcome.status is None and not must_end)
    report(f"at:   {command} {stdin[:60]!r}", outcome, has_worked and "ERROR" not in outcome.output)


def edge(command: str, make: Callable[[int], str | bytes], most: int, cause: str) -> None:
    """`command` reads the file named `input`."""
    write("input", make(most))
    accepted(command)
    write("input", make(most + 1))
    refused(command, cause)


def passes(plies: int) -> str:
    return "\n".join(itertools.islice(itertools.cycle(["e1@e", "e8@e", "e1@w", "e8@w"]), plies))


def positions_and_moves() -> None:
    def perft(fen: str) -> str:
        return f"hpchess perft --variant battle --depth 1 --fen '{fen}'"

    kings = "k7/8/8/8/8/8/8/KR6"
    for at, past, cause in [
        (f"{kings:999}w", f"{kings:1000}w", "1000 bytes"),
        (f"{kings} w - - 4294967295 1", f"{kings} w - - 4294967296 1", "4294967296"),
        (f"{kings} w - - 0 4294967295", f"{kings} w - - 0 4294967296", "4294967296"),
    ]:
        accepted(perft(at))
        refused(perft(past), cause)
    play = "hpchess play --variant battle --side both"
    accepted(play, "e4".ljust(8191) + "\ndiscard\n")
    refused(play, "8192 bytes", "e4".ljust(8192) + "\ndiscard\n")


def rulesets() -> None:
    check = "hpchess rules ./input"
    edge(check, lambda size: 'base = "battle"\n#'.ljust(size, "x"), 64 * KB, "64 KB")
    edge(check, lambda length: f'base = "battle"\nname = "{"n" * length}"', 40, "40")
    for base, key, least, most in [
        ("battle", "pieces.king.hp", 1, 99),
        ("battle", "pieces.king.attack", 0, 99),
        ("battle", "rules.stand_moves", 1, 500),
        ("battle", "rules.quiet_moves", 1, 500),
        ("hitpoint", "rules.heal", 0, 99),
        ("hitpoint", "rules.fatigue", 0, 99),
    ]:
        for at, past in [(most, most + 1), (least, least - 1)]:
            write("input", f'base = "{base}"\n{key} = {at}')
            accepted(check)
            write("input", f'base = "{base}"\n{key} = {past}')
            refused(check, f"{least} to {most}")
    write("input", f'base = "battle"\nrules = {"[" * 30_000}')
    refused(check, "line 2")


def games() -> None:
    replay = "hpchess replay --json input"
    edge(replay, lambda plies: f"{TAGS}\n{passes(plies)} *", 20_000, "20000")
    edge(replay, lambda lines: f"{TAGS}\ne4\n" + "(d4)\n" * lines + "*", 100_000, "100000")
    edge(replay, lambda depth: f"{TAGS}\ne4 {'(d4 ' * depth}{')' * depth} *", 64, "64 deep")
    edge(replay, lambda tags: TAGS + "".join(f'[T{n} "x"]\n' for n in range(tags)) + "\n*", 256, "256 tags")
    edge(
        replay, lambda size: f"{TAGS}\ne4 {{" + ("x" * (KB - 1) + "\n") * (size - 1) + "x" * 900 + "} *", 2 * KB, "2 MB"
    )


def other_files() -> None:
    run("hpchess balance --variant battle --games 2 --nodes 10 --out run", 60)
    report_json, manifest = (Path("run", name).read_text() for name in ["report.json", "run.json"])
    Path("input.json").symlink_to("input")
    edge("hpchess compare input.json run", report_json.ljust, 4 * MB, "4 MB")
    shutil.copytree("run", "padded")
    Path("padded/run.json").unlink()
    Path("padded/run.json").symlink_to("../input")
    edge("hpchess report padded --out merged", manifest.ljust, 256 * KB, "256 KB")

    goals = "hpchess tune --variant battle --print-goals --goals input"
    edge(goals, lambda size: "#".ljust(size, "x"), 64 * KB, "64 KB")
    edge(goals, lambda weight: f"[goals]\ndraws = {{ weight = {weight} }}", 100, "0 to 100")

    shipped = json.loads((ROOT / "crates/site/web/puzzles/battle.json").read_text())
    one_puzzle = json.dumps({**shipped, "puzzles": shipped["puzzles"][:1]})
    edge("hpchess puzzles --check input", one_puzzle.ljust, 16 * MB, "16 MB")
    write("input", (ROOT / "crates/engine/networks/battle.nnue").read_bytes().ljust(4 * MB + 1))
    refused("hpchess datagen --variant battle --out data --network input", "4 MB")


def endless_files() -> None:
    for command, cause in [
        ("rules /dev/zero", "64 KB"),
        ("tune --variant battle --print-goals --goals /dev/zero", "64 KB"),
        ("puzzles --check /dev/zero", "16 MB"),
        ("datagen --variant battle --out data --network /dev/zero", "network"),
        *[(f"{command} /dev/zero", "8 MB") for command in ["replay", "analyse", "diagram", "play"]],
    ]:
        refused(f"hpchess {command}", cause)


def flags() -> None:
    write("game.pgn", f"{TAGS}\ne4 *")
    run("hpchess datagen --variant battle --games 40 --nodes 10 --out games", 60)
    day = 86_400_000
    for command, edges in {
        "play --variant battle": {"level": 10, "movetime": 3_600_000},
        "analyse game.pgn": {"nodes": 10**10, "threads": 256},
        "diagram game.pgn --out OUT.png": {"size": 4096},
        "diagram game.pgn --out OUT.gif": {"size": 4096, "delay": 60_000},
        "perft --variant battle": {"depth": 32},
        "perft --variant battle --depth 3": {"threads": 256},
        "puzzles --variant battle --out OUT": {"count": 10_000},
        "match --variant battle 1 2": {
            **{"games": 10**6, "nodes": 10**12, "depth": 255, "opening-plies": 40, "max-plies": 5000},
            **{"movetime": day, "time-margin": day, "timeout": day},
        },
        "balance --variant battle --out OUT": {
            **{"games": 10**6, "nodes": 10**8, "skill": 125_000, "opening-plies": 40, "max-plies": 5000},
            "threads": 256,
        },
        "compare battle battle-tuned": {"games": 10**6, "nodes": 10**8},
        "tune --variant battle --out OUT": {"games": 10**6, "nodes": 50_000, "max-plies": 5000},
        "datagen --variant battle --out OUT": {"games": 10**6, "nodes": 10**8},
        "train games --out OUT": {"epochs": 1000, "horizon": 1000},
        "serve --listen 0 --db OUT": {"engine-threads": 255},
    }.items():
        for flag, most in edges.items():
            flag_edge(f"{command} --{flag}", most, most + 1, str(most))
    flag_edge("balance --variant battle --out OUT --shard", "1/200", "1/201", "200")
    flag_edge("tune --variant battle --out OUT --time", 604_800, 604_801, "a week")
    flag_edge("match --variant battle 1 2 --tc", 86_400, 86_401, "a day")
    flag_edge("match --variant battle 1 2 --sprt", "0,200", "0,201", "200")
    flag_edge("train games --out OUT --rate", 0.1, 0.11, "0.1")


def flag_edge(command: str, at: object, past: object, cause: str) -> None:
    command = "hpchess " + command.replace("OUT", re.sub(r"\W+", "-", command))
    accepted(f"{command} {at}", must_end=False)
    refused(f"{command} {past}", cause)


def uci() -> None:
    engine = "hpchess-engine"
    for name, most in {"Threads": 256, "MultiPV": 500, "Skill Level": 10, "Move Overhead": 5000}.items():
        accepted(engine, f"setoption name {name} value {most}\ngo depth 2\n")
        refused(engine, str(most), f"setoption name {name} value {most + 1}\n")
    refused(engine, "65536", "setoption name Hash value 65537\n")
    # The option's own edge is beyond the cap.
    refused(engine, "memory", "setoption name Hash value 65536\n")
    accepted(engine, "go perft 16\n", must_end=False)
    refused(engine, "16", "go perft 17\n")
    accepted(engine, "isready".ljust(MB - 1) + "\n")
    refused(engine, "1 MB", "isready".ljust(MB + 1) + "\n")
    longest = passes(MB // 5 - 10).replace("\n", " ")
    accepted(engine, f"setoption name UCI_Variant value battle\nposition startpos moves {longest}\ngo depth 2\n")


main(positions_and_moves, rulesets, games, other_files, endless_files, flags, uci)
