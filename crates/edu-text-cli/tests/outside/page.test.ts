// Uses the lesson page in Chromium as a student does. It works on files that `.ci/outside-tests` wrote.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium, type Page } from "playwright-core";

interface Gap { answer: string; options: string[]; hint: { letters: number } }
const exercises: { gaps: Gap[] }[] = JSON.parse(readFileSync("lesson.json", "utf8")).chapters[0].exercises;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

async function visit(file: string, use: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const problems: string[] = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  await page.goto(pathToFileURL(resolve(file)).href);
  await use(page);
  assert.deepEqual(problems, []);
}

async function open(page: Page, name: string): Promise<void> {
  await page.getByRole("link", { name }).press("Enter");
  await page.locator("[aria-current]", { hasText: name }).waitFor();
}

test("exercises mark themselves while the reading and key are hidden", () => visit("lesson.html", async (page) => {
  await open(page, "Read");
  assert.ok(await page.locator(".text").first().isVisible());
  await open(page, "Practise");
  assert.equal(await page.locator(".text:visible, .answers:visible").count(), 0);
  for (const [at, { gaps }] of exercises.entries()) {
    const form = page.locator("form").nth(at);
    // All but the first: in turn the whole word in capitals, and the rest of it.
    for (const [number, gap] of [...gaps.entries()].slice(1)) {
      const field = form.locator("input, select").nth(number);
      if (gap.options.length) await field.selectOption(gap.answer);
      else await field.fill(number % 2 ? gap.answer.toUpperCase() : gap.answer.slice(gap.hint.letters));
    }
    await form.getByRole("button", { name: "Check answers" }).press("Enter");
    assert.equal(await form.locator("output").innerText(), `${gaps.length - 1} of ${gaps.length} right. Look again at 1.`);
    assert.deepEqual((await form.locator(".verdict").allInnerTexts()).slice(0, 2), ["✗", "✓"]);
    await form.getByRole("button", { name: "Start again" }).click();
    assert.equal(await form.locator("[aria-invalid]").count(), 0);
  }
}));

test("every view fits a phone and passes axe's accessibility rules", () => visit("lesson.html", async (page) => {
  await page.evaluate(axe.source);
  for (const name of ["Overview", "Read", "Practise", "Key"]) {
    await open(page, name);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`), []);
  }
}));

test("on paper every view is shown, and the key begins a page", () => visit("lesson.html", async (page) => {
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".view:visible").count(), 4);
  assert.ok(await page.locator(".choices").first().isVisible());
  assert.equal(await page.locator("#key-1").evaluate((key) => getComputedStyle(key).breakBefore), "page");
}));

test("markup stays text, and answers full of it are marked", () => visit("typed.html", async (page) => {
  const { gaps }: { gaps: Gap[] } = JSON.parse(readFileSync("typed.json", "utf8"));
  assert.match(await page.locator(".passage").innerText(), /<\/script><img src=x>/);
  for (const [at, gap] of gaps.entries()) await page.locator("input").nth(at).fill(gap.answer);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("output").innerText(), `${gaps.length} of ${gaps.length} right. Well done!`);
}));
