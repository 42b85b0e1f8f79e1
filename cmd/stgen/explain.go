package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

func explain(_ context.Context, args []string) error {
	if len(args) > 1 {
		return usageErrorf("explain takes one code")
	}
	var codes []string
	var list strings.Builder
	for _, code := range diag.Codes() {
		explanation, _ := diag.Explain(code)
		if len(args) == 1 && strings.EqualFold(strings.Trim(args[0], "[]"), string(code)) {
			return printOut(explanation.String())
		}
		codes = append(codes, string(code))
		fmt.Fprintf(&list, "%-26s %s\n", code, explanation.Title)
	}
	if len(args) == 0 {
		return printOut(list.String())
	}
	if closest := diag.Closest(args[0], codes); closest != "" {
		return usageErrorf("unknown code %q; did you mean %s?", args[0], closest)
	}
	return usageErrorf("unknown code %q; 'stgen explain' lists them all", args[0])
}
