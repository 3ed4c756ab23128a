// A real server, real terminals and a real Chromium, all in a throw-away folder.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const PROGRAM = process.env.JOBSHEET;
export const ASSETS = process.env.JOBSHEET_ASSETS;
export const PASSWORD = "correct horse battery";
const PATIENCE_MS = 60_000;

/** Looks again and again until `look` gives something true. */
export async function eventually(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`never saw ${what}`);
}

/** A day counted from today, as `2027-03-14`. */
export const day = (offset = 0) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);

export class Firm {
  folder = mkdtempSync(join(tmpdir(), "jobsheet-browser-"));
  /** What any page has complained of: a script's error, or a breach of the content policy. */
  complaints = [];
  #processes = [];

  static async open() {
    const firm = new Firm();
    firm.server = firm.start(["--data-dir", "office", "server", "run", "--listen", "127.0.0.1:0"]);
    const [line] = await once(createInterface(firm.server.stdout), "line");
    firm.url = line.replace("listening on ", "");
    firm.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-background-networking", "--disable-component-update"],
    });
    return firm;
  }

  async close() {
    await this.browser.close();
    for (const process of this.#processes) process.kill("SIGKILL");
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    assert.deepEqual(this.complaints, []);
  }

  get #options() {
    return { cwd: this.folder, env: { TZ: "UTC" } };
  }

  start(words) {
    const process = spawn(PROGRAM, words, { ...this.#options, stdio: ["ignore", "pipe", "ignore"] });
    this.#processes.push(process);
    return process;
  }

  /** Runs a command that must end with one of these statuses, and gives what it printed. */
  run(words, statuses = [0]) {
    const { status, stdout, stderr } = spawnSync(PROGRAM, words, { ...this.#options, encoding: "utf8" });
    assert.ok(statuses.includes(status), `${words.join(" ")}: ${status}: ${stderr}`);
    return stdout.trim();
  }

  office(...words) {
    return this.run(["--data-dir", "office", "server", ...words]);
  }

  job(number) {
    return JSON.parse(this.office("jobs", "--json")).find((job) => job.number === number);
  }

  /** Writes a file, and gives its path. */
  file(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  terminal(technician, code = this.office("invite", technician)) {
    const terminal = new Terminal(this, technician);
    terminal.run("enroll", this.url, code);
    terminal.sync();
    return terminal;
  }

  /** A browser of its own, in which nobody is signed in. */
  async stranger(options = {}) {
    const viewport = { width: 1440, height: 900 };
    const context = await this.browser.newContext({ baseURL: this.url, viewport, locale: "en-GB", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && this.complaints.push(line.text()));
    page.on("dialog", (dialog) => dialog.accept());
    return page;
  }

  /** The browser of a new user, who has followed their link and is on the board. */
  async user(name, role, options = {}) {
    const page = await this.stranger(options);
    await page.goto(this.office("add-user", name, "--role", role));
    await page.locator("[name=password]").fill(PASSWORD);
    await page.locator("[name=password_again]").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await page.waitForURL("/");
    return page;
  }
}

class Terminal {
  constructor(firm, technician) {
    this.firm = firm;
    this.store = ["--data-dir", `van-${technician}`, "--key-file", `key-${technician}`];
  }

  run(...words) {
    return this.firm.run([...this.store, ...words]);
  }

  list(...words) {
    return JSON.parse(this.run(...words, "--json"));
  }

  /** A conflict ends a sync with status 4. */
  sync() {
    this.firm.run([...this.store, "sync"], [0, 4]);
  }

  /** It has signal until `goOffline`. */
  goOnline() {
    this.watching = this.firm.start([...this.store, "sync", "--watch"]);
  }

  async goOffline() {
    this.watching.kill();
    await once(this.watching, "exit");
  }

  report(job, report, photos = []) {
    const file = this.firm.file("report.json", JSON.stringify({ outcome: "completed", ...report }));
    return this.run("report", job, "--file", file, ...photos.map((photo) => `--attach=photos=${join(ASSETS, "demo", photo)}`));
  }
}
