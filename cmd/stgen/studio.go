package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/stgen/stgen/internal/studio"
)

func defineStudio(flags *flag.FlagSet) action {
	packages := definePackages(flags)
	address := flags.String("addr", "127.0.0.1:0", "the loopback `address` to listen on, such as :7070; by default, any free port")
	open := flags.Bool("open", true, "open the page in a browser; -open=false only prints its address")
	return func(ctx context.Context, patterns []string) error {
		if _, err := studio.Loopback(*address); err != nil {
			return usageError{err}
		}
		server, err := studio.Listen(ctx, *address, packages(patterns))
		if err != nil {
			return err
		}
		if err := printOut("stgen studio is at " + server.URL() + "\n"); err != nil {
			return err
		}
		if *open {
			go openBrowser(server.URL())
		}
		return server.Serve(ctx)
	}
}

// openBrowser is not tied to a context, since the browser must outlive the studio.
func openBrowser(url string) {
	opener := []string{"xdg-open", url}
	switch runtime.GOOS {
	case "darwin":
		opener = []string{"open", url}
	case "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler", url}
	}
	if err := exec.Command(opener[0], opener[1:]...).Run(); err != nil {
		fmt.Fprintf(os.Stderr, "stgen: cannot open a browser (%v); open that address yourself\n", err)
	}
}
