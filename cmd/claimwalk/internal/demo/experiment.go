package demo

import "math/rand/v2"

// A plan is the size of the experiment.
type plan struct {
	Train int    `json:"train"`
	Test  int    `json:"test"`
	Noise int    `json:"noise"` // the percentage of labels that are flipped
	Seed  uint64 `json:"seed"`
}

// A result is how one method did on the test set.
type result struct {
	Correct  int     `json:"correct"`
	Examples int     `json:"examples"`
	Accuracy float64 `json:"accuracy"`
}

// A vector has integers, so that every machine computes the same result.
type vector [8]int64

func (v vector) side(x vector) int64 {
	var dot int64
	for i := range v {
		dot += v[i] * x[i]
	}
	if dot < 0 {
		return -1
	}
	return 1
}

func (v *vector) add(x vector, times int64) {
	for i := range v {
		v[i] += times * x[i]
	}
}

// experiment trains a perceptron to find a hidden plane from noisy labels, and tests it.
func experiment(p plan, averaged bool) result {
	random := rand.NewPCG(p.Seed, 0)
	point := func() (x vector) {
		for i := range x {
			x[i] = int64(random.Uint64()%201) - 100
		}
		return x
	}
	plane := point()
	example := func() (vector, int64) {
		x := point()
		if int(random.Uint64()%100) < p.Noise {
			return x, -plane.side(x)
		}
		return x, plane.side(x)
	}
	var weights, sum vector
	for range p.Train {
		if x, label := example(); weights.side(x) != label {
			weights.add(x, label)
		}
		sum.add(weights, 1)
	}
	if averaged {
		weights = sum
	}
	r := result{Examples: p.Test}
	for range p.Test {
		if x, label := example(); weights.side(x) == label {
			r.Correct++
		}
	}
	r.Accuracy = float64(r.Correct) / float64(p.Test)
	return r
}
