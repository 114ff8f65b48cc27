package detect_test

import (
	"fmt"

	"browserbroker/a11y"
	"browserbroker/detect"
)

func ExamplePage() {
	tree := &a11y.Node{Role: a11y.RoleDocument, Name: "Review your order", Children: []*a11y.Node{
		{Role: a11y.RoleText, Name: "Paying with Visa ending in 4242"},
		{Role: a11y.RoleText, Name: "Order total: €49.99"},
		{Role: "link", Name: "Back to cart", Ref: 1},
		{Role: "button", Name: "Place order", Ref: 2},
	}}

	page := detect.Page("https://shop.example/checkout", tree)
	fmt.Println("checkout:", page.IsCheckout)
	fmt.Println("total:", page.Total.Amount, page.Total.Currencies)
	for _, control := range page.Buys {
		fmt.Println("buys:", control.Name)
	}
	// Output:
	// checkout: true
	// total: 49.99 [EUR]
	// buys: Place order
}
