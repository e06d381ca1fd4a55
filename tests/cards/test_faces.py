"""What is printed on a card: its text and its corners."""

import pytest

from rulesdsl import RulesError
from tests.support.tiny import tiny

HEAD = """
format: 1
players: 1
kinds:
  good: {wool: {title: Fine wool}, iron_ore: {}}
zones: {deck: {}}
vars: {round: {start: 1, title: Round}}
flow: {main: end}
"""


def faces(text):
    return {face.name: face for face in tiny(text, HEAD).program.layout.faces[1:]}


def test_a_card_leaves_out_the_lines_and_corners_of_fields_that_it_lacks():
    found = faces("""
    cards:
      stock:
        into: deck
        corners: [cost, points]
        text: |
          +{draws} card{"s" if draws > 1 else ""}
          Take {goods}.
        named:
          forge: {fields: {cost: 4, draws: 3}}
          well: {fields: {cost: 0, draws: 1, goods: "[wool, iron_ore]"}}
          manor: {fields: {points: 3}, text: "{base}\\nWorth {points}."}
          seal: {fields: {cost: 1, points: 1}, corners: points}
    """)
    assert {name: (face.text, face.corners) for name, face in found.items()} == {
        "forge": ("+3 cards", ("cost",)),
        "well": ("+1 card\nTake Fine wool and iron ore.", ("cost",)),
        "manor": ("Worth 3.", ("points",)),
        "seal": ("", ("points",)),
    }


def test_a_card_s_text_goes_under_its_group_s_unless_it_places_that():
    found = faces("""
    cards:
      stock:
        into: deck
        fields: {draws: 2}
        text: Draw {draws}.
        named:
          plain: {text: Then rest at base.}
          placed: {text: "First rest. {base}"}
    """)
    assert [face.text for face in found.values()] == ["Draw 2.\nThen rest at base.", "First rest. Draw 2."]


def test_each_combination_and_side_has_its_own_text():
    found = faces("""
    cards:
      carts: {for: {good: good}, sides: {load: 1..2}, text: "Sell {load * 2} {good}", into: deck}
    """)
    expected = ["Sell 2 Fine wool", "Sell 4 Fine wool", "Sell 2 iron ore", "Sell 4 iron ore"]
    assert [face.text for face in found.values()] == expected


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("corners: [cots]", "no card has a field named `cots`"),
        ("corners: [goods]", "does not fit in a corner"),
        ("corners: [cost, a, b, c, d]", "a card has only 4 corners"),
        ('text: "Round {round}"', "`round` changes in play"),
        ('text: "{this.cost}"', "a field needs only its name"),
    ],
)
def test_a_face_that_cannot_be_printed_is_refused(keys, message):
    fields = 'fields: {cost: 1, a: 1, b: 1, c: 1, d: 1, goods: "[wool]"}'
    with pytest.raises(RulesError) as raised:
        faces(f"cards:\n  stock: {{into: deck, {fields}, {keys}}}")
    assert message in str(raised.value)
