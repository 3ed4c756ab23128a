"""Posting on many orders at once. One by one, the chatter is half the cost of a report.

This follows Odoo 19's `message_post` and `_message_track`, so a port must compare it with them.
"""

from contextvars import ContextVar
from typing import Any, NamedTuple

from markupsafe import escape

from odoo import api, models

from .referenced import Values

#: The arguments of `message_post` that are fields of the message, and need no other work.
PLAIN = {"body", "subtype_id", "message_type", "tracking_value_ids"}


class Post(NamedTuple):
    order: models.Model
    #: The arguments of `message_post`, with a `subtype_id`.
    values: Values


_collected: ContextVar[list[Post] | None] = ContextVar("collected_posts", default=None)


class Order(models.Model):
    _inherit = "fsm.order"

    @api.model
    def _jobsheet_post_all(self, posts: list[Post]) -> list[models.Model]:
        """Gives each post's message. One that notifies anyone goes through `message_post`."""
        if len(posts) < 2:
            return [order.message_post(**values) for order, values in posts]
        orders = self.sudo().browse([post.order.id for post in posts])
        followed = {
            (follower.res_id, subtype_id)
            for follower in orders.message_follower_ids
            for subtype_id in follower.subtype_ids.ids
        }

        def is_plain(post: Post) -> bool:
            given = {name for name, value in post.values.items() if value}
            return given <= PLAIN and (post.order.id, post.values["subtype_id"]) not in followed

        plain = iter(orders._jobsheet_create_messages(list(filter(is_plain, posts))))
        return [next(plain) if is_plain(it) else it.order.message_post(**it.values) for it in posts]

    def _jobsheet_create_messages(self, posts: list[Post]) -> models.Model:
        author_id, email_from = self._message_compute_author()
        domains = self._mail_get_alias_domains(default_company=self.env.company)
        reply_to = self._notify_get_reply_to(default=email_from, author_id=author_id)
        rows = [
            {
                "model": self._name,
                "res_id": order.id,
                "body": escape(values["body"]),
                "message_type": values.get("message_type", "notification"),
                "subtype_id": values["subtype_id"],
                "tracking_value_ids": values.get("tracking_value_ids"),
                "author_id": author_id,
                "email_from": email_from,
                "reply_to": reply_to[order.id],
                "record_company_id": order.company_id.id,
                "record_alias_domain_id": domains[order.id].id,
            }
            for order, values in posts
        ]
        return self._message_create(rows)

    def _message_track(self, *arguments: Any) -> Any:
        """The changes of stage that a terminal's batch has made are posted together."""
        if not self.env.context.get("jobsheet_technician"):
            return super()._message_track(*arguments)
        posts: list[Post] = []
        before = _collected.set(posts)
        try:
            tracking = super()._message_track(*arguments)
        finally:
            _collected.reset(before)
        self._jobsheet_post_all(posts)
        return tracking

    def message_post(self, **values: Any) -> models.Model:
        posts = _collected.get()
        if posts is None or "tracking_value_ids" not in values:
            return super().message_post(**values)
        posts.append(Post(self, values))
        return self.env["mail.message"]
