package detect

var danish = []rule{
	// Fields.
	{id: "da.expiry", cue: cueExpiry, weight: 0.25, phrases: "udløbsdato, udløb, udløber, udløbsmåned, udløbsår"},
	{id: "da.month", cue: cueMonth, phrases: "måned, udløbsmåned"},
	{id: "da.year", cue: cueYear, phrases: "udløbsår"},
	{id: "da.card-code", cue: cueCode, weight: 0.3, phrases: "kontrolcifre"},
	{id: "da.security-code", cue: cueLooseCode, weight: 0.3, phrases: "sikkerhedskode, kontrolnummer", unless: "sms"},
	{id: "da.holder", cue: cueHolder, weight: 0.1, phrases: "kortholder, kortholders, kortindehaver, navn på (kort|kortet)"},
	{id: "da.other-card", cue: cueOtherCard, phrases: "gavekort"},
	{id: "da.side-field", cue: cueSideField, phrases: "rabatkode, søg"},
	{id: "da.detail", cue: cueDetail, phrases: "fornavn, efternavn, vejnavn, postnr"},

	// Ways to pay.
	{id: "da.last-digits", cue: cueLastDigits, phrases: "(ender|slutter) på #"},
	{id: "da.stored-card", cue: cueStored, phrases: "gemt kort"},
	{id: "da.other-method", cue: cueOtherMethod, phrases: "mobilepay, bankoverførsel"},

	// Controls.
	{id: "da.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(gennemfør|godkend|bekræft|afgiv|afslut|send) (køb|købet|ordre|ordren|bestilling|bestillingen), med betalingspligt",
		unless:  "hvordan"},
	{id: "da.pay", cue: cueCommit, weight: 0.6, phrases: "(gennemfør|godkend|bekræft) (betaling|betalingen), betal (nu|nå), og betal $", unless: "senere"},
	{id: "da.offer", cue: cueOffer, weight: 0.5, phrases: "^ (køb|bestil)", unless: "senere"},
	{id: "da.onward", cue: cueOnward, phrases: "^ (næste|bekræft|videre) $"},
	{id: "da.step", cue: cueStep, phrases: "til betaling $"},
	{id: "da.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "til kassen"},
	{id: "da.add-to-cart", cue: cueAddToCart, phrases: "(læg|tilføj) (i|til) (kurv|kurven|indkøbskurv)"},
	{id: "da.harmless", cue: cueHarmless, phrases: "^ (anvend|fjern|slet|rediger|tilbage|annuller|luk|søg), rabatkode, levering", unless: "betal"},

	// Amounts.
	{id: "da.total", cue: cueTotal, weight: 0.15, phrases: "i alt, samlet (pris|beløb)", unless: "ekskl, varer"},
	{id: "da.due", cue: cueDue, weight: 0.15, phrases: "at betale"},
	{id: "da.part", cue: cuePart, phrases: "fragt, levering"},

	// The page as a whole.
	{id: "da.url", cue: cueURL, weight: 0.15, phrases: "betaling, kassen, betalning"},
	{id: "da.heading", cue: cueHeading, weight: 0.15, phrases: "^ (betalingsmetode|betalingsmåde) $"},
	{id: "da.past-order", cue: cuePast, weight: -0.35, phrases: "mine ordrer, ordrehistorik"},
	{id: "da.newsletter", cue: cueNewsletter, phrases: "nyhedsbrev"},
	{id: "da.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "tak for (din|dit) (ordre|bestilling|køb)"},
	{id: "da.declined", cue: cueDeclined, phrases: "(betalingen|kortet) (blev|er) afvist", unless: "hvis"},

	// Blockers.
	{id: "da.human-check", cue: cueHumanCheck, phrases: "ikke en robot"},
}
