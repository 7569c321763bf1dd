package parquet

import (
	"cmp"
	"iter"

	"github.com/claimwalk/claimwalk/provenance"
)

type individual struct {
	Record
	Kind       string `parquet:"kind,dict"`
	Name       string `parquet:"name,optional"`
	Status     string `parquet:"status,dict"`
	Superseded bool   `parquet:"superseded"`
	TaintedBy  string `parquet:"tainted_by,optional"`
	Operator   string `parquet:"operator,optional"`
	External   bool   `parquet:"external"`

	SHA256   string `parquet:"sha256,optional"`
	Size     *int64 `parquet:"size"`
	Path     string `parquet:"path,optional"`
	Media    string `parquet:"media,optional,dict"`
	URI      string `parquet:"uri,optional"`
	Redacted bool   `parquet:"redacted"`

	Text         string `parquet:"text,optional"`
	Topic        string `parquet:"topic,optional,dict"`
	Source       string `parquet:"source,optional"`
	SourceLine   int64  `parquet:"source_line,optional"`
	SourceColumn int64  `parquet:"source_column,optional"`
}

func individualRow(t *provenance.Trace, e *provenance.Event) individual {
	p, source := orZero(e.Payload), orZero(e.Source)
	row := individual{
		Record: record(t, e), Kind: e.Kind, Name: e.Name, Status: string(t.Status(e.Seq)), Superseded: t.Superseded(e.Seq),
		Operator: ref(t, e.Seq, provenance.RoleOperator), External: e.External,
		SHA256: p.SHA256, Size: p.Size, Path: p.Path, Media: p.Media, URI: p.URI, Redacted: t.Redaction(p.SHA256) != 0,
		Text: e.Text, Topic: e.Topic,
		Source: ref(t, e.Seq, provenance.RoleSource), SourceLine: int64(source.Line), SourceColumn: int64(source.Column),
	}
	if taint, ok := t.Taint(e.Seq); ok {
		row.TaintedBy = t.ID(taint.Source)
	}
	return row
}

type lineage struct {
	Record
	Operator string   `parquet:"operator"`
	Parents  []string `parquet:"parents,list"`
	Children []string `parquet:"children,list"`
	Relation string   `parquet:"relation,dict"`
	Inferred bool     `parquet:"inferred"`
	Status   string   `parquet:"status,dict"`
}

func lineageRow(t *provenance.Trace, e *provenance.Event) lineage {
	return lineage{
		Record: record(t, e), Operator: ref(t, e.Seq, provenance.RoleOperator),
		Parents: refs(t, e.Seq, provenance.RoleParent), Children: refs(t, e.Seq, provenance.RoleChild),
		Relation: string(cmp.Or(e.Relation, provenance.Derived)), Inferred: e.Inferred, Status: string(t.Status(e.Seq)),
	}
}

type edge struct {
	RunID    string `parquet:"run_id,dict"`
	Parent   string `parquet:"parent"`
	Child    string `parquet:"child"`
	Relation string `parquet:"relation,dict"`
	Inferred bool   `parquet:"inferred"`
	Operator string `parquet:"operator"`
	Seq      int64  `parquet:"seq"` // of its lineage event
}

// edgeRows spells out each live lineage event as its pairs of parent and child.
func edgeRows(b *provenance.Bundle) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for l := range each(provenance.TypeLineage, lineageRow)(b) {
			if l.Status == string(provenance.StatusWithdrawn) {
				continue
			}
			for _, parent := range l.Parents {
				relation := string(provenance.Derived)
				if parent == l.Parents[0] {
					relation = l.Relation
				}
				for _, child := range l.Children {
					if !yield(edge{l.RunID, parent, child, relation, l.Inferred, l.Operator, l.Seq}) {
						return
					}
				}
			}
		}
	}
}

type archive struct {
	Record
	Archive string   `parquet:"archive,dict"`
	Action  string   `parquet:"action,dict"`
	Members []string `parquet:"members,list"`
	Reason  string   `parquet:"reason,optional"`
}

func archiveRow(t *provenance.Trace, e *provenance.Event) archive {
	return archive{record(t, e), e.Archive, string(e.Action), refs(t, e.Seq, provenance.RoleMember), e.Reason}
}
