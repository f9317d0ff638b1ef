# Mutants that survive a check and are no real fault, where the oracle cannot tell. An entry is
#   table/setup/drop-616c06: {is: legal reading, because: Either player may start.}
# `is` is `equivalent` or `legal reading`. With `features: bare`, it holds only for an engine that has
# nothing but `new` and `apply`.
format: 1
spite-and-malice:
  source/view/number-627d02:
    is: legal reading
    because: The view has too few blanks. A pile may be cut short, and it shows no hidden card.
match-of-the-century: {}
