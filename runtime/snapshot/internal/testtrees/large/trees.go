package large

import _ "github.com/stgen/stgen/runtime/nodes" // the real file may import only what this one does

// This file is replaced by testdata/trees.go.
