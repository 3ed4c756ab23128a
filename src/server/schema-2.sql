-- From format 1 to format 2 of the server store.

-- Where a kept file's bytes are: 'database', 'file_store' or 'lost'. Those of format 1 are moved out
-- one at a time, as new ones are.
ALTER TABLE uploads ADD COLUMN place TEXT NOT NULL DEFAULT 'database';
CREATE INDEX files_to_move ON uploads (n) WHERE file IS NOT NULL AND place = 'database';

-- The start of the body's SHA-256. The sweep fills it in for the commands of format 1.
ALTER TABLE commands ADD COLUMN checksum INTEGER;
CREATE INDEX commands_without_checksum ON commands (n) WHERE checksum IS NULL;

-- A restore could not tell whether it had been revoked, so a person must allow it.
ALTER TABLE tokens ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- A job has any number of technicians, and may have a window, a day or a duration.
CREATE TABLE assignments (
    job INTEGER NOT NULL REFERENCES jobs,
    technician INTEGER NOT NULL REFERENCES technicians,
    place INTEGER NOT NULL, -- in the order that the office named them
    has_completed INTEGER NOT NULL DEFAULT 0, -- by a report, since the job was last opened
    member_status TEXT, -- what their own work last called for, since the job was last scheduled
    PRIMARY KEY (job, technician)
) STRICT, WITHOUT ROWID;
INSERT INTO assignments (job, technician, place, has_completed, member_status)
SELECT n, technician, 0, status = 'completed', status FROM jobs;
DROP INDEX open_jobs_by_asset;
ALTER TABLE jobs DROP COLUMN technician;
CREATE INDEX open_jobs_by_asset ON jobs (asset, contact) WHERE asset != '' AND finished_at IS NULL;
-- Null if `scheduled_at` says it all. For a day with no time, that is its start at the office.
ALTER TABLE jobs ADD COLUMN schedule TEXT;
ALTER TABLE jobs ADD COLUMN duration_minutes INTEGER;

-- Every name that a technician has been given since their `login`, and those of anyone who was
-- merged into them, in lower case.
CREATE TABLE technician_names (
    name TEXT PRIMARY KEY,
    technician INTEGER NOT NULL REFERENCES technicians
) STRICT, WITHOUT ROWID;

-- What job sheets said of each job, as format 1 read them.
ALTER TABLE orders RENAME TO format_1_orders;
CREATE TABLE orders (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    said TEXT NOT NULL, -- the last value that was taken from a sheet, for each field
    edits TEXT -- the values that the office has set by hand since
) STRICT;

-- The job sheets that have been imported, so that a later version of one is recognised.
CREATE TABLE imports (
    n INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    fields TEXT NOT NULL, -- those that it has columns for
    jobs INTEGER NOT NULL,
    sample TEXT NOT NULL, -- the lowest digests of its job numbers
    is_complete INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A job's row from each import on that gave it differently, whether or not that was applied.
-- Import 0 stands for all before the first of those. A finished row is here even if it made no job.
CREATE TABLE order_versions (
    number TEXT NOT NULL,
    import INTEGER NOT NULL,
    said TEXT NOT NULL,
    PRIMARY KEY (number, import)
) STRICT;

ALTER TABLE contacts ADD COLUMN sheet_email TEXT NOT NULL DEFAULT '';

-- The job came back from devices' copies after a restore.
ALTER TABLE jobs ADD COLUMN is_from_devices INTEGER NOT NULL DEFAULT 0;

-- Refusals and rulings that the database before a restore held, for commands that the backup lacks.
CREATE TABLE earlier_answers (
    id TEXT PRIMARY KEY,
    verdict TEXT,
    decision TEXT
) STRICT, WITHOUT ROWID;

-- What shows, after a restore, that the office accepted it.
ALTER TABLE reviews ADD COLUMN proof TEXT;

-- Why the server itself made a ruling. `note` is only what a person wrote.
ALTER TABLE reviews ADD COLUMN cause TEXT;
UPDATE reviews SET cause = 'other_version_accepted', note = ''
WHERE ruling = 'dismissed' AND note = 'Another version of this report was accepted.';

-- Jobs that the database before a restore held and the backup lacks, and whose refs do not follow
-- from their numbers: follow-ups, and all that were made in format 1.
CREATE TABLE earlier_jobs (
    number TEXT PRIMARY KEY,
    ref TEXT NOT NULL UNIQUE,
    is_follow_up INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Each job's thread: the office's messages, and accepted notes, whose words are in `commands`.
CREATE TABLE messages (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    job INTEGER NOT NULL REFERENCES jobs,
    at INTEGER NOT NULL,
    command INTEGER REFERENCES commands,
    sender TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX messages_by_job ON messages (job);
INSERT INTO messages (id, job, at, command)
SELECT id, job, received_at, n FROM events JOIN commands ON n = command
WHERE iif(json_valid(body), body ->> 'command_type', NULL) = 'add_note' ORDER BY n;

-- What a technician has last seen of a job, and their last answer to it as JSON. It outlasts their
-- assignment. When two technicians are merged, one's row stands for both.
CREATE TABLE responses (
    job INTEGER NOT NULL REFERENCES jobs,
    technician INTEGER NOT NULL REFERENCES technicians,
    seen_version TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    answer TEXT,
    answered_at INTEGER,
    -- The answer's row in the ledger, which is its place in the order of arrival.
    answer_row INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, technician) ON CONFLICT REPLACE
) STRICT, WITHOUT ROWID;

-- A site is a digest of a customer and an address. The program fills it in, with `asset_key`.
ALTER TABLE jobs ADD COLUMN site INTEGER;
ALTER TABLE jobs ADD COLUMN was_moved INTEGER NOT NULL DEFAULT 0;
CREATE INDEX jobs_by_site ON jobs (site, finished_at, asset);
ALTER TABLE reports ADD COLUMN site INTEGER;
ALTER TABLE reports ADD COLUMN asset_key TEXT NOT NULL DEFAULT '';
-- When the report was made, or when it arrived if the device's clock was ahead.
ALTER TABLE reports ADD COLUMN visited_at INTEGER NOT NULL DEFAULT 0;
UPDATE reports SET visited_at = min(coalesce(made_at, received_at), received_at)
FROM commands WHERE n = command;
CREATE INDEX reports_by_site ON reports (site, visited_at);
CREATE INDEX reports_by_site_asset ON reports (site, asset_key, visited_at) WHERE asset_key != '';
CREATE INDEX reports_by_job ON reports (job, visited_at);

-- The files that each filed report names, by its command.
CREATE TABLE report_files (
    file TEXT NOT NULL,
    report INTEGER NOT NULL REFERENCES commands,
    PRIMARY KEY (file, report)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO report_files (file, report)
SELECT value, command
FROM reports JOIN commands ON n = command,
    json_each(iif(json_valid(body), body, '{}'), '$.payload.files');

-- Each technician's periods of attendance as they now stand. Times are by the device's clock.
CREATE TABLE attendance (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    technician INTEGER NOT NULL REFERENCES technicians,
    began_at INTEGER NOT NULL,
    ended_at INTEGER,
    timed_minutes INTEGER, -- its length before it was first corrected
    body TEXT NOT NULL
) STRICT;
CREATE INDEX attendance_by_end ON attendance (ended_at);

-- The commands from which a job's hours are worked out: accepted time events and corrections, and
-- reports whether or not they were accepted. `at` is the time that each is about.
CREATE TABLE time_marks (
    job INTEGER NOT NULL REFERENCES jobs,
    command INTEGER NOT NULL REFERENCES commands,
    at INTEGER NOT NULL,
    PRIMARY KEY (job, command)
) STRICT, WITHOUT ROWID;
CREATE INDEX time_marks_by_time ON time_marks (at);
INSERT INTO time_marks (job, command, at)
SELECT job, command, made_at FROM events JOIN commands ON n = command
WHERE iif(json_valid(body), body ->> 'command_type', NULL) = 'track_time'
UNION SELECT job, command, made_at FROM reports JOIN commands ON n = command
UNION SELECT jobs.n, command, made_at FROM reviews JOIN commands ON commands.n = command
JOIN jobs ON ref = iif(json_valid(body), body ->> 'record_ref', NULL) WHERE report IS NOT NULL;

-- The work that a job asked for at each revision that it no longer has.
CREATE TABLE earlier_work (
    job INTEGER NOT NULL REFERENCES jobs,
    revision TEXT NOT NULL,
    description TEXT NOT NULL,
    address TEXT NOT NULL,
    asset TEXT NOT NULL,
    form TEXT,
    PRIMARY KEY (job, revision)
) STRICT;

-- The digests that a revision's work had before its site was corrected.
CREATE TABLE earlier_wordings (
    job INTEGER NOT NULL REFERENCES jobs,
    revision TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (job, revision, digest)
) STRICT, WITHOUT ROWID;

-- The office's documents are uploads too, and come from no technician or device.
DROP INDEX uploads_by_device;
ALTER TABLE uploads RENAME COLUMN technician TO required_technician;
ALTER TABLE uploads RENAME COLUMN device TO required_device;
ALTER TABLE uploads ADD COLUMN technician INTEGER REFERENCES technicians;
ALTER TABLE uploads ADD COLUMN device INTEGER REFERENCES devices;
UPDATE uploads SET technician = required_technician, device = required_device;
ALTER TABLE uploads DROP COLUMN required_technician;
ALTER TABLE uploads DROP COLUMN required_device;
CREATE INDEX uploads_by_device ON uploads (device, touched_at, length);

-- A document is on one job, or on one customer's assets at one site, which are a JSON list.
CREATE TABLE documents (
    upload INTEGER PRIMARY KEY REFERENCES uploads,
    added_at INTEGER NOT NULL,
    job INTEGER REFERENCES jobs,
    assets TEXT,
    contact INTEGER REFERENCES contacts,
    address TEXT COLLATE NOCASE
) STRICT;
CREATE INDEX documents_by_job ON documents (job);
CREATE INDEX documents_by_site ON documents (address, contact);
CREATE INDEX jobs_with_assets ON jobs (address COLLATE NOCASE, contact) WHERE asset != '';
-- A job's `asset` may list several, with semicolons between them. Any one brings its documents.
CREATE VIEW job_documents (job, upload, added_at, on_asset) AS
    SELECT job, upload, added_at, 0 FROM documents WHERE job IS NOT NULL
    UNION ALL
    SELECT n, upload, added_at, 1 FROM documents
    JOIN jobs ON documents.address = jobs.address AND documents.contact IS jobs.contact
    WHERE jobs.asset != '' AND EXISTS (
        SELECT 1 FROM json_each(documents.assets)
        WHERE instr(';' || replace(replace(jobs.asset, '; ', ';'), ' ;', ';') || ';', ';' || value || ';'));

-- For an upload that holds another file in Lepton: that file's id, and 'due', 'done' or 'failed'.
ALTER TABLE uploads ADD COLUMN decodes_to TEXT;
ALTER TABLE uploads ADD COLUMN decoding TEXT;

-- A report's row names its current version. `first_command` keeps its place among the job's visits.
ALTER TABLE reports ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE reports ADD COLUMN first_command INTEGER NOT NULL DEFAULT 0;
UPDATE reports SET first_command = command;
CREATE INDEX visits_in_order ON reports (job, first_command);
-- The note with which the office has returned that version.
ALTER TABLE reports ADD COLUMN to_amend TEXT;
ALTER TABLE reviews ADD COLUMN version INTEGER;
UPDATE reviews SET version = 1 WHERE report IS NOT NULL;

-- The versions that once counted, in the order that they were replaced.
CREATE TABLE earlier_reports (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    command INTEGER NOT NULL REFERENCES commands
) STRICT;
CREATE INDEX earlier_reports_by_id ON earlier_reports (id);

-- What each van holds of the parts that the office keeps stock of. Quantities are decimal text.
CREATE TABLE stock (
    technician INTEGER NOT NULL REFERENCES technicians,
    sku TEXT NOT NULL,
    quantity TEXT, -- null once the part is no longer kept
    counted_at INTEGER,
    seq INTEGER NOT NULL,
    PRIMARY KEY (technician, sku)
) STRICT, WITHOUT ROWID;

-- Every change of a quantity. A move is in review while it is short or has crossed a count.
CREATE TABLE stock_moves (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    technician INTEGER NOT NULL REFERENCES technicians,
    sku TEXT NOT NULL,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    change TEXT NOT NULL,
    quantity TEXT NOT NULL, -- afterwards
    report TEXT,
    is_short INTEGER NOT NULL DEFAULT 0,
    crossed_count INTEGER -- the time of a count that was entered after its report was made
) STRICT;
CREATE INDEX stock_moves_in_review ON stock_moves (technician, sku)
    WHERE is_short OR crossed_count NOT NULL;

-- The accepted version of each report that has or had parts, and when its device must hear of it.
CREATE TABLE stock_reports (
    report TEXT PRIMARY KEY,
    command INTEGER NOT NULL REFERENCES commands,
    device INTEGER NOT NULL REFERENCES devices,
    seq INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX stock_reports_by_device ON stock_reports (device, seq);
INSERT INTO stock_reports (report, command, device, seq)
SELECT reports.id, n, device, 0 FROM reports JOIN commands ON n = command
WHERE iif(json_valid(body), json_array_length(body, '$.payload.parts'), 0);

-- Accepted requests for parts, and the office's answers.
CREATE TABLE part_requests (
    command INTEGER PRIMARY KEY REFERENCES commands,
    outcome TEXT,
    note TEXT NOT NULL DEFAULT '',
    answered_at INTEGER
) STRICT;

-- People who sign in to the office's pages. A link is the one-time way to set a password.
CREATE TABLE users (
    login TEXT PRIMARY KEY, -- the name, folded
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    password TEXT, -- Argon2id, in the PHC format
    link_sha256 TEXT UNIQUE,
    link_expires_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE sessions (
    sha256 TEXT PRIMARY KEY,
    login TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What the office finds jobs by. It is derived, and the program fills it in for the jobs of format 1.
CREATE TABLE job_index (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    is_open INTEGER NOT NULL,
    is_assigned INTEGER NOT NULL,
    urgency INTEGER NOT NULL,
    starts_at INTEGER,
    ends_at INTEGER,
    words TEXT NOT NULL
) STRICT;
CREATE INDEX jobs_by_time ON job_index (ends_at, starts_at, is_open, is_assigned);
CREATE INDEX jobs_to_plan ON job_index (is_assigned, urgency DESC, starts_at)
    WHERE is_open AND (NOT is_assigned OR starts_at IS NULL);
CREATE INDEX assignments_by_technician ON assignments (technician, job);
-- Says whether a job is open, where reading the rows of years of finished jobs would be slow.
CREATE INDEX open_jobs ON jobs (n) WHERE finished_at IS NULL;

-- The office's changes to each job. A job's creation has no `changes`.
CREATE TABLE job_log (
    n INTEGER PRIMARY KEY,
    job INTEGER NOT NULL REFERENCES jobs,
    at INTEGER NOT NULL,
    author TEXT, -- null for the command line
    changes TEXT
) STRICT;
CREATE INDEX job_log_by_job ON job_log (job);

-- A technician's note that nobody at the office has read yet.
ALTER TABLE messages ADD COLUMN is_unread INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unread_messages ON messages (job) WHERE is_unread;
CREATE INDEX declined_responses ON responses (job) WHERE answer ->> 'answer' = 'declined';
CREATE INDEX open_reviews ON reviews (command)
    WHERE NOT superseded AND coalesce(ruling, 'returned') = 'returned';

-- Each record that other systems can read, in the order of its last change. Triggers keep it, so no
-- way of changing a record can forget to. A report is named by its id, and the others by row number.
CREATE TABLE record_changes (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    record ANY NOT NULL,
    at INTEGER NOT NULL DEFAULT (unixepoch() * 1000),
    UNIQUE (kind, record)
) STRICT;
CREATE INDEX record_changes_by_kind ON record_changes (kind);
INSERT INTO record_changes (kind, record)
SELECT 'contact', n FROM contacts UNION ALL SELECT 'job', n FROM jobs
UNION ALL SELECT 'message', n FROM messages;
INSERT INTO record_changes (kind, record) SELECT 'report', id FROM reports ORDER BY command;

-- Inserting a record here moves it to the end of `record_changes`.
CREATE VIEW changed (kind, record) AS SELECT kind, record FROM record_changes;
CREATE TRIGGER note_change INSTEAD OF INSERT ON changed BEGIN
    DELETE FROM record_changes WHERE kind = new.kind AND record = new.record;
    INSERT INTO record_changes (kind, record) VALUES (new.kind, new.record);
END;
CREATE TRIGGER job_added AFTER INSERT ON jobs BEGIN
    INSERT INTO changed VALUES ('job', new.n);
END;
CREATE TRIGGER job_changed AFTER UPDATE ON jobs BEGIN
    INSERT INTO changed VALUES ('job', new.n);
END;
CREATE TRIGGER job_renumbered AFTER UPDATE OF number ON jobs WHEN new.number != old.number BEGIN
    INSERT INTO changed SELECT 'report', id FROM reports WHERE job = new.n;
    INSERT INTO changed SELECT 'message', n FROM messages WHERE job = new.n;
END;
CREATE TRIGGER contact_added AFTER INSERT ON contacts BEGIN
    INSERT INTO changed VALUES ('contact', new.n);
END;
CREATE TRIGGER contact_changed AFTER UPDATE OF name, phone, email, address, deleted ON contacts BEGIN
    INSERT INTO changed VALUES ('contact', new.n);
    INSERT INTO changed SELECT 'job', n FROM jobs WHERE contact = new.n;
END;
CREATE TRIGGER report_added AFTER INSERT ON reports BEGIN
    INSERT INTO changed VALUES ('report', new.id);
END;
CREATE TRIGGER report_changed AFTER UPDATE ON reports BEGIN
    INSERT INTO changed VALUES ('report', new.id);
END;
CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    INSERT INTO changed VALUES ('message', new.n);
END;
CREATE TRIGGER message_changed AFTER UPDATE OF sender, text ON messages BEGIN
    INSERT INTO changed VALUES ('message', new.n);
END;

CREATE TABLE api_tokens (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    sha256 TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE webhooks (
    url TEXT PRIMARY KEY,
    secret TEXT NOT NULL,
    delivered INTEGER NOT NULL, -- it has taken `record_changes` up to this seq
    failures INTEGER NOT NULL DEFAULT 0, -- in a row
    failure TEXT, -- the last of them
    pause TEXT
) STRICT, WITHOUT ROWID;

-- Jobs that come round again. Each new one is a copy of `job` as that then is.
CREATE TABLE recurrences (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    rule TEXT NOT NULL,
    first TEXT NOT NULL, -- the appointment that the others are counted from
    made INTEGER NOT NULL -- how many times it has come round
) STRICT;

-- Emails of customers' copies: those to be sent, and what became of the others.
CREATE TABLE copies (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE, -- that of the command that asked for it, unless the office did
    report TEXT NOT NULL,
    version INTEGER NOT NULL, -- it waits for this version of the report, or a later one
    job TEXT NOT NULL, -- its ref
    recipient TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    stage TEXT NOT NULL,
    detail TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    next_at INTEGER NOT NULL,
    ended_at INTEGER
) STRICT;
CREATE INDEX copies_by_stage ON copies (stage, next_at);
CREATE INDEX copies_by_report ON copies (report);
CREATE INDEX copies_by_job ON copies (job);
CREATE INDEX reports_by_visit ON reports (visited_at);

-- Files of erased customers, until no automatic backup from before `seq` of the history is left.
CREATE TABLE erased_files (
    sha256 TEXT PRIMARY KEY,
    seq INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- No command waits for one of these files, which went when their customer was erased.
CREATE TABLE erased_uploads (
    id TEXT PRIMARY KEY,
    technician INTEGER NOT NULL REFERENCES technicians
) STRICT, WITHOUT ROWID;

-- The contacts, jobs and commands of erased customers that may yet arrive.
CREATE TABLE to_erase (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
