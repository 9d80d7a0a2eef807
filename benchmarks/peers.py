"""Every cell's chances by PySDD and by ProbLog, each given all the help that we can think of.

The clauses come propagated and split into components, the variables in grid order, and the one
wumpus in closed form. That preparation counts in the peer's time.
"""

from wumpus_reasoner.rules.grid import cells_of, neighbours


def prepare(position):
    """The cells whose pit is settled, and the independent groups of clauses about the others."""
    size = position.side, position.side
    settled = {cell: 0.0 for cell, _, _ in position.observations}
    for cell, breeze, _ in position.observations:
        if not breeze:
            settled.update(dict.fromkeys(neighbours(cell, size), 0.0))
    clauses = {
        tuple(sorted(near for near in neighbours(cell, size) if near not in settled))
        for cell, breeze, _ in position.observations
        if breeze
    }
    settled.update({clause[0]: 1.0 for clause in clauses if len(clause) == 1})
    occurs = {}
    for clause in clauses:
        if not any(cell in settled for cell in clause):
            for cell in clause:
                occurs.setdefault(cell, []).append(clause)
    components = []
    while occurs:
        cells, found = [next(iter(occurs))], set()
        for cell in cells:
            for clause in occurs.pop(cell, ()):
                found.add(clause)
                cells += [other for other in clause if other in occurs]
        components.append((sorted(set(cells)), sorted(found)))
    return settled, components


def lairs(position):
    size = position.side, position.side
    possible = set(cells_of(size))
    for cell, _, stench in position.observations:
        possible.discard(cell)
        if stench:
            possible.intersection_update(neighbours(cell, size))
        else:
            possible.difference_update(neighbours(cell, size))
    return possible


def posterior(count, position):
    """For each cell, the chances of a pit and of the wumpus."""
    pits, components = prepare(position)
    prior, possible = float(position.prior), lairs(position)
    for cells, clauses in components:
        pits.update(count(cells, clauses, prior))
    return {
        cell: (pits.get(cell, prior), (cell in possible) / len(possible))
        for cell in cells_of((position.side, position.side))
    }


def by_pysdd(cells, clauses, prior):
    from pysdd.sdd import SddManager, Vtree

    number = {cell: place for place, cell in enumerate(cells, 1)}
    manager = SddManager.from_vtree(Vtree(len(cells), vtree_type="right"))
    theory = manager.true()
    for clause in reversed(clauses):  # from the vtree's far end, so that each step is local
        either = manager.false()
        for cell in clause:
            either |= manager.literal(number[cell])
        theory &= either
    counter = theory.wmc(log_mode=False)
    for place in number.values():
        counter.set_literal_weight(place, prior)
        counter.set_literal_weight(-place, 1 - prior)
    counter.propagate()
    return {cell: counter.literal_pr(place) for cell, place in number.items()}


def by_problog(cells, clauses, prior):
    from problog import get_evaluatable
    from problog.program import PrologString

    lines = [f"{prior}::pit({x},{y}). query(pit({x},{y}))." for x, y in cells]
    for number, clause in enumerate(clauses):
        lines += [f"breeze({number}) :- pit({x},{y})." for x, y in clause]
        lines.append(f"evidence(breeze({number})).")
    answers = get_evaluatable("sdd").create_from(PrologString("\n".join(lines))).evaluate()
    return {tuple(map(int, query.args)): chance for query, chance in answers.items()}


def by_problog_ground(cells, clauses, prior):
    """Hands over a ground formula, which spares ProbLog its parser and its grounder."""
    from problog import get_evaluatable
    from problog.formula import LogicDAG
    from problog.logic import Term

    formula = LogicDAG()
    nodes = {cell: formula.add_atom(cell, prior) for cell in cells}
    names = {Term(f"pit_{x}_{y}"): (x, y) for x, y in cells}
    for name, cell in names.items():
        formula.add_query(name, nodes[cell])
    either = [formula.add_or([nodes[cell] for cell in clause]) for clause in clauses]
    formula.add_evidence(Term("breezes"), formula.add_and(either), True)
    answers = get_evaluatable("sdd").create_from(formula).evaluate()
    return {cell: answers[name] for name, cell in names.items()}


PEERS = {"PySDD": by_pysdd, "ProbLog": by_problog, "ProbLog, ground formula": by_problog_ground}
