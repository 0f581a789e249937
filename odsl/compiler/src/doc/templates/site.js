"use strict";

const MAX_RESULTS = 40;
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

// How far a word is from an entry's name; Infinity if the entry lacks it.
function distance(word, name, summary) {
  if (name === word) return 0;
  if (name.endsWith("." + word)) return 1;
  if (name.startsWith(word) || name.includes("." + word)) return 2;
  if (name.includes(word)) return 3;
  return summary.includes(word) ? 5 : Infinity;
}

// The entries that hold every word of the query, the best first.
function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const seen = new Set();
  return SEARCH_INDEX.map(([name, kind, address, summary]) => {
    const scores = words.map((word) => distance(word, name.toLowerCase(), summary.toLowerCase()));
    return { name, kind, address, summary, score: scores.reduce((a, b) => a + b, 0) };
  })
    .filter((entry) => entry.score < Infinity)
    // A trait is explained on each page that uses it, and one of those will do.
    .filter(({ name, kind, summary }) => seen.size < seen.add(`${name} ${kind} ${summary}`).size)
    .sort((a, b) => a.score - b.score || a.name.length - b.name.length)
    .slice(0, MAX_RESULTS);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function resultItem({ name, kind, address, summary }) {
  const link = element("a", element("code", name), " ", element("small", kind), element("span", summary));
  link.href = address;
  return element("li", link);
}

function setUpSearch(input, results) {
  const update = () => {
    results.hidden = input.value.trim() === "";
    const items = results.hidden ? [] : search(input.value).map(resultItem);
    results.replaceChildren(...(items.length ? items : [element("li", "Nothing found")]));
  };
  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.parentElement.addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === input) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      event.target.blur();
      results.hidden = true;
    }
  });
  addEventListener("click", (event) => (results.hidden ||= event.target !== input));
  addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input) {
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
