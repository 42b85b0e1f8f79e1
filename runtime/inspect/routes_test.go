package inspect_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stgen/stgen/runtime/inspect"
	"github.com/stgen/stgen/runtime/trace"
)

func TestEveryRouteNeedsTheToken(t *testing.T) {
	for handlers, headers := range map[string][]string{
		token: {"", "Bearer", "Bearer ", "Bearer wrong", "Bearer " + token + "!", "Basic " + token, token},
		"":    {"", "Bearer", "Bearer "},
	} {
		h := inspect.New(handlers)
		for _, header := range headers {
			for _, route := range []string{
				"GET /instances", "GET /instances/1", "GET /stream", "PUT /clients/x/breakpoints", "POST /clients/x/step",
				"POST /clients/x/continue", "GET /", "OPTIONS /stream", "GET /program", "GET /trees/Door/crowd",
				"GET /instances/1/params", "POST /instances/1/tune", "POST /trees/Door/tune", "PUT /clients/x/instances",
			} {
				method, path, _ := strings.Cut(route, " ")
				w, req := httptest.NewRecorder(), request(t.Context(), method, path, "")
				req.Header.Set("Authorization", header)
				if h.ServeHTTP(w, req); w.Code != http.StatusUnauthorized {
					t.Errorf("%s with %q: got %d", route, header, w.Code)
				}
			}
		}
	}
}

func TestInstancesAndShapes(t *testing.T) {
	r := newRig(t)
	want := fmt.Sprintf(`{"version":1,"instances":[{"instance":%d,"name":"front","tree":"Door"}]}`, r.id)
	if got := r.expect(200, "GET", "/instances", ""); got != want {
		t.Errorf("got %s", got)
	}
	shape := fmt.Sprint("/instances/", r.id)
	if got := r.expect(200, "GET", shape, ""); !strings.HasPrefix(got, `{"name":"Door","states":[{"path":"Root"`) {
		t.Errorf("got %s", got)
	}
	r.remove()
	r.remove()
	if got := r.expect(200, "GET", "/instances", ""); got != `{"version":1,"instances":[]}` {
		t.Errorf("got %s", got)
	}
	r.expect(404, "GET", shape, "")
}

func TestBadRequestsNameTheCause(t *testing.T) {
	r := newRig(t)
	v := r.connect("")
	client := "/clients/" + v.id
	for _, test := range []struct {
		status                   int
		method, path, body, want string
	}{
		{404, "GET", "/debug/instances", "", "StripPrefix"},
		{405, "POST", "/stream", "", "takes GET"},
		{400, "GET", "/stream?instance=front", "", "not the number of an instance"},
		{404, "GET", "/stream?instance=0", "", "no instance 0"},
		{404, "POST", "/clients/gone/step", "{}", "no such client"},
		{404, "POST", client + "/step", "{}", "does not watch instance 0"},
		{400, "POST", client + "/step", "{", "not the JSON"},
		{413, "PUT", client + "/breakpoints", strings.Repeat(" ", 1<<20+1), "limit of 1 MiB"},
	} {
		if got := r.expect(test.status, test.method, test.path, test.body); !strings.Contains(got, test.want) {
			t.Errorf("%s %s: got %s, want %q", test.method, test.path, got, test.want)
		}
	}
	for breakpoints, want := range map[string]string{
		`{"on":"enter","state":"Open"}`:                 "to be",
		`{"on":"entered"}`:                              "needs a",
		`{"on":"taken"}`:                                "needs a",
		`{"on":"entered","state":"Ajar"}`:               "fits no state",
		`{"on":"taken","transition":99}`:                "fits no state",
		`{"on":"exited","state":"Open","tree":"Gate"}`:  "fits no state",
		`{"on":"exited","state":"Open","instance":-1}`:  "does not watch",
		strings.Repeat(`{"on":"exited"},`, 1024) + `{}`: "1024 breakpoints",
	} {
		if got := v.breakAt(400, breakpoints); !strings.Contains(got, want) {
			t.Errorf("%.60s: got %s, want %q", breakpoints, got, want)
		}
	}
	for range 15 {
		r.connect("")
	}
	r.expect(503, "GET", "/stream", "")
}

func TestABreakpointOverARealConnection(t *testing.T) {
	for _, prefix := range []string{"/debug/stgen", "/debug/stgen/"} {
		r := newRig(t)
		server := httptest.NewServer(http.StripPrefix(prefix, r))
		t.Cleanup(server.Close)
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/debug/stgen/stream", nil)
		req.Header.Set("Authorization", "Bearer "+token)
		response, err := server.Client().Do(req)
		if err != nil {
			t.Fatal(err)
		}
		v := newViewer(t, response.Body)
		v.rig = r
		v.breakAt(204, `{"on":"entered","state":"Opening"}`)
		done := r.push()
		v.expect(t, trace.Held, "entered Opening", "held breakpoint at Opening")
		_ = response.Body.Close()
		<-done
	}
}
