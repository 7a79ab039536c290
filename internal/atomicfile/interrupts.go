package atomicfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// hangup is SIGHUP, which has no name when building for a browser.
const hangup = syscall.Signal(1)

// writing has a reader for each temporary file.
var writing sync.RWMutex

// holdInterrupts keeps Ctrl+C and its like from ending the program until release is called.
func holdInterrupts() (release func()) {
	catchInterrupts()
	writing.RLock()
	return writing.RUnlock
}

// They stay caught, or one that came between two files could take effect during the second.
var catchInterrupts = sync.OnceFunc(func() {
	caught := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangup} {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	go func() {
		s := <-caught
		writing.Lock()
		signal.Stop(caught)
		die(s)
	}()
})

// die ends the program by the signal itself, which is how a shell knows to stop its loop. Windows can't send one.
func die(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(10 * time.Second) // another thread may be the one to take it
	}
	os.Exit(1)
}
