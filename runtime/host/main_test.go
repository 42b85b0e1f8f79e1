package host_test

import (
	"testing"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

func TestMain(m *testing.M) {
	ondemand.Test(m, grow.Usual, composed.Trees,
		ondemand.Written("github.com/stgen/stgen/runtime/host/internal/testtrees", testtrees.Source))
}
