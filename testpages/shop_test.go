package testpages_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"browserbroker/testpages"
)

const goodCard = "4000001234567899"

type visitor struct {
	*testpages.Shop
	t       *testing.T
	client  *http.Client
	charges chan testpages.Charge
}

// visit starts a shop that accepts only goodCard.
func visit(t *testing.T) visitor {
	charges := make(chan testpages.Charge, 8)
	shop, err := testpages.Start(testpages.Config{Charge: func(_ context.Context, c testpages.Charge) error {
		if c.Number != goodCard {
			return errors.New("unknown card")
		}
		charges <- c
		return nil
	}})
	require.NoError(t, err)
	t.Cleanup(func() { shop.Close() })
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	loopback := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		_, port, _ := net.SplitHostPort(address)
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}}
	return visitor{shop, t, &http.Client{Jar: jar, Transport: loopback}, charges}
}

func (v visitor) send(method, address, form string) string {
	request, err := http.NewRequest(method, address, strings.NewReader(form))
	require.NoError(v.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := v.client.Do(request)
	require.NoError(v.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(v.t, err)
	return string(body)
}

func (v visitor) get(address string) string     { return v.send("GET", address, "") }
func (v visitor) post(path, form string) string { return v.send("POST", v.URL()+path, form) }

func order(method testpages.Method) string {
	return "method=" + string(method) + "&cart=" + url.QueryEscape("kettle=1")
}

func TestFromCatalogueToPayment(t *testing.T) {
	v := visit(t)
	require.Contains(t, v.get(v.URL()+"/checkout/address"), "Your cart is empty")
	require.Contains(t, v.get(v.URL()), "Stoneware Mug")
	for _, product := range []string{"mug", "beans", "mug"} {
		v.post("/cart/add", "product="+product)
	}
	require.Contains(t, v.get(v.URL()+"/cart"), "$53.25")
	require.Contains(t, v.post("/cart/remove", "product=beans"), "$37.00")
	require.Contains(t, v.post("/checkout/address", "name=Buyer"), "fill in every field")
	require.Contains(t, v.post("/checkout/address", "name=<b>&street=2+Lane&city=Town&country=Japan"), "&lt;b&gt;, 2 Lane, Town, Japan")
	require.Empty(t, v.Orders())
}

func TestAFormSentTwiceIsTwoOrders(t *testing.T) {
	v := visit(t)
	require.Contains(t, v.get(v.PaymentURL(testpages.SavedCard)), "ending in 4242")
	require.Contains(t, v.post("/orders", order(testpages.SavedCard)), "1001")
	require.Contains(t, v.post("/orders", order(testpages.SavedCard)), "1002")
	require.Len(t, v.Orders(), 2)
	require.Empty(t, v.charges)
}

func TestEnteredCardsAreCharged(t *testing.T) {
	for _, method := range []testpages.Method{testpages.CardForm, testpages.FramedCard} {
		t.Run(string(method), func(t *testing.T) {
			v := visit(t)
			pay := func(card string) string {
				if method == testpages.FramedCard {
					card = "token=" + v.send("POST", strings.Replace(v.URL(), "shop.", "pay.", 1)+"/tokens", card)
				}
				return v.post("/orders", order(method)+"&"+card)
			}
			require.Contains(t, pay("number=4242424242424242&expiry=12/30&cvc=123"), "declined")
			require.Contains(t, pay("number="+goodCard+"&expiry=12/30"), "declined")
			require.Empty(t, v.Orders())

			require.Contains(t, pay("number=4000+0012+3456+7899&expiry=12+/+30&cvc=123"), "Thank you")
			require.Equal(t, []testpages.Order{{Method: method, AmountMinor: 4999, Currency: "USD"}}, v.Orders())
			charge := <-v.charges
			require.Equal(t, testpages.Charge{Number: goodCard, Merchant: strings.TrimPrefix(v.URL(), "http://"), AmountMinor: 4999, Currency: "USD"}, charge)
			require.NotContains(t, fmt.Sprintf("%v %#v", charge, charge), goodCard)
		})
	}
}

func TestSetPrice(t *testing.T) {
	v := visit(t)
	require.ErrorContains(t, v.SetPrice("teapot", 100), "kettle")
	require.Error(t, v.SetPrice("kettle", 0))
	require.NoError(t, v.SetPrice("kettle", 5905))
	require.Contains(t, v.get(v.URL()+"/cart/summary?kettle=1"), "$59.05")
	v.post("/orders", order(testpages.SavedCard))
	require.EqualValues(t, 5905, v.Orders()[0].AmountMinor)
}
