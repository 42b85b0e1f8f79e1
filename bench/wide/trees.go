package wide

import (
	"github.com/stgen/stgen/bench/contest"
	_ "github.com/stgen/stgen/bench/world" // the real file may import only what this one does
)

// This file is replaced by what trees.tmpl gives.

var contenders []contest.Contender

// Size is that of an instance.
var Size uintptr
