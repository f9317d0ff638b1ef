// For each schema in samples.json: compile it with ajv, write its types, and print ajv's verdict on each sample.
const fs = require("node:fs");
const Ajv = require("ajv/dist/2020");
const { compile } = require("json-schema-to-typescript");

async function main() {
  // One instance for all, so that two schemas with the same $id are an error.
  const ajv = new Ajv({ strict: true, allowUnionTypes: false, allowMatchingProperties: false });
  const verdicts = {};
  for (const [name, { schema, samples }] of Object.entries(JSON.parse(fs.readFileSync("samples.json", "utf8")))) {
    const validate = ajv.compile(schema);
    verdicts[name] = samples.map((sample) => validate(sample));
    fs.writeFileSync(`${name}.ts`, await compile(schema, name, { format: false }));
  }
  console.log(JSON.stringify(verdicts));
}

main();
