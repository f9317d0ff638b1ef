format: 1
clauses:
  my.descending: {text: A card is discarded only on an empty pile or on a card that is at least as high.}
