format: 1
clauses:
  lp.deck:
    core: true
    text: The pack is a jack, a queen and a king in each of two suits. No card is ever lost or copied.
  lp.deal:
    core: true
    text: Each player stakes one chip and gets one card, face down.
  lp.opener:
    text: Player {opener} opens both rounds of betting.
  lp.turn:
    text: The players act in turn.
  lp.call:
    core: true
    text: >-
      A call matches the other player's stake, which may cost nothing. It ends the round, unless it is
      the round's first move.
  lp.raise:
    core: true
    text: A raise matches the other player's stake and adds two chips, or four in the second round.
  lp.raise-limit:
    text: A round has at most {raise_limit} raises.
  lp.fold:
    core: true
    text: A player who folds loses. A player may fold at any turn.
    wording:
      - {when: {free_fold: false}, text: A player who folds loses. Only a player who faces a raise may fold.}
  lp.public:
    core: true
    text: After the first round, one card of the deck is turned face up.
  lp.showdown:
    core: true
    text: >-
      After the second round, a card that pairs the public card wins, and otherwise the higher rank.
      With equal ranks nobody wins.
    settled:
      - Suits never break a tie.
  lp.over:
    text: No move follows the end of the game.
  lp.hidden:
    text: A player sees neither the other player's card nor the deck.
  lp.shuffle:
    text: Every card of the deck is equally likely to be dealt next.
