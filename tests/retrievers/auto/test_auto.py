import pytest

from tests.support.reports import annual_report, write
from tieout.domain.errors import InputError
from tieout.retrievers.auto.chunk_traits import traits_of


def places(corpus, question, k=5, **filters):
    return [(hit.document, hit.page) for hit in corpus.search(question, k=k, **filters)]


def test_each_statement_that_a_ratio_needs_gets_a_hit(demo):
    found = places(demo, "Is Halden capital-intensive as of FY23? Answer briefly.", k=3)
    assert set(found) == {("halden-robotics-2023.pdf", page) for page in (5, 6, 7)}


def test_a_synonym_finds_the_row_in_a_later_reports_comparatives(demo):
    [hit] = demo.search("halden's capex in FY20, in USD millions", k=1)
    assert hit.document == "halden-robotics-2022.pdf"
    assert "Purchases of property" in hit.text


def test_companies_and_periods_share_the_hits(demo):
    compared = places(demo, "Compare the inventories of Halden and Marlowe in 2023", k=4)
    assert [name for name, _ in compared] == [
        "halden-robotics-2023.pdf",
        "marlowe-foods-2023.md",
    ] * 2
    trend = demo.search("How has Marlowe's revenue changed over time?", k=3)
    assert [hit.document for hit in trend] == [f"marlowe-foods-{y}.md" for y in (2024, 2023, 2022)]
    assert all("revenue" in hit.text.lower() for hit in trend)


def test_each_report_in_a_trend_gives_a_table_and_a_paragraph(demo):
    hits = demo.search("How has Halden's revenue changed over time?", k=6)
    assert len({(hit.document, " | " in hit.text) for hit in hits}) == 6


def test_why_gets_the_paragraph_and_its_table(demo):
    hits = demo.search("Why did Marlowe's gross margin narrow in 2023?", k=4)
    assert "Gross margin therefore narrowed" in hits[0].text
    assert any("Gross profit |" in hit.text for hit in hits)


def test_a_long_second_clause_does_not_drown_the_first(demo):
    question = (
        "What were Halden's inventories in 2023, and what might that say about the risks of "
        "depending on a sole supplier of precision gears?"
    )
    first, second = demo.search(question, k=2)
    assert "Inventories |" in first.text and "supplier" in second.text


def test_the_scope_holds_whatever_the_question_names(demo):
    found = places(demo, "Halden's revenue in 2024", k=30, company="Marlowe", period="2022")
    assert {name for name, _ in found} == {"marlowe-foods-2022.md"}


def test_every_chunk_can_be_had_once_with_falling_scores(demo):
    hits = demo.search("Halden's and Marlowe's revenue over time", k=10_000)
    assert len({hit.id for hit in hits}) == len(hits) == demo.status().counts["chunks"]
    assert all(a.score > b.score for a, b in zip(hits, hits.hits[1:], strict=False))


@pytest.mark.parametrize(
    "question",
    [
        "Halden",
        "Halden's 2023 10-K",
        'Halden "revenue\\ AND (text:* OR^2 ~ 2023',
        "Halden's revenue on February 31, 2023 or 0000-00-00",
        "Halden 収益 " + "revenue, if not 2023 and " * 2000,
    ],
    ids=range(5),
)
def test_odd_questions_get_hits(demo, question):
    assert demo.search(question, k=3)[0].document.startswith("halden")


def test_it_needs_no_build_and_no_right_profile(corpus, tmp_path):
    listed = "## Shares\n\nOur stock trades on the Nasdaq under the symbol “ZQX”."
    flood = "## Events\n\nA flood closed the Tarn mill for nine weeks, and ruined its pulp."
    write(tmp_path, "a.md", annual_report(year=2022, extra=listed))
    write(tmp_path, "b.md", annual_report(year=2023))
    write(tmp_path, "c.md", annual_report("Wren Ink Inc.", extra=flood))
    corpus.ingest(tmp_path)
    result = corpus.search("What was ZQX's COGS in FY23?", k=1)
    assert (result[0].document, result.warnings) == ("b.md", ())
    assert "Cost of sales |" in result[0].text
    # As if c.md were Quill's, with its company misread.
    hits = corpus.search("Which Quill mill was closed by a flood in 2023?", k=2)
    assert any("Tarn mill" in hit.text for hit in hits)
    assert "only the text" in corpus.search("Is it very late?").warnings[0]
    corpus.remove("b.md")
    assert places(corpus, "What was ZQX's COGS in FY23?", k=1) == [("a.md", 1)]


def test_the_users_glossary_counts_from_the_next_search(demo, demo_home):
    question, file = "What was Halden's zorp in 2023?", demo_home / "glossary.toml"
    try:
        for entry, page in (("goodwill", 6), ("capex", 7)):
            file.write_text(f'[needs]\nzorp = ["{entry}"]')
            assert places(demo, question, k=1) == [("halden-robotics-2023.pdf", page)]
        file.write_text("[needs")
        with pytest.raises(InputError, match=r"glossary\.toml is not valid TOML"):
            demo.search(question)
    finally:
        file.unlink()


@pytest.mark.parametrize(
    ("body", "is_wasted"),
    [
        ("(In millions)", True),
        ("The following table shows our net sales by region for each of the last years.", True),
        ("Item 1. Business 4\nItem 2. Properties 12\nItem 3. Legal Proceedings 13", True),
        ("Exit charge: 1.5%", False),
        ("We closed the mill.", False),
    ],
)
def test_scraps_and_contents_are_known(body, is_wasted):
    traits = traits_of(f"Quill 2023 · Sales\n{body}", False)
    assert (traits.is_scrap or traits.is_contents) == is_wasted
