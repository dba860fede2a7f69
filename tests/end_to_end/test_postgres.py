"""One server on PostgreSQL, and the copy of a SQLite store into it."""

import json
import os
import secrets
import subprocess

from harness import ARENAS_ON, run, wait_for
from services import DatabaseTest, free_port


class PostgresTest(DatabaseTest):
    def test_the_store_passes_the_tests_of_every_store(self):
        result = subprocess.run(
            [os.environ["STORE_TEST"], "--gtest_filter=*postgresql*:Leases.*"], text=True,
            env={**os.environ, "TEST_DATABASE": self.store}, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn("/postgresql", result.stdout)
        self.assertNotIn("SKIPPED", result.stdout)

    def test_a_server_outlasts_its_own_crash_and_the_databases(self):
        server = self.serve("--store", self.store)
        created = self.connect().must("create", game="monsters")
        server.kill()
        server.start()
        client = self.connect()
        client.must("hello", token=created["token"])
        self.postgres.stop()
        self.assertEqual(client.ask("place", name="Lost")["error"]["code"], "unavailable")
        self.postgres.start()
        wait_for(lambda: client.ask("place", name="Adam")["ok"])
        self.assertEqual([monster["name"] for monster in client.must("state")["state"]["monsters"]],
                         ["Adam"])

    def test_wrong_settings_are_named_and_no_password_is_shown(self):
        self.serve("--store", self.store)
        for arguments, cause in [
                (["--store", self.store], "another server is using it"),
                (["--store", self.store, "--memory"], "not both"),
                (["--bus", "nats://user:secret@127.0.0.1"], "--bus needs --store"),
                (["--store", "mysql://user:secret@127.0.0.1"], "postgresql://"),
                (["--store", "postgresql://user:secret%zz@127.0.0.1"], "its URL must be like"),
                (["--store", "postgresql://user:a@secret@127.0.0.1"], "%40 for @"),
                (["--store", "postgresql://127.0.0.1:secret/a@127.0.0.1"], "%2F for /"),
                (["--store", f"postgresql://user:secret@127.0.0.1:{free_port()}"], "refused")]:
            result = run("serve", "--port", 0, "--http-port", 0, "--words", self.words, *arguments)
            self.assertIn(cause, result.stderr)
            self.assertNotIn("secret", result.stderr)

    def fill_store(self):
        """Returns the player's token, and requests whose replies cover all that is stored."""
        client = self.connect()
        token = client.must("register", name="Zoë")["token"]
        tournament = client.must("organise", game="scrabble", size=2,
                                 bots=["greedy", "classic"])["tournament"]
        ended = client.event("result")["session"]
        client.event("tournament_ended")
        waiting = client.must("organise", game="monsters")["tournament"]
        grid = {"cmd": "create", "game": "monsters", "key": secrets.token_hex()}
        sessions = [ended, client.must(**grid)["session"]]
        client.must("place", name="Adam")
        sessions.append(client.must("create", game="scrabble", seats=["me", "open"])["session"])
        arena = client.must("arena_create", game="scrabble")["arena"]
        client.must("submit", arena=arena, file="bot.py", data="cGFzcwo=")
        return token, [grid, {"cmd": "list"}, {"cmd": "leaderboard"}, {"cmd": "tournaments"},
                       {"cmd": "player", "name": "bot:greedy"},
                       {"cmd": "pairings", "tournament": tournament},
                       {"cmd": "standings", "tournament": waiting},
                       *({"cmd": cmd, "arena": arena} for cmd in ("arena", "arena_source")),
                       *({"cmd": cmd, "session": session}
                         for session in sessions for cmd in ("state", "export"))]

    def replies_to(self, token, requests):
        client = self.connect()
        return [client.must("hello", token=token), *(client.must(**each) for each in requests)]

    def test_migrate_copies_everything(self):
        self.serve(*ARENAS_ON)
        token, requests = self.fill_store()
        before = self.replies_to(token, requests)
        migrate = "migrate", "--data", self.data, "--store", self.store, "--json"
        self.assertIn("another server is using it", run(*migrate).stderr)
        self.server.kill()

        result = run(*migrate)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(json.loads(result.stdout)["rows"]["sessions"],
                         len(before[2]["sessions"]))
        self.assertIn("not empty", run(*migrate).stderr)
        self.serve("--store", self.store, *ARENAS_ON, data=self.folder / "unused")
        self.assertEqual(self.replies_to(token, requests), before)
        self.connect().must("create", game="scrabble")
