package trace

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/stgen/stgen/internal/tracefile"
)

// flushDelay is the longest that a record waits in a File's buffer.
const flushDelay = 250 * time.Millisecond

// File is a tracer that records any number of instances as JSON Lines. It is safe from any goroutine.
//
// It buffers records for a quarter of a second at most. A tree waits while a full buffer is written. After a failed
// write the File reports that once, and ignores all later records; the trees go on.
type File struct {
	mu       sync.Mutex
	buffer   *bufio.Writer
	encoder  *tracefile.Encoder[State]
	closer   io.Closer
	onError  func(error)
	flushing *time.Timer
	closed   bool
	err      error
}

// Create makes or empties the named file, which only its owner may then read, and records to it. Close closes it.
// A file whose permissions cannot be narrowed is an error, and is left as it was. For onError, see [NewFile].
func Create(name string, onError func(error)) (*File, error) {
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o600)
	if err == nil {
		if err = makePrivateAndEmpty(out); err != nil {
			_ = out.Close() // nothing was written
		}
	}
	if err != nil {
		return nil, fmt.Errorf("creating a trace: %w", err)
	}
	f := NewFile(out, onError)
	f.closer = out
	return f, nil
}

// makePrivateAndEmpty leaves a pipe or a device as it is.
func makePrivateAndEmpty(out *os.File) error {
	info, err := out.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	if info.Mode().Perm()&0o077 != 0 {
		if err := out.Chmod(0o600); err != nil {
			return fmt.Errorf("others may read it, and that cannot be changed: %w", err)
		}
	}
	return out.Truncate(0)
}

// NewFile records to w, which Close leaves open. The first failure is given to onError, on any goroutine; if that is
// nil, it goes to slog's default logger.
func NewFile(w io.Writer, onError func(error)) *File {
	if onError == nil {
		onError = func(err error) { slog.Error("stgen: the trace has stopped", "error", err) }
	}
	buffer := bufio.NewWriterSize(w, 64<<10)
	return &File{buffer: buffer, encoder: tracefile.NewEncoder[State](buffer, "", ""), onError: onError}
}

// Trace writes a record, after its instance's name and shape if they are new.
func (f *File) Trace(r Record) {
	_ = f.write(func() error {
		if len(r.shape().States) == 0 {
			return errors.New("a record has no instance with a shape")
		}
		in := r.Instance
		f.encoder.Describe(tracefile.Instance[State]{ID: in.ID, Name: in.Name, Tree: in.Shape.Name, States: in.Shape.States})
		f.encoder.Line(r)
		if f.flushing == nil {
			f.flushing = time.AfterFunc(flushDelay, func() { _ = f.Flush() })
		}
		return f.encoder.Err()
	})
}

// Flush writes what is buffered. It returns the File's first failure, if it has had one.
func (f *File) Flush() error { return f.write(f.flush) }

// Close flushes, and ends the recording: later records are ignored. It returns the File's first failure.
func (f *File) Close() error {
	err := f.write(func() error {
		f.closed = true
		return f.flush()
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	if closer := f.closer; closer != nil {
		f.closer = nil
		return errors.Join(err, closer.Close())
	}
	return err
}

func (f *File) flush() error {
	if f.flushing != nil {
		f.flushing.Stop()
		f.flushing = nil
	}
	f.encoder.Begin()
	return f.buffer.Flush()
}

// write runs a step under the lock unless the recording is over, and reports a failure outside it.
func (f *File) write(step func() error) error {
	fresh, err := f.try(step)
	if fresh {
		f.onError(err)
	}
	return err
}

func (f *File) try(step func() error) (fresh bool, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || f.err != nil {
		return false, f.err
	}
	defer func() {
		if cause := recover(); cause != nil {
			f.err = fmt.Errorf("writing a trace: the writer panicked: %v", cause)
			fresh, err = true, f.err
		}
	}()
	if err := step(); err != nil {
		f.err = fmt.Errorf("writing a trace: %w", err)
	}
	return f.err != nil, f.err
}
