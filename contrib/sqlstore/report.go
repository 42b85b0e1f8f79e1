package sqlstore

import (
	"log/slog"
	"sync"

	"github.com/stgen/stgen/runtime/snapshot"
)

// reportLog logs what restores could not bring back as it was. A loss happens once to a row, and is always logged.
// A doubt may come up at every load, and is logged the first time.
type reportLog struct {
	mu   sync.Mutex
	told map[string]bool
}

// mostDoubts bounds the memory of them, since one may quote a row's values.
const mostDoubts = 1000

func (l *reportLog) log(to *slog.Logger, id string, report snapshot.Report) {
	if len(report.Lost) > 0 {
		to.Warn("sqlstore: the tree has no place for some of what was saved", "id", id, "lost", report.Lost)
	}
	for _, doubt := range report.Inexact {
		if l.isNew(doubt) {
			to.Warn("sqlstore: this tree, and perhaps others, may differ from what was saved", "id", id, "inexact", doubt)
		}
	}
}

func (l *reportLog) isNew(doubt string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.told[doubt] {
		return false
	}
	if l.told == nil || len(l.told) >= mostDoubts {
		l.told = map[string]bool{}
	}
	l.told[doubt] = true
	return true
}
