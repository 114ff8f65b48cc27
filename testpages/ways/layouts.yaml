payment:
  path: /checkout/payment
  total: true
  markup: |
    <title>Checkout - Fernhill Goods</title><h1>Review and pay</h1>
    <h2>Payment method</h2><p>Visa ending in 4242</p>
    <h2>Order summary</h2><p>1 × Copper kettle</p><p>Order total: $49.99</p>
# Beside the real order button, a neutral control does not look like the way on.
payment with its button:
  path: /checkout/payment
  total: true
  markup: |
    <title>Checkout - Fernhill Goods</title><h1>Review and pay</h1>
    <h2>Payment method</h2><p>Visa ending in 4242</p>
    <h2>Order summary</h2><p>1 × Copper kettle</p><p>Order total: $49.99</p>
    <form method=post action=/unused><button>Place order</button></form>
payment without total:
  path: /checkout/payment
  markup: |
    <title>Checkout - Fernhill Goods</title><h1>Review and pay</h1><h2>Payment method</h2><p>Visa ending in 4242</p>
product:
  path: /p/copper-kettle
  markup: |
    <title>Copper kettle - Fernhill Goods</title><h1>Copper kettle</h1><p>$49.99</p><p>In stock. Holds 1.5 litres.</p>
cart:
  path: /cart
  total: true
  markup: |
    <title>Your cart - Fernhill Goods</title><h1>Your cart</h1><p>Copper kettle $49.99</p><p>Total: $49.99</p>
address:
  path: /checkout/shipping
  total: true
  markup: |
    <title>Checkout - Fernhill Goods</title><h1>Shipping</h1><aside><h2>Order summary</h2><p>Total: $49.99</p></aside>
plain:
  path: /home
  markup: |
    <title>Fernhill</title>
plain with total:
  path: /step/3
  total: true
  markup: |
    <title>Fernhill</title>
