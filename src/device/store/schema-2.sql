-- From format 1 to format 2 of the device store.

-- A job may have a window, a day or several days with no time, a duration and a crew.
ALTER TABLE jobs ADD COLUMN scheduled_until INTEGER;
ALTER TABLE jobs ADD COLUMN scheduled_on TEXT;
ALTER TABLE jobs ADD COLUMN scheduled_last_day TEXT;
ALTER TABLE jobs ADD COLUMN duration_minutes INTEGER;
ALTER TABLE jobs ADD COLUMN crew TEXT NOT NULL DEFAULT '[]';
ALTER TABLE jobs ADD COLUMN is_lead INTEGER;
DROP INDEX jobs_by_date;
CREATE INDEX jobs_by_date ON jobs (open, scheduled_on, scheduled_at);
CREATE INDEX jobs_by_window ON jobs (scheduled_until, scheduled_at) WHERE scheduled_until NOT NULL;
CREATE INDEX jobs_by_last_day ON jobs (scheduled_last_day, scheduled_on)
    WHERE scheduled_last_day NOT NULL;

ALTER TABLE search ADD COLUMN scheduled_until INTEGER;
ALTER TABLE search ADD COLUMN scheduled_on TEXT;
ALTER TABLE search ADD COLUMN scheduled_last_day TEXT;
DROP VIEW searchable;
CREATE VIEW searchable AS
    SELECT NULL, j.id, open, scheduled_at, concat_ws(' ', number, title, name, j.address, asset),
        scheduled_until, scheduled_on, scheduled_last_day
    FROM jobs j LEFT JOIN contacts c ON c.ref = contact;

-- In format 1, midnight stood for a day with no time.
UPDATE jobs SET scheduled_on = date(scheduled_at / 1000, 'unixepoch', 'localtime')
WHERE time(scheduled_at / 1000, 'unixepoch', 'localtime') = '00:00:00';

-- While this has a row, the folded text of contacts and parts is an older release's. SQL cannot
-- fold, so the program does it when it opens the store.
CREATE TABLE refold_due (since_format INTEGER NOT NULL) STRICT;
INSERT INTO refold_due (since_format)
    SELECT 1 WHERE EXISTS (SELECT 1 FROM contacts) OR EXISTS (SELECT 1 FROM parts);

-- What a server that has since been restored had said of a command, to be handed back with it.
ALTER TABLE outbox ADD COLUMN earlier_verdict TEXT;
ALTER TABLE outbox ADD COLUMN earlier_decision TEXT;
-- The job was the technician's when the pull started over, and has not come again since.
ALTER TABLE jobs ADD COLUMN awaited INTEGER NOT NULL DEFAULT 0;

-- Part of what the server has sent was lost to damage, and the pull has yet to start over.
ALTER TABLE link ADD COLUMN incomplete INTEGER NOT NULL DEFAULT 0;
-- Something has been dropped that the database's file, its log or a damaged copy may still hold.
ALTER TABLE link ADD COLUMN scrub_due INTEGER NOT NULL DEFAULT 0;
UPDATE link SET scrub_due = revoked;

-- The terminal's own clocks, as of the last sync or, once it is revoked, of the last clearing out.
CREATE TABLE clocks (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    wall_time INTEGER,
    -- How long the terminal is known to have been switched on, over all its boots.
    running_time INTEGER NOT NULL DEFAULT 0,
    boot TEXT,
    uptime INTEGER NOT NULL DEFAULT 0,
    -- As `link.expired_to`, by the terminal's clock.
    wall_expired_to INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO clocks (id, wall_time) VALUES (1, (SELECT last_contact FROM link));

-- The running time when it was last answered or ruled on.
ALTER TABLE outbox ADD COLUMN running_time INTEGER;

-- The terminal's clocks when a job that is not open last changed.
CREATE TABLE closed_jobs (
    job INTEGER PRIMARY KEY,
    wall_time INTEGER,
    running_time INTEGER NOT NULL
) STRICT;
CREATE TRIGGER closed_job_added AFTER INSERT ON jobs WHEN NOT new.open BEGIN
    DELETE FROM closed_jobs WHERE job = new.id;
    INSERT INTO closed_jobs SELECT new.id, wall_time, running_time FROM clocks;
END;
CREATE TRIGGER closed_job_changed AFTER UPDATE OF changed_at ON jobs WHEN NOT new.open BEGIN
    DELETE FROM closed_jobs WHERE job = new.id;
    INSERT INTO closed_jobs SELECT new.id, wall_time, running_time FROM clocks;
END;

-- Each time that the store was found damaged, and made afresh.
CREATE TABLE salvages (
    at INTEGER NOT NULL,
    pages_mended INTEGER NOT NULL,
    pages_lost INTEGER NOT NULL
) STRICT;

-- The technician's work that a salvage could not read.
CREATE TABLE losses (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    record TEXT,
    -- Outlasts the job.
    job_number TEXT,
    file_name TEXT,
    made_at INTEGER NOT NULL,
    dismissed INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- An item's name is worked out from its command when it is shown.
ALTER TABLE outbox DROP COLUMN label;

-- Why a job has no title or description: `removed` on a revocation, or `lost` to damage.
ALTER TABLE jobs ADD COLUMN missing_details TEXT;
UPDATE jobs SET title = '', missing_details = 'removed'
WHERE title = '(details removed)' AND description = '' AND revision IS NOT NULL;

-- Format 1 stored an item's history as sentences. These are all that it could write.
ALTER TABLE history RENAME COLUMN words TO event;
WITH
    simple_events (words, code) AS (VALUES
        ('Confirmed by the server', 'confirmed'),
        ('Accepted by the office', 'accepted_by_office'),
        ('Dismissed by the office', 'dismissed_by_office'),
        ('Returned by the office', 'returned_by_office'),
        ('Left to the office', 'left_to_office'),
        ('Replaced by a correction', 'replaced'),
        ('Withdrawn', 'withdrawn'),
        ('No longer part of its report', 'left_out_of_report'),
        ('The server may have lost it; sending it again', 'sending_again')),
    errors (words, code) AS (VALUES
        ('interrupted while sending', 'interrupted'),
        ('the server is missing something that it needs', 'not_yet'),
        ('the server fails on this item', 'server_fault'),
        ('too large for the server', 'too_large'),
        ('the server has no room for this device''s files', 'storage_full'),
        ('this terminal''s copy is damaged; attach the file again', 'damaged'),
        ('no network', 'no_network'),
        ('server name not found', 'dns'),
        ('connection refused', 'refused'),
        ('no answer in time', 'timed_out'),
        ('connection dropped', 'cut'),
        ('a login page or proxy is in the way', 'portal'),
        ('the exchange was garbled', 'garbled'),
        ('server certificate not trusted', 'certificate'),
        ('this terminal''s clock is wrong', 'clock'),
        ('server down', 'server_down'),
        ('server busy', 'server_busy'),
        ('server failing', 'server_error'),
        ('another server is at this address', 'wrong_server'),
        ('sign-in expired', 'signed_out'),
        ('access revoked', 'revoked'),
        ('this jobsheet is too old', 'too_old')),
    reasons (words, code) AS (VALUES
        ('the office cancelled this job', 'job_cancelled'),
        ('this job is already closed', 'job_closed'),
        ('this job was given to someone else', 'job_reassigned'),
        ('the site, asset, form or instructions changed', 'work_changed'),
        ('the server no longer knows this record', 'unknown_record'),
        ('the server does not know this form', 'unknown_form'),
        ('another version was already accepted', 'already_accepted'),
        ('someone else changed the same field', 'field_changed'),
        ('the office has changed or used it since', 'changed_by_office'),
        ('you do not have the right to do this', 'not_permitted'),
        ('the server found it invalid', 'invalid'),
        ('the file is not of the type it claims', 'wrong_file_type'),
        ('its id was already used for something else', 'id_reused'),
        ('a correction has taken its place', 'superseded'),
        ('a rule at the office forbids it', 'business_rule')),
    events (words, json) AS (
        SELECT words, json_quote(code) FROM simple_events
        UNION ALL SELECT 'Not confirmed: ' || words, json_object('not_confirmed', code) FROM errors
        UNION ALL SELECT 'Conflict: ' || words, json_object('conflict', code) FROM reasons
        UNION ALL SELECT 'Rejected: ' || words, json_object('rejected', code) FROM reasons)
UPDATE history SET event = events.json FROM events WHERE event = events.words;

-- What the server last said that it can do, as JSON. `account.codings` is no longer used.
ALTER TABLE link ADD COLUMN capabilities TEXT;

-- What the server has sent and `release` could not read.
CREATE TABLE unread_records (
    list TEXT NOT NULL,
    key TEXT NOT NULL,
    -- For a form, the type of question that was not known.
    unknown_code TEXT,
    release TEXT NOT NULL,
    PRIMARY KEY (list, key)
) STRICT, WITHOUT ROWID;

-- The server's thread of each job that is the technician's.
CREATE TABLE messages (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    job TEXT NOT NULL,
    -- When the server stored it.
    at INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    author TEXT NOT NULL,
    sender TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_job ON messages (job, at);
CREATE TRIGGER thread_goes_with_job AFTER DELETE ON jobs
BEGIN DELETE FROM messages WHERE job = old.ref; END;
CREATE TRIGGER thread_goes_with_assignment AFTER UPDATE OF gone ON jobs WHEN new.gone
BEGIN DELETE FROM messages WHERE job = new.ref; END;

-- Format 1 passed over the kinds of record that it did not know, so the pull starts over once.
UPDATE link SET incomplete = 1 WHERE cursor IS NOT NULL;

-- What has come from the office and is still to be seen. The `topic` is `job`, `message` or
-- `ruling`, and the `key` is the id of the job, the message or the command.
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic TEXT NOT NULL,
    key TEXT NOT NULL,
    job TEXT,
    kind TEXT NOT NULL,
    -- The job as the technician last acknowledged it, as JSON.
    known TEXT,
    is_new INTEGER NOT NULL DEFAULT 0,
    stopped_timer INTEGER NOT NULL DEFAULT 0,
    raised_at INTEGER NOT NULL,
    UNIQUE (topic, key)
) STRICT;
CREATE INDEX alerts_by_job ON alerts (job);

-- The version of each job that the technician last saw, and the revision that they last knew.
CREATE TABLE seen_jobs (
    job TEXT PRIMARY KEY,
    version TEXT,
    -- The server has yet to hear of that version.
    is_untold INTEGER NOT NULL DEFAULT 0,
    -- The version that it heard of before that one.
    replaces TEXT,
    revision TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX seen_jobs_untold ON seen_jobs (job) WHERE is_untold;

CREATE TRIGGER alerts_go_with_job AFTER DELETE ON jobs BEGIN
    DELETE FROM alerts WHERE job = old.ref;
    DELETE FROM seen_jobs WHERE job = old.ref;
END;
CREATE TRIGGER alert_goes_with_message AFTER DELETE ON messages
BEGIN DELETE FROM alerts WHERE topic = 'message' AND key = old.id; END;
CREATE TRIGGER alert_goes_with_command AFTER DELETE ON outbox
BEGIN DELETE FROM alerts WHERE topic = 'ruling' AND key = old.id; END;

-- The store has held all that the server had for it, so whatever else comes is news.
ALTER TABLE link ADD COLUMN is_filled INTEGER NOT NULL DEFAULT 0;
UPDATE link SET is_filled = cursor IS NOT NULL AND NOT pulling AND NOT revoked;

-- Format 1 did not show a change under a draft, nor keep what the job had said before it.
INSERT OR IGNORE INTO alerts (topic, key, job, kind, known, raised_at)
SELECT 'job', ref, ref, 'changed',
       json_object('ref', ref, 'number', number, 'title', title, 'priority', priority,
                   'status', status, 'revision', ''),
       coalesce(changed_at, 0)
FROM drafts JOIN jobs ON ref = job
WHERE open AND missing_details IS NULL AND revision <> coalesce(body ->> 'base_revision', '0');

CREATE INDEX jobs_by_priority ON jobs (priority, scheduled_on, scheduled_at)
    WHERE open AND priority <> '';
CREATE INDEX jobs_called_off ON jobs (status) WHERE gone OR status = 'cancelled';

-- The server's copy of the technician's attendance.
CREATE TABLE attendance (
    id TEXT PRIMARY KEY,
    ended_at INTEGER,
    body TEXT NOT NULL,
    generation INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
-- The period that was last clocked in here, and the terminal's clocks at that moment.
ALTER TABLE clocks ADD COLUMN clocked_in TEXT;

-- Each job's documents, as the server last listed them.
CREATE TABLE documents (
    job TEXT NOT NULL,
    place INTEGER NOT NULL,
    id TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (job, place)
) STRICT;
CREATE TRIGGER documents_of_deleted_job AFTER DELETE ON jobs
BEGIN DELETE FROM documents WHERE job = old.ref; END;
CREATE TRIGGER documents_of_removed_job AFTER UPDATE OF gone ON jobs WHEN new.gone
BEGIN DELETE FROM documents WHERE job = new.ref; END;

-- The site whose visits each job has, and the time that others have spent on the job.
CREATE TABLE job_histories (
    job TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    crew_time TEXT NOT NULL DEFAULT '[]',
    generation INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX job_histories_by_site ON job_histories (site);

-- Earlier visits in brief. One from a server that knows no sites has no `id` or `version`.
CREATE TABLE visits (
    n INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT UNIQUE,
    version TEXT,
    site TEXT NOT NULL,
    job_number TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    asset TEXT NOT NULL,
    at INTEGER NOT NULL,
    form TEXT,
    holding TEXT NOT NULL,
    -- Its place among those that are wanted whole.
    turn INTEGER,
    generation INTEGER NOT NULL,
    brief TEXT NOT NULL
) STRICT;
CREATE INDEX visits_by_site ON visits (site);
CREATE INDEX visits_by_job ON visits (job_number);
CREATE INDEX visits_by_holding ON visits (holding, turn);
CREATE TABLE whole_visits (
    visit INTEGER PRIMARY KEY,
    files TEXT NOT NULL,
    report TEXT NOT NULL
) STRICT;
CREATE TRIGGER report_goes_with_visit AFTER DELETE ON visits
BEGIN DELETE FROM whole_visits WHERE visit = old.n; END;

-- Where some visits may no longer be of use. Trimming empties this, and counts in `history_version`.
CREATE TABLE changed_sites (site TEXT NOT NULL) STRICT;
ALTER TABLE link ADD COLUMN history_version INTEGER NOT NULL DEFAULT 0;
-- The server's time when visits were last chosen to be fetched ahead. Null if jobs have come since.
ALTER TABLE link ADD COLUMN visits_chosen_at INTEGER;
CREATE TRIGGER visit_added AFTER INSERT ON visits
BEGIN INSERT INTO changed_sites VALUES (new.site); END;
CREATE TRIGGER visit_completed AFTER INSERT ON whole_visits
BEGIN INSERT INTO changed_sites SELECT site FROM visits WHERE n = new.visit; END;
CREATE TRIGGER job_history_added AFTER INSERT ON job_histories
BEGIN INSERT INTO changed_sites VALUES (new.site); END;
CREATE TRIGGER job_history_moved AFTER UPDATE OF site ON job_histories WHEN new.site <> old.site
BEGIN INSERT INTO changed_sites VALUES (old.site), (new.site); END;
-- A job that was moved has its own reports at other sites.
CREATE TRIGGER job_history_deleted AFTER DELETE ON job_histories BEGIN
    INSERT INTO changed_sites SELECT old.site UNION SELECT site FROM visits
    WHERE job_number = (SELECT number FROM jobs WHERE ref = old.job);
END;
CREATE TRIGGER job_with_history_finished AFTER UPDATE OF status ON jobs WHEN NOT new.open
BEGIN INSERT INTO changed_sites SELECT site FROM job_histories WHERE job = new.ref; END;
CREATE TRIGGER history_goes_with_job BEFORE DELETE ON jobs
BEGIN DELETE FROM job_histories WHERE job = old.ref; END;
CREATE TRIGGER history_goes_with_assignment AFTER UPDATE OF gone ON jobs WHEN new.gone
BEGIN DELETE FROM job_histories WHERE job = new.ref; END;

-- Format 1 knew only the visits to an asset, so each asset stands for a site.
CREATE VIEW asset_sites (job, site) AS
    SELECT ref, 'asset:' || coalesce(contact, '') || '/' || asset FROM jobs
    WHERE asset <> '' AND NOT gone;
INSERT INTO visits (site, job_number, asset, at, holding, generation, brief)
SELECT 'asset:' || contact || '/' || asset, coalesce(value ->> 'job_number', ''), asset,
       coalesce(unixepoch(value ->> 'at'), 0) * 1000, 'brief_only', link.generation, value
FROM link, histories, json_each(iif(json_valid(histories.visits), histories.visits, '[]'))
ORDER BY key DESC;
INSERT INTO job_histories (job, site, generation)
SELECT job, site, generation FROM link, asset_sites WHERE site IN (SELECT site FROM visits);
DROP TABLE histories;

-- The jobs that a whole visit's files are for: the one that it was made on, and of those at its
-- site the one that is due first.
CREATE VIEW visit_jobs (visit, job) AS
    SELECT n, ref FROM visits CROSS JOIN jobs ON number = job_number COLLATE NOCASE
    WHERE holding = 'whole'
    UNION
    SELECT n, job FROM visits JOIN (
        SELECT site, job, min(CASE WHEN status = 'cancelled' THEN 1 << 62
                                   WHEN NOT open THEN 1 << 61
                                   WHEN ref IN (SELECT job FROM timers) THEN 0
                                   ELSE coalesce(scheduled_at, 0) END)
        FROM job_histories CROSS JOIN jobs ON ref = job
        WHERE site IN (SELECT site FROM visits WHERE holding = 'whole') GROUP BY site
    ) USING (site) WHERE holding = 'whole';

-- Every file that the server offers, with a job that it is for. What leaves this is deleted.
CREATE VIEW offered_files (job, purpose, id, sha256, bytes) AS
    SELECT job, 'document', id, sha256, bytes FROM documents
    UNION ALL
    SELECT job, 'visit', value ->> 'id', value ->> 'sha256', value ->> 'bytes'
    FROM visit_jobs CROSS JOIN whole_visits USING (visit), json_each(files);

-- One row for each content that is being fetched or is held.
CREATE TABLE downloads (
    n INTEGER PRIMARY KEY,
    -- Null once it is given up. Its chunks are then freed a few at a time.
    sha256 TEXT,
    bytes INTEGER NOT NULL,
    -- It reaches `bytes` only if the digest is right.
    received INTEGER NOT NULL DEFAULT 0,
    hasher BLOB NOT NULL DEFAULT x'',
    -- When the technician asked for it, by the server's clock.
    requested_at INTEGER,
    faults INTEGER NOT NULL DEFAULT 0,
    damaged_copies INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    wait TEXT,
    UNIQUE (sha256, bytes)
) STRICT;
CREATE TABLE download_chunks (
    download INTEGER NOT NULL,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (download, start)
) STRICT;
-- In bytes. Null for the default.
ALTER TABLE link ADD COLUMN download_quota INTEGER;
ALTER TABLE link ADD COLUMN download_failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE link ADD COLUMN download_wait TEXT;

-- An original may be uploaded in Lepton, whose bytes are kept as the chunks of `coded_file`.
ALTER TABLE files ADD COLUMN coding TEXT NOT NULL DEFAULT 'plain';
ALTER TABLE files ADD COLUMN coded_file TEXT;
CREATE INDEX files_by_coding ON files (coding) WHERE coding <> 'plain';
CREATE TRIGGER coding_dropped AFTER UPDATE OF coded_file ON files WHEN old.coded_file NOT NULL
BEGIN REPLACE INTO loose_files (id, touched_at) VALUES (old.coded_file, 0); END;
CREATE TRIGGER coded_file_deleted AFTER DELETE ON files WHEN old.coded_file NOT NULL
BEGIN REPLACE INTO loose_files (id, touched_at) VALUES (old.coded_file, 0); END;

-- Finds a report's versions, and the reports that the office has returned.
CREATE INDEX outbox_by_report ON outbox (report, position) WHERE report IS NOT NULL;
CREATE INDEX reports_with_decisions ON outbox (record) WHERE report IS NOT NULL AND decision IS NOT NULL;

ALTER TABLE parts ADD COLUMN unit TEXT NOT NULL DEFAULT '';

-- The server's quantities for the van, and the parts of each report that those include, as JSON.
CREATE TABLE stock (sku TEXT PRIMARY KEY, quantity TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE stock_reports (report TEXT PRIMARY KEY, parts TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The catalogue, and whatever else the van holds.
CREATE VIEW known_parts (sku, name, barcode, unit, search) AS
    SELECT sku, name, barcode, unit, search FROM parts
    UNION ALL
    SELECT sku, sku, '', '', lower(sku) FROM stock WHERE sku NOT IN (SELECT sku FROM parts);

-- The office's answers to requests for parts, as JSON.
CREATE TABLE part_answers (command TEXT PRIMARY KEY, answer TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TRIGGER part_answer_goes_with_command AFTER DELETE ON outbox
BEGIN DELETE FROM part_answers WHERE command = old.id; END;

-- For a request of the customer's copy, the last that the server has said of its email.
ALTER TABLE outbox ADD COLUMN copy_status TEXT;

-- The names of a job's assets, if it has several.
ALTER TABLE jobs ADD COLUMN assets TEXT NOT NULL DEFAULT '[]';

-- A screen keeps a list of the texts that were begun on it.
UPDATE memos SET body = '[' || body || ']';
