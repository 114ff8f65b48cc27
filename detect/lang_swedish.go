package detect

var swedish = []rule{
	// Fields.
	{id: "sv.card-number", cue: cueNumber, weight: 0.6, phrases: "kortnummer, kreditkortsnummer, kortnr", unless: "presentkort, medlemskort, gavekort"},
	{id: "sv.expiry", cue: cueExpiry, weight: 0.25, phrases: "utgångsdatum, (giltigt|giltig) (till|t o m), giltighetstid, förfallodatum"},
	{id: "sv.month", cue: cueMonth, phrases: "månad"},
	{id: "sv.year", cue: cueYear, phrases: "^ år $"},
	{id: "sv.security-code", cue: cueLooseCode, weight: 0.3, phrases: "säkerhetskod", unless: "sms"},
	{id: "sv.holder", cue: cueHolder, weight: 0.1, phrases: "kortinnehavare, kortinnehavarens, namn på kortet"},
	{id: "sv.other-card", cue: cueOtherCard, phrases: "presentkort"},
	{id: "sv.side-field", cue: cueSideField, phrases: "rabattkod, sök"},
	{id: "sv.quantity", cue: cueQuantity, phrases: "antal"},
	{id: "sv.detail", cue: cueDetail, phrases: "förnamn, efternamn, adress, gatuadress, postnummer, postort, mobilnummer"},
	{id: "sv.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "kortnummer, kortuppgifter, kortbetalning", unless: "presentkort, gavekort"},

	// Ways to pay.
	{id: "sv.card", cue: cueCard, phrases: "kort, kortet, kreditkort, betalkort"},
	{id: "sv.last-digits", cue: cueLastDigits, phrases: "slutar (på|med) #"},
	{id: "sv.stored-card", cue: cueStored, phrases: "sparat kort"},
	{id: "sv.other-method", cue: cueOtherMethod, phrases: "faktura, swish, delbetalning"},

	// Controls.
	{id: "sv.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(slutför|bekräfta|genomför|betala) (köp|köpet|beställning|beställningen|order), (lägg|skicka) (beställning|beställningen|order)",
		unless:  "hur"},
	{id: "sv.pay", cue: cueCommit, weight: 0.6, phrases: "betala (nu|#), och betala $", unless: "senare"},
	{id: "sv.offer", cue: cueOffer, weight: 0.5, phrases: "^ (köp|beställ|betala|boka)", unless: "senare"},
	{id: "sv.onward", cue: cueOnward, phrases: "^ (fortsätt|nästa|bekräfta|gå vidare) $"},
	{id: "sv.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "till kassan"},
	{id: "sv.add-to-cart", cue: cueAddToCart, phrases: "lägg (till|) i (varukorg|varukorgen|kundvagn|kundvagnen)"},
	{id: "sv.harmless", cue: cueHarmless,
		phrases: "^ (använd|ta bort|ändra|tillbaka|avbryt|stäng|sök), fortsätt handla, rabattkod, leverans",
		unless:  "betala"},

	// Amounts.
	{id: "sv.total", cue: cueTotal, weight: 0.15, phrases: "totalt, summa, totalsumma, totalbelopp", unless: "exkl, ekskl, (totalt|summa|varav) moms"},
	{id: "sv.due", cue: cueDue, weight: 0.15, phrases: "att betala"},
	{id: "sv.part", cue: cuePart, phrases: "delsumma, frakt, moms, rabatt"},
	{id: "sv.recurring", cue: cueRecurring, phrases: "(per|i|#) (månad|månaden|mån)"},

	// The page as a whole.
	{id: "sv.heading", cue: cueHeading, weight: 0.15, phrases: "^ (kassa|betalning|betalsätt) $"},
	{id: "sv.past-order", cue: cuePast, weight: -0.35, phrases: "mina (beställningar|ordrar), orderhistorik"},
	{id: "sv.newsletter", cue: cueNewsletter, phrases: "nyhetsbrev"},
	{id: "sv.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "tack för (din|ditt) (beställning|order|köp)"},
	{id: "sv.declined", cue: cueDeclined, phrases: "(betalningen|kortet) (nekades|misslyckades|avvisades)", unless: "om"},

	// Blockers.
	{id: "sv.human-check", cue: cueHumanCheck, phrases: "inte en robot"},
}
