// Runs tablelaw's test vectors under `node --test`. Copy it, and change the lines above the rule.
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import engine from "./engine.js"; // has deal(seed), load(state), apply(move) and state()

const text = readFileSync(new URL("../../conformance/vectors/spite-and-malice.json", import.meta.url), "utf8");
const file = JSON.parse(text.replace(/"(10|[2-9AJQK])[SHDC]"/g, '"$1"')); // this engine has no suits
const reading = {
  must_play: true, must_open: true, must_play_wild: true, ace_rank: "low",
  king_rank: "high", stock_order: "fixed", short_draw: "play-on",
};
const skip = []; // ids
const strict = false; // whether a departure from a convention fails

// --------------------------------------------------------------------------------------------------

const json = JSON.stringify;
const count = (cards, card) => cards.filter((other) => other === card).length;
const piles = (row) => row.filter((pile) => pile.length).map((pile) => json(pile)).sort();
const alike = {
  pile: (want, got) => want.length === got.length && want.every((card, at) => card === null || card === got[at]),
  bag: (want, got) =>
    want.length === got.length && want.every((card) => card === null || count(want, card) <= count(got, card)),
  row: (want, got) => isDeepStrictEqual(piles(want), piles(got)),
};

function differences(want, got, name, path) {
  if (want && got && typeof want === "object" && (name === "players" || !Array.isArray(want)))
    return Object.keys(want).flatMap((key) => differences(want[key], got[key] ?? null, key, `${path}.${key}`));
  const same = (Array.isArray(got) && alike[file.shapes[name]]) || isDeepStrictEqual;
  return same(want, got) ? [] : [`${path}: expected ${json(want)}, got ${json(got)}`];
}

function problems({ state, steps }) {
  engine.deal(0);
  engine.load(structuredClone(state));
  for (const { move, accepted, reason, expect } of steps) {
    const found = (engine.apply({ ...move }) === true) === accepted
      ? differences(expect, engine.state(), "", "state")
      : [accepted ? "was refused" : `was accepted, but ${reason}`];
    if (found.length) return [`move ${json(move)}`, ...found];
  }
  return [];
}

for (const name of new Set(file.vectors.flatMap((vector) => Object.keys(vector.needs))))
  if (!file.vectors.some((vector) => vector.needs[name]?.includes(reading[name])))
    throw new Error(`\`reading\` needs a value of ${name} that the rulebook lists.`);

for (const vector of file.vectors) {
  const other = Object.entries(vector.needs).some(([name, values]) => !values.includes(reading[name]));
  test(vector.id, { skip: other || skip.includes(vector.id) }, (t) => {
    const found = problems(vector);
    if (!found.length) return;
    if (vector.convention && !strict) t.todo("departs from a convention");
    throw new Error([`${vector.clause}: ${vector.about}`, `in ${json(vector.state)}`, ...found].join("\n"));
  });
}
