"""The extractor that needs no model. It goes by capitals, word order and the document's terms."""

from collections.abc import Sequence

from tieout.ingest.enrich.entities.amount_spots import with_amounts
from tieout.ingest.enrich.entities.findings import Findings, Mention, Relation
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.entities.row_relations import row_mention, row_relations
from tieout.ingest.enrich.entities.sentence_relations import relations_in
from tieout.ingest.enrich.entities.spotting import Spotter
from tieout.ingest.enrich.entities.themes import theme_mentions
from tieout.ingest.enrich.passages import Passage


class LocalExtractor:
    name = "local/2"

    def extract(self, passages: Sequence[Passage], lexicon: Lexicon) -> list[Findings]:
        spotter = Spotter(lexicon)
        found = [self._findings(passage, lexicon, spotter) for passage in passages]
        if lexicon.is_report and lexicon.document.profile.language in (None, "en"):
            for findings, themes in zip(found, theme_mentions(passages), strict=True):
                findings.mentions += themes
        return found

    def _findings(self, passage: Passage, lexicon: Lexicon, spotter: Spotter) -> Findings:
        findings = Findings(self.name)
        title = "" if lexicon.is_report else lexicon.topic(passage)
        topic = Mention(title, "title") if title else None
        for sentence, quote in zip(passage.sentences, passage.quotes, strict=False):
            names = spotter.spots(sentence.text)
            findings.mentions += ((n.mention, quote) for n in names if n.mention.type != "pronoun")
            spots = with_amounts(sentence.text, names, lexicon.decimal_mark)
            found = relations_in(sentence.text, spots, topic)
            findings.relations += (Relation(*relation, quote) for relation in found)
        for row, quote in zip(passage.rows, passage.quotes[len(passage.sentences) :], strict=True):
            if subject := row_mention(row, lexicon, spotter):
                findings.mentions.append((subject, quote))
            findings.relations += row_relations(row, quote, subject, passage, lexicon, spotter)
        return findings
