format: 1
id: descending
title: Spite and Malice with descending discards
extends: spite-and-malice        # an id, or a folder
names:
  order: [A, '2', '3', '4', '5', '6', '7', '8', '9', '10', J, Q, K]
moves:
  discard:
    require:
      - clause: my.descending
        that: not me.discards[to] or index(order, card.rank) <= index(order, top(me.discards[to]).rank)
