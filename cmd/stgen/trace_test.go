//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

const stream = `{"kind":"header","format":"stgen-trace","version":1}
{"kind":"tree","tree":1,"name":"Door","states":[{"path":"Root"}]}
{"kind":"instance","instance":1,"name":"door","tree":1}
{"kind":"entered","instance":1,"state":"Root"}
`

func TestOneSignalEndsTheReadingOfASilentStream(t *testing.T) {
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "stgen", "trace", "-")
	var stderr strings.Builder
	command.Stderr = &stderr
	in, err := command.StdinPipe()
	must(nil, err)
	out, err := command.StdoutPipe()
	must(nil, err)
	must(nil, command.Start())
	must(in.Write([]byte(stream)))
	must(bufio.NewReader(out).ReadString('\n')) // it is now waiting for more
	must(nil, command.Process.Signal(syscall.SIGTERM))

	if err := command.Wait(); command.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "canceled") {
		t.Errorf("it ended with %v, and said %q", err, &stderr)
	}
}

func TestAStreamThatCannotBePrintedIsGivenUp(t *testing.T) {
	closed, err := os.Open(os.DevNull) // for reading only
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = closed.Close() }()
	endless, feed := io.Pipe()
	defer func() { _ = endless.Close() }()
	go func() { _, _ = io.WriteString(feed, stream) }()

	q := traceQuery{until: -1, live: true}
	if err := q.answer(t.Context(), "it", endless, bufio.NewWriter(closed)); !errors.Is(err, syscall.EBADF) {
		t.Errorf("got %v, want the error of the write", err)
	}
}
