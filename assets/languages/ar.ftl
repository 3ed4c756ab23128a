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

## The office: every page

office-skip = الانتقال إلى المحتوى
office-tabs = المكتب
office-board = اللوحة
office-jobs = المهام
office-inbox = الوارد
office-review = المراجعة
office-reports = التقارير
office-hours = الساعات
office-stock = المخزون
office-technicians = الفنيون
office-settings = الإعدادات
office-find-a-job = ابحث عن مهمة
office-offline = لم يرد الخادم منذ { $time }. قد تكون هذه الصفحة قديمة.
office-page-signed-out = انتهت جلستك، فلم تعد هذه الصفحة تحدث.
office-data-damaged = في البيانات المحفوظة تلف. نفذ الأمر { $command } على الخادم.
office-backup-failed = أخفق آخر نسخ احتياطي تلقائي. السبب في سجل الخادم.
office-no-answer = لم يرد الخادم. تحقق هل نفذ الطلب قبل أن تعيد المحاولة.
office-date-example = سنة/شهر/يوم
office-not-found = غير موجود
office-did-not-work = لم ينفذ الطلب
office-go-back = ارجع لتغير ما أرسلته، أو { $board }.
office-go-to-board = انتقل إلى اللوحة
office-either-or = { $first }، أو { $second }.
office-confirm-remove = حذف { $name }؟
office-remove-named = حذف { $name }
office-remove = حذف
office-save = حفظ
office-add = إضافة
office-cancel = إلغاء
office-choose = اختر
office-filter = تصفية
office-search = بحث
office-from = من
office-to = إلى
office-until = حتى
office-name = الاسم
office-nothing = لا شيء
office-export-tables = تصدير الجداول
office-weekday = { $number ->
        [1] الاثنين
        [2] الثلاثاء
        [3] الأربعاء
        [4] الخميس
        [5] الجمعة
        [6] السبت
       *[7] الأحد
    }
office-moment = { $day }، { $time }
office-window = { $from }–{ $until }
office-hours-and-minutes = { $hours } س { $minutes } د
office-just-now = قبل لحظات
office-minutes-ago = { $count ->
        [one] قبل دقيقة
        [two] قبل دقيقتين
        [few] قبل { $count } دقائق
        [many] قبل { $count } دقيقة
       *[other] قبل { $count } دقيقة
    }
office-hours-ago = { $count ->
        [one] قبل ساعة
        [two] قبل ساعتين
        [few] قبل { $count } ساعات
        [many] قبل { $count } ساعة
       *[other] قبل { $count } ساعة
    }
office-days-ago = { $count ->
        [one] قبل يوم
        [two] قبل يومين
        [few] قبل { $count } أيام
        [many] قبل { $count } يوما
       *[other] قبل { $count } يوم
    }

## The office: signing in

office-sign-in = تسجيل الدخول
office-no-accounts = لا حساب لأحد بعد. نفذ الأمر { $command } على الخادم، ثم افتح المسار الذي يطبعه.
office-password = كلمة المرور
office-forgotten-password = إن نسيتها فاطلب من المدير رابطا جديدا.
office-set-password = اختر كلمة مرورك
office-sign-in-as = تدخل باسم
office-set-and-sign-in = حفظ ودخول
office-new-password = كلمة المرور الجديدة
office-new-password-again = كلمة المرور الجديدة مرة أخرى
office-password-hint = { $count ->
        [one] حرف واحد على الأقل. بضع كلمات لا صلة بينها تكفي.
        [two] حرفان على الأقل. بضع كلمات لا صلة بينها تكفي.
        [few] { $count } أحرف على الأقل. بضع كلمات لا صلة بينها تكفي.
        [many] { $count } حرفا على الأقل. بضع كلمات لا صلة بينها تكفي.
       *[other] { $count } حرف على الأقل. بضع كلمات لا صلة بينها تكفي.
    }
office-account = حسابك
office-your-role = دورك: { $role }.
office-sign-out = تسجيل الخروج
office-change-password = تغيير كلمة المرور
office-present-password = كلمة المرور الحالية
office-change-it = تغييرها

## The office: the board and the list of jobs

office-see-all = عرضها كلها
office-days = الأيام
office-earlier = السابق
office-today = اليوم
office-later = التالي
office-length = الفترة
office-day-view = يوم
office-week-view = أسبوع
office-day-to-show = اليوم المعروض
office-go = عرض
office-new-job = مهمة جديدة
office-any-time = أي وقت
office-suspended = موقوف
office-more-jobs = و{ $count } غيرها
office-no-technicians = لا فنيين بعد.
office-add-one = أضف فنيا
office-import-jobs = استورد جدول مهام
office-unassigned = غير مسندة
office-none-unassigned = لكل مهمة مفتوحة فني.
office-late = متأخرة
office-none-late = لا شيء متأخر.
office-undated = بلا موعد
office-none-undated = لكل مهمة مسندة موعد.
office-drag-a-job = اسحب مهمة لتنقلها، أو حدد عدة مهام.
office-key-tick = تحديد
office-key-move = نقل
office-key-new-job = مهمة جديدة
office-key-find = بحث
office-key-earlier-later = السابق، التالي
office-key-today = اليوم
office-key-day = يوم
office-key-week = أسبوع
office-mark-late = متأخرة
office-choose-job = تحديد { $number }
office-with-crew = مع { $crew }
office-no-terminal = بلا جهاز
office-last-heard = آخر اتصال { $when }
office-items-waiting = { $count ->
        [one] وعنده عنصر ينتظر
        [two] وعنده عنصران ينتظران
        [few] وعنده { $count } عناصر تنتظر
        [many] وعنده { $count } عنصرا ينتظر
       *[other] وعنده { $count } عنصر ينتظر
    }
office-move-chosen = نقل المهام المحددة
office-jobs-chosen = المهام المحددة
office-move-to = إلى
office-same-technician = الفني نفسه
office-nobody-yet = لا أحد بعد
office-day = اليوم
office-time = الوقت
office-move = نقل
office-clear = إلغاء التحديد
office-recurring = المهام المتكررة
office-import-sheet = استيراد جدول
office-stage = المرحلة
office-stage-any = الكل
office-stage-open = مفتوحة
office-stage-finished = منتهية
office-anyone = الكل
office-choose-all = تحديد هذه المهام كلها
office-number = الرقم
office-job = المهمة
office-state = الحالة
office-older-jobs = مهام أقدم
office-no-job-matches = لا مهمة مطابقة.
office-show-all-jobs = عرض كل المهام
office-no-jobs-yet = لا مهام بعد.

## The office: a job

office-technician = الفني
office-appointment = الموعد
office-no-appointment = لم يحدد بعد
office-duration = المدة
office-customer = العميل
office-phone = الهاتف
office-email = البريد
office-site = الموقع
office-asset = الأصل
office-form = النموذج
office-priority = الأولوية
office-instructions = التعليمات
office-edit-job = تحرير { $number }
office-edit = تحرير
office-new-visit = جدولة زيارة جديدة
office-close = إغلاق
office-confirm-close = إغلاق هذه المهمة؟ لن يستطيع أي فني إعادة فتحها.
office-cancel-job = إلغاء المهمة
office-confirm-cancel = إلغاء هذه المهمة؟
office-work-in-review = رفض عمل في هذه المهمة، وهو قيد المراجعة.
office-look-at-it = عرضه
office-details = التفاصيل
office-visit-number = الزيارة { $number }
office-report = التقرير
office-returned-to-amend = أعيد ليعدل: { $note }
office-amended-at = عدل { $when }
office-before = قبل
office-after = بعد
office-customers-copy = نسخة العميل
office-how-to-print = { $open } لتطبعها أو تحفظها بصيغة PDF. ليس فيها ملاحظات المكتب.
office-open-it = افتحها
office-email-state = إلى { $address }: { $state }.
office-email-asked-at = طلبت { $when }
office-do-not-send = إيقاف الإرسال
office-email-it-to = إرسالها إلى البريد
office-send-copy = إرسال النسخة
office-return-report = إعادة هذا التقرير إلى الفني
office-what-to-amend = ما يلزم تعديله
office-return-it = إعادته
office-history = السجل
office-the-office = المكتب
office-arrived-at = وصل { $when }.
office-added-job = أضاف المهمة
office-changed-job = غير المهمة
office-no-history = لم يسجل شيء بعد.
office-crew = الفريق
office-leads = (القائد)
office-nobody-has-job = لم تسند هذه المهمة إلى أحد بعد.
office-conversation = المحادثة
office-earlier-messages = رسائل أقدم غير معروضة: { $count }
office-unread = لم تقرأ
office-no-messages = لا رسائل بعد.
office-mark-as-read = تعيين كمقروء
office-message-to-technician = رسالة إلى الفني
office-send = إرسال
office-documents = المستندات
office-on-every-job-for = في كل مهمة تخص { $asset }
office-no-documents = لا مستندات.
office-document-files = مخططات أو أدلة أو صور
office-keep-with-asset = حفظها مع الأصل، لمهامه اللاحقة أيضا
office-attach = إرفاق
office-repeats-every = تتكرر كل { $interval }
office-how-it-repeats = كل مهمة جديدة نسخة من هذه كما تكون حينها، وتنشأ قبل موعدها بأربعة أسابيع.
office-next-repeat = موعد التالية { $day }.
office-last-repeat-made = أنشئت الأخيرة.
office-see-repeats = عرض النسخ
office-stop-repeating = إيقاف التكرار
office-repeat-job = تكرار هذه المهمة
office-every = كل
office-unit = الوحدة
office-days-unit = أيام
office-weeks-unit = أسابيع
office-months-unit = أشهر
office-years-unit = سنوات
office-until-hint = اتركه فارغا ليستمر التكرار بلا نهاية.
office-repeat = تكرار
office-job-copied = المهمة التي تنسخ
office-next-to-be-made = موعد التالية
office-next = التالية
office-has-ended = انتهى التكرار
office-more = المزيد
office-none-recurring = لا مهمة متكررة بعد. افتح مهمة لها موعد، واختر «تكرار هذه المهمة».

## The office: the form of a job

office-nobody = لا أحد
office-known-customers = العملاء المعروفون
office-what-to-do = المطلوب
office-priority-emergency = طارئ
office-priority-high = عاجل
office-priority-normal = عادي
office-more-fields = الفريق والأصل والنموذج وغيرها
office-also-on-job = معه في المهمة
office-plain-report = تقرير بلا نموذج
office-duration-hint = ساعات ودقائق، مثل 1:30 أو 0:45
office-last-day = اليوم الأخير
office-last-day-hint = لعمل يمتد عدة أيام
office-customers-email = بريد العميل
office-job-number = رقم المهمة
office-job-number-hint = اتركه فارغا ليعطى رقما تلقائيا
office-add-job = إضافة المهمة

## The office: reports and hours

office-original-to-come = لم تصل الصورة الأصلية بعد
office-what = البند
office-work-and-travel = عمل { $work }، تنقل { $travel }
office-time-as-typed = كما كتبه الفني
office-time-in-doubt = الوقت مشكوك فيه
office-notes-for-customer = ملاحظات للعميل
office-notes-for-office = ملاحظات للمكتب
office-flagged = تجاوز: { $reason }
office-parts = القطع
office-photos-and-files = الصور والملفات
office-sign-off = توقيع العميل
office-signed-by = وقعه { $name }
office-changed-after-signing = تغير التقرير بعد توقيعه.
office-not-signed = بلا توقيع: { $reason }
office-export-all = تصدير مع الصفحات والصور
office-visit = الزيارة
office-outcome = النتيجة
office-for-customer = للعميل
office-amended = معدل
office-returned = معاد
office-originals-to-come = صور أصلية لم تصل: { $count }
office-open-copy-of = نسخة العميل من { $number }
office-open-copy = النسخة
office-earlier-reports = تقارير أقدم
office-no-report-matches = لا تقرير مقبول يطابق البحث.
office-hours-of = الساعات من { $from } إلى { $until }
office-attendance = الحضور
office-travel = التنقل
office-work = العمل
office-in-doubt = مشكوك فيه
office-about-hours = هذه هي الساعات التي وصلت إلى المكتب. المؤقت الذي ما زال يعمل يحسب حين يتوقف.
office-no-hours-from-first = لم تصل إلى المكتب ساعات عن هذه الأيام من أول الفنيين في القائمة.
office-no-hours = لم تصل إلى المكتب ساعات عن هذه الأيام.
office-more-technicians = فنيون آخرون

## The office: the inbox, review and stock

office-declined-jobs = مهام اعتذر عنها
office-give-to-another = إسنادها إلى غيره
office-part-requests = طلبات القطع
office-note-to-technician = ملاحظة للفني
office-supplied = صرفت
office-decline = رفض
office-unread-notes = ملاحظات لم تقرأ
office-answer = رد
office-older-notes = تظهر الملاحظات الأقدم بعد قراءة هذه.
office-inbox-empty = لا شيء ينتظر. تظهر هنا ملاحظات الفنيين وطلبات القطع والمهام التي اعتذروا عنها.
office-why-refused = سبب الرفض
office-received-at = وصل { $when }
office-received = وقت الوصول
office-later-entries = عناصر أحدث
office-on-job = في { $job }
office-report-is-accepted = التقرير مقبول.
office-let-it-stand = إبقاؤه كما هو
office-already-counted = الجرد استثنى هذه من قبل
office-review-empty = لا شيء ينتظر. العمل الذي يتعارض مع قرار للمكتب يحفظ هنا كاملا حتى تبت فيه.
office-conflict = تعارض
office-rejected = مرفوض
office-awaits-correction = أعيد، ولم يصل تصحيح بعد: { $note }
office-changed-meanwhile = ما تغير في الأثناء
office-technician-had = ما كان عند الفني
office-office-has = ما عند المكتب الآن
office-accepting-changes = ما سيتغير بقبوله
office-accepted-report = التقرير المقبول
office-this-version = هذه النسخة
office-what-was-sent = ما أرسله الفني
office-unreadable-entry = تتعذر قراءته.
office-exactly-as-sent = كما أرسل تماما
office-your-ruling = قرارك
office-onto-job = المهمة التي يخصها
office-onto-job-hint = اكتب رقمها ليقبل العمل فيها
office-ruling-note-hint = ترسل مع الإعادة أو الاستبعاد.
office-accept = قبول
office-return-for-correction = إعادة للتصحيح
office-dismiss = استبعاد
office-what-office-has = ما عند المكتب الآن
office-van-stock = مخزون السيارات
office-part-number = رقم القطعة
office-part = القطعة
office-van = السيارة
office-quantity = الكمية
office-counted = آخر جرد
office-short = عجز
office-more-stock = و{ $count } غيرها. اختر فنيا أو قطعة لعرضها.
office-no-stock = لا مخزون مسجل هنا. بعد جرد قطعة في سيارة، يخصم كل تقرير مقبول ما استخدمه منها.
office-count-or-deliver = جرد أو تسليم
office-quantity-is = الكمية هي
office-quantity-held = ما في السيارة الآن
office-quantity-added = ما أضيف إليها

## The office: technicians

office-run-on-terminal = نفذ هذا على جهاز { $name }، أو اكتب العنوان والرمز في شاشته الأولى. يصلح الرمز مرة واحدة، خلال ساعة.
office-unlocks-terminal = هذا يفتح جهاز { $name }. تأكد أن من يطلبه هو صاحب الجهاز.
office-invite = دعوة جهاز
office-reinstate = رفع الإيقاف
office-suspend = إيقاف
office-confirm-suspend = إيقاف { $name }؟ سيذهب ما يرسله إلى المراجعة.
office-revoked = ملغى
office-terminal-held = ينتظر السماح بعد الاستعادة
office-terminal-expired = تلزمه دعوة جديدة
office-terminal-cloned = توجد نسخة منه
office-terminal-last-heard = آخر اتصال { $when }.
office-terminal-backlog = عناصر تنتظر الإرسال: { $items }. مهام لم تصل إليه: { $jobs }.
office-allow = سماح
office-recovery-code = رمز الاسترداد
office-revoke = إلغاء الوصول
office-confirm-revoke = منع هذا الجهاز؟ سيحتاج إلى دعوة جديدة.
office-no-terminal-yet = ليس له جهاز بعد.
office-technicians-empty = لا فنيين بعد. استيراد جدول يضيف الفنيين المذكورين فيه.
office-add-technician = إضافة فني
office-rename = تغيير الاسم
office-new-name = الاسم الجديد
office-confirm-merge = دمج هذين في فني واحد؟ لا يمكن التراجع عن ذلك.
office-merge-two = دمج اسمين لشخص واحد
office-duplicate = الاسم المكرر
office-one-to-keep = الاسم الذي يبقى
office-merge = دمج

## The office: settings

office-firm-tab = المنشأة
office-users = المستخدمون
office-forms = النماذج
office-other-systems = أنظمة أخرى
office-erase-customer = محو عميل
office-firm = المنشأة
office-firm-name-hint = يراه العملاء على نسخهم.
office-time-zone = المنطقة الزمنية
office-time-zone-hint = مثل Asia/Riyadh. تستخدم اللوحة وكشوف الساعات الآن { $zone }.
office-servers-zone = منطقة الخادم
office-language-of-copies = لغة نسخ العملاء
office-logo = الشعار
office-present-logo = الشعار الحالي
office-remove-logo = حذف الشعار
office-terminals = الأجهزة
office-retention-days = أيام الاحتفاظ بالعمل المؤكد
office-weekly-quota = حصة الجهاز في الأسبوع (م.ب)
office-originals-first = عدم قبول التقرير حتى تصل صوره بحجمها الكامل
office-backups = النسخ الاحتياطية
office-newest-backup = أحدثها
office-oldest-backup = أقدمها، من { $count }
office-no-backup = لا نسخة بعد.
office-about-backups = يأخذ الخادم نسخة كل بضع دقائق ما دامت البيانات تتغير، ويتحقق منها. النسخ في { $folder }. انسخ ذلك المجلد إلى جهاز آخر.
office-mail-server = خادم البريد
office-no-mail-server = لم يضبط خادم بريد، فلا يمكن إرسال نسخ العملاء.
office-server = الخادم
office-server-hint = مثل smtp.example.com:587
office-encryption = التشفير
office-encryption-by-port = حسب المنفذ
office-no-encryption = بلا تشفير
office-sender = عنوان المرسل
office-sender-hint = العنوان الذي يرد عليه العملاء
office-user = المستخدم
office-keep-password-hint = اتركها فارغة لتبقى كما هي.
office-give-link = سلم هذا الرابط إلى { $name }. يصلح مرة واحدة خلال ثلاثة أيام، ولن يعرض مرة أخرى.
office-role-of = دور { $name }
office-role = الدور
office-access = الوصول
office-no-password-yet = لم يختر كلمة مرور
office-change = تغيير
office-confirm-new-link = إبطال كلمة مرور { $name } وإنشاء رابط جديد؟
office-new-link = رابط جديد
office-this-is-you = هذا أنت.
office-add-user = إضافة مستخدم
office-about-roles = المشاهد يقرأ كل شيء. والمنسق فوق ذلك يخطط ويراسل الفنيين ويبت في المراجعة. والمدير فوق ذلك يحدد من له حق الوصول ويغير هذه الإعدادات.
office-role-viewer = مشاهد
office-role-dispatcher = منسق
office-role-admin = مدير
office-form-published = نشرت النسخة { $version } من { $name }.
office-form-unchanged = لم يتغير { $name }.
office-warning = تنبيه: { $warning }
office-version = النسخة
office-no-forms = لا نماذج بعد، فلكل مهمة تقرير بلا نموذج: ملاحظات وصور وقطع وتوقيع.
office-publish-form = نشر نموذج
office-form-file = ملف XLSForm
office-form-lists = قوائم خياراته، إن كانت في ملفات مستقلة
office-form-name-hint = به تذكره المهام. إن كان الاسم مستخدما نشرت نسخة جديدة، وبقيت المسودات على نسخها.
office-publish = نشر
office-this-is-token = هذا هو رمز الوصول. لن يعرض مرة أخرى.
office-this-is-secret = بهذا السر توقع الرسائل. لن يعرض مرة أخرى.
office-tokens = رموز الوصول
office-about-tokens = برمز وصول يستطيع نظام آخر قراءة كل المهام والتقارير والملفات والرسائل وجهات الاتصال من { $path }.
office-confirm-revoke-token = إلغاء رمز الوصول { $name }؟
office-token-made = أنشئ { $when }
office-system-name = اسم النظام
office-make-token = إنشاء رمز وصول
office-webhooks = إشعارات الويب
office-about-webhooks = يرسل إلى كل عنوان كل تغيير يقع بعد إضافته، موقعا، ويعاد إرساله حتى يستلمه.
office-confirm-remove-webhook = الكف عن إشعار { $url }؟
office-changes-waiting = تغييرات تنتظر: { $count }
office-webhook-failing = يخفق الإرسال: { $why }.
office-webhook-address = العنوان
office-webhook-address-hint = عنوان مشفر، مثل https://example.com
office-add-webhook = إضافة عنوان
office-erase-search = الاسم أو العنوان أو الهاتف أو البريد
office-find = بحث
office-tick-contacts = للعميل جهة اتصال في كل موقع من مواقعه. حدد كل ما يخصه.
office-preview-erasure = عرض ما سيمحى
office-no-contact-matches = لا جهة اتصال مطابقة.
office-about-erasing = المحو يزيل بيانات العميل من السجلات، مع كل ملاحظة وإجابة وصورة ومستند في مهامه.
office-erased = محيت بيانات العميل
office-cannot-be-undone = لا يمكن التراجع عن هذا
office-erased-jobs = المهام: { $jobs }
office-no-jobs = لا مهام
office-erase-for-good = محو نهائي

## The office: importing a sheet

office-import = استيراد
office-find-by-heading = البحث عنه بعنوانه
office-leave-out = تجاهله
office-file = الملف
office-file-hint = بصيغة CSV أو XLSX أو XLS أو ODS. لا يتغير شيء قبل أن ترى المعاينة.
office-it-lists = محتواه
office-whole-catalogue = دليل القطع كاملا
office-encoding-of-csv = الترميز، إن كان بصيغة CSV
office-encoding = { $name } ({ $code })
office-encoding-unicode = يونيكود
office-encoding-western = أوروبا الغربية
office-encoding-central = أوروبا الوسطى
office-encoding-cyrillic = السيريلية
office-encoding-greek = اليونانية
office-encoding-turkish = التركية
office-encoding-hebrew = العبرية
office-encoding-arabic = العربية
office-encoding-baltic = لغات البلطيق
office-encoding-vietnamese = الفيتنامية
office-encoding-thai = التايلاندية
office-encoding-mac = أوروبا الغربية، على ماك
office-encoding-japanese = اليابانية
office-encoding-simplified = الصينية المبسطة
office-encoding-traditional = الصينية التقليدية
office-encoding-korean = الكورية
office-more-settings = إعدادات أخرى
office-worksheet = الورقة
office-worksheet-hint = إن كان في المصنف عدة أوراق
office-date-order = التاريخ 3/4/2027 يعني
office-date-order-hint = ترتيب اليوم والشهر
office-as-other-dates = حسب سائر التواريخ
office-day-first = 3 أبريل
office-month-first = 4 مارس
office-commas = «منصور، سلمى» يعني
office-commas-hint = معنى الفاصلة بين الأسماء
office-as-other-names = حسب سائر الأسماء
office-one-name = اسما واحدا
office-crew-of-two = فريقا من اثنين
office-new-technicians = فنيون جدد
office-new-technicians-hint = افصل بين الأسماء بفاصلة منقوطة (؛)
office-statuses-open = حالات تعني مفتوحة
office-statuses-finished = حالات تعني منتهية
office-statuses-cancelled = حالات تعني ملغاة
office-statuses-hint = افصل بين الكلمات بفاصلة منقوطة (؛)
office-preview = معاينة
office-what-it-would-do = ما سيحدث
office-preview-overtaken = تغير شيء منذ آخر معاينة، فلم يستورد شيء. راجعها من جديد.
office-rows-new = جديدة
office-rows-updated = محدثة
office-rows-unchanged = لم تتغير
office-rows-removed = تحذف من الدليل
office-rows-unassigned = جديدة، بلا فني
office-rows-finished = منتهية، لا تستورد
office-rows-hidden = مخفية، لا تستورد
office-rows-totals = مجاميع، لا تستورد
office-rows-bad = صفوف فيها أخطاء
office-technicians-added = فنيون جدد: { $names }
office-import-good-rows = استيراد الصفوف السليمة فقط
office-changes-to-jobs = تغييرات في مهام موجودة
office-fields-kept = تغير بعد آخر استيراد لهذا الجدول، فبقي كما هو الآن: { $fields }.
office-more-changed = و{ $count } غيرها.
office-columns = الأعمدة
office-not-read = لم يقرأ: { $columns }
office-other-fields = حقول أخرى
office-first-rows = الصفوف الأولى، كما قرئت

## The customer's copy

copy-title = تقرير المهمة { $number }
copy-outcome = النتيجة
copy-completed = مكتملة
copy-needs-return = تحتاج إلى زيارة أخرى
copy-no-access = تعذر الدخول
copy-customer = العميل
copy-site = الموقع
copy-equipment = المعدة
copy-technician = الفني
copy-reported = تاريخ التقرير
copy-amended = تاريخ التعديل
copy-time = الوقت
copy-work-and-travel = عمل { $work }، تنقل { $travel }
copy-notes = الملاحظات
copy-photo = صورة
copy-signature = التوقيع
copy-more-files-kept = ملفات أخرى محفوظة في مكتبنا: { $count }
copy-files-kept = ملفات محفوظة في مكتبنا: { $count }
copy-attached = المرفق { $count }
copy-kept = والمحفوظ في مكتبنا { $count }
copy-parts-used = القطع المستخدمة
copy-part = القطعة
copy-part-number = الرقم
copy-quantity = الكمية
copy-sign-off = توقيع العميل
copy-signed-by = وقعه { $name }
copy-changed-after-signing = تغير التقرير بعد توقيعه.
copy-not-signed = بلا توقيع

## The office: what its refusals name

office-a-token = رمز وصول باسم
office-an-accepted-report = تقرير مقبول
office-a-copy = نسخة
office-a-contact = جهة اتصال
office-an-attendance = حضور
office-a-job = مهمة
office-a-part-request = طلب قطعة
office-a-report = تقرير
office-a-report-or-job = تقرير أو مهمة
office-a-waiting-entry = عنصر ينتظر المراجعة بالمعرف
office-a-stock-entry = قيد مخزون قيد المراجعة
office-a-user = مستخدم
office-a-webhook = إشعار ويب إلى
office-a-technician = فني
office-a-review-entry = عنصر مراجعة
office-a-file = ملف
office-a-day = تاريخ
office-a-time = وقت
office-a-number = عدد
office-a-quantity = كمية
office-a-name = اسم
office-an-appointment = الموعد
office-a-crew = الفريق
office-be-cancelled = إلغاؤها
office-be-closed = إغلاقها
office-be-reopened = إعادة فتحها
office-be-moved = نقلها
office-be-given-document = إرفاق مستند بها

## The office: states, and what has been done

office-title = الموضوع
office-status = الحالة
office-declined = اعتذر عنها
office-not-delivered = لم تصل
office-not-seen = وصلت ولم تقرأ
office-seen = قرئت
office-job-accepted = مقبولة
office-job-unassigned = غير مسندة
office-change-not-delivered = لم يصل التغيير
office-amended-report = عدل تقريره
office-reported = قدم تقريرا: { $outcome }
office-every-days = { $count ->
        [one] يوم
        [two] يومين
        [few] { $count } أيام
        [many] { $count } يوما
       *[other] { $count } يوم
    }
office-every-weeks = { $count ->
        [one] أسبوع
        [two] أسبوعين
        [few] { $count } أسابيع
        [many] { $count } أسبوعا
       *[other] { $count } أسبوع
    }
office-every-months = { $count ->
        [one] شهر
        [two] شهرين
        [few] { $count } أشهر
        [many] { $count } شهرا
       *[other] { $count } شهر
    }
office-every-years = { $count ->
        [one] سنة
        [two] سنتين
        [few] { $count } سنوات
        [many] { $count } سنة
       *[other] { $count } سنة
    }
office-signed-out = سجلت الخروج.
office-password-set = حفظت كلمة مرورك.
office-password-changed = تغيرت كلمة مرورك، وانتهت جلساتك الأخرى.
office-plan-unchanged = هذه هي الخطة من قبل.
office-job-moved = نقلت المهمة { $number }.
office-jobs-moved = { $count ->
        [one] نقلت مهمة واحدة.
        [two] نقلت مهمتان.
        [few] نقلت { $count } مهام.
        [many] نقلت { $count } مهمة.
       *[other] نقلت { $count } مهمة.
    }
office-job-has-new-visit = جدولت زيارة جديدة للمهمة { $number }.
office-job-cancelled = ألغيت المهمة.
office-job-closed = أغلقت المهمة.
office-job-reopened = جدولت للمهمة زيارة جديدة.
office-message-waits = تنتظر الرسالة من تسند إليه هذه المهمة.
office-message-goes = تصل الرسالة إلى { $names } حين تتوفر الإشارة.
office-attached = تم الإرفاق.
office-document-removed = حذف المستند.
office-marked-as-read = عين كمقروء.
office-job-added = أضيفت المهمة { $number }.
office-nothing-changed = لم يتغير شيء.
office-job-saved = حفظت المهمة.
office-date-makes-visit = موعدها الجديد يعني زيارة جديدة.
office-nobody-is-sent = إنها منتهية، فلن يرسل إليها أحد حتى يعاد فتحها.
office-stays-finished = تبقى { $status }، فلن يرسل إليها أحد.
office-stays-open = صفها منته، لكنها تبقى { $status }.
office-work-under-way = العمل فيها جار، وسيذهب تقريرها إلى المراجعة.
office-imported = تم الاستيراد. الجديد: { $created }، المحدث: { $updated }، ما لم يتغير: { $unchanged }.
office-repeating-stopped = لم تعد تتكرر. تبقى المهام التي أنشئت من قبل.
office-repeating = تتكرر كل { $every }. المهام التي أنشئت الآن: { $count }.
office-email-queued = النسخة في انتظار الإرسال: { $state }.
office-email-stopped = لن ترسل تلك النسخة.
office-report-returned = أعيد التقرير. يبقى معتمدا كما هو حتى يعدل.
office-entry-accepted = تم القبول.
office-entry-dismissed = تم الاستبعاد.
office-entry-returned = تمت الإعادة.
office-terminal-is-told = يبلغ الجهاز حين تتوفر له إشارة.
office-saved = تم الحفظ.
office-stock-now = عند { $name } الآن { $quantity } من { $sku }.
office-stock-may-fall = بعض عمله لم يقبل بعد، وقد تخصم بسببه قطع من ذلك.
office-settled = تمت التسوية.
office-stock-used = استخدم { $amount } من { $sku }، فبقي { $quantity }.
office-stock-given-back = أعاد { $change } من { $sku }، فصار الرصيد { $quantity }.
office-counted-after-visit = جردت السيارة بعد الزيارة.
office-technician-added = يمكن الآن إسناد المهام إلى { $name } ودعوة جهازه.
office-technician-suspended = تم إيقافه.
office-technician-reinstated = يستطيع العمل من جديد.
office-renamed = تغير الاسم.
office-merged = تم الدمج.
office-terminal-revoked = منع ذلك الجهاز.
office-terminal-allowed = يستطيع ذلك الجهاز المزامنة من جديد.
office-role-changed = تغير الدور.
office-user-removed = لم يعد { $name } يستطيع الدخول.
office-token-revoked = ألغي رمز الوصول.
office-webhook-removed = حذف العنوان.
office-webhook-status = رد بالحالة { $status }
office-webhook-unreachable = يتعذر الوصول إليه، أو شهادته غير موثوقة
office-webhook-silent = لم يرد
office-remains-jobs = تبقى مهامه أرقاما، مع تواريخها وفنييها وساعاتها وقطعها.
office-remains-backups = تحتفظ النسخ الاحتياطية التلقائية بكل شيء حتى { $day }، أو أكثر إن توقف الخادم. الاستعادة تمحو العميل من جديد، إلا إن ضاعت قاعدة بيانات هذا الخادم.
office-remains-terminals = يحذف كل جهاز بياناته عند مزامنته التالية، ويحتفظ بما أنجزه له من عمل حتى { $day }. الجهاز الذي يبقى دون اتصال يحتفظ بكل شيء، وما لم يرسله بعد سيصل كاملا. إن وصل شيء فأعد المحو.
office-remains-elsewhere = يبقى ما في جداول مهامك، وما صدرته، ونسخك الاحتياطية الخاصة، والنسخ المرسلة بالبريد، والأنظمة الأخرى التي تقرأ من الخادم.

## The office: refusals

office-unknown = غير موجود: { $kind } { $name }
office-wrong-status = المهمة { $number } { $status }، فلا يمكن { $action }
office-file-damaged = الملف { $file } تالف أو مفقود؛ التفاصيل في الأمر `jobsheet server check`
office-file-lost = تلف الملف { $file }، ولم تبق منه نسخة سليمة
office-export-too-large = حجم ملفات هذه التقارير { $size }، والتنزيل الواحد يسع { $most }؛ اختر عددا أقل، أو نفذ الأمر `jobsheet server export`
office-user-exists = المستخدم { $name } موجود من قبل
office-wrong-password = الاسم أو كلمة المرور خطأ
office-dead-link = هذا الرابط استخدم أو استبدل أو انتهت صلاحيته؛ اطلب من المدير رابطا جديدا
office-overtaken = غير أحدهم المهمة { $number } بعد اطلاعك عليها، فلم ينفذ شيء
office-stopping = الخادم يتوقف الآن
office-too-many-requests = الطلبات كثيرة؛ انتظر قليلا
office-too-large = الحجم الأقصى { $most }
office-busy = الخادم مشغول
office-server-failed = أخفق الخادم؛ السبب في سجله
office-other-site = جاء هذا الطلب من موقع آخر
office-needs-role = دورك { $role }، وهذا يتطلب دور { $needed }
office-sign-in-again = انتهت جلستك. سجل الدخول في تبويب آخر، ثم أعد المحاولة هنا
office-page-out-of-date = هذه الصفحة قديمة. حملها من جديد، ثم أعد المحاولة
office-unreadable-field = تعذرت قراءة { $text } على أنه { $field }
office-missing-field = يلزم إدخال { $field }
office-no-such-action = لا إجراء باسم { $other }
office-no-such-ruling = لا قرار باسم { $other }
office-passwords-differ = كلمتا المرور الجديدتان مختلفتان
office-password-length = عدد حروف كلمة المرور من { $least } إلى { $most }
office-password-is-name = لا يصح أن تكون كلمة المرور اسمك
office-user-name-length = الاسم سطر واحد، وعدد حروفه من 1 إلى { $most }
office-only-admin = هذا هو المدير الوحيد؛ عين غيره أولا
office-choose-jobs-first = حدد أولا المهام التي تريد نقلها
office-move-needs-target = حدد فنيا أو يوما أو وقتا
office-too-many-moved = أقصى عدد للمهام المنقولة معا هو { $most }
office-job-has-no-day = ليس للمهمة { $number } يوم بعد؛ حدد يوما
office-choose-file-first = اختر ملفا أولا
office-choose-form-first = اختر ملف النموذج أولا
office-needs-title = اكتب المطلوب في المهمة
office-needs-day = حدد يوم الموعد
office-needs-start = للموعد نهاية، فحدد بدايته
office-needs-end = يمتد الموعد إلى يوم آخر، فحدد وقت نهايته
office-ends-before-start = ينتهي الموعد قبل أن يبدأ؛ للعمل الليلي حدد اليوم الأخير
office-edit-overtaken = غير شخص آخر هذه المهمة، فلم يحفظ شيء.
office-field-is-now = { $field } الآن: «{ $value }».
office-save-again = احفظ مرة أخرى ليحل ما كتبته محله.
office-job-exists = المهمة { $number } موجودة من قبل؛ افتحها لتحريرها
office-bad-interval = اكتب عددا من 1 إلى { $most } من الأيام أو الأسابيع أو الأشهر أو السنوات
office-repeat-needs-date = يلزم المهمة { $number } موعد يحسب منه التكرار
office-never-repeats = لن تتكرر قبل يومها الأخير
office-does-not-repeat = المهمة { $number } لا تتكرر
office-period-backwards = تنتهي الفترة في { $to }، أي قبل { $from }
office-timesheet-too-long = أقصى عدد للأيام في كشف الساعات هو { $most }
office-file-changed = تغير الملف أثناء قراءته
office-file-empty = الملف فارغ
office-document-too-large = أقصى حجم للمستند { $most } جيبيبايت
office-document-name-lines = يجب أن يكون اسم المستند سطرا واحدا
office-document-name-length = أقصى عدد لحروف اسم المستند هو { $most }
office-job-has-no-asset = ليس للمهمة { $number } أصل
office-too-many-documents = أقصى عدد لمستندات المهمة أو الأصل هو { $most }
office-no-such-document = ليس في المهمة { $number } مستند باسم { $name }
office-email-waiting = هناك نسخة تنتظر الإرسال إلى { $to }
office-email-not-waiting = لم تعد تلك النسخة تنتظر
office-say-what-to-amend = اذكر للفني ما يلزم تعديله
office-say-what-to-correct = اذكر للفني ما يلزم تصحيحه
office-too-late-to-amend = لم يعد تعديل هذا التقرير ممكنا، فعدد الأيام التي تحتفظ فيها الأجهزة بالتقرير هو { $days }
office-just-returned = أعاده أحدهم للتو، قائلا «{ $returned }»
office-cannot-accept = لا يمكن قبول هذا العنصر: { $why }
office-cannot-be-read = تتعذر قراءته
office-about-another-record = إنه يخص سجلا آخر معروفا
office-other-version-accepted = قبلت نسخة أخرى منه
office-later-version-accepted = قبلت نسخة أحدث من ذلك التقرير
office-anothers-report = التقرير الذي يعدله لفني آخر، أو في مهمة أخرى
office-job-is-unknown = مهمته غير معروفة؛ اكتب رقم المهمة التي يخصها
office-contact-gone = حذفت جهة الاتصال التي يخصها
office-record-exists = السجل الذي ينشئه موجود من قبل
office-upload-missing = محتواه ليس عند الخادم
office-reason-too-long = أقصى عدد لحروف السبب هو { $most }
office-entry-replaced = حل تصحيح محل هذا العنصر
office-accepted-already = سبق قبول هذا العنصر
office-dismissed-already = سبق استبعاد هذا العنصر
office-note-too-long = أقصى عدد لحروف الملاحظة هو { $most }
office-supplied-already = سبق صرف هذا الطلب
office-declined-already = سبق رفض هذا الطلب
office-count-below-zero = لا يقل الجرد عن صفر
office-delivery-of-zero = تسليم صفر لا يغير شيئا
office-not-enough-in-van = لا يمكن أخذ { $amount } من سيارة فيها { $held }
office-van-full = أقصى عدد لأنواع القطع في السيارة هو { $most }
office-no-such-part = ليس في دليل القطع قطعة برقم { $typed }
office-made-after-count = كتب ذلك التقرير بعد آخر جرد؛ أعد جرد القطعة
office-technician-needs-name = اكتب اسم الفني
office-name-length = عدد حروف الاسم من 1 إلى { $most }
office-name-is-taken = الاسم { $name } لفني آخر؛ إن كانا شخصا واحدا فادمجهما
office-only-one-suspended = الموقوف هو { $suspended } وحده؛ ارفع إيقافه أو أوقف كليهما أولا
office-no-such-terminal = ليس عند { $name } جهاز بالمعرف { $id }
office-no-such-code = ليس عند المكتب رمز كهذا
office-firm-name-length = أقصى عدد لحروف اسم المنشأة هو { $most }
office-no-such-zone = لا منطقة زمنية باسم { $name }؛ اكتب اسما مثل Asia/Riyadh أو Africa/Cairo
office-logo-too-large = حجم الشعار يتجاوز { $most } ميبيبايت
office-logo-format = يجب أن يكون الشعار بصيغة PNG أو JPEG أو WebP أو GIF
office-logo-unreadable = تعذرت قراءة الشعار: { $cause }
office-terminal-limits = اكتب عدد أيام من 1 إلى { $most }، وحصة لا تقل عن 1 م.ب
office-mail-needs-server = لم يضبط خادم بريد، فاكتب اسمه أيضا
office-mail-needs-sender = اكتب العنوان الذي ترسل منه النسخ
office-bad-sender = المرسل { $from }: { $why }
office-password-needs-tls = لا ترسل كلمة المرور إلى جهاز آخر إلا عبر TLS
office-mail-needs-user = كلمة مرور خادم البريد يلزمها اسم مستخدم
office-mail-needs-password = اكتب كلمة مرور { $user } في خادم البريد هذا
office-not-a-mail-server = { $text } ليس خادم بريد مثل smtp.example.com أو smtp.example.com:465
office-token-exists = يوجد رمز وصول باسم { $name } من قبل
office-too-many-webhooks = أقصى عدد لعناوين الإشعارات هو { $most }
office-webhook-exists = هذا العنوان مضاف من قبل
office-webhook-needs-https = اكتب عنوانا مشفرا، مثل https://example.com
office-choose-customer-first = حدد العميل أولا
office-job-still-open = ما زالت المهمة { $number } مفتوحة؛ أغلقها أو ألغها أولا
office-job-erased = محيت المهمة { $number } مع عميلها؛ أضف مهمة جديدة بدلا منها
office-work-still-in-review = بعض العمل الذي يخصه قيد المراجعة؛ اقبله أو استبعده أولا

## Sheets: what the server and the page find wrong

sheet-choose-encoding = السطر { $line } ليس نصا بترميز { $encoding }. اختر ترميز الملف أعلاه
sheet-name-sheet = اكتب في «إعدادات أخرى» اسم الورقة المطلوبة: { $sheets }
sheet-choose-columns = اختر العمود الذي فيه { $fields }
sheet-and = {" "}و
sheet-overlooked = يبدو أن في العمود «{ $column }» { $field }. اختره لهذا الحقل، أو تجاهل الحقل
sheet-number-empty = الرقم فارغ
sheet-job-also-on = المهمة { $number } في السطر { $line } أيضا
sheet-number-twice = الرقم مستخدم مرتين
sheet-title-empty = الموضوع فارغ
sheet-unknown-form = لا نموذج منشور باسم { $form }؛ انشره من الإعدادات
sheet-suspended = الفني { $name } موقوف؛ ارفع إيقافه، أو اختر غيره
sheet-unknown-technician = لا فني باسم { $name }: هل تقصد { $other }؟ إن لم يكن فاكتب اسمه في «فنيون جدد»
sheet-nothing-imported = لم يستورد شيء
sheet-line = السطر { $line }
sheet-rows = { $count ->
        [one] صف واحد
        [two] صفان
        [few] { $count } صفوف
        [many] { $count } صفا
       *[other] { $count } صف
    }
sheet-more-rows = و{ $count } غيرها، حتى السطر { $line }
sheet-more-causes = وأسباب أخرى عددها { $count }

## Sheets: what their readers find wrong

sheet-empty = الملف فارغ
sheet-too-large = يتجاوز الملف { $size } ميبيبايت أو { $cells } خلية
sheet-unpacks-too-large = المصنف كبير جدا بعد فك ضغطه: احفظ الجدول وحده، أو بصيغة CSV
sheet-too-sparse = في المصنف خلية بعيدة جدا عن غيرها: احذفها، أو احفظه بصيغة XLSX
sheet-damaged = المصنف تالف أو مقفل بكلمة مرور ({ $cause })
sheet-other-format = الملف { $format }، فلا يمكن قراءته: احفظه بصيغة XLSX أو ODS أو CSV
sheet-web-page = صفحة ويب أو XML
sheet-other-archive = نوع آخر من الأرشيفات أو المصنفات
sheet-wrong-encoding = السطر { $line } ليس نصا بترميز { $encoding }: احفظ الملف بصيغة CSV UTF-8 أو XLSX
sheet-open-quote = في السطر { $line } علامة اقتباس لم تغلق
sheet-unknown-field = لا حقل باسم { $field }؛ الحقول هي { $fields }
sheet-unknown-sheet = لا ورقة باسم { $sheet }؛ الأوراق هي { $sheets }
sheet-unknown-column = لا عمود باسم { $column }؛ الأعمدة هي { $columns }
sheet-two-columns = عمودان باسم { $column }: غير اسم أحدهما
sheet-no-rows = لا صفوف تحت صف العناوين
sheet-all-hidden = كل الصفوف تحت صف العناوين مخفية: أزل تصفية الورقة، أو أظهر صفوفها
sheet-unnamed-column = العمود { $number } (بلا عنوان)
sheet-too-many-cells = خلاياه أكثر من العناوين؛ هل فيه فاصل بلا علامتي اقتباس؟
sheet-cell = الخلية { $cell }: "{ $text }"
sheet-cell-error = في حقل { $field } خطأ من برنامج الجداول
sheet-ditto = في حقل { $field } علامة تكرار: اكتب القيمة نفسها
sheet-struck-out = فيه خلية مشطوبة: احذف الصف أو أخفه، أو أعط المهمة حالة مثل مكتمل أو ملغي، أو أزل الشطب
sheet-quantity-unreadable = تعذرت قراءة الكمية
sheet-quantity-empty = الكمية فارغة؛ اكتب 0 إن لم يوجد شيء
sheet-quantity-negative = الكمية أقل من صفر
sheet-too-long = أقصى عدد لحروف حقل { $field } هو { $most }
sheet-unreadable = حقل { $field } { $cause }
sheet-uncalculated = صيغة حفظت دون نتيجتها: افتح المصنف في برنامج جداول، وأعد حسابه، ثم احفظه
sheet-lost-digits = فقد بعض أرقامه: نسق عموده نصا، وأدخله من جديد
sheet-unknown-format = له تنسيق أرقام لا يمكن تطبيقه: وسع عموده، أو نسقه نصا
sheet-not-a-date = تعذرت قراءة التاريخ: اكتبه مع سنته، هكذا 2027/03/14
sheet-not-a-time = تعذرت قراءة الوقت: اكتبه هكذا 14:30، أو اكتب وقتين بينهما شرطة
sheet-day-or-month = قد يبدأ التاريخ باليوم أو بالشهر: حدد ذلك في «إعدادات أخرى»
sheet-short-year = سنة التاريخ غير واضحة: اكتبها كاملة، أو حدد ترتيب التاريخ في «إعدادات أخرى»
sheet-century = قد تكون السنة في هذا القرن أو الذي قبله: اكتبها كاملة
sheet-noon-or-midnight = قد تنتهي الفترة ظهرا أو في منتصف الليل: اكتب بدايتها ونهايتها بنظام 24 ساعة
sheet-unknown-zone = المنطقة الزمنية غير معروفة: اكتبها مثل Asia/Riyadh أو UTC
sheet-wrong-weekday = التاريخ لا يوافق يوم الأسبوع المذكور معه
sheet-night-or-afternoon = قد يكون الوقت ليلا أو بعد الظهر: اكتبه هكذا 02:00 أو 14:00 (للعمل الليلي في مصنف، نسق العمود هكذا hh:mm)
sheet-decimal-time = قد يكون ما بعد الفاصلة دقائق أو كسرا: اكتب الوقت بنقطتين، هكذا 9:30
sheet-window-or-offset = قد يكون الوقت فترة أو معه فرق توقيت: اكتب الفترة دون ثوان، والوقت ذا الفرق بثوانيه
sheet-no-date = فيه وقت بلا تاريخ
sheet-no-start = فيه نهاية بلا بداية
sheet-ends-before-start = ينتهي قبل أن يبدأ: إن امتد إلى يوم آخر فاكتب للنهاية تاريخها
sheet-disagreement = في أعمدته تواريخ أو أوقات متعارضة
sheet-clocks-change = يتغير التوقيت حينها، فيسقط ذلك الوقت أو يتكرر: اكتب معه فرق التوقيت
sheet-not-a-duration = تعذرت قراءة المدة: اكتبها ساعات ودقائق، هكذا 1:30
sheet-duration-no-unit = المدة بلا وحدة: اكتبها ساعات ودقائق، هكذا 1:30، أو اختر عمودها لحقل المدة بالدقائق أو بالساعات
sheet-crew-counted = في الفريق عدد مكان اسم: اذكر كل واحد باسمه
sheet-one-or-two = قد يكون الفني شخصا واحدا أو اثنين: حدد معنى الفاصلة في «إعدادات أخرى»
sheet-not-a-mark = يجب أن يكون في حقل { $field } تاريخ أو 1 أو 0: صححه، أو تجاهل الحقل
sheet-unknown-status = الحالة "{ $word }" غير معروفة: حدد معناها في «إعدادات أخرى»
sheet-sku-empty = رقم القطعة فارغ
sheet-sku-also-on = القطعة "{ $sku }" في السطر { $line } أيضا
sheet-sku-twice = رقم قطعته مستخدم في صف سابق
sheet-name-empty = الاسم فارغ
sheet-form-name = اسم النموذج سطر واحد، وعدد حروفه من 1 إلى { $most }
sheet-form-no-survey = ليس فيه ورقة باسم survey فيها العمودان type و name
sheet-form-misplaced-row = السطر { $line } في غير موضعه: إن كان النموذج ملف CSV واحدا، فاسم كل ورقة وحده في العمود الأول، وتبدأ صفوفها من الثاني
sheet-form-too-large = يتجاوز النموذج مع قوائمه { $most } ميبيبايت
sheet-form-refused = لا يصلح النموذج كما هو

## Sheets: their fields. English has the names that the command line takes.

sheet-field-number = الرقم
sheet-field-title = الموضوع
sheet-field-technician = الفني
sheet-field-technician-2 = الفني الثاني
sheet-field-technician-3 = الفني الثالث
sheet-field-description = التعليمات
sheet-field-customer = العميل
sheet-field-address = العنوان
sheet-field-address-2 = العنوان 2
sheet-field-address-3 = العنوان 3
sheet-field-city = المدينة
sheet-field-postcode = الرمز البريدي
sheet-field-phone = الهاتف
sheet-field-email = البريد
sheet-field-priority = الأولوية
sheet-field-status = الحالة
sheet-field-finished = الانتهاء
sheet-field-cancelled = الإلغاء
sheet-field-scheduled-at = الموعد
sheet-field-time = الوقت
sheet-field-window = الفترة
sheet-field-time-zone = المنطقة الزمنية
sheet-field-end-date = تاريخ النهاية
sheet-field-end-time = وقت النهاية
sheet-field-duration-minutes = المدة بالدقائق
sheet-field-duration-hours = المدة بالساعات
sheet-field-duration = المدة
sheet-field-asset = الأصل
sheet-field-form = النموذج
sheet-field-sku = رقم القطعة
sheet-field-name = الاسم
sheet-field-barcode = الباركود
sheet-field-unit = الوحدة
