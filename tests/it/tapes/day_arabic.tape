# The day of day.tape, on Arabic screens and an Arabic keyboard. Each row is read from the right.
# The letters for commands are those on the keys that bear r, n, f, y, q and the slash.

# part: offline
# The chiller: travel, work, readings, a photo and a signature. Completed.
Wait+Screen /(?s)المبرد.*الباب.*المضخة.*غير متصل/
Enter Wait+Screen /\[t تنقل\]/
Enter Wait+Screen /\[s بدء العمل\]/
Enter Wait+Screen /\[r التقرير\]/
Enter Wait+Screen /النتيجة/
Right Enter Enter Wait+Screen /Phase to phase/
Type "٤٠٢" Enter Wait+Screen /402[ #|]*\n.*Water in.*\n.*عدد/
Type "١٢٫٥" Enter Wait+Screen /12.5[ #|]*\n.*Water out.*\n.*عدد/
Type "٧" Enter Wait+Screen /Good/
Left Left Enter Wait+Screen /Yes/
Type "٢" Wait+Screen /Cleaned the coil/
Type "١" Wait+Screen /\[x\] Cleaned the coil/
Enter Left Wait+Screen /إرفاق ملف/
Type "المكثف" Enter Wait+Screen /المكثف.*jpg.*ك\.ب\)/
Down Down Wait+Screen /ما وجدته/
Type "نُظّف المكثف (R-410A) عند ٤٫٥ بار." Down 2 Left Wait+Screen /إضافة قطعة/
Type "مشبك خرطوم" Wait+Screen /إضافة "مشبك خرطوم"/ Down
Enter Wait+Screen /كم العدد/
Type "٢" Enter Wait+Screen /x.* مشبك خرطوم/
Down 3 Left Wait+Screen /يرجى قراءة ملخص/
Enter Wait+Screen /اسم من يوقع/
Type "علاء الحارس" Enter Wait+Screen /وقعه علاء الحارس/
Down 2 Enter Wait+Screen /جاهز للتقديم/
Enter Wait+Screen /(?s)حفظ على هذا الجهاز - ينتظر المزامنة.*العودة إلى القائمة/
Enter Wait+Screen /1 المهام/

# The door: needs a return visit. Meanwhile the office cancels it.
Down Enter Wait+Screen /الباب.*\n.*مجدولة/
Type "ق" Wait+Screen /النتيجة/
Left Enter Left Wait+Screen /إرفاق ملف/
Type "الباب" Enter Wait+Screen /الباب.*jpg.*ك\.ب\)/
Down Down Wait+Screen /ما وجدته/
Type "طلبت الحشية، ولا تتوفر قبل الأحد." Down 6 Enter Wait+Screen /(?s)جاهز للتقديم.*تحتاج عودة/
Enter Wait+Screen /العودة إلى القائمة/
Enter Wait+Screen /1 المهام/

# A neighbour asks for a visit: a new contact, and a follow-up for it.
Type "٣" Wait+Screen /n جديدة/
Type "ى" Wait+Screen /جهة اتصال جديدة/
Type "مقهى الزاوية" Down Type "555 0199" Down 3 Enter Wait+Screen /> +مقهى الزاوية.*ينتظر/
Type "ب" Wait+Screen /تخص مقهى الزاوية/
Type "عرض سعر مجمد" Down 5 Enter Wait+Screen /(?s)جديدة - عرض سعر مجمد.*ينتظر المزامنة/
Escape Wait+Screen /1 المهام/
Type "٢" Wait+Screen /في الطريق/

# part: the link is back
Type "غ" Wait+Screen /(?s)يحتاج إليك.*تعارض +تقرير.*منته/
Enter Wait+Screen /(?s)ما أرسلته.*ما يقوله الخادم الآن.*الحشية.*\[تركه\]/
Enter Wait+Screen /للمراجعة: 1/

# part: the office has accepted it
Type "غ" Wait+Screen /مؤكد +قبله المكتب/
Escape Wait+Screen /لا شيء ينتظر/
Type "١" Wait+Screen /المضخة/

# part: offline again, and the office has withdrawn access by mistake
# The pump: nobody in.
Type "ظ" Wait+Screen /مسح البحث/
Type "مضخة" Wait+Screen /بحث مضخة/ Down
Enter Wait+Screen /بدء العمل/
Type "ق" Wait+Screen /النتيجة/
Left 2 Enter Wait+Screen /لماذا تعذر الدخول/
Type "لا أحد هنا." Down 6 Enter Wait+Screen /(?s)جاهز للتقديم.*تعذر الدخول/
Enter Wait+Screen /حفظ على هذا الجهاز - ينتظر المزامنة/

# part: the link is back, and the report is rejected
Wait+Screen /(?s)مرفوض.*\[v معرفة السبب\]/
Enter Wait+Screen /(?s)ليست لديك صلاحية.*\[c تصحيح\]/

# part: the office has given it back
Enter Wait+Screen /تصحيح.*\n.*حفظ تلقائي/
Down 2 Type " تركت بطاقة." Down 6 Enter Wait+Screen /(?s)جاهز للتقديم.*تركت بطاقة/
Enter Wait+Screen /(?s)أكد الخادم التقرير.*لا شيء ينتظر/
Type "ض"
