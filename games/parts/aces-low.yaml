format: 1
about: >
  A pack of 52 cards with aces low, for games to include in place of `playing-cards`.
  A rank's `value` runs from 1 to 13. A game says where the cards go, with `into`.

kinds:
  suit:
    spades: {symbol: ♠, letter: S, is_red: false}
    clubs: {symbol: ♣, letter: C, is_red: false}
    diamonds: {symbol: ♦, letter: D, color: red, is_red: true}
    hearts: {symbol: ♥, letter: H, color: red, is_red: true}
  rank:
    ace: {symbol: A, value: 1}
    two: {symbol: 2, value: 2}
    three: {symbol: 3, value: 3}
    four: {symbol: 4, value: 4}
    five: {symbol: 5, value: 5}
    six: {symbol: 6, value: 6}
    seven: {symbol: 7, value: 7}
    eight: {symbol: 8, value: 8}
    nine: {symbol: 9, value: 9}
    ten: {symbol: 10, value: 10}
    jack: {symbol: J, value: 11}
    queen: {symbol: Q, value: 12}
    king: {symbol: K, value: 13}

cards:
  playing_cards:
    for:
      rank: rank
      suit: [spades, clubs, diamonds, hearts]
