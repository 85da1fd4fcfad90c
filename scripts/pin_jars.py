"""Rewrite the list of jars and hashes for the Neo4j release that jar_list.py names. Needs mvn."""

import hashlib
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tieout.graph.server import jar_list

ROOTS = [
    ("org.neo4j", "neo4j", jar_list.NEO4J_VERSION),
    ("org.neo4j.client", "neo4j-browser", "5.24.0"),
]
HEADER = (
    "# Neo4j Community, Browser and their runtime dependencies. Written by scripts/pin_jars.py.\n"
)


def resolve(folder: Path) -> Path:
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version></dependency>"
        for group, artifact, version in ROOTS
    )
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>tieout</groupId><version>1</version>"
        f"<artifactId>pin</artifactId><dependencies>{dependencies}</dependencies></project>"
    )
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
    options = [
        "-DincludeScope=runtime",
        "-Dmdep.useRepositoryLayout=true",
        "-DoutputDirectory=jars",
    ]
    subprocess.run(
        ["mvn", "-B", "-q", "--strict-checksums", goal, *options], cwd=folder, check=True
    )
    return folder / "jars"


def coordinates(path: Path) -> str:
    *group, artifact, version, _ = path.parts
    classifier = path.stem.removeprefix(f"{artifact}-{version}").lstrip("-")
    return ":".join(filter(None, [".".join(group), artifact, version, classifier]))


def main() -> None:
    with TemporaryDirectory() as folder:
        jars = resolve(Path(folder))
        hashes = {
            coordinates(jar.relative_to(jars)): hashlib.sha256(jar.read_bytes()).hexdigest()
            for jar in jars.rglob("*.jar")
        }
    lines = (f"{hashes[name]}  {name}\n" for name in sorted(hashes))
    Path(jar_list.__file__).with_name("jars.sha256").write_text(HEADER + "".join(lines))


if __name__ == "__main__":
    main()
