package detect

// totalInOtherLanguages lists what is not the total in languages that share the word.
const totalInOtherLanguages = "sous total, total (ht|hors|partiel|parcial|partial|sin|sem|fara), total (tva|iva) $, " +
	"total (des|de|dos|) (articles|produits|productos|articulos|produtos|produse|remises|descuento|descuentos|desconto|economies|ahorro|livraison|envio|frete)"

// englishAmounts holds the English words that label an amount.
var englishAmounts = []rule{
	{id: "en.total", cue: cueTotal, weight: 0.15, phrases: "total, ^ (donation|payment|bid|order|) amount $, ^ (order|your) sum $",
		unless: "sub total, (item|items|product|products|merchandise|goods|line|tax|vat|shipping|delivery|discount|savings|points) total, " +
			"total (savings|saving|saved|discount|discounts|tax|taxes|vat|gst|shipping|delivery|transport|postage|item|items|products|goods|merchandise|fee|fees|before|excl|excluding|ex|without|net|" +
			"weight|points|rewards|quantity|qty|raised|value|of|interest|paid|refund|refunded|mrp|rrp), total (price|amount|cost) (before|excl|excluding|ex|without|saved|paid), " +
			"total (sales|estimated) tax, total you (save|saved), (original|previous|old|partial) total, " + totalInOtherLanguages},
	{id: "en.grand-total", cue: cueGrandTotal, weight: 0.15,
		phrases: "(grand|final|order) total, total (price|amount|) (incl|including|inc|with) (vat|tax|taxes|gst), total (vat|tax|taxes|gst) (included|incl), ^ final (price|amount) ($|with|incl|including)",
		unless:  "total (before|excl|excluding|ex|without|savings|discount), (original|previous|minimum) order"},
	{id: "en.due", cue: cueDue, weight: 0.15,
		phrases: "(amount|total|balance|payment) (due|payable|to pay|to be paid|to be charged), (due|pay|total|charged|billed|payable) (today|now), ^ (you|to|left to) pay $, ^ to be paid $, " +
			"today s (total|charge|payment), (you will|you ll|will) be charged $",
		unless: "later, at (the|) (property|hotel), due (on|after|at|in), total now $"},
	{id: "en.part", cue: cuePart,
		phrases: "subtotal, sub total, shipping, delivery, postage, handling, tax, taxes, vat, gst, hst, pst, duties, discount, discounts, savings, save, saved, coupon, promo, promotion, " +
			"fee, fees, surcharge, tip, balance, store credit, ^ was, rrp, ^ (items|item s|products|merchandise) (#|) $, (product|products|order) value, (value|cost) of (products|goods), ^ (incl|including|includes), total"},
	{id: "en.tax-note", cue: cueTaxNote,
		phrases: "^ (incl|including|inc|includes|inclusive of) (all|) (#|) (vat|tax|taxes|gst) $, ^ (vat|tax|taxes|gst) (included|incl) $"},
	{id: "en.recurring", cue: cueRecurring,
		phrases: "(per|a|every|each) (week|month|year|quarter|annum), # (usd|eur|gbp|cad|aud|) (wk|week|mo|month|yr|year) ($|after|until|billed|plus|thereafter|starting|from|cancel), " +
			"monthly, yearly, annually, quarterly, weekly, renews, recurring, every # (days|weeks|months|years)",
		unless: "as low as, apr, financing, interest free, ^ (or|from), pay later, monthly payments, affirm, klarna, afterpay"},
	{id: "en.later", cue: cueLater,
		phrases: "then, thereafter, after (the|your|) (free|) trial, renews, renewal (price|total), next (payment|charge), as low as, ^ or $, (due|pay) later, recurring total, " +
			"(payments|installments|instalments) of, per (installment|instalment)"},
	{id: "en.item-detail", cue: cueItemDetail,
		phrases: "^ (color|colour|size|style|width|sku|code|model), ^ (item|article) (#|no|number), ^ (unit|item|your|sale|) price $, ^ (each|sale|new|free|gift|available|edit|remove|delete|details|summary) $, (in|out of) stock, " +
			"^ (my|your|shopping|) (cart|bag|basket|order) (#|) $, order summary, ^ item details, terms (and|) conditions, (shipping|delivery) (method|options), payment information, (privacy|returns|refund) policy, ^ gift card $, on gift card, save for later, move to, sold by, (business|working) days, flat rate, courier"},
	{id: "en.not-charged", cue: cueNotCharged,
		phrases: "^ was, was $, rrp, msrp, (list|regular|original|old) price, save, saved, savings, ^ discount $, (over|above) $, raised, goal"},
}

// measures holds, for any language, what follows a number that is not money.
var measures = []rule{
	{id: "any.count", cue: cueQuantity,
		phrases: "^ # (item|items|pc|pcs|piece|pieces|unit|units|ea|qty|x|product|products|article|articles|art|artikel|artikelen|stk|stück|st|stuk|stuks|pz|pezzi|articoli|" +
			"ud|uds|un|und|unidad|unidades|artículo|artículos|itens|szt|ks|kpl|db|buc|kom|vnt|adet|ürün|vare|varer|vara|varor|τεμ|τεμάχιο|τεμάχια|προϊόν|προϊόντα|" +
			"шт|штук|штуки|бр|товар|товара|товаров|товари|товарів|позиции|позиций|قطعة|قطع|منتج|منتجات|عدد|פריט|פריטים|件|件商品|点|個|个|枚|台|本|개|건|ชิ้น|รายการ|cái) $"},
	{id: "any.measure", cue: cuePart,
		phrases: "^ # (kg|g|mg|lb|lbs|oz|ml|cm|mm|m|ft|in|mi|kb|mb|gb|tb|kwh|kcal|h|hr|hrs|min|mins|sec|day|days|hour|hours|week|year|pt|pts|points|miles|star|stars|hits|seat|user|page|vote|" +
			"кг|г|мин|дней|балл|балла|баллов|бонусов|人|名|日|天|泊|分|条|页|ポイント|积分|명|포인트|نقطة) $"},
}
