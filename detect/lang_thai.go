package detect

var thai = []rule{
	// Fields.
	{id: "th.card-number", cue: cueNumber, weight: 0.6, phrases: "หมายเลขบัตร, เลขที่บัตร, เลขบัตร", unless: "ประชาชน, สมาชิก, ของขวัญ"},
	{id: "th.expiry", cue: cueExpiry, weight: 0.25, phrases: "วันหมดอายุ"},
	{id: "th.security-code", cue: cueLooseCode, weight: 0.3, phrases: "รหัสความปลอดภัย"},

	// Controls.
	{id: "th.place-order", cue: cueCommit, weight: 0.6, phrases: "ยืนยัน(การสั่งซื้อ|คำสั่งซื้อ|การชำระเงิน)"},
	{id: "th.offer", cue: cueOffer, weight: 0.5, phrases: "^ (สั่งซื้อ|ชำระเงิน|ซื้อเลย)"},
	{id: "th.add-to-cart", cue: cueAddToCart, phrases: "(เพิ่มลง|ใส่|เพิ่มใน)(ตะกร้า|รถเข็น)"},

	// Amounts.
	{id: "th.total", cue: cueTotal, weight: 0.15, phrases: "ยอดรวม, รวมทั้งสิ้น", unless: "ย่อย"},

	// The page as a whole.
	{id: "th.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "สั่งซื้อสำเร็จ, ขอบคุณสำหรับคำสั่งซื้อ"},
}
