package studio

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"
)

// The page says in each request which program it means, so the server keeps nothing about it.
const (
	livePrefix    = "/api/live"
	addressHeader = "Inspect-Address"
	tokenHeader   = "Inspect-Token"
)

// inspectRoutes are the routes of runtime/inspect that the debugger uses. Nothing else is passed on.
var inspectRoutes = []string{
	"GET " + livePrefix + "/instances",
	"GET " + livePrefix + "/instances/{instance}/params",
	"POST " + livePrefix + "/instances/{instance}/tune",
	"POST " + livePrefix + "/trees/{tree}/tune",
	"GET " + livePrefix + "/trees/{tree}/crowd",
	"GET " + livePrefix + "/program",
	"GET " + livePrefix + "/stream",
	"PUT " + livePrefix + "/clients/{client}/instances",
	"PUT " + livePrefix + "/clients/{client}/breakpoints",
	"POST " + livePrefix + "/clients/{client}/step",
	"POST " + livePrefix + "/clients/{client}/continue",
}

// direct goes through no proxy, which would see the program's token.
var direct = &http.Transport{
	DialContext:           (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
	TLSHandshakeTimeout:   10 * time.Second,
	ResponseHeaderTimeout: 30 * time.Second,
	IdleConnTimeout:       30 * time.Second,
}

// forward passes a request on to the inspect handler of a running program, which a browser may not ask itself.
func forward(out http.ResponseWriter, r *http.Request) {
	target, err := inspectURL(r)
	if err != nil {
		refuse(out, http.StatusBadRequest, err)
		return
	}
	proxy := &httputil.ReverseProxy{
		Transport:     direct,
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0), // a program that ends breaks its stream, which the page reports
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL, p.Out.Host = target, ""
			p.Out.Header = http.Header{"Authorization": {"Bearer " + r.Header.Get(tokenHeader)}, "Content-Type": {"application/json"}}
		},
		ModifyResponse: func(answer *http.Response) error {
			if answer.StatusCode < 200 || answer.StatusCode >= 300 && answer.StatusCode < 400 {
				return fmt.Errorf("it answered %q, so no inspect handler is mounted there", answer.Status)
			}
			answer.Header = http.Header{"Content-Type": {"application/json"}} // the program sets nothing in this origin
			return nil
		},
		ErrorHandler: func(out http.ResponseWriter, _ *http.Request, err error) {
			refuse(out, http.StatusBadGateway, fmt.Errorf("cannot reach %s: %w", target.Host, err))
		},
	}
	proxy.ServeHTTP(out, r)
}

func inspectURL(r *http.Request) (*url.URL, error) {
	address := r.Header.Get(addressHeader)
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" || base.User != nil {
		return nil, errors.New("the program's address must be like 127.0.0.1:6060/debug/stgen, with http or https")
	}
	for wildcard, what := range map[string]string{"client": "a client", "instance": "an instance", "tree": "a tree"} {
		if name := r.PathValue(wildcard); strings.ContainsAny(name, `/\`) || name == ".." || name == "." {
			return nil, fmt.Errorf("%q is not the name of %s", name, what)
		}
	}
	query := r.URL.Query()
	return &url.URL{
		Scheme:   base.Scheme,
		Host:     base.Host,
		Path:     strings.TrimSuffix(base.Path, "/") + strings.TrimPrefix(r.URL.Path, livePrefix),
		RawQuery: url.Values{"instance": query["instance"], "client": query["client"]}.Encode(),
	}, nil
}
