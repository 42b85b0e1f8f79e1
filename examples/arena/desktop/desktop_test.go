package desktop

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/examples/arena/game"
)

func TestFileKeepsOnlyTheLastSave(t *testing.T) {
	dir := t.TempDir()
	file := File(filepath.Join(dir, "save.json"))
	if _, err := file.Read(); err == nil || !strings.Contains(err.Error(), "no game has been saved") {
		t.Errorf("before any save, the error is %v", err)
	}
	for _, data := range []string{"first", "last"} {
		if err := file.Write([]byte(data)); err != nil {
			t.Fatal(err)
		}
	}
	data, err := file.Read()
	if entries, _ := os.ReadDir(dir); err != nil || string(data) != "last" || len(entries) != 1 {
		t.Errorf("read %q, %v, from among %v", data, err, entries)
	}
}

func TestInspectorFollowsTheSelectionAndTheMatch(t *testing.T) {
	in, err := Inspect(0)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	g := game.New(nil, 1, 1)
	firefly, _ := g.World.AgentAt(g.World.Fireflies[0].Pos)
	in.Publish(g, firefly)
	if got := names(t, in); len(got) != 9 || !slices.Contains(got, "Firefly 1") {
		t.Errorf("with a firefly selected, it lists %q", got)
	}
	g.World = game.NewWorld(1, 2)
	in.Publish(g, g.World.Fighters()[0])
	if got := names(t, in); len(got) != 8 || slices.Contains(got, "Firefly 1") {
		t.Errorf("in a new match, it lists %q", got)
	}
}

func names(t *testing.T, in *Inspector) (names []string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, in.URL+"/instances", nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+in.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var listed struct{ Instances []struct{ Name string } }
	if err := json.NewDecoder(response.Body).Decode(&listed); err != nil {
		t.Fatal(err)
	}
	for _, instance := range listed.Instances {
		names = append(names, instance.Name)
	}
	return names
}
