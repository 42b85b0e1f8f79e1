package manual

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

// Lot is something on sale.
type Lot struct{ Closes time.Time }

//stgen:tree Auction
func auction(lot *Lot) {
	st.OnEvery(time.Hour).Do(func(c *runtime.Context) { fmt.Println("reminder at", c.Now().Format("15:04")) }).Stay()
	st.OnTime(lot.Closes).Do(func(c *runtime.Context) { fmt.Println("sold at", c.Now().Format("15:04")) }).SucceedTree()
}
