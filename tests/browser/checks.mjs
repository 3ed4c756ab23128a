// Wide and narrow, light and dark: axe finds no serious fault in a page, and it fits its window.
// With JOBSHEET_PICTURES set to a folder, a picture of each is saved there.

import assert from "node:assert/strict";
import { join } from "node:path";

import axe from "axe-core";

const WINDOWS = [
  { name: "wide", width: 1440, height: 860, colorScheme: "light" },
  { name: "narrow", width: 390, height: 800, colorScheme: "dark" },
];
export const PAGES = `/ /?view=week /jobs /new-job /inbox /review /import /technicians /settings /settings/users
  /settings/forms /settings/api /settings/erase?search=a /recurring /reports /timesheets /stock /account /jobs/none`.split(/\s+/);

/** The faults of the page as it is now. */
export async function faultsIn(page, path, label) {
  const faults = [];
  await page.evaluate(axe.source);
  for (const { name, width, height, colorScheme } of WINDOWS) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
    for (const { id, nodes } of violations.filter(({ impact }) => ["serious", "critical"].includes(impact))) {
      faults.push(`${path}, ${name}: ${id}: ${nodes[0].html.slice(0, 160)}`);
    }
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) {
      faults.push(`${path}, ${name}: it is wider than its window`);
    }
    if (process.env.JOBSHEET_PICTURES) {
      const file = `${label}${path.slice(0, 22).replace(/\W/g, "-")}-${name}.png`;
      await page.screenshot({ path: join(process.env.JOBSHEET_PICTURES, file), fullPage: true });
    }
  }
  return faults;
}

export async function check(page, paths, label) {
  const faults = [];
  for (const path of paths) {
    const reply = await page.goto(path);
    assert.equal(reply.status(), path.endsWith("/none") ? 404 : 200, path);
    faults.push(...(await faultsIn(page, path, label)));
  }
  assert.deepEqual(faults, []);
}
