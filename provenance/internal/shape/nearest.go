package shape

import (
	"iter"
	"math"
	"strings"
)

// Nearest returns the first of the candidates that the fewest edits turn name into.
func Nearest(name string, candidates iter.Seq[string]) string {
	name = strings.ToLower(name[:min(len(name), MaxID)])
	nearest, least := "", math.MaxInt
	row := make([]int, len(name)+1)
	for c := range candidates {
		if d := distance(name, strings.ToLower(c), row, least); d < least {
			nearest, least = c, d
		}
	}
	return nearest
}

// distance is the edit distance of a and b, or limit if it is no less than that.
func distance(a, b string, row []int, limit int) int {
	for i := range row {
		row[i] = i
	}
	for j := range len(b) {
		diagonal, least := row[0], j+1
		row[0] = j + 1
		for i := range len(a) {
			if a[i] != b[j] {
				diagonal = 1 + min(diagonal, row[i], row[i+1])
			}
			diagonal, row[i+1] = row[i+1], diagonal
			least = min(least, row[i+1])
		}
		if least >= limit {
			return limit
		}
	}
	return row[len(a)]
}
