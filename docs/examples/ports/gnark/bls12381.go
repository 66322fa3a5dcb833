package main

import (
	. "protocol"

	curve "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/hash_to_curve"
)

func bls12381() Object {
	addPrimeField("fp", fp.BatchInvert)
	addPrimeField("fr", fr.BatchInvert)
	addVectors[fr.Vector]("fr")
	addTower[curve.E2, curve.E6, curve.E12](hash_to_curve.G1Sgn0, hash_to_curve.G2Sgn0)

	addGroup[fp.Element, curve.G1Jac]("g1", curve.BatchScalarMultiplicationG1)
	addGroup[curve.E2, curve.G2Jac]("g2", curve.BatchScalarMultiplicationG2)
	addJoint((*curve.G1Jac).JointScalarMultiplication)
	addCofactor("g1", (*curve.G1Affine).ClearCofactor, (*curve.G1Jac).ClearCofactor)
	addCofactor("g2", (*curve.G2Affine).ClearCofactor, (*curve.G2Jac).ClearCofactor)

	addFormat("zcash", "g1", func(p *curve.G1Affine) []byte { b := p.Bytes(); return b[:] })
	addFormat("zcash", "g2", func(p *curve.G2Affine) []byte { b := p.Bytes(); return b[:] })

	addHashing(fp.Hash, curve.EncodeToG1, curve.HashToG1, curve.EncodeToG2, curve.HashToG2)
	Op("map_to_curve.g1", "u", func(u *fp.Element) curve.G1Affine {
		p := curve.MapToCurve1(u)
		hash_to_curve.G1Isogeny(&p.X, &p.Y)
		return p
	})
	Op("map_to_curve.g2", "u", func(u *curve.E2) curve.G2Affine {
		p := curve.MapToCurve2(u)
		hash_to_curve.G2Isogeny(&p.X, &p.Y)
		return p
	})

	addPairing(curve.FinalExponentiation, curve.Pair, curve.PairingCheck)
	addFixedQ(curve.PrecomputeLines, curve.PairFixedQ, curve.PairingCheckFixedQ)
	addTarget[curve.GT]()
	return hello(3)
}
