package main

import (
	"errors"
	"math/big"
	. "protocol"

	"github.com/cloudflare/circl/ecc/bls12381/ff"
)

// E is the type of an element, and P is *E.
type field[E any] interface {
	*E
	SetOne()
	Neg()
	Add(a, b *E)
	Sub(a, b *E)
	Mul(a, b *E)
	Sqr(a *E)
	Inv(a *E)
	IsEqual(a *E) int
}

// fresh makes a function of a method that writes its result to its receiver, as does fresh2.
func fresh[P ~*Z, Z, A any](method func(P, A)) func(A) *Z {
	return func(a A) *Z { z := Used[Z](); method(z, a); return z }
}

func fresh2[P ~*Z, Z, A, B any](method func(P, A, B)) func(A, B) *Z {
	return func(a A, b B) *Z { z := Used[Z](); method(z, a, b); return z }
}

func addField[E any, P field[E]](name string) {
	Op(name+".add", "a b", fresh2(P.Add))
	Op(name+".sub", "a b", fresh2(P.Sub))
	Op(name+".mul", "a b", fresh2(P.Mul))
	Op(name+".neg", "a", func(a P) P { a.Neg(); return a })
	Op(name+".square", "a", fresh(P.Sqr))
	Op(name+".inverse", "a", fresh(P.Inv))
	Op(name+".square#inplace", "a", func(a P) P { a.Sqr(a); return a })
	Op(name+".inverse#inplace", "a", func(a P) P { a.Inv(a); return a })
	Op(name+".equalities", "a b c", func(a, b *E, c P) (equal []bool) {
		results := []*E{fresh2(P.Add)(a, b), fresh2(P.Sub)(a, b), fresh2(P.Mul)(a, b), a}
		if P(a).IsEqual(b) == 1 {
			P(results[2]).Sqr(a)
		}
		P(a).Neg()
		for _, result := range results {
			equal = append(equal, c.IsEqual(result) == 1)
		}
		return equal
	})
}

func addPrimeField[E any, P interface {
	field[E]
	SetBytes(data []byte)
	MarshalBinary() ([]byte, error)
	UnmarshalBinary(data []byte) error
}](name string) {
	Kind(func(data any) E { return *fresh(P.SetBytes)(Read[*big.Int](data).Bytes()) }, func(a E) any {
		data, _ := P(&a).MarshalBinary()
		return Write(new(big.Int).SetBytes(data))
	})
	addField[E, P](name)
	Op(name+".reduce", "data", fresh(P.SetBytes))
	Op(name+".decode", "data", unmarshal[E, P])
}

func addRoots[E any, P interface {
	*E
	Sqrt(a *E) int
	Sgn0() int
}](name string) {
	Op(name+".sgn0", "a", func(a P) bool { return a.Sgn0() == 1 })
	Op(name+".sqrt", "a", func(a *E) (root E, err error) {
		if P(&root).Sqrt(a) == 0 {
			err = errors.New("not a square")
		}
		return
	})
}

func addExtension[E any, P interface {
	field[E]
	Frob(a *E)
}](name string) {
	addField[E, P](name)
	Op(name+".mul#inplace", "a b", func(a, b P) P { a.Mul(a, b); return a })
	Op(name+".frobenius", "a", fresh(P.Frob))
}

func addFields() {
	addPrimeField[ff.Fp]("fp")
	addRoots[ff.Fp]("fp")
	Op("fp.pow", "a k", func(a *ff.Fp, k *big.Int) (z ff.Fp) { z.ExpVarTime(a, k.Bytes()); return z })
	addPrimeField[ff.Scalar]("fr")
	addExtension[ff.Fp2]("fp2")
	addRoots[ff.Fp2]("fp2")
	addExtension[ff.Fp6]("fp6")
	addExtension[ff.Fp12]("fp12")
}
