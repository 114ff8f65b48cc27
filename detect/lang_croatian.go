package detect

// The table also covers Serbian, in both its scripts, and Bosnian.
var croatian = []rule{
	// Fields.
	{id: "hr.card-number", cue: cueNumber, weight: 0.6, phrases: "broj (kreditne|platne|) kartice, број картице", unless: "poklon, vjernosti"},
	{id: "hr.expiry", cue: cueExpiry, weight: 0.25, phrases: "datum isteka, vrijedi do, važi do"},
	{id: "hr.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(sigurnosni|kontrolni|bezbednosni) (kod|broj)", unless: "sms"},

	// Ways to pay.
	{id: "hr.other-method", cue: cueOtherMethod, phrases: "pouzećem, pouzeće"},

	// Controls.
	{id: "hr.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(potvrdi|pošalji|završi|dovrši) (narudžbu|porudžbinu|kupnju|kupovinu), (s|uz) (obvezom|obvezu|obavezom) plaćanja, " +
			"потврди поруџбину"},
	{id: "hr.offer", cue: cueOffer, weight: 0.5, phrases: "^ (naručite|poručite|kupite|platite), ^ (potvrdite|završite) (porudžbinu|narudžbu|kupovinu), ^ (kupi|naruči|poruči|plati)"},
	{id: "hr.add-to-cart", cue: cueAddToCart, phrases: "dodaj u (košaricu|korpu)"},

	// Amounts.
	{id: "hr.total", cue: cueTotal, weight: 0.15, phrases: "ukupno, sveukupno, укупно", unless: "bez"},

	// The page as a whole.
	{id: "hr.heading", cue: cueHeading, weight: 0.15, phrases: "način plaćanja"},
	{id: "hr.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "hvala na (vašoj|) (narudžbi|porudžbini|kupnji|kupovini)"},
}
