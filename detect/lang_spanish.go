package detect

const spanishNotYet = "^ si, cuando, una vez, después, antes, será, cómo, por qué, en caso"

var spanish = []rule{
	// Fields.
	{id: "es.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(número|n|no|nro|núm) (de|de la|de tu|de su|) tarjeta, ^ tarjeta (de crédito|de débito|de crédito o débito|) $",
		unless:  "regalo, fidelidad, socio, cliente, puntos, club, identidad, sanitaria"},
	{id: "es.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "caducidad, vencimiento, expiración, (válida|válido) hasta, ^ (vence|caduca|expira)",
		unless:  "pasaporte, documento, dni, dd"},
	{id: "es.month", cue: cueMonth, phrases: "^ mes ($|de), (vencimiento|caducidad|expiración) mes", unless: "nacimiento, nascimento"},
	{id: "es.year", cue: cueYear, phrases: "^ año ($|de), (vencimiento|caducidad|expiración|mes) año", unless: "nacimiento, nascimento"},
	{id: "es.card-code", cue: cueCode, weight: 0.3, phrases: "código de (seguridad|verificación) de (la|tu) tarjeta"},
	{id: "es.security-code", cue: cueLooseCode, weight: 0.3,
		phrases: "(código|cód|número|clave) (de|) (seguridad|verificación)",
		unless:  "sms, social, imagen, regalo, correo"},
	{id: "es.holder", cue: cueHolder, weight: 0.1,
		phrases: "titular de (la|) tarjeta, nombre (y apellido|y apellidos|) del titular, " +
			"nombre (impreso|que aparece|como aparece|que figura|como figura|) en la tarjeta, tarjetahabiente",
		unless: "documento, dni, cuenta"},
	{id: "es.other-card", cue: cueOtherCard, phrases: "tarjeta (de|) (regalo|fidelidad|socio), monedero electrónico", unless: "crédito, débito"},
	{id: "es.side-field", cue: cueSideField, phrases: "cupón, código (promocional|de descuento), buscar, búsqueda"},
	{id: "es.quantity", cue: cueQuantity, phrases: "cantidad"},
	{id: "es.amount-field", cue: cueAmountField, phrases: "importe, monto, donativo, puja"},
	{id: "es.detail", cue: cueDetail,
		phrases: "nombre, apellido, apellidos, empresa, dirección, calle, ciudad, localidad, provincia, código postal, país, teléfono, correo, " +
			"comentarios, dni"},
	{id: "es.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "(número|datos) de (la|) tarjeta, pago (seguro|) con tarjeta", unless: "regalo"},

	// Ways to pay.
	{id: "es.card", cue: cueCard, phrases: "tarjeta", unless: "regalo, fidelidad"},
	{id: "es.last-digits", cue: cueLastDigits, phrases: "(termina|terminada|acaba|acabada|finaliza|finalizada) en (•|) #, terminación #"},
	{id: "es.stored-card", cue: cueStored, phrases: "tarjeta guardada", unless: "ninguna, no"},
	{id: "es.new-card", cue: cueNewCard, phrases: "(nueva|otra) tarjeta"},
	{id: "es.other-method", cue: cueOtherMethod,
		phrases: "transferencia, contra reembolso, contrareembolso, contra entrega, efectivo, domiciliación, bizum, oxxo, mercado pago"},

	// Controls.
	{id: "es.yes", cue: cueYes, phrases: "^ sí ($|comprar|pagar|confirmar|quiero)"},
	{id: "es.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(pedido|compra|comprar) con obligación de pago, (confirmar|completar|enviar) (el|mi|tu|su|la|) (pedido|compra|orden), " +
			"confirmar (la|mi|) (reserva|donación|puja), comprar (ya|) en # clic",
		unless: "cómo, ayuda"},
	{id: "es.pay", cue: cueCommit, weight: 0.6,
		phrases: "pagar (ahora|ya|pedido|el pedido|mi pedido|de forma segura), ^ pagar (s|mxn|eur|usd|us|r|) #, y pagar ($|#), ^ pagar y, " +
			"(realizar|confirmar|completar|efectuar|finalizar|autorizar|enviar) (el|mi|) pago, paga (ahora|ya)",
		unless: "cómo, ayuda, más tarde, plazos, cuotas, revisar"},
	{id: "es.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (haz|hacer|realiza) (tu|su|el|mi) pedido, ^ (comprar|pagar|reservar|donar|pujar|contratar|alquilar), " +
			"(finalizar|realizar|hacer|terminar|procesar) (el|mi|tu|la|) (compra|pedido|orden)",
		unless: "cómo, más, plazos, por (categoría|marca)"},
	{id: "es.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (suscribirse|suscribirme|suscríbete)", unless: "boletín, newsletter"},
	{id: "es.trial", cue: cueTrial, phrases: "prueba (gratis|gratuita)"},
	{id: "es.onward", cue: cueOnward,
		phrases: "^ (continuar|siguiente|confirmar|finalizar|aceptar|enviar) $, ^ (guardar|aceptar|confirmar) y continuar"},
	{id: "es.step", cue: cueStep,
		phrases: "(continuar|ir|proceder) (al|con el) pago, revisar (el|mi|) pedido, continuar para pagar, revisa tu pedido"},
	{id: "es.to-checkout", cue: cueToCheckout, weight: -0.15,
		phrases: "tramitar (el|) (pedido|compra), (ir|pasar) (a|por) (la|) caja, ir a pagar, iniciar compra"},
	{id: "es.add-to-cart", cue: cueAddToCart, phrases: "(añadir|agregar|añade|agrega) (al|a la|a mi) (carrito|carro|cesta|bolsa)"},
	{id: "es.harmless", cue: cueHarmless,
		phrases: "^ (aplicar|canjear|eliminar|quitar|editar|cambiar|modificar|volver|regresar|atrás|cancelar|cerrar|buscar), " +
			"(seguir|continuar) comprando, cupón, dirección, envío, iniciar sesión",
		unless: "pagar, comprar"},

	// Amounts.
	{id: "es.grand-total", cue: cueGrandTotal, weight: 0.15,
		phrases: "(importe|precio|monto) total, total (del|de tu|de la) (pedido|compra), total (con iva|iva incluido)",
		unless:  "sin"},
	{id: "es.due", cue: cueDue, weight: 0.15, phrases: "(total|importe|monto|valor) (a|por) pagar, ^ a pagar"},
	{id: "es.part", cue: cuePart, phrases: "envío, gastos, iva, impuestos, descuento, ahorro, cupón, base imponible"},
	{id: "es.tax-note", cue: cueTaxNote, phrases: "^ (iva|impuestos) (incluido|incluidos|incl) $"},
	{id: "es.recurring", cue: cueRecurring,
		phrases: "(al|por|cada) (mes|año|semana), # mes $, mensual, anual",
		unless:  "cuotas, plazos, intereses, juros"},
	{id: "es.later", cue: cueLater, phrases: "después, luego"},
	{id: "es.not-charged", cue: cueNotCharged, phrases: "^ antes, pvp, ahorras"},

	// The page as a whole.
	{id: "es.url", cue: cueURL, weight: 0.15, phrases: "pago, pagar, finalizar (compra|pedido), caja"},
	{id: "es.review", cue: cueReview, phrases: "(revisa|revise|confirma|confirme) (tu|su|el) (pedido|compra)"},
	{id: "es.asks-to-buy", cue: cueAsksToBuy,
		phrases: "(quieres|desea|deseas) (comprar|pagar|reservar), (confirmar|confirmas) (el|la|tu) (pedido|compra|pago), " +
			"se (te|le|) (cobrará|cargará)",
		unless: "no"},
	{id: "es.asks-to-drop", cue: cueAsksToDrop, phrases: "eliminar, quitar, vaciar, salir"},
	{id: "es.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ pago (seguro|) $, ^ (método|forma|medio|datos|información) de pago $, ^ finalizar (compra|pedido) $, " +
			"(revisa|revise|confirma) (tu|su) (pedido|compra)"},
	{id: "es.past-order", cue: cuePast, weight: -0.35, phrases: "^ mis (pedidos|compras), historial de (pedidos|compras)"},
	{id: "es.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "gracias por (tu|su) (pedido|compra|pago|reserva|donación), " +
			"(pedido|compra|pago|reserva) (#|) (ha sido|se ha|fue|está|) (confirmado|confirmada|realizado|realizada|recibido|completado|aprobado)",
		unless: spanishNotYet + ", no, não, ningún"},
	{id: "es.declined", cue: cueDeclined,
		phrases: "(tarjeta|pago|transacción) (ha sido|fue|) (rechazada|rechazado|denegada|denegado|declinada|fallido), fondos insuficientes, " +
			"no se (pudo|ha podido) procesar (el|tu|su) pago",
		unless: spanishNotYet},

	// Blockers.
	{id: "es.captcha-task", cue: cueCaptchaPrompt, phrases: "(introduce|escribe|ingresa) los caracteres"},
	{id: "es.human-check", cue: cueHumanCheck, phrases: "no (soy|eres) un robot, que (eres|es) (un|) (ser|) humano"},
	{id: "es.security-challenge", cue: cueChallenge, phrases: "(comprobando|verificando) (tu|su) navegador"},
	{id: "es.rate-limit", cue: cueRateLimit, phrases: "demasiadas (solicitudes|peticiones), demasiados intentos"},
	{id: "es.login-wall", cue: cueLoginWall, phrases: "(inicia|inicie) sesión para (continuar|ver|acceder), (debes|debe) iniciar sesión"},
	{id: "es.sign-in", cue: cueSignIn, phrases: "(iniciar|inicia) sesión"},
}
