"""Questions on prose: one fact, a path through shared names, or a comparison."""

import numpy as np

from tieout.text.sentences import sentences
from tieout.text.stems import plain_words, stems
from tieout.training.synthesis.material import Draft, Material

_MOST_HOLDERS = 12
_OPENINGS = ("What is the", "What was the", "Who", "When did the", "Where is the", "Which", "How")
_KEPT_WORD = 0.65


def fact(material: Material, chunk: int) -> Draft:
    subject = _subject(material, chunk)
    cue = _cue(material, chunk, 3, 8, without=subject)
    return (f"{material.chance.choice(_OPENINGS)} {cue} of {subject}?", [chunk]) if cue else None


def path(material: Material, first: int, hops: int) -> Draft:
    """Worded from the last hop back to the first, as "the capital of the country of X" is."""
    subject, chunks, cues, hidden = _subject(material, first), [first], [], ""
    for _ in range(hops - 1):
        if not (step := _step(material, chunks, hidden + subject)):
            return None
        name, following = step
        hidden += f"{name} "
        cues.append(_cue(material, chunks[-1], 2, 5, near=name, without=hidden + subject))
        chunks.append(following)
    cues.append(_cue(material, chunks[-1], 2, 6, without=hidden + subject))
    if not (subject and all(cues)):
        return None
    asked = " of the ".join(reversed(cues))
    return f"{material.chance.choice(_OPENINGS)} {asked} {subject}?", chunks


def comparison(material: Material, first: int) -> Draft:
    page_of, chance = material.graph.page_of, material.chance
    others = np.array(chance.sample(material.chunks, min(50, len(material.chunks))))
    others = others[page_of[others] != page_of[first]]
    if not len(others):
        return None
    second = material.likest(first, others)
    one, other = _subject(material, first), _subject(material, second)
    cue = _cue(material, chance.choice([first, second]), 1, 4, without=f"{one} {other}")
    if not (one and other and cue) or one == other:
        return None
    form = chance.choice(("Are {1} and {2} both {0}?", "Which {0}, {1} or {2}?"))
    return form.format(cue, one, other), [first, second]


def _step(material: Material, chunks: list[int], known: str) -> tuple[str, int] | None:
    """A name in the last chunk, and another chunk that has it: best one that is about it."""
    graph, entities = material.graph, material.entities(chunks[-1])
    sizes = graph.holders.sizes(entities)
    is_telling = (sizes <= _MOST_HOLDERS) | (graph.topic_counts[entities] > 0)
    for entity in material.shuffled(entities[(sizes > 1) & is_telling]):
        others = material.holders(entity, int(graph.topic_counts[entity]) or None)
        others = others[~np.isin(graph.page_of[others], graph.page_of[chunks])]
        elsewhere = others[graph.document_of[others] != graph.document_of[chunks[-1]]]
        if len(others) and not stems(material.text(entity)) & stems(known):
            following = material.shuffled(elsewhere if len(elsewhere) else others)[0]
            return material.text(entity), following
    return None


def _subject(material: Material, chunk: int) -> str:
    """What it is about, or else one of its rarer names, and whose report it is from."""
    graph = material.graph
    _, mentions = graph.mentions.of(np.array([chunk]))
    is_embedded = graph.vectors[mentions[:, 0]].any(axis=1)  # A figure is not.
    entities, is_topic = mentions[is_embedded].T
    if not len(entities):
        return ""
    if is_topic[0]:
        return material.text(int(entities[0])).partition(" (")[0]
    rarest = entities[np.argsort(graph.holders.sizes(entities), kind="stable")[:3]]
    return f"{material.text(material.shuffled(rarest)[0])} {material.source(chunk)}".strip()


def _cue(
    material: Material, chunk: int, fewest: int, most: int, *, near: str = "", without: str
) -> str:
    """Some of the words of one sentence: those that lead up to the name, if it has one."""
    chance, hidden = material.chance, stems(without)
    opening, _, body = material.text(chunk).partition("\n")
    found = [s for line in (body or opening).splitlines() for s in sentences(line)]
    leading = [s.partition(near)[0] for s in found if near and near in s]
    words = chance.choice(leading or found or [""]).split()
    words = [w for w in words if plain_words(w) and not stems(w) & hidden]
    # Questions name one thing, and describe the rest.
    words = [w.strip(',.;:()"') for w in words if w.islower() or chance.random() < 0.3]
    words = [w for w in words if chance.random() < _KEPT_WORD]
    size = chance.randint(fewest, most)
    start = len(words) - size if leading else chance.randint(0, max(0, len(words) - size))
    cue = " ".join(words[max(0, start) :][:size])
    return cue if stems(cue) else ""
