"""Makes data with the addon of 0.1.0, upgrades it, and looks at what became of the data.

The lab must be running that release. NEW_ADDONS is the folder that holds the addon under test.
This restarts the lab, so it is run by itself: `python3 -m unittest checks.upgrade`.
"""

import os
import unittest
from hashlib import sha256
from uuid import uuid4

from .office import Json, Worker, call, lab, photos, read, sql
from .terminal import RawDevice

APPOINTMENT = {"scheduled_date_start": "2027-01-04 08:00:00", "date_start": "2027-01-04 08:00:00"}
PHOTO = b"\xff\xd8\xff\xe0 a photo"
#: Nothing in these tables may change.
EVIDENCE = ("command", "report", "report_part", "time", "file", "upload", "token")


def evidence(columns: dict[str, str]) -> dict[str, str]:
    rows = "SELECT {} FROM jobsheet_{} ORDER BY id"
    return {table: sql(rows.format(names, table)) for table, names in columns.items()}


def columns_of(table: str) -> str:
    return sql(
        "SELECT string_agg(quote_ident(column_name), ',') FROM information_schema.columns"
        f" WHERE table_name = 'jobsheet_{table}'"
    )


def fields_of(order: Json, *names: str) -> list[object]:
    [row] = read("fsm.order", [("id", "=", order["id"])], *names)
    return [row[name] for name in names]


class Upgrade(unittest.TestCase):
    def setUp(self) -> None:
        self.worker = Worker()
        self.device = RawDevice(self.worker)
        self.sent: list[Json] = []

    def send(self, hour: int, kind: str, record: Json, **payload: object) -> Json:
        command = self.device.command(kind, record, **payload)
        self.sent.append(command | {"made_at": f"2027-01-04T{hour:02}:00:00Z"})
        return dict(self.device.sync(self.sent[-1])["receipts"][0])

    def report(self, hour: int, order: Json, **payload: object) -> Json:
        usual = {"report_id": str(uuid4()), "outcome": "completed"}
        return self.send(hour, "submit_report", order, **usual | payload)

    def visit(self, hour: int, order: Json, **payload: object) -> None:
        self.send(hour, "track_time", order, activity="work")
        self.assertEqual(self.report(hour + 1, order, **payload)["verdict"], "accepted")

    def duplicate(self, order: Json) -> Json:
        ids = call("fsm.order", "copy", ids=[order["id"]])
        return read("fsm.order", [("id", "in", ids)], "jobsheet_ref")[0]

    def attach(self, order: Json) -> str:
        name = self.device.upload(PHOTO)
        about = {"bytes": len(PHOTO), "sha256": sha256(PHOTO).hexdigest(), "name": "photo.jpg"}
        self.send(9, "attach_file", order, id=name, media_type="image/jpeg", **about)
        return name

    def merge_edited_contact(self, order: Json) -> tuple[Json, int]:
        """Gives the order's contact as the terminal knows it, and the partner that is kept."""
        [old, kept] = call("res.partner", "create", vals_list=[{"name": "Mill"}] * 2)
        [site] = read("fsm.order", [("id", "=", order["id"])], "location_id")
        call("fsm.location", "write", ids=site["location_id"][:1], vals={"contact_id": old})
        [contact] = read("res.partner", [("id", "=", old)], "jobsheet_ref")
        self.send(9, "edit_contact", contact, changes=[{"field": "phone", "old": "", "new": "1"}])
        wizard = "base.partner.merge.automatic.wizard"
        values = {"partner_ids": [[6, 0, [old, kept]]], "dst_partner_id": kept}
        call(wizard, "action_merge", ids=call(wizard, "create", vals_list=[values]))
        return contact, kept

    def test_the_data_of_the_first_release_is_kept_whole_and_its_orders_are_mended(self) -> None:
        late, early, typed = self.worker.assign(3, 3, **APPOINTMENT)
        reopened, cancelled, waiting, merged = self.worker.assign(4, 4)
        photo = self.attach(late)
        self.visit(15, late, files=[photo], answers={"photos": [photo]})
        self.visit(5, early)
        office = {"date_start": "2027-01-04 07:00:00", "resolution": "<p>By the office</p>"}
        call("fsm.order", "write", ids=[typed["id"]], vals=office)
        self.visit(9, typed, notes="By the technician")
        self.visit(9, reopened, notes="First", sign_off={"signed": {"name": "Ms First"}})
        unworked = self.duplicate(reopened)
        worked = self.duplicate(reopened)
        self.visit(13, worked, notes="Other visit")
        self.send(11, "reopen_job", reopened)
        self.visit(11, reopened, notes="Second", sign_off={"refused": {"reason": "Away"}})
        call("fsm.order", "action_cancel", ids=[cancelled["id"]])
        self.send(9, "track_time", waiting, activity="travel")
        notes = [self.send(9, "add_note", waiting, text="Gate <locked>") for _ in range(2)]
        internal = {"body": "They never pay", "message_type": "comment"}
        call("fsm.order", "message_post", ids=[waiting["id"]], **internal)
        for hour, activity in ((6, "work"), (8, "pause")):
            self.send(hour, "track_time", merged, activity=activity)
        in_review = self.report(9, cancelled)
        contact, kept = self.merge_edited_contact(merged)
        asked = Worker()
        call("fsm.order", "write", ids=[waiting["id"]], vals={"person_ids": [[4, asked.id]]})
        cursor = self.device.sync(limit=5000)["cursor"]
        receipts = self.device.sync(*self.sent)["receipts"]
        self.assertEqual(fields_of(reopened, "signed_by"), ["Ms First"], "the lab must run 0.1.0")
        columns = {table: columns_of(table) for table in EVIDENCE}
        before = evidence(columns)
        written = sql("SELECT write_date FROM fsm_order ORDER BY id")

        lab("start", "--addons", os.environ["NEW_ADDONS"], "--install", "jobsheet")

        self.assertEqual(evidence(columns), before)
        self.assertEqual(sql("SELECT write_date FROM fsm_order ORDER BY id"), written)
        self.assertEqual(photos([late]), [PHOTO])
        self.assertEqual(fields_of(late, "jobsheet_progress"), ["completed"])
        self.assertEqual(fields_of(waiting, "jobsheet_progress"), ["travelling"])
        shown = ("date_start", "date_end", "resolution", "signed_by")
        for order, expected in (
            (late, ["2027-01-04 15:00:00", "2027-01-04 16:00:00", False]),
            (early, ["2027-01-04 05:00:00", "2027-01-04 06:00:00", False]),
            (typed, [office["date_start"], "2027-01-04 10:00:00", office["resolution"]]),
            (reopened, ["2027-01-04 09:00:00", "2027-01-04 12:00:00", False]),
            (unworked, [False, False, False]),
            (worked, ["2027-01-04 13:00:00", "2027-01-04 14:00:00", False]),
        ):
            self.assertEqual(fields_of(order, *shown), [*expected, False])

        # A worker who was only requested is not dispatched by the upgrade.
        self.assertNotIn("jobs", RawDevice(asked).sync(limit=5000)["changes"])

        # The terminal carries on: its cursor holds, repeats have no effect, and drafts still fit.
        reply = self.device.sync(*self.sent, cursor=cursor, limit=5000)
        self.assertEqual(reply["receipts"], receipts)
        self.assertEqual(reply["repeats"], len(self.sent))

        # Its notes have become the conversation, its reports visits, and its timers crew time.
        messages = reply["changes"]["messages"]
        self.assertEqual([it["id"] for it in messages], [it["command_id"] for it in notes])
        runs = read("jobsheet.time.run", [("order_id", "=", merged["id"])], "work_hours")
        self.assertEqual([run["work_hours"] for run in runs], [2])
        call("fsm.order", "write", ids=[unworked["id"]], vals={"person_id": asked.id})
        newcomer = RawDevice(asked)
        first = newcomer.sync(limit=5000, history={})
        visits = newcomer.sync(cursor=first["cursor"], limit=5000, history={})["changes"]["visits"]
        self.assertCountEqual([it["notes"] for it in visits], ["First", "Second", "Other visit"])
        carriers = {it["payload"].get("report_id"): it["command_id"] for it in self.sent}
        for visit in visits:
            self.assertEqual(visit["version"], carriers[visit["id"]][-8:])

        # The journal has begun, and Odoo has a key for bundles.
        sql(f"UPDATE fsm_order SET jobsheet_title = 'Since' WHERE id = {waiting['id']}")
        jobs = self.device.sync(cursor=reply["cursor"], limit=5000)["changes"]["jobs"]
        self.assertEqual([job["title"] for job in jobs], ["Since"])
        self.assertRegex(call("jobsheet.bundle", "office")["private_key"], "^[0-9a-f]{64}$")

        self.visit(17, waiting)
        phone = [{"field": "phone", "old": "1", "new": "2"}]
        self.send(17, "edit_contact", contact, changes=phone)
        self.assertEqual(read("res.partner", [("id", "=", kept)], "phone")[0]["phone"], "2")
        [entry] = read("jobsheet.command", [("uuid", "=", in_review["command_id"])], "id")
        call("jobsheet.command", "action_accept", ids=[entry["id"]])
        self.assertTrue(fields_of(cancelled, "jobsheet_report_id")[0])
