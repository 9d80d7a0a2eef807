"""Why a sentence is unknown: a small world in which it holds, and one in which it fails."""

from wumpus_reasoner.kb import sentences as s
from wumpus_reasoner.kb.circuits import variables_in
from wumpus_reasoner.kb.explanations import Example, Undetermined
from wumpus_reasoner.kb.phrasing import statement, subject
from wumpus_reasoner.kb.theory import Theory
from wumpus_reasoner.text import listing

# Each atom that we try to switch off costs a satisfiability check.
MOST_TRIMMED = 100
MOST_SHOWN = 12


def undetermined(theory: Theory, sentence: s.Sentence) -> Undetermined:
    headline = f"{subject(sentence, theory.vocabulary)} is unknown: both of these fit the facts."
    examples = [_example(theory, sentence, holds) for holds in (True, False)]
    return Undetermined(headline, str(sentence), examples)


def small_model(theory: Theory, sentence: s.Sentence, value: bool) -> list[s.Atom]:
    """The true atoms of a model that gives the sentence a value, nearest to the sentence first."""
    with theory.transaction(keep=False) as engine:
        circuit = engine.grounder.ground(sentence, value)
        near = dict.fromkeys(variables_in(circuit))
        near |= dict.fromkeys(engine.formula.connected(near)[0])
        engine.require(circuit)
        solver, formula = engine.solver, engine.formula
        solver.satisfiable()
        optional = [v for v in engine.atoms.variables() if formula.is_open(v)]
        tried = 0
        for variable in reversed(optional):
            if variable in solver.witness.on:
                tried += 1
            if tried > MOST_TRIMMED:
                break
            mark = formula.mark()
            formula.assign(-variable)
            if not solver.satisfiable():
                engine.rollback(mark)
        true = [
            v for v in {**near, **dict.fromkeys(engine.atoms.variables())} if v in solver.witness.on
        ]
        return [atom for atom in map(engine.atoms.atom, true) if atom is not None]


def _example(theory: Theory, sentence: s.Sentence, holds: bool) -> Example:
    vocabulary = theory.vocabulary
    atoms = small_model(theory, sentence, holds)
    internal = {name for name, predicate in vocabulary.predicates.items() if predicate.internal}
    shown: list[s.Sentence] = [atom for atom in atoms if atom.name not in internal]
    if not shown:
        world = "every atom is false"
    elif vocabulary.phrasebook:
        world = statement(s.joined(s.And, sorted(shown[:MOST_SHOWN], key=str)), vocabulary)
        rest = len(shown) - MOST_SHOWN
        world += f", with {rest} more further off" if rest > 0 else ", and nothing else"
    else:
        verb = "is" if len(shown) == 1 else "are"
        world = f"only {listing([str(atom) for atom in shown], most=MOST_SHOWN)} {verb} true"
    return Example(holds, [str(a) for a in atoms], f"{'True' if holds else 'False'} if {world}.")
