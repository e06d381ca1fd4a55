"""The long run: every mutant of the bundled files, and many more generated inputs than the tests try.

python -m tests.fuzz [--share PERCENT] [--examples N] [--seed N] [NAME ...]
"""

import argparse
import random
import sys
import traceback

from tests.rulesdsl.robustness.mutants import complaint, trials
from tests.rulesdsl.robustness.properties import PROPERTIES, try_property
from tests.rulesdsl.robustness.verdicts import bundle_of, bundled_files


def mutate(path, share, seed):
    """Returns how many mutants got poor messages."""
    every = list(trials(bundle_of(path)))
    sample = random.Random(seed).sample(every, len(every) * share // 100)
    failures = 0
    for stored, mutant in sample:
        try:
            found = complaint(stored, mutant)
        except Exception:
            found = f"{mutant}\n{traceback.format_exc()}"
        if found:
            failures += 1
            print(f"{path.name}: {found}\n")
    print(f"{path.stem}: {failures} poor messages in {len(sample):,} of {len(every):,} mutants", flush=True)
    return failures


def generate(name, examples, seed):
    try:
        try_property(name, examples, seed)
    except Exception:
        traceback.print_exc()
        return 1
    print(f"{name}: holds of {examples:,} inputs", flush=True)
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="games and house rules to mutate; all by default")
    parser.add_argument("--share", type=int, default=100, help="the per cent of mutants to try")
    parser.add_argument("--examples", type=int, default=20_000, help="inputs for each property")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    given = parser.parse_args()
    print(f"seed {given.seed}")
    paths = [path for path in bundled_files() if not given.names or path.stem in given.names]
    failures = sum(mutate(path, given.share, given.seed) for path in paths)
    if given.examples:
        failures += sum(generate(name, given.examples, given.seed) for name in PROPERTIES)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
