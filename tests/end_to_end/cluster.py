"""Several nodes of the built program on one PostgreSQL and one NATS."""

import urllib.error
import urllib.request

from harness import PATIENCE, PROGRAM, Client, Server, ServerTest, wait_for
from lossy_bus import LossyBus
from services import Nats, Postgres

ADMIN_TOKEN = "an admin token for tests"


def fetch(node, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(f"http://127.0.0.1:{node.http_port}{path}", timeout=PATIENCE)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.read().decode()


def metric(node, name):
    lines = fetch(node, "/metrics")[1].splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"gridhall_{name} "))


def await_calm(nodes, pause=0.01):
    wait_for(lambda: all(metric(node, "nodes") == len(nodes) and metric(node, "clocks_running")
                         for node in nodes), pause=pause)


class ClusterTest(ServerTest):
    max_payload = 1 << 20

    @classmethod
    def setUpClass(cls):
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.close)
        cls.nats = Nats(cls.max_payload)
        cls.addClassCleanup(cls.nats.close)

    def setUp(self):
        super().setUp()
        self.store = self.postgres.new_database()

    def start_nodes(self, count, *arguments, lossy=False):
        nodes = [self.start_node(*arguments, lossy=lossy) for _ in range(count)]
        await_calm(nodes)
        return nodes

    def start_node(self, *arguments, lossy=False, url=None, program=PROGRAM):
        bus = LossyBus(self.nats) if lossy else self.nats
        if lossy:
            self.addCleanup(bus.close)
        node = Server(self.folder, ["--store", self.store, "--bus", url or bus.url,
                                    "--words", self.words, "--admin-token", ADMIN_TOKEN,
                                    *arguments], command=(program, "serve"))
        node.bus = bus
        self.addCleanup(node.stop)
        return node

    def visit(self, node):
        client = Client(node.port)
        self.addCleanup(client.close)
        client.event("welcome")
        return client

    def two_player_game(self, owner, other, **options):
        """Returns its id and its players in turn order, with the first one's prompt read."""
        first, second = self.visit(owner), self.visit(other)
        created = first.must("create", game="monsters", seats=["me", "open"],
                             options={"mode": "turns", **options})
        first.token = created["token"]
        second.token = second.must("join", session=created["session"])["token"]
        first.event("turn")
        second.event("started")
        return created["session"], first, second
