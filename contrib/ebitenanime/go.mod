module github.com/anime/anime/contrib/ebitenanime

go 1.25.0

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/hajimehoshi/ebiten/v2 v2.8.8
	github.com/anime/anime v0.0.0-00010101000000-000000000000
	golang.org/x/sys v0.43.0
)

require (
	github.com/buger/jsonparser v1.6.1 // indirect
	github.com/ebitengine/gomobile v0.0.0-20240911145611-4856209ac325 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.8.0 // indirect
	github.com/hbollon/go-edlib v1.7.0 // indirect
	github.com/jezek/xgb v1.1.1 // indirect
	golang.org/x/image v0.41.0 // indirect
	golang.org/x/sync v0.20.0 // indirect
	golang.org/x/text v0.37.0 // indirect
)

// A game ignores this, and names the engine itself. The version above is below every commit's, so the game's wins.
replace github.com/anime/anime => ../..
