package snapshot

import (
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

var statusWords = []string{
	engine.Unset: "unstarted", engine.Running: "running",
	engine.Succeeded: "succeeded", engine.Failed: "failed", engine.Stopped: "stopped",
}

func parseStatus(word string, least engine.Status) (engine.Status, error) {
	i := slices.Index(statusWords, word)
	if i < int(least) {
		return 0, damaged("%.60q is not a status that can stand there", word)
	}
	return engine.Status(i), nil
}

func (e *encoder) verdict(v engine.Verdict) *verdictRecord {
	if v.Status == engine.Unset {
		return nil
	}
	saved := &verdictRecord{Status: statusWords[v.Status]}
	if v.Cause != nil {
		saved.Cause = e.error(v.Cause)
	}
	return saved
}

// verdict reads how something ended. The owner is its name in the report.
func (d *decoder) verdict(saved *verdictRecord, owner string) (v engine.Verdict, err error) {
	if saved == nil {
		return v, nil
	}
	if v.Status, err = parseStatus(saved.Status, engine.Succeeded); err != nil || saved.Cause == nil {
		return v, err
	}
	d.owner = owner + ": cause"
	cause := d.error(saved.Cause)
	if cause == nil {
		return v, damaged("a cause is not an error")
	}
	if v.Status == engine.Failed {
		v.Cause = cause
	}
	return v, nil
}
