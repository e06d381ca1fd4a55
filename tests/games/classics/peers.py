"""Translations between OpenSpiel's names and ours. None of them reads our position."""

import re

from tests.games.classics.lockstep import Peer, WinOrLose, words_of

COLUMNS = "abcdefghijkl"
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class TicTacToe(WinOrLose):
    def move(self, text, state):
        row, column = map(int, re.findall(r"\d", text))
        return f"mark {COLUMNS[column]}{3 - row}"


class ConnectFour(WinOrLose):
    def move(self, text, state):
        column = int(text[1:])
        return f"drop {COLUMNS[column]}{state.history().count(column) + 1}"


class Breakthrough(WinOrLose):
    """OpenSpiel's first player starts at the top."""

    def __init__(self, rows=8):
        self.rows = rows

    def move(self, text, state):
        squares = (f"{column}{self.rows + 1 - int(row)}" for column, row in re.findall(r"([a-l])(\d+)", text))
        return f"move {' '.join(squares)}"


class Hex(WinOrLose):
    """OpenSpiel draws `a1` at the top, so its board is ours upside down, with the same names."""

    def move(self, text, state):
        return text if text == "swap" else f"place {text}"


class Go(WinOrLose):
    """OpenSpiel has no column `i`."""

    def move(self, text, state):
        point = text.split()[1].lower()
        return point if point == "pass" else f"place {chr(ord(point[0]) - (point[0] > 'i'))}{point[1:]}"


class Othello(WinOrLose):
    def move(self, text, state):
        return text if text == "pass" else f"place {text}"


class Pig(WinOrLose):
    def move(self, text, state):
        return {"roll": "roll", "stop": "hold"}[text]

    def chance_name(self, state, action):
        return str(action + 1)


class KuhnPoker(Peer):
    def move(self, text, state):
        faces_a_bet = 1 in state.history()[2:]
        return {"Pass": ("check", "fold"), "Bet": ("bet", "call")}[text][faces_a_bet]

    def chance_name(self, state, action):
        return ("JS", "QS", "KS")[action]


class LeducPoker(Peer):
    def move(self, text, state):
        may_fold = 0 in state.legal_actions()
        return "check" if text == "Call" and not may_fold else text.lower()

    def chance_name(self, state, action):
        return ("JS", "JH", "QS", "QH", "KS", "KH")[action]


class LiarsDice(Peer):
    def move(self, text, state):
        return "liar" if text == "Liar" else f"bid {text.replace('-', ' ')}"

    def chance_name(self, state, action):
        return str(action + 1)


class Goofspiel(Peer):
    def move(self, text, state):
        seat, value = map(int, re.findall(r"\d+", text))
        return f"bid {RANKS[value - 1]}{'SHC'[seat]}"

    def chance_name(self, state, action):
        return f"{RANKS[action]}D"


class GoofspielWinOrLose(Goofspiel, WinOrLose):
    pass


class Hearts(Peer):
    WAYS = ("nowhere", "to_the_left", "across", "to_the_right")

    def move(self, text, state):
        history = state.history()
        is_passing = history[0] != 0 and len(history) < 1 + 52 + 12
        return f"{'pass' if is_passing else 'play'} {text.replace('T', '10')}"

    def chance(self, outcomes):
        return super().chance(outcomes[::-1])

    def chance_name(self, state, action):
        return super().chance_name(state, action).replace("T", "10") if state.history() else self.WAYS[action]

    def returns(self, result):
        return [score + 26 for score in result.scores]


class Spades(Peer):
    def move(self, text, state):
        if text == "Nil" or text.isdigit():
            return f"bid {text.replace('Nil', '0')}"
        return f"play {self.card(text)}"

    def card(self, text):
        return text[1].replace("T", "10") + text[0]

    def chance_name(self, state, action):
        return self.card(super().chance_name(state, action))


class CrazyEights(Peer):
    def __init__(self, players=5):
        self.dealt = players * (7 if players == 2 else 5)

    def move(self, text, state):
        if text.startswith("Nominate"):
            return "name " + {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}[text[-1]]
        return {"Draw": "draw", "Pass": "pass"}.get(text) or f"play {self.card(text)}"

    def card(self, text):
        suit, rank = text[-2:]
        return rank.replace("T", "10") + suit

    def chance(self, outcomes):
        """An eight turned up as the starter goes back, and we shuffle the stock again."""
        if not outcomes:
            return []
        dealer, pack, *reshuffles = map(words_of, outcomes)
        *spoilt, stock = [pack[self.dealt :], *reshuffles]
        return dealer + pack[: self.dealt] + [each[0] for each in spoilt] + stock

    def chance_name(self, state, action):
        return self.card(super().chance_name(state, action)) if state.history() else f"p{action - 51}"
