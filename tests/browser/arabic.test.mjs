// The office in Arabic: its pages, its mirrored board, and an Arabic keyboard.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { PAGES, check, faultsIn } from "./checks.mjs";
import { ASSETS, Firm, day } from "./firm.mjs";

let firm, page, conflict;

before(async () => {
  firm = await Firm.open();
  conflict = fillWithWork();
  page = await firm.user("دانة", "admin", { locale: "ar-SA" });
});
after(() => firm.close());

/** A made-up morning, with some English in it. Gives the id of a report that is in conflict. */
function fillWithWork() {
  const today = day();
  const sheet = `number,title,technician,customer,phone,address,scheduled_at,priority,asset,form,description
WO-1041,المبرد يفصل عند ارتفاع الضغط,سلمى,فندق الميناء,+966 11 555 0114,12 شارع الكورنيش,${today} 07:30-09:30,عاجل,مبرد Carrier 30XA,مبرد,مفتاح السطح عند الاستقبال.
WO-1042,باب غرفة التبريد لا يغلق,سلمى,مخبز الريف,011 555 0207,حي النخيل,${today} 10:00-12:00,,,,
WO-1043,رفع الضاغط الجديد,سلمى; عمر,المكتبة العامة,011 555 0342,ميدان البلدية,${today} 13:30-16:30,,,,
WO-1044,تركيب مكيف في غرفة الخوادم,عمر,عيادة الشفاء,011 555 0458,88 طريق المطار,${today} 08:00-11:30,,,,أعد تشغيل الوحدة بعد التركيب.
WO-1045,تبديل الفلاتر,عمر,سوق التمور,011 555 0519,الساحة,${today},,,,
WO-1046,إنذار المجمد,خالد,بقالة الشرق,011 555 0633,3 شارع الوادي,${today} 09:00-10:30,,,,
WO-1047,Quarterly service (unit 2),خالد,Riverside Gym,011 555 0771,Weir Road,${today} 11:00-13:30,,,,
WO-1048,فحص تسرب R-410A,خالد,مطعم الشام,011 555 0802,7 شارع الجسر,${today} 15:00-17:00,,,,
WO-1051,لا تبريد في الجناح,,مستشفى النور,011 555 0046,40 طريق الحديقة,${today},طارئ,,,
WO-1053,ضجيج في مروحة المكثف,خالد,سوق التمور,011 555 0519,الساحة,${day(-1)},,,,
`;
  const form = `survey,,,,
,type,name,label::English (en),label::Arabic (ar)
,acknowledge,isolated,Power is off,فصلت الكهرباء
,decimal,water_out,Water out (°C),حرارة الماء الخارج (°م)
,select_one state,coil,Coil,حالة ملف المكثف
,image,photos,Photos,الصور
choices,,,,
,list_name,name,label::English (en),label::Arabic (ar)
,state,poor,Poor,سيئة
settings,,,,
,form_title,,,
,صيانة المبرد,,,
`;
  firm.office("settings", "--firm-name", "الشمال للتبريد", "--copy-language", "ar");
  firm.office("add-form", firm.file("form.csv", form), "--name", "مبرد");
  firm.office("import-jobs", firm.file("jobs.csv", sheet));
  firm.office("attach", "WO-1041", join(ASSETS, "demo/gauge.jpg"));
  firm.office("repeat-job", "WO-1047", "--every", "3 months");
  firm.office("import-parts", firm.file("parts.csv", "sku,name\nBLT-A42,سير مروحة A42\n"));
  firm.office("set-stock", "سلمى", "BLT-A42", "1");
  const terminals = ["سلمى", "عمر", "خالد"].map((name) => firm.terminal(name));
  const [salma, omar, khaled] = terminals;

  salma.run("start", "WO-1041");
  salma.run("note", "WO-1041", "لا مفتاح للسطح عند الاستقبال. من عنده مفتاح؟");
  salma.sync();
  firm.office("message", "WO-1041", "الحارس في طريقه إليك بالمفتاح.", "--from", "دانة");
  const report = {
    answers: { isolated: true, water_out: -1.5, coil: "poor" },
    parts: [{ sku: "BLT-A42", name: "سير مروحة A42", quantity: 2 }],
    time: { travel_minutes: 25, work_minutes: 110 },
    sign_off: { signed: { name: "المدير المناوب" } },
    customer_notes: "كان ملف المكثف مسدودا فنظفناه، وبدلنا السير BLT-A42.",
  };
  salma.report("WO-1041", report, ["condenser.jpg", "gauge.jpg"]);
  salma.run("start", "WO-1042");
  khaled.run("seen", "--all");
  khaled.run("travel", "WO-1046");
  khaled.run("decline", "WO-1048", "--reason", "كاشف التسرب في المعايرة.");
  firm.office("edit-job", "WO-1044", "--description", "لا تشغل الوحدة.");
  const refused = omar.report("WO-1044", { notes: "ركبت الوحدة وهي تعمل." }, ["condenser.jpg"]);
  for (const terminal of terminals) terminal.sync();
  return refused;
}

/** A key as a keyboard of any layout sends it. Playwright's own keys are those of a US one. */
async function press(key, code) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, text: key });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", key, code });
}

test("the pages and the customer's copy", async () => {
  const [{ report_id: report }] = JSON.parse(firm.office("reports", "--json"));
  await check(await firm.stranger({ locale: "ar" }), ["/sign-in"], "arabic");
  await check(page, [...PAGES, "/jobs/WO-1041", "/jobs/WO-1043/edit", `/review/${conflict}`, `/reports/${report}/copy`], "arabic");
});

test("a sheet's preview, with its bad rows", async () => {
  await page.setViewportSize({ width: 1440, height: 860 });
  await page.goto("/import");
  const rows = ["WO-1045,تبديل الفلاتر,2030-03-04 08:00", "WO-2001,صيانة,قريبا", "WO-2002,فحص,next week", "WO-2003,,2030-03-04"];
  await page.locator("[name=file]").setInputFiles(firm.file("more.csv", ["number,title,scheduled_at", ...rows].join("\n")));
  await page.getByText("صفان: تعذرت قراءة التاريخ").waitFor();
  assert.deepEqual(await faultsIn(page, "/import", "arabic-preview"), []);
});

test("the day runs from right to left, and a job is dropped at the time under it", async () => {
  await page.setViewportSize({ width: 1440, height: 860 });
  await page.goto("/");
  const timeline = page.locator('[data-to="technician:عمر"] .timeline');
  const { width } = await timeline.boundingBox();
  // Of the eleven hours from 07:00, eight lie to the right of this.
  await page.locator(".card", { hasText: "WO-1051" }).dragTo(timeline, { targetPosition: { x: (width * 3) / 11, y: 20 } });
  await page.getByRole("status").getByText("نقلت المهمة WO-1051.").waitFor();
  await page.locator('[data-to="technician:عمر"] .card', { hasText: "15:00 WO-1051" }).waitFor();
});

test("an Arabic keyboard works the shortcuts, and its digits fill in dates and times", async () => {
  await page.goto("/");
  await press("ى", "KeyN");
  await page.waitForURL(/new-job/);
  await page.locator("[name=title]").fill("فحص دوري");
  for (const [name, typed] of [["day", "٢٠٣٠/٣/٤"], ["start", "٩:٣٠"]]) {
    await page.locator(`[name=${name}]`).focus();
    for (const key of typed) await press(key);
    assert.equal(await page.locator(`[name=${name}]`).inputValue(), typed);
  }
  await page.getByRole("button", { name: "إضافة المهمة" }).click();
  await page.waitForURL("/?day=2030-03-04");
  await page.locator(".card", { hasText: "فحص دوري" }).getByText("09:30").waitFor();
});

test("the chooser changes the language of this page and the next", async () => {
  await page.goto("/jobs/WO-1041");
  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("heading", { name: "Details" }).waitFor();
  await check(page, ["/", "/jobs/WO-1041"], "mixed");
  assert.equal(await page.evaluate(() => document.dir), "ltr");
  await page.getByRole("button", { name: "العربية" }).click();
  await page.locator("html[dir=rtl]").waitFor();
});
