// Level is a walk through 10,000 torches on a foggy night, of which only those nearby run and only those in view are drawn.
// Steer with the left and right arrow keys, and hold the space bar to rewind time.
//
// level.go fills the world and runs it, history.go rewinds it, and game.go lights and draws it.
package main

import "github.com/anime/anime/examples/internal/shell"

func main() { shell.Main(newGame) }
