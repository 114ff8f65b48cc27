// Package ledger stores approvers, approvals, cards and the journal in SQL.
//
// It holds no policy. [Ledger.Write] runs one writer at a time across all
// processes, so a check and the change that rests on it cannot be separated.
// Only this file is particular to SQLite.
package ledger

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // Registers the driver.
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound says that a look-up matched no row.
var ErrNotFound = sql.ErrNoRows

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Reader has the queries, which run inside or outside a transaction.
type Reader struct{ db querier }

// Ledger is an open store.
type Ledger struct {
	Reader
	pool *sql.DB
	// writing queues this process's writers, which SQLite would make poll.
	writing sync.Mutex
}

// Tx is a write transaction.
type Tx struct {
	Reader
	tx *sql.Tx
}

// Open creates or migrates the database at path. The caller keeps other
// processes from calling Open at the same time.
func Open(ctx context.Context, path string) (*Ledger, error) {
	// SQLite gives its side files the mode of this one. An existing file is
	// left unopened: closing it would drop this process's locks on it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)",
	}
	pool, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, pool); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), pool.Close())
	}
	return &Ledger{Reader: Reader{pool}, pool: pool}, nil
}

func migrate(ctx context.Context, pool *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("its schema is version %d and this program knows %d; upgrade browserbroker", stored, known)
	}
	return err
}

// Close releases the database.
func (l *Ledger) Close() error { return l.pool.Close() }

// Write commits all that change does, or none of it if change fails.
func (l *Ledger) Write(ctx context.Context, change func(Tx) error) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	tx, err := l.pool.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("lock the ledger: %w", err)
	}
	defer func() { _ = tx.Rollback() }()
	if err := change(Tx{Reader{tx}, tx}); err != nil {
		return err
	}
	return tx.Commit()
}

func (t Tx) exec(ctx context.Context, query string, args ...any) error {
	_, err := t.tx.ExecContext(ctx, query, args...)
	return err
}

// each calls visit for every row of a query.
func (r Reader) each(ctx context.Context, visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := r.db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
