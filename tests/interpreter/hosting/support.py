"""A host on loopback, and a client that speaks the protocol by hand."""

import asyncio
import itertools
import json
import shutil
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest
from ifaddr import IP, Adapter
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from interpreter.hosting.host import Host
from interpreter.hosting.listening import Settings
from tests.interpreter.match.support import running, until


@asynccontextmanager
async def hosting(match, **settings):
    host = await Host.open(match, Settings(**{"port": 0} | settings))
    async with running(host) as host.heard:
        yield host


def address(host, seat):
    return next(invitation.address for invitation in host.invitations if invitation.seat == seat)


def make_certificate(folder):
    """As the manual does."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 90 -keyout key.pem -out cert.pem"
    names = "-subj /CN=rulesdsl -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


class Raw:
    """Keeps every message, as text and as data."""

    def __init__(self, socket):
        self.socket, self.texts, self.messages = socket, [], []
        self.ids = itertools.count()
        self.reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, address):
        return cls(await connect(address, proxy=None, max_size=None))

    @classmethod
    async def join(cls, host, seat, **hello):
        client = await cls.open(address(host, seat))
        await client.send(type="hello", protocol=1, **hello)
        await until(lambda: client.of("state"))
        return client

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                self.texts.append(text)
                self.messages.append(json.loads(text))

    def of(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def state(self):
        return self.of("state")[-1]

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def request(self, kind, **keys):
        number = next(self.ids)
        await self.send(type=kind, id=number, **keys)
        return await until(lambda: next((each for each in self.messages if each.get("id") == number), None))

    async def caught_up(self):
        """A pong comes behind everything that the host has sent so far."""
        await (await self.socket.ping())
        await asyncio.sleep(0.001)
        return self

    async def move(self, move):
        await self.caught_up()
        return await self.request("move", ask=self.state["ask"], move=move)

    async def agree(self, yes=True):
        await self.caught_up()
        return await self.request("answer", question=self.of("question")[-1]["question"], yes=yes)

    async def close_code(self):
        await self.reading
        return self.socket.close_code


def pretend_adapters(monkeypatch, addresses, default):
    """`default` is the name or the index of the adapter with the default route."""
    adapters = [
        Adapter(name, name, [IP(ip, 24, name)], index) for index, (name, ip) in enumerate(addresses.items())
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("interpreter.hosting.routes.default_adapter", lambda: default)
