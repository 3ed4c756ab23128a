"""Earlier visits to a site and to equipment: which are sent, when, and to whom."""

from unittest.mock import patch
from uuid import uuid4

from odoo.fields import Command
from odoo.tests import tagged

from ..sync import history
from .common import FORM, Terminal, photo
from .visits import VisitCase, at


@tagged("post_install", "-at_install")
class TestHistory(VisitCase):
    def setUp(self):
        super().setUp()
        self.mate = Terminal(self, self.bo)

    def visit(self, hour, order=None, **payload):
        """Bo's report, on a day that is past on any clock."""
        order = order or self.order(person_id=self.bo.id)
        self.mate.sync()
        name = str(uuid4())
        when = at(hour).replace(year=2020)
        self.assertAccepted(self.report(when, order, terminal=self.mate, report_id=name, **payload))
        return name

    def pull(self):
        """Every record, by field, until nothing more waits."""
        records = {}
        more = True
        while more:
            reply = self.terminal.sync(history={})
            self.assertFalse({"jobs", "visits"} <= reply["changes"].keys())
            for field, values in reply["changes"].items():
                records.setdefault(field, []).extend(values)
            more = reply.get("more")
        return records

    def visit_ids(self):
        return {visit["id"] for visit in self.pull().get("visits", [])}

    def whole(self, name):
        # A reply that has jobs has no visits.
        self.terminal.changes("jobs", history={})
        wanted = {"whole": [{"id": name, "with_form": True}]}
        return self.terminal.changes("whole_visits", history=wanted)

    def test_visits_follow_the_jobs_once_and_0_1_0_gets_none(self):
        name = self.visit(9, notes="x" * 2000)
        job = self.order()
        self.assertNotIn("visits", Terminal(self, self.amara).sync()["changes"])
        records = self.pull()
        [visit] = records["visits"]
        self.assertEqual(
            records["job_histories"], [{"job": job.jobsheet_ref, "site": visit["site"]}]
        )
        self.assertEqual((visit["id"], visit["technician"]), (name, self.bo.name))
        self.assertEqual((visit["at"], len(visit["notes"])), ("2020-01-04T09:00:00Z", 1000))
        cursor = self.terminal.cursor
        self.assertEqual((self.pull(), self.terminal.cursor), ({}, cursor))

    def test_the_newest_at_the_site_and_on_the_equipment_are_sent(self):
        on_chiller = {"equipment_ids": [Command.create({"name": "Chiller"})]}
        earlier = self.order(person_id=self.bo.id, **on_chiller)
        newest = self.visit(11)
        self.visit(10)
        oldest = self.visit(9, earlier)
        self.order(equipment_ids=[Command.set(earlier.equipment_ids.ids)])
        with patch.object(history, "ON_SITE", 1):
            self.assertEqual(self.visit_ids(), {newest, oldest})

    def test_a_visit_opens_whole_with_its_form_and_its_viewing_copies(self):
        self.publish()
        order = self.order(
            person_id=self.bo.id, jobsheet_form_id=self.env["jobsheet.form"].search([]).id
        )
        picture = photo((8, 8))
        file = self.mate.attach(order, picture)
        unreported = self.mate.attach(order, photo((8, 8)))
        answers = {"volts": 229.5, "photos": [file]}
        name = self.visit(9, order, form=FORM["id"], answers=answers, files=[file])
        self.order()
        [visit] = self.whole(name)
        self.assertEqual((visit["report"]["answers"], visit["form"]), (answers, FORM))
        self.assertEqual(self.terminal.download(visit["files"][0]["id"]).content, picture)
        self.assertProblem(self.terminal.download(unreported), "not_found")

    def test_nothing_comes_from_a_site_where_they_have_no_job(self):
        earlier = self.order(person_id=self.bo.id)
        file = self.mate.attach(earlier, photo((8, 8)))
        name = self.visit(9, earlier, files=[file])

        def assert_nothing():
            self.assertEqual((self.visit_ids(), self.whole(name)), (set(), []))
            self.assertProblem(self.terminal.download(file), "not_found")

        job = self.order(location_id=self.site.copy({"name": "Annex"}).id)
        assert_nothing()
        job.location_id = self.site
        self.assertEqual(self.visit_ids(), {name})
        job.action_complete()
        self.assertTrue(self.whole(name))
        self.age(job, days=31)
        assert_nothing()

        job = self.order()
        self.site.owner_id = self.customer.copy({"name": "New tenant"})
        assert_nothing()
        self.site.owner_id = self.customer
        earlier.company_id = self.other_company()
        assert_nothing()
        earlier.company_id = self.env.company
        self.amara.action_archive()
        assert_nothing()

    def test_whoever_takes_an_order_over_gets_the_work_so_far(self):
        order = self.order(person_id=self.bo.id)
        time = {"travel_minutes": 20, "work_minutes": 40}
        name = self.visit(9, order, outcome="needs_return", time=time)
        self.mate.send("add_note", order, text="Needs a contactor")
        self.start(at(10), order, terminal=self.mate)
        self.send(at(11), "track_time", order, terminal=self.mate, activity="travel")
        order.person_id = self.amara
        records = self.pull()
        self.assertEqual(records["visits"][0]["id"], name)
        self.assertEqual(records["messages"][0]["text"], "Needs a contactor")
        so_far = time | {"technician": self.bo.name, "work_minutes": 100, "activity": "travel"}
        self.assertEqual(records["job_histories"][0]["crew_time"], [so_far])

    def test_a_member_learns_who_completed_the_order(self):
        order = self.order(jobsheet_crew_ids=[Command.set(self.bo.ids)])
        self.pull()
        name = self.visit(9, order)
        self.assertEqual(self.visit_ids(), {name})
