package main

import (
	. "protocol"

	curve "github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/hash_to_curve"
)

func altBN128() Object {
	addPrimeField("fp", fp.BatchInvert)
	addPrimeField("fr", fr.BatchInvert)
	addVectors[fr.Vector]("fr")
	addTower[curve.E2, curve.E6, curve.E12](hash_to_curve.G1Sgn0, hash_to_curve.G2Sgn0)

	addGroup[fp.Element, curve.G1Jac]("g1", curve.BatchScalarMultiplicationG1)
	addGroup[curve.E2, curve.G2Jac]("g2", curve.BatchScalarMultiplicationG2)
	addJoint((*curve.G1Jac).JointScalarMultiplication)
	addCofactor("g2", (*curve.G2Affine).ClearCofactor, (*curve.G2Jac).ClearCofactor)

	addFormat("gnark", "g1", func(p *curve.G1Affine) []byte { b := p.Bytes(); return b[:] })
	addFormat("gnark", "g2", func(p *curve.G2Affine) []byte { b := p.Bytes(); return b[:] })

	addHashing(fp.Hash, curve.EncodeToG1, curve.HashToG1, curve.EncodeToG2, curve.HashToG2)
	Op("map_to_curve.g1", "u", curve.MapToCurve1)
	Op("map_to_curve.g2", "u", curve.MapToCurve2)

	addPairing(curve.FinalExponentiation, curve.Pair, curve.PairingCheck)
	addFixedQ(curve.PrecomputeLines, curve.PairFixedQ, curve.PairingCheckFixedQ)
	addTarget[curve.GT]()
	return hello("2x(6x^2+3x+1)")
}
