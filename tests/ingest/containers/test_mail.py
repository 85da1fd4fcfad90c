import base64
from email.message import EmailMessage

import pytest

from tests.support.containers import members_of, parse_member, zipped
from tests.support.sheets import values_of
from tieout.ingest.containers import unpack
from tieout.ingest.readers import UnreadableError

TABLE = "<table><tr><th><th>2024<tr><td>Erlöse<td>€1,200<tr><td>Costs<td>€700</table>"


def mail_of(text="Revenue was €5 million.", subject="Erlöse <b>2024</b>", **options):
    mail = EmailMessage()
    mail["From"] = "Jörg Åberg <joerg@halden.example>"
    mail["Subject"] = subject
    mail["Date"] = "Mon, 03 Mar 2025 09:30:00 +0100"
    mail.set_content(text, **options)
    return mail


def attach(mail, name, content, kind="application/octet-stream", **options):
    maintype, subtype = kind.split("/")
    mail.add_attachment(content, maintype=maintype, subtype=subtype, filename=name, **options)


def texts_of(member):
    return [block.text for block in parse_member(member).blocks]


@pytest.mark.parametrize(
    ("text", "charset", "cte"),
    [
        ("Revenue was €5 million.", "utf-8", "8bit"),
        ("Revenue was €5 million.", "iso-8859-15", "quoted-printable"),
        ("Выручка выросла.", "koi8-r", "base64"),
        ("売上高は増加した。", "iso-2022-jp", "7bit"),
    ],
)
def test_the_body_opens_with_subject_sender_and_date(text, charset, cte):
    (body,) = unpack("a.eml", mail_of(text, charset=charset, cte=cte).as_bytes())
    assert (body.name, body.is_main) == ("body.txt", True)
    assert texts_of(body) == [
        "Erlöse <b>2024</b>",
        "From: Jörg Åberg <joerg@halden.example>. Date: 2025-03-03.",
        text,
    ]


def test_the_html_body_is_read_once_and_its_logo_not_at_all():
    mail = mail_of()
    head = '<head><meta charset="koi8-r"><title>x</title></head>'
    mail.add_alternative(f'<html>{head}<body lang="en">{TABLE}</body></html>', subtype="html")
    mail.get_body().add_related(b"\x89PNG", "image", "png", cid="<logo>", filename="image001.png")
    (body,) = unpack("a.eml", mail.as_bytes())
    assert texts_of(body)[0] == "Erlöse <b>2024</b>"
    assert values_of(parse_member(body)) == {("Erlöse", "2024"): "1200", ("Costs", "2024"): "700"}
    assert b"5 million" not in body.load()


def test_a_body_that_an_attachment_interrupts_is_whole():
    mail = mail_of("<p>Before.</p>", subtype="html")
    attach(mail, "a.pdf", b"%PDF-1.7", "application/pdf", disposition="inline")
    mail.add_attachment("<p>After.</p>", subtype="html", disposition="inline")
    body, inline = unpack("a.eml", mail.as_bytes())
    assert (texts_of(body)[2:], inline.load()) == (["Before.", "After."], b"%PDF-1.7")


def test_attachments_have_their_decoded_and_harmless_names():
    mail = mail_of()
    for name in ["Prüfbericht für das Geschäftsjahr " * 3 + ".md", "../../a.md", "C:\\x\\a.md"]:
        attach(mail, name, b"x")
    attach(mail, "body.txt", b"attached", "text/plain")
    attach(mail, "Q1 v1.2", b"%PDF-1.7", "application/pdf")
    attach(mail, "smime.p7s", b"x", "application/pkcs7-signature")
    attach(mail, "pack.zip", zipped(("b.csv", "x")))
    attach(mail, "WORD", b"x")
    content = mail.as_bytes().replace(b"WORD", b"=?iso-8859-1?Q?Erl=F6se.csv?=")
    assert list(members_of("a.eml", content)) == [
        "body.txt",
        "Prüfbericht für das Geschäftsjahr " * 3 + ".md",
        "a.md",
        "a (2).md",
        "body (2).txt",
        "Q1 v1.2.pdf",
        "pack.zip/b.csv",
        "Erlöse.csv",
    ]


def test_an_attached_text_is_read_in_its_stated_charset():
    mail = mail_of()
    mail.add_attachment(";2024\nPozostałe;5\n", subtype="csv", charset="cp1250", filename="a.csv")
    assert values_of(parse_member(unpack("a.eml", mail.as_bytes())[1])) == {
        ("Pozostałe", "2024"): "5"
    }


def test_a_forwarded_mail_gives_its_body_and_attachments():
    inner = mail_of("The first €.", subject="Q1/Q2 figures", cte="8bit")
    attach(inner, "a.csv", b"x")
    outer = mail_of()
    outer.add_attachment(inner)
    members = members_of("a.eml", outer.as_bytes())
    assert list(members) == ["body.txt", "Q1-Q2 figures.eml/body.txt", "Q1-Q2 figures.eml/a.csv"]
    assert texts_of(members["Q1-Q2 figures.eml/body.txt"])[-1] == "The first €."


def test_a_forwarded_mail_in_base64_is_read():
    top = b"Subject: Fwd\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    forwarded = unpack("a.eml", top + base64.encodebytes(mail_of().as_bytes()))[1]
    assert texts_of(forwarded)[-1] == "Revenue was €5 million."


def test_the_part_in_which_a_mail_is_cut_off_fails_alone():
    mail = mail_of()
    mail.add_attachment("Item,2024\nRevenue,1200\n", subtype="csv", filename="a.csv")
    body, cut = unpack("a.eml", mail.as_bytes().partition(b"00\n\n")[0])
    assert texts_of(body)[-1] == "Revenue was €5 million."
    with pytest.raises(UnreadableError, match="truncated"):
        cut.load()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.msg", b"\xd0\xcf\x11\xe0", r"save the mail as \.eml"),
        ("a.eml", b"%PDF-1.7", "is a PDF, not a mail"),
        ("a.eml", b"Just some words.", "not a mail"),
        ("a.eml", b"Subject: x\nContent-Type: application/pkcs7-mime\n\nMIAG", "encrypted"),
    ],
)
def test_a_mail_that_cannot_be_opened_says_why(name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        unpack(name, content)
