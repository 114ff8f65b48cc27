package detect

var hindi = []rule{
	// Fields.
	{id: "hi.card-number", cue: cueNumber, weight: 0.6, phrases: "कार्ड (नंबर|संख्या)", unless: "गिफ्ट, आधार, पैन"},
	{id: "hi.expiry", cue: cueExpiry, weight: 0.25, phrases: "समाप्ति (तिथि|की तारीख)"},
	{id: "hi.security-code", cue: cueLooseCode, weight: 0.3, phrases: "सुरक्षा कोड"},

	// Controls.
	{id: "hi.place-order", cue: cueCommit, weight: 0.6, phrases: "ऑर्डर (दें|प्लेस करें|की पुष्टि करें), अभी भुगतान करें"},
	{id: "hi.offer", cue: cueOffer, weight: 0.5, phrases: "खरीदें, भुगतान करें"},
	{id: "hi.add-to-cart", cue: cueAddToCart, phrases: "कार्ट में (जोड़ें|डालें)"},

	// Amounts.
	{id: "hi.total", cue: cueTotal, weight: 0.15, phrases: "कुल (राशि|योग)"},

	// The page as a whole.
	{id: "hi.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "ऑर्डर के लिए धन्यवाद"},
}
