"""Clients' addresses behind a proxy: the PROXY protocol, X-Forwarded-For, and HAProxy itself."""

import contextlib
import re
import socket
import sqlite3
import ssl
import struct
import time

from cluster import ADMIN_TOKEN, ClusterTest
from harness import ROOT, Client, Server, dial, wait_for
from services import Service, free_port, program
from web import WebClient, WebTest

PROXY = "127.0.0.9"


def version_1(client):
    family, own = ("TCP6", "::1") if ":" in client else ("TCP4", "127.0.0.1")
    return f"PROXY {family} {client} {own} 4711 7070\r\n".encode()


def version_2(client, padding=0):
    family, code = (socket.AF_INET6, 0x21) if ":" in client else (socket.AF_INET, 0x11)
    rest = 2 * socket.inet_pton(family, client) + struct.pack("!HHBH", 4711, 7070, 4, padding)
    return (b"\r\n\r\n\0\r\nQUIT\n" + struct.pack("!BBH", 0x21, code, len(rest) + padding) + rest
            + bytes(padding))


def after(*packets):
    def wrap(plain):
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for packet in packets:
            plain.sendall(packet)
            time.sleep(0.001)
        return plain
    return wrap


def addresses_of(client):
    """As the server's operator sees them."""
    name = client.must("hello")["name"]
    players = client.must("admin_list", admin_token=ADMIN_TOKEN)["players"]
    return next(player["addresses"] for player in players if player["name"] == name)


class Proxies(WebTest):
    def serve_behind_proxy(self, *arguments):
        self.serve("--admin-token", ADMIN_TOKEN, "--trusted-proxy", "::1,127.0.0.8/30", *arguments)

    def proxied(self, *packets):
        return self.connect(source=PROXY, wrap=after(*packets))

    def test_both_versions_on_both_ports_however_they_are_cut(self):
        self.serve_behind_proxy("--proxy-protocol", "both")
        for client in "192.0.2.1", "2001:db8::1":
            for header in version_1(client), version_2(client), version_2(client, padding=4000):
                self.assertEqual(addresses_of(self.proxied(header)), [client])
                self.assertEqual(addresses_of(WebClient(after(header)(self.dial(PROXY)))), [client])
                bytewise = self.proxied(*(header[at:at + 1] for at in range(20)),
                                        header[20:] + b'{"cmd":"ping","id":1}\n')
                self.assertEqual(bytewise.reply()["id"], 1)
                self.assertEqual(addresses_of(bytewise), [client])
        self.assertEqual(addresses_of(self.proxied(b"PROXY UNKNOWN\r\n")), [PROXY])

    def test_the_header_comes_before_tls(self):
        certificate, key = self.make_certificate()
        self.serve_behind_proxy("--proxy-protocol", "tcp", "--tls-cert", certificate,
                                "--tls-key", key)
        context = ssl.create_default_context(cafile=certificate)
        for header in version_1("192.0.2.1"), version_2("192.0.2.1"):
            client = self.connect(source=PROXY, wrap=lambda plain: context.wrap_socket(
                after(header)(plain), server_hostname="localhost"))
            self.assertEqual(addresses_of(client), ["192.0.2.1"])

    def test_only_a_listed_proxy_is_believed(self):
        self.serve_behind_proxy("--proxy-protocol", "both")
        stranger = self.connect(source="127.0.0.12", wrap=after(version_1("192.0.2.1")))
        self.assertEqual(stranger.reply()["error"]["code"], "bad_json")
        self.assertEqual(addresses_of(stranger), ["127.0.0.12"])
        claim = ["X-Forwarded-For: 192.0.2.1"]
        self.assertEqual(addresses_of(WebClient(self.dial(), header=claim)), ["127.0.0.1"])
        relayed = WebClient(after(version_2("192.0.2.2"))(self.dial(PROXY)), header=claim)
        self.assertEqual(addresses_of(relayed), ["192.0.2.2"])

    def test_a_proxy_without_a_sound_header_is_dropped_and_named_once(self):
        self.serve_behind_proxy("--proxy-protocol", "http")
        silent, unfinished = self.dial(PROXY), after(b"PROXY TCP4")(self.dial(PROXY))
        for start in b"GET / HTTP/1.1\r\n", b"PROXY " * 20, version_2("192.0.2.1", padding=5000):
            self.assert_closed(after(start)(self.dial(PROXY)))
        self.assertEqual(addresses_of(self.connect(source=PROXY)), [PROXY])
        self.assert_closed(silent)
        self.assert_closed(unfinished)
        self.assertEqual(re.findall("trusted proxy .*", self.server.log.read_text()),
                         [f"trusted proxy {PROXY}: it sent no PROXY header"])
        self.dial(PROXY)
        self.server.stop()

    def test_forwarded_for_counts_from_the_right_over_all_its_lines(self):
        self.serve_behind_proxy()
        for lines, client in [([], PROXY), (["198.51.100.1, 192.0.2.1, ::1"], "192.0.2.1"),
                              (["198.51.100.1", "192.0.2.1", "127.0.0.10"], "192.0.2.1")]:
            web = WebClient(self.dial(PROXY), header=[f"X-Forwarded-For: {to}" for to in lines])
            self.assertEqual(addresses_of(web), [client])

    def test_bans_and_rates_fall_on_one_client_however_it_comes(self):
        self.serve_behind_proxy("--proxy-protocol", "tcp", "--max-new-players", 1)
        self.proxied(version_1("192.0.2.1")).must("register", name="Eve")
        again = WebClient(self.dial(PROXY), header=["X-Forwarded-For: ::ffff:192.0.2.1"])
        self.assertEqual(again.ask("hello")["error"]["code"], "limit_reached")
        other = self.proxied(version_2("192.0.2.2"))
        other.must("hello")
        other.must("admin_ban", player="Eve", addresses=True, admin_token=ADMIN_TOKEN)
        self.assertEqual(again.ask("list")["error"]["code"], "forbidden")
        self.proxied(version_2("192.0.2.3")).must("list")

    def test_an_ipv4_client_of_an_ipv6_socket_has_its_plain_address(self):
        try:
            socket.create_server(("::ffff:127.0.0.1", 0), family=socket.AF_INET6,
                                 dualstack_ipv6=True).close()
        except (OSError, ValueError):
            self.skipTest("this machine has no IPv6 sockets")
        self.serve_behind_proxy("--proxy-protocol", "tcp", "--bind", "::ffff:127.0.0.1")
        for client in self.connect(source="127.0.0.5"), self.proxied(version_1("127.0.0.5")):
            self.assertEqual(addresses_of(client), ["127.0.0.5"])

    def test_a_stored_ban_holds_and_is_lifted_in_any_spelling(self):
        self.serve_behind_proxy("--proxy-protocol", "tcp")
        self.server.stop()
        bans = [("192.0.2.1", "address:::ffff:192.0.2.1", "192.0.2.1"),
                ("192.0.2.2", "address:192.0.2.2", "::FFFF:c000:202"),
                ("2001:db8::1", "address:2001:db8::1", "2001:DB8:0::1")]
        with contextlib.closing(sqlite3.connect(self.data / "gridhall.db")) as store, store:
            store.executemany("INSERT INTO bans VALUES (?, ?)",
                              [(key, '{"name":"Eve","reason":""}') for _, key, _ in bans])
        self.server.start()
        for address, key, typed in bans:
            client = self.proxied(version_1(address))
            self.assertEqual(client.ask("list")["error"]["code"], "forbidden")
            reply = client.must("admin_unban", subject=typed, admin_token=ADMIN_TOKEN)
            self.assertEqual(reply["lifted"], [key])
            client.must("list")


class Haproxy(Service):
    """With the cluster's own configuration, moved to loopback."""

    def __init__(self, http_port, nodes):
        super().__init__()
        text = (ROOT / "docker/haproxy.cfg").read_text()
        text = text.replace("bind :", "bind 127.0.0.1:").replace("parse-resolv-conf", "")
        text = re.sub(r"\b70[78]0\b", lambda m: str(self.port if m[0] == "7070" else http_port),
                      text)
        text = re.sub(r"(server \w+) node(\d)", lambda m: f"{m[1]} {nodes[int(m[2]) - 1]}", text)
        self.settings = self.folder / "haproxy.cfg"
        self.settings.write_text(text)

    def start(self):
        # As a master, it says when it is ready. Not every user may open 100,000 files.
        self.launch([program("haproxy"), "-W", "-db", "-n", "100", "-f", self.settings],
                    "Loading success")


class ComposedCluster(ClusterTest):
    def start_as_composed(self):
        compose = dict(re.findall(r"^ *(\w+): (\S+)$",
                                  (ROOT / "docker/compose.cluster.yaml").read_text(), re.M))
        self.assertEqual(compose["GRIDHALL_TRUSTED_PROXY"], compose["ipv4_address"])
        hosts = ["127.0.0.21", "127.0.0.22", "127.0.0.23"]
        self.http_port = free_port()
        self.haproxy = Haproxy(self.http_port, hosts)
        self.nodes = []
        for host in hosts:
            self.nodes.append(Server(
                self.folder, ["--store", self.store, "--bus", self.nats.url, "--bind", host,
                              "--words", self.words, "--admin-token", ADMIN_TOKEN,
                              "--log-level", "debug", "--trusted-proxy", "127.0.0.1",
                              "--proxy-protocol", compose["GRIDHALL_PROXY_PROTOCOL"]],
                port=self.haproxy.port, http_port=self.http_port))
            self.addCleanup(self.nodes[-1].stop)
        self.haproxy.start()
        self.addCleanup(self.haproxy.close)

    def come_from(self, source):
        client = Client(self.haproxy.port, source=source)
        self.addCleanup(client.close)
        client.event("welcome")
        return client

    def node_of(self, source):
        return next(node for node in self.nodes if f"from {source}\n" in node.log.read_text())

    def test_clients_keep_their_addresses_and_outlast_a_node(self):
        self.start_as_composed()
        sources = (f"127.0.1.{number}" for number in range(1, 250))
        clients = {}
        while len(clients) < 3:
            source = next(sources)
            client = self.come_from(source)
            self.assertEqual(addresses_of(client), [source])
            clients.setdefault(self.node_of(source), client)
            time.sleep(0.05)
        plain = dial(self.http_port, "127.0.2.1")
        self.addCleanup(plain.close)
        web = WebClient(plain, header=["X-Forwarded-For: 192.0.2.1"])
        self.assertEqual(addresses_of(web), ["127.0.2.1"])

        first, second, _ = self.nodes
        made = clients[first].must("create", game="connect4", seats=["me", "open"])
        token = clients[first].must("hello")["token"]
        clients[second].must("join", session=made["session"])
        first.stop()
        returned = self.come_from("127.0.2.2")
        returned.must("hello", token=token)
        move = returned.event("turn")["state"]["moves"][0]
        wait_for(lambda: returned.ask("move", move=move, turn=1)["ok"])
        self.assertEqual(clients[second].event("moved")["move"], move)
        # Its checks have been passing, with headers that the nodes accept.
        wait_for(lambda: "ready/node1 is DOWN" in self.haproxy.log.read_text())
        self.assertNotRegex(self.haproxy.log.read_text(), "alive/node[23] is DOWN")
        self.assertNotIn("trusted proxy", second.log.read_text())
