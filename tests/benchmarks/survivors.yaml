# Mutants that survive a check and are no real fault, where the oracle cannot tell. An entry is
#   table/setup/drop-616c06: {is: legal reading, because: Either player may start.}
# `is` is `equivalent` or `legal reading`. With `features: bare`, it holds only for an engine that has
# nothing but `new` and `apply`.
format: 1
spite-and-malice:
  source/view/number-a76f76: &count
    is: legal reading
    because: The view has the wrong number of blanks. It shows no hidden card, and no wrong one.
  source/view/number-c573b6: *count
  source/view/number-c59054: *count
  source/view/arithmetic-75b892: *count
match-of-the-century: {}
