package engine

import "errors"

var errAbandoned = errors.New("the tree was saved, and goes on in another instance")

// Abandon is Abort for an instance whose run goes on elsewhere, so its observers hear of no end.
func Abandon(in Instance) {
	for _, h := range in.Core.liveHandles {
		if h.inner != nil {
			h.inner.Instance().Core.flags &^= observed
		}
	}
	in.Core.flags &^= observed
	Abort(in, errAbandoned)
}
