// An adapter for `miracl-core crosscheck`. README.md says how to run it and fill it in.
package main

import (
	"errors"
	"fmt"
	"math/big"
)

const (
	curve   = "@CURVE@"
	modulus = "@P@"
)

var p, _ = new(big.Int).SetString(modulus, 16)

var hello = object{"name": "my port", "conventions": object{}, "lacks": []string{}}

// An operation takes its inputs by name and returns its answer, all as they are in JSON. An error
// refuses the input. A panic ends the program, and is a crash.
type operation func(in object) (any, error)

func fpAdd(in object) (any, error) {
	sum := new(big.Int).Add(number(in["a"]), number(in["b"]))
	return fmt.Sprintf("%#x", sum.Mod(sum, p)), nil
}

func fpNeg(in object) (any, error) {
	negative := new(big.Int).Neg(number(in["a"]))
	return fmt.Sprintf("%#x", negative.Mod(negative, p)), nil
}

func fpDecode(in object) (any, error) {
	encoded := octets(in["data"])
	a := new(big.Int).SetBytes(encoded)
	if len(encoded) != len(modulus)/2 || a.Cmp(p) >= 0 {
		return nil, errors.New("not an element")
	}
	return fmt.Sprintf("%#x", a), nil
}

var operations = map[string]operation{
	"fp.add":    fpAdd,
	"fp.neg":    fpNeg,
	"fp.decode": fpDecode,
	// @OPERATIONS@
}
