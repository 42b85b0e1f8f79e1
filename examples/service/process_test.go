package main

import (
	"bufio"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_SERVICE") != "" {
		main()
		return
	}
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

type process struct {
	*exec.Cmd
	log *bufio.Scanner
}

func start(t *testing.T, db, payments string) process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-listen", "127.0.0.1:0", "-db", db, "-payments", payments)
	cmd.Env = append(os.Environ(), "BE_THE_SERVICE=1")
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return process{cmd, bufio.NewScanner(log)}
}

// next reads a line of the log. If that line gives the address, it returns the URL of the orders.
func (p process) next(t *testing.T) (orders string) {
	t.Helper()
	last := p.log.Text()
	if !p.log.Scan() {
		t.Fatalf("the service ended by itself (%v) after: %s", p.Wait(), last)
	}
	if _, address, ok := strings.Cut(p.log.Text(), "listening address="); ok {
		return "http://" + address + "/orders/"
	}
	return ""
}

// ready waits until the service listens, and ignores the rest of its log.
func (p process) ready(t *testing.T) (orders string) {
	t.Helper()
	for orders == "" {
		orders = p.next(t)
	}
	go func() {
		for p.log.Scan() {
		}
	}()
	return orders
}

func (p process) end(signal os.Signal) error {
	if err := p.Process.Signal(signal); err != nil {
		return err
	}
	return p.Wait()
}

// call gives the status 0 if there is no whole answer.
func call(method, url, body string) (status int, v view) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return 0, v
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, v
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, v
	}
	_ = json.Unmarshal(data, &v) // an error is plain text
	return response.StatusCode, v
}
