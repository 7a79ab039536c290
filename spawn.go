package anime

import (
	"errors"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
)

// SpawnOptions say where and how an effect starts. The zero value starts it at the world's origin.
//
// Its place comes from the first of these that is set: Follow, Matrix, or Position and Direction.
// While a matrix holds a NaN, or a number over 1e9, the effect stays where it last was.
// One that has been nowhere yet gives no sprites, lights or events, and starts afresh at its first usable matrix.
type SpawnOptions struct {
	// Position is the effect's origin.
	Position mgl32.Vec3
	// Direction, unless zero, is where the effect's +Y points.
	Direction mgl32.Vec3
	// Matrix is read again on every update, so the effect follows it.
	Matrix *mgl32.Mat4
	// Follow is called once in each update, on the goroutine that called Update, for the effect's
	// matrix; with Prewarm, Spawn calls it too. When it returns false it is not called
	// again, and the effect stops where it was.
	Follow func() (mgl32.Mat4, bool)

	// Where is a bit mask of map areas. Unless it is 0, the effect is drawn only in views that share a bit with it.
	Where uint32
	// Owner, unless 0, is the one player in whose first-person view the sprites with mode 1 are hidden.
	Owner uint64
	// PreScript, unless nil, replaces the animation's own.
	PreScript *PreScript
	// Seed, unless 0, decides all that the effect draws by chance, whatever else plays.
	Seed uint64
	// Scale, unless 0, multiplies distances, sizes and light radii, on top of any matrix's scale.
	Scale float32
	// Tint, unless zero, multiplies r, g, b and a as they are drawn.
	Tint mgl32.Vec4
	// Prewarm starts the effect as if it had already run this long, a minute at most.
	// Spawn runs those ticks at once, and discards their lights and events. If a system panics in them, the effect is killed.
	Prewarm time.Duration
	// Layer is added to the layer of each of the effect's animations. It goes up to a billion either way.
	Layer int
	// Priority decides who has sprites, lights and events in a full world. A higher one's displace
	// a lower one's, and equals share alike. It goes up to a billion either way.
	Priority int
	// Range, unless 0, replaces the effect's range: see [World.SetViewers]. It is in world units, whatever the scale.
	Range float32
	// Params, Vectors and Colors set the effect's own parameters from its first tick, as [Handle.SetParam], [Handle.SetVector]
	// and [Handle.SetColor] do. The maps are not kept.
	Params  map[string]float32
	Vectors map[string]mgl32.Vec3
	Colors  map[string]color.Color
	// Target is the point in the world that pull and toward go for. It is read again on every
	// update, and ignored while it isn't finite. With none, the target is the effect's origin.
	Target *mgl32.Vec3
}

// ErrBudget is the [Handle.Err] of an effect whose share of Config.MaxSprites was nothing: at its start, or later.
var ErrBudget = host.ErrBudget

// ErrWork is the [Handle.Err] of an effect that ran too many commands in one tick: see Config.MaxWork. Test for it with errors.Is.
var ErrWork = host.ErrWork

var errNoEffect = errors.New("anime: the effect is nil")

// Spawn starts an effect, which is first drawn after the next update. If the effect can't start,
// the handle is not alive and [Handle.Err] says why. Spawn allocates nothing once the
// world has seen the effect's library and has held as many effects before.
func (w *World) Spawn(effect *Effect, options SpawnOptions) Handle {
	library := effect.inside().Library()
	if library == nil {
		return Handle{err: &errNoEffect}
	}
	var s host.Spawn
	// The caller has just written these one number at a time, and reading them in larger pieces would stall the processor.
	s.Position[0], s.Position[1], s.Position[2] = options.Position.Elem()
	s.Direction, s.Matrix, s.Follow = options.Direction, options.Matrix, options.Follow
	s.Where, s.Owner, s.Seed = options.Where, options.Owner, options.Seed
	s.Scale, s.Tint, s.Prewarm = options.Scale, options.Tint, options.Prewarm
	s.Target, s.Layer, s.Priority, s.Range = options.Target, options.Layer, options.Priority, options.Range
	if len(options.Params)+len(options.Vectors)+len(options.Colors) > 0 {
		if err := checkParams(&s, &options, library.Program()); err != nil {
			return refused(err)
		}
	}
	if pre := options.PreScript; pre != nil {
		narrow := func(n int) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }
		s.Start, s.HasStart = program.Start{Position: pre.Pos, Speed: pre.Speed, Script: narrow(pre.ScrNum), Frame: narrow(pre.SAnim)}, true
	}
	entity, err := w.inside().Spawn(library.Program(), effect.inside().Index(), &s)
	if err != nil {
		return refused(err)
	}
	return Handle{engine: w.engine, entity: entity}
}

// NewAnime is [World.Spawn] with only a Matrix and Where. With a nil matrix, coordinates are absolute.
func (w *World) NewAnime(matrix *mgl32.Mat4, where uint32, effect *Effect) Handle {
	return w.Spawn(effect, SpawnOptions{Matrix: matrix, Where: where})
}
