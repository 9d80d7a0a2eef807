"""Other tools read the exports back to the same answers."""

from fractions import Fraction
from math import prod

import pytest
import z3
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Minisat22
from truth_tables import PRIORS, kb_of, theories, told_kb, z3_verdict

fewer = settings(max_examples=settings().max_examples // 6)


@fewer
@given(theories)
def test_pysat_reads_dimacs_to_the_same_count_and_probabilities(candidates):
    kb, _ = told_kb(candidates)
    cnf = CNF(from_string=kb.to_dimacs())
    rows = [comment.split() for comment in cnf.comments]
    numbers = {row[3]: int(row[2]) for row in rows if row[1] == "atom"}
    weights = {int(row[3]): Fraction(row[4]) for row in rows if row[1:3] == ["p", "weight"]}
    with Minisat22(bootstrap_with=[*cnf.clauses, *([v, -v] for v in weights if v > 0)]) as solver:
        models = [
            (model, prod(weights[x] for x in model if weights[x] != 1))
            for model in solver.enum_models()
        ]
    assert len(models) == kb.count_models()
    total = sum(weight for _, weight in models)
    for atom in ("b", "P(2)"):
        favourable = sum(weight for model, weight in models if numbers[atom] in model)
        assert favourable / total == kb.probability(atom)


@fewer
@given(theories)
def test_z3_reads_smtlib_to_the_same_verdicts(candidates):
    kb, _ = told_kb(candidates)
    solver = z3.SimpleSolver()
    solver.from_string(kb.to_smtlib())
    for atom in PRIORS:
        assert z3_verdict(solver, z3.Bool(atom)) is kb.ask(atom)


@pytest.mark.parametrize("name", ["ite", "xor", "distinct", "abs", "let", "as", "_", "Bool", "é"])
def test_any_name_survives_smtlib(name):
    solver = z3.SimpleSolver()
    solver.from_string(kb_of(f"{name} <=> a", f"~{name}").to_smtlib())
    assert (solver.check(), solver.check(z3.Bool("a"))) == (z3.sat, z3.unsat)
