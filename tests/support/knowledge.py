"""Documents as `build` reads them, a model that obliges, and a graph's whole state."""

import json
import re

from tieout.domain.content import Content, StoredChunk, StoredParagraph
from tieout.domain.document import Profile
from tieout.domain.inventory import StoredDocument
from tieout.ingest.enrich.entities.gathering import gather
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.entities.local import LocalExtractor
from tieout.ingest.enrich.passages import read_passages


def prose(*texts, company="Quill Paper Inc.", type="annual report", title="", **profile):
    """A chunk for each text. In a collection, a text is a pair of its title and itself."""
    described = Profile(company=company, type=type, title=title, **profile)
    document = StoredDocument("d", "fiction.md", "0", len(texts), described)
    paragraphs, chunks = [], []
    for page, entry in enumerate(texts, start=1):
        section, text = entry if isinstance(entry, tuple) else ("Review", entry)
        paragraphs.append(StoredParagraph(f"d:{page}", page, page, section, text))
        chunks.append(StoredChunk(f"d:chunk:{page}", page, f"{section}\n{text}", (f"d:{page}",)))
    return Content(document, ".", tuple(paragraphs), (), tuple(chunks))


def knowledge_of(content, extractor=None):
    passages = read_passages(content)
    lexicon = Lexicon(content, passages)
    return gather(passages, (extractor or LocalExtractor()).extract(passages, lexicon), lexicon)


def entities(knowledge):
    return {naming.entity.name: naming.entity for naming in knowledge.namings}


def facts(knowledge):
    names = {naming.entity.id: naming.entity.name for naming in knowledge.namings}
    return {(names[t.subject], t.predicate, names[t.object]) for t in knowledge.triples}


def data_of(request):
    return request["messages"][-1]["content"]


def kind_of(request):
    fields = request["response_format"]["json_schema"]["schema"]["properties"]
    return next(name for name in ("triples", "points", "title", "statements") if name in fields)


def obliging(request):
    """Finds each "A supplies B", repeats the first excerpt, and scores what mentions tulips."""
    data, kind = data_of(request), kind_of(request)
    excerpts = re.findall(r"^\[(\d+)\] (.*)$", data, re.M)
    if kind == "triples":
        pairs = re.findall(r"([A-Z]\w+) supplies ([A-Z]\w+)", data)
        triples = [{"subject": a, "predicate": "supplies", "object": b} for a, b in pairs]
        return json.dumps({"entities": [], "triples": triples})
    if kind == "points":
        points = [{"statement": int(n), "score": 80 * ("tulips" in text)} for n, text in excerpts]
        return json.dumps({"points": [*points, {"statement": 999, "score": 100}]})
    summary = {"statements": [{"text": f"In short, {excerpts[0][1]}", "sources": [1]}]}
    return json.dumps(summary | {"title": "", "rating": 5} if kind == "title" else summary)


def whole_graph(corpus):
    """Every node and edge, less what tells only when and from where it was written."""

    def plain(properties):
        stamps = ("generation", "token", "built", "path")
        kept = {key: value for key, value in properties.items() if key not in stamps}
        return json.dumps(kept, sort_keys=True, default=str)

    nodes = corpus.cypher(
        "MATCH (n:Tieout) WHERE NOT n:Store AND NOT n:Piece "
        "RETURN labels(n) AS labels, n {.*, embedding: n.embedding[0], ingested_at: null} AS own"
    )
    edges = corpus.cypher(
        "MATCH (a)-[r]->(b) RETURN a.id AS a, type(r) AS type, b.id AS b, properties(r) AS own"
    )
    return sorted(
        [f"{sorted(node['labels'])} {plain(node['own'])}" for node in nodes]
        + [f"{edge['a']} {edge['type']} {edge['b']} {plain(edge['own'])}" for edge in edges]
    )
