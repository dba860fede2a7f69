"""Follows the README and docs/run-a-contest.md, in a folder where ./run is the built program."""

import csv
import re
import subprocess

from harness import PATIENCE, PROGRAM, ROOT, ServerTest, code_in, environment_for, wait_for
from services import free_port

# It stands for ./run, and moves the server off its usual ports.
RUN = """#!/bin/sh
case "$1 $2" in
  "serve ") exec "{program}" serve --port {port} --http-port 0 ;;
  "arena run") exec "{program}" "$@" ;;
  *) exec "{program}" "$@" --server localhost:{port} ;;
esac
"""
# The shell stays as the parent of what it started, until its input closes.
UNTIL_INPUT_CLOSES = "trap 'kill $(jobs -p); wait' EXIT\n{}\nread -r _"


class RunAContest(ServerTest):
    def follow(self, script):
        return subprocess.check_output(["bash", "-ec", script], text=True, timeout=4 * PATIENCE,
                                       **self.shell)

    def ranked_in(self, folder):
        with open(self.folder / folder / "standings.csv", encoding="utf-8-sig") as file:
            return {row["name"]: int(row["forfeits"]) for row in csv.DictReader(file)}

    def setUp(self):
        super().setUp()
        self.shell = {"cwd": self.folder, "env": environment_for(
            self.folder, {"GRIDHALL_WORDS": str(self.words), "XDG_DATA_HOME": str(self.data)})}
        (self.folder / "protocol").symlink_to(ROOT / "protocol")
        (self.folder / "run").write_text(RUN.format(program=PROGRAM, port=free_port()))
        (self.folder / "run").chmod(0o755)

    def test_the_readmes_contest(self):
        command, _, *table = code_in("README.md", "console")[0].splitlines()
        printed = self.follow(command.removeprefix("$ ").replace("--games 120", "--games 12"))
        self.assertEqual(self.ranked_in("results"),
                         {"monsters": 0, "random": 0, "greedy": 0, "search": 0})
        heading = next(line for line in table if line.startswith("rank"))
        self.assertIn(heading.split(), [line.split() for line in printed.splitlines()])

    def test_word_for_word(self):
        at_once, serve, create, submit, final = code_in("docs/run-a-contest.md", "sh")

        self.assertIn("cleo is set aside", self.follow(at_once.replace("--games 60", "--games 6")))
        self.assertEqual(self.ranked_in("results"), {"ada": 0, "ben": 0, "greedy": 0})

        ladder = subprocess.Popen(["bash", "-c", UNTIL_INPUT_CLOSES.format(serve)], **self.shell,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(ladder.communicate)
        self.assertTrue(any(line.startswith("Working for") for line in ladder.stdout))
        opened = self.follow(create.replace("--games 40", "--games 4"))
        arena = re.search(r"--arena (\w+)", opened)[1]
        self.assertIn("It is ranked", self.follow(submit.replace("ID", arena)))
        begin, download = final.replace("ID", arena).splitlines()
        self.follow(begin.replace("--games 20", "--games 4"))
        wait_for(lambda: ", ended;" in self.follow(f"./run arena standings {arena}"))
        self.follow(download)
        self.assertEqual(self.ranked_in("final"), {"Ada": 0, "greedy": 0})
