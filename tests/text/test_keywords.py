"""Stores hold these terms. A change that fails here needs a new format of the store."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.graph import lucene
from tieout.retrievers.auto.phrasing import content_words
from tieout.text.keywords import indexed_terms

TERMS = """
Amazon.com, E.ON-Konzern    => amazon com e on konzern amazoncom eonkonzern eon
L’Oréal's O'Reilly          => l oreal o reilly loreal oreilly
U.S. US U.S.A. us use IT it => usa usa usa us use it_ it
J.P. Morgan S.p.A.          => jp morgan spa
AT&T R&D S&P500             => at t r d s p 500 att rd sp500
10-K COVID‑19 10-15         => 10 k covid 19 10 15 10k covid19
FY2018 Q2'23 3M R1,500      => fy 2018 q2 23 3m r 1500 fy2018 r1500
Müller Ørsted Straße ﬁnal   => muller orsted strasse final mueller oersted
İzmir Łódź Æon ＡＢＣ        => izmir lodz aeon abc
12,500 12’500 1,23,456      => 12500 12500 123456
12.500 1.234.567            => 12500 1234567 12.5
12 500                      => 12 500 12500
Note 5 123,456,789          => note 5 123456789
1.234,56 1,234.56 0,125     => 1234.56 1234.56 0.125
3.50x €1,2bn                => 3.50 x 1.2 bn 3.5 3.50x 1.2bn
31.12.2023                  => 31 12 2023 31.12.2023
1,234¹ 3½ Acme™             => 1234 1 3 1 2 acme
Выручка ΈΣΟΔΑ भारत ١٢٬٥٠٠     => выручка εσοδα भारत 12500
净收入5%                     => 净 收 入 5
-+ "" ~*?                   =>
"""


@pytest.mark.parametrize("line", TERMS.strip().splitlines())
def test_the_terms_of_a_text(line):
    text, terms = line.split("=>")
    assert indexed_terms(text) == terms.strip()


def test_invisible_marks_and_loose_accents_do_not_part_a_word():
    assert indexed_terms("Nestle\u0301 in\xadventory") == "nestle inventory"


@given(st.text(st.characters() | st.sampled_from("\"\\ .,'-&:()^~01aZ")))
def test_a_query_holds_nothing_but_quoted_terms(text):
    clause = r'"[^"\\]+"~\d\^[\d.]+'
    for query in [*lucene.queries(text, None), *lucene.phrase_queries({text: 1.0}, None)]:
        assert re.fullmatch(rf"\+terms:\({clause}( {clause})*\)", query)
        assert query.encode()


def test_auto_keeps_names_and_figures_whole():
    assert content_words("Tell us of E.ON's US long-term debt of CHF 12'500, at 3.5x") == (
        "e.on u.s. long term debt chf 12'500 3.5x".split()
    )
