// Package components defines the four components that every sprite has: its transform,
// its colour, its image and size, and its place in its script.
//
// Each comes in two forms. The engine stores a block of sprites as columns, with one column for
// each number, so that a pass reads only the numbers that it changes: [TransformColumns],
// [ColorColumns], [SpriteColumns] and [ScriptColumns]. Those are not for games, and may change.
//
// A game's own system sees one sprite's component as a row: [Transform], [Color] and [Sprite].
// See World.AddSystem in package anime.
package components
