package detect

var greek = alsoSpelled("ς", "σ", []rule{
	// Fields.
	{id: "el.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(αριθμός|αριθμό|αρ) (πιστωτικής|χρεωστικής|της|) κάρτας",
		unless:  "δώρου, δωροκάρτας, μέλους"},
	{id: "el.expiry", cue: cueExpiry, weight: 0.25, phrases: "λήξη, λήξης, μμ (εε|εεεε|χχ)"},
	{id: "el.month", cue: cueMonth, phrases: "μήνας, μμ", unless: "γέννησης, ηη"},
	{id: "el.year", cue: cueYear, phrases: "έτος, εε, εεεε, χχ", unless: "γέννησης, ηη"},
	{id: "el.security-code", cue: cueLooseCode, weight: 0.3, phrases: "κωδικός (ασφαλείας|επαλήθευσης)", unless: "sms"},
	{id: "el.holder", cue: cueHolder, weight: 0.1, phrases: "(κάτοχος|κατόχου) (της|) κάρτας, όνομα (κατόχου|στην κάρτα)"},
	{id: "el.side-field", cue: cueSideField, phrases: "κουπόνι, κουπονιού, αναζήτηση"},
	{id: "el.quantity", cue: cueQuantity, phrases: "ποσότητα"},
	{id: "el.detail", cue: cueDetail, phrases: "όνομα, επώνυμο, διεύθυνση, οδός, πόλη, ταχυδρομικός, τηλέφωνο, κινητό"},
	{id: "el.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "αριθμός κάρτας, στοιχεία κάρτας"},

	// Ways to pay.
	{id: "el.card", cue: cueCard, phrases: "κάρτα"},
	{id: "el.last-digits", cue: cueLastDigits, phrases: "λήγει σε #"},
	{id: "el.other-method", cue: cueOtherMethod, phrases: "αντικαταβολή, κατάθεση"},

	// Controls.
	{id: "el.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(αποστολή|υποβολή|επιβεβαίωση|καταχώρηση|καταχώριση) (της|) παραγγελίας, με υποχρέωση πληρωμής"},
	{id: "el.pay", cue: cueCommit, weight: 0.6, phrases: "(πληρωμή|πληρώστε|πλήρωσε) (τώρα|#), (ολοκλήρωση|επιβεβαίωση) πληρωμής"},
	{id: "el.offer", cue: cueOffer, weight: 0.5, phrases: "ολοκλήρωση (της|) (παραγγελίας|αγοράς), ^ (αγορά|πληρωμή|παραγγελία) (τώρα|) $"},
	{id: "el.onward", cue: cueOnward, phrases: "^ (συνέχεια|επόμενο) $"},
	{id: "el.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "ταμείο"},
	{id: "el.add-to-cart", cue: cueAddToCart, phrases: "προσθήκη στο καλάθι"},
	{id: "el.harmless", cue: cueHarmless,
		phrases: "^ (εφαρμογή|αφαίρεση|διαγραφή|αλλαγή|πίσω|επιστροφή|ακύρωση|κλείσιμο|αναζήτηση), συνέχεια αγορών"},

	// Amounts.
	{id: "el.total", cue: cueTotal, weight: 0.15, phrases: "σύνολο, συνολικό (ποσό|κόστος)", unless: "μερικό, προϊόντων, χωρίς"},
	{id: "el.due", cue: cueDue, weight: 0.15, phrases: "πληρωτέο, ποσό πληρωμής"},
	{id: "el.part", cue: cuePart, phrases: "υποσύνολο, μεταφορικά, φπα, έκπτωση"},

	// The page as a whole.
	{id: "el.heading", cue: cueHeading, weight: 0.15, phrases: "(τρόπος|μέθοδος) πληρωμής, ^ (πληρωμή|ταμείο) $"},
	{id: "el.past-order", cue: cuePast, weight: -0.35, phrases: "παραγγελίες μου, ιστορικό παραγγελιών"},
	{id: "el.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "ευχαριστούμε για την (παραγγελία|αγορά), παραγγελία (σας|σου) (ολοκληρώθηκε|καταχωρήθηκε)",
		unless:  "αν, μόλις, δεν"},
	{id: "el.declined", cue: cueDeclined, phrases: "(πληρωμή|κάρτα|συναλλαγή) (σας|) (απορρίφθηκε|απέτυχε)", unless: "αν"},

	// Blockers.
	{id: "el.human-check", cue: cueHumanCheck, phrases: "δεν είμαι ρομπότ"},
})
