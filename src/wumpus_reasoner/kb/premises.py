"""Find a smallest set of facts that settles a claim, looking near the claim first."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from wumpus_reasoner.kb.circuits import TRUE, Circuit, Gate, count, plain_literals, variables_in
from wumpus_reasoner.kb.encoding import Encoder
from wumpus_reasoner.kb.grounding import Binding
from wumpus_reasoner.kb.sentences import Quantified
from wumpus_reasoner.kb.theory import Theory
from wumpus_reasoner.kb.vocabulary import Fact
from wumpus_reasoner.solver.cores import CONFLICTS, MOST_CANDIDATES, irreducible_core, smallest_core
from wumpus_reasoner.solver.sat import Sat

# A premise over more atoms than this does not make them all neighbours of each other.
WIDE = 8
# So that of two proofs, the one with fewer percepts and told sentences always wins.
EVIDENCE_COST, RULE_COST = 100, 1


@dataclass(frozen=True, eq=False)
class Premise:
    """A fact, or one instance of a `forall` fact."""

    number: int  # the fact's place in the theory
    fact: Fact
    binding: Binding
    circuit: Circuit
    atoms: Sequence[int]


class Bench:
    """A SAT solver in which each circuit can be switched on by assuming its selector."""

    def __init__(self, theory: Theory, premises: Sequence[Premise], goal: Circuit) -> None:
        self.sat = Sat(len(theory.engine.formula.odds))
        self.sat.add_clause([TRUE])
        self._encoder = Encoder(self.sat, theory.limits, native=self._add_count)
        self._mentions = Counter(variables_in(goal))
        for premise in premises:
            self._mentions.update(premise.atoms)
        self.denial = self.selector(goal)
        self.selectors = {
            premise: self.selector(self._cut(premise.circuit)) for premise in premises
        }

    def selector(self, circuit: Circuit) -> int:
        selector = self.sat.new_variables()
        self._encoder.require(circuit, (-selector,))
        return selector

    def shared(self, premise: Premise) -> list[int]:
        """The premise's atoms that something else here mentions too."""
        return [atom for atom in premise.atoms if self._mentions[atom] > 1]

    def _cut(self, circuit: Circuit) -> Circuit:
        """Drop the members of a count that nothing else mentions: they are only spare places."""
        literals = plain_literals(circuit, "count")
        if not isinstance(circuit, Gate) or not literals or not _distinct(literals):
            return circuit
        kept = [literal for literal in literals if self._mentions[abs(literal)] > 1]
        return count(kept, circuit.low - (len(literals) - len(kept)), circuit.high)

    def _add_count(self, literals: list[int], low: int, high: int, unless: tuple[int, ...]) -> bool:
        if len(unless) != 1 or not _distinct([*literals, *unless]):
            return False
        self.sat.add_count(literals, low, high, unless[0])
        return True


def smallest_premises(theory: Theory, denial: Circuit, since: int | None = None) -> list[Premise]:
    """Premises that rule `denial` out. For a conflict, `since` is the first of the new facts."""
    if isinstance(denial, int) and abs(denial) != TRUE and (direct := stating(theory, -denial)):
        return [direct]
    for premise in _first_to_force(theory, denial):
        bench = Bench(theory, [premise], denial)
        if bench.sat.solve([bench.denial, bench.selectors[premise]]) is False:
            return [premise] if bench.sat.solve([bench.denial]) else []
    index = theory.engine.caches.setdefault(_Index, _Index())
    assert isinstance(index, _Index)
    index.catch_up(theory)
    seeds = [] if since is None else [p for group in index.by_fact[since:] for p in group]
    # Cases are costly to spell out, so they join only if nothing else will do.
    cases = theory.engine.has_cases
    enough: list[Premise] | None = None
    for ring, complete in index.rings(variables_in(denial), seeds):
        premises = [premise for premise in ring if not premise.fact.case] if cases else ring
        if enough is not None and len({p.number for p in premises}) > MOST_CANDIDATES:
            break
        if enough is None and (cases or not complete):
            bench = Bench(theory, premises, denial)
            if bench.sat.solve([bench.denial, *bench.selectors.values()], CONFLICTS) is not False:
                continue
        found_before, enough = enough is not None, premises
        # In a large theory, one more ring is the limit of the search for something smaller.
        if found_before and len(theory.facts) > MOST_CANDIDATES:
            break
    return _smallest(Bench(theory, ring if enough is None else enough, denial))


def stating(theory: Theory, literal: int) -> Premise | None:
    """The first percept that says just this."""
    literals, number = theory.engine.literals, -1
    with suppress(ValueError):
        while theory.facts[number := literals.index(literal, number + 1)].kind != "percept":
            pass
        return Premise(number, theory.facts[number], {}, literal, [abs(literal)])
    return None


def _smallest(bench: Bench) -> list[Premise]:
    sat, switches, costs = bench.sat, dict[int, int](), dict[int, int]()
    for premise, selector in bench.selectors.items():
        if premise.number not in switches:
            switch = switches[premise.number] = sat.new_variables()
            costs[switch] = EVIDENCE_COST if premise.fact.kind in ("percept", "told") else RULE_COST
        sat.add_clause([-switches[premise.number], selector])
    chosen = set(smallest_core(sat, costs, [bench.denial]))
    instances = {v: p for p, v in bench.selectors.items() if switches[p.number] in chosen}
    needed = irreducible_core(sat, list(instances), [bench.denial])
    return sorted((instances[selector] for selector in needed), key=lambda p: p.number)


def _first_to_force(theory: Theory, denial: Circuit) -> Iterator[Premise]:
    """The fact during which propagation settled the goal's atom. Often it is the whole reason."""
    engine = theory.engine
    if isinstance(denial, int) and (place := engine.formula.true.get(-denial)):
        number = bisect_right(engine.trail_after, place)
        if number < len(theory.facts) and not isinstance(theory.facts[number].sentence, Quantified):
            yield from _premises(theory, number)


def _premises(theory: Theory, number: int) -> list[Premise]:
    fact, grounder = theory.facts[number], theory.engine.grounder
    parts: Iterable[tuple[Binding, Circuit]]
    if isinstance(fact.sentence, Quantified) and fact.sentence.kind == "forall":
        parts = grounder.instances(fact.sentence)
    else:
        parts = [({}, grounder.ground(fact.sentence))]
    return [
        Premise(number, fact, dict(binding), circuit, variables_in(circuit))
        for binding, circuit in parts
        if circuit != TRUE
    ]


def _distinct(literals: Sequence[int]) -> bool:
    return len({abs(literal) for literal in literals}) == len(literals)


class _Index:
    """Premises by atom. It is built only when a proof is first wanted."""

    def __init__(self) -> None:
        self.by_fact: list[list[Premise]] = []
        self._facts: list[Fact] = []
        self._by_atom: dict[int, list[Premise]] = {}

    def catch_up(self, theory: Theory) -> None:
        facts = theory.facts
        while self._facts and (
            len(self._facts) > len(facts) or self._facts[-1] is not facts[len(self._facts) - 1]
        ):
            self._facts.pop()
            for premise in self.by_fact.pop():
                for atom in premise.atoms:
                    self._by_atom[atom].pop()
        for number in range(len(self._facts), len(facts)):
            self.by_fact.append(_premises(theory, number))
            self._facts.append(facts[number])
            for premise in self.by_fact[-1]:
                for atom in premise.atoms:
                    self._by_atom.setdefault(atom, []).append(premise)

    def rings(self, atoms: list[int], seeds: list[Premise]) -> Iterator[tuple[list[Premise], bool]]:
        """Ever larger sets of premises around some atoms, and whether each is the last."""
        taken = dict.fromkeys(seeds)
        edge = [*atoms, *(atom for premise in seeds for atom in premise.atoms)]
        seen, wide, tried = set[int](), list[Premise](), 0
        while edge or wide:
            if not edge:
                # Through a wide premise, go first to the facts that call for some true atom.
                beyond = [atom for premise in wide for atom in premise.atoms if atom not in seen]
                edge = [atom for atom in beyond if any(map(_demanding, self._by_atom[atom]))]
                if not edge:
                    edge, wide = beyond, []
            fresh = [atom for atom in dict.fromkeys(edge) if atom not in seen]
            seen.update(fresh)
            edge = []
            for atom in fresh:
                for premise in self._by_atom.get(atom, ()):
                    if premise not in taken:
                        taken[premise] = None
                        if len(premise.atoms) > WIDE:
                            wide.append(premise)
                        else:
                            edge += premise.atoms
            if len(taken) > 1.5 * tried:
                tried = len(taken)
                yield list(taken), False
        yield list(taken), True


def _demanding(premise: Premise) -> bool:
    literals = plain_literals(premise.circuit, "and")
    return len(premise.atoms) <= WIDE and (literals is None or max(literals) > 0)
