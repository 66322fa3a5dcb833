// CIRCL as a port, on BLS12381.
//
//	go build -C docs/examples/ports/circl
//	miracl-core crosscheck BLS12381 -- docs/examples/ports/circl/circl-port
//
// It translates values and checks nothing itself, so each verdict is about CIRCL.
package main

import (
	"crypto"
	"crypto/sha256"
	"encoding"
	"math/big"
	. "protocol"
	"slices"
	"unsafe"

	curve "github.com/cloudflare/circl/ecc/bls12381"
	"github.com/cloudflare/circl/ecc/bls12381/ff"
	"github.com/cloudflare/circl/expander"
	"github.com/cloudflare/circl/sign/bls"
)

func main() { Serve("CIRCL", map[string]func() Object{"BLS12381": bls12381}) }

func bls12381() Object {
	addFields()
	addGroup[ff.Fp]("g1", curve.G1Generator, (*curve.G1).IsOnG1)
	addGroup[ff.Fp2]("g2", curve.G2Generator, (*curve.G2).IsOnG2)
	Op("expand_message", "msg dst length", func(msg, dst []byte, length *big.Int) []byte {
		return expander.NewExpanderMD(crypto.SHA256, dst).Expand(msg, uint(length.Uint64()))
	})
	addPairing()
	addSignatures[bls.KeyG1SigG2]("bls.basic-g2")
	addSignatures[bls.KeyG2SigG1]("bls.basic-g1")
	Op("bls.derive_key", "ikm", func(ikm []byte) ([]byte, error) {
		salt := sha256.Sum256([]byte("BLS-SIG-KEYGEN-SALT-"))
		key, err := bls.KeyGen[bls.KeyG1SigG2](ikm, salt[:], nil)
		if err != nil {
			return nil, err
		}
		return key.MarshalBinary()
	})
	return Object{
		"conventions": Object{"tower": "2-6-12", "inv0": true},
		"lacks":       []string{"large-scalar", "checks-subgroup:*.gt.decode", "distinct-messages"},
	}
}

// as views a value as the one that it wraps. CIRCL hides the coordinates of points, and a Gt's
// coefficients. To pass them as bytes would make every operation a test of the decoder.
func as[Inner, Outer any](value *Outer) *Inner { return (*Inner)(unsafe.Pointer(value)) }

func unmarshal[T any, P interface {
	*T
	encoding.BinaryUnmarshaler
}](data []byte) (*T, error) {
	value := new(T)
	return value, P(value).UnmarshalBinary(data)
}

func addPairing() {
	type Gt = curve.Gt
	Kind(
		func(data any) Gt { return *as[Gt](Read[*ff.Fp12](data)) },
		func(a Gt) any { return Write(as[ff.Fp12](&a)) },
	)
	// Products take powers. To use them, e(P, Q) is given as the power -1 of e(-P, Q).
	negative := func(p *curve.G1) *curve.G1 { q := *p; q.Neg(); return &q }
	product := func(ps []*curve.G1, qs []*curve.G2) *Gt {
		signs := slices.Repeat([]int{1}, len(ps))
		for i := 1; i < len(ps); i += 2 {
			signs[i], ps[i] = -1, negative(ps[i])
		}
		return curve.ProdPairFrac(ps, qs, signs)
	}
	Op("pairing.final_exp", "f", func(f *ff.Fp12) (a ff.URoot) {
		var easy ff.Cyclo6
		ff.EasyExponentiation(&easy, f)
		ff.HardExponentiation(&a, &easy)
		return a
	})
	Op("pairing.pair", "p q", curve.Pair)
	Op("pairing.product", "ps qs", product)
	Op("pairing.product#powers", "ps qs", func(ps []*curve.G1, qs []*curve.G2) *Gt {
		powers := make([]*ff.Scalar, len(ps))
		for i, p := range ps {
			powers[i], ps[i] = Read[*ff.Scalar]("0x1"), negative(p)
			powers[i].Neg()
		}
		return curve.ProdPair(ps, qs, powers)
	})
	Op("pairing.check", "ps qs", func(ps []*curve.G1, qs []*curve.G2) bool { return product(ps, qs).IsIdentity() })

	Op("gt.mul", "a b", fresh2((*Gt).Mul))
	Op("gt.square", "a", fresh((*Gt).Sqr))
	Op("gt.inverse", "a", fresh((*Gt).Inv))
	Op("gt.pow", "a k", fresh2((*Gt).Exp))
	Op("gnark.gt.encode", "a", Gt.MarshalBinary) // The two libraries have the same layout.
	Op("gnark.gt.decode", "data", unmarshal[Gt])
}

// CIRCL has only the basic scheme.
func addSignatures[K bls.KeyGroup](name string) {
	secret, public := unmarshal[bls.PrivateKey[K]], unmarshal[bls.PublicKey[K]]
	Op(name+".public_key", "sk", func(sk []byte) ([]byte, error) {
		key, err := secret(sk)
		if err != nil {
			return nil, err
		}
		return key.PublicKey().MarshalBinary()
	})
	Op(name+".sign", "sk msg", func(sk, msg []byte) ([]byte, error) {
		key, err := secret(sk)
		if err != nil {
			return nil, err
		}
		return bls.Sign(key, msg), nil
	})
	Op(name+".verify", "pk msg sig", func(pk, msg, sig []byte) (bool, error) {
		key, err := public(pk)
		return err == nil && bls.Verify(key, msg, sig), err
	})
	Op(name+".aggregate", "sigs", func(sigs [][]byte) ([]byte, error) { return bls.Aggregate(*new(K), sigs) })
	Op(name+".aggregate_verify", "pks msgs sig", func(pks, msgs [][]byte, sig []byte) (ok bool, err error) {
		keys := make([]*bls.PublicKey[K], len(pks))
		for i, pk := range pks {
			if keys[i], err = public(pk); err != nil {
				return false, err
			}
		}
		return bls.VerifyAggregate(keys, msgs, sig), nil
	})
}
