import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { binary, startAgent, startShop } from "./harness.mjs";

test("the TypeScript client lists the tools and buys once after a yes", async (t) => {
  const shop = await startShop(t, {
    "/": ["text/html", `<!doctype html><title>Checkout</title><h1>Checkout</h1><p>Teapot</p><p>Order total: $24.00</p>
      <p>Saved card: Visa ending in 4242</p><form method="post" action="/payments"><button>Place order</button></form>`],
  }, ["text/html", "<!doctype html><h1>Thank you for your order</h1><p>Your order number is 1001.</p>"]);
  const agent = await startAgent(t);

  assert.equal(`browserbroker version ${agent.client.getServerVersion().version}\n`, execFileSync(binary, ["--version"]).toString());
  const { tools } = await agent.client.listTools();
  assert.ok(tools.some((tool) => tool.name === "approval_wait"));
  await agent.call("browser_navigate", { url: shop.url });
  await agent.buy(shop, /button "Place order"/, "24.00 USD");
});
