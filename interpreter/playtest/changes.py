"""What a comparison found, in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from interpreter.playtest.comparison import Comparison, Difference
from interpreter.playtest.figures import Path, amounts, holders
from interpreter.playtest.findings import Finding, by_level, findings_of
from interpreter.playtest.wording import counted, listed, spaced

# What a rise and a fall are called.
_OF_WHOLE_GAMES = {
    ("moves",): ("Games are longer", "Games are shorter", " moves"),
    ("no_winner",): ("More games have no winner", "Fewer games have no winner", ""),
    ("shared_win",): ("More wins are shared", "Fewer wins are shared", " of games"),
    ("unfinished_share",): ("More games do not end", "Fewer games fail to end", ""),
}
_MOST_DETAILED = 3


def changes_in(comparison: Comparison) -> list[Finding]:
    real = [each for each in comparison.differences.values() if each.verdict == "real"]
    found = [*_problems(comparison), *(_of_whole_games(each) for each in real if not each.figure.family)]
    found += _one_sided(comparison)
    for family in dict.fromkeys(each.figure.family for each in real if each.figure.family):
        for is_rise in (True, False):
            if alike := [each for each in real if each.figure.family == family and each.is_rise == is_rise]:
                found.append(_of_family(family, alike, is_rise))
    tested = sum(each.chance is not None for each in comparison.differences.values())
    if not real and comparison.before.tally.finished and comparison.after.tally.finished:
        detail = f"luck could explain every difference, in {counted(tested, 'test')}. A small one may hide"
        found.append(Finding("no-change", "calm", "No figure clearly changes", detail))
    return by_level(found)


def _problems(comparison: Comparison) -> Iterator[Finding]:
    """Any that could mislead a reader of the figures, and any that the change brought."""
    before, after = findings_of(comparison.before), findings_of(comparison.after)
    for findings, side in ((before, "Before the change"), (after, "After the change")):
        for finding in findings:
            is_new = all(finding.headline != old.headline for old in before)
            if finding.code in ("failed", "unfinished") or (is_new and finding.code == "never-legal"):
                yield finding.under(side)


def _of_whole_games(each: Difference) -> Finding:
    label = each.figure.label
    rise, fall, unit = _OF_WHOLE_GAMES.get(each.figure.path, (f"{label} goes up", f"{label} goes down", ""))
    return Finding("change", "notable", rise if each.is_rise else fall, f"{_from_to(each)}{unit}")


def _of_family(family: Path, alike: Sequence[Difference], is_rise: bool) -> Finding:
    is_one, way = len(alike) == 1, "more" if is_rise else "less"
    largest = max(alike, key=lambda each: abs(each.change.mean or 0))
    if family[0] == "actions":
        detail = listed([f"`{each.figure.path[1]}`" for each in alike])
        detail += "" if is_one else f", above all `{largest.figure.path[1]}`"
        detail += f", {_from_to(largest)} times a game"
        return Finding("change", "notable", f"Some actions are used {way}", detail)
    subject = listed([each.figure.label for each in alike])
    if family[0] == "seats":
        subject = f"Seat{'s' * (not is_one)} {listed([str(each.figure.path[1] + 1) for each in alike])}"
    elif family[0] == "groups":
        subject, is_one = holders([each.figure for each in alike])
    if len(alike) <= _MOST_DETAILED:
        detail = listed([_from_to(each) for each in alike])
    else:
        detail = f"above all {largest.figure.label}, {_from_to(largest)}"
    verb = ("win" if family[-1] == "wins" else "score") + "s" * is_one
    return Finding("change", "notable", f"{subject} {verb} {way}", detail)


def _from_to(each: Difference) -> str:
    assert each.before and each.after
    return "from {} to {}".format(*amounts(each.before, each.after))


def _one_sided(comparison: Comparison) -> Iterator[Finding]:
    """The actions, and the values of groups, that only one side's rules have."""
    for each in comparison.differences.values():
        figure, is_new = each.figure, each.verdict == "new"
        if each.verdict not in ("new", "gone"):
            continue
        state = "is new" if is_new else "is gone"
        if figure.family == ("actions", "uses"):
            detail = f"it {'is' if is_new else 'was'} used {figure} times a game"
            yield Finding(each.verdict, "notable", f"The action `{figure.path[1]}` {state}", detail)
        elif figure.path[0] == "groups" and figure.is_share and _is_only_on_one_side(comparison, figure.path):
            headline = f"The {spaced(figure.path[1])} {figure.label} {state}"
            detail = f"it {'wins' if is_new else 'won'} {figure} of the time"
            yield Finding(each.verdict, "notable", headline, detail)


def _is_only_on_one_side(comparison: Comparison, path: Path) -> bool:
    """A rare value may turn up in one run and not the other by luck, so this asks the rules."""
    declared = []
    for side in (comparison.before, comparison.after):
        model = side.plan.game.rules.model
        expr = model.scoring.group_by.get(path[1])
        if not expr or expr.type.base != "member":
            return False
        declared.append(bool(model.kinds[expr.type.kind].number(path[2])))
    return declared[0] != declared[1]
