// A dispatcher's day, beside a real terminal. Each test goes on from the one before.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Firm, day, eventually } from "./firm.mjs";

const TOMORROW = `/?day=${day(1)}`;
const SHEET = `Work order;Summary;Engineer;Client;Phone;Site;Date
WO-1;Chiller trips;Amara;Harbour Hotel;01632 960114;12 Quay Street;${day(1)} 08:00-10:00
WO-2;Door will not seal;Ben;Mill Bakery;01632 960207;Flour Lane;${day(1)}
WO-3;Yearly inspection;;Town Library;01632 960342;Civic Square;${day(1)}
WO-4;Noisy fan;;Town Library;01632 960342;Civic Square;${day(1)}
`;

let firm, dana, van;
const row = (page, name) => page.locator(`.row[data-to="technician:${name}"]`);
const card = (place, text) => place.locator(".card", { hasText: text });
const says = (place, words) => place.getByText(words).first().waitFor();

before(async () => {
  firm = await Firm.open();
  dana = await firm.user("Dana", "admin");
});
after(() => firm.close());

test("a sheet is previewed, put right and imported", async () => {
  await dana.goto("/import");
  const sheet = Buffer.from(SHEET.replace("Summary", "Aufgabe").replace("Mill", "Müller"), "latin1");
  await dana.locator("[name=file]").setInputFiles(firm.file("jobs.csv", sheet));
  await says(dana, "Choose the file's encoding");
  await dana.locator("[name=encoding]").selectOption("windows-1252");
  await says(dana, "Choose the column that has the title");
  await dana.locator("[name=column_title]").selectOption("Aufgabe");
  await says(dana.locator("#preview"), "Müller Bakery");
  assert.equal(firm.office("jobs", "--json"), "[]");
  await dana.getByRole("button", { name: "Import" }).click();
  await says(dana, "Imported: 4 new");
  await dana.goto(TOMORROW);
  await says(row(dana, "Amara"), "no terminal");
  await says(card(dana, "WO-1"), "not delivered");
});

test("a terminal is invited, and the board follows it with no reloading", async () => {
  await dana.goto("/technicians");
  await dana.getByRole("button", { name: "Invite a terminal" }).first().click();
  const [, , url, code] = (await dana.locator(".secret").textContent()).split(" ");
  assert.equal(url, firm.url);
  await dana.goto(TOMORROW);
  van = firm.terminal("Amara", code);
  van.goOnline();
  await says(card(dana, "WO-1"), "delivered, not seen");
  van.run("accept", "WO-1");
  await says(card(dana, "WO-1"), "accepted");
});

test("a job is dragged to a technician and a time, and reaches the terminal", async () => {
  const timeline = row(dana, "Amara").locator(".timeline");
  const { width } = await timeline.boundingBox();
  // The day is drawn from 07:00 to 18:00.
  await card(dana, "WO-3").dragTo(timeline, { targetPosition: { x: (width * 7) / 11, y: 20 } });
  await says(dana, "WO-3 is moved.");
  const job = await eventually("the job", () => van.list("jobs").find((job) => job.number === "WO-3"));
  assert.equal(job.scheduled_at, `${day(1)}T14:00:00Z`);
});

test("several jobs are moved by keyboard, and never over another dispatcher's move", async () => {
  for (const number of ["WO-2", "WO-4"]) await card(dana, number).getByRole("link").press("x");
  const eli = await firm.user("Eli", "dispatcher");
  await eli.goto(TOMORROW);
  await card(eli, "WO-4").dragTo(row(eli, "Ben").locator("[data-any-time]"));
  await card(row(dana, "Ben"), "WO-4").waitFor();
  await eli.close();

  await dana.keyboard.type("mAm");
  await dana.getByRole("button", { name: "Move" }).press("Enter");
  await says(dana, "Someone has changed job WO-4");
  assert.deepEqual([firm.job("WO-2").technician, firm.job("WO-4").technician], ["Ben", "Ben"]);

  await card(dana, "WO-4").getByRole("checkbox").check();
  await dana.getByRole("button", { name: "Move" }).press("Enter");
  await says(dana, "2 jobs are moved.");
  assert.deepEqual([firm.job("WO-2").technician, firm.job("WO-4").technician], ["Amara", "Amara"]);
});

test("a phone call becomes a job in thirty keys", async () => {
  await dana.keyboard.press("n");
  await dana.waitForURL("/new-job*");
  await dana.keyboard.type("harb");
  await dana.getByRole("option", { name: "Harbour Hotel" }).waitFor();
  await dana.keyboard.press("ArrowDown");
  await dana.keyboard.type("\nNo cooling");
  await dana.keyboard.press("Tab");
  await dana.keyboard.type("A");
  await dana.keyboard.press("Tab");
  await dana.keyboard.type("emergency\n");
  await says(card(row(dana, "Amara"), "No cooling"), "emergency");
  const job = await eventually("the job", () => van.list("jobs").find((job) => job.title === "No cooling"));
  assert.equal(job.address, "12 Quay Street");
});

test("a question arrives while an answer is being typed, and the answer gets there", async () => {
  await card(dana, "WO-1").getByRole("link").click();
  const message = dana.getByLabel("Message to the technician");
  await message.pressSequentially("The key is ");
  van.run("note", "WO-1", "Where is the roof key?");
  await says(dana.locator("#conversation"), "Where is the roof key?");
  await dana.keyboard.type("at reception.");
  await dana.keyboard.press("Control+Enter");
  await eventually("the answer", () => van.list("messages").some((it) => it.text === "The key is at reception."));
  await says(dana.locator("#conversation"), "The key is at reception.");
  assert.equal(await message.inputValue(), "");
});

test("a mistake in a form is shown beside it, and loses nothing", async () => {
  await van.goOffline();
  await dana.getByRole("link", { name: "Edit" }).click();
  await dana.getByLabel("Instructions").fill("DO NOT restart the chiller.");
  await dana.getByLabel("Until").fill("07:00");
  await dana.getByRole("button", { name: "Save" }).click();
  await says(dana, "The appointment ends before it starts");
  await dana.getByLabel("Until").fill("11:00");
  await dana.getByRole("button", { name: "Save" }).click();
  await says(dana.locator("#details"), "DO NOT restart the chiller.");
  await says(dana.locator("#crew"), "not delivered");
});

test("a conflict is ruled on with its photos in view", async () => {
  van.report("WO-1", { notes: "Restarted it." }, ["condenser.jpg", "gauge.jpg"]);
  van.goOnline();
  await dana.getByRole("link", { name: "Look at it" }).click();
  await says(dana.locator(".differences"), "DO NOT restart the chiller.");
  const shown = () => [...document.querySelectorAll(".gallery img")].filter((it) => it.naturalWidth > 0).length;
  await eventually("both photos", async () => (await dana.evaluate(shown)) === 2);
  await dana.getByRole("button", { name: "Accept" }).click();
  await says(dana, "Nothing is waiting.");
  await eventually("an empty outbox", () => van.list("outbox").length === 0);
  assert.equal(firm.job("WO-1").status, "completed");
});

test("the day is exported", async () => {
  await dana.getByRole("link", { name: "Reports" }).click();
  const download = dana.waitForEvent("download");
  await dana.getByRole("link", { name: "Export with pages and photos" }).click();
  const path = await (await download).path();
  execFileSync("python3", ["-m", "zipfile", "-e", path, "export"], { cwd: firm.folder });
  const exported = (...names) => join(firm.folder, "export", ...names);
  assert.match(readFileSync(exported("reports.csv"), "utf8"), /"WO-1",.*Restarted it\./);
  const [photos] = readdirSync(exported("files"));
  assert.equal(readdirSync(exported("files", photos)).length, 2);
});

test("a board that has lost its server says so", async () => {
  await dana.goto(TOMORROW);
  firm.server.kill();
  await says(dana, "The server has not answered since");
});
