package detect

const portugueseNotYet = "^ se, quando, assim que, após, antes, será, como, caso"

var portuguese = []rule{
	// Fields.
	{id: "pt.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(número|n|no|núm) (do|de|do seu|) cartão, ^ cartão (de crédito|de débito|) $",
		unless:  "presente, oferta, fidelidade, cidadão, cliente, vale"},
	{id: "pt.expiry", cue: cueExpiry, weight: 0.25, phrases: "validade, vencimento, expiração, válido até", unless: "passaporte, documento, dd"},
	{id: "pt.month", cue: cueMonth, phrases: "(validade|vencimento) mês"},
	{id: "pt.year", cue: cueYear, phrases: "(validade|vencimento) ano"},
	{id: "pt.card-code", cue: cueCode, weight: 0.3, phrases: "código de (segurança|verificação) do cartão"},
	{id: "pt.security-code", cue: cueLooseCode, weight: 0.3, phrases: "(código|cód) (de|) (segurança|verificação)", unless: "sms, imagem, presente"},
	{id: "pt.holder", cue: cueHolder, weight: 0.1,
		phrases: "titular do cartão, nome do titular, nome (impresso|gravado|como está|como aparece|escrito|) no cartão",
		unless:  "cpf, conta"},
	{id: "pt.other-card", cue: cueOtherCard, phrases: "(cartão|vale) (de|) (presente|oferta|fidelidade|troca)", unless: "crédito, débito"},
	{id: "pt.side-field", cue: cueSideField, phrases: "cupom, cupão, código de desconto, busca, pesquisar"},
	{id: "pt.quantity", cue: cueQuantity, phrases: "quantidade, qtd, qtde"},
	{id: "pt.amount-field", cue: cueAmountField, phrases: "^ valor $, doação"},
	{id: "pt.detail", cue: cueDetail,
		phrases: "nome, sobrenome, apelido, endereço, morada, rua, bairro, cidade, cep, complemento, telefone, celular, telemóvel, cpf, nif"},
	{id: "pt.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "(número|dados) do cartão, pagamento (seguro|) com cartão", unless: "presente"},

	// Ways to pay.
	{id: "pt.card", cue: cueCard, phrases: "cartão", unless: "presente, fidelidade"},
	{id: "pt.last-digits", cue: cueLastDigits,
		phrases: "(terminado|termina|terminando) (em|com) (•|) #, (cartão|visa|mastercard|elo) (com|) final #"},
	{id: "pt.stored-card", cue: cueStored, phrases: "cartão (salvo|guardado|cadastrado)", unless: "nenhum"},
	{id: "pt.new-card", cue: cueNewCard, phrases: "(novo|outro) cartão"},
	{id: "pt.other-method", cue: cueOtherMethod, phrases: "boleto, pix, multibanco, mb way, à cobrança, débito direto"},

	// Controls.
	{id: "pt.yes", cue: cueYes, phrases: "^ sim ($|comprar|pagar|confirmar|quero)"},
	{id: "pt.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(encomenda|encomendar|pedido) com obrigação de (pagar|pagamento), " +
			"(confirmar|concluir|submeter) (a|o|minha|meu|) (encomenda|pedido), confirmar (a|minha) compra, comprar com # clique",
		unless: "como, ajuda"},
	{id: "pt.pay", cue: cueCommit, weight: 0.6,
		phrases: "pagar agora, e pagar ($|#), (efetuar|efectuar|confirmar|concluir|finalizar|realizar) (o|) pagamento",
		unless:  "como, ajuda, depois"},
	{id: "pt.offer", cue: cueOffer, weight: 0.5,
		phrases: "(finalizar|fechar|fazer|concluir|efetuar) (a|o|minha|meu|) (compra|pedido|encomenda), ^ (encomendar|doar), gerar (boleto|pix)",
		unless:  "como"},
	{id: "pt.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (assinar|assine|subscrever)", unless: "newsletter"},
	{id: "pt.trial", cue: cueTrial, phrases: "(teste|experimente) grátis"},
	{id: "pt.onward", cue: cueOnward, phrases: "^ (avançar|prosseguir|próximo|seguinte|concluir) $"},
	{id: "pt.step", cue: cueStep, phrases: "(ir|continuar|seguir|avançar) para (o|) pagamento, revisar (o|) pedido"},
	{id: "pt.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "(ir|avançar) para (o|a|) (caixa|checkout)"},
	{id: "pt.add-to-cart", cue: cueAddToCart, phrases: "(adicionar|colocar) (ao|à|no|na) (carrinho|sacola|cesto|cesta|saco)"},
	{id: "pt.harmless", cue: cueHarmless,
		phrases: "^ (remover|excluir|alterar|voltar|pesquisar|calcular), ^ fechar $, continuar a comprar, cupom, cupão, endereço, morada, frete, " +
			"entrega",
		unless: "pagar, comprar (agora|e|com)"},

	// Amounts.
	{id: "pt.grand-total", cue: cueGrandTotal, weight: 0.15, phrases: "valor total, total (do pedido|da compra|da encomenda|geral)", unless: "sem"},
	{id: "pt.part", cue: cuePart, phrases: "frete, portes, entrega, desconto, descontos, cupom, taxa, juros"},
	{id: "pt.recurring", cue: cueRecurring, phrases: "(ao|todo) (mês|ano), mensal, mensalmente", unless: "juros, parcelas"},
	{id: "pt.later", cue: cueLater, phrases: "depois, # x (de|sem juros)"},
	{id: "pt.not-charged", cue: cueNotCharged, phrases: "economize, poupe"},

	// The page as a whole.
	{id: "pt.url", cue: cueURL, weight: 0.15, phrases: "pagamento, finalizar encomenda"},
	{id: "pt.review", cue: cueReview, phrases: "(revise|confira|confirme) (o|a|) (seu|sua) (pedido|encomenda|compra)"},
	{id: "pt.asks-to-buy", cue: cueAsksToBuy, phrases: "(deseja|quer) (comprar|pagar|finalizar), será (cobrado|debitado)", unless: "não"},
	{id: "pt.asks-to-drop", cue: cueAsksToDrop, phrases: "remover, excluir, esvaziar, sair"},
	{id: "pt.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ pagamento $, ^ (forma|método|meio|dados) de pagamento $, (revise|confira) (o|) seu pedido"},
	{id: "pt.past-order", cue: cuePast, weight: -0.35,
		phrases: "^ meus pedidos, minhas (encomendas|compras), histórico de (pedidos|encomendas)"},
	{id: "pt.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "(obrigado|obrigada) (pela|pelo|por) (sua|seu|) (compra|pedido|encomenda), " +
			"(pedido|pagamento|encomenda|compra) (#|) (foi|) (aprovado|aprovada|recebido|recebida|efetuado|efetuada|concluído|concluída), " +
			"(pedido|pagamento|encomenda) (foi|) (confirmado|confirmada|realizado)",
		unless: portugueseNotYet + ", não, no, nenhum"},
	{id: "pt.declined", cue: cueDeclined,
		phrases: "(cartão|pagamento|transação) (foi|) (recusado|recusada|negado|não autorizado|não autorizada|não aprovado), saldo insuficiente",
		unless:  portugueseNotYet},

	// Blockers.
	{id: "pt.captcha-task", cue: cueCaptchaPrompt, phrases: "digite os caracteres"},
	{id: "pt.human-check", cue: cueHumanCheck, phrases: "não (sou|é) um (robô|robot)"},
	{id: "pt.rate-limit", cue: cueRateLimit, phrases: "muitas (solicitações|tentativas|requisições)"},
	{id: "pt.login-wall", cue: cueLoginWall, phrases: "(faça login|inicie sessão) para (continuar|ver|acessar)"},
	{id: "pt.sign-in", cue: cueSignIn, phrases: "^ entrar, iniciar sessão"},
}
