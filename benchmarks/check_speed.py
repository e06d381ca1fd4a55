"""Times `rulesdsl check` as a whole process: on the bundled games, past each limit, and on a larger game.

python -m benchmarks.check_speed [--runs N] [games] [limits] [growth]
"""

import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.rulesdsl.reading.samples import GAME, write
from tests.rulesdsl.robustness.oversize import OVERSIZE
from tests.support.bundled import game_names

ROOT = Path(__file__).resolve().parents[1]


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    status: int
    output: str


def check(*arguments, runs):
    """The quickest of some runs, with bytecode cached as it is after an install."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment["PYTHONPATH"] = str(ROOT)
    found = []
    for _ in range(runs):
        command, start = [sys.executable, "-m", "tui.cli", "check", *arguments], time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        times = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        found.append(Run(*times, kilobytes / 1024, os.waitstatus_to_exitcode(status), output))
    return Run(*(min(values) for values in list(zip(*found, strict=True))[:3]), *found[0][3:])


def report(name, run):
    print(
        f"{name:32} {run.seconds:6.2f} s {run.processor_seconds:6.2f} s CPU {run.megabytes:5.0f} MB",
        flush=True,
    )


def games(runs):
    print("Bundled games")
    for name in game_names():
        run = check(name, runs=runs)
        assert run.status == 0, run.output
        report(name, run)


def limits(runs):
    print("Refusals past a limit")
    for case, files in OVERSIZE.items():
        write(".", game=GAME, **files())
        run = check("rule", runs=1)
        assert run.status == 1 and "limit" in run.output, run.output
        report(case, run)


def growth(runs):
    print("4 Kingdoms, and ten copies of it played one after another")
    found = {}
    for copies in (1, 10):
        text = many_kingdoms(copies)
        write(".", larger=text)
        found[copies] = run = check("larger", runs=runs)
        assert run.status == 0, run.output
        report(f"{len(text.splitlines()):,} lines", run)
    write(".", game=GAME)
    least = check("game", runs=runs)
    report(f"{len(GAME.splitlines())} lines, to show the start-up", least)
    one, ten = (found[copies].processor_seconds for copies in (1, 10))
    beyond = (ten - least.processor_seconds) / (one - least.processor_seconds)
    print(f"{ten / one:.1f} times the processor time, or {beyond:.1f} times beyond the start-up")


def many_kingdoms(copies):
    """Each copy has its own zones, variables, definitions, actions, procedures and examples."""
    text = (ROOT / "games/four-kingdoms/four-kingdoms.yaml").read_text(encoding="utf-8")
    sections = {each.partition(":")[0]: each for each in re.split(r"(?m)^(?=\w+:)", text) if each}
    repeated = ("zones", "vars", "define", "prompts", "actions", "flow")
    names = {name for key in repeated for name in re.findall(r"(?m)^  (\w+)", sections[key])}
    # These are also words of the language, which must stay as they are where they start a command.
    own_name = re.compile(rf"\b({'|'.join(names)})\b(?<!- reveal)(?<!- swap)(?<!options\.deck)")

    def copy_of(key, number):
        body = sections[key].partition("\n")[2]
        if key == "examples":
            return re.sub(r"(?m)^  (?=[A-Z])", f"  Copy {number}, ", body)
        return own_name.sub(rf"\1_{number}", body)

    for key in (*repeated, "examples"):
        sections[key] += "".join(copy_of(key, number) for number in range(1, copies))
    later = "".join(f"    - move cards to deck_{n}\n    - main_{n}()\n" for n in range(1, copies))
    sections["flow"] = sections["flow"].replace("  main:\n", f"  main:\n    - first()\n{later}  first:\n", 1)
    return "".join(sections.values())


def main():
    parts = {part.__name__: part for part in (games, limits, growth)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the quickest of")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in given.parts or parts:
            parts[name](given.runs)
            print()


if __name__ == "__main__":
    main()
