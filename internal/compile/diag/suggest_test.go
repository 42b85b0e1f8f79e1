package diag_test

import (
	"testing"

	"github.com/stgen/stgen/internal/compile/diag"
)

func TestClosest(t *testing.T) {
	known := []string{"A", "Patrol", "Petrol", "Combat", "Größe"}
	for word, want := range map[string]string{
		"Patorl": "Patrol", "patrol": "Patrol", "Petrl": "Petrol", "Combatt": "Combat", "Grösse": "Größe",
		"a": "A", "B": "", "Idle": "", "": "",
	} {
		if got := diag.Closest(word, known); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}
