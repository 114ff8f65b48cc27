package detect

var hebrew = []rule{
	// Fields.
	{id: "he.card-number", cue: cueNumber, weight: 0.6, phrases: "(מספר|מס) (כרטיס|הכרטיס)", unless: "מתנה, מועדון"},
	{id: "he.expiry", cue: cueExpiry, weight: 0.25, phrases: "תוקף, תפוגה"},
	{id: "he.month", cue: cueMonth, phrases: "חודש"},
	{id: "he.year", cue: cueYear, phrases: "שנה"},
	{id: "he.card-code", cue: cueCode, weight: 0.3, phrases: "בגב הכרטיס"},
	{id: "he.security-code", cue: cueLooseCode, weight: 0.3, phrases: "קוד (אבטחה|אימות)", unless: "sms"},
	{id: "he.holder", cue: cueHolder, weight: 0.1, phrases: "שם בעל הכרטיס"},
	{id: "he.quantity", cue: cueQuantity, phrases: "כמות"},
	{id: "he.detail", cue: cueDetail, phrases: "שם (פרטי|משפחה|מלא), כתובת, רחוב, עיר, מיקוד, טלפון"},

	// Ways to pay.
	{id: "he.card", cue: cueCard, phrases: "כרטיס"},

	// Controls.
	{id: "he.place-order", cue: cueCommit, weight: 0.6, phrases: "(בצע|ביצוע|אישור|שלח|שליחת|אשר) (הזמנה|ההזמנה|תשלום)"},
	{id: "he.pay", cue: cueCommit, weight: 0.6, phrases: "(שלם|שלמו) (עכשיו|#)"},
	{id: "he.offer", cue: cueOffer, weight: 0.5, phrases: "^ (קנה|קנו|הזמן|שלם|לתשלום), (סיום|השלמת) (הזמנה|ההזמנה)"},
	{id: "he.add-to-cart", cue: cueAddToCart, phrases: "(הוסף|הוספה|הוסיפו) (לסל|לעגלה)"},

	// Amounts.
	{id: "he.total", cue: cueTotal, weight: 0.15, phrases: "סה כ, סך הכל", unless: "ביניים"},

	// The page as a whole.
	{id: "he.heading", cue: cueHeading, weight: 0.15, phrases: "(אמצעי|פרטי) תשלום"},
	{id: "he.past-order", cue: cuePast, weight: -0.35, phrases: "ההזמנות שלי"},
	{id: "he.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "תודה על (הזמנתך|ההזמנה), הזמנתך התקבלה"},
	{id: "he.declined", cue: cueDeclined, phrases: "התשלום (נכשל|נדחה)", unless: "אם"},
}
