package detect

// englishAmounts holds the English words that label an amount.
var englishAmounts = []rule{
	{id: "en.total", cue: cueTotal, weight: 0.15, phrases: "total, ^ (donation|payment|bid|) amount $",
		unless: "sub total, (item|items|product|products|merchandise|line|tax|vat|shipping|delivery|discount|savings) total, " +
			"total (savings|saved|discount|discounts|tax|taxes|vat|shipping|delivery|items|fees|before|excl|excluding|ex|without|weight|points|raised|value|of)"},
	{id: "en.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "(grand|final) total, total (incl|including|inc|with) (vat|tax|taxes|gst)"},
	{id: "en.due", cue: cueDue, weight: 0.15,
		phrases: "(amount|total|balance|payment) (due|payable|to pay), (due|pay|total|charged|billed) (today|now), ^ (you|to) pay $, today s (total|charge), (you will|you ll|will) be charged $",
		unless:  "later, at (the|) (property|hotel), due (on|after|at)"},
	{id: "en.part", cue: cuePart,
		phrases: "subtotal, sub total, shipping, delivery, postage, handling, tax, taxes, vat, gst, discount, savings, save, saved, coupon, promo, fee, fees, tip, balance, ^ was, rrp, ^ items $, total"},
	{id: "en.tax-note", cue: cueTaxNote, phrases: "^ (incl|including|inc|includes) (#|) (vat|tax|taxes|gst) $"},
	{id: "en.recurring", cue: cueRecurring,
		phrases: "(per|a|every|each) (week|month|year|quarter), # (usd|eur|gbp|) (wk|week|mo|month|yr|year) ($|after|until|billed|plus), monthly, yearly, annually, weekly, renews, every # (days|weeks|months)",
		unless:  "as low as, apr, financing, interest free"},
	{id: "en.later", cue: cueLater, phrases: "then, thereafter, after (the|your|) (free|) trial, renews, next (payment|charge), as low as, ^ or $"},
	{id: "en.not-charged", cue: cueNotCharged, phrases: "^ was, rrp, msrp, (list|regular|original) price, save, (over|above) $, raised, goal"},
}
