"""The HTTP port without a browser: what it serves, what it refuses, and WebSockets."""

import email.utils
import re
import socket
import ssl
import time

import websocket

from harness import PATIENCE, run, start
from web import WebClient, WebTest


class Http(WebTest):
    def test_the_page_is_served_under_a_policy_and_only_once(self):
        self.serve()
        kept = self.dial()
        page = self.fetch("/?from=a-link", over=kept)
        self.assertIn("<title>Gridhall</title>", page.text)
        self.assertEqual(page.headers["Content-Type"], "text/html; charset=utf-8")
        self.assertIn("default-src 'none'", page.headers["Content-Security-Policy"])
        self.assertEqual(page.headers["X-Content-Type-Options"], "nosniff")
        self.assertEqual(self.fetch(method="HEAD", over=kept).text, "")
        self.assertEqual(self.fetch(over=kept, If_None_Match=page.headers["ETag"]).status, 304)

    def test_anything_else_is_refused(self):
        self.serve()
        self.assertEqual(self.fetch("/../words.txt").status, 404)
        self.assertEqual(self.fetch(method="POST").status, 405)
        self.assertEqual(self.fetch(Cookie="x" * 20_000).status, 431)
        for nonsense in b'{"cmd":"ping"}\r\n\r\n', b"GET / HTTP/1.1\r\nContent-Length: 1\r\n\r\nx":
            plain = self.dial()
            plain.sendall(nonsense)
            self.assertRegex(plain.makefile("rb").read(), b"(?s)^HTTP/1.1 400.*TCP port")

    def test_only_addresses_and_known_names_are_answered(self):
        self.serve("--allow-host", "games.example,Other.example")
        machine = socket.gethostname().split(".")[0]
        for host in ("localhost:1", "192.168.1.20:7080", "[::1]:7080", machine, machine + ".local",
                     "games.example", "other.example.:443"):
            self.assertEqual(self.fetch(Host=host).status, 200, host)
        for host in "rebound.example", "localhost.example", "127.0.0.1.example":
            refusal = self.fetch(Host=host)
            self.assertEqual(refusal.status, 403)
            self.assertIn(f"--allow-host {host}", refusal.text)

    def test_an_unfinished_request_is_dropped(self):
        self.serve("--http-seconds", 0.2)
        slow = self.dial()
        slow.sendall(b"GET / HTTP/1.1\r\n")
        self.assert_closed(slow)

    def test_the_oldest_connection_makes_way_but_never_a_web_socket(self):
        self.serve("--max-http-connections", 2, "--http-seconds", 10 * PATIENCE)
        player = WebClient(self.dial())
        player.must("ping")
        oldest, _ = self.dial(), self.dial()
        self.assertEqual(self.fetch().status, 200)
        self.assert_closed(oldest)
        player.must("ping")

    def test_a_taken_port_stops_a_start_only_if_it_was_chosen(self):
        serve = ["serve", "--memory", "--words", self.words, "--port", 0]
        self.assertIn("in use", run(*serve, "--http-port", self.serve().http_port).stderr)
        pages = set()
        for _ in range(2):
            process = start(*serve)
            self.addCleanup(process.communicate)
            self.addCleanup(process.terminate)
            self.assertRegex(process.stdout.readline(), "^listening on")
            pages.add(process.stdout.readline())
        self.assertEqual(len(pages), 2)


class Standards(WebTest):
    """What RFC 9110 and RFC 9112 require of a server."""

    LAST = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    UPGRADE = ("Host: localhost", "Connection: Upgrade", "Upgrade: websocket",
               "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==")

    def setUp(self):
        super().setUp()
        self.serve()

    def exchange(self, *lines, then=""):
        """All that the server says before it closes the connection."""
        plain = self.dial()
        plain.sendall(("\r\n".join(lines) + "\r\n\r\n" + then).encode())
        plain.shutdown(socket.SHUT_WR)
        with plain.makefile("rb") as answer:
            return answer.read().decode(errors="replace")

    def statuses(self, *lines, then=""):
        said = self.exchange(*lines, then=then)
        found = [int(status) for status in re.findall(r"^HTTP/1\.[01] (\d+) ", said, re.M)]
        self.assertEqual(said.count("\r\nDate: "), len(found) - found.count(100), said)
        return found

    def test_the_date_is_now(self):
        date = self.fetch().headers["Date"]
        moment = email.utils.parsedate_to_datetime(date)
        self.assertEqual(email.utils.format_datetime(moment, usegmt=True), date)
        self.assertAlmostEqual(moment.timestamp(), time.time(), delta=PATIENCE)

    def test_preconditions(self):
        tag = self.fetch().headers["ETag"]
        for fields, status in [
                ([f"If-None-Match: W/{tag}"], 304), ([f'If-None-Match: "a,b" ,, {tag},"c"'], 304),
                (['If-None-Match: "a"', f"If-None-Match: {tag}"], 304), (["If-None-Match: *"], 304),
                (['If-None-Match: "a", W/"*"'], 200), ([f"If-None-Match: {tag[:-1]}"], 200),
                ([f'If-Match: "a", {tag}'], 200), (["If-Match: *"], 200),
                ([f"If-Match: W/{tag}"], 412), (['If-Match: "a"', f"If-None-Match: {tag}"], 412)]:
            self.assertEqual(self.statuses("GET / HTTP/1.1", "Host: localhost", *fields), [status],
                             fields)
        self.assertEqual(self.fetch(If_None_Match="*").headers["ETag"], tag)
        self.assertEqual(self.fetch("/missing", If_None_Match="*", If_Match='"a"').status, 404)
        self.assertEqual(self.fetch("/healthz", If_None_Match='""').status, 200)

    def test_a_url_as_the_target_overrules_host(self):
        for target, host, status in [
                ("http://localhost:1/healthz?a=/b", "other.example", 200),
                ("HTTP://[::1]?a", "localhost", 200), ("http://other.example/", "localhost", 403),
                ("http://localhost/missing", "localhost", 404), ("http:///", "localhost", 400),
                ("http://a@localhost/", "localhost", 400), ("healthz", "localhost", 400),
                ("https://localhost/", "localhost", 421), ("ftp://localhost/", "localhost", 421)]:
            self.assertEqual(self.statuses(f"GET {target} HTTP/1.1", f"Host: {host}"), [status],
                             target)

    def test_there_is_one_valid_host(self):
        for fields in ([], ["Host:"], ["Host: localhost"] * 2, ["Host: localhost:x"],
                       ["Host: a b"], ["Host: [::1"], ["Host: localhost/"], ["Host : localhost"]):
            self.assertEqual(self.statuses("GET / HTTP/1.1", *fields), [400], fields)
        self.assertEqual(self.statuses("GET /healthz HTTP/1.0"), [200])

    def test_nothing_is_taken_for_a_request_after_a_body_or_a_close(self):
        for field, statuses in [
                ("Content-Length: 0", [200, 200]), ("Content-Length: 9", [400]),
                ("Transfer-Encoding: gzip", [400]), ("Transfer-Encoding: chunked, gzip", [400]),
                ("Transfer-Encoding: chunked", [411]), ("Content-Length: -1", [400]),
                ("Connection: te\r\nConnection: close", [200])]:
            self.assertEqual(self.statuses("GET /healthz HTTP/1.1", "Host: localhost", field,
                                           then=self.LAST), statuses, field)

    def test_request_lines(self):
        for line, status in [("\r\nGET / HTTP/1.1", 200), ("OPTIONS * HTTP/1.1", 405),
                             ("BREW / HTTP/1.1", 501), (f"GET /{'a' * 20_000} HTTP/1.1", 414)]:
            self.assertEqual(self.statuses(line, "Host: localhost"), [status], line[:20])
        for field in "Bad field", "Cookie: " + "a" * 20_000:
            self.assertRegex(self.exchange("HEAD / HTTP/1.1", field), r"(?s)^\S+ 4.*\r\n\r\n\Z")

    def test_upgrades(self):
        old = ["GET /ws HTTP/1.1", *self.UPGRADE, "Sec-WebSocket-Version: 8"]
        self.assertEqual(self.statuses(*old), [426])
        self.assertIn("\r\nUpgrade: websocket\r\n", self.exchange(*old))
        self.assertEqual(self.statuses("GET http://localhost/ws HTTP/1.1", *self.UPGRADE,
                                       "Sec-WebSocket-Version: 13", "Expect: 100-continue"),
                         [100, 101])


class WebSockets(WebTest):
    def test_a_message_is_a_line(self):
        self.serve()
        web, tcp = WebClient(self.dial()), self.connect()
        session = web.must("create", game="monsters")["session"]
        tcp.must("join", session=session)
        tcp.must("place", name="Zoë")
        web.socket.send_frame(websocket.ABNF.create_frame('{"cmd":"sta', 1, fin=0))
        web.socket.send_frame(websocket.ABNF.create_frame('te"}', 0))
        self.assertEqual(web.reply()["state"]["monsters"][0]["name"], "Zoë")
        self.assertEqual(web.events[-1]["event"], "placed")
        self.assertEqual(web.ask("ping", id="x" * 100_000)["error"]["code"], "too_large")
        web.socket.send("ping\nquit")
        self.assertEqual([web.socket.recv(), web.socket.recv()], ["pong", "Goodbye."])
        self.assertEqual(web.socket.recv_frame().opcode, websocket.ABNF.OPCODE_CLOSE)

    def test_other_sites_need_leave(self):
        self.serve("--allow-origin", "https://client.example/")
        for headers in {}, {"suppress_origin": True}, {"origin": "https://client.example"}:
            WebClient(self.dial(), **headers).must("ping")
        for origin in "https://other.example", "http://127.0.0.1:1", "null":
            self.assertIn(f"--allow-origin {origin}", self.fetch("/ws", Origin=origin).text)
            with self.assertRaisesRegex(websocket.WebSocketBadStatusException, "403"):
                WebClient(self.dial(), origin=origin)
        with self.assertRaisesRegex(websocket.WebSocketBadStatusException, "403"):
            WebClient(self.dial(), host="rebound.example", origin="http://rebound.example")

    def test_the_access_key_and_the_limits_apply(self):
        self.serve("--access-key", "sesame", "--max-connections", 1)
        first = WebClient(self.dial())
        self.assertEqual(first.ask("list")["error"]["code"], "forbidden")
        first.must("hello", name="Ada", access_key="sesame")
        first.must("list")
        self.assertEqual(WebClient(self.dial()).reply()["error"]["code"], "limit_reached")

    def test_one_that_never_reads_is_dropped(self):
        self.serve("--stall-seconds", 1)
        flooder = WebClient(self.dial())
        with self.assertRaises(ConnectionError):
            for _ in range(100_000):
                flooder.socket.send('{"cmd":"help"}\n' * 100)
        WebClient(self.dial()).must("ping")

    def test_a_broken_frame_or_handshake_closes_only_its_own_connection(self):
        self.serve()
        broken, other = WebClient(self.dial()), WebClient(self.dial())
        broken.must("ping")
        broken.socket.sock.sendall(b"\xff\xff" + bytes(20))
        self.assertEqual(broken.socket.recv_frame().opcode, websocket.ABNF.OPCODE_CLOSE)
        self.assertEqual(self.fetch("/ws", Connection="Upgrade", Upgrade="websocket").status, 400)
        other.must("ping")

    def test_stopping_is_announced(self):
        self.serve()
        web = WebClient(self.dial())
        web.must("ping")
        self.dial()
        self.server.stop()
        self.assertEqual(web.read()["event"], "closing")

    def test_tls(self):
        certificate = self.serve_tls()
        self.assertRegex(self.server.page, "^https://")
        context = ssl.create_default_context(cafile=certificate)
        page, web = (context.wrap_socket(self.dial(), server_hostname="localhost") for _ in "ab")
        self.addCleanup(page.close)
        self.addCleanup(web.close)
        self.assertEqual(self.fetch(over=page).status, 200)
        self.assertEqual(WebClient(web).must("create", game="monsters")["seat"], 0)
