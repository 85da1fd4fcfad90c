"""Write the fictional demo corpus: python examples/make_corpus [FOLDER]"""

import argparse
from pathlib import Path

import alder_bay
import halden
import marlowe
from write_markdown import write_markdown
from write_pdf import write_pdf

WRITERS = {".md": write_markdown, ".pdf": write_pdf}
DEFAULT_FOLDER = Path(__file__).resolve().parent.parent / "corpus"


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the fictional demo corpus.")
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: examples/corpus"
    )
    folder = parser.parse_args().folder
    # Build everything first, so that accounts which do not tie leave the folder untouched.
    documents = [*halden.documents(), *marlowe.documents(), *alder_bay.documents()]
    folder.mkdir(parents=True, exist_ok=True)
    for document in documents:
        path = folder / document.name
        WRITERS[path.suffix](document, path)
        print(path)


if __name__ == "__main__":
    main()
