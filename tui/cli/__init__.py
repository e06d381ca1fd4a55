"""The `rulesdsl` command. This module imports next to nothing, so that `main` is soon ready for Ctrl-C."""

import sys

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> None:
    report_unraisable = sys.unraisablehook

    def keep_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception in a finaliser, and each import runs one."""
        if not isinstance(unraisable.exc_value, KeyboardInterrupt):
            report_unraisable(unraisable)
            return
        import _thread
        import threading

        again = threading.Timer(0.01, _thread.interrupt_main)
        again.daemon = True
        again.start()

    sys.unraisablehook = keep_interrupt
    try:
        from tui.cli.commands import run

        run(arguments)
    except (KeyboardInterrupt, Exception) as error:
        if not _is_interrupt(error):
            raise
        sys.exit(INTERRUPTED)
    finally:
        sys.unraisablehook = report_unraisable


def _is_interrupt(error: BaseException | None) -> bool:
    """Making a class, or loading an extension module, wraps it in an error of another kind."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__cause__ or error.__context__)
    )
