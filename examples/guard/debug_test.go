package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stgen/stgen/runtime/trace"
)

func TestATracedRaidEndsWithBothGuardsStopped(t *testing.T) {
	wall, name := newRaid(1), filepath.Join(t.TempDir(), "raid.jsonl")
	if err := traced(wall, name, func() error { return play(io.Discard, wall, func() {}) })(); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	last := map[string]string{}
	for r, err := range trace.Read(strings.NewReader(string(text))) {
		if err != nil {
			t.Fatal(err)
		}
		last[r.Instance.Name] = r.Status
	}
	if got := fmt.Sprint(last); got != "map[Ash:Stopped Birch:Stopped]" {
		t.Error(got)
	}
}

func TestWhatIsPrintedLetsADebuggerTuneTheGuards(t *testing.T) {
	wall := newRaid(1)
	var out strings.Builder
	if err := serveDebugger(&out, wall, "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	var address, token string
	if _, err := fmt.Sscanf(out.String(), "Attach to %s with the token %s", &address, &token); err != nil {
		t.Fatal(err)
	}
	order := strings.NewReader(`{"params":{"Speed":3}}`)
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+address+"/trees/Guard/tune", order)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	for _, s := range wall.Sentries {
		if s.Mind.Start(); s.Mind.Params.Speed != 3 {
			t.Errorf("after %s, %s has %+v", response.Status, s.Name, s.Mind.Params)
		}
	}
}
