package detect

var czech = []rule{
	// Fields.
	{id: "cs.card-number", cue: cueNumber, weight: 0.6,
		phrases: "číslo (platební|kreditní|) karty",
		unless:  "dárkové, věrnostní, zákaznické, darčekovej, vernostnej"},
	{id: "cs.expiry", cue: cueExpiry, weight: 0.25, phrases: "platnost (karty|do), datum (expirace|platnosti|vypršení), expirace, ^ platnost $"},
	{id: "cs.month", cue: cueMonth, phrases: "měsíc", unless: "narození"},
	{id: "cs.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(bezpečnostní|ověřovací|kontrolní) kód", unless: "sms"},
	{id: "cs.holder", cue: cueHolder, weight: 0.1, phrases: "(držitel|držitele|majitele) karty, jméno na kartě"},
	{id: "cs.other-card", cue: cueOtherCard, phrases: "(dárková|věrnostní) karta, dárkový poukaz"},
	{id: "cs.side-field", cue: cueSideField, phrases: "slevový kód, hledat"},
	{id: "cs.quantity", cue: cueQuantity, phrases: "množství"},
	{id: "cs.detail", cue: cueDetail, phrases: "jméno, příjmení, ulice, město, psč, poznámka"},
	{id: "cs.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "číslo karty"},

	// Ways to pay.
	{id: "cs.last-digits", cue: cueLastDigits, phrases: "končící (na|) #"},
	{id: "cs.other-method", cue: cueOtherMethod, phrases: "dobírka, dobírkou, převodem, bankovní převod"},

	// Controls.
	{id: "cs.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(odeslat|potvrdit|dokončit) (objednávku|nákup), zavazující k platbě, s povinností (platby|zaplatit), závazně objednat, " +
			"(objednat|potvrdit) a zaplatit",
		unless: "jak"},
	{id: "cs.pay", cue: cueCommit, weight: 0.6, phrases: "zaplatit (nyní|teď|#), potvrdit platbu", unless: "jak, později"},
	{id: "cs.offer", cue: cueOffer, weight: 0.5, phrases: "^ (koupit|objednat|objednávám|zaplatit)"},
	{id: "cs.onward", cue: cueOnward, phrases: "^ (pokračovat|další|potvrdit) $"},
	{id: "cs.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "k pokladně, do pokladny"},
	{id: "cs.add-to-cart", cue: cueAddToCart, phrases: "do košíku", unless: "zpět"},
	{id: "cs.harmless", cue: cueHarmless, phrases: "^ (použít|odebrat|odstranit|upravit|změnit|zpět|zrušit|zavřít|hledat), doprava", unless: "zaplatit"},

	// Amounts.
	{id: "cs.total", cue: cueTotal, weight: 0.15, phrases: "celkem, celková (cena|částka)", unless: "bez"},
	{id: "cs.due", cue: cueDue, weight: 0.15, phrases: "k (úhradě|zaplacení)", unless: "bez"},
	{id: "cs.part", cue: cuePart, phrases: "mezisoučet, doprava, sleva, dph"},
	{id: "cs.recurring", cue: cueRecurring, phrases: "měsíčně, ročně"},

	// The page as a whole.
	{id: "cs.url", cue: cueURL, weight: 0.15, phrases: "pokladna, platba, objednavka"},
	{id: "cs.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ (platba|pokladna) $, způsob platby, doprava a platba, (souhrn|shrnutí) objednávky"},
	{id: "cs.past-order", cue: cuePast, weight: -0.35, phrases: "moje objednávky, historie objednávek"},
	{id: "cs.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "děkujeme za (vaši|váš|) (objednávku|nákup), objednávka byla (úspěšně|) (přijata|odeslána|dokončena)",
		unless:  "pokud, jakmile"},
	{id: "cs.declined", cue: cueDeclined, phrases: "(platba|karta) byla (zamítnuta|odmítnuta), platba se nezdařila", unless: "pokud"},

	// Blockers.
	{id: "cs.human-check", cue: cueHumanCheck, phrases: "nejsem robot"},
}
