"""Sentences in English, where the vocabulary has words for them, and otherwise in logic."""

from wumpus_reasoner.kb import sentences as s
from wumpus_reasoner.kb.vocabulary import TIME, Vocabulary
from wumpus_reasoner.text import listing

LONGEST = 160


def as_typed(sentence: s.Sentence, vocabulary: Vocabulary) -> str:
    """A resolved sentence without the times and domains that resolving added."""

    def plain(node: s.Sentence) -> s.Sentence:
        if isinstance(node, s.Atom):
            predicate = vocabulary.predicates.get(node.name)
            timed = predicate is not None and predicate.timed and len(predicate.domains) > 1
            return s.Atom(node.name, node.args[:-1]) if timed else node
        if isinstance(node, s.Quantified) and len(vocabulary.domains.keys() - {TIME}) != 2:
            names = tuple((name, None) for name, _ in node.variables)
            node = s.Quantified(node.kind, names, node.body, node.count)
        return s.map_children(node, plain)

    text = str(plain(sentence))
    return text if len(text) <= LONGEST else text[:LONGEST] + "..."


def statement(sentence: s.Sentence, vocabulary: Vocabulary) -> str:
    """A clause that asserts the sentence. A leading capital, if any, is part of a name."""
    if isinstance(sentence, s.Truth) and not sentence.value:
        return "there is a contradiction"
    parts = sentence.parts if isinstance(sentence, s.And | s.Or) else (sentence,)
    subjects: dict[tuple[str, bool], list[str]] = {}
    for part in parts:
        atom, positive = (part.part, False) if isinstance(part, s.Not) else (part, True)
        words = _words(atom, positive, vocabulary)
        if words is None or not isinstance(atom, s.Atom):
            inner, value = (atom, positive) if part is sentence else (sentence, True)
            return f"{as_typed(inner, vocabulary)} is {'true' if value else 'false'}"
        subjects.setdefault((words[0], positive), []).append(s.show_term(atom.args[0]))
    joint = "or" if isinstance(sentence, s.Or) else "and"
    clauses = []
    for (template, positive), names in subjects.items():
        if template.endswith("{}") and (positive or joint == "and"):
            clauses.append(template.format(listing(names, joint if positive else "or")))
        else:
            clauses += [template.format(name) for name in names]
    return listing(clauses, joint)


def opening(sentence: s.Sentence, vocabulary: Vocabulary) -> str:
    """The statement as the start of a line."""
    text = statement(sentence, vocabulary)
    return text if text.endswith((" is true", " is false")) else text[:1].upper() + text[1:]


def heading(sentence: s.Sentence, vocabulary: Vocabulary) -> str:
    """The shortest way to say it, once the object is understood: "No pit"."""
    atom, positive = (sentence.part, False) if isinstance(sentence, s.Not) else (sentence, True)
    words = _words(atom, positive, vocabulary)
    return words[1] if words and words[1] else opening(sentence, vocabulary)


def _words(atom: s.Sentence, positive: bool, vocabulary: Vocabulary) -> tuple[str, str] | None:
    if isinstance(atom, s.Atom) and vocabulary.phrasebook:
        return vocabulary.phrasebook(atom, positive)
    return None
