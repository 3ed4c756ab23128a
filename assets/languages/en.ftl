### Every phrase of the screens, the office's pages and the customer's copy, in English.
### The syntax is Fluent's: https://projectfluent.org/. docs/languages.md says how to add a language.

## The language itself

language-name = English
# The words by which a form or the config file may name it.
language-names = English
# ltr or rtl.
language-direction = ltr
# For each key with a command: what it types on a US keyboard, and then on this language's.
language-keyboard = {""}
list-comma = ,{" "}
list-semicolon = ;{" "}
list-search = Search

## Dates

date-day-and-month = { $day } { $month }
# At most six cells.
date-in-a-column = { $day } { $month }
date-with-year = { $date } { $year }
date-with-weekday = { $weekday } { $date }
date-not-a-date = { $typed } is not a date: write it as 2027-03-14
date-not-a-time = { $typed } is not a time: write it as 14:30
date-lacks-time = { $typed } has no time of day: write it as 2027-03-14 14:30
date-ambiguous-month = { $typed } could mean { $day_first } or { $month_first }
date-ambiguous-year = { $typed } could mean { $year_last } or { $year_first }: write the year in full
date-ambiguous-century = { $typed } could be in 19{ $year } or 20{ $year }: write the year in full
date-not-a-year = { $typed } is not a year: write it as 1998
date-not-a-month = { $typed } is not a month: write it as 1998-03
date-not-a-day = { $typed } is not a day: write it as 14 March, 2027-03-14, tomorrow, friday or +7
date-has-passed = { $day } has passed
date-has-time = give the day alone, with no time
date-today = today
date-tomorrow = tomorrow
weekday = { $number ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
weekday-short = { $number ->
        [1] Mon
        [2] Tue
        [3] Wed
        [4] Thu
        [5] Fri
        [6] Sat
       *[7] Sun
    }
month = { $number ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
month-short = { $number ->
        [1] Jan
        [2] Feb
        [3] Mar
        [4] Apr
        [5] May
        [6] Jun
        [7] Jul
        [8] Aug
        [9] Sep
        [10] Oct
        [11] Nov
       *[12] Dec
    }

## Times and amounts

minutes = { $minutes } min
size-bytes = { $number } B
size-kilobytes = { $number } kB
size-megabytes = { $number } MB
time-today = Today
time-seconds = { $seconds } s
time-from-now = in { $span }
time-of-work = work { $minutes }
time-of-travel = travel { $minutes }
time-corrected = corrected
time-doubtful = marked as doubtful
time-until = until { $day }
schedule-any-time = { $day }, any time
part-of-whole = { $done } of { $total }
time-from-to = { $from } to { $until }

## Hours

hours-and-minutes = { $hours } h { $minutes }
hours-in-future = that time has not come yet
hours-needs-end = it needs an end
hours-overlap = those times overlap { $other }; correct that first
hours-checked-and-right = Checked, and right
hours-left-running = Left running
hours-other-attendance = other attendance
hours-activity-on-job = { $activity } on { $job }
hours-from-until = from { $from } until { $until }
hours-from = from { $from }
hours-probably-left-running = probably left running
hours-doubtful-clock = the terminal's clock may have been wrong
hours-ran-after-job-completed = ran on after the job was completed
hours-overlaps-another-entry = overlaps another entry
hours-attendance = Attendance
hours-travel-to = Travel to { $job }
hours-work-on = Work on { $job }
hours-doubtful = doubtful: { $doubt }
hours-timed-as = timed as { $length }
hours-not-a-time = { $typed } is not a time: type it as 17:30, or as 2027-01-04 17:30
hours-now = now
hours-running = running
hours-in-its-report = in its report
hours-title = Hours
hours-correct = correct
hours-correct-the-entry = Correct the entry
hours-add-attendance = add attendance
hours-add-attendance-help = Add attendance that you did not clock
hours-back = back
hours-empty-day = Nothing was clocked or timed on this day.
hours-this-week = This week
hours-last-week = Last week
hours-clock-out = Clock out
hours-clock-in = Clock in
hours-clock-in-afresh = Clock in afresh
hours-break = Break
hours-back-to-work = Back to work
hours-clocked-in-since = Clocked in since { $moment }
hours-break-since = On a break since { $moment }
hours-clocked-out = Clocked out
hours-no-attendance = This server does not keep attendance.
hours-say-when-stopped = say when you stopped
hours-entries = entries
hours-week = week
hours-show-week-before = Show the week before
hours-show-week-after = Show the week after
hours-jobs = jobs
hours-none-earlier = This terminal holds no earlier hours.
hours-forgot-to-clock-out = Did you forget to clock out?
hours-no-break = no break
hours-timer-left-on = Was the timer left on?
hours-no-pause = no pause
hours-ask-when-stopped =
    { $title } began { $began }, and ran for { $minutes } with { $how_long }.
    When did you stop? If that time is right, type "{ $end }".
hours-stopped-at = Stopped at
hours-amend-instead = This time is in your report on { $job }. Amend the report, and your hours follow.
hours-already-reported = Already reported
hours-leave-it = Leave it
hours-amend-it = Amend it
hours-correction-intro =
    { $title }, begun { $moment }.
    The office sees your reason beside it.
hours-add-attendance-title = Add attendance
hours-add-attendance-intro = For { $day }, when you did not clock in.
hours-still-running = still running
hours-field-from = From
hours-until = Until
hours-reason = Reason
hours-reason-example = such as: forgot at the depot
hours-save = Save
hours-needs-start = type the time that it began
hours-not-all-confirmed = not all confirmed
hours-mark-doubtful = doubtful
hours-attendance-short = Attend.
hours-travel = Travel
hours-work = Work
hours-week-total = Week
hours-unconfirmed = unconfirmed
hours-waiting = waiting
hours-entry-since = { $title } from { $since }
hours-was-it-left-running = Left running?
hours-and-more = and { $count } more

## Email

email-address-empty = the email address is empty
email-address-several = give one email address at a time
email-address-not-ascii = an email address can hold only unaccented Latin letters, digits and signs
email-address-malformed = that is not an email address such as name@example.com
email-state-to-email = to email
email-state-emailed = emailed
email-state-not-sent = not sent
email-state-unsure = unsure
email-state-waits-for-report = waits for the report to be accepted
email-state-no-mail-server = no mail server is set at the office
email-state-queued = the server has yet to send it
email-state-retrying = the server will try again
email-state-taken = the mail server has taken it
email-state-failed = it could not be sent
email-state-in-doubt = it may or may not have gone
email-state-stopped = the office stopped it
email-state-unknown = a state unknown to this jobsheet ({ $code })

## Attaching files

file-heic-not-shrunk = A HEIC photo cannot be shrunk, so it goes at full size. Set the camera to JPEG.
attach-needs-picture = this question takes a picture
attach-camera = Camera
attach-signature = Signature
attach-failed = { $name } was not attached: { $why }
file-too-large = it is over { $size }
media-empty = it is empty
media-over-megapixels = it has over { $most } megapixels
media-no-camera-configured = no camera is configured
media-camera-wrote-nothing = the camera's command did not write to the path in $1
media-cancelled = cancelled
media-camera-timed-out = the camera took too long
media-camera-failed = the camera's command failed ({ $status }) { $message }
media-nothing-was-drawn = nothing was drawn
file-cannot-open = cannot open { $name }

## The disk

disk-full = the disk is full, so nothing was saved; free some space and try again
disk-read-only = the disk is read-only, so nothing can be saved
disk-failed = the disk could not be read or written (it may be full), so nothing was saved
disk-store-unopenable = the store cannot be opened; check that it exists and that you may write to it
disk-store-damaged = the store is damaged; it has been left as it is, so keep it for recovery
disk-store-too-new = the store was written by a newer jobsheet; install that version to open it
disk-store-busy = another program has kept the store busy for too long; try again
disk-store-thread-stopped = the store's thread has stopped
disk-store-not-upgraded = the store could not be upgraded, and is unchanged: { $cause }
disk-store-failed = the store failed: { $cause }
system-not-found = No such file or directory
system-permission-denied = Permission denied
system-disk-full = No space left on device
system-read-only = Read-only file system

## Locking and signing in

unlock-passphrase = passphrase
unlock-key-file = key file
unlock-recovery-code = recovery code
unlock-wrong-secret = wrong { $kind }: it does not unlock this store
unlock-other-kind = this store is not unlocked by a { $kind }
unlock-keys-damaged = { $path } is missing or damaged; the store has been left as it is
unlock-passphrase-too-short = { $count ->
        [one] a passphrase needs at least { $count } character
       *[other] a passphrase needs at least { $count } characters
    }
unlock-recovery-code-digits = { $count ->
        [one] a recovery code has { $count } digit
       *[other] a recovery code has { $count } digits
    }
unlock-last-way-in = nothing else would open this store; set a passphrase first
unlock-terminal-locked = This terminal is locked
unlock-sign-in = sign in
unlock-who = Who is signing in?
unlock-add-a-technician = Add a technician
unlock-two-passphrases-differ = the two passphrases differ
unlock-forgot-it-more = forgot it? more
unlock-other-ways-in = Other ways in
unlock-nothing-is-lost = None of these loses any work.
unlock-back = Back
unlock-someone-else = Someone else
unlock-recovery-code-field = Recovery code
unlock-recovery-code-length = 30 digits
unlock-forgot-passphrase = Forgot passphrase
unlock-ring-the-office = Ring the office, and ask for this terminal's recovery code. It needs no network.
unlock-old-passphrase = Old passphrase
unlock-new-passphrase = New passphrase
unlock-again = Again
unlock-change-passphrase = Change passphrase
unlock-change = Change
unlock-locked = Locked: { $technician }
unlock-passphrase-field = Passphrase
unlock-button = Unlock
unlock-locked-intro = Syncing goes on. If you forgot the passphrase, or are someone else, sign out.
unlock-sign-out-hint = sign out
unlock-sign-out-explanation = Drafts and unsent work stay on this terminal, where nobody else can read them. The work is sent by the background sync, or when you next sign in here.
unlock-sign-out-title = Sign out?
unlock-stay = Stay
unlock-sign-out = Sign out

## Things that errors name

what-job-of-yours = job of yours
what-entry-of-hours = entry of hours
what-outbox-item = outbox item
what-form = form
what-contact = contact
what-job = job
what-follow-up = follow-up
what-note = note
what-reason-for-the-amendment = reason for the amendment
what-reason = reason
what-reason-for-declining = reason for declining
what-file-name = file name
what-old-address = old address
what-address = address
what-name = name
what-phone-number = phone number
what-email-address = email address
what-title = title
what-description = description
what-edit = edit
what-note-for-the-customer = note for the customer
what-parts = parts
what-files = files
what-reason-for-a-flag = reason for a flag
what-caption = caption
what-signer-name = signer's name
what-reason-for-not-signing = reason for not signing
what-sender-name = sender's name
what-message = message
what-part-name = part's name
what-part-number = part's number
what-part-unit = part's unit

## What the terminal refuses

store-background-task-failed = a background task failed: { $cause }
store-salvaged = the store was damaged, and has just been salvaged; try again
store-no-room-to-salvage = the store is damaged, and the disk has no room to salvage it; free as much space as the store takes, or carry the work off with `jobsheet bundle` or `jobsheet export`
store-not-enrolled = this device is not enrolled; run `jobsheet enroll URL CODE`
store-other-owner = this store belongs to { $technician } at another server or under another name
store-no-bundles = this device's server gave it no key for bundles when it enrolled; sync over another link, or carry a readable copy from `jobsheet export`
store-path-exists = { $path } is already there; choose another name
store-nothing-to-export = there is no draft or unconfirmed work to export
store-unsupported-work = { $work }: this server does not take that kind of work yet
store-follow-up-cannot-have-date = this server cannot give a follow-up a date yet; put the date in its details
store-visit-gone = this terminal no longer holds that visit
store-unknown-question-type = the form { $form } has a question of the type `{ $kind }`; install a newer jobsheet
store-form-unreadable = the form { $form } could not be read; install a newer jobsheet, or tell the office
store-not-found = there is no { $what } { $name } on this device
store-ambiguous-number = more than one job has the number { $number }; name it by its ref
store-too-many-screens = { $count ->
        [one] { $count } screen is open on this store; close one
       *[other] { $count } screens are open on this store; close one
    }
store-job-completed = this job is completed; amend its report, or reopen it for a new visit
store-job-status = this job is { $status }
store-nothing-to-reopen = the server has not confirmed this job as completed, so there is nothing to reopen
store-not-yours-to-remove = only a { $what } that you created can be removed from here; ask the office
store-contact-in-use = this contact is on a job that is not cancelled
store-change-unread = the office has changed this job; read the change first
store-job-has-draft = this job has a draft report; submit or discard that first
store-nothing-to-amend = this terminal holds no report of yours on this job, so there is nothing to amend
store-amendment-unchanged = the amendment says just what the report does
store-clocked-in-already = you are clocked in already
store-not-clocked-in = you are not clocked in
store-on-break-already = you are on a break already
store-time-reported = that time is in your report on { $job }; amend the report to correct it
store-report-already-submitted = this report has already been submitted
store-draft-changed = this report has just been changed on another screen; look it over and try again
store-item-unreadable = this item could not be read; enter it again, and withdraw this one
store-item-being-sent = the item that this corrects is being sent just now; try again in a moment
store-correction-open = a correction of this report is open as a draft; finish or discard it first
store-no-report-to-copy = this terminal has no report on that job to send a copy of
store-copy-pending = a copy for { $address } is on its way already
store-item-settled = this item is { $phase }, so there is nothing to retry, correct or withdraw
store-item-refused = this item was refused, so sending it unchanged cannot help; resend or correct it
store-correction-of-other-kind = a correction must be of the same kind as the item that it replaces
store-needs-sign-off = this form needs the customer's sign-off, or the reason why there is none
store-wrong-unit = the quantity of { $part } must be given in { $unit }
store-no-outcome = the report's outcome has not been chosen
store-item-too-large = this is larger than the { $most } MiB that one item may be
store-file-incomplete = { $name } was not copied in whole; attach it again
store-file-damaged = the store's copy of an attached file is damaged
store-cannot-shrink = { $name } cannot be made smaller: { $cause }
store-import-cancelled = the import was cancelled

## The states of outbox items

item-event-not-confirmed = Not confirmed: { $error }
item-event-saved = Saved on this device
item-event-confirmed = Confirmed by the server
item-event-conflict = Conflict: { $reason }
item-event-rejected = Rejected: { $reason }
item-event-accepted = Accepted by the office
item-event-dismissed = Dismissed by the office
item-event-returned = Returned by the office
item-event-left-to-office = Left to the office
item-event-replaced = Replaced by a correction
item-event-withdrawn = Withdrawn
item-event-dropped = No longer part of its report
item-event-recalled = The server may have lost it; sending it again
item-waiting-notice = Saved on this device · waiting to sync
item-in-a-draft = in a draft
item-waiting = waiting
item-uploading = uploading
item-sending = sending
item-held-up = held up
item-parked = parked
item-unreadable = unreadable
item-conflict = conflict
item-in-review = in review
item-rejected = rejected
item-returned = returned
item-replaced = replaced
item-withdrawn = withdrawn
item-dismissed = dismissed
item-confirmed = confirmed
item-interrupted-while-sending = interrupted while sending
item-server-lacks-something = the server is missing something that it needs
item-server-fails = the server fails on this item
item-too-large = too large for the server
item-over-quota = the server has no room for this device's files
item-copy-damaged = this terminal's copy is damaged; attach the file again
item-lost-to-damage = lost to damage on this terminal; enter it again
item-unsupported = the server does not take this kind of work yet
item-answer-too-new = the server's answer needs a newer jobsheet
item-answer-unreadable = the server's answer could not be read
item-office-asks-amendment = the office asks for an amendment
item-ruling-unknown = a ruling unknown to this jobsheet ({ $code })
item-office-sent-back = the office sent it back
item-office-dismissed = the office dismissed it
item-waits-for = waits for { $work }
item-waits-for-other = waits for { $work } ({ $subject })
lost-draft-report = Draft report
lost-any-running-timer = Any running timer
lost-any-half-typed-note = Any half-typed note
lost-unknown-work = Unknown work
progress-confirmed = confirmed
progress-not-accepted = not accepted
progress-waiting = waiting
progress-in-review = in review
progress-draft = draft
progress-needs-you = needs you

## Enrolling and reopening

server-not-an-address = { $address } is not a server's address, which looks like https://jobs.example.com
server-needs-https = plain HTTP is allowed only to this machine; use an https:// address
server-code-incomplete = { $count ->
        [one] the code is incomplete: what follows its dot must be { $count } hexadecimal digit
       *[other] the code is incomplete: what follows its dot must be { $count } hexadecimal digits
    }
server-no-certificate = the authority's file holds no certificate in PEM
server-unreachable = cannot reach a jobsheet server: { $cause }
server-refused = the server refused: { $reason }
server-reopen-offline = a job cannot be reopened offline, since the office may have billed it: { $cause }
server-reopen-in-doubt = a job cannot be reopened offline ({ $cause }); the next sync shows if the server heard
server-reopen-refused = the server will not reopen it: { $reason }

## Labels that are added to forms

form-asset-name = Name or tag
form-asset = Asset
form-plain-files = Photos and files
form-plain-title = Report

## What is wrong with an answer

answer-bounds = from { $start } to { $end } in steps of { $step }
answer-not-a-number = { $typed } is not a number
answer-ambiguous-number = { $typed } could mean { $whole } or { $fraction }: write one of those
answer-too-many-digits = { $typed } has more digits than can be kept exactly (15)
answer-not-whole-number = { $typed } is not a whole number
answer-required = an answer is required
answer-flawed-rule = this program cannot apply the form's rule: { $flaw }
answer-not-a-position = { $typed } is not a position: write latitude and longitude, as 51.5072 -0.1276
answer-not-a-choice = { $given } is not one of its choices ({ $offered })
answer-not-offered = { $choice } is not offered with the other answers as they are
answer-ranked-twice = { $choice } is ranked twice
answer-no-such-question = the form has no such question
answer-takes = takes { $kind }
answer-too-long = { $count ->
        [one] is longer than { $count } character
       *[other] is longer than { $count } characters
    }
answer-too-many-rows = has more rows than a report can hold
answer-rules-too-slow = the form's rules take too long to work out with this many rows
answer-kind-nothing = no answer
answer-kind-rows = a list of rows
answer-kind-value = a single value
answer-kind-acknowledgement = OK, or no answer
answer-kind-text = text with no NUL character
answer-kind-files = attached files
answer-kind-choice = a choice
answer-must-be = must be { $range }
answer-breaks-the-rule = breaks the rule { $rule }
answer-not-all-ranked = rank them all: { $choice } has no place

## The link to the server

link-no-network = no network
link-server-name-not-found = server name not found
link-connection-refused = connection refused
link-timed-out = no answer in time
link-connection-dropped = connection dropped
link-intercepted = a login page or proxy is in the way
link-garbled = the exchange was garbled
link-server-certificate-not-trusted = server certificate not trusted
link-terminal-clock-wrong = this terminal's clock is wrong
link-server-down = server down
link-server-busy = server busy
link-server-disk-full = server disk full
link-server-failing = server failing
link-other-server = another server is at this address
link-sign-in-expired = sign-in expired
link-awaiting-office = waiting for the office to allow it
link-access-revoked = access revoked
link-jobsheet-too-old = this jobsheet is too old
link-unknown-refusal = server refuses, for an unknown reason
link-advice-no-signal = Keep working. It will be sent when there is signal.
link-advice-other-network = This network may not reach the internet. Try another.
link-advice-sign-in-to-network = Sign in to this Wi-Fi, or use another network.
link-advice-server-down = Keep working. It will be sent when the server is back.
link-advice-tell-office = Keep working, and tell the office. Unsent work is kept.
link-advice-restored = The server was restored. Ask the office to allow this terminal. Your work is kept.
link-advice-untrusted = Try another network. If it lasts, tell the office.
link-advice-set-clock = Set the date and time, so that the certificate can be checked.
link-advice-ask-address = Ask the office for the server's address.
link-advice-enrol-again = Ask the office for a new code and enrol again. Unsent work is kept.
link-advice-unknown = Tell the office; a newer jobsheet may help. Unsent work is kept.
link-advice-upgrade = Install a newer jobsheet. Unsent work is kept.
link-records-unread = { $count ->
        [one] { $count } record from the server could not be read. Tell the office.
       *[other] { $count } records from the server could not be read. Tell the office.
    }

## Alerts

alert-count-cancelled = { $count ->
        [one] { $count } cancelled job
       *[other] { $count } cancelled jobs
    }
alert-count-closed = { $count ->
        [one] { $count } closed job
       *[other] { $count } closed jobs
    }
alert-count-reassigned = { $count ->
        [one] { $count } reassigned job
       *[other] { $count } reassigned jobs
    }
alert-count-changed = { $count ->
        [one] { $count } changed job
       *[other] { $count } changed jobs
    }
alert-count-moved = { $count ->
        [one] { $count } moved job
       *[other] { $count } moved jobs
    }
alert-count-message = { $count ->
        [one] { $count } message
       *[other] { $count } messages
    }
alert-count-ruling = { $count ->
        [one] { $count } ruling
       *[other] { $count } rulings
    }
alert-count-new = { $count ->
        [one] { $count } new job
       *[other] { $count } new jobs
    }
alert-new-job = New job
alert-job-moved = Job moved
alert-job-changed = Job changed
alert-job-cancelled = Job cancelled
alert-job-closed = Job closed by the office
alert-job-reassigned = Job reassigned
alert-message-from = Message from { $from }
alert-report-returned = Report sent back by the office, to be amended
alert-accepted = { $work } accepted by the office
alert-dismissed = { $work } dismissed by the office
alert-returned = { $work } sent back by the office
alert-timer-stopped = Your timer was stopped. The time so far is kept.
alert-not-known = (not known)
alert-more = +{ $more } more
alerts-got-it = Got it
alerts-open-the-conversation = Open the conversation
alerts-open-the-item = Open the item
alerts-open-the-job = Open the job
alerts-accept = Accept
alerts-decline = Decline
alerts-next = Next
alerts-clear-all-new = Clear all new jobs
alerts-from-the-office = From the office
alerts-accepting = Accepting { $number }: your answer is in the outbox.
alerts-nothing-is-unseen = Nothing is unseen.
alerts-urgent = URGENT
alerts-emergency = EMERGENCY
alerts-no-longer-yours = It is no longer yours to do. A report on it goes to review.
alerts-report-will-stand = Once you have got this, your report stands on the job as it is now.
alerts-draft-moves = A draft moves to the new form. Answers that it lacks go into the notes.
alerts-draft-keeps-answers = A draft keeps its answers. Check that they still apply.

## Invalid work

invalid-empty = the { $what } is empty
invalid-too-long = { $count ->
        [one] the { $what } is longer than { $count } character
       *[other] the { $what } is longer than { $count } characters
    }
invalid-holds-nul-character = the { $what } holds a NUL character
invalid-too-many = a report can have at most { $most } { $what }
invalid-file-size = a file must hold between 1 byte and { $most } GiB
invalid-part-quantity = a part's quantity must be more than zero
invalid-signature = the signature is not among the report's files
invalid-original = the original is not the one that its viewing copy describes
invalid-caption = a caption must be one line, about one of the report's files
invalid-amendment-version = an amendment's version must be from 2 to { $report_versions }
invalid-job-version = a job's version is 16 hexadecimal digits
invalid-ends-before-begins = it ends before it begins
invalid-longer-than-24-hours = it is longer than 24 hours

## Contacts

contact-name = name
contact-phone = phone
contact-email = email
contact-address = address
contact-open-job = open job
contact-edit = edit
contact-back = back
contact-changes = Changes
contact-jobs = Jobs
contact-no-jobs = This terminal has no job for this contact.
contacts-follow-up-job = follow-up job
contacts-delete-hint = delete
contacts-delete-this-contact = Delete this contact?
contacts-keep-it = Keep it
contacts-delete = Delete
contacts-title = Contacts
contacts-new = new
contacts-choose = choose
contacts-edit = edit
contacts-jobs = jobs
contacts-list-jobs = List the contact's jobs
contacts-clear-search = clear search
contacts-search = search
contacts-search-prompt = name, phone, email or address
contacts-by-name = By name
contacts-no-contact-matches = No contact matches. Esc clears the search.
contacts-no-contacts-yet = No contacts yet. They come with your jobs; n adds one.

## Fields that change

change-instructions = instructions
change-site = site
change-asset = asset
change-form = form
change-appointment = appointment
change-duration = duration
change-priority = priority
change-title = title
change-contact = contact
change-phone = phone
change-email = email
change-address = address
change-clock-in = clock-in
change-clock-out = clock-out
change-nothing = nothing
change-from-to = { $label } from { $old } to { $new }
change-empty = (nothing)

## Downloads

download-on-this-device = on this device
download-coming = coming
download-coming-percent = coming, { $percent }%
download-on-request = on request
download-over-the-quota = over the quota
download-disk-full = no room on the disk
download-not-on-server = not on the server
download-server-fails = the server fails on it
download-arrived-damaged = arrived damaged
download-no-longer-available = no longer available

## Work, in brief

work-this-job = This job
work-full-size = { $name } at full size
work-this-asset = This asset
work-this-site = This site
work-version = version { $version }, { $outcome }
work-accepting-the-job = Accepting the job
work-accepted = accepted
work-declining-the-job = Declining the job
work-declined = declined, { $reason }
work-field-set-to = { $field } to { $value }
work-corrected-attendance = Corrected attendance
work-clock-in = Clock-in
work-break = Break
work-clock-out = Clock-out
work-travel = Travel
work-start-of-work = Start of work
work-pause = Pause
work-doubtful-clock = { $activity } (doubtful clock)
activity-travel = travel
activity-work = work
activity-pause = pause

## Fields

field-from = From
field-until = Until
field-reason = Reason
field-note = Note
field-was = Was
field-now = Now
field-details = Details
field-form = Form
field-date = Date
field-email-to = Email to
placeholder-end = such as 17:30
placeholder-start = such as 08:00
field-asset = Asset
field-assets = Assets
placeholder-quantity = such as 2, or 0.5
placeholder-optional = optional

## A job

job-scheduled = scheduled
job-travelling = travelling
job-in-progress = in progress
job-paused = paused
job-needs-return = needs return
job-no-access = no access
job-completed = completed
job-closed = closed
job-cancelled = cancelled
job-unknown = unknown ({ $code })
job-amend = Amend
job-note = Note
job-messages = messages
job-history = history
job-documents = documents
job-follow-up = Follow-up
job-email-copy = Email copy
job-reopen = Reopen
job-cancel-job = Cancel job
job-asking-the-server = Asking the server…
job-amend-the-report = Amend the report
job-back-to-list = Back to the list
job-see-why = See why
job-continue-report = Continue report
job-travel = Travel
job-start-work = Start work
job-pause = Pause
job-resume-work = Resume work
job-cancel-follow-up = Cancel this follow-up?
job-keep-it = Keep it
job-cancel-the-job = Cancel the job
job-you-lead = you lead
job-lead = { $lead } (lead)
job-on-the-way = on the way
job-at-work = at work
job-completed-by = { $technician } completed this job ({ $when }).
job-completed-by-crew = Another of the crew has completed this job.
job-timer-still-running = Your timer is still running.
job-time-needs-no-report = Your time needs no report.
job-can-still-report = You can still report your part.
job-lead-writes-report = { $lead } writes the report. You log your own time and notes.
job-timer-ran-on = { $technician } completed this job ({ $at }), and your timer has run on.
job-ask-when-stopped = When did you stop?
job-not-yet = Not yet
job-with-the-job = With the job
job-just-now = Just now
job-no-longer-yours = no longer yours
job-status = Status
job-not-yet-confirmed = not yet confirmed
job-timer-left-on = was it left on?
job-time = Time
job-takes = takes { $minutes }
job-when = When
job-with = With
job-priority = Priority
job-site = Site
job-contact = Contact
job-documents-missing = { $missing } not here
job-more-documents = { $count } more
job-all-documents = b shows them all
job-more-messages = { $earlier } earlier · m shows them all
job-outbox = outbox
job-no-number-yet = New
job-report-goes-to-review = The office has taken this job back. This report will go to their review.
job-change-unread = The office has changed this job. Read that before you submit.
job-change-harmless = The office has changed this job. That does not stop this report.
job-asset = Asset
job-to-do = To do
job-accepted = You have accepted this job · confirmed
job-accepting = Accepting · the office has not heard yet
job-declined = You have declined: { $reason }. It is yours until the office moves it.
job-declining = Declining: { $reason } · the office has not heard yet
job-accept = Accept
job-decline-hint = decline
job-read-the-change = Read the change
job-reason = Reason
job-decline-title = Decline { $number }
job-decline = Decline
job-decline-intro = The office reads your reason. The job stays yours until they move it.
job-amendment-asked = The office asks you to amend your report: { $note }
job-taken-back = The office has taken this job back. A report on it goes to their review.
job-has-draft = Draft on this device · not submitted
job-not-accepted-yet = Not accepted yet · the office is reviewing it
job-not-accepted-kept = Not accepted · kept on this device
job-new-visit = A new visit · your earlier report is confirmed
job-report-accepted-by-office = Report confirmed: the office has accepted your work
job-amendment-confirmed = Amendment confirmed by the server
job-report-confirmed = Report confirmed by the server
job-updates-confirmed = Updates confirmed by the server
job-documents-heading = Documents
job-no-messages = None yet. n writes to the office.
job-work-so-far = Work so far
job-earlier-visits = Earlier visits
job-no-visits = None are known.
job-today = Today
job-no-jobs-due = No jobs are due today.
job-from-this-device = From this device
job-heading = The job
job-instructions = Instructions
job-no-instructions = None were given.
job-messages-heading = Messages
job-since-amended = (since amended)
job-rest-in-list = The job list has the rest.
job-more-visits = { $count } more · h opens them all
job-row-accepted = accepted
job-row-declined = declined
job-row-with = with { $crew }
job-row-priority = priority { $priority }

## Kinds of work

kind-add-note = Note
kind-amend-report = Amendment
kind-answer-job = Answer
kind-attach-file = File
kind-attach-original = Original photo
kind-cancel-job = Cancellation
kind-correct-site = Site correction
kind-correct-time = Corrected time
kind-create-contact = New contact
kind-create-job = Follow-up
kind-delete-contact = Contact deletion
kind-edit-contact = Contact edit
kind-record-attendance = Attendance
kind-reopen-job = Reopening
kind-request-job = Follow-up for the office
kind-request-part = Part request
kind-send-copy = Customer's copy
kind-submit-report = Report
kind-track-time = Time

## Van stock

stock-quantity-limits = a quantity has at most { $decimals } decimals, and is at most { $largest }
stock-supplied = supplied
stock-declined = declined
stock-with-the-office = with the office
stock-amount-in-van = { $amount } in the van
stock-amount-waiting = { $amount } waiting
stock-no-part-matches = No part matches. Esc clears the search.
stock-empty = The server has sent no stock for your van. You can still put any part on a report.
stock-in-unit = in { $unit }
stock-quantity = Quantity
stock-note = Note
stock-note-example = optional: for which job, and by when
stock-say-how-much = say how much you need
stock-request-title = Ask the office for a part
stock-ask = Ask
stock-title = Van stock
stock-choose = choose
stock-ask-for-more = ask for more
stock-ask-for-more-help = Ask the office for this part
stock-open = open
stock-ask-for-a-part = ask for a part
stock-ask-for-a-part-help = Ask the office for any part
stock-search = search
stock-name-or-number = name or number
stock-in-the-van = In the van
stock-waiting-meaning = Waiting: what unconfirmed reports would take
stock-confirmed = Confirmed
stock-waiting = Waiting
stock-would-leave = Would leave
stock-asked-for = Asked for
stock-office-note = Office: { $note }

## Why the server refuses

refusal-job-cancelled = the office cancelled this job
refusal-job-closed = this job is already closed
refusal-job-reassigned = this job was given to someone else
refusal-work-changed = the site, asset, form or instructions changed
refusal-unknown-record = the server no longer knows this record
refusal-unknown-form = the server does not know this form
refusal-other-version = another version was already accepted
refusal-field-changed = someone else changed the same field
refusal-in-use = the office has changed or used it since
refusal-forbidden = you do not have the right to do this
refusal-invalid = the server found it invalid
refusal-wrong-file-type = the file is not of the type it claims
refusal-id-reused = its id was already used for something else
refusal-replaced = a correction has taken its place
refusal-office-rule = a rule at the office forbids it
refusal-unknown = a reason unknown to this jobsheet ({ $code })

## A report

report-changed-since-signing = { $name } (report changed since)
report-a-file = a file
# A choice's place in a ranking.
report-place = { NUMBER($place, type: "ordinal") ->
        [one] { $place }st
        [two] { $place }nd
        [few] { $place }rd
       *[other] { $place }th
    }
report-outcome = Outcome
report-notes = Notes
report-notes-for-customer = Notes for the customer
report-travel = Travel
report-work = Work
report-signed-by = Signed by
report-not-signed = Not signed
report-signature = Signature
report-flagged = flagged: { $reason }
report-assets-notice = Type over a name to correct it. The row after the last asset adds one.
report-throw-draft-away = Throw this draft away?
report-discard-warning = Its answers, notes and files cannot be brought back.
report-throw-it-away = Throw it away
report-choose-outcome-first = choose the outcome first, since the customer signs for it
report-note = Note
report-close = Close
report-added-further-down = Added further down: { $label }
report-remove-from-report = Remove it from the report?
report-keep-it = Keep it
report-remove = Remove
report-the-sign-off = The sign-off
report-wait-for-copy = wait until the file has been copied
report-with-its-answers = { $label }, with its answers
report-prompt-customer-notes = What you did, for the customer to read.
report-prompt-no-access = Why could you not get in? The customer never sees this.
report-prompt-notes = What you found. The customer never sees this.
report-prompt-integer = a whole number
report-prompt-number = a number
report-prompt-year = year, or Space for this one
report-prompt-month = year-month, or Space for this one
report-prompt-date = year-month-day, or Space for today
report-prompt-time = hours:minutes, or Space for now
report-prompt-date-time = year-month-day hours:minutes, or Space for now
report-prompt-barcode = scan it or type it
report-prompt-position = Space for GPS, or type lat, long
report-copying = copying { $name }: { $percent }%
report-review-and-submit = Review and submit
report-add = Add
report-add-another = Add another
report-space-adds-one = Space adds one
report-rows = { $count ->
        [one] { $count } row
       *[other] { $count } rows
    }
report-choose-outcome = Choose how the visit ended
report-notes-office-only = Notes, office only
report-email-a-copy = Email a copy
report-space-asks-where = Space asks where to send it
report-parts-used = Parts used
report-space-adds-part = Space adds a part, as does a scan
report-time = Time
report-space-corrects-it = Space corrects it
report-customer-sign-off = Customer sign-off
report-sign-off-required = This form needs it
report-space-shows-customer = Space shows the customer a summary to sign
report-hidden = (hidden)
report-space-opens-pad = Space opens a pad to sign on
report-space-attaches-another = Space attaches another
report-space-attaches-file = Space attaches a file
report-no-choices = There is nothing to choose from
report-how-to-rank = Press the numbers in order, top first
report-space-opens-list = Space opens the list
report-asking-the-gps = Asking the GPS…
report-row-flagged = Flagged: { $reason }
report-enter-again-to-flag = { $problem }. Enter again to send it with a reason.
report-amendment = Amendment
report-correction = Correction
report-title = Report
report-ctrl-r-reviews = Ctrl-R reviews the report, from any row.
report-questions-skipped = Questions skipped
report-required-left = { $missing } required left
report-to-correct = { $wrong } to correct
report-ready-to-review = ready to review
report-not-saved = NOT saved
report-autosaves = autosaves
report-draft-saved = draft saved
report-draft-saving = draft saving
report-back = back
report-move = move
report-review = review
report-leave = leave
report-language = language
report-previous-row = Go to the previous row
report-next-question = Go to the next question
report-open = open
report-give-a-reason = give a reason
report-flag-help = Send it as it is, with a reason
report-next = next
report-accept-answer = Accept the answer and move on
report-gps = GPS
report-answer = answer
report-choose = choose
report-open-the-list = Open the list
report-remove-hint = remove
report-view = view
report-caption = caption
report-cancel = cancel
report-add-a-part = add a part
report-more = more
report-fewer = fewer
report-quantity = quantity
report-correct = correct
report-sign-again = sign again
report-show-the-customer = show the customer
report-give-an-address = give an address
report-change = change
report-read = read
report-add-hint = add
report-sign = sign
report-camera = camera
report-attach = attach
report-position-taken = Position taken, accurate to { $metres } m.
report-position-of-unknown-accuracy = Position taken. Its accuracy is unknown.
report-reason = Reason
report-flag-example = such as: gauge unreadable
report-flag-title = Send it with a reason
report-flag-intro = The office sees your reason beside the answer.
report-time-example = minutes, or hours as 1:30
report-time-title = Time on this job
report-time-intro = In minutes. What you type takes the timer's place; empty both to go back to it.
report-not-a-time = "{ $text }" is not a time: type whole minutes, or hours as 1:30
report-quantity-field = Quantity
report-how-many = How many?
report-how-much-in = How much, in { $unit }?
report-quantity-not-positive = the quantity must be more than zero
report-quantity-intro =
    Now: { $part }
    Enter alone keeps that.
report-caption-example = such as: nameplate, left side
report-caption-field = Caption
report-save = Save
report-caption-too-long = a caption holds at most { $most } characters
report-caption-intro = The office and the customer see it under the picture.
report-finish = Finish
report-ok = OK

## The config file

config-ignored = The config file { $path } is ignored: { $error }
config-line-ignored = Line { $line } of { $path } is ignored
config-lines-ignored = Line { $line } of { $path } is ignored, with { $more } more

## The demo

demo-link-down = The link is down. Carry on: everything is saved on this device.
demo-link-back = The link is back.
demo-emergency-sent = The office has sent an emergency.
demo-link-fast-again = The link is fast again.
demo-link-slow = The link is slow: 400 kbit/s.
demo-next-reply-lost = The next reply will be lost. The work is sent again, and counts once.
demo-choose-a-job = choose a job that the office has first
demo-office-cancelled = The office has cancelled { $number }. A report on it will be a conflict.
demo-nothing-to-review = the office has nothing to review
demo-office-accepted = The office has accepted the work that it was reviewing.
demo-office-sign-in = { $address }  name { $user }, password { $password }

## The banner of alerts

banner-unseen = { $count } unseen
banner-read = { $key } read
banner-emergency = EMERGENCY
banner-urgent = URGENT

## Hints and buttons on several screens

footer-help = help
hint-van = van
model-quit = quit
hint-forget-scan = forget scan
dialog-quit = quit
button-export = Export
hint-open = open
hint-attach = attach
button-report-new-visit = Report new visit
button-report = Report
hint-resolve = resolve
hint-details = details
hint-hide = hide
hint-show = show
hint-rank = rank
hint-mark = mark
hint-give-next-place = give the next place
hint-mark-or-unmark = mark or unmark
hint-add = add
hint-choose = choose
hint-done = done
hint-back = back
hint-clear-search = clear search
button-photos = Photos
button-files = Files
page-press = press
page-press-help = Press the button in brackets
page-choose = choose
page-choose-next-button = Choose the next button
page-back = back
page-scroll = scroll

## What each key does

keymap-move-up = Move up
keymap-move-down = Move down
keymap-move-left = Move left
keymap-move-right = Move right
keymap-move-page-up = Move a page up
keymap-move-page-down = Move a page down
keymap-top = Go to the top
keymap-end = Go to the end
keymap-next-field = Go to the next field
keymap-previous-field = Go to the previous field
keymap-open = Open what is selected
keymap-back = Go back; nothing is thrown away
keymap-help = Show this help
keymap-quit = Quit
keymap-save-and-quit = Save and quit, from anywhere
keymap-suspend = Go to the shell; `fg` comes back
keymap-redraw = Draw the screen again
keymap-theme = Change theme: dark, light, sunlight
keymap-language = Change the language
keymap-alerts = Read what the office has sent or changed
keymap-insert-scan = Insert a scan or paste that had nowhere to go
keymap-forget-scan = Forget that scan or paste
keymap-jobs = Show the jobs
keymap-outbox = Show the outbox
keymap-contacts = Show the contacts
keymap-stock = Show the van's stock, and ask for parts
keymap-search = Search as you type
keymap-sync-now = Sync now
keymap-sign-in-again = Sign in again with a code from the office
keymap-lock = Lock the screen; syncing goes on
keymap-sign-out = Sign out, after asking; unsent work is kept
keymap-export = Write drafts and unconfirmed work out as text
keymap-hours = Show your hours, and clock in or out
keymap-clock-in = Clock in, or come back from a break
keymap-break = Take a break; a job's timer pauses too
keymap-clock-out = Clock out; a job's timer pauses too
keymap-timer = Take the timer's next step: travel, start, pause
keymap-accept = Tell the office that you will do the job
keymap-decline = Decline the job, with a reason
keymap-travel = Start travelling to the job
keymap-work = Start or resume work
keymap-pause = Pause the timer
keymap-report = Fill in the job's report
keymap-note = Send the office a note about the job
keymap-email-copy = Email the customer's copy of the report
keymap-messages = Read the job's messages and notes
keymap-history = Read the earlier visits to the job's site
keymap-documents = Open the job's drawings and other documents
keymap-follow-up = Raise a follow-up job
keymap-edit-contact = Edit the contact
keymap-add-contact = Add a contact
keymap-remove = Remove what is selected, after asking
keymap-amend = Amend the report; it opens as it was sent
keymap-reopen = Reopen the job for a new visit; this needs the server
keymap-see-why = See why the job's work is stuck
keymap-review = Review the report, then submit it
keymap-answer-by-number = Give the answer that has this number
keymap-mark = Mark or unmark a choice
keymap-open-row = Open what the row holds
keymap-clear-answer = Clear the answer
keymap-flag = Say why an answer is missing or out of range
keymap-add = Add a file, a part or a row
keymap-camera = Take a photo with the camera
keymap-caption = Give the photo a caption, or change it
keymap-position = Take the position from the GPS
keymap-view = Look at the picture, or read the whole note
keymap-one-more = One more
keymap-one-fewer = One fewer
keymap-assets = Add an asset, or correct one's name
keymap-form-language = Change the form's language
keymap-discard = Throw the draft away, after asking
keymap-zoom-in = Zoom in
keymap-zoom-out = Zoom out
keymap-show-whole-picture = Show the whole picture
keymap-fetch = Fetch the file, ahead of all others
keymap-stop-fetching = Stop fetching the file
keymap-external-viewer = Open the file in the configured viewer
keymap-retry = Send the item again
keymap-correct = Correct the item and send it again
keymap-withdraw = Stop trying to send the item; it is kept
keymap-demo-link = Demo: take the link down, or up
keymap-demo-emergency = Demo: the office sends an emergency
keymap-demo-slow = Demo: make the link slow, or fast
keymap-demo-lose-reply = Demo: lose the server's next reply
keymap-demo-office-cancels = Demo: the office cancels this job
keymap-demo-office-accepts = Demo: the office accepts conflicts

## Help

help-next-tab = Show the next tab
help-previous-tab = Show the previous tab
help-mark-draft = On this device only. It is saved as you type.
help-mark-waiting = Saved on this device. It is sent when there is a link.
help-mark-confirmed = The server has accepted it.
help-mark-attention = Refused or stuck. The outbox says why and what to do.
help-mark-in-review = Refused, and left to the office. Nothing is needed of you.
help-keys = Keys on this screen
help-title = Help
help-marks = What the marks mean
help-previous-answer = Go to the answer on the left
help-next-answer = Go to the answer on the right
help-previous-button = Choose the button to the left
help-following-button = Choose the button to the right
help-undo = Undo
help-delete-word = Delete the word before the cursor
help-delete-rest = Delete to the end of the line

## Notices

notice-draft-gone = The report has been submitted or thrown away on another screen.
notice-unsaved-at-sign-out = the last changes before signing out were NOT saved: { $why }
shutdown-store-busy-waiting = The store is busy. Waiting to save your latest changes; Ctrl-C gives them up.
shutdown-store-still-busy = the store was still busy
notice-choice-not-kept = the choice cannot be kept in { $path }
notice-signed-in = Signed in as { $name }.
notice-sync-stopped = syncing has stopped, and will be tried again: { $why }
notice-left-to-assign = Saved. It waits in the outbox, for the office to assign.
screen-asking-the-server = Asking the server…
screen-one-moment = One moment…
notice-text-restored = You were typing this when jobsheet ended. It has not been sent.
notice-reopened = The server has reopened the job.
notice-suspending = Saving, then going to the shell. Any key stays here.
notice-theme = Theme: { $theme }
notice-queued-again = Queued again. The earlier one is kept, marked as replaced.
notice-draft-merged = This now shows the changes made on another screen too.
notice-form-changed = The report is now on the job's new form.
notice-store-busy = The store is busy, and keys wait for it. Ctrl-C quits.

## The viewer

viewer-failed = the viewer failed ({ $status }) { $message }
viewer-text-cut = The last { $size } are not shown.
viewer-look-at-files = Look at its photos and files
viewer-opening-externally = Opening { $name } in the viewer…
viewer-open-externally = Open in the viewer
viewer-next = next
viewer-show-next-file = Show the next file
viewer-show-previous-file = Show the previous file
viewer-external-hint = viewer
viewer-zoom-in = zoom in
viewer-out = out
viewer-whole = whole
viewer-move = move
viewer-back = back
viewer-stop = stop
viewer-fetch-it-first = Fetch it first
viewer-fetch-it = Fetch it
viewer-make-room = Make room for it
viewer-try-again = Try again
viewer-opening = Opening…
viewer-on-request = It is fetched only if you ask, and takes { $size } of data.
viewer-over-quota = Its { $size } do not fit in the quota for downloads. If you ask for it, files that are needed less make way. One that is larger than the whole quota needs a higher download_quota_mb in the config file.
viewer-disk-full = Its { $size } would leave too little of the disk for your own work.
viewer-not-on-server = The server does not have it, or no longer lets you fetch it.
viewer-server-cannot-read = The server cannot read its copy. Tell the office.
viewer-arrived-damaged = What arrived was not the file that the office has, so it was thrown away.
viewer-no-longer-available = It is no longer available.
viewer-not-here = Not on this device
viewer-not-here-yet = Not on this device yet
viewer-resumes = It carries on from here when the link is back.
viewer-goes-on-coming = It goes on coming if you leave this screen.
viewer-is-here = On this device
viewer-cannot-show = It cannot be shown here: { $why }.
viewer-needs-other-program = This kind of file is shown by another program.
viewer-none-set-up = None is set up. The config file can name one, such as:
viewer-pdf-as-text = or, to read a PDF's text on this screen:
picture-no-preview = No preview: { $why }

## The file picker

file-picker-cannot-list = cannot list { $path }
file-picker-attach-a-file = Attach a file
file-picker-choose = choose
file-picker-complete = complete
file-picker-complete-the-path = Complete the path
file-picker-back = back
file-picker-no-such-file = there is no such file
file-picker-path = Path
file-picker-path-prompt = type a path, or choose below
file-picker-no-match = Nothing here has that name.
file-picker-removable = removable

## GPS

gps-no-answer = no GPS: gpsd does not answer at { $address }
gps-no-receiver = no GPS: gpsd has no receiver
gps-no-fix = the GPS has no fix yet: try outdoors
gps-stale = the GPS fix is stale, { $minutes } min old

## Export

export-no-such-folder = there is no folder "{ $path }"
export-done = Exported to { $path }
export-folder = Folder
export-folder-example = such as /media/usb
export-title = Export
export-intro = Writes the work as text, with its files. Anyone who has the copy can read it.

## Amendments

amendment-new-visit-adds = This will be a report of its own. Its time and parts are added to those of the last visit ({ $when }).
amendment-put-report-right = To put that report right, amend it.
amendment-a-new-visit = A new visit
amendment-start-blank = Start blank
amendment-start-from-last = Start from last answers
amendment-check-last-answers = These are the last visit's answers. Check each one.
amendment-amend-last-report = Amend last report
amendment-changes = What this amendment changes
amendment-no-changes = Nothing yet. If the report is right as it is, say why.
amendment-result = The report as it will stand
amendment-reason = Reason
amendment-reason-example = such as: misread the gauge
amendment-why-amend-it = Why amend it?
amendment-save = Save
amendment-reason-too-long = a reason holds at most { $most } characters
amendment-reason-is-seen = The office sees your reason beside what has changed.

## Messages

conversation-messages = Messages
conversation-write = Write to the office
conversation-empty = Nothing has been said about this job yet.
conversation-you = You
conversation-office = Office
conversation-from-office = { $name } (office)

## Asking for the customer's copy

customer-copy-title = Email the customer's copy
customer-copy-contents = It holds answers, photos and parts, but no office notes.
customer-copy-save = Save
customer-copy-goes-when-accepted = It goes once the report is accepted.
customer-copy-one-gone-already = One has gone to { $address } already.
customer-copy-ask-for-it = Ask for it
customer-copy-to = To

## Documents

documents-title = Documents
documents-open = open
documents-fetch = fetch
documents-stop = stop
documents-back = back
documents-from-the-office = From the office
documents-empty = The office has put no documents on this job.
documents-for-the-asset = for the asset
documents-added = added { $when }

## Earlier visits

history-title = History
history-open = open
history-back = back
history-earlier-visits = Earlier visits
history-empty = This terminal has no earlier visit to this site.
history-the-visit = The visit
history-to-be-fetched = to be fetched
history-notes-only = notes only
history-rest-coming = Its readings, parts and pictures come with the next sync.
history-rest-not-here = Its readings, parts and pictures are not on this terminal.
history-rest-refused = The server did not send its readings, parts and pictures.
history-rest-unsupported = This server sends only the notes of earlier visits.
history-visit = Visit
history-job = Job
history-asset = Asset
history-outcome = Outcome
history-notes = Notes
history-earlier-visit = Earlier visit
history-fetch-the-rest = Fetch the rest
history-next-visit = Next visit
history-previous-visit = Previous visit

## The job list

badge-unread = UNREAD
badge-new = NEW
badge-changed = CHANGED
badge-moved = MOVED
badge-message = MESSAGE
badge-ruling = RULING
jobs-no-job-matches = No job matches. Esc clears the search.
jobs-no-jobs-fetched = No jobs have been fetched yet: { $label }. They will come when the server can be reached.
jobs-fetching = Fetching your jobs…
jobs-no-jobs-now = No jobs for now. New ones arrive by themselves; y checks at once. To raise one yourself, press 3 for the contacts.
jobs-no-jobs-here = No jobs here. Left and Right show the other lists.
jobs-title = Jobs
jobs-open = open
jobs-report = report
jobs-clear-search = clear search
jobs-search = search
jobs-filter = filter
jobs-show-previous-filter = Show the previous filter
jobs-show-next-filter = Show the next filter
jobs-outbox = outbox
jobs-show-next-tab = Show the next tab
jobs-search-prompt = number, title, customer, site or asset
jobs-urgent = Urgent
jobs-today = Today
jobs-overdue = Overdue
jobs-upcoming = Upcoming
jobs-no-date = No date
jobs-done = Done
filter-current = Current
filter-today = Today
filter-unsent = Unsent
filter-done = Done
filter-all = All
jobs-about-current = Open jobs, on any day
jobs-about-today = Only { $today } · { $done } done
jobs-about-unsent = Drafts and unsent work
jobs-about-done = No longer open
jobs-about-all = Every job here

## The outbox

outbox-title = Outbox
outbox-with-count = Outbox ({ $unsent })
outbox-sign-in-again = sign in again
outbox-retry = retry
outbox-toggle-timer-events = Show or hide the timer's events
outbox-sync-now = sync now
outbox-jobs = jobs
outbox-heading = Work from this device
outbox-nothing-sent-yet = Nothing has been sent yet. What you do on a job waits here until the server confirms it.
outbox-loss-explanation = This terminal's storage was damaged, and this could not be read. Ask the office whether it has it, and enter it again if not. All that could be read has been kept.
outbox-lost-to-damage = Lost to damage
outbox-keep-it-listed = Keep it listed
outbox-loss-dealt-with = I have dealt with it
outbox-trying-again = trying again { $left }
outbox-last-contact = last contact { $when }
outbox-needs-you = Needs you
outbox-with-the-office = With the office
outbox-on-its-way = On its way
outbox-finished = Finished
outbox-timer-events = Timer · { $count } events

## An outbox item

outbox-item-see-blocker = See what holds it up
outbox-item-goes-after-blocker = it goes once that is put right
outbox-item-ask-again = Ask again
outbox-item-ask-again-meaning = to the same address or another
outbox-item-retry-now = Retry now
outbox-item-retry-meaning = without waiting for the countdown
outbox-item-back = Back
outbox-item-leave-it = Leave it
outbox-item-leave-meaning = the office will decide
outbox-item-amend = Amend
outbox-item-amend-meaning = edit it and send a later version
outbox-item-correct-for-office = edit it for the office
outbox-item-correct-meaning = edit it and send again
outbox-item-correct = Correct
outbox-item-resend-if-given-back = if the job is given back
outbox-item-resend-meaning = send it again as it is
outbox-item-resend = Resend
outbox-item-withdraw-meaning = stop trying, and keep it
outbox-item-export = export
outbox-item-withdraw-it = Withdraw it?
outbox-item-withdraw-explanation = It will not be sent again. It stays on this device, and with the office if it got there.
outbox-item-not-now = Not now
outbox-item-withdraw = Withdraw
outbox-item-not-accepted = Not accepted. Your work is kept.
outbox-item-server-accepted = The server has accepted it
outbox-item-what-you-sent = What you sent
outbox-item-what-will-be-sent = What will be sent
outbox-item-history = History
outbox-item-what-server-says = What the server says now
outbox-item-status = Status
outbox-item-when = When
outbox-item-site = Site
outbox-item-asset = Asset
outbox-item-form = Form
outbox-item-to-do = To do
outbox-item-choices = What you can do

## Prompts

prompt-form = Form
prompt-plain-report = Plain report
prompt-save = Save
prompt-esc-again-leaves = Esc again leaves. What you typed will be here when you open this again.
prompt-not-finished = Not finished
prompt-keep-typing = Keep typing
prompt-throw-it-away = Throw it away
prompt-leave-for-later = Leave for later
prompt-finish = finish
prompt-go-to-button = Go to the button
prompt-done = done
prompt-finish-help = Finish with what is typed
prompt-next = next
prompt-next-field = Go to the next field
prompt-choose = choose
prompt-show-previous-choice = Show the previous choice
prompt-show-next-choice = Show the next choice
prompt-move = move
prompt-quit = quit
prompt-back = back

## Quitting

quit-title = Quit?
quit-anyway = Quit anyway
quit-unsent-work = Unsent work
quit-stay = Stay
quit-confirm = Quit
quit-draft-unsaved = The draft's latest changes are NOT saved: { $why }. Leaving loses them.
quit-still-being-copied = { $name } is still being copied, and would not be attached.
quit-text-unsaved = Some of what you have typed is not saved yet.
quit-demo-keeps-nothing = The demo keeps nothing. A real terminal would keep your unsent work.
quit-unconfirmed = { $count ->
        [one] The server has not confirmed { $count } item. Everything is saved on this device, and syncing goes on when jobsheet runs again.
       *[other] The server has not confirmed { $count } items. Everything is saved on this device, and syncing goes on when jobsheet runs again.
    }
quit-originals = { $count ->
        [one] That includes { $count } photo still to go at full size.
       *[other] That includes { $count } photos still to go at full size.
    }
quit-drafts = { $count ->
        [one] You have { $count } draft saved here and not yet submitted.
       *[other] You have { $count } drafts saved here and not yet submitted.
    }
quit-text-kept = What you were typing is kept for next time, and is not sent.

## Reviewing a report

review-submit-report = Submit report
review-say-why = Say why
review-submit-amendment = Submit amendment
review-title = Review
review-read-the-change = Read the change
review-say-when-stopped = Say when you stopped
review-keep-editing = Keep editing
review-go-to-first = Go to the first
review-give-reason-instead = Give a reason instead
review-one-reason = { $count ->
        [one] One reason for { $count } question.
       *[other] One reason for { $count } questions.
    }
review-timer-left-on = The timer ran for { $minutes } from { $moment } with no pause. Was it left on?
review-ready = Ready to submit. It is saved here, and sent when there is a link.
review-copy-to = Copy to
review-to-settle = { $count ->
        [one] { $count } thing to settle before it can be submitted
       *[other] { $count } things to settle before it can be submitted
    }
review-outcome-missing = Outcome: choose how the visit ended
review-required-answers-missing = { $count } required answers are missing, from "{ $label }" on
review-sign-off-missing = Sign-off: this form needs the customer's name, or why there is none

## Searching parts and choices

search-add-unlisted = Add "{ $name }"
search-ask-for-unlisted = Ask for "{ $name }"
search-picker-unlisted = not in the catalogue
search-picker-add-a-part = Add a part
search-picker-ask-for-a-part = Ask for a part
search-picker-added = Added { $amount } × { $name }
search-picker-take = Take what is selected
search-picker-move = move
search-picker-part-prompt = type or scan a name, number or barcode
search-picker-type-a-name = Type the part's name.
search-picker-type-to-search = type to search
search-picker-no-choice-matches = No choice matches.

## The sign-off

sign-off-save = Save
sign-off-required = this cannot be left empty
sign-off-for-the-customer = For the customer
sign-off-sign = Sign
sign-off-refuse = Will not or cannot sign
sign-off-name = Name
sign-off-person-signing = of the person signing
sign-off-title = Sign-off
sign-off-reason = Reason
sign-off-reason-example = such as: nobody on site
sign-off-no-signature = No signature
sign-off-please-read-summary = Please read this summary of the visit before you sign.
sign-off-job = Job
sign-off-site = Site
sign-off-by = By
sign-off-signature = Signature
sign-off-go-without-drawing = Go on without drawing
sign-off-done = Done
sign-off-start-again = Start again
sign-off-sign-here = Sign here with a finger or the mouse

## Summaries of work

summary-signed-by = Signed by { $text }
summary-signed-and-drawn = Signed by { $text }, with signature
summary-not-signed = Not signed: { $text }
summary-outcome = Outcome
summary-time = Time
summary-notes = Notes
summary-office-only = Office only
summary-parts = Parts
summary-sign-off = Sign-off
summary-title = Title
summary-was = { $new } (was { $old })
summary-part = Part
summary-empty = empty

## The first screen

welcome-try-the-demo = Try the demo
welcome-title = Welcome to jobsheet
welcome-tagline = Job reports with or without a network.
welcome-terminal-not-enrolled = This terminal is not enrolled yet. To enrol it, you need the server's address and a code from your office.
welcome-demo-needs-neither = The demo needs neither, and keeps nothing.
welcome-server = Server
welcome-code = Code
welcome-from-the-office = from the office
welcome-enrol-intro = Type or scan what the office gave you.
welcome-passphrase = Passphrase
welcome-passphrase-length = 8 or more characters
welcome-again = Again
welcome-passphrase-intro = The passphrase locks this terminal's data; you will be asked for it at each start.
welcome-enrol-this-terminal = Enrol this terminal
welcome-enrol = Enrol
welcome-sign-in-again = Sign in again
welcome-sign-in = Sign in
welcome-sign-in-again-intro = Ask the office for a new code. All your work is kept.

## Notes, contacts and follow-ups

work-prompts-move-site =
    Still at the old address: { $jobs }.

    Move the work to { $address }?
work-prompts-site-meant-too = Is the site meant too?
work-prompts-only-the-contact = Only the contact
work-prompts-the-site-too = The site too
work-prompts-correct-title = Correct and send again
work-prompts-new-contact = New contact
work-prompts-edit-contact = Edit contact
work-prompts-follow-up-job = Follow-up job
work-prompts-note-title = Note for the office
work-prompts-new-job = A new job, for { $about }.
work-prompts-note-example = What should the office know?
work-prompts-title = Title
work-prompts-what-needs-doing = what needs doing
work-prompts-details = Details
work-prompts-optional = optional
work-prompts-date = Date
work-prompts-date-example = optional: friday, +7 or 14 March
work-prompts-me = Me
work-prompts-for-the-office = The office, to assign
work-prompts-for = For

## States in a line

status-text-travelling = travelling
status-text-working = working
status-text-new-job = New job
status-text-inserts-kept-scan = { $key } inserts the kept scan: { $start }
status-text-completed = Completed
status-text-needs-return = Needs return
status-text-no-access = No access
status-text-you-amended-since = you have amended it since
status-text-accepted-by-office = accepted by the office
status-text-replaced = a newer one has taken its place
status-text-report-not-submitted = its report is not submitted yet
status-text-retry = retry { $left }
status-text-attempts = { $count ->
        [one] { $count } attempt
       *[other] { $count } attempts
    }
state-files-sent = { $files_sent } of { $files } files
status-text-left = { $span } left
state-retry = retry { $left }

## Themes

theme-dark = dark
theme-light = light
theme-sunlight = sunlight

## The status bar

view-office = Office
view-draft-not-saved = Draft NOT saved: { $why }. Trying again…
view-not-sent = Not sent: { $name }
view-need-you = { $count ->
        [one] { $count } needs you
       *[other] { $count } need you
    }
view-waiting = { $waiting } waiting
view-originals-to-go = { $count ->
        [one] { $count } original to go
       *[other] { $count } originals to go
    }
view-drafts = { $count ->
        [one] { $count } draft
       *[other] { $count } drafts
    }
view-in-review = { $in_review } in review
view-nothing-waiting-to-sync = Nothing waiting to sync
view-nothing-waiting = Nothing waiting
view-see-the-outbox = see the outbox
view-on-this-device = on this device
view-fetching-jobs = fetching jobs…
view-online = online
view-last-contact = last contact { $when }
view-connecting = connecting…
view-paused = paused
view-offline = offline
view-demo = Demo
view-emergency = emergency
view-link = link
view-slow = slow
view-lose-reply = lose reply
view-office-cancels = cancel job
view-office-accepts = accept

## The office: every page

office-skip = Skip to the page
office-tabs = Office
office-board = Board
office-jobs = Jobs
office-inbox = Inbox
office-review = Review
office-reports = Reports
office-hours = Hours
office-stock = Stock
office-technicians = Technicians
office-settings = Settings
office-find-a-job = Find a job
office-offline = The server has not answered since { $time }. This page may be out of date.
office-page-signed-out = You are signed out, so this page is out of date.
office-data-damaged = Stored data is damaged. Run { $command } on the server.
office-backup-failed = The last automatic backup failed. The server's log says why.
office-no-answer = The server did not answer. Look whether it was done before you try again.
office-date-example = year/month/day
office-not-found = Not found
office-did-not-work = That did not work
office-go-back = Go back to change what you sent, or { $board }.
office-go-to-board = go to the board
office-either-or = { $first }, or { $second }.
office-confirm-remove = Remove { $name }?
office-remove-named = Remove { $name }
office-remove = Remove
office-save = Save
office-add = Add
office-cancel = Cancel
office-choose = Choose
office-filter = Filter
office-search = Search
office-from = From
office-to = To
office-until = Until
office-name = Name
office-nothing = nothing
office-export-tables = Export the tables
office-weekday = { $number ->
        [1] Mon
        [2] Tue
        [3] Wed
        [4] Thu
        [5] Fri
        [6] Sat
       *[7] Sun
    }
office-moment = { $day }, { $time }
office-window = { $from }–{ $until }
office-hours-and-minutes = { $hours } h { $minutes } min
office-just-now = just now
office-minutes-ago = { $count ->
        [one] { $count } min ago
       *[other] { $count } min ago
    }
office-hours-ago = { $count ->
        [one] { $count } h ago
       *[other] { $count } h ago
    }
office-days-ago = { $count ->
        [one] { $count } day ago
       *[other] { $count } days ago
    }

## The office: signing in

office-sign-in = Sign in
office-no-accounts = Nobody has an account yet. On the server, run { $command }, and open the path that it prints.
office-password = Password
office-forgotten-password = If you have forgotten it, ask an admin for a new link.
office-set-password = Set your password
office-sign-in-as = You sign in as
office-set-and-sign-in = Set it and sign in
office-new-password = New password
office-new-password-again = New password again
office-password-hint = { $count ->
        [one] At least { $count } character. A few unrelated words make a good one.
       *[other] At least { $count } characters. A few unrelated words make a good one.
    }
office-account = Your account
office-your-role = Your role is { $role }.
office-sign-out = Sign out
office-change-password = Change your password
office-present-password = Present password
office-change-it = Change it

## The office: the board and the list of jobs

office-see-all = See them all
office-days = Days
office-earlier = Earlier
office-today = Today
office-later = Later
office-length = Length
office-day-view = Day
office-week-view = Week
office-day-to-show = Day to show
office-go = Go
office-new-job = New job
office-any-time = Any time
office-suspended = suspended
office-more-jobs = { $count } more
office-no-technicians = There are no technicians yet.
office-add-one = Add one
office-import-jobs = import a sheet of jobs
office-unassigned = Unassigned
office-none-unassigned = Every open job has a technician.
office-late = Late
office-none-late = Nothing is late.
office-undated = No date
office-none-undated = Every assigned job has a date.
office-drag-a-job = Drag a job to move it, or tick several.
office-key-tick = tick
office-key-move = move
office-key-new-job = new job
office-key-find = find
office-key-earlier-later = earlier, later
office-key-today = today
office-key-day = day
office-key-week = week
office-mark-late = late
office-choose-job = Choose { $number }
office-with-crew = with { $crew }
office-no-terminal = no terminal
office-last-heard = last heard from { $when }
office-items-waiting = { $count ->
        [one] with { $count } item waiting
       *[other] with { $count } items waiting
    }
office-move-chosen = Move the chosen jobs
office-jobs-chosen = Jobs chosen
office-move-to = To
office-same-technician = The same technician
office-nobody-yet = Nobody yet
office-day = Day
office-time = Time
office-move = Move
office-clear = Clear
office-recurring = Recurring jobs
office-import-sheet = Import a sheet
office-stage = Stage
office-stage-any = Any
office-stage-open = Open
office-stage-finished = Finished
office-anyone = Anyone
office-choose-all = Choose all these jobs
office-number = Number
office-job = Job
office-state = State
office-older-jobs = Older jobs
office-no-job-matches = No job matches.
office-show-all-jobs = Show all jobs
office-no-jobs-yet = There are no jobs yet.

## The office: a job

office-technician = Technician
office-appointment = Appointment
office-no-appointment = None yet
office-duration = Duration
office-customer = Customer
office-phone = Phone
office-email = Email
office-site = Site
office-asset = Asset
office-form = Form
office-priority = Priority
office-instructions = Instructions
office-edit-job = Edit { $number }
office-edit = Edit
office-new-visit = Schedule a new visit
office-close = Close
office-confirm-close = Close this job? No technician can then reopen it.
office-cancel-job = Cancel the job
office-confirm-cancel = Cancel this job?
office-work-in-review = Work on this job was refused, and is in review.
office-look-at-it = Look at it
office-details = Details
office-visit-number = Visit { $number }
office-report = Report
office-returned-to-amend = Returned to be amended: { $note }
office-amended-at = Amended { $when }
office-before = Before
office-after = After
office-customers-copy = The customer's copy
office-how-to-print = { $open } to print it, or to save it as a PDF. It has no notes for the office.
office-open-it = Open it
office-email-state = To { $address }: { $state }.
office-email-asked-at = Asked for { $when }
office-do-not-send = Do not send
office-email-it-to = Email it to
office-send-copy = Send the copy
office-return-report = Return this report to the technician
office-what-to-amend = What to amend
office-return-it = Return it
office-history = History
office-the-office = The office
office-arrived-at = It arrived { $when }.
office-added-job = added the job
office-changed-job = changed the job
office-no-history = Nothing is recorded yet.
office-crew = Crew
office-leads = leads
office-nobody-has-job = Nobody has this job yet.
office-conversation = Conversation
office-earlier-messages = Earlier messages that are not shown: { $count }
office-unread = unread
office-no-messages = There are no messages yet.
office-mark-as-read = Mark as read
office-message-to-technician = Message to the technician
office-send = Send
office-documents = Documents
office-on-every-job-for = on every job for { $asset }
office-no-documents = There are no documents.
office-document-files = Drawings, manuals or photos
office-keep-with-asset = Keep with the asset, for its later jobs too
office-attach = Attach
office-repeats-every = It repeats every { $interval }
office-how-it-repeats = Each new job is a copy of this one as it then is, made four weeks ahead.
office-next-repeat = The next is for { $day }.
office-last-repeat-made = The last has been made.
office-see-repeats = See the copies
office-stop-repeating = Stop repeating
office-repeat-job = Repeat this job
office-every = Every
office-unit = Unit
office-days-unit = days
office-weeks-unit = weeks
office-months-unit = months
office-years-unit = years
office-until-hint = Leave it empty to go on for good.
office-repeat = Repeat
office-job-copied = Job that is copied
office-next-to-be-made = Next to be made
office-next = Next
office-has-ended = It has ended
office-more = More
office-none-recurring = No job repeats yet. Open a job that has a date, and choose “Repeat this job”.

## The office: the form of a job

office-nobody = Nobody
office-known-customers = Known customers
office-what-to-do = What is to be done
office-priority-emergency = emergency
office-priority-high = high
office-priority-normal = normal
office-more-fields = Crew, asset, form and more
office-also-on-job = Also on the job
office-plain-report = The plain report
office-duration-hint = Such as 1:30 or 45 min
office-last-day = Last day
office-last-day-hint = For work over several days
office-customers-email = Customer's email
office-job-number = Job number
office-job-number-hint = Leave it empty to be given one
office-add-job = Add the job

## The office: reports and hours

office-original-to-come = original still to come
office-what = What
office-work-and-travel = { $work } work, { $travel } travel
office-time-as-typed = as typed by the technician
office-time-in-doubt = the time is in doubt
office-notes-for-customer = Notes for the customer
office-notes-for-office = Notes for the office
office-flagged = Flagged: { $reason }
office-parts = Parts
office-photos-and-files = Photos and files
office-sign-off = Sign-off
office-signed-by = Signed by { $name }
office-changed-after-signing = The report was changed after it was signed.
office-not-signed = Not signed: { $reason }
office-export-all = Export with pages and photos
office-visit = Visit
office-outcome = Outcome
office-for-customer = For the customer
office-amended = amended
office-returned = returned
office-originals-to-come = originals to come: { $count }
office-open-copy-of = Customer's copy of { $number }
office-open-copy = Copy
office-earlier-reports = Earlier reports
office-no-report-matches = No accepted report matches.
office-hours-of = Hours, { $from } to { $until }
office-attendance = Attendance
office-travel = Travel
office-work = Work
office-in-doubt = in doubt
office-about-hours = These are the hours that have reached the office. A timer that still runs counts once it stops.
office-no-hours-from-first = No hours have reached the office for these days, from the first technicians.
office-no-hours = No hours have reached the office for these days.
office-more-technicians = More technicians

## The office: the inbox, review and stock

office-declined-jobs = Declined jobs
office-give-to-another = Give it to someone else
office-part-requests = Requests for parts
office-note-to-technician = Note to the technician
office-supplied = Supplied
office-decline = Decline
office-unread-notes = Unread notes
office-answer = Answer
office-older-notes = Older notes appear as these are read.
office-inbox-empty = Nothing is waiting. Technicians' notes, requests for parts and declined jobs appear here.
office-why-refused = Why it was refused
office-received-at = Received { $when }
office-received = Received
office-later-entries = Later entries
office-on-job = on { $job }
office-report-is-accepted = The report is accepted.
office-let-it-stand = Let it stand
office-already-counted = The count left these out already
office-review-empty = Nothing is waiting. Work that crosses a decision of the office is kept here, whole, until you rule on it.
office-conflict = conflict
office-rejected = rejected
office-awaits-correction = It was returned, and no correction has come yet: { $note }
office-changed-meanwhile = What changed in the meantime
office-technician-had = The technician had
office-office-has = The office has now
office-accepting-changes = What accepting it would change
office-accepted-report = The accepted report
office-this-version = This version
office-what-was-sent = What the technician sent
office-unreadable-entry = It cannot be read.
office-exactly-as-sent = Exactly as it was sent
office-your-ruling = Your ruling
office-onto-job = The job that it belongs to
office-onto-job-hint = Give its number to accept the work there
office-ruling-note-hint = It goes with a return or a dismissal.
office-accept = Accept
office-return-for-correction = Return for correction
office-dismiss = Dismiss
office-what-office-has = What the office has now
office-van-stock = Van stock
office-part-number = Part number
office-part = Part
office-van = Van
office-quantity = Quantity
office-counted = Counted
office-short = short
office-more-stock = And { $count } more. Choose a technician or a part to see them.
office-no-stock = No stock is kept here. Once a part is counted in a van, each accepted report takes what it used.
office-count-or-deliver = Count or deliver
office-quantity-is = The quantity is
office-quantity-held = What the van holds now
office-quantity-added = What was added to it

## The office: technicians

office-run-on-terminal = Run this on the terminal of { $name }, or type the address and the code on its first screen. The code works once, within an hour.
office-unlocks-terminal = This unlocks the terminal of { $name }. Make sure that it is they who ask.
office-invite = Invite a terminal
office-reinstate = Reinstate
office-suspend = Suspend
office-confirm-suspend = Suspend { $name }? What they send will go to review.
office-revoked = revoked
office-terminal-held = waits to be allowed after a restore
office-terminal-expired = must be invited again
office-terminal-cloned = there is a copy of it
office-terminal-last-heard = Last heard from { $when }.
office-terminal-backlog = Items waiting to be sent: { $items }. Jobs not delivered: { $jobs }.
office-allow = Allow
office-recovery-code = Recovery code
office-revoke = Revoke
office-confirm-revoke = Shut this terminal out? It will need a new invitation.
office-no-terminal-yet = They have no terminal yet.
office-technicians-empty = There are no technicians yet. Importing a sheet adds those that it names.
office-add-technician = Add a technician
office-rename = Rename
office-new-name = New name
office-confirm-merge = Make one technician of these two? It cannot be undone.
office-merge-two = Merge two who are one person
office-duplicate = The duplicate
office-one-to-keep = The one to keep
office-merge = Merge

## The office: settings

office-firm-tab = Firm
office-users = Users
office-forms = Forms
office-other-systems = Other systems
office-erase-customer = Erase a customer
office-firm = The firm
office-firm-name-hint = Customers see it on their copies.
office-time-zone = Time zone
office-time-zone-hint = Such as Europe/London. The board and the timesheets now use { $zone }.
office-servers-zone = the server's own
office-language-of-copies = Language of customers' copies
office-logo = Logo
office-present-logo = The present logo
office-remove-logo = Remove the logo
office-terminals = Terminals
office-retention-days = Days to keep confirmed work
office-weekly-quota = MB that each may send in a week
office-originals-first = Accept a report only once its photos have arrived at full size
office-backups = Backups
office-newest-backup = Newest
office-oldest-backup = Oldest of { $count }
office-no-backup = There is none yet.
office-about-backups = The server takes one every few minutes while anything changes, and verifies it. They are in { $folder }. Copy that folder to another machine.
office-mail-server = Mail server
office-no-mail-server = None is set, so customers' copies cannot be sent.
office-server = Server
office-server-hint = Such as smtp.example.com:587
office-encryption = Encryption
office-encryption-by-port = As the port calls for
office-no-encryption = None
office-sender = Copies come from
office-sender-hint = The address that customers reply to
office-user = User
office-keep-password-hint = Leave it empty to keep it.
office-give-link = Give this link to { $name }. It works once, within three days, and is not shown again.
office-role-of = Role of { $name }
office-role = Role
office-access = Access
office-no-password-yet = has not set a password
office-change = Change
office-confirm-new-link = End the password of { $name }, and make a new link?
office-new-link = New link
office-this-is-you = This is you.
office-add-user = Add a user
office-about-roles = A viewer reads everything. A dispatcher also plans, writes to technicians and rules on review. An admin also decides who has access, and changes these settings.
office-role-viewer = viewer
office-role-dispatcher = dispatcher
office-role-admin = admin
office-form-published = { $name } is published as version { $version }.
office-form-unchanged = { $name } is unchanged.
office-warning = Warning: { $warning }
office-version = Version
office-no-forms = There are no forms yet, so every job gets the plain report: notes, photos, parts and a sign-off.
office-publish-form = Publish a form
office-form-file = XLSForm
office-form-lists = Its lists of choices, if they are separate files
office-form-name-hint = Jobs name it so. A name that is in use gets a new version, and drafts stay on theirs.
office-publish = Publish
office-this-is-token = This is the token. It is not shown again.
office-this-is-secret = This secret signs the messages. It is not shown again.
office-tokens = Tokens
office-about-tokens = With a token, another system can read all jobs, reports, files, messages and contacts under { $path }.
office-confirm-revoke-token = Revoke the token { $name }?
office-token-made = Made { $when }
office-system-name = Name of the system
office-make-token = Make a token
office-webhooks = Webhooks
office-about-webhooks = Each address is sent every change from then on, signed, and again until it takes it.
office-confirm-remove-webhook = Stop telling { $url }?
office-changes-waiting = Changes waiting: { $count }
office-webhook-failing = It is failing: { $why }.
office-webhook-address = Address
office-webhook-address-hint = It begins with https://
office-add-webhook = Add a webhook
office-erase-search = Name, address, phone or email
office-find = Find
office-tick-contacts = A customer has a contact for each of their sites. Tick all that are theirs.
office-preview-erasure = See what would be erased
office-no-contact-matches = No contact matches.
office-about-erasing = Erasing takes a customer's details out of the records, with every note, answer, photo and document on their jobs.
office-erased = They are erased
office-cannot-be-undone = This cannot be undone
office-erased-jobs = Jobs: { $jobs }
office-no-jobs = none
office-erase-for-good = Erase them for good

## The office: importing a sheet

office-import = Import
office-find-by-heading = Find it by its heading
office-leave-out = Leave it out
office-file = File
office-file-hint = CSV, .xlsx, .xls or .ods. Nothing changes until you have seen the preview.
office-it-lists = It lists
office-whole-catalogue = The whole parts catalogue
office-encoding-of-csv = Encoding, if it is CSV
office-encoding = { $name } ({ $code })
office-encoding-unicode = Unicode
office-encoding-western = Western
office-encoding-central = Central European
office-encoding-cyrillic = Cyrillic
office-encoding-greek = Greek
office-encoding-turkish = Turkish
office-encoding-hebrew = Hebrew
office-encoding-arabic = Arabic
office-encoding-baltic = Baltic
office-encoding-vietnamese = Vietnamese
office-encoding-thai = Thai
office-encoding-mac = Western, on a Mac
office-encoding-japanese = Japanese
office-encoding-simplified = Simplified Chinese
office-encoding-traditional = Traditional Chinese
office-encoding-korean = Korean
office-more-settings = More settings
office-worksheet = Sheet
office-worksheet-hint = Of a workbook with several
office-date-order = 3/4/2027 is
office-date-order-hint = --date-order
office-as-other-dates = As other dates show
office-day-first = 3 April
office-month-first = 4 March
office-commas = “Ruiz, Ana” is
office-commas-hint = --commas
office-as-other-names = As other names show
office-one-name = One name
office-crew-of-two = A crew of two
office-new-technicians = New technicians
office-new-technicians-hint = --new-technician; put ; between names
office-statuses-open = Statuses that mean open
office-statuses-finished = Statuses that mean finished
office-statuses-cancelled = Statuses that mean cancelled
office-statuses-hint = --status; put ; between words
office-preview = Preview
office-what-it-would-do = What it would do
office-preview-overtaken = Something has changed since the last preview, so nothing was imported. Look again.
office-rows-new = New
office-rows-updated = Updated
office-rows-unchanged = Unchanged
office-rows-removed = Removed from the catalogue
office-rows-unassigned = New, with no technician
office-rows-finished = Finished, and left out
office-rows-hidden = Hidden, and left out
office-rows-totals = Totals, left out
office-rows-bad = Bad rows
office-technicians-added = New technicians: { $names }
office-import-good-rows = Import all but the bad rows
office-changes-to-jobs = Changes to jobs that you have
office-fields-kept = Changed since this sheet last said otherwise, and kept so: { $fields }.
office-more-changed = And { $count } more.
office-columns = Columns
office-not-read = Not read: { $columns }
office-other-fields = Other fields
office-first-rows = The first rows, as they are read

## The customer's copy

copy-title = Job report { $number }
copy-outcome = Outcome
copy-completed = Completed
copy-needs-return = Needs a return visit
copy-no-access = No access
copy-customer = Customer
copy-site = Site
copy-equipment = Equipment
copy-technician = Technician
copy-reported = Reported
copy-amended = Amended
copy-time = Time
copy-work-and-travel = { $work } work, { $travel } travel
copy-notes = Notes
copy-photo = Photo
copy-signature = Signature
copy-more-files-kept = More files, kept at our office: { $count }
copy-files-kept = Files kept at our office: { $count }
copy-attached = { $count } attached
copy-kept = { $count } kept at our office
copy-parts-used = Parts used
copy-part = Part
copy-part-number = Number
copy-quantity = Quantity
copy-sign-off = Sign-off
copy-signed-by = Signed off by { $name }
copy-changed-after-signing = The report was changed after it was signed.
copy-not-signed = Not signed

## The office: what its refusals name

office-a-token = token named
office-an-accepted-report = accepted report
office-a-copy = copy
office-a-contact = contact
office-an-attendance = attendance
office-a-job = job
office-a-part-request = part request
office-a-report = report
office-a-report-or-job = report or job
office-a-waiting-entry = entry waiting for review with the id
office-a-stock-entry = stock entry in review
office-a-user = user
office-a-webhook = webhook to
office-a-technician = technician
office-a-review-entry = review entry
office-a-file = file
office-a-day = day
office-a-time = time
office-a-number = number
office-a-quantity = quantity
office-a-name = name
office-an-appointment = appointment
office-a-crew = crew
office-be-cancelled = cancelled
office-be-closed = closed
office-be-reopened = reopened
office-be-moved = moved
office-be-given-document = given a document

## The office: states, and what has been done

office-title = Title
office-status = Status
office-declined = declined
office-not-delivered = not delivered
office-not-seen = delivered, not seen
office-seen = seen
office-job-accepted = accepted
office-job-unassigned = unassigned
office-change-not-delivered = change not delivered
office-amended-report = amended their report
office-reported = reported: { $outcome }
office-every-days = { $count ->
        [one] day
       *[other] { $count } days
    }
office-every-weeks = { $count ->
        [one] week
       *[other] { $count } weeks
    }
office-every-months = { $count ->
        [one] month
       *[other] { $count } months
    }
office-every-years = { $count ->
        [one] year
       *[other] { $count } years
    }
office-signed-out = You are signed out.
office-password-set = Your password is set.
office-password-changed = Your password is changed, and your other sessions have ended.
office-plan-unchanged = That was the plan already.
office-job-moved = { $number } is moved.
office-jobs-moved = { $count ->
        [one] { $count } job is moved.
       *[other] { $count } jobs are moved.
    }
office-job-has-new-visit = { $number } is scheduled for a new visit.
office-job-cancelled = The job is cancelled.
office-job-closed = The job is closed.
office-job-reopened = The job is scheduled for a new visit.
office-message-waits = The message waits for whoever is given this job.
office-message-goes = The message goes to { $names } as soon as they have signal.
office-attached = Attached.
office-document-removed = The document is removed.
office-marked-as-read = Marked as read.
office-job-added = { $number } is added.
office-nothing-changed = Nothing was changed.
office-job-saved = The job is saved.
office-date-makes-visit = Its new date makes a new visit.
office-nobody-is-sent = It is finished, so nobody is sent until it is reopened.
office-stays-finished = It stays { $status }, so nobody is sent.
office-stays-open = Its row is finished, but it stays { $status }.
office-work-under-way = Work on it is under way, and a report will go to review.
office-imported = Imported: { $created } new, { $updated } updated and { $unchanged } unchanged.
office-repeating-stopped = It no longer repeats. The jobs that were made already stay.
office-repeating = It repeats every { $every }. Jobs made now: { $count }.
office-email-queued = The copy is queued: { $state }.
office-email-stopped = That copy will not be sent.
office-report-returned = The report is returned. It counts as it is until it is amended.
office-entry-accepted = Accepted.
office-entry-dismissed = Dismissed.
office-entry-returned = Returned.
office-terminal-is-told = The terminal is told as soon as it has signal.
office-saved = Saved.
office-stock-now = { $name } now has { $quantity } of { $sku }.
office-stock-may-fall = Some of their work is not accepted yet, and may still take parts from that.
office-settled = Settled.
office-stock-used = Used { $amount } of { $sku }, which left { $quantity }.
office-stock-given-back = Gave back { $change } of { $sku }, which made { $quantity }.
office-counted-after-visit = The van was counted after the visit.
office-technician-added = { $name } can now be given jobs, and invited.
office-technician-suspended = They are suspended.
office-technician-reinstated = They may work again.
office-renamed = Renamed.
office-merged = Merged.
office-terminal-revoked = That terminal is shut out.
office-terminal-allowed = That terminal may sync again.
office-role-changed = The role is changed.
office-user-removed = { $name } can no longer sign in.
office-token-revoked = The token is revoked.
office-webhook-removed = The webhook is removed.
office-webhook-status = it answered with status { $status }
office-webhook-unreachable = it cannot be reached, or its certificate is not trusted
office-webhook-silent = it did not answer
office-remains-jobs = Their jobs stay as numbers, with their dates, technicians, hours and parts.
office-remains-backups = Automatic backups hold everything until { $day }, or longer if the server is stopped. A restore erases the customer again, unless this server's database has been lost.
office-remains-terminals = A terminal drops their details when it next syncs, and keeps the work that it did for them until { $day }. One that stays offline keeps everything, and work that it has yet to send will arrive whole. Erase again if any does.
office-remains-elsewhere = Your job sheets, exports, backups in files of your own, copies that were emailed, and other systems that read the API keep what they have.

## The office: refusals

office-unknown = there is no { $kind } { $name }
office-wrong-status = job { $number } is { $status }, so it cannot be { $action }
office-file-damaged = file { $file } is damaged or missing; `jobsheet server check` says more
office-file-lost = file { $file } was damaged, and no whole copy of it was left
office-export-too-large = those reports' files come to { $size }, and one download holds { $most }; choose fewer, or run `jobsheet server export`
office-user-exists = there is a user { $name } already
office-wrong-password = the name or the password is wrong
office-dead-link = this link has been used, replaced or has expired; ask an admin for a new one
office-overtaken = someone has changed job { $number } since you looked at it, so nothing was done
office-stopping = the server is stopping
office-too-many-requests = too many requests; wait a little
office-too-large = the most is { $most }
office-busy = the server is busy
office-server-failed = the server failed; its log has the cause
office-other-site = that form came from another site
office-needs-role = your role is { $role }, and this needs { $needed }
office-sign-in-again = you are signed out. Sign in again in another tab, and then try again here
office-page-out-of-date = this page is out of date. Load it again, and then try again
office-unreadable-field = { $text } cannot be read as the { $field }
office-missing-field = the { $field } is missing
office-no-such-action = there is no action { $other }
office-no-such-ruling = there is no ruling { $other }
office-passwords-differ = the two new passwords differ
office-password-length = a password has { $least } to { $most } characters
office-password-is-name = a password cannot be your name
office-user-name-length = a name is one line of 1 to { $most } characters
office-only-admin = that is the only admin; make another first
office-choose-jobs-first = choose the jobs to move first
office-move-needs-target = give a technician, a day or a time
office-too-many-moved = at most { $most } jobs can be moved at once
office-job-has-no-day = job { $number } has no day yet; give one
office-choose-file-first = choose a file first
office-choose-form-first = choose the form's file first
office-needs-title = a job needs a title
office-needs-day = the appointment needs a day
office-needs-start = an appointment with an end needs a start
office-needs-end = an appointment that runs into another day needs an end
office-ends-before-start = the appointment ends before it starts; for a night's work, give its last day
office-edit-overtaken = Someone else has changed this job, so nothing was saved.
office-field-is-now = The { $field } is now “{ $value }”.
office-save-again = Save again to put yours in its place.
office-job-exists = there is a job { $number } already; `edit-job` changes it
office-bad-interval = give 1 to { $most } days, weeks, months or years, such as "3 months"
office-repeat-needs-date = job { $number } needs a date to count from
office-never-repeats = it would not come round again before its last day
office-does-not-repeat = job { $number } does not repeat
office-period-backwards = the period ends on { $to }, which is before { $from }
office-timesheet-too-long = a timesheet shows at most { $most } days
office-file-changed = the file changed while it was being read
office-file-empty = the file is empty
office-document-too-large = a document may have at most { $most } GiB
office-document-name-lines = a document's name must be one line of text
office-document-name-length = a document's name may have at most { $most } characters
office-job-has-no-asset = job { $number } has no asset
office-too-many-documents = a job or an asset may have at most { $most } documents
office-no-such-document = job { $number } has no document { $name }
office-email-waiting = a copy for { $to } is waiting already
office-email-not-waiting = that copy is no longer waiting
office-say-what-to-amend = tell the technician what to amend
office-say-what-to-correct = tell the technician what to correct
office-too-late-to-amend = terminals keep a report for { $days } days, so this one can no longer be amended
office-just-returned = someone has just returned it, saying “{ $returned }”
office-cannot-accept = that entry cannot be accepted: { $why }
office-cannot-be-read = it cannot be read
office-about-another-record = it is about another record, which is known
office-other-version-accepted = another version of it has been accepted
office-later-version-accepted = a later version of that report has been accepted
office-anothers-report = the report that it amends is another technician's, or on another job
office-job-is-unknown = its job is unknown; name the one that it belongs to with --job
office-contact-gone = its contact is gone
office-record-exists = the record that it creates exists
office-upload-missing = the server does not hold its bytes
office-reason-too-long = the reason is over { $most } characters
office-entry-replaced = a correction has taken that entry's place
office-accepted-already = that entry was accepted already
office-dismissed-already = that entry was dismissed already
office-note-too-long = the note is over { $most } characters
office-supplied-already = that request was supplied already
office-declined-already = that request was declined already
office-count-below-zero = a count cannot be less than zero
office-delivery-of-zero = a delivery of zero changes nothing
office-not-enough-in-van = { $amount } cannot be taken from a van that has { $held }
office-van-full = a van holds at most { $most } different parts
office-no-such-part = the parts catalogue has no SKU { $typed }
office-made-after-count = that report was made after the last count; count the part again
office-technician-needs-name = a technician needs a name
office-name-length = a name has 1 to { $most } characters
office-name-is-taken = { $name } is another technician; if they are one person, use `merge-technicians`
office-only-one-suspended = only { $suspended } is suspended; reinstate them, or suspend both, first
office-no-such-terminal = { $name } has no device { $id }
office-no-such-code = the office holds no such code
office-firm-name-length = the firm's name is over { $most } characters
office-no-such-zone = there is no time zone { $name }; give a name such as Europe/London or America/Chicago
office-logo-too-large = the logo is over { $most } MiB
office-logo-format = the logo must be a PNG, JPEG, WebP or GIF
office-logo-unreadable = the logo cannot be read: { $cause }
office-terminal-limits = give 1 to { $most } days, and at least 1 MB
office-mail-needs-server = no mail server is set, so name one too
office-mail-needs-sender = a mail server needs the address that copies come from
office-bad-sender = the sender { $from }: { $why }
office-password-needs-tls = a password goes to another machine only over TLS
office-mail-needs-user = the mail server's password needs a user name
office-mail-needs-password = give the password of { $user } at this mail server
office-not-a-mail-server = { $text } is not a mail server such as smtp.example.com or smtp.example.com:465
office-token-exists = there is a token named { $name } already
office-too-many-webhooks = there may be at most { $most } webhooks
office-webhook-exists = that address has a webhook already
office-webhook-needs-https = give an address that begins with https://
office-choose-customer-first = choose the customer first
office-job-still-open = job { $number } is still open; close or cancel it first
office-job-erased = job { $number } was erased with its customer; add a new job instead
office-work-still-in-review = some work for them is in review; accept or dismiss it first

## Sheets: what the server and the page find wrong

sheet-choose-encoding = line { $line } is not { $encoding } text. Choose the file's encoding above
sheet-name-sheet = name the sheet to read, under More settings: { $sheets }
sheet-choose-columns = choose the column that has the { $fields }
sheet-and = {" "}and the{" "}
sheet-overlooked = “{ $column }” looks like each row's { $field }. Choose it as that, or leave the { $field } out
sheet-number-empty = the number is empty
sheet-job-also-on = job { $number } is also on line { $line }
sheet-number-twice = the number is used twice
sheet-title-empty = the title is empty
sheet-unknown-form = no form is published as { $form }; add it with `server add-form`
sheet-suspended = { $name } is suspended; reinstate them, or name someone else
sheet-unknown-technician = there is no technician { $name }: did you mean { $other }? If not, give --new-technician { $name }
sheet-nothing-imported = nothing was imported
sheet-line = line { $line }
sheet-rows = { $count ->
        [one] { $count } row
       *[other] { $count } rows
    }
sheet-more-rows = and { $count } more, up to line { $line }
sheet-more-causes = and { $count } other causes

## Sheets: what their readers find wrong

sheet-empty = the file is empty
sheet-too-large = the file is larger than { $size } MiB or { $cells } cells
sheet-unpacks-too-large = the workbook unpacks to too much: save the table alone, or as CSV
sheet-too-sparse = the workbook has a cell too far from the others: delete it, or save it as .xlsx
sheet-damaged = the workbook is damaged or locked with a password ({ $cause })
sheet-other-format = the file is { $format }, which cannot be read: save it as .xlsx, .ods or CSV
sheet-web-page = a web page or XML
sheet-other-archive = another kind of archive or workbook
sheet-wrong-encoding = line { $line } is not { $encoding } text: save the file as "CSV UTF-8" or as .xlsx
sheet-open-quote = line { $line } opens a quotation mark that is not closed
sheet-unknown-field = there is no field { $field }; the fields are { $fields }
sheet-unknown-sheet = there is no sheet { $sheet }; the sheets are { $sheets }
sheet-unknown-column = there is no column { $column }; the columns are { $columns }
sheet-two-columns = two columns are named { $column }: rename one
sheet-no-rows = there are no rows below the header
sheet-all-hidden = every row below the header is hidden: clear the sheet's filter, or show its rows
sheet-unnamed-column = column { $number } (no heading)
sheet-too-many-cells = it has more cells than the header; is a separator unquoted?
sheet-cell = cell { $cell }: "{ $text }"
sheet-cell-error = the { $field } is a spreadsheet's error
sheet-ditto = the { $field } is a ditto mark: write it out
sheet-struck-out = a cell is struck out: delete or hide the row, give a job a status such as Done or Cancelled, or take the line off
sheet-quantity-unreadable = the quantity cannot be read
sheet-quantity-empty = the quantity is empty; write 0 for none
sheet-quantity-negative = the quantity is less than zero
sheet-too-long = the { $field } is longer than { $most } characters
sheet-unreadable = the { $field } { $cause }
sheet-uncalculated = is a formula that was saved without its result: open the workbook in a spreadsheet, recalculate it and save it
sheet-lost-digits = has lost digits: format its column as text, and enter it again
sheet-unknown-format = has a number format that cannot be applied: widen its column, or format it as text
sheet-not-a-date = the date cannot be read: write it as 2027-03-14, with its year
sheet-not-a-time = the time cannot be read: write it as 14:30, or a window as 08:00-12:00
sheet-day-or-month = the date could have its day or its month first: give --date-order dmy or mdy
sheet-short-year = the date's year is in doubt: write it in full, or give --date-order dmy or mdy
sheet-century = the date's year could be in either century: write it in full
sheet-noon-or-midnight = the window could end at noon or at midnight: write it as 08:00-12:00 or 20:00-24:00
sheet-unknown-zone = the time zone is not known: write it as America/Chicago or UTC, or give --set time_zone=ZONE
sheet-wrong-weekday = the date does not fall on the day of the week that it names
sheet-night-or-afternoon = the time could be at night or in the afternoon: write it as 02:00, 14:00 or 2 pm (for night work in a workbook, format the column as hh:mm)
sheet-decimal-time = the time could be in minutes or in fractions: write it with a colon, as 9:30
sheet-window-or-offset = the time could be a window or have an offset: write 08:00-11:00 or 08:00:00-11:00
sheet-no-date = it has a time but no date
sheet-no-start = it has an end but no start
sheet-ends-before-start = it ends before it starts: if it runs into another day, give the end its own date
sheet-disagreement = its columns give different dates or times
sheet-clocks-change = the clocks change then, and skip or repeat that time: give its offset, as +01:00
sheet-not-a-duration = the duration is not a length of time: write it as 1:30, 90 min or 1.5 h
sheet-duration-no-unit = the duration has no unit: write it as 90 min or 1.5 h, or for a whole column give --map duration_minutes=COLUMN or --map duration_hours=COLUMN
sheet-crew-counted = the crew has a count in place of a name: name each of them
sheet-one-or-two = the technician could be one person or two: give --commas name or --commas crew
sheet-not-a-mark = whether it is { $field } must be a date, yes or no: mend it, or give --map { $field }=
sheet-unknown-status = the status "{ $word }" is not known: say what it means with --status "{ $word }=open", or finished, or cancelled
sheet-sku-empty = the sku is empty
sheet-sku-also-on = "{ $sku }" is also on line { $line }
sheet-sku-twice = its sku is that of an earlier row
sheet-name-empty = the name is empty
sheet-form-name = a form's name must be one line of 1 to { $most } characters
sheet-form-no-survey = it has no sheet named survey, with the columns type and name
sheet-form-misplaced-row = line { $line } is out of place: in a form of one CSV file, each sheet's name stands alone in the first column, and its rows begin in the second
sheet-form-too-large = with its lists, the form is larger than { $most } MiB
sheet-form-refused = the form cannot be used as it is

## Sheets: their fields. English has the names that the command line takes.

sheet-field-number = number
sheet-field-title = title
sheet-field-technician = technician
sheet-field-technician-2 = technician_2
sheet-field-technician-3 = technician_3
sheet-field-description = description
sheet-field-customer = customer
sheet-field-address = address
sheet-field-address-2 = address_2
sheet-field-address-3 = address_3
sheet-field-city = city
sheet-field-postcode = postcode
sheet-field-phone = phone
sheet-field-email = email
sheet-field-priority = priority
sheet-field-status = status
sheet-field-finished = finished
sheet-field-cancelled = cancelled
sheet-field-scheduled-at = scheduled_at
sheet-field-time = time
sheet-field-window = window
sheet-field-time-zone = time_zone
sheet-field-end-date = end_date
sheet-field-end-time = end_time
sheet-field-duration-minutes = duration_minutes
sheet-field-duration-hours = duration_hours
sheet-field-duration = duration
sheet-field-asset = asset
sheet-field-form = form
sheet-field-sku = sku
sheet-field-name = name
sheet-field-barcode = barcode
sheet-field-unit = unit
