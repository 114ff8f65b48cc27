package detect

var estonian = []rule{
	// Fields.
	{id: "et.card-number", cue: cueNumber, weight: 0.6, phrases: "kaardi number, kaardinumber"},
	{id: "et.expiry", cue: cueExpiry, weight: 0.25, phrases: "kehtivusaeg, aegumiskuupäev, kehtib kuni"},
	{id: "et.security-code", cue: cueLooseCode, weight: 0.3, phrases: "turvakood"},

	// Controls.
	{id: "et.place-order", cue: cueCommit, weight: 0.6, phrases: "(kinnita|esita) tellimus"},
	{id: "et.add-to-cart", cue: cueAddToCart, phrases: "lisa (ostukorvi|korvi)"},

	// Amounts.
	{id: "et.total", cue: cueTotal, weight: 0.15, phrases: "kokku"},

	// The page as a whole.
	{id: "et.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "täname tellimuse eest"},
}
