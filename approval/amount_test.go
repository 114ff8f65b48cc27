package approval_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"browserbroker/approval"
)

func TestAmounts(t *testing.T) {
	for _, c := range []struct {
		in, currency, out string
		minor             int64
	}{{"49.990", "usd", "49.99", 4999}, {"5", "EUR", "5.00", 500}, {"0.05", "USD", "0.05", 5}, {"5000.00", "JPY", "5000", 5000}, {"1.2", "KWD", "1.200", 1200}} {
		minor, err := approval.ParseAmount(c.in, c.currency)
		assert.NoError(t, err)
		assert.Equal(t, c.minor, minor)
		assert.Equal(t, c.out, approval.FormatAmount(c.minor, c.currency))
	}
	for _, bad := range []string{"", "0.00", "-1", "1e3", "1,50", "$5", "1.999", "99999999999999999999"} {
		_, err := approval.ParseAmount(bad, "USD")
		assert.ErrorContains(t, err, "amount", bad)
	}
	_, err := approval.ParseAmount("1", "")
	assert.ErrorContains(t, err, "ISO 4217")
}
