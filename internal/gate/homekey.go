package gate

import (
	"bytes"
	"context"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/rogpeppe/go-internal/lockedfile"

	"browserbroker/internal/gate/internal/ledger"
)

// keyFile holds the home key, the one secret from which the gate's keys derive.
const keyFile = "home.key"

// homeKey derives a 32-byte key for a purpose. As a function, it keeps the
// secret where printing cannot reach it.
type homeKey func(purpose string) []byte

func newHomeKey(secret []byte) homeKey {
	return func(purpose string) []byte {
		key, err := hkdf.Key(sha256.New, secret, nil, "browserbroker "+purpose, 32)
		if err != nil {
			panic(err) // Only for a length that SHA-256 cannot give.
		}
		return key
	}
}

// readHomeKey returns nil for an empty file. What an editor adds does not count.
func readHomeKey(file io.Reader) (homeKey, error) {
	text, err := io.ReadAll(withoutBOM(file))
	if text = bytes.TrimSpace(text); err != nil || len(text) == 0 {
		return nil, err
	}
	return newHomeKey(text), nil
}

// derivedKey returns 32 bytes that are the same on every machine that shares the
// ledger. Stored data depends on purpose, so a purpose is never renamed.
func (g *Gate) derivedKey(purpose string) []byte { return g.key(purpose) }

// loadKey reads the home key, or makes one for a new ledger, and refuses a key
// other than the one that the ledger began with.
func (g *Gate) loadKey(ctx context.Context, file *lockedfile.File) (err error) {
	if g.key, err = readHomeKey(file); err != nil {
		return err
	}
	return g.ledger.Write(ctx, func(tx ledger.Tx) error {
		stored, err := tx.KeyCheck(ctx)
		switch {
		case errors.Is(err, ledger.ErrNotFound):
			if err := g.ensureKey(file); err != nil {
				return err
			}
			return tx.SetKeyCheck(ctx, g.keyCheck())
		case err == nil && (g.key == nil || stored != g.keyCheck()):
			return fmt.Errorf("this home lacks the key that its database was set up with; copy %s from the home that first used the database, or from a backup, to %s", keyFile, file.Name())
		}
		return err
	})
}

func (g *Gate) ensureKey(file *lockedfile.File) error {
	if g.key != nil {
		return nil
	}
	secret := rand.Text() + rand.Text()
	g.key = newHomeKey([]byte(secret))
	if _, err := file.WriteString(secret + "\n"); err != nil {
		return err
	}
	return file.Sync()
}

func (g *Gate) keyCheck() string { return hex.EncodeToString(g.derivedKey("key check")) }
