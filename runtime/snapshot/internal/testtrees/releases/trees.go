package releases

import _ "github.com/stgen/stgen/runtime/abi" // the real file may import only what this one does

// This file is replaced by what Source gives.
