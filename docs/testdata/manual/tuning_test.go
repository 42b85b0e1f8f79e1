package manual

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"testing/fstest"
)

func reload(tree *Runner, files fs.FS) error {
	data, err := fs.ReadFile(files, "tuning.json")
	if err != nil {
		return err
	}
	params := DefaultRunnerParams()
	if err := json.Unmarshal(data, &params); err != nil {
		return err
	}
	tree.Params = params
	return nil
}

func ExampleRunner() {
	tree := NewRunner(struct{}{}, DefaultRunnerParams())
	tree.Start()
	tick(tree, 1)
	files := fstest.MapFS{"tuning.json": {Data: []byte(`{"Speed": 5, "Sprint": 60}`)}}
	if err := reload(tree, files); err != nil {
		fmt.Println(err)
	}
	tick(tree, 2)
	// Output:
	// speed 1
	// 1s Sprint
	// speed 5
	// 2s Sprint
	// speed 5
	// 3s Rest
}
