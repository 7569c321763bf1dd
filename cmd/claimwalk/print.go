package main

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/term"
)

// jsonFlag adds --json to a command.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print one JSON object")
}

// printJSON prints the fields of the struct v as one object, after "schema": 1.
func printJSON[T any](cmd *cobra.Command, v T) error {
	reply := struct {
		Schema int `json:"schema"`
		Fields T   `json:",embed"`
	}{1, v}
	enc := jsontext.NewEncoder(cmd.OutOrStdout(), jsontext.AllowInvalidUTF8(true))
	return json.MarshalEncode(enc, reply, json.Deterministic(true))
}

// printLine prints one line of results, with control characters escaped.
func printLine(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.OutOrStdout(), term.Line(fmt.Sprintf(format, args...)))
}

// warn prints warnings, with control characters escaped.
func warn(cmd *cobra.Command, warnings ...string) {
	for _, w := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "claimwalk: warning:", term.Line(w))
	}
}
