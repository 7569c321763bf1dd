package evidence

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const (
	maxDigits = 2000
	maxBits   = 6644 // of a number with maxDigits digits

	rootDigits = 50

	// A found value is written exactly if it has at most exactDigits digits,
	// and otherwise rounded to shownDigits.
	exactDigits = 40
	shownDigits = 17
)

var (
	errNotNumber = errors.New("is not a number")
	errTooLong   = errors.New("is past the limit of 2,000 digits, exponent included")
)

// A decimal is a printed number. Its last digit counts units of 10^place, so
// 4.2 and 4.20 have one value and different places.
type decimal struct {
	value *big.Rat
	place int
}

// thousands matches a number whose commas can only group digits.
var thousands = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
})

// splitDecimal takes a printed number apart: -1,234.5e2 gives "-12345" and 1.
func splitDecimal(text string) (digits string, place int, err error) {
	sign := ""
	for _, mark := range []string{"-", "−", "+"} {
		if rest, ok := strings.CutPrefix(text, mark); ok {
			if text = rest; mark != "+" {
				sign = "-"
			}
			break
		}
	}
	if strings.Contains(text, ",") && thousands().MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	exponent := "0"
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		text, exponent = text[:e], strings.Replace(text[e+1:], "−", "-", 1)
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits = whole + fraction
	if digits == "" || strings.TrimLeft(digits, "0123456789") != "" {
		return "", 0, errNotNumber
	}
	power, err := strconv.ParseInt(exponent, 10, 16)
	if errors.Is(err, strconv.ErrSyntax) {
		return "", 0, errNotNumber
	}
	if len(digits)+int(max(power, -power)) > maxDigits { // out of range, power is the nearest int16
		return "", 0, errTooLong
	}
	return sign + digits, int(power) - len(fraction), nil
}

func parseDecimal(text string) (decimal, error) {
	digits, place, err := splitDecimal(text)
	if err != nil {
		return decimal{}, err
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return decimal{shift(new(big.Rat).SetInt(n), place), place}, nil
}

// Number returns the exact value of a printed number, as the verifier reads it.
func Number(text string) (*big.Rat, bool) {
	d, err := parseDecimal(text)
	return d.value, err == nil
}

// isPlain reports whether a text is only digits and at most one point, as nearly all logged numbers are.
func isPlain(text string) bool {
	points := 0
	for i := range len(text) {
		if text[i] == '.' {
			points++
		} else if !isDigit(text[i]) {
			return false
		}
	}
	return points <= 1 && points < len(text) && len(text) <= maxDigits
}

func isNumber(text string) bool {
	if isPlain(text) {
		return true
	}
	_, _, err := splitDecimal(text)
	return err == nil
}

func (d decimal) equal(e decimal) bool { return d.place == e.place && d.value.Cmp(e.value) == 0 }

func (d decimal) halfUnit() *big.Rat { return shift(big.NewRat(1, 2), d.place) }

func pow10(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// shift returns x × 10^n.
func shift(x *big.Rat, n int) *big.Rat {
	if n < 0 {
		return new(big.Rat).Quo(x, new(big.Rat).SetInt(pow10(-n)))
	}
	return new(big.Rat).Mul(x, new(big.Rat).SetInt(pow10(n)))
}

// root returns the square root of x: exactly if that is rational, and
// otherwise to at least rootDigits digits.
func root(x *big.Rat) *big.Rat {
	scale := pow10(rootDigits)
	denominator := new(big.Int).Mul(x.Denom(), scale)
	n := new(big.Int).Mul(x.Num(), denominator)
	return new(big.Rat).SetFrac(n.Sqrt(n.Mul(n, scale)), denominator)
}

// format writes x as a decimal, with an exponent only if it is very large or small.
func format(x *big.Rat) string { return formatTo(x, shownDigits) }

func formatTo(x *big.Rat, digits int) string {
	if x.Sign() == 0 {
		return "0"
	}
	size := new(big.Rat).Abs(x)
	exponent := len(size.Num().String()) - len(size.Denom().String())
	if shift(size, -exponent).Cmp(big.NewRat(1, 1)) < 0 {
		exponent--
	}
	mantissa := shift(x, -exponent)
	if places, exact := mantissa.FloatPrec(); !exact || places >= exactDigits {
		mantissa.SetString(mantissa.FloatString(digits - 1))
	}
	if exponent < -12 || exponent > 24 {
		return fmt.Sprintf("%se%d", plain(mantissa), exponent)
	}
	return plain(shift(mantissa, exponent))
}

// plain writes every digit of a number whose decimal expansion ends.
func plain(x *big.Rat) string {
	places, _ := x.FloatPrec()
	return x.FloatString(places)
}
