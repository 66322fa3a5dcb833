package main

import (
	"math/big"
	. "protocol"

	"github.com/consensys/gnark-crypto/ecc"
)

// A is an affine point and J a Jacobian one, with coordinates of type E. S is an element of Fr.

type point[T any] interface {
	*T
	Neg(p *T) *T
	Double(p *T) *T
	Equal(p *T) bool
	ScalarMultiplication(p *T, k *big.Int) *T
	ScalarMultiplicationBase(k *big.Int) *T
	IsOnCurve() bool
	IsInSubGroup() bool
}

type affine[A, J, S any] interface {
	point[A]
	Add(p, q *A) *A
	Sub(p, q *A) *A
	IsInfinity() bool
	FromJacobian(p *J) *A
	MultiExp(points []A, scalars []S, config ecc.MultiExpConfig) (*A, error)
}

type jacobian[A, J any] interface {
	point[J]
	AddAssign(p *J) *J
	SubAssign(p *J) *J
	AddMixed(p *A) *J
	FromAffine(p *A) *J
}

func addPoint[T any, P point[T]](name, variant string) {
	Op(name+".neg"+variant, "p", fresh(P.Neg))
	Op(name+".double"+variant, "p", fresh(P.Double))
	Op(name+".mul"+variant, "p k", fresh2(P.ScalarMultiplication))
	Op(name+".mul_generator"+variant, "k", fresh(P.ScalarMultiplicationBase))
	Op(name+".in_subgroup"+variant, "p", P.IsInSubGroup)
}

func addGroup[E any, J ~struct{ X, Y, Z E }, A ~struct{ X, Y E }, S any,
	PE field[E], PA affine[A, J, S], PJ jacobian[A, J],
](name string, mulBatch func(*A, []S) []A) {
	Kind(func(data any) (p A) {
		if data != "infinity" {
			xy := Read[[]E](data)
			p = A{xy[0], xy[1]}
		}
		return p
	}, func(p A) any {
		if PA(&p).IsInfinity() {
			return "infinity"
		}
		xy := struct{ X, Y E }(p)
		return Write([]E{xy.X, xy.Y})
	})
	scaled := func(p *A, z *E) PJ {
		c, mul := struct{ X, Y, Z E }(*fresh(PJ.FromAffine)(p)), fresh2(PE.Mul)
		zz := mul(z, z)
		return &J{*mul(&c.X, zz), *mul(&c.Y, mul(zz, z)), *mul(&c.Z, z)}
	}
	// A Z of 1 would hide every slip in its powers.
	Kind(
		func(data any) J { return *scaled(Read[*A](data), Used[E]()) },
		func(p J) any { return Write(fresh(PA.FromJacobian)(&p)) },
	)

	addPoint[A, PA](name, "")
	Op(name+".add", "p q", fresh2(PA.Add))
	Op(name+".add#inplace", "p q", func(p, q PA) *A { return p.Add(p, q) })
	Op(name+".add_any", "p q", fresh2(PA.Add))
	Op(name+".sub", "p q", fresh2(PA.Sub))
	Op(name+".mul_any", "p k", fresh2(PA.ScalarMultiplication))
	Op(name+".mul#batch", "p k", func(p *A, k S) A { return mulBatch(p, []S{k})[0] })
	Op(name+".is_on_curve", "coordinates", PA.IsOnCurve)
	Op(name+".msm", "points scalars", func(points []A, scalars []S) (*A, error) {
		// By default the number of cores decides how the work is split.
		return PA(Used[A]()).MultiExp(points, scalars, ecc.MultiExpConfig{NbTasks: 4})
	})

	addPoint[J, PJ](name, "#jacobian")
	Op(name+".add_any#jacobian", "p q", PJ.AddAssign)
	Op(name+".sub#jacobian", "p q", PJ.SubAssign)
	Op(name+".double_projective", "p pz", func(p *A, pz *E) *J { return fresh(PJ.Double)(scaled(p, pz)) })
	Op(name+".add_mixed", "p pz q", func(p *A, pz *E, q *A) *J { return scaled(p, pz).AddMixed(q) })
	Op(name+".add_projective", "p pz q qz", func(p *A, pz *E, q *A, qz *E) *J {
		return scaled(p, pz).AddAssign(scaled(q, qz))
	})
	Op(name+".equals_projective", "p pz q qz", func(p *A, pz *E, q *A, qz *E) bool {
		return scaled(p, pz).Equal(scaled(q, qz))
	})
}

func addJoint[A, J any](joint func(z *J, p, q *A, a, b *big.Int) *J) {
	Op("g1.mul2", "p q a b", func(p, q *A, a, b *big.Int) *J { return joint(Used[J](), p, q, a, b) })
}

func addCofactor[A, J any, PJ jacobian[A, J]](name string, clear func(z, p *A) *A, clearJ func(PJ, *J) *J) {
	Op(name+".clear_cofactor", "p", fresh(clear))
	Op(name+".clear_sum", "p q", func(p PJ, q *J) *J { return clearJ(p, p.AddAssign(q)) })
}

func addFormat[A any, P interface {
	*A
	Marshal() []byte
	Unmarshal(data []byte) error
}](format, group string, compress func(P) []byte) {
	for form, encode := range map[string]any{format: compress, format + "-uncompressed": P.Marshal} {
		Op(form+"."+group+".encode", "p", encode)
		Op(form+"."+group+".decode", "data", decoder(P.Unmarshal))
	}
	// A new point is the identity, which a decoder that overlooks an error would leave as it is.
	Op(format+"-uncompressed."+group+".decode#new", "data", func(data []byte) (P, error) {
		p := P(new(A))
		return p, p.Unmarshal(data)
	})
}

func addHashing[E any](toField func(msg, dst []byte, count int) ([]E, error), encode1, hash1, encode2, hash2 any) {
	Op("hash_to_field.g1", "msg dst", func(msg, dst []byte) ([]E, error) { return toField(msg, dst, 2) })
	Op("encode_to_curve.g1", "msg dst", encode1)
	Op("hash_to_curve.g1", "msg dst", hash1)
	Op("encode_to_curve.g2", "msg dst", encode2)
	Op("hash_to_curve.g2", "msg dst", hash2)
}
