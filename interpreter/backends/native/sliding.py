"""Code for `slide`, which follows a table of rays where its pattern has one."""

from __future__ import annotations

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.emitter import Emitter
from interpreter.backends.native.wat import ADDRESS, TIMES_EIGHT, pay
from rulesdsl.model.expressions import Apply, Expr, Let, Scope


def _is_gathered(out: Emitter, expr: Apply) -> bool:
    return out.codec.rays.first_bit is not None and out.codec.rays.of(expr.args[1]) is not None


def slide(out: Emitter, expr: Apply) -> str:
    if _is_gathered(out, expr):
        return out.built(expr)
    return out.runtime("reach", *map(out.value, expr.args), "i64.const 1")


def each_reached(out: Emitter, expr: Apply, item: str, body: str) -> str:
    """The squares are gathered as bits, which puts them in order."""
    if not _is_gathered(out, expr):
        return out.stored(expr, item, body)
    bits, again, first = out.fresh(), out.label(), f"i64.const {out.codec.rays.first_bit}"
    mark = f"local.get {bits} i64.const 1 local.get {item} {first} i64.sub i64.shl i64.or local.set {bits}"
    return (
        f"i64.const 0 local.set {bits} {_walk(out, expr, item, mark)} "
        f"{pay(1, f'local.get {bits} i64.popcnt')} local.get {bits} i64.const 0 i64.ne if loop {again} "
        f"local.get {bits} i64.ctz {first} i64.add local.set {item} {body} "
        f"local.get {bits} local.get {bits} i64.const 1 i64.sub i64.and local.tee {bits} "
        f"i64.const 0 i64.ne br_if {again} end end\n"
    )


def search(out: Emitter, squares: Expr, wanted: str, found: str) -> str:
    """Goes to `found` if a `slide` reaches the wanted square."""
    if isinstance(squares, Let | Scope):
        return f"{out.opened(squares)} {search(out, squares.args[-1], wanted, found)}"
    item = out.fresh()
    compare = f"local.get {item} {wanted} i64.eq br_if {found}"
    if not out.codec.rays.of(squares.args[1]):
        return out.stored(squares, item, compare)
    return _walk(out, squares, item, compare, wanted)


def _walk(out: Emitter, expr: Expr, item: str, body: str, wanted: str = "") -> str:
    """With a `wanted` square, it does not set out unless that may lie on a ray."""
    table = out.codec.rays.of(expr.args[1])
    assert table
    (keep_square, square), at, end = out.kept(out.value(expr.args[0])), out.fresh("i32"), out.fresh("i32")
    keep, rays = out.kept(f"{out.value(table)} {ADDRESS} {square} {TIMES_EIGHT} i32.add i64.load")
    again, on_a_ray = out.label(), wanted and f"{wanted} i64.shr_u i64.const 1 i64.and"
    place = f"i32.const {ABI.POSITION - 8} local.get {item} {TIMES_EIGHT} i32.sub"

    def skip(size: str) -> str:
        return f"local.get {at} {size} i32.add local.tee {at} local.get {end} i32.lt_u br_if {again}"

    return (
        f"{keep_square} {keep} {rays} {ADDRESS} i64.load {on_a_ray} i64.const 0 i64.ne if "
        f"{rays} {ADDRESS} {rays} i64.const 29 i64.shr_u {ADDRESS} i32.add local.set {end} "
        f"{rays} {ADDRESS} i32.const 8 i32.add local.set {at} "
        f"loop {again} local.get {at} i64.load32_u local.set {item} {body} "
        f"{place} i32.load16_u offset={ABI.PLACE_TOP} if "
        f"{skip(f'local.get {at} i32.load offset=4')} else {skip('i32.const 8')} end end end\n"
    )
