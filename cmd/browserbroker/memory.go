package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// collectSooner trades a little time for memory: most of the heap is rules,
// which are cheap to mark.
func collectSooner() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}

// returnMemoryWhenIdle gives back what a burst of work has left behind. Go would
// take minutes to, and an agent's browser mostly waits.
func returnMemoryWhenIdle(ctx context.Context) {
	const burst, quiet = 4 << 20, 256 << 10
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var atReturn, atTick uint64
	for ticks := time.Tick(200 * time.Millisecond); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		metrics.Read(sample)
		allocated := sample[0].Value.Uint64()
		if allocated-atReturn > burst && allocated-atTick < quiet {
			debug.FreeOSMemory()
			atReturn = allocated
		}
		atTick = allocated
	}
}
