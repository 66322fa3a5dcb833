package main

import (
	"math/big"
	. "protocol"
	"slices"
)

func addPairing[G1, G2, GT any](
	finalExp func(*GT, ...*GT) GT, pair func([]G1, []G2) (GT, error), check func([]G1, []G2) (bool, error),
) {
	Op("pairing.final_exp", "f", func(f *GT) GT { return finalExp(f) })
	Op("pairing.pair", "p q", func(p G1, q G2) (GT, error) { return pair([]G1{p}, []G2{q}) })
	Op("pairing.product", "ps qs", pair)
	Op("pairing.check", "ps qs", check)
}

// These take the lines of each Q's Miller loop, in place of Q.
func addFixedQ[G1 any, G2 comparable, GT, Lines any](
	precompute func(G2) Lines, pair func([]G1, []Lines) (GT, error), check func([]G1, []Lines) (bool, error),
) {
	lines := func(qs ...G2) (all []Lines) {
		for i, q := range qs {
			if first := slices.Index(qs, q); first < i {
				all = append(all, all[first])
			} else {
				all = append(all, precompute(q))
			}
		}
		return all
	}
	Op("pairing.pair#fixed", "p q", func(p G1, q G2) (GT, error) { return pair([]G1{p}, lines(q)) })
	Op("pairing.check#fixed", "ps qs", func(ps []G1, qs []G2) (bool, error) { return check(ps, lines(qs...)) })
}

// GT has no type of its own, but Fp12 has methods that are right only in GT.
func addTarget[E any, P interface {
	field[E]
	CyclotomicSquare(a *E) *E
	CyclotomicSquareCompressed(a *E) *E
	DecompressKarabina(a *E) *E
	InverseUnitary(a *E) *E
	Exp(a E, k *big.Int) *E
	CyclotomicExp(a E, k *big.Int) *E
	ExpGLV(a E, k *big.Int) *E
	IsInSubGroup() bool
	Marshal() []byte
	Unmarshal(data []byte) error
}]() {
	Op("gt.mul", "a b", fresh2(P.Mul))
	Op("gt.square", "a", fresh(P.CyclotomicSquare))
	Op("gt.square#compressed", "a", func(a P) *E {
		return fresh(P.DecompressKarabina)(fresh(P.CyclotomicSquareCompressed)(a))
	})
	Op("gt.inverse", "a", fresh(P.InverseUnitary))
	Op("gt.pow", "a k", fresh2(P.Exp))
	Op("gt.pow#cyclotomic", "a k", fresh2(P.CyclotomicExp))
	Op("gt.pow#glv", "a k", fresh2(P.ExpGLV))
	Op("gt.in_subgroup", "f", P.IsInSubGroup)
	Op("gnark.gt.encode", "a", P.Marshal)
	Op("gnark.gt.decode", "data", decoder(P.Unmarshal))
}
