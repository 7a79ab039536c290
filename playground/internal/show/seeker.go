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

type bookmark struct {
	*stage.Bookmark
	sprites int
}

// A seeker is a player that seeks from the nearest bookmark, and can stop at a deadline and carry on later.
type seeker struct {
	stage.Player
	bookmarks  []bookmark
	bookmarked int
	// between says that the world is drawn between two ticks.
	between bool
	loaded  *LoadedScene
	history history
	// applied is the index of the moment whose steering the player has, or -1.
	applied int
}

func (s *seeker) start(loaded *LoadedScene, h history) {
	*s = seeker{loaded: loaded, history: h, applied: -1}
	take := loaded.take()
	take.First = loaded.settings(h[0].Steering)
	s.Start(take)
	s.arrive()
}

// record changes the steering from the next tick on, and gives signals. What had been played after the present tick is forgotten.
func (s *seeker) record(steering Steering, signals []string) {
	s.history, s.applied = s.history.with(s.Tick, steering, signals), -1
	for last := len(s.bookmarks) - 1; last*bookmarkTicks > s.Tick; last-- {
		s.bookmarks, s.bookmarked = s.bookmarks[:last], s.bookmarked-s.bookmarks[last].sprites
	}
	s.apply()
}

// seek goes at least one tick toward the given one, and reports whether it got there before the deadline.
func (s *seeker) seek(tick int, deadline time.Time) bool {
	back := tick < s.Tick || tick == s.Tick && s.between
	// The bookmark must be of an earlier tick, because only after Step is a world drawn exactly at a tick.
	if nearest := min(max(tick-1, 0)/bookmarkTicks, len(s.bookmarks)-1); back || nearest*bookmarkTicks > s.Tick {
		_ = s.Restore(s.bookmarks[nearest].Bookmark) // The bookmark is this world's and no update is under way, so this can't fail.
		s.applied = -1
		s.apply()
	}
	for s.between = false; s.Tick < tick; {
		s.Seek(s.Tick + 1)
		if s.arrive(); time.Now().After(deadline) {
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
		if s.arrive(); time.Now().After(deadline) {
			break
		}
	}
}

// arrive keeps a bookmark of the present tick if one is due, and then does what the user did after that tick.
func (s *seeker) arrive() {
	if s.Tick == len(s.bookmarks)*bookmarkTicks && s.Tick <= longestTimeline && s.bookmarked < mostBookmarked {
		saved, _ := s.Save() // This fails only during an update.
		s.bookmarks, s.bookmarked = append(s.bookmarks, bookmark{saved, s.World.Len()}), s.bookmarked+s.World.Len()
	}
	s.apply()
}

func (s *seeker) apply() {
	index := s.history.indexAt(s.Tick)
	if index == s.applied {
		return
	}
	s.applied, s.First = index, s.loaded.settings(s.history[index].Steering)
	for _, name := range s.history[index].signals {
		s.First.Cues = append(s.First.Cues, stage.Cue{Signal: name, Tick: s.history[index].tick + 1})
	}
}
