"""One running copy of a game's code, with its memory. It belongs to one thread."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import wasmtime
from wasmtime import _ffi

from interpreter.backends.native.abi import ABI, RUNTIME
from interpreter.backends.native.cache import compiled, engine
from interpreter.backends.native.codec import Declined

_PAGE, _MOST_PAGES = 1 << 16, 1 << 14
_COUNTDOWN = 1 << 62
# wasmtime's own wrapper takes 30 times as long as a move, so its C function is called directly. The short
# calls keep Python's lock, which would cost more to give up than they take.
_CALL = "wasmtime_func_call_unchecked"
_BRIEFLY = ctypes.PYFUNCTYPE(ctypes.c_void_p)((_CALL, _ffi.dll))
_AT_LENGTH = ctypes.CFUNCTYPE(ctypes.c_void_p)((_CALL, _ffi.dll))
_BRIEFLY.argtypes = _AT_LENGTH.argtypes = None  # type: ignore[assignment]


@cache
def _runtime(counts: bool) -> wasmtime.Module:
    return compiled((RUNTIME / "runtime.wasm").read_bytes(), counts)


class Machine:
    """After any of its entry points, `check` must be called if that gave an error or left `trap` set."""

    def __init__(self, code: wasmtime.Module, data: dict[int, bytes], counts: bool = False) -> None:
        """Raises `WasmtimeError`."""
        self._store = store = wasmtime.Store(engine(counts))
        if counts:
            store.set_fuel(_COUNTDOWN)
        pages = (ABI.CONSTANTS + len(data[ABI.CONSTANTS])) // _PAGE + 1
        self._memory = memory = wasmtime.Memory(
            store, wasmtime.MemoryType(wasmtime.Limits(pages, _MOST_PAGES))
        )
        size = wasmtime.Limits(ABI.READ + 1, ABI.READ + 1)
        table = wasmtime.Table(store, wasmtime.TableType(wasmtime.ValType.funcref(), size), None)
        linker = wasmtime.Linker(engine(counts))
        linker.define(store, "env", "memory", memory)
        linker.define(store, "env", "__indirect_function_table", table)
        runtime = linker.instantiate(store, _runtime(counts))
        linker.define_instance(store, "runtime", runtime)
        linker.instantiate(store, code)
        self._exports: dict[str, Any] = dict(runtime.exports(store))
        self._stack = self._exports["__stack_pointer"].value(store)

        self._view_memory()
        self.arguments = self.words[ABI.ARGUMENTS // 8 : ABI.TEXT // 8]
        for at, content in data.items():
            self.write(at, content)
        self.trap = ctypes.c_void_p()
        self.start, self.play, self.read, self.glimpse, self.forget = (
            self.entry(name, _BRIEFLY) for name in ("start", "play", "read", "glimpse", "forget")
        )
        self.play_out, self.simulate, self.count_rows, self.try_games = (
            self.entry(name) for name in ("play_out", "simulate", "count_rows", "try_games")
        )

    def _view_memory(self) -> None:
        address = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        size = self._memory.data_len(self._store)
        self.bytes = memoryview((ctypes.c_ubyte * size).from_address(address)).cast("B")
        self.words = self.bytes.cast("q")

    def reserve(self, size: int) -> int:
        """The address of that many more bytes, all zero. They cost nothing until used. Raises `Declined`."""
        try:
            pages = self._memory.grow(self._store, -(-size // _PAGE))
        except wasmtime.WasmtimeError:
            raise Declined from None
        self._view_memory()
        return pages * _PAGE

    @property
    def instructions(self) -> int:
        """How many it has run, if it counts them."""
        return _COUNTDOWN - self._store.get_fuel()

    def entry(self, name: str, call: Callable[..., int | None] = _AT_LENGTH) -> Callable[[], int | None]:
        """One of the runtime's exports, which takes and gives its values in `arguments`."""
        function, no_arguments = (
            ctypes.byref(self._exports[name]._func),
            ctypes.byref(_ffi.wasmtime_val_raw_t()),
        )
        context = ctypes.byref(self._store._context().contents)
        return partial(call, context, function, no_arguments, None, ctypes.byref(self.trap))

    def check(self, error: int | None) -> None:
        """Raises `Declined` if the latest call did not finish."""
        if error:
            _ffi.wasmtime_error_delete(ctypes.cast(error, ctypes.POINTER(_ffi.wasmtime_error_t)))
        elif self.trap:
            _ffi.wasm_trap_delete(ctypes.cast(self.trap, ctypes.POINTER(_ffi.wasm_trap_t)))
        else:
            return
        self.trap.value = None
        self._exports["__stack_pointer"].set_value(self._store, self._stack)
        raise Declined

    def write(self, address: int, content: bytes | memoryview) -> None:
        self.bytes[address : address + len(content)] = content

    def items(self, word: int, skipped: int = 0) -> list[int]:
        """Those of a list."""
        first = (word & 0xFFFFFFFF) >> 3
        return self.words[first + skipped : first + (word >> 32)].tolist()
