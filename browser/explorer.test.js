// The explorer and the HTML pictures, in a real browser against the built program.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const PROGRAM = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "upstar");
const folder = mkdtempSync(join(tmpdir(), "upstar-"));
let server, browser, address;

before(async () => {
  const rules = join(folder, "ell.game");
  writeFileSync(rules, 'game ell on grid\n  move "..|.?" -> "##|#?" turned\n');
  server = spawn(PROGRAM, ["serve", "--port", "0", "--json", "--rules", rules], { stdio: ["ignore", "pipe", "inherit"] });
  address = JSON.parse((await once(server.stdout, "data"))[0]).url;
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  await browser?.close();
  server.kill();
  rmSync(folder, { recursive: true });
});

/** Runs a test on a fresh page, which must raise no error and ask nothing of any other server. */
function visit(name, state, act, options = {}) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(`${address}#${new URLSearchParams(state)}`);
    await act(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

async function type(page, line) {
  await page.fill("#calculator input", line);
  await page.keyboard.press("Enter");
}

visit("a calculation is typeset, keeps variables, and is restored by its address", {}, async (page) => {
  await type(page, "g = value(domineering(2,3))");
  await sees(page, ".history .value", "−1/2");
  await type(page, "g + ^<2>");
  await sees(page, ".history li:nth-child(2) .value", "↑2");
  await type(page, "thermograph(g)");
  await page.locator(".history svg").waitFor();
  await page.reload();
  await sees(page, ".history li:nth-child(3) svg", "temperature");
});

visit("an error points at its cause, and text stays text", {}, async (page) => {
  await type(page, '"é😀" + temprature(1)');
  await sees(page, ".history .error", "did you mean `temperature`");
  assert.equal(await page.textContent(".history mark"), "temprature");
  await type(page, '"<img src=x>"');
  await sees(page, ".history .value", "<img src=x>");
  await type(page, 'load("docs/examples/detour.csv")');
  await sees(page, ".history .error", "reads no files");
  assert.equal(await page.locator("img").count(), 0);
});

visit("a likely power gets a note, once", {}, async (page) => {
  await type(page, "g = {0|1/2^30}");
  await sees(page, ".history .hint", "divide(1,pow(2,30))");
  await type(page, "g + 1");
  await page.locator(".history li:nth-child(2) .value").waitFor();
  assert.equal(await page.locator(".history .hint").count(), 1);
});

visit("a definition holds for later lines, which may be tables", {}, async (page) => {
  await type(page, "def g(n) = grundy(kayles(n))");
  await sees(page, ".history li", "def g(n)");
  await type(page, "table([g(n) for n in 26..27])");
  await sees(page, ".history li:nth-child(2)", /27 +8/);
});

visit("long work shows progress and is cancelled, however often", {}, async (page) => {
  // There are two workers, so a third try would be refused if cancelling did not free them.
  for (const tries of [1, 2, 3]) {
    await type(page, "value(domineering(9,9))");
    await sees(page, "#progress", "positions solved");
    await (tries === 1 ? page.click("#progress button") : page.keyboard.press("Escape"));
    await sees(page, `.history li:nth-child(${tries}) .error`, "cancelled");
  }
  await type(page, "1 + 1");
  await sees(page, ".history .value", "2");
  assert.ok(await page.isHidden("#progress"));
});

visit("a board is edited by clicking", { view: "board", input: "domineering(2,2)", mode: "edit" }, async (page) => {
  await sees(page, "#board .state", "±1");
  await page.click('[data-spot="0:3"]');
  await sees(page, "#board .state", "is ∗");
  assert.equal(await page.inputValue("#board input"), 'domineering("..|.#")');
  await page.getByRole("button", { name: "+ row" }).click();
  await page.locator('[data-spot="0:5"]').waitFor();
  assert.equal(await page.inputValue("#board input"), 'domineering("..|.#|..")');
});

visit("the last answer is the last line's", {}, async (page) => {
  for (const [index, line] of ["x = 1", "10", "_ + 1", "_ + x"].entries()) {
    await type(page, line);
    await page.locator(".history .value").nth(index).waitFor();
  }
  assert.deepEqual(await page.locator(".history .value").allTextContents(), ["1", "10", "11", "12"]);
});

visit("any part of a sum is edited", { view: "board", input: 'toppling_dominoes("lr") - nim(2,3) + chomp(2,2)', mode: "edit" }, async (page) => {
  const edits = [
    ['[data-spot="0:1"]', 'toppling_dominoes("le")'],
    ['[data-spot="1:61"]', "- nim(2,1)"],
    ['button:text-is("+ row")', "- nim(2,2)"],
    ['button:text-is("+ column")', "- nim(2,2,1)"],
    ['[data-spot="2:3"]', "chomp([2,1])"],
  ];
  for (const [target, part] of edits) {
    await sees(page, "#board .state", "The value is");
    const before = await page.locator("#board svg").elementHandle();
    await page.locator("#board").locator(target).click();
    await before.waitForElementState("hidden");
    assert.ok((await page.inputValue("#board input")).includes(part), part);
  }
  await page.fill("#board input", "nim(");
  await page.press("#board input", "Enter");
  await page.locator("#board .error mark").waitFor();
  assert.equal(await page.textContent("#board .state"), "");
});

visit("the order of clicks tells moves apart", { view: "board", input: 'amazons("x..|..o")', computer: "neither" }, async (page) => {
  await sees(page, "#board .state", "The value is");
  for (const spot of [0, 2, 1]) await page.click(`[data-spot="0:${spot}"]`);
  await sees(page, "#board .state", "Right to move");
  assert.match(await page.getAttribute("#board svg", "aria-label"), /"\.#x\|/);
});

visit("a game of a rule file is played by clicking", { view: "board", input: "ell(2,3)", computer: "neither" }, async (page) => {
  await sees(page, "#board .state", "The value is");
  for (const spot of [0, 1, 3]) await page.click(`[data-spot="0:${spot}"]`);
  await sees(page, "#board .state", "Right to move");
  assert.match(await page.getAttribute("#board svg", "aria-label"), /"##\.\|#\.\."/);
});

for (const input of ["sprouts(2)", 'turning("ruler","tth")', "battle_sheep([[3,0],[0,-2]])", 'partizan_arc_kayles("0-1:l 1-2:r")', "twisted(cutcake(2,2))"]) {
  visit(`${input} is played from its list of moves`, { view: "board", input, computer: "neither" }, async (page) => {
    await sees(page, "#board .state", "The value is");
    await page.locator(".moves .value").first().click();
    await sees(page, "#board .state", /Right to move|The game is over/);
  });
}

visit("a download leaves the work under way", { view: "board", input: "domineering(10,10)", first: "R" }, async (page) => {
  await page.locator("#progress").waitFor();
  await Promise.all([page.waitForEvent("download"), page.locator("#board").getByRole("button", { name: "SVG" }).click()]);
  assert.ok(await page.isVisible("#progress"));
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Resume" }).click();
  await page.locator("#progress").waitFor();
});

visit("the marked moves win a game", { view: "board", input: "nim(2,3,4)" }, async (page) => {
  const state = page.locator("#board .state");
  for (let moves = 0; ; moves += 2) {
    await page.waitForURL((url) => new URLSearchParams(url.hash).get("played")?.split(",").filter(Boolean).length >= Math.max(0, moves - 1));
    await sees(page, "#board .state", /The value is|The game is over/);
    if ((await state.textContent()).includes("over")) break;
    await sees(page, ".moves .win .value", "0");
    const before = await page.locator("#board svg").elementHandle();
    await page.locator("[data-spot].winning").first().click();
    await before.waitForElementState("hidden");
  }
  await sees(page, "#board .state", "The game is over: Left wins");
  await page.reload();
  await sees(page, "#board .state", "The game is over: Left wins");
  await page.getByRole("button", { name: "Undo" }).click();
  await sees(page, "#board .state", "Left to move, and wins");
});

visit("a game is played by keyboard", { view: "board", input: "domineering(3,3)", computer: "neither" }, async (page) => {
  await sees(page, "#board .state", "The value is");
  await page.focus('[data-spot="0:0"]');
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.locator(".moves button").count(), 2);
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#board .state", "Right to move, and loses");
  assert.equal(await page.evaluate(() => document.activeElement.dataset.spot), "0:1");
});

visit("hovering over the heatmap shows the heaps, value and class", { view: "heatmap" }, async (page) => {
  await page.locator("#heatmap rect[pointer-events]").nth(3 * 16 + 5).hover();
  await sees(page, "#heatmap .readout", "a = 3, b = 5: nim(3,5) = *6, class N");
  await page.focus("#heatmap svg");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await sees(page, "#heatmap .readout", "nim(3,3) = 0, class P");
  for (const [name, start] of [["PNG", "\x89PNG"], ["TikZ", "% Made"]]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    assert.ok(readFileSync(await download.path(), "latin1").startsWith(start));
  }
});

visit("the infinite board pans, zooms and steps", { view: "chess", input: "countdown(omega)", moves: "1" }, async (page) => {
  const window = (text) => page.locator(`.viewer svg[aria-label*="${text}"]`).waitFor();
  await window("from -80,");
  await page.focus(".viewer");
  await page.keyboard.press("ArrowRight");
  await window("from -60,");
  await page.keyboard.press("-");
  await window("from -100,");
  await page.mouse.move(700, 450);
  await page.mouse.down();
  await page.mouse.move(300, 450, { steps: 5 });
  await page.mouse.up();
  await page.waitForURL((url) => Number(new URLSearchParams(url.hash).get("x")) > 80);
  await page.keyboard.press("]");
  await sees(page, "#chess .state", "ply 1 of");
  await page.reload();
  await sees(page, "#chess .state", "ply 1 of");
});

for (const view of ["calculator", "board", "heatmap", "chess"]) {
  const narrowAndDark = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
  visit(`every example in the ${view} fits a narrow, dark screen`, { view }, async (page) => {
    const shown = view === "calculator" ? ".history li:last-child :is(.value, svg, pre)" : `#${view} svg`;
    if (view !== "calculator") await page.locator(shown).waitFor();
    for (const example of await page.locator(`#${view} .examples button`).all()) {
      const before = view === "calculator" ? undefined : await page.locator(shown).elementHandle();
      await example.click();
      await before?.waitForElementState("hidden");
      await page.locator(shown).first().waitFor();
      assert.deepEqual((await page.locator(`#${view} .error`).allTextContents()).filter(Boolean), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(23, 25, 28)");
  }, narrowAndDark);
}

visit("a graph in HTML steps through its rounds, and its names stay text", {}, async (page) => {
  const [graph, file, name] = [join(folder, "g.csv"), join(folder, "g.html"), "</title><b>&amp;"];
  writeFileSync(graph, `a,b\nb,${name}\n`);
  execFileSync(PROGRAM, ["draw", graph, "-o", file]);
  await page.goto(pathToFileURL(file).href);
  const labelled = () => page.locator('text[visibility="visible"]').allTextContents();
  assert.equal((await labelled()).length, 3);
  await page.locator("input").fill("0");
  assert.deepEqual(await labelled(), ["loss in 0"]);
  await page.locator("rect[pointer-events]").last().hover();
  await sees(page, ".readout", `${name}: loss in 0`);
  assert.equal(await page.locator("b").count(), 0);
});
