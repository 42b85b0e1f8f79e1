//go:build js

package main

import (
	"errors"
	"fmt"
	"syscall/js"

	"github.com/stgen/stgen/examples/arena/game"
)

// localStorage is a game.Store: the key of an item in the browser's storage.
type localStorage string

func newStore() game.Store { return localStorage("stgen-arena") }

func (key localStorage) Read() ([]byte, error) {
	item, err := callStorage("getItem", string(key))
	if err != nil {
		return nil, err
	}
	if item.IsNull() {
		return nil, errors.New("no game has been saved")
	}
	return []byte(item.String()), nil
}

func (key localStorage) Write(data []byte) error {
	_, err := callStorage("setItem", string(key), string(data))
	return err
}

// callStorage turns an exception, as when the storage is full or forbidden, into an error.
func callStorage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	// Unlike Get, a call can recover from an exception.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return storage.Call(method, args...), nil
}

// serveInspector does nothing, since a page cannot listen.
func serveInspector() (publish func(*game.Game, game.Agent), err error) {
	return func(*game.Game, game.Agent) {}, nil
}
