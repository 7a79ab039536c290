package material

import "testing"

func TestTheLastFrameAndItsFractionFitInSixteenBits(t *testing.T) {
	for frames, want := range map[int]int{0: 0, 1: 8, 256: 8, 257: 7, 4096: 4, 65536: 0} {
		m := Material{Crossfade: frames}
		if got := m.FrameShift(); got != want {
			t.Errorf("%d frames: the shift is %d, want %d", frames, got, want)
		}
		if frames == 0 {
			continue
		}
		frame, next, fade := m.Frames(uint16(frames<<want - 1))
		if frame != frames-1 || next != 0 || fade != 1-1/float32(int(1)<<want) {
			t.Errorf("%d frames: the last is %d, and fades into %d by %v", frames, frame, next, fade)
		}
	}
}
