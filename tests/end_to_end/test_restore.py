"""Start-up, backup and restore, by the commands of docs/stores.md."""

import os
import subprocess

from arena_bots import LEFTMOST
from cluster import ADMIN_TOKEN
from harness import (ARENAS_ON, ENVIRONMENT, PATIENCE, PROGRAM, Server, ServerTest, code_in, run,
                     wait_for)
from installations import AgedPostgres
from services import SEARCH_PATH, Nats, Postgres
from test_arena_server import WithArena
from test_cluster import SHORT_GAME, play_on

STEPS = code_in("docs/stores.md", "sh")
SQLITE_STEPS, POSTGRES_STEPS = STEPS[:3], STEPS[3:6]


class Rehearsal(WithArena, ServerTest):
    def follow(self, step, postgres, settings=()):
        """Runs a block of the manual, and keeps the server that its last line may start."""
        variables = [f"PATH={os.path.dirname(PROGRAM)}{os.pathsep}{SEARCH_PATH}"]
        if postgres:
            variables += [f"PGHOST={postgres.folder}", f"PGPORT={postgres.port}", "PGUSER=plain"]
        shell = ["env", f"--chdir={self.folder}", *variables, "sh", "-ec"]
        if "gridhall serve" not in step:
            subprocess.run([*shell, step], env=ENVIRONMENT, check=True, timeout=PATIENCE,
                           stdout=subprocess.DEVNULL)
            return
        script = step.replace("gridhall serve", "exec gridhall serve").strip() + ' "$@"'
        self.server = Server(self.folder, ["--words", self.words, "--admin-token", ADMIN_TOKEN,
                                           "--grace-seconds", 600, *ARENAS_ON, *settings],
                             [*shell, script, "sh"])
        self.addCleanup(self.server.stop)

    def installation(self, kind):
        postgres = kind()
        self.addCleanup(postgres.close)
        postgres.query(postgres.url("postgres"), "CREATE ROLE plain LOGIN CREATEDB")
        return postgres

    def signed_in(self, token):
        client = self.connect()
        client.must("hello", token=token)
        return client

    def rehearse(self, steps, old=None, new=None, settings=()):
        start_up, back_up, restore = steps
        self.follow(start_up, old, settings)
        ada, operator = self.connect(), self.connect()
        token = ada.must("register", name="Ada")["token"]
        # On a cluster this leaves a notice that, if it were read again, would end Ada's games.
        operator.must("admin_ban", player="Ada", admin_token=ADMIN_TOKEN)
        operator.must("admin_unban", subject="Ada")
        ada = self.signed_in(token)
        game = ada.must("create", game="scrabble")["session"]
        ada.must("pass")
        ada.event("turn")
        prompt = ada.event("turn")
        tournament = ada.must("organise", game="monsters", options=SHORT_GAME, size=3,
                              bots=["greedy", "random"])["tournament"]
        ada.must("enter", tournament=tournament)
        ada.event("turn")
        self.open_arena("--games", 2)
        self.submit("ben", LEFTMOST, "--wait-seconds", 0)

        self.follow(back_up, old)
        ada.must("resign", session=game)
        lost = operator.must("create", game="monsters")["session"]
        for client in ada, operator:
            client.close()
        self.server.stop()
        self.follow(restore, new, settings)

        self.start_worker(self.server)
        ada = self.signed_in(token)
        self.assertEqual(wait_for(lambda: ada.ask("state", session=game).get("state")),
                         prompt["state"])
        ada.must("resign", session=game)
        self.assertNotEqual(self.connect().must("create", game="monsters")["session"], lost)
        ada = self.signed_in(token)
        standings = play_on(ada, "tournament_ended")[-1]["standings"]
        self.assertEqual([line["forfeits"] for line in standings], [0] * 3)
        self.assertEqual(sum(line["points"] for line in standings),
                         len(ada.must("pairings", tournament=tournament)["pairings"]))
        self.assert_ends_with_each_game_once(self.server, 2)

    def on_a_bus(self):
        nats = Nats()
        self.addCleanup(nats.close)
        return "--bus", nats.url

    def test_sqlite(self):
        self.rehearse(SQLITE_STEPS)

    def test_sqlite_with_no_shell_to_copy_the_backup(self):
        self.serve()
        grid = self.connect().must("create", game="monsters")["session"]
        for source, copy in ("data", "monday"), ("monday", "volume"):
            (self.folder / copy).mkdir()
            result = run("backup", copy, "--data", source, cwd=self.folder)
            self.assertEqual(result.returncode, 0, result.stderr)
        self.serve(data=self.folder / "volume")
        self.connect().must("state", session=grid)

    def test_a_lone_server_within_one_installation(self):
        postgres = self.installation(Postgres)
        self.rehearse(POSTGRES_STEPS, postgres, postgres)

    def test_a_node_into_an_installation_with_lower_transaction_ids(self):
        self.rehearse(POSTGRES_STEPS, self.installation(AgedPostgres), self.installation(Postgres),
                      self.on_a_bus())

    def test_a_node_into_an_installation_with_higher_transaction_ids(self):
        self.rehearse(POSTGRES_STEPS, self.installation(Postgres), self.installation(AgedPostgres),
                      self.on_a_bus())
