package gate

import "context"

// AppendEntry journals an entry as the gate's own code would.
func (g *Gate) AppendEntry(ctx context.Context, entry Entry) error {
	return g.write(ctx, func(c change) error { return c.journal(ctx, entry) })
}
