package ebitenanime

import "testing"

func TestEveryVariantCompiles(t *testing.T) {
	own := &newRenderer(t).programs.own
	for _, v := range []variant{{}, {inScene: true}, {inScene: true, hasRecords: true, inUse: cheapFeatures, lends: true}, fullest} {
		for _, v.inPerspective = range []bool{false, true} {
			if _, err := own.compile(v); err != nil {
				t.Errorf("%+v: %v", v, err)
			}
		}
	}
}
