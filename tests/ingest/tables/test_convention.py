from decimal import Decimal

import pytest

from tieout.domain.overrides import Overrides
from tieout.ingest.assemble import assemble
from tieout.ingest.readers.markdown import MarkdownReader

GERMAN = "Die Zahlen für das Jahr und die Summe der Erlöse."


def read(figures, prose="", **overrides):
    text = f"{prose}\n\n| | 2023 |\n|-|-|\n" + "".join(f"| A | {text} |\n" for text in figures)
    return assemble("a.md", MarkdownReader().read(text.encode()), Overrides(**overrides))


@pytest.mark.parametrize(
    ("figures", "prose", "first"),
    [
        (["1.234", "41.420,5"], "", "1234"),
        (["1.234", "41,420.5"], GERMAN, "1.234"),
        (["1.234", "1.234.567"], "", "1234"),
        (["1,234", "1'234.56"], "", "1234"),
        (["1,234", "1 234,56"], "", "1.234"),
        (["1,234", "1,23,456"], "", "1234"),
        (["1.234"], "Sales rose by 4,5 % in all.", "1234"),
        (["1.234"], GERMAN, "1234"),
        (["1,234"], "", "1234"),
        (["$1.234"], "", "1.234"),
        (["1.250%"], "", "1.250"),
    ],
)
def test_what_decides_the_decimal_mark(figures, prose, first):
    document = read(figures, prose)
    assert (next(document.tables[0].cells).value, document.warnings) == (Decimal(first), ())


@pytest.mark.parametrize(
    ("figures", "prose", "values"),
    [
        (["1.234", "2.500", "17"], "See section 3.2.", [None, None, 17]),
        (["1,234"], GERMAN, [None]),
        (["1,234", "1.5", "2,5"], "", [None, Decimal("1.5"), Decimal("2.5")]),
        (["12,5", "1.5", "2.5", "3.5"], "", [None, *map(Decimal, ["1.5", "2.5", "3.5"])]),
    ],
)
def test_a_figure_in_doubt_keeps_its_text_and_has_no_value(figures, prose, values):
    document = read(figures, prose)
    cells = list(document.tables[0].cells)
    assert [cell.value for cell in cells] == values
    assert (cells[0].text, cells[0].marks) == (figures[0], ("ambiguous",))
    assert f"“{figures[0]}” (page 1)" in document.warnings[0]


def test_the_user_can_say_which_it_is():
    assert next(read(["1.234"], decimal_mark=",").tables[0].cells).value == 1234


def test_a_list_of_notes_is_no_decimal():
    text = "| | Note | 2023 |\n|-|-|-|\n| Revenue | 4,5 | 12,345 |"
    document = assemble("a.md", MarkdownReader().read(text.encode()))
    assert [cell.value for cell in document.tables[0].cells] == [None, 12345]
    assert document.warnings == ()


def test_one_stray_figure_does_not_turn_thousands_into_fractions():
    document = read(["12,345", "11,200", "9,100", "8,750", "4,5"])
    assert next(document.tables[0].cells).marks == ("ambiguous",)
