"""TLS for servers on loopback."""

import shutil
import subprocess

import pytest


def make_certificate(folder):
    """A certificate for 127.0.0.1 that nobody vouches for, and its key."""
    openssl = shutil.which("openssl") or pytest.skip("making a certificate needs openssl")
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -nodes -days 1 -subj /CN=127.0.0.1 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    subprocess.run(
        [openssl, *request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True
    )
    return certificate, key
