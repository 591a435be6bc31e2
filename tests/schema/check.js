// check.js TENET GAME [MOD...]
//
// Has ajv validate each YAML file of these packages against the schemas that the bake emits for them. Then it misspells
// each field of each being in turn, which the schema must refuse wherever the bake would.
"use strict";
const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const Ajv = require("ajv");
const yaml = require("yaml");

const [tenet, ...packages] = process.argv.slice(2);

function emitSchemas() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tenet-schema-"));
    try {
        execFileSync(tenet, ["bake", ...packages, "--editor-files", folder], { stdio: ["ignore", "ignore", "inherit"] });
        const ajv = new Ajv({ allowUnionTypes: true, allowMatchingProperties: true, strictTypes: false });
        const compile = (name) => ajv.compile(JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")));
        return { content: compile("content.schema.json"), manifest: compile("manifest.schema.json") };
    } finally {
        fs.rmSync(folder, { recursive: true });
    }
}

function yamlFilesIn(folder) {
    if (!fs.existsSync(folder)) return [];
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const file = path.join(folder, entry.name);
        if (entry.isDirectory()) return yamlFilesIn(file);
        return /\.ya?ml$/.test(file) ? [file] : [];
    });
}

function documentsOf(file) {
    return yaml.parseAllDocuments(fs.readFileSync(file, "utf8"), { merge: true }).map((document) => document.toJS());
}

function fail(message) {
    console.error(message);
    process.exitCode = 1;
}

function expectValid(validate, document, file) {
    if (!validate(document)) fail(`${file}: ${JSON.stringify(validate.errors[0])}`);
}

// Returns how many it tried.
function misspellKeys(validate, document, map, file) {
    const keys = Object.keys(map ?? {});
    for (const key of keys) {
        map[`${key}_misspelt`] = map[key];
        if (validate(document)) fail(`${file}: the schema takes '${key}_misspelt'`);
        delete map[`${key}_misspelt`];
    }
    return keys.length;
}

// An inferred aspect takes any field, so only declared ones count.
function declaredAspectsIn(document, schema) {
    const beings = Object.values({ ...document?.beings, ...document?.patches });
    return beings
        .flatMap((being) => Object.entries(being ?? {}))
        .filter(([name, fields]) => typeof fields === "object" && schema.definitions[`game.${name}`]?.additionalProperties === false)
        .map(([, fields]) => fields);
}

const schemas = emitSchemas();
let files = 0;
let misspellings = 0;
for (const folder of packages) {
    const manifestFile = path.join(folder, "tenet.yaml");
    const [manifest] = documentsOf(manifestFile);
    expectValid(schemas.manifest, manifest, manifestFile);
    misspellings += misspellKeys(schemas.manifest, manifest, manifest, manifestFile);
    for (const file of yamlFilesIn(path.join(folder, "content"))) {
        files++;
        for (const document of documentsOf(file)) {
            expectValid(schemas.content, document, file);
            for (const fields of declaredAspectsIn(document, schemas.content.schema)) {
                misspellings += misspellKeys(schemas.content, document, fields, file);
            }
        }
    }
}
if (files === 0) fail(`${packages[0]} has no YAML content`);
console.log(`${packages.join(" + ")}: ${files} content files, ${misspellings} misspellings`);
