"""A technician corrects the address of an open job."""

from odoo.tests import tagged

from .common import ShopCase

OLD = "Cold store, 1 Quay Rd, 4000 Port"
NEW = "Cold store, 9 Dock St, 4000 Port"


@tagged("post_install", "-at_install")
class TestSites(ShopCase):
    def setUp(self):
        super().setUp()
        self.job = self.order()
        self.terminal.sync()

    def correct(self, order=None, old=OLD, new=NEW):
        return self.terminal.send("correct_site", order or self.job, old=old, new=new)

    def test_only_that_job_moves_and_its_report_is_no_conflict(self):
        other = self.order(person_id=self.bo.id)
        self.job.description = "Changed before"
        before = self.terminal.job(self.job)
        self.assertAccepted(self.correct())
        self.assertEqual(self.terminal.job(self.job), before | {"address": NEW})
        location = self.job.location_id
        self.assertEqual((location.street, location.zip), ("9 Dock St", "4000"))
        self.assertEqual((other.location_id, self.site.street), (self.site, "1 Quay Rd"))
        self.assertAccepted(self.terminal.report(self.job))

    def test_jobs_that_move_together_share_one_location(self):
        second = self.order()
        for order in (self.job, second, second):
            self.assertAccepted(self.correct(order))
        self.assertEqual(self.job.location_id, second.location_id)

    def test_the_office_moving_it_back_is_a_change_of_the_work(self):
        self.correct()
        self.job.location_id = self.site
        changes = self.terminal.report(self.job)["changes"]
        self.assertEqual(changes, [{"field": "site", "old": NEW, "new": OLD}])

    def test_a_site_that_is_its_own_contact_has_moved_with_the_edit(self):
        location = self.env["fsm.location"].create({"name": "Mill", "street": "1 Weir Rd"})
        location.owner_id = location.partner_id
        order = self.order(location_id=location.id)
        edit = [{"field": "address", "old": "1 Weir Rd", "new": "2 Weir Rd"}]
        self.assertAccepted(self.terminal.send("edit_contact", location.partner_id, changes=edit))
        self.assertAccepted(self.correct(order, "1 Weir Rd", "2 Weir Rd"))
        self.assertEqual((order.location_id, self.terminal.job(order)["revision"]), (location, "0"))

    def test_what_cannot_be_applied_safely_goes_to_review(self):
        self.assertRefused(self.correct(old="5 Elm Rd"), "field_changed")
        unclear = self.correct(new="9 Dock St, 5000 Inland")
        self.assertRefused(unclear, "business_rule")
        self.assertEqual((self.entry(unclear).state, self.job.location_id), ("open", self.site))
        self.job.action_cancel()
        self.assertRefused(self.correct(), "job_cancelled")
