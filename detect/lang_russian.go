package detect

const russianNotYet = "если, когда, после, будет, как, почему, в случае"

var russian = []rule{
	// Fields.
	{id: "ru.card-number", cue: cueNumber, weight: 0.6,
		phrases: "номер (банковской|кредитной|платёжной|вашей|) карты",
		unless:  "подарочной, бонусной, дисконтной, лояльности, клубной, скидочной"},
	{id: "ru.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "срок действия, (действует|действительна) до, дата окончания, мм (гг|гггг)",
		unless:  "паспорта, документа, дд"},
	{id: "ru.month", cue: cueMonth, phrases: "месяц, мм", unless: "рождения, дд"},
	{id: "ru.year", cue: cueYear, phrases: "год, гг, гггг", unless: "рождения, дд"},
	{id: "ru.security-code", cue: cueLooseCode, weight: 0.3,
		phrases: "код (безопасности|проверки), (защитный|секретный|проверочный) код, цифры (на обороте|с обратной стороны)",
		unless:  "смс, sms, картинки, картинке"},
	{id: "ru.holder", cue: cueHolder, weight: 0.1,
		phrases: "(владелец|владельца|держатель|держателя) карты, (имя|фамилия) на карте, имя (владельца|держателя)"},
	{id: "ru.other-card", cue: cueOtherCard,
		phrases: "(подарочная|подарочной|бонусная|бонусной|дисконтная|дисконтной) (карта|карты), (карта|карты) лояльности, подарочный сертификат"},
	{id: "ru.side-field", cue: cueSideField, phrases: "промокод, купон, купона, поиск"},
	{id: "ru.quantity", cue: cueQuantity, phrases: "количество, кол во"},
	{id: "ru.amount-field", cue: cueAmountField, phrases: "сумма, ставка"},
	{id: "ru.detail", cue: cueDetail,
		phrases: "имя, фамилия, отчество, фио, адрес, улица, дом, квартира, город, индекс, телефон, телефона, комментарий"},
	{id: "ru.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "(номер|номера|данные|данных) карты", unless: "подарочной"},

	// Ways to pay.
	{id: "ru.card", cue: cueCard, phrases: "карта, карты, картой"},
	{id: "ru.last-digits", cue: cueLastDigits, phrases: "(заканчивается|оканчивается|оканчивающаяся) на #"},
	{id: "ru.stored-card", cue: cueStored, phrases: "(сохранённая|привязанная) карта, (сохранённой|привязанной) картой", unless: "нет"},
	{id: "ru.new-card", cue: cueNewCard, phrases: "(новая|другая) карта, (новой|другой) картой"},
	{id: "ru.other-method", cue: cueOtherMethod,
		phrases: "наличными, наличные, при получении, наложенный платёж, сбп, юmoney, банковский перевод"},

	// Controls.
	{id: "ru.yes", cue: cueYes, phrases: "^ да ($|купить|оплатить|подтверждаю)"},
	{id: "ru.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(подтвердить|подтверждаю|отправить|разместить|завершить) (заказ|покупку), заказ подтверждаю, " +
			"(подтвердить|завершить) (бронирование|оформление)",
		unless: "как"},
	{id: "ru.pay", cue: cueCommit, weight: 0.6,
		phrases: "(оплатить|заплатить) (сейчас|заказ|покупку|#), и оплатить, подтвердить (оплату|платёж)",
		unless:  "как, позже, частями"},
	{id: "ru.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (купить|заказать|оплатить|заплатить|забронировать|пожертвовать|пополнить), (оформить|сделать) (заказ|покупку)",
		unless:  "как, звонок"},
	{id: "ru.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ подписаться, оформить подписку", unless: "рассылку, новости"},
	{id: "ru.trial", cue: cueTrial, phrases: "пробный период, попробовать бесплатно"},
	{id: "ru.onward", cue: cueOnward, phrases: "^ (продолжить|далее|дальше|подтвердить|готово|отправить) $"},
	{id: "ru.step", cue: cueStep, phrases: "к оплате $"},
	{id: "ru.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "к оформлению"},
	{id: "ru.add-to-cart", cue: cueAddToCart, phrases: "в корзину", unless: "перейти, вернуться"},
	{id: "ru.harmless", cue: cueHarmless,
		phrases: "^ (применить|удалить|изменить|редактировать|назад|вернуться|отмена|отменить|закрыть|найти|войти), продолжить покупки, промокод, " +
			"адрес, доставка, доставки, самовывоз",
		unless: "оплатить, купить, заказать"},

	// Amounts.
	{id: "ru.total", cue: cueTotal, weight: 0.15,
		phrases: "итого, итог, всего, сумма заказа, общая (сумма|стоимость)",
		unless:  "без, скидка, промежуточный"},
	{id: "ru.due", cue: cueDue, weight: 0.15, phrases: "к оплате"},
	{id: "ru.part", cue: cuePart, phrases: "подытог, товары, доставка, доставки, скидка, ндс, экономия"},
	{id: "ru.recurring", cue: cueRecurring, phrases: "в (месяц|год|неделю), # мес, ежемесячно, ежегодно", unless: "рассрочка, кредит"},
	{id: "ru.later", cue: cueLater, phrases: "затем, далее"},

	// The page as a whole.
	{id: "ru.url", cue: cueURL, weight: 0.15, phrases: "oplata, oformlenie, оплата"},
	{id: "ru.review", cue: cueReview, phrases: "(проверьте|подтверждение) (заказ|заказа)"},
	{id: "ru.asks-to-buy", cue: cueAsksToBuy,
		phrases: "хотите (купить|оплатить|заказать), будет (списано|списана), (подтвердить|подтвердите) (заказ|покупку|оплату)",
		unless:  "не"},
	{id: "ru.asks-to-drop", cue: cueAsksToDrop, phrases: "удалить, очистить, выйти"},
	{id: "ru.heading", cue: cueHeading, weight: 0.15,
		phrases: "оформление заказа, ^ оплата (заказа|картой|) $, способ оплаты, подтверждение заказа"},
	{id: "ru.past-order", cue: cuePast, weight: -0.35, phrases: "мои заказы, история заказов"},
	{id: "ru.newsletter", cue: cueNewsletter, phrases: "рассылка, рассылку, рассылки"},
	{id: "ru.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "(спасибо|благодарим) за (ваш|вашу|) (заказ|покупку|оплату), заказ (no #|#|) (успешно|) (оформлен|принят|подтверждён|оплачен), " +
			"(оплата|платёж) (прошла|прошёл) успешно",
		unless: russianNotYet + ", не"},
	{id: "ru.declined", cue: cueDeclined,
		phrases: "(платёж|карта|оплата|операция) (была|был|) (отклонён|отклонена|не прошла|не прошёл), недостаточно средств, ошибка оплаты",
		unless:  russianNotYet},

	// Blockers.
	{id: "ru.captcha-task", cue: cueCaptchaPrompt, phrases: "введите (символы|код|текст) с (картинки|изображения)"},
	{id: "ru.human-check", cue: cueHumanCheck, phrases: "(я|вы) не робот"},
	{id: "ru.security-challenge", cue: cueChallenge, phrases: "проверка (вашего|) браузера"},
	{id: "ru.rate-limit", cue: cueRateLimit, phrases: "слишком много (запросов|попыток)"},
	{id: "ru.login-wall", cue: cueLoginWall, phrases: "(войдите|авторизуйтесь) чтобы, (требуется|необходима) авторизация"},
	{id: "ru.sign-in", cue: cueSignIn, phrases: "войти, вход"},
}
