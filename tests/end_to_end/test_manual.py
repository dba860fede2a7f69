"""Follows the manual's own code and commands."""

import os
import subprocess
import sys

from harness import PATIENCE, PROGRAM, ServerTest, code_in, environment_for


class Manual(ServerTest):
    def test_the_readmes_client_plays_a_game(self):
        code = code_in("README.md", "python")[0].replace("7070", str(self.serve().port))
        output = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=PATIENCE)
        self.assertRegex(output, r"scores: \[-?\d+, -?\d+\]")

    def test_write_a_bot(self):
        port = self.serve().port
        (self.folder / "bot.py").write_text(code_in("docs/write-a-bot.md", "python")[0])
        script = "".join(code_in("docs/write-a-bot.md", "sh"))
        script = script.replace("7070", str(port)).replace("--games 500", "--games 4")
        # No test may depend on how fast the machine is.
        script = script.replace("check-bot", "check-bot --move-seconds 300")
        environment = environment_for(self.folder, {
            "PATH": os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]})
        output = subprocess.check_output(["sh", "-ec", script], cwd=self.folder, env=environment,
                                         text=True, timeout=4 * PATIENCE)
        self.assertRegex(output, r"(?s)note +no hints.*win rate.*Game over")
        self.assertNotIn("forfeited", output)
