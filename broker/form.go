package broker

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

const maxFields = 100

type formArgs struct {
	Fields []formField `json:"fields"`
}

type formField struct {
	Target  string `json:"target" jsonschema:"ref from the snapshot"`
	Ref     string `json:"ref,omitempty"`
	Element string `json:"element,omitempty"`
	Name    string `json:"name,omitempty"`
	Type    string `json:"type" jsonschema:"textbox, checkbox, radio, combobox or slider"`
	Value   string `json:"value" jsonschema:"true or false for a checkbox or radio; an option's label for a combobox"`
}

func formSteps(args formArgs) ([]step, error) {
	if len(args.Fields) == 0 || len(args.Fields) > maxFields {
		return nil, errorf(codeInvalidArgument, "fields takes from 1 to %d fields", maxFields)
	}
	var steps []step
	for i, field := range args.Fields {
		target := cmp.Or(field.Target, field.Ref)
		switch strings.ToLower(field.Type) {
		case "textbox":
			steps = append(steps, fillStep(target, field.Value, false))
		case "combobox":
			steps = append(steps, chooseStep(target, []string{field.Value}))
		case "checkbox", "radio":
			checked, err := strconv.ParseBool(field.Value)
			if err != nil {
				return nil, errorf(codeInvalidArgument, "the value of field %d is true or false", i+1)
			}
			steps = append(steps, checkStep(target, checked))
		case "slider":
			value, err := strconv.ParseFloat(field.Value, 64)
			if err != nil {
				return nil, errorf(codeInvalidArgument, "the value of field %d is a number", i+1)
			}
			steps = append(steps, slideStep(target, value))
		default:
			return nil, errorf(codeInvalidArgument, "the type of field %d is textbox, checkbox, radio, combobox or slider", i+1)
		}
	}
	return steps, nil
}

func checkStep(target string, checked bool) step {
	return onPage(func(ctx context.Context, s *Session, seen *sight) (*action, error) {
		n, err := s.findEnabled(seen, target)
		switch {
		case err != nil:
			return nil, err
		case n.Role != "checkbox" && n.Role != "radio" && n.Role != "switch":
			return nil, errorf(codeWrongElement, "%s is not a checkbox or radio button", n.Label())
		case n.Checked == checked:
			return harmless(func(context.Context) error { return nil }), nil
		case n.Role == "radio" && !checked:
			return nil, errorf(codeWrongElement, "a radio button cannot be unchecked; check another of its group")
		}
		return planClick(ctx, seen, n, chrome.Click{})
	})
}

func slideStep(target string, value float64) step {
	return onPage(func(_ context.Context, s *Session, seen *sight) (*action, error) {
		n, err := s.findEnabled(seen, target)
		if err != nil {
			return nil, err
		}
		if n.Role != "slider" {
			return nil, errorf(codeWrongElement, "%s is not a slider", n.Label())
		}
		return judged(seen, "sliding", n, detect.Change, func(ctx context.Context) error { return seen.Slide(ctx, n, value) }), nil
	})
}
