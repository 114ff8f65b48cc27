package gate

import (
	"fmt"
	"io"
)

const mask = "[redacted]"

// Secret is text that prints, logs and encodes masked.
type Secret struct {
	// A pointer, because fmt reads unexported fields without calling methods.
	text *string
}

// Reveal returns the text itself.
func (s Secret) Reveal() string {
	if s.text == nil {
		return ""
	}
	return *s.text
}

func (Secret) String() string { return mask }

// Format masks the secret under every verb.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, mask) }

// MarshalText masks the secret in JSON and in logs.
func (Secret) MarshalText() ([]byte, error) { return []byte(mask), nil }

// NewSecret wraps text.
func NewSecret(text string) Secret { return Secret{&text} }

// UnmarshalText reads a secret from a settings file.
func (s *Secret) UnmarshalText(text []byte) error {
	*s = NewSecret(string(text))
	return nil
}
