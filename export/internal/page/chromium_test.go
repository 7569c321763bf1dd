//go:build interop

package page

import (
	"bufio"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// patience bounds each wait. It is long because a test machine may be busy.
const patience = 90 * time.Second

// A browser is one tab of headless Chromium, driven by its DevTools protocol over a pipe.
// It fails the test on any message to the console, and any request but for the page.
type browser struct {
	t         *testing.T
	in        io.Writer
	pipe      *os.File
	out       *bufio.Reader
	calls     int
	session   string
	page      string // its URL
	downloads string
}

type params map[string]any

type message struct {
	ID     int            `json:"id"`
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
	Result jsontext.Value `json:"result"`
	Error  jsontext.Value `json:"error"`
}

func launch(t *testing.T) *browser {
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --remote-debugging-pipe --window-size=1280,900`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	profile := must(os.MkdirTemp("", "chromium")) // not t.TempDir: its helpers may still write as it is removed
	cmd := exec.Command("chromium", append(args, "--user-data-dir="+profile)...)
	theirIn, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	out, theirOut, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	if err := cmd.Start(); err != nil {
		t.Fatalf("these tests need chromium on PATH: %v", err)
	}
	theirIn.Close()
	theirOut.Close()
	b := &browser{t: t, in: in, pipe: out, out: bufio.NewReader(out), downloads: t.TempDir()}
	t.Cleanup(func() {
		in.Close() // which ends it
		stuck := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		stuck.Stop()
		out.Close()
		os.RemoveAll(profile)
	})
	var tab struct {
		Target  string `json:"targetId"`
		Session string `json:"sessionId"`
	}
	b.call("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": b.downloads}, nil)
	b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", params{"targetId": tab.Target, "flatten": true}, &tab)
	b.session = tab.Session
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", params{}, nil)
	}
	return b
}

// call sends a command, and reads until its reply.
func (b *browser) call(method string, p params, result any) {
	b.t.Helper()
	b.calls++
	command := params{"id": b.calls, "method": method, "params": p}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	if _, err := b.in.Write(append(must(json.Marshal(command)), 0)); err != nil {
		b.t.Fatal(err)
	}
	m := b.read()
	for m.ID != b.calls {
		m = b.read()
	}
	if m.Error != nil || result != nil && json.Unmarshal(m.Result, result) != nil {
		b.t.Fatalf("%s: %s%s", method, m.Error, m.Result)
	}
}

func (b *browser) read() (m message) {
	b.t.Helper()
	_ = b.pipe.SetReadDeadline(time.Now().Add(patience)) // where pipes have none, the test's own timeout serves
	text, err := b.out.ReadBytes(0)
	if err == nil {
		err = json.Unmarshal(text[:len(text)-1], &m)
	}
	if err != nil {
		b.t.Fatalf("reading from Chromium: %v", err)
	}
	switch m.Method {
	case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.t.Errorf("%s: %s", m.Method, m.Params)
	case "Network.requestWillBeSent":
		var sent struct {
			Request struct {
				URL string `json:"url"`
			} `json:"request"`
		}
		if json.Unmarshal(m.Params, &sent) != nil || sent.Request.URL != b.page {
			b.t.Errorf("the page made a request: %s", m.Params)
		}
	}
	return m
}

// open loads a page from a new file, at a fragment.
func (b *browser) open(page, fragment string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "review.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.page = (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	b.call("Page.navigate", params{"url": b.page + fragment}, nil)
	b.until("the page to load", func() bool { return b.eval(`document.readyState + location.pathname`) == "complete"+path })
}

// eval returns the value of an expression, as text.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	var reply struct {
		Result struct {
			Value string `json:"value"`
		} `json:"result"`
		Exception jsontext.Value `json:"exceptionDetails"`
	}
	if b.call("Runtime.evaluate", params{"expression": "String(" + expression + ")", "userGesture": true}, &reply); reply.Exception != nil {
		b.t.Fatalf("%s: %s", expression, reply.Exception)
	}
	return reply.Result.Value
}

func (b *browser) until(what string, holds func() bool) {
	b.t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if b.t.Failed() || time.Now().After(end) {
			b.t.Fatalf("waited in vain for %s; the page reads:\n%s", what, b.eval("document.body.innerText"))
		}
	}
}

func visible(selector string) string {
	return "[...document.querySelectorAll(" + string(must(json.Marshal(selector))) + ")].filter(e => e.checkVisibility())"
}

// text returns the text of the visible elements that match, with bars between them.
func (b *browser) text(selector string) string {
	return b.eval(visible(selector) + `.map(e => e.textContent.trim()).join("|")`)
}

// see waits until that text holds what is wanted.
func (b *browser) see(selector, want string) {
	b.t.Helper()
	b.until(selector+" to show "+want, func() bool { return strings.Contains(b.text(selector), want) })
}

// click presses the mouse on the first visible element that matches.
func (b *browser) click(selector string) {
	b.t.Helper()
	var at []float64
	spot := b.eval(`(e => { e.scrollIntoView({block: "center"}); const r = e.getClientRects()[0]; return JSON.stringify([r.x + r.width/2, r.y + r.height/2]) })(` + visible(selector) + `[0])`)
	if err := json.Unmarshal([]byte(spot), &at); err != nil {
		b.t.Fatal(err)
	}
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}, nil)
	}
}

// press types keys; "\r" is Enter, and "\x1b" Escape.
func (b *browser) press(keys string) {
	b.t.Helper()
	for _, r := range keys {
		p := params{"type": "keyDown", "key": string(r), "text": string(r)}
		if name := map[rune]string{'\r': "Enter", '\x1b': "Escape"}[r]; name != "" {
			p["key"], p["windowsVirtualKeyCode"] = name, int(r)
		}
		b.call("Input.dispatchKeyEvent", p, nil)
	}
}

// download waits for a file to be saved, and takes it.
func (b *browser) download(name string) string {
	b.t.Helper()
	var content []byte
	path := filepath.Join(b.downloads, name)
	b.until(name+" to be saved", func() bool { content, _ = os.ReadFile(path); return len(content) > 0 })
	os.Remove(path)
	return string(content)
}
