"""Ties out a memo. A figure is looked for by its item, company and period, not by its digits."""

import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from tieout.answer.formulas.tree import period_name
from tieout.answer.inquiry import Inquiry
from tieout.answer.learned import reader as learned
from tieout.answer.lines.subject import is_of_company
from tieout.answer.memo import from_cells, from_prose, from_row
from tieout.answer.memo.assertion import Assertion
from tieout.answer.memo.drafts import drafts_of
from tieout.answer.memo.judging import Finding, judged, of_its_length, of_its_time
from tieout.answer.memo.memo import Memo
from tieout.answer.memo.sentence import Setting
from tieout.answer.plan import NoEvidenceError, doubted
from tieout.answer.qualifiers import unasked
from tieout.answer.verifier import verify
from tieout.answer.visibility import cites_unprinted
from tieout.domain.answer import Citation
from tieout.domain.check import CheckedFigure, CheckReport
from tieout.domain.inventory import StoredDocument
from tieout.text.figures import figures_in
from tieout.text.periods import without_periods

_TIED = ("supported", "derived")
_NET_RESULT = re.compile(r"net (?:income|earnings|loss|profit)", re.I)
_IN_WORDS = re.compile(
    r"\b(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|[a-z]{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|half a)[\s-]+)+"
    r"(?:per ?cent|[mb]illion|thousand)\b|\ba [mb]illion\b",
    re.I,
)
_WITH_SEPARATORS = re.compile(r"[$€£]\d*[.,][\d.,]*\d")
_ONLY_ITSELF = "No document in scope is anything but the memo itself, which is no evidence"
_NO_LATEST = "The sentence names no period, and the report prints no such figure for its own"
_HIDDEN_TEXT = "its hidden text was not checked"
_SURE_OF_A_LABEL = 0.7
_YEARS_COMPARED = 2


def check(memo: Memo, scope: Inquiry) -> CheckReport:
    known, text = tuple(scope.known_companies), memo.text
    drafts = drafts_of(memo, scope.store, scope.documents)
    scope = scope.narrowed(scope.question, [d for d in scope.documents if d not in drafts])
    assertions = memo.assertions(Setting(known, None, scope.default_period))
    findings = [of_its_time(a, of_its_length(a, _sought(a, scope))) for a in assertions]
    claims = iter(verify(scope.store, [f.expectation.plan for f in findings if f.expectation]))
    figures = []
    for assertion, (status, expectation, reason) in zip(assertions, findings, strict=True):
        claim = next(claims) if expectation else None
        words = " ".join([assertion.sentence, *assertion.items, assertion.company or ""])
        claim = claim and doubted(claim, unasked(words, claim, scope.documents))
        if claim and claim.status != "verified":
            status, reason = "not_found", f"Its source is not verified: {claim.reason}"
        start, end = assertion.start, assertion.end
        figures.append(
            CheckedFigure(text[start:end], start, end, assertion.sentence, status, claim, reason)
        )
    figures = sorted([*figures, *_unread(memo, figures)], key=lambda figure: figure.start)
    cited = {source.document for figure in figures for source in figure.citations}
    return CheckReport(
        f"run:{uuid.uuid4().hex}",
        memo.document.name,
        memo.sha256,
        datetime.now(UTC).isoformat(timespec="seconds"),
        text,
        tuple(figures),
        {document.name: document.sha256 for document in scope.documents if document.name in cited},
        tuple(_warnings(memo, drafts)),
    )


def _warnings(memo: Memo, drafts: Sequence[StoredDocument]) -> Iterator[str]:
    yield from memo.document.warnings
    if memo.blocks != memo.document.blocks:
        yield _HIDDEN_TEXT
    for draft in drafts:
        yield f"{draft.name} was set aside, since it is this memo or a version of it"


def _sought(assertion: Assertion, scope: Inquiry) -> Finding:
    """In what is shown. A figure that is only hidden is cited, for the verifier to say so."""
    if not scope.documents:
        return Finding("not_found", None, _ONLY_ITSELF)
    finding = _finding(assertion, scope)
    if finding.status == "contradicted" and not assertion.period and _is_outdated(finding, scope):
        finding = Finding("not_found", None, _NO_LATEST)
    if finding.status == "not_found" and scope.visibility.has_withheld:
        unseen = _finding(assertion, scope.with_unprinted())
        if unseen.expectation and cites_unprinted(unseen.expectation.plan.claim):
            return unseen
    return finding


def _is_outdated(finding: Finding, scope: Inquiry) -> bool:
    """Whether its row ends before its report's year, as it does where that cell is covered."""
    cited = finding.expectation.plan.claim.citations if finding.expectation else ()
    periods = {document.name: document.profile.period for document in scope.documents}
    behind = [
        cell.period.fiscal_year < own.fiscal_year
        for cell in cited
        if isinstance(cell, Citation) and cell.period
        if (own := periods.get(cell.document)) and not own.is_interim
    ]
    return bool(behind) and all(behind)


def _finding(assertion: Assertion, scope: Inquiry) -> Finding:
    documents = [d for d in scope.documents if is_of_company(assertion.company, d)]
    if not documents:
        return Finding("not_found", None, f"No document in scope is about {assertion.company}")
    errors: list[NoEvidenceError] = []
    # If the "loss" was a profit, that row is the one to show.
    profits = [re.sub(r"\bloss\b", "profit", item) for item in assertion.items[-1:]]
    tabled = _tabled(assertion, list(dict.fromkeys([*assertion.items, *profits])), scope, errors)
    if tabled.status == "contradicted" and _NET_RESULT.fullmatch(assertion.items[-1]):
        # People say "net income" for the shareholders' part of it too.
        theirs = _tabled(
            assertion, [f"{assertion.items[-1]} attributable to shareholders"], scope, []
        )
        tabled = theirs if theirs.status in _TIED else tabled
    if tabled.status in _TIED:
        return tabled
    near = [document for document in documents if _may_state(document, assertion)]
    inquiry = scope.narrowed(_query(assertion), near or documents)
    is_anyones = (
        assertion.company is None
        and any(e.is_final for e in errors)
        and len(scope.known_companies) > 1
    )
    stated = judged(
        assertion, [] if is_anyones else list(from_prose.expectations(assertion, inquiry))
    )
    # A report works out its percentages before it rounds, so they may differ a little from ours.
    best = tabled.expectation
    is_overruled = best and (tabled.reason or (not best.doubt and best.misses_by(assertion) > 1))
    if stated.status == "supported" and not is_overruled:
        return stated
    if tabled.status == "not_found" and not any(error.is_final for error in errors):
        repeated = list(from_row.expectations(assertion, inquiry))
        found = (
            judged(assertion, repeated) if repeated else _under_another_label(assertion, inquiry)
        )
        tabled = found or tabled
    return stated if tabled.status == "not_found" and stated.status == "contradicted" else tabled


def _unread(memo: Memo, read: Sequence[CheckedFigure]) -> Iterator[CheckedFigure]:
    """They cannot be read, but a memo that has one must not pass as tied."""
    text, mark = memo.text, memo.document.decimal_mark or "."
    in_words = "A figure in words is not checked; write it in digits"
    reasons = dict.fromkeys(_IN_WORDS.finditer(text), in_words)
    for found in _WITH_SEPARATORS.finditer(text):
        touching = (f for f in read if f.start < found.end() and found.start() < f.end)
        if not figures_in(found[0], mark) and not any(touching):
            reasons[found] = "It cannot be read as a number; check its points and commas"
    shown = re.sub(r"\W", "", memo.as_read)
    for found, reason in reasons.items():
        if re.sub(r"\W", "", found[0]) not in shown:
            continue
        line = text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
        yield CheckedFigure(found[0], *found.span(), line, "not_found", None, reason)


def _query(assertion: Assertion) -> str:
    about = assertion.items[-1] if assertion.items else assertion.sentence
    return f"{about} {abs(assertion.figure.value):,f}"


def _may_state(document: StoredDocument, assertion: Assertion) -> bool:
    own, asked = document.profile.period, assertion.period
    return not (own and asked) or -1 <= own.fiscal_year - asked.years[0] <= _YEARS_COMPARED


def _tabled(
    assertion: Assertion,
    items: Sequence[str],
    scope: Inquiry,
    errors: list[NoEvidenceError],
) -> Finding:
    """By the fullest reading of the item that the tables have."""
    for item in items:
        try:
            return judged(assertion, from_cells.expectations(assertion, item, scope))
        except NoEvidenceError as error:
            errors.append(error)
    reason = str(errors[-1]) if errors else "The sentence does not say what it is a figure of"
    return Finding("not_found", None, reason)


def _under_another_label(assertion: Assertion, inquiry: Inquiry) -> Finding | None:
    """The learned reader picks the row for words that are not quite its label."""
    if not assertion.items:
        return None
    period = assertion.movement.later if assertion.movement else assertion.period
    question = f"What was {assertion.items[-1]}{f' in {period_name(period)}' if period else ''}?"
    with suppress(NoEvidenceError):
        reading = learned.read(inquiry.narrowed(question, inquiry.documents))
        (cell, *others), confidence = reading.plans[0].claim.citations, reading.confidence or 0
        if isinstance(cell, Citation) and not (others or reading.is_in_doubt):
            label = without_periods(" ".join([*cell.row_path, *cell.column_path]))
            found = _tabled(assertion, [label], inquiry, [])
            least = _SURE_OF_A_LABEL if found.status == "contradicted" else _SURE_OF_A_LABEL / 2
            if found.status != "not_found" and confidence >= least:
                taken = f"“{cell.row_label}” was taken for “{assertion.items[-1]}”"
                return found._replace(reason=found.reason or taken)
    return None
