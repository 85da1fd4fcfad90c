from tieout.answer.lines import candidates
from tieout.answer.lines.request import Request
from tieout.graph.sources import Sources

FORMS = ["{row}", "net {row}", "{row} paid", "{row} segment", "{title} {row}", "{document} {row}"]


def found(corpus, items):
    finder = candidates.Finder(corpus._store, corpus._store.documents(), candidates.Visibility())
    requests = [Request("lookup", item) for item in items]
    finder.fetch(requests)
    return {r.item: {c.evidence.cell.id for c in finder.findings(r).candidates} for r in requests}


def test_passing_over_tables_loses_no_cell(demo, monkeypatch):
    rows = demo.cypher(
        "MATCH (table:Table)-[:HAS_CELL]->(cell) WHERE cell.document CONTAINS '2023' "
        "RETURN DISTINCT last(cell.row_path) AS row, last(split(table.title, ' / ')) AS title, "
        "split(cell.document, '-')[0] AS document ORDER BY row, title"
    )
    items = {form.format(**row) for row in rows[::2] for form in FORMS}
    narrowed = found(demo, items)

    monkeypatch.setattr(candidates, "may_hold", lambda *_: True)

    assert narrowed == found(demo, items)
    assert sum(map(bool, narrowed.values())) > len(rows) / 2


def test_an_item_with_a_word_that_no_table_has_reads_no_cells(demo, monkeypatch):
    wanted = {}
    monkeypatch.setattr(Sources, "labelled", lambda _, labels, __: wanted.update(labels) or [])

    found(demo, ["Zorvath inventories"])
    assert not wanted
    found(demo, ["inventories"])
    assert wanted
