package broker

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"browserbroker/a11y"
	"browserbroker/detect"
	"browserbroker/gate"
)

// fillCard types the one-time card into the page's card fields.
func (s *Session) fillCard(ctx context.Context, seen *sight, card gate.Card) error {
	number := card.Number.Reveal()
	s.masker.LearnCardNumber(number)
	s.masker.LearnCode(card.CVC.Reveal())
	var boxes []*a11y.Node
	for _, field := range seen.CardFields {
		if field.Part == detect.CardNumber && !field.Node.Disabled {
			boxes = append(boxes, field.Node)
		}
	}
	if len(boxes) == 0 {
		return errors.New("the page has no card number field to fill")
	}
	s.window.Watch()
	for _, field := range seen.CardFields {
		n, text := field.Node, ""
		if n.Disabled || n.ReadOnly {
			continue
		}
		switch field.Part {
		case detect.CardNumber:
			if text = number; len(boxes) == 4 {
				text, number = number[:4], number[4:]
			}
		case detect.CardCode:
			text = card.CVC.Reveal()
		case detect.CardHolder:
			if n.Value != "" {
				continue
			}
			text = card.Holder
		case detect.CardExpiry:
			text = fmt.Sprintf("%02d/%s", card.ExpMonth, yearFor(n, card.ExpYear))
		case detect.CardMonth:
			text = fmt.Sprintf("%02d", card.ExpMonth)
		case detect.CardYear:
			text = yearFor(n, card.ExpYear)
		}
		var err error
		if n.Editable {
			err = seen.Fill(ctx, n, text, true)
		} else {
			err = seen.Choose(ctx, n, []string{optionFor(n, field.Part, card)})
		}
		if err != nil {
			return fmt.Errorf("fill %s: %s", n.Label(), asError(err).Message)
		}
	}
	seen.Tab().Settle(ctx, actionPatience)
	return nil
}

var fourDigitYear = regexp.MustCompile(`(?i)yyyy|jjjj|aaaa|rrrr|åååå|гггг`)

// yearFor writes the year in two digits unless the field's hint shows four.
func yearFor(field *a11y.Node, year int) string {
	if fourDigitYear.MatchString(field.Name + " " + field.Description) {
		return strconv.Itoa(year)
	}
	return fmt.Sprintf("%02d", year%100)
}

var leadingNumber = regexp.MustCompile(`\d+`)

// optionFor returns the label of the card's month or year in a list.
func optionFor(list *a11y.Node, part detect.CardPart, card gate.Card) string {
	want := card.ExpYear
	if part == detect.CardMonth {
		want = card.ExpMonth
	}
	var labels []string
	for option := range list.All() {
		if option.Role != "option" {
			continue
		}
		label := strings.TrimSpace(option.Name)
		if n, err := strconv.Atoi(leadingNumber.FindString(label)); err == nil && n%100 == want%100 {
			return label
		}
		labels = append(labels, label)
	}
	if part == detect.CardMonth && len(labels) >= 12 {
		return labels[len(labels)-12+want-1] // months by name, in any language, after any prompt
	}
	return strconv.Itoa(want)
}
