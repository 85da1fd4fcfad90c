import csv

from tests.support.accounts import income, load, report


def test_series_prints_draws_and_exports(cli, demo, demo_home, tmp_path):
    question = "Halden, Marlowe and Adobe revenue"
    result = cli("--home", demo_home, "series", question, "--csv", "out.csv")
    assert result.returncode == 1
    last = next(line for line in result.stdout.splitlines() if "3,527" in line)
    assert last.split()[:5] == ["FY2024", "3,527", "█" * 16, "halden-robotics-2024.pdf,", "page"]
    assert "thousand GBP" in result.stdout
    assert "no report is from 'Adobe'" in result.stdout
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["unit"] for row in rows] == ["USD"] * 5 + ["GBP"] * 4


def test_a_restatement_shows_in_the_terminal_and_in_json(cli, corpus, scratch_home, tmp_path):
    def year(number, figures):
        rows = {"Revenue": "9 8", "Cost of sales": "(7) (6)", "Gain [/bold]": figures}
        return report(number, income(number, rows))

    load(corpus, tmp_path, a=year(2022, "(30) 10"), b=year(2023, "50 (25)"))
    shown = cli("--home", scratch_home, "series", "Quill", "gain")
    assert shown.returncode == 0
    assert ["-30", "since", "restated", "a.md,"] in [
        s.split()[:4] for s in shown.stdout.split("\n")
    ]
    data = cli("--home", scratch_home, "series", "gain", "--json").data
    point = data["series"][0]["points"][1]
    assert (point["period"], point["value"], point["restated"]) == ("FY2022", "-25", True)
    assert (point["citation"]["document"], point["alternatives"][0]["value"]) == ("b.md", "-30")
