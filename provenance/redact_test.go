package provenance_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/internal/disk/simdisk"
)

// holders lists the files of the run that have the private text.
func (s studyRun) holders() (names []string) {
	s.must(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(s.read(name), "zq-private-7731") {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestRedactLeavesNoCopy(t *testing.T) {
	s := newStudyRun(t)
	key, trust := s.keys()
	s.seal(key)
	for _, name := range []string{"files/deep/m.json", "jobs/a/1/output", "result.json", "payloads/.unfinished", "cache/x"} {
		s.write(name, sealedResults)
	}
	s.write("torn/1.jsonl", `{"text":"site zq-private-7731"`)
	s.write("torn/2.jsonl", `{"text":"harmless"`)
	s.redact()
	s.record(`{"type":"individual","id":"again","kind":"log","file":"m.json"}`)
	if left := s.holders(); len(left) > 0 || s.read("torn/2.jsonl") == "" {
		t.Errorf("the bytes remain in %v", left)
	}
	s.wantFailed(trust)
	if b := s.open(); b.Claim(b.Lookup("right")).Standing != provenance.Supported {
		t.Error("the redaction changed a standing")
	}
}

func TestAnInterruptedRedactionIsFinished(t *testing.T) {
	s := newStudyRun(t)
	s.redact()
	events := s.open().Len()
	for _, left := range [][]string{{resultsFile(), "files/m.json"}, {resultsFile()}, {"files/m.json"}} {
		for _, name := range left {
			s.write(name, sealedResults)
		}
		warned := slices.ContainsFunc(s.wantFailed(provenance.VerifyOptions{}).Warnings, func(p provenance.Problem) bool { return p.ID == "log" })
		if warned != (left[0] == resultsFile()) {
			t.Errorf("with %v left, the warning is %t", left, warned)
		}
		if r := s.redact(); r.Recorded || len(s.holders()) > 0 || s.open().Len() != events {
			t.Errorf("with %v left: %+v", left, r)
		}
	}
}

// At each write of a seal and a redaction, the run must verify, and a retry must finish the job.
func TestSealAndRedactSurviveAFaultAtEachWrite(t *testing.T) {
	for _, fault := range []simdisk.Fault{simdisk.Kill, simdisk.PowerLoss} {
		for n, struck := 1, true; struck; n++ {
			t.Run(fmt.Sprint(fault, " at ", n), func(t *testing.T) {
				struck = false
				s := newStudyRun(t)
				key, trust := s.keys()
				s.write("files/m.json", sealedResults)
				d := simdisk.New(t, s.dir)
				d.FailAt(n, fault)
				if _, err := provenance.NewRun(s.dir).Seal(provenance.SealOptions{Key: key}); err == nil {
					_, _ = provenance.NewRun(s.dir).Redact("log", "private", "") // the fault may strike here
				}
				struck = d.Recover()
				s.wantFailed(provenance.VerifyOptions{})
				s.seal(key)
				s.redact()
				s.wantFailed(trust)
				if left := s.holders(); len(left) > 0 {
					t.Errorf("the bytes remain in %v", left)
				}
			})
		}
	}
}
