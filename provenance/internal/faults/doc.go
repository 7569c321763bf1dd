// Package faults has only tests. They fail each write, sync and rename of each
// command that writes, in turn, on a simulated disk, and then look at what is left.
package faults
