package sensitive

import (
	"slices"
	"strings"
	"testing"
)

func scan(text string) []Finding {
	var s Scanner
	_, _ = s.Write([]byte(text))
	return s.Finish()
}

func TestKinds(t *testing.T) {
	filler := strings.Repeat("A1", 20)
	for text, want := range map[string]string{
		"-----BEGIN RSA " + "PRIVATE KEY-----":    "a private key",
		"PRIVATE+KEY+lab+0123abcd+" + filler:      "a private key",
		"id = AKIA" + filler[:16]:                 "an AWS access key",
		`"line\nghp_` + filler:                    "a GitHub token",
		"key: sk-ant-" + filler:                   "an API key",
		"Authorization: Bearer " + filler:         "a bearer token",
		"postgres://ann:hunter2@db/x":             "a password in a URL",
		`{\"password\": \"s3cretive\"}`:           "a password or key",
		"WANDB_API_KEY=" + filler:                 "a password or key",
		`{"uri":"file:///home/ann/big.bin"}`:      "a home path",
		`"C:\\Users\\ann\\x"`:                     "a home path",
		"the task-" + filler + " has high_scores": "",
		"https://example.org/home/index":          "",
		"password = getenv(name)":                 "",
		"MAX_TOKEN=40960000":                      "",
	} {
		got := ""
		if found := scan(text); len(found) > 0 {
			got = found[0].Kind
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAFindingAcrossPiecesKeepsItsLine(t *testing.T) {
	for lines := 64<<10 - 300; lines < 64<<10+20; lines += 7 {
		got := scan(strings.Repeat("\n", lines) + "/home/ann" + strings.Repeat("\n", 1000))
		if want := []Finding{{"a home path", lines + 1}}; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
