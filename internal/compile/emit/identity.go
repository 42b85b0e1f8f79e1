package emit

import (
	"crypto/sha256"

	"github.com/dave/jennifer/jen"
)

// identity is equal for two pieces of code if they are the same, and says nothing else of them. By it, what has been
// written once is not written again.
type identity [sha256.Size]byte

func identify(code ...jen.Code) identity {
	scratch, sum := jen.NewFile("scratch"), sha256.New()
	scratch.NoFormat = true
	scratch.Block(code...)
	_ = scratch.Render(sum) // only formatting can fail
	return identity(sum.Sum(nil))
}
