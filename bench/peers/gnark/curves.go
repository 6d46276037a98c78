package main

import (
	"fmt"
	"math/big"
	"math/rand"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
)

const longestProduct = 4

var curves = map[string]func() map[string]func(){
	"alt_bn128": func() map[string]func() {
		g1, g2, p, q := bn254.Generators()
		cases := pairings(bn254.Pair, p, q, bn254.ID.ScalarField())
		cases["g1_mul"] = multiplication(g1, bn254.ID.ScalarField())
		cases["g2_mul"] = multiplication(g2, bn254.ID.ScalarField())
		return cases
	},
	"bls12_381": func() map[string]func() {
		g1, g2, p, q := bls12381.Generators()
		cases := pairings(bls12381.Pair, p, q, bls12381.ID.ScalarField())
		cases["g1_mul"] = multiplication(g1, bls12381.ID.ScalarField())
		cases["g2_mul"] = multiplication(g2, bls12381.ID.ScalarField())
		return cases
	},
}

type point[T any] interface {
	*T
	ScalarMultiplication(*T, *big.Int) *T
}

var random = rand.New(rand.NewSource(0))

// scalar returns a number between r/2 and r.
func scalar(r *big.Int) *big.Int {
	half := new(big.Int).Rsh(r, 1)
	k := new(big.Int).Rand(random, half)
	return k.Add(k, half)
}

func multiples[T any, P point[T]](generator T, r *big.Int) []T {
	points := make([]T, longestProduct)
	for i := range points {
		P(&points[i]).ScalarMultiplication(&generator, scalar(r))
	}
	return points
}

func multiplication[T any, P point[T]](generator T, r *big.Int) func() {
	var result T
	p, k := multiples[T, P](generator, r)[0], scalar(r)
	return func() { P(&result).ScalarMultiplication(&p, k) }
}

func pairings[G1, G2, GT any, P1 point[G1], P2 point[G2]](
	pair func([]G1, []G2) (GT, error), g1 G1, g2 G2, r *big.Int,
) map[string]func() {
	ps, qs := multiples[G1, P1](g1, r), multiples[G2, P2](g2, r)
	product := func(n int) func() {
		return func() {
			if _, err := pair(ps[:n], qs[:n]); err != nil {
				panic(err)
			}
		}
	}
	cases := map[string]func(){"pairing": product(1)}
	for n := 2; n <= longestProduct; n++ {
		cases[fmt.Sprint("pairing_product_", n)] = product(n)
	}
	return cases
}
