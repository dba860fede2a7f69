"""What a store's machine, and its server's, do to them: full disks, crashes and shortages."""

import os
import resource
import signal
import unittest

from cluster import fetch
from harness import PROGRAM, Client, Server, ServerTest, wait_for
from installations import SmallPostgres, filled, needs_namespaces, with_small_disk
from services import DatabaseTest

FULL = 503, "The store's disk is full.\n"


def names_on(client, grid):
    return [event["name"] for event in client.history(grid) if event["event"] == "placed"]


@needs_namespaces
class FullDisk(ServerTest):
    def fill_and_free(self, process, disk, complaint):
        client = self.connect()
        grid = client.must("create", game="monsters",
                           options={"width": 200, "height": 200})["session"]
        names = []
        with filled(process, disk):
            wait_for(lambda: fetch(self.server, "/readyz") == FULL)
            while (reply := client.ask("place"))["ok"]:
                names.append(reply["name"])
            self.assertEqual(reply["error"]["code"], "unavailable")
            wait_for(lambda: complaint in self.server.log.read_text())
            self.assertEqual(fetch(self.server, "/readyz"), FULL)
            self.assertEqual(names_on(client, grid), names)
        wait_for(lambda: fetch(self.server, "/readyz")[0] == 200)
        names.append(client.must("place")["name"])
        self.assertEqual(names_on(client, grid), names)

    def test_sqlite(self):
        self.data.mkdir()
        self.server = Server(self.folder, ["--data", self.data, "--words", self.words],
                             [*with_small_disk(self.data, 8), PROGRAM, "serve"])
        self.addCleanup(self.server.stop)
        self.fill_and_free(self.server.process, self.data, "database or disk is full")

    def test_postgres(self):
        postgres = SmallPostgres()
        self.addCleanup(postgres.close)
        self.serve("--store", postgres.new_database())
        self.fill_and_free(postgres.process, postgres.disk, "no writes: its disk is full")


class LoneServer(DatabaseTest):
    def test_one_that_goes_silent_is_replaced_and_stays_fenced(self):
        old = self.serve("--store", self.store)
        stale = self.connect()
        made = stale.must("create", game="monsters")
        # PostgreSQL is left with an open connection and its lock, as when a host crashes.
        old.process.send_signal(signal.SIGSTOP)
        self.addCleanup(old.process.send_signal, signal.SIGCONT)
        stale.send("place", name="Stale")
        new = self.serve("--store", self.store)
        old.process.send_signal(signal.SIGCONT)
        wait_for(lambda: "another server has taken it over" in old.log.read_text())

        new.stop()
        late = Client(old.port)
        self.addCleanup(late.close)
        self.assertEqual(late.ask("create", game="monsters")["error"]["code"], "unavailable")
        new.start()
        current = self.connect()
        current.must("hello", token=made["token"])
        current.must("place", name="Fresh")
        self.assertEqual(names_on(current, made["session"]), ["Fresh"])
        self.assertEqual(fetch(old, "/readyz")[0], 503)

    @unittest.skipIf("undefined" in os.environ.get("SANITIZERS", ""),
                     "UBSan needs a free descriptor to check an object's type")
    def test_it_reconnects_while_clients_wait_for_descriptors(self):
        server = self.serve("--store", self.store)
        early = self.connect()
        early.must("create", game="monsters")
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (40, 40))
        crowd = [self.connect() for _ in range(60)]
        wait_for(lambda: "cannot accept" in server.log.read_text())
        self.postgres.stop()
        try:
            wait_for(lambda: "cannot write to the store" in server.log.read_text())
        finally:
            self.postgres.start()
        wait_for(lambda: early.ask("place")["ok"])
        for client in crowd:
            client.close()

    def test_a_role_with_strict_settings_and_few_privileges_can_serve(self):
        self.postgres.query(self.store, """
            CREATE ROLE strict LOGIN;
            GRANT CREATE ON SCHEMA public TO strict;
            REVOKE EXECUTE ON FUNCTION pg_control_system FROM PUBLIC;
            ALTER ROLE strict SET temp_file_limit = 0;
            ALTER ROLE strict SET default_transaction_isolation = serializable""")
        store = self.store.replace("gridhall@", "strict@")
        self.serve("--store", store)
        self.connect().must("create", game="monsters")
        self.assertEqual(self.postgres.query(store, "SELECT has_room()"), "t")
