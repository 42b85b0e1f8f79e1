module github.com/stgen/stgen/bench

go 1.26.0

tool github.com/stgen/stgen/cmd/stgen

replace github.com/stgen/stgen => ..

require (
	github.com/felixgeelhaar/statekit v1.0.1
	github.com/looplab/fsm v1.0.3
	github.com/qmuntal/stateless v1.7.2
	github.com/stgen/stgen v0.0.0
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/fsnotify/fsnotify v1.10.1 // indirect
	github.com/rogpeppe/go-internal v1.16.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)
