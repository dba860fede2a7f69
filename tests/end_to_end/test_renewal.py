"""SIGHUP, after a certificate has been renewed."""

import signal
import ssl
import subprocess

from harness import wait_for
from web import WebClient, WebTest


class Renewal(WebTest):
    def hang_up(self):
        """Returns the line that the server logs."""
        known = len(self.server.log.read_text())
        self.server.process.send_signal(signal.SIGHUP)
        return wait_for(lambda: [line for line in self.server.log.read_text()[known:].splitlines()
                                 if "certificate" in line])[0]

    def trusting(self, certificate):
        context = ssl.create_default_context(cafile=certificate)

        def wrap(plain):
            secure = context.wrap_socket(plain, server_hostname="localhost")
            self.addCleanup(secure.close)
            return secure
        return wrap

    def test_newcomers_get_the_new_certificate_and_nobody_is_dropped(self):
        old = self.trusting(self.serve_tls())
        clients = [self.connect(wrap=old), WebClient(old(self.dial()))]
        for _ in range(2):
            new = self.trusting(self.make_certificate()[0])
            self.assertRegex(self.hang_up(), r"loaded .* expires 2\d\d\d-")
            clients += [self.connect(wrap=new), WebClient(new(self.dial()))]
            for client in clients:
                client.must("ping")
        self.assertRaises(ssl.SSLCertVerificationError, old, self.dial())

    def test_a_bad_one_is_logged_and_the_old_one_kept(self):
        certificate, key = self.serve_tls(), self.folder / "key.pem"
        old, old_key = self.trusting(certificate), key.read_text()
        client = self.connect(wrap=old)

        def rewrite(path, *command):
            path.write_bytes(subprocess.run(["openssl", *command], check=True,
                                            capture_output=True).stdout)

        self.make_certificate()
        sound = {path: path.read_text() for path in (certificate, key)}
        for spoil, cause in [
                (lambda: key.write_text(old_key), "key.pem"), (key.unlink, "No such file"),
                (lambda: certificate.write_text(sound[certificate][:300]), "certificate.pem"),
                (lambda: rewrite(key, "pkey", "-in", key, "-aes128", "-passout", "pass:abcd"),
                 "key.pem"),
                (lambda: rewrite(certificate, "x509", "-in", certificate, "-key", key, "-days",
                                 "-1"), "it has expired")]:
            for path, text in sound.items():
                path.write_text(text)
            spoil()
            self.assertRegex(self.hang_up(), f" error .*{cause}.*keeping the old")
            client.must("ping")
            self.connect(wrap=old).must("ping")

    def test_a_server_without_tls_goes_on(self):
        self.serve()
        client = self.connect()
        self.assertIn("no TLS certificate", self.hang_up())
        client.must("ping")
