package evidence

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// maxWork bounds the machine words that one evaluation computes, so that a
// long expression over a long list is refused instead of running for hours.
const maxWork = 50_000_000

var (
	errDivision = errors.New("division by zero")
	errWork     = errors.New("the expression is past the limit of 50 million words of arithmetic")
)

// An operand is one number, or a list of any length.
type operand struct {
	numbers []*big.Rat
	list    bool
}

func scalar(x *big.Rat) operand { return operand{numbers: []*big.Rat{x}} }

// A machine evaluates expressions over selected values.
type machine struct {
	values map[string]Selection
	work   int
}

// result evaluates an expression that must give one number.
func result(e *expr, values map[string]Selection) (*big.Rat, error) {
	x, err := (&machine{values: values}).eval(e)
	if err != nil {
		return nil, err
	}
	if len(x.numbers) != 1 {
		return nil, fmt.Errorf("found %d values where one is needed; select one, or use a function such as mean", len(x.numbers))
	}
	return x.numbers[0], nil
}

func (m *machine) eval(e *expr) (operand, error) {
	switch {
	case e.literal != nil:
		return scalar(e.literal), nil
	case e.name != "":
		if s := m.values[e.name]; s.filtered && s.List {
			return operand{}, fmt.Errorf("value %s: %d rows match; add to where, or use a function such as mean(%s)", quote(e.name), len(s.Items), e.name)
		}
		return m.load(e.name, false)
	case aggregates[e.op] != nil:
		return m.aggregate(e)
	}
	a, err := m.eval(e.args[0])
	if err != nil {
		return operand{}, err
	}
	b := a // abs has no second argument
	if len(e.args) > 1 {
		if b, err = m.eval(e.args[1]); err != nil {
			return operand{}, err
		}
	}
	return m.pairwise(e.op, a, b)
}

// load parses a value. What is only counted need not be a number.
func (m *machine) load(name string, counted bool) (operand, error) {
	s := m.values[name]
	x := operand{numbers: make([]*big.Rat, len(s.Items)), list: s.List}
	for i, item := range s.Items {
		n, err := item.number()
		if counted && errors.Is(err, errNotNumber) {
			n, err = new(big.Rat), nil
		}
		if err != nil {
			return operand{}, fmt.Errorf("value %s: %w", quote(name), err)
		}
		if x.numbers[i], err = m.keep(n); err != nil {
			return operand{}, err
		}
	}
	return x, nil
}

func (m *machine) aggregate(e *expr) (operand, error) {
	var all []*big.Rat
	for _, arg := range e.args {
		var x operand
		var err error
		if arg.name != "" && len(e.args) == 1 { // the one place where several matching rows are plainly meant
			x, err = m.load(arg.name, e.op == "count")
		} else {
			x, err = m.eval(arg)
		}
		if err != nil {
			return operand{}, err
		}
		all = append(all, x.numbers...)
	}
	if len(all) == 0 && e.op != "count" {
		return operand{}, fmt.Errorf("%s of an empty list", e.op)
	}
	x, err := aggregates[e.op](m, all)
	return scalar(x), err
}

// pairwise applies an operator to two numbers, to a number and each of a list, or along two lists.
func (m *machine) pairwise(op string, a, b operand) (operand, error) {
	n := len(a.numbers)
	if !a.list {
		n = len(b.numbers)
	} else if b.list && len(b.numbers) != n {
		return operand{}, fmt.Errorf("%q joins lists of %d and %d values", op, n, len(b.numbers))
	}
	out := operand{numbers: make([]*big.Rat, n), list: a.list || b.list}
	for i := range n {
		var err error
		if out.numbers[i], err = m.apply(op, a.numbers[i%len(a.numbers)], b.numbers[i%len(b.numbers)]); err != nil {
			return operand{}, err
		}
	}
	return out, nil
}

func (m *machine) apply(op string, x, y *big.Rat) (*big.Rat, error) {
	z := new(big.Rat)
	switch op {
	case "+":
		z.Add(x, y)
	case "-":
		z.Sub(x, y)
	case "*":
		z.Mul(x, y)
	case "/":
		if y.Sign() == 0 {
			return nil, errDivision
		}
		z.Quo(x, y)
	case "abs":
		z.Abs(x)
	}
	return m.keep(z)
}

// keep holds a number to the limits.
func (m *machine) keep(x *big.Rat) (*big.Rat, error) {
	numerator, denominator := x.Num().BitLen(), x.Denom().BitLen()
	if max(numerator, denominator) > maxBits {
		return nil, fmt.Errorf("a computed number %w", errTooLong)
	}
	if m.work += 2 + (numerator+denominator)/64; m.work > maxWork {
		return nil, errWork
	}
	return x, nil
}

// independent reports whether e gives found whatever its values are, as
// "v * 0 + 4.2" does. It tries unrelated values of each sign, and lists of other lengths.
func independent(e *expr, names []string, values map[string]Selection, found *big.Rat) bool {
	for round, spelling := range []string{"%de60", "-%de60", "%de-60", "%d"} {
		probes, n := map[string]Selection{}, 2
		for _, name := range names {
			// A where that matched one row might have matched more.
			probe, length := Selection{List: values[name].List || values[name].filtered && round == 0}, 1
			if probe.List {
				length = 2 + round
			}
			for range length {
				n++
				probe.Items = append(probe.Items, Item{Text: fmt.Sprintf(spelling, n*n*n)})
			}
			probes[name] = probe
		}
		if x, err := result(e, probes); err == nil && x.Cmp(found) != 0 {
			return false
		}
	}
	return true
}

var aggregates = map[string]func(*machine, []*big.Rat) (*big.Rat, error){
	"count":  func(_ *machine, xs []*big.Rat) (*big.Rat, error) { return count(len(xs)), nil },
	"min":    func(_ *machine, xs []*big.Rat) (*big.Rat, error) { return slices.MinFunc(xs, (*big.Rat).Cmp), nil },
	"max":    func(_ *machine, xs []*big.Rat) (*big.Rat, error) { return slices.MaxFunc(xs, (*big.Rat).Cmp), nil },
	"sum":    (*machine).sum,
	"mean":   (*machine).mean,
	"median": (*machine).median,
	"stdev":  func(m *machine, xs []*big.Rat) (*big.Rat, error) { return m.spread(xs, 1) },
	"stderr": func(m *machine, xs []*big.Rat) (*big.Rat, error) { return m.spread(xs, len(xs)) },
}

func count(n int) *big.Rat { return big.NewRat(int64(n), 1) }

func (m *machine) sum(xs []*big.Rat) (total *big.Rat, err error) {
	total = new(big.Rat)
	for _, x := range xs {
		if total, err = m.apply("+", total, x); err != nil {
			return nil, err
		}
	}
	return total, nil
}

func (m *machine) mean(xs []*big.Rat) (*big.Rat, error) {
	total, err := m.sum(xs)
	if err != nil {
		return nil, err
	}
	return m.apply("/", total, count(len(xs)))
}

func (m *machine) median(xs []*big.Rat) (*big.Rat, error) {
	slices.SortFunc(xs, (*big.Rat).Cmp)
	return m.mean(xs[(len(xs)-1)/2 : len(xs)/2+1])
}

// spread returns the root of the sample variance over n.
func (m *machine) spread(xs []*big.Rat, n int) (*big.Rat, error) {
	if len(xs) < 2 {
		return nil, errors.New("stdev and stderr need at least two values")
	}
	mean, err := m.mean(xs)
	if err != nil {
		return nil, err
	}
	for i, x := range xs {
		deviation := new(big.Rat).Sub(x, mean)
		if xs[i], err = m.apply("*", deviation, deviation); err != nil {
			return nil, err
		}
	}
	squares, err := m.sum(xs)
	if err != nil {
		return nil, err
	}
	squares.Quo(squares, count(len(xs)-1))
	return m.keep(root(squares.Quo(squares, count(n))))
}
