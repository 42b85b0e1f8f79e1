package studio_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/studio"
	"github.com/stgen/stgen/runtime/inspect"
)

func TestOnlyItsOwnPageWithTheTokenIsAnswered(t *testing.T) {
	t.Parallel()
	s := start(t, lampModule)
	_, port, _ := strings.Cut(s.host, ":")
	edit := rename(s.project().Trees[0], "On", "Bright")

	for _, route := range []string{"GET /api/trees", "GET /api/source?file=lamp.go", "POST /api/edit", "POST /api/undo", "GET /api/live/stream", "GET /api/", "DELETE /api/unknown"} {
		s.expect(http.StatusUnauthorized, "token", route, edit, "Authorization", "")
		s.expect(http.StatusUnauthorized, "token", route, edit, "Authorization", "Bearer "+s.token[1:])
		for _, host := range []string{"example.com", "example.com:" + port, "localhost.example.com:" + port, "127.0.0.1"} {
			s.expect(http.StatusForbidden, "answers only", route, edit, "Host", host)
		}
		for _, origin := range []string{"http://example.com", "null", "http://127.0.0.1", "https://" + s.host} {
			s.expect(http.StatusForbidden, "answers only", route, edit, "Origin", origin)
		}
	}
	s.expectFile("lamp.go", lamp)

	s.expect(http.StatusOK, `"name":"Lamp"`, "GET /api/trees", nil, "Origin", "http://"+s.host)
	s.expect(http.StatusOK, `"name":"Lamp"`, "GET /api/trees", nil, "Host", "localhost:"+port)
	s.expect(http.StatusOK, `"name":"Lamp"`, "GET /api/trees?token="+s.token, nil, "Authorization", "")
	s.expect(http.StatusNotFound, "has not read", "GET /api/source?file=go.mod", nil)

	response, page := s.send("GET /", nil, "Authorization", "")
	if !strings.Contains(page, "studio.js") || strings.Contains(page, s.token) || !strings.Contains(response.Header.Get("Content-Security-Policy"), "script-src 'self';") {
		t.Errorf("the page is %v\n%s\nwant it with a policy, and without the token", response.Header, page)
	}
}

func TestOnlyLoopbackIsListenedOn(t *testing.T) {
	for given, want := range map[string]string{
		":7070": "127.0.0.1:7070", "7070": "127.0.0.1:7070", "localhost:0": "127.0.0.1:0", "[::1]:7070": "[::1]:7070",
		"0.0.0.0:7070": "", "[::]:7070": "", "192.0.2.1:7070": "", "example.com:7070": "", "nonsense": "",
	} {
		if got, err := studio.Loopback(given); got != want || (err != nil) != (want == "") {
			t.Errorf("Loopback(%q) = %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestOnlyInspectRoutesArePassedOn(t *testing.T) {
	t.Parallel()
	s, mux := start(t, lampModule), http.NewServeMux()
	mux.Handle("/debug/", http.StripPrefix("/debug", inspect.New("sesame")))
	mux.Handle("/moved/", http.RedirectHandler("/debug/instances", http.StatusFound))
	mux.HandleFunc("/nosy/", func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("Set-Cookie", "a=b")
		_ = r.Write(out)
	})
	program := httptest.NewServer(mux)
	defer program.Close()
	at := func(path, token string) []string {
		return []string{"Inspect-Address", strings.TrimPrefix(program.URL, "http://") + path, "Inspect-Token", token}
	}

	s.expect(http.StatusOK, `"version":1`, "GET /api/live/instances", nil, at("/debug/", "sesame")...)
	s.expect(http.StatusUnauthorized, "token", "GET /api/live/instances", nil, at("/debug", "wrong")...)
	s.expect(http.StatusBadGateway, "no inspect handler", "GET /api/live/instances", nil, at("/moved", "sesame")...)
	s.expect(http.StatusNotFound, "", "GET /api/live/other", nil, at("/nosy", "sesame")...)
	s.expect(http.StatusBadRequest, "not the name of a client", "POST /api/live/clients/a%2Fb/step", nil, at("/nosy", "sesame")...)
	s.expect(http.StatusBadRequest, "not the name of a tree", "GET /api/live/trees/a%2Fb/crowd", nil, at("/nosy", "sesame")...)
	s.expect(http.StatusBadRequest, "http or https", "GET /api/live/instances", nil, "Inspect-Address", "file:///")

	response, seen := s.send("GET /api/live/stream?instance=2&token="+s.token, nil, at("/nosy", "sesame")...)
	if !strings.HasPrefix(seen, "GET /nosy/stream?instance=2 ") || strings.Contains(seen, s.token) || len(response.Cookies()) > 0 {
		t.Errorf("the program saw:\n%s\nand set %v; want neither the studio's token nor a cookie", seen, response.Cookies())
	}
}
