module github.com/anime/anime

go 1.25.0

require (
	github.com/buger/jsonparser v1.6.1
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587
	github.com/go-gl/mathgl v1.0.0
	github.com/hbollon/go-edlib v1.7.0
	github.com/moby/sys/atomicwriter v0.1.0
	github.com/sourcegraph/jsonrpc2 v0.2.5
	github.com/tliron/glsp v0.2.2
	golang.org/x/image v0.41.0
	golang.org/x/sys v0.43.0
	golang.org/x/text v0.37.0
	howett.net/plist v1.0.1
	pgregory.net/rapid v1.3.0
)

require github.com/moby/sys/sequential v0.6.0 // indirect
