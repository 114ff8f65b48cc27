package detect

var vietnamese = []rule{
	// Fields.
	{id: "vi.card-number", cue: cueNumber, weight: 0.6, phrases: "số thẻ", unless: "quà tặng, thành viên"},
	{id: "vi.expiry", cue: cueExpiry, weight: 0.25, phrases: "ngày hết hạn"},
	{id: "vi.security-code", cue: cueLooseCode, weight: 0.3, phrases: "mã bảo mật"},

	// Ways to pay.
	{id: "vi.other-method", cue: cueOtherMethod, phrases: "khi nhận hàng, chuyển khoản"},

	// Controls.
	{id: "vi.place-order", cue: cueCommit, weight: 0.6, phrases: "xác nhận (đặt hàng|đơn hàng|thanh toán), hoàn tất (đơn hàng|đặt hàng)"},
	{id: "vi.offer", cue: cueOffer, weight: 0.5, phrases: "^ (đặt hàng|thanh toán|mua ngay|đặt mua)"},
	{id: "vi.add-to-cart", cue: cueAddToCart, phrases: "thêm vào giỏ"},

	// Amounts.
	{id: "vi.total", cue: cueTotal, weight: 0.15, phrases: "tổng (cộng|tiền|thanh toán)", unless: "tiền hàng"},

	// The page as a whole.
	{id: "vi.heading", cue: cueHeading, weight: 0.15, phrases: "(phương|hình) thức thanh toán"},
	{id: "vi.confirmed", cue: cueConfirmed, weight: -0.35, phrases: "đặt hàng thành công"},
}
