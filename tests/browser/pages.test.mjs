// Every page, empty and full, in English.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { PAGES, check } from "./checks.mjs";
import { ASSETS, Firm, day } from "./firm.mjs";

let firm, page;

before(async () => {
  firm = await Firm.open();
  page = await firm.user("Dana", "admin");
});
after(() => firm.close());

/** A made-up morning at a small firm. Gives the id of a report that is in conflict. */
function fillWithWork() {
  const today = day();
  const sheet = `number,title,technician,customer,phone,address,scheduled_at,priority,asset,form,description
WO-1041,Chiller trips on high pressure,Amara,Harbour View Hotel,01632 960114,12 Quay Street,${today} 07:30-09:30,high,Chiller 1,chiller,Roof key from reception.
WO-1042,Cold room door will not seal,Amara,Millbrook Bakery,01632 960207,Flour Mill Lane,${today} 10:00-12:00,,Cold room,,Use the yard entrance.
WO-1043,Lift the new compressor,Amara; Ben,Northgate Library,01632 960342,1 Civic Square,${today} 13:30-16:30,,,,
WO-1044,Install split unit in server room,Ben,Ashdown Dental,01632 960458,88 Station Road,${today} 08:00-11:30,,,,Restart the unit afterwards.
WO-1045,Replace filters,Ben,Corn Exchange,01632 960519,Market Place,${today},,,,
WO-1046,Freezer alarm,Chidi,Eastside Grocers,01632 960633,3 Canal Walk,${today} 09:00-10:30,,,,
WO-1047,Quarterly service,Chidi,Riverside Gym,01632 960771,Weir Road,${today} 11:00-13:30,,,,
WO-1048,Leak check,Chidi,مطعم الشام,01632 960802,7 Bridge Street,${today} 15:00-17:00,,,,
WO-1049,Commission heat pump,Dilys,Oakfield School,01632 960935,School Lane,${today} 08:30-14:00,,,,
WO-1050,Collect recovered gas,Dilys,Depot,,Unit 9,${today},,,,
WO-1051,No cooling in the ward,,St Anne's Clinic,01632 960046,40 Park Road,${today},emergency,,,
WO-1052,Quote for a new cold room,,Millbrook Bakery,01632 960207,Flour Mill Lane,${day(2)},,,,
WO-1053,Noisy condenser fan,Dilys,Corn Exchange,01632 960519,Market Place,${day(-1)},,,,
WO-1054,Fit the part when it comes,Ben,Riverside Gym,01632 960771,Weir Road,,,,,
`;
  firm.office("settings", "--firm-name", "Northwind Cooling");
  firm.office("add-form", join(ASSETS, "forms/chiller_service.xlsx"), "--name", "chiller");
  firm.office("import-jobs", firm.file("jobs.csv", sheet));
  firm.office("attach", "WO-1041", join(ASSETS, "demo/gauge.jpg"));
  firm.office("repeat-job", "WO-1047", "--every", "3 months");
  firm.office("import-parts", firm.file("parts.csv", "sku,name\nBLT-A42,Fan belt A42\nCAP-35,Run capacitor\n"));
  firm.office("set-stock", "Amara", "BLT-A42", "1");
  firm.office("set-stock", "Ben", "CAP-35", "6");
  firm.office("add-token", "Payroll");
  const [amara, ben, chidi] = ["Amara", "Ben", "Chidi"].map((name) => firm.terminal(name));

  amara.run("start", "WO-1041");
  amara.run("note", "WO-1041", "Reception has no roof key. Who has one?");
  amara.sync();
  firm.office("message", "WO-1041", "The porter is bringing it up.", "--from", "Dana");
  const answers = { isolated: true, supply_volts: 402, water_in: 12.4, water_out: 7.1, coil: "poor", leak: "no" };
  const parts = [{ sku: "BLT-A42", name: "Fan belt A42", quantity: 2 }];
  const time = { travel_minutes: 25, work_minutes: 110 };
  const sign_off = { signed: { name: "The duty manager" } };
  amara.report("WO-1041", { answers, parts, sign_off, time, notes: "The coil was blocked." }, ["condenser.jpg", "gauge.jpg"]);
  amara.run("start", "WO-1042");
  amara.run("accept", "WO-1043");
  chidi.run("seen", "--all");
  chidi.run("travel", "WO-1046");
  chidi.run("decline", "WO-1048", "--reason", "My leak detector is away for calibration.");
  firm.office("edit-job", "WO-1044", "--description", "DO NOT restart the unit.");
  const conflict = ben.report("WO-1044", { notes: "Installed and running." }, ["condenser.jpg"]);
  for (const terminal of [amara, ben, chidi]) terminal.sync();
  return conflict;
}

test("the pages before signing in", async () => {
  const link = firm.office("add-user", "Eli", "--role", "viewer");
  await check(await firm.stranger(), ["/sign-in", link], "stranger");
});

test("the pages of a new firm", () => check(page, PAGES, "empty"));

test("the pages of a firm at work", async () => {
  const conflict = fillWithWork();
  await check(page, [...PAGES, "/jobs/WO-1041", "/jobs/WO-1043/edit", "/jobs/WO-1051", `/review/${conflict}`], "full");
});
