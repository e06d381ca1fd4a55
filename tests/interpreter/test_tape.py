import pickle

from interpreter.knowledge.tape import Tape


def test_tapes_that_part_ways_keep_their_own_items():
    start = Tape("ab")
    one, other = start.extended("c"), start.extended("de")
    assert [list(each) for each in (start, one, other)] == [[*"ab"], [*"abc"], [*"abde"]]
    assert (start[-1], start[-5:], one[1:]) == ("b", [*"ab"], [*"bc"])
    assert list(pickle.loads(pickle.dumps(start))) == [*"ab"]


def test_each_item_is_put_into_a_form_once():
    calls = []

    def upper(item):
        calls.append(item)
        return item.upper()

    start = Tape("ab")
    early = start.mapped(0, upper)
    assert start.extended("c").mapped(0, upper) == [*"ABC"]
    assert start.extended("d").mapped(0, upper) == [*"ABD"]
    assert start.mapped(0, upper) == early == [*"AB"]
    assert calls == [*"abcd"]
