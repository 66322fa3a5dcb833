// gnark-crypto as a port, on BLS12381 and ALT_BN128.
//
//	go build -C docs/examples/ports/gnark
//	miracl-core crosscheck BLS12381 -- docs/examples/ports/gnark/gnark-port
//
// It translates values and checks nothing itself, so each verdict is about gnark-crypto.
package main

import (
	"math/big"
	. "protocol"

	"github.com/consensys/gnark-crypto/field/hash"
)

func main() {
	Op("expand_message", "msg dst length", func(msg, dst []byte, length *big.Int) ([]byte, error) {
		return hash.ExpandMsgXmd(msg, dst, int(length.Int64()))
	})
	Serve("gnark-crypto", map[string]func() Object{"BLS12381": bls12381, "ALT_BN128": altBN128})
}

func hello(pairingPower any) Object {
	return Object{
		"conventions": Object{"tower": "2-6-12", "pairing_power": pairingPower, "inv0": true},
		"lacks": []string{
			"long-tag", "empty-list:pairing.*", "checks-square:fp2.sqrt",
			"outside-subgroup:*.mul_any", "checks-subgroup:*.gt.decode",
		},
	}
}
