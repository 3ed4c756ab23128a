from uuid import uuid4

from odoo.addons.jobsheet.tests.common import ShopCase, Terminal
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

NO_RECORD = "00000000-0000-0000-0000-000000000000"
BEFORE_ANY_COUNT = "2001-01-01T09:00:00Z"
AFTER_ANY_COUNT = "2099-01-01T09:00:00Z"


@tagged("post_install", "-at_install")
class TestStock(ShopCase):
    def setUp(self):
        super().setUp()
        self.amara.action_jobsheet_create_van()
        self.van = self.amara.jobsheet_van_id
        self.belt = self.product("BELT")
        self.count(self.belt, 5)

    def product(self, sku, **values):
        usual = {"name": sku.title(), "default_code": sku, "is_storable": True}
        return self.env["product.product"].create(usual | values)

    def count(self, product, quantity):
        values = {"product_id": product.id, "location_id": self.van.id}
        quants = self.env["stock.quant"].with_context(inventory_mode=True)
        quants.create(values | {"inventory_quantity": quantity}).action_apply_inventory()

    def use(self, sku, quantity, made_at=AFTER_ANY_COUNT):
        order = self.order()
        parts = [{"sku": sku, "name": "Part", "quantity": quantity}]
        payload = {"report_id": str(uuid4()), "outcome": "completed", "parts": parts}
        command = self.terminal.command("submit_report", order, **payload)
        self.assertAccepted(self.terminal.sync(command | {"made_at": made_at})["receipts"][0])
        return order

    def on_hand(self, product, location=None):
        return product.with_context(location=(location or self.van).id).qty_available

    def review(self):
        return self.env["jobsheet.stock.discrepancy"].search([("reason", "!=", False)])

    def test_a_report_makes_a_finished_move_from_the_van_to_the_customer(self):
        order = self.use("BELT", 2)
        move = self.env["stock.move"].search([("jobsheet_report_id.order_id", "=", order.id)])
        self.assertRecordValues(
            move, [{"state": "done", "quantity": 2, "location_id": self.van.id}]
        )
        self.assertEqual(move.location_dest_id.usage, "customer")
        self.assertEqual(move.reference, order.name)
        self.assertEqual(self.on_hand(self.belt), 3)
        self.assertFalse(self.review())

    def test_a_product_that_is_used_up_stays_on_the_terminal_until_it_is_archived(self):
        self.use("BELT", 5)
        self.env["stock.quant"]._unlink_zero_quants()
        self.assertEqual(Terminal(self, self.amara).changes("stock")["quantities"], {"BELT": 0})
        self.belt.action_archive()
        self.assertEqual(self.terminal.changes("stock"), {"removed": ["BELT"]})

    def test_what_the_van_holds_joins_that_technicians_catalogue_in_its_own_unit(self):
        self.env["jobsheet.part"].create({"sku": "PIPE", "name": "Copper pipe", "unit": "ft"})
        metre = self.env.ref("uom.product_uom_meter")
        self.count(self.product("PIPE", uom_id=metre.id), 12.5)
        pipe = {"sku": "PIPE", "name": "Copper pipe", "unit": metre.name}
        belt = {"sku": "BELT", "name": "Belt"}
        self.assertCountEqual(self.terminal.changes("parts"), [belt, pipe])
        self.assertEqual(Terminal(self, self.bo).changes("parts"), [pipe | {"unit": "ft"}])

    def test_a_product_that_inventory_will_not_move_goes_to_review_and_the_report_stands(self):
        board = self.product("BOARD", tracking="serial")
        order = self.use("BOARD", 1)
        self.assertTrue(order.jobsheet_report_id)
        self.assertRecordValues(self.review(), [{"reason": "not_moved", "product_id": board.id}])
        self.assertIn("Serial", self.review().failure)
        self.assertFalse(self.env["stock.move"].search([("product_id", "=", board.id)]))

    def test_of_two_products_with_one_reference_the_one_in_the_van_moves(self):
        self.product("FAN")
        carried = self.product("FAN")
        self.count(carried, 2)
        self.use("FAN", 1)
        self.assertEqual(self.on_hand(carried), 1)

    def test_undoing_a_crossed_move_takes_back_the_loss_and_leaves_the_customers_parts(self):
        self.count(self.belt, 3)
        self.use("BELT", 2, BEFORE_ANY_COUNT)
        entry = self.review()
        with self.assertRaises(AccessError):
            entry.with_user(self.amara.partner_id.user_ids).action_dismiss()
        entry.action_already_counted()
        self.assertEqual(self.on_hand(self.belt), 3)
        customers = self.env.ref("stock.stock_location_customers")
        self.assertEqual(self.on_hand(self.belt, customers), 2)
        with self.assertRaises(UserError):
            entry.action_already_counted()

    def test_a_supplied_part_comes_out_of_the_warehouse(self):
        part = {"sku": "BELT", "name": "Belt", "quantity": 4}
        self.assertAccepted(self.terminal.send("request_part", NO_RECORD, part=part))
        request = self.env["jobsheet.part.request"].search([])
        with self.assertRaises(AccessError):
            request.with_user(self.dispatcher).action_supply()
        request.action_supply()
        self.assertEqual(self.on_hand(self.belt), 9)
        self.assertEqual(self.on_hand(self.belt, self.van.warehouse_id.lot_stock_id), -4)
