package main

import (
	"fmt"
	"image"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/studio/stage"
)

// spray returns the source of an effect that throws sprites about. Each raises event 1 where it lands.
func spray(fields, from string) string {
	return `anime a { script { P` + from + ` (L @b,20 W1) } }
	anime b { tex "builtin:square" size 0.02 ` + fields + ` script { C128,0,0 B0..0.12 (200 G0,-0.002,0 !land W1) N1 } }`
}

// distanceTo is negative inside the solid.
func distanceTo(s stage.Solid, p mgl32.Vec3) float32 {
	if s.Round {
		return p.Sub(s.Center()).Len() - s.Half().X()
	}
	return max(max(s.Lo.Sub(p).Elem()), max(p.Sub(s.Hi).Elem()))
}

func TestSpritesLandOnEveryPartOfTheRoom(t *testing.T) {
	for _, fields := range []string{"", "flat"} {
		for _, from := range []string{"0,1,0", "40,1,-30", "-9,2,0"} {
			s, _ := studioFor(t, spray(fields, from))
			r, name := s.subject.Room, fmt.Sprint(fields, " from ", from)
			var landed [len(r.Solids) + 1]int
			for range 300 {
				s.step(1)
				for _, event := range s.player.World.Events() {
					part, nearest := len(r.Solids), event.Position.Y()-r.Floor
					for i, solid := range r.Solids {
						if distance := distanceTo(solid, event.Position); distance < nearest {
							part, nearest = i, distance
						}
					}
					if landed[part]++; nearest < -1e-5 || nearest > 1e-3 {
						t.Fatalf("%s: a sprite landed at %v, which is %v from part %d", name, event.Position, nearest, part)
					}
				}
			}
			if s.subject.Flat != (fields == "flat") || min(landed[0], landed[1], landed[2], landed[3], landed[4]) < 5 {
				t.Errorf("%s: flat is %v, and the walls, solids and floor took %v", name, s.subject.Flat, landed)
			}
		}
	}
}

func TestTheRoomComesAndGoesWithAnEdit(t *testing.T) {
	s, save := studioFor(t, spray("", "0,1,0"))
	before := s.subject.Room
	if save(spray("", "0,1.1,0")); s.subject.Room != before || s.player.Collider == nil {
		t.Error("a small edit changed the room")
	}
	if save(`anime a { tex "builtin:square" size 8 script { (L W1) } }`); s.subject.Collides() || s.player.Collider != nil {
		t.Error("an effect that doesn't collide has a room")
	}
}

func TestTheRoomIsDrawnWhereItIsHit(t *testing.T) {
	source := spray("flat", "0,1,0")
	s, _ := studioFor(t, source)
	picture := screenshot(t, write(t, filepath.Join(t.TempDir(), "a.anime"), source), "-ticks", "0")
	size := picture.Bounds().Size()
	view := s.camera.View(s.subject, size, image.Rectangle{Max: size})
	pixel := 2 / view.Projection.At(1, 1) / float32(size.Y)
	for y := range size.Y {
		for x := range size.X {
			p := stage.Pick(s.subject, view, mgl32.Vec2{(float32(x) + 0.5) / float32(size.X), (float32(y) + 0.5) / float32(size.Y)})
			distance := p.Y() - s.subject.Room.Floor
			for _, solid := range s.subject.Room.Solids {
				distance = min(distance, distanceTo(solid, p))
			}
			if _, _, b, _ := picture.At(x, y).RGBA(); mgl32.Abs(distance) > pixel && (b>>8 > 48) != (distance < 0) {
				t.Fatalf("pixel %d,%d has a blue of %d, and is %v from the room", x, y, b>>8, distance)
			}
		}
	}
}

func TestAWallIsAGhostFromBehind(t *testing.T) {
	s, _ := studioFor(t, spray("", "0,1,0"))
	for yaw, want := range map[float32][2]bool{0: {false, false}, 2: {true, false}, 3.2: {true, true}, -1.8: {false, true}} {
		s.camera.Yaw = yaw
		eye := s.camera.View(s.subject, image.Pt(4, 3), image.Rect(0, 0, 4, 3)).View.Inv().Col(3).Vec3()
		if walls := s.subject.Room.Solids; [2]bool{walls[0].Hides(eye), walls[1].Hides(eye)} != want {
			t.Errorf("at a yaw of %v, the walls' being ghosts is not %v", yaw, want)
		}
	}
}
