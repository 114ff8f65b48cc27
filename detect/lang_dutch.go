package detect

const dutchNotYet = "als, zodra, nadat, indien, wanneer, hoe, waarom"

var dutch = []rule{
	// Fields.
	{id: "nl.card-number", cue: cueNumber, weight: 0.6,
		phrases: "kaartnummer, creditcardnummer, (kaart|creditcard) nummer, nummer van (de|je|uw) kaart",
		unless:  "cadeaukaart, cadeaubon, klantenkaart, giftcard"},
	{id: "nl.expiry", cue: cueExpiry, weight: 0.25, phrases: "vervaldatum, verloopdatum, vervalmaand, vervaljaar, geldig (tot|t m)", unless: "paspoort"},
	{id: "nl.month", cue: cueMonth, phrases: "maand, vervalmaand", unless: "geboortedatum"},
	{id: "nl.year", cue: cueYear, phrases: "jaar, vervaljaar", unless: "geboortedatum"},
	{id: "nl.card-code", cue: cueCode, weight: 0.3, phrases: "kaartverificatiecode, kaartbeveiligingscode"},
	{id: "nl.security-code", cue: cueLooseCode, weight: 0.3, phrases: "beveiligingscode, veiligheidscode, verificatiecode, controlecode", unless: "sms"},
	{id: "nl.holder", cue: cueHolder, weight: 0.1, phrases: "kaarthouder, naam op (de|) (kaart|creditcard)"},
	{id: "nl.other-card", cue: cueOtherCard, phrases: "cadeaukaart, cadeaubon, klantenkaart", unless: "creditcard"},
	{id: "nl.side-field", cue: cueSideField, phrases: "kortingscode, actiecode, zoeken, zoek"},
	{id: "nl.quantity", cue: cueQuantity, phrases: "aantal"},
	{id: "nl.amount-field", cue: cueAmountField, phrases: "bedrag"},
	{id: "nl.detail", cue: cueDetail,
		phrases: "voornaam, achternaam, tussenvoegsel, adres, straat, straatnaam, huisnummer, plaats, woonplaats, telefoonnummer"},
	{id: "nl.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "kaartnummer, kaartbetaling, kaartgegevens", unless: "cadeaukaart"},

	// Ways to pay.
	{id: "nl.card", cue: cueCard, phrases: "kaart, creditcard, betaalkaart"},
	{id: "nl.last-digits", cue: cueLastDigits, phrases: "(eindigend|eindigt) (op|met) (•|) #"},
	{id: "nl.stored-card", cue: cueStored, phrases: "opgeslagen (kaart|creditcard)", unless: "geen"},
	{id: "nl.new-card", cue: cueNewCard, phrases: "(nieuwe|andere) (kaart|creditcard)"},
	{id: "nl.other-method", cue: cueOtherMethod, phrases: "achteraf betalen, overschrijving, overboeking, op rekening, rembours, incasso"},

	// Controls.
	{id: "nl.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(bestelling|bestellen) met (betalingsverplichting|betaalverplichting), " +
			"(bestelling|aankoop|boeking) (plaatsen|bevestigen|voltooien|versturen), " +
			"(plaats|bevestig|voltooi) (je|uw|mijn|de|) (bestelling|aankoop)",
		unless: "hoe"},
	{id: "nl.pay", cue: cueCommit, weight: 0.6,
		phrases: "nu betalen, betaal nu, en (betalen|betaal) $, ^ betaal #, # betalen, betaling (bevestigen|voltooien|afronden), " +
			"bevestig (de|) betaling",
		unless: "hoe, later, achteraf"},
	{id: "nl.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ rond (je|de|uw|) bestelling af, ^ (nu|) (kopen|betalen|boeken|doneren|afrekenen), ^ (koop|bestel|betaal|boek nu|doneer), bestelling afronden",
		unless:  "later, achteraf"},
	{id: "nl.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (abonneren|abonneer)", unless: "nieuwsbrief"},
	{id: "nl.onward", cue: cueOnward, phrases: "^ (doorgaan|verder|ga verder|volgende|volgende stap|bevestigen|afronden) $"},
	{id: "nl.step", cue: cueStep, phrases: "naar (betalen|betaling|betaalwijze|overzicht)"},
	{id: "nl.to-checkout", cue: cueToCheckout, weight: -0.15,
		phrases: "naar (de|) kassa, (verder|door) naar (bestellen|afrekenen), ik ga bestellen"},
	{id: "nl.add-to-cart", cue: cueAddToCart, phrases: "(in|aan) (de|het|mijn|) (winkelwagen|winkelmand|winkelmandje|mandje)"},
	{id: "nl.harmless", cue: cueHarmless,
		phrases: "toepassen, verwijderen, verwijder, wijzigen, wijzig, terug, annuleren, sluiten, zoeken, inloggen, verder winkelen, kortingscode, " +
			"adres, bezorging, verzending",
		unless: "betalen, bestellen, kopen"},

	// Amounts.
	{id: "nl.total", cue: cueTotal, weight: 0.15, phrases: "totaal, totaalprijs", unless: "excl, exclusief, korting, artikelen, producten, sub totaal"},
	{id: "nl.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "totaalbedrag, eindtotaal, totaal (incl|inclusief)", unless: "excl"},
	{id: "nl.due", cue: cueDue, weight: 0.15, phrases: "te betalen", unless: "later"},
	{id: "nl.part", cue: cuePart, phrases: "subtotaal, verzendkosten, bezorgkosten, verzending, btw, korting"},
	{id: "nl.tax-note", cue: cueTaxNote, phrases: "^ (incl|inclusief) (#|) btw $"},
	{id: "nl.recurring", cue: cueRecurring, phrases: "per (maand|jaar), maandelijks, jaarlijks"},
	{id: "nl.later", cue: cueLater, phrases: "daarna"},

	// The page as a whole.
	{id: "nl.url", cue: cueURL, weight: 0.15, phrases: "afrekenen, betalen, betaling, kassa"},
	{id: "nl.review", cue: cueReview, phrases: "controleer (je|uw) bestelling"},
	{id: "nl.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ (afrekenen|betalen|betaling|betaalmethode|betaalwijze) $, controleer (je|uw) bestelling"},
	{id: "nl.past-order", cue: cuePast, weight: -0.35, phrases: "mijn bestellingen, bestelgeschiedenis"},
	{id: "nl.newsletter", cue: cueNewsletter, phrases: "nieuwsbrief"},
	{id: "nl.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "(bedankt|dank) voor (je|uw|jouw) (bestelling|aankoop|betaling), " +
			"(bestelling|betaling) (is|) (geplaatst|bevestigd|ontvangen|gelukt|geslaagd)",
		unless: dutchNotYet + ", niet, geen"},
	{id: "nl.declined", cue: cueDeclined,
		phrases: "(betaling|kaart) (is|) (geweigerd|mislukt|afgewezen|niet gelukt), onvoldoende saldo",
		unless:  dutchNotYet},

	// Blockers.
	{id: "nl.human-check", cue: cueHumanCheck, phrases: "geen robot"},
	{id: "nl.rate-limit", cue: cueRateLimit, phrases: "te veel (verzoeken|pogingen|aanvragen)"},
	{id: "nl.login-wall", cue: cueLoginWall, phrases: "log in om (verder|door) te gaan"},
	{id: "nl.sign-in", cue: cueSignIn, phrases: "inloggen"},
}
