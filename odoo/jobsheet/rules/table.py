"""This addon's kinds of work. Others add theirs in `models/extension.py`."""

from typing import Any

from pydantic import ValidationError

from odoo import api

from ..sync.technician import Technician
from ..wire.commands import Envelope, check_size, explain
from ..wire.outcomes import Rejected
from .add_note import AddNote
from .amend_report import AmendReport
from .answer_job import AnswerJob
from .attach_file import AttachFile
from .attach_original import AttachOriginal
from .cancel_job import CancelJob
from .correct_site import CorrectSite
from .correct_time import CorrectTime
from .create_contact import CreateContact
from .create_job import CreateJob
from .delete_contact import DeleteContact
from .edit_contact import EditContact
from .reopen_job import ReopenJob
from .request_job import RequestJob
from .request_part import RequestPart
from .rule import Rule
from .send_copy import SendCopy
from .submit_report import SubmitReport
from .track_time import TrackTime

_ALL: list[type[Rule[Any]]] = [
    TrackTime,
    AddNote,
    AttachFile,
    AttachOriginal,
    SubmitReport,
    AmendReport,
    CreateContact,
    EditContact,
    DeleteContact,
    CreateJob,
    RequestJob,
    RequestPart,
    CancelJob,
    ReopenJob,
    AnswerJob,
    CorrectSite,
    CorrectTime,
    SendCopy,
]
RULES = {rule.name: rule for rule in _ALL}


def rules_of(env: api.Environment) -> dict[str, type[Rule[Any]]]:
    """Every kind of work that a database takes."""
    rules: dict[str, type[Rule[Any]]] = env["jobsheet.extension"]._rules()
    return rules


def read_command(technician: Technician, text: str) -> Rule[Any]:
    """Rejects a command that is malformed, of an unknown type or past a limit."""
    check_size(text)
    try:
        rule = rules_of(technician.env).get(Envelope.model_validate_json(text).command_type)
        if rule is None:
            raise Rejected("invalid", "the command's type is unknown")
        return rule(technician, text)
    except ValidationError as error:
        raise Rejected("invalid", explain(error)) from error
