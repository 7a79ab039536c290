package running

import (
	"fmt"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/reuse"
)

// An ending records why the world ended an effect.
type ending struct {
	entity ecs.Entity
	name   string
	cause  error
}

// endingsKept is how many of the latest endings a game can ask about.
const endingsKept = 1024

// Endings remembers why the world ended its latest effects, for Handle.Err.
type Endings struct {
	set  *Set
	list []ending
	// oldest is the next to be overwritten, once the list is full.
	oldest int
}

// End kills an effect, and remembers why.
func (es *Endings) End(slot uint32, cause error) {
	fx, entity := es.set.At(slot), es.set.Entity(slot)
	if fx.Killed {
		return
	}
	es.set.kill(entity, fx)
	latest := ending{entity, fx.Link.Library.Animations[fx.Animation].Name, cause}
	if len(es.list) < endingsKept {
		es.list = append(es.list, latest)
	} else {
		es.list[es.oldest], es.oldest = latest, (es.oldest+1)%endingsKept
	}
}

// Err returns why the world ended an effect, or nil if it didn't or has forgotten.
func (es *Endings) Err(entity ecs.Entity) error {
	if es.set.Alive(entity) != nil {
		return nil
	}
	for i := range es.list {
		if e := &es.list[i]; e.entity == entity {
			return fmt.Errorf("%w, so %q was ended", e.cause, e.name)
		}
	}
	return nil
}

func (es *Endings) copyFrom(o *Endings) { es.list, es.oldest = reuse.Copy(es.list, o.list), o.oldest }
