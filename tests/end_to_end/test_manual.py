"""Follows the manual's own code and commands."""

import csv
import os
import re
import subprocess
import sys

from harness import PATIENCE, PROGRAM, ServerTest, code_in, environment_for

MONSTERS_BOT, SCRABBLE_BOT = code_in("docs/write-a-bot.md", "python")
*MONSTERS_STEPS, SCRABBLE_STEPS = code_in("docs/write-a-bot.md", "sh")


class Manual(ServerTest):
    def test_the_protocols_first_client_plays_a_game(self):
        code = code_in("docs/protocol.md", "python")[0].replace("7070", str(self.serve().port))
        output = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=PATIENCE)
        self.assertRegex(output, r"scores: \[-?\d+, -?\d+\]")

    def follow_tutorial(self, bot, steps):
        """Word for word, but with few games and few words. Returns what it printed."""
        (self.folder / "bot.py").write_text(bot)
        script = re.sub(r"--games \d\d+", "--games 4", steps)
        # No test may depend on how fast the machine is.
        script = script.replace("gridhall match", "gridhall match --option move_seconds=300")
        environment = environment_for(self.folder, {
            "PATH": os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"],
            "GRIDHALL_WORDS": str(self.words)})
        output = subprocess.check_output(["sh", "-ec", script], cwd=self.folder, env=environment,
                                         text=True, timeout=4 * PATIENCE)
        self.assertNotRegex(output, r"(?m)^note|forfeited|set aside")
        with open(self.folder / "results/standings.csv", encoding="utf-8-sig") as table:
            own, = (row for row in csv.DictReader(table) if row["name"] == "bot")
        self.assertEqual(own["forfeits"], "0")
        self.assertGreater(int(own["games"]), 0)
        return output

    def test_write_a_scrabble_bot(self):
        output = self.follow_tutorial(SCRABBLE_BOT, SCRABBLE_STEPS)
        self.assertRegex(output, r"(?s)ok +no hints.*win rate.*index\.html")
        logs = "".join(log.read_text() for log in self.folder.glob("results/logs/*"))
        self.assertRegex(logs, r"== turn \d+\n[1-9]\d* plays")

    def test_write_a_monsters_bot(self):
        steps = "".join(MONSTERS_STEPS).replace("7070", str(self.serve().port))
        output = self.follow_tutorial(MONSTERS_BOT, steps)
        self.assertRegex(output, r"(?s)ok +a full grid.*win rate.*== turn 1\n[^\n]*'attack'")
        self.assertRegex(output, r"(?s)index\.html.*Game over")
