"""The words by which a report says that a figure moved, and why."""

import re

UP = (
    r"increas(?:e[ds]?|ing)|r[io]sen?|rises|rising|gr[eo]w(?:s|n|th|ing)?|up|higher|climb(?:ed|s)?"
    r"|jump(?:ed|s)?|surge[ds]?|soared|gained|expan(?:ded|sion)|improve(?:d|s|ment)?|advanced"
    r"|widened|strengthened|stieg(?:en)?|anstieg"
)
DOWN = (
    r"decreas(?:e[ds]?|ing)|f[ae]ll(?:s|en|ing)?|declin(?:e[ds]?|ing)|down|lower|drop(?:ped|s)?"
    r"|shr[aiu]nk|reduc(?:ed|tion)|contract(?:ed|ion)|slipped|slid|dipped|plunged|tumbled|eased"
    r"|narrowed|weakened|deteriorat(?:ed|ion)|sank(?:en)?|rückgang"
)
MOVEMENT = re.compile(rf"(?<![\w-])(?:(?P<up>{UP})|(?P<down>{DOWN}))(?![\w-])", re.I)
# These say whether it was good, so a cost that "improved" fell.
JUDGEMENT = re.compile(r"improv|deteriorat|strengthen|weaken", re.I)
CAUSE = re.compile(
    r"\b(?:due (?:\w+ly |in (?:large )?part )?to|owing to|because(?: of)?|thanks to"
    r"|(?:driven|caused|led|helped|boosted|impacted|affected|explained|supported) (?:\w+ly )?by"
    r"|(?:as|was|were|is) (?:\w+ly )?(?:a|the) result of|result(?:ed|ing) (?:\w+ly )?from"
    r"|attributable (?:\w+ly )?to"
    r"(?! (?:the )?(?:\w+ )?(?:\w*holders|owners|non-?controlling|(?-i:[A-Z0-9])))"
    r"|(?:primarily|mainly|largely|chiefly) (?:relate[ds] to|from|as|on)|benefit+(?:ed|ing) from"
    r"|reflect(?:s|ed|ing)(?! in\b)|on the back of|aufgrund|infolge|wegen)\b",
    re.I,
)


def direction(movement: re.Match[str]) -> int:
    return 1 if movement["up"] else -1
