package show

import (
	"time"

	"github.com/anime/anime/internal/studio/stage"
)

const (
	// A reel keeps a bookmark this often, so that scrubbing back replays few ticks.
	bookmarkTicks = stage.TickRate / 2
	// mostBookmarked bounds the sprites of all bookmarks together.
	mostBookmarked = 500_000
)

// A reel is a player that seeks from the nearest bookmark, and can stop at a deadline and carry on later.
type reel struct {
	stage.Player
	bookmarks  []*stage.Bookmark
	bookmarked int
	// between says that the world is drawn between two ticks.
	between bool
	// steered says that the settings have changed during play, so the earlier ticks and their bookmarks no longer match the take.
	steered bool
}

func (r *reel) start(take stage.Take) {
	*r = reel{}
	r.Start(take)
	r.mark()
}

// steer changes the settings from the next tick on. The next seek plays with them from the start.
func (r *reel) steer(settings stage.Settings) {
	r.First, r.steered = settings, true
}

// seek goes at least one tick toward the given one, and reports whether it got there before the deadline.
func (r *reel) seek(tick int, deadline time.Time) bool {
	if r.steered {
		r.start(r.Take)
	}
	back := tick < r.Tick || tick == r.Tick && r.between
	// The bookmark must be of an earlier tick, because only after Step is a world drawn exactly at a tick.
	if nearest := min(max(tick-1, 0)/bookmarkTicks, len(r.bookmarks)-1); back || nearest*bookmarkTicks > r.Tick {
		_ = r.Restore(r.bookmarks[nearest]) // The bookmark is this world's and no update is under way, so this can't fail.
	}
	for r.between = false; r.Tick < tick; {
		r.Seek(r.Tick + 1)
		if r.mark(); time.Now().After(deadline) {
			break
		}
	}
	return r.Tick == tick
}

// advance lets time pass, and falls behind rather than go on past the deadline.
func (r *reel) advance(dt time.Duration, deadline time.Time) {
	for dt > 0 {
		part := min(dt, time.Second/stage.TickRate)
		r.Advance(part)
		r.between, dt = true, dt-part
		if r.mark(); time.Now().After(deadline) {
			break
		}
	}
}

func (r *reel) mark() {
	if !r.steered && r.Tick == len(r.bookmarks)*bookmarkTicks && r.Tick <= longestTimeline && r.bookmarked < mostBookmarked {
		bookmark, _ := r.Save() // This fails only during an update.
		r.bookmarks, r.bookmarked = append(r.bookmarks, bookmark), r.bookmarked+r.World.Len()
	}
}
