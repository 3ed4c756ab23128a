"""The conversations on a technician's jobs, as a device gets them."""

from collections import defaultdict
from functools import partial

from odoo import models
from odoo.tools import SQL

from ..wire import limits
from ..wire.outcomes import Json, compact
from .describe import rfc3339
from .pending import Change, Pending
from .text import to_text

#: The newest messages of each order. Their texts are read only when they are to be sent.
#: The chatter deletes a message by leaving only tags in it, and its mark is then null.
THREADS = """
    SELECT id, uuid, order_id, mark FROM (
        SELECT message.id, message.uuid, message.order_id,
               CASE WHEN mail.body ~ '(^|>)[^<]' THEN left(md5(mail.body), 8) END AS mark,
               count(*) OVER newest AS age,
               sum(coalesce(octet_length(mail.body), 0)) OVER newest AS bytes
        FROM jobsheet_message AS message
        LEFT JOIN mail_message AS mail ON mail.id = message.mail_id
        WHERE message.order_id = ANY(%s)
        WINDOW newest AS (PARTITION BY message.order_id ORDER BY message.id DESC)
    ) AS thread
    WHERE age <= %s AND bytes <= %s
    ORDER BY id"""


class Conversations:
    def __init__(self, pending: Pending, orders: models.Model) -> None:
        self.pending = pending
        env = orders.env
        env.flush_all()
        query = SQL(THREADS, orders.ids, limits.THREAD_MESSAGES, limits.THREAD_BYTES)
        rows = env.execute_query_dict(query)
        self.due = {row["uuid"] for row in rows}
        self.threads: dict[int, list[Json]] = defaultdict(list)
        for row in rows:
            self.threads[row["order_id"]].append(row)
        self.messages = env["jobsheet.message"]
        #: Messages that wait are read together.
        self.waiting: list[int] = []

    def forget_other_orders(self) -> None:
        """It only saves room. A job that comes back brings all its messages anyway."""
        self.pending.forget_others("messages", self.due)

    def offer(self, order: models.Model, *, with_job: bool) -> None:
        """Queues an order's messages. With a job that the device may lack, they are all sent."""
        held = self.pending.held["messages"]
        for row in self.threads.get(order.id, ()):
            key = row["uuid"]
            if with_job:
                held.pop(key, None)
            if row["mark"] is None:
                self.pending.remove("messages", key)
            elif held.get(key) != row["mark"]:
                self.waiting.append(row["id"])
                value = partial(self._describe, row["id"])
                self.pending.add(
                    Change("messages", "messages", key, row["mark"], value, not with_job)
                )

    def _describe(self, message_id: int) -> Json:
        message = self.messages.browse(message_id).with_prefetch(self.waiting)
        return {
            "id": message.uuid,
            "job": message.order_id.jobsheet_ref,
            "at": f"{message.stored_at.isoformat()}Z",
            "from": message.mail_id.author_id.name or "",
            "author": _author(message),
            "text": to_text(message.mail_id.body),
        } | compact(written_at=message.written_at and rfc3339(message.written_at))


def _author(message: models.Model) -> str:
    if not message.user_id:
        return "office"
    return "own" if message.user_id == message.env.user else "crew"
