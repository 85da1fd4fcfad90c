import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import cells_of, parse_text, values_of
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.delimited.records import records

VALUES = {
    ("Sales, net", "2023"): "1200.5",
    ("Sales, net", "2022"): "0",
    ("Costs", "2023"): "-700",
    ("Costs", "2022"): "650",
}


@pytest.mark.parametrize(
    "text",
    [
        'Item,2023,2022\n"Sales, net",1200.5,0\nCosts,-700,650',
        'Item, 2023, 2022\r\n"Sales,\r\nnet", "1,200.5", 0\r\nCosts, (700), 650\r\n',
        "Item;2023;2022\nSales, net;1.200,5;0\nCosts;-700;650\n",
        "Item\t2023\t2022\nSales, net\t1,200.5\t0\nCosts\t-700\t650\n",
        "Item|2023|2022\nSales, net|1,200.5|0\nCosts|-700|650\n",
        "sep=~\nItem~2023~2022\nSales, net~1200.5~0\nCosts~-700~650\n",
        'Halden; a report\n\n,Item,,2023,2022,\n,"Sales, net",,1200.5,0,\n,,\n,Costs,,-700,650\n',
        'Item,2023,2022\n"Sales, net",="1200.5",="0"\nCosts,\'-700,"=""650"""\n',
        'Item,2023,2022\n"Sales, net",1.2005E+03,0\nCosts,-7e+02,650\n',
        "Item,2023,2022\nSales, net,1200.5,0\nCosts,-700,650\n",
        ',Item,2023,2022\n0,"Sales, net",1200.5,0\n1,Costs,-700,650\n',
        "Item           2023    2022\nSales, net  1,200.5       0\nCosts         (700)     650\n",
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_cells(tmp_path, text):
    assert values_of(parse_text(tmp_path / "a.csv", text)) == VALUES


def test_ragged_rows_keep_their_places(tmp_path):
    text = "sep=,\nItem,2023,2022\nRevenue,120,110,restated\nCosts,70\nTax,,5\n"
    cells = cells_of(parse_text(tmp_path / "a.csv", text))
    assert (cells["Costs", "2023"].value, cells["Tax", "2022"].value) == (70, 5)
    assert (cells["Tax", "2022"].address, cells["Revenue", ""].text) == ("C4", "restated")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Item,2023\n"A\nB",1\nTax,"2\nCosts,5\n"Other",3\n', "field 2 on line 4 is never closed"),
        ('Item,2023\nRevenue,"1,2', "field 2 on line 2 is never closed"),
        ("Item,2023,2022\nRevenue,1,200,900\n", "line 2 has 4 fields .* if 1,200 is one figure"),
        ("Item,2023,2022\nRent,rates,5,4\n", "line 2 has 4 fields .* if a text holds a comma"),
        ('[{"Item": "Revenue", "2023": 5}]', "is JSON"),
        (",,\n,,\n", "empty"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(tmp_path, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_text(tmp_path / "a.csv", text)


def test_the_cell_limit_is_stated(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 3)
    with pytest.raises(UnreadableError, match="more than 3 cells"):
        parse_text(tmp_path / "a.tsv", "Item\t2023\nRevenue\t5\n")


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ('12" pipes,5', '12" pipes'),
        ('"Other" income,5', '"Other" income'),
        (r'"The \"A\" notes",5', 'The "A" notes'),
        ('"The "A" notes",5', 'The "A" notes'),
    ],
)
def test_quotes_that_were_not_doubled_are_text(line, field):
    assert [record.fields for record in records(line, ",")] == [[field, "5"]]


@given(st.lists(st.lists(st.text('a1 ,;"\n\\='), min_size=2, max_size=4), max_size=4))
def test_whatever_the_csv_module_writes_is_read_back(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    assert [record.fields for record in records(text.getvalue(), ",")] == rows


def test_a_markdown_fence_is_no_title(tmp_path):
    document = parse_text(tmp_path / "a.csv", "```csv\nItem,2024\nRevenue,5\nCosts,3\n```\n")
    (table,) = document.blocks
    assert (table.title, [cell.address for cell in table.cells]) == ("", ["B3", "B4"])
