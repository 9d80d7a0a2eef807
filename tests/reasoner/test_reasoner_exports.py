"""Other solvers read a position back to the twin's answers."""

import re
from fractions import Fraction
from math import prod

import z3
from hypothesis import given
from positions import new_position, randoms, share
from pysat.formula import CNF
from pysat.solvers import Solver


def stored_atoms(position):
    for cell in position.rng.sample(position.cells, 3):
        for name in ("Pit", "Wumpus", "Gold"):
            yield f"{name}({cell[0]},{cell[1]})", position.atom(name, cell).test


@share(0.07)
@given(randoms)
def test_the_weighted_models_of_dimacs_give_the_same_chances(rng):
    position = new_position(rng).play(rng.randrange(3, 8))
    text = position.reasoner.to_dimacs()
    numbers = {name: int(n) for n, name in re.findall(r"^c atom (\d+) (.*)$", text, re.M)}
    weights = {int(n): Fraction(w) for n, w in re.findall(r"^c p weight (\S+) (\S+) 0", text, re.M)}
    clauses = CNF(from_string=text).clauses + [[n, -n] for n in weights if n > 0]
    with Solver(bootstrap_with=clauses) as solver:
        models = [
            (set(model), prod(weights[n] for n in model if weights[n] != 1))
            for model in solver.enum_models()
        ]
    assert len(models) == len(position.twin.worlds)
    total = Fraction(sum(weight for _, weight in models))
    for name, test in stored_atoms(position):
        part = sum(weight for model, weight in models if numbers[name] in model)
        assert part / total == position.twin.probability(test)


@share(0.07)
@given(randoms)
def test_z3_reads_smtlib_to_the_same_verdicts(rng):
    position = new_position(rng).play(rng.randrange(8))
    solver = z3.Solver()
    solver.from_string(position.reasoner.to_smtlib())
    for name, test in stored_atoms(position):
        possible = tuple(solver.check(x) == z3.sat for x in (z3.Bool(name), z3.Not(z3.Bool(name))))
        verdicts = {(True, True): "unknown", (True, False): "true", (False, True): "false"}
        assert verdicts[possible] == position.twin.verdict(test)
