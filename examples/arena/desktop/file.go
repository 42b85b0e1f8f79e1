// Package desktop has what the game can do only outside a browser: save to a file, and let the studio attach.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package desktop

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a game.Store: the path of a file.
type File string

// Read returns the last save.
func (f File) Read() ([]byte, error) {
	data, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no game has been saved in " + string(f))
	}
	return data, err
}

// Write replaces the file in one step, so that a crash or a full disk leaves the last save whole.
func (f File) Write(data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(string(f)), ".arena-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), string(f))
}
