package detect

const nochNicht = "wenn, falls, sobald, nachdem, bevor, sollte, warum, wie"

var german = []rule{
	// Fields.
	{id: "de.card-number", cue: cueNumber, weight: 0.6,
		phrases: "kartennummer, kreditkartennummer, kartennr, (karten|kreditkarten) (nummer|nr), nummer der (karte|kreditkarte)",
		unless:  "gutschein, geschenkkarte, kundenkarte, payback"},
	{id: "de.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "ablaufdatum, ablaufmonat, ablaufjahr, verfallsdatum, gültig bis, gültigkeit, mm (jj|jjjj)", unless: "ausweis, reisepass, tt"},
	{id: "de.month", cue: cueMonth, phrases: "monat, ablaufmonat", unless: "geburtsdatum"},
	{id: "de.year", cue: cueYear, phrases: "jahr, ablaufjahr, jj, jjjj", unless: "geburtsdatum, tt"},
	{id: "de.card-code", cue: cueCode, weight: 0.3, phrases: "kartenprüfnummer, kartenprüfziffer, kartenprüfwert"},
	{id: "de.security-code", cue: cueLooseCode, weight: 0.3, phrases: "sicherheitscode, prüfnummer, prüfziffer", unless: "sms, bild"},
	{id: "de.holder", cue: cueHolder, weight: 0.1, phrases: "karteninhaber, karteninhabers, kreditkarteninhaber, name auf der karte"},
	{id: "de.other-card", cue: cueOtherCard, phrases: "geschenkkarte, gutscheinkarte, kundenkarte", unless: "kreditkarte"},
	{id: "de.side-field", cue: cueSideField, phrases: "gutschein, gutscheincode, rabattcode, aktionscode, suche, suchen"},
	{id: "de.quantity", cue: cueQuantity, phrases: "menge, anzahl"},
	{id: "de.amount-field", cue: cueAmountField, phrases: "betrag, spendenbetrag, gebot, maximalgebot"},
	{id: "de.detail", cue: cueDetail, phrases: "vorname, nachname, firma, adresse, straße, hausnummer, plz, postleitzahl, ort, stadt, land, telefon, nachricht, anmerkung"},
	{id: "de.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "kartennummer, kartenzahlung, kartendaten", unless: "geschenkkarte"},

	// Ways to pay.
	{id: "de.card", cue: cueCard, phrases: "karte, kreditkarte, debitkarte"},
	{id: "de.last-digits", cue: cueLastDigits, phrases: "(endet|endend) (auf|mit) #, (endziffern|endung) #"},
	{id: "de.stored-card", cue: cueStored, phrases: "(gespeicherte|gespeicherten|hinterlegte|hinterlegten) (karte|kreditkarte)", unless: "keine"},
	{id: "de.new-card", cue: cueNewCard, phrases: "(neue|andere) (karte|kreditkarte)"},
	{id: "de.other-method", cue: cueOtherMethod, phrases: "(auf|per) rechnung, ^ rechnung $, rechnungskauf, vorkasse, lastschrift, nachnahme, überweisung"},
	{id: "de.billed", cue: cueBilled, phrases: "(kauf|zahlung) (auf|per) rechnung, zahlungsart rechnung", unless: "oder"},

	// Controls.
	{id: "de.yes", cue: cueYes, phrases: "^ ja"},
	{id: "de.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(zahlungspflichtig|kostenpflichtig|verbindlich) (bestellen|buchen|abonnieren|kaufen), " +
			"(bestellung|kauf|buchung|zahlung) (abschließen|abschicken|absenden|aufgeben|bestätigen), jetzt (bezahlen|zahlen), # (eur|chf|) (bezahlen|zahlen), gebot abgeben",
		unless: "wie, hilfe, später"},
	{id: "de.offer", cue: cueOffer, weight: 0.5, phrases: "^ (jetzt|sofort|) (kaufen|bestellen|bezahlen|zahlen|buchen|spenden)", unless: "später"},
	{id: "de.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (jetzt|) abonnieren"},
	{id: "de.onward", cue: cueOnward, phrases: "^ (weiter|fortfahren|bestätigen|absenden|abschließen|fertig) $"},
	{id: "de.step", cue: cueStep, phrases: "weiter zur (zahlung|zahlungsart|übersicht), bestellung prüfen"},
	{id: "de.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "zur kasse"},
	{id: "de.add-to-cart", cue: cueAddToCart, phrases: "in den (warenkorb|einkaufswagen)"},
	{id: "de.harmless", cue: cueHarmless,
		phrases: "einlösen, entfernen, ändern, bearbeiten, zurück, abbrechen, ^ schließen, suchen, anmelden, weiter einkaufen, gutschein, adresse, lieferadresse, versand, versandart, standardversand, expressversand",
		unless:  "kaufen, bestellen, bezahlen, zahlen"},

	// Amounts.
	{id: "de.total", cue: cueTotal, weight: 0.15, phrases: "gesamt, summe, gesamtpreis, bestellsumme", unless: "netto, ohne, zzgl, ersparnis, rabatt, artikel"},
	{id: "de.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "gesamtsumme, gesamtbetrag, endbetrag, endsumme, rechnungsbetrag", unless: "netto, ohne, zzgl"},
	{id: "de.due", cue: cueDue, weight: 0.15, phrases: "zu (zahlen|zahlender), zahlbetrag, (heute|jetzt) fällig", unless: "später"},
	{id: "de.part", cue: cuePart, phrases: "zwischensumme, versand, versandkosten, lieferung, mwst, ust, mehrwertsteuer, rabatt, gutschein, ersparnis, gebühr, netto, uvp"},
	{id: "de.tax-note", cue: cueTaxNote, phrases: "^ (inkl|inklusive) (#|) (mwst|ust|mehrwertsteuer) $"},
	{id: "de.recurring", cue: cueRecurring, phrases: "(pro|im|je|#) (woche|monat|jahr), monatlich, jährlich, wöchentlich", unless: "finanzierung, raten"},
	{id: "de.later", cue: cueLater, phrases: "danach, anschließend"},

	// The page as a whole.
	{id: "de.asks-to-buy", cue: cueAsksToBuy, phrases: "(kaufen|bestellen|bezahlen|buchen|spenden|belastet|abgebucht) $, (bestellung|kauf) (abschließen|absenden|bestätigen)", unless: "nicht"},
	{id: "de.asks-to-drop", cue: cueAsksToDrop, phrases: "entfernen, löschen, leeren, verlassen"},
	{id: "de.heading", cue: cueHeading, weight: 0.15, phrases: "^ (kasse|zahlung|zahlungsart|bezahlung) $, bestellung (prüfen|überprüfen)"},
	{id: "de.past-order", cue: cuePast, weight: -0.35, phrases: "(meine|ihre|deine) bestellungen, bestellverlauf, bestellhistorie"},
	{id: "de.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "(dank|danke) für (ihre|deine|ihren|deinen) (bestellung|einkauf|zahlung|buchung|spende), " +
			"(bestellung|zahlung|buchung) (#|) (ist|war|wurde|) (erfolgreich|eingegangen|bestätigt|abgeschlossen|aufgegeben)",
		unless: nochNicht + ", nicht, keine"},
	{id: "de.declined", cue: cueDeclined, phrases: "(karte|kreditkarte|zahlung) (ist|wurde|war|) (leider|) (abgelehnt|fehlgeschlagen|nicht erfolgreich)", unless: nochNicht},
}
