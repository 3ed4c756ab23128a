# Models must be declared before those that inherit or extend them.
from . import referenced, order  # isort: skip
from . import (
    access,
    catalogue,
    command,
    contact_review,
    conversation,
    delivery,
    device,
    document,
    extension,
    file,
    partner,
    report,
    report_version,
    response,
    sent_work,
    settings,
    technician_dialog,
    time_run,
    upload,
    worker,
)
