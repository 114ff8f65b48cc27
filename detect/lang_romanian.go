package detect

var romanian = []rule{
	// Fields.
	{id: "ro.card-number", cue: cueNumber, weight: 0.6, phrases: "(număr|numărul|nr) (de|) (card|cardului)", unless: "cadou, fidelitate"},
	{id: "ro.expiry", cue: cueExpiry, weight: 0.25, phrases: "(data|dată) (de|) (expirării|expirare), expirare, expiră, ll (aa|aaaa)"},
	{id: "ro.month", cue: cueMonth, phrases: "luna, ll", unless: "nașterii"},
	{id: "ro.year", cue: cueYear, phrases: "^ (an|anul) ($|expirare|expirării)"},
	{id: "ro.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(cod|codul) (de|) (securitate|verificare)", unless: "sms"},
	{id: "ro.holder", cue: cueHolder, weight: 0.1,
		phrases: "(titular|titularul|titularului|deținător|deținătorului) (card|cardului), (nume|numele) (de|) pe card"},
	{id: "ro.other-card", cue: cueOtherCard, phrases: "card (cadou|de fidelitate)"},
	{id: "ro.side-field", cue: cueSideField, phrases: "cod (promoțional|de reducere), caută"},
	{id: "ro.quantity", cue: cueQuantity, phrases: "cantitate"},
	{id: "ro.detail", cue: cueDetail, phrases: "nume, prenume, adresa, strada, localitate, oraș, județ, cod poștal"},
	{id: "ro.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "numărul cardului, datele cardului"},

	// Ways to pay.
	{id: "ro.last-digits", cue: cueLastDigits, phrases: "termină (în|cu) #"},
	{id: "ro.new-card", cue: cueNewCard, phrases: "card nou, alt card"},
	{id: "ro.other-method", cue: cueOtherMethod, phrases: "ramburs, transfer bancar, ordin de plată"},

	// Controls.
	{id: "ro.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(trimite|plasează|confirmă|plasați|trimiteți|confirmați|plasare) comanda, cu obligație de plată",
		unless:  "cum"},
	{id: "ro.pay", cue: cueCommit, weight: 0.6, phrases: "plătește (acum|#), și plătește, (confirmă|efectuează|finalizează) plata", unless: "cum, rate"},
	{id: "ro.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (cumpără|comandă acum|plătește|plătiți|donează), (finalizează|finalizare|finalizați) comanda"},
	{id: "ro.onward", cue: cueOnward, phrases: "^ (continuă|continuați|pasul următor) $"},
	{id: "ro.add-to-cart", cue: cueAddToCart, phrases: "adaugă în coș"},
	{id: "ro.harmless", cue: cueHarmless,
		phrases: "^ (aplică|șterge|modifică|înapoi|anulează|închide|caută), continuă cumpărăturile, livrare",
		unless:  "plătește"},

	// Amounts.
	{id: "ro.due", cue: cueDue, weight: 0.15, phrases: "total (de|) plată, ^ de plată"},
	{id: "ro.part", cue: cuePart, phrases: "livrare, transport, reducere"},

	// The page as a whole.
	{id: "ro.url", cue: cueURL, weight: 0.15, phrases: "plata, finalizare"},
	{id: "ro.heading", cue: cueHeading, weight: 0.15, phrases: "(metoda|modalitate|modalitatea) de plată $, ^ (finalizare|sumar) comandă"},
	{id: "ro.past-order", cue: cuePast, weight: -0.35, phrases: "comenzile mele, istoric comenzi"},
	{id: "ro.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "mulțumim pentru comandă, comanda (ta|) a fost (plasată|înregistrată|confirmată)",
		unless:  "dacă, după, nu"},
	{id: "ro.declined", cue: cueDeclined, phrases: "(plata|cardul|tranzacția) a (fost respinsă|fost respins|fost refuzată|eșuat)", unless: "dacă"},

	// Blockers.
	{id: "ro.human-check", cue: cueHumanCheck, phrases: "nu sunt (un|) robot"},
}
