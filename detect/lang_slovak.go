package detect

var slovak = []rule{
	// Fields.
	{id: "sk.card-number", cue: cueNumber, weight: 0.6, phrases: "číslo (platobnej|kreditnej) karty"},
	{id: "sk.expiry", cue: cueExpiry, weight: 0.25, phrases: "dátum (exspirácie|expirácie)"},
	{id: "sk.month", cue: cueMonth, phrases: "mesiac", unless: "narodenia"},
	{id: "sk.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(bezpečnostný|overovací) kód", unless: "sms"},
	{id: "sk.holder", cue: cueHolder, weight: 0.1, phrases: "(držiteľ|držiteľa) karty, meno na karte"},
	{id: "sk.detail", cue: cueDetail, phrases: "meno, priezvisko"},

	// Ways to pay.
	{id: "sk.other-method", cue: cueOtherMethod, phrases: "dobierka, dobierku, prevodom"},

	// Controls.
	{id: "sk.place-order", cue: cueCommit, weight: 0.6, phrases: "(odoslať|potvrdiť) objednávku, s povinnosťou platby, záväzne objednať", unless: "ako"},
	{id: "sk.offer", cue: cueOffer, weight: 0.5, phrases: "^ kúpiť"},
	{id: "sk.add-to-cart", cue: cueAddToCart, phrases: "do košíka", unless: "späť"},
	{id: "sk.harmless", cue: cueHarmless, phrases: "^ (odstrániť|zmeniť|späť|zavrieť|hľadať)"},

	// Amounts.
	{id: "sk.total", cue: cueTotal, weight: 0.15, phrases: "spolu, celkom", unless: "bez"},
	{id: "sk.due", cue: cueDue, weight: 0.15, phrases: "na úhradu"},

	// The page as a whole.
	{id: "sk.heading", cue: cueHeading, weight: 0.15, phrases: "spôsob platby, súhrn objednávky"},
	{id: "sk.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "ďakujeme za (vašu|váš|) (objednávku|nákup)", unless: "ak"},
	{id: "sk.declined", cue: cueDeclined, phrases: "platba (bola zamietnutá|zlyhala)", unless: "ak"},

	// Blockers.
	{id: "sk.human-check", cue: cueHumanCheck, phrases: "nie som robot"},
}
