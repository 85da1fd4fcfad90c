from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.knowledge import entities, facts, knowledge_of, prose

QUILL = "Quill Paper Inc."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We acquired Fenwick Mills Ltd in May.", [(QUILL, "acquired", "Fenwick Mills Ltd")]),
        (
            "In 2023, the Company opened plants in Norway, Chile and Peru.",
            [(QUILL, "opened plants in", place) for place in ("Norway", "Chile", "Peru")],
        ),
        ("We do not sell paper in Japan.", [(QUILL, "do not sell paper in", "Japan")]),
        ("The management fee is 1.20%.", [("management fee", "is", "1.20%")]),
        (
            "Net debt fell by £9.4 million to £28.2 million.",
            [("Net debt", "fell by", "£9.4 million"), ("Net debt", "fell to", "£28.2 million")],
        ),
        (
            "Ada Merrow, our Chief Financial Officer, joined Tarn Bank AG in 2019.",
            [
                ("Ada Merrow", "is", "Chief Financial Officer"),
                ("Ada Merrow", "joined", "Tarn Bank AG"),
            ],
        ),
        ("We have a credit rating of AA-.", [(QUILL, "have credit rating of", "AA-")]),
        ("Sales of our Vellum brand grew.", [(QUILL, "has the brand", "Vellum")]),
    ],
)
def test_a_sentence_gives_its_relations(text, expected):
    assert facts(knowledge_of(prose(text))) == set(expected)


@pytest.mark.parametrize(
    "text",
    [
        "If we acquire Fenwick Mills, costs may rise.",
        "Demand for Vellum fell in Norway.",
        "Demand for the Vellum declined in Norway.",
        "The tax benefit related to Vellum was $71 million.",
        "We are a Kettering-based maker of card.",
        "We use Fenwick's pulp.",
    ],
)
def test_what_a_sentence_does_not_state_is_no_relation(text):
    assert facts(knowledge_of(prose(text))) == set()


def test_the_auditor_is_not_the_issuer():
    text = "We conducted our audits under the standards of the PCAOB."
    assert {subject for subject, _, _ in facts(knowledge_of(prose(text)))} == {"Auditor"}


def test_in_a_collection_a_record_is_about_its_title():
    record = "It is a 1931 silent film directed by Ada Merrow. The film stars Bo Lind and Cy Tarn."
    content = prose(("Salt (film)", record), company=None, type="collection")
    assert facts(knowledge_of(content)) == {
        ("Salt (film)", "directed by", "Ada Merrow"),
        ("Salt (film)", "stars", "Bo Lind"),
        ("Salt (film)", "stars", "Cy Tarn"),
    }


def test_identifiers_products_terms_and_people_have_their_types():
    found = entities(
        knowledge_of(
            prose(
                "Our shares (ISIN DE0001234565) trade under the symbol QPI. We sell Vellum® paper.",
                'We signed a loan (the "Revolver"). Ada M. Merrow was appointed Treasurer.',
            )
        )
    )
    names = ["DE0001234565", "QPI", "Vellum", "Revolver", "Ada M. Merrow"]
    assert [found[name].type for name in names] == [
        "security",
        "security",
        "product",
        "term",
        "person",
    ]


def test_a_product_has_its_isin_and_a_sentence_may_end_in_a_legal_form():
    text = (
        "Fund A 2025 is managed by Tarn Ltd. Fund A 2025 charges 1.20%. Its ISIN is XF000A0D9PT0."
    )
    assert facts(knowledge_of(prose(text, company=None, type="terms", title="Fund A 2025"))) == {
        ("Fund A 2025", "is managed by", "Tarn Ltd"),
        ("Fund A 2025", "charges", "1.20%"),
        ("Fund A 2025", "has the identifier", "XF000A0D9PT0"),
    }


def subjects(*sentences, **profile):
    """The id of each sentence's subject."""
    triples = knowledge_of(prose(*sentences, **profile)).triples
    by_chunk = {triple.evidence.chunk: triple.subject for triple in reversed(triples)}
    return [by_chunk[f"d:chunk:{page}"] for page in range(1, len(sentences) + 1)]


def selling(*names):
    return [f"{name} sells glue in Peru." for name in names]


def test_a_company_is_one_entity_under_all_its_names():
    assert len(set(subjects(*selling("4K", "4K Company", "The Company"), company="4K CO"))) == 1


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        ("Acme Corp.", "ACME Corporation", True),
        ("Acme Corp.", "Acme Bank", False),
        ("Quill Paper Corporation", "We", True),
        ("Quill", "We", True),
        ("Quill Paper Ltd", "We", False),
        ("Quill Paper Holdings Inc.", "We", False),
        ("Fund A 2025", "Fund A 2026", False),
        ("Müller AG", "Muller AG", True),
        ("Tarn Vision Ltd", "Tarn", True),
        ("The Paper Standards Agency (PSA)", "The PSA", True),
        ("Ada M. Merrow", "Ms. Merrow", True),
    ],
)
def test_which_names_are_one(first, second, are_one):
    assert (len(set(subjects(*selling(first, second)))) == 1) == are_one


@pytest.mark.parametrize("name", ["The Company", "The Board", "The Audit Committee", "Mr. Merrow"])
def test_what_every_company_has_is_its_own(name):
    ours, again, theirs = (
        subjects(*selling(name), company=company) for company in (QUILL, "QUILL PAPER", "Tarn AG")
    )
    assert ours == again != theirs


@pytest.mark.parametrize(
    ("title", "count"), [("Ta rn ®", 2), ("Key Information Document", 2), ("Tarn Bond Fund", 1)]
)
def test_a_shared_title_does_not_join_two_products(title, count):
    sheet = prose("The fund invests in Peru.", company=None, type="fact sheet", title=title)
    other = replace(sheet, document=replace(sheet.document, name="other.md"))
    assert len({knowledge_of(own).triples[0].subject for own in (sheet, other)}) == count


def test_a_theme_is_a_phrase_that_several_chunks_use():
    texts = [
        "There is a risk for our supply chain.",
        "A fire in the supply chain, in May.",
        "Supply chains broke.",
    ]
    assert {name: e.type for name, e in entities(knowledge_of(prose(*texts))).items()} == {
        "supply chain": "theme"
    }
    assert entities(knowledge_of(prose(*texts[:2]))) == {}


def test_an_outside_body_is_the_same_for_every_company():
    sentences = selling("The Financial Accounting Standards Board")
    assert subjects(*sentences) == subjects(*sentences, company="Tarn AG")


def test_german_and_chinese_names_survive():
    text = "Die Bäckerei Süß GmbH erwarb Möller & Söhne AG. 利润上升。We sell tea to Lǐ Míng Ltd."
    found = entities(knowledge_of(prose(text, language="de")))
    assert {"Bäckerei Süß GmbH", "Möller & Söhne AG"} <= set(found)
    assert any(name.startswith("Lǐ Míng") for name in found)


PIECES = "We The the Acme Inc. sold is and AND of our Mr. ( ) “ ” , . 's 1.20% $5 Note 利润。 É 3M"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=25), st.booleans())
def test_any_text_is_quoted_at_its_offsets(words, is_collection):
    text = " ".join(words)
    profile = {"company": None, "type": "collection"} if is_collection else {}
    knowledge = knowledge_of(prose(text, **profile))
    quotes = [t.evidence for t in knowledge.triples] + [n.description for n in knowledge.namings]
    for quote in quotes:
        ((_, start, end),) = quote.places
        assert text[start:end] == quote.text
