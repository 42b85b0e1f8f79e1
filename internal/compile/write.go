package compile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// temporaryPrefix begins with a dot, so that the go command never sees half a file.
const temporaryPrefix = ".stgen-tmp-"

// ReplaceFile gives path its new content in one step, or leaves it as it was. It keeps the file's permissions.
func ReplaceFile(path string, content []byte) error {
	dir := filepath.Dir(path)
	removeAbandoned(dir)
	temporary := filepath.Join(dir, temporaryPrefix+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if old, absent := os.Stat(path); err == nil && absent == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = robustio.Rename(temporary, path) // on Windows, it fails for as long as a reader has the file open
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
	}
	return err
}

// removeAbandoned removes what killed runs left. A recent file may belong to a run that is still going.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir) // tidying is optional
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func (f File) apply() error {
	switch {
	case f.Change == Unchanged:
		return nil
	case f.source.Package.Output.ReadOnly:
		return errors.New("its package is vendored, or in the module cache")
	case f.Change != Removed:
		return ReplaceFile(f.Path, f.Content)
	}
	return robustio.RemoveAll(f.Path)
}

// refusal leaves out the name of the temporary file, which would mean nothing to the user.
func refusal(err error) string {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return "cannot change the generated file: " + err.Error()
}
