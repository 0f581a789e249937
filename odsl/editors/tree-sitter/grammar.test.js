// Needs `tree-sitter` on the `PATH`, and a C compiler.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { before, test } = require("node:test");

const DEFS = path.join(__dirname, "../../../defs");
const SYNTAX = path.join(__dirname, "../../compiler/src/syntax");

function treeSitter(...args) {
  const run = spawnSync("tree-sitter", args, { cwd: __dirname, encoding: "utf8" });
  assert.ifError(run.error);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return run.stdout;
}

before(() => treeSitter("generate"));

test("the shipped definitions and every form of the language parse", () => {
  const names = fs.readdirSync(DEFS, { recursive: true }).filter((it) => it.endsWith(".odsl"));
  assert.ok(names.length > 0);
  const files = [...names.map((it) => path.join(DEFS, it)), path.join(SYNTAX, "sample.odsl")];
  const said = treeSitter("parse", "--quiet", "--stat", ...files);
  assert.match(said, new RegExp(`successful parses: ${files.length};`));
});

test("a word is coloured by where it stands", () => {
  assert.match(treeSitter("test"), /\([1-9]\d* assertions\)/);
});

test("highlighting has the keywords of the compiler's grammar", () => {
  const quotedWords = (file) =>
    fs.readFileSync(file, "utf8").match(/(?<=")[a-z][a-z_-]+(?=")/g).join("-").split("-");
  const own = ["grammar.js", "queries/highlights.scm"].map((it) => path.join(__dirname, it));
  const coloured = new Set(own.flatMap(quotedWords));
  const missing = quotedWords(path.join(SYNTAX, "grammar.pest")).filter((it) => !coloured.has(it));
  assert.deepEqual(missing, []);
});
