package detect

const italianNotYet = "^ se, quando, appena, dopo, prima, sarà, verrà, come, in caso"

var italian = []rule{
	// Fields.
	{id: "it.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(numero|n) (della|di|della tua|) carta, ^ carta di (credito|debito) $",
		unless:  "regalo, fedeltà, identità, gift, socio"},
	{id: "it.expiry", cue: cueExpiry, weight: 0.25, phrases: "scadenza, valida fino", unless: "documento, passaporto, gg"},
	{id: "it.month", cue: cueMonth, phrases: "mese", unless: "nascita"},
	{id: "it.year", cue: cueYear, phrases: "anno", unless: "nascita"},
	{id: "it.card-code", cue: cueCode, weight: 0.3, phrases: "codice di (sicurezza|verifica) (della|) carta"},
	{id: "it.security-code", cue: cueLooseCode, weight: 0.3, phrases: "codice (di|) (sicurezza|verifica|controllo)", unless: "sms, immagine"},
	{id: "it.holder", cue: cueHolder, weight: 0.1,
		phrases: "(titolare|intestatario) (della|) carta, nome (del|) (titolare|intestatario), nome (riportato|indicato|) sulla carta"},
	{id: "it.other-card", cue: cueOtherCard, phrases: "(carta|buono) (regalo|fedeltà)", unless: "credito"},
	{id: "it.side-field", cue: cueSideField, phrases: "codice (sconto|promozionale), cerca"},
	{id: "it.quantity", cue: cueQuantity, phrases: "quantità, qtà"},
	{id: "it.amount-field", cue: cueAmountField, phrases: "importo, donazione"},
	{id: "it.detail", cue: cueDetail, phrases: "cognome, azienda, indirizzo, civico, città, comune, ^ cap $, paese, cellulare, codice fiscale"},
	{id: "it.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "(numero|dati) (della|di|) carta, pagamento (sicuro|) con carta", unless: "regalo"},

	// Ways to pay.
	{id: "it.card", cue: cueCard, phrases: "carta", unless: "regalo, fedeltà"},
	{id: "it.last-digits", cue: cueLastDigits, phrases: "(termina|terminante|finisce) (con|in|per) (•|) #"},
	{id: "it.stored-card", cue: cueStored, phrases: "carta (salvata|memorizzata)", unless: "nessuna"},
	{id: "it.new-card", cue: cueNewCard, phrases: "(nuova|altra) carta"},
	{id: "it.other-method", cue: cueOtherMethod, phrases: "bonifico, contrassegno, alla consegna, satispay, scalapay"},

	// Controls.
	{id: "it.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(ordine|ordina) con obbligo di (pagamento|pagare), " +
			"(conferma|confermare|invia|inviare|inoltra) (l|il tuo|il mio|) (ordine|acquisto), conferma (la|) prenotazione",
		unless: "come, aiuto"},
	{id: "it.pay", cue: cueCommit, weight: 0.6,
		phrases: "paga (ora|adesso|subito|in sicurezza), ^ paga (eur|chf|) #, e paga ($|#), " +
			"(conferma|effettua|completa|autorizza) (il|) pagamento",
		unless: "come, dopo, rate"},
	{id: "it.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (acquista|compra|ordina|paga|prenota|dona), (completa|concludi|effettua|finalizza) (l|il tuo|) (ordine|acquisto)",
		unless:  "come, rate, per, ^ paga dopo"},
	{id: "it.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ abbonati"},
	{id: "it.trial", cue: cueTrial, phrases: "prova (gratis|gratuita)"},
	{id: "it.onward", cue: cueOnward, phrases: "^ (continua|avanti|prosegui|procedi|conferma|invia) $"},
	{id: "it.step", cue: cueStep, phrases: "(vai|procedi|continua|prosegui) (al|con il) pagamento"},
	{id: "it.to-checkout", cue: cueToCheckout, weight: -0.15,
		phrases: "(vai|procedi) (alla|al) (cassa|checkout), procedi (all|con l) (acquisto|ordine)"},
	{id: "it.add-to-cart", cue: cueAddToCart, phrases: "(aggiungi|metti) (al|nel|alla) (carrello|borsa|shopping bag)"},
	{id: "it.harmless", cue: cueHarmless,
		phrases: "^ (applica|rimuovi|elimina|modifica|indietro|torna|annulla|chiudi|cerca|accedi), continua (lo shopping|gli acquisti), " +
			"codice sconto, indirizzo, spedizione",
		unless: "paga, acquista, ordina"},

	// Amounts.
	{id: "it.total", cue: cueTotal, weight: 0.15,
		phrases: "totale",
		unless:  "parziale, sub totale, totale (prodotti|articoli|merce|iva|sconto|spedizione|imponibile), esclusa, escl"},
	{id: "it.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "totale (ordine|complessivo|dell ordine), importo totale", unless: "esclusa"},
	{id: "it.due", cue: cueDue, weight: 0.15, phrases: "da pagare, totale dovuto"},
	{id: "it.part", cue: cuePart, phrases: "subtotale, parziale, spedizione, consegna, sconto, imponibile, spese"},
	{id: "it.tax-note", cue: cueTaxNote, phrases: "^ iva inclusa $"},
	{id: "it.recurring", cue: cueRecurring, phrases: "(al|ogni|#) mese, (all|ogni) anno, mensile, annuale", unless: "rate"},
	{id: "it.later", cue: cueLater, phrases: "^ poi, successivamente"},
	{id: "it.not-charged", cue: cueNotCharged, phrases: "anziché, risparmi, listino"},

	// The page as a whole.
	{id: "it.url", cue: cueURL, weight: 0.15, phrases: "cassa"},
	{id: "it.review", cue: cueReview, phrases: "(rivedi|controlla|verifica) (il tuo|l) ordine"},
	{id: "it.asks-to-buy", cue: cueAsksToBuy,
		phrases: "(vuoi|desideri) (acquistare|pagare|ordinare), confermi (l|il) (ordine|acquisto|pagamento), (verrà|sarà) addebitato",
		unless:  "non"},
	{id: "it.asks-to-drop", cue: cueAsksToDrop, phrases: "rimuovere, eliminare, svuotare"},
	{id: "it.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ (metodo|modalità|dati) di pagamento $, ^ cassa $, (rivedi|controlla) il tuo ordine"},
	{id: "it.past-order", cue: cuePast, weight: -0.35, phrases: "miei ordini, storico (degli|) ordini"},
	{id: "it.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "grazie per (il tuo|il suo|l|aver effettuato l) (ordine|acquisto), " +
			"(ordine|pagamento) (#|) (è stato|è|) (confermato|ricevuto|completato|effettuato|riuscito)",
		unless: italianNotYet + ", non, nessun"},
	{id: "it.declined", cue: cueDeclined,
		phrases: "(carta|pagamento|transazione) (è stata|è stato|) (rifiutata|rifiutato|negata|non riuscito|fallito), fondi insufficienti",
		unless:  italianNotYet},

	// Blockers.
	{id: "it.human-check", cue: cueHumanCheck, phrases: "non (sono|sei) un robot"},
	{id: "it.rate-limit", cue: cueRateLimit, phrases: "troppe richieste, troppi tentativi"},
	{id: "it.login-wall", cue: cueLoginWall, phrases: "accedi per (continuare|vedere), devi (accedere|effettuare l accesso)"},
	{id: "it.sign-in", cue: cueSignIn, phrases: "accedi"},
}
