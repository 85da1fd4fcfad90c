"""Small Word documents, written as XML."""

import io
import zipfile

from tieout.ingest.readers.docx import DocxReader

USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def package(body, space=USUAL, **parts):
    """`parts` are the contents of styles, numbering, footnotes and endnotes."""

    def relations(targets):
        each = (f'<Relationship Id="{k}" Type="t/{k}" Target="{v}"/>' for k, v in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("_rels/.rels", relations({"officeDocument": "word/document.xml"}))
        related = {name: f"{name}.xml" for name in parts}
        archive.writestr("word/_rels/document.xml.rels", relations(related))
        for name, xml in {"document": f"<body>{body}</body>", **parts}.items():
            spaces = f'xmlns="{space}" xmlns:w="{space}"'
            archive.writestr(f"word/{name}.xml", f"<{name} {spaces}>{xml}</{name}>")
    return content.getvalue()


def run(text, look=""):
    pieces = text.replace("\t", "</t><tab/><t>")
    return f"<r><rPr>{look}</rPr><t>{pieces}</t></r>"


def paragraph(content, settings=""):
    return f"<p><pPr>{settings}</pPr>{content if '<' in content else run(content)}</p>"


def cell(content="", settings=""):
    return f"<tc><tcPr>{settings}</tcPr>{content if '<p>' in content else paragraph(content)}</tc>"


def row(*cells, settings=""):
    return (
        f"<tr><trPr>{settings}</trPr>{''.join(c if '<tc>' in c else cell(c) for c in cells)}</tr>"
    )


def blocks(body, **parts):
    return DocxReader().read(package(body, **parts)).blocks
