// A webhook that an admin adds is verified by the reference library of Standard Webhooks.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { Webhook } from "standardwebhooks";

import { Firm } from "./firm.mjs";

test("a message bears a signature that only its secret verifies", async (context) => {
  const firm = await Firm.open();
  const receiver = createServer().listen(0, "127.0.0.1");
  context.after(() => Promise.all([firm.close(), receiver.close()]));
  const page = await firm.user("Ada", "admin");
  await page.goto("/settings/api");
  await page.getByLabel("Address").fill(`http://127.0.0.1:${receiver.address().port}/hook`);
  await page.keyboard.press("Enter");
  const secret = await page.locator(".secret").textContent();

  const arrival = once(receiver, "request");
  firm.office("add-job", "--title", "Chiller trips");
  const [request, response] = await arrival;
  const body = await text(request);
  response.end();
  const message = new Webhook(secret).verify(body, request.headers);
  assert.deepEqual([message.type, message.data.title], ["job.changed", "Chiller trips"]);
  assert.throws(() => new Webhook(secret).verify(body.replace("trips", "stops"), request.headers));
});
