### Arabic. It is model-translated, and corrections are welcome.
### docs/languages.md says how to change a catalogue.

## The language itself

language-name = العربية
language-names = العربية عربي Arabic
language-direction = rtl
language-keyboard =
    {"qض wص eث rق tف yغ uع iه oخ pح"}
    {"aش sس dي fب gل hا jت kن lم"}
    {"zئ xء cؤ vر b\uFEFB nى mة /ظ"}
    {"E\u064F T\uFEF9 R\u064C A\u0650 S\u064D G\uFEF7 Hأ K، O× X\u0652 Nآ C} V{ D] U` ?؟"}
list-comma = ،{" "}
list-semicolon = ؛{" "}
list-search = بحث

## Dates

date-day-and-month = { $day } { $month }
date-in-a-column = { $day }/{ $month_number }
date-with-year = { $date } { $year }
date-with-weekday = { $weekday } { $date }
date-not-a-date = { $typed } ليس تاريخا: اكتبه هكذا 2027/03/14
date-not-a-time = { $typed } ليس وقتا: اكتبه هكذا 14:30
date-lacks-time = { $typed } بلا وقت: اكتب التاريخ ثم الوقت، مثل 14:30
date-ambiguous-month = { $typed } قد يعني { $day_first } أو { $month_first }
date-ambiguous-year = { $typed } قد يعني { $year_last } أو { $year_first }: اكتب السنة كاملة
date-ambiguous-century = { $typed } قد يكون في 19{ $year } أو 20{ $year }: اكتب السنة كاملة
date-not-a-year = { $typed } ليس سنة: اكتبها هكذا 1998
date-not-a-month = { $typed } ليس شهرا: اكتبه هكذا 1998/03
date-not-a-day = { $typed } ليس يوما: اكتب مثلا 14 مارس أو 2027/03/14 أو غدا أو الجمعة أو +7
date-has-passed = { $day } قد مضى
date-has-time = اكتب اليوم وحده، دون وقت
date-today = اليوم
date-tomorrow = غدا
weekday = { $number ->
        [1] الاثنين
        [2] الثلاثاء
        [3] الأربعاء
        [4] الخميس
        [5] الجمعة
        [6] السبت
       *[7] الأحد
    }
weekday-short = { $number ->
        [1] اثنين
        [2] ثلاثاء
        [3] أربعاء
        [4] خميس
        [5] جمعة
        [6] سبت
       *[7] أحد
    }
month = { $number ->
        [1] يناير
        [2] فبراير
        [3] مارس
        [4] أبريل
        [5] مايو
        [6] يونيو
        [7] يوليو
        [8] أغسطس
        [9] سبتمبر
        [10] أكتوبر
        [11] نوفمبر
       *[12] ديسمبر
    }
month-short = { $number ->
        [1] يناير
        [2] فبراير
        [3] مارس
        [4] أبريل
        [5] مايو
        [6] يونيو
        [7] يوليو
        [8] أغسطس
        [9] سبتمبر
        [10] أكتوبر
        [11] نوفمبر
       *[12] ديسمبر
    }

## Times and amounts

minutes = { $minutes } د
size-bytes = { $number } بايت
size-kilobytes = { $number } ك.ب
size-megabytes = { $number } م.ب
time-today = اليوم
time-seconds = { $seconds } ث
time-from-now = بعد { $span }
time-of-work = عمل { $minutes }
time-of-travel = تنقل { $minutes }
time-corrected = مصحح
time-doubtful = مشكوك فيه
time-until = حتى { $day }
schedule-any-time = { $day }، في أي وقت
part-of-whole = { $done } من { $total }
time-from-to = من { $from } إلى { $until }

## Hours

hours-and-minutes = { $hours } س { $minutes }
hours-in-future = لم يحن ذلك الوقت بعد
hours-needs-end = لا بد من وقت انتهاء
hours-overlap = هذه الأوقات تتداخل مع { $other }؛ صحح ذلك أولا
hours-checked-and-right = روجع وهو صحيح
hours-left-running = ترك يعمل
hours-other-attendance = حضور آخر
hours-activity-on-job = { $activity } في { $job }
hours-from-until = من { $from } إلى { $until }
hours-from = من { $from }
hours-probably-left-running = ترك يعمل على الأرجح
hours-doubtful-clock = ربما كانت ساعة الجهاز خاطئة
hours-ran-after-job-completed = استمر بعد إكمال المهمة
hours-overlaps-another-entry = يتداخل مع قيد آخر
hours-attendance = الحضور
hours-travel-to = التنقل إلى { $job }
hours-work-on = العمل في { $job }
hours-doubtful = مشكوك فيه: { $doubt }
hours-timed-as = سجله المؤقت { $length }
hours-not-a-time = { $typed } ليس وقتا: اكتبه هكذا 17:30، أو بعد تاريخ مثل 2027/01/04
hours-now = الآن
hours-running = يعمل
hours-in-its-report = في تقريره
hours-title = الساعات
hours-correct = تصحيح
hours-correct-the-entry = تصحيح القيد
hours-add-attendance = إضافة حضور
hours-add-attendance-help = إضافة حضور لم تسجله
hours-back = رجوع
hours-empty-day = لم يسجل حضور ولا وقت في هذا اليوم.
hours-this-week = هذا الأسبوع
hours-last-week = الأسبوع الماضي
hours-clock-out = انصراف
hours-clock-in = حضور
hours-clock-in-afresh = حضور من جديد
hours-break = استراحة
hours-back-to-work = عودة إلى العمل
hours-clocked-in-since = حاضر منذ { $moment }
hours-break-since = في استراحة منذ { $moment }
hours-clocked-out = منصرف
hours-no-attendance = هذا الخادم لا يسجل الحضور.
hours-say-when-stopped = حدد متى توقفت
hours-entries = القيود
hours-week = الأسبوع
hours-show-week-before = عرض الأسبوع السابق
hours-show-week-after = عرض الأسبوع التالي
hours-jobs = المهام
hours-none-earlier = ليس على هذا الجهاز ساعات أقدم.
hours-forgot-to-clock-out = هل نسيت تسجيل الانصراف؟
hours-no-break = دون استراحة
hours-timer-left-on = هل ترك المؤقت يعمل؟
hours-no-pause = دون توقف
hours-ask-when-stopped =
    { $title }: بدأ { $began } واستمر { $minutes } { $how_long }.
    متى توقفت؟ إن كان ذلك الوقت صحيحا فاكتب "{ $end }".
hours-stopped-at = توقفت في
hours-amend-instead = هذا الوقت مذكور في تقريرك عن { $job }. عدل التقرير فتتبعه ساعاتك.
hours-already-reported = مذكور في تقرير
hours-leave-it = تركه
hours-amend-it = تعديله
hours-correction-intro =
    { $title }، بدأ { $moment }.
    يرى المكتب سببك بجانبه.
hours-add-attendance-title = إضافة حضور
hours-add-attendance-intro = ليوم { $day }، حين لم تسجل حضورك.
hours-still-running = ما زال يعمل
hours-field-from = من
hours-until = إلى
hours-reason = السبب
hours-reason-example = مثلا: نسيت في المستودع
hours-save = حفظ
hours-needs-start = اكتب وقت البدء
hours-not-all-confirmed = لم يؤكد كله
hours-mark-doubtful = مشكوك فيه
hours-attendance-short = الحضور
hours-travel = التنقل
hours-work = العمل
hours-week-total = الأسبوع
hours-unconfirmed = غير مؤكد
hours-waiting = ينتظر
hours-entry-since = { $title } منذ { $since }
hours-was-it-left-running = هل ترك يعمل؟
hours-and-more = و{ $count } غيره

## Email

email-address-empty = عنوان البريد فارغ
email-address-several = اكتب عنوان بريد واحدا في كل مرة
email-address-not-ascii = عنوان البريد يقبل الحروف اللاتينية غير المشكولة والأرقام والرموز فقط
email-address-malformed = هذا ليس عنوان بريد مثل name@example.com
email-state-to-email = للإرسال
email-state-emailed = أرسل
email-state-not-sent = لم يرسل
email-state-unsure = غير متيقن
email-state-waits-for-report = ينتظر قبول التقرير
email-state-no-mail-server = لم يضبط المكتب خادم بريد
email-state-queued = لم يرسله الخادم بعد
email-state-retrying = سيعيد الخادم المحاولة
email-state-taken = استلمه خادم البريد
email-state-failed = تعذر إرساله
email-state-in-doubt = ربما أرسل وربما لا
email-state-stopped = أوقفه المكتب
email-state-unknown = حالة لا يعرفها هذا الإصدار ({ $code })

## Attaching files

file-heic-not-shrunk = لا يمكن تصغير صورة HEIC، فترسل بحجمها الكامل. اضبط الكاميرا على JPEG.
attach-needs-picture = هذا السؤال يقبل صورة فقط
attach-camera = الكاميرا
attach-signature = التوقيع
attach-failed = لم يرفق { $name }: { $why }
file-too-large = حجمه يتجاوز { $size }
media-empty = إنه فارغ
media-over-megapixels = يتجاوز { $most } ميغابكسل
media-no-camera-configured = لم تضبط كاميرا
media-camera-wrote-nothing = أمر الكاميرا لم يكتب في المسار $1
media-cancelled = ألغي
media-camera-timed-out = تأخرت الكاميرا كثيرا
media-camera-failed = أخفق أمر الكاميرا ({ $status }) { $message }
media-nothing-was-drawn = لم يرسم شيء
file-cannot-open = تعذر فتح { $name }

## The disk

disk-full = القرص ممتلئ فلم يحفظ شيء؛ أفرغ بعض المساحة وأعد المحاولة
disk-read-only = القرص للقراءة فقط، فلا يمكن حفظ شيء
disk-failed = تعذرت القراءة من القرص أو الكتابة عليه (قد يكون ممتلئا)، فلم يحفظ شيء
disk-store-unopenable = تعذر فتح قاعدة البيانات؛ تحقق من وجودها ومن حقك في الكتابة عليها
disk-store-damaged = قاعدة البيانات تالفة وقد تركت كما هي، فاحتفظ بها لاستعادتها
disk-store-too-new = كتب قاعدة البيانات إصدار أحدث؛ ثبت ذلك الإصدار لفتحها
disk-store-busy = شغل برنامج آخر قاعدة البيانات طويلا؛ أعد المحاولة
disk-store-thread-stopped = توقفت خدمة قاعدة البيانات
disk-store-not-upgraded = تعذرت ترقية قاعدة البيانات ولم تتغير: { $cause }
disk-store-failed = تعطلت قاعدة البيانات: { $cause }
system-not-found = لا يوجد ملف أو مجلد بهذا الاسم
system-permission-denied = لا صلاحية
system-disk-full = لا مساحة على القرص
system-read-only = نظام الملفات للقراءة فقط

## Locking and signing in

unlock-passphrase = عبارة المرور
unlock-key-file = ملف المفتاح
unlock-recovery-code = رمز الاسترداد
unlock-wrong-secret = خطأ في { $kind }: لم تفتح قاعدة البيانات
unlock-other-kind = قاعدة البيانات هذه لا تفتح بواسطة { $kind }
unlock-keys-damaged = الملف { $path } مفقود أو تالف؛ تركت قاعدة البيانات كما هي
unlock-passphrase-too-short = { $count ->
        [one] لا تقل عبارة المرور عن حرف واحد
        [two] لا تقل عبارة المرور عن حرفين
        [few] لا تقل عبارة المرور عن { $count } أحرف
        [many] لا تقل عبارة المرور عن { $count } حرفا
       *[other] لا تقل عبارة المرور عن { $count } حرف
    }
unlock-recovery-code-digits = { $count ->
        [one] يتكون رمز الاسترداد من رقم واحد
        [two] يتكون رمز الاسترداد من رقمين
        [few] يتكون رمز الاسترداد من { $count } أرقام
        [many] يتكون رمز الاسترداد من { $count } رقما
       *[other] يتكون رمز الاسترداد من { $count } رقم
    }
unlock-last-way-in = لن يبقى ما يفتح قاعدة البيانات؛ ضع عبارة مرور أولا
unlock-terminal-locked = هذا الجهاز مقفل
unlock-sign-in = دخول
unlock-who = من سيدخل؟
unlock-add-a-technician = إضافة فني
unlock-two-passphrases-differ = عبارتا المرور مختلفتان
unlock-forgot-it-more = نسيتها؟ المزيد
unlock-other-ways-in = طرق أخرى للدخول
unlock-nothing-is-lost = لا يضيع أي عمل بأي منها.
unlock-back = رجوع
unlock-someone-else = شخص آخر
unlock-recovery-code-field = رمز الاسترداد
unlock-recovery-code-length = 30 رقما
unlock-forgot-passphrase = نسيت عبارة المرور
unlock-ring-the-office = اتصل بالمكتب واطلب رمز الاسترداد لهذا الجهاز. لا يحتاج إلى شبكة.
unlock-old-passphrase = العبارة القديمة
unlock-new-passphrase = العبارة الجديدة
unlock-again = مرة أخرى
unlock-change-passphrase = تغيير عبارة المرور
unlock-change = تغيير
unlock-locked = مقفل: { $technician }
unlock-passphrase-field = عبارة المرور
unlock-button = فتح
unlock-locked-intro = المزامنة مستمرة. إن نسيت عبارة المرور أو كنت شخصا آخر فسجل الخروج.
unlock-sign-out-hint = تسجيل الخروج
unlock-sign-out-explanation = تبقى المسودات والعمل غير المرسل على هذا الجهاز حيث لا يقرؤها غيرك. يرسل العمل بالمزامنة الخلفية، أو حين تدخل هنا مرة أخرى.
unlock-sign-out-title = تسجيل الخروج؟
unlock-stay = بقاء
unlock-sign-out = تسجيل الخروج

## Things that errors name

what-job-of-yours = مهمة لك
what-entry-of-hours = قيد الساعات
what-outbox-item = عنصر الصادر
what-form = النموذج
what-contact = جهة الاتصال
what-job = المهمة
what-follow-up = المتابعة
what-note = الملاحظة
what-reason-for-the-amendment = سبب التعديل
what-reason = السبب
what-reason-for-declining = سبب الاعتذار
what-file-name = اسم الملف
what-old-address = العنوان القديم
what-address = العنوان
what-name = الاسم
what-phone-number = رقم الهاتف
what-email-address = عنوان البريد
what-title = الموضوع
what-description = الوصف
what-edit = التغيير
what-note-for-the-customer = ملاحظة العميل
what-parts = القطع
what-files = الملفات
what-reason-for-a-flag = سبب التجاوز
what-caption = وصف الصورة
what-signer-name = اسم صاحب التوقيع
what-reason-for-not-signing = سبب عدم التوقيع
what-sender-name = اسم المرسل
what-message = الرسالة
what-part-name = اسم القطعة
what-part-number = رقم القطعة
what-part-unit = وحدة القطعة

## What the terminal refuses

store-background-task-failed = فشلت عملية في الخلفية: { $cause }
store-salvaged = كانت قاعدة البيانات تالفة وقد أصلحت للتو؛ أعد المحاولة
store-no-room-to-salvage = قاعدة البيانات تالفة ولا مساحة على القرص لإصلاحها؛ أفرغ مساحة بقدر حجمها، أو انقل العمل بالأمر `jobsheet bundle` أو `jobsheet export`
store-not-enrolled = هذا الجهاز غير مسجل؛ نفذ الأمر `jobsheet enroll URL CODE`
store-other-owner = هذه البيانات تخص { $technician } على خادم آخر أو باسم آخر
store-no-bundles = لم يمنح الخادم هذا الجهاز مفتاحا للحزم عند تسجيله؛ زامن عبر اتصال آخر، أو انقل نسخة مقروءة بالأمر `jobsheet export`
store-path-exists = { $path } موجود من قبل؛ اختر اسما آخر
store-nothing-to-export = لا مسودة ولا عمل غير مؤكد للتصدير
store-unsupported-work = { $work }: هذا الخادم لا يقبل هذا النوع من العمل بعد
store-follow-up-cannot-have-date = هذا الخادم لا يحدد تاريخا للمتابعة بعد؛ اكتب التاريخ في تفاصيلها
store-visit-gone = لم تعد تلك الزيارة على هذا الجهاز
store-unknown-question-type = في النموذج { $form } سؤال من النوع `{ $kind }`؛ ثبت إصدارا أحدث
store-form-unreadable = تعذرت قراءة النموذج { $form }؛ ثبت إصدارا أحدث أو أبلغ المكتب
store-not-found = غير موجود على هذا الجهاز: { $what } { $name }
store-ambiguous-number = أكثر من مهمة تحمل الرقم { $number }؛ حددها بمرجعها
store-too-many-screens = { $count ->
        [one] على هذه البيانات شاشة مفتوحة؛ أغلق واحدة
        [two] على هذه البيانات شاشتان مفتوحتان؛ أغلق واحدة
        [few] على هذه البيانات { $count } شاشات مفتوحة؛ أغلق واحدة
        [many] على هذه البيانات { $count } شاشة مفتوحة؛ أغلق واحدة
       *[other] على هذه البيانات { $count } شاشة مفتوحة؛ أغلق واحدة
    }
store-job-completed = هذه المهمة مكتملة؛ عدل تقريرها أو أعد فتحها لزيارة جديدة
store-job-status = هذه المهمة { $status }
store-nothing-to-reopen = لم يؤكد الخادم اكتمال هذه المهمة، فلا شيء يعاد فتحه
store-not-yours-to-remove = لا تحذف { $what } من هنا إلا إن كنت أنشأتها؛ اسأل المكتب
store-contact-in-use = جهة الاتصال هذه مرتبطة بمهمة غير ملغاة
store-change-unread = غير المكتب هذه المهمة؛ اقرأ التغيير أولا
store-job-has-draft = لهذه المهمة مسودة تقرير؛ قدمها أو احذفها أولا
store-nothing-to-amend = ليس على هذا الجهاز تقرير لك عن هذه المهمة، فلا شيء يعدل
store-amendment-unchanged = التعديل مطابق للتقرير تماما
store-clocked-in-already = حضورك مسجل من قبل
store-not-clocked-in = لم تسجل حضورك
store-on-break-already = أنت في استراحة الآن
store-time-reported = هذا الوقت مذكور في تقريرك عن { $job }؛ عدل التقرير لتصحيحه
store-report-already-submitted = سبق تقديم هذا التقرير
store-draft-changed = تغير هذا التقرير للتو على شاشة أخرى؛ راجعه وأعد المحاولة
store-item-unreadable = تعذرت قراءة هذا العنصر؛ أدخله من جديد واسحب هذا
store-item-being-sent = العنصر المراد تصحيحه يرسل الآن؛ أعد المحاولة بعد لحظة
store-correction-open = لهذا التقرير تصحيح مفتوح في مسودة؛ أكمله أو احذفه أولا
store-no-report-to-copy = ليس على هذا الجهاز تقرير عن تلك المهمة لترسل نسخة منه
store-copy-pending = هناك نسخة في طريقها إلى { $address }
store-item-settled = حالة هذا العنصر: { $phase }، فلا شيء يعاد أو يصحح أو يسحب
store-item-refused = رفض هذا العنصر فلا تفيد إعادة المحاولة؛ أرسله من جديد أو صححه
store-correction-of-other-kind = يجب أن يكون التصحيح من نوع العنصر الذي يحل محله
store-needs-sign-off = يتطلب هذا النموذج توقيع العميل أو سبب غيابه
store-wrong-unit = يجب أن تكون كمية { $part } بوحدة { $unit }
store-no-outcome = لم تختر نتيجة الزيارة
store-item-too-large = هذا أكبر من حد العنصر الواحد، وهو { $most } ميبيبايت
store-file-incomplete = لم ينسخ الملف { $name } كاملا؛ أرفقه من جديد
store-file-damaged = النسخة المحفوظة من ملف مرفق تالفة
store-cannot-shrink = تعذر تصغير { $name }: { $cause }
store-import-cancelled = ألغي النسخ

## The states of outbox items

item-event-not-confirmed = لم يؤكد: { $error }
item-event-saved = حفظ على هذا الجهاز
item-event-confirmed = أكده الخادم
item-event-conflict = تعارض: { $reason }
item-event-rejected = مرفوض: { $reason }
item-event-accepted = قبله المكتب
item-event-dismissed = استبعده المكتب
item-event-returned = أعاده المكتب
item-event-left-to-office = ترك للمكتب
item-event-replaced = حل محله تصحيح
item-event-withdrawn = مسحوب
item-event-dropped = لم يعد جزءا من تقريره
item-event-recalled = ربما فقده الخادم؛ يرسل من جديد
item-waiting-notice = حفظ على هذا الجهاز · ينتظر المزامنة
item-in-a-draft = في مسودة
item-waiting = ينتظر
item-uploading = قيد الرفع
item-sending = يرسل الآن
item-held-up = معطل
item-parked = مركون
item-unreadable = غير مقروء
item-conflict = تعارض
item-in-review = للمراجعة
item-rejected = مرفوض
item-returned = معاد
item-replaced = مستبدل
item-withdrawn = مسحوب
item-dismissed = مستبعد
item-confirmed = مؤكد
item-interrupted-while-sending = انقطع أثناء الإرسال
item-server-lacks-something = ينقص الخادم شيء يحتاج إليه
item-server-fails = يخفق الخادم في هذا العنصر
item-too-large = أكبر مما يقبله الخادم
item-over-quota = لا مساحة في الخادم لملفات هذا الجهاز
item-copy-damaged = نسخة هذا الجهاز تالفة؛ أرفق الملف من جديد
item-lost-to-damage = فقد بسبب تلف في هذا الجهاز؛ أدخله من جديد
item-unsupported = لا يقبل الخادم هذا النوع من العمل بعد
item-answer-too-new = رد الخادم يحتاج إلى إصدار أحدث
item-answer-unreadable = تعذرت قراءة رد الخادم
item-office-asks-amendment = يطلب المكتب تعديلا
item-ruling-unknown = قرار لا يعرفه هذا الإصدار ({ $code })
item-office-sent-back = أعاده المكتب
item-office-dismissed = استبعده المكتب
item-waits-for = ينتظر: { $work }
item-waits-for-other = ينتظر: { $work } ({ $subject })
lost-draft-report = مسودة تقرير
lost-any-running-timer = أي مؤقت كان يعمل
lost-any-half-typed-note = أي ملاحظة لم تكتمل
lost-unknown-work = عمل غير معروف
progress-confirmed = مؤكد
progress-not-accepted = لم يقبل
progress-waiting = ينتظر
progress-in-review = للمراجعة
progress-draft = مسودة
progress-needs-you = يحتاجك

## Enrolling and reopening

server-not-an-address = { $address } ليس عنوان خادم؛ العنوان مثل https://jobs.example.com
server-needs-https = الاتصال غير المشفر مسموح مع هذا الجهاز فقط؛ استخدم عنوانا يبدأ بـ https
server-code-incomplete = { $count ->
        [one] الرمز ناقص: يجب أن يلي نقطته رقم بالنظام الست عشري
        [two] الرمز ناقص: يجب أن يلي نقطته رقمان بالنظام الست عشري
        [few] الرمز ناقص: يجب أن يلي نقطته { $count } أرقام بالنظام الست عشري
        [many] الرمز ناقص: يجب أن يلي نقطته { $count } رقما بالنظام الست عشري
       *[other] الرمز ناقص: يجب أن يلي نقطته { $count } رقم بالنظام الست عشري
    }
server-no-certificate = ليس في ملف جهة الإصدار شهادة بصيغة PEM
server-unreachable = تعذر الوصول إلى الخادم: { $cause }
server-refused = رفض الخادم: { $reason }
server-reopen-offline = لا يعاد فتح مهمة دون اتصال، فربما أصدر المكتب فاتورتها: { $cause }
server-reopen-in-doubt = لا يعاد فتح مهمة دون اتصال ({ $cause })؛ ستبين المزامنة التالية هل وصل الطلب
server-reopen-refused = يرفض الخادم إعادة فتحها: { $reason }

## Labels that are added to forms

form-asset-name = الاسم أو الرمز
form-asset = الأصل
form-plain-files = الصور والملفات
form-plain-title = التقرير

## What is wrong with an answer

answer-bounds = من { $start } إلى { $end } بخطوة { $step }
answer-not-a-number = { $typed } ليس عددا
answer-ambiguous-number = { $typed } قد يعني { $whole } أو { $fraction }: اكتب أحدهما
answer-too-many-digits = في { $typed } أرقام أكثر مما يمكن حفظه بدقة (15)
answer-not-whole-number = { $typed } ليس عددا صحيحا
answer-required = الإجابة مطلوبة
answer-flawed-rule = لا يستطيع البرنامج تطبيق قاعدة النموذج: { $flaw }
answer-not-a-position = { $typed } ليس إحداثيات: اكتب خط العرض ثم خط الطول، مثل 24.7136 ثم 46.6753
answer-not-a-choice = { $given } ليس من الخيارات ({ $offered })
answer-not-offered = { $choice } غير متاح مع الإجابات الأخرى الحالية
answer-ranked-twice = { $choice } مرتب مرتين
answer-no-such-question = ليس في النموذج سؤال كهذا
answer-takes = يقبل { $kind }
answer-too-long = { $count ->
        [one] أطول من حرف واحد
        [two] أطول من حرفين
        [few] أطول من { $count } أحرف
        [many] أطول من { $count } حرفا
       *[other] أطول من { $count } حرف
    }
answer-too-many-rows = فيه صفوف أكثر مما يتسع له التقرير
answer-rules-too-slow = حساب قواعد النموذج يطول كثيرا مع هذا العدد من الصفوف
answer-kind-nothing = تركه دون إجابة
answer-kind-rows = قائمة صفوف
answer-kind-value = قيمة واحدة
answer-kind-acknowledgement = الموافقة أو تركه دون إجابة
answer-kind-text = نصا خاليا من المحرف الصفري
answer-kind-files = ملفات مرفقة
answer-kind-choice = أحد الخيارات
answer-must-be = يجب أن تكون القيمة { $range }
answer-breaks-the-rule = تخالف القاعدة { $rule }
answer-not-all-ranked = رتبها كلها: لا ترتيب للخيار { $choice }

## The link to the server

link-no-network = لا شبكة
link-server-name-not-found = اسم الخادم غير معروف
link-connection-refused = رفض الاتصال
link-timed-out = لم يصل رد في الوقت
link-connection-dropped = انقطع الاتصال
link-intercepted = صفحة دخول أو وكيل يعترض الاتصال
link-garbled = وصلت البيانات مشوهة
link-server-certificate-not-trusted = شهادة الخادم غير موثوقة
link-terminal-clock-wrong = ساعة هذا الجهاز خاطئة
link-server-down = الخادم متوقف
link-server-busy = الخادم مشغول
link-server-disk-full = قرص الخادم ممتلئ
link-server-failing = في الخادم عطل
link-other-server = على هذا العنوان خادم آخر
link-sign-in-expired = انتهت صلاحية الدخول
link-awaiting-office = بانتظار سماح المكتب
link-access-revoked = ألغي حق الوصول
link-jobsheet-too-old = هذا الإصدار قديم جدا
link-unknown-refusal = يرفض الخادم لسبب غير معروف
link-advice-no-signal = تابع عملك. سيرسل عند عودة الإشارة.
link-advice-other-network = قد لا تصل هذه الشبكة إلى الإنترنت. جرب غيرها.
link-advice-sign-in-to-network = سجل الدخول إلى هذه الشبكة أو استخدم غيرها.
link-advice-server-down = تابع عملك. سيرسل عند عودة الخادم.
link-advice-tell-office = تابع عملك وأبلغ المكتب. العمل غير المرسل محفوظ.
link-advice-restored = استعيد الخادم من نسخة. اطلب من المكتب السماح لهذا الجهاز. عملك محفوظ.
link-advice-untrusted = جرب شبكة أخرى. إن استمر ذلك فأبلغ المكتب.
link-advice-set-clock = اضبط التاريخ والوقت ليمكن التحقق من الشهادة.
link-advice-ask-address = اطلب من المكتب عنوان الخادم.
link-advice-enrol-again = اطلب من المكتب رمزا جديدا وأعد التسجيل. العمل غير المرسل محفوظ.
link-advice-unknown = أبلغ المكتب؛ قد يفيد إصدار أحدث. العمل غير المرسل محفوظ.
link-advice-upgrade = ثبت إصدارا أحدث. العمل غير المرسل محفوظ.
link-records-unread = { $count ->
        [one] تعذرت قراءة سجل واحد من الخادم. أبلغ المكتب.
        [two] تعذرت قراءة سجلين من الخادم. أبلغ المكتب.
        [few] تعذرت قراءة { $count } سجلات من الخادم. أبلغ المكتب.
        [many] تعذرت قراءة { $count } سجلا من الخادم. أبلغ المكتب.
       *[other] تعذرت قراءة { $count } سجل من الخادم. أبلغ المكتب.
    }

## Alerts

alert-count-cancelled = { $count ->
        [one] مهمة ملغاة
        [two] مهمتان ملغاتان
        [few] { $count } مهام ملغاة
        [many] { $count } مهمة ملغاة
       *[other] { $count } مهمة ملغاة
    }
alert-count-closed = { $count ->
        [one] مهمة مغلقة
        [two] مهمتان مغلقتان
        [few] { $count } مهام مغلقة
        [many] { $count } مهمة مغلقة
       *[other] { $count } مهمة مغلقة
    }
alert-count-reassigned = { $count ->
        [one] مهمة محولة
        [two] مهمتان محولتان
        [few] { $count } مهام محولة
        [many] { $count } مهمة محولة
       *[other] { $count } مهمة محولة
    }
alert-count-changed = { $count ->
        [one] مهمة تغيرت
        [two] مهمتان تغيرتا
        [few] { $count } مهام تغيرت
        [many] { $count } مهمة تغيرت
       *[other] { $count } مهمة تغيرت
    }
alert-count-moved = { $count ->
        [one] موعد تغير
        [two] موعدان تغيرا
        [few] { $count } مواعيد تغيرت
        [many] { $count } موعدا تغير
       *[other] { $count } موعد تغير
    }
alert-count-message = { $count ->
        [one] رسالة
        [two] رسالتان
        [few] { $count } رسائل
        [many] { $count } رسالة
       *[other] { $count } رسالة
    }
alert-count-ruling = { $count ->
        [one] قرار
        [two] قراران
        [few] { $count } قرارات
        [many] { $count } قرارا
       *[other] { $count } قرار
    }
alert-count-new = { $count ->
        [one] مهمة جديدة
        [two] مهمتان جديدتان
        [few] { $count } مهام جديدة
        [many] { $count } مهمة جديدة
       *[other] { $count } مهمة جديدة
    }
alert-new-job = مهمة جديدة
alert-job-moved = تغير موعد المهمة
alert-job-changed = تغيرت المهمة
alert-job-cancelled = ألغيت المهمة
alert-job-closed = أغلق المكتب المهمة
alert-job-reassigned = حولت المهمة إلى غيرك
alert-message-from = رسالة من { $from }
alert-report-returned = أعاد المكتب التقرير لتعديله
alert-accepted = قبل المكتب: { $work }
alert-dismissed = استبعد المكتب: { $work }
alert-returned = أعاد المكتب: { $work }
alert-timer-stopped = أوقف مؤقتك. الوقت المسجل حتى الآن محفوظ.
alert-not-known = (غير معروف)
alert-more = +{ $more } أخرى
alerts-got-it = علم
alerts-open-the-conversation = فتح المحادثة
alerts-open-the-item = فتح العنصر
alerts-open-the-job = فتح المهمة
alerts-accept = قبول
alerts-decline = اعتذار
alerts-next = التالي
alerts-clear-all-new = مسح تنبيهات الجديد
alerts-from-the-office = من المكتب
alerts-accepting = قبول { $number }: ردك في الصادر.
alerts-nothing-is-unseen = لا جديد لم يقرأ.
alerts-urgent = عاجل
alerts-emergency = طارئ
alerts-no-longer-yours = لم تعد من مهامك. أي تقرير عنها يذهب إلى المراجعة.
alerts-report-will-stand = بعد اطلاعك على هذا، يعتمد تقريرك على المهمة كما هي الآن.
alerts-draft-moves = تنتقل المسودة إلى النموذج الجديد. ما لا مكان له من الإجابات يوضع في الملاحظات.
alerts-draft-keeps-answers = تحتفظ المسودة بإجاباتها. تحقق من أنها ما زالت صحيحة.

## Invalid work

invalid-empty = حقل { $what } فارغ
invalid-too-long = { $count ->
        [one] حقل { $what } أطول من حرف واحد
        [two] حقل { $what } أطول من حرفين
        [few] حقل { $what } أطول من { $count } أحرف
        [many] حقل { $what } أطول من { $count } حرفا
       *[other] حقل { $what } أطول من { $count } حرف
    }
invalid-holds-nul-character = في حقل { $what } محرف صفري
invalid-too-many = أقصى عدد من { $what } في التقرير هو { $most }
invalid-file-size = يجب أن يكون حجم الملف بين بايت واحد و{ $most } جيبيبايت
invalid-part-quantity = يجب أن تكون كمية القطعة أكبر من صفر
invalid-signature = التوقيع ليس بين ملفات التقرير
invalid-original = الصورة الأصلية ليست التي تصفها نسخة العرض
invalid-caption = يجب أن يكون الوصف سطرا واحدا عن أحد ملفات التقرير
invalid-amendment-version = يجب أن يكون رقم نسخة التعديل من 2 إلى { $report_versions }
invalid-job-version = نسخة المهمة 16 رقما بالنظام الست عشري
invalid-ends-before-begins = النهاية قبل البداية
invalid-longer-than-24-hours = المدة أطول من 24 ساعة

## Contacts

contact-name = الاسم
contact-phone = الهاتف
contact-email = البريد
contact-address = العنوان
contact-open-job = فتح المهمة
contact-edit = تحرير
contact-back = رجوع
contact-changes = التغييرات
contact-jobs = المهام
contact-no-jobs = ليس على هذا الجهاز مهمة لجهة الاتصال هذه.
contacts-follow-up-job = مهمة متابعة
contacts-delete-hint = حذف
contacts-delete-this-contact = حذف جهة الاتصال هذه؟
contacts-keep-it = إبقاء
contacts-delete = حذف
contacts-title = جهات الاتصال
contacts-new = جديدة
contacts-choose = اختيار
contacts-edit = تحرير
contacts-jobs = المهام
contacts-list-jobs = عرض مهام جهة الاتصال
contacts-clear-search = مسح البحث
contacts-search = بحث
contacts-search-prompt = الاسم أو الهاتف أو البريد أو العنوان
contacts-by-name = حسب الاسم
contacts-no-contact-matches = لا جهة اتصال مطابقة. اضغط Esc لمسح البحث.
contacts-no-contacts-yet = لا جهات اتصال بعد. تصل مع مهامك؛ اضغط n لإضافة واحدة.

## Fields that change

change-instructions = التعليمات
change-site = الموقع
change-asset = الأصل
change-form = النموذج
change-appointment = الموعد
change-duration = المدة
change-priority = الأولوية
change-title = الموضوع
change-contact = المسؤول
change-phone = الهاتف
change-email = البريد
change-address = العنوان
change-clock-in = الحضور
change-clock-out = الانصراف
change-nothing = لا شيء
change-from-to = { $label } من { $old } إلى { $new }
change-empty = (لا شيء)

## Downloads

download-on-this-device = على هذا الجهاز
download-coming = قادم
download-coming-percent = قادم، { $percent }%
download-on-request = عند الطلب
download-over-the-quota = يتجاوز الحصة
download-disk-full = لا مساحة على القرص
download-not-on-server = ليس على الخادم
download-server-fails = يخفق الخادم فيه
download-arrived-damaged = وصل تالفا
download-no-longer-available = لم يعد متاحا

## Work, in brief

work-this-job = هذه المهمة
work-full-size = { $name } بالحجم الكامل
work-this-asset = هذا الأصل
work-this-site = هذا الموقع
work-version = النسخة { $version }، { $outcome }
work-accepting-the-job = قبول المهمة
work-accepted = مقبولة
work-declining-the-job = الاعتذار عن المهمة
work-declined = اعتذار، { $reason }
work-field-set-to = { $field } إلى { $value }
work-corrected-attendance = تصحيح الحضور
work-clock-in = حضور
work-break = استراحة
work-clock-out = انصراف
work-travel = تنقل
work-start-of-work = بدء العمل
work-pause = توقف
work-doubtful-clock = { $activity } (الساعة مشكوك فيها)
activity-travel = تنقل
activity-work = عمل
activity-pause = توقف

## Fields

field-from = من
field-until = إلى
field-reason = السبب
field-note = الملاحظة
field-was = كان
field-now = الآن
field-details = التفاصيل
field-form = النموذج
field-date = التاريخ
field-email-to = إلى بريد
placeholder-end = مثلا 17:30
placeholder-start = مثلا 08:00
field-asset = الأصل
field-assets = الأصول
placeholder-quantity = مثلا 2 أو 0.5
placeholder-optional = اختياري

## A job

job-scheduled = مجدولة
job-travelling = في الطريق
job-in-progress = قيد العمل
job-paused = متوقفة
job-needs-return = تحتاج عودة
job-no-access = تعذر الدخول
job-completed = مكتملة
job-closed = مغلقة
job-cancelled = ملغاة
job-unknown = غير معروفة ({ $code })
job-amend = تعديل
job-note = ملاحظة
job-messages = الرسائل
job-history = السجل
job-documents = المستندات
job-follow-up = متابعة
job-email-copy = إرسال نسخة
job-reopen = إعادة فتح
job-cancel-job = إلغاء المهمة
job-asking-the-server = نسأل الخادم…
job-amend-the-report = تعديل التقرير
job-back-to-list = العودة إلى القائمة
job-see-why = معرفة السبب
job-continue-report = إكمال التقرير
job-travel = تنقل
job-start-work = بدء العمل
job-pause = توقف
job-resume-work = استئناف العمل
job-cancel-follow-up = إلغاء هذه المتابعة؟
job-keep-it = إبقاء
job-cancel-the-job = إلغاء المهمة
job-you-lead = أنت القائد
job-lead = { $lead } (القائد)
job-on-the-way = في الطريق
job-at-work = يعمل
job-completed-by = أكمل { $technician } هذه المهمة ({ $when }).
job-completed-by-crew = أكمل أحد أفراد الفريق هذه المهمة.
job-timer-still-running = ما زال مؤقتك يعمل.
job-time-needs-no-report = وقتك لا يحتاج إلى تقرير.
job-can-still-report = ما زال بوسعك كتابة تقرير عن دورك.
job-lead-writes-report = يكتب { $lead } التقرير. سجل أنت وقتك وملاحظاتك.
job-timer-ran-on = أكمل { $technician } هذه المهمة ({ $at }) وظل مؤقتك يعمل.
job-ask-when-stopped = متى توقفت؟
job-not-yet = ليس بعد
job-with-the-job = مع نهاية المهمة
job-just-now = الآن
job-no-longer-yours = لم تعد لك
job-status = الحالة
job-not-yet-confirmed = لم تؤكد بعد
job-timer-left-on = هل ترك يعمل؟
job-time = الوقت
job-takes = تستغرق { $minutes }
job-when = الموعد
job-with = مع
job-priority = الأولوية
job-site = الموقع
job-contact = المسؤول
job-documents-missing = ليس هنا: { $missing }
job-more-documents = و{ $count } غيرها
job-all-documents = اضغط b لعرضها كلها
job-more-messages = قبلها { $earlier } · اضغط m لعرضها كلها
job-outbox = الصادر
job-no-number-yet = جديدة
job-report-goes-to-review = سحب المكتب هذه المهمة. سيذهب هذا التقرير إلى مراجعته.
job-change-unread = غير المكتب هذه المهمة. اقرأ التغيير قبل التقديم.
job-change-harmless = غير المكتب هذه المهمة. ذلك لا يمنع هذا التقرير.
job-asset = الأصل
job-to-do = المطلوب
job-accepted = قبلت هذه المهمة · مؤكد
job-accepting = قبول · لم يصل إلى المكتب بعد
job-declined = اعتذرت: { $reason }. تبقى لك حتى يحولها المكتب.
job-declining = اعتذار: { $reason } · لم يصل إلى المكتب بعد
job-accept = قبول
job-decline-hint = اعتذار
job-read-the-change = قراءة التغيير
job-reason = السبب
job-decline-title = الاعتذار عن { $number }
job-decline = اعتذار
job-decline-intro = يقرأ المكتب سببك. تبقى المهمة لك حتى يحولها.
job-amendment-asked = يطلب المكتب أن تعدل تقريرك: { $note }
job-taken-back = سحب المكتب هذه المهمة. أي تقرير عنها يذهب إلى مراجعته.
job-has-draft = مسودة على هذا الجهاز · لم تقدم
job-not-accepted-yet = لم يقبل بعد · المكتب يراجعه
job-not-accepted-kept = لم يقبل · محفوظ على هذا الجهاز
job-new-visit = زيارة جديدة · تقريرك السابق مؤكد
job-report-accepted-by-office = التقرير مؤكد: قبل المكتب عملك
job-amendment-confirmed = أكد الخادم التعديل
job-report-confirmed = أكد الخادم التقرير
job-updates-confirmed = أكد الخادم التحديثات
job-documents-heading = المستندات
job-no-messages = لا شيء بعد. اضغط n للكتابة إلى المكتب.
job-work-so-far = العمل حتى الآن
job-earlier-visits = الزيارات السابقة
job-no-visits = لا زيارات معروفة.
job-today = اليوم
job-no-jobs-due = لا مهام لهذا اليوم.
job-from-this-device = من هذا الجهاز
job-heading = المهمة
job-instructions = التعليمات
job-no-instructions = لا تعليمات.
job-messages-heading = الرسائل
job-since-amended = (عدل بعد ذلك)
job-rest-in-list = الباقي في قائمة المهام.
job-more-visits = و{ $count } غيرها · اضغط h لفتحها كلها
job-row-accepted = مقبولة
job-row-declined = اعتذار
job-row-with = مع { $crew }
job-row-priority = الأولوية { $priority }

## Kinds of work

kind-add-note = ملاحظة
kind-amend-report = تعديل
kind-answer-job = رد
kind-attach-file = ملف
kind-attach-original = صورة أصلية
kind-cancel-job = إلغاء
kind-correct-site = تصحيح الموقع
kind-correct-time = تصحيح الوقت
kind-create-contact = جهة اتصال جديدة
kind-create-job = متابعة
kind-delete-contact = حذف جهة اتصال
kind-edit-contact = تحرير جهة اتصال
kind-record-attendance = الحضور
kind-reopen-job = إعادة فتح
kind-request-job = متابعة للمكتب
kind-request-part = طلب قطعة
kind-send-copy = نسخة العميل
kind-submit-report = تقرير
kind-track-time = وقت

## Van stock

stock-quantity-limits = أقصى عدد للخانات العشرية في الكمية { $decimals }، وأكبر كمية { $largest }
stock-supplied = صرفت
stock-declined = رفضت
stock-with-the-office = عند المكتب
stock-amount-in-van = { $amount } في السيارة
stock-amount-waiting = { $amount } تنتظر
stock-no-part-matches = لا قطعة مطابقة. اضغط Esc لمسح البحث.
stock-empty = لم يرسل الخادم مخزونا لسيارتك. ما زال بوسعك إضافة أي قطعة إلى تقرير.
stock-in-unit = بوحدة { $unit }
stock-quantity = الكمية
stock-note = ملاحظة
stock-note-example = اختياري: لأي مهمة، ومتى تلزم
stock-say-how-much = حدد الكمية التي تحتاجها
stock-request-title = طلب قطعة من المكتب
stock-ask = طلب
stock-title = مخزون السيارة
stock-choose = اختيار
stock-ask-for-more = طلب المزيد
stock-ask-for-more-help = طلب هذه القطعة من المكتب
stock-open = فتح
stock-ask-for-a-part = طلب قطعة
stock-ask-for-a-part-help = طلب أي قطعة من المكتب
stock-search = بحث
stock-name-or-number = الاسم أو الرقم
stock-in-the-van = في السيارة
stock-waiting-meaning = ينتظر: ما ستخصمه التقارير غير المؤكدة
stock-confirmed = مؤكد
stock-waiting = ينتظر
stock-would-leave = سيبقى
stock-asked-for = المطلوب
stock-office-note = المكتب: { $note }

## Why the server refuses

refusal-job-cancelled = ألغى المكتب هذه المهمة
refusal-job-closed = هذه المهمة مغلقة من قبل
refusal-job-reassigned = أسندت هذه المهمة إلى غيرك
refusal-work-changed = تغير الموقع أو الأصل أو النموذج أو التعليمات
refusal-unknown-record = لم يعد الخادم يعرف هذا السجل
refusal-unknown-form = لا يعرف الخادم هذا النموذج
refusal-other-version = سبق قبول نسخة أخرى
refusal-field-changed = غير شخص آخر الحقل نفسه
refusal-in-use = غيره المكتب أو استخدمه بعد ذلك
refusal-forbidden = ليست لديك صلاحية لذلك
refusal-invalid = وجده الخادم غير صالح
refusal-wrong-file-type = الملف ليس من النوع المعلن
refusal-id-reused = سبق استخدام معرفه لشيء آخر
refusal-replaced = حل محله تصحيح
refusal-office-rule = تمنعه قاعدة لدى المكتب
refusal-unknown = سبب لا يعرفه هذا الإصدار ({ $code })

## A report

report-changed-since-signing = { $name } (تغير التقرير بعد ذلك)
report-a-file = ملف
report-place = رقم { $place }
report-outcome = النتيجة
report-notes = الملاحظات
report-notes-for-customer = ملاحظات للعميل
report-travel = التنقل
report-work = العمل
report-signed-by = وقعه
report-not-signed = بلا توقيع
report-signature = التوقيع
report-flagged = تجاوز: { $reason }
report-assets-notice = اكتب فوق الاسم لتصحيحه. السطر الذي يلي آخر أصل يضيف أصلا.
report-throw-draft-away = حذف هذه المسودة؟
report-discard-warning = لا يمكن استرجاع إجاباتها وملاحظاتها وملفاتها.
report-throw-it-away = حذفها
report-choose-outcome-first = اختر النتيجة أولا، فالعميل يوقع عليها
report-note = ملاحظة
report-close = إغلاق
report-added-further-down = أضيف في الأسفل: { $label }
report-remove-from-report = حذفه من التقرير؟
report-keep-it = إبقاء
report-remove = حذف
report-the-sign-off = توقيع العميل
report-wait-for-copy = انتظر حتى يكتمل نسخ الملف
report-with-its-answers = { $label }، مع إجاباته
report-prompt-customer-notes = ما قمت به، ليقرأه العميل.
report-prompt-no-access = لماذا تعذر الدخول؟ لا يرى العميل هذا أبدا.
report-prompt-notes = ما وجدته. لا يرى العميل هذا أبدا.
report-prompt-integer = عدد صحيح
report-prompt-number = عدد
report-prompt-year = السنة، أو مسافة لهذه السنة
report-prompt-month = سنة/شهر، أو مسافة لهذا الشهر
report-prompt-date = سنة/شهر/يوم، أو مسافة لليوم
report-prompt-time = ساعة:دقيقة، أو مسافة للوقت الحالي
report-prompt-date-time = سنة/شهر/يوم ساعة:دقيقة، أو مسافة للوقت الحالي
report-prompt-barcode = امسحه أو اكتبه
report-prompt-position = مسافة لقراءة GPS، أو اكتب العرض والطول
report-copying = نسخ { $name }: { $percent }%
report-review-and-submit = مراجعة وتقديم
report-add = إضافة
report-add-another = إضافة آخر
report-space-adds-one = المسافة تضيف صفا
report-rows = { $count ->
        [one] صف واحد
        [two] صفان
        [few] { $count } صفوف
        [many] { $count } صفا
       *[other] { $count } صف
    }
report-choose-outcome = اختر كيف انتهت الزيارة
report-notes-office-only = ملاحظات للمكتب فقط
report-email-a-copy = نسخة بالبريد
report-space-asks-where = المسافة تسأل عن عنوان الإرسال
report-parts-used = القطع المستخدمة
report-space-adds-part = المسافة تضيف قطعة، وكذلك المسح
report-time = الوقت
report-space-corrects-it = المسافة لتصحيحه
report-customer-sign-off = توقيع العميل
report-sign-off-required = يتطلبه هذا النموذج
report-space-shows-customer = المسافة تعرض على العميل ملخصا ليوقعه
report-hidden = (مخفي)
report-space-opens-pad = المسافة تفتح لوحة التوقيع
report-space-attaches-another = المسافة ترفق ملفا آخر
report-space-attaches-file = المسافة ترفق ملفا
report-no-choices = لا خيارات متاحة
report-how-to-rank = اضغط الأرقام بالترتيب، الأعلى أولا
report-space-opens-list = المسافة تفتح القائمة
report-asking-the-gps = نقرأ GPS…
report-row-flagged = تجاوز: { $reason }
report-enter-again-to-flag = { $problem }. اضغط Enter ثانية لإرساله مع سبب.
report-amendment = تعديل
report-correction = تصحيح
report-title = التقرير
report-ctrl-r-reviews = اضغط Ctrl-R من أي سطر لمراجعة التقرير.
report-questions-skipped = تخطيت الأسئلة
report-required-left = مطلوب متبق: { $missing }
report-to-correct = للتصحيح: { $wrong }
report-ready-to-review = جاهز للمراجعة
report-not-saved = لم يحفظ
report-autosaves = حفظ تلقائي
report-draft-saved = حفظت المسودة
report-draft-saving = جار الحفظ
report-back = رجوع
report-move = تحرك
report-review = مراجعة
report-leave = مغادرة
report-language = اللغة
report-previous-row = الانتقال إلى السطر السابق
report-next-question = الانتقال إلى السؤال التالي
report-open = فتح
report-give-a-reason = ذكر سبب
report-flag-help = إرساله كما هو مع سبب
report-next = التالي
report-accept-answer = اعتماد الإجابة والمتابعة
report-gps = الإحداثيات
report-answer = إجابة
report-choose = اختيار
report-open-the-list = فتح القائمة
report-remove-hint = حذف
report-view = عرض
report-caption = وصف
report-cancel = إلغاء
report-add-a-part = إضافة قطعة
report-more = زيادة
report-fewer = إنقاص
report-quantity = الكمية
report-correct = تصحيح
report-sign-again = توقيع جديد
report-show-the-customer = عرض على العميل
report-give-an-address = كتابة عنوان
report-change = تغيير
report-read = قراءة
report-add-hint = إضافة
report-sign = توقيع
report-camera = كاميرا
report-attach = إرفاق
report-position-taken = أخذت الإحداثيات بدقة { $metres } م.
report-position-of-unknown-accuracy = أخذت الإحداثيات. دقتها غير معروفة.
report-reason = السبب
report-flag-example = مثلا: العداد غير مقروء
report-flag-title = الإرسال مع سبب
report-flag-intro = يرى المكتب سببك بجانب الإجابة.
report-time-example = دقائق، أو ساعات مثل 1:30
report-time-title = الوقت في هذه المهمة
report-time-intro = بالدقائق. ما تكتبه يحل محل المؤقت؛ أفرغ الحقلين للعودة إليه.
report-not-a-time = "{ $text }" ليس مدة: اكتب دقائق كاملة، أو ساعات مثل 1:30
report-quantity-field = الكمية
report-how-many = كم العدد؟
report-how-much-in = كم الكمية بوحدة { $unit }؟
report-quantity-not-positive = يجب أن تكون الكمية أكبر من صفر
report-quantity-intro =
    الآن: { $part }
    اضغط Enter وحده لإبقاء ذلك.
report-caption-example = مثلا: لوحة البيانات، الجانب الأيسر
report-caption-field = الوصف
report-save = حفظ
report-caption-too-long = أقصى عدد لحروف الوصف هو { $most }
report-caption-intro = يراه المكتب والعميل تحت الصورة.
report-finish = الختام
report-ok = موافق

## The config file

config-ignored = أهمل ملف الإعدادات { $path }: { $error }
config-line-ignored = أهمل السطر { $line } من { $path }
config-lines-ignored = أهمل السطر { $line } من { $path }، وأسطر أخرى عددها { $more }

## The demo

demo-link-down = الاتصال مقطوع. تابع: كل شيء يحفظ على هذا الجهاز.
demo-link-back = عاد الاتصال.
demo-emergency-sent = أرسل المكتب مهمة طارئة.
demo-link-fast-again = عاد الاتصال سريعا.
demo-link-slow = الاتصال بطيء: 400 كيلوبت في الثانية.
demo-next-reply-lost = سيضيع الرد التالي. يعاد إرسال العمل، ويحسب مرة واحدة.
demo-choose-a-job = اختر أولا مهمة يعرفها المكتب
demo-office-cancelled = ألغى المكتب { $number }. أي تقرير عنها سيكون تعارضا.
demo-nothing-to-review = ليس لدى المكتب ما يراجعه
demo-office-accepted = قبل المكتب العمل الذي كان يراجعه.
demo-office-sign-in = { $address }  الاسم { $user }، كلمة المرور { $password }

## The banner of alerts

banner-unseen = لم يقرأ: { $count }
banner-read = { $key } قراءة
banner-emergency = طارئ
banner-urgent = عاجل

## Hints and buttons on several screens

footer-help = مساعدة
hint-van = المخزون
model-quit = خروج
hint-forget-scan = تجاهل المسح
dialog-quit = خروج
button-export = تصدير
hint-open = فتح
hint-attach = إرفاق
button-report-new-visit = تقرير زيارة جديدة
button-report = التقرير
hint-resolve = معالجة
hint-details = التفاصيل
hint-hide = إخفاء
hint-show = إظهار
hint-rank = ترتيب
hint-mark = تحديد
hint-give-next-place = إعطاء الترتيب التالي
hint-mark-or-unmark = تحديد أو إلغاء
hint-add = إضافة
hint-choose = اختيار
hint-done = تم
hint-back = رجوع
hint-clear-search = مسح البحث
button-photos = الصور
button-files = الملفات
page-press = ضغط
page-press-help = ضغط الزر الذي بين القوسين
page-choose = اختيار
page-choose-next-button = اختيار الزر التالي
page-back = رجوع
page-scroll = تمرير

## What each key does

keymap-move-up = التحرك إلى أعلى
keymap-move-down = التحرك إلى أسفل
keymap-move-left = التحرك إلى اليمين
keymap-move-right = التحرك إلى اليسار
keymap-move-page-up = صفحة إلى أعلى
keymap-move-page-down = صفحة إلى أسفل
keymap-top = الانتقال إلى البداية
keymap-end = الانتقال إلى النهاية
keymap-next-field = الانتقال إلى الحقل التالي
keymap-previous-field = الانتقال إلى الحقل السابق
keymap-open = فتح المحدد
keymap-back = رجوع؛ لا يحذف شيء
keymap-help = عرض هذه المساعدة
keymap-quit = خروج
keymap-save-and-quit = الحفظ والخروج من أي مكان
keymap-suspend = الانتقال إلى سطر الأوامر؛ `fg` للعودة
keymap-redraw = إعادة رسم الشاشة
keymap-theme = تغيير المظهر: داكن، فاتح، للشمس
keymap-language = تغيير اللغة
keymap-alerts = قراءة ما أرسله المكتب أو غيره
keymap-insert-scan = إدراج مسح أو لصق لم يجد حقلا
keymap-forget-scan = تجاهل ذلك المسح أو اللصق
keymap-jobs = عرض المهام
keymap-outbox = عرض الصادر
keymap-contacts = عرض جهات الاتصال
keymap-stock = عرض مخزون السيارة وطلب القطع
keymap-search = البحث أثناء الكتابة
keymap-sync-now = المزامنة الآن
keymap-sign-in-again = الدخول من جديد برمز من المكتب
keymap-lock = قفل الشاشة؛ تستمر المزامنة
keymap-sign-out = تسجيل الخروج بعد التأكيد؛ يبقى ما لم يرسل
keymap-export = تصدير المسودات والعمل غير المؤكد نصا
keymap-hours = عرض ساعاتك، وتسجيل الحضور والانصراف
keymap-clock-in = تسجيل الحضور أو العودة من الاستراحة
keymap-break = أخذ استراحة؛ يتوقف مؤقت المهمة أيضا
keymap-clock-out = تسجيل الانصراف؛ يتوقف مؤقت المهمة أيضا
keymap-timer = خطوة المؤقت التالية: تنقل، بدء، توقف
keymap-accept = إبلاغ المكتب بأنك ستنفذ المهمة
keymap-decline = الاعتذار عن المهمة مع ذكر السبب
keymap-travel = بدء التنقل إلى المهمة
keymap-work = بدء العمل أو استئنافه
keymap-pause = إيقاف المؤقت
keymap-report = تعبئة تقرير المهمة
keymap-note = إرسال ملاحظة إلى المكتب عن المهمة
keymap-email-copy = إرسال نسخة العميل من التقرير بالبريد
keymap-messages = قراءة رسائل المهمة وملاحظاتها
keymap-history = قراءة الزيارات السابقة لموقع المهمة
keymap-documents = فتح مخططات المهمة ومستنداتها
keymap-follow-up = إنشاء مهمة متابعة
keymap-edit-contact = تحرير جهة الاتصال
keymap-add-contact = إضافة جهة اتصال
keymap-remove = حذف المحدد بعد التأكيد
keymap-amend = تعديل التقرير؛ يفتح كما أرسل
keymap-reopen = إعادة فتح المهمة لزيارة جديدة؛ يلزم الخادم
keymap-see-why = معرفة سبب تعطل عمل المهمة
keymap-review = مراجعة التقرير ثم تقديمه
keymap-answer-by-number = اختيار الإجابة التي تحمل هذا الرقم
keymap-mark = تحديد خيار أو إلغاء تحديده
keymap-open-row = فتح محتوى السطر
keymap-clear-answer = مسح الإجابة
keymap-flag = ذكر سبب غياب الإجابة أو خروجها عن المدى
keymap-add = إضافة ملف أو قطعة أو صف
keymap-camera = التقاط صورة بالكاميرا
keymap-caption = كتابة وصف للصورة أو تغييره
keymap-position = أخذ الإحداثيات من GPS
keymap-view = عرض الصورة أو قراءة الملاحظة كاملة
keymap-one-more = زيادة واحد
keymap-one-fewer = إنقاص واحد
keymap-assets = إضافة أصل أو تصحيح اسمه
keymap-form-language = تغيير لغة النموذج
keymap-discard = حذف المسودة بعد التأكيد
keymap-zoom-in = تكبير
keymap-zoom-out = تصغير
keymap-show-whole-picture = عرض الصورة كاملة
keymap-fetch = جلب الملف قبل غيره
keymap-stop-fetching = إيقاف جلب الملف
keymap-external-viewer = فتح الملف في العارض المضبوط
keymap-retry = إرسال العنصر من جديد
keymap-correct = تصحيح العنصر وإرساله من جديد
keymap-withdraw = الكف عن إرسال العنصر؛ يبقى محفوظا
keymap-demo-link = تجربة: قطع الاتصال أو إعادته
keymap-demo-emergency = تجربة: يرسل المكتب مهمة طارئة
keymap-demo-slow = تجربة: إبطاء الاتصال أو تسريعه
keymap-demo-lose-reply = تجربة: إضاعة رد الخادم التالي
keymap-demo-office-cancels = تجربة: يلغي المكتب هذه المهمة
keymap-demo-office-accepts = تجربة: يقبل المكتب التعارضات

## Help

help-next-tab = عرض التبويب التالي
help-previous-tab = عرض التبويب السابق
help-mark-draft = على هذا الجهاز فقط. يحفظ أثناء الكتابة.
help-mark-waiting = محفوظ على هذا الجهاز. يرسل عند توفر الاتصال.
help-mark-confirmed = قبله الخادم.
help-mark-attention = مرفوض أو معطل. في الصادر السبب وما عليك فعله.
help-mark-in-review = مرفوض ومتروك للمكتب. لا شيء مطلوب منك.
help-keys = مفاتيح هذه الشاشة
help-title = المساعدة
help-marks = معاني العلامات
help-previous-answer = الانتقال إلى الإجابة السابقة
help-next-answer = الانتقال إلى الإجابة التالية
help-previous-button = اختيار الزر السابق
help-following-button = اختيار الزر التالي
help-undo = تراجع
help-delete-word = حذف الكلمة التي قبل المؤشر
help-delete-rest = الحذف حتى نهاية السطر

## Notices

notice-draft-gone = قدم التقرير أو حذف على شاشة أخرى.
notice-unsaved-at-sign-out = لم تحفظ آخر التغييرات قبل تسجيل الخروج: { $why }
shutdown-store-busy-waiting = قاعدة البيانات مشغولة. ننتظر لحفظ آخر تغييراتك؛ Ctrl-C يتخلى عنها.
shutdown-store-still-busy = ظلت قاعدة البيانات مشغولة
notice-choice-not-kept = تعذر حفظ الاختيار في { $path }
notice-signed-in = دخلت باسم { $name }.
notice-sync-stopped = توقفت المزامنة وستعاد محاولتها: { $why }
notice-left-to-assign = حفظت. تنتظر في الصادر ليسندها المكتب.
screen-asking-the-server = نسأل الخادم…
screen-one-moment = لحظة…
notice-text-restored = كنت تكتب هذا حين أغلق البرنامج. لم يرسل.
notice-reopened = أعاد الخادم فتح المهمة.
notice-suspending = نحفظ ثم ننتقل إلى سطر الأوامر. أي مفتاح يبقيك هنا.
notice-theme = المظهر: { $theme }
notice-queued-again = أضيف إلى الصادر من جديد. السابق محفوظ بعلامة مستبدل.
notice-draft-merged = تظهر هنا الآن تغييرات الشاشة الأخرى أيضا.
notice-form-changed = صار التقرير على نموذج المهمة الجديد.
notice-store-busy = قاعدة البيانات مشغولة والمفاتيح تنتظرها. اضغط Ctrl-C للخروج.

## The viewer

viewer-failed = أخفق العارض ({ $status }) { $message }
viewer-text-cut = لم يعرض آخر { $size }.
viewer-look-at-files = عرض صوره وملفاته
viewer-opening-externally = نفتح { $name } في العارض…
viewer-open-externally = فتح في العارض
viewer-next = التالي
viewer-show-next-file = عرض الملف التالي
viewer-show-previous-file = عرض الملف السابق
viewer-external-hint = العارض
viewer-zoom-in = تكبير
viewer-out = تصغير
viewer-whole = كاملة
viewer-move = تحريك
viewer-back = رجوع
viewer-stop = إيقاف
viewer-fetch-it-first = جلبه أولا
viewer-fetch-it = جلبه
viewer-make-room = إفساح مكان له
viewer-try-again = إعادة المحاولة
viewer-opening = جار الفتح…
viewer-on-request = لا يجلب إلا بطلبك، ويستهلك { $size } من البيانات.
viewer-over-quota = حجمه { $size } ولا تتسع له حصة التنزيلات. إن طلبته حذفت ملفات أقل أهمية. أما ما هو أكبر من الحصة كلها فيلزمه رفع download_quota_mb في ملف الإعدادات.
viewer-disk-full = حجمه { $size } ولن يترك من القرص ما يكفي لعملك.
viewer-not-on-server = ليس عند الخادم، أو لم يعد يسمح لك بجلبه.
viewer-server-cannot-read = لا يستطيع الخادم قراءة نسخته. أبلغ المكتب.
viewer-arrived-damaged = ما وصل ليس الملف الذي عند المكتب، فحذف.
viewer-no-longer-available = لم يعد متاحا.
viewer-not-here = ليس على هذا الجهاز
viewer-not-here-yet = ليس على هذا الجهاز بعد
viewer-resumes = يستأنف من هنا عند عودة الاتصال.
viewer-goes-on-coming = يستمر جلبه إن غادرت هذه الشاشة.
viewer-is-here = على هذا الجهاز
viewer-cannot-show = لا يمكن عرضه هنا: { $why }.
viewer-needs-other-program = هذا النوع من الملفات يعرضه برنامج آخر.
viewer-none-set-up = لم يضبط برنامج. يمكن تحديده في ملف الإعدادات، مثل:
viewer-pdf-as-text = أو لقراءة نص ملف PDF على هذه الشاشة:
picture-no-preview = لا معاينة: { $why }

## The file picker

file-picker-cannot-list = تعذر عرض محتوى { $path }
file-picker-attach-a-file = إرفاق ملف
file-picker-choose = اختيار
file-picker-complete = إكمال
file-picker-complete-the-path = إكمال المسار
file-picker-back = رجوع
file-picker-no-such-file = لا يوجد ملف كهذا
file-picker-path = المسار
file-picker-path-prompt = اكتب مسارا أو اختر مما يلي
file-picker-no-match = لا شيء هنا بهذا الاسم.
file-picker-removable = قرص خارجي

## GPS

gps-no-answer = لا GPS: خدمة gpsd لا ترد على { $address }
gps-no-receiver = لا GPS: ليس لخدمة gpsd مستقبل
gps-no-fix = لم يحدد GPS الموقع بعد: جرب في مكان مكشوف
gps-stale = قراءة GPS قديمة، عمرها { $minutes } د

## Export

export-no-such-folder = لا يوجد المجلد "{ $path }"
export-done = تم التصدير إلى { $path }
export-folder = المجلد
export-folder-example = مثلا ‎/media/usb
export-title = تصدير
export-intro = يكتب العمل نصا مع ملفاته. كل من يحصل على النسخة يستطيع قراءتها.

## Amendments

amendment-new-visit-adds = سيكون هذا تقريرا مستقلا. يضاف وقته وقطعه إلى ما في الزيارة الأخيرة ({ $when }).
amendment-put-report-right = لتصحيح ذلك التقرير، عدله.
amendment-a-new-visit = زيارة جديدة
amendment-start-blank = تقرير فارغ
amendment-start-from-last = البدء بآخر إجابات
amendment-check-last-answers = هذه إجابات الزيارة الأخيرة. تحقق من كل منها.
amendment-amend-last-report = تعديل آخر تقرير
amendment-changes = ما يغيره هذا التعديل
amendment-no-changes = لا شيء بعد. إن كان التقرير صحيحا كما هو فاذكر السبب.
amendment-result = التقرير بعد التعديل
amendment-reason = السبب
amendment-reason-example = مثلا: أخطأت في قراءة العداد
amendment-why-amend-it = ما سبب التعديل؟
amendment-save = حفظ
amendment-reason-too-long = أقصى عدد لحروف السبب هو { $most }
amendment-reason-is-seen = يرى المكتب سببك بجانب ما تغير.

## Messages

conversation-messages = الرسائل
conversation-write = الكتابة إلى المكتب
conversation-empty = لا رسائل عن هذه المهمة بعد.
conversation-you = أنت
conversation-office = المكتب
conversation-from-office = { $name } (المكتب)

## Asking for the customer's copy

customer-copy-title = إرسال نسخة العميل بالبريد
customer-copy-contents = فيها الإجابات والصور والقطع، دون ملاحظات المكتب.
customer-copy-save = حفظ
customer-copy-goes-when-accepted = ترسل بعد قبول التقرير.
customer-copy-one-gone-already = سبق إرسال نسخة إلى { $address }.
customer-copy-ask-for-it = طلب الإرسال
customer-copy-to = إلى

## Documents

documents-title = المستندات
documents-open = فتح
documents-fetch = جلب
documents-stop = إيقاف
documents-back = رجوع
documents-from-the-office = من المكتب
documents-empty = لم يرفق المكتب مستندات بهذه المهمة.
documents-for-the-asset = للأصل
documents-added = أضيف { $when }

## Earlier visits

history-title = السجل
history-open = فتح
history-back = رجوع
history-earlier-visits = الزيارات السابقة
history-empty = ليس على هذا الجهاز زيارة سابقة لهذا الموقع.
history-the-visit = الزيارة
history-to-be-fetched = ستجلب
history-notes-only = ملاحظات فقط
history-rest-coming = تصل قراءاتها وقطعها وصورها مع المزامنة التالية.
history-rest-not-here = قراءاتها وقطعها وصورها ليست على هذا الجهاز.
history-rest-refused = لم يرسل الخادم قراءاتها وقطعها وصورها.
history-rest-unsupported = هذا الخادم لا يرسل من الزيارات السابقة إلا ملاحظاتها.
history-visit = الزيارة
history-job = المهمة
history-asset = الأصل
history-outcome = النتيجة
history-notes = الملاحظات
history-earlier-visit = زيارة سابقة
history-fetch-the-rest = جلب الباقي
history-next-visit = الزيارة التالية
history-previous-visit = الزيارة السابقة

## The job list

badge-unread = لم تقرأ
badge-new = جديدة
badge-changed = تغيرت
badge-moved = موعد جديد
badge-message = رسالة
badge-ruling = قرار
jobs-no-job-matches = لا مهمة مطابقة. اضغط Esc لمسح البحث.
jobs-no-jobs-fetched = لم تجلب مهام بعد: { $label }. ستصل حين يمكن الوصول إلى الخادم.
jobs-fetching = نجلب مهامك…
jobs-no-jobs-now = لا مهام الآن. تصل الجديدة تلقائيا؛ اضغط y للتحقق فورا. لتنشئ مهمة بنفسك، اضغط 3 لجهات الاتصال.
jobs-no-jobs-here = لا مهام هنا. السهمان الأيمن والأيسر يعرضان القوائم الأخرى.
jobs-title = المهام
jobs-open = فتح
jobs-report = التقرير
jobs-clear-search = مسح البحث
jobs-search = بحث
jobs-filter = تصفية
jobs-show-previous-filter = عرض التصفية السابقة
jobs-show-next-filter = عرض التصفية التالية
jobs-outbox = الصادر
jobs-show-next-tab = عرض التبويب التالي
jobs-search-prompt = الرقم أو الموضوع أو العميل أو الموقع أو الأصل
jobs-urgent = عاجلة
jobs-today = اليوم
jobs-overdue = متأخرة
jobs-upcoming = قادمة
jobs-no-date = بلا موعد
jobs-done = منجزة
filter-current = الحالية
filter-today = اليوم
filter-unsent = لم ترسل
filter-done = المنجزة
filter-all = الكل
jobs-about-current = المهام المفتوحة في أي يوم
jobs-about-today = { $today } فقط · أنجز { $done }
jobs-about-unsent = المسودات وما لم يرسل
jobs-about-done = لم تعد مفتوحة
jobs-about-all = كل المهام هنا

## The outbox

outbox-title = الصادر
outbox-with-count = الصادر ({ $unsent })
outbox-sign-in-again = الدخول من جديد
outbox-retry = إعادة
outbox-toggle-timer-events = إظهار أحداث المؤقت أو إخفاؤها
outbox-sync-now = مزامنة
outbox-jobs = المهام
outbox-heading = العمل من هذا الجهاز
outbox-nothing-sent-yet = لم يرسل شيء بعد. ما تنجزه في مهمة ينتظر هنا حتى يؤكده الخادم.
outbox-loss-explanation = تلفت ذاكرة هذا الجهاز وتعذرت قراءة هذا. اسأل المكتب هل وصله، وإلا فأدخله من جديد. حفظ كل ما أمكنت قراءته.
outbox-lost-to-damage = فقد بسبب تلف
outbox-keep-it-listed = إبقاؤه في القائمة
outbox-loss-dealt-with = عالجت الأمر
outbox-trying-again = إعادة المحاولة { $left }
outbox-last-contact = آخر اتصال { $when }
outbox-needs-you = يحتاج إليك
outbox-with-the-office = عند المكتب
outbox-on-its-way = في الطريق
outbox-finished = منته
outbox-timer-events = المؤقت · الأحداث: { $count }

## An outbox item

outbox-item-see-blocker = معرفة ما يعطله
outbox-item-goes-after-blocker = يرسل بعد معالجة ذلك
outbox-item-ask-again = طلب جديد
outbox-item-ask-again-meaning = إلى العنوان نفسه أو غيره
outbox-item-retry-now = حاول الآن
outbox-item-retry-meaning = دون انتظار العد التنازلي
outbox-item-back = رجوع
outbox-item-leave-it = تركه
outbox-item-leave-meaning = سيقرر المكتب
outbox-item-amend = تعديل
outbox-item-amend-meaning = تحريره وإرسال نسخة أحدث
outbox-item-correct-for-office = تحريره للمكتب
outbox-item-correct-meaning = تحريره وإرساله من جديد
outbox-item-correct = تصحيح
outbox-item-resend-if-given-back = إن أعيدت إليك المهمة
outbox-item-resend-meaning = إرساله من جديد كما هو
outbox-item-resend = إعادة
outbox-item-withdraw-meaning = الكف عن المحاولة مع إبقائه
outbox-item-export = تصدير
outbox-item-withdraw-it = سحب هذا العنصر؟
outbox-item-withdraw-explanation = لن يرسل مرة أخرى. يبقى على هذا الجهاز، وعند المكتب إن كان وصله.
outbox-item-not-now = ليس الآن
outbox-item-withdraw = سحب
outbox-item-not-accepted = لم يقبل. عملك محفوظ.
outbox-item-server-accepted = قبله الخادم
outbox-item-what-you-sent = ما أرسلته
outbox-item-what-will-be-sent = ما سيرسل
outbox-item-history = السجل
outbox-item-what-server-says = ما يقوله الخادم الآن
outbox-item-status = الحالة
outbox-item-when = الموعد
outbox-item-site = الموقع
outbox-item-asset = الأصل
outbox-item-form = النموذج
outbox-item-to-do = المطلوب
outbox-item-choices = ما يمكنك فعله

## Prompts

prompt-form = النموذج
prompt-plain-report = تقرير بلا نموذج
prompt-save = حفظ
prompt-esc-again-leaves = اضغط Esc ثانية للمغادرة. ستجد ما كتبته هنا حين تعود.
prompt-not-finished = لم يكتمل
prompt-keep-typing = متابعة الكتابة
prompt-throw-it-away = حذفه
prompt-leave-for-later = تركه لوقت لاحق
prompt-finish = إنهاء
prompt-go-to-button = الانتقال إلى الزر
prompt-done = تم
prompt-finish-help = الإنهاء بما كتب
prompt-next = التالي
prompt-next-field = الانتقال إلى الحقل التالي
prompt-choose = اختيار
prompt-show-previous-choice = عرض الخيار السابق
prompt-show-next-choice = عرض الخيار التالي
prompt-move = تحرك
prompt-quit = خروج
prompt-back = رجوع

## Quitting

quit-title = هل تريد الخروج؟
quit-anyway = الخروج رغم ذلك
quit-unsent-work = عمل لم يرسل
quit-stay = بقاء
quit-confirm = خروج
quit-draft-unsaved = لم تحفظ آخر تغييرات المسودة: { $why }. ستضيع إن خرجت.
quit-still-being-copied = ما زال { $name } ينسخ، ولن يرفق.
quit-text-unsaved = بعض ما كتبته لم يحفظ بعد.
quit-demo-keeps-nothing = التجربة لا تحفظ شيئا. الجهاز الحقيقي يحتفظ بعملك غير المرسل.
quit-unconfirmed = { $count ->
        [one] لم يؤكد الخادم عنصرا واحدا. كل شيء محفوظ على هذا الجهاز، وتستأنف المزامنة عند تشغيل البرنامج.
        [two] لم يؤكد الخادم عنصرين. كل شيء محفوظ على هذا الجهاز، وتستأنف المزامنة عند تشغيل البرنامج.
        [few] لم يؤكد الخادم { $count } عناصر. كل شيء محفوظ على هذا الجهاز، وتستأنف المزامنة عند تشغيل البرنامج.
        [many] لم يؤكد الخادم { $count } عنصرا. كل شيء محفوظ على هذا الجهاز، وتستأنف المزامنة عند تشغيل البرنامج.
       *[other] لم يؤكد الخادم { $count } عنصر. كل شيء محفوظ على هذا الجهاز، وتستأنف المزامنة عند تشغيل البرنامج.
    }
quit-originals = { $count ->
        [one] من ذلك صورة بانتظار الإرسال بالحجم الكامل.
        [two] من ذلك صورتان بانتظار الإرسال بالحجم الكامل.
        [few] من ذلك { $count } صور بانتظار الإرسال بالحجم الكامل.
        [many] من ذلك { $count } صورة بانتظار الإرسال بالحجم الكامل.
       *[other] من ذلك { $count } صورة بانتظار الإرسال بالحجم الكامل.
    }
quit-drafts = { $count ->
        [one] لديك هنا مسودة لم تقدم بعد.
        [two] لديك هنا مسودتان لم تقدما بعد.
        [few] لديك هنا { $count } مسودات لم تقدم بعد.
        [many] لديك هنا { $count } مسودة لم تقدم بعد.
       *[other] لديك هنا { $count } مسودة لم تقدم بعد.
    }
quit-text-kept = ما كنت تكتبه محفوظ للمرة القادمة، ولم يرسل.

## Reviewing a report

review-submit-report = تقديم التقرير
review-say-why = ذكر السبب
review-submit-amendment = تقديم التعديل
review-title = المراجعة
review-read-the-change = قراءة التغيير
review-say-when-stopped = حدد متى توقفت
review-keep-editing = متابعة التحرير
review-go-to-first = الانتقال إلى أولها
review-give-reason-instead = ذكر سبب بدلا من ذلك
review-one-reason = { $count ->
        [one] سبب واحد يشمل سؤالا واحدا.
        [two] سبب واحد يشمل سؤالين.
        [few] سبب واحد يشمل { $count } أسئلة.
        [many] سبب واحد يشمل { $count } سؤالا.
       *[other] سبب واحد يشمل { $count } سؤال.
    }
review-timer-left-on = عمل المؤقت { $minutes } منذ { $moment } دون توقف. هل ترك يعمل؟
review-ready = جاهز للتقديم. يحفظ هنا ويرسل عند توفر الاتصال.
review-copy-to = نسخة إلى
review-to-settle = { $count ->
        [one] بقي أمر واحد قبل أن يمكن تقديمه
        [two] بقي أمران قبل أن يمكن تقديمه
        [few] بقي { $count } أمور قبل أن يمكن تقديمه
        [many] بقي { $count } أمرا قبل أن يمكن تقديمه
       *[other] بقي { $count } أمر قبل أن يمكن تقديمه
    }
review-outcome-missing = النتيجة: اختر كيف انتهت الزيارة
review-required-answers-missing = إجابات مطلوبة ناقصة عددها { $count }، بدءا من "{ $label }"
review-sign-off-missing = توقيع العميل: يتطلب هذا النموذج اسم العميل أو سبب غيابه

## Searching parts and choices

search-add-unlisted = إضافة "{ $name }"
search-ask-for-unlisted = طلب "{ $name }"
search-picker-unlisted = ليست في دليل القطع
search-picker-add-a-part = إضافة قطعة
search-picker-ask-for-a-part = طلب قطعة
search-picker-added = أضيف { $amount } × { $name }
search-picker-take = أخذ المحدد
search-picker-move = تحرك
search-picker-part-prompt = اكتب أو امسح اسما أو رقما أو باركود
search-picker-type-a-name = اكتب اسم القطعة.
search-picker-type-to-search = اكتب للبحث
search-picker-no-choice-matches = لا خيار مطابق.

## The sign-off

sign-off-save = حفظ
sign-off-required = لا يمكن ترك هذا فارغا
sign-off-for-the-customer = للعميل
sign-off-sign = توقيع
sign-off-refuse = يرفض التوقيع أو لا يستطيع
sign-off-name = الاسم
sign-off-person-signing = اسم من يوقع
sign-off-title = توقيع العميل
sign-off-reason = السبب
sign-off-reason-example = مثلا: لا أحد في الموقع
sign-off-no-signature = بلا توقيع
sign-off-please-read-summary = يرجى قراءة ملخص الزيارة هذا قبل التوقيع.
sign-off-job = المهمة
sign-off-site = الموقع
sign-off-by = الفني
sign-off-signature = التوقيع
sign-off-go-without-drawing = المتابعة دون رسم
sign-off-done = تم
sign-off-start-again = البدء من جديد
sign-off-sign-here = وقع هنا بالإصبع أو بالفأرة

## Summaries of work

summary-signed-by = وقعه { $text }
summary-signed-and-drawn = وقعه { $text }، مع رسم التوقيع
summary-not-signed = بلا توقيع: { $text }
summary-outcome = النتيجة
summary-time = الوقت
summary-notes = الملاحظات
summary-office-only = للمكتب فقط
summary-parts = القطع
summary-sign-off = التوقيع
summary-title = الموضوع
summary-was = { $new } (كان { $old })
summary-part = القطعة
summary-empty = فارغ

## The first screen

welcome-try-the-demo = التجربة
welcome-title = مرحبا بك في jobsheet
welcome-tagline = تقارير المهام، بشبكة أو من دونها.
welcome-terminal-not-enrolled = هذا الجهاز غير مسجل بعد. لتسجيله تحتاج إلى عنوان الخادم ورمز من مكتبك.
welcome-demo-needs-neither = التجربة لا تحتاج إلى أي منهما، ولا تحفظ شيئا.
welcome-server = الخادم
welcome-code = الرمز
welcome-from-the-office = من المكتب
welcome-enrol-intro = اكتب أو امسح ما أعطاك المكتب.
welcome-passphrase = عبارة المرور
welcome-passphrase-length = 8 أحرف أو أكثر
welcome-again = مرة أخرى
welcome-passphrase-intro = عبارة المرور تقفل بيانات هذا الجهاز، وتطلب منك عند كل تشغيل.
welcome-enrol-this-terminal = تسجيل هذا الجهاز
welcome-enrol = تسجيل
welcome-sign-in-again = الدخول من جديد
welcome-sign-in = دخول
welcome-sign-in-again-intro = اطلب من المكتب رمزا جديدا. عملك كله محفوظ.

## Notes, contacts and follow-ups

work-prompts-move-site =
    ما زال على العنوان القديم: { $jobs }.

    هل ينقل العمل إلى { $address }؟
work-prompts-site-meant-too = هل تقصد الموقع أيضا؟
work-prompts-only-the-contact = جهة الاتصال فقط
work-prompts-the-site-too = والموقع أيضا
work-prompts-correct-title = التصحيح وإعادة الإرسال
work-prompts-new-contact = جهة اتصال جديدة
work-prompts-edit-contact = تحرير جهة الاتصال
work-prompts-follow-up-job = مهمة متابعة
work-prompts-note-title = ملاحظة للمكتب
work-prompts-new-job = مهمة جديدة تخص { $about }.
work-prompts-note-example = ما الذي ينبغي أن يعرفه المكتب؟
work-prompts-title = الموضوع
work-prompts-what-needs-doing = ما المطلوب عمله
work-prompts-details = التفاصيل
work-prompts-optional = اختياري
work-prompts-date = التاريخ
work-prompts-date-example = اختياري: الجمعة أو +7 أو 14 مارس
work-prompts-me = أنا
work-prompts-for-the-office = المكتب، ليسندها
work-prompts-for = المنفذ

## States in a line

status-text-travelling = في الطريق
status-text-working = يعمل
status-text-new-job = مهمة جديدة
status-text-inserts-kept-scan = اضغط { $key } لإدراج المسح المحفوظ: { $start }
status-text-completed = مكتملة
status-text-needs-return = تحتاج عودة
status-text-no-access = تعذر الدخول
status-text-you-amended-since = عدلته بعد ذلك
status-text-accepted-by-office = قبله المكتب
status-text-replaced = حل محله ما هو أحدث
status-text-report-not-submitted = لم يقدم تقريره بعد
status-text-retry = إعادة { $left }
status-text-attempts = { $count ->
        [one] محاولة واحدة
        [two] محاولتان
        [few] { $count } محاولات
        [many] { $count } محاولة
       *[other] { $count } محاولة
    }
state-files-sent = الملفات: { $files_sent } من { $files }
status-text-left = بقي { $span }
state-retry = إعادة { $left }

## Themes

theme-dark = داكن
theme-light = فاتح
theme-sunlight = للشمس

## The status bar

view-office = المكتب
view-draft-not-saved = لم تحفظ المسودة: { $why }. نعيد المحاولة…
view-not-sent = لم يرسل: { $name }
view-need-you = { $count ->
        [one] عنصر يحتاجك
        [two] عنصران يحتاجانك
        [few] { $count } عناصر تحتاجك
        [many] { $count } عنصرا يحتاجك
       *[other] { $count } عنصر يحتاجك
    }
view-waiting = ينتظر: { $waiting }
view-originals-to-go = { $count ->
        [one] بقي أصل صورة
        [two] بقي أصلا صورتين
        [few] بقي { $count } صور أصلية
        [many] بقي { $count } صورة أصلية
       *[other] بقي { $count } صورة أصلية
    }
view-drafts = { $count ->
        [one] مسودة
        [two] مسودتان
        [few] { $count } مسودات
        [many] { $count } مسودة
       *[other] { $count } مسودة
    }
view-in-review = للمراجعة: { $in_review }
view-nothing-waiting-to-sync = لا شيء ينتظر المزامنة
view-nothing-waiting = لا شيء ينتظر
view-see-the-outbox = انظر الصادر
view-on-this-device = على هذا الجهاز
view-fetching-jobs = نجلب المهام…
view-online = متصل
view-last-contact = آخر اتصال { $when }
view-connecting = جار الاتصال…
view-paused = متوقف
view-offline = غير متصل
view-demo = تجربة
view-emergency = طارئ
view-link = الاتصال
view-slow = إبطاء
view-lose-reply = إضاعة رد
view-office-cancels = إلغاء المهمة
view-office-accepts = قبول
