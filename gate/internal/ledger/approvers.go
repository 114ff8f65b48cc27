package ledger

import (
	"context"
	"database/sql"
	"encoding/hex"

	"browserbroker/approval"
)

// Approvers returns everyone enrolled, by name.
func (r Reader) Approvers(ctx context.Context) ([]approval.Approver, error) {
	var approvers []approval.Approver
	err := r.each(ctx, func(rows *sql.Rows) (err error) {
		var approver approval.Approver
		var key string
		if err := rows.Scan(&approver.Name, &approver.Scheme, &key); err != nil {
			return err
		}
		approver.PublicKey, err = hex.DecodeString(key)
		approvers = append(approvers, approver)
		return err
	}, `SELECT name, scheme, public_key FROM approvers ORDER BY name`)
	return approvers, err
}

// AddApprover enrols an approver under a name that is still free.
func (t Tx) AddApprover(ctx context.Context, a approval.Approver) error {
	return t.exec(ctx, `INSERT INTO approvers (name, scheme, public_key) VALUES ($1, $2, $3)`, a.Name, a.Scheme, hex.EncodeToString(a.PublicKey))
}

// RemoveApprover frees a name and forgets its key.
func (t Tx) RemoveApprover(ctx context.Context, name string) error {
	return t.exec(ctx, `DELETE FROM approvers WHERE name = $1`, name)
}
