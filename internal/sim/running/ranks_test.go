package running

import (
	"math/rand/v2"
	"testing"
)

func TestRanksAgreeWithAPlainSum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, spread := range []int32{3, 200, 1_000_000_000} {
		var rs ranks
		live := map[int32]int{}
		for range 1000 {
			priority := random.Int32N(2*spread) - spread
			sprites := random.IntN(9) - min(live[priority], 4)
			rs.add(rs.numberOf(priority), totals{live: sprites})
			if live[priority] += sprites; random.IntN(3) > 0 {
				continue
			}
			asked, want := priority+random.Int32N(3)-1, 0
			for other, count := range live {
				if other > asked {
					want += count
				}
			}
			if higher, same := rs.compare(asked); higher != want || same.live != live[asked] {
				t.Fatalf("priority %d has %d above it and %d of its own, want %d and %d", asked, higher, same.live, want, live[asked])
			}
		}
	}
}
