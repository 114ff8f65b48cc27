const order = document.getElementById("order");
const summary = document.getElementById("summary");

// Prices can change while the page is open. Only the summary is replaced, so
// the form and its button stay the same elements.
async function followPrices() {
  try {
    const reply = await fetch("/cart/summary?" + order.elements.cart.value);
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").body;
    if (fresh.querySelector("#total").textContent !== summary.querySelector("#total").textContent) {
      summary.replaceChildren(...fresh.childNodes);
    }
  } catch {
    // The next round tries again.
  }
  setTimeout(followPrices, 250);
}
setTimeout(followPrices, 250);

// The processor's frame trades the card for a token, and the order carries that.
const frame = order.querySelector("iframe");
if (frame) {
  const processor = new URL(frame.src).origin;
  order.addEventListener("submit", (event) => {
    event.preventDefault();
    frame.contentWindow.postMessage("tokenize", processor);
  });
  addEventListener("message", (event) => {
    if (event.origin !== processor) return;
    order.elements.token.value = event.data;
    order.submit();
  });
}
