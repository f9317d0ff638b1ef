// A game server that shows each seat only its own view, and has no way in for tests.
//   POST /games                 deals, and gives a token for each seat
//   GET  /games/TOKEN           that seat's view
//   POST /games/TOKEN  MOVE     200 if the move is made, 409 if it is refused
// It listens on a free port of loopback, prints its address, and ends when its input does.
"use strict";
const { randomInt, randomUUID } = require("node:crypto");
const engine = require("./engine.js");

const seats = new Map();

function view(game, seat) {
  const side = ({ stock, hand, discards }) => ({
    stockTop: stock.at(-1) ?? null, stockSize: stock.length, handSize: hand.length, discards,
  });
  const { turn, centre, draw, result, players } = game;
  return { turn, centre, drawSize: draw.length, result, hand: players[seat].hand, players: players.map(side) };
}

function answer(method, token, body) {
  if (method === "POST" && !token) {
    engine.deal(randomInt(2 ** 31));
    const tokens = [0, 1].map((seat) => [randomUUID(), { game: engine.state(), seat }]);
    for (const [own, place] of tokens) seats.set(own, place);
    return [201, tokens.map(([own]) => own)];
  }
  if (!seats.has(token)) return [404, {}];
  const { game, seat } = seats.get(token);
  if (method === "GET") return [200, view(game, seat)];
  engine.load(game);
  return [engine.apply({ ...JSON.parse(body), player: seat }) ? 200 : 409, {}];
}

const server = require("node:http").createServer({ noDelay: true }, async (request, response) => {
  let body = "";
  for await (const chunk of request) body += chunk;
  const [status, data] = answer(request.method, request.url.split("/")[2], body);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(data));
});
server.keepAliveTimeout = 0;
server.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${server.address().port}`));
process.stdin.on("end", () => process.exit()).resume();
