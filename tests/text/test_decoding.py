import pytest

from tieout.domain.errors import InputError
from tieout.jsonl import read_lines
from tieout.models.llm.prompts import Prompts
from tieout.text.decoding import EncodingError, decode
from tieout.text.files import read_settings_file

RECOGNISED = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
RUSSIAN = "Выручка от продаж;1\nСебестоимость;2\n"


@pytest.mark.parametrize("encoding", RECOGNISED)
@pytest.mark.parametrize(
    "text",
    [
        "",
        "£5",
        "Erlöse;£5;€7\nCafé;1;2\n",
        "Volume (m³);£5\nShareholders’ equity¹;–7\n",
        "José Peña;1\nSøren Müller;2\nFrançois Åberg;3\nŠkoda;4\n",
        "Rent,£5,£5,£5,£5,£5,£5,£5,£5\n" * 200,
        "Miete;1.200,50\xa0€;–;–;–;–\n" * 200,
        "|---|---|\n|$1|(2)|\n" * 400 + "Café\n" + "x,(1),$2;[3]\n" * 400,
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_the_usual_encodings_give_the_same_text(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "cp1251"),
        ("売上高,100\n営業利益,20\n", "shift_jis"),
        ("Revenue;5 €\n", "utf-16-le"),
        ("Revenue;5\n", "utf-32"),
    ],
)
def test_another_encoding_is_read_once_it_is_named(text, encoding):
    with pytest.raises(EncodingError, match="--encoding"):
        decode(text.encode(encoding))
    assert decode(text.encode(encoding), encoding) == text


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8", "not utf-8"), ("klingon", "no encoding 'klingon'"), ("zip", "no encoding 'zip'")],
)
def test_a_wrong_encoding_is_named(encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(RUSSIAN.encode("cp1251"), encoding)


@pytest.mark.parametrize("encoding", RECOGNISED)
def test_questions_settings_and_prompts_are_decoded_alike(tmp_path, encoding):
    text = '{"question": "Wie hoch waren die Erlöse in €?"}\n'
    (file := tmp_path / "judge.md").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert next(read_lines(file)).source == text.strip()
    assert read_settings_file(file, "glossary") == text
    assert Prompts(tmp_path).messages("judge", "")[0]["content"] == text
