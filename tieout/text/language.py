"""A text's language, from its commonest words. A few labels are often too little to tell."""

import re
from collections import Counter
from collections.abc import Sequence

_WORDS = {
    "en": "the and of to for with from by is are net revenue sales income cost costs assets year",
    "de": "der die und das von für mit im aus zum nicht umsatz umsatzerlöse summe ergebnis jahr",
    "fr": "le les et du au aux pour sur dans est résultat chiffre exercice",
    "es": "el los las y por para con ingresos ejercicio activos",
    "it": "il di della delle dei che gli nel ricavi esercizio",
    "pt": "do dos da não uma em ao receita exercício",
    "nl": "het van een voor niet zijn omzet totaal",
    "sv": "och att är för av från rörelseresultat nettoomsättning",
    "da": "og til ikke ved årets af omsætning selskabet indtægter efter mellem",
    "no": "og til ikke ved årets av inntekter inntektene selskapet gjeld etter mellom",
    "fi": "ja oli että sekä yhteensä liikevaihto",
    "pl": "się oraz jest nie roku przychody razem",
}
_SCRIPTS = {"ja": "[ぁ-ヿ]", "ko": "[가-힣]", "zh": "[一-鿿]", "el": "[α-ω]"}
_SAMPLED_TEXTS = 400


def language_of(texts: Sequence[str]) -> str | None:
    """The ISO 639-1 code, or None where no language clearly leads."""
    sample = " ".join(text[:500] for text in texts[:: len(texts) // _SAMPLED_TEXTS + 1]).lower()
    for code, letters in _SCRIPTS.items():
        if len(re.findall(letters, sample)) > 0.05 * len(sample):
            return code
    words = Counter(re.findall(r"[^\W\d]+", sample))
    counts = Counter({code: sum(words[w] for w in own.split()) for code, own in _WORDS.items()})
    (leader, count), (_, rival) = counts.most_common(2)
    return leader if count > 1.2 * rival and count >= 0.03 * words.total() else None
