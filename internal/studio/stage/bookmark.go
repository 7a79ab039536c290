package stage

import "github.com/anime/anime"

// A Bookmark is a player's saved state at one tick.
type Bookmark struct {
	player Player
	world  anime.Snapshot
}

// Save returns a bookmark of the present tick. The take must have no crowd.
func (p *Player) Save() (*Bookmark, error) {
	b := &Bookmark{player: *p}
	return b, p.World.Save(&b.world)
}

// Restore goes to a bookmark, before or after the present tick. A bookmark that was saved before the last Start is an error.
func (p *Player) Restore(b *Bookmark) error {
	if err := p.World.Restore(&b.world); err != nil {
		return err
	}
	*p = b.player
	return nil
}
