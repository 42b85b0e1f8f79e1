// Package studio serves the editor and debugger to a browser. The Go source is its only store.
package studio

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"path/filepath"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/watch"
)

// Studio is a server that is listening, and has read its packages.
type Studio struct {
	listener  net.Listener
	token     string
	workspace *workspace
}

// Loopback completes an address such as :7070, and refuses one that another machine could reach.
func Loopback(address string) (string, error) {
	if !strings.Contains(address, ":") && strings.Trim(address, "0123456789") == "" {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", fmt.Errorf("%q is not an address such as :7070 or 127.0.0.1:7070", address)
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return "", fmt.Errorf("the studio can change your source, so it listens only on loopback, and %s is not", host)
	}
	return net.JoinHostPort(host, port), nil
}

// Listen reads the packages, and listens on a loopback address. Errors in their source do not stop it.
func Listen(ctx context.Context, address string, config compile.Config) (*Studio, error) {
	address, err := Loopback(address)
	if err != nil {
		return nil, err
	}
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if len(config.Patterns) == 0 {
		config.Patterns = []string{"."}
	}
	config.OnlyDependencies = true
	s := &Studio{token: rand.Text(), workspace: newWorkspace(config)}
	if _, err := s.workspace.reload(ctx); err != nil {
		return nil, err
	}
	s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", address)
	return s, err
}

// URL is the page's address, with the token.
func (s *Studio) URL() string { return "http://" + s.listener.Addr().String() + "/?token=" + s.token }

// Serve answers requests and follows the files until ctx ends. Then it generates, if an edit still waits for that.
func (s *Studio) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler:           s.routes(),
		ReadHeaderTimeout: 30 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- server.Serve(s.listener)
	}()
	w := s.workspace
	watched := watch.Run(ctx, w.config.Dir, w.config.Patterns, func() []string {
		dirs, _ := w.reload(ctx) // the page shows the error
		return dirs
	}, func(string) bool { return !w.isOutdated() }) // the page should stop saying so once someone else has generated
	closed := server.Close()
	w.generate(context.WithoutCancel(ctx))
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return cmp.Or(watched, closed)
}
