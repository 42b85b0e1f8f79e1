package snapshot

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"
)

// checksum sums what JSON means, and not how it is spelt, so that an editor or a database may write it again.
func checksum(content any) (string, error) {
	canonical, ok := appendCanonical(nil, content, 0)
	if !ok {
		return "", fmt.Errorf("a snapshot cannot nest more than %d deep", maxNesting)
	}
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:8]), nil
}

func appendCanonical(out []byte, value any, depth int) (_ []byte, ok bool) {
	ok = depth < maxNesting
	switch v := value.(type) {
	case []any:
		out = append(out, '[')
		for i := 0; ok && i < len(v); i++ {
			out, ok = appendCanonical(out, v[i], depth+1)
		}
		return append(out, ']'), ok
	case map[string]any:
		out = append(out, '{')
		keys := slices.Sorted(maps.Keys(v))
		for i := 0; ok && i < len(keys); i++ {
			out, ok = appendCanonical(appendString(out, keys[i]), v[keys[i]], depth+1)
		}
		return append(out, '}'), ok
	case string:
		return appendString(out, v), true
	case float64:
		return binary.BigEndian.AppendUint64(append(out, 'd'), math.Float64bits(v)), true
	case bool:
		if v {
			return append(out, 't'), true
		}
		return append(out, 'f'), true
	}
	return append(out, 'n'), true
}

func appendString(out []byte, s string) []byte {
	return append(binary.BigEndian.AppendUint32(append(out, 's'), uint32(len(s))), s...)
}
