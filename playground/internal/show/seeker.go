package show

import (
	"time"

	"github.com/anime/anime/internal/studio/stage"
)

const (
	// A seeker keeps a bookmark this often, so that scrubbing back replays few ticks.
	bookmarkTicks = stage.TickRate / 2
	// mostBookmarked bounds the sprites of all bookmarks together.
	mostBookmarked = 500_000
)

// A seeker is a player that seeks from the nearest bookmark, and can stop at a deadline and carry on later.
type seeker struct {
	stage.Player
	bookmarks  []*stage.Bookmark
	bookmarked int
	// between says that the world is drawn between two ticks.
	between bool
	// steered says that the settings have changed during play, so the earlier ticks and their bookmarks no longer match the take.
	steered bool
}

func (s *seeker) start(take stage.Take) {
	*s = seeker{}
	s.Start(take)
	s.mark()
}

// steer changes the settings from the next tick on. The next seek plays with them from the start.
func (s *seeker) steer(settings stage.Settings) {
	s.First, s.steered = settings, true
}

// seek goes at least one tick toward the given one, and reports whether it got there before the deadline.
func (s *seeker) seek(tick int, deadline time.Time) bool {
	if s.steered {
		s.start(s.Take)
	}
	back := tick < s.Tick || tick == s.Tick && s.between
	// The bookmark must be of an earlier tick, because only after Step is a world drawn exactly at a tick.
	if nearest := min(max(tick-1, 0)/bookmarkTicks, len(s.bookmarks)-1); back || nearest*bookmarkTicks > s.Tick {
		_ = s.Restore(s.bookmarks[nearest]) // The bookmark is this world's and no update is under way, so this can't fail.
	}
	for s.between = false; s.Tick < tick; {
		s.Seek(s.Tick + 1)
		if s.mark(); time.Now().After(deadline) {
			break
		}
	}
	return s.Tick == tick
}

// advance lets time pass, and falls behind rather than go on past the deadline.
func (s *seeker) advance(dt time.Duration, deadline time.Time) {
	for dt > 0 {
		part := min(dt, time.Second/stage.TickRate)
		s.Advance(part)
		s.between, dt = true, dt-part
		if s.mark(); time.Now().After(deadline) {
			break
		}
	}
}

func (s *seeker) mark() {
	if !s.steered && s.Tick == len(s.bookmarks)*bookmarkTicks && s.Tick <= longestTimeline && s.bookmarked < mostBookmarked {
		bookmark, _ := s.Save() // This fails only during an update.
		s.bookmarks, s.bookmarked = append(s.bookmarks, bookmark), s.bookmarked+s.World.Len()
	}
}
