package detect

var turkish = alsoSpelled("ı", "i", []rule{
	// Fields.
	{id: "tr.card-number", cue: cueNumber, weight: 0.6, phrases: "(kart|kartı) (numarası|numaranız|numaranızı|no)", unless: "hediye, sadakat, kimlik"},
	{id: "tr.expiry", cue: cueExpiry, weight: 0.25, phrases: "son (kullanma|kullanım), skt, geçerlilik tarihi"},
	{id: "tr.month", cue: cueMonth, phrases: "^ ay ($|yıl), aa (yy|yyyy)", unless: "gg"},
	{id: "tr.year", cue: cueYear, phrases: "yıl", unless: "doğum"},
	{id: "tr.security-code", cue: cueLooseCode, weight: 0.3, phrases: "güvenlik (kodu|numarası)", unless: "sms"},
	{id: "tr.holder", cue: cueHolder, weight: 0.1, phrases: "kart (sahibi|sahibinin), (kart|kartın) üzerindeki (isim|ad|adı)"},
	{id: "tr.other-card", cue: cueOtherCard, phrases: "hediye (kartı|çeki)"},
	{id: "tr.side-field", cue: cueSideField, phrases: "indirim kodu"},
	{id: "tr.quantity", cue: cueQuantity, phrases: "adet"},
	{id: "tr.detail", cue: cueDetail, phrases: "soyad, soyadı, adresi, ilçe, mahalle, posta kodu"},
	{id: "tr.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "kart (numarası|bilgileri)"},

	// Ways to pay.
	{id: "tr.card", cue: cueCard, phrases: "kart, kartı"},
	{id: "tr.last-digits", cue: cueLastDigits, phrases: "# ile biten"},
	{id: "tr.stored-card", cue: cueStored, phrases: "kayıtlı (kartım|kartımla|kart)", unless: "yok"},
	{id: "tr.other-method", cue: cueOtherMethod, phrases: "havale, kapıda ödeme"},

	// Controls.
	{id: "tr.place-order", cue: cueCommit, weight: 0.6,
		phrases: "onayla ve bitir, (siparişi|siparişimi|siparişini) (onayla|tamamla|ver|gönder), ödeme yükümlülüğü",
		unless:  "nasıl"},
	{id: "tr.pay", cue: cueCommit, weight: 0.6, phrases: "ödemeyi (tamamla|onayla|yap), (şimdi|hemen|ve) öde, # (tl|) öde", unless: "sonra"},
	{id: "tr.offer", cue: cueOffer, weight: 0.5, phrases: "satın al, hemen al, sipariş ver, ödeme yap, ^ öde $, alışverişi tamamla"},
	{id: "tr.onward", cue: cueOnward, phrases: "^ (devam|devam et|ileri|onayla|kaydet ve devam et) $"},
	{id: "tr.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "sepeti onayla, ödemeye geç"},
	{id: "tr.add-to-cart", cue: cueAddToCart, phrases: "sepete ekle"},
	{id: "tr.harmless", cue: cueHarmless,
		phrases: "uygula, ^ sil $, kaldır, düzenle, değiştir, geri, iptal, kapat, alışverişe devam, kargo",
		unless:  "öde"},

	// Amounts.
	{id: "tr.total", cue: cueTotal, weight: 0.15, phrases: "toplam", unless: "ara toplam, ürün, indirim, kargo"},
	{id: "tr.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "genel toplam"},
	{id: "tr.due", cue: cueDue, weight: 0.15, phrases: "ödenecek"},
	{id: "tr.part", cue: cuePart, phrases: "ara toplam, kargo, kdv, indirim"},
	{id: "tr.recurring", cue: cueRecurring, phrases: "aylık, yıllık", unless: "taksit"},

	// The page as a whole.
	{id: "tr.url", cue: cueURL, weight: 0.15, phrases: "odeme"},
	{id: "tr.heading", cue: cueHeading, weight: 0.15, phrases: "^ ödeme (bilgileri|yöntemi|seçenekleri|) $"},
	{id: "tr.past-order", cue: cuePast, weight: -0.35, phrases: "siparişlerim"},
	{id: "tr.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "siparişiniz (başarıyla|) (alındı|alınmıştır|oluşturuldu|onaylandı), siparişiniz için teşekkür"},
	{id: "tr.declined", cue: cueDeclined, phrases: "(ödeme|ödemeniz|kartınız) (başarısız|reddedildi), yetersiz bakiye", unless: "eğer, durumunda"},

	// Blockers.
	{id: "tr.human-check", cue: cueHumanCheck, phrases: "robot değilim"},
})
