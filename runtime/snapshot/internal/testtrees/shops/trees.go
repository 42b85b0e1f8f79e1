package shops

import (
	// The real file may import only what this one does.
	_ "github.com/stgen/stgen/runtime/abi"
	_ "github.com/stgen/stgen/runtime/nodes"
)

// This file is replaced by what Source gives.
