package trace_test

import (
	"testing"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
)

func TestMain(m *testing.M) { ondemand.Test(m, grow.Usual, composed.Trees) }
