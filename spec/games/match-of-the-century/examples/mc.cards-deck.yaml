format: 1
game: match-of-the-century
clause: mc.cards
about: Another deck has eight cards of each symbol.
options:
  deck: [P1, P2, P3, P3, P4, P4, P5, P6,
         N1, N2, N3, N3, N4, N4, N5, N6,
         B1, B2, B3, B3, B4, B4, B5, B6,
         R1, R2, R3, R3, R4, R4, R5, R6,
         Q1, Q2, Q3, Q3, Q4, Q4, Q5, Q6,
         K1, K2, K3, K3, K4, K4, K5, K6]
seed: 7
expect: ["len(everywhere(events)) == 48"]
