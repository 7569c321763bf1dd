package otlp

import (
	"crypto/sha256"
	"fmt"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// Traceparent returns the W3C traceparent of an object's span.
func Traceparent(runID, objectID string) string {
	return fmt.Sprintf("00-%s-%s-01", traceID(runID), spanID(runID, objectID))
}

func traceID(runID string) pcommon.TraceID {
	sum := sha256.Sum256([]byte(runID))
	return pcommon.TraceID(sum[:16])
}

// spanID joins the two ids with a line feed, which no id can contain.
func spanID(runID, objectID string) pcommon.SpanID {
	sum := sha256.Sum256([]byte(runID + "\n" + objectID))
	return pcommon.SpanID(sum[:8])
}
