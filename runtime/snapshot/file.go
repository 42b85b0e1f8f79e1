package snapshot

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	formatName    = "stgen snapshot"
	newestVersion = 2

	maxSize       = 32 << 20 // of a snapshot
	maxNesting    = 1000     // of its JSON
	maxValueDepth = 100      // of one Go value
	maxMemory     = 1 << 30  // of the slices and maps that one tree's values become
)

var errTooLarge = fmt.Errorf("a snapshot cannot be larger than %d MiB", maxSize>>20)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the snapshot is damaged: "+format, args...)
}

func write(saved *treeRecord, version int) ([]byte, error) {
	data, err := marshal(fileRecord{Format: formatName, Version: float64(version), treeRecord: *saved})
	if err != nil {
		return nil, err
	}
	const sumSize = len(`,"checksum":"0123456789abcdef"`)
	if len(data)+sumSize > maxSize {
		return nil, errTooLarge
	}
	// The sum is of what a reader will see.
	var content any
	if err := json.Unmarshal(data, &content); err != nil {
		return nil, err
	}
	sum, err := checksum(content)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(bytes.TrimSuffix(data, []byte("}\n")), `,"checksum":%q}`+"\n", sum), nil
}

func marshal(record any) ([]byte, error) {
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	err := e.Encode(record)
	return out.Bytes(), err
}

func read(data []byte) (*treeRecord, error) {
	if len(data) > maxSize {
		return nil, errTooLarge
	}
	data = asUTF8(data)
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the snapshot is empty")
	}
	var content any
	if err := json.Unmarshal(data, &content); err != nil {
		return nil, notJSON(data, err)
	}
	if !utf8.Valid(data) { // encoding/json has put U+FFFD in place of each bad byte
		return nil, damaged("it is not UTF-8; if an editor saved it in another encoding, save it as UTF-8")
	}
	members, _ := content.(map[string]any)
	if err := checkHeader(members); err != nil {
		return nil, err
	}
	stated, hasSum := members["checksum"]
	delete(members, "checksum")
	sum, err := checksum(members)
	if err != nil {
		return nil, err
	}
	var file fileRecord
	if err := unmarshal(data, &file); err != nil {
		return nil, err
	}
	file.altered = hasSum && stated != sum
	return &file.treeRecord, nil
}

func checkHeader(members map[string]any) error {
	if members["format"] != formatName {
		return fmt.Errorf(`the data is not a snapshot: it is not an object with "format": %q`, formatName)
	}
	switch v, _ := members["version"].(float64); {
	case v == 1, v == newestVersion:
		return nil
	case v > newestVersion:
		return fmt.Errorf("the snapshot has format version %v, which is newer than this program's, %d: upgrade stgen", v, newestVersion)
	}
	return damaged("it has no valid format version")
}

func unmarshal(data []byte, record any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	err := d.Decode(record)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return damaged("%s cannot be a JSON %.60s", strings.TrimPrefix(misfit.Field, "treeRecord."), misfit.Value)
	}
	if err != nil {
		return damaged("%.200s", err)
	}
	return nil
}

func notJSON(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := data[:min(int(syntax.Offset), len(data))]
		line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')-1
		return damaged("it is not JSON: line %d, column %d: %w", line, column, err)
	}
	return damaged("%.200s", err)
}

// asUTF8 drops a byte order mark, and converts the UTF-16 that some Windows tools write after one.
func asUTF8(data []byte) []byte {
	var order binary.ByteOrder
	switch {
	case len(data)%2 == 0 && bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case len(data)%2 == 0 && bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	units := make([]uint16, len(data)/2-1)
	for i := range units {
		units[i] = order.Uint16(data[2+2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}
