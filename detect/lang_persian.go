package detect

var persian = []rule{
	// Fields.
	{id: "fa.card-number", cue: cueNumber, weight: 0.6, phrases: "شماره کارت", unless: "هدیه"},
	{id: "fa.expiry", cue: cueExpiry, weight: 0.25, phrases: "تاریخ انقضا"},

	// Controls.
	{id: "fa.place-order", cue: cueCommit, weight: 0.6, phrases: "(ثبت نهایی|تایید) سفارش"},
	{id: "fa.offer", cue: cueOffer, weight: 0.5, phrases: "^ (پرداخت|خرید|ثبت سفارش)"},
	{id: "fa.add-to-cart", cue: cueAddToCart, phrases: "افزودن به سبد"},

	// Amounts.
	{id: "fa.total", cue: cueTotal, weight: 0.15, phrases: "جمع کل, قابل پرداخت"},

	// The page as a whole.
	{id: "fa.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "سفارش شما (با موفقیت|) ثبت شد"},
}
