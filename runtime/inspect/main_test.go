package inspect_test

import (
	"testing"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/internal/testtrees/ondemand"
)

func TestMain(m *testing.M) { ondemand.Test(m, composed.Trees) }
