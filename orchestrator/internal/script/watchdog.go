package script

import (
	"context"
	"fmt"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
)

// What a script may use in one replay. Time in commands, files and the trace does not count.
var maxTime = 20 * time.Second

const maxMemory = 2 << 30

// Where the replay's goroutine is.
const (
	inHost int32 = iota
	inScript
	abandoned
)

// A watchdog ends a script that does not end by itself.
type watchdog struct{ place atomic.Int32 }

// enter moves the replay to a place, and returns the one that it left. A
// replay that was abandoned stops here for good, before it can touch the run.
func (w *watchdog) enter(place int32) (left int32) {
	if left = w.place.Swap(place); left == abandoned {
		select {}
	}
	return left
}

// run calls play, and interrupts it at a limit. The interpreter does not see an
// interrupt inside a regular expression, so a second later play is abandoned,
// and the limit is returned.
func (w *watchdog) run(ctx context.Context, vm *goja.Runtime, play func()) error {
	done := make(chan error, 1)
	go func() {
		defer close(done)
		defer func() {
			if p := recover(); p != nil {
				done <- fmt.Errorf("the script could not be executed: %v", p)
			}
		}()
		play()
	}()

	const tick = 20 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var spent, overdue time.Duration
	var cause error
	base := heap()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
		}
		if w.place.Load() != inScript {
			continue
		}
		switch spent += tick; {
		case cause != nil:
			if overdue += tick; overdue > time.Second && w.place.CompareAndSwap(inScript, abandoned) {
				return cause
			}
		case spent > maxTime:
			cause = fmt.Errorf("the script has computed for longer than the limit of %v; is there a loop with no end?", maxTime)
		case heap() > base+maxMemory:
			cause = fmt.Errorf("the script has used more than the limit of %d GiB of memory", maxMemory>>30)
		default:
			cause = ctx.Err()
		}
		if cause != nil {
			vm.Interrupt(cause)
		}
	}
}

func heap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
