"""Verify a saved proof from its JSON alone.

This shares only the parser with the engine. It spells sentences out in the plainest way, and
z3 decides each step. It takes the premises, definitions and relations in the file as given.
"""

import json
import operator
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.kb import sentences as s
from wumpus_reasoner.kb.intake import as_sentence
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits

SECONDS_FOR_A_STEP = 30
TESTS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
Values = Mapping[str, Any]


class InvalidProof(WumpusError):
    """The message names the first step that does not follow."""


def check_proof(proof: str | Mapping[str, Any], *, limits: Limits = DEFAULT_LIMITS) -> None:
    """Raise `InvalidProof` unless each step follows from what it cites, and ends in the verdict."""
    if hasattr(proof, "to_json"):
        raise WumpusError("the checker reads only saved proofs; give it proof.to_json()")
    try:
        _check(json.loads(proof) if isinstance(proof, str) else proof, limits)
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        what = f"{type(error).__name__} {excerpt(error, 60)}"
        raise InvalidProof(f"this is not a well-formed proof ({what})") from None


def _check(proof: Mapping[str, Any], limits: Limits) -> None:
    if proof["format"] != "wumpus-explanation" or proof["kind"] not in ("proof", "conflict"):
        raise InvalidProof("this is not a proof")
    if proof["version"] != 1:
        raise InvalidProof(f"this is version {excerpt(proof['version'])}; only 1 can be read")
    available = {premise["id"]: premise for premise in proof["premises"]}
    consistent = proof["kind"] == "proof"
    if not consistent and (proof["sentence"], proof["verdict"]) != ("false", "true"):
        raise InvalidProof("a conflict can prove only the sentence 'false'")
    for step in proof["steps"]:
        name = f"step {excerpt(step['id'])}"
        cases = step["cases"]
        for uses in (step["uses"], *(case["uses"] for case in cases)):
            if missing := [use for use in uses if use not in available]:
                raise InvalidProof(
                    f"{name} cites {excerpt(missing[0])}, which is not given before it"
                )
        cited = [available[use] for use in step["uses"]]
        claims = [(cited, step["conclusion"])]
        if cases:
            claims.append((cited, " | ".join(f"({case['assume']})" for case in cases)))
        for case in cases:
            given = [*(available[use] for use in case["uses"]), {"sentence": case["assume"]}]
            claims.append((given, "false" if case["impossible"] else step["conclusion"]))
        if not all(_Reader(proof, given, limits).entails(claim) for given, claim in claims):
            raise InvalidProof(f"{name} does not follow from what it cites")
        available[step["id"]] = {"sentence": step["conclusion"]}
    if consistent and _Reader(proof, proof["premises"], limits).entails("false"):
        raise InvalidProof("the premises contradict each other, so they would prove anything")
    meanings = [premise for premise in proof["premises"] if premise["kind"] == "definition"]
    reached = [*meanings, *({"sentence": step["conclusion"]} for step in proof["steps"])]
    negate = {"true": False, "false": True}[proof["verdict"]]
    if not _Reader(proof, reached, limits).entails(proof["sentence"], negate):
        raise InvalidProof("the steps do not reach the verdict")


class _Reader:
    """Turns sentences into SMT-LIB terms, or into True or False where the relations decide."""

    def __init__(self, proof: Values, given: Sequence[Values], limits: Limits) -> None:
        self.limits, self.visited = limits, 0
        self.relations = {
            name: set(map(_frozen, rows)) for name, rows in proof["relations"].items()
        }
        self.domains: dict[str, dict[Any, None]] = {}
        self.signatures: dict[str, list[str]] = {}
        for name, domain in proof["domains"].items():
            axes = domain.get("pairs")
            limits.check("grounding", prod(map(len, axes or ())), "a domain is too large")
            self.domains[name] = dict.fromkeys(product(*axes) if axes else domain["objects"])
            self.signatures |= domain["predicates"]
        self.meanings: dict[str, tuple[Sequence[Any], s.Sentence]] = {}
        self.names: dict[tuple[str, tuple[Any, ...]], str | bool] = {}
        self.lines: list[str] = []
        definitions = [item["sentence"] for item in given if item.get("kind") == "definition"]
        for text in [*proof["definitions"], *definitions]:
            head, body = s.children(s.children(as_sentence(text, limits))[0])
            if not isinstance(head, s.Atom):
                raise InvalidProof(f"{excerpt(text)} is not a definition")
            self.meanings[head.name] = head.args, body
        for item in given:
            if item.get("kind") != "definition":
                self.require(self.instance(item))

    def entails(self, text: str, negate: bool = False) -> bool:
        import z3

        claim = self.term(as_sentence(text, self.limits), {})
        self.require(claim if negate else _not(claim))
        solver = z3.SimpleSolver()
        solver.set(timeout=1000 * SECONDS_FOR_A_STEP)
        solver.from_string("\n".join(self.lines))
        answer = solver.check()
        if answer == z3.unknown:
            raise InvalidProof(f"a step could not be checked in {SECONDS_FOR_A_STEP} s")
        return bool(answer == z3.unsat)

    def require(self, term: str | bool) -> None:
        self.lines.append(f"(assert {_text(term)})")

    def instance(self, item: Values) -> str | bool:
        sentence = as_sentence(item["sentence"], self.limits)
        values = {name: _frozen(value) for name, value in item.get("instance", {}).items()}
        if not values:
            return self.term(sentence, {})
        if not isinstance(sentence, s.Quantified) or sentence.kind != "forall":
            raise InvalidProof("only a forall sentence has instances")
        if any(values[name] not in self.domains[str(of)] for name, of in sentence.variables):
            raise InvalidProof("an instance is outside its variable's domain")
        return self.term(sentence.body, {name: values[name] for name, _ in sentence.variables})

    def term(self, sentence: s.Sentence, values: Values) -> str | bool:
        self.visited += 1
        self.limits.check("grounding", self.visited // 4, "the proof is too large to check")
        match sentence:
            case s.Truth(value):
                return value
            case s.Compare(test, left, right):
                return bool(
                    getattr(operator, TESTS[test])(_value(left, values), _value(right, values))
                )
            case s.Atom(name, args):
                return self.atom(name, tuple(_value(arg, values) for arg in args))
            case s.Not(part):
                return _not(self.term(part, values))
            case s.Quantified():
                return self.quantified(sentence, values)
            case s.Iff(parts):
                inner = " ".join(_text(_not(self.term(part, values))) for part in parts)
                return f"(not (xor {inner}))"
        parts, terms = s.children(sentence), list[str | bool]()
        for place, part in enumerate(parts, 1):
            term = self.term(part, values)
            terms.append(
                _not(term) if isinstance(sentence, s.Implies) and place < len(parts) else term
            )
            if terms[-1] is not isinstance(sentence, s.And) and isinstance(terms[-1], bool):
                break
        return _joined(isinstance(sentence, s.And), terms)

    def quantified(self, sentence: s.Quantified, values: Values) -> str | bool:
        names = [name for name, _ in sentence.variables]
        size = prod(len(self.domains[str(domain)]) for _, domain in sentence.variables)
        self.limits.check("grounding", size // 4, "the proof is too large to check")
        choices = product(*(self.domains[str(domain)] for _, domain in sentence.variables))
        terms = [
            self.term(sentence.body, {**values, **dict(zip(names, c, strict=True))})
            for c in choices
        ]
        if sentence.kind in ("forall", "exists"):
            return _joined(sentence.kind == "forall", terms)
        listed, count = " ".join(map(_text, [*terms, False])), min(sentence.count, len(terms) + 1)
        if sentence.kind == "exactly":  # as one term, or nested counts would double at each level
            return f"((_ pbeq {count}{' 1' * (len(terms) + 1)}) {listed})"
        return f"((_ {sentence.kind.replace(' ', '-')} {count}) {listed})"

    def atom(self, name: str, args: tuple[Any, ...]) -> str | bool:
        if name in self.relations:
            return args in self.relations[name] or (args,) in self.relations[name]
        parameters, body = self.meanings.get(name, (self.signatures.get(name, args), None))
        if len(parameters) == 1 and len(args) == 2:  # a lone pair is written without its brackets
            args = (args,)
        if (name, args) not in self.names:
            term: str | bool | None = None
            if body is not None:
                term = self.term(body, dict(zip(parameters, args, strict=True)))
            elif name in self.signatures:
                pairs = zip(args, self.signatures[name], strict=True)
                term = None if all(arg in self.domains[of] for arg, of in pairs) else False
            symbol = f"v{len(self.lines)}"
            if not isinstance(term, bool):
                line = (
                    f"declare-const {symbol} Bool"
                    if term is None
                    else f"define-fun {symbol} () Bool {term}"
                )
                self.lines.append(f"({line})")
            self.names[name, args] = term if isinstance(term, bool) else symbol
        return self.names[name, args]


def _value(term: s.Term, values: Values) -> Any:
    match term:
        case (x, y):
            return _value(x, values), _value(y, values)
        case s.Coordinate(of, axis):
            return _value(of, values)["xy".index(axis)]
        case s.Sum(terms):
            return sum(sign * _value(part, values) for sign, part in terms)
    return values.get(term, term) if isinstance(term, str) else term


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _text(term: str | bool) -> str:
    return str(term).lower()


def _not(term: str | bool) -> str | bool:
    return not term if isinstance(term, bool) else f"(not {term})"


def _joined(conjunction: bool, terms: Sequence[str | bool]) -> str | bool:
    if (not conjunction) in terms:
        return not conjunction
    rest = [term for term in terms if isinstance(term, str)]
    return f"({'and' if conjunction else 'or'} {' '.join(rest)})" if rest else conjunction
