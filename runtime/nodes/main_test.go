package nodes_test

import (
	"testing"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
)

func TestMain(m *testing.M) {
	ondemand.Test(m, ondemand.Written("github.com/stgen/stgen/runtime/nodes/internal/testtrees", testtrees.Source))
}
