module github.com/stgen/stgen/examples/service

go 1.26.0

replace github.com/stgen/stgen => ../..

tool github.com/stgen/stgen/cmd/stgen

require (
	github.com/stgen/stgen v0.0.0
	go.etcd.io/bbolt v1.5.1
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/fsnotify/fsnotify v1.10.1 // indirect
	github.com/google/go-cmp v0.7.0 // indirect
	github.com/rogpeppe/go-internal v1.16.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)
