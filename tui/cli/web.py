"""`rulesdsl web`: the lobby and its tables, in a browser."""

from __future__ import annotations

from tui.cli.common import fail
from tui.cli.host import BindOption, CertificateOption, KeyOption, PortOption

USUAL_PORT = 8000


def command(
    bind: BindOption = None,
    port: PortOption = None,
    certificate: CertificateOption = None,
    key: KeyOption = None,
) -> None:
    """Serve the lobby to a browser."""
    import asyncio

    from interpreter.contracts.table import Misused, Refused
    from interpreter.hosting.addresses import LOOPBACK, is_loopback, reachable_name, url
    from interpreter.hosting.door import new_token
    from interpreter.hosting.ports import tls_context
    from tui.web import console
    from tui.web.server import Page, WebServer

    async def run(bind: str) -> None:
        tls = tls_context(certificate, key)
        token = "" if is_loopback(bind) else new_token()
        server = WebServer({token: Page()}, "rulesdsl")
        try:
            bound = await server.listen(bind, [USUAL_PORT, 0] if port is None else [port], tls)
            interruption = console.interruption()
            print(url("http", tls is not None, reachable_name(bind), bound, token), flush=True)
            console.say("Open that in a browser. Ctrl+C stops serving it.")
            if token:
                console.say(
                    "Whoever has it can use your saved games. To invite friends, use `rulesdsl host`."
                )
            await interruption.wait()
        finally:
            await server.close()

    try:
        asyncio.run(run(bind or LOOPBACK))
    except Refused as error:
        fail(str(error), 2 if isinstance(error, Misused) else 1)
