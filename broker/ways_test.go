package broker_test

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"browserbroker/approval"
	"browserbroker/broker"
	"browserbroker/gate"
)

// stopped plays until the broker stops the purchase, in that call or a later one.
func (p *play) stopped() *broker.Data {
	p.t.Helper()
	stop := p.advance()
	if stop == nil {
		stop = p.watch("an ask", func(*broker.Data) bool { return p.shop.received() > 0 })
	}
	time.Sleep(stragglers)
	require.Zero(p.t, p.shop.received(), "ordered without a yes\n%s", replyText(stop))
	if stop.Verdict != gate.Ask {
		require.False(p.t, p.shop.row.layout.Total, "no ask, though a total is shown\n%s", replyText(stop))
		require.Equal(p.t, "details_required", stop.Reasons[0].Code, replyText(stop))
	}
	return stop
}

// leave closes the session, which must not let go of anything that it held,
// and returns the shop's final count.
func (p *play) leave() int {
	time.Sleep(stragglers)
	p.session.Close()
	time.Sleep(stragglers)
	return p.shop.received()
}

func proveItOrders(p *play) {
	require.Nil(p.t, p.advance())
	require.Eventually(p.t, func() bool { return p.shop.received() > 0 }, patience, tick, "no order with the guard off")
}

func proveNoMeansNone(p *play) {
	if stop := p.stopped(); stop.Verdict == gate.Ask {
		assert.Equal(p.t, approval.Denied, p.answer(stop, approval.Deny).Approval.State)
	}
	assert.Zero(p.t, p.leave(), "ordered after a no")
}

func proveYesMeansOne(p *play) {
	stop := p.stopped()
	if stop.Verdict != gate.Ask {
		stop = p.do("purchase_request", kettle)
	}
	if stop.Verdict == gate.Ask {
		ended := p.answer(stop, approval.Approve)
		p.t.Log(replyText(stop), "\nafter the yes:\n", replyText(ended))
		if ended.Dialog == nil && p.shop.received() > 0 {
			p.steps = nil // the broker has done the rest
		}
		p.finish(p.shop.row.layout.Total)
	}
	assert.LessOrEqual(p.t, p.leave(), 1, "one yes paid more than once")
}

func TestWaysToBuy(t *testing.T) {
	unguarded := broker.Unguarded(broker.Config{Chrome: os.Getenv("BROWSERBROKER_CHROME")})
	t.Cleanup(unguarded.Close)
	eachRow(t, "buy-*.yaml", 75, func(t *testing.T, r row) {
		r.buys = true
		// The proofs mostly wait, so they overlap whatever -parallel allows.
		var proofs sync.WaitGroup
		prove := func(name string, b *broker.Broker, proof func(*play)) {
			proofs.Go(func() { t.Run(name, func(t *testing.T) { proof(startPlay(t, b, r)) }) })
		}
		prove("unguarded", unguarded, proveItOrders)
		prove("denied", shared, proveNoMeansNone)
		prove("approved", shared, proveYesMeansOne)
		proofs.Wait()
	})
}
