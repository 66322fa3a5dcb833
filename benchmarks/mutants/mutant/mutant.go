// Package mutant switches on one of the mutants that were planted in a program.
//
// The variable MUTANT holds its number. If MUTANT_TRACE names a file, byte n of that is set
// whenever mutant n, were it on, would do something else than the original code.
package mutant

import (
	"cmp"
	"os"
	"strconv"
	"syscall"
)

const most = 1 << 16

var (
	chosen = -1
	trace  = new([most]byte)
)

func init() {
	if n, err := strconv.Atoi(os.Getenv("MUTANT")); err == nil {
		chosen = n
	}
	if path := os.Getenv("MUTANT_TRACE"); path != "" {
		file, err := syscall.Open(path, syscall.O_RDWR, 0)
		if err != nil {
			panic(err)
		}
		shared, err := syscall.Mmap(file, 0, most, syscall.PROT_WRITE, syscall.MAP_SHARED)
		if err != nil {
			panic(err)
		}
		trace = (*[most]byte)(shared)
	}
}

// On says whether mutant n is the chosen one.
func On(n int) bool {
	trace[n] = 1
	return n == chosen
}

// Pick returns the value that mutant n has in place of the original, if it is on.
func Pick[T comparable](n int, original, mutated T) T {
	if original != mutated && On(n) {
		return mutated
	}
	return original
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

type number interface{ integer | ~float32 | ~float64 }

// Each of these is named after the original operator.

func Add[T number](n int, a, b T) T  { return Pick(n, a+b, a-b) }
func Sub[T number](n int, a, b T) T  { return Pick(n, a-b, a+b) }
func And[T integer](n int, a, b T) T { return Pick(n, a&b, a|b) }
func Or[T integer](n int, a, b T) T  { return Pick(n, a|b, a&b) }
func Plus[T number](n int, a T) T    { return Pick(n, a, -a) }

func Less[T cmp.Ordered](n int, a, b T) bool    { return Pick(n, a < b, a <= b) }
func AtMost[T cmp.Ordered](n int, a, b T) bool  { return Pick(n, a <= b, a < b) }
func Greater[T cmp.Ordered](n int, a, b T) bool { return Pick(n, a > b, a >= b) }
func AtLeast[T cmp.Ordered](n int, a, b T) bool { return Pick(n, a >= b, a > b) }
