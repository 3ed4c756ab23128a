"""What a pull depends on: the tables that are watched, and whom a change in each concerns.

Whatever `describe`, `history` or `pull` comes to read must be added here. The tests compare every
pull with a full comparison, and so find what is forgotten.
"""

from typing import NamedTuple


class Watch(NamedTuple):
    """A change to a row of the table is journalled for the row as it was, and as it is."""

    table: str
    topic: str
    #: The columns that fill the entry's `record_id`, `other_id` and `name`.
    record: str = ""
    other: str = ""
    name: str = ""
    #: An update counts only if it changes one of these. With none, any column will do.
    columns: tuple[str, ...] = ()
    events: str = "INSERT OR UPDATE OR DELETE"


def _everything(table: str, *columns: str) -> Watch:
    """For rare changes that can show on any job."""
    return Watch(table, "everything", columns=columns, events="UPDATE")


WATCHES = [
    Watch("fsm_order", "order", "id", other="person_id"),
    Watch("fsm_order", "move", "id", columns=("location_id",), events="UPDATE"),
    Watch("jobsheet_crew_rel", "order", "fsm_order_id", other="fsm_person_id"),
    Watch("fsm_equipment_fsm_order_rel", "order", "fsm_order_id"),
    Watch("fsm_activity", "order", "fsm_order_id"),
    Watch("jobsheet_document", "order", "order_id"),
    Watch("jobsheet_message", "order", "order_id"),
    Watch("jobsheet_time_run", "order", "order_id"),
    Watch("jobsheet_report", "order", "order_id"),
    Watch("mail_message", "mail", "id", columns=("body",), events="UPDATE"),
    Watch("fsm_location", "location", "id", events="UPDATE"),
    Watch("res_partner", "partner", "id", other="jobsheet_author_id", name="jobsheet_ref"),
    Watch("res_partner", "name", "id", columns=("name",), events="UPDATE"),
    Watch("fsm_equipment", "equipment", "id", columns=("name", "company_id"), events="UPDATE"),
    Watch("jobsheet_document", "equipment", "equipment_id"),
    Watch("fsm_template", "template", "id", events="UPDATE"),
    Watch("jobsheet_form", "form", "id"),
    Watch("jobsheet_part", "part", name="sku"),
    Watch("jobsheet_command", "own", "user_id", columns=("ruling", "note"), events="UPDATE"),
    Watch("jobsheet_report", "own", "user_id"),
    Watch("jobsheet_copy", "own", "user_id"),
    Watch("jobsheet_part_request", "own", "user_id"),
    Watch("jobsheet_device", "own", "user_id", columns=("revoked_at",), events="UPDATE"),
    Watch("res_groups_users_rel", "rights", "uid"),
    Watch("res_company_users_rel", "rights", "user_id"),
    Watch("res_groups_implied_rel", "everything"),
    Watch("ir_model_access", "everything"),
    Watch("ir_rule", "everything"),
    _everything("res_users", "active", "partner_id"),
    _everything("fsm_person", "active", "partner_id"),
    _everything("res_company", "active", "parent_id", "partner_id"),
    _everything("fsm_stage", "is_closed"),
    _everything("fsm_order_type", "name"),
    _everything("res_country", "name"),
    _everything("res_country_state", "name"),
]

#: The tables that the queries of CONSEQUENCES may read, beside `entry`.
TABLES = """
    site AS (
        SELECT record_id AS id FROM entry WHERE topic = 'location'
        UNION SELECT id FROM fsm_location JOIN entry ON record_id = partner_id AND topic = 'partner'
        UNION SELECT id FROM fsm_location JOIN entry ON record_id = owner_id AND topic = 'partner'
        UNION SELECT id FROM fsm_location JOIN entry ON record_id = contact_id AND topic = 'partner'
    ), form AS (
        SELECT record_id AS id FROM entry LEFT JOIN jobsheet_form ON id = record_id
        WHERE topic = 'form' AND checklist IS NOT TRUE
    ), template AS (
        SELECT record_id AS id FROM entry WHERE topic = 'template'
        UNION SELECT id FROM fsm_template WHERE jobsheet_form_id IN (SELECT id FROM form)
    ), job AS (
        SELECT record_id AS id FROM entry WHERE topic = 'order'
        UNION SELECT id FROM fsm_order WHERE location_id = ANY(ARRAY(SELECT id FROM site))
        UNION SELECT id FROM fsm_order
              WHERE EXISTS (SELECT FROM template) AND template_id IN (SELECT id FROM template)
        UNION SELECT id FROM fsm_order
              WHERE EXISTS (SELECT FROM form) AND jobsheet_form_id IN (SELECT id FROM form)
        UNION SELECT fsm_order_id FROM fsm_equipment_fsm_order_rel
              JOIN entry ON record_id = fsm_equipment_id AND topic = 'equipment'
        UNION SELECT order_id FROM jobsheet_message
              JOIN entry ON record_id = mail_id AND topic = 'mail'
    ), visit AS (
        SELECT order_id, location_id FROM jobsheet_report
        WHERE order_id = ANY(ARRAY(SELECT id FROM job))
           OR location_id = ANY(ARRAY(SELECT id FROM site))
    ), stale (section, order_id, is_whole) AS (
        SELECT section, id, false FROM job, unnest(ARRAY['jobs', 'history']) AS section
        UNION SELECT 'history', order_id, false FROM visit
        UNION SELECT 'history', id, false FROM fsm_order
              WHERE location_id = ANY(ARRAY(SELECT location_id FROM visit))
        -- Nothing says any longer which visits went with the order's old site.
        UNION SELECT 'history', record_id, true FROM entry WHERE topic = 'move'
    ), crew (order_id, worker_id) AS (
        SELECT id, person_id FROM fsm_order WHERE id = ANY(ARRAY(SELECT order_id FROM stale))
        UNION SELECT fsm_order_id, fsm_person_id FROM jobsheet_crew_rel
              WHERE fsm_order_id = ANY(ARRAY(SELECT order_id FROM stale))
        -- Those who have left it.
        UNION SELECT record_id, other_id FROM entry WHERE topic = 'order'
    )"""

#: Each gives rows of a user, a section and a key. A null user is everyone, a null key the whole.
CONSEQUENCES = [
    # The ref of a deleted order is gone with it, so only a whole comparison finds that job.
    """SELECT users.id, section,
              (SELECT id::text FROM fsm_order WHERE id = order_id AND NOT is_whole)
       FROM stale JOIN crew USING (order_id)
       JOIN fsm_person AS worker ON worker.id = worker_id
       JOIN res_users AS users USING (partner_id)""",
    "SELECT other_id, 'contacts', name FROM entry WHERE topic = 'partner' AND other_id IS NOT NULL",
    "SELECT NULL, 'forms', NULL FROM form",
    "SELECT NULL, 'parts', name FROM entry WHERE topic = 'part'",
    "SELECT record_id, 'own', NULL FROM entry WHERE topic = 'own' AND record_id IS NOT NULL",
    # A copy may wait for the report of another member of the crew.
    """SELECT user_id, 'own', NULL FROM jobsheet_copy
       WHERE order_id = ANY(ARRAY(SELECT order_id FROM visit))""",
    "SELECT record_id, 'all', NULL FROM entry WHERE topic = 'rights'",
    "SELECT NULL, 'all', NULL FROM entry WHERE topic = 'everything'",
    """SELECT NULL, 'all', NULL FROM entry WHERE topic = 'name'
       AND record_id IN (SELECT partner_id FROM fsm_person
                         UNION SELECT partner_id FROM res_users)""",
]

#: What concerns only those devices that hold it, or are of release 0.1.0. Nobody is woken for it.
QUIET_CONSEQUENCES = [
    "SELECT NULL, 'contacts', name FROM entry WHERE topic = 'partner' AND other_id IS NULL",
    "SELECT NULL, 'brief_histories', NULL FROM visit",
]
