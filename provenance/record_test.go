package provenance

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestRefusedBatchChangesNothing(t *testing.T) {
	l := newLab(t)
	l.study()
	l.write("new.json", "{}")
	before := l.trace()
	for line, want := range map[string]string{
		`[1]`:                 "not a JSON object",
		`{"type":"report"`:    "not valid JSON",
		`{"kind":"log"}`:      `no "type"`,
		`{"type":"artifact"}`: `unknown event type "artifact"`,
		`{"type":"report","kind":"a","kind":"b"}`:                                                                `duplicate key "kind"`,
		`{"type":"report","kind":"a","seq":3}`:                                                                   "written by the trace",
		`{"type":"report","kind":"a","time":"2026-01-02 10:00"}`:                                                 "RFC 3339",
		`{"type":"report","kind":"a","target":"#99"}`:                                                            "not recorded yet",
		`{"type":"report","kind":"a","id":"claimwalk/x"}`:                                                        "reserved",
		`{"type":"report","kind":"a","id":"#1"}`:                                                                 "starts with #",
		`{"type":"individual","kind":"log","operator":"op","parent":["log"]}`:                                    `nearest known field is "parents"`,
		`{"type":"individual","kind":"log","operator":"op","parents":["lgo"]}`:                                   `nearest id is "log"`,
		`{"type":"individual","kind":"log","operator":"log"}`:                                                    "no operator",
		`{"type":"individual","kind":"log","parents":["log"]}`:                                                   `no "operator"`,
		`{"type":"individual","kind":"log","id":"log"}`:                                                          "already taken",
		`{"type":"individual","kind":"log","status":"unsupported"}`:                                              "no status of this individual",
		`{"type":"individual","kind":"log","file":"absent"}`:                                                     `no file "absent"`,
		`{"type":"individual","kind":"log","file":".."}`:                                                         "outside",
		`{"type":"individual","kind":"log","file":"run"}`:                                                        "not a regular file",
		`{"type":"individual","kind":"log","payload":{"uri":"x:y","path":"../a"}}`:                               "leaves the run",
		`{"type":"claim","text":"It is 1.","stated":"1"}`:                                                        `no "values"`,
		`{"type":"claim","text":"It is 1.","stated":1}`:                                                          `"stated" must be a string`,
		`{"type":"evidence","claim":"log","values":{"v":{"individual":"log"}}}`:                                  "of kind claim",
		`{"type":"status","target":"#8","status":"withdrawn"}`:                                                   "withdraw its binding",
		`{"type":"status","target":"op","status":"invalidated"}`:                                                 "no status of this operator",
		`{"type":"run","id":"another"}`:                                                                          "only that",
		`{"type":"fitness","target":"log","evaluator":{"name":"v"}}`:                                             `no "version"`,
		`{"type":"fitness","target":"log","evaluator":{"name":"claimwalk/evidence","version":"1"}}`:              "only claimwalk",
		`{"type":"fitness","target":"wrong","evidence":"right/evidence","evaluator":{"name":"v","version":"1"}}`: "not a binding of its target",
		`{"type":"individual","kind":"claim","text":"It is 1.","stated":"1"}`:                                    `write "type":"claim"`,
		`{"type":"claim","text":"It is 1.","values":{"v":{"pointer":"/a"}}}`:                                     `no "file" and no "individual"`,
		edgeEvent("log", "data"):                                                                                 "cycle",
		edgeEvent("log", "log"):                                                                                  "cycle",

		`{"type":"evidence","claim":"right","values":{"v":{"individual":"log","column":"a","row":0}}}`:  `"row" cannot be 0`,
		`{"type":"evidence","claim":"right","values":{"v":{"individual":"log","pointer":"","line":0}}}`: `"line" cannot be 0`,
	} {
		t.Run(want, func(t *testing.T) {
			_, err := l.try(RecordOptions{Name: "in"}, `{"type":"individual","kind":"log","file":"new.json"}`, "", line)
			wantErr(t, err, "in:3: ", want, "\nhint: ")
			if l.trace() != before || exists(filepath.Join(l.dir, payloadName(hexDigest([]byte("{}"))))) {
				t.Error("the run changed")
			}
		})
	}
}

func TestRefusedFirstBatchMakesNoFolder(t *testing.T) {
	l := newLab(t)
	_, err := l.try(RecordOptions{}, `{"type":"operator","id":"op","kind":"k"}`, logEvent("a"), edgeEvent("a", "a"))
	if wantErr(t, err, "cycle"); exists(l.dir) {
		t.Error("the folder was made")
	}
}

func TestRetry(t *testing.T) {
	l := newLab(t)
	l.study()
	before := l.trace()
	if l.study(); l.trace() != before {
		t.Error("the same events were recorded again")
	}
	claim := `{"type":"claim","text":"We gain 2.4.","stated":"2.4","values":{"v":{"file":"m.json","pointer":"/gain"}}}`
	once, err := l.try(RecordOptions{Batch: "k"}, claim)
	l.must(err)
	for range 2 {
		again, err := l.try(RecordOptions{Batch: "k"}, claim)
		if err != nil || again.Appended != 0 || !slices.Equal(again.Verdicts, once.Verdicts) || len(once.Verdicts) != 1 {
			t.Errorf("got %+v (%v) after %+v", again, err, once)
		}
		l.must(os.RemoveAll(filepath.Join(l.dir, "cache")))
	}
	_, err = l.try(RecordOptions{Batch: "k"}, logEvent("would be lost"))
	wantErr(t, err, "held by other events")

	// The claim's text is the same, but what it cites is not.
	l.write("m.json", `{"gain": 4.2}`)
	_, err = l.try(RecordOptions{}, `{"type":"claim","id":"wrong","text":"We gain 4.2.","stated":"4.2","values":{"v":{"file":"m.json","pointer":"/gain"}}}`)
	wantErr(t, err, "already taken")
}

func TestFilesBecomePayloads(t *testing.T) {
	l := newLab(t)
	l.write("a/big.txt", "0123456789")
	l.write("small.txt", "012")
	receipt, err := l.try(RecordOptions{MaxPayload: 9}, `{"type":"individual","kind":"log","file":"a/big.txt"}`, `{"type":"individual","kind":"log","file":"./small.txt"}`)
	l.must(err)
	b := l.open()
	if _, err := b.ReadPayload(*b.Event(b.AtPath("a/big.txt")).Payload); !errors.Is(err, ErrReferenced) || len(receipt.Warnings) != 1 {
		t.Errorf("the large file gives %v, with the warnings %q", err, receipt.Warnings)
	}
	small := *b.Event(b.AtPath("small.txt")).Payload
	l.write(filepath.Join("run", payloadName(small.SHA256)), "013")
	if _, err := b.ReadPayload(small); !errors.Is(err, ErrPayloadDamaged) {
		t.Errorf("damaged bytes give %v", err)
	}
	l.record(`{"type":"individual","kind":"log","file":"small.txt"}`)
	if data, err := b.ReadPayload(small); string(data) != "012" {
		t.Errorf("recording the bytes again did not mend them: %q, %v", data, err)
	}
}

func TestWriterKeepsWhatItFinds(t *testing.T) {
	for name, change := range map[string]func(string) string{
		"a Windows checkout": func(s string) string { return "\ufeff" + strings.TrimSpace(strings.ReplaceAll(s, "\n", "\r\n")) },
		"a blank last line":  func(s string) string { return s + "\n" },
		"a cut line":         func(s string) string { return s + `{"seq":12,"ty` },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.study()
			l.write("run/trace.jsonl", change(l.trace()))
			held := NewRun(l.dir)
			_, err := held.Bundle()
			l.must(err)
			l.record(logEvent("x"))
			l.record(logEvent("y"))
			if b, err := held.Bundle(); err != nil || b.Len() != 13 || l.open().Head() != b.Head() {
				t.Errorf("a reader from before does not catch up: %v", err)
			}
			if torn, _ := filepath.Glob(filepath.Join(l.dir, "torn/*")); (len(torn) == 1) != (name == "a cut line") {
				t.Errorf("torn/ holds %q", torn)
			}
		})
	}
}

func TestNoWriterTouchesDamage(t *testing.T) {
	l := newLab(t)
	l.study()
	damaged := strings.Replace(l.trace(), "We gain 4.2", "We gain 2.4", 1)
	l.write("run/trace.jsonl", damaged)
	l.must(os.Chtimes(filepath.Join(l.dir, traceName), time.Time{}, time.Now().Add(time.Minute))) // the clock may be coarse
	_, err := l.try(RecordOptions{}, logEvent("x"))
	if wantErr(t, err, "damaged", "--sound-prefix"); l.trace() != damaged {
		t.Error("the trace changed")
	}
	damage, _ := errors.AsType[*DamageError](err)
	saved := newLab(t)
	_, err = NewRun(saved.dir).Import(damage.Sound)
	l.must(err)
	if saved.record(logEvent("x")); saved.open().Len() != 4 {
		t.Errorf("the saved run has %d events, want its first batch and one more", saved.open().Len())
	}
}

// Each append goes through the index, which is now and then damaged, and must agree with a trace in memory.
func TestIndexAgreesWithTrace(t *testing.T) {
	for seed := range uint64(4) {
		r, l := rand.New(rand.NewPCG(seed, 2)), newLab(t)
		l.record(`{"type":"operator","id":"op","kind":"k"}`)
		memory, indexed := l.open(), 0
		for range 100 {
			a, b := fmt.Sprint("n", r.IntN(7)), fmt.Sprint("n", r.IntN(7))
			line := oneOf(r, logEvent(a), edgeEvent(a, b), edgeEvent(a, b), `{"type":"individual","kind":"plan","id":"`+a+`"}`,
				fmt.Sprintf(`{"type":"status","target":"%s-%s","status":%q}`, a, b, oneOf(r, "withdrawn", "active")),
				fmt.Sprintf(`{"type":"status","target":"#%d","status":"withdrawn"}`, r.IntN(30)))
			if cache := NewRun(l.dir).openCache(); cache != nil {
				indexed++
				cache.close()
			}
			if r.IntN(5) == 0 {
				damageIndex(l, r)
			}
			events, err := ReadEvents(strings.NewReader(line), "events")
			l.must(err)
			grown, want := memory.Extend(events, RecordOptions{})
			if _, got := l.try(RecordOptions{}, line); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("seed %d: %s gives %v, want %v", seed, line, got, want)
			}
			if want == nil {
				memory = grown
			}
		}
		if l.open().Len() != memory.Len() || indexed < 50 {
			t.Errorf("seed %d: %d events, want %d; the index served %d appends", seed, l.open().Len(), memory.Len(), indexed)
		}
	}
}

func damageIndex(l lab, r *rand.Rand) {
	path := NewRun(l.dir).cachePath()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || len(data) < 1<<14 {
		return
	}
	if r.IntN(4) == 0 {
		data = data[:r.IntN(len(data))]
	} else {
		for range 40 {
			data[r.IntN(len(data))] ^= byte(r.Uint32())
		}
	}
	l.must(os.WriteFile(path, data, 0o666))
}

func TestHoldAdmitsOneDriver(t *testing.T) {
	l := newLab(t)
	l.record()
	release, err := NewRun(l.dir).Hold()
	l.must(err)
	if _, err := NewRun(l.dir).Hold(); !errors.Is(err, ErrBusy) {
		t.Errorf("a second driver gets %v", err)
	}
	l.record(logEvent("meanwhile"))
	release()
	release, err = NewRun(l.dir).Hold()
	l.must(err)
	release()
}
