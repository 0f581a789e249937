// Runs the grammar in the engine that VS Code uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const loading = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => require("./odsl.tmLanguage.json"),
}).loadGrammar("source.odsl");

test("a word is coloured by where it stands", async () => {
  const grammar = await loading;
  // Each case marks one token with `¦`, and gives the start of its innermost scope.
  for (const [text, expected] of [
    ["partial ¦dialect toy;", "storage.type"],
    ["op ¦Tosa.Add: Pure;", "entity.name.type"],
    ['¦op "{name}i";', "storage.type"],
    ["op a { ¦operand op: i8; }", "storage.type"],
    ["operand ¦op: i8;", "variable.other.member"],
    ["operand ¦Source {", "entity.name.type"],
    ["attr ¦syntax: i8;", "variable.other.member"],
    ["¦require width(x) > 0;", "keyword"],
    ["require ¦width(x) > 0;", "entity.name.function"],
    ["require ¦result is Float;", "source"],
    ["¦extend func.call: Costed {", "keyword"],
    ["loose attr ¦name: str;", "variable.other.member"],
    ["¦width 32;", "keyword"],
    ['require a else "got {¦rank(x)}";', "entity.name.function"],
    ['require a else "{{¦rank(x)}}";', "string"],
    ['syntax "{" ¦$x "}";', "variable.other.member"],
    ['syntax ";" ¦attr-dict;', "keyword"],
    ["/* a /* b */ ¦c */", "comment"],
    ["/// ¦op a;", "comment.line.documentation"],
  ]) {
    const at = text.indexOf("¦");
    const { tokens } = grammar.tokenizeLine(text.replace("¦", ""), textmate.INITIAL);
    const scope = tokens.find((token) => at < token.endIndex).scopes.at(-1);
    assert.ok(scope.startsWith(expected), `${text}: ${scope}`);
  }
});

test("nothing is left open where a shipped item starts", async () => {
  const grammar = await loading;
  const folder = path.join(__dirname, "../../../defs");
  const names = fs.readdirSync(folder, { recursive: true }).filter((it) => it.endsWith(".odsl"));
  assert.ok(names.length > 0);
  for (const name of names) {
    let state = textmate.INITIAL;
    for (const line of fs.readFileSync(path.join(folder, name), "utf8").split("\n")) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      if (/^[a-z]/.test(line)) {
        assert.equal(state.depth, 1, `${name}: ${line}`);
        assert.match(tokens[0].scopes.at(-1), /^(storage|keyword)/, `${name}: ${line}`);
      }
      state = ruleStack;
    }
  }
});
