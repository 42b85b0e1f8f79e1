package trace

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/tracefile"
)

// Read yields the records of a trace file, or of a live stream as they come. It skips kinds that this release does not
// know, a torn last line, and zeros at the end. An error names its line, and is the last thing yielded.
//
// A line may have 64 MiB, and nest 32 deep.
func Read(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		d := decoder{lines: lines{in: bufio.NewReader(r)}, shapes: map[int]*Shape{}, instances: map[int]*Instance{}}
		for {
			record, err := d.next()
			if errors.Is(err, io.EOF) || !yield(record, err) || err != nil {
				return
			}
		}
	}
}

type decoder struct {
	lines
	headed    bool
	shapes    map[int]*Shape
	instances map[int]*Instance
}

var errNoHeader = errors.New("this is not an stgen trace: it does not begin with a trace's header")

var recordKinds = []Kind{
	Attached, Started, Ended, Settled, Refused, Scored, Selected, Followed, Requested, Declined, Timer, Taken, Exited,
	Entered, Finished, Completed, Data, Received, Handled, Dropped, Limit, Tuned, Lost, Held, Released, Removed, Gap,
	Remembered, Done, Joined, Deferred, Recalled, LetGo, Follower, Leader, Waiting, PutOff, Waited, GivenUp, Overtaken,
}

// next returns the next record, or io.EOF.
func (d *decoder) next() (Record, error) {
	for {
		line, err := d.lines.next()
		number := d.number
		if err == nil && line[len(line)-1] == 0 && !isUTF16(line) {
			line, err = d.withoutZeros(line)
		}
		var r Record
		if err == nil {
			r, err = d.decode(line)
		}
		switch {
		case errors.Is(err, io.EOF) && !d.headed:
			return Record{}, errors.New("this is not an stgen trace: it is empty")
		case errors.Is(err, io.EOF) || errors.As(err, new(*json.SyntaxError)) && isTorn(line) && d.isAtEnd():
			return Record{}, io.EOF
		case err != nil:
			return Record{}, fmt.Errorf("line %d: %w", number, err)
		case r.Kind != "":
			return r, nil
		}
	}
}

// withoutZeros returns the last line without the zeros that a crash left after it, or io.EOF if that is all it has.
func (d *decoder) withoutZeros(line []byte) ([]byte, error) {
	line = bytes.Clone(bytes.TrimRight(line, "\x00")) // looking ahead overwrites it
	switch {
	case !d.isAtEnd():
		return nil, errors.New("it is damaged: it ends in zeros, and is not the last")
	case len(line) == 0:
		return nil, io.EOF
	}
	return line, nil
}

// isTorn says whether a line is the beginning of a value.
func isTorn(line []byte) bool {
	err := json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

func (d *decoder) isAtEnd() bool {
	_, err := d.lines.next()
	return errors.Is(err, io.EOF)
}

// decode returns a line's record, or a zero one if it has none.
func (d *decoder) decode(line []byte) (Record, error) {
	if err := checkNesting(line); err != nil {
		return Record{}, err
	}
	if !d.headed {
		return Record{}, d.begin(line)
	}
	var r Record
	err := json.Unmarshal(line, &r)
	if err != nil {
		// Only its kind says whether a line has to fit a record.
		var head struct{ Kind Kind }
		if err := json.Unmarshal(line, &head); err != nil {
			return Record{}, fmt.Errorf("it is damaged: %w", err)
		}
		r.Kind = head.Kind
	}
	switch {
	case r.Kind == "":
		return Record{}, errors.New("it has no kind")
	case r.Kind == tracefile.HeaderKind:
		return Record{}, d.begin(line)
	case r.Kind == tracefile.TreeKind || r.Kind == tracefile.InstanceKind:
		return Record{}, d.describe(line)
	case !slices.Contains(recordKinds, r.Kind):
		return Record{}, nil
	case err != nil:
		return Record{}, fmt.Errorf("it is damaged: %w", err)
	case r.Instance == nil:
		return Record{}, errors.New("it names no instance")
	case d.instances[r.Instance.ID] == nil:
		return Record{}, fmt.Errorf("no earlier line describes instance %d", r.Instance.ID)
	}
	r.Instance = d.instances[r.Instance.ID]
	return r, nil
}

func isUTF16(line []byte) bool {
	return bytes.HasPrefix(line, []byte{0xff, 0xfe}) || bytes.HasPrefix(line, []byte{0xfe, 0xff})
}

func (d *decoder) begin(line []byte) error {
	if isUTF16(line) {
		return errors.New("this is UTF-16; save the trace as UTF-8")
	}
	var header struct {
		Kind, Format string
		Version      int
	}
	err := json.Unmarshal(line, &header)
	switch {
	case err != nil && bytes.Contains(line, []byte("}\r{")):
		return errors.New("its lines end in CR alone; save the trace with LF or CRLF")
	case err != nil:
		// The cause is not wrapped: a torn header is no trace.
		return fmt.Errorf("%w, on a line of its own (%s)", errNoHeader, err.Error())
	case header.Kind != tracefile.HeaderKind || header.Format != tracefile.Format || header.Version < 1:
		return errNoHeader
	case header.Version > tracefile.Newest:
		return fmt.Errorf("this trace has version %d, and this release reads up to %d; upgrade stgen",
			header.Version, tracefile.Newest)
	}
	d.headed = true
	return nil
}

func (d *decoder) describe(line []byte) error {
	var it tracefile.Description[State]
	if err := json.Unmarshal(line, &it); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	switch {
	case it.Kind == tracefile.TreeKind:
		d.shapes[it.Tree] = &Shape{Name: it.Name, States: it.States}
		return checkStates(it.States)
	case d.shapes[it.Tree] == nil:
		return fmt.Errorf("no earlier line describes tree %d", it.Tree)
	}
	// A writer may describe an instance again, and it is still the same one.
	in := Instance{ID: it.Instance, Name: it.Name, Shape: d.shapes[it.Tree]}
	if known := d.instances[in.ID]; known == nil || *known != in {
		d.instances[in.ID] = &in
	}
	return nil
}

// checkStates makes sure that the states form a tree, so that those who walk it need not.
func checkStates(states []State) error {
	if len(states) == 0 {
		return errors.New("its tree has no states")
	}
	depths := map[string]int{}
	for i, s := range states {
		switch above := depths[s.Parent]; {
		case s.Path == "" || depths[s.Path] != 0:
			return fmt.Errorf("state %d of its tree has no path of its own", i+1)
		case above == 0 && (i > 0 || s.Parent != ""):
			return fmt.Errorf("the parent of %q is no earlier state", s.Path)
		case above == engine.MaxDepth:
			return fmt.Errorf("%q is nested deeper than the limit of %d", s.Path, engine.MaxDepth)
		default:
			depths[s.Path] = above + 1
		}
	}
	return nil
}
