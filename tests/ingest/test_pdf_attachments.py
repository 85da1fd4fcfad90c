import pytest

from tests.support.raw_pdf import FONTS, RawPdf, text
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.pdf import PdfReader

WAIT = text(72, 700, "Please wait... Your PDF viewer may not be able to display this document.")
REPORT = text(72, 700, "Revenue was $480 million.")


@pytest.fixture
def pdf():
    return RawPdf()


def embedded(pdf, name, content=b"1,2"):
    return pdf.add(f"<< /Type /Filespec /F ({name}) /EF << /F {pdf.stream(content)} >> >>")


def attach(pdf, *names, content=b"1,2"):
    files = " ".join(f"({name}) {embedded(pdf, name, content)}" for name in names)
    pdf.catalog += f" /Names << /EmbeddedFiles << /Names [{files}] >> >>"


def with_xfa(pdf, field=""):
    packet = pdf.stream("<xdp/>")
    pdf.catalog += f" /AcroForm << /Fields [{field}] /DR << {FONTS} >> /XFA {packet} >>"


def test_a_portfolio_is_refused_with_the_names_of_its_files(pdf):
    attach(pdf, "accounts.pdf", "notes.xlsx")
    pdf.catalog += " /Collection << /View /D >>"
    with pytest.raises(
        UnreadableError, match=r"PDF portfolio.*“accounts.pdf”, “notes.xlsx”.*extract"
    ):
        PdfReader().read(pdf.showing(text(72, 700, "Öffnen Sie dieses Portfolio in Acrobat.")))


def test_a_report_with_attachments_is_read_and_they_are_named(pdf):
    portfolio = RawPdf()
    portfolio.catalog = "/Collection << >>"
    attach(pdf, "pack.pdf", content=portfolio.showing(WAIT))
    pdf.annotate("FileAttachment", "70 695 90 715", f"/FS {embedded(pdf, 'ledger.csv')}")
    reading = PdfReader().read(pdf.showing(REPORT))
    assert [block.text for block in reading.blocks] == ["Revenue was $480 million."]
    (warning,) = reading.warnings
    assert "not read: “pack.pdf”, “ledger.csv”" in warning


@pytest.mark.parametrize(
    ("entries", "page"), [("/NeedsRendering true", text(72, 700, "Bitte warten...")), ("", WAIT)]
)
def test_a_dynamic_xfa_form_is_refused_by_name(pdf, entries, page):
    pdf.catalog = entries
    with_xfa(pdf)
    with pytest.raises(UnreadableError, match=r"dynamic XFA form.*print it to PDF"):
        PdfReader().read(pdf.showing(page))


def test_a_static_xfa_form_is_read_with_its_fields(pdf):
    own = "/FT /Tx /T (fee) /V (480) /DA (/F1 10 Tf 0 g)"
    with_xfa(pdf, pdf.annotate("Widget", "121 696 160 710", own))
    reading = PdfReader().read(pdf.showing(text(72, 700, "The fee is:")))
    assert ([block.text for block in reading.blocks], reading.warnings) == (["The fee is: 480"], ())
