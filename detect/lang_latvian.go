package detect

var latvian = []rule{
	// Fields.
	{id: "lv.card-number", cue: cueNumber, weight: 0.6, phrases: "kartes numurs", unless: "dāvanu, klienta"},
	{id: "lv.expiry", cue: cueExpiry, weight: 0.25, phrases: "derīguma termiņš, derīga līdz"},
	{id: "lv.security-code", cue: cueLooseCode, weight: 0.3, phrases: "drošības kods"},

	// Controls.
	{id: "lv.place-order", cue: cueCommit, weight: 0.6, phrases: "(apstiprināt|veikt|iesniegt) pasūtījumu"},
	{id: "lv.offer", cue: cueOffer, weight: 0.5, phrases: "^ (pirkt|maksāt|apmaksāt|pasūtīt)"},
	{id: "lv.add-to-cart", cue: cueAddToCart, phrases: "(pievienot grozam|ielikt grozā)"},

	// Amounts.
	{id: "lv.total", cue: cueTotal, weight: 0.15, phrases: "kopā, kopsumma", unless: "bez"},

	// The page as a whole.
	{id: "lv.heading", cue: cueHeading, weight: 0.15, phrases: "(apmaksas|maksājuma) veids"},
	{id: "lv.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "paldies par (jūsu|) (pasūtījumu|pirkumu)"},
}
