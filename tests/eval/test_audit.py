import openpyxl
import pytest

from tests.support.experiments import REVENUE, asked, lines
from tests.support.reports import write
from tieout import datasets
from tieout.domain.errors import InputError
from tieout.eval.audit import sheet
from tieout.eval.audit.ratings import Audit
from tieout.eval.dataset import Question


def ratings_of(question, written):
    pairs = enumerate(written.split())
    return [sheet.Rating(question, str(n), own[0] == "P", int(own[1])) for n, own in pairs]


@pytest.mark.parametrize(
    ("written", "fate"),
    [
        ("P2 P2", "kept"),
        ("P1 P3 F2", "kept"),
        ("F3 F3 P3", "rejected"),
        ("P1 P2", "rejected"),
        ("P3 F3", "undecided"),
        ("F3", "undecided"),
    ],
)
def test_the_rejection_rule(written, fate):
    others = [
        Question(name, "q", family=name, origin="templated") for name in ("lookup", "insight")
    ]
    audit = Audit.of([Question("a", "q"), *others], ratings_of("a", written))
    assert audit.fates == {"a": fate, "lookup": "kept", "insight": "unrated"}


def test_agreement_has_intervals_by_pack():
    written = ["P1 P1", "P2 P2", "P3 P3", "P3 P2", "P2 P2", "P1 P3", "P3 F3", "F2 F1"]
    ratings = [rating for n, own in enumerate(written) for rating in ratings_of(str(n), own)]

    def estimates(pack):
        return Audit.of([Question(str(n), "q", pack=pack(n)) for n in range(8)], ratings).estimates

    packed = estimates(lambda n: "ab"[n // 4])
    assert packed["gc_percent_agreement"] == (0.875, 0.75, 1, 8)
    assert estimates(str)["gc_percent_agreement"].low < 0.75
    assert packed["gc_gwet_ac1"].mean == pytest.approx((0.875 - 78 / 256) / (1 - 78 / 256))
    assert packed["gc_pass_rate"].mean == pytest.approx(6 / 7)


def test_one_rater_gives_no_agreement():
    audit = Audit.of([Question("a", "q")], ratings_of("a", "P3"))
    assert audit.estimates["gc_gwet_ac1"] is audit.estimates["iq_krippendorff_alpha"] is None


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("revenue,maybe,2", 'line 2: "GC" must be PASS or FAIL'),
        ("revenue,PASS,4", 'line 2: "IQ" must be 1, 2 or 3'),
        ("other,PASS,2", "line 2: questions.jsonl has no question with the id 'other'"),
        ("revenue,PASS,2\nrevenue,FAIL,2", "line 3: first has rated it already"),
    ],
)
def test_a_bad_rating_is_refused_with_its_line(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        sheet.read([write(tmp_path, "first.csv", f"id,GC,IQ\n{rows}")], asked(tmp_path, REVENUE))


def test_a_sheet_goes_out_and_comes_back(cli, tmp_path):
    lines(tmp_path, "q.jsonl", REVENUE, {"id": "odd", "question": "=1+1?", "answer": "2"})
    assert cli("audit", "export", "q.jsonl", "sheet.xlsx").returncode == 0
    book = openpyxl.load_workbook(tmp_path / "sheet.xlsx")
    header, first, second = book.worksheets[0].iter_rows()
    column = {cell.value: at for at, cell in enumerate(header)}
    assert first[column["evidence"]].value == "quill-2023.md: Revenue: $1,200"
    assert second[column["question"]].data_type == "s"
    for row, verdict in ((first, "pass"), (second, "FAIL")):
        row[column["GC"]].value, row[column["IQ"]].value = verdict, 3
    for rater in ("first", "second"):
        book.save(tmp_path / f"{rater}.xlsx")
    result = cli("audit", "read", "q.jsonl", "first.xlsx", "second.xlsx", "-o", "kept.jsonl")
    assert "Rated by first, second" in result.stdout and "1 rejected: odd" in result.stdout
    assert [q.id for q in datasets.load(tmp_path / "kept.jsonl").questions] == ["revenue"]
