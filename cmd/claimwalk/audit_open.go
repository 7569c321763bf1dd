package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/term"
	"github.com/claimwalk/claimwalk/export"
	"github.com/claimwalk/claimwalk/provenance"
)

// showPage writes the review page to a temporary file that only the user can read, and opens it.
// The file stays, as the browser reads it after the command has ended.
func showPage(cmd *cobra.Command, b *provenance.Bundle, integrity provenance.Report) error {
	f, err := os.CreateTemp("", "claimwalk-review-*.html")
	if err != nil {
		return fmt.Errorf("%w\nhint: write the page elsewhere with `claimwalk export html SOURCE -o PATH`", err)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	done := term.Working(cmd.ErrOrStderr(), "writing the review page")
	err = export.Write(ctx, f, "html", b, export.Options{Integrity: &integrity})
	done()
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(f.Name()) // the first error is the one to report
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "The review page is", term.Line(f.Name()))
	if err := browse(f.Name()); err != nil {
		warn(cmd, fmt.Sprintf("no browser was opened (%v); open the file yourself, or name a browser in BROWSER", err))
	}
	return nil
}

// browse starts the user's browser on a file. It waits only long enough to
// see a failure, since a browser that was not yet running does not return.
func browse(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	argv := browser()
	process := exec.Command(argv[0], append(argv[1:], path)...)
	if err := process.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- process.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-time.After(2 * time.Second):
		return nil
	}
}

// browser returns the command that opens a file: BROWSER, as a program or as words, or else the system's own.
func browser() []string {
	chosen := os.Getenv("BROWSER")
	if _, err := exec.LookPath(chosen); err == nil {
		return []string{chosen}
	}
	switch words := strings.Fields(chosen); {
	case len(words) > 0:
		return words
	case runtime.GOOS == "darwin":
		return []string{"open"}
	case runtime.GOOS == "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	return []string{"xdg-open"}
}
