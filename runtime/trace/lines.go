package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// The limits of a line.
const (
	maxLine    = 64 << 20
	maxNesting = 32
)

// lines splits a trace into the lines that are not blank.
type lines struct {
	in     *bufio.Reader
	line   []byte
	number int
}

// next returns a line, which is valid until the next call, or io.EOF.
func (l *lines) next() ([]byte, error) {
	for {
		err := l.read()
		line := bytes.TrimSpace(bytes.TrimPrefix(l.line, []byte("\uFEFF")))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case len(line) > 0:
			return line, nil
		case err != nil:
			return nil, err
		}
	}
}

func (l *lines) read() error {
	l.number++
	l.line = l.line[:0]
	for {
		piece, err := l.in.ReadSlice('\n')
		if len(l.line)+len(piece) > maxLine {
			return fmt.Errorf("it is longer than the limit of %d MiB", maxLine>>20)
		}
		l.line = append(l.line, piece...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// checkNesting refuses JSON that nests deeper than the limit.
func checkNesting(line []byte) error {
	depth, inString := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				return fmt.Errorf("it nests deeper than the limit of %d", maxNesting)
			}
		}
	}
	return nil
}
