"""Neo4j Browser: the favourites, the style, and the links, in headless Chromium too."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.reports import annual_report, write
from tests.support.serving import chromium
from tieout import Experiment, datasets
from tieout.app.demo import MEMO, QUESTIONS, SEARCH
from tieout.graph.browser import kit, links

FAVOURITES = {favourite.name[2:-7]: favourite.text for favourite in kit.favourites()}


@pytest.fixture(scope="module")
def used(demo):
    """As `tieout demo` leaves it."""
    demo.check(MEMO)
    demo.ask(QUESTIONS[0])
    return demo


def query_of(link):
    (query,) = parse_qs(urlsplit(link).query)["arg"]
    assert not {"&", "#"} & set(query)
    return query


@pytest.mark.parametrize("name", FAVOURITES)
def test_each_favourite_has_rows_on_the_demo_and_heeds_its_filter(used, name):
    assert used.cypher(FAVOURITES[name])
    assert not used.cypher(FAVOURITES[name].replace("'' AS wanted", "'nothing' AS wanted"))


def test_the_failed_citations_are_those_beside_the_gold_and_those_gone(corpus, tmp_path):
    for year in (2013, 2023):
        corpus.ingest(write(tmp_path, f"{year}.md", annual_report(year=year)))
    asked = (f"What was revenue in {year}?" for year in (2013, 2023))
    lines = (
        json.dumps({"question": text, "answer": "1", "documents": ["2023.md"]}) for text in asked
    )
    questions = datasets.load(write(tmp_path, "q.jsonl", "\n".join(lines)))
    Experiment(corpus, questions, ["keyword"], bertscore=None).run()

    def faults():
        return {
            r["question"][-5:-1]: r["fault"] for r in corpus.cypher(FAVOURITES["failed_citations"])
        }

    assert faults() == {"2013": "it is not the gold evidence"}
    corpus.remove("2023.md")
    after = corpus.cypher(FAVOURITES["failed_citations"])
    assert "its source is gone" in {row["fault"] for row in after}


def test_every_kind_of_node_has_a_caption_of_what_it_holds(used, cli, tmp_path):
    style, favourites, _ = map(Path, cli("browser", "--export", tmp_path, "--json").data["written"])
    assert len(ZipFile(favourites).namelist()) == len(FAVOURITES) == 9
    captions = dict(re.findall(r"node\.(\w+) .*caption: '(.*)'", style.read_text()))
    kinds = "MATCH (n) UNWIND labels(n) AS label RETURN DISTINCT label, keys(n) AS keys"
    for row in used.cypher(kinds):
        if not row["label"].startswith("Tieout"):
            assert set(re.findall(r"{(\w+)}", captions[row["label"]])) <= set(row["keys"]), row


def test_an_answer_and_a_gnn_hit_link_to_their_own_subgraphs(demo, demo_home, cli):
    answer = demo.ask(QUESTIONS[1])
    demo.ask(QUESTIONS[0])
    drawn = json.dumps(demo.cypher(query_of(answer.browser)))
    assert all(cell.id in drawn for cell in answer.citations) and QUESTIONS[0] not in drawn
    assert (
        cli("browser", answer.id, "--home", demo_home, "--json").data["browser"] == answer.browser
    )
    for hit in demo.search(SEARCH, retriever="gnn", k=3):
        assert hit.id in json.dumps(demo.cypher(query_of(hit.browser)))
    for given, cause in [("answer:0", "has no answer"), ("'}) DELETE", "not an answer's id")]:
        assert cause in cli("browser", given, "--home", demo_home).stderr


@pytest.mark.parametrize(
    ("uri", "address"),
    [
        ("bolt://db.example", "http://db.example:7474/browser/?dbms=bolt://ada@db.example:7687"),
        (
            "neo4j+s://db.example:1",
            "https://db.example:7473/browser/?dbms=neo4j%2Bs://ada@db.example:1",
        ),
        ("not a uri", None),
    ],
)
def test_an_outside_servers_browser_is_sought_at_the_usual_port(uri, address):
    assert links.address_beside(uri, "ada") == address


def test_browser_opens_with_the_kit_draws_the_evidence_and_reaches_no_other_host(demo, demo_home):
    answer, hosts = demo.ask(QUESTIONS[1]), set()
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(90_000)
        page.on("requestfinished", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(answer.browser)
        page.get_by_test_id("password").fill((demo_home / "neo4j" / "password").read_text())
        page.get_by_test_id("connect").click()
        page.get_by_text("Every figure, tied to its source").wait_for()
        page.locator("#monaco-main-editor").click()
        page.keyboard.press("Control+Enter")
        cell = page.locator("g.node").filter(has_text=re.compile(r"^\s*629\s*$"))
        expect(cell.locator("circle.b-outline")).to_have_attribute(
            "fill", "#ffd84d", timeout=90_000
        )
        drawn = " ".join(page.locator("svg.neod3viz text").all_text_contents())
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_text("tieout", exact=True).first.click()
        page.get_by_text("The failed citations of a run").first.wait_for()
    assert all(shown in drawn for shown in ("CITES", "HAS_CELL", "521", "halden"))
    assert hosts == {"127.0.0.1"}
