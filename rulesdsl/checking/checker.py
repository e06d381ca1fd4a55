"""Checks a whole rule file, section by section."""

from __future__ import annotations

from rulesdsl import builtins, limits

from rulesdsl.checking import expressions  # isort: skip  # First, since the other parts call back into it.
from rulesdsl.checking import (
    actions,
    answers,
    boards,
    cards,
    components,
    effects,
    ignored,
    lasting,
    narrating,
    repetition,
    steps,
    strategies,
    teams,
    triggers,
    unused,
    winning,
)
from rulesdsl.checking.context import Context, Scope, TooManyErrors
from rulesdsl.checking.conversions import mismatch, operand
from rulesdsl.checking.instances import ROUNDS
from rulesdsl.diagnostics import Report, RulesError, Source
from rulesdsl.model.declarations import Model, Requirement, Scoring
from rulesdsl.model.expressions import Expr, Variable, apply, const, is_apply, local
from rulesdsl.model.steps import Procedure
from rulesdsl.model.types import FLAG, NUMBER, PLACE, PLAYER, PLAYERS, UNKNOWN, Type, list_of
from rulesdsl.reading.nodes import Map


def check_rules(root: Map, own: set[Source], report: Report) -> tuple[Model, Context] | None:
    assumed: dict[object, Type] = {}
    for _ in range(ROUNDS):
        context = Context(root, assumed)
        try:
            model = _check_sections(context)
            used, asked = set(context.used), set(context.prompts)
            unused.check_unreached(context)
        except TooManyErrors:
            for diagnostic in context.instances.settle().diagnostics:
                report.add(diagnostic)
            return None
        except RecursionError:
            message = "the rules are nested too deeply here, counting the definitions that lead to this one"
            raise RulesError.at(
                context.latest, "limit", message, "shorten the chain of definitions"
            ) from None
        instances = context.instances
        found = instances.recursive_types()
        if found == assumed:
            break
        assumed = found
    outcome = instances.settle()
    for use in instances.recursive if not outcome.failed else []:
        body = instances.checked[use].body
        if (body.type == UNKNOWN and UNKNOWN not in use.types) or body.type != instances.assumed.get(use):
            advice = "give it a case that does not use itself; in a house rule, the old version is `base`"
            outcome.error(body.span, "circular", f"`{use.name}` is defined only by itself", advice)
    if not outcome.failed:
        unused.warn_of_unused(context, used | strategies.mentioned(context), asked, own)
        effects.warn_if_unresolved(context, used, own)
        ignored.warn_of_ignored(context, own)
        repetition.note_positions(context)
        answers.write_answers(context)
    context.is_complete = True
    for diagnostic in outcome.diagnostics:
        report.add(diagnostic)
    if not outcome.failed:
        model.strategies = strategies.check(context, own, report)
    return model, context


def _check_sections(context: Context) -> Model:
    components.declare(context)
    boards.declare(context)
    winning.declare(context)
    cards.declare(context)
    actions.index_offers(context)
    context.misdeclared = [found for found in context.report.diagnostics if found.severity == "error"]
    boards.check_plans(context)
    components.check_starts(context)
    cards.check_designs(context)
    components.check_details(context)
    triggers.check_names(context)
    lasting.check_names(context)
    declared_teams = teams.check(context)
    main = _main(context)
    narrating.narrate(context, main)
    order = {**context.section("actions").entries, **context.actions}
    return Model(
        *_players(context),
        options=context.options,
        kinds=context.kinds,
        groups=context.groups,
        fields=context.fields,
        zones=context.zones,
        vars=context.vars,
        actions={name: context.actions[name] for name in order if name in context.actions},
        prompts=dict(context.prompts),
        main=main,
        scoring=_scoring(context),
        status=_status(context),
        figures=cards.check_figures(context),
        requirements=_requirements(context),
        teams=declared_teams,
    )


def _main(context: Context) -> Procedure:
    entry = context.section("flow").get("main")
    step = steps.run_procedure(context, "main", (), entry.key.span, Scope()) if entry else None
    return step.procedure if step else Procedure("main", (), ())


def _players(context: Context) -> tuple[int, int, int]:
    players = context.section("players")
    least, most, default = (int(players.text(key, "1")) for key in ("min", "max", "default"))
    if most > limits.PLAYERS:
        context.error(
            players["max"].value.span, "limit", f"this is past the limit of {limits.PLAYERS} players"
        )
    elif not 1 <= least <= default <= most:
        key = "min" if least < 1 else "max" if most < least else "default"
        advice = "`min` must be at least 1, `max` no less than `min`, and `default` between them"
        context.error(
            players[key].value.span, "bad-players", f"`{key}` cannot be {players.text(key)}", advice
        )
    return least, most, default


def _scoring(context: Context) -> Scoring:
    player = Variable("player", PLAYER)
    scope = Scope().bind(player)
    result, playtest = context.section("result"), context.section("playtest")
    group_by = {
        name: expressions.check_entry(context, each, scope) for name, each in playtest.section("group_by")
    }
    measure = {
        name: expressions.check_entry(context, each, Scope()) for name, each in playtest.section("measure")
    }
    for value in group_by.values():
        if value.type.is_list or value.type.base == "picture":
            mismatch(context, value, "a single value, such as a member of a kind,")
    for value in measure.values():
        if value.type not in (NUMBER, FLAG, UNKNOWN):
            mismatch(context, value, NUMBER)

    def score_of(whose: Variable) -> Expr | None:
        return expressions.check_optional(context, result.get("score"), Scope().bind(whose), NUMBER)

    wins = expressions.check_optional(context, result.get("wins"), scope, FLAG)
    if wins and is_apply(wins, builtins.TRUTH) and (who := wins.args[0]).type in (PLAYER, PLAYERS):
        advice = f"write `player {'==' if who.type == PLAYER else 'in'} {operand(who)}`"
        context.error(
            who.span, "wrong-type", "`wins` must say whether `player` wins, and not who does", advice
        )
    return Scoring(
        player,
        score=score_of(player),
        wins=winning.overruled(context, player, wins, score_of),
        why=expressions.check_text(context, result["why"], scope) if "why" in result else None,
        estimate=expressions.check_optional(context, result.get("estimate"), scope, NUMBER),
        group_by=group_by | teams.groups(context, local(player, context.root.span)),
        measure=measure,
    )


def _status(context: Context) -> dict[str, Expr]:
    status = {}
    for word, entry in context.section("table").section("status"):
        marked = expressions.check_entry(context, entry, Scope())
        if marked.type in (PLACE, PLAYER):
            marked = apply(builtins.LIST, marked.span, marked, type=list_of(marked.type))
        if marked.type != UNKNOWN and marked.type not in map(list_of, (PLACE, PLAYER, UNKNOWN)):
            mismatch(context, marked, "a list of places or of players")
        status[word] = marked
    return status


def _requirements(context: Context) -> list[Requirement]:
    requirements = []
    for _, entry in context.section("require"):
        rules = entry.map
        each = steps.check_loop(context, rules["for"].scalar, Scope()) if "for" in rules else None
        scope = Scope().bind(each[0]) if each else Scope()
        condition = expressions.check_optional(context, rules.get("that"), scope, FLAG)
        message = expressions.check_template(context, entry.key, scope)
        requirements.append(Requirement(message, condition or const(True, FLAG, entry.key.span), each))
    return requirements
