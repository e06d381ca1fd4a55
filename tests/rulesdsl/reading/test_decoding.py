import json
import re
from pathlib import Path

import pytest
import yaml

from tests.rulesdsl.reading.samples import GAME, attempt, plain, with_house_rules, write

TEXT = GAME + "about: Très «simple» ♠ 🃏\n"
DATA = yaml.safe_load(TEXT)
SAVED = {
    "byte order mark": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "Notepad's Unicode": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "trailing spaces and tabs": TEXT.replace("\n", " \t \n").encode(),
    "no last line end": TEXT.rstrip().encode(),
    "document marks": f"%YAML 1.2\n---\n{TEXT}...\n---\n".encode(),
    "comments": TEXT.replace("\n", "  # a: note\n\t# more\n").encode(),
    "all indented": re.sub("(?m)^", "  ", TEXT).encode(),
    "tabs after colons": TEXT.replace(": ", ":\t").encode(),
    "non-breaking spaces": TEXT.replace(" ", "\xa0").encode(),
    "zero-width spaces": TEXT.replace("deck", "deck\u200b").encode(),
    "separate accents": TEXT.replace("è", "e\u0300").encode(),
    "quoted numbers": re.sub(r": (\d+)", r': "\1"', TEXT).encode(),
    "wide blocks": yaml.safe_dump(DATA, indent=7, width=30, sort_keys=False).encode(),
    "all quoted": yaml.safe_dump(DATA, default_style="'", sort_keys=False).replace("!!int ", "").encode(),
    "all inline": yaml.safe_dump(DATA, default_flow_style=True, sort_keys=False).encode(),
    "JSON": json.dumps(DATA, indent=1).encode(),
    "JSON with tabs": json.dumps(DATA, indent="\t").replace("\n", "\r\n").encode(),
    "JSON with no indents": json.dumps(DATA, indent=0).encode(),
    "tabs between braces": TEXT.replace("{per: player, ", "{\n\tper: player,\n\t\t").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_is_the_same_game_however_it_was_saved(way):
    write(".", usual=TEXT, rule="format: 1\nextends: saved\nresult: {score: base}")
    Path("saved.yaml").write_bytes(SAVED[way])
    document, problems = attempt("rule")
    assert not problems
    assert plain(document.game.root) == plain(attempt("usual")[0].game.root)


@pytest.mark.parametrize(
    "body",
    ["zones:\n\tbin: {}", "about: One\n\tcredit: Two", "about: >\n\tOne", "zones:\n  bin:\n  \tholds: 1"],
)
def test_a_tab_is_refused_where_the_indent_matters(body):
    (problem,) = with_house_rules(body)[1]
    assert (problem.code, problem.line) == ("tab", 3 + body.count("\n"))


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"{\\rtf1\\ansi caf\xe9\\par\0", "rich text"),
        (b"PK\x03\x04\x14\0", "word processor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "word processor"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\n\n<!doctype html>", "web page"),
    ],
)
@pytest.mark.parametrize("named", ["saved", "rule"])
def test_a_document_is_named_for_what_it_is(start, kind, named):
    write(".", rule="format: 1\nextends: saved")
    Path("saved.yaml").write_bytes(start + b"format: 1")
    (problem,) = attempt(named)[1]
    assert (problem.file, problem.code) == ("saved.yaml", "not-text")
    assert kind in problem.message


@pytest.mark.parametrize("saved", ["mine.rtf", "mine.yaml.rtf", "mine.docx"])
@pytest.mark.parametrize("asked", ["mine", "mine.yaml"])
def test_a_file_that_was_given_a_word_processors_ending_is_pointed_out(saved, asked):
    Path(saved).touch()
    (problem,) = attempt(asked)[1]
    assert problem.message == f"there is no file `{asked}`, only `{saved}`"


def test_a_legacy_encoding_is_named_at_its_first_character():
    Path("old.yaml").write_bytes("format: 1\r\ntitle: Café\r\n".encode("cp1252"))
    (problem,) = attempt("old")[1]
    assert (problem.code, problem.line, problem.column) == ("encoding", 2, 11)


@pytest.mark.parametrize(
    "title", ["a\x1b[2J", "a\x9b", "a\u202e", "a\u2028", r'"\e"', r'"\0"', r'"\ud800"', r'"\r"']
)
def test_control_characters_are_refused_and_never_printed(title):
    write(".", game=GAME.replace("High card", title))
    (problem,) = attempt("game")[1]
    assert problem.code == "control-character"
    assert str(problem).replace("\n", "").isprintable()


@pytest.mark.parametrize("title", ["!!python/object/apply:os.mkdir [made]", r'"\UFFFFFFFF"', "&a [*a]"])
def test_tags_cycles_and_impossible_characters_are_refused(title):
    write(".", game=GAME.replace("High card", title))
    document, (problem,) = attempt("game")
    assert (document, problem.line) == (None, 2)
    assert not Path("made").exists()
