package program

// The lanes of a sprite's fade into its next frame.
const (
	// FadeFrame is the frame that the fade starts from, or NoFrame.
	FadeFrame = iota
	// FadeGuess is 0, unless the rate is a guess that must be made again when the sprite's wait ends. It is then the ticks left of
	// that wait.
	FadeGuess
	// FadeShare is how much of the next frame shows, and FadeRate what a tick adds to that.
	FadeShare
	FadeRate
)

// NoFrame is the FadeFrame of a newborn.
const NoFrame = -1
