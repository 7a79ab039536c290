package program

// A BlockOp is a command that doesn't fold into a delta, but that kernels can still run for a whole block, before the deltas.
//
// A loop that has block ops is called a kernel loop. A script's kernel loops are numbered from 1, and each one's delta holds its
// number. Kernel loops share a block op where they can, each with its own operands. A block op does nothing to a row that is in a
// loop which doesn't use it.
type BlockOp struct {
	Shape
	Table BlockOpTable
	// Randoms draws the pick of each lane that is random. It is nil if none is.
	Randoms *[4]PageField
	// Varies says that some lane is random or picked.
	Varies bool
	// ReadsCurves says that some lane is picked by a curve.
	ReadsCurves bool
	// ClampsColor says that nothing later in the tick changes the colour, and that the block op leaves it in range.
	ClampsColor bool
}

// A BlockOpTable has a block op's numbers by kernel loop. An operand is Base + Gain × its pick.
type BlockOpTable struct{ Curve, Base, Gain PageField }

// MaxKernelLoops is how many kernel loops a script may have. It leaves one slot of a page for the rows that are in none.
const MaxKernelLoops = PageSize - 1

// KernelLoopLane is the lane of AppearanceField that holds a delta's kernel loop, or 0.
const KernelLoopLane = 2

// LoopRecordLane is the lane of AppearanceField in which a world keeps the place of the kernel loop's record: see link.LoopTable.
const LoopRecordLane = 3

// A Shape is what kernel loops must have in common to share a block op.
type Shape struct {
	Code Code
	// Lanes has a bit for each lane that the command changes, and RandomLanes for each that is drawn.
	Lanes, RandomLanes uint8
	// Spread says that it has a ~. Register Count then holds 1 over the loop's passes.
	Spread bool
	Count  uint8
	// Kept is the first register that the command's Keep has filled.
	Kept  uint8
	Picks Picks
}

// BlockOps are a script's block ops, in the order in which they run.
type BlockOps struct {
	List []BlockOp
	// Flat is the animation's flat field. ReadsTarget says that one of the ops reads the effect's target.
	Flat, ReadsTarget bool
	// ByDelta says that the tables are indexed by the slots of the script's page, so that no row's kernel loop has to be looked
	// up.
	ByDelta bool
}

// AppendRecord appends the numbers in one slot of the tables. Each op in turn has its base and gain, and then its Randoms for
// each lane that is random.
func (b *BlockOps) AppendRecord(record []Lanes, slot int) []Lanes {
	add := func(f *PageField) {
		record = AppendDoubling(record, Lanes{f[0][slot], f[1][slot], f[2][slot], f[3][slot]})
	}
	for i := range b.List {
		op := &b.List[i]
		add(&op.Table.Base)
		add(&op.Table.Gain)
		for lane := range 4 {
			if op.RandomLanes>>lane&1 != 0 {
				add(&op.Randoms[lane])
			}
		}
	}
	return record
}

// Ease is how a command is spread over a loop.
type Ease uint8

// The eases.
const (
	AtOnce Ease = iota
	Linear
	EaseIn
	EaseOut
	EaseInOut
)

// Curve returns the coefficients that give how much of a command is still to do when a fraction u of its loop is left. They are
// the factors of u, u² and u³, and then a constant to add before a pass. Counting from the end makes the last pass arrive exactly.
func (e Ease) Curve() *Lanes { return &curves[e] }

// Page returns the curve in every slot of a page.
func (e Ease) Page() *PageField { return &curvePages[e] }

var curvePages = func() (pages [len(curves)]PageField) {
	for ease, curve := range curves {
		for lane, x := range curve {
			for slot := range PageSize {
				pages[ease][lane][slot] = x
			}
		}
	}
	return pages
}()

var curves = [...]Lanes{AtOnce: {0, 0, 0, 1}, Linear: {1}, EaseIn: {2, -1}, EaseOut: {0, 1}, EaseInOut: {0, 3, -2}}
