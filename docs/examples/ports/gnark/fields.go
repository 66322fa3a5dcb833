package main

import (
	"math/big"
	. "protocol"
	"slices"
)

// Each curve has types of its own, with the same methods. So the code that adds their operations
// is generic: E is the type of an element, and P is *E.

type field[E any] interface {
	*E
	Add(a, b *E) *E
	Sub(a, b *E) *E
	Mul(a, b *E) *E
	Double(a *E) *E
	Square(a *E) *E
	Inverse(a *E) *E
	Equal(a *E) bool
}

// Fp, Fr and Fp2 have more.
type smallField[E any] interface {
	field[E]
	Neg(a *E) *E
	Halve()
	Legendre() int
	Sqrt(a *E) *E
}

// fresh makes a function of a method that writes its result to its receiver, as does fresh2.
func fresh[P ~*Z, Z, A any](method func(P, A) *Z) func(A) *Z {
	return func(a A) *Z { return method(Used[Z](), a) }
}

func fresh2[P ~*Z, Z, A, B any](method func(P, A, B) *Z) func(A, B) *Z {
	return func(a A, b B) *Z { return method(Used[Z](), a, b) }
}

func decoder[P ~*Z, Z any](method func(P, []byte) error) func([]byte) (*Z, error) {
	return func(data []byte) (*Z, error) { z := Used[Z](); return z, method(z, data) }
}

func equalities[E any, P field[E]](neg func(P, *E) *E) any {
	return func(a, b *E, c P) []bool {
		sum, product := fresh2(P.Add)(a, b), fresh2(P.Mul)(a, b)
		if P(a).Equal(b) {
			sum, product = fresh(P.Double)(a), fresh(P.Square)(a)
		}
		return []bool{c.Equal(sum), c.Equal(fresh2(P.Sub)(a, b)), c.Equal(product), c.Equal(fresh(neg)(a))}
	}
}

func addField[E any, P field[E]](name string) {
	Op(name+".add", "a b", fresh2(P.Add))
	Op(name+".sub", "a b", fresh2(P.Sub))
	Op(name+".mul", "a b", fresh2(P.Mul))
	Op(name+".double", "a", fresh(P.Double))
	Op(name+".square", "a", fresh(P.Square))
	Op(name+".inverse", "a", fresh(P.Inverse))
	Op(name+".square#inplace", "a", func(a P) *E { return a.Square(a) })
	Op(name+".inverse#inplace", "a", func(a P) *E { return a.Inverse(a) })
}

func addSmallField[E any, P smallField[E]](name string) {
	addField[E, P](name)
	Op(name+".neg", "a", fresh(P.Neg))
	Op(name+".equalities", "a b c", equalities(P.Neg))
	Op(name+".halve", "a", func(a P) P { a.Halve(); return a })
	Op(name+".is_square", "a", func(a P) bool { return a.Legendre() >= 0 })
	Op(name+".sqrt", "a", fresh(P.Sqrt))
}

func addPrimeField[E any, P interface {
	smallField[E]
	SetBigInt(n *big.Int) *E
	BigInt(n *big.Int) *big.Int
	Exp(a E, k *big.Int) *E
	SetBytes(data []byte) *E
	SetBytesCanonical(data []byte) error
}](name string, batchInvert func([]E) []E) {
	Kind(
		func(data any) E { return *P(Used[E]()).SetBigInt(Read[*big.Int](data)) },
		func(a E) any { return Write(P(&a).BigInt(new(big.Int))) },
	)
	addSmallField[E, P](name)
	Op(name+".pow", "a k", fresh2(P.Exp))
	Op(name+".batch_inverse", "values", batchInvert)
	Op(name+".reduce", "data", fresh(P.SetBytes))
	Op(name+".decode", "data", decoder(P.SetBytesCanonical))
}

// Vectors have code of their own, which takes 16 elements at a time.
func addVectors[V ~[]E, E any, P interface {
	*V
	Add(a, b V)
	Sub(a, b V)
	Mul(a, b V)
}](name string) {
	for op, method := range map[string]func(P, V, V){"add": P.Add, "sub": P.Sub, "mul": P.Mul} {
		Op(name+"."+op+"#vector", "a b", func(a, b E) E {
			z := make(V, 16)
			method(&z, slices.Repeat(V{a}, 16), slices.Repeat(V{b}, 16))
			return z[15]
		})
	}
}

func addTower[E2, E6, E12, E any, P2 interface {
	smallField[E2]
	Conjugate(a *E2) *E2
}, P6 interface {
	field[E6]
	Neg(a *E6) *E6
}, P12 interface {
	field[E12]
	Frobenius(a *E12) *E12
}](sgn0 func(*E) uint64, sgn0OfE2 func(*E2) uint64) {
	Op("fp.sgn0", "a", func(a *E) bool { return sgn0(a) == 1 })

	addSmallField[E2, P2]("fp2")
	Op("fp2.mul#inplace", "a b", func(a, b P2) *E2 { return a.Mul(a, b) })
	Op("fp2.frobenius", "a", fresh(P2.Conjugate))
	Op("fp2.sgn0", "a", func(a *E2) bool { return sgn0OfE2(a) == 1 })

	addField[E6, P6]("fp6")
	Op("fp6.mul#inplace", "a b", func(a, b P6) *E6 { return a.Mul(a, b) })
	Op("fp6.neg", "a", fresh(P6.Neg))
	Op("fp6.equalities", "a b c", equalities(P6.Neg))

	addField[E12, P12]("fp12")
	Op("fp12.mul#inplace", "a b", func(a, b P12) *E12 { return a.Mul(a, b) })
	Op("fp12.frobenius", "a", fresh(P12.Frobenius))
	Op("fp12.equalities", "a b c", equalities(func(z P12, a *E12) *E12 { return z.Sub(new(E12), a) }))
}
