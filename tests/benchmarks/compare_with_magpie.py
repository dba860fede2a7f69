#!/usr/bin/env python3
"""Times best-equity self-play by gridhall and by an existing copy of MAGPIE, in turns.

Both play on the words of MAGPIE's data/lexica/LEXICON.txt. MAGPIE also needs LEXICON.kwg,
LEXICON.wmp and LEXICON.klv2 there. See docs/performance.md.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def run(command, folder):
    """Returns the seconds that the command took, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    # MAGPIE can report an error and still exit with 0.
    if status != 0 or "games" not in output or "error" in output:
        sys.exit(f"{command[0]} failed: {output}")
    return seconds, usage.ru_maxrss * 1024 / 1e6


def measure(command_for, games, copies, folder):
    """Returns games a second without the start-up, the start-up's seconds, and peak memory."""
    start_up, _ = run(command_for(2), folder)
    with ThreadPoolExecutor(copies) as pool:
        runs = list(pool.map(lambda _: run(command_for(games + 2), folder), range(copies)))
    speed = sum(games / (seconds - start_up) for seconds, _ in runs)
    return speed, start_up, max(megabytes for _, megabytes in runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("magpie", type=Path, help="the folder that holds bin/magpie and data/")
    parser.add_argument("lexicon", help="the name of a lexicon in its data/lexica/")
    parser.add_argument("--gridhall", type=Path, default=Path("build/gridhall"))
    parser.add_argument("--games", type=int, default=800,
                        help="for MAGPIE; gridhall plays four times as many a thread")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    folder = options.magpie.resolve()
    words = folder / "data" / "lexica" / f"{options.lexicon}.txt"
    for path in (folder / "bin" / "magpie", words, options.gridhall):
        if not path.is_file():
            parser.error(f"{path} is missing")

    def magpie(games):
        return [folder / "bin" / "magpie", "autoplay", "games", str(games), "-lex", options.lexicon,
                *"-wmp true -threads 1 -s1 equity -s2 equity -r1 best -r2 best -numplays 1".split(),
                *"-seed 1 -hr false -savesettings false".split()]

    def gridhall(threads):
        return lambda games: [options.gridhall.resolve(), "match", "equity", "equity", "--seed=1",
                              f"--games={games}", f"--threads={threads}", f"--words={words}"]

    entrants = {
        "MAGPIE, word map": (magpie, options.games, 1),
        "gridhall, 1 thread": (gridhall(1), 4 * options.games, 1),
        "gridhall, 2 threads": (gridhall(2), 8 * options.games, 1),
        # Processes share nothing, so this is as well as two threads could do on this machine.
        "gridhall, 2 processes": (gridhall(1), 4 * options.games, 2),
    }
    # A start-up that had to read its files from disk would be too long to subtract.
    for command_for in (magpie, gridhall(1)):
        run(command_for(2), folder)
    rounds = [[measure(*entrant, folder) for entrant in entrants.values()]
              for _ in range(options.rounds)]

    def summary(values, digits):
        middle, low, high = (f"{pick(values):.{digits}f}" for pick in (statistics.median, min, max))
        return f"{middle} ({low} to {high})"

    for name, results in zip(entrants, zip(*rounds)):
        speeds, start_ups, megabytes = zip(*results)
        print(f"{name}: {summary(speeds, 0)} games/s, "
              f"start-up {statistics.median(start_ups):.2f} s, {max(megabytes):.0f} MB")
    for label, upper, lower in (("1 thread over MAGPIE", 1, 0), ("2 threads over 1", 2, 1),
                                ("2 processes over 1", 3, 1)):
        print(f"{label}:", summary([row[upper][0] / row[lower][0] for row in rounds], 2))


if __name__ == "__main__":
    main()
