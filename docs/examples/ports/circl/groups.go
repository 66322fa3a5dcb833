package main

import (
	. "protocol"

	"github.com/cloudflare/circl/ecc/bls12381/ff"
)

// G is the type of a point. It wraps three projective coordinates, of type E.
type group[G any] interface {
	*G
	SetIdentity()
	IsIdentity() bool
	IsEqual(p *G) bool
	Neg()
	Double()
	Add(p, q *G)
	ScalarMult(k *ff.Scalar, p *G)
	Bytes() []byte
	BytesCompressed() []byte
	SetBytes(data []byte) error
	Encode(msg, dst []byte)
	Hash(msg, dst []byte)
}

func addGroup[E, G any, PE field[E], P group[G]](name string, generator func() *G, inSubgroup func(P) bool) {
	// scaled gives a point that Z, unless it is the identity.
	scaled := func(p P, z *E) P {
		xyz := as[[3]E]((*G)(p))
		if !p.IsIdentity() {
			z = fresh2(PE.Mul)(z, fresh(PE.Inv)(&xyz[2]))
		}
		for i := range xyz {
			PE(&xyz[i]).Mul(&xyz[i], z)
		}
		return p
	}
	var one E
	PE(&one).SetOne()
	Kind(func(data any) (p G) {
		if data == "infinity" {
			P(&p).SetIdentity()
		} else {
			copy(as[[3]E](&p)[:], append(Read[[]E](data), one))
		}
		return *scaled(&p, Used[E]()) // A Z of 1 would hide every slip with it.
	}, func(p G) any {
		if P(&p).IsIdentity() {
			return "infinity"
		}
		scaled(&p, &one)
		return Write(as[[3]E](&p)[:2])
	})

	add, mul := fresh2(P.Add), fresh2(P.ScalarMult)
	double := func(p P) P { p.Double(); return p }
	Op(name+".neg", "p", func(p P) P { p.Neg(); return p })
	Op(name+".double", "p", double)
	Op(name+".add", "p q", add)
	Op(name+".add#inplace", "p q", func(p, q P) P { p.Add(p, q); return p })
	Op(name+".add_any", "p q", add)
	Op(name+".mul", "k p", mul)
	Op(name+".mul_any", "k p", mul)
	Op(name+".mul_generator", "k", func(k *ff.Scalar) *G { return mul(k, generator()) })
	Op(name+".in_subgroup", "p", inSubgroup)
	Op(name+".double_projective", "p pz", func(p *G, pz *E) P { return double(scaled(p, pz)) })
	Op(name+".add_projective", "p pz q qz", func(p *G, pz *E, q *G, qz *E) *G {
		return add(scaled(p, pz), scaled(q, qz))
	})
	Op(name+".equals_projective", "p pz q qz", func(p *G, pz *E, q *G, qz *E) bool {
		return scaled(p, pz).IsEqual(scaled(q, qz))
	})

	for form, encode := range map[string]any{"zcash": P.BytesCompressed, "zcash-uncompressed": P.Bytes} {
		Op(form+"."+name+".encode", "p", encode)
		Op(form+"."+name+".decode", "data", func(data []byte) (P, error) {
			p := P(Used[G]())
			return p, p.SetBytes(data)
		})
	}
	Op("encode_to_curve."+name, "msg dst", fresh2(P.Encode))
	Op("hash_to_curve."+name, "msg dst", fresh2(P.Hash))
}
