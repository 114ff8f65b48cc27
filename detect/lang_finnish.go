package detect

var finnish = []rule{
	// Fields.
	{id: "fi.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(kortin|luottokortin|maksukortin) numero, korttinumero, kortinnumero",
		unless:  "lahjakortin, lahjakortti, kanta asiakas"},
	{id: "fi.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "voimassaoloaika, voimassaolo, voimassa, voimassaolopäivä, vanhenemispäivä, vanhentumispäivä, erääntymispäivä, kk (vv|vvvv)"},
	{id: "fi.month", cue: cueMonth, phrases: "kuukausi, kk", unless: "pp"},
	{id: "fi.year", cue: cueYear, phrases: "vuosi, vv, vvvv", unless: "pp"},
	{id: "fi.security-code", cue: cueLooseCode, weight: 0.3,
		phrases: "turvakoodi, turvaluku, tarkistusnumero, tarkistuskoodi, varmennuskoodi, suojakoodi",
		unless:  "sms"},
	{id: "fi.holder", cue: cueHolder, weight: 0.1,
		phrases: "kortinhaltija, kortinhaltijan, kortin (haltija|haltijan), nimi kortissa, kortissa oleva nimi"},
	{id: "fi.other-card", cue: cueOtherCard, phrases: "lahjakortti, lahjakortin"},
	{id: "fi.side-field", cue: cueSideField, phrases: "alennuskoodi, haku"},
	{id: "fi.quantity", cue: cueQuantity, phrases: "määrä"},
	{id: "fi.detail", cue: cueDetail,
		phrases: "etunimi, sukunimi, osoite, katuosoite, lähiosoite, postinumero, postitoimipaikka, kaupunki, puhelin, puhelinnumero, sähköposti"},
	{id: "fi.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "kortin (numero|tiedot), korttinumero"},

	// Ways to pay.
	{id: "fi.card", cue: cueCard, phrases: "kortti, maksukortti, luottokortti"},
	{id: "fi.last-digits", cue: cueLastDigits, phrases: "päättyy (numeroihin|) #"},
	{id: "fi.stored-card", cue: cueStored, phrases: "tallennettu (kortti|maksukortti)"},
	{id: "fi.other-method", cue: cueOtherMethod, phrases: "lasku, laskulla, verkkopankki, osamaksu"},

	// Controls.
	{id: "fi.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(vahvista|lähetä|tee|viimeistele|hyväksy|maksa) (tilaus|tilauksesi|ostos|osto), maksuvelvollisuus",
		unless:  "miten, näin"},
	{id: "fi.pay", cue: cueCommit, weight: 0.6, phrases: "maksa (nyt|#), ja maksa $, (vahvista|hyväksy|suorita) maksu", unless: "myöhemmin"},
	{id: "fi.offer", cue: cueOffer, weight: 0.5, phrases: "^ (osta|tilaa|maksa), siirry maksamaan", unless: "uutiskirje, myöhemmin"},
	{id: "fi.onward", cue: cueOnward, phrases: "^ (jatka|seuraava|vahvista) $"},
	{id: "fi.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "kassalle"},
	{id: "fi.add-to-cart", cue: cueAddToCart, phrases: "lisää (ostoskoriin|koriin)"},
	{id: "fi.harmless", cue: cueHarmless,
		phrases: "^ (käytä|poista|muokkaa|muuta|takaisin|peruuta|sulje|hae), jatka ostoksia, alennuskoodi, toimitus",
		unless:  "maksa"},

	// Amounts.
	{id: "fi.total", cue: cueTotal, weight: 0.15, phrases: "yhteensä", unless: "tuotteet, veroton, ilman"},
	{id: "fi.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "kokonaissumma, loppusumma, kokonaishinta"},
	{id: "fi.due", cue: cueDue, weight: 0.15, phrases: "maksettava, maksettavaa"},
	{id: "fi.part", cue: cuePart, phrases: "välisumma, toimitus, toimituskulut, alv, alennus"},

	// The page as a whole.
	{id: "fi.url", cue: cueURL, weight: 0.15, phrases: "maksu"},
	{id: "fi.heading", cue: cueHeading, weight: 0.15, phrases: "^ (valitse|) (maksutapa|maksaminen|maksu) $"},
	{id: "fi.past-order", cue: cuePast, weight: -0.35, phrases: "omat tilaukset, tilaushistoria"},
	{id: "fi.newsletter", cue: cueNewsletter, phrases: "uutiskirje"},
	{id: "fi.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "kiitos (tilauksestasi|tilauksesta|ostoksestasi)"},
	{id: "fi.declined", cue: cueDeclined, phrases: "maksu (epäonnistui|hylättiin)", unless: "jos"},

	// Blockers.
	{id: "fi.human-check", cue: cueHumanCheck, phrases: "en ole robotti"},
}
