"""What each technician on an order has done with it: received, seen, accepted or declined it."""

from collections import defaultdict
from typing import NamedTuple

from odoo import api, fields, models
from odoo.fields import Domain

from ..sync import describe
from ..sync.technician import Technician
from ..sync.text import to_html
from ..wire.requests import SeenJob
from ..wire.version import version_of
from .access import INTERNAL, OFFICE

#: A crew's state is the first of these that any member has.
STATES = {
    "declined": "Declined",
    "undelivered": "Not Delivered",
    "delivered": "Delivered",
    "seen": "Seen",
    "accepted": "Accepted",
}


class Response(models.Model):
    """It exists only while the technician is on the order. The chatter keeps every answer."""

    _name = "jobsheet.response"
    _description = "Technician's Response to an Order"

    order_id = fields.Many2one("fsm.order", required=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", "Technician", required=True, ondelete="cascade")
    seen_version = fields.Char()
    answer = fields.Selection([("accepted", "Accepted"), ("declined", "Declined")])
    answered_version = fields.Char()
    reason = fields.Char()
    #: Asks a dispatcher to deal with a declined order.
    activity_id = fields.Many2one("mail.activity", index="btree_not_null")

    _technician_unique = models.Constraint("UNIQUE (order_id, user_id)")

    @api.model
    def _of(self, orders: models.Model) -> models.Model:
        """Those of the environment's user."""
        return self.search([("order_id", "in", orders.ids), ("user_id", "=", self.env.uid)])

    @api.model
    def _record_seen(self, orders: models.Model, by_ref: dict[str, SeenJob]) -> None:
        """Stores the version that the user has seen of each order, given by its ref."""
        stored = self._of(orders).grouped("order_id")
        new = []
        for order, job in zip(orders, describe.jobs(orders), strict=True):
            seen = by_ref[job["ref"]]
            values = {"seen_version": seen.version}
            if order not in stored:
                new.append(values | {"order_id": order.id, "user_id": self.env.uid})
            # Another terminal of theirs may be behind, so the present version must be named to go.
            elif stored[order].seen_version != version_of(job) or seen.replaces == version_of(job):
                stored[order].write(values)
        self.create(new)

    def _record_answer(self, answer: str, reason: str, version: str) -> None:
        self.write({"answer": answer, "reason": reason, "answered_version": version})
        self.activity_id.unlink()
        order = self.order_id
        if answer == "declined" and describe.is_open(order) and (user := _dispatcher_of(order)):
            self.activity_id = order.activity_schedule(
                "mail.mail_activity_data_todo",
                date_deadline=fields.Date.context_today(order.with_user(user)),
                summary=self.env._("%s declined this order", self.user_id.name),
                note=to_html(reason),
                user_id=user.id,
            )

    def _forget(self) -> None:
        self.activity_id.unlink()
        self.unlink()

    def _answer_for(self, version: str) -> str | None:
        """An acceptance is of one version of the job. A refusal stands for every version."""
        stands = self.answer == "declined" or self.answered_version == version
        return str(self.answer) if stands else None


def _dispatcher_of(order: models.Model) -> models.Model:
    """Whoever made the order, if they are a dispatcher, or else one of its company's."""
    dispatchers = order.env.ref(OFFICE).all_user_ids.filtered(
        lambda user: user.active and order.company_id in user.company_ids
    )
    return (order.create_uid & dispatchers) or dispatchers.sorted("id")[:1]


class MemberState(NamedTuple):
    technician: str
    #: "undelivered", "delivered" or "seen".
    progress: str
    answer: str | None
    reason: str | None

    def line(self) -> str:
        states = [STATES[state].lower() for state in (self.progress, self.answer) if state]
        words = f"{self.technician}: {', '.join(states)}"
        return f"{words}, “{self.reason}”" if self.answer and self.reason else words


class Order(models.Model):
    _inherit = "fsm.order"

    jobsheet_response_ids = fields.One2many("jobsheet.response", "order_id", groups=INTERNAL)
    jobsheet_response = fields.Selection(
        list(STATES.items()),
        "Response",
        compute="_compute_jobsheet_response",
        help="What the technician has done with the order as it is now. "
        "For a crew, it is that of the member who is furthest behind.",
    )
    jobsheet_response_details = fields.Text("Responses", compute="_compute_jobsheet_response")
    jobsheet_is_declined = fields.Boolean(
        "Declined", compute="_compute_jobsheet_response", search="_search_jobsheet_is_declined"
    )

    def _compute_jobsheet_response(self) -> None:
        """Of the closed orders, only one that was cancelled lately needs to be seen."""
        recent = self._origin.sudo().filtered_domain(self._jobsheet_current())
        to_see = recent.filtered(lambda it: describe.status(it) not in ("completed", "closed"))
        states = to_see._jobsheet_member_states()
        for order in self:
            members = states[order._origin.id]
            present = {member.answer or member.progress for member in members}
            order.jobsheet_response = next((state for state in STATES if state in present), False)
            order.jobsheet_is_declined = "declined" in present
            order.jobsheet_response_details = "\n".join(member.line() for member in members)

    def _search_jobsheet_is_declined(self, operator: str, value: object) -> object:
        if operator != "in":
            return NotImplemented
        declined = self.env["jobsheet.response"].sudo().search([("answer", "=", "declined")])
        return Domain("id", "in", declined.order_id.filtered(describe.is_open).ids)

    def _jobsheet_member_states(self) -> dict[int, list[MemberState]]:
        """By order. A list can show many orders, so each technician's are worked out together."""
        states: dict[int, list[MemberState]] = defaultdict(list)
        for user in (self.person_id | self.jobsheet_crew_ids).partner_id.user_ids:
            technician = Technician(user)
            orders = self.filtered(technician.is_in_crew).with_env(technician.system)
            responses = technician.system["jobsheet.response"]._of(orders).grouped("order_id")
            delivered = technician.workers._jobsheet_confirmed(orders)
            for order, job in zip(orders, describe.jobs(orders), strict=True):
                response = responses.get(order, self.env["jobsheet.response"])
                version = version_of(job)
                progress = "delivered" if order in delivered else "undelivered"
                if response.seen_version == version:
                    progress = "seen"
                answer = response._answer_for(version) if describe.is_open(order) else None
                states[order.id].append(MemberState(user.name, progress, answer, response.reason))
        return states
