package detect

var slovene = []rule{
	// Fields.
	{id: "sl.card-number", cue: cueNumber, weight: 0.6, phrases: "številka (kreditne|plačilne|) kartice", unless: "darilne, zvestobe"},
	{id: "sl.expiry", cue: cueExpiry, weight: 0.25, phrases: "datum (poteka|veljavnosti), velja do, veljavnost"},
	{id: "sl.security-code", cue: cueLooseCode, weight: 0.3, phrases: "varnostna (koda|številka)"},

	// Ways to pay.
	{id: "sl.other-method", cue: cueOtherMethod, phrases: "po povzetju, predračun"},

	// Controls.
	{id: "sl.place-order", cue: cueCommit, weight: 0.6, phrases: "(oddaj|potrdi|oddajte|potrdite) (naročilo|nakup), z obveznostjo plačila"},
	{id: "sl.offer", cue: cueOffer, weight: 0.5, phrases: "^ (plačaj|naroči), zaključi (nakup|naročilo)"},
	{id: "sl.add-to-cart", cue: cueAddToCart, phrases: "v košarico"},

	// Amounts.
	{id: "sl.total", cue: cueTotal, weight: 0.15, phrases: "skupaj, za plačilo", unless: "brez"},

	// The page as a whole.
	{id: "sl.heading", cue: cueHeading, weight: 0.15, phrases: "način plačila"},
	{id: "sl.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "hvala za (vaše|vaš|) (naročilo|nakup)"},
}
