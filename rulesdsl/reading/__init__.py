"""From rule files to one merged, valid tree."""

from rulesdsl.reading.document import Document, RuleFile, read, read_bundle
from rulesdsl.reading.editor_schema import schema
from rulesdsl.reading.listing import (
    GameListing,
    HouseRuleListing,
    OptionListing,
    PlayerRange,
    amended,
    catalogue,
)

__all__ = [
    "Document",
    "GameListing",
    "HouseRuleListing",
    "OptionListing",
    "PlayerRange",
    "RuleFile",
    "amended",
    "catalogue",
    "read",
    "read_bundle",
    "schema",
]
