package detect

const frenchNotYet = "^ si, lorsque, dès que, une fois, après, avant, sera, comment, pourquoi, en cas"

var french = []rule{
	// Fields.
	{id: "fr.card-number", cue: cueNumber, weight: 0.6,
		phrases: "(numéro|n|no|num) (de|de la|de votre|) (carte|cb), ^ carte (bancaire|de crédit) $",
		unless:  "cadeau, fidélité, identité, membre, client, vitale, sim, adhérent"},
	{id: "fr.expiry", cue: cueExpiry, weight: 0.25,
		phrases: "date (d expiration|de validité|de fin de validité|d échéance), expire (le|fin), ^ validité $, mm (aa|aaaa)",
		unless:  "passeport, identité, naissance, jj, dd, gg"},
	{id: "fr.month", cue: cueMonth, phrases: "mois", unless: "naissance"},
	{id: "fr.year", cue: cueYear, phrases: "année, aa, aaaa", unless: "naissance, jj, dd, gg"},
	{id: "fr.card-code", cue: cueCode, weight: 0.3, phrases: "cryptogramme, code de (sécurité|vérification) de (la|votre) carte"},
	{id: "fr.security-code", cue: cueLooseCode, weight: 0.3,
		phrases: "(code|numéro) de (sécurité|vérification|contrôle)",
		unless:  "sms, sociale, image, cadeau"},
	{id: "fr.holder", cue: cueHolder, weight: 0.1,
		phrases: "(titulaire|porteur|détenteur) de (la|) carte, nom (figurant|inscrit|indiqué|) sur (la|votre) carte, nom du (titulaire|porteur)",
		unless:  "cadeau, compte"},
	{id: "fr.other-card", cue: cueOtherCard,
		phrases: "(carte|cartes|chèque) (cadeau|cadeaux), carte (de|) fidélité, bon d achat",
		unless:  "bancaire, crédit"},
	{id: "fr.side-field", cue: cueSideField, phrases: "code (promo|promotionnel|avantage|de réduction), rechercher, recherche"},
	{id: "fr.quantity", cue: cueQuantity, phrases: "quantité, qté"},
	{id: "fr.amount-field", cue: cueAmountField, phrases: "montant, votre (don|enchère)"},
	{id: "fr.detail", cue: cueDetail, phrases: "prénom, nom, société, adresse, ville, code postal, ^ pays $, téléphone, commentaire, naissance"},
	{id: "fr.card-frame", cue: cueCardFrame, weight: 0.5, phrases: "numéro de (la|) carte, paiement (sécurisé|) par carte", unless: "cadeau"},

	// Ways to pay.
	{id: "fr.card", cue: cueCard, phrases: "carte, cb", unless: "cadeau, fidélité"},
	{id: "fr.last-digits", cue: cueLastDigits, phrases: "(terminant|termine|finissant) par (•|) #"},
	{id: "fr.stored-card", cue: cueStored, phrases: "carte (bancaire|) enregistrée", unless: "aucune, pas"},
	{id: "fr.new-card", cue: cueNewCard, phrases: "(nouvelle|autre) carte"},
	{id: "fr.other-method", cue: cueOtherMethod,
		phrases: "virement, prélèvement, ^ chèque $, par chèque, (paiement|payer) à la livraison, contre remboursement, bancontact"},

	// Controls.
	{id: "fr.yes", cue: cueYes, phrases: "^ oui"},
	{id: "fr.place-order", cue: cueCommit, weight: 0.6,
		phrases: "(commande|commander) avec obligation de (paiement|payer), " +
			"(confirmer|confirme) (ma|la|votre|mon|l|cette) (commande|achat|réservation|don), " +
			"(valider|confirmer|commander|accepter|réserver|finaliser) (et|) payer, (envoyer|soumettre) (ma|la|votre) commande, " +
			"acheter en # clic",
		unless: "comment, aide"},
	{id: "fr.pay", cue: cueCommit, weight: 0.6,
		phrases: "payer (maintenant|ma commande|la commande|votre commande|en toute sécurité), ^ (payer|régler|je paie|je paye) (chf|eur|) #, " +
			"et payer ($|#), (valider|confirmer|effectuer|finaliser|soumettre|valide) (le|mon|votre) (paiement|règlement)",
		unless: "comment, aide, plus tard, fois, # x"},
	{id: "fr.offer", cue: cueOffer, weight: 0.5,
		phrases: "^ (acheter|commander|payer|régler|réserver|enchérir), ^ (j achète|je commande|je paie|je paye), " +
			"(passer|valider|finaliser|terminer|valide) (ma|la|votre|mon|l|) (commande|achat), ^ faire un don",
		unless: "comment, plus tard, fois"},
	{id: "fr.subscribe", cue: cueSubscribe, weight: 0.5, phrases: "^ (s abonner|je m abonne|souscrire)", unless: "newsletter, lettre"},
	{id: "fr.trial", cue: cueTrial, phrases: "essai gratuit, essayer gratuitement"},
	{id: "fr.onward", cue: cueOnward,
		phrases: "^ (continuer|suivant|étape suivante|valider|je valide|confirmer|terminer|poursuivre|envoyer) $, " +
			"^ (valider|confirmer) et continuer"},
	{id: "fr.step", cue: cueStep, phrases: "(continuer|passer|procéder|aller|accéder) (vers le|au) paiement, vérifier (ma|la) commande"},
	{id: "fr.to-checkout", cue: cueToCheckout, weight: -0.15, phrases: "(passer|aller) (à la|en) caisse, (valider|valide) (mon|le) panier"},
	{id: "fr.add-to-cart", cue: cueAddToCart, phrases: "(ajouter|ajout|j ajoute) (au|à mon|dans le) (panier|sac)"},
	{id: "fr.harmless", cue: cueHarmless,
		phrases: "^ (appliquer|supprimer|retirer|modifier|retour|revenir|annuler|fermer|rechercher|afficher), " +
			"(continuer|poursuivre) (mes|vos) achats, code promo, livraison, se connecter",
		unless: "payer, acheter, commander"},

	// Amounts.
	{id: "fr.grand-total", cue: cueGrandTotal, weight: 0.15,
		phrases: "total (ttc|général), (montant|prix) total, total de (la|votre) commande, montant ttc",
		unless:  "ht, hors, sous total"},
	{id: "fr.due", cue: cueDue, weight: 0.15,
		phrases: "(total|montant|reste|net|somme) (ttc|) à (payer|régler), ^ à (payer|régler)",
		unless:  "plus tard, sur place"},
	{id: "fr.part", cue: cuePart, phrases: "sous total, livraison, frais, expédition, tva, remise, réduction, économie, ht"},
	{id: "fr.tax-note", cue: cueTaxNote, phrases: "^ (ttc|tva incluse|tva comprise|taxes incluses) $"},
	{id: "fr.recurring", cue: cueRecurring, phrases: "(par|chaque) (mois|an|semaine), # mois $, mensuel, mensuelle, annuel", unless: "fois, financement"},
	{id: "fr.later", cue: cueLater, phrases: "puis, ensuite"},
	{id: "fr.not-charged", cue: cueNotCharged, phrases: "au lieu de, prix (conseillé|initial), économisez"},

	// The page as a whole.
	{id: "fr.url", cue: cueURL, weight: 0.15, phrases: "paiement, commande, caisse, reglement"},
	{id: "fr.review", cue: cueReview, phrases: "(vérifiez|vérifier|confirmez) (votre|ma|la) commande"},
	{id: "fr.asks-to-buy", cue: cueAsksToBuy,
		phrases: "(voulez|souhaitez) vous (vraiment|) (acheter|payer|commander|réserver), " +
			"(confirmer|confirmez|confirmez vous) (votre|la|le|cet|cette|l) (commande|achat|paiement), (sera|serez) (débité|débitée)",
		unless: "pas"},
	{id: "fr.asks-to-drop", cue: cueAsksToDrop, phrases: "supprimer, retirer, vider, quitter"},
	{id: "fr.heading", cue: cueHeading, weight: 0.15,
		phrases: "^ paiement (sécurisé|) $, ^ (mode|moyen|méthode) de (paiement|règlement) $, " +
			"(choisissez|sélectionnez) (votre|un) (mode|moyen) de paiement, (vérifiez|confirmez) votre commande"},
	{id: "fr.past-order", cue: cuePast, weight: -0.35, phrases: "^ (mes|vos) commandes, historique (de|des) commandes"},
	{id: "fr.confirmed", cue: cueConfirmed, weight: -0.35,
		phrases: "merci (pour|de) votre (commande|achat|paiement|réservation|don), " +
			"(commande|paiement|réservation) (n #|#|) (est|a été|a bien été|est bien|) (confirmée|confirmé|validée|enregistrée|accepté|réussi)",
		unless: frenchNotYet + ", pas, aucune"},
	{id: "fr.declined", cue: cueDeclined,
		phrases: "(carte|paiement|transaction) (a été|est|a|) (refusé|refusée|rejeté|rejetée|échoué), échec (du|de) paiement, fonds insuffisants",
		unless:  frenchNotYet},

	// Blockers.
	{id: "fr.captcha-task", cue: cueCaptchaPrompt, phrases: "(saisissez|recopiez|entrez) les caractères"},
	{id: "fr.human-check", cue: cueHumanCheck, phrases: "pas un robot, vous êtes (un|) humain"},
	{id: "fr.security-challenge", cue: cueChallenge, phrases: "vérification de votre navigateur"},
	{id: "fr.rate-limit", cue: cueRateLimit, phrases: "trop de (requêtes|tentatives)"},
	{id: "fr.login-wall", cue: cueLoginWall,
		phrases: "connectez vous pour (continuer|accéder|voir), connexion requise, vous devez être connecté"},
	{id: "fr.sign-in", cue: cueSignIn, phrases: "se connecter, connexion, connectez vous"},
}
