"""Facts and the solver that holds them: the one road from a sentence to an answer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from math import prod
from typing import NamedTuple, NoReturn

from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.kb.atoms import Atoms
from wumpus_reasoner.kb.circuits import TRUE, Circuit, Gate, plain_literals
from wumpus_reasoner.kb.encoding import Encoder, counting_encoder
from wumpus_reasoner.kb.grounding import Grounder, grounded_size
from wumpus_reasoner.kb.sentences import Sentence, children
from wumpus_reasoner.kb.vocabulary import Domain, Fact, Predicate, Vocabulary
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.solver.counter import Ratio
from wumpus_reasoner.solver.formula import Mark, Number, Odds
from wumpus_reasoner.solver.solver import Solver

Cases = Sequence[tuple[Sentence, Number]]
"""Exclusive sentences, each with a factor for the weight of its models."""


class Verdict(Enum):
    TRUE = "true"
    FALSE = "false"
    UNKNOWN = "unknown"

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict has three values; compare it, as in `verdict is Verdict.TRUE`")

    def __str__(self) -> str:
        return self.value


class Snapshot(NamedTuple):
    facts: int
    domains: int
    predicates: int
    engine: "Engine"
    mark: Mark


class Engine:
    """All that is derived from a theory's facts, and can be built again from them."""

    def __init__(self, vocabulary: Vocabulary, limits: Limits, ratio: Ratio) -> None:
        self.solver = Solver(limits, ratio)
        self.formula = self.solver.formula
        self.formula.assign(self.formula.new_variables())
        self.atoms = Atoms(self.formula)
        self.grounder = Grounder(vocabulary, self.atoms)
        self.trail_after: list[int] = []  # for each fact, the literals forced once it was added
        self.circuits: list[Circuit] = []  # for each fact, kept so that no proof grounds it again
        self._cases: list[tuple[Circuit, Circuit]] = []  # conditions and their consequences
        self._settled = 0  # how many facts it took to force one of those conditions, if any did
        self.weighed: tuple[Fact, list[tuple[Circuit, Number]]] | None = None  # as of that fact
        self.caches: dict[type, object] = {}
        self._vocabulary, self._limits = vocabulary, limits
        for predicate in vocabulary.predicates.values():
            self.declare(predicate)

    @property
    def has_cases(self) -> bool:
        return bool(self._cases)

    def declare(self, predicate: Predicate) -> None:
        if predicate.uncertain:
            domains = [self._vocabulary.domains[name] for name in predicate.domains]
            size = prod(len(domain.objects) for domain in domains)
            self._limits.check("grounding", size, f"{predicate.name} has {size:,} atoms")
            self.atoms.declare(predicate.name, domains, predicate.odds)

    def add(self, fact: Fact) -> None:
        if not self._vocabulary.closed:
            self.grounder.mention(fact.sentence, {})
        circuit: Circuit = TRUE
        if fact.case:
            condition, consequence = map(self.grounder.ground, children(fact.sentence))
            self._cases.append((condition, consequence))
        else:
            self.require(circuit := self.grounder.ground(fact.sentence))
        self.circuits.append(circuit)
        for condition, consequence in () if self._settled else self._cases:
            literals = plain_literals(condition, "and")
            if literals is not None and all(literal in self.formula.true for literal in literals):
                self.require(consequence)
                self._settled = len(self.circuits)
        self.trail_after.append(len(self.formula.trail))

    def forget(self, facts: int, mark: Mark) -> None:
        """Go back to when there were only so many facts."""
        self.rollback(mark)
        del self.trail_after[facts:], self.circuits[facts:]
        if self._settled > facts:
            self._settled = 0

    def satisfiable(self) -> bool:
        if self._settled or not self._cases:
            return self.solver.satisfiable()
        mark = self.formula.mark()
        found = self.choose_case()
        self.rollback(mark)
        return found

    def choose_case(self) -> bool:
        """Require one case that has a model, if there are cases. False if there is no model."""
        found = self.solver.satisfiable()
        if self._settled or not self._cases or not found:
            return found
        mark = self.formula.mark()
        for condition, consequence in self._cases:
            self.require(condition)
            self.require(consequence)
            if self.solver.satisfiable():
                return True
            self.rollback(mark)
        return False

    def require(self, circuit: Circuit) -> None:
        literals = plain_literals(circuit, "and")
        if literals is None:
            self.encoder().require(circuit)
        else:
            for literal in literals:
                if literal not in self.formula.true:
                    self.formula.assign(literal)

    def encoder(self) -> Encoder:
        return counting_encoder(self.formula, self._limits)

    def rollback(self, mark: Mark) -> None:
        self.solver.rollback(mark)
        self.atoms.retract(mark.variables)


class Theory:
    """Takes resolved sentences. If a call is interrupted, the engine is rebuilt from the facts."""

    def __init__(self, vocabulary: Vocabulary, limits: Limits, ratio: Ratio = Fraction) -> None:
        self.vocabulary, self.limits = vocabulary, limits
        self.facts: list[Fact] = []
        self.cases: Callable[[Theory], Iterable[Cases]] | None = None
        """A prior that is a mixture: lists of cases, of which the first to fit is used."""
        self.ratio = ratio
        self._engine: Engine | None = None

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            engine = Engine(self.vocabulary, self.limits, self.ratio)
            for fact in self.facts:
                engine.add(fact)
            self._engine = engine
        return self._engine

    def reset(self) -> None:
        """Call this after replacing a domain."""
        self._engine = None

    def variant(self, facts: Iterable[Fact], odds: Mapping[str, Odds], ratio: Ratio) -> "Theory":
        """The same vocabulary with other facts, other weights or other arithmetic."""
        predicates = {
            name: replace(predicate, odds=odds[name]) if name in odds else predicate
            for name, predicate in self.vocabulary.predicates.items()
        }
        variant = Theory(replace(self.vocabulary, predicates=predicates), self.limits, ratio)
        variant.facts, variant.cases = list(facts), self.cases
        return variant

    def declare(self, declared: Domain | Predicate) -> None:
        if isinstance(declared, Domain):
            self.vocabulary.domains[declared.name] = declared
        else:
            self.engine.declare(declared)
            self.vocabulary.predicates[declared.name] = declared

    def add(self, facts: Iterable[Fact]) -> bool:
        """Add facts, and say whether there is still a model. Call it within a transaction."""
        engine = self.engine
        for fact in facts:
            self.facts.append(fact)
            engine.add(fact)
        return engine.satisfiable()

    def check_size(self, sentence: Sentence) -> None:
        size = grounded_size(sentence, self.vocabulary)
        shown = f"{size:,}" if size < 10**15 else "too many"
        self.limits.check("grounding", size, f"the sentence spells out to {shown} atoms")

    def snapshot(self) -> Snapshot:
        engine, vocabulary = self.engine, self.vocabulary
        sizes = len(self.facts), len(vocabulary.domains), len(vocabulary.predicates)
        return Snapshot(*sizes, engine, engine.formula.mark())

    def restore(self, snapshot: Snapshot, error: BaseException | None = None) -> None:
        """Go back. An error that is not ours may have left the engine halfway through a change."""
        engine, self._engine = self._engine, None
        domains, predicates = self.vocabulary.domains, self.vocabulary.predicates
        same_words = (len(domains), len(predicates)) == (snapshot.domains, snapshot.predicates)
        while len(domains) > snapshot.domains:
            domains.popitem()
        while len(predicates) > snapshot.predicates:
            predicates.popitem()
        del self.facts[snapshot.facts :]
        if engine is snapshot.engine and same_words and isinstance(error, WumpusError | None):
            engine.forget(snapshot.facts, snapshot.mark)
            self._engine = engine

    @contextmanager
    def transaction(self, *, keep: bool) -> Iterator[Engine]:
        """Undo the block's changes if it fails, and also if it succeeds unless `keep`."""
        snapshot = self.snapshot()
        try:
            yield snapshot.engine
        except BaseException as error:
            self.restore(snapshot, error)
            raise
        if not keep:
            self.restore(snapshot)

    def possible(self, sentence: Sentence, value: bool = True) -> bool:
        """Whether some model gives the sentence that value."""
        with self.transaction(keep=False) as engine:
            circuit = engine.grounder.ground(sentence, value)
            options = circuit.parts if isinstance(circuit, Gate) and circuit.kind == "or" else ()
            true, mark = engine.formula.true, engine.formula.mark()
            # A few alternatives are quicker to try one by one than as a clause.
            for option in options if 0 < len(options) <= 4 else [circuit]:
                if isinstance(option, int) and -option in true:
                    continue
                engine.require(option)
                if engine.satisfiable():
                    return True
                engine.rollback(mark)
            return False

    def verdict(self, sentence: Sentence) -> Verdict:
        if not self.possible(sentence, False):
            return Verdict.TRUE
        return Verdict.UNKNOWN if self.possible(sentence) else Verdict.FALSE

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Number]:
        with self.transaction(keep=False) as engine:
            circuits = [engine.grounder.ground(sentence) for sentence in sentences]
            cases = self.weighed_cases()
            if not cases:
                return [_probability(engine, circuit) for circuit in circuits]
            sums, mark = [0] * len(circuits), engine.formula.mark()
            for condition, weight in cases:
                engine.require(condition)
                for place, circuit in enumerate(circuits):
                    sums[place] += weight * _probability(engine, circuit)
                engine.rollback(mark)
            total = sum(weight for _, weight in cases)
            return [part / total for part in sums]

    def weighed_cases(self) -> list[tuple[Circuit, Number]]:
        """The cases that fit the facts; none if the prior is no mixture. Use in a transaction."""
        if self.cases is None:
            return []
        engine, last = self.engine, self.facts[-1]
        if engine.weighed is None or engine.weighed[0] is not last:
            engine.weighed = last, self._weigh(self.cases(self))
        return engine.weighed[1]

    def _weigh(self, choices: Iterable[Cases]) -> list[tuple[Circuit, Number]]:
        engine, mixed = self.engine, False
        mark = engine.formula.mark()
        for cases in choices:
            mixed, fitting = True, []
            for sentence, factor in cases:
                condition = engine.grounder.ground(sentence)
                engine.require(condition)
                if weight := engine.solver.total():
                    fitting.append((condition, factor * weight))
                engine.rollback(mark)
            if fitting:
                return fitting
        if mixed:
            raise WumpusError("the facts fit none of the cases that the prior allows")
        return []

    def total(self, given: Sentence | None = None) -> Number:
        """The weight of all models, with no factors from cases."""
        with self.transaction(keep=False) as engine:
            engine.require(TRUE if given is None else engine.grounder.ground(given))
            return engine.solver.total()


def _probability(engine: Engine, circuit: Circuit) -> Number:
    if (literals := plain_literals(circuit, "and")) is not None:
        return engine.solver.probability(literals)
    if (literals := plain_literals(circuit, "or")) is not None:
        return 1 - engine.solver.probability([-literal for literal in literals])
    mark = engine.formula.mark()
    chance = engine.solver.probability([engine.encoder().literal(circuit)])
    engine.rollback(mark)
    return chance
