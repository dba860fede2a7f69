"""The server as `cmake --install` and the Debian package deliver it."""

import re
import shlex
import shutil
import ssl
import subprocess
import unittest

from harness import ROOT, Client, Server, ServerTest
from scratch import BUILD, CMAKE, CPACK, ScratchTest, files_in, output_of

UNIT = "lib/systemd/system/gridhall.service"
WORKER_UNIT = "lib/systemd/system/gridhall-worker.service"
SETTINGS = "etc/gridhall/gridhall.toml"
SERVER_FILES = {"bin/gridhall", UNIT, WORKER_UNIT, "share/doc/gridhall/SCOWL-copyright",
                "share/doc/gridhall/gridhall.toml"}


def without_checkout():
    """A prefix that hides the source and the build from a command, where the system allows it."""
    script = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", BUILD, ROOT]
    allowed = subprocess.run([*prefix, "true"], capture_output=True).returncode == 0
    return prefix if allowed else []


class InstalledServerTest(ScratchTest):
    def assert_plays_a_game(self, *command):
        server = Server(self.folder, [], [*without_checkout(), "env", "--chdir=/", *command])
        self.addCleanup(server.stop)
        client = Client(server.port)
        self.addCleanup(client.close)
        client.must("create", game="scrabble", seed=3)
        while (event := client.event("turn", "ended"))["event"] == "turn":
            client.must("play", bot="greedy")
        self.assertGreater(min(event["scores"]), 100)


class Install(InstalledServerTest):
    def setUp(self):
        super().setUp()
        # DESTDIR also catches whatever would land outside the prefix.
        self.root = self.folder / "root"
        output_of("env", f"DESTDIR={self.root}", CMAKE, "--install", BUILD,
                  "--prefix", "/usr/local")
        self.prefix = self.root / "usr/local"

    def test_the_program_plays_a_game_without_the_checkout(self):
        self.assertLessEqual(SERVER_FILES, files_in(self.prefix))
        self.assertEqual(len(files_in(self.root)), len(files_in(self.prefix)))
        self.assert_plays_a_game(self.prefix / "bin/gridhall", "serve", "--memory")

    @unittest.skipUnless(shutil.which("dpkg-query") and shutil.which("bwrap"), "needs Debian")
    def test_the_images_root_verifies_a_server_by_its_authorities(self):
        output_of(ROOT / "docker/make-root", self.root)
        authorities = self.root / "etc/ssl/certs/ca-certificates.crt"
        self.assertIn("BEGIN CERTIFICATE", authorities.read_text())
        certificate, key = ServerTest.make_certificate(self)
        token = "an admin token for tests"
        server = Server(self.folder, ["--memory", "--admin-token", token, "--tls-cert", certificate,
                                      "--tls-key", key], [self.prefix / "bin/gridhall", "serve"])
        self.addCleanup(server.stop)
        (self.root / "etc/hosts").write_text("127.0.0.1 localhost\n")
        ask = ["bwrap", "--clearenv", "--ro-bind", self.root, "/", "/usr/local/bin/gridhall",
               "admin", "list", "--tls", "--server", f"localhost:{server.port}",
               "--admin-token", token]
        with self.assertRaisesRegex(AssertionError, "certificate"):
            output_of(*ask)
        authorities.write_text(authorities.read_text() + certificate.read_text())
        output_of(*ask)

    def test_the_units_allow_unix_sockets(self):
        for unit in UNIT, WORKER_UNIT:
            self.assertRegex((self.prefix / unit).read_text(),
                             r"(?m)^RestrictAddressFamilies=.*\bAF_UNIX\b")

    @unittest.skipUnless(shutil.which("systemd-analyze") and shutil.which("kill"), "needs systemd")
    def test_systemd_accepts_the_units(self):
        (self.root / "usr/bin").mkdir()
        shutil.copy(shutil.which("kill"), self.root / "usr/bin")
        self.assertEqual(output_of("systemd-analyze", "verify", f"--root={self.root}",
                                   "--recursive-errors=no", self.prefix / UNIT,
                                   self.prefix / WORKER_UNIT), "")


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's packaging tools")
class DebianPackage(InstalledServerTest):
    def test_it_holds_a_service_that_plays_a_game(self):
        output_of(CPACK, "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        [package] = self.folder.glob("gridhall_*.deb")
        root = self.folder / "root"
        output_of("dpkg-deb", "--raw-extract", package, root)

        needed = output_of("dpkg-deb", "--field", package, "Depends")
        for library in "archive", "lua5", "seccomp", "sodium", "sqlite3":
            self.assertRegex(needed, rf"\blib{library}\S* \(>= ")
        self.assertIn("bubblewrap", output_of("dpkg-deb", "--field", package, "Recommends"))
        self.assertLessEqual(SERVER_FILES, files_in(root / "usr"))
        self.assertFalse((root / "usr/include").exists())
        self.assertEqual((root / "DEBIAN/conffiles").read_text(), f"/{SETTINGS}\n")
        self.assertRegex(output_of("dpkg-deb", "--contents", package),
                         rf"-rw------- root/root .* \./{SETTINGS}")

        self.assert_plays_a_game(*self.command_of_unit(root))
        self.assertIn("gridhall/gridhall.db", files_in(root / "var/lib"))

    def command_of_unit(self, root):
        """What systemd would run, with the settings file in the place of its private copy."""
        unit = (root / "usr" / UNIT).read_text()
        self.assertIn(f"LoadCredential=gridhall.toml:/{SETTINGS}\n", unit)
        words = shlex.split(" ".join(re.search(rf"^{key}=(.*)", unit, re.M)[1]
                                     for key in ("Environment", "ExecStart")))
        return [f"PATH={root}/usr/bin",
                *(word.replace("%S", f"{root}/var/lib").replace("%d", f"{root}/etc/gridhall")
                  for word in words)]


class ExampleSettings(ScratchTest):
    def test_the_server_accepts_every_line_but_the_store_uncommented(self):
        words = self.folder / "words.txt"
        words.write_text("qi\nza\n")
        text = re.sub(r"^#(?!store)(?=\w)", "", (ROOT / "server/package/gridhall.toml").read_text(),
                      flags=re.M)
        settings = self.folder / "gridhall.toml"
        certificate, key = ServerTest.make_certificate(self)
        for name, path in ("words", words), ("tls-cert", certificate), ("tls-key", key):
            text = re.sub(rf"(?m)^{name} = .*", f'{name} = "{path}"', text)
        settings.write_text(text)
        server = Server(self.folder, ["--memory", "--config", settings],
                        [BUILD / "gridhall", "serve"])
        self.addCleanup(server.stop)
        trust = ssl.create_default_context(cafile=certificate)
        client = Client(server.port,
                        wrap=lambda plain: trust.wrap_socket(plain, server_hostname="localhost"))
        self.addCleanup(client.close)
        self.assertEqual(client.ask("list")["error"]["code"], "forbidden")
        client.must("hello", name="Ada", access_key=re.search(r'access-key = "(.*)"', text)[1])
        client.must("create", game="scrabble")
        self.assertEqual(client.must("check", words=["za", "cat"])["valid"], [True, False])
