package detect

var indonesian = []rule{
	// Fields.
	{id: "id.card-number", cue: cueNumber, weight: 0.6, phrases: "(nomor|no) kartu, nombor kad", unless: "hadiah, anggota, keluarga, identitas"},
	{id: "id.expiry", cue: cueExpiry, weight: 0.25, phrases: "masa berlaku, kedaluwarsa, kadaluarsa, berlaku (hingga|sampai)"},
	{id: "id.security-code", cue: cueLooseCode, weight: 0.3, phrases: "kode keamanan"},

	// Ways to pay.
	{id: "id.other-method", cue: cueOtherMethod, phrases: "transfer bank, bayar di tempat"},

	// Controls.
	{id: "id.place-order", cue: cueCommit, weight: 0.6, phrases: "(buat|konfirmasi|selesaikan) pesanan, bayar sekarang"},
	{id: "id.offer", cue: cueOffer, weight: 0.5, phrases: "^ (beli|bayar|pesan sekarang)"},
	{id: "id.add-to-cart", cue: cueAddToCart, phrases: "(tambah|tambahkan|masukkan) (ke|) keranjang"},

	// Amounts.
	{id: "id.due", cue: cueDue, weight: 0.15, phrases: "total (pembayaran|tagihan|bayar)"},

	// The page as a whole.
	{id: "id.heading", cue: cueHeading, weight: 0.15, phrases: "metode pembayaran"},
	{id: "id.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "(pesanan|pembayaran) (anda|) berhasil", unless: "jika, setelah"},
}
