import ssl
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.standin.faults import QUICK
from vescheck.sync.errors import Unreachable
from vescheck.sync.secrets import REMOVED, Secret
from vescheck.sync.transport import Transport, _trusted_authorities

SECRET = Secret("a-secret-for-tests")


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.tokens.append(self.headers["Authorization"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.headers["Authorization"].encode())


def self_signed():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private


@pytest.fixture
def server(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        server.tokens, server.pem = [], tmp_path / "server.pem"
        server.pem.write_bytes(self_signed())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(server.pem)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url = f"https://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        _trusted_authorities.cache_clear()
        yield server
        _trusted_authorities.cache_clear()
        server.shutdown()


def test_a_server_with_an_unknown_certificate_never_gets_the_token(server):
    with Transport(limits=QUICK) as transport, pytest.raises(Unreachable, match="No trusted connection"):
        transport.get(server.url, secret=SECRET)
    assert not server.tokens


def test_an_offices_own_authority_can_be_trusted(server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server.pem))
    with Transport(limits=QUICK) as transport:
        assert transport.get(server.url, secret=SECRET).body.decode() == f"Bearer {REMOVED}"
    assert server.tokens == [f"Bearer {SECRET.reveal()}"]
