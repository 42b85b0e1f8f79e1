package inspect_test

import (
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime/inspect"
	"github.com/stgen/stgen/runtime/trace"
)

func Example() {
	front := door.NewDoor(new(door.Frame))
	mux := http.NewServeMux()

	token := rand.Text() // give this to the debugger
	inspector := inspect.New(token)
	mux.Handle("/debug/stgen/", http.StripPrefix("/debug/stgen", inspector))

	remove := inspector.Add(front, trace.Name("front"))
	defer remove()

	server := httptest.NewServer(mux)
	defer server.Close()
	defer inspector.Close()

	// What a debugger does.
	request, _ := http.NewRequest(http.MethodGet, server.URL+"/debug/stgen/stream", nil)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := server.Client().Do(request)
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = response.Body.Close() }()

	front.Start()
	for r, err := range trace.Read(response.Body) {
		if err != nil {
			log.Panic(err)
		}
		if r.Kind == trace.Settled {
			fmt.Println(r.Instance.Name, "is", r.State)
			break
		}
	}
	// Output: front is Shut
}
