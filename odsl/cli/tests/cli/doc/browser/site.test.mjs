// Uses the site in the folder ODSL_SITE as a reader would. `doc.rs` writes it, and starts this.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Key, launch } from "./chromium.mjs";

const SITE = process.env.ODSL_SITE;
const PAGES = readdirSync(SITE).filter((name) => name.endsWith(".html"));
const [PHONE, NARROW_WINDOW, DESKTOP] = [[340, 700], [920, 700], [1280, 800]];

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());
afterEach(async () => assert.deepEqual(await browser.errors(), []));

async function open(page, screen = DESKTOP) {
  await browser.resize(...screen);
  await browser.open(pathToFileURL(join(SITE, page)).href);
}

const address = () => browser.run(() => location.href.split("/").pop());

/** The count and the addresses that the list of results shows, after `query` if one is given. */
function results(query) {
  return browser.run((query) => {
    if (query) {
      const input = document.getElementById("search");
      input.value = query;
      input.dispatchEvent(new Event("input"));
    }
    const links = [...document.querySelectorAll("#results a")];
    return {
      count: document.querySelector("#results .count").firstChild.textContent,
      addresses: links.map((link) => link.getAttribute("href")),
    };
  }, query);
}

/** Whether an element is on the screen, with nothing over it. */
function isInSight(selector) {
  return browser.run((selector) => {
    const element = document.querySelector(selector);
    const { left, top, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 5, top + height / 2));
  }, selector);
}

test("search puts first what a name belongs to", async () => {
  await open("index.html");
  const firsts = {
    widen2: "sample.html#op-widen2",
    Widen2Op: "sample.html#op-widen2",
    "my_crate::sample::Widen2Op": "sample.html#op-widen2",
    RoundingAttr: "sample.html#attribute-rounding",
    "Rounding::Nearest": "sample.html#enum-rounding",
    nearest: "sample.html#enum-rounding",
    MAX_LANES: "sample.html#constant-max_lanes",
    check_lanes: "sample.html#function-check_lanes",
    cost: "sample.html#interface-costed",
    "even neighbour": "sample.html#enum-rounding",
    saturate: "wide-operands.html#modifier-saturate",
    sp: "base-operands.html#registers-reg",
    addh: "wide-instructions.html#instruction-add_half",
    AddHalf: "wide-instructions.html#instruction-add_half",
    Widen2Builder: "sample.html#op-widen2",
    machine: "base.html",
    wide2: "wide.html",
    Halves: "wide.html",
  };
  for (const [query, first] of Object.entries(firsts)) {
    assert.equal((await results(query)).addresses[0], first, query);
  }
  const { addresses } = await results("Rounding");
  assert.deepEqual(addresses.slice(0, 2), ["crowd.html#enum-rounding", "sample.html#enum-rounding"]);
});

test("search counts its results, and shows the rest when asked", async () => {
  await open("index.html");
  assert.equal((await results("furlongs")).count, "1 result");
  assert.deepEqual(await results("<b>absent"), { count: "Nothing found", addresses: [] });
  const first = await results("crowd.member");
  assert.deepEqual([first.count, first.addresses.length], ["40 of 45 results", 40]);
  await browser.click("#results button");
  const all = await results();
  assert.deepEqual([all.count, new Set(all.addresses).size], ["45 results", 45]);
  assert.ok(await isInSight("#results a:focus"));
});

test("search works from the keyboard", async () => {
  await open("sample.html");
  await browser.press(`/widen2${Key.escape}`);
  assert.ok(!(await isInSight("#results")));
  await browser.press(`/WidenDown${Key.down}${Key.enter}`);
  assert.equal(await address(), "sample.html#view-widendown");
});

test("the first Tab shows a link that skips the header and the menu", async () => {
  await open("crowd.html");
  assert.ok(!(await isInSight(".skip-link")));
  await browser.press(Key.tab);
  assert.ok(await isInSight(".skip-link:focus"));
  await browser.press(Key.enter + Key.tab);
  assert.ok(await isInSight("main a:focus"));
});

test("on a phone, the menu gives way to what is chosen", async () => {
  await open("crowd.html", PHONE);
  await browser.click("#menu");
  assert.ok(!(await isInSight("h1")));
  await browser.press("/member7");
  await browser.click("#results a");
  assert.ok(await isInSight("#op-member7 h3"));

  await browser.click("#menu");
  await browser.click('#sidebar a[href$="#op-member1"]');
  assert.ok(await isInSight("#op-member1 h3"));
});

test("no page scrolls sideways, and on a phone no part of one does", async () => {
  const tooWide = (selector) => {
    const boxes = [...document.querySelectorAll(selector)];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 200));
  };
  for (const page of PAGES) {
    await open(page, PHONE);
    assert.deepEqual(await browser.run(tooWide, "html, header, .scroll, pre"), [], page);
    await browser.resize(...NARROW_WINDOW);
    assert.deepEqual(await browser.run(tooWide, "html, header"), [], page);
  }
});

test("every link and every result leads to a place", async () => {
  const [places, links] = [new Set(), new Set()];
  for (const page of PAGES) {
    await open(page);
    const found = await browser.run(() => ({
      places: [...document.querySelectorAll("[id]")].map(({ id }) => `${location.href}#${id}`).concat(location.href),
      links: [...document.links, ...SEARCH_INDEX.map((entry) => new URL(entry[2], location))].map(({ href }) => href),
    }));
    found.places.forEach((place) => places.add(place));
    found.links.forEach((link) => links.add(link));
  }
  assert.ok(links.size > 50);
  assert.deepEqual([...links].filter((link) => !places.has(link)), []);
});
