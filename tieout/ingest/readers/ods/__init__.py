"""OpenDocument spreadsheets, as LibreOffice saves them."""

import zipfile

from tieout.ingest.readers import Reading, UnreadableError
from tieout.ingest.readers.ods.names import OFFICE, TABLE
from tieout.ingest.readers.ods.rows import SheetReader
from tieout.ingest.readers.ods.styles import ELEMENTS, Styles
from tieout.ingest.readers.package import elements, open_package, wrong_format
from tieout.ingest.readers.workbook import check_sheet_count, workbook_reading
from tieout.ingest.readers.workbook.worksheet import CELL_ERRORS, Worksheet

_EXPECTED = "an OpenDocument spreadsheet"
_MANIFEST = "META-INF/manifest.xml"


class OdsReader:
    version = "ods/1"

    def read(self, content: bytes) -> Reading:
        package = open_package(content, _EXPECTED)
        if _MANIFEST in package.NameToInfo and list(elements(package, _MANIFEST, "algorithm")):
            raise UnreadableError("the file is encrypted; save a copy without a password")
        if "content.xml" not in package.NameToInfo or not (sheets := _sheets(package)):
            raise wrong_format(content, _EXPECTED)
        return workbook_reading(sheets)


def _sheets(package: zipfile.ZipFile) -> list[Worksheet]:
    styles = Styles()
    if "styles.xml" in package.NameToInfo:
        for style in elements(package, "styles.xml", *ELEMENTS):
            styles.add(style)
    sheets: list[Worksheet] = []
    current = None
    for element in elements(
        package, "content.xml", *ELEMENTS, "table-column", "table-row", "shapes"
    ):
        table = next(element.iterancestors(f"{TABLE}table"), None)
        if table is None:
            styles.add(element)
        elif (parent := table.getparent()) is not None and parent.tag == f"{OFFICE}spreadsheet":
            if table is not current:
                check_sheet_count(len(sheets) + 1)
                is_hidden = styles.hides_sheet(table.get(f"{TABLE}style-name", ""))
                sheets.append(Worksheet(table.get(f"{TABLE}name", ""), is_hidden, sheets))
                current, reader = table, SheetReader(styles, sheets[-1])
            try:
                reader.read(element)
            except CELL_ERRORS as error:
                raise UnreadableError(
                    f'sheet "{sheets[-1].name}" is damaged; open the file and save it again'
                ) from error
    return sheets
