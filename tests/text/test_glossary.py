import pytest

from tieout.domain.errors import InputError
from tieout.text import glossary as module
from tieout.text.glossary import load_glossary


@pytest.fixture
def file(tmp_path):
    return tmp_path / "glossary.toml"


def needs(file, text):
    return {(item.wordings[0], item.statement) for item in load_glossary(file).meaning(text).items}


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("CAPEX", {"cash flow"}),
        ("its COGS", {"income"}),
        ("days payable outstanding", {"income", "balance"}),
        ("the acid-test ratio", {"balance"}),
        ("operating profit margins", {"income"}),
        ("EBITDA margin", {"income", "cash flow"}),
        ("is it capital-intensive", {"income", "balance", "cash flow"}),
        ("loan-to-deposit ratio", {"balance"}),
        ("the weather", set()),
    ],
)
def test_a_notion_leads_to_the_statements_that_it_needs(file, text, statements):
    assert {statement for _, statement in needs(file, text)} == statements


def test_the_built_in_entries_are_usable_and_need_known_items(file):
    source = module._packaged("notions")
    assert not list(module._faults(source))
    for names in source["needs"]:
        for name in names.split("|"):
            assert any(statement for _, statement in needs(file, name)) or "capital" in name, name


def test_a_user_adds_to_it_and_replaces_a_ratio(file):
    file.write_text(
        'synonyms = [["kit spend", "capex"]]\n'
        '[needs]\n"quick ratio | nimbleness" = ["goodwill", "nimbleness"]\n'
    )
    assert needs(file, "kit spend") == {("kit spend", "cash flow")}
    assert needs(file, "quick ratio") == {("goodwill", "balance"), ("nimbleness", None)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"synonyms = [", "not valid TOML"),
        (b"\x81\x00", "not UTF-8"),
        (b"[formulas]", "the key 'formulas'"),
        (b'synonyms = ["capex", "outlay"]', "lists of two names or more"),
        (b"needs = 3", "must be a table"),
        (b'[needs]\nroa = "net income"', "'roa' in .needs. needs a name and a list"),
        (b'[topics]\n"a |" = ["x"]', "needs a name and a list"),
        (b'[needs]\nsynonyms = [["x", "y"]]', "must come before"),
        (b'[statements]\nequity = ["reserves"]', "one of: income, balance"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(file, content, cause):
    file.write_bytes(content)
    with pytest.raises(InputError, match=f"glossary.toml.*{cause}"):
        load_glossary(file)


def test_a_folder_is_no_glossary(tmp_path):
    with pytest.raises(InputError, match="cannot read the glossary"):
        load_glossary(tmp_path)


def test_the_items_of_a_statement_are_the_users_entries(file):
    file.write_text('[statements]\nbalance = ["customer advances"]')
    glossary = load_glossary(file)
    assert glossary.meaning("customer advances").is_users
    assert not glossary.meaning("the film Balance").is_users
