"""What an operator relies on: probes, metrics, logs, settings and the admin subcommand."""

import http.client
import json
import re
import resource
import shutil
import subprocess
import unittest

from harness import ServerTest, run, wait_for

ADMIN_TOKEN = "sixteen-letters-or-more"


class Service(ServerTest):
    def get(self, path):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.http_port)
        self.addCleanup(connection.close)
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def settings_file(self, content):
        path = self.folder / "gridhall.toml"
        path.write_bytes(content.encode())
        return path

    def test_a_deeply_nested_file_is_refused(self):
        dotted = "a." * 200_000 + "a"
        for content, cause in [(f"{dotted} = 1", "limit of 5000"), (f"[{dotted}]", "limit of 5000"),
                               ("a." * 5000 + "a = 1", "in no section"),
                               ("a = " + "[" * 400_000, "256"), ("a = " + "{a=" * 200_000, "256")]:
            finished = run("serve", "--memory", "--config", self.settings_file(content))
            self.assertEqual(finished.returncode, 1)
            self.assertIn(cause, finished.stderr)
        for command in "verify", "analyze", "replay":
            finished = run(command, "-", input='{"a":[' * 100_000)
            self.assertEqual(finished.returncode, 1, finished.stderr)

    @unittest.skipUnless(shutil.which("promtool"), ".ci/run fetches promtool")
    def test_promtool_accepts_the_metrics(self):
        self.serve()
        self.connect().ask("attack")
        checked = subprocess.run(["promtool", "check", "metrics"], input=self.get("/metrics")[1],
                                 text=True, capture_output=True)
        self.assertEqual(checked.returncode, 0, checked.stdout + checked.stderr)

    def test_metrics_count_what_happened(self):
        self.serve()
        client = self.connect()
        client.must("create", game="monsters")
        client.must("place")
        client.ask("attack", name='"}\n')
        status, text = self.get("/metrics")
        self.assertEqual(status, 200)
        values = dict(re.findall(r"^gridhall_(\S+) (\S+)$", text, re.M))
        for name, value in {"connections": 1, "sessions": 1, 'commands_total{command="place"}': 1,
                            'errors_total{code="no_such_monster"}': 1, "reply_seconds_count": 3,
                            "commit_seconds_count": 2, 'jobs_waiting{lane="bots"}': 0}.items():
            self.assertEqual(values[name], str(value), name)

    def test_it_is_alive_but_not_ready_while_the_disk_is_full(self):
        process = self.serve("--log-level", "off").process
        self.assertEqual(self.get("/readyz")[0], 200)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        self.assertFalse(self.connect().ask("create", game="monsters")["ok"])
        self.assertEqual([self.get(path)[0] for path in ("/healthz", "/readyz")], [200, 503])
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        wait_for(lambda: self.get("/readyz")[0] == 200)

    def test_health_needs_no_key_and_no_trusted_certificate(self):
        certificate = self.serve_tls()
        self.assertEqual(run("health", "--port", self.server.port, "--tls-cert", certificate,
                             "--tls-key", self.folder / "key.pem").returncode, 0)
        self.server.stop()
        variables = {"GRIDHALL_PORT": str(self.serve("--access-key", "secret").port)}
        self.assertEqual(run("health", variables=variables).returncode, 0)
        self.server.stop()
        self.assertEqual(run("health", variables=variables).returncode, 1)

    def test_a_json_log_is_json_throughout(self):
        self.words.write_text("at\nto\nx\n")
        self.serve("--log-format", "json", "--log-level", "DEBUG", "--admin-token", ADMIN_TOKEN)
        self.connect().must("register", name='Eve "\\')
        removed = run("admin", "remove", 'Eve "\\', "--server", f"127.0.0.1:{self.server.port}",
                      variables={"GRIDHALL_ADMIN_TOKEN": ADMIN_TOKEN})
        self.assertEqual(removed.stdout, 'Eve "\\ is removed.\n', removed.stderr)
        self.server.stop()
        log = [json.loads(line) for line in self.server.log.read_text().splitlines()]
        self.assertEqual({entry["level"] for entry in log}, {"debug", "info", "warning"})
        self.assertTrue(any('Eve "\\' in entry["message"] for entry in log))
        self.assertNotIn(ADMIN_TOKEN, str(log))

    def test_a_flag_beats_the_file(self):
        path = self.settings_file('\ufeffmax_sessions = 1  # few\r\naccess-key = "a#b c"\r\n'
                                  'max-page = 1\r\nallow-host = ["a.example", "b.example"]\r\n')
        self.serve("--config", path, "--max-page", 3)
        client = self.connect()
        client.must("hello", access_key="a#b c")
        self.assertEqual(len(client.must("words")["words"]), 3)
        client.must("create", game="monsters")
        self.assertIn("max-sessions", client.ask("create", game="monsters")["error"]["message"])

    def test_a_variable_beats_the_file(self):
        variables = {"GRIDHALL_PORT": str(self.serve().port),
                     "GRIDHALL_CONFIG": str(self.settings_file("port = 0"))}
        self.assertEqual(run("health", variables=variables).returncode, 0)

    def test_admin_finds_the_server_and_its_secrets_in_the_file(self):
        certificate, key = self.make_certificate()
        settings = (f'admin-token = "{ADMIN_TOKEN}"\naccess-key = "sesame"\nbind = "127.0.0.2"\n'
                    f'tls-cert = "{certificate}"\ntls-key = "{key}"\n'
                    'trusted-proxy = ["127.0.0.0/8"]\nproxy-protocol = "tcp"\n')
        self.serve("--config", self.settings_file(settings))
        path = self.settings_file(f"{settings}port = {self.server.port}")
        for finished in (run("admin", "list", "--config", path), run("health", "--config", path),
                         run("admin", "--config", path, "list"),
                         run("admin", "list", variables={"GRIDHALL_CONFIG": str(path)})):
            self.assertEqual(finished.returncode, 0, finished.stderr)
        wrong = run("admin", "list", "--config", path, variables={"GRIDHALL_ADMIN_TOKEN": "other"})
        self.assertIn("admin token", wrong.stderr)
        self.make_certificate()
        self.assertIn("its certificate is not the one in",
                      run("admin", "list", "--config", path).stderr)

    def test_a_server_that_is_named_beats_the_files(self):
        self.serve("--admin-token", ADMIN_TOKEN)
        path = self.settings_file(f'admin-token = "{ADMIN_TOKEN}"\nport = 0')
        listed = run("admin", "list", "--config", path, "--server", f"127.0.0.1:{self.server.port}")
        self.assertEqual(listed.returncode, 0, listed.stderr)

    def test_a_named_server_gets_a_proxy_header_unless_the_settings_are_anothers(self):
        variables = {"GRIDHALL_TRUSTED_PROXY": "127.0.0.1", "GRIDHALL_PROXY_PROTOCOL": "both",
                     "GRIDHALL_ADMIN_TOKEN": ADMIN_TOKEN}
        path = self.settings_file('trusted-proxy = "127.0.0.1"\nproxy-protocol = "tcp"\n'
                                  f'admin-token = "{ADMIN_TOKEN}"')

        def assert_lists(*arguments, **settings):
            listed = run("admin", "list", "--server", f"localhost:{self.server.port}",
                         "--retry-seconds", 0, *arguments, variables=settings)
            self.assertEqual(listed.returncode, 0, listed.stderr)

        self.serve("--config", path)
        assert_lists("--config", path)
        assert_lists(**variables)
        assert_lists(**variables, GRIDHALL_PORT=str(self.server.port), GRIDHALL_BIND="0.0.0.0")
        self.server.stop()
        self.serve("--admin-token", ADMIN_TOKEN)
        assert_lists(**variables, GRIDHALL_PORT="1")
        assert_lists(**variables, GRIDHALL_BIND="127.0.0.2")

    def test_backup_and_recover_find_the_data_in_the_file(self):
        self.serve()
        session = self.connect().must("create", game="monsters")["session"]
        path = self.settings_file(f'data = "{self.data}"\nmax-page = 5')
        elsewhere = {"XDG_DATA_HOME": str(self.folder / "unused"), "GRIDHALL_CONFIG": str(path)}
        copied = run("backup", self.folder / "copy", variables=elsewhere)
        self.assertEqual(copied.returncode, 0, copied.stderr)
        self.server.stop()
        self.assertIn("No commit is missing", run("recover", variables=elsewhere).stdout)
        self.serve(data=self.folder / "copy")
        self.connect().must("state", session=session)
        for content, cause in [("dta = 'x'", 'the nearest is "data"'), ("memory = true", "nothing"),
                               ("store = 'postgresql://127.0.0.1:1/x'", "pg_dump")]:
            self.settings_file(content)
            self.assertIn(cause, run("backup", self.folder / "no", variables=elsewhere).stderr)
        self.assertEqual(run("schema", variables=elsewhere).returncode, 0)

    def test_a_wrong_setting_is_named(self):
        for content, cause in [("\nmax-sesions = 1", 'line 2: there is no setting "max-sesions"; '
                                'the nearest is "max-sessions"'),
                               ("port = 70000", "line 1: .*port"),
                               ("log-level = 'loud'", "log-level"),
                               ("bind = 127.0.0.1", 'line 1: .*"text"'),
                               ("[serve]\nport = 1", "section"),
                               ("data = '~/games'", "only a shell expands ~"),
                               ("trusted-proxy = ['10.0.0.0/33']", "line 1: .*10.0.0.0/33"),
                               ("proxy-protocol = 'both'", "needs --trusted-proxy"),
                               ("admin-token = 'short'", "admin-token")]:
            failed = run("serve", "--memory", "--config", self.settings_file(content))
            self.assertNotEqual(failed.returncode, 0)
            self.assertRegex(failed.stderr, cause)
        failed = run("serve", variables={"GRIDHALL_MAX_SESSIONS": "many"})
        self.assertIn("GRIDHALL_MAX_SESSIONS", failed.stderr)
        failed = run("serve", "--words", "missing", variables={"GRIDHALL_PROT": "1"})
        self.assertIn("the nearest is GRIDHALL_PORT", failed.stderr)
