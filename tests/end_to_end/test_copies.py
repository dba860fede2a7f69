"""Copies of a cluster's database: beside it, and in its place."""

import subprocess

from cluster import ClusterTest, await_calm, fetch, metric
from harness import ROOT, run, wait_for
from installations import BaseBackup
from services import Postgres, program

OLDER_DUMP = ROOT / "tests/end_to_end/releases/41ad1c9/postgresql.sql"


def dump_of(url, *options):
    return subprocess.check_output([program("pg_dump"), *options, url])


def restore(dump, url):
    subprocess.run([program("psql"), "-X1", "--set=ON_ERROR_STOP=1", "--file=-", url], input=dump,
                   check=True, stdout=subprocess.DEVNULL)
    return url


def await_beats(nodes):
    """Until each has heard another for a while."""
    before = [metric(node, "bus_received_total") for node in nodes]
    wait_for(lambda: all(metric(node, "bus_received_total") >= count + 3
                         for node, count in zip(nodes, before)))


class Copies(ClusterTest):
    def keep(self, postgres):
        self.addCleanup(postgres.close)
        return postgres

    def database(self):
        return self.store.rsplit("/", 1)[1]

    def node_on(self, store):
        self.store = store
        return self.start_node()

    def returner(self, node, client):
        returner = self.visit(node)
        returner.must("hello", token=client.token)
        return returner

    def test_no_kind_of_copy_is_heard_by_its_original_or_disturbs_it(self):
        nodes = self.start_nodes(2)
        session, first, second = self.two_player_game(*nodes, move_seconds=600)
        dump = dump_of(self.store)
        copies = [restore(dump, self.postgres.new_database()),
                  restore(dump, self.keep(Postgres()).new_database()),
                  self.keep(BaseBackup(self.postgres)).url(self.database())]
        promoted = self.keep(BaseBackup(self.postgres, standby=True))
        promoted.promote()
        staging = [self.node_on(url) for url in (*copies, promoted.url(self.database()))]

        for node in staging:
            await_calm([node])
            double = self.returner(node, first)
            wait_for(lambda: double.ask("resign", session=session)["ok"])
        await_beats(nodes)
        self.assertEqual([metric(node, "bus_received_total") for node in staging], [0] * 4)
        first.must("place", name="Adam")
        self.assertEqual(second.read().get("name"), "Adam")
        self.assertEqual([metric(node, "commit_failures_total") for node in nodes], [0, 0])

    def assert_kept_apart(self, one, other):
        self.store = one
        nodes = self.start_nodes(2)
        stranger = self.node_on(other)
        wait_for(lambda: metric(stranger, "bus_connected"))
        await_beats(nodes)
        self.assertEqual(metric(stranger, "bus_received_total"), 0)

    def test_a_database_and_its_template_are_kept_apart(self):
        self.start_node().stop()
        self.postgres.query(self.postgres.url("postgres"),
                            f"CREATE DATABASE twin TEMPLATE {self.database()}")
        self.assert_kept_apart(self.store, self.postgres.url("twin"))

    def test_two_copies_of_an_older_releases_dump_are_kept_apart(self):
        self.assert_kept_apart(*(restore(OLDER_DUMP.read_bytes(), self.postgres.new_database())
                                 for _ in range(2)))

    def primary_and_standby(self):
        primary = self.keep(Postgres())
        standby = self.keep(BaseBackup(primary, standby=True))
        self.store = (f"postgresql://gridhall@127.0.0.1:{standby.port},127.0.0.1:{primary.port}"
                      "/postgres")
        return primary, standby

    def test_a_failover_keeps_the_cluster_together(self):
        primary, standby = self.primary_and_standby()
        for sql in "ALTER SYSTEM SET synchronous_standby_names = '*'", "SELECT pg_reload_conf()":
            primary.query(primary.url("postgres"), sql)
        nodes = self.start_nodes(2)
        _, first, second = self.two_player_game(*nodes, move_seconds=600)
        primary.stop()
        standby.promote()
        nodes.append(self.start_node())
        await_beats(nodes)
        await_calm(nodes)

        def comes_over_the_bus():
            # Now and then the store is quicker.
            gaps = metric(nodes[1], "gaps_total")
            self.move_each(first, second)
            first.event("turn")
            return metric(nodes[1], "gaps_total") == gaps

        self.assertTrue(any(comes_over_the_bus() for _ in range(5)))
        self.assertEqual([fetch(node, "/readyz")[0] for node in nodes], [200] * 3)

    def assert_players_start_again(self, nodes, session, first, second):
        """After a move by each that the store has lost."""
        for client in first, second:
            with self.assertRaises(ConnectionError):
                client.event("ended")
        await_calm(nodes)
        first, second = map(self.returner, nodes, (first, second))
        wait_for(lambda: first.ask("place", session=session, turn=1, name="Again")["ok"])
        self.assertEqual(second.event("placed")["name"], "Again")
        self.assertEqual(second.event("turn")["turn"], 2)

    def move_each(self, first, second):
        wait_for(lambda: first.ask("place")["ok"])
        second.event("turn")
        second.must("place")

    def test_a_failover_that_loses_moves_has_clients_start_again(self):
        primary, standby = self.primary_and_standby()
        nodes = self.start_nodes(2)
        session, *players = self.two_player_game(*nodes, move_seconds=600)
        wait_for(lambda: standby.query(standby.url("postgres"),
                                       "SELECT count(*) FROM sessions WHERE status = 1") == "1")
        standby.stop()
        self.move_each(*players)
        primary.stop()
        standby.start()
        standby.promote()
        self.assert_players_start_again(nodes, session, *players)

    def test_running_nodes_wait_for_a_restore_and_have_clients_start_again(self):
        nodes = self.start_nodes(2)
        session, *players = self.two_player_game(*nodes, move_seconds=600)
        dump = dump_of(self.store)
        self.move_each(*players)
        name = self.database()
        for sql in f"DROP DATABASE {name} WITH (FORCE)", f"CREATE DATABASE {name}":
            self.postgres.query(self.postgres.url("postgres"), sql)
        wait_for(lambda: all("its tables are gone" in node.log.read_text() for node in nodes))
        restore(dump, self.store)
        self.assert_players_start_again(nodes, session, *players)

    def test_a_dump_that_is_restored_in_part_or_over_other_tables_is_refused(self):
        self.start_node().stop()
        partial = restore(dump_of(self.store, "--section=pre-data", "--section=data"),
                          self.postgres.new_database())
        doubled = restore(dump_of(self.store, "--data-only", "--table=gridhall"), self.store)
        for store in partial, doubled:
            result = run("serve", "--port", 0, "--http-port", 0, "--words", self.words,
                         "--store", store)
            self.assertIn("restore into an empty database", result.stderr)
