// Rewords the clauses and gives the flags for the readings that are chosen. Mirrors wording.clause_text.
"use strict";
const data = JSON.parse(document.getElementById("Data").textContent);
const reading = Object.assign(Object.create(null), data.defaults);
const all = (selector) => [...document.querySelectorAll(selector)];

function clauseText(id, values) {
  const clause = data.clauses[id];
  const holds = (options) => Object.entries(options).every(([name, wanted]) => wanted === values[name]);
  const fitting = clause.wordings.filter(({ when, unless }) => holds(when) && !(unless && holds(unless)));
  const text = fitting.find((entry) => entry.text)?.text ?? clause.text;
  return [text, ...fitting.flatMap((entry) => entry.add ?? [])].join(" ")
    .replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? values[name] : whole)).trim();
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
  const flags = data.names.filter((name) => reading[name] !== data.defaults[name])
    .map((name) => new Map(data.flags[name]).get(reading[name]) ?? `--set ${name}=${reading[name]}`);
  document.getElementById("Flags").textContent = flags.join(" ");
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
document.addEventListener("input", update);
// A browser may bring back the choices of an earlier visit.
addEventListener("pageshow", () => { update(); openTarget(); });
addEventListener("hashchange", openTarget);
