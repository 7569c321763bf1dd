// Package process runs other programs, and describes each execution as events.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// grace is how long a program has between the request to stop and its end.
const grace = 3 * time.Second

// A Command is a program to run.
type Command struct {
	Argv    []string
	Dir     string
	Env     []string // added to our own
	Stdin   io.Reader
	Stdout  io.Writer // gets a copy of what is captured; may be nil
	Stderr  io.Writer
	Timeout time.Duration

	// Foreground leaves the program in our process group, where it can use the terminal.
	Foreground bool
	// Tethered ends the program, and all that it started, if we are killed.
	Tethered bool
	// Lease names a file that stays locked for as long as the program lives. See Alive.
	Lease string
}

// An Exit is how a program ended.
type Exit struct {
	Code           int // as a shell reports it: 127 if it never started, 128+N after signal N
	Signal         string
	TimedOut       bool
	Stdout, Stderr []byte
	StartErr       error
}

// Failure says what went wrong, or "" if nothing did.
func (e Exit) Failure() string {
	switch {
	case e.StartErr != nil:
		return fmt.Sprintf("could not be started (%v)", e.StartErr)
	case e.TimedOut:
		return "ran past its time limit"
	case e.Signal != "":
		return fmt.Sprintf("was ended by a signal (%s)", e.Signal)
	case e.Code != 0:
		return fmt.Sprintf("exited with status %d", e.Code)
	}
	return ""
}

// Run runs a command to its end. When ctx ends or the time is up, it stops the
// program and everything that the program started.
func Run(ctx context.Context, c Command) Exit {
	limited, cancel := ctx, context.CancelFunc(func() {})
	if c.Timeout > 0 {
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
	}
	defer cancel()

	stdout, stderr := &capture{copy: c.Stdout, kept: Kept}, &capture{copy: c.Stderr, kept: Kept}
	cmd := exec.CommandContext(limited, c.Argv[0], c.Argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = c.Dir, c.Stdin, stdout, stderr, grace
	cmd.Env = append(cmd.Environ(), c.Env...)
	finish, err := prepare(cmd, c)
	if err == nil {
		err = cmd.Run()
		finish(limited.Err() != nil)
	}
	if cmd.ProcessState == nil {
		if path, ok := errors.AsType[*os.PathError](err); ok {
			err = path.Err
		}
		return Exit{Code: 127, StartErr: err}
	}
	exit := Exit{Stdout: stdout.bytes(), Stderr: stderr.bytes()}
	exit.Code, exit.Signal = status(cmd.ProcessState)
	exit.TimedOut = err != nil && !errors.Is(err, exec.ErrWaitDelay) && ctx.Err() == nil && limited.Err() != nil
	return exit
}

// Kept is how much of each end of a long stream is captured.
const Kept = 16 << 20

// A capture keeps the start and the end of a stream.
type capture struct {
	copy          io.Writer
	head, tail    []byte
	kept, dropped int
}

func (c *capture) Write(p []byte) (int, error) {
	n := min(len(p), c.kept-len(c.head))
	c.head, c.tail = append(c.head, p[:n]...), append(c.tail, p[n:]...)
	if len(c.tail) > 2*c.kept {
		c.trim()
	}
	if c.copy != nil {
		return c.copy.Write(p)
	}
	return len(p), nil
}

func (c *capture) trim() {
	extra := max(0, len(c.tail)-c.kept)
	c.tail, c.dropped = append(c.tail[:0], c.tail[extra:]...), c.dropped+extra
}

func (c *capture) bytes() []byte {
	if c.trim(); c.dropped > 0 {
		c.head = fmt.Appendf(c.head, "\n[claimwalk left out %d bytes here]\n", c.dropped)
	}
	return append(c.head, c.tail...)
}
