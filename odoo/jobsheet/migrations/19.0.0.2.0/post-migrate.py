"""Brings the data of 0.1.0 up to date, and mends what that release left wrong on orders."""

import json

from odoo import SUPERUSER_ID, api, models
from odoo.addons.jobsheet.models.settings import assign_identity
from odoo.addons.jobsheet.sync import actuals, describe
from odoo.addons.jobsheet.sync.text import to_html, to_text
from odoo.sql_db import BaseCursor

#: The ledger's partner was moved by each merge, while its ref stayed as the terminal sent it.
REMEMBER_MERGES = """
    INSERT INTO jobsheet_merged_contact (ref, partner_id)
    SELECT DISTINCT ON (entry.record_ref) entry.record_ref, entry.partner_id
    FROM jobsheet_command AS entry
    WHERE entry.kind = 'edit_contact' AND entry.partner_id IS NOT NULL
      AND NOT EXISTS (SELECT FROM res_partner WHERE jobsheet_ref = entry.record_ref)
    ON CONFLICT DO NOTHING"""

#: A report was carried by the command with its id that took effect last.
PLACE_REPORTS = """
    UPDATE jobsheet_report AS report
    SET location_id = location.id, owner_id = location.owner_id, command_uuid = (
        SELECT entry.uuid FROM jobsheet_command AS entry
        WHERE entry.order_id = report.order_id AND entry.kind = 'submit_report'
          AND 'accepted' IN (entry.verdict, entry.state) AND strpos(entry.body, report.uuid) > 0
        ORDER BY entry.ruled_at DESC NULLS LAST, entry.id LIMIT 1)
    FROM fsm_order AS job JOIN fsm_location AS location ON location.id = job.location_id
    WHERE job.id = report.order_id"""

#: An order had one technician, so its status was theirs.
REMEMBER_STATUSES = """
    UPDATE fsm_order AS job
    SET jobsheet_member_statuses = jsonb_build_object(users.id, job.jobsheet_status)
    FROM fsm_person AS worker JOIN res_users AS users ON users.partner_id = worker.partner_id
    WHERE worker.id = job.person_id AND job.jobsheet_status <> 'scheduled'"""

#: Staff who follow an order are told of its technician's notes, as new followers are.
FOLLOW_NOTES = """
    INSERT INTO mail_followers_mail_message_subtype_rel (mail_followers_id, mail_message_subtype_id)
    SELECT follower.id, %s
    FROM mail_followers AS follower JOIN res_partner AS partner ON partner.id = follower.partner_id
    WHERE follower.res_model = 'fsm.order' AND NOT partner.partner_share
    ON CONFLICT DO NOTHING"""


def migrate(cr: BaseCursor, version: str) -> None:
    cr.execute(REMEMBER_MERGES)
    cr.execute(PLACE_REPORTS)
    cr.execute(REMEMBER_STATUSES)
    cr.execute("UPDATE fsm_order SET jobsheet_progress = jobsheet_status")
    env = api.Environment(cr, SUPERUSER_ID, {"tracking_disable": True, "active_test": False})
    cr.execute(FOLLOW_NOTES, [env.ref("jobsheet.from_technician").id])
    assign_identity(env)
    link_notes(env)
    split_holdings(env)
    # Terminals are sent the closed orders that were written lately, so the write dates must stay.
    cr.execute("CREATE TEMP TABLE written AS SELECT id, write_date, write_uid FROM fsm_order")
    for duplicate, originals in find_duplicates(env):
        clear_copied_visit(duplicate, originals)
    worked = ["|", ("jobsheet_report_ids", "!=", False), ("jobsheet_time_ids", "!=", False)]
    orders = env["fsm.order"].search(worked)
    for order in orders:
        mend_start(order)
        show_latest_report(order)
    env["jobsheet.time.run"]._rebuild(orders)
    env.flush_all()
    cr.execute(
        """UPDATE fsm_order SET write_date = written.write_date, write_uid = written.write_uid
           FROM written
           WHERE written.id = fsm_order.id AND written.write_date <> fsm_order.write_date;
           DROP TABLE written"""
    )


def split_holdings(env: api.Environment) -> None:
    """Each cursor had the marks of every kind in a column, which Odoo drops after this."""
    for cursor in env["jobsheet.cursor"].search([]):
        env.cr.execute("SELECT holdings FROM jobsheet_cursor WHERE id = %s", [cursor.id])
        [holdings] = env.cr.fetchone()
        cursor.holding_ids = cursor._hold(cursor.device_id, holdings or {})
        env.invalidate_all()


def link_notes(env: api.Environment) -> None:
    """Makes the notes from terminals, which were plain log notes, the start of each conversation.

    A note that was edited or deleted in the chatter since is not found, and stays internal.
    """
    accepted = ["|", ("verdict", "=", "accepted"), ("state", "=", "accepted")]
    notes = [("kind", "=", "add_note"), ("order_id", "!=", False), *accepted]
    entries = env["jobsheet.command"].search(notes, order="id")
    for order, own in entries.grouped("order_id").items():
        unmatched = {entry: note_text(entry) for entry in own}
        comments = order.message_ids.filtered(lambda mail: mail.message_type == "comment")
        for mail in comments.sorted("id"):
            written = (mail.author_id, to_text(mail.body))
            same = (
                it for it, text in unmatched.items() if (it.user_id.partner_id, text) == written
            )
            if entry := next(same, None):
                del unmatched[entry]
                values = {
                    "uuid": entry.uuid,
                    "order_id": order.id,
                    "mail_id": mail.id,
                    "user_id": entry.user_id.id,
                    "stored_at": mail.create_date,
                    "written_at": entry.made_at,
                }
                env["jobsheet.message"].create(values)


def note_text(entry: models.Model) -> str:
    """As it reads in the chatter."""
    return str(to_text(to_html(json.loads(entry.body)["payload"]["text"])))


def find_duplicates(env: api.Environment) -> list[tuple[models.Model, models.Model]]:
    """Each order that shows the visit of older orders as its own, with those orders.

    A time that is equal to the second, at the same site, can only have been copied.
    """
    env.cr.execute(
        """SELECT copy.id AS copy_id, array_agg(DISTINCT original.id) AS original_ids
           FROM fsm_order AS copy
           JOIN fsm_order AS original
             ON original.id < copy.id AND original.location_id = copy.location_id
           WHERE EXISTS (SELECT FROM jobsheet_report
                         WHERE order_id = original.id AND made_at = copy.date_end)
              OR EXISTS (SELECT FROM jobsheet_time
                         WHERE order_id = original.id AND at = copy.date_start)
           GROUP BY copy.id"""
    )
    orders = env["fsm.order"]
    return [
        (orders.browse(row["copy_id"]), orders.browse(row["original_ids"]))
        for row in env.cr.dictfetchall()
    ]


def clear_copied_visit(duplicate: models.Model, originals: models.Model) -> None:
    """The duplicate's own visit, if it has had one, is put back afterwards."""
    reports = originals.jobsheet_report_ids
    if duplicate.date_start in originals.jobsheet_time_ids.mapped("at"):
        duplicate.date_start = False
    if duplicate.date_end in reports.mapped("made_at"):
        duplicate.date_end = False
    notes = {to_text(to_html(report.notes)) for report in reports if report.notes}
    if to_text(duplicate.resolution) in notes:
        duplicate.resolution = False


def mend_start(order: models.Model) -> None:
    """A start that is not the appointment may be the office's own, and stays."""
    first = actuals.first_work(order)
    if first and (not order.date_start or actuals.starts_at_appointment(order)):
        order.date_start = first.at


def show_latest_report(order: models.Model) -> None:
    reports = order.jobsheet_report_ids.sorted(lambda report: (report.made_at, report.id))
    if not reports:
        return
    # A report that did not complete a closed order was accepted late, after the one that did.
    completed = reports.filtered(lambda report: report.outcome == "completed")
    latest = completed[-1] if completed and not describe.is_open(order) else reports[-1]
    actuals.withdraw_reports(order, reports - latest)
    actuals.show_report(order, latest)
    if describe.is_open(order) and order.date_end == latest.made_at:
        order.date_end = False
