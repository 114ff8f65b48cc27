package detect

var ukrainian = []rule{
	// Fields.
	{id: "uk.card-number", cue: cueNumber, weight: 0.6,
		phrases: "номер (банківської|платіжної|кредитної|) (картки|карти)",
		unless:  "подарункової, бонусної, лояльності"},
	{id: "uk.expiry", cue: cueExpiry, weight: 0.25, phrases: "(термін|строк) дії, дійсна до"},
	{id: "uk.month", cue: cueMonth, phrases: "місяць", unless: "народження"},
	{id: "uk.year", cue: cueYear, phrases: "рік, рр", unless: "народження, дд"},
	{id: "uk.security-code", cue: cueLooseCode, weight: 0.3, phrases: "код безпеки", unless: "sms"},
	{id: "uk.holder", cue: cueHolder, weight: 0.1, phrases: "(власник|власника) (картки|карти), на картці"},
	{id: "uk.quantity", cue: cueQuantity, phrases: "кількість"},
	{id: "uk.detail", cue: cueDetail, phrases: "прізвище, адреса, вулиця, місто, відділення"},

	// Ways to pay.
	{id: "uk.card", cue: cueCard, phrases: "картка, картки"},
	{id: "uk.other-method", cue: cueOtherMethod, phrases: "готівкою, при отриманні, післяплата"},

	// Controls.
	{id: "uk.place-order", cue: cueCommit, weight: 0.6, phrases: "(підтвердити|підтверджую|надіслати) замовлення, замовлення підтверджую", unless: "як"},
	{id: "uk.pay", cue: cueCommit, weight: 0.6, phrases: "(сплатити|оплатити) (зараз|замовлення|#), підтвердити оплату", unless: "як, частинами"},
	{id: "uk.offer", cue: cueOffer, weight: 0.5, phrases: "^ (купити|замовити|сплатити|оплатити), оформити замовлення", unless: "дзвінок"},
	{id: "uk.onward", cue: cueOnward, phrases: "^ (продовжити|далі|підтвердити) $"},
	{id: "uk.add-to-cart", cue: cueAddToCart, phrases: "додати (в|у|до) (кошик|кошика)"},
	{id: "uk.harmless", cue: cueHarmless, phrases: "^ (застосувати|видалити|змінити|скасувати|закрити), продовжити покупки"},

	// Amounts.
	{id: "uk.total", cue: cueTotal, weight: 0.15, phrases: "разом, всього, усього, загальна сума"},
	{id: "uk.due", cue: cueDue, weight: 0.15, phrases: "до (сплати|оплати)"},

	// The page as a whole.
	{id: "uk.heading", cue: cueHeading, weight: 0.15, phrases: "оформлення замовлення, спосіб оплати"},
	{id: "uk.past-order", cue: cuePast, weight: -0.35, phrases: "мої замовлення"},
	{id: "uk.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "дякуємо за (ваше|) (замовлення|покупку), замовлення (успішно|) (оформлено|прийнято)",
		unless:  "якщо, після, не"},
	{id: "uk.declined", cue: cueDeclined, phrases: "(платіж|оплату|картку) відхилено, недостатньо коштів", unless: "якщо"},
}
