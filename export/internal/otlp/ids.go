package otlp

import (
	"crypto/sha256"
	"fmt"
)

// Traceparent returns the W3C traceparent of an object's span.
func Traceparent(runID, objectID string) string {
	return fmt.Sprintf("00-%x-%x-01", traceID(runID), spanID(runID, objectID))
}

func traceID(runID string) []byte {
	sum := sha256.Sum256([]byte(runID))
	return sum[:16]
}

// spanID joins the two ids with a line feed, which no id can contain.
func spanID(runID, objectID string) []byte {
	sum := sha256.Sum256([]byte(runID + "\n" + objectID))
	return sum[:8]
}
