package detect

var norwegian = []rule{
	// Fields.
	{id: "no.expiry", cue: cueExpiry, weight: 0.25, phrases: "utløpsdato, utløper, gyldig til"},
	{id: "no.security-code", cue: cueLooseCode, weight: 0.3, phrases: "sikkerhetskode", unless: "sms"},
	{id: "no.holder", cue: cueHolder, weight: 0.1, phrases: "kortinnehaver, korteier"},
	{id: "no.detail", cue: cueDetail, phrases: "etternavn, gateadresse, poststed"},

	// Ways to pay.
	{id: "no.stored-card", cue: cueStored, phrases: "lagret kort"},
	{id: "no.other-method", cue: cueOtherMethod, phrases: "vipps"},

	// Controls.
	{id: "no.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(fullfør|bekreft) (kjøp|kjøpet|bestilling|bestillingen|ordre|betaling), med betalingsplikt",
		unless:  "hvordan"},
	{id: "no.offer", cue: cueOffer, weight: 0.5, phrases: "^ (kjøp|bestill)", unless: "senere"},
	{id: "no.onward", cue: cueOnward, phrases: "^ (fortsett|neste|bekreft) $"},
	{id: "no.add-to-cart", cue: cueAddToCart, phrases: "legg (til|) i (handlekurv|handlekurven|handlevogn)"},
	{id: "no.harmless", cue: cueHarmless, phrases: "^ (endre|tilbake|avbryt|lukk|søk)"},

	// Amounts.
	{id: "no.total", cue: cueTotal, weight: 0.15, phrases: "totalsum, totalbeløp, ^ sum $"},
	{id: "no.due", cue: cueDue, weight: 0.15, phrases: "^ å betale"},

	// The page as a whole.
	{id: "no.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "takk for (bestillingen|kjøpet|ordren|din bestilling|handelen)"},
	{id: "no.declined", cue: cueDeclined, phrases: "(betalingen|kortet) ble avvist", unless: "hvis"},
}
