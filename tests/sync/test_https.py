import ssl
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import httpx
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


def proxy_certificates():
    """As company proxies make them: with no key identifiers, from an authority whose constraints are not critical."""
    key, signer = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    name, proxy = map(x509.Name.from_rfc4514_string, ("CN=test", "CN=proxy"))
    days = datetime.now(UTC) - timedelta(1), datetime.now(UTC) + timedelta(1)
    authority = (
        x509.CertificateBuilder(proxy, proxy, signer.public_key(), 1, *days)
        .add_extension(x509.BasicConstraints(True, None), critical=False)
        .sign(signer, hashes.SHA256())
    )
    certificate = (
        x509.CertificateBuilder(proxy, name, key.public_key(), 2, *days)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(signer, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + authority.public_bytes(pem) + private


@pytest.fixture
def server(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        server.tokens, server.pem = [], tmp_path / "server.pem"
        server.pem.write_bytes(proxy_certificates())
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
    with Transport(limits=QUICK) as transport, pytest.raises(Unreachable, match="install the proxy's certificate"):
        transport.get(server.url, secret=SECRET)
    assert not server.tokens


def test_an_offices_own_authority_can_be_trusted_though_a_strict_check_would_refuse_it(server, monkeypatch):
    strict = ssl.create_default_context(cafile=server.pem)
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    with pytest.raises(httpx.ConnectError, match="certificate verify failed"):
        httpx.get(server.url, verify=strict, trust_env=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(server.pem))
    with Transport(limits=QUICK) as transport:
        assert transport.get(server.url, secret=SECRET).body.decode() == f"Bearer {REMOVED}"
    assert server.tokens == [f"Bearer {SECRET.reveal()}"]
