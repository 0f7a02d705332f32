"""Runs hpchess under a cap on memory and time, in a temporary folder, and keeps count of what goes wrong."""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release").resolve()

passes: list[str] = []
failures: list[str] = []


@dataclass(frozen=True)
class Caps:
    memory: int = 1 << 30
    cpu_seconds: int = resource.RLIM_INFINITY


@dataclass
class Outcome:
    #: None if it was still at work when its time was up.
    status: int | None
    output: str
    seconds: float


def start(command: str, caps: Caps = Caps(), **streams: Any) -> subprocess.Popen[Any]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (caps.memory, caps.memory))
        resource.setrlimit(resource.RLIMIT_CPU, (caps.cpu_seconds, caps.cpu_seconds))

    program, *words = shlex.split(command)
    return subprocess.Popen([PROGRAMS / program, *words], stderr=subprocess.STDOUT, preexec_fn=cap, **streams)


def run(command: str, seconds: float, stdin: str = "", caps: Caps = Caps()) -> Outcome:
    began = time.monotonic()
    process = start(command, caps, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    try:
        output, status = process.communicate(stdin.encode(), seconds)[0], process.returncode
    except subprocess.TimeoutExpired:
        process.kill()
        output, status = process.communicate()[0], None
    return Outcome(status, output.decode(errors="replace"), time.monotonic() - began)


def report(label: str, outcome: Outcome, is_right: bool) -> None:
    is_right = is_right and "panicked" not in outcome.output
    (passes if is_right else failures).append(label)
    print(f"{'ok  ' if is_right else 'FAIL'} {outcome.seconds:6.2f} s  {label[:150]}", flush=True)
    if not is_right:
        print(f"     status {outcome.status}: {outcome.output[-600:]}")


def write(name: str, content: str | bytes) -> str:
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def main(*parts: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in parts:
            part()
    print(f"{len(passes)} passed, {len(failures)} failed")
    sys.exit(bool(failures))
