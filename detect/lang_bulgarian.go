package detect

var bulgarian = []rule{
	// Fields.
	{id: "bg.card-number", cue: cueNumber, weight: 0.6, phrases: "номер на (кредитна|банкова|) (карта|картата)", unless: "клиентска, подарък"},
	{id: "bg.expiry", cue: cueExpiry, weight: 0.25, phrases: "валидност, валидна до, дата на изтичане"},
	{id: "bg.month", cue: cueMonth, phrases: "месец"},
	{id: "bg.year", cue: cueYear, phrases: "година"},
	{id: "bg.security-code", cue: cueLooseCode, weight: 0.3, phrases: "код за сигурност"},
	{id: "bg.holder", cue: cueHolder, weight: 0.1, phrases: "картодържател, картодържателя, име (на|върху) картата"},
	{id: "bg.detail", cue: cueDetail, phrases: "населено място, пощенски код"},

	// Ways to pay.
	{id: "bg.other-method", cue: cueOtherMethod, phrases: "наложен платеж, банков превод"},

	// Controls.
	{id: "bg.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(потвърди|потвърдете|изпрати|изпратете|потвърждавам) поръчката, със задължение за плащане"},
	{id: "bg.pay", cue: cueCommit, weight: 0.6, phrases: "(плати|платете) (сега|#)"},
	{id: "bg.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (купи|поръчай|поръчвам|плати), (завърши|завършете|завършване на|финализирай|приключи) поръчката"},
	{id: "bg.add-to-cart", cue: cueAddToCart, phrases: "добави в (количката|кошницата)"},

	// Amounts.
	{id: "bg.total", cue: cueTotal, weight: 0.15, phrases: "общо, обща сума, крайна сума", unless: "без"},
	{id: "bg.due", cue: cueDue, weight: 0.15, phrases: "за плащане"},

	// The page as a whole.
	{id: "bg.heading", cue: cueHeading, weight: 0.15, phrases: "(начин|метод) на плащане"},
	{id: "bg.past-order", cue: cuePast, weight: -0.35, phrases: "моите поръчки"},
	{id: "bg.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "благодарим (ви|) за (вашата|) (поръчка|поръчката)"},
}
