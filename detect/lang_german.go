package detect

const germanNotYet = "wenn, falls, sobald, nachdem, bevor, sollte, warum, wie"

var german = []rule{
	// Fields.
	{id: "de.card-number", cue: cueNumber, weight: 0.6,
		phrases: "kartennummer, kreditkartennummer, debitkartennummer, kartennr, kreditkartennr, (karten|kreditkarten) (nummer|nr), " +
			"nummer (der|ihrer|deiner) (karte|kreditkarte), ^ kreditkarte $",
		unless: "gutschein, geschenkkarte, geschenkkarten, gutscheinkarte, kundenkarte, payback, bahncard"},
	{id: "de.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "ablaufdatum, ablaufmonat, ablaufjahr, verfallsdatum, verfalldatum, gültig bis, gültigkeit, gültigkeitsdatum, mm (jj|jjjj)",
		unless:  "ausweis, reisepass, tt"},
	{id: "de.month", cue: cueMonth, phrases: "monat, ablaufmonat", unless: "geburtsdatum"},
	{id: "de.year", cue: cueYear, phrases: "jahr, ablaufjahr, jj, jjjj", unless: "geburtsdatum, tt"},
	{id: "de.card-code", cue: cueCode, weight: 0.3, phrases: "(karten|kreditkarten)(prüfnummer|prüfziffer|prüfwert|prüfcode|sicherheitscode)"},
	{id: "de.security-code", cue: cueLooseCode, weight: 0.3,
		phrases: "sicherheitscode, sicherheitsnummer, prüfnummer, prüfziffer, prüfcode",
		unless:  "sms, bild"},
	{id: "de.holder", cue: cueHolder, weight: 0.1,
		phrases: "(karten|kreditkarten)(inhaber|inhabers|inhaberin|besitzer), name (wie|) auf (der|) (karte|kreditkarte)"},
	{id: "de.other-card", cue: cueOtherCard,
		phrases: "geschenkkarte, geschenkkarten, gutscheinkarte, geschenkgutschein, guthabenkarte, kundenkarte",
		unless:  "kreditkarte"},
	{id: "de.side-field", cue: cueSideField, phrases: "gutschein, gutscheincode, rabattcode, aktionscode, suche, suchen, suchbegriff"},
	{id: "de.quantity", cue: cueQuantity, phrases: "menge, anzahl"},
	{id: "de.amount-field", cue: cueAmountField, phrases: "betrag, spendenbetrag, gebot, maximalgebot"},
	{id: "de.detail", cue: cueDetail,
		phrases: "vorname, nachname, firma, adresse, adresszusatz, straße, hausnummer, plz, postleitzahl, ort, stadt, land, telefon, " +
			"telefonnummer, nachricht, anmerkung, geburtsdatum"},
	{id: "de.card-frame", cue: cueCardFrame, weight: 0.5,
		phrases: "kartennummer, kreditkartennummer, kartenzahlung, kartenzahlungen, kartendaten",
		unless:  "geschenkkarte"},

	// Ways to pay.
	{id: "de.card", cue: cueCard, phrases: "karte, kreditkarte, debitkarte"},
	{id: "de.last-digits", cue: cueLastDigits, phrases: "(endet|endend) (auf|mit) (•|) #, (endziffern|endung|endnummer) (•|) #"},
	{id: "de.stored-card", cue: cueStored, phrases: "(gespeicherte|gespeicherten|hinterlegte|hinterlegten) (karte|kreditkarte)", unless: "keine"},
	{id: "de.new-card", cue: cueNewCard, phrases: "(neue|andere) (karte|kreditkarte)"},
	{id: "de.other-method", cue: cueOtherMethod,
		phrases: "(auf|per) rechnung, ^ rechnung $, rechnungskauf, vorkasse, vorauskasse, lastschrift, bankeinzug, nachnahme, überweisung, " +
			"banküberweisung, sofortüberweisung, ratenkauf, giropay, twint"},
	{id: "de.billed", cue: cueBilled, phrases: "(kauf|zahlung) (auf|per) rechnung, zahlungsart rechnung", unless: "oder"},

	// Controls.
	{id: "de.yes", cue: cueYes, phrases: "^ ja"},
	{id: "de.place-order", cue: cueCommit, weight: 0.6,
		phrases: "bestellung ausführen, (zahlungspflichtig|kostenpflichtig|verbindlich) (bestellen|buchen|abonnieren|kaufen|reservieren|spenden), " +
			"(zahlungspflichtige|kostenpflichtige) bestellung, " +
			"(bestellung|kauf|einkauf|buchung) (jetzt|verbindlich|kostenpflichtig|zahlungspflichtig|) (abschließen|abschicken|absenden|senden|aufgeben|bestätigen), " +
			"bestellen mit zahlungspflicht, gebot (abgeben|bestätigen)",
		unless: "wie, hilfe, später"},
	{id: "de.pay", cue: cueCommit, weight: 0.6,
		phrases: "(jetzt|sicher|und) (bezahlen|zahlen) ($|#|mit|chf|eur), # (eur|chf|) (jetzt|) (bezahlen|zahlen), " +
			"zahlung (abschließen|absenden|bestätigen|ausführen|autorisieren), mit # (klick|click) kaufen",
		unless: "wie, hilfe, später, raten, prüfen, ^ sicher (bezahlen|zahlen) mit"},
	{id: "de.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (jetzt|sofort|) (kaufen|bestellen|bezahlen|zahlen|buchen|spenden), (kaufen|bezahlen) $, ^ (jetzt|) (kostenlos|gratis) testen",
		unless:  "später, wie, raten, weiter (zum|zu)"},
	{id: "de.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (jetzt|) abonnieren, abo (abschließen|starten)", unless: "newsletter"},
	{id: "de.trial", cue: cueTrial, phrases: "(kostenlos|gratis) testen, probemonat, probeabo, testphase"},
	{id: "de.onward", cue: cueOnward, phrases: "^ (weiter|fortfahren|bestätigen|absenden|abschließen|fertig) $"},
	{id: "de.step", cue: cueStep,
		phrases: "weiter (zur|zu) (zahlung|bezahlung|zahlungsart|übersicht|bestellübersicht), bestellung (prüfen|überprüfen), weiter zum bezahlen, " +
			"überprüfe deine bestellung"},
	{id: "de.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "zur kasse"},
	{id: "de.add-to-cart", cue: cueAddToCart,
		phrases: "in den (warenkorb|einkaufswagen|einkaufskorb), zum warenkorb hinzufügen, in die (tasche|einkaufstasche)"},
	{id: "de.harmless", cue: cueHarmless,
		phrases: "einlösen, anwenden, entfernen, löschen, ändern, bearbeiten, zurück, abbrechen, ^ schließen, suchen, anmelden, weiter einkaufen, " +
			"gutschein, adresse, lieferadresse, rechnungsadresse, versand, versandart, standardversand, expressversand",
		unless: "kaufen, bestellen, bezahlen, zahlen"},

	// Amounts.
	{id: "de.total", cue: cueTotal, weight: 0.15,
		phrases: "gesamt, summe, gesamtpreis, bestellsumme, insgesamt",
		unless:  "netto, ohne, zzgl, exkl, ersparnis, rabatt, artikel"},
	{id: "de.grand-total", cue: cueGrandTotal, weight: 0.15,
		phrases: "gesamtsumme, gesamtbetrag, endbetrag, endsumme, rechnungsbetrag",
		unless:  "netto, ohne, zzgl, exkl"},
	{id: "de.due", cue: cueDue, weight: 0.15, phrases: "zu (zahlen|bezahlen|zahlender), zahlbetrag, (heute|jetzt) fällig", unless: "später"},
	{id: "de.part", cue: cuePart,
		phrases: "zwischensumme, warenwert, versand, versandkosten, lieferung, mwst, ust, mehrwertsteuer, rabatt, gutschein, ersparnis, gebühr, " +
			"netto, uvp"},
	{id: "de.tax-note", cue: cueTaxNote, phrases: "^ (inkl|inklusive) (#|) (gesetzl|) (mwst|ust|mehrwertsteuer) $"},
	{id: "de.recurring", cue: cueRecurring,
		phrases: "(pro|im|je|#) (woche|monat|jahr), monatlich, jährlich, wöchentlich, mtl",
		unless:  "finanzierung, raten"},
	{id: "de.later", cue: cueLater, phrases: "danach, anschließend"},
	{id: "de.not-charged", cue: cueNotCharged, phrases: "uvp, ^ statt, sie sparen, du sparst"},

	// The page as a whole.
	{id: "de.url", cue: cueURL, weight: 0.15, phrases: "bestellabschluss, bestellvorgang, bezahlung, zahlungsart"},
	{id: "de.review", cue: cueReview, phrases: "bestellung (prüfen|überprüfen), prüfen und (bestellen|absenden)"},
	{id: "de.asks-to-buy", cue: cueAsksToBuy,
		phrases: "(kaufen|bestellen|bezahlen|buchen|spenden|belastet|abgebucht) $, (bestellung|kauf) (abschließen|absenden|bestätigen)",
		unless:  "nicht"},
	{id: "de.asks-to-drop", cue: cueAsksToDrop, phrases: "entfernen, löschen, leeren, verlassen"},
	{id: "de.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ (kasse|zahlung|zahlungsart|zahlungsmethode|zahlungsweise|bezahlung) (wählen|auswählen|) $, bestellung (prüfen|überprüfen), " +
			"prüfen und (bestellen|absenden)"},
	{id: "de.past-order", cue: cuePast, weight: -0.35, phrases: "(meine|ihre|deine) bestellungen, bestellverlauf, bestellhistorie"},
	{id: "de.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "(dank|danke) für (ihre|deine|ihren|deinen) (bestellung|einkauf|zahlung|buchung|spende), " +
			"(bestellung|zahlung|buchung) (#|) (ist|war|wurde|) (erfolgreich|eingegangen|bestätigt|abgeschlossen|aufgegeben)",
		unless: germanNotYet + ", nicht, keine"},
	{id: "de.declined", cue: cueDeclined,
		phrases: "(karte|kreditkarte|zahlung) (ist|wurde|war|) (leider|) (abgelehnt|fehlgeschlagen|nicht erfolgreich), zahlung konnte nicht",
		unless:  germanNotYet},

	// Blockers.
	{id: "de.human-check", cue: cueHumanCheck, phrases: "(dass sie|dass du) ein mensch"},
}
