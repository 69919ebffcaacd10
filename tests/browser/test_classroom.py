"""`--classroom`, between a laptop and a phone that are two network namespaces joined by a virtual cable."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
import segno

from tests.browser.test_deploying import take_a_step

LAPTOP, PHONE, VIRTUAL_BOX = "172.20.10.2", "172.20.10.1", "192.168.56.1"  # as on an iPhone's hotspot


class Machine:
    """A network namespace, which lasts as long as the process that holds it."""

    def __init__(self, stack, *unshare):
        command = [*unshare, "--net", "sh", "-c", "echo ready && exec cat"]
        holder = stack.enter_context(subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, text=True))
        if not holder.stdout.readline():
            pytest.skip(f"network namespaces cannot be made here: {holder.stderr.read().strip()}")
        self.pid = holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials"]

    def ip(self, *commands):
        program = shutil.which("ip") or "/usr/sbin/ip"
        return subprocess.check_output(
            [*self.enter, program, "-json", "-statistics", "-batch", "-"],
            input="\n".join(commands),
            text=True,
        )


@pytest.fixture
def network():
    if not (shutil.which("unshare") and (shutil.which("ip") or shutil.which("/usr/sbin/ip"))):
        pytest.skip("network namespaces need Linux, with unshare and iproute2")
    with ExitStack() as stack:
        laptop = Machine(stack, "unshare", "--map-root-user")
        phone = Machine(stack, *laptop.enter, "unshare")
        try:
            laptop.ip(
                "link add name vboxnet type veth peer name guest",
                f"link add name wifi type veth peer name hotspot netns {phone.pid}",
            )
        except subprocess.CalledProcessError:
            pytest.skip("virtual network devices cannot be made here")
        laptop.ip("link set lo up", "link set guest up")
        for machine, device, address in [
            (laptop, "vboxnet", VIRTUAL_BOX),
            (laptop, "wifi", LAPTOP),
            (phone, "hotspot", PHONE),
        ]:
            machine.ip(
                f"link set dev {device} addrgenmode none",  # or IPv6 would chatter
                f"address add {address}/28 dev {device}",
                f"link set dev {device} up",
            )
        laptop.ip(f"route add default via {PHONE}")
        yield laptop, phone


@contextmanager
def classroom(laptop, folder):
    """Gives what the command prints as it starts."""
    command = [*laptop.enter, sys.executable, "-m", "catlab", "--classroom", "--no-browser"]
    with psutil.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            printed = ""
            while "firewall" not in printed and (line := server.stdout.readline()):
                printed += line
            yield printed
        finally:
            for process in [server, *server.children(recursive=True)]:
                process.kill()


def test_a_phone_opens_the_link_in_the_qr_code(network, chromium, tmp_path):
    laptop, phone = network
    link, code = f"http://{LAPTOP}:5006/", io.StringIO()
    segno.make(link, micro=False).terminal(code, compact=True)
    program = shutil.which(os.environ.get("CATLAB_BROWSER", "chromium")) or pytest.skip("needs chromium")
    on_the_phone = tmp_path / "browser"
    on_the_phone.write_text(f'#!/bin/sh\nexec {shlex.join([*phone.enter, program])} "$@"\n')
    on_the_phone.chmod(0o700)

    with classroom(laptop, tmp_path) as printed:
        assert f"can open {link}\n{code.getvalue()}" in printed
        assert f"or try http://{VIRTUAL_BOX}:5006/" in printed
        assert json.loads(laptop.ip("link show wifi"))[0]["stats64"]["tx"]["packets"] == 0
        flags = ["--no-proxy-server", "--disable-background-networking"]
        with chromium.browser_type.launch(executable_path=on_the_phone, args=flags) as browser:
            assert take_a_step(browser.new_page(), f"{link}one_cat").startswith(link)
