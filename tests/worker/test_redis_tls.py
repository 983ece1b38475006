"""`doctor` reads a Redis address as the worker does, and says when a certificate is not verified."""

import json
import subprocess

import pytest

from tests.support.servers import Redis, free_port, wait_for

VERIFY = "ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={ca}"


class TlsRedis(Redis):
    """Also listens for TLS, with a certificate that it signed itself."""

    def __init__(self):
        super().__init__()
        self.tls_port, self.certificate = free_port(), self.folder / "cert.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        command = ["openssl", *request.split(), "-keyout", "key.pem", "-out", "cert.pem"]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder)
        (self.folder / "key.pem").chmod(0o644)

    def command(self):
        tls = f"--tls-port {self.tls_port} --tls-cert-file cert.pem --tls-key-file key.pem"
        return [*super().command(), *tls.split(), "--tls-auth-clients", "no"]

    def address(self, options):
        return f"rediss://127.0.0.1:{self.tls_port}/0?{options.format(ca=self.certificate)}".rstrip("?")


@pytest.fixture(scope="module")
def tls():
    with TlsRedis() as server:
        yield server


def check(world, name):
    return next(c for c in json.loads(world.cli("doctor", "--json").stdout)["checks"] if c["name"] == name)


@pytest.mark.parametrize(
    ("options", "ok", "words"),
    [
        ("", False, "certificate is not verified"),
        ("ssl_cert_reqs=CERT_NONE", True, "certificate is not verified"),
        (VERIFY, True, "certificate is verified"),
        ("ssl_cert_reqs=required&ssl_ca_certs={ca}", True, "certificate is verified"),
        ("ssl_ca_certs={ca}", True, "certificate is verified"),
        (VERIFY + "&ssl_check_hostname=false", True, "name is not"),
        ("ssl_cert_reqs=CERT_REQUIRED", False, "certificate is not trusted"),
        ("ssl_cert_reqs=yes", False, "Bad settings: broker_url"),
        ("socket_timeout=3", False, "Bad settings: broker_url"),
    ],
)
def test_doctor_on_a_broker_behind_tls(lite, tls, options, ok, words):
    lite.configure(broker_url=tls.address(options))
    found = check(lite, "broker")
    assert (found["ok"], words in found["found"]) == (ok, True), found


def test_a_worker_and_its_stream_work_at_the_address_that_doctor_passes(lite, tls):
    lite.configure(broker_url=tls.address(VERIFY), tick="100ms", announce={"bot": {"type": "redis"}})
    assert "certificate is verified" in check(lite, "stream of bot")["found"]
    lite.refund(defer=True)
    lite.start("run")
    wait_for(lambda: tls.client.xlen("trueup:events") == 3, seconds=30)


@pytest.mark.parametrize(
    ("options", "ok", "words"),
    [
        ("", False, "certificate is not trusted"),
        ("ssl_cert_reqs=CERT_NONE", True, "certificate is not verified"),
        ("ssl_cert_reqs=yes", False, "cannot be used"),
    ],
)
def test_a_stream_verifies_unless_its_address_says_not_to(lite, tls, options, ok, words):
    lite.configure(announce={"bot": {"type": "redis", "url": tls.address(options)}})
    found = check(lite, "stream of bot")
    assert (found["ok"], words in found["found"]) == (ok, True), found


def test_a_worker_refuses_an_option_that_it_cannot_read(lite):
    lite.configure(broker_url=f"redis://:hunter2@127.0.0.1:{free_port()}/0?socket_timeout=3")
    process = lite.start("worker")
    assert process.wait(60) == 1
    assert ("Bad settings: broker_url" in process.output(), "hunter2" in process.output()) == (True, False)


def test_a_certificate_for_another_host_is_not_trusted(lite, tls):
    address = tls.address(VERIFY).replace("127.0.0.1", "localhost")
    lite.configure(broker_url=address, announce={"bot": {"type": "redis"}})
    for name in ("broker", "stream of bot"):
        assert "certificate is not trusted" in check(lite, name)["found"]
