"""Runs the IR as machine code, by way of WebAssembly.

`module` writes a game's code with `steps`, `emitter`, `forms` and `listing`. `runtime/` is the C that every
game shares, and `machine` loads the two, through `cache`. `codec` turns positions into bytes and back.

Native code never reports a fault. It declines any move that has one or that is too large for it, and the
reference back end makes that move instead. So it must agree with the reference only on the moves that it
makes.
"""
