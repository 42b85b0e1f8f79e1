package snapshot

import (
	"fmt"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

func (s *saver) saveEpoch(e engine.Epoch) (*epochRecord, error) {
	if e.Source == 0 {
		return nil, nil
	}
	utc, err := e.Time.UTC().MarshalText()
	if err != nil {
		return nil, fmt.Errorf("its epoch: %w", err)
	}
	_, offset := e.Time.Zone()
	s.version = max(s.version, 2)
	return &epochRecord{Time: string(utc), Zone: e.Time.Location().String(), Offset: whole(offset), Hosted: e.Source == engine.FromHost}, nil
}

// fitEpoch falls back on the offset where the zone is unknown, or is another of the same name, as Local may be.
func (r *restorer) fitEpoch(saved *epochRecord) error {
	if saved == nil {
		return nil
	}
	var t time.Time
	if t.UnmarshalText([]byte(saved.Time)) != nil {
		return damaged("its epoch is not a time")
	}
	if zone, err := time.LoadLocation(saved.Zone); err == nil {
		t = t.In(zone)
	}
	if _, offset := t.Zone(); offset != int(saved.Offset) {
		t = t.In(time.FixedZone(saved.Zone, int(saved.Offset)))
	}
	if r.image.Epoch = (engine.Epoch{Time: t, Source: engine.FromUser}); saved.Hosted {
		r.image.Epoch.Source = engine.FromHost
	}
	return nil
}
