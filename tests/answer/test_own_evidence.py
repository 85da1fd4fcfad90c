from email.message import EmailMessage

import docx
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph

import tieout
from tests.support.reports import annual_report, table, typeset, write
from tieout.answer.memo.drafts import text_of
from tieout.answer.memo.resemblance import is_a_version
from tieout.domain.upload import Upload

TITLE = "Quill Paper Inc. at the end of 2023"
PARAGRAPHS = [
    "Quill Paper had a backlog of $9,999 million in 2023. Most of it is for packaging grades.",
    "Quill Paper had revenue of $1,200 million in 2023. The mills ran near their capacity.",
    "Pulp prices eased in the autumn, and we expect the benefit to show by the spring.",
    "The lenders have agreed to a longer term. Quill Paper had liquidity of $310 million in 2023.",
    "A strike at the northern mill is the main risk. Talks with the union resume in March.",
    "We recommend that the committee renews the facility on the present conditions.",
]
ROWS = [
    ["$ in millions", "2023", "2022"],
    ["Order intake", "4,100", "3,900"],
    ["Rebates", "71", "64"],
]
NEW = [
    "Management has changed twice since the last review, and the new team is untested.",
    "Energy is hedged for eighteen months, after which the group pays the market price.",
    "Two rivals have announced closures, which should tighten supply across the region.",
]


def markdown(paragraphs=PARAGRAPHS, title=TITLE, rows=ROWS):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    grid = "\n".join([*lines[:1], "|-|-|-|", *lines[1:]]) if rows else ""
    return "\n\n".join([f"# {title}" if title else "", *paragraphs, grid])


def changed(text):
    for old, new in [("9,999", "8,750"), ("1,200", "1,250"), ("310", "290"), ("4,100", "4,400")]:
        text = text.replace(old, new)
    return text


def read(text, name="text.md"):
    return text_of(tieout.parse(Upload(name, text.encode())))


DRAFTS = {
    "the same": markdown(),
    "other figures": changed(markdown()),
    "moved": markdown(PARAGRAPHS[::-1], "Renewal of the facility"),
    "longer": markdown([*NEW, *PARAGRAPHS, *NEW[::-1]], None),
    "shorter": markdown(PARAGRAPHS[:2], rows=[]),
    "only a section": markdown(PARAGRAPHS[:3], None, []),
    "half rewritten": changed(markdown([*PARAGRAPHS[::2], *NEW], "Second thoughts", [])),
    "one paragraph left": markdown([PARAGRAPHS[0], *NEW], rows=[]),
    "pasted as one line": " ".join([TITLE, *PARAGRAPHS]),
}


@pytest.mark.parametrize("edit", DRAFTS)
def test_drafts_are_versions_of_each_other(edit):
    first, second = read(markdown()), read(DRAFTS[edit])
    assert is_a_version(first, second)
    assert is_a_version(second, first)


def test_a_memo_that_mentions_a_report_is_still_a_memo():
    opening = "We have read the annual report."
    first = read(markdown([opening, *PARAGRAPHS[:2]], None, []))
    assert first.profile.type == "annual report"
    assert is_a_version(first, read(changed(markdown([*PARAGRAPHS[:2], NEW[0]], None, []))))


def test_a_reworded_memo_is_known_by_its_title_or_its_figures():
    first = read(markdown(PARAGRAPHS[:2], "Credit memo", []))
    words = ["Orders on hand stood at $9,999 million, against sales of $1,200 million."]
    assert is_a_version(first, read(markdown(words, "Quill: draft for the committee", [])))
    assert is_a_version(first, read(markdown(words, None, [])))
    assert not is_a_version(first, read("Orders on hand stood at $8,000 million."))


NOTE = " ".join([*PARAGRAPHS[:2], PARAGRAPHS[3]])
SENTENCE = "Quill Paper had a backlog of $9,999 million in 2023."
SHORT = "Quill spent heavily. Sponsorship was $88 million in 2023. Royalties were $19 million."
REWORDED = (
    "Quill spent a lot. In 2023, sponsorship came to $88 million. Royalties reached $19 million."
)
FACTS = [*PARAGRAPHS[:5], *NEW]
SOURCES = {
    "a report": annual_report(extra=markdown(FACTS, None)),
    "statements": markdown([*FACTS, "## Consolidated statement of income"], "Quill Paper Inc."),
    "a fact sheet": markdown(FACTS, "Quill fact sheet"),
    "a fee schedule": markdown([*FACTS, "We recommend that you keep it."], "Fee schedule"),
    "an excerpt": markdown(FACTS, None),
}
QUOTATIONS = {
    "a sentence": SENTENCE,
    "a paragraph": PARAGRAPHS[0],
    "a paragraph amid others": markdown(
        ["Orders look firm.", PARAGRAPHS[3], "So be it."], None, []
    ),
    "a table": markdown([], None),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_quotation_leaves_its_source_a_source(source):
    stored = read(SOURCES[source])
    assert not [kind for kind, text in QUOTATIONS.items() if is_a_version(stored, read(text))]


@pytest.mark.parametrize(
    ("text", "name"), [(markdown(), "text.md"), (markdown(FACTS), "quill_memo_v2.md")], ids=range(2)
)
def test_nothing_is_quoted_from_a_memo(text, name):
    stored = read(text, name)
    assert not [kind for kind, text in QUOTATIONS.items() if not is_a_version(stored, read(text))]


@pytest.mark.parametrize("rows", [[], ROWS])
def test_notes_that_hold_the_memo_are_no_source_but_lend_a_sentence(rows):
    notes = read(markdown([*NEW, NOTE, *NEW[::-1], PARAGRAPHS[4]], "Coverage", rows))
    assert is_a_version(notes, read(NOTE))
    assert not is_a_version(notes, read(SENTENCE))


@pytest.mark.parametrize("title", ["Quill Paper Inc. Annual Report 2023", "Quill Paper Inc."])
def test_sentences_that_are_worded_alike_are_no_draft(title):
    names = "Pulp Board Tissue Label Carton Sack Liner Foil Card Wrap".split()
    lines = [f"{n} revenue was ${500 + at} million in 2023." for at, n in enumerate(names)]
    assert not is_a_version(read(markdown(lines, title, [])), read(" ".join(lines[2:4])))


def test_a_spreadsheet_is_a_source_of_a_memo_that_pastes_all_of_it():
    sheet = read("\n".join(";".join(row) for row in ROWS), "orders.csv")
    assert not is_a_version(sheet, read(markdown(NEW[:1])))
    assert is_a_version(sheet, read(markdown([], None)))


def test_a_mail_and_a_reworded_draft_are_set_aside(corpus, tmp_path):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Before the annual report", "jo@example.com"
    mail.set_content("\n\n".join(["Hi Sam,", *NEW, NOTE, *NEW[::-1], PARAGRAPHS[2], PARAGRAPHS[4]]))
    (tmp_path / "a.eml").write_bytes(bytes(mail))
    write(tmp_path, "b.md", SHORT)
    corpus.ingest(tmp_path)
    for memo, draft in (NOTE, "a.eml/body.txt"), (REWORDED, "b.md"):
        report = corpus.check(text=memo)
        assert {figure.status for figure in report.figures} == {"not_found"}
        assert [warning.split()[0] for warning in report.warnings] == [draft]


def test_consecutive_filings_are_no_versions_but_two_formats_of_one_are(shared_data):
    names = ["sec10q/docs/2023 Q2 AAPL.pdf", "sec10q/docs/2023 Q3 AAPL.pdf"]
    names += ["documents/markdown/apple-10k.md", "documents/ixbrl/apple-10k.html"]
    second, third, converted, filed = (text_of(tieout.parse(shared_data / n)) for n in names)
    assert not is_a_version(second, third)
    assert is_a_version(converted, filed)


def test_every_format_of_a_memo_is_set_aside_and_named(corpus, tmp_path):
    write(tmp_path, "report.md", annual_report())
    write(tmp_path, "a.md", changed(markdown()))
    cells = "".join(f"<tr><td>{'<td>'.join(row)}" for row in ROWS)
    write(tmp_path, "b.html", f"<h1>{TITLE}</h1><p>{'<p>'.join(PARAGRAPHS)}<table>{cells}</table>")
    style = getSampleStyleSheet()["BodyText"]
    flow = [Paragraph(text, style) for text in [TITLE, *PARAGRAPHS]]
    typeset(tmp_path / "c.pdf", *flow, table(ROWS, [200, 80, 80]))
    word = docx.Document()
    for text in [*NEW, *PARAGRAPHS[:4]]:
        word.add_paragraph(text)
    word.save(tmp_path / "d.docx")
    corpus.ingest(tmp_path)

    for report in corpus.check(text=markdown()), corpus.check(tmp_path / "c.pdf"):
        tied = {f.text: f.status for f in report.figures if f.status != "not_found"}
        assert tied == {"$1,200 million": "supported"}
        assert list(report.sources) == ["report.md"]
        assert [w.split()[0] for w in report.warnings] == ["a.md", "b.html", "c.pdf", "d.docx"]


def test_more_drafts_than_a_search_returns_and_nothing_else(corpus, tmp_path):
    for number in range(14):
        write(tmp_path, f"{number}.md", markdown([PARAGRAPHS[0], f"Version {number}."], rows=[]))
    corpus.ingest(tmp_path)
    report = corpus.check(text=markdown(PARAGRAPHS[:1], rows=[]))
    (figure,) = report.figures
    assert (figure.status, "the memo itself" in figure.reason) == ("not_found", True)
    assert (len(report.warnings), report.sources, report.ties) == (14, {}, False)


def test_a_report_supports_its_quotations_and_the_next_year_s_comparatives(corpus, tmp_path):
    rows = {"Revenue": ("$1,500", "$1,200"), "Cost of sales": ("(800)", "(700)")}
    corpus.ingest(write(tmp_path, "2023.md", annual_report(extra=PARAGRAPHS[0])))

    quoted = corpus.check(text=PARAGRAPHS[0])
    following = corpus.check(text=annual_report(year=2024, rows=rows))

    assert (quoted.ties, quoted.warnings) == (True, ())
    assert [f.text for f in following.figures if f.ties] == ["$1,200", "(700)"]
