"""Relations in a sentence: a subject, the words from its verb on, and a name or a figure.

Where the word order leaves open what a name belongs to, there is no relation.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.knowledge import VALUE
from tieout.ingest.enrich.entities.clauses import DETERMINERS, POSSESSIVE, PREPOSITIONS, Clause
from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.resolution import LINE_ITEM
from tieout.ingest.enrich.entities.spotting import Spot
from tieout.ingest.enrich.entities.verbs import is_adverb, is_finite, is_participle, is_past
from tieout.ingest.enrich.entities.words import GRAMMAR, is_an_office, listed

_UNSAID = DETERMINERS | {"also", "approximately"}
_COPULAS = frozenset("is are was were".split())
_RELATIVES = frozenset("which who that".split())
_BREAKS = _RELATIVES | set(", ; : — – • if when where while because although but whether".split())
_KINDS = listed("kinds")
_RECORDS = frozenset("had has have recorded recognized recognised reported incurred paid".split())
_LONGEST_PREDICATE = 9
_SPEAKER = Mention("we", "pronoun")


class Found(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention


def relations_in(text: str, spots: Sequence[Spot], topic: Mention | None) -> Iterator[Found]:
    """`topic` is the subject of a sentence that opens with no name."""
    if not spots:
        return
    clause = Clause(text, spots)
    main = clause.subject(topic)
    if main:
        yield from _of_subject(clause, *main)
    for at, (_, mention) in enumerate(clause.tokens):
        if mention and mention.type not in (VALUE, "pronoun"):
            yield from _of_name(clause, at, mention, is_subject=bool(main and main[1] == at + 1))
    named = [spot.mention for spot in spots if spot.mention.type not in (VALUE, LINE_ITEM)]
    first = _SPEAKER if clause[0].word == "our" else topic
    for before, mention in zip([first, *named], named, strict=False):
        owner = main[0] if main and main[0].type != LINE_ITEM else before
        if mention.type == "security" and owner and owner.type != "security":
            yield Found(owner, "has the identifier", mention)


def _of_subject(clause: Clause, subject: Mention, verb: int) -> Iterator[Found]:
    """Its own verb, those joined to that by "and", and after "is" those of a describing phrase."""
    yield from _from_verb(clause, subject, verb)
    describes = _says_what_it_is(clause, verb)
    for at in range(verb + 1, len(clause.tokens)):
        word, follows_name = clause[at].word, clause[at - 1].mention is not None
        is_joined = word in ("and", "but") and _is_surely_a_verb(clause, at + 1)
        may_describe = describes and not follows_name
        if is_joined or (may_describe and word in _RELATIVES and clause.verb_at(at + 1)):
            yield from _from_verb(clause, subject, at + 1)
        elif word in _BREAKS - {","}:
            return
        elif may_describe and _describes(clause, at):
            yield from _from_verb(clause, subject, at)


def _of_name(clause: Clause, at: int, name: Mention, *, is_subject: bool) -> Iterator[Found]:
    """What is said of a name in passing."""
    has_comma = clause[at + 1].text == ","
    after = at + 1 + has_comma
    word, before = clause[after].word, clause[at - 1].word
    if name.type == LINE_ITEM:
        is_whole = not before[:1].isalpha() or before in DETERMINERS | _RECORDS
        amount = clause[at + 2].mention
        if is_whole and clause[at + 1].word == "of" and amount and amount.type == VALUE:
            yield Found(name, "of", amount)
        return
    if before == "our" and clause[at + 1].word in _KINDS:
        yield Found(_SPEAKER, f"has the {clause[at + 1].word}", name)
    # After "the head of Acme", a phrase may describe either.
    governing = clause[at - 2].word if before in DETERMINERS else before
    is_alone = governing not in ("of", "in")
    holds_office = not is_an_office(name.text) and _opens_an_office(clause, after)
    if is_alone and word in ("which", "who") and clause.verb_at(after + 1):
        yield from _from_verb(clause, name, after + 1)
    elif has_comma and (holds_office or (is_alone and word in ("a", "an"))):
        yield from _from_verb(clause, name, after, opening="is")
    elif not is_subject and governing not in PREPOSITIONS and _describes(clause, after):
        yield from _from_verb(clause, name, after)


def _from_verb(clause: Clause, subject: Mention, verb: int, opening: str = "") -> Iterator[Found]:
    """The first name or figure after a verb that ends a phrase, and what goes on from it."""
    words = [opening] if opening else []
    for at in range(verb, len(clause.tokens)):
        token = clause[at]
        if token.mention and clause.is_head(at) and token.mention.type != "pronoun":
            if words and words[-1] not in ("and", "or", POSSESSIVE):
                yield from _with_object(clause, subject, words, at)
            return
        is_new_verb = at > verb + 1 and _starts_anew(clause, verb, at)
        if token.word in _BREAKS or is_new_verb or len(words) >= _LONGEST_PREDICATE:
            return
        if token.mention and token.mention.type == "pronoun":
            return
        if token.word not in _UNSAID:
            words.append(token.text)


def _with_object(clause: Clause, subject: Mention, words: list[str], at: int) -> Iterator[Found]:
    predicate = " ".join(words).replace(f" {POSSESSIVE}", POSSESSIVE)
    first = clause[at].mention
    if first is None:
        return
    following = at + 2 + (clause[at + 2].word in DETERMINERS)
    link, second = clause[at + 1].word, clause[following].mention
    if first.type == VALUE:
        # "$5 million of cash" is told by the words that follow, which a triple has no room for.
        if subject.type == LINE_ITEM or clause[at + 1].word in PREPOSITIONS - {"of", "in"} | {""}:
            yield Found(subject, predicate, first)
        if link == "to" and second and second.type == VALUE:
            yield Found(subject, f"{predicate.removesuffix(' by')} to", second)
        return
    if first.type == LINE_ITEM and subject.type != LINE_ITEM and len(words) > 2:
        return
    yield from (Found(subject, predicate, name) for name in _listed(clause, at))
    if second and link in PREPOSITIONS and clause.is_head(following):
        if link == "of" and is_an_office(first.text) and second.type != VALUE:
            yield Found(subject, f"{predicate} {first.text} of", second)
        elif link in ("for", "from", "to") and is_past(words[-1]) and first.type != LINE_ITEM:
            yield Found(subject, f"{predicate} {first.text} {link}", second)


def _listed(clause: Clause, at: int) -> list[Mention]:
    """A, B and C. Without an "and", a comma is as likely to bring in something else."""
    names: list[Mention] = []
    while (name := clause[at].mention) and name.type not in (VALUE, "pronoun"):
        if not clause.is_head(at) or (names and clause.verb_at(at + 1) and clause[at - 1].word):
            break
        if names and is_an_office(name.text) != is_an_office(names[0].text):
            break
        names.append(name)
        if len(names) > 1 and {"and", "or"} & {clause[at - 1].word, clause[at - 2].word}:
            return names
        gap = 1
        while clause[at + gap].word in (",", "and", "or", "the"):
            gap += 1
        if gap == 1:
            break
        at += gap
    return names[:1]


def _starts_anew(clause: Clause, verb: int, at: int) -> bool:
    """Whether a later verb takes over: "is a film | directed by", "opened it | and sold"."""
    if clause[at].word == "and":
        return _is_surely_a_verb(clause, at + 1)
    is_after_noun = not (clause.verb_at(at - 1) or is_adverb(clause[at - 1].word))
    return is_after_noun and _says_what_it_is(clause, verb) and _describes(clause, at)


def _says_what_it_is(clause: Clause, verb: int) -> bool:
    return clause[verb].word in _COPULAS and clause[verb + 1].word in ("a", "an", "the")


def _describes(clause: Clause, at: int) -> bool:
    """A participle that opens a phrase, as in "based in" or "starring Ada Quill"."""
    word, following = clause[at].word, clause[at + 1]
    if not clause[at].text.islower() or not is_participle(word) or word in GRAMMAR - {"based"}:
        return False
    if following.word == "and":
        return _describes(clause, at + 2)
    if word.endswith("ing"):
        return following.word in PREPOSITIONS - {"of"} or bool(following.mention)
    return following.word in PREPOSITIONS


def _is_surely_a_verb(clause: Clause, at: int) -> bool:
    """After "and", a word such as "supplies" or "related" may well be a noun or an adjective."""
    while is_adverb(clause[at].word):
        at += 1
    word, following = clause[at].word, clause[at + 1]
    takes_object = following.word in PREPOSITIONS | DETERMINERS or bool(following.mention)
    is_auxiliary = word in _COPULAS | {"has", "have", "had"}
    return is_auxiliary or (is_finite(word) and takes_object and following.word != "of")


def _opens_an_office(clause: Clause, at: int) -> bool:
    office = clause[at + (clause[at].word in DETERMINERS)].mention
    return office is not None and office.text.lower().split()[-1] in listed("offices")
