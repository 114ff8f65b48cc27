package detect

var arabic = []rule{
	// Fields.
	{id: "ar.card-number", cue: cueNumber, weight: 0.6, phrases: "رقم (البطاقة|بطاقة|بطاقتك|الكارت)", unless: "الهدايا, الهدية, هدية, الهوية, الولاء"},
	{id: "ar.expiry", cue: cueExpiry, weight: 0.25, phrases: "تاريخ (الانتهاء|انتهاء|الصلاحية), انتهاء الصلاحية", unless: "الجواز, الهوية"},
	{id: "ar.month", cue: cueMonth, phrases: "الشهر, شهر", unless: "الميلاد"},
	{id: "ar.year", cue: cueYear, phrases: "السنة, سنة", unless: "الميلاد"},
	{id: "ar.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(رمز|كود) (الأمان|التحقق|الحماية)", unless: "الجوال, الهاتف"},
	{id: "ar.holder", cue: cueHolder, weight: 0.1, phrases: "(حامل|صاحب) البطاقة, على البطاقة", unless: "رقم"},
	{id: "ar.other-card", cue: cueOtherCard, phrases: "بطاقة (هدية|هدايا|الهدايا)"},
	{id: "ar.side-field", cue: cueSideField, phrases: "(كود|رمز) الخصم, بحث"},
	{id: "ar.quantity", cue: cueQuantity, phrases: "الكمية"},
	{id: "ar.detail", cue: cueDetail, phrases: "الاسم, العنوان, المدينة, الشارع, الهاتف, الجوال, البريد"},
	{id: "ar.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "(رقم|بيانات) البطاقة"},

	// Ways to pay.
	{id: "ar.card", cue: cueCard, phrases: "بطاقة, البطاقة"},
	{id: "ar.last-digits", cue: cueLastDigits, phrases: "(تنتهي|المنتهية) (ب|بالأرقام|) #"},
	{id: "ar.other-method", cue: cueOtherMethod, phrases: "عند الاستلام, تحويل بنكي"},

	// Controls.
	{id: "ar.place-order", cue: cueCommit, weight: 0.6, phrases: "(تأكيد|إرسال|تقديم|تنفيذ|أكد) (الطلب|الشراء|طلبك)", unless: "كيفية"},
	{id: "ar.pay", cue: cueCommit, weight: 0.6, phrases: "ادفع (الآن|#), الدفع الآن, (تأكيد|إتمام) الدفع", unless: "لاحقا"},
	{id: "ar.offer", cue: cueOffer, weight: 0.5,
		phrases: "(إتمام|إكمال) (الطلب|الشراء|عملية الشراء), ^ (اشتر|اشتري|شراء|ادفع|دفع|اطلب|احجز|تبرع)",
		unless:  "لاحقا"},
	{id: "ar.onward", cue: cueOnward, phrases: "^ (متابعة|التالي|استمرار|تأكيد) $"},
	{id: "ar.add-to-cart", cue: cueAddToCart, phrases: "(أضف|إضافة) (إلى السلة|للسلة|إلى العربة|إلى عربة|إلى سلة|إلى الحقيبة)"},
	{id: "ar.harmless", cue: cueHarmless, phrases: "^ (تطبيق|حذف|إزالة|تعديل|تغيير|رجوع|إلغاء|إغلاق|بحث), (متابعة|مواصلة) التسوق"},

	// Amounts.
	{id: "ar.total", cue: cueTotal, weight: 0.15, phrases: "المجموع, الإجمالي, إجمالي", unless: "الفرعي, الجزئي, المنتجات, الخصم"},
	{id: "ar.due", cue: cueDue, weight: 0.15, phrases: "المبلغ المستحق"},
	{id: "ar.part", cue: cuePart, phrases: "الفرعي, الشحن, التوصيل, الضريبة, الخصم"},

	// The page as a whole.
	{id: "ar.heading", cue: cueHeading, weight: 0.15, phrases: "طريقة الدفع, ^ الدفع $"},
	{id: "ar.past-order", cue: cuePast, weight: -0.35, phrases: "طلباتي"},
	{id: "ar.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "شكرا (لطلبك|على طلبك), تم (تأكيد|استلام) طلبك, تم الدفع بنجاح", unless: "إذا, لم"},
	{id: "ar.declined", cue: cueDeclined, phrases: "تم رفض (البطاقة|الدفع|العملية), (فشل|فشلت) (عملية|) الدفع", unless: "إذا"},

	// Blockers.
	{id: "ar.human-check", cue: cueHumanCheck, phrases: "لست (برنامج|) روبوت"},
}
