"""A released game's behaviour as text. It is played from the rules in its save, so later edits do not matter.

To pin the games that have no playthrough yet, run: python -m tests.golden.playthrough
"""

import gzip
import hashlib
import json
import random
from pathlib import Path

from interpreter import Game, records
from interpreter.environments import pettingzoo_env
from interpreter.playtest.batches import Batch, play_batch
from interpreter.playtest.plan import Plan
from interpreter.playtest.rows import columns_of
from interpreter.records.format import loads
from rulesdsl.loading import load_bundle
from tests.support.bundled import game_for, game_names, house_rule_names, rules_for

FOLDER = Path(__file__).parent / "format-1"
_SPELT_OUT, _THEN_EVERY, _LONGEST = 6, 20, 300
# A later release may add keys to a view, so only these are compared.
_VIEW_KEYS = set(
    """about action args cards choice color column columns face face_up field fields holds label letter log
    look moves name ordered owner parent pictures place places plain players prompt public result row rows
    scores seat secrets shown status symbol text title turn type value vars version visible waiting why
    winners zone zones""".split()  # noqa: SIM905
)


def saved(name):
    return loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()), name)


def game_of(record):
    return Game(load_bundle(record.bundle, record.options), record.players)


def released_part(data, is_by_name=False):
    if isinstance(data, list):
        return [released_part(item) for item in data]
    if not isinstance(data, dict):
        return data
    kept = {key: value for key, value in data.items() if is_by_name or key in _VIEW_KEYS}
    return {key: released_part(value, key in ("fields", "pictures")) for key, value in kept.items()}


def fingerprint(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def views_of(state):
    seats = [None, *range(state.game.players)]
    return [fingerprint(released_part(state.view(seat).to_dict())) for seat in seats]


def playthrough(game, seed, moves):
    return "\n".join([f"seed {seed}", *_play(game, seed, moves), *_spaces(game), _simulation(game), ""])


def _play(game, seed, moves):
    state, offers = game.start(seed), []
    for number, move in enumerate(moves, 1):
        offers.append([state.player, *state.legal_moves()])
        if number <= _SPELT_OUT:
            yield f"\nviews {' '.join(views_of(state))}"
            yield f"p{state.player + 1} can {'; '.join(state.legal_moves())}"
            yield f"move {number}: {move}"
        elif number % _THEN_EVERY == 0:
            yield f"move {number}: offers so far {fingerprint(offers)}, views {fingerprint(views_of(state))}"
        state.apply(move)
    yield f"\nafter {len(moves)} moves: offers {fingerprint(offers)}, views {' '.join(views_of(state))}"
    yield f"result {state.result and tuple(state.result)}"


def _spaces(game):
    environment = pettingzoo_env(game)
    environment.reset(seed=1)
    actions, features = environment.unwrapped.action_names, environment.unwrapped.observation_names
    first = environment.observe(environment.agent_selection)
    observed = [round(float(each), 4) for each in first["observation"]], first["action_mask"].tolist()
    yield f"{len(actions)} actions {fingerprint(actions)}, {len(features)} features {fingerprint(features)}"
    yield f"first observation {fingerprint(observed)}"


def _simulation(game):
    plan = Plan(game, seed=7)
    rows = play_batch(plan, Batch(range(1, 41), columns=columns_of([plan]))).rows
    return f"40 simulated games {fingerprint(rows)}"


def _variants():
    for name in game_names():
        model = rules_for(name).model
        for players in sorted({model.min_players, model.default_players, model.max_players}):
            yield f"{name}-for-{players}", game_for(name, players=players)
        for rule in house_rule_names(name):
            yield f"{name}-with-{rule}", game_for(name, (rule,))


def _pin(name, game):
    rng = random.Random(name)
    seed, moves = rng.getrandbits(128), []
    state = game.start(seed)
    while state.result is None and len(moves) < _LONGEST:
        moves.append(rng.choice(state.legal_moves()))
        state.apply(moves[-1])
    save = records.dumps(records.record_of(game, seed, moves)).encode()
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(save, mtime=0))
    (FOLDER / f"{name}.txt").write_text(playthrough(game, seed, moves), encoding="utf-8")


if __name__ == "__main__":
    for name, game in _variants():
        if not (FOLDER / f"{name}.txt").exists():
            _pin(name, game)
