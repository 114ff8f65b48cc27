package detect

var hungarian = []rule{
	// Fields.
	{id: "hu.card-number", cue: cueNumber, weight: 0.6,
		phrases: "kártyaszám, bankkártyaszám, (kártya|bankkártya|hitelkártya) (száma|szám)",
		unless:  "ajándékkártya, hűségkártya, ajándék"},
	{id: "hu.expiry", cue: cueExpiry, weight: 0.25, phrases: "lejárat, lejárati, érvényesség, hh (éé|éééé)"},
	{id: "hu.month", cue: cueMonth, phrases: "hónap, hh éé", unless: "születési"},
	{id: "hu.year", cue: cueYear, phrases: "^ év $, éé, éééé", unless: "születési, nn"},
	{id: "hu.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(biztonsági|ellenőrző|érvényesítési) kód", unless: "sms"},
	{id: "hu.holder", cue: cueHolder, weight: 0.1, phrases: "kártyabirtokos, kártyatulajdonos, kártyán szereplő név"},
	{id: "hu.other-card", cue: cueOtherCard, phrases: "ajándékkártya, hűségkártya"},
	{id: "hu.side-field", cue: cueSideField, phrases: "kuponkód, keresés"},
	{id: "hu.quantity", cue: cueQuantity, phrases: "mennyiség"},
	{id: "hu.detail", cue: cueDetail,
		phrases: "vezetéknév, keresztnév, cím, utca, házszám, város, település, irányítószám, telefonszám, megjegyzés"},
	{id: "hu.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "kártyaszám"},

	// Ways to pay.
	{id: "hu.card", cue: cueCard, phrases: "kártya, bankkártya"},
	{id: "hu.other-method", cue: cueOtherMethod, phrases: "utánvét, utánvéttel, átutalás, előre utalás"},

	// Controls.
	{id: "hu.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(megrendelés|rendelés) (elküldése|leadása|véglegesítése|megerősítése|jóváhagyása|küldése|feladása), fizetési kötelezettséggel, " +
			"(elküldöm|leadom) a (rendelést|megrendelést), (megrendelés|rendelés) és fizetés"},
	{id: "hu.pay", cue: cueCommit, weight: 0.6, phrases: "fizetés (most|#), fizetek, # ft (fizetése|kifizetése)"},
	{id: "hu.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (megrendelem|megrendelés|megveszem|vásárlás|fizetés|rendelés) $, (vásárlás|rendelés) befejezése"},
	{id: "hu.onward", cue: cueOnward, phrases: "^ (tovább|folytatás|következő) $"},
	{id: "hu.step", cue: cueStep, phrases: "tovább a fizetéshez"},
	{id: "hu.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "pénztárhoz"},
	{id: "hu.add-to-cart", cue: cueAddToCart, phrases: "kosárba"},
	{id: "hu.harmless", cue: cueHarmless,
		phrases: "beváltás, törlés, módosítás, vissza, mégse, bezárás, keresés, vásárlás folytatása, szállítás",
		unless:  "fizetés"},

	// Amounts.
	{id: "hu.total", cue: cueTotal, weight: 0.15, phrases: "összesen", unless: "nettó, termékek"},
	{id: "hu.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "végösszeg, mindösszesen", unless: "nettó"},
	{id: "hu.due", cue: cueDue, weight: 0.15, phrases: "fizetendő"},
	{id: "hu.part", cue: cuePart, phrases: "részösszeg, szállítás, szállítási, kedvezmény, áfa"},
	{id: "hu.recurring", cue: cueRecurring, phrases: "havonta, évente"},

	// The page as a whole.
	{id: "hu.url", cue: cueURL, weight: 0.15, phrases: "penztar, fizetes"},
	{id: "hu.heading", cue: cueHeading, weight: 0.15, phrases: "fizetési mód $, ^ (pénztár|fizetés) $"},
	{id: "hu.past-order", cue: cuePast, weight: -0.35, phrases: "rendeléseim, korábbi rendelések"},
	{id: "hu.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "köszönjük (a|) (rendelését|rendelésed|megrendelését|vásárlást|rendelést), ^ sikeres (fizetés|rendelés|megrendelés) $"},
	{id: "hu.declined", cue: cueDeclined, phrases: "sikertelen (fizetés|tranzakció), fizetés sikertelen", unless: "ha, esetén"},

	// Blockers.
	{id: "hu.human-check", cue: cueHumanCheck, phrases: "nem vagyok robot"},
}
