package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/stgen/stgen/runtime/inspect"
	"github.com/stgen/stgen/runtime/trace"
)

// traced records to a file what the guards do in a raid.
func traced(wall *Wall, name string, raid func() error) func() error {
	return func() error {
		file, err := trace.Create(name, nil)
		if err != nil {
			return err
		}
		for _, s := range wall.Sentries {
			trace.Attach(&s.Mind, file, trace.Name(s.Name))
		}
		return errors.Join(raid(), file.Close())
	}
}

// serveDebugger lets a debugger watch, stop and tune the guards, and prints what it needs to attach.
func serveDebugger(out io.Writer, wall *Wall, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	token := rand.Text()
	inspector := inspect.New(token)
	inspector.AllowTuning()
	for _, s := range wall.Sentries {
		inspector.Add(&s.Mind, trace.Name(s.Name))
	}
	server := &http.Server{Handler: inspector, ReadHeaderTimeout: time.Minute}
	go func() { log.Fatal(server.Serve(listener)) }()
	_, err = fmt.Fprintf(out, "Attach to %s with the token %s\n", listener.Addr(), token)
	return err
}
