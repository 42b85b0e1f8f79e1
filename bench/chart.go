package main

import (
	"bytes"
	"fmt"
	"html"
	"strings"
)

// draw makes a bar for each contender. Each workload has a scale of its own, on which its slowest bar is full.
func draw(outcomes []outcome) []byte {
	const width, labels, longest, row, heading = 640, 150, 420, 22, 34
	var body bytes.Buffer
	y := 0
	for _, o := range outcomes {
		y += heading
		fmt.Fprintf(&body, `<text x="12" y="%d" font-weight="600">%s: time, with %s as 1</text>`+"\n",
			y-8, html.EscapeString(o.Name), html.EscapeString(o.results[0].Name))
		slowest := 0.0
		for _, r := range o.results {
			slowest = max(slowest, r.Ratio)
		}
		for _, r := range o.results {
			colour, length := "#a8b0ba", max(1, longest*r.Ratio/slowest)
			if strings.HasPrefix(r.Name, "stgen") {
				colour = "#2f6fde"
			}
			fmt.Fprintf(&body, `<text x="%d" y="%d" text-anchor="end">%s</text>`, labels-8, y+13, html.EscapeString(r.Name))
			fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%.1f" height="16" rx="2" fill="%s"/>`, labels, y, length, colour)
			fmt.Fprintf(&body, `<text x="%.1f" y="%d">%.3g</text>`+"\n", labels+length+6, y+13, r.Ratio)
			y += row
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, width, y+10, &body)
}
