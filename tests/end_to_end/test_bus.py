"""A node's connection to NATS: its TLS, its passwords, a slow link and a wrong address."""

import contextlib
import json
import socket
import ssl
import time
import urllib.parse
from unittest import mock

from cluster import ClusterTest, await_calm, fetch, metric
from harness import ENVIRONMENT, PATIENCE, run, wait_for
from services import Nats, free_port


class BusTest(ClusterTest):
    def start_nats(self, settings):
        nats = Nats(settings=settings)
        self.addCleanup(nats.close)
        return nats

    def assert_refuses(self, url, cause):
        node = self.start_node(url=url)
        wait_for(lambda: cause in node.log.read_text())
        self.assertIn("cannot reach the bus at " + url.split("//")[-1].split("@")[-1],
                      node.log.read_text())
        self.assertEqual(fetch(node, "/readyz"), (503, "The bus cannot be reached.\n"))
        node.stop()
        return node

    def assert_connects(self, url):
        node = self.start_node(url=url)
        wait_for(lambda: metric(node, "bus_connected"))
        node.stop()
        return node

    def listen(self):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.settimeout(PATIENCE)
        self.addCleanup(listener.close)
        return listener, listener.getsockname()[1]


class Tls(BusTest):
    def setUp(self):
        super().setUp()
        self.certificate, self.key = self.make_certificate()
        self.tls = f'tls {{cert_file: "{self.certificate}", key_file: "{self.key}"}}\n'

    def trusting(self):
        return mock.patch.dict(ENVIRONMENT, SSL_CERT_FILE=str(self.certificate))

    def greet_with_tls(self, listener):
        connection = listener.accept()[0]
        self.addCleanup(connection.close)
        connection.settimeout(PATIENCE)
        connection.sendall(b'INFO {"tls_required":true,"proto":1}\r\n')
        return connection

    def test_a_server_without_it_is_refused(self):
        self.assert_refuses(f"tls://127.0.0.1:{self.nats.port}", "it does not offer TLS")

    def test_a_certificate_must_be_trusted_and_name_the_host(self):
        port = self.start_nats(self.tls).port
        for scheme in "tls", "nats":
            self.assert_refuses(f"{scheme}://localhost:{port}", "self-signed certificate")
        with self.trusting():
            self.assert_refuses(f"tls://127.0.0.1:{port}", "IP address mismatch")

    def test_nodes_play_over_it_though_the_server_does_not_insist(self):
        port = self.start_nats(self.tls + "allow_non_tls: true").port
        with self.trusting():
            nodes = [self.start_node(url=f"tls://localhost:{port}") for _ in range(2)]
        await_calm(nodes)
        _, first, second = self.two_player_game(*nodes)
        second.must("resign")
        self.assertEqual(first.event("ended")["winners"], [0])

    def test_the_servers_name_is_sent_and_an_address_is_not(self):
        names = []
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, self.key)
        context.sni_callback = lambda connection, name, context: names.append(name)
        for host in "localhost", "127.0.0.1":
            listener, port = self.listen()
            self.start_node(url=f"tls://{host}:{port}")
            with contextlib.suppress(OSError):
                context.wrap_socket(self.greet_with_tls(listener), server_side=True).close()
        self.assertEqual(names, ["localhost", None])

    def test_a_stalled_handshake_is_tried_again_and_holds_up_no_shutdown(self):
        listener, port = self.listen()
        node = self.start_node(url=f"tls://localhost:{port}")
        for _ in range(2):
            self.assertTrue(self.greet_with_tls(listener).recv(1))
        self.assertIn("the TLS handshake timed out", node.log.read_text())
        node.stop()


class Logins(BusTest):
    def test_any_password_works_as_it_is_and_escaped_and_is_never_logged(self):
        passwords = {"ann": 'secret"\\,@:/#? é[]\t$', "bob": "secret%41\\", "eve": 'secret","x":"'}
        users = ",".join(f"{{user: {user}, password: {json.dumps(password, ensure_ascii=False)}}}"
                         for user, password in passwords.items())
        port = self.start_nats(f"authorization {{users: [{users}]}}").port
        for user, password in passwords.items():
            for written in password, urllib.parse.quote(password, safe=""):
                with mock.patch.dict(ENVIRONMENT, GRIDHALL_LOG_LEVEL="debug"):
                    node = self.assert_connects(f"nats://{user}:{written}@127.0.0.1:{port}")
                self.assertNotRegex(node.log.read_text(), "secret|cannot reach")
        node = self.assert_refuses(f"nats://ann:secret%21@127.0.0.1:{port}", "refuses the user")
        self.assertNotIn("secret", node.log.read_text())

    def test_a_token_works_in_a_list_of_servers(self):
        port = self.start_nats(r'authorization {token: "a,\"b\\"}').port
        self.assert_connects(f'nats://a,"b\\@127.0.0.1:{free_port()},nats://127.0.0.1:{port}')

    def test_a_list_may_have_empty_items(self):
        self.assert_connects(f",{self.nats.url},,{self.nats.url}, ")

    def test_a_user_who_may_not_subscribe_is_told_what_to_allow(self):
        port = self.start_nats("authorization {users: [{user: a, password: b, "
                               'permissions: {subscribe: "other.>"}}]}').port
        node = self.start_node(url=f"nats://a:b@127.0.0.1:{port}")
        wait_for(lambda: "subscribe to gridhall.>" in node.log.read_text())

    def test_a_bad_url_is_refused_and_not_quoted(self):
        for url in "nats://user:secret", "user:secret@127.0.0.1", "nats://u:secret@127.0.0.1:70000":
            result = run("serve", "--store", self.store, "--bus", url)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn("--bus", result.stderr)
            self.assertNotIn("secret", result.stderr)


class SlowLink(BusTest):
    def test_it_is_kept_for_as_long_as_bytes_arrive(self):
        listener, port = self.listen()
        node = self.start_node(url=f"nats://127.0.0.1:{port}")
        with listener.accept()[0] as connection:
            connection.sendall(b"INFO {}\r\nPONG\r\nMSG other 1 1000\r\n")
            for _ in range(35):
                connection.sendall(b"x")
                time.sleep(0.1)
            self.assertEqual(metric(node, "bus_connected"), 1)
            wait_for(lambda: "stopped: it does not answer" in node.log.read_text())

    def test_it_is_kept_while_a_backlog_is_sent(self):
        nodes = self.start_nodes(2, "--max-page", 50_000, lossy=True)
        owner = nodes[0]
        created = self.visit(owner).must("create", game="monsters", seats=["open", "me"],
                                         options={"mode": "turns", "width": 300, "height": 300})
        asker = self.visit(nodes[1])
        asker.must("join", session=created["session"])
        owner.bus.seconds_per_byte_up = 1 / 200_000
        enough = owner.bus.bytes_up + 800_000
        asker.send("moves", session=created["session"], top=30_000)
        wait_for(lambda: owner.bus.bytes_up > enough or "bus is lost" in owner.log.read_text())
        self.assertNotIn("bus is lost", owner.log.read_text())
        owner.bus.seconds_per_byte_up = 0


class WrongPort(BusTest):
    def test_the_node_names_the_cause_and_is_not_ready(self):
        for port, cause in [(free_port(), "Connection refused"),
                            (self.postgres.port, "does not greet as a NATS server"),
                            (self.serve().port, "not NATS's protocol")]:
            self.assert_refuses(f"nats://127.0.0.1:{port}", cause)

    def test_it_is_ready_once_nats_is_there(self):
        self.nats.stop()
        try:
            node = self.start_node()
            wait_for(lambda: "cannot reach the bus" in node.log.read_text())
        finally:
            self.nats.start()
        wait_for(lambda: fetch(node, "/readyz")[0] == 200)
