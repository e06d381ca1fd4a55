format: 1
title: Chess
about: >
  Checkmate the enemy king: attack it so that it has no escape.
  Stalemate, a third repetition, fifty quiet moves each, or too few pieces to mate is a draw.
credit: Traditional.
players: 2

kinds:
  side:
    white: {letter: w, color: white, player: p1}
    black: {letter: b, color: black, player: p2}
  piece:
    king:   {letter: K, symbol: ♚, worth: 0, attacks: steps(orthogonal + diagonal)}
    queen:  {letter: Q, symbol: ♛, worth: 9, attacks: rays(orthogonal + diagonal)}
    rook:   {letter: R, symbol: ♜, worth: 5, attacks: rays(orthogonal)}
    bishop: {letter: B, symbol: ♝, worth: 3, attacks: rays(diagonal)}
    knight: {letter: N, symbol: ♞, worth: 3, attacks: "leaps(1, 2)"}
    pawn:   {letter: P, symbol: ♟, worth: 1, attacks: "steps([up_left, up_right])"}

cards:
  kings: {for: {side: side, piece: [king]}, show: "{piece.symbol}", look: piece, into: side.player.lost}
  officers:
    for: {side: side, piece: promotions}
    copies: 1 if piece == queen else 2
    show: "{piece.symbol}"
    look: piece
    into: side.player.lost
  pawns:
    for: {side: side}
    sides: {piece: "[pawn] + promotions"}
    copies: 8
    show: "{piece.symbol}"
    look: piece
    into: side.player.lost

zones:
  board: {grid: 8x8, holds: 1, color: brown}
  lost: {per: player, title: Pieces lost, look: row, ordered: false}

vars:
  castles: {title: May castle with, start: "[a1, h1, a8, h8]"}
  skipped: {title: En passant, type: zone, shown: skipped != none}
  quiet: {title: Quiet moves, about: Since the last capture or pawn move., start: 0}

define:
  promotions: "[queen, rook, bishop, knight]"
  back_rank: "[rook, knight, bishop, queen, king, bishop, knight, rook]"
  holder(square): square.top.side.player
  has(player, kind, square): square.top.piece == kind and holder(square) == player
  king_of(player): kings[player.seat - 1].zone
  # Each player counts the ranks from their own edge.
  rank(player, square): square.row if player == p1 else 9 - square.row
  attacks(player, kind, square): slide(square, facing(player, kind.attacks))
  advances(square): slide(square, facing(me, rays(up, 2 if rank(me, square) == 2 else 1))) where not it
  moves(square): >
    advances(square) + (attacks(me, pawn, square) where holder(it) == me.next) if square.top.piece == pawn
    else attacks(me, square.top.piece, square) where holder(it) != me
  men(player): cards where it.side.player == player
  attacked(player, square): any(square in attacks(player.next, man.piece, man.zone) for man in men(player.next))
  in_check(player): attacked(player, king_of(player))
  corner(square): square_at(1 if square.column < 5 else 8, square.row)
  owner(corner): p1 if corner.row == 1 else p2
  square_at(column, row): square(board, column, row)
  between(one, other): slide(one, rays(left if other.column < one.column else right)) - [other]
  army: board where it and it.top.piece != king
  too_few_to_mate: >
    (count(army) == 1 and first(army).top.piece == knight)
    or all(it.top.piece == bishop and shade(it) == shade(first(army)) for it in army)
  shade(square): (square.column + square.row) % 2

prompts:
  turn: "{'You are in check. ' if in_check(me) else ''}Move a piece."

actions:
  move:
    about: >
      Move a piece, and capture any enemy where it lands. A pawn goes straight ahead, two squares on its first
      move, and captures diagonally. On the last rank it becomes another piece.
    offered: turn
    choose:
      origin: board where holder(it) == me
      destination: moves(origin)
      promotion: {from: promotions, when: "origin.top.piece == pawn and rank(me, destination) == 8"}
    unless:
      Your king would be in check: afterwards(in_check(me))
    label: "{origin} {'takes' if destination else 'to'} {destination}{', as a ' if promotion else ''}{promotion.title}"
    log: "{me}: {origin.top} {origin} {'takes' if destination else 'to'} {destination}."
    do:
      - quiet = 0 if destination or origin.top.piece == pawn else quiet + 1
      - skipped = none
      - if: origin.top.piece == pawn and abs(destination.row - origin.row) == 2
        then: skipped = square_at(origin.column, (origin.row + destination.row) // 2)
      - move destination to me.next.lost
      - move origin to destination
      - if: promotion
        then:
          - destination.top.piece = promotion
          - say The pawn becomes a {promotion.title}.
  en_passant:
    about: Capture a pawn that has just gone two squares, as if it had gone only one.
    offered: turn
    when: skipped != none
    choose:
      origin: attacks(me.next, pawn, skipped) where has(me, pawn, it)
      destination: "[skipped]"
    unless:
      Your king would be in check: afterwards(in_check(me))
    label: "{origin} takes {destination} en passant"
    log: "{me}: {origin.top} {origin} takes {destination} en passant."
    do:
      - move square_at(destination.column, origin.row) to me.next.lost
      - move origin to destination
      - skipped = none
  castle:
    about: Move your king two squares towards a rook, which hops over it. Neither may have moved before.
    offered: turn
    when: any(holder(it) == me for it in castles)
    choose:
      origin: "[king_of(me)]"
      destination: "[square_at(3, origin.row), square_at(7, origin.row)]"
    unless:
      That rook has moved: corner(destination) not in castles
      There is a piece in the way: any(between(origin, corner(destination)))
      You cannot castle out of check: in_check(me)
      Your king would pass through check: attacked(me, square_at((5 + destination.column) // 2, origin.row))
      Your king would be in check: afterwards(in_check(me))
    label: Castle {'queenside' if destination.column == 3 else 'kingside'}
    log: "{me} castles {'queenside' if destination.column == 3 else 'kingside'}."
    do:
      - move origin to destination
      - move corner(destination) to square_at((5 + destination.column) // 2, origin.row)
      - quiet += 1
      - skipped = none

flow:
  main:
    - for: player in players
      do:
        for: square in board where rank(player, it) <= 2
        do:
          - let kind = back_rank[square.column - 1] if rank(player, square) == 1 else pawn
          - move first(player.lost where it.piece == kind) to square
    - turns: player
      do: [note_lost_rights(player), judge(player), ask player for turn]
  note_lost_rights(player):
    about: A king or a rook that has left its square can never castle. En passant lapses if nothing can take.
    do:
      - castles = castles where has(owner(it), rook, it) and king_of(owner(it)) == square_at(5, it.row)
      - if: not can(player, en_passant)
        then: skipped = none
  judge(player):
    about: Before each move, see whether the game is over.
    do:
      - if: not can(player, turn)
        then:
          if: in_check(player)
          then: [say Checkmate., win player.next]
          else: [say Stalemate., win nobody]
      - if: times_faced(player, board, castles, skipped) == 2
        then: [say The same position has come up three times., win nobody]
      - if: quiet >= 100
        then: [say Fifty moves each have passed with no capture and no pawn move., win nobody]
      - if: too_few_to_mate
        then: [say Neither side has enough left to mate., win nobody]

result:
  estimate: sum(it.piece.worth for it in player.next.lost) - sum(it.piece.worth for it in player.lost)

playtest:
  measure:
    captures: count(p1.lost) + count(p2.lost)

examples:
  The pieces start on their own two ranks:
    steps:
      - expect: {a1: wR, b1: wN, c1: wB, d1: wQ, e1: wK, e2: wP, e4: empty, e7: bP, d8: bQ, e8: bK}
  Fool's mate:
    steps:
      - p1: move f2 f3
      - p2: move e7 e5
      - p1: move g2 g4
      - p2: move d8 h4
      - winners: [p2]
  A pinned piece cannot leave its king in check:
    steps:
      - set: {board: empty, e1: wK, e2: wN, e8: bR, a8: bK}
      - refused: p1 move e2 c3
        because: would be in check
      - moves: [move e1 d1, move e1 f1, move e1 d2, move e1 f2]
  En passant must be played at once:
    steps:
      - set: {board: empty, e1: wK, a2: wP, h2: wP, b4: bP, g4: bP, e8: bK}
      - p1: move a2 a4
      - p2: en_passant b4 a3
      - expect: {a3: bP, a4: empty}
      - p1: move h2 h4
      - p2: move e8 e7
      - p1: move e1 e2
      - refused: p2 en_passant g4 h3
  A pawn becomes the piece of your choice:
    steps:
      - set: {board: empty, e1: wK, a7: wP, h7: bP, h6: bK}
      - p1: move a7 a8 knight
      - expect: {a8: wN}
  Castling may not pass through check, though the rook may:
    steps:
      - set: {board: empty, a1: wR, e1: wK, h1: wR, b8: bR, f8: bR, e8: bK}
      - refused: p1 castle e1 g1
        because: pass through check
      - p1: castle e1 c1
      - expect: {a1: empty, c1: wK, d1: wR}
  A rook that has moved cannot castle:
    steps:
      - set: {board: empty, a1: wR, e1: wK, h1: wR, e8: bK}
      - p1: move h1 h2
      - p2: move e8 e7
      - p1: move h2 h1
      - p2: move e7 e8
      - refused: p1 castle e1 g1
        because: rook has moved
  Stalemate is a draw:
    steps:
      - set: {board: empty, e1: wK, b1: wQ, a8: bK}
      - p1: move b1 b6
      - winners: []
  A third repetition is a draw:
    steps:
      - p1: move g1 f3
      - p2: move g8 f6
      - p1: move f3 g1
      - p2: move f6 g8
      - p1: move b1 c3
      - p2: move b8 c6
      - p1: move c3 b1
      - p2: move c6 b8
      - winners: []
  Fifty quiet moves each is a draw:
    steps:
      - set: {quiet: 98}
      - p1: move g1 f3
      - p2: move g8 f6
      - winners: []
  A bishop alone cannot mate:
    steps:
      - set: {board: empty, e1: wK, c1: wB, h6: bR, a8: bK}
      - p1: move c1 h6
      - winners: []
