//go:build interop

// Package collector_test sends a run to the OpenTelemetry Collector's own receiver.
// It is a module apart, so that claimwalk does not depend on the Collector.
package collector_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

const (
	spanCount = 50_000
	linkCount = 200
)

func TestInteropNothingIsDropped(t *testing.T) {
	dir := t.TempDir()
	binary, source := filepath.Join(dir, "claimwalk.exe"), filepath.Join(dir, "events.jsonl")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "./cmd/claimwalk")
	build.Dir = "../../../.."
	check(t, build)
	if err := os.WriteFile(source, events(), 0o600); err != nil {
		t.Fatal(err)
	}

	for _, protocol := range []string{"http/protobuf", "http/json", "grpc"} {
		t.Run(protocol, func(t *testing.T) {
			address, sink := listen(t, protocol)
			send := exec.CommandContext(t.Context(), binary, "export", "otlp", source, "--endpoint", "http://"+address, "--protocol", protocol)
			send.Env = []string{"OTEL_EXPORTER_OTLP_COMPRESSION=gzip"}
			if out := check(t, send); !strings.Contains(out, fmt.Sprintf("sent %d spans", spanCount)) {
				t.Errorf("it printed %q", out)
			}
			arrived, linked := map[pcommon.SpanID]bool{}, map[pcommon.SpanID]bool{}
			for _, request := range sink.AllTraces() {
				for _, span := range request.ResourceSpans().At(0).ScopeSpans().At(0).Spans().All() {
					arrived[span.SpanID()] = true
					if id, _ := span.Attributes().Get("claimwalk.id"); id.Str() == "merged" {
						for _, link := range span.Links().All() {
							linked[link.SpanID()] = arrived[link.SpanID()]
						}
					}
				}
			}
			if sink.SpanCount() != spanCount || len(arrived) != spanCount || len(linked) != linkCount {
				t.Errorf("%d spans arrived, %d distinct, and %d links", sink.SpanCount(), len(arrived), len(linked))
			}
			for id, found := range linked {
				if !found {
					t.Errorf("the link to %s leads nowhere", id)
				}
			}
		})
	}
}

// events returns a run of spanCount events, where "merged" has linkCount parents.
func events() []byte {
	var b bytes.Buffer
	b.WriteString(`{"type":"run","id":"large"}` + "\n" + `{"type":"operator","id":"merge","kind":"merge"}` + "\n")
	var parents []string
	for i := range spanCount - 4 {
		fmt.Fprintf(&b, `{"type":"individual","id":"sample-%d","kind":"sample"}`+"\n", i)
		if i < linkCount {
			parents = append(parents, fmt.Sprintf(`"sample-%d"`, i))
		}
	}
	b.WriteString(`{"type":"individual","id":"merged","kind":"table","operator":"merge"}` + "\n")
	fmt.Fprintf(&b, `{"type":"lineage","operator":"merge","parents":[%s],"children":["merged"]}`+"\n", strings.Join(parents, ","))
	return b.Bytes()
}

// listen starts a receiver on loopback, with its default limits and only the one protocol.
func listen(t *testing.T, protocol string) (string, *consumertest.TracesSink) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// The receiver does not say which port it was given, so one is chosen for it.
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	address := probe.Addr().String()
	must(probe.Close())

	factory, sink := otlpreceiver.NewFactory(), new(consumertest.TracesSink)
	config := factory.CreateDefaultConfig()
	transport, _, _ := strings.Cut(protocol, "/")
	must(confmap.NewFromStringMap(map[string]any{"protocols::" + transport + "::endpoint": address}).Unmarshal(config))
	protocols := config.(*otlpreceiver.Config).Protocols
	if protocols.GRPC.HasValue() == protocols.HTTP.HasValue() {
		t.Fatal("the receiver would also listen on a default port")
	}
	receiver, err := factory.CreateTraces(t.Context(), receivertest.NewNopSettings(factory.Type()), config, sink)
	must(err)
	must(receiver.Start(t.Context(), componenttest.NewNopHost()))
	t.Cleanup(func() { must(receiver.Shutdown(context.Background())) })
	return address, sink
}

func check(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, out)
	}
	return string(out)
}
