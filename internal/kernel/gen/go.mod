module github.com/anime/anime/internal/kernel/gen

go 1.26.8

require github.com/mmcloughlin/avo v0.6.0 // indirect
