#!/usr/bin/env python3
"""Times the endgame solvers of gridhall and of an existing copy of MAGPIE, on one thread each.

Both use the words of MAGPIE's data/lexica/LEXICON.txt. MAGPIE also needs LEXICON.kwg,
LEXICON.wmp and LEXICON.klv2 there. See docs/analysis.md.
"""

import argparse
import json
import re
import resource
import subprocess
from pathlib import Path


def run(command, lines, folder):
    """Returns the command's output and the processor seconds that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, cwd=folder, input="".join(f"{line}\n" for line in lines),
                            stdout=subprocess.PIPE, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def solve_with_gridhall(program, words, positions):
    output, seconds = run([program, "solve", "--json", "--time=600", f"--words={words}"],
                          positions, None)
    answers = [json.loads(line) for line in output.splitlines()]
    return [answer["value"] if answer["exact"] else None for answer in answers], seconds


def solve_with_magpie(folder, lexicon, positions):
    # The fraction asks for less than MAGPIE's smallest table, 256 MB, which it then uses.
    command = [folder / "bin" / "magpie", "set", "-lex", lexicon,
               *"-wmp true -threads 1 -eplies 25 -ttfraction 0.001".split(),
               *"-mode sync -savesettings false".split()]
    output, seconds = run(command, [f"cgp {cgp}\nendgame" for cgp in positions], folder)
    # Each answer is a table of one row, with the value under the heading V.
    tables = re.findall(r"status: finished\)\n(.*)\n(.*)", output)
    return [int(row[headings.index("V"):].split()[0]) for headings, row in tables], seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("magpie", type=Path, help="the folder that holds bin/magpie and data/")
    parser.add_argument("lexicon", help="the name of a lexicon in its data/lexica/")
    parser.add_argument("positions", type=Path, help='lines of JSON with "cgp" and "value"')
    parser.add_argument("--gridhall", type=Path, default=Path("build/gridhall"))
    options = parser.parse_args()
    folder = options.magpie.resolve()
    words = folder / "data" / "lexica" / f"{options.lexicon}.txt"
    for path in (folder / "bin" / "magpie", words, options.positions, options.gridhall):
        if not path.is_file():
            parser.error(f"{path} is missing")
    cases = [json.loads(line) for line in options.positions.read_text().splitlines()]

    solvers = {
        "gridhall": lambda cgps: solve_with_gridhall(options.gridhall.resolve(), words, cgps),
        "MAGPIE": lambda cgps: solve_with_magpie(folder, options.lexicon, cgps),
    }
    for name, solve in solvers.items():
        _, start_up = solve([])
        values, seconds = solve([case["cgp"] for case in cases])
        right = sum(value == case["value"] for value, case in zip(values, cases))
        print(f"{name}: {len(values)} answers, {right} of {len(cases)} right, "
              f"{seconds - start_up:.2f} processor seconds after a start-up of {start_up:.2f}")


if __name__ == "__main__":
    main()
