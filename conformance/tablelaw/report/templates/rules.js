// Makes the page follow the reading that is chosen. It words a clause as rules/wording.py does.
"use strict";
const data = JSON.parse(document.getElementById("Data").textContent);
const reading = Object.assign(Object.create(null), data.defaults);
const all = (selector) => [...document.querySelectorAll(selector)];

const differing = (options, values) => Object.keys(options).filter((name) => options[name] !== values[name]);
const holds = (options, values) => differing(options, values).length === 0;
const fits = ({ when, unless }, values) => holds(when, values) && !(unless && holds(unless, values));

function total(sum, values) {
  const product = (term) => term.split(" * ").reduce((sofar, word) => sofar * Number(values[word] ?? word), 1);
  const result = sum.split(" + ").reduce((sofar, term) => sofar + product(term), 0);
  return Number.isNaN(result) ? `{${sum}}` : result;
}

function worded(usual, wordings, values) {
  const fitting = wordings.filter((entry) => fits(entry, values));
  const text = fitting.find((entry) => "text" in entry)?.text ?? usual;
  return [text, ...fitting.flatMap((entry) => entry.add ?? [])].join(" ")
    .replace(/\{(\w+(?: [+*] \w+)+)\}/g, (whole, sum) => total(sum, values))
    .replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? values[name] : whole)).trim();
}

const clauseText = (id, values) => worded(data.clauses[id].text, data.clauses[id].wordings, values);

function showWarnings() {
  const texts = Object.values(data.clauses).map((clause) => worded("", clause.warning, reading)).filter(Boolean);
  const paragraph = (textContent) => Object.assign(document.createElement("p"), { className: "warning", textContent });
  document.getElementById("Warnings").replaceChildren(...texts.map(paragraph));
}

function showExamples() {
  for (const [anchor, needs] of Object.entries(data.examples)) {
    const example = document.getElementById(anchor);
    const unmet = differing(needs, reading).map((name) => `${name}=${needs[name]}`).join(", ");
    example.classList.toggle("other", unmet !== "");
    example.querySelector(".unmet").textContent = unmet && `With ${unmet}: `;
  }
}

function showProfile() {
  const chosen = (name) => holds({ ...data.defaults, ...data.profiles[name] }, reading);
  for (const button of all("[data-profile]")) button.setAttribute("aria-pressed", chosen(button.dataset.profile));
  for (const about of all("[data-about]")) about.hidden = !chosen(about.dataset.about);
}

function update() {
  for (const input of all("input[data-option]")) {
    if (input.type === "radio" ? input.checked : input.validity.valid) {
      reading[input.dataset.option] = input.type === "radio" ? input.value : String(input.valueAsNumber);
    }
  }
  for (const element of all("[data-clause]")) {
    const { clause, name, value } = element.dataset;
    element.textContent = clauseText(clause, name ? { ...reading, [name]: value } : reading);
    if (!name) element.classList.toggle("changed", element.textContent !== clauseText(clause, data.defaults));
  }
  for (const ruling of all("[data-settles]")) {
    ruling.hidden = !fits(data.clauses[ruling.dataset.settles].rulings[ruling.dataset.index], reading);
  }
  showWarnings();
  showExamples();
  showProfile();
  const flags = data.names.filter((name) => reading[name] !== data.defaults[name])
    .map((name) => new Map(data.flags[name]).get(reading[name]) ?? `--set ${name}=${reading[name]}`);
  document.getElementById("Flags").textContent = flags.join(" ");
}

// Leaves the clauses and options that have the most of the words, with or without their endings.
function search() {
  const stems = (document.getElementById("Search").value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !data.filler.includes(word))
    .map((word) => word.replace(/(?<=...)(ing|ed|es|s|e)$/, ""));
  const panels = all("section.panel:not(#Choose)");
  const texts = panels.map((panel) => [...panel.querySelectorAll("h3, legend, p, li, label, summary")]
    .map((part) => part.textContent).concat(panel.dataset.keywords ?? "").join(" ").toLowerCase());
  const scores = texts.map(() => 0);
  for (const stem of new Set(stems)) {
    const having = texts.map((text) => new RegExp(`(?<![\\p{L}\\p{N}])${stem}`, "u").test(text));
    const rarity = Math.log(1 + texts.length / having.filter(Boolean).length);
    having.forEach((has, at) => { scores[at] += has ? rarity : 0; });
  }
  const best = Math.max(...scores);
  const kept = scores.map((score) => !stems.length || (score > 0 && score >= 0.8 * best));
  panels.forEach((panel, at) => panel.classList.toggle("unsought", !kept[at]));
  const count = kept.filter(Boolean).length;
  document.getElementById("Found").textContent = !stems.length ? "" : count ? `${count} found` : "Nothing fits.";
}

function chooseProfile(name) {
  const values = { ...data.defaults, ...data.profiles[name] };
  for (const input of all("input[data-option]")) {
    if (input.type === "radio") input.checked = input.value === values[input.dataset.option];
    else input.value = values[input.dataset.option];
  }
  update();
}

function openTarget() {
  const target = document.querySelector("details:target");
  if (target) target.open = true;
}

for (const button of all("button[data-profile]")) {
  button.addEventListener("click", () => chooseProfile(button.dataset.profile));
}
document.addEventListener("input", (event) => (event.target.id === "Search" ? search() : update()));
// A browser may bring back the choices of an earlier visit.
addEventListener("pageshow", () => { update(); openTarget(); });
addEventListener("hashchange", openTarget);
