"""Standard output and error that never raise, so that a command finishes its work whoever is listening."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

# How a pipe or a terminal that has closed answers a write. Windows says that the argument is invalid.
_READER_GONE = (errno.EPIPE, errno.ECONNRESET, errno.EINVAL)
# Such as Windows-1252, which has no suits or chess pieces.
_PIPES_HAVE_A_CODE_PAGE = os.name == "nt"


class Guarded:
    """A text stream that drops whatever comes after a failure, and says so unless the reader just left."""

    def __init__(self, stream: TextIO, title: str | None = None) -> None:
        self.has_lost_text = False
        self._stream, self._title = stream, title
        self._has_failed, self._is_terminal = False, stream.isatty()
        # A console that cannot show a symbol should still show the rest.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
            if _PIPES_HAVE_A_CODE_PAGE and not self._is_terminal and "PYTHONIOENCODING" not in os.environ:
                reconfigure(encoding="utf-8", errors="replace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            return len(text) if self._has_failed else self._stream.write(text)
        except OSError as error:
            self._fail(error)
            return len(text)

    def flush(self) -> None:
        try:
            if not self._has_failed:
                self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        self._has_failed = True
        # Python flushes the stream again as it exits, and would complain.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._title and not self._is_terminal and error.errno not in _READER_GONE:
            self.has_lost_text = True
            print(f"error: cannot write to {self._title}: {error.strerror or error}", file=sys.stderr)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Turns success into exit status 1 if results could not be written."""
    with ExitStack() as stack:
        # A stream is None if the shell closed it.
        out, err = (
            stream or stack.enter_context(open(os.devnull, "w"))  # noqa: PTH123
            for stream in (sys.stdout, sys.stderr)
        )
        results, errors = Guarded(out, "standard output"), Guarded(err)
        stack.enter_context(redirect_stdout(cast(TextIO, results)))
        stack.enter_context(redirect_stderr(cast(TextIO, errors)))
        status: object = 0
        try:
            yield
        except SystemExit as stop:
            status = stop.code
        results.flush()
        errors.flush()
        raise SystemExit(status or int(results.has_lost_text))
