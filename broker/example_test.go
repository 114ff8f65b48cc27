package broker_test

import (
	"context"
	"fmt"
	"os"
	"regexp"

	"browserbroker/approval"
	"browserbroker/broker"
	"browserbroker/gate"
	"browserbroker/testpages"
)

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An agent clicks a button that buys, and the shop gets the order only after a yes.
func Example() {
	ctx := context.Background()
	shop := orPanic(testpages.Start(testpages.Config{}))
	defer shop.Close()
	home := orPanic(os.MkdirTemp("", "home"))
	defer os.RemoveAll(home)

	g := orPanic(gate.Open(ctx, gate.Config{Home: home}))
	defer g.Close()
	human := orPanic(g.Desk().NewSigner(ctx, "owner"))
	b := broker.New(broker.Config{Chrome: os.Getenv("BROWSERBROKER_CHROME")})
	defer b.Close()
	session := b.NewSession(g.Spender("shopper"))
	defer session.Close()

	do := func(operation, argument, value string) *broker.Data {
		reply := session.Do(ctx, operation, fmt.Appendf(nil, `{%q: %q}`, argument, value))
		if !reply.Success {
			panic(reply.Error)
		}
		return reply.Data
	}
	page := do("browser_navigate", "url", shop.PaymentURL(testpages.SavedCard))
	button := regexp.MustCompile(`button "Place order".*\[ref=(\w+)\]`).FindStringSubmatch(page.Snapshot)[1]
	click := do("browser_click", "target", button)
	fmt.Println(click.Verdict, click.Approval.Purchase.Amount, click.Approval.Purchase.Currency, "- orders:", len(shop.Orders()))

	orPanic(human.Answer(ctx, click.Approval.ID, approval.Approve))
	fmt.Println(do("approval_wait", "id", click.Approval.ID).Approval.State, "- orders:", len(shop.Orders()))
	// Output:
	// ask 49.99 USD - orders: 0
	// succeeded - orders: 1
}
