import pytest

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.decode import decode

WESTERN = "Erlöse;£5;€7\nCafé;1;2\n"
RUSSIAN = "Выручка от продажи товаров и услуг за отчётный год выросла на пять процентов\n" * 3


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_text(encoding):
    assert decode(WESTERN.replace("\n", "\r\n").encode(encoding), "CSV") == WESTERN


def test_another_script_is_not_taken_for_western():
    assert decode(RUSSIAN.encode("cp1251"), "CSV") == RUSSIAN


def test_lines_added_in_another_encoding_do_not_spoil_the_rest():
    assert decode(WESTERN.encode() + "£9\n".encode("cp1252"), "CSV") == WESTERN + "£9\n"


def test_padding_and_colours_are_dropped():
    assert decode(b"\x1b[32mRevenue\x1b[0m\x00\x00,5\r\x1a", "CSV") == "Revenue,5\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("5 €".encode()[:-1], "truncated"),
        ("Revenue".encode("utf-16")[:-1], "truncated"),
        (bytes(range(256)), "binary"),
        (b"%PDF-1.7", "is a PDF, not CSV"),
        (b"PK\x03\x04....xl/workbook.xml", "is an Excel workbook, not CSV"),
    ],
)
def test_what_is_not_text_is_named(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        decode(content, "CSV")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Tržby z prodeje výrobků;1\nPřidaná hodnota;2\n"),
        ("cp1250", "Pozostałe koszty;1\nŁącznie;2\n"),
        ("cp1254", "Satışların maliyeti;1\nBrüt kâr;2\n"),
        ("cp1251", "Выручка от продаж;1\nСебестоимость;2\n"),
        ("mac_roman", "Umsatzerlöse;5 €\nÜbrige Erträge;2\n"),
        ("mac_roman", "Résultat d’exploitation;5\nImpôts;2\n"),
        ("cp1252", "Volume (m³);£5\nShareholders’ equity¹;–7\n"),
        ("cp1252", "Attività;1\nUtile è;2\n"),
        ("cp1252", "José Peña;1\nSøren Müller;2\nFrançois Åberg;3\n"),
        ("cp1252", "Škoda Auto;€1\n"),
    ],
)
def test_a_code_page_is_known_by_the_words_that_it_spells(encoding, text):
    assert decode(text.encode(encoding), "CSV") == text
