// This file keeps the page's source and node_modules out of the main module.
module github.com/stgen/stgen/web

go 1.26.0
