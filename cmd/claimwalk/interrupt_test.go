//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"
)

func TestFinishingOutlivesOneInterrupt(t *testing.T) {
	said, stderr := io.Pipe()
	cmd := new(cobra.Command)
	cmd.SetContext(t.Context())
	cmd.SetErr(stderr)
	defer finishing(cmd, "writing run")()
	if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(said).ReadString('\n'); !strings.Contains(line, "still writing run") {
		t.Errorf("it said %q", line)
	}
}

// A cancelAt cancels when a text is written to it.
type cancelAt struct {
	text   string
	cancel func()
}

func (c cancelAt) Write(p []byte) (int, error) {
	if strings.Contains(string(p), c.text) {
		c.cancel()
	}
	return len(p), nil
}

func TestInterruptedDemoLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dir, root := t.TempDir(), newRoot()
	root.SetArgs([]string{"demo", dir})
	root.SetOut(cancelAt{"step: launch", cancel})
	if err := root.ExecuteContext(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("the demo ended with %v", err)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("it left %v, %v", left, err)
	}
}
