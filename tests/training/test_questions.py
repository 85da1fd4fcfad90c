"""The questions that training uses, and how it judges a result. None of this needs torch."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tieout
from tests.support.films import DIRECTORS, collection
from tests.support.reports import write
from tieout.domain.errors import InputError, ModelError
from tieout.domain.search import Scope
from tieout.eval.dataset import Gold, Question
from tieout.training import adapting
from tieout.training.splits import apart_from, held_out_chunks, split_questions
from tieout.training.synthesis import synthesise


def made(corpus, count, seed=0, held_out=None):
    with corpus._viewing() as view:
        graph = view.projection(Scope())
        is_usable = held_out_chunks(graph, seed) == held_out
        everything = np.ones(graph.chunk_count, bool)
        return synthesise(graph, view, everything if held_out is None else is_usable, count, seed)


def of_kind(kind, questions):
    return [question for question in questions if question.id.partition(":")[0] == kind]


def test_reports_give_every_kind_of_question_and_a_seed_repeats(demo):
    questions = made(demo, 150)
    assert len({question.text for question in questions}) == 150
    assert len({question.id.partition(":")[0] for question in questions}) == 8
    for question in of_kind("cells across documents", questions):
        assert len({gold.document for gold in question.gold}) == 2
    assert made(demo, 150) == questions != made(demo, 150, seed=1)


def test_the_held_out_questions_share_no_page_with_the_others(demo):
    held_out, training = (
        {gold for question in made(demo, 40, held_out=part) for gold in question.gold}
        for part in (True, False)
    )
    assert held_out and training and held_out.isdisjoint(training)


def test_a_path_does_not_name_what_joins_its_hops(corpus, tmp_path):
    corpus.ingest(collection(tmp_path))
    corpus.build(only=["entities"])
    paths = [q for q in of_kind("path", made(corpus, 60)) if q.gold[0].page % 2]
    assert paths
    for question in paths:
        film, director = (gold.page for gold in question.gold)
        assert director == film + 1
        assert DIRECTORS[film // 2].split()[1] not in question.text


@given(st.lists(st.sets(st.integers(1, 60), min_size=1, max_size=3), max_size=40), st.integers())
def test_a_split_loses_no_question_and_shares_no_evidence(pages, seed):
    questions = [
        Question(str(n), "?", tuple(Gold("a.pdf", page) for page in own))
        for n, own in enumerate(pages)
    ]
    training, held_out = split_questions(questions, seed)
    assert sorted(training + held_out, key=lambda question: int(question.id)) == questions
    assert 4 * len(held_out) <= len(questions)
    assert {g for q in training for g in q.gold}.isdisjoint(g for q in held_out for g in q.gold)


def test_evidence_without_a_page_is_the_whole_document():
    whole, page, other = (
        Question("", "?", (gold,)) for gold in (Gold("a"), Gold("a", 3), Gold("b", 3))
    )
    assert apart_from([whole], [page, other]) == apart_from([page], [whole, other]) == [other]
    assert split_questions([whole, page, page, page], 0)[1] == []


def test_a_quarter_is_held_out_where_evidence_allows():
    questions = [Question(str(n), "?", (Gold("a.pdf", n + 1),)) for n in range(40)]
    assert len(split_questions(questions, 0)[1]) == 10


@pytest.mark.parametrize(
    ("gains", "is_a_win"),
    [([0] * 20, False), ([1, 1, -1] + [0] * 17, False), ([1] * 4 + [0] * 16, True)],
)
def test_a_gain_that_luck_explains_is_no_win(gains, is_a_win):
    assert adapting.wins([0] * 20, gains) == is_a_win


def test_without_the_extra_it_says_what_to_install(demo, monkeypatch):
    monkeypatch.setattr(adapting, "find_spec", lambda _: None)
    with pytest.raises(ModelError, match=r'pip install ".\[train\]"'):
        tieout.train(demo)


def test_bad_input_is_refused_before_any_work(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(adapting, "find_spec", lambda _: True)
    with pytest.raises(InputError, match="epochs must be 1 or more"):
        tieout.train(demo, epochs=0)
    file = write(tmp_path, "own.jsonl", '{"question": "Why?", "documents": ["absent.pdf"]}')
    with pytest.raises(InputError, match=r"own.*absent\.pdf, which the corpus does not hold"):
        tieout.train(demo, file)
    write(
        tmp_path,
        file.name,
        '{"question": "?", "documents": ["marlowe-foods-2023.md"], "pages": [9]}',
    )
    with pytest.raises(InputError, match=r"page 9 of marlowe-foods-2023\.md, which has no text"):
        tieout.train(demo, file)
