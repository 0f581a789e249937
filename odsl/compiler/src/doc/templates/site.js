"use strict";

const FIRST_RESULTS = 40;
const root = document.documentElement;

// Some browsers refuse storage to pages that are opened from disk.
function storedTheme(theme) {
  try {
    return theme ? localStorage.setItem("odsl-theme", theme) : localStorage.getItem("odsl-theme");
  } catch {
    return null;
  }
}

// Before the first paint, so that the other theme never flashes.
root.dataset.theme = storedTheme() ?? "";

function switchTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || systemTheme) === "dark" ? "light" : "dark";
  storedTheme(root.dataset.theme);
}

// These are explained on each page that uses them, and one of those will do.
const REPEATED_KINDS = ["trait", "interface", "function", "constraint", "constant"];

// Rust and the IR spell one name in different ways, as in `VAddF32` and `v_add_f32`.
function fold(text) {
  return text.toLowerCase().replaceAll("::", ".").replace(/r#|[_-]/g, "");
}

// A site's own index may give only the first four parts of an entry.
function readIndex() {
  const seen = new Set();
  return SEARCH_INDEX.flatMap(([name, kind, address, summary, aliases = [], members = [], details = []]) => {
    if (REPEATED_KINDS.includes(kind)) {
      const identity = JSON.stringify([name, kind, summary, members, details]);
      if (seen.has(identity)) return [];
      seen.add(identity);
    }
    const page = address.split(".")[0];
    const spelled = (names) => names.map((written) => ({ written, folded: fold(written) }));
    return {
      name, kind, address, summary, page,
      names: spelled([name, ...aliases]),
      members: spelled(members),
      texts: [summary, details.join("\n")].map(fold),
    };
  });
}

// How far a word is from a name; Infinity if the name lacks it.
function distance(word, name) {
  if (name === word) return 0;
  if (name.endsWith("." + word)) return 1;
  if (name.startsWith(word) || name.includes("." + word)) return 2;
  return name.includes(word) ? 4 : Infinity;
}

// Where an entry has a word: the lowest score, and the name that earned it, if a name did.
function bestMatch(word, entry) {
  let best = { score: Infinity };
  const offer = (score, written) => score < best.score && (best = { score, written });
  for (const { written, folded } of entry.names) offer(distance(word, folded), written);
  for (const { written, folded } of entry.members) offer(3 + 2 * distance(word, folded), written);
  entry.texts.forEach((text, index) => text.includes(word) && offer(12 + index));

  // A path such as `odsl_dialects::arith::AddiOp` or `FastMathFlags::NNAN`: an owner, then a name.
  const [owner, last] = word.split(".").slice(-2);
  if (last) {
    const isOwner = (name) => name === owner || name.endsWith("." + owner);
    const inPage = fold(entry.page).startsWith(owner) ? entry.names : [];
    const inEntry = entry.names.some(({ folded }) => isOwner(folded)) ? entry.members : [];
    for (const { written, folded } of [...inPage, ...inEntry]) offer(1 + distance(last, folded), written);
  }
  return best;
}

// The entries that hold every word of the query, the best first.
function search(entries, query) {
  const words = query.split(/\s+/).map(fold).filter(Boolean);
  const results = entries.map((entry) => {
    const matches = words.map((word) => bestMatch(word, entry));
    const score = matches.reduce((sum, match) => sum + match.score, 0);
    const via = matches.find(({ written }) => written && written !== entry.name)?.written;
    return { entry, score, via };
  });
  // A library is often named after its instruction set, which is what a reader is after.
  const rank = ({ entry }) => (entry.kind === "instruction set" ? 0 : entry.name.length);
  return results
    .filter(({ score }) => words.length > 0 && score < Infinity)
    .sort((a, b) => a.score - b.score || rank(a) - rank(b));
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function resultItem({ entry: { name, kind, address, summary, page }, via }) {
  // Two dialects may each have an enum of this name.
  const label = address.includes("#") && !name.includes(".") ? `${kind} in ${page}` : kind;
  const note = element("span", ...(via ? [element("code", via), summary && " · "] : []), summary);
  const link = element("a", element("code", name), " ", element("small", label), note);
  link.href = address;
  return element("li", link);
}

function countItem(shown, total, showAll) {
  const all = total === 0 ? "Nothing found" : `${total} result${total === 1 ? "" : "s"}`;
  const item = element("li", shown < total ? `${shown} of ${all}` : all);
  item.className = "count";
  if (shown < total) {
    const button = element("button", "Show all");
    button.type = "button";
    button.addEventListener("click", showAll);
    item.append(button);
  }
  return item;
}

function setUpSearch(input, results) {
  let entries;
  const show = (limit) => {
    results.hidden = input.value.trim() === "";
    const found = results.hidden ? [] : search((entries ??= readIndex()), input.value);
    const items = found.slice(0, limit).map(resultItem);
    results.replaceChildren(countItem(items.length, found.length, showAll), ...items);
    results.scrollTop = 0;
  };
  const showAll = (event) => {
    // Any other click closes the list.
    event.stopPropagation();
    show(Infinity);
    results.querySelectorAll("a")[FIRST_RESULTS].focus();
  };
  const update = () => show(FIRST_RESULTS);
  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.parentElement.addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[Math.max(stops.indexOf(event.target), 0) + step]?.focus();
    } else if (event.key === "Enter" && event.target === input) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      event.target.blur();
      results.hidden = true;
    }
  });
  addEventListener("click", (event) => (results.hidden ||= event.target !== input));
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, textarea")) {
      event.preventDefault();
      input.select();
      input.focus();
    }
  });
}

function setUpMenu(button) {
  const show = (isOpen) => button.setAttribute("aria-expanded", root.classList.toggle("menu-open", isOpen));
  button.addEventListener("click", () => show(!root.classList.contains("menu-open")));
  // The menu fills a small screen, so it would hide whatever a link on this page leads to.
  addEventListener("click", (event) => event.target.closest("a") && show(false));
  addEventListener("keydown", (event) => event.key === "Escape" && show(false));
}

addEventListener("DOMContentLoaded", () => {
  const byId = (id) => document.getElementById(id);
  setUpSearch(byId("search"), byId("results"));
  setUpMenu(byId("menu"));
  byId("theme").addEventListener("click", switchTheme);
});
