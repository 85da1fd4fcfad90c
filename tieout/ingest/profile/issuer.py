"""Whose document this is. Each kind of evidence speaks for a name, and a clear winner is taken."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tieout.ingest.profile.legal_names import (
    PROPER,
    Mention,
    has_legal_form,
    is_go_between,
    is_name,
    key_of,
    mentions_in,
)
from tieout.ingest.profile.titles import fund_in_title, names_in_titles
from tieout.ingest.profile.wording import Wording, lines_of
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid
from tieout.text.names import located_words

Key = tuple[str, ...]


class Rule(NamedTuple):
    """What stands before a name and after it. `is_proof` if the document says so in terms."""

    name: str
    weight: int
    before: str = ""
    after: str = ""
    is_proof: bool = False


_SELF = r"(?:company|group|corporation|bank|fund|trust|registrant|issuer|partnership|we)"
_ASIDES = r"(?: ?\([^()\n]{1,60}\))?"
_AND_ITS_GROUP = (
    r"(?:,? (?:and|together with) (?:its )?[\w -]{0,30}(?:subsidiar\w+|entities),?"
    r"|, an? [\w ]{1,30},?)?"
)
_EXCHANGE = r"(?:NYSE|NASDAQ|Nasdaq|LSE|AIM|TSX|ASX|NZX|SGX|HKEX|SEHK|JSE|SIX|OTC|CSE|[BN]SE|TSE)"
_STATEMENT = (
    r"(?:(?:condensed|consolidated|interim|unaudited|group|standalone) )*(?:balance sheets?"
    r"|(?:income |financial )?statements?\b|profit and loss|notes to|bilanz)"
)
_LABEL = re.compile(
    r"(?:^|\n|\| )(?:[\"“](?:the )?company[\"”]|(?:company|entity|registrant|issuer)(?: name)?"
    r"|name of (?:the )?(?:listed )?(?:company|entity|issuer))(?: ?:\s| \| | means )$",
    re.I,
)
_RULES = (
    # Independent auditor's report to the members of Acme plc
    Rule(
        "addressed",
        8,
        r"\bto the (?:members|(?:share|stock|unit) ?holders?|board of (?:directors|trustees)"
        r"|general meeting)(?: and (?:the )?[\w ]{5,25})?(?: of|:)?\s+$|\ban die $",
        is_proof=True,
    ),
    # Acme Limited (“Acme” or the “Company”)
    Rule(
        "defined",
        7,
        after=rf"{_ASIDES}{_AND_ITS_GROUP} ?\((?:[^()\n]{{0,70}}[\"“‘']|the |collectively,? the )"
        rf"(?:the )?(?:parent )?{_SELF}[,.]?[\"”’')]",
        is_proof=True,
    ),
    # Name of the company: Acme Limited
    Rule("labelled", 7, _LABEL.pattern),
    # We have audited the financial statements of Acme plc
    Rule(
        "audited",
        4,
        r"\b(?:(?:accompanying|consolidated|audited the|these|annual) [\w ]{0,30}"
        r"(?:statements|sheets|report|results) of|(?:jahres|konzern)abschluss der) $",
    ),
    # Acme Corp. today announced
    Rule(
        "announcing",
        6,
        after=rf"{_ASIDES}{_ASIDES}(?:,[^.\n]{{1,120}},)? (?:today (?:announce|report|release)"
        r"|(?:announced|reported) today|(?:reports|announces) [^.\n]{0,60}(?:results|earnings))",
    ),
    Rule("signed", 4, r"(?:^|\n|\| )for (?:and on behalf of )?$", r"\s*(?:$|\n|\|)"),
    Rule("above a statement", 4, r"(?:^|\n)$", rf"(?: and [\w ]{{5,25}})?\s{_STATEMENT}"),
    Rule("about", 3, r"(?:^|\n)about $", r":?(?:$|\n)"),
    Rule("copyright", 3, r"(?:©|copyright)[ \d,–-]*$"),
    # The ultimate parent company is Acme Holdings plc
    Rule(
        "its parent",
        -5,
        r"\b(?:(?:ultimate|immediate) (?:parent|holding|controlling)[\w ]{0,40} is"
        r"|(?:company|bank|which) is an? [\w -]{0,30}subsidiary of),? $",
    ),
    Rule("its manager", -5, r"\b(?:managed by|(?:manager|advis[eo]r)(?: is|,|:| \|)?)\s+$"),
    Rule("named as manager", -5, after=r" \((?:[^()\n]{0,30}[\"“]|the )(?:\w+ )?(?:manager|advis)"),
    Rule("its subsidiary", -3, r"\b(?:its|our|owned) subsidiary,? $"),
    Rule(
        "dealt in",
        -4,
        r"\b(?:acquired|(?:acquisition|purchase|sale|disposal) of|(?:investment|interest|stake) in"
        r"|(?:agreement|merger|venture) with) (?:[\w ,%-]{0,40}(?:of|in|from|,) )?$",
    ),
)
_PATTERNS = [(rule, re.compile(rule.before, re.I), re.compile(rule.after, re.I)) for rule in _RULES]
_REGISTRANT = re.compile(r"\(?exact name of (?:the )?registrant", re.I)
_LISTED = re.compile(rf"(?<![\w.’'&+!-])({PROPER}(?:, Inc\.?| plc)?){_ASIDES} ?[(\[]{_EXCHANGE}\b")
_NAMED_BY_AUDITOR = re.compile(
    rf"(?i:to the (?:members|(?:share|unit) ?holders)(?: and [\w ]{{5,25}})? of)"
    rf" ({PROPER})\s*(?:$|\n)"
)
_INSTITUTION = re.compile(
    r"\b(?:(?:[A-Z][\w’'-]+ ){1,3}(?:Bank|Credit Union|Building Society)"
    r"|\b(?:[A-Z][a-z]+Bank|Bank[A-Z][a-z]+))"
    r"(?= (?:\w+ )?(?:account|customer|branch|ATM|card))"
)
_SALUTATION = re.compile(r"dear (?:sirs?|madam)|sehr geehrte|ladies and gentlemen", re.I)

_COVER_LINES = 6
_LONGEST_COVER_LINE = 100
_LONGEST_ROLE = 110
_MENTIONS_OF_PROOF = 3
_WEIGHT_OF_COVER = 6
_WEIGHT_OF_USE = 5
_ENOUGH = 3
_CLEAR_LEAD = 1.2


def issuer_of(wording: Wording, file_name: str, kind: str | None) -> str | None:
    """None where no name stands out, as in a table of several companies."""
    if stated := _registrant(wording.lines[:120], kind) or fund_in_title(wording, kind):
        return stated
    votes = _Votes()
    mentions = list(_mentions(wording))
    for mention in mentions:
        votes.spellings[key_of(mention.name)][mention.name] += 1
    for mention in mentions:
        for rule in _rules_met(mention, wording.text):
            votes.add(mention.name, rule.name, rule.weight, rule.is_proof)
    for text in wording.near(["to the (?:members|shareholders|unitholders)"], 0, 160):
        for name in _NAMED_BY_AUDITOR.findall(text):
            if is_name(name) and len(name.split()) > 1:
                votes.add(name, "addressed", 8, is_proof=True)
    if listed := _LISTED.search("\n".join(wording.opening)):
        name = next((m.name for m in mentions_in(listed[1])), listed[1])
        votes.add(name, "listed", _WEIGHT_OF_COVER)
    for name, weight in _on_cover(wording):
        votes.add(name, "cover", weight)
    for title, weight in names_in_titles(wording):
        votes.add(name := votes.in_full(title), "title", weight)
        votes.spellings[key_of(name)][name] += _uses(title, wording.text)
    _weigh_use(votes, wording)
    if not votes.scores:
        _weigh_products(votes, wording)
    filed = tuple(word for word, _ in located_words(file_name))
    for key in [key for key in votes.spellings if key[0] in filed and len(key[0]) > 2]:
        votes.add(votes.name(key), "file's name", _ENOUGH if key[0] == filed[0] else 1)
    return votes.winner(_heads_of_tables(wording))


class _Votes:
    """Each kind of evidence counts once for a name."""

    def __init__(self) -> None:
        self.spellings: dict[Key, Counter[str]] = defaultdict(Counter)
        self.scores: dict[Key, dict[str, float]] = defaultdict(dict)
        self._proven: set[Key] = set()
        self._forms: dict[str, float] = defaultdict(float)

    def add(self, name: str, evidence: str, weight: float, is_proof: bool = False) -> None:
        if key := key_of(name):
            self.spellings[key][name] += 0
            if evidence not in self.scores[key]:
                self.scores[key][evidence] = weight
                self._forms[_letters(name)] += weight
            if is_proof:
                self._proven.add(key)

    def score(self, key: Key) -> float:
        """An exchange or an auditor is the issuer only of a document that is plainly its own."""
        own = self.scores.get(key, {})
        is_plain = key in self._proven or "announcing" in own or own.get("cover", 0) >= 6
        return sum(own.values()) if is_plain or not is_go_between(self.name(key)) else 0

    def name(self, key: Key) -> str:
        """As first written in the form that most speaks for: "Acme AG" and not "Acme Ltd"."""
        spellings = self.spellings[key]
        return max(spellings, key=lambda s: (has_legal_form(s), self._forms[_letters(s)]))

    def in_full(self, short: str) -> str:
        """The best name that starts with a short one."""
        start = key_of(short)
        keys = [key for key in self.spellings if key[: len(start)] == start]
        best = max(
            keys, key=lambda key: (self.score(key), self.spellings[key].total()), default=None
        )
        return self.name(best) if best else short

    def winner(self, heads: Counter[Key]) -> str | None:
        """`heads` counts the tables that each name stands over, as in a workbook of peers."""
        ranked = sorted(self.scores, key=self.score, reverse=True)
        if not ranked or self.score(best := ranked[0]) < _ENOUGH:
            return None
        rivals = [key for key in ranked[1:] if key[0] != best[0]]
        if rivals and self.score(rivals[0]) * _CLEAR_LEAD > self.score(best):
            return None
        others = sum(count for key, count in heads.items() if key[0] != best[0])
        return None if best not in self._proven and others >= heads[best] > 0 else self.name(best)


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name.lower()).replace("limited", "ltd").replace("oration", "")


def _registrant(lines: Sequence[str], kind: str | None) -> str | None:
    """The name above an SEC form's caption for it, or the first on the form's cover."""
    for before, text in zip(["", *lines], lines, strict=False):
        if found := _REGISTRANT.search(text):
            name = text[: found.start()].strip() or before
            if 0 < len(name) < 80 and not re.search(r"\d{3}|commission", name, re.I):
                return name
    alone = (m.name for line in lines[:30] for m in mentions_in(line) if m.name == line)
    is_form = kind is not None and kind[0].isdigit()
    return next((name for name in alone if is_form and not is_go_between(name)), None)


def _mentions(wording: Wording) -> Iterator[Mention]:
    """A table that lists several companies speaks for none of them."""
    found = list(mentions_in(wording.text))
    at = 0
    for block, end in zip(wording.blocks, wording.ends, strict=True):
        first = at
        while at < len(found) and found[at].start < end:
            at += 1
        own = found[first:at]
        if isinstance(block, Grid) and len({key_of(mention.name) for mention in own}) > 1:
            own = [mention for mention in own if _is_labelled(mention, wording.text)]
        yield from own


def _is_labelled(mention: Mention, text: str) -> bool:
    """Whether a row of particulars gives it as the company, as a column's head does not."""
    return bool(_LABEL.search(text[max(0, mention.start - _LONGEST_ROLE) : mention.start]))


def _rules_met(mention: Mention, text: str) -> Iterator[Rule]:
    before = text[max(0, mention.start - _LONGEST_ROLE) : mention.start]
    after = text[mention.end : mention.end + 2 * _LONGEST_ROLE]
    return (rule for rule, left, right in _PATTERNS if right.match(after) and left.search(before))


def _on_cover(wording: Wording) -> Iterator[tuple[str, int]]:
    """The legal names in the first short lines. Those that a letter is sent to are left out."""
    is_letter = any(map(_SALUTATION.match, wording.opening[:20]))
    blocks = wording.blocks[:_COVER_LINES]
    lines = [line for block in blocks for line in _cover_lines(block)][:_COVER_LINES]
    weight = _WEIGHT_OF_COVER
    for at, line in enumerate(lines):
        if _SALUTATION.match(line):
            break
        names = [mention.name for mention in mentions_in(line) if _is_displayed(mention, line)]
        if is_letter:
            names = [name for name in names if at == 0 and not is_go_between(name)]
        for name in names:
            is_doubtful = is_go_between(name) and (at > 0 or name != line)
            yield name, _ENOUGH if is_doubtful else weight
        if not all(map(is_go_between, names)):
            weight = _ENOUGH


def _is_displayed(mention: Mention, line: str) -> bool:
    """Whether a name opens its line or is in a title, and is not in the midst of a sentence."""
    is_sentence = line.endswith(".") and not line[: mention.start].endswith((": ", "– ", "- "))
    return mention.start == 0 or (len(line) < _LONGEST_COVER_LINE and not is_sentence)


def _cover_lines(block: RawBlock) -> list[str]:
    lines = lines_of(block)
    names = {key_of(mention.name) for mention in mentions_in("\n".join(lines))}
    return [] if isinstance(block, Grid) and len(names) > 1 else lines


def _weigh_use(votes: _Votes, wording: Wording) -> None:
    """A report names its own company most, in full and by the first word of its name."""
    counts = {key: names.total() for key, names in votes.spellings.items()}
    often = sorted(counts, key=counts.__getitem__, reverse=True)[:12]
    often = [key for key in often if not is_go_between(votes.name(key))]
    most = max((counts[key] for key in often), default=0)
    for key in often:
        if counts[key] >= _MENTIONS_OF_PROOF:
            votes.add(votes.name(key), "often named", _WEIGHT_OF_USE * counts[key] / most)
        if wording.lowered.count(f"{key[0]}’s ") + wording.lowered.count(f"{key[0]}'s ") > 2:
            votes.add(votes.name(key), "often the subject", 2)
    # A brief text that opens with one company, and has no other that it calls "we", is about it.
    lead = "\n".join(wording.opening[:3])
    is_of_another = re.search(r"\b(?:we|our|the (?:company|group))\b", wording.lowered)
    only = votes.name(often[0]) if len(counts) == 1 and often else ""
    if has_legal_form(only) and only in lead and not is_of_another:
        votes.add(only, "the only one", _ENOUGH)


def _uses(title: str, text: str) -> int:
    """How often a name from a title is the subject, in full or by its initials."""
    initials = "".join(word[0] for word in title.split() if word[0].isupper())
    forms = [title, initials] if len(initials) > 2 else [title]
    return sum(len(re.findall(rf"{re.escape(form)}(?:['’]s)? [a-z]", text)) for form in forms)


def _weigh_products(votes: _Votes, wording: Wording) -> None:
    """A schedule of fees may name its bank only in passing: "another Acme Bank account"."""
    passages = wording.near(["bank", "credit union", "building society"], 40, 50)
    for name in (name for text in passages for name in _INSTITUTION.findall(text)):
        if not re.match(r"(?i)(?:the|your|other|another|foreign|non|any|an?|to|central)\b", name):
            votes.add(name, "its products", _ENOUGH)


def _heads_of_tables(wording: Wording) -> Counter[Key]:
    heads: Counter[Key] = Counter()
    above: list[str] = []
    for block in wording.blocks:
        if isinstance(block, Grid):
            heads.update(set(_lone_names(above[-3:])))
            above = []
        else:
            above.append(block.text)
    return heads


def _lone_names(lines: Iterable[str]) -> Iterator[Key]:
    short = (line for line in lines if len(line) < _LONGEST_COVER_LINE)
    names = (m.name for line in short for m in mentions_in(line) if m.name == line)
    return (key_of(name) for name in names if not is_go_between(name))
