// A Spite and Malice engine on the line protocol: tablelaw check spite-and-malice -- node engine.js
"use strict";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

// What it plays by. The `start` request may change any of these.
const rules = {
  must_play: true, ace_rank: "low", short_draw: "play-on", blocked_winner: "nobody",
  stock_opens: false, discard_opens: false, starter: "higher-card", first_hand: "own-turn",
  refill: "turn-start", recycle: "at-once", stock_size: 20, hand_size: 5,
  centre_piles: 4, discard_piles: 4, copies: 8, wilds: 8, without_rank: "none",
};

let game; // The state, already in the protocol's shape. A card is a rank alone.
let counter;

// Math.random takes no seed, so this hashes a counter.
function randomBelow(limit) {
  let x = (counter = (counter + 0x9e3779b9) | 0);
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return Math.floor((((x ^ (x >>> 16)) >>> 0) / 2 ** 32) * limit);
}

function shuffle(cards) {
  for (let i = cards.length - 1; i > 0; i--) {
    const j = randomBelow(i + 1);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}

const sequence = () => RANKS.filter((rank) => rank !== "K" && rank !== String(rules.without_rank));
const emptyPiles = (count) => Array.from({ length: count }, () => []);
const height = (card) => (card === "A" && rules.ace_rank === "high" ? RANKS.length : RANKS.indexOf(card));

function deal(seed) {
  counter = seed;
  const numbered = sequence().flatMap((rank) => Array(rules.copies).fill(rank));
  const draw = shuffle([...numbered, ...Array(rules.wilds).fill("K")]);
  const players = [0, 1].map(() => ({
    stock: draw.splice(0, rules.stock_size),
    hand: [],
    discards: emptyPiles(rules.discard_piles),
  }));
  game = { turn: 0, players, centre: emptyPiles(rules.centre_piles), draw, aside: [], passes: 0, result: null };
  if (rules.first_hand === "at-deal") players.forEach(fillHand);
  const [first, second] = players.map((player) => height(player.stock.at(-1)));
  const tossed = rules.starter === "any" || first === second;
  beginTurn(tossed ? randomBelow(2) : first > second ? 0 : 1);
}

function load(state) {
  game = state;
  shuffle(game.draw); // A bag comes in no particular order.
}

function beginTurn(seat) {
  game.turn = seat;
  fillHand(game.players[seat]);
}

function fillHand({ hand }) {
  while (hand.length < rules.hand_size) {
    if (!game.draw.length) game.draw = shuffle(game.aside.splice(0));
    if (!game.draw.length) break;
    hand.push(game.draw.pop());
  }
  if (hand.length < rules.hand_size && rules.short_draw === "block") block();
}

function block() {
  const [first, second] = game.players.map((player) => player.stock.length);
  const decided = rules.blocked_winner === "smaller-stock" && first !== second;
  game.result = { winner: decided ? (first < second ? 0 : 1) : null };
}

function fits(card, pile, mayOpen) {
  if (!pile || (!pile.length && !mayOpen)) return false;
  return card === "K" || card === sequence()[pile.length];
}

function owesPlay({ hand, stock }) {
  const takesCard = (pile) =>
    hand.some((card) => fits(card, pile, true)) || fits(stock.at(-1), pile, rules.stock_opens);
  return rules.must_play && game.centre.some(takesCard);
}

function play(player, source, index, move, mayOpen) {
  const pile = game.centre[move.to];
  if (source[index] !== move.card || !fits(move.card, pile, mayOpen)) return false;
  pile.push(...source.splice(index, 1));
  game.passes = 0;
  if (!player.stock.length) {
    game.result = { winner: game.turn };
    return true;
  }
  if (pile.length === sequence().length) {
    if (process.argv.includes("--lose-piles")) pile.length = 0; // A bug on request, to see a check fail.
    else if (rules.recycle === "when-empty") game.aside.push(...pile.splice(0));
    else game.draw = shuffle([...game.draw, ...pile.splice(0)]);
  }
  if (!player.hand.length) fillHand(player);
  return true;
}

function discard(player, move) {
  const index = player.hand.indexOf(move.card);
  const pile = player.discards[move.to];
  if (index < 0 || !pile || owesPlay(player)) return false;
  pile.push(...player.hand.splice(index, 1));
  game.passes = 0;
  if (rules.refill === "turn-end") fillHand(player);
  if (!game.result) beginTurn(1 - game.turn);
  return true;
}

function pass(player) {
  if (player.hand.length || owesPlay(player)) return false;
  if (++game.passes === 2) block();
  else beginTurn(1 - game.turn);
  return true;
}

function apply(move) {
  if (game.result || move.player !== game.turn) return false;
  if ([move.pile, move.to].some((index) => index !== undefined && !Number.isInteger(index))) return false;
  const player = game.players[game.turn];
  const playTop = (pile, mayOpen) => play(player, pile, pile.length - 1, move, mayOpen);
  switch (move.type) {
    case "play_hand": return play(player, player.hand, player.hand.indexOf(move.card), move, true);
    case "play_stock": return playTop(player.stock, rules.stock_opens);
    case "play_discard": return playTop(player.discards[move.pile] ?? [], rules.discard_opens);
    case "discard": return discard(player, move);
    case "pass": return pass(player);
    default: return false;
  }
}

function answer(request) {
  switch (request.cmd) {
    case "start":
      for (const name of Object.keys(rules)) rules[name] = request.options?.[name] ?? rules[name];
      return { protocol: 1, name: "engine.js", features: ["seed", "load"], options: rules };
    case "new":
      deal(request.seed);
      return { state: game };
    case "load":
      load(request.state);
      return { state: game };
    case "apply":
      return { accepted: apply(request.move), state: game };
    default:
      return { error: `unknown command: ${request.cmd}` };
  }
}

module.exports = { deal, load, apply, state: () => game };
if (require.main === module)
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
