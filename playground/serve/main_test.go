package main

import "testing"

func TestAPortThatIsLeftToUsIsTheSameEachTime(t *testing.T) {
	var addresses [2]string
	for i := range addresses {
		listener, err := listen(0)
		if err != nil {
			t.Fatal(err)
		}
		addresses[i] = listener.Addr().String()
		if err := listener.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if addresses[0] != addresses[1] {
		t.Errorf("the addresses are %v", addresses)
	}
}
