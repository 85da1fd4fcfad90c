from tests.support.reports import annual_report, write

OPTIONAL = (
    "type language path overrides unread_pages decimal_mark foots totals_footed totals_unfooted "
    "marks address concept xbrl correction dimensions"
).split()


def test_a_store_without_the_optional_properties_opens_whole(corpus, scratch_driver, tmp_path):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    scratch_driver.execute_query("MATCH (n) SET n += $gone", gone=dict.fromkeys(OPTIONAL))
    scratch_driver.execute_query("MATCH (d:Document) SET d.reader = 'markdown/1'")

    assert corpus.status().to_dict()["footing"]["share"] is None
    answer = corpus.ask("What was Quill Paper's revenue in 2023?")
    assert corpus.correct(answer.citations[0].id, answer.value + 1).value == 1201
    path.unlink()
    assert corpus.ingest(tmp_path, sync=True).removed == []
