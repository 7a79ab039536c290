// As a module of its own, the playground is no part of the engine's download.
module github.com/anime/anime/playground

go 1.25.0

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/anime/anime v0.0.0
	golang.org/x/image v0.41.0
)

require (
	github.com/buger/jsonparser v1.6.1 // indirect
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71 // indirect
	github.com/hbollon/go-edlib v1.7.0 // indirect
	golang.org/x/sys v0.43.0 // indirect
	golang.org/x/text v0.37.0 // indirect
	howett.net/plist v1.0.1 // indirect
)

replace github.com/anime/anime => ..

ignore node_modules
