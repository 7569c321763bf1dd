package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/source"
	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/term"
	"github.com/claimwalk/claimwalk/export"
	"github.com/claimwalk/claimwalk/provenance"
)

func init() { register(groupArchive, newExport) }

// An exportJob is what the flags of export ask for.
type exportJob struct {
	format  export.Format
	output  string
	options export.Options
	sources *source.Options

	endpoint, protocol string
	receiver           *export.Receiver // nil unless they ask for sending

	exported map[string]exported // by run id
}

// An exported is a source that this command has already written.
type exported struct{ path, head string }

func newExport() *cobra.Command {
	job := exportJob{exported: map[string]exported{}}
	var names []string
	var list strings.Builder
	for _, f := range export.Formats() {
		names = append(names, cobra.CompletionWithDesc(f.Name, f.Summary))
		fmt.Fprintf(&list, "\n  %-12s %s", f.Name, f.Summary)
	}
	cmd := &cobra.Command{
		Use:   "export FORMAT SOURCE...",
		Short: "Write a run in another tool's format",
		Long: `Write a run in another tool's format: to stdout, or with -o to a file or folder.
The same source always gives the same bytes.

Formats:` + list.String(),
		Example: "  claimwalk export prov run -o run.jsonld\n  claimwalk export dot run | dot -Tsvg > run.svg\n" +
			"  claimwalk export otlp run --endpoint http://localhost:4318\n  claimwalk export parquet runs/* -o lake",
		Args: cobra.MinimumNArgs(2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return names, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error { return job.run(cmd, args[0], args[1:]) },
	}
	cmd.Flags().StringVarP(&job.output, "output", "o", "", "write to this `path`, instead of stdout")
	cmd.Flags().BoolVar(&job.options.Force, "force", false, "replace what is at that path")
	job.sendFlags(cmd)
	job.sources = sourceFlags(cmd)
	cmd.AddCommand(&cobra.Command{
		Use:     "ontology",
		Short:   "Print the terms that prov and nquads add to PROV-O",
		Long:    "Print the classes and properties that the formats prov and nquads add to PROV-O, in Turtle.",
		Example: "  claimwalk export ontology > claimwalk.ttl",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), export.Ontology())
			return err
		},
	})
	return cmd
}

func (j *exportJob) run(cmd *cobra.Command, format string, paths []string) (err error) {
	if j.format, err = export.Lookup(format); err != nil {
		return err
	}
	if err := j.chooseReceiver(cmd); err != nil {
		return err
	}
	if j.output == "-" {
		j.output = ""
	}
	if err := j.check(paths); err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	for _, path := range paths {
		if err := j.export(ctx, cmd, path); errors.Is(err, context.Canceled) {
			return errors.New("interrupted")
		} else if err != nil {
			return err
		}
	}
	return nil
}

// check refuses what cannot work before any source is read, which may take long.
func (j *exportJob) check(paths []string) error {
	switch {
	case len(paths) > 1 && !j.format.Many():
		return fmt.Errorf("%s takes one source, not %d\nhint: export each to a path of its own", j.format.Name, len(paths))
	case j.output == "" && !j.format.Stream():
		return fmt.Errorf("%s is a folder of files, not one stream\nhint: name the folder with -o", j.format.Name)
	case j.output != "" && !j.format.Many():
		return checkApart(j.output, paths[0])
	case slices.ContainsFunc(paths, func(path string) bool { return samePlace(j.output, path) }):
		return fmt.Errorf("%s is a source, and the tables would be mixed with its files\nhint: give -o a folder of its own", j.output)
	}
	return nil
}

func (j *exportJob) export(ctx context.Context, cmd *cobra.Command, path string) error {
	s, err := openSource(cmd, path, j.sources)
	if err != nil {
		return err
	}
	defer s.Close()
	if other, ok := j.exported[s.RunID()]; ok && other.head != s.Head() {
		return fmt.Errorf("%s: it differs from %s, but has the same run id, %q, and would replace it\nhint: leave one out, or export it to another folder", path, other.path, s.RunID())
	}
	j.exported[s.RunID()] = exported{path, s.Head()}
	if j.receiver != nil {
		return j.send(ctx, cmd, s.Bundle)
	}
	if j.format.Name == "html" { // a crate has rules of its own, which the bundle does not know
		j.options.Integrity = new(s.Verify(provenance.VerifyOptions{}))
	}
	if j.output == "" {
		return export.Write(ctx, cmd.OutOrStdout(), j.format.Name, s.Bundle, j.options)
	}
	defer term.Working(cmd.ErrOrStderr(), "writing "+j.output)()
	return export.Save(ctx, j.output, j.format.Name, s.Bundle, j.options)
}
