package detect

const polishNotYet = "jeśli, jeżeli, gdy, kiedy, zostanie, jak, dlaczego"

var polish = []rule{
	// Fields.
	{id: "pl.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(numer|nr) karty",
		unless:  "podarunkowej, upominkowej, lojalnościowej, klienta, rabatowej"},
	{id: "pl.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "(data|termin) (ważności|wygaśnięcia), ważna do, mm (rr|rrrr)",
		unless:  "dokumentu, paszportu, dd"},
	{id: "pl.month", cue: cueMonth, phrases: "miesiąc", unless: "urodzenia"},
	{id: "pl.year", cue: cueYear, phrases: "rok, rr, rrrr", unless: "urodzenia, narození, narodenia, dd"},
	{id: "pl.security-code", cue: cueLooseCode, weight: 0.3, phrases: "kod (bezpieczeństwa|zabezpieczający|weryfikacyjny)", unless: "sms, obrazka"},
	{id: "pl.holder", cue: cueHolder, weight: 0.1, phrases: "(posiadacza|właściciela|posiadacz|właściciel) karty, nazwisko na karcie"},
	{id: "pl.other-card", cue: cueOtherCard, phrases: "(karta|karty|kartę) (podarunkowa|podarunkowej|podarunkową|upominkowa|lojalnościowa)"},
	{id: "pl.side-field", cue: cueSideField, phrases: "kod (rabatowy|promocyjny), kupon, szukaj"},
	{id: "pl.quantity", cue: cueQuantity, phrases: "ilość"},
	{id: "pl.amount-field", cue: cueAmountField, phrases: "kwota"},
	{id: "pl.detail", cue: cueDetail, phrases: "imię, nazwisko, ulica, miasto, miejscowość, kod pocztowy, telefonu, uwagi, nip"},
	{id: "pl.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "(numer|numeru|dane|danych) karty, płatności kartą", unless: "podarunkowej"},

	// Ways to pay.
	{id: "pl.card", cue: cueCard, phrases: "karta, karty, kartę"},
	{id: "pl.last-digits", cue: cueLastDigits, phrases: "(kończąca|kończącą) się (na|cyframi) #, końcówką #"},
	{id: "pl.stored-card", cue: cueStored, phrases: "zapisana karta"},
	{id: "pl.new-card", cue: cueNewCard, phrases: "(nowa|inna|nową|inną) (karta|kartę)"},
	{id: "pl.other-method", cue: cueOtherMethod, phrases: "blik, przelew, przelewy, za pobraniem, przy odbiorze, payu"},

	// Controls.
	{id: "pl.yes", cue: cueYes, phrases: "^ tak ($|kupuję|zamawiam)"},
	{id: "pl.place-order", cue: cueCommit, weight: 0.6,
		phrases: "z obowiązkiem zapłaty, (kupuję|zamawiam|potwierdzam|kup|zamów|potwierdź) i (płacę|zapłać), " +
			"(potwierdź|potwierdzam|zatwierdź|wyślij) (zamówienie|zakup)",
		unless: "jak"},
	{id: "pl.pay", cue: cueCommit, weight: 0.6,
		phrases: "(zapłać|płacę) (teraz|#), (potwierdź|zatwierdź) płatność, dokonaj płatności",
		unless:  "jak, później, za # dni"},
	{id: "pl.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (kup|kupuję|zamów|zamawiam|zapłać|płacę|opłać|rezerwuj|wpłać), (złóż|składam|finalizuj|sfinalizuj) zamówienie",
		unless:  "później"},
	{id: "pl.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ subskrybuj", unless: "newsletter"},
	{id: "pl.onward", cue: cueOnward, phrases: "^ (dalej|kontynuuj|przejdź dalej|potwierdź|zatwierdź) $"},
	{id: "pl.step", cue: cueStep, phrases: "do (płatności|podsumowania)"},
	{id: "pl.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "do kasy, realizuj zamówienie"},
	{id: "pl.add-to-cart", cue: cueAddToCart, phrases: "dodaj do koszyka, ^ do koszyka"},
	{id: "pl.harmless", cue: cueHarmless,
		phrases: "^ (zastosuj|usuń|zmień|edytuj|wróć|powrót|wstecz|anuluj|zamknij|szukaj|zaloguj), kontynuuj zakupy, kod rabatowy, dostawa, " +
			"dostawy",
		unless: "zapłać, płacę, zapłaty"},

	// Amounts.
	{id: "pl.total", cue: cueTotal, weight: 0.15,
		phrases: "razem, suma, łącznie, wartość zamówienia, łączna (kwota|wartość)",
		unless:  "netto, częściowa, produktów, bez"},
	{id: "pl.due", cue: cueDue, weight: 0.15, phrases: "do zapłaty"},
	{id: "pl.part", cue: cuePart, phrases: "wartość produktów, suma częściowa, dostawa, dostawy, wysyłka, rabat, zniżka"},
	{id: "pl.recurring", cue: cueRecurring, phrases: "miesięcznie, rocznie, # mies", unless: "rat, raty"},
	{id: "pl.later", cue: cueLater, phrases: "potem, następnie"},

	// The page as a whole.
	{id: "pl.url", cue: cueURL, weight: 0.15, phrases: "platnosc, platnosci, zamowienie, kasa"},
	{id: "pl.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ (płatność|kasa) $, (metoda|sposób|forma|metodę) płatności, dostawa i płatność"},
	{id: "pl.past-order", cue: cuePast, weight: -0.35, phrases: "moje zamówienia, historia zamówień"},
	{id: "pl.newsletter", cue: cueNewsletter, phrases: "newslettera, newsletterze"},
	{id: "pl.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "dziękujemy za (złożenie|twoje|) (zamówienie|zamówienia|zakup|zakupy), " +
			"(zamówienie|płatność) (#|) (zostało|została|) (złożone|przyjęte|potwierdzone|zrealizowana|przyjęta)",
		unless: polishNotYet + ", nie"},
	{id: "pl.declined", cue: cueDeclined, phrases: "(płatność|karta|transakcja) (została|) (odrzucona|nieudana|nie powiodła się)", unless: polishNotYet},

	// Blockers.
	{id: "pl.human-check", cue: cueHumanCheck, phrases: "nie (jestem|jesteś) robotem"},
	{id: "pl.rate-limit", cue: cueRateLimit, phrases: "zbyt wiele (żądań|prób|zapytań)"},
	{id: "pl.login-wall", cue: cueLoginWall, phrases: "zaloguj się aby (kontynuować|zobaczyć)"},
	{id: "pl.sign-in", cue: cueSignIn, phrases: "zaloguj"},
}
