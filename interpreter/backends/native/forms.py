"""The native form of each built-in. Most are a few instructions, or a call to a function in `runtime/`."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from interpreter.backends.native import sliding
from interpreter.backends.native.abi import ABI
from interpreter.backends.native.emitter import Emitter, Form
from interpreter.backends.native.heuristics import is_quick
from interpreter.backends.native.rays import is_slide
from interpreter.backends.native.wat import ADDRESS, DECLINE_IF, LENGTH, TIMES_EIGHT, at_most, load, pay
from rulesdsl import builtins as op
from rulesdsl import digests, limits
from rulesdsl.builtins import Builtin
from rulesdsl.model.expressions import Apply, Const, Expr, Loop, is_apply, is_loop

# Any other function of the runtime uses the arena just if it gives a list.
_WORK_IN_THE_ARENA = ("can_match", "distance", "longest_route")
_MAKE_NO_LIST = ("slice", "directions", "neighbours", "touching")
_MOST_UNROLLED_PLACES, _MOST_TABULATED_SHARES = 400, 20_000


def _of_place(place: str, field: int) -> str:
    return f"i32.const {ABI.POSITION - 8} {place} {TIMES_EIGHT} i32.sub i64.load16_u offset={field}"


def _of_card(card: str, field: int) -> str:
    return f"{card} {TIMES_EIGHT} i64.load16_u offset={ABI.CARDS + field}"


def _field(read: Callable[[str, int], str], field: int) -> Form:
    return Form(lambda out, expr: read(out.value(expr.args[0]), field))


def _runtime(name: str, *extra: int) -> Form:
    """It is given the arguments, and then any `extra` numbers."""

    def write(out: Emitter, expr: Apply) -> str:
        arguments = [*map(out.value, expr.args), *(f"i64.const {each:d}" for each in extra)]
        is_command = expr.builtin.result is op.MOVE.result
        allocates = name in _WORK_IN_THE_ARENA or (bool(expr.type.depth) and name not in _MAKE_NO_LIST)
        return out.runtime(name, *arguments, has_result=not is_command, allocates=allocates)

    return Form(write)


def _item_depth(expr: Apply) -> str:
    """An empty list may not say what it holds, so the deepest argument decides."""
    depths = [
        each.type.depth - bool(type.depth)
        for each, type in zip(expr.args, expr.builtin.parameters.values(), strict=True)
    ]
    return f"i64.const {max(*depths, 0)}"


def _by_items(name: str) -> Form:
    return Form(lambda out, expr: out.runtime(name, *map(out.value, expr.args), _item_depth(expr)))


def _comparison(instruction: str) -> Form:
    def test(out: Emitter, expr: Apply) -> str:
        if not any(each.type.depth for each in expr.args):
            return f"{' '.join(map(out.value, expr.args))} i64.{instruction}"
        are_equal = out.runtime("is_equal", *map(out.value, expr.args), _item_depth(expr), allocates=False)
        return f"{are_equal} i64.const 1 i64.{instruction}"

    return Form(test=test)


def _is_small(expr: Expr) -> bool:
    """Whether it is sure to be so far from the limit on numbers that sums of such numbers are too."""
    if is_apply(expr, op.LOOKUP) and isinstance(table := expr.args[0], Const):
        return all(abs(each) < 1 << 31 for each in table.value)
    if is_apply(expr, op.ADD, op.SUBTRACT, op.CHECKED):
        return all(map(_is_small, expr.args))
    return abs(expr.value) < 1 << 31 if isinstance(expr, Const) else is_apply(expr, op.COUNT, op.INDEX)


def _sum(operation: str) -> Form:
    def write(out: Emitter, expr: Apply) -> str:
        left, right = map(out.value, expr.args)
        return f"{left} {right} i64.{operation}" if _is_small(expr) else out.sum(left, right, operation)

    return Form(write)


def _multiply(out: Emitter, expr: Apply) -> str:
    is_by_constant = any(isinstance(each, Const) for each in expr.args)
    if is_by_constant and all(_is_small(each) and each.size < 4 for each in expr.args):
        return f"{' '.join(map(out.value, expr.args))} i64.mul"
    return out.runtime("multiply", *map(out.value, expr.args), allocates=False)


def _abs(out: Emitter, expr: Apply) -> str:
    keep, number = out.kept(out.value(expr.args[0]))
    negated = out.sum("i64.const 0", number, "sub")
    return f"{keep} {number} i64.const 0 i64.lt_s if (result i64) {negated} else {number} end"


def _deeper(out: Emitter, expr: Apply) -> str:
    keep, depth = out.kept(f"{out.value(expr.args[0])} i64.const 1 i64.add")
    return f"{keep} {at_most(depth, limits.RECURSION_DEPTH)} {depth}"


def _count(out: Emitter, items: Expr) -> str:
    if is_apply(items, op.CARDS_IN):
        return _of_place(out.value(items.args[0]), ABI.PLACE_COUNT)
    if not (is_loop(items, "filter", "take_while", "map", "flat_map") or is_apply(items, op.JOIN, op.ABOVE)):
        return f"{out.value(items)} {LENGTH}"
    total = out.fresh()

    def add(amount: str) -> str:
        return f"local.get {total} {amount} i64.add local.set {total}"

    if is_loop(items, "filter") and is_quick(items.args[1]):
        code = out.over(items, lambda _: add(f"{out.test(items.args[1])} i64.extend_i32_u"))
    else:
        code = out.each(items, lambda _: add("i64.const 1"))
    return f"i64.const 0 local.set {total} {code} local.get {total}"


def _truth(out: Emitter, expr: Apply) -> str:
    (value,) = expr.args
    return f"{_count(out, value) if value.type.depth else out.value(value)} i64.const 0 i64.ne"


def _in(out: Emitter, expr: Apply) -> str:
    wanted, items = expr.args
    if wanted.type.depth or items.type.depth > 1:
        found = out.runtime(
            "index_of", out.value(items), out.value(wanted), _item_depth(expr), allocates=False
        )
        return f"{found} i64.const 0 i64.ge_s"
    keep, get = out.kept(out.value(wanted))
    if is_apply(items, op.CARDS_IN):
        is_there = f"{_of_card(get, ABI.CARD_PLACE)} {out.value(items.args[0])} i64.eq"
        return f"{keep} {is_there} {get} i64.const 0 i64.ne i32.and"
    found = out.label()
    if is_slide(items):
        return f"{keep} {out.reaches(found, sliding.search(out, items, get, found))}"
    search = out.each(items, lambda item: f"local.get {item} {get} i64.eq br_if {found}", leaves_early=True)
    return f"{keep} {out.reaches(found, search)}"


def _bits(out: Emitter, expr: Apply) -> str:
    bits = out.fresh()
    code = out.each(
        expr.args[0],
        lambda item: f"local.get {bits} i64.const 1 local.get {item} i64.shl i64.or local.set {bits}",
    )
    return f"i64.const 0 local.set {bits} {code} local.get {bits}"


def _has_bit(out: Emitter, expr: Apply) -> str:
    return f"{out.value(expr.args[1])} {out.value(expr.args[0])} i64.shr_u {ADDRESS} i32.const 1 i32.and"


def _at(items: str, index: str) -> str:
    return f"{items} {ADDRESS} {index} {TIMES_EIGHT} i32.add i64.load"


def _lookup(out: Emitter, expr: Apply) -> str:
    items, index = map(out.value, expr.args)
    if isinstance(expr.args[0], Const) and items.startswith("i64.const"):
        return f"{index} {TIMES_EIGHT} i64.load offset={int(items.split()[1]) & 0xFFFFFFFF}"
    return _at(items, index)


def _item(out: Emitter, expr: Apply) -> str:
    (keep, items), (keep_index, index) = (out.kept(out.value(each)) for each in expr.args)
    keep_at, at = out.kept(f"{index} {items} {LENGTH} i64.add {index} {index} i64.const 0 i64.lt_s select")
    return f"{keep} {keep_index} {keep_at} {at} {items} {LENGTH} i64.ge_u {DECLINE_IF} {_at(items, at)}"


def _end(field: int) -> Form:
    def write(out: Emitter, expr: Apply) -> str:
        if is_apply(expr.args[0], op.CARDS_IN):
            return _of_place(out.value(expr.args[0].args[0]), field)
        keep, items = out.kept(out.value(expr.args[0]))
        index = f"{items} {LENGTH} i64.const 1 i64.sub" if field == ABI.PLACE_TOP else "i64.const 0"
        return f"{keep} {items} {LENGTH} {ADDRESS} if (result i64) {_at(items, index)} else i64.const 0 end"

    return Form(write)


def _one_after_another(out: Emitter, expr: Apply, item: str, body: str) -> str:
    if expr.builtin is op.JOIN:
        return " ".join(out.stream(each, item, body) for each in expr.args)
    return " ".join(f"{out.value(each)} local.set {item} {body}" for each in expr.args)


def _upwards(out: Emitter, first: str, item: str, body: str) -> str:
    card, again = out.fresh(), out.label()
    return (
        f"{first} local.tee {card} {ADDRESS} if loop {again} local.get {card} local.set {item} {body} "
        f"{_of_card(f'local.get {card}', ABI.CARD_ABOVE)} local.tee {card} {ADDRESS} br_if {again} end end\n"
    )


def _range(out: Emitter, expr: Apply, item: str, body: str, price: int = 0) -> str:
    number, again = out.fresh(), out.label()
    start, (keep, stop) = out.value(expr.args[0]), out.kept(out.value(expr.args[1]))
    size = f"{stop} local.get {number} i64.sub"
    return (
        f"{start} local.set {number} {keep} local.get {number} {stop} i64.lt_s if "
        f"{at_most(size, limits.LIST_ITEMS)} {pay(price, size)} "
        f"loop {again} local.get {number} local.set {item} {body} "
        f"local.get {number} i64.const 1 i64.add local.tee {number} {stop} i64.lt_s br_if {again} end end\n"
    )


def _charge(out: Emitter, expr: Apply) -> str:
    keep, items = out.kept(out.value(expr.args[0]))
    return f"{keep} {pay(1, f'{items} {LENGTH} {out.value(expr.args[1])} i64.mul')} {items}"


def _charge_each(out: Emitter, expr: Apply, item: str, body: str) -> str:
    items: Expr = expr
    price = 0
    while is_apply(items, op.CHARGE) and isinstance(each := items.args[1], Const):
        items, price = items.args[0], price + each.value
    if is_apply(items, op.RANGE):
        return _range(out, items, item, body, price)
    if is_apply(items, op.CARDS_IN):
        keep, place = out.kept(out.value(items.args[0]))
        payment = pay(price, _of_place(place, ABI.PLACE_COUNT))
        return f"{keep} {payment} {_upwards(out, _of_place(place, ABI.PLACE_BOTTOM), item, body)}"
    if isinstance(items, Loop):
        return out.stream(items, item, f"{pay(price)} {body}")
    return out.stored(expr, item, body)


def _charge_if_long(out: Emitter, expr: Apply) -> str:
    keep, items = out.kept(out.value(expr.args[0]))
    size = f"{items} {LENGTH}"
    payment = f"{at_most(size, limits.LIST_ITEMS)} {pay(op.STEP, size)}"
    return f"{keep} {size} i64.const {op.SHORT_LIST} i64.gt_u if {payment} end {items}"


def _charge_whole(out: Emitter, expr: Apply) -> str:
    depth = f"i64.const {expr.type.depth}"
    return out.runtime("charge_whole", *map(out.value, expr.args), depth, allocates=False)


def _appearance(out: Emitter, expr: Apply) -> str:
    """Where each place holds one card at most, in the open, its share of the digest is read from a table."""
    layout, (places,) = out.codec.layout, expr.args
    if (
        not isinstance(places, Const)
        or len(places.value) > _MOST_UNROLLED_PLACES
        or len(places.value) * len(layout.faces) > _MOST_TABULATED_SHARES
        or not all(layout.is_open[each] and layout.places[each].holds == 1 for each in places.value)
    ):
        return out.runtime("appearance", out.value(places), allocates=False)
    table = out.constant(_shares(places.value, tuple(layout.lookalikes)))
    shares = (
        f"{table} {ADDRESS} {_of_card(_of_place(f'i64.const {place}', ABI.PLACE_TOP), ABI.CARD_FACE)} "
        f"{TIMES_EIGHT} i32.add i64.load offset={8 * at * len(layout.faces)} i64.add\n"
        for at, place in enumerate(places.value)
    )
    return f"{pay(len(places.value))} i64.const 0 {' '.join(shares)} i64.const 1 i64.shr_u"


@lru_cache(maxsize=8)
def _shares(places: tuple[int, ...], lookalikes: tuple[int, ...]) -> tuple[int, ...]:
    """By place and then by face, as `digests.appearance` adds them up."""
    faces = list(enumerate(lookalikes))
    return tuple(face and digests.mix(0, place << 32 | alike) for place in places for face, alike in faces)


def _slot(out: Emitter, expr: Apply) -> str:
    return f"{out.value(expr.args[0])} {TIMES_EIGHT} i64.load offset={out.codec.slots}"


def only_item(items: Expr) -> Expr | None:
    if isinstance(items, Const) and len(items.value) == 1:
        return Const(items.type.element, items.span, (), items.value[0])
    return items.args[0] if is_apply(items, op.LIST) and len(items.args) == 1 else None


def _command(out: Emitter, name: str, *args: Expr) -> str:
    return out.runtime(name, *map(out.value, args), has_result=False)


def _move(out: Emitter, expr: Apply) -> str:
    return move_on_top(out, expr, "move_card", "move_pile") or _command(out, "move", *expr.args[:4])


def move_on_top(out: Emitter, expr: Apply, for_card: str, for_pile: str) -> str:
    """A `move` of one card or one pile, as a call of the function of that name. Any other gives no code."""
    cards, place, face_up, at_bottom, _ = expr.args
    if isinstance(at_bottom, Const) and not at_bottom.value:
        if card := only_item(cards):
            return _command(out, for_card, card, place, face_up)
        if is_apply(cards, op.CARDS_IN):
            code = _command(out, for_pile, cards.args[0], place, face_up)
            may_skip = is_quick(cards) and is_quick(place)
            return f"{_count(out, cards)} {ADDRESS} if {code} end" if may_skip else code
    return ""


def _deal(out: Emitter, expr: Apply) -> str:
    number, source, targets, face_up = expr.args
    target = only_item(targets)
    return _command(out, "deal_to" if target else "deal", number, source, target or targets, face_up)


def _for_each(name: str) -> Form:
    """A command that deals with its first argument's items one by one."""

    def write(out: Emitter, expr: Apply) -> str:
        items, *rest = expr.args

        def one(item: str) -> str:
            return out.runtime(name, f"local.get {item}", *map(out.value, rest), has_result=False)

        is_steady = isinstance(items, Const) or is_apply(items, op.CARDS_IN) or only_item(items)
        return out.each(items, one, is_snapshot=not is_steady)

    return Form(write)


def _show(out: Emitter, expr: Apply) -> str:
    check = out.each(expr.args[0], lambda card: f"local.get {card} i64.eqz {DECLINE_IF}")
    return f"{check} {out.value(expr.args[1])} drop"


def _pile_from(read: Callable[[str, int], str], field: int) -> Callable[[Emitter, Apply, str, str], str]:
    return lambda out, expr, item, body: _upwards(out, read(out.value(expr.args[0]), field), item, body)


FORMS: dict[Builtin, Form] = {
    op.NOT: Form(test=lambda out, expr: f"{out.test(expr.args[0])} i32.eqz"),
    op.TRUTH: Form(test=_truth),
    **{each: _comparison(each.name) for each in (op.EQ, op.NE)},
    **{each: _comparison(f"{each.name}_s") for each in (op.LT, op.LE, op.GT, op.GE)},
    op.ADD: _sum("add"),
    op.SUBTRACT: _sum("sub"),
    op.MULTIPLY: Form(_multiply),
    op.DIVIDE: _runtime("divide"),
    op.REMAINDER: _runtime("remainder_of"),
    op.ABS: Form(_abs),
    # Whatever passes the limit has been declined already.
    op.CHECKED: Form(lambda out, expr: out.value(expr.args[0])),
    op.LIST: Form(stream=_one_after_another),
    op.JOIN: Form(stream=_one_after_another),
    op.WITHOUT: _by_items("without"),
    op.IN: Form(test=_in),
    op.ITEM: Form(_item),
    op.LOOKUP: Form(_lookup),
    op.COUNT: Form(lambda out, expr: _count(out, expr.args[0])),
    op.FIRST: _end(ABI.PLACE_BOTTOM),
    op.LAST: _end(ABI.PLACE_TOP),
    op.SLICE: _runtime("slice"),
    op.REVERSED: _runtime("reversed"),
    op.UNIQUE: _by_items("unique"),
    op.INDEX: _by_items("index_of"),
    op.RANGE: Form(stream=_range),
    op.SELECTIONS: _runtime("selections"),
    op.SUBSETS: _runtime("selections"),
    op.BEST_SPLIT: _runtime("best_split"),
    op.ZONE_OF: _field(_of_card, ABI.CARD_PLACE),
    op.FACE: _field(_of_card, ABI.CARD_FACE),
    op.FACE_UP: Form(
        lambda out, expr: f"{out.value(expr.args[0])} {ADDRESS} i64.load8_u offset={out.codec.face_up}"
    ),
    op.ABOVE: Form(stream=_pile_from(_of_card, ABI.CARD_ABOVE)),
    op.TOP: _field(_of_place, ABI.PLACE_TOP),
    op.BOTTOM: _field(_of_place, ABI.PLACE_BOTTOM),
    op.CARDS_IN: Form(_runtime("cards_in").value, stream=_pile_from(_of_place, ABI.PLACE_BOTTOM)),
    op.STEPS: _runtime("rays", 1),
    op.RAYS: _runtime("rays"),
    op.LEAPS: _runtime("leaps"),
    op.HEX_LEAPS: _runtime("hex_leaps"),
    op.FACING: _runtime("facing"),
    op.REACH: _runtime("reach", False),
    op.SLIDE: Form(sliding.slide, stream=sliding.each_reached),
    op.NEIGHBOUR: _runtime("neighbour"),
    op.SQUARE: _runtime("square"),
    op.ROWS: _runtime("rows", False),
    op.COLUMNS: _runtime("rows", True),
    op.LINES: _runtime("lines"),
    op.LINES_THROUGH: _runtime("lines_through"),
    op.LINE_LENGTH: _runtime("line_length"),
    op.PICTURED: _runtime("pictured"),
    op.PLACEMENTS: _runtime("placements"),
    op.CAN_MATCH: _runtime("can_match"),
    op.DIRECTIONS_OF: _runtime("directions"),
    op.NEIGHBOURS: _runtime("neighbours"),
    op.AROUND: _runtime("around"),
    op.TOUCHING: _runtime("touching"),
    op.LINK: _runtime("link_between"),
    op.RAY: _runtime("ray"),
    op.ALONG: _runtime("along"),
    op.WALK: _runtime("walk"),
    op.CONNECTED: _runtime("connected"),
    op.REGIONS: _runtime("regions"),
    op.PATH: _runtime("path"),
    op.DISTANCE: _runtime("distance"),
    op.LONGEST_ROUTE: _runtime("longest_route"),
    op.APPEARANCE: Form(_appearance),
    op.MIX: _runtime("mix"),
    op.DIGEST: _runtime("digest"),
    op.OCCURRENCES: _runtime("occurrences"),
    op.SLOT: Form(_slot),
    op.SITE: Form(lambda out, expr: load(ABI.SITE)),
    op.ASKED: Form(lambda out, expr: load(ABI.ASKED)),
    op.ANSWER: Form(lambda out, expr: load(ABI.ANSWER)),
    op.BITS: Form(_bits),
    op.HAS_BIT: Form(test=_has_bit),
    op.ACTING: Form(lambda out, expr: out.value(expr.args[0])),
    op.DEEPER: Form(_deeper),
    op.CHARGE: Form(_charge, stream=_charge_each),
    op.CHARGE_IF_LONG: Form(_charge_if_long),
    op.CHARGE_WHOLE: Form(_charge_whole),
    op.FIND: Form(
        lambda out, expr: out.runtime(
            "find_list", *map(out.value, expr.args), _item_depth(expr), allocates=False
        )
    ),
    op.MOVE: Form(_move),
    op.DEAL: Form(_deal),
    op.SWAP: _runtime("swap"),
    op.SHUFFLE: _for_each("shuffle"),
    op.ROLL: _for_each("roll"),
    op.FLIP: _for_each("flip"),
    op.SET_SIDE: _runtime("set_side"),
    op.TURN: _for_each("turn"),
    op.SHOW: Form(_show),
}
