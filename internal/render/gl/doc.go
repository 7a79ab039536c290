// Package gl is the part of OpenGL 4.1 that WebGL 2 can do too, so that the same drawing code runs natively and in a browser.
//
// The names and arguments are go-gl's, except that text is a string. Natively, the functions call go-gl directly.
// In a browser they call the WebGL context that was made current. Nothing else may use that context, because
// this package answers some queries from its own records, and drops calls that would change nothing.
package gl
