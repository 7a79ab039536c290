package stage

import "github.com/anime/anime"

// A Bookmark is a player as it was at one tick.
type Bookmark struct {
	player Player
	world  anime.Snapshot
}

// Save marks the present tick of a take that has no crowd.
func (p *Player) Save() (*Bookmark, error) {
	b := &Bookmark{player: *p}
	return b, p.World.Save(&b.world)
}

// Restore goes to a bookmark, before or after the present tick. One from before the last Start is an error.
func (p *Player) Restore(b *Bookmark) error {
	if err := p.World.Restore(&b.world); err != nil {
		return err
	}
	*p = b.player
	return nil
}
