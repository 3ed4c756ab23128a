import os
import re
import shutil
import subprocess
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from .browser import PHONE, BrowserCase, button, choose, field, new_user, with_password
from .office import LAB, Worker, call, read
from .terminal import PARTS, RawDevice

FORM = LAB.parent.parent / "assets/forms/chiller_service.xlsx"
ANSWERS = {
    "isolated": "OK",
    "supply_volts": 401.5,
    "water_in": 12,
    "water_out": 7,
    "drop": 5,
    "coil": "fair",
    "leak": "no",
    "work_done": ["coil", "oil"],
}
SIGNATURE_SIZE = (600, 200)


def encoded(picture, kind):
    out = BytesIO()
    picture.save(out, kind)
    return out.getvalue()


def drawn_signature():
    pad = Image.new("L", SIGNATURE_SIZE, "white")
    strokes = [(40, 150), (120, 30), (180, 160), (260, 70), (330, 140), (560, 90)]
    ImageDraw.Draw(pad).line(strokes, "black", 4)
    return encoded(pad, "PNG")


def output_of(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


class Screens(BrowserCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.dispatcher = new_user("group_fsm_dispatcher")
        name = f"chiller-{uuid4().hex[:8]}"
        published = output_of(os.environ["JOBSHEET"], "form", "publish", FORM, "--name", name)
        cls.version = published.strip()
        cls.form = read("jobsheet.form", [("name", "=", name)], "id")[0]["id"]

    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.worker = Worker()
        self.device = RawDevice(self.worker)

    def assign(self, title="Chiller service"):
        [order] = self.worker.assign(1, jobsheet_form_id=self.form, jobsheet_title=title)
        self.device.sync(limit=5000)
        return order

    def attach(self, order, name, media_type, data):
        about = {"bytes": len(data), "sha256": sha256(data).hexdigest(), "media_type": media_type}
        file = {"id": self.device.upload(data), "name": name} | about
        self.device.sync(self.device.command("attach_file", order, **file))
        return file["id"]

    def report(self, order):
        """Gives the verdict on a report that has a photo and a drawn signature."""
        picture = encoded(Image.linear_gradient("L").resize((1600, 1200)).convert("RGB"), "JPEG")
        photo = self.attach(order, "nameplate.jpg", "image/jpeg", picture)
        signature = self.attach(order, "signature.png", "image/png", drawn_signature())
        command = self.device.command(
            "submit_report",
            order,
            report_id=str(uuid4()),
            outcome="completed",
            form=self.version,
            answers=ANSWERS | {"photos": [photo]},
            files=[photo, signature],
            parts=PARTS,
            time={"travel_minutes": 20, "work_minutes": 95},
            notes="They never pay",
            customer_notes="Cleaned the coil, and it runs well.",
            sign_off={"signed": {"name": "Ms Okafor", "signature": signature}},
        )
        return self.device.sync(command)["receipts"][0]["verdict"]

    def test_an_order_made_in_the_form_reaches_the_terminal_and_shows_its_work(self):
        site = f"Cold store {uuid4().hex[:8]}"
        call("fsm.location", "create", vals_list=[{"name": site, "street": "1 Quay Road"}])
        page = self.sign_in(self.dispatcher, "/odoo/action-fieldservice.action_fsm_operation_order")
        button(page, "New").click()
        field(page, "jobsheet_title").locator("input").fill(f"Leak at {site}")
        choose(page, "location_id", site)
        choose(page, "person_id", self.worker.login)
        page.get_by_role("tab", name="Planning").click()
        field(page, "scheduled_date_start").locator("input").fill("01/04/2027 08:00")
        field(page, "scheduled_duration").locator("input").fill("2")
        button(page, "Save manually").click()
        expect(field(page, "jobsheet_delivery")).to_contain_text("Not delivered")
        self.keep_picture(page, "saved")

        reply = self.device.sync(limit=5000)
        [job] = reply["changes"]["jobs"]
        self.assertEqual(job["title"], f"Leak at {site}")
        self.assertEqual(job["scheduled_at"], "2027-01-04T08:00:00Z")
        self.assertEqual(job["scheduled_until"], "2027-01-04T10:00:00Z")
        order = {"jobsheet_ref": job["ref"]}
        work = self.device.command("track_time", order, activity="work")
        self.device.sync(work, cursor=reply["cursor"])
        page.reload()
        expect(field(page, "jobsheet_delivery")).to_have_text("On bare")
        expect(field(page, "jobsheet_progress")).to_have_text("In Progress")
        [saved] = read("fsm.order", [("jobsheet_ref", "=", job["ref"])], "date_start")
        self.assertEqual(saved["date_start"], "2027-01-04 09:12:00")

        page.goto("/odoo/action-fieldservice.action_fsm_operation_order?view_type=list")
        for typed in (job["number"], f"leak at {site}"):
            page.get_by_role("searchbox").fill(typed)
            # Enter would take the first suggestion too, but does nothing until Odoo shows one.
            suggestions = page.locator(".o_searchview_autocomplete .o-dropdown-item")
            suggestions.filter(has_text=typed).first.click()
            expect(page.locator(".o_searchview_facet").last).to_contain_text(typed)
            expect(page.locator(".o_data_row")).to_have_count(1)

    def test_the_printed_order_has_the_report_its_photo_and_the_drawn_signature(self):
        order = self.assign()
        self.assertEqual(self.report(order), "accepted")
        page = self.sign_in(self.dispatcher, f"/odoo/fsm.order/{order['id']}")
        page.locator(".o_cp_action_menus button").first.click()
        with page.expect_download() as download:
            page.get_by_role("menuitem", name=re.compile("Print|Service Order")).click()
        pdf = self.folder / "order.pdf"
        download.value.save_as(pdf)
        if folder := os.environ.get("SCREENSHOTS"):
            shutil.copy(pdf, folder)

        text = " ".join(output_of("pdftotext", "-layout", pdf, "-").split())
        for words in (
            order["name"],
            "Readings under load Supply voltage (V) 401.5",
            "Condenser coil Fair",
            "Cleaned the coil, and it runs well.",
            "contactor",
            "1 h 35",
            "Ms Okafor",
        ):
            self.assertIn(words, text)
        self.assertNotIn("never pay", text)
        output_of("pdfimages", "-png", pdf, self.folder / "picture")
        pictures = [Image.open(BytesIO(it.read_bytes())) for it in self.folder.glob("*.png")]
        by_shape = {round(it.width / it.height, 1): it.convert("L") for it in pictures}
        self.assertIn(1.3, by_shape, "the photo")
        darkest, lightest = by_shape[3.0].getextrema()
        self.assertLess(darkest, 64, "the signature's ink")
        self.assertGreater(lightest, 192, "its paper")

    def test_a_conflict_is_compared_and_accepted_in_review(self):
        order = self.assign()
        call("fsm.order", "write", ids=[order["id"]], vals={"description": "Replace it instead."})
        self.assertEqual(self.report(order), "conflict")

        phone = self.sign_in(self.dispatcher, "/odoo/jobsheet-review", PHONE)
        card = phone.locator(".o_kanban_record", has_text=order["name"])
        expect(card).to_contain_text("The work had changed")
        card.click()
        expect(field(phone, "changes_html")).to_be_visible()
        widths = phone.locator(".o_form_view").evaluate("it => [it.scrollWidth, innerWidth]")
        self.assertLessEqual(*widths)
        self.keep_picture(phone, "phone")

        page = self.sign_in(self.dispatcher, f"/odoo/fsm.order/{order['id']}")
        button(page, "Review it").click()
        expect(field(page, "changes_html")).to_contain_text("Quarterly service.")
        expect(field(page, "changes_html")).to_contain_text("Replace it instead.")
        expect(field(page, "theirs_html")).to_contain_text("401.5")
        expect(field(page, "theirs_html").locator("img")).to_have_count(2)
        # With the focus on it, Enter would accept the work unread.
        expect(button(page, "Accept")).not_to_be_focused()
        self.keep_picture(page, "review")
        button(page, "Accept").click()
        expect(field(page, "ruled_by_id")).to_contain_text(self.dispatcher[0])
        [decision] = self.device.sync(limit=5000)["changes"]["decisions"]
        self.assertEqual(decision["ruling"], "accepted")
        page.goto(f"/odoo/fsm.order/{order['id']}")
        expect(field(page, "jobsheet_progress")).to_have_text("Completed")

    def test_a_technician_signs_in_and_sees_their_own_work_alone(self):
        self.report(self.assign("Done already"))
        self.assign("Still to do")
        [others] = Worker().assign(1, jobsheet_title="Someone else's")
        page = self.sign_in(with_password(self.worker.login), "/odoo/jobsheet-my-orders")
        expect(page.locator(".o_menu_brand")).to_have_text("My Work")
        expect(page.locator(".o_data_row")).to_have_text([re.compile("Still to do")])
        page.get_by_role("cell", name="Still to do").click()
        expect(field(page, "jobsheet_title")).to_have_text("Still to do")
        for tab in page.get_by_role("tab").all():
            tab.click()
        self.keep_picture(page, "order")

        page.get_by_role("menuitem", name="My Reports").click()
        expect(page.locator(".o_data_row")).to_have_count(1)
        page.locator(".o_data_row").get_by_text("Completed").click()
        expect(field(page, "answers_html")).to_contain_text("Supply voltage (V)")
        for picture in field(page, "answers_html").locator("img").all():
            expect(picture).not_to_have_js_property("naturalWidth", 0)
        self.keep_picture(page, "report")
        page.get_by_role("menuitem", name="Hours").click()
        expect(page.locator(".o_action")).to_contain_text("01:35")
        expect(page.get_by_role("dialog")).to_have_count(0)

        page.goto(f"/odoo/fsm.order/{others['id']}")
        expect(page.get_by_role("dialog")).to_contain_text("Access Error")
        expect(page.locator("body")).not_to_contain_text("Someone else's")

    def test_parts_are_imported_and_a_second_sheet_updates_them(self):
        sku = uuid4().hex[:8]
        manager = new_user("group_fsm_manager")
        page = self.sign_in(manager, "/odoo/jobsheet-parts")
        sheet = self.folder / "parts.csv"
        for rows in (["1,Belt,0417,"], ["1,V-belt,0417,", "2,Hose,,m"]):
            lines = ["SKU,Name,Barcode,Unit", *(f"{sku}-{row}" for row in rows)]
            sheet.write_text("\n".join(lines))
            page.goto("/odoo/jobsheet-parts")
            page.locator(".o_cp_action_menus button").first.click()
            page.get_by_role("menuitem", name="Import records").click()
            page.locator("input[type=file]").first.set_input_files(sheet)
            button(page, "Import").click()
            expect(page.locator(".o_list_view")).to_contain_text(f"{sku}-{len(rows)}")
        parts = self.device.sync(limit=5000)["changes"]["parts"]
        self.assertEqual(
            [part for part in parts if part["sku"].startswith(sku)],
            [
                {"sku": f"{sku}-1", "name": "V-belt", "barcode": "0417"},
                {"sku": f"{sku}-2", "name": "Hose", "unit": "m"},
            ],
        )
