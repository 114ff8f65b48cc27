package detect

const chineseNotYet = "如果, 若, 一旦, 成功(后|後), 如何"

// Simplified and traditional forms stand side by side.
var chinese = []rule{
	// Fields.
	{id: "zh.card-number", cue: cueNumber, weight: 0.6, phrases: "卡(号|號), 卡片(号码|號碼)", unless: "(礼品|禮品|禮物|会员|會員|积分|充值|储值|购物)卡"},
	{id: "zh.expiry", cue: cueExpiry, weight: 0.25, phrases: "有效(期|日期|年月|月年), 到期(日|时间|月|年), (过期|過期)(日|时间)", unless: "(证件|證件|护照|護照)"},
	{id: "zh.month", cue: cueMonth, phrases: "^ 月份 $, 到期月"},
	{id: "zh.year", cue: cueYear, phrases: "^ 年份 $, 到期年"},
	{id: "zh.card-code", cue: cueCode, weight: 0.3, phrases: "(背面|卡片)(末|后|後)(三|#) (码|碼|位), 卡(验证码|驗證碼|安全码|安全碼)"},
	{id: "zh.security-code", cue: cueLooseCode, weight: 0.3, phrases: "安全(码|碼|代码|代碼), (检查码|檢查碼|檢核碼|校验码)", unless: "短信, 簡訊"},
	{id: "zh.holder", cue: cueHolder, weight: 0.1, phrases: "持卡人, 卡(片|)上的姓名", unless: "(手机|手機|电话|電話|身份|身分)"},
	{id: "zh.other-card", cue: cueOtherCard, phrases: "(礼品|禮品|禮物|会员|會員|积分|充值|储值)卡", unless: "信用卡"},
	{id: "zh.side-field", cue: cueSideField, phrases: "(优惠|優惠|折扣)(券|码|碼|代碼), 搜索, 搜尋"},
	{id: "zh.quantity", cue: cueQuantity, phrases: "数量, 數量"},
	{id: "zh.amount-field", cue: cueAmountField, phrases: "金额, 金額"},
	{id: "zh.detail", cue: cueDetail, phrases: "姓名, 地址, 收货人, 收件人, 手机, 手機, 电话, 電話, 邮编, 郵遞區號, 邮箱, 备注, 備註"},
	{id: "zh.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "卡(号|號), (银行卡|信用卡)(支付|付款)", unless: "礼品, 禮品"},

	// Ways to pay.
	{id: "zh.card", cue: cueCard, phrases: "信用卡, 银行卡, 銀行卡, 借记卡, 储蓄卡, 簽帳卡"},
	{id: "zh.last-digits", cue: cueLastDigits, phrases: "(尾号|尾號|末四碼|末四位|后四位) (为|為|) #"},
	{id: "zh.stored-card", cue: cueStored, phrases: "(已保存|已绑定|已儲存|已綁定)(的|)(银行卡|信用卡|卡)"},
	{id: "zh.new-card", cue: cueNewCard, phrases: "(新|其他)(银行卡|信用卡), 新卡"},
	{id: "zh.other-method", cue: cueOtherMethod, phrases: "支付宝, 支付寶, 微信支付, 货到付款, 貨到付款, 取貨付款, 转账, 轉帳, line pay"},

	// Controls.
	{id: "zh.yes", cue: cueYes, phrases: "^ (是|是的) $"},
	{id: "zh.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(提交|确认|確認|送出)(订单|訂單), (确认|確認|确定|確定)(下单|下單|购买|購買|結帳|訂購), 完成(订单|訂單|訂購|购买|購買)",
		unless:  "如何, 信息, 資訊"},
	{id: "zh.pay", cue: cueCommit, weight: 0.6, phrases: "(立即|确认|確認|确定|確定|马上|馬上|同意并|同意並)(支付|付款), ^ (支付|付款) (nt|hk|) #", unless: "如何, 方式"},
	{id: "zh.offer", cue: cueOffer, weight: 0.5, phrases: "(立即|马上|馬上|直接)(购买|購買|下单|下單|预订|預訂|訂購), ^ (购买|購買|支付|付款|下单|下單|結帳|结账|去支付|充值|捐款) $"},
	{id: "zh.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (立即|)(订阅|訂閱) $"},
	{id: "zh.trial", cue: cueTrial, phrases: "免费试用, 免費試用"},
	{id: "zh.onward", cue: cueOnward, phrases: "^ (下一步|继续|繼續|确认|確認|确定|提交|送出|完成) $"},
	{id: "zh.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "(去|前往)(结算|結算|结账|結帳)"},
	{id: "zh.add-to-cart", cue: cueAddToCart, phrases: "(加入|放入|添加到|加到)(购物车|購物車|购物袋|購物袋)"},
	{id: "zh.harmless", cue: cueHarmless, phrases: "删除, 刪除, 移除, 修改, 编辑, 編輯, 返回, 取消, 关闭, 關閉, 搜索, 搜尋, 继续购物, 繼續購物, 优惠券, 優惠券, 地址", unless: "支付, 付款, 购买, 購買"},

	// Amounts.
	{id: "zh.total", cue: cueTotal, weight: 0.15, phrases: "合计, 总计, 總計, 总价, 總價, 总额, 總額, 总金额, 總金額", unless: "商品, 优惠, 優惠, 折扣"},
	{id: "zh.due", cue: cueDue, weight: 0.15, phrases: "(应付|應付|实付|實付|需支付)"},
	{id: "zh.part", cue: cuePart, phrases: "小计, 运费, 運費, 优惠, 優惠, 折扣, 税费, 手续费, 手續費"},
	{id: "zh.recurring", cue: cueRecurring, phrases: "每月, 每年, 包月, 自动续费, 自動續訂", unless: "分期"},
	{id: "zh.later", cue: cueLater, phrases: "之后, 之後"},

	// The page as a whole.
	{id: "zh.asks-to-buy", cue: cueAsksToBuy, phrases: "(是否|确定要|確定要)(购买|購買|支付|付款)"},
	{id: "zh.asks-to-drop", cue: cueAsksToDrop, phrases: "删除, 刪除, 清空"},
	{id: "zh.heading", cue: cueHeading, weight: 0.15, phrases: "^ (选择|選擇|)(支付|付款)方式 $, 收银台, ^ (结算|結帳|结账) $, (确认|核对)订单, 確認訂單"},
	{id: "zh.past-order", cue: cuePast, weight: -0.35, phrases: "我的(订单|訂單), 历史订单, 訂單(記錄|紀錄)"},
	{id: "zh.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "(支付|付款|下单|下單|购买|購買|訂購)成功, (订单|訂單)(已|)(提交成功|成立), (订单|訂單)已(提交|确认|確認|送出), (感谢|感謝)您的(订购|訂購|购买|購買|订单|訂單)",
		unless:  chineseNotYet + ", 未, 不成"},
	{id: "zh.declined", cue: cueDeclined, phrases: "(支付|付款|交易|授權)(失败|失敗|被拒), (余额|餘額)不足", unless: chineseNotYet},

	// Blockers.
	{id: "zh.captcha-task", cue: cueCaptchaPrompt, phrases: "(拖动|拖動)(滑块|滑塊), (输入|輸入)(图中|圖中|图片中)"},
	{id: "zh.human-check", cue: cueHumanCheck, phrases: "(不是机器人|不是機器人|人机验证|人机身份验证|人機驗證)"},
	{id: "zh.rate-limit", cue: cueRateLimit, phrases: "(过于频繁|過於頻繁|请求过多)"},
	{id: "zh.login-wall", cue: cueLoginWall, phrases: "请先登录, 請先登入"},
	{id: "zh.sign-in", cue: cueSignIn, phrases: "登录, 登入"},
}
