"""What commands look like, for telling them from text before any is parsed."""

import re

COMMAND_FORMS = {
    "move": "move CARDS to PLACE",
    "deal": "deal NUMBER from PLACE to PLACE",
    "swap": "swap CARD with CARD",
    "shuffle": "shuffle PLACE",
    "roll": "roll CARDS",
    "flip": "flip CARDS",
    "reveal": "reveal CARDS",
    "hide": "hide CARDS",
    "pick": "pick NAME from LIST",
    "let": "let NAME = VALUE",
    "ask": "ask PLAYER for PROMPT",
    "resolve": "resolve CARD for PLAYER",
    "say": "say TEXT",
    "win": "win PLAYER",
    "stop": "stop",
    "end": "end",
}
# Released files may start any line with these words, so each is a command only where nothing else fits.
NEWER_COMMANDS = ("resolve",)
_WITH_OPERANDS = "|".join(
    word for word, form in COMMAND_FORMS.items() if form != word and word not in NEWER_COMMANDS
)
COMMAND = re.compile(
    rf"(?:{_WITH_OPERANDS}) +(?!(?:if|else|in|where|and|or)\b)[\w{{(\[]"
    r"|(?:stop|end|base)$|[\w.]+ *[-+]?=(?!=)|\w+\(.*\)$"
)
