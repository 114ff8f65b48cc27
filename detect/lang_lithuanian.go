package detect

var lithuanian = []rule{
	// Fields.
	{id: "lt.card-number", cue: cueNumber, weight: 0.6, phrases: "kortelės (numeris|nr)", unless: "dovanų, lojalumo"},
	{id: "lt.expiry", cue: cueExpiry, weight: 0.25, phrases: "galiojimo, galioja iki"},
	{id: "lt.security-code", cue: cueLooseCode, weight: 0.3, phrases: "saugos kodas"},

	// Controls.
	{id: "lt.place-order", cue: cueCommit, weight: 0.6, phrases: "(patvirtinti|pateikti|tvirtinti) užsakymą"},
	{id: "lt.offer", cue: cueOffer, weight: 0.5, phrases: "^ (pirkti|mokėti|apmokėti|užsakyti)"},
	{id: "lt.add-to-cart", cue: cueAddToCart, phrases: "į krepšelį"},

	// Amounts.
	{id: "lt.total", cue: cueTotal, weight: 0.15, phrases: "iš viso, bendra suma"},

	// The page as a whole.
	{id: "lt.heading", cue: cueHeading, weight: 0.15, phrases: "(mokėjimo|apmokėjimo) būdas"},
	{id: "lt.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "ačiū už (jūsų|) užsakymą"},
}
