"""What the server accepts, and how long it keeps things."""

from datetime import timedelta

LINE_CHARS = 500
TEXT_CHARS = 50_000
PARTS = 500
#: How many different parts of a van, and how many reports with them, a terminal is sent.
VAN_PARTS = 5_000
STOCK_REPORTS = 1_000
FILES = 500
#: How many copies of one report technicians can have emailed.
COPIES = 20
FILE_BYTES = 1 << 30
COMMAND_BYTES = 1 << 20
COMMAND_DEPTH = 40
COMMAND_VALUES = 50_000
REQUEST_VALUES = 200_000
ENROL_BYTES = 16 << 10
HOLD_BYTES = 4 << 10
HOLD_SECONDS = 55
#: The size of a sync request, both before and after decompression.
REQUEST_BYTES = 4 << 20
BATCH_COMMANDS = 1_000
PAGE_CHANGES = 5_000
#: A page of changes ends here, well inside what a device accepts.
PAGE_BYTES = 16 << 20
#: A page of earlier visits ends about here, so that it does not hold up what is more urgent.
HISTORY_BYTES = 128 << 10
WHOLE_VISITS = 50
#: A report or a run of a timer counts for no more, so that a sum of them fits the wire.
LINE_MINUTES = 1 << 20
#: A job comes with this much of its conversation.
THREAD_MESSAGES = 200
THREAD_BYTES = 1 << 20
#: How many documents an order may have, and how many of its equipment's it lists.
DOCUMENTS = 100
SEEN_JOBS = 1_000
#: Conflicts carry their jobs, so a small batch can have large receipts.
RECEIPTS_BYTES = 8 << 20
#: The size of one upload request, which a worker holds in memory.
CHUNK_BYTES = 16 << 20
#: How much one technician may upload within UPLOAD_LIFE.
WEEK_BYTES = 10 << 30
#: How many uploads one technician may have that are not attached yet.
PENDING_UPLOADS = 5_000

CODE_LIFE = timedelta(days=1)
TOKEN_DISUSE = timedelta(days=90)
UPLOAD_LIFE = timedelta(days=7)
#: How many wrong enrolment codes one address may try within the window.
GUESSES = 10
GUESS_WINDOW = timedelta(minutes=1)
REPORT_VERSIONS = 1000
